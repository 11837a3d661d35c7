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
from tusen_scorer.ui.widgets.text import BARREL, NOTE, fitting, labelled, width_of

from .drawing import EDGE, DrawingContext, abreast, stacked, suits_of

_SMALL, _POINTS_SIZE, _TOTAL_SIZE = 13, 17, 18
_LIT, _UNLIT = (ft.Colors.with_opacity(opacity, theme.GREEN) for opacity in (0.18, 0))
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

_ROW_HEIGHT = 48
ROWS_AT_A_TIME = 40
_PLACES_AT_A_TIME = 10


def _height(drawing: DrawingContext) -> float:
    return _ROW_HEIGHT * drawing.row_scale


def _cell(drawing: DrawingContext, row: Row, side: int, preview: bool) -> ft.Control:
    """What the row gave one side, over the side's new total."""
    scale, space = drawing.row_scale, drawing.column - 6
    pill, pill_color = _pill(drawing, row, side)
    remark = _remark(drawing, row, side, bool(pill))
    suits = suits_of(row.entry.marriages, side) if isinstance(row.entry, Deal) else ()
    size, small = _POINTS_SIZE * scale, _SMALL * scale
    pill_size = fitting(
        pill, size - scale, space - 12 - (width_of(_signs(row, side) or "!") * small + 3) * bool(remark)
    )
    used = width_of(pill) * pill_size + 15 if pill else 0
    if pill and used + width_of(remark) * small > space:
        remark = _signs(row, side) or "!" * bool(remark)
    above: list[ft.Control] = []
    if pill:
        edge, padding = ft.Border.all(1, pill_color), ft.Padding.symmetric(horizontal=5)
        words = drawing.line(pill, pill_size, pill_color, theme.BOLD)
        unclipped = ft.ClipBehavior.NONE
        above.append(
            ft.Container(words, border=edge, border_radius=size, padding=padding, clip_behavior=unclipped)
        )
    if remark:
        color, font = _remark_style(drawing, row, side)
        above.append(drawing.line(remark, size, color, font, within=max(space - used, 10)))
    named = isinstance(row.entry, Totals) and row.entry.totals[side] is not None
    total = "=" * named + plain(row.after.standings[side].total)
    ink = theme.INK if row.counted else theme.MUTED
    suits_fit_above = used + width_of(remark) * size + len(suits) * small + 6 <= space - 10
    room_below = space if suits_fit_above else space - 11 * scale * len(suits)
    below: list[ft.Control] = [
        drawing.line(total, _TOTAL_SIZE * scale, ink, theme.MEDIUM, room_below, preview)
    ]
    if suits and suits_fit_above:
        above.append(abreast(drawing.suits(suits, small)))
    else:
        below += drawing.suits(suits, 12 * scale)
    lower = abreast(below) if len(below) > 1 else below[0]
    return stacked([abreast(above, 3, height=22 * scale), lower], width=drawing.column)


def _remark_style(drawing: DrawingContext, row: Row, side: int) -> tuple[ft.ColorValue, str]:
    """Points are in the player's colour, a setback is red, and a word such as "dealt" is quiet."""
    if row.reason(side, *SETBACKS):
        return theme.RED, theme.BOLD
    if row.change(side) or _signs(row, side):
        return drawing.colors.on_paper[side], theme.MEDIUM
    return theme.MUTED, theme.REGULAR


def _pill(drawing: DrawingContext, row: Row, side: int) -> tuple[str, ft.ColorValue]:
    """The outlined words for the side that the entry is about, and their colour."""
    entry, declarer = row.entry, declarer_of(row.entry)
    declares = declarer is not None and drawing.table.side_of(declarer) == side
    match entry:
        case Deal() | SaidDeal():
            return _bid_pill(row, side, entry.bid) if declares else _NO_PILL
        case WriteOff():
            words = f"⚑ {drawing.t.within('a write-off, in a few letters', 'off')}"
            return (words, theme.INK) if declares else _NO_PILL
        case Adjustment():
            return (signed(entry.points), theme.INK) if entry.player == side else _NO_PILL
        case Totals() | Redeal() | Reseating():
            return _NO_PILL
        case _:
            assert_never(entry)


def _bid_pill(row: Row, side: int, bid: int | None) -> tuple[str, ft.ColorValue]:
    words = f"{bid}{'×2' if row.reason(side, Rule.DARK_BID, Rule.GOLDEN_DEAL) else ''}"
    if row.made is None:
        return words, theme.MUTED
    return (f"✓ {words}", theme.GREEN) if row.made else (f"✕ {words}", theme.RED)


def _signs(row: Row, side: int) -> str:
    return "".join(dict.fromkeys(_SIGNS.get(reason.rule, "") for reason in row.reasons[side]))


def _remark(drawing: DrawingContext, row: Row, side: int, has_pill: bool) -> str:
    signs, change = _signs(row, side), row.change(side)
    if has_pill:
        fine = row.reason(side, *FINES)
        return f"{signs} {signed(fine.points) if fine else ''}".strip()
    if change:
        return (f"{signs} {signed(change)}" if change < 0 else f"{signed(change)} {signs}").strip()
    if used := row.reason(side, Rule.BARREL_TRY):
        return drawing.t("try {number}", number=used.facts["nth"])
    if row.reason(side, Rule.SITS_OUT):
        return drawing.t.within("the dealer sat out, in a few letters", "dealt")
    if row.reason(side, Rule.LOCK_FREEZE):
        return drawing.t.within("scores nothing, in a few letters", "locked")
    if row.reason(side, Rule.CAP):
        return drawing.t.within("scores nothing, in a few letters", "capped")
    return signs or ("0" if side in row.hands and row.counted else "")


