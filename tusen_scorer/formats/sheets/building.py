"""From one game's rows to a `Game`, by way of a game file, so that both are held to the same checks."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from tusen_scorer.formats.fields import Json, an_id
from tusen_scorer.formats.fingerprint import without_idle_ruling
from tusen_scorer.formats.game_file import read_game
from tusen_scorer.game.game import Game
from tusen_scorer.game.paper_check import PaperRow
from tusen_scorer.game.sheet_questions import NoteKind, Numbers, SheetNote
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.checks import MOST_ENTRIES
from tusen_scorer.scoring.modes import Mode, modes_for
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Table

from .blanks import dashes_as_zeros, sitter_in
from .head import a_mode, a_title
from .lineup import seats_of
from .parting import Part
from .places import place_in_sheet
from .rows import Row
from .sheet import Sheet
from .winners import with_winners

T = TypeVar("T")

_DEALS = (Numbers.CARDS, Numbers.SCORES)
_FIRST_GAME_ONLY = ("id", "start", "first_dealer", "set_aside")


class SheetGame(NamedTuple):
    """A game, the running totals that its sheet gives, and what was left out of its rows or is in doubt."""

    game: Game
    paper: tuple[PaperRow, ...]
    notes: tuple[SheetNote, ...]
    numbers: Numbers


class Context(NamedTuple):
    """What the rest of the file says about a game."""

    first: bool = True
    """Whether it is its sheet's first, which alone gets the sheet's id, start and first dealer."""
    only: bool = True
    """Whether its sheet has no other."""
    title: str = ""
    """Its title, if the sheet gives none."""
    started: str = ""
    time: str = ""
    """The time for its entries, which keeps games of one day in the file's order."""


def build(sheet: Sheet, part: Part, numbers: Numbers, context: Context) -> SheetGame:
    """One checked game. A fault is refused by worksheet, row and column."""
    try:
        return _Builder(sheet, part, numbers, context).built()
    except Refusal as refusal:
        raise sheet.placed(refusal) from None


def opens_a_game(sheet: Sheet, numbers: Numbers, row: Row) -> bool:
    """Whether the totals in a row are what its entry would give as the first of a game."""
    try:
        built = build(sheet, Part([row], [row]), numbers, Context(first=False))
    except Refusal:
        return False
    both = zip(built.paper[-1].totals, built.game.replay().position.totals, strict=True)
    return all(written in (None, computed) for written, computed in both)


