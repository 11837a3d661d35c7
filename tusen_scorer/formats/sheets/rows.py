"""A grid's rows, read through its columns' roles. Whatever cannot be read is refused by its cell."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeVar

from tusen_scorer.game.sheet_layout import Column, Role, Shape
from tusen_scorer.game.typed_text import clean_name, clean_note, name_key
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS
from tusen_scorer.scoring.refusal import Refusal, refusals_at

from .dates import IN_DIGITS, YEAR, Readings, readings_in, readings_of
from .grid import DASHES, UNCOMPUTED, Line, a_number, an_answer, column_letters, number_or_none
from .headers import Grid, is_year_row
from .vocabulary import RESULTS

T = TypeVar("T")

CONTRACT = ("declarer", "bid", "result")
_TICKS = ("x", "х", "✓", "✔")
_NO_DATE = re.compile(r"[^\w?#*\0]*|\d\d?:\d\d(:\d\d)?\s?([ap]\.?m\.?)?", re.IGNORECASE)
"""A dash, a ditto mark, or the time of day."""


@lru_cache(maxsize=1024)
def find_name(text: str, names: tuple[str, ...]) -> int | None:
    """The index of the one name that a cell means, whatever its letter case and spaces."""
    for key in (str, name_key, lambda name: name_key(" ".join(name.split()))):
        if found := [index for index, name in enumerate(names) if key(name) == key(text)]:
            return found[0] if len(found) == 1 else None
    return None


def wrong_players(names: Sequence[str]) -> Refusal:
    """The refusal of too few or too many players."""
    return Refusal("player_columns", low=FEWEST_SEATS, high=MOST_SEATS, allowed=list(names) or ["–"])


class Sheet:
    """A grid with a role for each column. Columns go by their index.

    `players` has the name of each player's column, `totals` the column of each one's running total, and
    `roles` the column of any other role. Roles that cannot be true together are refused.
    """

    def __init__(self, grid: Grid, columns: Sequence[Column]) -> None:
        self.grid, self.columns, self.settings = grid, columns, grid.settings.values
        self.players: dict[int, str] = {}
        self.totals: dict[int, int] = {}
        self.roles: dict[str, int] = {}
        for index, column in sorted(enumerate(columns), key=lambda item: item[1].role is Role.TOTAL):
            with refusals_at(row=grid.header.number, column=self.label(index)):
                self._assign(index, column)
        if len(self.players) < FEWEST_SEATS:
            raise wrong_players([*self.players.values()]).at(row=grid.header.number)
        self.times = [index for index, column in enumerate(columns) if column.role in (Role.DATE, Role.TIME)]
        self.notes = [index for index, column in enumerate(columns) if column.role is Role.NOTE]
        self.rows, year = list[Row](), grid.year
        for line in grid.body:
            year = line.filled[0] if is_year_row(line) else year
            self.rows.append(Row(self, line, year))

    @property
    def has_bids(self) -> bool:
        return "declarer" in self.roles and "bid" in self.roles

    @property
    def has_all_totals(self) -> bool:
        return len(self.totals) == len(self.players)

    def label(self, index: int) -> str:
        """The column's heading, or else its letter."""
        return self.columns[index].heading.strip(UNCOMPUTED) or column_letters(index)

    def player_named(self, text: str) -> int | None:
        """The column of the player, or of the pair, whom a cell names."""
        people = [(name, i) for i, own in self.players.items() for name in (own, *self.columns[i].partners)]
        found = find_name(text, tuple(name for name, _ in people))
        return None if found is None else people[found][1]

    def _assign(self, index: int, column: Column) -> None:
        first = index
        if column.role is Role.PLAYER:
            if column.heading == UNCOMPUTED:
                raise Refusal("formula_uncomputed")
            if name_key(column.name) in map(name_key, self.players.values()):
                raise Refusal("name_twice", name=clean_name(column.name))
            self.players[index] = clean_name(column.name)
        elif column.role is Role.TOTAL:
            if (player := self.player_named(column.name)) is None:
                raise Refusal("unknown_player", value=column.name, allowed=[*self.players.values()])
            first = self.totals.setdefault(player, index)
        elif column.role not in (Role.DATE, Role.TIME, Role.NOTE, Role.LEFT_OUT):
            first = self.roles.setdefault(column.role, index)
        if first != index:
            raise Refusal("column_twice", one=column_letters(first), other=column_letters(index))


