"""From a file's bytes to its text, whichever way it was saved."""

import json
import re
from collections import Counter
from string import ascii_lowercase
from typing import NamedTuple

from tusen_scorer.scoring.refusal import Refusal

_OWN_ALPHABETS = {
    "cp1252": [ascii_lowercase + "åäöé"],
    "cp1250": [ascii_lowercase + "ąćęłńóśźż"],
    "cp1251": ["абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"],
}
_NEIGHBOURS_ACCENTS = {
    "cp1252": ["æøåé", "äöüß", "àâçéèêëîïôùûœ", "áéíñóúü", "áâãçéêíóôõú", "áðéíóúýþæö", "àèéìòù"],
    "cp1250": ["áčďéěíňóřšťúůýž", "áéíóöőúüű", "čćđšž", "äöüß"],
    "cp1251": [],
}
CODE_PAGES = tuple(_OWN_ALPHABETS)
_PAGE_OF = {"sv": "cp1252", "pl": "cp1250", "ru": "cp1251", "uk": "cp1251"}
_WORD = re.compile(r"[^\x00-@\[-`{-\x7f\xa0‘’“”„«»–—…№]+")
_WORDS_WEIGHED = 2000


class Decoded(NamedTuple):
    text: str
    guessed: str | None = None
    """The Windows code page, if it had to be guessed."""


def unicode_form(content: bytes) -> str:
    """The form of Unicode that the first bytes point to: `utf-8` if they say nothing."""
    return json.detect_encoding(content[:4])


def decode(content: bytes, encoding: str | None = None, language: str = "en") -> Decoded:
    """A byte order mark decides, then `encoding`, then UTF-8, then the likeliest Windows code page."""
    form = unicode_form(content)
    if form in ("utf-8-sig", "utf-16", "utf-32"):
        return Decoded(_strictly(content, form))
    if encoding:
        return Decoded(_strictly(content, encoding))
    if form == "utf-8" and (nul := content.find(b"\0")) >= 0:
        form = "utf-16-le" if nul % 2 else "utf-16-be"
    if form != "utf-8":
        try:
            return Decoded(_strictly(content, form))
        except Refusal:
            raise Refusal("not_a_known_file") from None
    try:
        return Decoded(_strictly(content, form))
    except Refusal:
        if _is_partly_utf8(content):
            raise
    return _guess(content, language)


def _strictly(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal("wrong_encoding", value=encoding.removesuffix("-sig")).at(row=line) from None
    except (LookupError, ValueError):
        raise Refusal("unknown_encoding", value=encoding, allowed=["utf-8", "utf-16", *CODE_PAGES]) from None


def _is_partly_utf8(content: bytes) -> bool:
    """Cut off, or pasted together from two files: any code page would garble the part that is right."""
    text = content.decode(errors="replace")
    wrong = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - wrong > wrong


def _guess(content: bytes, language: str) -> Decoded:
    ranked = []
    for order, page in enumerate(CODE_PAGES):
        try:
            text = content.decode(page)
        except UnicodeDecodeError:
            continue
        own, neighbours = _fitting_words(text, page)
        ranked.append(((own + neighbours, _PAGE_OF.get(language) == page, own, -order), Decoded(text, page)))
    if not ranked:
        raise Refusal("not_a_known_file")
    return max(ranked)[1]


def _fitting_words(text: str, page: str) -> tuple[int, int]:
    """How many non-ASCII words fit the alphabet of one of the app's languages, and of a neighbour's."""
    words = Counter(word for word in _WORD.findall(text.lower()) if not word.isascii())
    own = neighbours = 0
    for word, _ in words.most_common(_WORDS_WEIGHED):
        letters = set(word)
        accents = letters.difference(ascii_lowercase)
        if any(letters.issubset(alphabet) for alphabet in _OWN_ALPHABETS[page]):
            own += 1
        elif accents != letters and any(accents.issubset(each) for each in _NEIGHBOURS_ACCENTS[page]):
            neighbours += 1
    return own, neighbours
