"""A sheet as an Excel workbook. `openpyxl` is slow to import, so that waits until it is needed."""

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

from .cells import (
    MOST_COLUMNS,
    MOST_ROWS,
    UNCOMPUTED,
    Cell,
    Line,
    Tab,
    Worksheet,
    guarded,
    line_of,
    unguarded,
)
from .head import header_fault, split_at_header

_EXCEL_ROWS = 2**20
_MOST_WORKSHEETS = 50
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_WORKSHEET = re.compile(rb"<(?:\w+:)?sheet\s")
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=.([A-Z]{1,2})(\d{1,7}):[A-Z]{1,3}(\d{1,7})")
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
        unpacked, has_formulas = _unpacked(content)
        values = load_workbook(unpacked, read_only=True, data_only=True, keep_links=False)
        formulas = load_workbook(unpacked, read_only=True, keep_links=False) if has_formulas else None
        for sheet in values.worksheets:
            lines, fault = [], None
            try:
                if sheet.sheet_state != "visible":
                    raise Refusal("no_header")
                for line in _with_merged(sheet, _lines(sheet, formulas[sheet.title] if formulas else None)):
                    lines.append(line)
                    size += sum(map(len, line.cells)) + sum(len(text) for _, text in line.merged)
                    check_size(size, LARGEST_FILE, "workbook_too_large")
            except Refusal as refusal:
                fault = refusal
            # One long shared text can stand in any number of cells.
            check_size(size, LARGEST_FILE, "workbook_too_large")
            tabs.append(Tab(sheet.title, lines, fault))
    return tabs


def read_xlsx(content: bytes) -> Iterator[Line]:
    """The rows of the one worksheet that has a header with `Declarer` and `Bid`."""
    found, faults = [], []
    for tab in read_tabs(content):
        try:
            split_at_header(iter(tab.lines))
            found.append(tab)
        except Refusal as refusal:
            faults.append(tab.fault or refusal)
    if len(found) != 1:
        raise Refusal("several_games", count=len(found)) if found else header_fault(faults)
    if found[0].fault:
        raise found[0].fault
    return iter(found[0].lines)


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


def _unpacked(content: bytes) -> tuple[io.BytesIO, bool]:
    """A copy with nothing compressed, so that no part can grow past the size that it declares."""
    import zipfile

    check_size(unpacked_size(content), LARGEST_FILE, "workbook_too_large")
    copy, has_formulas = io.BytesIO(), False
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
            plain.writestr(part.filename, data)
    return copy, has_formulas


def _lines(sheet: Any, formulas: Any) -> Iterator[Line]:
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
            if twin.data_type == "f" and cells[index].value is None and cells[index].data_type == "n":
                texts[index] = UNCOMPUTED
        check_size(sum(map(len, texts)), LARGEST_FILE, "workbook_too_large")
        if any(texts) and (line := line_of(number, texts)).cells:
            yield line
        else:
            gap = cells


def _with_merged(sheet: Any, lines: Iterator[Line]) -> Iterator[Line]:
    """`openpyxl` lists merged cells only by making each of them, and one range can have millions."""
    from openpyxl.utils import column_index_from_string

    tops = defaultdict(list)
    with sheet._get_source() as source:
        for letters, top, bottom in _MERGED.findall(source.read()):
            tops[int(top)].append((column_index_from_string(letters.decode()) - 1, int(bottom)))
    reaching: dict[int, tuple[int, str]] = {}
    for line in lines:
        reaching = {index: each for index, each in reaching.items() if each[0] >= line.number}
        yield line._replace(merged=tuple((index, text) for index, (_, text) in reaching.items()))
        for index, bottom in tops.get(line.number, ()):
            if index < len(line.cells) and line.cells[index]:
                reaching[index] = bottom, line.cells[index]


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
        return value.isoformat()
    return "" if value is None else str(value)


def write_xlsx(sheet: Worksheet) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    page = book.worksheets[0]
    page.title = "Tusen"
    rows = sheet.all_rows()
    header_row = len(rows) - len(sheet.rows)
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            if value not in (None, ""):
                cell = page.cell(number, column, _stored(value))
                cell.data_type = "s" if isinstance(value, str) else "n"
                if number < header_row:
                    cell.alignment = Alignment(horizontal="left")
    for column, heading in enumerate(sheet.header, start=1):
        head = page.cell(header_row, column)
        head.font, head.fill = Font(bold=True, color="FFFDF6"), PatternFill("solid", fgColor="0F4A38")
        width = 20 if column == 1 else max(11, len(str(heading)) + 3)
        page.column_dimensions[get_column_letter(column)].width = width
    page.print_title_rows = f"{header_row}:{header_row}"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _stored(value: Cell) -> Cell:
    """A cell's type keeps it text, so only what would lose an apostrophe on reading is guarded."""
    if not isinstance(value, str):
        return value
    text = re.sub("[\ufffe\uffff]", "\ufffd", value.strip())
    return text if unguarded(text) == text else guarded(text)
