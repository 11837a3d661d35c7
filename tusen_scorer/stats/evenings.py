"""Evenings and weekends: which games belong to one, and its standings. Nothing about them is stored."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tusen_scorer.game.players import Player

from .careers import standings
from .search import Period
from .standings import Placing, RankBy, placings
from .summary import LONGEST_BREAK, Summary

_FRIDAY, _SUNDAY = 4, 6


class Evening(NamedTuple):
    day: date | None
    """The day on which its first game began, where it was played. None for a game with no date."""
    games: tuple[Summary, ...]
    """Newest first, finished or not."""

    @property
    def players(self) -> list[Player]:
        """Everyone who sat in one of its games, in the order in which they first did."""
        return list({one.id: one for game in reversed(self.games) for one in game.players}.values())

    def number_of(self, game: Summary) -> int:
        """Which of its games this is, counting from 1."""
        return len(self.games) - self.games.index(game)

    @property
    def finished(self) -> int:
        return sum(bool(game.winners) for game in self.games)

    @property
    def standings(self) -> list[Placing]:
        """Everyone who finished one of its games, by wins and then points."""
        return self.ranked(RankBy.WINS)

    def ranked(self, by: RankBy) -> list[Placing]:
        return [placing for placing in placings(standings(self.games), by) if placing.career.finished]


def evenings_of(summaries: Iterable[Summary]) -> list[Evening]:
    """Sort games, given newest first, into evenings, also newest first. Each game is in exactly one.

    An evening goes on past midnight. A game that was taken up again belongs where its last deal was played.
    Games dated only by day join the last evening that began on that day, as its first games. A game with
    no date is an evening of its own.
    """
    timed: list[tuple[float, date, Summary]] = []
    by_day: dict[date, list[Summary]] = {}
    undated = []
    for game in summaries:
        if not game.details.started:
            undated.append(Evening(None, (game,)))
            continue
        began = datetime.fromisoformat(game.resumed or game.details.started)
        if began.tzinfo is None and began.time() == time.min:
            by_day.setdefault(began.date(), []).append(game)
        else:
            timed.append((began.timestamp() if game.resumed else game.started_at, began.date(), game))
    dated = [(day, games + by_day.pop(day, [])) for day, games in _runs(timed)]
    dated = sorted([*dated, *by_day.items()], key=itemgetter(0), reverse=True)
    return [Evening(day, tuple(games)) for day, games in dated] + undated


def evening_of(summaries: Iterable[Summary], game_id: str) -> Evening | None:
    """The evening that a game belongs to, or None if it is not among these games."""
    return next((one for one in evenings_of(summaries) for game in one.games if game.id == game_id), None)


def _runs(timed: list[tuple[float, date, Summary]]) -> list[tuple[date, list[Summary]]]:
    """The games with no long break between them, and each run's first day. All of it is newest first."""
    runs: list[tuple[date, list[Summary]]] = []
    latest = float("-inf")
    newest_first = sorted(timed, key=itemgetter(0), reverse=True)
    for began, day, game in reversed(newest_first):
        if began - latest > LONGEST_BREAK:
            runs.append((day, []))
        runs[-1][1].append(game)
        latest = max(latest, began, game.ended_at)
    return [(day, games[::-1]) for day, games in reversed(runs)]


def period_of(evening: Evening) -> Period:
    return _period(evening.day, evening.day, [evening])


def evening_periods(summaries: Iterable[Summary]) -> list[Period]:
    """Each dated evening, newest first."""
    return [period_of(evening) for evening in evenings_of(summaries) if evening.day]


def weekend_periods(summaries: Iterable[Summary]) -> list[Period]:
    """Each weekend that has games, newest first: the evenings that began from Friday to Sunday."""
    return [
        _period(friday, friday + timedelta(min(_SUNDAY - _FRIDAY, (date.max - friday).days)), evenings)
        for friday, evenings in groupby(evenings_of(summaries), _friday_of)
        if friday
    ]


def up_to_date(period: Period, summaries: Sequence[Summary]) -> Period:
    """An evening or a weekend with the games that it has now. Any other period is returned as it is."""
    if not (games := period.games):
        return period
    periods = evening_periods(summaries) if period.first == period.last else weekend_periods(summaries)
    return next((now for now in periods if not games.isdisjoint(now.games)), period)


def _friday_of(evening: Evening) -> date | None:
    """None for an evening that is not at a weekend."""
    day = evening.day
    return day - timedelta(day.weekday() - _FRIDAY) if day and day.weekday() >= _FRIDAY else None


def _period(first: date | None, last: date | None, evenings: Iterable[Evening]) -> Period:
    return Period(first, last, frozenset(game.id for evening in evenings for game in evening.games))
