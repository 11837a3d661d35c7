"""Typing in games that were played long ago, from their totals alone."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.stamps import moment, new_id
from tusen_scorer.game.typed_text import clean_names
from tusen_scorer.scoring.checks import check_entries
from tusen_scorer.scoring.entries import Tallies, Totals
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Table

from .access import ArchiveAccess
from .games import check_not_future
from .play import save_entry, undo

_MOST_DIGITS = 4


def past_day(time: str) -> str:
    """The day of an ISO 8601 time, as `2019-04-20`. A day after today is refused."""
    day = datetime.fromisoformat(time).date().isoformat()
    check_not_future(day)
    return day


async def add_old_game(
    access: ArchiveAccess, day: str, names: Sequence[str], table: Table, first_row: Totals
) -> Game:
    """Store a game with its first row, which may be its final totals. It follows that day's other games."""
    names, day = clean_names(names), past_day(day)
    if len(names) != table.mode.seats:
        raise Refusal("mode_seats", mode=table.mode.value, seats=table.mode.seats, count=len(names))
    check_entries(table, [first_row])
    async with access.writing() as archive:
        game = Game(new_id(), archive.roster.enrol(names), table, Details(started=day))
        game = game.with_entries([replace(first_row, time=_next_time(archive, day))])
        archive.games.write(game)
    return game


async def add_row(access: ArchiveAccess, game: Game, row: Totals) -> Game:
    """Store one more row of an old game."""
    return await save_entry(access, game.id, replace(row, time=game.entries[0].time), game.revision)


async def take_back_row(access: ArchiveAccess, game: Game) -> Game | None:
    """Undo an old game's last row. With its only row the game goes too, and the result is None."""
    if len(game.entries) > 1:
        return await undo(access, game.id, game.entries[-1].id)
    async with access.writing() as archive:
        if archive.game(game.id).revision != game.revision:
            raise Refusal("game_moved_on")
        archive.games.delete(game.id)
        archive.remove_for_good(game.id)
    return None


def has_twin(access: ArchiveAccess, game: Game) -> bool:
    """Whether another stored game has the same day, players and totals."""
    result = set(zip(game.players, game.table.by_seat(game.replay().position.totals), strict=True))
    return any(
        each.id != game.id
        and each.details.started.startswith(game.details.started)
        and set(zip(each.players, each.totals, strict=True)) == result
        for each in access.archive.summaries()
    )


def _next_time(archive: Archive, day: str) -> str:
    """Games that start together are ordered by their first entries, so each is timed after the last."""
    start = moment(day)
    taken = [each.first_entry_at - start for each in archive.summaries() if each.started_at == start]
    seconds = int(max([0, *taken])) + 1
    return (datetime.fromisoformat(day) + timedelta(seconds=seconds)).isoformat()


class TypedRow(NamedTuple):
    """The text in each side's cell, and the side that the keys go to.

    >>> row = TypedRow.blank(2).with_digit("6").with_digit("0").negated().moved_on().with_total(1000)
    >>> row.totals
    (-60, 1000)
    """

    cells: tuple[str, ...]
    cursor: int = 0
    just_come: bool = True
    """Whether the cell is untouched since the cursor came to it. Typing then replaces what it holds."""

    @classmethod
    def blank(cls, sides: int) -> Self:
        return cls(("",) * sides)

    @classmethod
    def of(cls, row: Totals) -> Self:
        """A stored row, to be typed over."""
        return cls(tuple("" if not each or each.total is None else str(each.total) for each in row.totals))

    @property
    def totals(self) -> tuple[int | None, ...]:
        """By side, with None for a cell that has no digit."""
        return tuple(int(cell) if cell.strip("-") else None for cell in self.cells)

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.cells) - 1

    def entry(self, final: bool) -> Totals:
        return Totals(
            totals=tuple(None if each is None else Tallies(each) for each in self.totals), final=final
        )

    def with_digit(self, digit: str) -> Self:
        cell = self._begun
        if len(cell.lstrip("-")) >= _MOST_DIGITS:
            raise Refusal("total_too_long", limit=_MOST_DIGITS)
        return self._with_cell((cell[:-1] if cell in ("0", "-0") else cell) + digit)

    def with_total(self, total: int) -> Self:
        """Fill the cell at once, and go on to the next if there is one."""
        return self._with_cell(str(total)).moved_on()

    def negated(self) -> Self:
        cell = self._begun
        return self._with_cell(cell[1:] if cell.startswith("-") else f"-{cell}")

    def erased(self) -> Self:
        """Erase the last character, or step back from an empty cell."""
        if cell := self.cells[self.cursor]:
            return self._with_cell(cell[:-1])
        return self.at(max(0, self.cursor - 1))

    def moved_on(self) -> Self:
        return self if self.at_end else self.at(self.cursor + 1)

    def at(self, side: int) -> Self:
        return self._replace(cursor=side, just_come=True)

    @property
    def _begun(self) -> str:
        return "" if self.just_come else self.cells[self.cursor]

    def _with_cell(self, cell: str) -> Self:
        cells = (*self.cells[: self.cursor], cell, *self.cells[self.cursor + 1 :])
        return self._replace(cells=cells, just_come=False)
