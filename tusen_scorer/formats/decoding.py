"""From a file's bytes to its text."""

import json
import re
from typing import NamedTuple

from tusen_scorer.scoring.refusal import Refusal

_WORDS = {
    "cp1252": r"(?=.*[a-z])[a-zß-öø-ÿšžœ]+",
    "cp1250": r"(?=.*[a-z])[a-ząćęłńóśźżäöüé]+",
    "cp1251": r"[а-яёєіїґў’]+",
}
"""For each code page, what a word in its languages is made of."""
CODE_PAGES = tuple(_WORDS)
"""Windows Western, Central European and Cyrillic: those of the app's five languages."""
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


class Decoded(NamedTuple):
    text: str
    guessed: str | None = None
    """The Windows code page, if it had to be guessed."""


def unicode_form(content: bytes) -> str:
    """The form of Unicode that a JSON file is in."""
    return json.detect_encoding(content[:4])


def decode(content: bytes, encoding: str | None = None) -> Decoded:
    """The text in `encoding`, or else in the encoding that chardet finds."""
    used = encoding or _detected(content)
    try:
        text = content.decode(used).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal("wrong_encoding", value=used.removesuffix("-sig")).at(row=line) from None
    except (LookupError, ValueError):
        raise Refusal("unknown_encoding", value=used, allowed=["utf-8", "utf-16", *CODE_PAGES]) from None
    return Decoded(text, used if not encoding and used in CODE_PAGES else None)


def _detected(content: bytes) -> str:
    """What chardet finds. A sheet has few letters to go by, so it gets only the likely code pages."""
    import chardet

    words = [word for word in set(re.findall(rb"[A-Za-z\x80-\xff]+", content)) if not word.isascii()]
    fit = {
        page: sum(bool(re.fullmatch(shape, word.decode(page, "replace").lower())) for word in words[:1000])
        for page, shape in _WORDS.items()
    }
    likely = [page for page in CODE_PAGES if fit[page] == max(fit.values())]
    found = chardet.detect(
        content.replace(b"\x1b", b" "),  # It takes a file with an escape character for no text.
        include_encodings=("ascii", *_UNICODE, *likely),
        no_match_encoding=likely[0],
        max_bytes=len(content) + 1,
        compat_names=False,
    )
    if not found["encoding"]:
        raise Refusal("not_a_known_file")
    return found["encoding"]
