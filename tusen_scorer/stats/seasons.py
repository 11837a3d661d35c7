"""Seasons: which games one holds, who won it, and who has moved in it. Nothing about them is stored."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from .careers import standings
from .evenings import evenings_of
from .search import Period, day_of
from .standings import Placing, RankBy, places_of, placings
from .summary import Summary


class Season(NamedTuple):
    """Twelve months from the first day of `first_month` in `year`.

    >>> Season.on(date(2026, 3, 14), first_month=9).name
    '2025/26'
    """

    year: int
    first_month: int = 1

    @classmethod
    def on(cls, day: date, first_month: int) -> Season:
        return cls(day.year - (day.month < first_month), first_month)

    @property
    def name(self) -> str:
        return str(self.year) if self.first_month == 1 else f"{self.year}/{(self.year + 1) % 100:02}"

    @property
    def period(self) -> Period:
        """Its days, as far as the calendar goes."""
        first = date(self.year, self.first_month, 1) if self.year >= date.min.year else date.min
        if self.year == date.max.year:
            return Period(first, date.max)
        return Period(first, date(self.year + 1, self.first_month, 1) - timedelta(1))

    def is_over(self, today: date) -> bool:
        return self < Season.on(today, self.first_month)


class Contest(NamedTuple):
    """How an archive's players compete. It is the archive's choice, and so the same on all its phones."""

    first_month: int = 1
    """The month in which a season begins."""
    seasons_by: RankBy = RankBy.SHARE
    """What a season, and any other run of days, is ranked by."""
    evenings_by: RankBy = RankBy.WINS
    """What an evening or a weekend is ranked by."""

    def rank_by(self, period: Period) -> RankBy:
        return self.evenings_by if period.games else self.seasons_by

    def season_on(self, day: date) -> Season:
        return Season.on(day, self.first_month)


def season_of(period: Period) -> Season | None:
    """The season that is exactly this period, if there is one."""
    season = Season(period.first.year, period.first.month) if period.first else None
    return season if season and season.period == period else None


def games_by_season(summaries: Iterable[Summary], first_month: int) -> dict[Season, list[Summary]]:
    """Each season that has games, the latest first. A game with no date is in none."""
    seasons: dict[Season, list[Summary]] = {}
    for game in summaries:
        if day := day_of(game):
            seasons.setdefault(Season.on(day, first_month), []).append(game)
    return dict(sorted(seasons.items(), reverse=True))


def leaders(summaries: Sequence[Summary], by: RankBy) -> list[Placing]:
    """Whoever is in first place after these games, given newest first."""
    return [placing for placing in placings(standings(summaries), by) if placing.place == 1]


def champions(summaries: Iterable[Summary], contest: Contest, today: date) -> dict[Season, list[Placing]]:
    """The winners of each season that is over and had a finished game, the latest first."""
    return {
        season: first
        for season, games in games_by_season(summaries, contest.first_month).items()
        if season.is_over(today) and (first := leaders(games, contest.seasons_by))
    }


def moves(summaries: Sequence[Summary], by: RankBy) -> dict[str, int]:
    """How many places each player rose, or below zero fell, on the last evening that had a finished game.

    It is by the player's id, and leaves out whoever stayed, or had no place before or after.
    """
    last = next((evening for evening in evenings_of(summaries) if evening.day and evening.finished), None)
    played = {game.id for game in last.games} if last else set()
    before = places_of(placings(standings([game for game in summaries if game.id not in played]), by))
    after = places_of(placings(standings(summaries), by))
    return {who: before[who] - place for who, place in after.items() if before.get(who, place) != place}
