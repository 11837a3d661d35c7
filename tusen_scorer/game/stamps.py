"""Ids and times."""

import os
from datetime import date, datetime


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
