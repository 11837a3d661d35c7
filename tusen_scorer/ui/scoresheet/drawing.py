"""What every part of the game screen needs in order to draw itself."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import flet as ft

from tusen_scorer.records.game import Game
from tusen_scorer.records.names import Names, side_names
from tusen_scorer.scoring.entries import Reseating
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.terms import suit_sign
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.text import fitting, short_names, suit_color, text, width_of

EDGE = 8
_FILLED: dict[str, Any] = {"bgcolor": theme.GREEN}
_OUTLINED: dict[str, Any] = {"border": ft.Border.all(1, theme.OUTLINE)}


class DrawingContext(NamedTuple):
    """A value, so that memoised parts can compare it."""

    t: Translator
    names: tuple[str, ...]
    table: Table
    width: float
    text_scale: float
    order: tuple[int, ...] = ()
    """The seats clockwise, once the players have changed places."""

    @property
    def sides(self) -> Sequence[str]:
        """Each side's name."""
        return side_names(self.names)

    @property
    def seats(self) -> Sequence[int]:
        """The seats from left to right."""
        return self.order or self.table.seats

    @property
    def columns(self) -> Sequence[int]:
        """The sides from left to right."""
        return [self.table.side_of(seat) for seat in self.seats[: self.table.mode.sides]]

    @property
    def column(self) -> float:
        """The width of one side's column."""
        return (self.width - 2 * EDGE) / self.table.mode.sides

    def line(
        self,
        words: str,
        size: float,
        color: ft.ColorValue = theme.INK,
        font: str = theme.REGULAR,
        within: float | None = None,
        italic: bool = False,
    ) -> ft.Text:
        """One line, shrunk to fit `within`. The device's text size is cancelled out: see `Measures.zoom`."""
        size = fitting(words, size, within) if within else size
        return text(words, size / self.text_scale, color, font, no_wrap=True, italic=italic)

    def words(
        self,
        words: str,
        size: float,
        color: ft.ColorValue = theme.INK,
        font: str = theme.REGULAR,
        **more: Any,
    ) -> ft.Text:
        """As `line`, but wrapping."""
        return text(words, size / self.text_scale, color, font, **more)

    def button(self, label: str, handler: Handler, width: float, filled: bool = False) -> ft.Control:
        """A button that keeps its size, for a panel of fixed height."""
        ink, box = (theme.ON_GREEN, _FILLED) if filled else (theme.INK, _OUTLINED)
        caption = self.line(label, 16, ink, theme.MEDIUM, width - 16)
        centre = ft.Alignment.CENTER
        return tappable(caption, label, handler, width=width, height=theme.TARGET, alignment=centre, **box)

    def short(self, size: float, width: float) -> tuple[str, ...]:
        return short_names(self.names, size, width)

    def short_sides(self, size: float, width: float) -> tuple[str, ...]:
        """Each side's name, cut to fit."""
        return self.short_by_side(size, width).sides

    def short_by_side(self, size: float, width: float) -> Names:
        """The names, cut so that each side's fits. A pair's two names are cut alike."""
        partners = self.table.mode.seats // self.table.mode.sides
        space = (width - (partners - 1) * width_of(" & ") * size) / partners
        whole = all(width_of(name) * size <= width for name in self.sides)
        return Names(self.names if whole else self.short(size, space), self.table.mode)

    def suits(self, suits: Iterable[str], size: float) -> list[ft.Control]:
        return [self.line(suit_sign(self.t, suit), size, suit_color(suit), theme.BOLD) for suit in suits]


def drawing_context(ui: Session, game: Game, width: float) -> DrawingContext:
    order = next((each.order for each in reversed(game.entries) if isinstance(each, Reseating)), ())
    return DrawingContext(ui.t, game.names, game.table, width, ui.viewport.text_scale, order)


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
