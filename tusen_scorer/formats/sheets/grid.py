"""A spreadsheet as rows of text: reading a CSV file into them, and the numbers in their cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from tusen_scorer.scoring.checks import LARGEST_NUMBER
from tusen_scorer.scoring.refusal import Refusal

from .vocabulary import ANSWERS, HEADINGS

MOST_COLUMNS = 100
MOST_ROWS = 100_000
UNCOMPUTED = "\0"
"""Stands for a formula whose value the workbook does not hold."""
DASHES = ("-", "–", "—", "−")

_LIVE = re.compile(r"[=+\-@'＝＋－＠].*|[\d.,($€£#][\d\W_e]*|true|false", re.DOTALL | re.IGNORECASE)
_BYTE_ORDER_MARK = "\ufeff"
_NUMBER = re.compile(r"([+\-−–]?) ?(\d+|\d{1,3}(?:[\s'’]\d{3})+)(?:[.,](\d*))?")
_SEP_LINE = re.compile(r'\s*"?sep=([^\w"\r\n\0])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)


class Line(NamedTuple):
    """A row that is not empty, with its number in the spreadsheet and without its empty cells at the end."""

    number: int
    cells: tuple[str, ...]
    merged: tuple[tuple[int, str], ...] = ()
    """(column, text) for each cell that is empty in `cells` since it is merged into another."""
    sources: tuple[tuple[int, str], ...] = ()
    """In a row that was put together from other cells, the row and the column that each came from."""

    @property
    def filled(self) -> list[str]:
        return [text for text in self.cells if text]

    @property
    def has_number(self) -> bool:
        return any(map(is_number, self.cells))

    @property
    def heads_bids(self) -> bool:
        """Whether it has the headings `Declarer` and `Bid`."""
        return {"declarer", "bid"} <= set(map(HEADINGS.meaning, self.cells))

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


class Tab(NamedTuple):
    """The rows of one worksheet, or of a CSV file. `fault` is why the rest of them could not be read."""

    name: str
    lines: Sequence[Line]
    fault: Refusal | None = None
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()


def read_csv(text: str) -> Tab:
    """The rows of a CSV file or of pasted cells, under the delimiter that fits them best."""
    if "\0" in text:
        raise Refusal("not_a_known_file")
    text, delimiters = text.rstrip("\x1a"), ";\t|,"
    if named := _SEP_LINE.match(text):
        text, delimiters = text[named.end() :], named[1] + delimiters
    delimiter = max(delimiters, key=lambda delimiter: _fit(text, delimiter))
    if not _quotes_pair_up(text, delimiter):
        text = re.sub(f'" ++(?=[{re.escape(delimiter)}\r\n]|$)', '"', text)
    lines, number = list[Line](), 0
    try:
        for number, cells in enumerate(_records(text, delimiter), start=1):
            if any(cells) and (line := line_of(number, cells)).cells:
                lines.append(line)
            if len(lines) > MOST_ROWS:
                raise Refusal("too_many_rows", limit=MOST_ROWS)
    except csv.Error as error:
        too_long = Refusal("cell_too_long", limit=csv.field_size_limit())
        raise (too_long if "limit" in str(error) else Refusal("stray_quote")).at(row=number + 1) from None
    return Tab("", lines)


def _fit(text: str, delimiter: str) -> tuple[bool, int, int]:
    """How well a delimiter parts the first rows into `Declarer` and `Bid`, into numbers, and into words."""
    lines = []
    with suppress(csv.Error):
        for cells in islice(filter(any, _records(text, delimiter, strict=False)), 300):
            lines.append(Line(0, tuple(text.strip() for text in cells[: MOST_COLUMNS + 1])))
    numbers = sum(is_number(text) and "\t" not in text for line in lines for text in line.cells)
    words = max((len(line.filled) for line in lines if not line.has_number), default=0)
    return any(line.heads_bids for line in lines), numbers, words


def _records(text: str, delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    """The cells of each row. Unless quotes are read strictly, a stray one swallows the rows below it."""
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )


def _quotes_pair_up(text: str, delimiter: str) -> bool:
    try:
        for _ in _records(text, delimiter) if '" ' in text else ():
            pass
    except csv.Error:
        return False
    return True


def line_of(number: int, texts: Iterable[str]) -> Line:
    """A row from its cells as the file has them."""
    cells = [unguarded(text.strip().strip(_BYTE_ORDER_MARK).strip()) if text else "" for text in texts]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise Refusal("too_many_columns", limit=MOST_COLUMNS).at(row=number)
    return Line(number, tuple(cells))


def guarded(text: str) -> str:
    """The text with an apostrophe before whatever a spreadsheet would not leave as text."""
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


@lru_cache(maxsize=4096)
def number_or_none(text: str) -> int | None:
    """The number in a cell, for looking a sheet over. What is no number is refused later, by its cell."""
    try:
        return a_number(text, thousands=True)
    except Refusal:
        return None


def an_answer(text: str) -> bool:
    if (answer := ANSWERS.meaning(re.sub(r"(?<=\d)[.,]0+$", "", text))) is None:
        raise Refusal("not_true_or_false", value=text)
    return answer == "true"


def is_number(text: str) -> bool:
    return bool(text) and number_or_none(text) is not None