class Row:
    """A row below the header. `own` has what the players' columns hold, and `year` is for its date."""

    def __init__(self, sheet: Sheet, line: Line, year: str) -> None:
        self._sheet, self.line, self.number, self.year = sheet, line, line.number, year
        if line.merged and (any(map(self.text, CONTRACT)) or any(map(line.cell, sheet.players))):
            once = (Role.NOTE, Role.DEAL)
            merged = {i: text for i, text in line.merged if i < len(sheet.columns)}
            cells = (
                line.cell(index) or ("" if column.role in once else merged.get(index, ""))
                for index, column in enumerate(sheet.columns)
            )
            self.line = line._replace(cells=tuple(cells))
        self.own = {
            index: text for index, text in enumerate(self.line.cells) if text and index in sheet.players
        }

    def place(self, *indexes: int) -> dict[str, object]:
        """Where some of its cells are in the file, as a refusal's place."""
        if sources := [self.line.sources[i] for i in indexes if i < len(self.line.sources)]:
            return {"row": sources[0][0], "column": sources[0][1]}
        if self._sheet.grid.shape is Shape.ROWS:
            return {"column": self.line.sources[0][1]}
        labels = ", ".join(dict.fromkeys(map(self._sheet.label, indexes)))
        return {"row": self.number, **({"column": labels} if labels else {})}

    def refused(self, refusal: Refusal, *indexes: int) -> Refusal:
        return refusal.at(**self.place(*indexes))

    def text(self, role: str) -> str:
        """The cell with this role, with a dash as empty unless a player is called so."""
        text = self.line.cell(self._sheet.roles.get(role))
        return "" if text in DASHES and text not in self._sheet.players.values() else text

    def read(self, role: str, read: Callable[[str], T]) -> T | None:
        """What `read` makes of the cell with this role, or None if it is empty."""
        return self.read_cell(self._sheet.roles[role], read) if self.text(role) else None

    def read_cell(self, index: int, read: Callable[[str], T]) -> T:
        try:
            if (text := self.line.cell(index)) == UNCOMPUTED:
                raise Refusal("formula_uncomputed")
            return read(text)
        except Refusal as refusal:
            raise self.refused(refusal, index) from None

    def read_players(self, read: Callable[[str], T]) -> dict[int, T]:
        """What `read` makes of each player's cell that is neither empty nor a dash."""
        return {index: self.read_cell(index, read) for index, text in self.own.items() if text not in DASHES}

    @cached_property
    def figures(self) -> Mapping[int, int]:
        """Whatever is a number in the players' columns. Nothing is refused."""
        found = ((index, number_or_none(text)) for index, text in self.own.items())
        return {index: number for index, number in found if number is not None}

    @cached_property
    def holds_entry(self) -> bool:
        """Whether it has more than a number, a date, a dealer, a note and totals to be checked."""
        own = any(text not in DASHES for text in self.own.values())
        return own or any(map(self.text, (*CONTRACT, *MARRIAGE_POINTS, "talon"))) or self.is_dark()

    def written_totals(self) -> dict[int, int]:
        """The players' columns of totals, each by the player's own column. An uncomputed one is empty."""
        cells = ((player, index, self.line.cell(index)) for player, index in self._sheet.totals.items())
        blank = ("", UNCOMPUTED, *DASHES)
        return {player: self.read_cell(index, a_total) for player, index, text in cells if text not in blank}

    def running_totals(self) -> dict[int, int]:
        """The totals from the columns of totals if everyone has one, and else from the players' own."""
        if not self._sheet.has_all_totals:
            return self.read_players(a_total)
        for index in self._sheet.totals.values():
            self.read_cell(index, str)
        return self.written_totals()

    def is_dark(self) -> bool:
        return bool(self.read("dark", lambda text: text.lower() in _TICKS or an_answer(text)))

    def is_played(self) -> bool:
        """Whether it is a deal in which the cards were played."""
        return self.holds_entry and RESULTS.meaning(self.text("result")) in (None, "made", "failed")

    def deal_number(self) -> int | None:
        match = re.fullmatch(r"(?:[^\W\d]+ ?)?(\d{1,9})(?:[.,]0*)?", self.text("deal"))
        return int(match[1]) if match else None

    def note(self, *roles: str) -> str:
        """The row's notes, below its cells with these roles, which an entry has no other place for."""
        said = {role: text for role in roles if (text := self.read(role, str))}
        plain = " ".join(said.pop(role) for role in CONTRACT if role in said)
        labelled = (f"{self._sheet.label(self._sheet.roles[role])}: {text}" for role, text in said.items())
        notes = (self.read_cell(i, clean_note) for i in self._sheet.notes if self.line.cell(i) != UNCOMPUTED)
        return "\n".join(filter(None, [", ".join(filter(None, [plain, *labelled])), *notes]))

    @cached_property
    def date(self) -> tuple[int, Readings] | None:
        """The column that is meant as the row's date, and its readings. A miswritten one has none."""
        cells = [(index, self.line.cell(index)) for index in self._sheet.times]
        year = next((text for _, text in cells if YEAR.fullmatch(text)), self.year)
        found = []
        for index, text in cells:
            is_meant = self._sheet.columns[index].role is Role.DATE or IN_DIGITS.fullmatch(text)
            if not _NO_DATE.fullmatch(text) and (is_meant or readings_of(text)):
                found.append((index, readings_in(text, year)))
        return next((date for date in found if date[1]), found[0] if found else None)


def a_total(text: str) -> int:
    return a_number(text, thousands=True)
