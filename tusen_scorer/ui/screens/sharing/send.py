"""Sending a game to another phone: its link as a QR code, and to share or copy."""

import flet as ft

from tusen_scorer.formats.link import site_address, write_link
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button, menu_row
from tusen_scorer.ui.widgets.dialogs import TextDialog
from tusen_scorer.ui.widgets.frame import card, content_width, frame
from tusen_scorer.ui.widgets.qr_code import qr_code, qr_image
from tusen_scorer.ui.widgets.sharing import copy_button, is_secure, share_button
from tusen_scorer.ui.widgets.text import labelled, muted, text

_WIDEST_CODE = 480
_ABOVE_CODE = 80
"""The top bar and the margins, which a code must leave room for in a low window."""


class SendScreen(Screen):
    """The link follows the game, so the code on the screen always holds the latest deal."""

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._game_id = game_id

    @property
    def _site(self) -> str:
        return self.ui.host.site or self.ui.device.preferences.site

    def load(self) -> None:
        self._link = write_link(self.ui.access.game(self._game_id), self._site)
        self._code = qr_code(self._link) if self._site else None

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        body = self._code_or_why_not() if self._site else [self._site_wanted()]
        if is_secure(ui):
            body.append(share_button(ui, t("Share the link"), self._link))
        body += [
            copy_button(ui, t("Copy the link"), self._link),
            muted(t("The link holds the whole game as it stands now. No server sees it or keeps it.")),
        ]
        if self._site and not ui.host.site:
            body.append(menu_row(ft.Icons.LINK, t("Address of the offline app"), self._ask(), self._site))
        return frame(ui, t("Send this game"), body)

    def _code_or_why_not(self) -> list[ft.Control]:
        ui, t, code = self.ui, self.t, self._code
        side = min(content_width(ui), ui.viewport.height - _ABOVE_CODE, _WIDEST_CODE)
        if code is None or not code.scans_at(side):
            return [card([text(t("This game is too long for a code that scans. Send the link instead."))])]
        image = qr_image(code, side, ui.page.media.device_pixel_ratio or 1)
        return [
            ft.Container(
                labelled(image, t("QR code of the game"), image=True), alignment=ft.Alignment.CENTER
            ),
            text(t("Point the other phone's camera at the code."), text_align=ft.TextAlign.CENTER),
        ]

    def _site_wanted(self) -> ft.Control:
        t = self.t
        return card(
            [
                text(t("A code for a phone's camera needs the web address of the offline app.")),
                button(t("Give the address"), self._ask(), "outlined"),
                muted(t("Without it, the other phone opens the link with “Paste a game”.")),
            ]
        )

    def _ask(self) -> Handler:
        dialog = TextDialog(self.ui, self.t("Address of the offline app"), self._site, self._keep_site)
        return self.ui.on(self.ui.open, dialog)

    async def _keep_site(self, typed: str) -> None:
        site = typed.strip() and site_address(typed, as_folder=True)
        await self.ui.prefer(self.ui.device.preferences._replace(site=site))
