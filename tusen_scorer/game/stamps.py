"""Ids and times."""

import os
from datetime import date, datetime

from tusen_scorer.scoring.refusal import Refusal


def new_id() -> str:
    return os.urandom(8).hex()


def now() -> str:
    """The local time with its offset, in ISO 8601. Clocks can jump, so no order of changes rests on it."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


def moment(time: str) -> float:
    """An ISO 8601 time as seconds, for sorting. A time with no offset is taken as local."""
    return datetime.fromisoformat(time).timestamp()


def day_of(time: str) -> date:
    """The day that an ISO 8601 time names, whatever the time zone here."""
    return datetime.fromisoformat(time).date()


def check_not_future(time: str) -> None:
    """Refuse an ISO 8601 time on a later day than today. Any hour of today passes."""
    if moment(time) > moment(now()) and day_of(time) > datetime.now().date():
        raise Refusal("date_in_future")


def past_day(time: str) -> str:
    """The day of an ISO 8601 time, as `2019-04-20`. A day after today is refused."""
    check_not_future(day := day_of(time).isoformat())
    return day
