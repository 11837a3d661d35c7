"""Figures laid out to be read at a glance: counts, shares and tables."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.text.imports import totals_text
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session

from .frame import column, content_width, spread
from .text import column_names, heading, labelled, muted, text, width_of

NO_FIGURE = "–"
CARD_INSET = 30
HAIRLINE = theme.HAIRLINE
_LEAST_NAME = 11


def games_text(t: Translator, games: int) -> str:
    return t.plural("{n} game", "{n} games", games)


def share_text(t: Translator, part: int, whole: int) -> str:
    return t("{percent}%", percent=round(100 * part / whole)) if whole else NO_FIGURE


def counted_heading(title: str, count: str) -> ft.Control:
    return spread(heading(title), muted(count))


def side_by_side(
    ui: Session, names: tuple[str, ...], rows: Sequence[tuple[str, Sequence[int]]]
) -> ft.Control:
    """A table with a column for each name. Where the names need the width, a caption goes above its row."""
    width = (content_width(ui) - CARD_INSET) / ui.viewport.text_scale
    beside = width >= 110 + 52 * len(names) and all(
        width_of(name) * _LEAST_NAME <= width / (len(names) + 2) - 4 for name in names
    )
    space = width / (len(names) + 2 * beside) - 4

    def line(caption: str, cells: Sequence[str], size: float) -> ft.Control:
        values: list[ft.Control] = [
            text(cell, size, font=theme.MEDIUM, text_align=ft.TextAlign.CENTER, no_wrap=True, expand=1)
            for cell in cells
        ]
        if beside:
            return ft.Row([muted(caption, expand=2), *values], spacing=0)
        above = [muted(caption, 13, text_align=ft.TextAlign.CENTER)] if caption else []
        return column([*above, ft.Row(values, spacing=0)], 0)

    size, headings = column_names(names, 14, space)
    lines: list[ft.Control] = [ft.Semantics(content=line("", headings, size), exclude_semantics=True)]
    for caption, values in rows:
        figures = line(caption, [str(value) for value in values], 17)
        lines += [
            ft.Divider(height=1, color=HAIRLINE),
            labelled(figures, f"{caption}: {totals_text(names, values)}"),
        ]
    return column(lines, 7)
