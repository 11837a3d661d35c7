"""What a cell can hold, and how text is kept from being taken for a formula or a number."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tusen_scorer.scoring.checks import LARGEST_NUMBER
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Value, option_named

from .vocabulary import ANSWERS

Cell = str | int | None

MOST_COLUMNS = 100
MOST_ROWS = 100_000
UNCOMPUTED = "\0"
"""Stands for a formula whose value the workbook does not hold."""
DASHES = ("-", "–", "—", "−")

_LIVE = re.compile(r"[=+\-@'＝＋－＠].*|[\d.,($€£#][\d\W_e]*|true|false", re.DOTALL | re.IGNORECASE)
_BYTE_ORDER_MARK = "\ufeff"
_NUMBER = re.compile(r"([+\-−–]?) ?(\d+|\d{1,3}(?:[\s'’]\d{3})+)(?:[.,](\d*))?")


class Line(NamedTuple):
    """A row that is not empty, with its number in the spreadsheet and without its empty cells at the end."""

    number: int
    cells: tuple[str, ...]
    merged: tuple[tuple[int, str], ...] = ()
    """(column, text) for each cell that is merged with the one above it, and so is empty in `cells`."""


class Tab(NamedTuple):
    """The rows of one worksheet, or of a CSV file. `fault` is why the rest of them could not be read."""

    name: str
    lines: Sequence[Line]
    fault: Refusal | None = None


class Worksheet(NamedTuple):
    """What an export writes."""

    settings: list[list[Cell]]
    header: list[Cell]
    rows: list[list[Cell]]

    def all_rows(self) -> list[list[Cell]]:
        """From the top, with an empty row below any settings."""
        return [*self.settings, *([[]] if self.settings else []), self.header, *self.rows]


def line_of(number: int, texts: Iterable[str]) -> Line:
    cells = [unguarded(text.strip().strip(_BYTE_ORDER_MARK).strip()) if text else "" for text in texts]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise Refusal("too_many_columns", limit=MOST_COLUMNS).at(row=number)
    return Line(number, tuple(cells))


def guarded(text: str) -> str:
    """With an apostrophe before whatever a spreadsheet would not leave as text."""
    return "'" + text if _LIVE.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _LIVE.fullmatch(text, 1) else text


def column_letters(index: int) -> str:
    first, last = divmod(index, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)


def a_number(text: str, thousands: bool = False) -> int:
    """A whole number as spreadsheets write it. "1,000" is ambiguous, unless `thousands` are expected."""
    if text.isdecimal() and len(text) < 10:
        return int(text)
    bracketed = text.startswith("(") and text.endswith(")")
    if not (match := _NUMBER.fullmatch("-" + text[1:-1] if bracketed else text)):
        raise Refusal("not_whole_number", value=text)
    sign, digits, fraction = match[1], re.sub(r"\D", "", match[2]), match[3] or ""
    if len(digits) > 20:
        raise Refusal("number_too_large", limit=LARGEST_NUMBER)
    if len(fraction) == 3 and len(digits) == 1 and int(digits):
        if not thousands:
            raise Refusal("ambiguous_number", value=text)
        digits, fraction = digits + fraction, ""
    if fraction.strip("0"):
        raise Refusal("not_whole_number", value=text)
    return -int(digits) if sign not in ("", "+") else int(digits)


def number_or_none(text: str) -> int | None:
    """For looking a sheet over. What is no number is refused later, with its cell."""
    try:
        return a_number(text, thousands=True)
    except Refusal:
        return None


def an_answer(text: str) -> bool:
    if (answer := ANSWERS.meaning(re.sub(r"(?<=\d)[.,]0+$", "", text))) is None:
        raise Refusal("not_true_or_false", value=text)
    return answer == "true"


def option_value(name: str, text: str) -> Value:
    """A house rule's value from text, as a sheet or the command line gives it."""
    option = option_named(name)
    kind = type(option.values[0])
    try:
        if kind is str:
            spelt = re.sub(r"[\s-]+", "_", text.lower())
            return option.check(spelt.upper() if spelt.upper() in option.values else spelt)
        return option.check(an_answer(text) if kind is bool else a_number(text, thousands=True))
    except Refusal:
        return option.check(text)
