"""The scrolling score sheet: a row an entry, in the same columns as the totals.

Flutter rebuilds every row in view when the list changes its size or its items, and that is most of what a
Save could cost. So the list keeps both: it has empty places for the next rows, and the preview lies on top.
"""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple, assert_never

import flet as ft

from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Redeal,
    Reseating,
    SaidDeal,
    Totals,
    WriteOff,
    declarer_of,
)
from tusen_scorer.scoring.reasons import FALLS, FINES, SETBACKS, WINS, Rule
from tusen_scorer.scoring.replay import Row
from tusen_scorer.text.entries import entry_headline, row_title
from tusen_scorer.text.numbers import plain, signed
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import BARREL, NOTE, labelled, width_of

from .drawing import EDGE, DrawingContext, abreast, stacked, suits_of

_SMALL = 13
_NO_PILL = "", theme.INK
_SIGNS = {
    Rule.ZERO: "Ø",
    Rule.ZERO_FINE: "Ø",
    Rule.BARREL_ARRIVAL: BARREL,
    Rule.DUMP_TRUCK: "↓",
    Rule.SET_ON_BARREL: BARREL,
    **dict.fromkeys(WINS, "★"),
    **dict.fromkeys(FALLS, "↓"),
}

ROW_HEIGHT = 48

ROWS_AT_A_TIME = 40
_PLACES_AT_A_TIME = 10


def cell(drawing: DrawingContext, row: Row, seat: int, preview: bool) -> ft.Control:
    space = drawing.column - 6
    pill, pill_color = _pill(drawing, row, seat)
    remark = _remark(drawing, row, seat, bool(pill))
    suits = suits_of(row.entry.marriages, seat) if isinstance(row.entry, Deal) else ()
    used = width_of(pill) * _SMALL + 16 if pill else 0
    if pill and used + width_of(remark) * _SMALL > space:
        remark = _signs(row, seat) or "!" * bool(remark)
    above: list[ft.Control] = []
    if pill:
        edge, padding = ft.Border.all(1, pill_color), ft.Padding.symmetric(horizontal=5)
        words = drawing.line(pill, _SMALL, pill_color, theme.BOLD, within=space - 12)
        unclipped = ft.ClipBehavior.NONE
        above.append(
            ft.Container(words, border=edge, border_radius=10, padding=padding, clip_behavior=unclipped)
        )
    if remark:
        style = (theme.RED, theme.BOLD) if row.reason(seat, *SETBACKS) else (theme.MUTED, theme.REGULAR)
        above.append(drawing.line(remark, _SMALL, *style, within=max(space - used, 10)))
    named = isinstance(row.entry, Totals) and row.entry.totals[seat] is not None
    total = "=" * named + plain(row.after.standings[seat].total)
    ink = theme.INK if row.counted else theme.MUTED
    suits_fit_above = used + (width_of(remark) + len(suits)) * _SMALL + 6 <= space - 10
    room_below = space if suits_fit_above else space - 10 * len(suits)
    below: list[ft.Control] = [drawing.line(total, 18, ink, theme.MEDIUM, within=room_below, italic=preview)]
    if suits and suits_fit_above:
        above.append(abreast(drawing.suits(suits, _SMALL)))
    else:
        below += drawing.suits(suits, 11)
    lower = abreast(below) if len(below) > 1 else below[0]
    return stacked([abreast(above, 3, height=20), lower], width=drawing.column)


def _pill(drawing: DrawingContext, row: Row, seat: int) -> tuple[str, ft.ColorValue]:
    """The outlined words for the side that the entry is about, and their colour."""
    entry, declarer = row.entry, declarer_of(row.entry)
    declares = declarer is not None and drawing.table.side_of(declarer) == seat
    match entry:
        case Deal() | SaidDeal():
            return _bid_pill(row, seat, entry.bid) if declares else _NO_PILL
        case WriteOff():
            words = f"⚑ {drawing.t.within('a write-off, in a few letters', 'off')}"
            return (words, theme.INK) if declares else _NO_PILL
        case Adjustment():
            return (signed(entry.points), theme.INK) if entry.player == seat else _NO_PILL
        case Totals() | Redeal() | Reseating():
            return _NO_PILL
        case _:
            assert_never(entry)


def _bid_pill(row: Row, side: int, bid: int | None) -> tuple[str, ft.ColorValue]:
    words = f"{bid}{'×2' if row.reason(side, Rule.DARK_BID, Rule.GOLDEN_DEAL) else ''}"
    if row.made is None:
        return words, theme.MUTED
    return (f"✓ {words}", theme.GREEN) if row.made else (f"✕ {words}", theme.RED)


def _signs(row: Row, seat: int) -> str:
    return "".join(dict.fromkeys(_SIGNS.get(reason.rule, "") for reason in row.reasons[seat]))


def _remark(drawing: DrawingContext, row: Row, seat: int, has_pill: bool) -> str:
    signs, change = _signs(row, seat), row.change(seat)
    if has_pill:
        fine = row.reason(seat, *FINES)
        return f"{signs} {signed(fine.points) if fine else ''}".strip()
    if change:
        return (f"{signs} {signed(change)}" if change < 0 else f"{signed(change)} {signs}").strip()
    if used := row.reason(seat, Rule.BARREL_TRY):
        return drawing.t("try {number}", number=used.facts["nth"])
    if row.reason(seat, Rule.SITS_OUT):
        return drawing.t.within("the dealer sat out, in a few letters", "dealt")
    if row.reason(seat, Rule.LOCK_FREEZE):
        return drawing.t.within("scores nothing, in a few letters", "locked")
    if row.reason(seat, Rule.CAP):
        return drawing.t.within("scores nothing, in a few letters", "capped")
    return signs or ("0" if seat in row.hands and row.counted else "")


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
