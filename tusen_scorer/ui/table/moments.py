"""The moments that a table cheers or groans at: the barrel, a fall, a fine, and the win."""

import flet as ft

from tusen_scorer.game.players import in_pairs
from tusen_scorer.scoring.reasons import FINES, Rule
from tusen_scorer.scoring.replay import Replay, Row
from tusen_scorer.text.entries import EVENTS, event_text, winners_text
from tusen_scorer.text.numbers import plain
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import BARREL, labelled

from .drawing import DrawingContext, stacked

Moment = tuple[int, Rule]
_MOST_AT_ONCE = 3
_LIFTED = ft.BoxShadow(blur_radius=12, color="#66000000", offset=ft.Offset(0, 3))


def moments_in(row: Row) -> list[Moment]:
    if row.after.winners:
        return []
    return [
        (seat, each.rule)
        for seat, reasons in enumerate(row.reasons)
        for each in reasons
        if each.rule in EVENTS
    ]


def moment_banner(drawing: DrawingContext, moments: list[Moment]) -> ft.Control:
    """It lies over the oldest rows in view, and lets taps through."""

    def band(seat: int, rule: Rule) -> ft.Control:
        good = rule is Rule.BARREL_ARRIVAL
        ink, fill = (theme.ON_BRASS, theme.BRASS) if good else (theme.PAPER, theme.RED)
        sign = BARREL if good else "⚠" if rule in FINES else "↓"
        words = event_text(
            drawing.t, rule, drawing.short_sides(17, drawing.width * 0.4)[seat], in_pairs(drawing.names)
        )
        line = drawing.words(words, 17, ink, theme.BOLD, expand=True)
        return ft.Container(
            labelled(ft.Row([drawing.line(sign, 28, ink), line], spacing=12), words, live_region=True),
            bgcolor=fill,
            padding=ft.Padding.symmetric(horizontal=16, vertical=8),
            border_radius=theme.RADIUS,
            shadow=_LIFTED,
        )

    bands = column([band(*moment) for moment in moments[-_MOST_AT_ONCE:]], 4)
    return ft.Container(bands, left=8, right=8, top=6, ignore_interactions=True)


def lesson_card(drawing: DrawingContext, sign: str, words: str, dismiss: Handler, low: bool) -> ft.Control:
    """A rule's first explanation. It lies over the oldest rows or, if `low`, under the few there are."""
    parts = [drawing.line(sign, 22, theme.ON_BRASS), drawing.words(words, 13, theme.ON_BRASS, expand=True)]
    card = tappable(
        ft.Row([*parts, drawing.line("✕", 14, theme.ON_BRASS)], spacing=8),
        words,
        dismiss,
        bgcolor=theme.BRASS,
        padding=ft.Padding.symmetric(horizontal=10, vertical=6),
        shadow=_LIFTED,
    )
    top, bottom = (None, 4) if low else (4, None)
    return ft.Container(ft.Semantics(content=card, live_region=True), left=6, right=6, top=top, bottom=bottom)


def win_panel(
    drawing: DrawingContext,
    replay: Replay,
    rematch: Handler | None,
    summary: Handler,
    share: Handler,
    next_game: Handler | None = None,
    evening: ft.Control | None = None,
    low: bool = False,
) -> ft.Control:
    """The winner, the `evening`'s standings and what to do next. A `low` one leaves out its ornament."""
    t, position, space = drawing.t, replay.position, drawing.width - 56
    names = drawing.short_by_side(22, space * 0.7 / len(position.winners))
    total = plain(position.totals[position.winners[0]])
    detail = t.plural("{total} after {n} deal", "{total} after {n} deals", replay.deals, total=total)
    detail = detail if replay.deals else total
    lines = [
        drawing.line("♠ ♥ ★ ♦ ♣", 22, theme.ON_BRASS),
        drawing.line(
            winners_text(t, names, position.winners), 26 if low else 34, theme.ON_BRASS, theme.BOLD, space
        ),
        drawing.line(detail, 16, theme.ON_BRASS, theme.MEDIUM, space),
    ]
    trophy = ft.Container(
        labelled(
            stacked(lines[low:], 2),
            f"{winners_text(t, drawing.names, position.winners)}. {detail}",
            live_region=True,
        ),
        bgcolor=theme.BRASS,
        padding=6 if low else 14,
        border_radius=18,
    )

    def row(*keys: tuple[str, Handler | None]) -> list[ft.Control]:
        shown = [(label, handler) for label, handler in keys if handler]
        width = (drawing.width - 16) / max(len(shown), 1) - 8
        buttons = [drawing.button(label, handler, width, handler is rematch) for label, handler in shown]
        return [ft.Row(buttons, spacing=8)] if buttons else []

    again = row((t("Rematch"), rematch), (t("Next game"), next_game))
    others = row((t("Summary"), summary), (t("Share"), share))
    parts = [trophy, *([evening] if evening else []), *again, *others]
    return ft.Container(
        column(parts, 6 if low else 8), padding=ft.Padding.symmetric(horizontal=12, vertical=8 if low else 12)
    )
