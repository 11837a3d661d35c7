"""Reading an Excel workbook into rows of text. `openpyxl` is slow to import, so it is imported late."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from itertools import islice, repeat
from typing import Any

from tusen_scorer.formats.limits import LARGEST_FILE, check_size
from tusen_scorer.scoring.refusal import Refusal

from .dates import YEAR
from .grid import MOST_COLUMNS, MOST_ROWS, UNCOMPUTED, Line, Tab, is_number, line_of

_EXCEL_ROWS = 2**20
_MOST_WORKSHEETS = 50
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_WORKSHEET = re.compile(rb"<(?:\w+:)?sheet\s")
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=.([A-Z]{1,2})(\d{1,7}):([A-Z]{1,3})(\d{1,7})")
_HIDDEN = re.compile(rb"<(?:\w+:)?(row|col)(\s[^<>]*?\bhidden=.(?:1|true)[^<>]*)")
_NEVER_COMPUTED = re.compile(rb"fullCalcOnLoad=.(?:1|true)")
"""Marks a workbook from a program that leaves its formulas to the spreadsheet, with 0 as each one's value."""
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
"""The namespaces of "Strict Open XML", which `openpyxl` reads once they have their usual names."""
_OTHER_PROGRAMS = {"content.xml": ".ods", "Index/Document.iwa": ".numbers", "xl/workbook.bin": ".xlsb"}
"""A part that only another kind of workbook has, and that kind's extension."""
_DOCTYPE = re.compile(rb"<\0{0,3}!\0{0,3}D\0{0,3}O\0{0,3}C")


def unpacked_size(content: bytes) -> int:
    import zipfile

    return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())


def read_tabs(content: bytes) -> list[Tab]:
    """The rows of each worksheet. A formula gives its last saved value, and a hidden worksheet no rows."""
    from openpyxl import load_workbook

    tabs, size = [], 0
    with _damage_refused():
        unpacked, has_formulas, never_computed = _unpacked(content)
        values = load_workbook(unpacked, read_only=True, data_only=True, keep_links=False)
        formulas = load_workbook(unpacked, read_only=True, keep_links=False) if has_formulas else None
        sheet: Any
        for sheet in values.worksheets:
            if sheet.sheet_state != "visible":
                tabs.append(Tab(sheet.title, [], Refusal("worksheet_hidden")))
                continue
            with sheet._get_source() as source:
                xml = source.read()
            lines, fault = [], None
            rows = _lines(sheet, formulas[sheet.title] if formulas else None, never_computed)
            try:
                for line in _with_merged(xml, rows):
                    lines.append(line)
                    size += sum(map(len, line.cells)) + sum(len(text) for _, text in line.merged)
                    check_size(size, LARGEST_FILE, "workbook_too_large")
            except Refusal as refusal:
                fault = refusal
            # One long shared text can stand in any number of cells.
            check_size(size, LARGEST_FILE, "workbook_too_large")
            tabs.append(Tab(sheet.title, lines, fault, *_hidden(xml)))
    return tabs


