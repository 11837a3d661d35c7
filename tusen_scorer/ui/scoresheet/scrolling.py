"""The scrolling sheet and its preview.

Flutter rebuilds every row in view when the list changes its size or its items, and that is most of what a
Save could cost. So the list keeps both: it has empty places for the next rows, and the preview lies on top.
"""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

import flet as ft

from tusen_scorer.scoring.replay import Row
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.memo import memoised

from .drawing import DrawingContext
from .rows import ROW_HEIGHT, preview_row, sheet_row, start_row

ROWS_AT_A_TIME = 40
_PLACES_AT_A_TIME = 10


class SheetLines(NamedTuple):
    """What the sheet lists. `opened` is given a tapped entry's id, and `earlier` raises `most`.

    `start_opened` is for a tap on the row of what was brought from paper.
    """

    rows: Sequence[Row]
    corrected: Set[str]
    most: int = ROWS_AT_A_TIME
    opened: Callable[[str], object] | None = None
    earlier: Callable[[], object] | None = None
    start_opened: Callable[[], object] | None = None


def scrolling_sheet(
    ui: Session,
    drawing: DrawingContext,
    lines: SheetLines,
    preview: Row | None,
    tallest: float,
    over: ft.Control | None = None,
) -> ft.Control:
    """The preview follows the last row, and `over` lies on top of both. It never gets more than `tallest`."""
    sheet = _previewed(ui, drawing, lines, preview, tallest)
    return ft.Stack([sheet, *([over] if over else [])], fit=ft.StackFit.EXPAND)


@memoised
def _previewed(
    ui: Session, drawing: DrawingContext, lines: SheetLines, preview: Row | None, tallest: float
) -> ft.Control:
    """It grows down from the top, and then keeps its last row in view."""
    numbers = _numbers(lines)
    filled = (
        len(lines.rows)
        - (numbers.start - 1)
        + (bool(lines.earlier) if numbers.start > 1 else drawing.table.has_start)
    )
    height = min(ROW_HEIGHT * filled, tallest)
    gap = 0 if preview is None else ROW_HEIGHT
    rows = ft.ListView(
        [ft.Container(height=gap), *ft.use_memo(lambda: _items(ui, drawing, lines), [drawing, lines])],
        reverse=True,
        height=min(height + gap, tallest),
        cache_extent=0,
    )
    above = ft.Container(height=height, expand=True, expand_loose=True, ignore_interactions=True)
    return ft.Stack([rows, column([above, preview_row(drawing, preview)], 0, tight=False)])


def _items(ui: Session, drawing: DrawingContext, lines: SheetLines) -> list[ft.Control]:
    """Newest first."""
    numbers, items = _numbers(lines), []
    for number in reversed(numbers):
        row = lines.rows[number - 1] if number <= len(lines.rows) else None
        corrected = row is not None and row.entry.id in lines.corrected
        items.append(sheet_row(ui, drawing, row, corrected, lines.opened, key=number))  # type: ignore[call-arg]
    if lines.earlier and numbers.start > 1:
        label = drawing.t("Show earlier deals")
        caption = drawing.line(label, 16, theme.GREEN, theme.MEDIUM, drawing.width - 32)
        centre = ft.Alignment.CENTER
        items.append(tappable(caption, label, ui.on(lines.earlier), height=ROW_HEIGHT, alignment=centre))
    elif numbers.start == 1 and drawing.table.has_start:
        items.append(start_row(ui, drawing, lines.start_opened))
    return items


def _numbers(lines: SheetLines) -> range:
    """The newest rows, and the places after them."""
    last = len(lines.rows) + -len(lines.rows) % _PLACES_AT_A_TIME
    return range(max(last - lines.most, 0) + 1, last + 1)
