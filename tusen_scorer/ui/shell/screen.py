"""The base class of every screen."""

import flet as ft

from tusen_scorer.text.translator import Translator

from .routes import HOME
from .session import Session


class Screen:
    """A screen holds its own state, reads the archive in `load`, and draws itself anew in `view`.

    Everything that can fail belongs in `load` or a handler, never in `view`.
    """

    route: str | None = None
    """Its address. None for a screen that is opened on top of another, and shares that one's."""
    parent: str = HOME
    """Where Back leads when the screen was opened by its address."""
    draws_notice = True
    """Whether `view` gives the notice a place, as `frame` does. Otherwise it gets room under the screen."""

    def __init__(self, ui: Session) -> None:
        self.ui = ui

    @property
    def t(self) -> Translator:
        return self.ui.t

    @property
    def keeps_awake(self) -> bool:
        """Whether the display should stay on while it is open."""
        return False

    def load(self) -> None:
        """Called before the screen shows, and again after anyone has written to the archive."""

    async def hear_group(self) -> bool:
        """Called when a group's status, a bid or a guest's game changes. Returns whether to draw again."""
        return False

    def close(self) -> None:
        """Called once the screen has been left for good."""

    def view(self) -> ft.Control:
        raise NotImplementedError

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None:
        """A key of a real keyboard, while no dialog is open."""
