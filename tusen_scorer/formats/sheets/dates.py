"""Dates as people and spreadsheets write them. `dateutil` is imported only for one that needs it."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tusen_scorer.formats.fields import a_time
from tusen_scorer.game.sheet_questions import DateOrder, DatesQuestion, NoteKind, SheetNote
from tusen_scorer.scoring.refusal import Refusal

from .cells import UNCOMPUTED
from .vocabulary import BESIDE_A_DATE, MONTHS

if TYPE_CHECKING:
    from dateutil.parser import parser

IN_DIGITS = re.compile(r"(?<![\d:])(\d{1,4})([./-]) ?(\d\d?)(?:\2 ?| [-'’]?)(\d{1,4})(?![\d:])")
"""A day, a month and a year in some order, as in `20.04.19` and `20/4 2019`."""
_LONGEST = 60
_EARLIEST_SHORT_YEAR = 1950
_EARLIEST_LIKELY = date(1900, 1, 1)

Readings = Mapping[DateOrder | None, str]
"""A date in ISO 8601 under each order that it can have, or under None if it is written in only one."""


class DateCell(NamedTuple):
    text: str
    row: int
    column: str = ""
    worksheet: str = ""

    def refused(self, refusal: Refusal) -> Refusal:
        place = {"worksheet": self.worksheet, "row": self.row, "column": self.column}
        return refusal.at(**{key: value for key, value in place.items() if value})


class Dates:
    """The dates of one file, which decide among them how one such as 11/8/18 is read.

    One that is unreadable, or still has two meanings, is refused. If dates are not `needed`, it is noted.
    So is the first one in the future or before 1900, which is kept: a phone's clock may have given it.
    """

    def __init__(self, cells: Sequence[DateCell], answer: DateOrder | None, needed: bool = True) -> None:
        self.notes: list[SheetNote] = []
        self._dates: dict[str, str] = {}
        firsts = {cell.text: cell for cell in reversed(cells)}
        found = {text: readings_of(text) for text in dict.fromkeys(cell.text for cell in cells)}
        orders = [answer] if answer else _orders_that_fit(list(found.values()))
        for text, readings in found.items():
            fitting = {order: readings[order] for order in orders if order in readings}
            if len(days := set((fitting or readings).values())) == 1:
                self._dates[text] = days.pop()
            elif needed:
                raise firsts[text].refused(_doubt(text, {} if answer else fitting))
            else:
                self._dates[text] = next(iter(fitting.values()), "")
                if not self.notes:
                    cell = firsts[text]
                    self.notes.append(SheetNote(NoteKind.UNREAD_DATE, cell.row, text, cell.worksheet))
        if needed and (text := next((each for each in found if _is_unlikely(self._dates[each])), "")):
            cell = firsts[text]
            self.notes.append(SheetNote(NoteKind.UNLIKELY_DATE, cell.row, text, cell.worksheet))

    def of(self, text: str) -> str:
        """In ISO 8601, or empty for an empty cell."""
        return self._dates.get(text, "")


def _is_unlikely(time: str) -> bool:
    """Tomorrow passes, since it is today somewhere."""
    return not _EARLIEST_LIKELY.toordinal() <= day_number(time) <= date.today().toordinal() + 1


def _orders_that_fit(dates: Sequence[Readings]) -> list[DateOrder]:
    """Those under which every date can be read, or else all. The one that keeps them closest comes first."""
    open_dates = [each for each in dates if each and None not in each]

    def span(order: DateOrder) -> int:
        days = [day_number(each[order]) for each in open_dates]
        return max(days, default=0) - min(days, default=0)

    fitting = [order for order in DateOrder if all(order in each for each in open_dates)]
    return sorted(fitting, key=span) or list(DateOrder)


def _doubt(text: str, choices: Mapping[DateOrder, str]) -> Refusal:
    if choices:
        return DatesQuestion(text, tuple((order, choices[order]) for order in DateOrder if order in choices))
    return Refusal("formula_uncomputed") if text == UNCOMPUTED else Refusal("not_a_date", value=text)


def day_number(time: str) -> int:
    """The day of an ISO 8601 time, as a number to count days with."""
    return datetime.fromisoformat(time).toordinal()


def a_date(text: str) -> str:
    """In ISO 8601. Refused unless there is only one way to read it."""
    if (found := date_or_none(text)) is None:
        raise Refusal("not_a_time", value=text)
    return found


def date_or_none(text: str) -> str | None:
    days = set(readings_of(text).values())
    return days.pop() if len(days) == 1 else None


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
        return {None: date.fromisoformat(time).isoformat() if time.isdecimal() else time}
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


def _days(first: str, mark: str, second: str, last: str) -> dict[DateOrder | None, date]:
    """`dateutil` would swap an impossible month for the day without a word, so each order is tried here."""
    orders: dict[DateOrder | None, tuple[str, str, str]]
    if len(first) > 2:
        orders = {None: (first, second, last)}
    elif mark == ".":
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
        one, other = (_parser().parse(text, each, ignoretz=True, dayfirst=True) for each in defaults)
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
        plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", words)).replace("ł", "l")
        return [*words.split(), *plain.split()]

    months = [
        (*english, *spellings(others)) for english, others in zip(parserinfo.MONTHS, MONTHS, strict=True)
    ]
    words = {"MONTHS": months, "JUMP": [*parserinfo.JUMP, *spellings(BESIDE_A_DATE)]}
    return parser(type("FiveLanguages", (parserinfo,), words)())
