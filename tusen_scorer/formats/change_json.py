"""A line of a game's log as JSON."""

from collections.abc import Callable, Sequence
from typing import Any

from tusen_scorer.game.change import Act, Change, Details, Occupant, Starts, Subject
from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import clean_name, clean_title
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .entry_json import a_note, read_entry, write_entry
from .fields import (
    Fields,
    Json,
    a_seat,
    a_text,
    a_time,
    a_truth,
    a_whole_number,
    an_id,
    one_of,
    without_blanks,
)
from .table_json import read_rules, read_starts, write_rules, write_starts

_KEYS = ("id", "time", "act", "of", "index", "before", "after", "reason", "reverts")
_ACTS_OF = {
    "entry": [act.value for act in Act if act not in (Act.RULES, Act.DETAILS, Act.SEAT, Act.START)],
    "rules": [Act.RULES.value, Act.TAKE_BACK.value],
    "details": [Act.DETAILS.value],
    "seat": [Act.SEAT.value, Act.TAKE_BACK.value],
    "start": [Act.START.value, Act.TAKE_BACK.value],
}
_Readers = dict[str, Callable[[object], Subject]]


def read_details(fields: Fields) -> Details:
    """The details among an object's fields."""
    return Details(
        fields.get("title", lambda value: clean_title(a_text(value)), ""),
        fields.get("note", a_note, ""),
        fields.get("started", a_time, ""),
        fields.get("set_aside", a_truth, False),
    )


def write_details(details: Details) -> Json:
    return without_blanks(details._asdict() | {"set_aside": details.set_aside or None})


def read_changes(items: list[Any], names: Sequence[str]) -> list[Change]:
    def an_entry(value: object) -> Entry:
        if not (entry := read_entry(value, names)).id:
            raise Refusal("missing").at(field="id")
        return entry

    def an_occupant(value: object) -> Occupant:
        fields = Fields(value, ("seat", *Player._fields))
        player = Player(fields.get("id", an_id, ""), clean_name(fields.need("name", a_text)))
        return Occupant(fields.need("seat", a_seat(names)), player)

    readers: _Readers = {
        "entry": an_entry,
        "rules": read_rules,
        "details": lambda value: read_details(Fields(value, Details._fields)),
        "seat": an_occupant,
        "start": lambda value: Starts(read_starts(value, names)),
    }
    changes = []
    for number, item in enumerate(items, start=1):
        try:
            changes.append(_read_change(item, readers))
        except Refusal as refusal:
            raise refusal.at(change=number) from None
    return changes


def _read_change(data: object, readers: _Readers) -> Change:
    fields = Fields(data, _KEYS)
    of = fields.get("of", one_of(readers), "entry")
    return Change(
        Act(fields.need("act", one_of(_ACTS_OF[of]))),
        fields.get("before", readers[of], None),
        fields.get("after", readers[of], None),
        fields.get("index", a_whole_number, 0),
        fields.get("reason", a_note, ""),
        fields.get("reverts", an_id, ""),
        fields.need("id", an_id),
        fields.need("time", a_time),
    )


def write_change(change: Change, names: Sequence[str]) -> Json:
    data: Json = {"id": change.id, "time": change.time, "act": change.act.value}
    for key, subject in (("before", change.before), ("after", change.after)):
        if subject is not None:
            of, written = _write_subject(subject, names)
            data |= {**({"index": change.index} if of == "entry" else {"of": of}), key: written}
    return data | without_blanks({"reason": change.reason, "reverts": change.reverts})


def _write_subject(subject: Subject, names: Sequence[str]) -> tuple[str, Json]:
    """What kind of thing was changed, and the thing."""
    match subject:
        case Rules():
            return "rules", write_rules(subject)
        case Details():
            return "details", write_details(subject)
        case Occupant():
            return "seat", without_blanks({"seat": names[subject.seat], **subject.player._asdict()})
        case Starts():
            return "start", write_starts(subject.by_side, names)
        case _:
            return "entry", write_entry(subject, names)
