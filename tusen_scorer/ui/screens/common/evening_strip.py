"""An evening's standings in a small space, as under a win."""

import flet as ft

from tusen_scorer.stats.evenings import Evening
from tusen_scorer.stats.standings import Placing
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.statistics import placing_text
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import fitting, short_names, text, width_of

STRIP_HEIGHT = 70
_PADDING = 8
_LEAST_COLUMN = 64
_LEAST_NAME = 11
_GAP = 6
_FEWEST = 3
"""Players are left out so that long names stay whole, but only down to this many."""


def evening_strip(
    t: Translator, evening: Evening, width: float, text_scale: float, handler: Handler
) -> ft.Control:
    """A button with the evening's leaders, as many as fit, each over their wins and points.

    It is `STRIP_HEIGHT` high at any text size. The evening must have a finished game.
    """
    standings, inner = evening.standings, width - 2 * _PADDING - 2
    shown = standings[: max(int(inner // _LEAST_COLUMN), 1)]
    while len(shown) > _FEWEST and _widest_name(shown) > inner / len(shown) - _GAP:
        shown.pop()
    space = inner / len(shown) - _GAP

    def line(words: str, size: float, within: float, color: ft.ColorValue, font: str) -> ft.Control:
        size = fitting(words, size, within) / text_scale
        return text(words, size, color, font, no_wrap=True, text_align=ft.TextAlign.CENTER)

    def cell(placing: Placing, name: str) -> ft.Control:
        figures = f"★ {placing.career.wins} · {plain(placing.career.points)}"
        ink = theme.INK if placing.place == 1 else theme.MUTED
        lines = [line(name, 14, space, ink, theme.MEDIUM), line(figures, 14, space, ink, theme.BOLD)]
        return column(lines, 0, expand=True)

    title = t.plural("The evening after {n} game", "The evening after {n} games", evening.finished)
    names = short_names(tuple(placing.player.name for placing in shown), _LEAST_NAME, space)
    lines = [
        line(f"{title} →", 13, inner, theme.GREEN, theme.MEDIUM),
        ft.Row(list(map(cell, shown, names)), spacing=0, vertical_alignment=ft.CrossAxisAlignment.END),
    ]
    return tappable(
        column(lines, 2, alignment=ft.MainAxisAlignment.CENTER),
        ". ".join([title, *(placing_text(t, placing) for placing in standings)]),
        handler,
        height=STRIP_HEIGHT,
        padding=ft.Padding.symmetric(horizontal=_PADDING),
        bgcolor=theme.KEY,
        border=ft.Border.all(1, theme.LINE),
    )


def _widest_name(standings: list[Placing]) -> float:
    return max(width_of(placing.player.name) for placing in standings) * _LEAST_NAME
