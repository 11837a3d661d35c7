"""An entry as JSON. `names` are what the seats are called in the file."""

from collections.abc import Sequence

from tusen_scorer.records.words import clean_note
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.entries import Adjustment, Deal, Entry, Redeal, WriteOff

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
    by_seat,
    one_of,
    without_blanks,
)

_COMMON = ("type", "dealer", "note", "id", "time")
_KEYS = {
    "deal": ("declarer", "bid", "points", "marriages", "made", "dark", "talon", *_COMMON),
    "write_off": ("declarer", "bid", *_COMMON),
    "redeal": _COMMON,
    "adjustment": ("player", "points", *_COMMON),
}
_ANY_KEY = dict.fromkeys(key for keys in _KEYS.values() for key in keys)
_a_kind = one_of(_KEYS)


def a_note(value: object) -> str:
    return clean_note(a_text(value))


def read_entry(data: object, names: Sequence[str]) -> Entry:
    """An entry of the right shape. Whether it makes sense is for `scoring.checks`."""
    kind = Fields(data, _ANY_KEY).need("type", _a_kind)
    fields, seat = Fields(data, _KEYS[kind]), a_seat(names)
    common: Json = {
        "dealer": fields.get("dealer", seat, None),
        "note": fields.get("note", a_note, ""),
        "id": fields.get("id", an_id, ""),
        "time": fields.get("time", a_time, ""),
    }
    if kind == "redeal":
        return Redeal(**common)
    if kind == "adjustment":
        return Adjustment(
            player=fields.need("player", seat), points=fields.need("points", a_whole_number), **common
        )
    if kind == "write_off":
        return WriteOff(
            declarer=fields.need("declarer", seat), bid=fields.need("bid", a_whole_number), **common
        )
    points = fields.need("points", lambda value: by_seat(value, names, a_whole_number))
    return Deal(
        declarer=fields.get("declarer", seat, None),
        bid=fields.get("bid", a_whole_number, None),
        points=tuple(map(points.get, range(len(names)))),
        marriages=fields.get("marriages", lambda value: _read_marriages(value, names), ()),
        made=fields.get("made", a_truth, None),
        dark=fields.get("dark", a_truth, False),
        talon=fields.get("talon", lambda value: tuple(map(a_text, a_list(value))), ()),
        **common,
    )


def _read_marriages(value: object, names: Sequence[str]) -> tuple[tuple[str, int], ...]:
    fields = Fields(value, MARRIAGE_POINTS)
    named = [suit for suit in MARRIAGE_POINTS if fields.data.get(suit) is not None]
    return tuple([(suit, fields.need(suit, a_seat(names))) for suit in named])


def write_entry(entry: Entry, names: Sequence[str]) -> Json:
    def name(seat: int | None) -> str | None:
        return None if seat is None else names[seat]

    own: Json
    match entry:
        case Deal():
            own = {
                "type": "deal",
                "declarer": name(entry.declarer),
                "bid": entry.bid,
                "points": without_blanks(dict(zip(names, entry.points, strict=True))),
                "marriages": {suit: names[seat] for suit, seat in entry.marriages},
                "made": entry.made,
                "dark": entry.dark or None,
                "talon": list(entry.talon),
            }
        case WriteOff():
            own = {"type": "write_off", "declarer": names[entry.declarer], "bid": entry.bid}
        case Adjustment():
            own = {"type": "adjustment", "player": names[entry.player], "points": entry.points}
        case Redeal():
            own = {"type": "redeal"}
    return without_blanks(
        own | {"dealer": name(entry.dealer), "note": entry.note, "id": entry.id, "time": entry.time}
    )
