"""The names, totals and tallies on the felt, and what their signs mean."""

from collections.abc import Callable

import flet as ft

from tusen_scorer.scoring.needs import winning_bid
from tusen_scorer.scoring.table import FINE_EVERY, Position, Standing, Table
from tusen_scorer.text.needs import reset_warning
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import BARREL, NOTE, fitting, labelled, muted, text, width_of

from .drawing import EDGE, ON_WIN, WIN, DrawingContext, abreast, stacked

_MOST_DOTS = 5
_LEAST_NAME = 11
Opened = Callable[[int], object] | None
Tally = tuple[str, str, bool]
"""As shown, as read aloud, and whether the next one is fined."""


@memoised
def totals(
    ui: Session, drawing: DrawingContext, position: Position, size: float, opened: Opened
) -> ft.Control:
    """`size` is the totals' text size, where they fit."""
    size = min(fitting(plain(total), size, drawing.column * 0.86) for total in position.totals)
    cards = [_card(ui, drawing, position, side, size, opened) for side in drawing.columns]
    rows: list[ft.Control] = [ft.Row(cards, spacing=0)]
    warnings = {side: reset_warning(drawing.t, drawing.table, position, side) for side in drawing.columns}
    if any(warnings.values()):
        rows.append(ft.Row([_warning(drawing, side, words) for side, words in warnings.items()], spacing=0))
    return ft.Container(ft.Column(rows, spacing=1), padding=ft.Padding(EDGE, 0, EDGE, 6))


def card_colors(
    drawing: DrawingContext, position: Position, side: int
) -> tuple[ft.ColorValue | None, ft.ColorValue, ft.ColorValue]:
    """A side's fill on the felt, the colour of its total, and that of its name."""
    if side in position.winners:
        return WIN, ON_WIN, ON_WIN
    if position.standings[side].on_barrel and not position.winners:
        return theme.BRASS, theme.ON_BRASS, theme.ON_BRASS
    return None, theme.ON_FELT, drawing.colors.on_felt[side]


@memoised
def changing_totals(drawing: DrawingContext, before: Position, after: Position) -> ft.Control:
    """The game's totals in one low line, each with what a correction would make of it."""
    t, space = drawing.t, drawing.column - 6

    def card(side: int) -> ft.Control:
        old, new = plain(before.totals[side]), plain(after.totals[side])
        name = "★ " * (side in after.winners) + drawing.short_sides(_LEAST_NAME, space)[side]
        figures, ink = (old, theme.ON_FELT) if old == new else (f"{old} → {new}", theme.BRASS)
        lines = [
            drawing.line(name, 14, drawing.colors.on_felt[side], theme.MEDIUM, space),
            drawing.line(figures, 22, ink, theme.BOLD, space),
        ]
        said = f"{drawing.sides[side]}: {t('Before')} {old}, {t('After')} {new}"
        return labelled(stacked(lines, 0, drawing.column), said)

    return abreast(map(card, drawing.columns), height=48)


def _warning(drawing: DrawingContext, side: int, words: str) -> ft.Control:
    line = drawing.line(f"⚠ {words}", 13, theme.BRASS, theme.BOLD, drawing.column - 4)
    content = labelled(line, f"{drawing.sides[side]}: {words}") if words else None
    return ft.Container(content, width=drawing.column, height=17, alignment=ft.Alignment.CENTER)


