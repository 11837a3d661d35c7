"""Finding games by words, period and state."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from .summary import Summary


class Period(NamedTuple):
    """From the day `first` to the day `last`, both included. None leaves that end open."""

    first: date | None = None
    last: date | None = None

    @classmethod
    def year(cls, year: int) -> Period:
        return cls(date(year, 1, 1), date(year, 12, 31))

    @classmethod
    def last_days(cls, days: int, today: date) -> Period:
        return cls(today - timedelta(days - 1))

    def holds(self, summary: Summary) -> bool:
        """A game with no date is only in the period that is open at both ends."""
        if self == ALL_TIME:
            return True
        day = day_of(summary)
        return day is not None and (self.first or date.min) <= day <= (self.last or date.max)


ALL_TIME = Period()


def day_of(summary: Summary) -> date | None:
    """The day on which the game began, as it was where it was played."""
    return datetime.fromisoformat(summary.details.started).date() if summary.details.started else None


def years_of(summaries: Iterable[Summary]) -> list[int]:
    """The years in which games began, the latest first."""
    return sorted({day.year for day in map(day_of, summaries) if day}, reverse=True)


def find(
    summaries: Iterable[Summary], words: str = "", period: Period = ALL_TIME, state: str = ""
) -> list[Summary]:
    """The games of a period and a `Summary.state` that have each word in a name, the title or a note.

    Letter case and accents are ignored, and the order is kept.
    """
    found = list(summaries if period == ALL_TIME else filter(period.holds, summaries))
    if state:
        found = [each for each in found if each.state == state]
    if wanted := _plain(words).split():
        found = [each for each in found if all(map(_words_of(each).__contains__, wanted))]
    return found


def _words_of(summary: Summary) -> str:
    return _plain("\n".join([*summary.names, summary.details.title, summary.details.note, summary.notes]))


def _plain(words: str) -> str:
    return unicodedata.normalize("NFKD", words.casefold()).translate(_UNACCENTED)


_UNACCENTED = {**dict.fromkeys(range(0x300, 0x370)), ord("ł"): "l", ord("ø"): "o", ord("’"): "'"}