class _Builder:
    def __init__(self, sheet: Sheet, part: Part, numbers: Numbers, context: Context) -> None:
        self._sheet, self._columns, self._part = sheet, sheet.columns, part
        self._numbers, self._context = numbers, context
        self._notes: list[SheetNote] = []
        if len(part.entries) > MOST_ENTRIES:
            raise Refusal("too_many_entries", limit=MOST_ENTRIES)
        if numbers in _DEALS and not sheet.could_be_deals and len(self._columns.names) != Mode.DRAW.seats:
            raise sheet.lacks_column()
        self._mode = self._first("mode", a_mode) or sheet.mode
        self._seats = seats_of(sheet, part, numbers, self._mode, context.only)
        self._names = [self._columns.names[seat] for seat in self._seats]
        self._sides = 2 if self._mode == Mode.PAIRS else len(self._seats)

    def built(self) -> SheetGame:
        data = self._settings()
        if self._numbers in _DEALS:
            entries = [row.entry(self._numbers) or {} for row in self._part.entries]
            data = self._implied(entries) | data
        else:
            entries = list(self._rows_of_totals(data))
        paper = self._between_entries(entries)
        for entry in entries if self._context.time else ():
            entry["time"] = self._context.time
        if self._numbers in _DEALS:
            self._read_blanks(data, entries)
        game = self._checked(data, entries)
        counted = tuple(without_idle_ruling(game.table, entry) for entry in game.entries)
        game = game if counted == game.entries else game.opened().with_entries(counted)
        game = with_winners(game, self._sheet, self._part)
        self._note_other_payments(game)
        self._note_unlikely_result()
        return SheetGame(game, tuple(paper), tuple(self._notes), self._numbers)

    def _first(self, kind: str, read: Callable[[str], T]) -> T | None:
        """What the game's rows first say under a heading."""
        rows = self._part.rows if kind in self._columns.fixed else ()
        return next((row.read(kind, read) for row in rows if row.text(kind)), None)

    def _title(self) -> str:
        """A title can be a dash."""
        return self._first("title", an_id) or next(
            filter(None, (row.written("title") for row in self._part.rows)), ""
        )

    def _settings(self) -> Json:
        head, context = self._sheet.head.data, self._context
        data = {key: value for key, value in head.items() if context.first or key not in _FIRST_GAME_ONLY}
        label = self._first("game", a_title) or ""
        own = {
            "id": self._first("id", an_id),
            "title": self._title() or (label if re.search(r"[^\W\d]", label) else ""),
            "started": context.started,
            "mode": self._mode,
        }
        given = {key: value for key, value in own.items() if value}
        return {"title": context.title} | data | given | {"players": self._names}

    def _implied(self, entries: Sequence[Json]) -> Json:
        """The settings that the deals leave no doubt about."""
        deals = [entry for entry in entries if entry["type"] in ("deal", "write_off")]
        no_bids = deals and not any(entry.get("declarer") or entry.get("bid") for entry in deals)
        return {
            "mode": Mode.DRAW.value if no_bids and len(self._names) == Mode.DRAW.seats else None,
            "first_dealer": entries[0]["dealer"] if entries else None,
        }

    def _rows_of_totals(self, data: Json) -> Iterator[Json]:
        """Every row names every side, so that a game is the same whether its sheet has changes or totals."""
        totals = [start.total for start in self._table(data).start] if data.get("start") else []
        totals = totals or [0] * self._sides
        for row in self._part.entries:
            if self._numbers is Numbers.CHANGES:
                changes = self._by_side(row, row.numbers())
                totals = [total + changes.get(side, 0) for side, total in enumerate(totals)]
            else:
                written = self._by_side(row, row.running_totals())
                totals = [written.get(side, total) for side, total in enumerate(totals)]
            yield {
                "type": "totals",
                "totals": dict(zip(self._names, totals, strict=False)),
                "final": self._numbers is Numbers.RESULTS,
                "dealer": row.name("dealer"),
                "note": row.note_with("declarer", "bid", "result", *MARRIAGE_POINTS, "dark", "talon"),
            }

    def _by_side(self, row: Row, by_seat: Mapping[int, int]) -> dict[int, int]:
        """Partners may both have the pair's number, or only one of them."""
        found: dict[int, int] = {}
        for place, seat in enumerate(self._seats):
            if seat in by_seat and found.setdefault(place % self._sides, by_seat[seat]) != by_seat[seat]:
                one, other = self._names[place - self._sides], self._names[place]
                raise row.refused(
                    Refusal("partners_differ", one=one, other=other), self._columns.points[seat]
                )
        return found

    def _between_entries(self, entries: list[Json]) -> list[PaperRow]:
        """Give a note in a row of its own to the entry above it, and gather the totals to be checked."""
        paper, count, own = [], 0, set(self._part.entries)
        checked = self._numbers not in (Numbers.TOTALS, Numbers.RESULTS)
        for row in self._part.rows:
            if row in self._part.sum_rows:
                self._note(NoteKind.SUM_ROW, row)
                continue
            if row in own:
                count += 1
            elif row.note() and count:
                entries[count - 1]["note"] = f"{entries[count - 1]['note']}\n{row.note()}".strip()
            elif row.note():
                self._note(NoteKind.UNUSED_ROW, row, row.note())
            if checked:
                totals = enumerate(row.totals()) if self._columns.totals else ()
                written = {seat: total for seat, total in totals if total is not None}
                sides = {
                    place % self._sides: written[seat]
                    for place, seat in enumerate(self._seats)
                    if seat in written
                }
                paper.append(PaperRow(row.number, count, tuple(map(sides.get, range(self._sides)))))
        return paper

    def _read_blanks(self, data: Json, entries: list[Json]) -> None:
        """What a deal's blanks and dashes mean depends on who plays and who sits out."""
        has_sitter = Mode(data["mode"] or modes_for(len(self._names))[0]).has_sitter
        for entry in (each for each in entries if "scores" in each):
            entry["scores"] = {name: each for name, each in entry["scores"].items() if name in self._names}
            if has_sitter and "first_dealer" not in self._sheet.head.data:
                entry["dealer"] = entry["dealer"] or sitter_in(entry, self._names)
        data["first_dealer"] = data["first_dealer"] or (entries[0]["dealer"] if entries else None)
        dashes = [[self._columns.names[seat] for seat in row.dashed()] for row in self._part.entries]
        if any(dashes):
            dashes_as_zeros(self._table(data), self._names, entries, dashes)

    def _table(self, data: Json) -> Table:
        return self._checked(data, []).table

    def _checked(self, data: Json, entries: list[Json]) -> Game:
        try:
            return read_game(data | {"entries": entries}, lambda _: self._sheet.rules)
        except Refusal as refusal:
            place_in_sheet(refusal, self._sheet, self._part, entries, self._names)
            if refusal.code == "sitter_named" and not data.get("first_dealer"):
                raise Refusal("dealer_not_given", allowed=self._names).at(**refusal.place) from None
            raise

    def _note_other_payments(self, game: Game) -> None:
        rows = self._part.entries if self._numbers is Numbers.SCORES else []
        if not any(row.figures and row.result() == "write_off" for row in rows):
            return
        for row, scored in zip(rows, game.replay().rows, strict=False):
            if row.figures and row.result() == "write_off":
                written = self._by_side(row, row.figures)
                if any(scored.change(side) != written.get(side, 0) for side in game.table.sides):
                    self._note(NoteKind.OTHER_PAYMENTS, row)

    def _note_unlikely_result(self) -> None:
        for row in self._part.entries if self._numbers is Numbers.RESULTS else ():
            if max(row.figures.values(), default=0) >= 2 * self._sheet.rules.target and not row.text("id"):
                self._note(NoteKind.UNLIKELY_RESULT, row)

    def _note(self, kind: NoteKind, row: Row, text: str = "") -> None:
        self._notes.append(SheetNote(kind, row.number, text, self._sheet.worksheet))
