"""What lies over the screen: at most one dialog, and at most one notice."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

import flet as ft

from .taps import Handler

Dialog = Callable[[], ft.Control]
"""Draws a dialog. It may have an `on_keyboard`, and `closes_itself` if only the browser can close it."""

_NOTICE_SECONDS = 7


class Notice(NamedTuple):
    """A passing message, with one thing to do about it."""

    text: str
    trouble: bool = False
    action: str = ""
    handler: Handler | None = None


class Overlay:
    """Owns the dialog and the notice. It calls `redraw` when a notice goes away by itself."""

    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        self.dialog: Dialog | None = None
        self.notice: Notice | None = None

    def open(self, dialog: Dialog) -> None:
        """Show a dialog over the screen, in place of any other."""
        self.dialog, self.notice = dialog, None

    def close(self) -> None:
        self.dialog = None

    def tell(
        self, text: str, trouble: bool = False, action: str = "", handler: Handler | None = None
    ) -> None:
        """Show a notice for some seconds, in place of any other. `action` labels a button for `handler`."""
        notice = self.notice = Notice(text, trouble, action, handler)
        asyncio.get_running_loop().call_later(_NOTICE_SECONDS * (1 + trouble), self._fade, notice)

    def dismiss(self) -> None:
        self.notice = None

    def _fade(self, notice: Notice) -> None:
        if self.notice is notice:
            self.dismiss()
            self._redraw()
