"""One open page, as its screens see it: the archive, the language, the window, and the ways to move on."""

import inspect
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import flet as ft

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.game.players import Player
from tusen_scorer.group.groups import Groups
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import translator

from . import theme
from .address import AddressBar
from .device import Device, Preferences
from .focus import KeyFocus
from .host import Host
from .navigator import Navigator, Shown
from .overlay import Dialog, Notice, Overlay
from .routes import HOME, game_route, screen_at
from .taps import DOUBLE_TAP_SECONDS, Handler, TapGuard
from .viewport import Viewport

if TYPE_CHECKING:
    from tusen_scorer.group.member import Member

__all__ = ["DOUBLE_TAP_SECONDS", "Dialog", "Handler", "Notice", "Session"]

_log = logging.getLogger(__name__)


class Session:
    """What screens know as `ui`. Call `redraw` after changing anything that is shown.

    The `navigator` owns the screens, the `overlay` the dialog and the notice, and `taps` drops double taps.
    Their everyday verbs are offered here, so that a screen writes `ui.go` and `ui.open`.
    """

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
        self.overlay = Overlay(self.redraw_if_open)
        self.navigator = Navigator(self.overlay, lambda route: screen_at(self, route), lambda: self.home)
        self.taps = TapGuard(lambda: (self.screen, self.dialog), self.redraw_if_open)
        self.go, self.push, self.play = self.navigator.go, self.navigator.push, self.navigator.play
        self.open, self.close = self.overlay.open, self.overlay.close
        self.on_switch: Callable[[], None] = lambda: None
        """Called when another archive has been chosen."""
        self.tell, self.dismiss = self.overlay.tell, self.overlay.dismiss

    @property
    def screen(self) -> Shown:
        return self.navigator.screen

    @property
    def dialog(self) -> Dialog | None:
        return self.overlay.dialog

    @property
    def notice(self) -> Notice | None:
        return self.overlay.notice

    @property
    def screen_notice(self) -> Notice | None:
        """The notice for the screen to draw. While a dialog is open, it is drawn above that instead."""
        return None if self.dialog else self.notice

    @property
    def home(self) -> str:
        return HOME if self.access.watching is None else game_route(self.access.watching)

    @property
    def may_write(self) -> bool:
        return self.access.watching is None

    @property
    def groups(self) -> Groups:
        """The device's groups and guests' links. A watcher is refused."""
        self.access.check_scorer()
        if self.host.groups is None:
            raise Refusal("watching_only")
        return self.host.groups

    @property
    def member(self) -> "Member | None":
        """This device as a member of the group that is shown. None for an archive that it alone has."""
        if self.host.groups and self.access.shared is not self.access.shared.own:
            with suppress(Refusal):
                return self.groups.member(self.access.shared)
        return None

    def switch_to(self, archive: SharedArchive, route: str = HOME) -> None:
        """Show another of the device's archives, from `route`. The device opens on it from now on."""
        self.access = replace(self.access, shared=archive)
        self.device.note(archive=archive.archive.group_id)
        self.on_switch()
        self.navigator.start_at(route)

    def colors(self, players: Sequence[Player], on_felt: bool = False) -> tuple[ft.ColorValue, ...]:
        """Each player's colour. Give a whole table at once, so that no two of it get the same one.

        A side's colour is that of its first player, so `colors(game.players)[side]` also holds for pairs.
        """
        # A watcher may not read the roster. Only its order is used, and nothing of it is shown.
        order = {player.id: place for place, player in enumerate(self.access.shared.archive.roster.players())}
        return theme.player_colors([order.get(player.id) for player in players], on_felt)

    def redraw(self) -> None:
        self.device.stay_awake(self.navigator.keeps_awake)
        self.address.show(self.navigator.route)
        self.changes.notify()

    def redraw_if_open(self) -> None:
        """As `redraw`, but does nothing once the page has closed. Timers use it."""
        with suppress(RuntimeError):
            self.redraw()

    def on(self, action: Callable[..., Any], *arguments: Any) -> Handler:
        """A handler for a tap, which does as `run` does. The second half of a double tap is dropped."""
        return self.taps.guarded((action, arguments), lambda: self.run(action, *arguments))

    async def run(self, action: Callable[..., Any], *arguments: Any) -> None:
        """Run an action, show any error that it raises as a notice, and redraw."""
        before = self.taps.top
        try:
            if inspect.isawaitable(result := action(*arguments)):
                await result
        except Exception as error:
            self.complain(error)
        if self.taps.top is not before:
            self.focus.forget()
            self.taps.raise_shield()
        self.redraw()

    def back(self) -> None:
        """Close the dialog, or else leave the screen."""
        if refusal := self.navigator.back():
            self.complain(refusal)

    def reload(self) -> None:
        """Read the archive again, and say why if the screen had to close."""
        if refusal := self.navigator.reload():
            self.complain(refusal)

    def complain(self, error: Exception) -> None:
        self.tell(self.error_text(error), trouble=True)

    def error_text(self, error: Exception) -> str:
        if isinstance(error, Refusal) and error.code == "no_such_game":
            return self.t("This game is not here. It may have been deleted.")
        if isinstance(error, Refusal):
            return refusal_text(self.t, error)
        _log.error("Unexpected error", exc_info=error)
        return self.t("Something went wrong. What was saved is safe.")

    async def prefer(self, preferences: Preferences) -> None:
        await self.device.prefer(preferences)
        self.apply_preferences()
        self.reload()

    def apply_preferences(self) -> None:
        preferences = self.device.preferences
        self.t = translator(self.device.language)
        self.viewport = self.viewport._replace(sheet_scale=theme.TEXT_SIZES.get(preferences.text_size, 1))
        modes = {mode.value: mode for mode in ft.ThemeMode}
        self.page.theme_mode = modes.get(preferences.theme, ft.ThemeMode.SYSTEM)
        locale = ft.Locale(self.t.language)
        self.page.locale_configuration = ft.LocaleConfiguration([locale], locale)
