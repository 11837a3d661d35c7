"""Long lists, drawn a page at a time, and a game as one of their items."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import flet as ft

from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.session import Session

from .buttons import button
from .frame import content_width
from .memo import memoised
from .scoreline import game_card

Item = TypeVar("Item")
Opener = Callable[[Session, Summary], object]


class Pages:
    """How much of a long list is shown: `size` items at first, and that many more for each tap."""

    def __init__(self, size: int) -> None:
        self._size = self._shown = size

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[: self._shown]

    def more(self, ui: Session, items: Sequence[object]) -> list[ft.Control]:
        """The button for the next page, if there is one."""
        if (left := len(items) - self._shown) <= 0:
            return []
        return [button(ui.t("Show more ({number} left)", number=left), ui.on(self._turn), "outlined")]

    def rewind(self) -> None:
        self._shown = self._size

    def _turn(self) -> None:
        self._shown += self._size


def open_game(ui: Session, summary: Summary) -> None:
    if summary.state == "running":
        ui.play(summary.id)
    else:
        ui.go(game_route(summary.id, "summary"))


def listed_game(
    ui: Session,
    summary: Summary,
    opener: Opener = open_game,
    caution: str = "",
    inset: float = 0,
    number: int = 0,
) -> ft.Control:
    """A game's card, as wide as the frame's body less `inset`. `number` is its place in its evening."""
    width = content_width(ui) - inset
    return _listed_game(ui, ui.t, summary, width, ui.viewport.text_scale, opener, caution, number)


@memoised
def _listed_game(
    ui: Session,
    t: Translator,
    summary: Summary,
    width: float,
    text_scale: float,
    opener: Opener,
    caution: str,
    number: int,
) -> ft.Control:
    return game_card(t, summary, width, text_scale, ui.on(opener, ui, summary), caution, number)
