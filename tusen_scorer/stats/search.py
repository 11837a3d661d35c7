"""Finding games by words, period and state."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from tusen_scorer.game.typed_text import folded

from .summary import Summary


class Period(NamedTuple):
    """From the day `first` to the day `last`, both included. None leaves that end open."""

    first: date | None = None
    last: date | None = None
    games: frozenset[str] = frozenset()
    """For an evening or a weekend, the ids of its games. They then decide, and the days only name it."""

    @classmethod
    def last_days(cls, days: int, today: date) -> Period:
        return cls(today - timedelta(days - 1), today)

    def holds(self, summary: Summary) -> bool:
        """Whether the game began in the period. One with no date is only in `ALL_TIME`."""
        if self.games:
            return summary.id in self.games
        if self == ALL_TIME:
            return True
        day = day_of(summary)
        return day is not None and (self.first or date.min) <= day <= (self.last or date.max)


ALL_TIME = Period()
_DATE = re.compile(r"\d{3}[\d-]*")


def day_of(summary: Summary) -> date | None:
    """The day on which the game began, as it was where it was played."""
    return datetime.fromisoformat(summary.details.started).date() if summary.details.started else None


def find(
    summaries: Iterable[Summary], words: str = "", period: Period = ALL_TIME, state: str = ""
) -> list[Summary]:
    """The games of a period and a `Summary.state` that have each word in a name, title, note or date.

    A word finds a name by its beginning, and a title or a note by any part. A word that is a player's name
    finds only that whole word, so Anna finds neither Johanna nor Annabel. Letter case and accents are
    ignored, and the order is kept. A date is found by its beginning, as in 2018 or 2018-03.
    """
    games = list(summaries)
    found = games if period == ALL_TIME else list(filter(period.holds, games))
    if state:
        found = [game for game in found if game.state == state]
    if wanted := folded(words).split():
        names = {player.name for game in games for player in game.players}
        for word in wanted:
            found = list(filter(_has_word(word, names), found))
    return found


def _has_word(word: str, names: set[str]) -> Callable[[Summary], bool]:
    """Whether a game has the word. `names` are those of all players."""
    beginning = rf"(?<!\w){re.escape(word)}"
    whole = re.compile(rf"{beginning}(?!\w)")
    if named := {name for name in names if whole.search(folded(name))}:
        in_text = whole
    else:
        named = {name for name in names if re.search(beginning, folded(name))}
        in_text = re.compile(re.escape(word))

    def has_word(game: Summary) -> bool:
        written = f"{game.details.title}\n{game.details.note}\n{game.notes}"
        is_dated_so = bool(_DATE.fullmatch(word)) and game.started.startswith(word)
        return is_dated_so or not named.isdisjoint(game.names) or bool(in_text.search(folded(written)))

    return has_word
