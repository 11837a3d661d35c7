"""Getting the offline app: a code and a link that hand it on, and the way to this device's home screen."""

import re
from collections.abc import Callable
from contextlib import suppress
from inspect import isawaitable

import flet as ft

from tusen_scorer.app.games import summaries
from tusen_scorer.text.translator import later
from tusen_scorer.ui.screens.common.handing_on import HandedLink, site_of
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.background import in_background
from tusen_scorer.ui.shell.host import Installation
from tusen_scorer.ui.shell.routes import HOME
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.frame import card, frame
from tusen_scorer.ui.widgets.sharing import copy_button
from tusen_scorer.ui.widgets.text import heading, muted, text

_WIDEST_CODE = 260
_OPEN_THE_ICON = (ft.Icons.TOUCH_APP, later("Open Tusen from its icon."))
_STEPS = {
    "ios": (
        (ft.Icons.IOS_SHARE, later("Tap the browser's Share button. It may be under “…”.")),
        (ft.Icons.ADD_BOX_OUTLINED, later("Choose “Add to Home Screen”.")),
        _OPEN_THE_ICON,
    ),
    "android": (
        (ft.Icons.MORE_VERT, later("Open the browser's menu.")),
        (ft.Icons.ADD_TO_HOME_SCREEN, later("Choose “Install app” or “Add to Home screen”.")),
        _OPEN_THE_ICON,
    ),
    "mac": ((ft.Icons.IOS_SHARE, later("In Safari's File menu, choose “Add to Dock”.")), _OPEN_THE_ICON),
    "computer": (
        (ft.Icons.INSTALL_DESKTOP, later("Click the install button at the end of the address bar.")),
        _OPEN_THE_ICON,
    ),
}
"""By `Installation.device`. A browser that is not here cannot install an app."""


class InstallScreen(Screen):
    """The app's address for a friend's phone, and the guide to the home screen unless it is there already."""

    parent = "/settings"

    def load(self) -> None:
        self._link = HandedLink(self.ui, site_of(self.ui))
        self._has_games = _has_games(self.ui)

    def view(self) -> ft.Control:
        ui, t, installation = self.ui, self.t, self.ui.host.installation
        body = [heading(t("On a friend's phone")), *self._link.view(t("QR code of the app"), _WIDEST_CODE)]
        if (
            installation
            and not installation.installed
            and (guide := _guide(ui, installation, self._has_games))
        ):
            body.append(card([heading(t("On this device")), *guide], 10))
        return frame(ui, t("Get the app"), body)


async def install_first(ui: Session, then: Callable[[], object] = lambda: None) -> None:
    """Run `then` at once where games are safe. Elsewhere, first lead the person to installing the app.

    The guide has no address of its own, so an icon that is added from it opens the link of the screen below.
    """
    installation = ui.host.installation
    if installation and not (installation.keeps_games or installation.postponed):
        ui.push(_InstallFirstScreen(ui, installation, then))
    elif isawaitable(result := then()):
        await result


class _InstallFirstScreen(Screen):
    """Goes on by itself once the browser keeps the games, or the person has chosen to stay in it."""

    def __init__(self, ui: Session, installation: Installation, then: Callable[[], object]) -> None:
        super().__init__(ui)
        self._installation, self._then = installation, then
        self._link = "" if ui.navigator.route == HOME else f"{ui.host.site}#{ui.navigator.route}"

    def load(self) -> None:
        self._has_games = _has_games(self.ui)
        if self._installation.keeps_games or self._installation.postponed:
            in_background(self.ui.run, self._go_on)

    async def _go_on(self) -> None:
        if self.ui.screen is self:
            self.ui.back()
            await install_first(self.ui, self._then)

    def view(self) -> ft.Control:
        ui, t, installation = self.ui, self.t, self._installation
        body = [
            text(t("This browser does not promise to keep your games. The installed app keeps them.")),
            card(_guide(ui, installation, self._has_games, self._link), 10),
        ]
        body += copy_for_icon(ui, self._link) if self._link else []
        stay = button(t("Continue in the browser"), ui.on(installation.ask, "postpone"), "plain")
        return frame(ui, t("Install Tusen"), body, footer=stay, back=bool(self._link))


def copy_for_icon(ui: Session, link: str) -> list[ft.Control]:
    """For a link that has opened in Safari: the way to an icon that is there already. Else it is empty."""
    installation = ui.host.installation
    if not installation or installation.installed or not installation.icon_is_apart:
        return []
    advice = ui.t("Is Tusen installed already? Copy the link, and tap “Open a copied link” there.")
    return [ft.Row([muted(advice, expand=True), copy_button(ui, ui.t("Copy"), link, "plain")], spacing=4)]


def copied_link_button(ui: Session) -> list[ft.Control]:
    """For the first screen of an installed app that no link opens, as on an iPhone. Else it is empty."""
    installation = ui.host.installation
    if not (installation and installation.installed and installation.icon_is_apart):
        return []
    label = ui.t("Open a copied link")
    return [button(label, ui.on(_open_copied_link, ui), "outlined", ft.Icons.CONTENT_PASTE)]


async def _open_copied_link(ui: Session) -> None:
    """The screen for pasting takes over if the clipboard is refused, or holds more than a link."""
    clipboard, copied = ft.Clipboard(), ""
    with suppress(RuntimeError, TimeoutError):
        copied = await clipboard.get() or ""
    link = re.fullmatch(r"\s*https?://[^\s#]+#(/\S+)\s*", copied)
    ui.go(link[1] if link else "/paste")


def _guide(ui: Session, installation: Installation, has_games: bool, link: str = "") -> list[ft.Control]:
    """The browser's own prompt where there is one, else the steps on this device."""
    t = ui.t
    if installation.can_prompt:
        return [button(t("Install"), ui.on(installation.ask, "prompt"), icon=ft.Icons.INSTALL_MOBILE)]
    if installation.device not in _STEPS:
        cannot = t("This browser cannot install apps, but you can allow it to keep the games.")
        allow = button(t("Allow it"), ui.on(installation.ask, "persist"))
        return [] if installation.persisted else [text(cannot), allow]
    parts = [_step(icon, t(words)) for icon, words in _STEPS[installation.device]]
    if link and installation.icon_is_apart:
        parts.append(muted(t("The icon opens this link by itself.")))
    if installation.device in ("ios", "android"):
        browser = "Safari" if installation.device == "ios" else "Chrome"
        parts.append(muted(t("If that choice is missing, open this page in {browser}.", browser=browser)))
    if has_games and installation.icon_is_apart:
        moving = t("The icon starts with no games. Take a backup here, and import it there.")
        parts += [text(moving, 15), button(t("Take a backup"), ui.on(ui.go, "/import"), "outlined")]
    return parts


def _step(icon: ft.IconData, words: str) -> ft.Control:
    return ft.Row([ft.Icon(icon, theme.GREEN, 26), text(words, expand=True)], spacing=12)


def _has_games(ui: Session) -> bool:
    return ui.may_write and bool(summaries(ui.access))
