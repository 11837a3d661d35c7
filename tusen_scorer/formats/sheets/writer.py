"""A game as a sheet that reads back as the same game, with only the columns that the game needs."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from tusen_scorer.formats.entry_json import write_entry
from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.game_file import is_as_written
from tusen_scorer.game.game import Game
from tusen_scorer.game.sheet_questions import Numbers
from tusen_scorer.scoring.cards import ACES, SUITS
from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Entry,
    Redeal,
    Reseating,
    SaidDeal,
    Totals,
    WriteOff,
)
from tusen_scorer.scoring.replay import Row

from .cells import DASHES, Cell, Worksheet, number_or_none
from .columns import kind_of
from .dates import readings_of
from .head import start_name
from .rows import tallies_text
from .vocabulary import ANSWERS, HEADINGS, NUMBERS, PLAYER_COLUMNS, RESULTS

_RULINGS = {True: "made", False: "failed", None: None}
_IF_USED = ("dealer", "numbers", ACES, "dark", "talon", "winner", "note")


def write_sheet(game: Game, language: str = "en") -> Worksheet:
    """Headings and results are in `language`. Settings keep their own names."""
    seats = game.table.seats
    marked = any(isinstance(entry, SaidDeal) for entry in game.entries)
    rows = [_cells(game, row, language, marked) for row in game.replay().rows]
    headings = {
        **{
            kind: HEADINGS.word(kind, language)
            for kind in ("deal", "dealer", "declarer", "bid", "result", "numbers")
        },
        **{f"points {seat}": points_heading(game.names[seat], language) for seat in seats},
        **{kind: HEADINGS.word(kind, language) for kind in (*SUITS, ACES, "dark", "talon", "winner")},
        **{f"total {seat}": f"{game.names[seat]} {PLAYER_COLUMNS.word('total', language)}" for seat in seats},
        "note": HEADINGS.word("note", language),
    }
    kinds = [kind for kind in headings if kind not in _IF_USED or any(row.get(kind) for row in rows)]
    return Worksheet(
        [[name, value] for name, value in _settings(game) if value != ""],
        [headings[kind] for kind in kinds],
        [[row.get(kind) for kind in kinds] for row in rows],
    )


def points_heading(name: str, language: str) -> str:
    """A name that could be taken for another heading is spelt out as "Bid points"."""
    is_plain = kind_of(name)[0] == "player" and number_or_none(name) is None and name not in DASHES
    return name if is_plain and not readings_of(name) else f"{name} {PLAYER_COLUMNS.word('points', language)}"


def _settings(game: Game) -> Iterator[tuple[str, Cell]]:
    table, details = game.table, game.details
    yield from (
        ("title", details.title),
        ("started", details.started),
        ("note", details.note),
        ("id", game.id),
    )
    yield from (("mode", table.mode.value), ("first_dealer", game.names[table.first_dealer]))
    for name, start in zip(game.names, table.start, strict=False):
        yield from ((start_name(tally, name), value) for tally, value in start._asdict().items() if value)
    marks = {"set_aside": details.set_aside, "as_written": is_as_written(game)}
    yield from ((name, "yes") for name, holds in marks.items() if holds)
    yield "preset", table.rules.preset
    for name, value in table.rules.stored_values().items():
        yield name, ("yes" if value else "no") if isinstance(value, bool) else value


def _cells(game: Game, row: Row, language: str, marked: bool) -> dict[str, Cell]:
    """If the game has deals as said, every deal is `marked` with what its numbers are."""
    data = write_entry(row.entry, game.names)
    result, numbers, own = _result_and_numbers(row.entry, data)
    return {
        "deal": row.number,
        **{key: data.get(key) for key in ("dealer", "declarer", "bid", "winner", "note")},
        "result": result and RESULTS.word(result, language),
        "numbers": NUMBERS.word(numbers, language) if marked and numbers else None,
        **{f"points {seat}": own.get(name) for seat, name in enumerate(game.names)},
        **data.get("marriages", {}),
        "dark": ANSWERS.word("true", language) if "dark" in data else None,
        "talon": " ".join(data.get("talon", ())),
        **{f"total {seat}": total for seat, total in enumerate(game.table.by_seat(row.after.totals))},
    }


def _result_and_numbers(entry: Entry, data: Json) -> tuple[str | None, Numbers | None, Mapping[str, Cell]]:
    """An entry's result, what its numbers are if it is a deal, and the cell of each player by name."""
    match entry:
        case Deal():
            return _RULINGS[entry.made], Numbers.CARDS, data.get("points", {})
        case SaidDeal():
            return _RULINGS[entry.made], Numbers.SCORES, data.get("scores", {})
        case Totals():
            given = data.get("totals", {}).items()
            cells = {name: tallies_text(each) if isinstance(each, dict) else each for name, each in given}
            return "final" if entry.final else "totals", None, cells
        case Reseating():
            return "seats", None, {name: place for place, name in enumerate(data["order"], start=1)}
        case Adjustment():
            return "adjustment", None, {data["player"]: entry.points}
        case WriteOff() | Redeal():
            return data["type"], None, {}
        case _:
            assert_never(entry)
