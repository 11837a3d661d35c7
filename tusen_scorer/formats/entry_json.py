"""An entry as JSON. `names` are what the seats are called in the file, as a `Names` for pairs."""

from collections.abc import Sequence
from typing import assert_never

from tusen_scorer.game.typed_text import clean_note
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Entry,
    Redeal,
    Reseating,
    SaidDeal,
    Tallies,
    Totals,
    WriteOff,
)
from tusen_scorer.scoring.refusal import Refusal

from .fields import (
    Fields,
    Json,
    a_list,
    a_seat,
    a_side,
    a_text,
    a_time,
    a_truth,
    a_whole_number,
    an_id,
    by_side,
    one_of,
    without_blanks,
)

_COMMON = ("type", "dealer", "note", "id", "time")
_KEYS = {
    "deal": ("declarer", "bid", "points", "scores", "marriages", "made", "dark", "talon", *_COMMON),
    "write_off": ("declarer", "bid", *_COMMON),
    "redeal": _COMMON,
    "adjustment": ("player", "points", *_COMMON),
    "totals": ("totals", "final", "winner", *_COMMON),
    "seats": ("order", *_COMMON),
}
_ANY_KEY = dict.fromkeys(key for keys in _KEYS.values() for key in keys)
_a_kind = one_of(_KEYS)


def a_note(value: object) -> str:
    return clean_note(a_text(value))


def read_entry(data: object, names: Sequence[str]) -> Entry:
    """An entry of the right shape. Whether it makes sense is for `scoring.checks`."""
    kind = Fields(data, _ANY_KEY).need("type", _a_kind)
    fields, seat, side = Fields(data, _KEYS[kind]), a_seat(names), a_side(names)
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
            player=fields.need("player", side), points=fields.need("points", a_whole_number), **common
        )
    if kind == "write_off":
        return WriteOff(
            declarer=fields.need("declarer", seat), bid=fields.need("bid", a_whole_number), **common
        )
    if kind == "totals":
        return Totals(
            totals=fields.get(
                "totals",
                lambda value: by_side(value, names, _read_tallies),
                by_side({}, names, _read_tallies),
            ),
            final=fields.get("final", a_truth, False),
            winner=fields.get("winner", side, None),
            **common,
        )
    if kind == "seats":
        return Reseating(order=fields.need("order", lambda value: tuple(map(seat, a_list(value)))), **common)
    return _read_deal(fields, names, common)


def _read_deal(fields: Fields, names: Sequence[str], common: Json) -> Deal | SaidDeal:
    said = fields.data.get("scores") is not None
    numbers = fields.need("scores" if said else "points", lambda value: by_side(value, names, a_whole_number))
    common |= {
        "declarer": fields.get("declarer", a_seat(names), None),
        "bid": fields.get("bid", a_whole_number, None),
        "made": fields.get("made", a_truth, None),
        "dark": fields.get("dark", a_truth, False),
    }
    if not said:
        return Deal(
            points=numbers,
            marriages=fields.get("marriages", lambda value: _read_marriages(value, names), ()),
            talon=fields.get("talon", lambda value: tuple(map(a_text, a_list(value))), ()),
            **common,
        )
    for key in ("points", "marriages", "talon"):
        if fields.data.get(key) is not None:
            raise Refusal("beside_scores").at(field=key)
    return SaidDeal(scores=numbers, **common)


def _read_tallies(value: object) -> Tallies:
    if not isinstance(value, dict):
        return Tallies(a_whole_number(value))
    fields = Fields(value, Tallies._fields)
    return Tallies(*(fields.get(name, a_whole_number, None) for name in Tallies._fields))


def _written_tallies(tallies: Tallies) -> int | Json:
    only_total = tallies.total is not None and tallies == Tallies(tallies.total)
    return tallies.total or 0 if only_total else without_blanks(tallies._asdict())


def _read_marriages(value: object, names: Sequence[str]) -> tuple[tuple[str, int], ...]:
    fields = Fields(value, MARRIAGE_POINTS)
    named = [suit for suit in MARRIAGE_POINTS if fields.data.get(suit) is not None]
    return tuple([(suit, fields.need(suit, a_side(names))) for suit in named])


def write_entry(entry: Entry, names: Sequence[str]) -> Json:
    """A pair goes by the name of its first partner."""

    def named(by_side: Sequence[object]) -> Json:
        return {names[side]: value for side, value in enumerate(by_side) if value is not None}

    def name(seat: int | None) -> str | None:
        return None if seat is None else names[seat]

    own: Json
    match entry:
        case Deal():
            own = {
                "type": "deal",
                "declarer": name(entry.declarer),
                "bid": entry.bid,
                "points": named(entry.points),
                "marriages": {suit: names[seat] for suit, seat in entry.marriages},
                "made": entry.made,
                "dark": entry.dark or None,
                "talon": list(entry.talon),
            }
        case SaidDeal():
            own = {
                "type": "deal",
                "declarer": name(entry.declarer),
                "bid": entry.bid,
                "scores": named(entry.scores),
                "made": entry.made,
                "dark": entry.dark or None,
            }
        case Totals():
            own = {
                "type": "totals",
                "totals": named([side and _written_tallies(side) for side in entry.totals]),
                "final": entry.final or None,
                "winner": name(entry.winner),
            }
        case Reseating():
            own = {"type": "seats", "order": [names[seat] for seat in entry.order]}
        case WriteOff():
            own = {"type": "write_off", "declarer": names[entry.declarer], "bid": entry.bid}
        case Adjustment():
            own = {"type": "adjustment", "player": names[entry.player], "points": entry.points}
        case Redeal():
            own = {"type": "redeal"}
        case _:
            assert_never(entry)
    return without_blanks(
        own | {"dealer": name(entry.dealer), "note": entry.note, "id": entry.id, "time": entry.time}
    )
