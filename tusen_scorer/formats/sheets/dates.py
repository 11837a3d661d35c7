"""Dates as people and spreadsheets write them. `dateutil` is imported only for one that needs it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tusen_scorer.formats.fields import a_time
from tusen_scorer.game.sheet_layout import DateOrder
from tusen_scorer.game.typed_text import folded
from tusen_scorer.scoring.refusal import Refusal

from .vocabulary import BESIDE_A_DATE, MONTHS

if TYPE_CHECKING:
    from dateutil.parser import parser

IN_DIGITS = re.compile(r"(?<![\d:])(\d{1,4})([./-]) ?(\d\d?)(\2 ?| [-'’]?|-)(\d{1,4})(?![\d:])")
"""A day, a month and a year in some order, as in `20.04.19`, `20/4 2019` and `20/4-19`."""
YEAR = re.compile(r"(?<!\d)(?:19[5-9]\d|20\d\d)(?!\d)")
_LONGEST = 60
_EARLIEST_SHORT_YEAR = 1950
_EARLIEST = date(1906, 1, 1)
"""A spreadsheet turns a year that is typed in a date cell into a day of 1905."""

Readings = Mapping[DateOrder | None, str]
"""A date in ISO 8601 under each order that it can have, or under None if it is written in only one."""


def readings_in(text: str, year: str) -> Readings:
    """Every way to read a date, which takes `year` if it has only a day and a month."""
    return readings_of(text) or (readings_of(f"{text} {year}") if year else {})


def chosen_date(readings: Readings, order: DateOrder | None = None) -> str:
    """The date under this order, or else its only reading. Empty if there is neither."""
    days = {readings[order]} if order in readings else set(readings.values())
    return days.pop() if len(days) == 1 else ""


def orders_that_fit(dates: Sequence[Readings]) -> list[DateOrder]:
    """The orders under which every date can be read, or else all of them."""
    open_dates = [readings for readings in dates if readings and None not in readings]
    return [order for order in DateOrder if all(order in readings for readings in open_dates)] or [*DateOrder]


def day_number(time: str) -> int:
    """The day of an ISO 8601 time, as a number to count days with."""
    return datetime.fromisoformat(time).toordinal()


def check_likely(time: str, text: str) -> None:
    """Refuse a date that nobody can have played on. Tomorrow passes, since it is today somewhere."""
    if day_number(time) > date.today().toordinal() + 1:
        raise Refusal("sheet_date_in_future", value=text)
    if day_number(time) < _EARLIEST.toordinal():
        raise Refusal("date_too_early", value=text)


@lru_cache(maxsize=1024)
def readings_of(text: str) -> Readings:
    """Every way to read a date. There is none if it lacks its day, its month or its year.

    >>> readings_of("20 kwietnia 2019 r.")
    {None: '2019-04-20'}
    >>> list(readings_of("11/8/2018").values())
    ['2018-08-11', '2018-11-08']
    """
    if len(text) > _LONGEST or not re.search(r"\d\D+\d|^(19|20)\d{6}$", text):
        return {}
    with suppress(Refusal):
        time = a_time(text)
        return {None: date.fromisoformat(time).isoformat() if time.isdecimal() else time.replace(" ", "T", 1)}
    text = unicodedata.normalize("NFKC", text)
    if not (match := IN_DIGITS.search(text)):
        found = _parsed(text) if re.search(r"[^\W\d]", text) else None
        return {None: found} if found else {}
    rest = f"{text[: match.start()]} {text[match.end() :]}".strip()
    if (clock := _clock(rest)) is None:
        return {}
    return {order: f"{day}{clock}" for order, day in _days(*match.groups()).items()}


@lru_cache(maxsize=1024)
def _clock(text: str) -> str | None:
    """What the words beside a date in digits add to it, such as `T19:30`. None if they cannot be read."""
    if not text:
        return ""
    time = _parsed(f"15 June 2000 {text}")
    return time.removeprefix("2000-06-15") if time and time.startswith("2000-06-15") else None


def _days(first: str, mark: str, second: str, other_mark: str, last: str) -> dict[DateOrder | None, date]:
    """The day under each order. A full stop, and the Nordic `5/12-20`, always have the day first.

    `dateutil` would swap an impossible month for the day without a word, so each order is tried here.
    """
    orders: dict[DateOrder | None, tuple[str, str, str]]
    if len(first) > 2:
        orders = {None: (first, second, last)}
    elif mark == "." or (mark == "/" and "-" in other_mark):
        orders = {None: (last, second, first)}
    else:
        orders = {
            DateOrder.DAY_FIRST: (last, second, first),
            DateOrder.MONTH_FIRST: (last, first, second),
            DateOrder.YEAR_FIRST: (first, second, last),
        }
    days = {}
    for order, (year, month, day) in orders.items():
        if len(year) in (2, 4) and len(day) <= 2:
            with suppress(ValueError, Refusal):
                found = date(_full_year(int(year)) if len(year) == 2 else int(year), int(month), int(day))
                days[order] = date.fromisoformat(a_time(str(found)))
    return days


def _full_year(year: int) -> int:
    """The latest year so far that ends in these two digits. One before 1950 is taken for a mistake."""
    today = date.today().year
    if (full := today - (today - year) % 100) < _EARLIEST_SHORT_YEAR:
        raise ValueError(year)
    return full


def _parsed(text: str) -> str | None:
    """What a text leaves out comes from the default, so only a whole date is the same under two."""
    text = re.sub(r"(?<=\d):[ae]\b|(?<=[^\W\d])['’ʼ]|-го\b", "", text)
    text = re.sub(r"(?<=\s)(\d\d?)\.(\d\d)$", r"\1:\2", text)
    text = re.sub(r"(?<=:\d\d)\.\d+|\.", " ", re.sub(r"(?i)\b([ap])\.m\b", r"\1m", text))
    defaults = (datetime(2000, 1, 1), datetime(2004, 3, 15))
    try:
        one, other = (_parser().parse(text, default, ignoretz=True, dayfirst=True) for default in defaults)
        if one != other:
            return None
        if f"{one.year:04}" not in text:
            one = one.replace(year=_full_year(one.year % 100))
        if one.time() == datetime.min.time():
            return a_time(one.date().isoformat())
        return a_time(one.isoformat(timespec="seconds" if text.count(":") > 1 else "minutes"))
    except (ValueError, ArithmeticError, Refusal):
        return None


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    def spellings(words: str) -> list[str]:
        return [*words.split(), *folded(words).split()]

    months = [
        (*english, *spellings(others)) for english, others in zip(parserinfo.MONTHS, MONTHS, strict=True)
    ]
    words = {"MONTHS": months, "JUMP": [*parserinfo.JUMP, *spellings(BESIDE_A_DATE)]}
    return parser(type("FiveLanguages", (parserinfo,), words)())
