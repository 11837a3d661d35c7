"""A game's set-up as JSON: its mode, rules, first dealer and start."""

from collections.abc import Sequence

from tusen_scorer.game.players import Names
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode, modes_for
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import DEFAULT_PRESET, Rules, preset_named
from tusen_scorer.scoring.table import Start, Table

from .fields import Fields, Json, a_seat, a_whole_number, an_object, by_side, one_of, without_blanks

TABLE_KEYS = ("mode", "rules", "first_dealer", "start")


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
    start = tuple(each or Start() for each in by_side(value, names, _read_start))
    return start if any(map(any, start)) else ()


def write_starts(start: Sequence[Start], names: Sequence[str]) -> Json:
    return {name: each._asdict() for name, each in zip(names, start, strict=False) if any(each)}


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
