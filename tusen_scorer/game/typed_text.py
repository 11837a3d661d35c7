"""What people type, as names, titles and notes: its limits, and how two spellings are compared."""

import unicodedata
from collections.abc import Iterable

from tusen_scorer.scoring.refusal import Refusal

LONGEST_NAME = 40
LONGEST_TITLE = 200
LONGEST_NOTE = 2000
_UNACCENTED = {**dict.fromkeys(range(0x300, 0x370)), **str.maketrans("łøđ’ʼ", "lod''")}


def name_key(name: str) -> str:
    """What two spellings share when they differ only in letter case or in how an accent is encoded."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def folded(text: str) -> str:
    """The text in lower case and without accents, for searching and for comparing loosely.

    >>> folded("Björn, Michał & Søren")
    'bjorn, michal & soren'
    """
    return unicodedata.normalize("NFKD", text.casefold()).translate(_UNACCENTED)


def clean_name(name: str) -> str:
    name = name.strip()
    if not name:
        raise Refusal("name_empty")
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", limit=LONGEST_NAME)
    return _printable(name, allowed="")


def clean_names(names: Iterable[str]) -> tuple[str, ...]:
    """Trimmed names, refused unless they are distinct whatever their letter case."""
    seen: dict[str, str] = {}
    for name in map(clean_name, names):
        if name_key(name) in seen:
            raise Refusal("name_twice", name=name)
        seen[name_key(name)] = name
    return tuple(seen.values())


def clean_title(title: str) -> str:
    if len(title) > LONGEST_TITLE:
        raise Refusal("title_too_long", limit=LONGEST_TITLE)
    return _printable(title, allowed="\t\n\r")


def clean_note(note: str) -> str:
    if len(note) > LONGEST_NOTE:
        raise Refusal("note_too_long", limit=LONGEST_NOTE)
    return _printable(note, allowed="\t\n\r")


def _printable(text: str, allowed: str) -> str:
    """Control characters would drive a terminal, and half a surrogate pair cannot be written to a file."""
    if not text.isprintable():
        for character in text:
            if unicodedata.category(character) in ("Cc", "Cs") and character not in allowed:
                raise Refusal("control_character", code_point=f"U+{ord(character):04X}")
    return text
