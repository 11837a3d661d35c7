"""The sheet: a row an entry, in the same columns as the totals."""

from collections.abc import Callable, Sequence
from typing import assert_never

import flet as ft

from tusen_scorer.scoring.entries import Adjustment, Deal, Redeal, Reseating, SaidDeal, Totals, WriteOff
from tusen_scorer.scoring.replay import Row
from tusen_scorer.text.entries import entry_headline, row_title
from tusen_scorer.text.numbers import plain
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import NOTE, labelled

from .cells import cell
from .drawing import EDGE, DrawingContext, abreast, stacked

ROW_HEIGHT = 48


@memoised
def sheet_row(
    ui: Session,
    drawing: DrawingContext,
    row: Row | None,
    corrected: bool,
    opened: Callable[[str], object] | None,
) -> ft.Control:
    """`opened` is called with the entry's id when the row is tapped. None keeps a place for a row to come."""
    if row is None:
        return ft.Container(height=0)
    content, label = _content(drawing, row, corrected, preview=False), _label(drawing, row, corrected)
    return _ruled(content, label, ui.on(opened, row.entry.id) if opened else None)


@memoised
def start_row(ui: Session, drawing: DrawingContext, opened: Callable[[], object] | None) -> ft.Control:
    """What the sides brought from paper. Show it if `Table.has_start`."""
    title, totals = drawing.t("From paper"), drawing.table.opening().totals

    def start(side: int) -> ft.Control:
        above = drawing.line(title, 13, theme.MUTED, within=drawing.column - 6, italic=True)
        return stacked([above, drawing.line(plain(totals[side]), 18, font=theme.MEDIUM)], 1, drawing.column)

    content = abreast(map(start, drawing.columns))
    return _ruled(content, f"{title}. {_totals(drawing, totals)}", ui.on(opened) if opened else None)


def _ruled(content: ft.Control, label: str, handler: Handler | None) -> ft.Control:
    line = ft.Border(top=ft.BorderSide(1, theme.LINE))
    if handler is None:
        return ft.Container(labelled(content, label), height=ROW_HEIGHT, border=line)
    return tappable(content, label, handler, height=ROW_HEIGHT, border=line, border_radius=0)


@memoised
def preview_row(drawing: DrawingContext, row: Row | None) -> ft.Control:
    """What the entry on the pad would do."""
    if row is None:
        return ft.Container(height=0)
    label = drawing.t("Preview: {totals}", totals=_totals(drawing, row.after.totals))
    return ft.Container(
        labelled(_content(drawing, row, corrected=False, preview=True), label),
        height=ROW_HEIGHT,
        bgcolor=theme.PREVIEW,
        border=ft.Border(top=ft.BorderSide(1, theme.OUTLINE)),
    )


def _cells(drawing: DrawingContext, row: Row, preview: bool) -> list[ft.Control]:
    """A cell for each side, or for an entry that scores nothing a few words across the row."""
    match entry := row.entry:
        case Deal() | SaidDeal() | WriteOff() | Adjustment() | Totals():
            return [cell(drawing, row, side, preview) for side in drawing.columns]
        case Redeal():
            return [drawing.line(drawing.t("Redeal"), 14, theme.MUTED, italic=True)]
        case Reseating():
            names, space = (
                drawing.short(13, drawing.width / (len(drawing.names) + 2)),
                drawing.width - 6 * EDGE,
            )
            lines = (drawing.t("New seats"), " → ".join(names[seat] for seat in entry.order))
            return [stacked(drawing.line(each, 13, theme.MUTED, within=space, italic=True) for each in lines)]
        case _:
            assert_never(entry)


def _content(drawing: DrawingContext, row: Row, corrected: bool, preview: bool) -> ft.Control:
    cells = _cells(drawing, row, preview)
    number = drawing.line(str(row.number), 11, theme.MUTED, within=2 * EDGE)
    number.left, number.bottom = 3, 4
    layers: list[ft.Control] = [abreast(cells, left=0, right=0, top=0, bottom=0), number]
    marks = (
        ("✎", corrected, theme.AMBER, {"left": 3, "top": 5}),
        ("⚠", row.flags, theme.AMBER, {"right": 3, "top": 5}),
        (NOTE, row.entry.note, theme.MUTED, {"right": 3, "bottom": 4}),
    )
    for sign, shown, color, place in marks:
        if shown:
            layers.append(mark := drawing.line(sign, 13, color))
            for side, gap in place.items():
                setattr(mark, side, gap)
    return ft.Stack(layers)


def _totals(drawing: DrawingContext, totals: Sequence[int]) -> str:
    return ", ".join(f"{drawing.sides[side]} {plain(totals[side])}" for side in drawing.columns)


def _label(drawing: DrawingContext, row: Row, corrected: bool) -> str:
    t = drawing.t
    parts = [
        row_title(t, row.entry, row.number),
        entry_headline(t, row.entry, drawing.names),
        "" if row.made is None else t("Made") if row.made else t("Failed"),
        _totals(drawing, row.after.totals),
        t("Corrected") if corrected else "",
        t("Flagged") if row.flags else "",
        row.entry.note,
    ]
    return ". ".join(filter(None, parts))
