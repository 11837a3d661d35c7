"""Finished games as one sheet of results: a row a game, and a column a player."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tusen_scorer.game.change import Details
from tusen_scorer.scoring.rules import Rules

from .cells import MOST_COLUMNS, Cell, Worksheet
from .vocabulary import HEADINGS
from .winners import AND
from .writer import points_heading

_BEFORE, _AFTER = ("date", "title"), ("winner", "mode", "id")
_MOST_PLAYERS = MOST_COLUMNS - len(_BEFORE) - len(_AFTER) - 1
"""One column is kept for the seat order."""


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
    """The games in the order given. Where the players would pass a sheet's columns, a new header begins."""
    rows: list[list[Cell]] = []
    settings: list[list[Cell]] = (
        [["as_written", "yes"]] if any(each.won_from_behind for each in games) else []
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
    return [game.details.started, game.details.title, *map(totals.get, names), winners, game.mode, game.id]
