"""The one question before a device's first game: which pad suits the table."""

from collections.abc import Callable

import flet as ft

from tusen_scorer.ui.scoresheet.drawing import DrawingContext
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.frame import column


def pad_question(drawing: DrawingContext, answer: Callable[[str], Handler]) -> ft.Control:
    """It stands in the pad's place. `answer` makes the handler for `said` or `cards`."""
    t, space = drawing.t, drawing.width - 24

    def option(pad: str, title: str, example: str, how: str) -> ft.Control:
        lines = [
            drawing.line(title, 17, theme.GREEN, theme.BOLD, space - 26),
            drawing.words(example, 14, italic=True),
            drawing.words(how, 13, theme.MUTED),
        ]
        return tappable(
            column(lines, 2),
            f"{title}. {example} {how}",
            answer(pad),
            bgcolor=theme.KEY,
            border=ft.Border.all(1, theme.OUTLINE),
            padding=ft.Padding.symmetric(horizontal=12, vertical=8),
        )

    title = drawing.line(t("How does your table give its scores?"), 18, font=theme.BOLD, within=space)
    parts = [
        ft.Semantics(content=title, header=True, container=True),
        option(
            "said",
            t("The table says its scores"),
            t("“I have 140, she has 20, and he made it.”"),
            t("Rounded, with the marriages in. One tap for each."),
        ),
        option(
            "cards",
            t("The app adds up cards and marriages"),
            t("“I have 38 in cards, and the ♥ marriage.”"),
            t("The app rounds, and tells whether the bid is made."),
        ),
        drawing.words(t("One tap on the pad switches for any deal."), 13, theme.MUTED),
    ]
    return ft.Container(column(parts), padding=12)