@contextmanager
def _damage_refused() -> Iterator[None]:
    """On a damaged workbook, `zipfile`, the XML parser and `openpyxl` raise errors of every kind."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refusal:
        raise
    except Exception as error:
        raise Refusal("workbook_damaged") from error


def _unpacked(content: bytes) -> tuple[io.BytesIO, bool, bool]:
    """A copy with nothing compressed, whether it has formulas, and whether they were never computed.

    In the copy, no part can grow past the size that it declares.
    """
    import zipfile

    check_size(unpacked_size(content), LARGEST_FILE, "workbook_too_large")
    copy, has_formulas, never_computed = io.BytesIO(), False, False
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(copy, "w") as plain:
        for part in packed.infolist():
            if part.filename in _OTHER_PROGRAMS:
                raise Refusal("other_workbook", extension=_OTHER_PROGRAMS[part.filename])
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal("workbook_damaged")
            with packed.open(part) as file:
                data = file.read(part.file_size)
            if _DOCTYPE.search(data) and not part.filename.endswith(".svg"):
                raise Refusal("workbook_damaged")
            if len(_WORKSHEET.findall(data.replace(b"\0", b""))) > _MOST_WORKSHEETS:
                raise Refusal("too_many_worksheets", limit=_MOST_WORKSHEETS)
            has_formulas = has_formulas or bool(_FORMULA.search(data))
            never_computed = never_computed or bool(_NEVER_COMPUTED.search(data))
            plain.writestr(part.filename, _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", data))
    return copy, has_formulas, never_computed


def _lines(sheet: Any, formulas: Any, never_computed: bool) -> Iterator[Line]:
    from openpyxl.cell.read_only import EMPTY_CELL

    gap, stored_rows = None, 0
    rows = zip(_rows(sheet), _rows(formulas) if formulas else repeat(None), strict=False)
    for number, (cells, twins) in enumerate(rows, start=1):
        if cells is gap:
            continue
        if (stored_rows := stored_rows + 1) > MOST_ROWS:
            raise Refusal("too_many_rows", limit=MOST_ROWS)
        texts = ["" if cell is EMPTY_CELL else _text(cell.value) for cell in cells]
        for index, twin in enumerate(twins or ()):
            value = cells[index].value if twin.data_type == "f" and cells[index].data_type == "n" else ""
            if value is None or (never_computed and value == 0):
                texts[index] = UNCOMPUTED
        check_size(sum(map(len, texts)), LARGEST_FILE, "workbook_too_large")
        if any(texts) and (line := line_of(number, texts)).cells:
            yield line
        else:
            gap = cells


def _with_merged(xml: bytes, lines: Iterator[Line]) -> Iterator[Line]:
    """The rows with their merged cells. Text reaches down, and a number also across.

    `openpyxl` lists merged cells only by making each of them, and one range can have millions.
    """
    from openpyxl.utils import column_index_from_string

    tops = defaultdict(list)
    for left, top, right, bottom in _MERGED.findall(xml):
        first, last = (column_index_from_string(letters.decode()) for letters in (left, right))
        tops[int(top)].append((first - 1, min(last, MOST_COLUMNS), int(bottom)))
    reaching: dict[int, tuple[int, str]] = {}
    for line in lines:
        reaching = {index: reach for index, reach in reaching.items() if reach[0] >= line.number}
        for first, last, bottom in tops.get(line.number, ()):
            if text := line.cell(first):
                reaching |= dict.fromkeys(
                    range(first, last if is_number(text) else first + 1), (bottom, text)
                )
        merged = ((index, text) for index, (_, text) in reaching.items() if not line.cell(index))
        yield line._replace(merged=tuple(merged))


def _hidden(xml: bytes) -> tuple[frozenset[int], frozenset[int]]:
    """The numbers of a worksheet's hidden rows, and the indexes of its hidden columns."""
    rows, columns = set[int](), set[int]()
    for tag, attributes in _HIDDEN.findall(xml) if b"hidden=" in xml else ():
        given = {name: int(value) for name, value in re.findall(rb"\s(r|min|max)=.(\d{1,7})", attributes)}
        if tag == b"row":
            rows.add(given.get(b"r", 0))
        else:
            columns.update(range(given[b"min"] - 1, min(given[b"max"], MOST_COLUMNS)))
    return frozenset(rows), frozenset(columns)


def _rows(sheet: Any) -> Iterator[Any]:
    # The size that a worksheet states for itself is often wrong.
    sheet.reset_dimensions()
    return islice(sheet.iter_rows(max_col=MOST_COLUMNS + 1), _EXCEL_ROWS)


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}" if round(value, 6) % 1 else f"{value:.0f}"
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    if isinstance(value, date):
        # A year that is typed in a date cell is stored as that many days after the calendar's start.
        typed = str(value.toordinal() - date(1899, 12, 30).toordinal())
        return typed if YEAR.fullmatch(typed) else value.isoformat()
    return "" if value is None else str(value)
