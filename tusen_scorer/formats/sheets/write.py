"""Games as sheets that read back as the same games: one game's deals, or all results, as CSV or xlsx."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time
from typing import NamedTuple, assert_never

from tusen_scorer.formats.entry_json import write_entry
from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.game_file import is_as_written
from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.sheet_layout import Numbers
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
from tusen_scorer.scoring.rules import Rules

from .grid import MOST_COLUMNS, guarded, unguarded
from .shapes import points_heading
from .vocabulary import AND, ANSWERS, HEADINGS, NUMBERS, PLAYER_COLUMNS, RESULTS

Cell = str | int | date | None

_RULINGS = {True: "made", False: "failed", None: None}
_IF_USED = ("dealer", "numbers", ACES, "dark", "talon", "winner", "note")
_BEFORE, _AFTER = ("date", "title"), ("winner", "mode", "id")
_MOST_PLAYERS = MOST_COLUMNS - len(_BEFORE) - len(_AFTER) - 1
"""One column is kept for the seat order."""


class Worksheet(NamedTuple):
    """What an export writes."""

    settings: list[list[Cell]]
    header: list[Cell]
    rows: list[list[Cell]]

    def all_rows(self) -> list[list[Cell]]:
        """The rows from the top, with an empty row below any settings."""
        return [*self.settings, *([[]] if self.settings else []), self.header, *self.rows]


def write_sheet(game: Game, language: str = "en") -> Worksheet:
    """One game, with only the columns that it needs. Headings and results are in `language`."""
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


def _settings(game: Game) -> Iterator[tuple[str, Cell]]:
    table, details = game.table, game.details
    yield from (
        ("title", details.title),
        ("started", details.started if "T" in details.started else _date_cell(details.started) or ""),
        ("note", details.note),
        ("id", game.id),
    )
    yield from (("mode", table.mode.value), ("first_dealer", game.names[table.first_dealer]))
    for name, start in zip(game.names, table.start, strict=False):
        yield from ((f"start_{tally}: {name}", value) for tally, value in start._asdict().items() if value)
    marks = {"set_aside": details.set_aside, "as_written": is_as_written(game)}
    yield from ((name, "yes") for name, holds in marks.items() if holds)
    yield "preset", table.rules.preset
    for name, value in table.rules.stored_values().items():
        yield name, ("yes" if value else "no") if isinstance(value, bool) else value


def _cells(game: Game, row: Row, language: str, marked: bool) -> dict[str, Cell]:
    """One entry's cells. If the game has deals as said, every deal is `marked` with what its numbers are."""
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
            cells = {name: _tallies_text(said) if isinstance(said, dict) else said for name, said in given}
            return "final" if entry.final else "totals", None, cells
        case Reseating():
            return "seats", None, {name: place for place, name in enumerate(data["order"], start=1)}
        case Adjustment():
            return "adjustment", None, {data["player"]: entry.points}
        case WriteOff() | Redeal():
            return data["type"], None, {}
        case _:
            assert_never(entry)


def _tallies_text(tallies: Json) -> str:
    """The cell for a side of which a row of totals says more than its total, as in `total=880 tries=2`."""
    return " ".join(f"{name}={value}" for name, value in tallies.items()) or "total="


class GameResult(NamedTuple):
    """One finished game. `names`, `totals` and `winners` are by seat."""

    id: str
    details: Details
    mode: str
    names: Sequence[str]
    totals: Sequence[int]
    winners: Sequence[int]

    @property
    def won_from_behind(self) -> bool:
        """Whether the table named a winner whom a sheet's `Winner` column would be refused for."""
        return self.totals[self.winners[0]] < min(max(self.totals), Rules().target)


def write_results(games: Sequence[GameResult], language: str = "en") -> Worksheet:
    """A row for each game, in the order given. A new header begins where the players fill the columns."""
    rows: list[list[Cell]] = []
    settings: list[list[Cell]] = (
        [["as_written", "yes"]] if any(game.won_from_behind for game in games) else []
    )
    for names, run in _runs(games):
        rows += [[], *settings] if rows else []
        seating = any(_sits_otherwise(game, names) for game in run)
        last = (*_AFTER, "seating") if seating else _AFTER
        before, after = ([HEADINGS.word(kind, language) for kind in kinds] for kinds in (_BEFORE, last))
        rows.append([*before, *(points_heading(name, language) for name in names), *after])
        rows += ([*_row(game, names), *([AND.join(game.names)] if seating else [])] for game in run)
    return Worksheet(settings, rows[0], rows[1:])


def _runs(games: Sequence[GameResult]) -> Iterator[tuple[list[str], list[GameResult]]]:
    names, run = dict[str, None](), list[GameResult]()
    for game in games:
        if len(names) + sum(name not in names for name in game.names) > _MOST_PLAYERS:
            yield list(names), run
            names, run = {}, []
        names |= dict.fromkeys(game.names)
        run.append(game)
    yield list(names), run


def _sits_otherwise(game: GameResult, names: Sequence[str]) -> bool:
    """Copies of a game are merged seat by seat, so a result must read back in its own seats."""
    return list(game.names) != sorted(game.names, key=names.index)


def _row(game: GameResult, names: Sequence[str]) -> list[Cell]:
    totals = dict(zip(game.names, game.totals, strict=True))
    winners = AND.join(game.names[seat] for seat in game.winners)
    return [
        _date_cell(game.details.started),
        game.details.title,
        *map(totals.get, names),
        winners,
        game.mode,
        game.id,
    ]


def _date_cell(started: str) -> date | None:
    """A game's start as a date that a spreadsheet can sort and count with. Those have no time zone."""
    if not started:
        return None
    start = datetime.fromisoformat(started).replace(tzinfo=None, microsecond=0)
    return start.date() if start.time() == time() else start


def delimiter_for(language: str) -> str:
    """What a spreadsheet expects in one of the app's languages. All but English have a decimal comma."""
    return "," if language == "en" else ";"


def write_csv(sheet: Worksheet, delimiter: str = ",") -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles the names."""
    text = io.StringIO()
    for row in sheet.all_rows():
        # Where the list separator is another, an unquoted one in a text would begin a new cell.
        splits = any(isinstance(cell, str) and set(cell) & set(",;\t") - {delimiter} for cell in row)
        writer = csv.writer(
            text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC if splits else csv.QUOTE_MINIMAL
        )
        writer.writerow(guarded(cell.strip()) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(sheet: Worksheet) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    page = book.worksheets[0]
    page.title = "Tusen"
    rows = sheet.all_rows()
    header_row = len(rows) - len(sheet.rows)
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            if value not in (None, ""):
                cell = page.cell(number, column, _stored(value))
                if isinstance(value, str):
                    cell.data_type = "s"
                elif isinstance(value, date):
                    cell.number_format = "yyyy-mm-dd"
                if number < header_row:
                    cell.alignment = Alignment(horizontal="left")
    for column, heading in enumerate(sheet.header, start=1):
        head = page.cell(header_row, column)
        head.font, head.fill = Font(bold=True, color="FFFDF6"), PatternFill("solid", fgColor="0F4A38")
        width = 20 if column == 1 else max(11, len(str(heading)) + 3)
        page.column_dimensions[get_column_letter(column)].width = width
    page.print_title_rows = f"{header_row}:{header_row}"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _stored(value: Cell) -> Cell:
    """A cell's type keeps it text, so only what would lose an apostrophe on reading is guarded."""
    if not isinstance(value, str):
        return value
    text = re.sub("[\ufffe\uffff]", "\ufffd", value.strip())
    return text if unguarded(text) == text else guarded(text)