@memoised
def sheet_row(
    ui: Session,
    drawing: DrawingContext,
    row: Row | None,
    corrected: bool,
    opened: Callable[[str], object] | None,
    lit: bool = False,
) -> ft.Control:
    """One row, which gives `opened` its entry's id when tapped. None keeps a place for a row to come."""
    if row is None:
        return ft.Container(height=0)
    # New seats are inserted as a correction is, but they correct nothing.
    corrected = corrected and not isinstance(row.entry, Reseating)
    content, label = _content(drawing, row, corrected, preview=False), _label(drawing, row, corrected)
    return _ruled(drawing, content, label, ui.on(opened, row.entry.id) if opened else None, lit)


@memoised
def start_row(ui: Session, drawing: DrawingContext, opened: Callable[[], object] | None) -> ft.Control:
    """The totals that came from paper or from an earlier game. Show it if `Table.has_start`."""
    title, totals = drawing.t("Starting totals"), drawing.table.opening().totals

    def start(side: int) -> ft.Control:
        above = drawing.line(
            title, _SMALL * drawing.row_scale, theme.MUTED, within=drawing.column - 6, italic=True
        )
        size = _TOTAL_SIZE * drawing.row_scale
        total = drawing.line(plain(totals[side]), size, font=theme.MEDIUM, within=drawing.column - 6)
        return stacked([above, total], 1, drawing.column)

    content = abreast(map(start, drawing.columns))
    return _ruled(drawing, content, f"{title}. {_totals(drawing, totals)}", ui.on(opened) if opened else None)


def _ruled(
    drawing: DrawingContext, content: ft.Control, label: str, handler: Handler | None, lit: bool = False
) -> ft.Control:
    line = ft.Border(top=ft.BorderSide(1, theme.LINE))
    if handler is None:
        return ft.Container(labelled(content, label), height=_height(drawing), border=line)
    return tappable(
        content,
        label,
        handler,
        height=_height(drawing),
        border=line,
        border_radius=0,
        bgcolor=_LIT if lit else _UNLIT,
    )


@memoised
def preview_row(drawing: DrawingContext, row: Row | None) -> ft.Control:
    """What the entry on the pad would do."""
    if row is None:
        return ft.Container(height=0)
    label = drawing.t("Preview: {totals}", totals=_totals(drawing, row.after.totals))
    return ft.Container(
        labelled(_content(drawing, row, corrected=False, preview=True), label),
        height=_height(drawing),
        bgcolor=theme.PREVIEW,
        border=ft.Border(top=ft.BorderSide(1, theme.OUTLINE)),
    )


def _cells(drawing: DrawingContext, row: Row, preview: bool) -> list[ft.Control]:
    """A cell for each side, or for an entry that scores nothing a few words across the row."""
    match entry := row.entry:
        case Deal() | SaidDeal() | WriteOff() | Adjustment() | Totals():
            return [_cell(drawing, row, side, preview) for side in drawing.columns]
        case Redeal():
            return [drawing.line(drawing.t("Redeal"), 15 * drawing.row_scale, theme.MUTED, italic=True)]
        case Reseating():
            names, space = (
                drawing.short(11, drawing.width / (len(drawing.names) + 1)),
                drawing.width - 6 * EDGE,
            )
            lines = (drawing.t("New seats"), " → ".join(names[seat] for seat in entry.order))
            return [
                stacked(
                    drawing.line(words, _SMALL * drawing.row_scale, theme.MUTED, within=space, italic=True)
                    for words in lines
                )
            ]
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

    `start_opened` is for a tap on the starting totals, and `lit` is the id of an entry that has just come.
    """

    rows: Sequence[Row]
    corrected: Set[str]
    most: int = ROWS_AT_A_TIME
    opened: Callable[[str], object] | None = None
    earlier: Callable[[], object] | None = None
    start_opened: Callable[[], object] | None = None
    lit: str = ""


@memoised
def scrolling_sheet(
    ui: Session, drawing: DrawingContext, lines: SheetLines, preview: Row | None, tallest: float
) -> ft.Control:
    """The rows, followed by the preview. It grows down to `tallest`, and then keeps its last row in view."""
    numbers = _numbers(lines)
    filled = (
        len(lines.rows)
        - (numbers.start - 1)
        + (bool(lines.earlier) if numbers.start > 1 else drawing.table.has_start)
    )
    height = min(_height(drawing) * filled, tallest)
    gap = 0 if preview is None else _height(drawing)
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
        lit = row is not None and row.entry.id == lines.lit
        items.append(sheet_row(ui, drawing, row, corrected, lines.opened, lit, key=number))  # type: ignore[call-arg]
    if lines.earlier and numbers.start > 1:
        label = drawing.t("Show earlier deals")
        caption = drawing.line(label, 16, theme.GREEN, theme.MEDIUM, drawing.width - 32)
        centre = ft.Alignment.CENTER
        items.append(
            tappable(caption, label, ui.on(lines.earlier), height=_height(drawing), alignment=centre)
        )
    elif numbers.start == 1 and drawing.table.has_start:
        items.append(start_row(ui, drawing, lines.start_opened))
    return items


def _numbers(lines: SheetLines) -> range:
    """The newest rows, and the places after them."""
    last = len(lines.rows) + -len(lines.rows) % _PLACES_AT_A_TIME
    return range(max(last - lines.most, 0) + 1, last + 1)
