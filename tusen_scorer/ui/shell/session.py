"""One open page: its screens, the dialog on top of them, its language, and its way into the archive."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

import flet as ft

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import translator

from .address import AddressBar
from .device import Device, Preferences
from .focus import KeyFocus
from .host import Host
from .routes import HOME, game_route, screen_at
from .viewport import Viewport

Handler = Callable[[], Awaitable[None]]
Dialog = Callable[[], ft.Control]
"""Draws a dialog. It may have an `on_keyboard`, and `closes_itself` if only the browser can close it."""

DOUBLE_TAP_SECONDS = 0.3
_NOTICE_SECONDS = 7
_log = logging.getLogger(__name__)


class Notice(NamedTuple):
    """A passing message, with one thing to do about it."""

    text: str
    trouble: bool = False
    action: str = ""
    handler: Handler | None = None


class Shown(Protocol):
    """What a session asks of a screen. `screen.Screen` explains each part."""

    route: str | None
    parent: str

    @property
    def keeps_awake(self) -> bool: ...

    @property
    def notice_top(self) -> float: ...

    @property
    def keys_room(self) -> tuple[float, float]: ...

    def load(self) -> None: ...

    def view(self) -> ft.Control: ...

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None: ...


class Session:
    """The state of one open page, which screens know as `ui`. Call `redraw` after changing it."""

    def __init__(self, page: ft.Page, access: ArchiveAccess, host: Host) -> None:
        self.page = page
        self.access = access
        self.host = host
        self.device = Device(page)
        self.address = AddressBar(page)
        self.focus = KeyFocus()
        self.changes = ft.Observable()
        self.t = translator("en")
        self.viewport = Viewport()
        self.dialog: Dialog | None = None
        self.notice: Notice | None = None
        self.trouble: Refusal | None = None
        """Why there is no screen to show. Each reload tries the home screen again."""
        self.shield: object | None = None
        """Set while the screen or its dialog is so new that a tap on it would be half of a double tap."""
        self._screens: list[Shown] = []
        self._busy: list[object] = []
        self._spent: object = None

    @property
    def screen(self) -> Shown:
        return self._screens[-1]

    @property
    def home(self) -> str:
        return HOME if self.access.watching is None else game_route(self.access.watching)

    @property
    def may_write(self) -> bool:
        return self.access.watching is None

    @property
    def keeps_awake(self) -> bool:
        """Whether to keep the display on: any open screen may want it, such as a game under its log."""
        return not self.trouble and any(each.keeps_awake for each in self._screens)

    @property
    def _top(self) -> object:
        return self.dialog or self.screen

    def redraw(self) -> None:
        self.device.stay_awake(self.keeps_awake)
        self.address.show(next((each.route for each in reversed(self._screens) if each.route), self.home))
        self.changes.notify()

    def redraw_if_open(self) -> None:
        """As `redraw`, but does nothing once the page has closed. Timers use it."""
        with suppress(RuntimeError):
            self.redraw()

    def on(self, action: Callable[..., Any], *arguments: Any) -> Handler:
        """A handler for a tap: run the action, show a refusal if it raises one, and redraw.

        A second tap is dropped while the action is running, or once it has led to another screen or dialog.
        """
        screen = self.screen

        async def handler() -> None:
            if (
                self.screen is not screen
                or (action, arguments) in self._busy
                or self._spent == (handler, self._top)
            ):
                return
            self._busy.append((action, arguments))
            top = self._top
            try:
                await self.run(action, *arguments)
            finally:
                self._busy.remove((action, arguments))
            self._spent = None if self._top is top else (handler, self._top)

        return handler

    async def run(self, action: Callable[..., Any], *arguments: Any) -> None:
        """Run an action, show any error that it raises as a notice, and redraw."""
        top = self._top
        try:
            if inspect.isawaitable(result := action(*arguments)):
                await result
        except Exception as error:
            self.complain(error)
        if self._top is not top:
            self.focus.forget()
            self.shield = object()
            asyncio.get_running_loop().call_later(DOUBLE_TAP_SECONDS, self._lower, self.shield)
        self.redraw()

    def complain(self, error: Exception) -> None:
        self.tell(self.error_text(error), trouble=True)

    def error_text(self, error: Exception) -> str:
        if isinstance(error, Refusal) and error.code == "no_such_game":
            return self.t("This game is not here. It may have been deleted.")
        if isinstance(error, Refusal):
            return refusal_text(self.t, error)
        _log.error("Unexpected error", exc_info=error)
        return self.t("Something went wrong. What was saved is safe.")

    def tell(
        self, text: str, trouble: bool = False, action: str = "", handler: Handler | None = None
    ) -> None:
        """Show a notice for some seconds, in place of any other. `action` labels a button for `handler`."""
        notice = self.notice = Notice(text, trouble, action, handler)
        asyncio.get_running_loop().call_later(_NOTICE_SECONDS * (1 + trouble), self._fade, notice)

    def dismiss(self) -> None:
        self.notice = None

    def open(self, sheet: Dialog) -> None:
        """Show a dialog over the screen, in place of any other."""
        self.dialog, self.notice = sheet, None

    def close(self) -> None:
        self.dialog = None

    def go(self, route: str, replace: bool = False) -> None:
        """Open an address, or return to it if it is below. With `replace`, Back skips this screen."""
        routes = [screen.route for screen in self._screens]
        if route in routes:
            self._show(self._screens[: routes.index(route) + 1])
        elif screen := screen_at(self, route):
            below = self._screens[:-1] if replace else self._screens
            self._show([*([] if route == self.home else below), screen])
        else:
            self.go(self.home)

    def start_at(self, route: str) -> None:
        """Open an address with nothing below it."""
        if screen := screen_at(self, route) or screen_at(self, self.home):
            self._show([screen])

    def start_at_home(self) -> None:
        """Open the home screen with nothing below it, or set `trouble` if that is refused."""
        try:
            self.start_at(self.home)
        except Refusal as refusal:
            self.trouble, self.dialog, self.notice = refusal, None, None

    def play(self, game_id: str) -> None:
        """Open a game so that Back leads to the list."""
        self.go(game_route(game_id))
        self._screens = [each for each in self._screens if each.route == HOME or each is self.screen]

    def push(self, screen: Shown) -> None:
        """Open a screen that has no address of its own."""
        self._show([*self._screens, screen])

    def back(self) -> None:
        """Close the dialog, or else leave the screen."""
        if self.dialog:
            if not getattr(self.dialog, "closes_itself", False):
                self.close()
        elif len(self._screens) > 1:
            self._screens.pop()
            self.reload()
        elif self.screen.route != self.home:
            try:
                self.go(self.screen.parent if self.may_write else self.home, replace=True)
            except Refusal:
                self.go(self.home)

    def reload(self) -> None:
        """Read the archive again. A screen whose game is gone gives way to the one below."""
        for each in self._screens[:-1]:
            if each.keeps_awake:
                with suppress(Refusal):
                    each.load()
        if self.trouble:
            self.start_at_home()
            return
        try:
            self._show(self._screens, keep_dialog=True)
        except Refusal as refusal:
            if not self.may_write:
                self.start_at_home()
            if self.trouble:
                return
            self.complain(refusal)
            if self.screen.route != self.home:
                self.close()
                self.back()

    async def prefer(self, preferences: Preferences) -> None:
        await self.device.prefer(preferences)
        self.apply_preferences()
        self.reload()

    def apply_preferences(self) -> None:
        self.t = translator(self.device.language)
        modes = {mode.value: mode for mode in ft.ThemeMode}
        self.page.theme_mode = modes.get(self.device.preferences.theme, ft.ThemeMode.SYSTEM)
        locale = ft.Locale(self.t.language)
        self.page.locale_configuration = ft.LocaleConfiguration([locale], locale)

    def _show(self, screens: list[Shown], keep_dialog: bool = False) -> None:
        screens[-1].load()
        self._screens, self.trouble = screens, None
        if not keep_dialog:
            self.close()

    def _fade(self, notice: Notice) -> None:
        if self.notice is notice:
            self.dismiss()
            self.redraw_if_open()

    def _lower(self, shield: object) -> None:
        if self.shield is shield:
            self.shield = None
            self.redraw_if_open()
