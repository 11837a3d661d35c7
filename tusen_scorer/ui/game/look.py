"""What every part of the game screen needs in order to draw itself."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import flet as ft

from tusen_scorer.records.game import Game
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.terms import suit_sign
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui import theme
from tusen_scorer.ui.parts.text import fitting, short_names, suit_color, text
from tusen_scorer.ui.session import Session

EDGE = 8


class Look(NamedTuple):
    """A value, so that memoised parts can compare it."""

    t: Translator
    names: tuple[str, ...]
    table: Table
    width: float
    text_scale: float

    @property
    def column(self) -> float:
        """The width of one player's column."""
        return (self.width - 2 * EDGE) / len(self.names)

    def line(
        self,
        words: str,
        size: float,
        color: ft.ColorValue = theme.INK,
        font: str = theme.REGULAR,
        within: float | None = None,
        italic: bool = False,
    ) -> ft.Text:
        """One line, shrunk to fit `within`. The grid is fixed, so the device's text size is cancelled out."""
        size = fitting(words, size, within) if within else size
        return text(words, size / self.text_scale, color, font, no_wrap=True, italic=italic)

    def short(self, size: float, width: float) -> tuple[str, ...]:
        return short_names(self.names, size, width)

    def suits(self, suits: Iterable[str], size: float) -> list[ft.Control]:
        return [self.line(suit_sign(self.t, suit), size, suit_color(suit), theme.BOLD) for suit in suits]


def look_of(ui: Session, game: Game, width: float) -> Look:
    return Look(ui.t, game.names, game.table, width, ui.room.text_scale)


def abreast(controls: Iterable[ft.Control], spacing: float = 0, **box: Any) -> ft.Row:
    return ft.Row(list(controls), spacing=spacing, alignment=ft.MainAxisAlignment.CENTER, **box)


def stacked(controls: Iterable[ft.Control], spacing: float = 0, width: float | None = None) -> ft.Column:
    return ft.Column(
        list(controls),
        spacing=spacing,
        width=width,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )


def suits_of(marriages: Iterable[tuple[str, int]], seat: int) -> tuple[str, ...]:
    return tuple(suit for suit, owner in marriages if owner == seat)
