"""One side's cell in a row of the sheet: what happened, over the new total."""

from typing import assert_never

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
from tusen_scorer.text.numbers import plain, signed
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.widgets.text import BARREL, width_of

from .drawing import DrawingContext, abreast, stacked, suits_of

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
