"""A sheet as CSV, with commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from tusen_scorer.scoring.refusal import Refusal

from .cells import Line, Worksheet, guarded, line_of
from .head import header_fault, split_at_header
from .header import names_header

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'\s*"?sep=([^\w"\r\n\0])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)


def read_csv(text: str) -> Iterator[Line]:
    """The rows under the delimiter that a `sep=` line names, or else the one that gives a header."""
    if "\0" in text:
        raise Refusal("not_a_known_file")
    text, delimiters = text.rstrip("\x1a"), _DELIMITERS
    if named := _SEP_LINE.match(text):
        text, delimiters = text[named.end() :], named[1] + delimiters
    faults = []
    for delimiter in delimiters:
        try:
            split_at_header(_lines(text, delimiter))
        except Refusal as refusal:
            faults.append(refusal)
        else:
            return _lines(text, delimiter)
    numbers = dict.fromkeys(delimiters, 0)
    for delimiter in delimiters:
        with suppress(Refusal):
            numbers[delimiter] = names_header(_lines(text, delimiter))[1]
    if not any(numbers.values()):
        raise header_fault(faults)
    return _lines(text, max(numbers, key=numbers.__getitem__))


def _lines(text: str, delimiter: str) -> Iterator[Line]:
    """Quotes are read strictly, since a stray one would swallow the rows below it."""
    if not _quotes_pair_up(text, delimiter):
        text = re.sub(f'" ++(?=[{re.escape(delimiter)}\r\n]|$)', '"', text)
    number = 0
    try:
        for number, cells in enumerate(_records(text, delimiter), start=1):
            if any(cells) and (line := line_of(number, cells)).cells:
                yield line
    except csv.Error as error:
        too_long = "limit" in str(error)
        refusal = (
            Refusal("cell_too_long", limit=csv.field_size_limit()) if too_long else Refusal("stray_quote")
        )
        raise refusal.at(row=number + 1) from None


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)


def _quotes_pair_up(text: str, delimiter: str) -> bool:
    try:
        for _ in _records(text, delimiter) if '" ' in text else ():
            pass
    except csv.Error:
        return False
    return True


def delimiter_for(language: str) -> str:
    """What a spreadsheet expects in one of the app's languages. All but English have a decimal comma."""
    return "," if language == "en" else ";"


def write_csv(sheet: Worksheet, delimiter: str = ",") -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles the names."""
    text = io.StringIO()
    for row in sheet.all_rows():
        # Where the list separator is another, an unquoted one in a text would begin a new cell.
        splits = any(isinstance(cell, str) and set(cell) & set(",;\t") - {delimiter} for cell in row)
        writer = csv.writer(
            text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC if splits else csv.QUOTE_MINIMAL
        )
        writer.writerow(guarded(cell.strip()) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")