def _card(
    ui: Session, drawing: DrawingContext, position: Position, side: int, size: float, opened: Opened
) -> ft.Control:
    standing, space = position.standings[side], drawing.column - 8
    fill, ink, name_ink = card_colors(drawing, position, side)
    name_size, small = max(14, min(size * 0.33, 30)), max(12, min(size * 0.24, 22))
    tallies = tallies_of(drawing, position, side, space / small)
    small = fitting("  ".join(shown for shown, _, _ in tallies), small, space)
    marks = [
        drawing.line(shown, small, ink, theme.MEDIUM)
        if fill
        else drawing.line(
            shown, small, *((theme.BRASS, theme.BOLD) if urgent else (theme.MUTED_ON_FELT, theme.REGULAR))
        )
        for shown, _, urgent in tallies
    ]
    total = drawing.line(plain(standing.total), size, ink, theme.BOLD)
    total.style = ft.TextStyle(height=1.08)
    name = drawing.short_sides(_LEAST_NAME, space)[side]
    lines: list[ft.Control] = [
        # A long name is written smaller, and must not lift its total above the others.
        abreast([drawing.line(name, name_size, name_ink, theme.MEDIUM, space)], height=name_size * 1.25),
        total,
        abreast(marks, 7, height=small * 1.4 if marks else 17),
    ]
    return tappable(
        ft.Column(lines, spacing=0, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        ", ".join([f"{drawing.sides[side]}: {plain(standing.total)}", *(said for _, said, _ in tallies)]),
        ui.on(opened, side) if opened else None,
        width=drawing.column,
        height=name_size * 1.25 + size * 1.08 + max(12, min(size * 0.24, 22)) * 1.5 + 9,
        padding=ft.Padding.only(top=1 if fill == WIN else 4),
        bgcolor=fill,
        border=ft.Border.all(2, ON_WIN) if fill == WIN else None,
    )


def tallies_of(drawing: DrawingContext, position: Position, side: int, letters: float) -> list[Tally]:
    """What is shown under a side's total. `letters` is the room, in units of the text's size."""
    t, standing = drawing.t, position.standings[side]
    if position.winners:
        return [(f"★ {t('Winner')}", t("Winner"), False)] if side in position.winners else []
    if standing.on_barrel:
        return [_barrel_tally(drawing, position, side, letters)]
    if drawing.table.is_locked(standing) and (bid := winning_bid(drawing.table, position, side)):
        return [(t("needs {bid}", bid=bid), t("locked, a bid of {bid} wins", bid=bid), True)]
    return _fine_tallies(drawing, standing, roomy=letters > 7.4)


def _barrel_tally(drawing: DrawingContext, position: Position, side: int, letters: float) -> Tally:
    t, used, limit = drawing.t, position.standings[side].tries, drawing.table.rules.barrel_deals
    said, tries = [t("on the barrel")], ""
    if limit:
        said.append(t.plural("{n} try left", "{n} tries left", limit - used))
        tries = "●" * used + "○" * (limit - used) if limit <= _MOST_DOTS else f"{used}/{limit}"
    wordings = [f"{BARREL} {tries}"]
    if bid := winning_bid(drawing.table, position, side):
        said.append(t("a bid of {bid} wins", bid=bid))
        needs = t("needs {bid}", bid=bid)
        wordings = [
            f"{BARREL} {tries} {needs}",
            f"{tries} {needs}",
            f"{BARREL} {tries} {bid}",
            f"{tries} {bid}",
        ]
    shown = next((words for words in wordings if width_of(words) <= letters * 1.12), wordings[-1])
    return shown.strip(), ", ".join(said), False


def _fine_tallies(drawing: DrawingContext, standing: Standing, roomy: bool) -> list[Tally]:
    t, rules = drawing.t, drawing.table.rules

    def tally(sign: str, count: int, said: str) -> Tally:
        urgent = count == FINE_EVERY - 1
        return f"{sign} {count}{f'/{FINE_EVERY}' * roomy}{'!' * urgent}", said, urgent

    tallies = []
    if rules.zeros != "off" and standing.zeros:
        tallies.append(
            tally("Ø", standing.zeros, t("zeros: {count} of {limit}", count=standing.zeros, limit=FINE_EVERY))
        )
    if (limit := rules.write_off_limit) and standing.write_offs:
        count = standing.write_offs
        said = t("write-offs: {count} of {limit}", count=count, limit=limit)
        fined = rules.write_off_fine and count < limit and count % FINE_EVERY == FINE_EVERY - 1
        tallies.append((f"⚑ {count}/{limit}{'!' * fined}", said, fined))
    elif not rules.write_off_fine and standing.write_offs:
        tallies.append(
            (f"⚑ {standing.write_offs}", t("write-offs: {count}", count=standing.write_offs), False)
        )
    elif count := standing.write_offs % FINE_EVERY:
        tallies.append(tally("⚑", count, t("write-offs: {count} of {limit}", count=count, limit=FINE_EVERY)))
    return tallies


def legend_dialog(ui: Session, table: Table) -> ft.Control:
    """Only the signs that can appear under this table's rules."""

    def line(sign: str, meaning: str) -> ft.Control:
        parts = [
            text(sign, 15, font=theme.BOLD, width=64 * ui.viewport.text_scale),
            text(meaning, 15, expand=True),
        ]
        return labelled(
            ft.Row([*parts], vertical_alignment=ft.CrossAxisAlignment.START), f"{sign}: {meaning}"
        )

    lines = [line(sign, meaning) for shown, sign, meaning in _signs(ui.t, table) if shown]
    hint = muted(ui.t("Tap a row or a total to have it explained."))
    return dialog(ui, ui.t("What the signs mean"), [*lines, hint], 8)


def _signs(t: Translator, table: Table) -> list[tuple[bool, str, str]]:
    rules, bids, barrel = table.rules, table.mode.has_bids, table.endgame == "barrel"
    zeros, write_offs = rules.zeros != "off", bids and rules.write_off
    limit = rules.write_off_limit
    counted = f"⚑ 1/{limit}" if limit else "⚑ 1/3" if rules.write_off_fine else "⚑ 1"
    return [
        (bids, "✓ 120", t("The bid was made")),
        (bids, "✕ 120", t("The bid failed")),
        (True, "♥ ♦ ♣ ♠", t("Marriages")),
        (rules.golden_round or (bids and rules.dark_bid), "×2", t("The deal counts double")),
        (zeros, "Ø", t("A zero: no points in the deal")),
        (zeros, "Ø 1/3", t("Zeros so far. The third costs {fine}", fine=rules.fine)),
        (write_offs, "⚑", t("A write-off: the declarer gave up the deal unplayed")),
        (write_offs, counted, _write_offs(t, table)),
        (zeros or (write_offs and rules.write_off_fine), "!", t("The next one is fined")),
        (barrel, BARREL, t("On the barrel: only a made bid can win")),
        (barrel and rules.barrel_deals > 0, "●○○", t("Tries on the barrel: one used, two left")),
        (barrel or rules.dump_truck != "off", "↓", t("A fall, from the barrel or back to 0")),
        (True, "★", t("The win, or a bid that would win")),
        (True, "=500", t("A total that the table has set")),
        (True, "✎", t("Corrected")),
        (True, "⚠", t("Something looks wrong, but is scored as written")),
        (True, NOTE, t("Note")),
    ]


def _write_offs(t: Translator, table: Table) -> str:
    if table.rules.write_off_limit:
        return t("Write-offs so far, of those allowed")
    if table.rules.write_off_fine:
        return t("Write-offs so far. The third costs {fine}", fine=table.rules.fine)
    return t("Write-offs so far")
