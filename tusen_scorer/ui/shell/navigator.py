"""The stack of open screens, and the moves between them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import flet as ft

from tusen_scorer.scoring.refusal import Refusal

from .overlay import Overlay
from .routes import HOME, game_route


class Shown(Protocol):
    """What the shell asks of a screen. `screen.Screen` explains each part."""

    route: str | None
    parent: str
    draws_notice: bool

    @property
    def keeps_awake(self) -> bool: ...

    def load(self) -> None: ...

    async def hear_group(self) -> bool: ...

    def close(self) -> None: ...

    def view(self) -> ft.Control: ...

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None: ...


class Navigator:
    """Owns the stack of screens. Moving to another screen closes the dialog.

    `screen_at` makes the screen for a route, and `home` gives the route at the bottom of the stack: the list
    of games for a scorer, and the watched game for a watcher.
    """

    def __init__(
        self, overlay: Overlay, screen_at: Callable[[str], Shown | None], home: Callable[[], str]
    ) -> None:
        self._overlay, self._screen_at, self._home = overlay, screen_at, home
        self._screens: list[Shown] = []
        self.trouble: Refusal | None = None
        """Why there is no screen to show. Each reload tries the home screen again."""

    @property
    def screen(self) -> Shown:
        return self._screens[-1]

    @property
    def route(self) -> str:
        """The route of the topmost screen that has one."""
        return next((screen.route for screen in reversed(self._screens) if screen.route), self._home())

    @property
    def keeps_awake(self) -> bool:
        """Whether to keep the display on: any open screen may want it, such as a game under its log."""
        return not self.trouble and any(screen.keeps_awake for screen in self._screens)

    def go(self, route: str, replace: bool = False) -> None:
        """Open a route, or return to it if it is below. With `replace`, Back skips the present screen."""
        routes = [screen.route for screen in self._screens]
        if route in routes:
            self._show(self._screens[: routes.index(route) + 1])
        elif screen := self._screen_at(route):
            below = self._screens[:-1] if replace else self._screens
            self._show([*([] if route == self._home() else below), screen])
        else:
            self.go(self._home())

    def push(self, screen: Shown) -> None:
        """Open a screen that has no route of its own."""
        self._show([*self._screens, screen])

    def play(self, game_id: str) -> None:
        """Open a game so that Back leads to the list."""
        self.go(game_route(game_id))
        self._keep([screen for screen in self._screens if screen.route == HOME or screen is self.screen])

    def start_at(self, route: str) -> None:
        """Open a route with nothing below it."""
        if screen := self._screen_at(route) or self._screen_at(self._home()):
            self._show([screen])

    def start_at_home(self) -> None:
        """Open the home screen with nothing below it, or set `trouble` if that is refused."""
        try:
            self.start_at(self._home())
        except Refusal as refusal:
            self.trouble = refusal
            self._overlay.close()
            self._overlay.dismiss()

    def close_all(self) -> None:
        """Tell every screen that the page is gone."""
        for screen in self._screens:
            screen.close()

    def back(self) -> Refusal | None:
        """Close the dialog, or else leave the screen. Returns what `reload` does, for the screen below."""
        if dialog := self._overlay.dialog:
            if not getattr(dialog, "closes_itself", False):
                self._overlay.close()
        elif len(self._screens) > 1:
            self._keep(self._screens[:-1])
            return self.reload()
        elif self.screen.route != self._home():
            try:
                self.go(self._home() if self._is_watching else self.screen.parent, replace=True)
            except Refusal:
                self.go(self._home())
        return None

    def reload(self) -> Refusal | None:
        """Read the archive again. A screen whose game is gone gives way to the one below, and returns why."""
        for screen in self._screens[:-1]:
            if screen.keeps_awake:
                with suppress(Refusal):
                    screen.load()
        if self.trouble:
            self.start_at_home()
            return None
        try:
            self.screen.load()
        except Refusal as refusal:
            if self._is_watching:
                self.start_at_home()
            if self.trouble:
                return None
            if self.screen.route != self._home():
                self._overlay.close()
                self.back()
            return refusal
        return None

    @property
    def _is_watching(self) -> bool:
        return self._home() != HOME

    def _show(self, screens: list[Shown]) -> None:
        screens[-1].load()
        self._keep(screens)
        self.trouble = None
        self._overlay.close()

    def _keep(self, screens: list[Shown]) -> None:
        left, self._screens = [screen for screen in self._screens if screen not in screens], screens
        for screen in left:
            screen.close()
