"""Figures as tiles and as bars. Each is a button that leads to what is behind the figure."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.figures import CARD_INSET, NO_FIGURE
from tusen_scorer.ui.widgets.frame import column, content_width
from tusen_scorer.ui.widgets.text import muted, text

_LEAST_TILE = 120


class FigureTile(NamedTuple):
    name: str
    value: int | float | str | None
    behind: Handler
    basis: str = ""
    """What the figure rests on, where that is not what its card says."""


def figure_tiles(ui: Session, figures: Sequence[FigureTile]) -> ft.Control:
    width = content_width(ui) - CARD_INSET
    across = min(max(int(width / ui.viewport.text_scale // _LEAST_TILE), 1), 4)

    def tile(figure: FigureTile) -> ft.Control:
        value = figure.value
        shown = NO_FIGURE if value is None else value if isinstance(value, str) else str(round(value))
        lines = [text(shown, 24, theme.GREEN, theme.BOLD), text(figure.name, 14)]
        basis = [muted(figure.basis, 12)] if figure.basis else []
        label = ", ".join(filter(None, [f"{figure.name}: {shown}", figure.basis]))
        return tappable(column([*lines, *basis], 0), label, figure.behind, width=width // across - 8)

    return ft.Row(
        [tile(figure) for figure in figures],
        wrap=True,
        spacing=8,
        run_spacing=14,
        vertical_alignment=ft.CrossAxisAlignment.START,
    )


def bar(share: float, color: ft.ColorValue = theme.GREEN) -> ft.Control:
    """A bar filled from the left, from 0 to 1. It only repeats what is said in words beside it."""
    filled = round(100 * min(max(share, 0), 1))
    pieces = ((filled, color), (100 - filled, None))
    return ft.Container(
        ft.Row(
            [ft.Container(bgcolor=fill, border_radius=4, expand=size) for size, fill in pieces if size],
            spacing=0,
        ),
        height=8,
        bgcolor=theme.PANEL,
        border_radius=4,
    )


def bar_row(name: str, value: str, drawn: ft.Control, basis: str, behind: Handler) -> ft.Control:
    figure = ft.Row([text(name, 15, font=theme.MEDIUM, expand=True), text(value, 15, font=theme.BOLD)])
    return tappable(column([figure, drawn, muted(basis, 13)], 4), f"{name}: {value}. {basis}", behind)
