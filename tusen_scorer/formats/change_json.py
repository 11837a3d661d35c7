"""A line of a game's log as JSON."""

from collections.abc import Callable, Sequence
from typing import Any

from tusen_scorer.records.change import Act, Change, Details, Subject
from tusen_scorer.records.words import clean_title
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .entry_json import a_note, read_entry, write_entry
from .fields import Fields, Json, a_text, a_time, a_truth, a_whole_number, an_id, one_of, without_blanks
from .rules_json import read_rules, write_rules

_KEYS = ("id", "time", "act", "of", "index", "before", "after", "reason", "reverts")
_ACTS_OF = {
    "entry": [act.value for act in Act if act not in (Act.RULES, Act.DETAILS)],
    "rules": [Act.RULES.value, Act.TAKE_BACK.value],
    "details": [Act.DETAILS.value],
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

    readers: _Readers = {
        "entry": an_entry,
        "rules": read_rules,
        "details": lambda value: read_details(Fields(value, Details._fields)),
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
    def subject(value: Subject) -> Json:
        if isinstance(value, Rules):
            return write_rules(value)
        return write_details(value) if isinstance(value, Details) else write_entry(value, names)

    data: Json = {"id": change.id, "time": change.time, "act": change.act.value}
    if change.entry:
        data["index"] = change.index
    else:
        data["of"] = "rules" if isinstance(change.after, Rules) else "details"
    for key, value in (("before", change.before), ("after", change.after)):
        if value is not None:
            data[key] = subject(value)
    return data | without_blanks({"reason": change.reason, "reverts": change.reverts})
