"""The browser's address bar and its Back button."""

from contextlib import suppress
from typing import Literal

import flet as ft

from .background import in_background
from .routes import HOME

_LINKS = ("/link/", "/join/", "/guest/")


class AddressBar:
    """Keeps the screen's route in the address, so that a reload or a new session returns to it.

    Flet can add to the browser's history but not replace or leave it, so this mirrors that history to
    tell the browser's Back from other moves. The app then goes back its own way, and never to a form
    that was already sent.
    """

    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self._history = [page.route]
        self._unconfirmed: list[str] = []
        self._shown = page.route
        self._page_drawn = False
        self._kept_link = ""

    def page_drawn(self) -> None:
        """Note that the browser has drawn a screen. No address is sent before that.

        While it draws its first screen, Flutter returns to the address that it began with, and that move
        would be taken for Back.
        """
        if not self._page_drawn:
            self._page_drawn = True
            for route in self._unconfirmed:
                in_background(self._push, route)

    def show(self, route: str) -> None:
        # Adding the list again after a Back from it would trap the button, which should leave the app.
        stays_home, self._shown = self._shown == route == HOME, route
        if route != self._history[-1] and not stays_home:
            self._history = [*self._history[-20:], route]
            self._unconfirmed.append(route)
            if self._page_drawn:
                in_background(self._push, route)

    def link_kept(self) -> None:
        """Note that the link in the present address has been taken in, so that Back passes over it."""
        self._kept_link = self._shown

    def moved(self, route: str) -> Literal["back", "elsewhere"] | None:
        """Note that the browser has come to this route, and say how. None if the app sent it there."""
        if route in self._unconfirmed:
            del self._unconfirmed[: self._unconfirmed.index(route) + 1]
            return None
        if route == self._history[-1]:
            return None
        # What lay before the first address is not known. A new link is opened however it came.
        is_new_link = route.startswith(_LINKS) and route != self._kept_link
        went_back = self._history[-2:-1] in ([], [route]) and not is_new_link
        self._history = [*(self._history[:-2] if went_back else self._history), route]
        return "back" if went_back else "elsewhere"

    def reconnected(self) -> bool:
        """Whether the page came back at another address than it left."""
        self._unconfirmed.clear()
        if self._page.route == self._history[-1]:
            return False
        # Flet goes on to report that address as a move, which must not be taken for Back.
        self._history, self._unconfirmed = [self._page.route], [self._page.route]
        self._shown = self._page.route
        return True

    async def _push(self, route: str) -> None:
        with suppress(RuntimeError):
            await self._page.push_route(route)
