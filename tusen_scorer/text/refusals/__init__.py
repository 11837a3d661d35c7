"""A refusal as a sentence: where, then why."""

import json
import re
from collections.abc import Mapping

from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.translator import Translator, later

from . import files, groups, hosts, imports, pad, play, sheets, storage

SENTENCES = (
    play.SENTENCES
    | files.SENTENCES
    | sheets.SENTENCES
    | storage.SENTENCES
    | hosts.SENTENCES
    | imports.SENTENCES
    | pad.SENTENCES
    | groups.SENTENCES
)

_LONGEST_QUOTE = 60
_SECRET_LINK = re.compile(r"(/(?:join|guest)/)[0-9]+-[\w-]*")
_PLACES = {
    "file": "{place}",
    "worksheet": later("worksheet “{place}”"),
    "game": later("game {place}"),
    "paper": later("carried over ({place})"),
    "entry": later("entry {place}"),
    "change": later("change {place}"),
    "row": later("row {place}"),
    "column": later("column “{place}”"),
    "field": later("field “{place}”"),
}


def refusal_text(t: Translator, refusal: Refusal) -> str:
    return ": ".join(filter(None, [place_text(t, refusal.place), cause_text(t, refusal)]))


def place_text(t: Translator, place: Mapping[str, object]) -> str:
    """A refusal's place, worded to begin a sentence. Empty if it has none."""
    where = ", ".join(t(text, place=inert(str(place[key]))) for key, text in _PLACES.items() if key in place)
    return where if "file" in place else where[:1].upper() + where[1:]


def cause_text(t: Translator, refusal: Refusal) -> str:
    """The sentence without the place. The fact `value` is what was given, and `allowed` what may be."""
    facts = dict(refusal.facts)
    if "value" in facts:
        facts["value"] = quoted(t, facts["value"])
    if isinstance(allowed := facts.get("allowed"), list):
        facts["allowed"] = ", ".join(name if isinstance(name, str) else quoted(t, name) for name in allowed)
    return t(SENTENCES[refusal.code], **facts)


def quoted(t: Translator, value: object) -> str:
    """A value from a file, cut short and made harmless."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    text = value if isinstance(value, str) else json.dumps(value, default=str)
    text = inert(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")
    return t.quoted(text) if isinstance(value, str) else text


def inert(text: str) -> str:
    """A file's own text, with nothing in it that could drive a terminal, and no group's secret."""
    text = _SECRET_LINK.sub(r"\1…", text)
    return "".join(sign if sign.isprintable() else f"\\u{ord(sign):04x}" for sign in text)
