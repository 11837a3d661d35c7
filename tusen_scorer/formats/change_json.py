"""A line of a game's log as JSON. `names` are what the seats are called, as for `entry_json`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tusen_scorer.game.change import Act, Change, Choice, Details, Occupant, Starts, Subject
from tusen_scorer.game.game import MOST_CHANGES
from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import clean_name
from tusen_scorer.scoring.checks import check_entry
from tusen_scorer.scoring.entries import Entry, moves_dealer
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

from .entry_json import a_note, read_entry, write_entry
from .fields import (
    Fields,
    Json,
    a_list,
    a_seat,
    a_text,
    a_time,
    a_truth,
    a_whole_number,
    an_id,
    one_of,
    without_blanks,
)
from .table_json import read_details, read_rules, read_starts, write_details, write_rules, write_starts

_KEYS = dict.fromkeys(
    (
        "id",
        "time",
        "device",
        "parents",
        "act",
        "of",
        "index",
        "above",
        "below",
        "before",
        "after",
        "writes_note",
        "reason",
        "reverts",
    )
)
_ACT_OF = {
    kind: one_of([act.value for act in acts])
    for kind, acts in {
        "entry": (Act.ADD, Act.UNDO, Act.REDO, Act.CORRECT, Act.NOTE, Act.TAKE_BACK),
        "rules": (Act.RULES, Act.TAKE_BACK),
        "details": (Act.DETAILS,),
        "seat": (Act.SEAT, Act.TAKE_BACK),
        "start": (Act.START, Act.TAKE_BACK),
        "version": (Act.CHOOSE,),
    }.items()
}
_NO_IDS: tuple[str, ...] = ()
_a_kind = one_of(_ACT_OF)
_Readers = dict[str, Callable[[object], Subject]]


def read_changes(items: list[Any], table: Table, names: Sequence[str]) -> list[Change]:
    """Changes that each make sense by themselves at this table. Whether they fit together is for `with_log`.

    An entry that is gone can be brought back, so every entry in a log is checked.
    """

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
        "version": _a_choice,
    }
    if len(items) > MOST_CHANGES:
        raise Refusal("too_many_changes", limit=MOST_CHANGES)
    changes: dict[str, Change] = {}
    for number, item in enumerate(items, start=1):
        try:
            change = _read_change(item, readers)
            _check_change(table, change)
            if changes.setdefault(change.id, change) is not change:
                raise Refusal("id_twice", value=change.id).at(field="id")
        except Refusal as refusal:
            raise refusal.at(change=number) from None
    return list(changes.values())


def _read_change(data: object, readers: _Readers) -> Change:
    fields = Fields(data, _KEYS)
    kind = fields.get("of", _a_kind, "entry")
    return Change(
        Act(fields.need("act", _ACT_OF[kind])),
        fields.get("before", readers[kind], None),
        fields.get("after", readers[kind], None),
        fields.get("index", a_whole_number, 0),
        fields.get("reason", a_note, ""),
        fields.get("reverts", an_id, ""),
        fields.need("id", an_id),
        fields.need("time", a_time),
        fields.get("device", an_id, ""),
        fields.get("parents", _ids, _NO_IDS),
        fields.get("above", an_id, ""),
        fields.get("below", an_id, ""),
        fields.get("writes_note", a_truth, False),
    )


def _ids(value: object) -> tuple[str, ...]:
    return tuple(map(an_id, a_list(value)))


def _a_choice(value: object) -> Choice:
    fields = Fields(value, Choice._fields)
    return Choice(fields.get("end", an_id, ""), fields.get("entries", _ids, ()))


def _check_change(table: Table, change: Change) -> None:
    before, after = change.before, change.after
    if change.entry:
        is_one = not (isinstance(before, Entry) and isinstance(after, Entry)) or before.id == after.id
        fits = is_one and change.index >= 0 and (change.act is not Act.UNDO or after is None)
    else:
        has_sides = after is not None and (before is None) == isinstance(after, Choice)
        fits = has_sides and not (change.above or change.below)
    if not fits or (change.writes_note and not isinstance(after, Entry | Details)):
        raise Refusal("change_out_of_step")
    for entry in (after, before):
        if isinstance(entry, Entry):
            if entry.dealer is None and table.mode.has_sitter and moves_dealer(entry):
                raise Refusal("missing").at(field="dealer")
            check_entry(table, entry.dealer or 0, entry, as_written=True)


def write_changes(changes: Iterable[Change], names: Sequence[str]) -> list[Json]:
    return [write_change(change, names) for change in changes]


def write_change(change: Change, names: Sequence[str]) -> Json:
    data: Json = {
        "id": change.id,
        "time": change.time,
        "device": change.device,
        "parents": list(change.parents or ()),
        "act": change.act.value,
    }
    if change.entry:
        data |= {"index": change.index, "above": change.above, "below": change.below}
    data = without_blanks(data)
    for key, subject in (("before", change.before), ("after", change.after)):
        if subject is not None:
            kind, written = _write_subject(subject, names)
            data |= {key: written} if kind == "entry" else {"of": kind, key: written}
    rest = {"writes_note": change.writes_note or None, "reason": change.reason, "reverts": change.reverts}
    return data | without_blanks(rest)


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
        case Choice():
            return "version", without_blanks({"end": subject.end, "entries": list(subject.entries)})
        case _:
            return "entry", write_entry(subject, names)
