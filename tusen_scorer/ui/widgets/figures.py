"""Figures laid out to be read at a glance: side by side, as tiles and as bars."""

from collections.abc import Sequence
from typing import NamedTuple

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
_LEAST_TILE = 120
_LEAST_NAME = 11


class Tile(NamedTuple):
    name: str
    value: int | float | str | None
    basis: str = ""
    """What the figure rests on, where that is not what its card says."""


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


def tiles(ui: Session, figures: Sequence[Tile]) -> ft.Control:
    width = content_width(ui) - CARD_INSET
    across = min(max(int(width / ui.viewport.text_scale // _LEAST_TILE), 1), 4)

    def tile(figure: Tile) -> ft.Control:
        value = figure.value
        shown = NO_FIGURE if value is None else value if isinstance(value, str) else str(round(value))
        lines = [text(shown, 24, font=theme.BOLD), text(figure.name, 14)]
        basis = [muted(figure.basis, 12)] if figure.basis else []
        label = ", ".join(filter(None, [f"{figure.name}: {shown}", figure.basis]))
        return labelled(ft.Container(column([*lines, *basis], 0), width=width // across - 8), label)

    return ft.Row(
        [tile(figure) for figure in figures],
        wrap=True,
        spacing=8,
        run_spacing=14,
        vertical_alignment=ft.CrossAxisAlignment.START,
    )


def bar(part: int, whole: int, other: int = 0) -> ft.Control:
    """`part` from the left and `other` from the right. It only repeats what is said in words beside it."""
    pieces = ((part, theme.GREEN), (whole - part - other, None), (other, theme.OUTLINE))
    return ft.Container(
        ft.Row([ft.Container(bgcolor=fill, expand=size) for size, fill in pieces if size > 0], spacing=2),
        height=8,
        bgcolor=theme.PANEL,
        border_radius=4,
        clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
    )


def bar_row(name: str, value: str, drawn: ft.Control, basis: str) -> ft.Control:
    return column([named_figure(name, value, 15), drawn, muted(basis, 13)], 4)


def named_figure(name: str, value: str, size: float) -> ft.Control:
    """A figure at the right edge, beside a name that takes as many lines as it needs."""
    return ft.Row([text(name, size, font=theme.MEDIUM, expand=True), text(value, size, font=theme.BOLD)])


def facts_text(facts: Sequence[str]) -> str:
    """Short facts in a row, which breaks only between them."""
    return " · ".join(fact.replace(" ", "\N{NO-BREAK SPACE}") for fact in facts)
