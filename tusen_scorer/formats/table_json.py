"""A game's set-up as JSON: its mode, rules, first dealer, start and details."""

from collections.abc import Sequence
from functools import cache

from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Names, Player
from tusen_scorer.game.typed_text import clean_title
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode, modes_for
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import DEFAULT_PRESET, Rules, preset_named
from tusen_scorer.scoring.table import Start, Table

from .entry_json import a_note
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
    an_object,
    by_side,
    one_of,
    without_blanks,
)

TABLE_KEYS = ("mode", "rules", "first_dealer", "start")
STORED_HEAD_KEYS = ("id", "players", *TABLE_KEYS, *Details._fields)


def read_rules(data: object) -> Rules:
    values = dict(an_object(data))
    return preset_named(values.pop("preset", DEFAULT_PRESET)).changed(values)


def write_rules(rules: Rules) -> Json:
    """The values themselves, so that a changed preset cannot rescore the game."""
    return {"preset": rules.preset, **rules.stored_values()}


def read_table(fields: Fields, names: Sequence[str]) -> Table:
    """The table among an object's fields. Its start is not yet checked against its rules."""
    modes = modes_for(len(names))
    if not modes:
        raise Refusal("player_count", count=len(names), low=FEWEST_SEATS, high=MOST_SEATS).at(field="players")
    mode = Mode(fields.get("mode", one_of([mode.value for mode in Mode]), modes[0].value))
    if mode not in modes:
        raise Refusal("mode_seats", mode=mode.value, seats=mode.seats, count=len(names)).at(field="mode")
    start: tuple[Start, ...] = fields.get("start", lambda value: read_starts(value, Names(names, mode)), ())
    return Table(
        mode,
        fields.get("rules", read_rules, Rules()),
        fields.get("first_dealer", a_seat(names), 0),
        start,
    )


def read_starts(value: object, names: Sequence[str]) -> tuple[Start, ...]:
    """What each side brought from paper, or nothing if all begin at 0."""
    start = tuple(side or Start() for side in by_side(value, names, _read_start))
    return start if any(map(any, start)) else ()


def write_starts(start: Sequence[Start], names: Sequence[str]) -> Json:
    return {name: side._asdict() for name, side in zip(names, start, strict=False) if any(side)}


def _read_start(value: object) -> Start:
    fields = Fields(value, Start._fields)
    return Start(*(fields.get(name, a_whole_number, 0) for name in Start._fields))


def write_table(table: Table, names: Sequence[str]) -> Json:
    return without_blanks(
        {
            "mode": table.mode.value,
            "rules": write_rules(table.rules),
            "first_dealer": names[table.first_dealer],
            "start": write_starts(table.start, names),
        }
    )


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


@cache
def seat_numbers(mode: Mode) -> Names:
    """What a stored game calls its seats."""
    return Names(map(str, range(1, mode.seats + 1)), mode)


def read_stored_head(fields: Fields) -> Game:
    """A game with no changes, from an object that gives its players' ids and calls their seats by number."""
    players = fields.need("players", lambda value: tuple(map(_a_player, a_list(value))))
    table = read_table(fields, [str(number) for number in range(1, len(players) + 1)])
    return Game(fields.need("id", an_id), players, table, read_details(fields))


def _a_player(value: object) -> Player:
    fields = Fields(value, Player._fields)
    return Player(fields.need("id", an_id), fields.need("name", a_text))
