"""Handing a link to another phone: as a code to scan, through the phone's other apps, or copied."""

import flet as ft

from tusen_scorer.formats.link import site_address
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, menu_row
from tusen_scorer.ui.widgets.dialogs import TextDialog
from tusen_scorer.ui.widgets.frame import card, content_width
from tusen_scorer.ui.widgets.qr_code import qr_code, qr_image
from tusen_scorer.ui.widgets.sharing import copy_button, is_secure, share_button
from tusen_scorer.ui.widgets.text import labelled, muted, text

_ABOVE_CODE = 80
"""The top bar and the margins, which a code must leave room for in a low window."""


def site_of(ui: Session) -> str:
    """The address of the offline app, which a link begins with. Any other host has to be told it."""
    return ui.host.site or ui.device.preferences.site


class HandedLink:
    """A link with its code, which is slow to make: make one in `load`. Only a web address gets a code."""

    def __init__(self, ui: Session, link: str) -> None:
        self._ui, self.link = ui, link
        self._has_site = link.startswith("http")
        self._code = qr_code(link) if self._has_site else None

    def view(self, code_label: str, widest: float) -> list[ft.Control]:
        ui, t = self._ui, self._ui.t
        ask = ui.on(ui.open, TextDialog(ui, t("Address of the offline app"), site_of(ui), self._keep_site))
        if self._has_site:
            parts = self._code_or_why_not(code_label, widest)
        else:
            need = text(t("A code for a phone's camera needs the web address of the offline app."))
            instead = [muted(t("Without it, the other phone opens the link with “Paste a game”."))] * bool(
                self.link
            )
            parts = [card([need, button(t("Give the address"), ask, "outlined"), *instead])]
        if self.link:
            parts += [share_button(ui, t("Share the link"), self.link)] if is_secure(ui) else []
            parts.append(copy_button(ui, t("Copy the link"), self.link))
        if self._has_site and not ui.host.site:
            parts.append(menu_row(ft.Icons.LINK, t("Address of the offline app"), ask, site_of(ui)))
        return parts

    def _code_or_why_not(self, label: str, widest: float) -> list[ft.Control]:
        ui, t, code = self._ui, self._ui.t, self._code
        side = min(content_width(ui), ui.viewport.height - _ABOVE_CODE, widest)
        if code is None or not code.scans_at(side):
            return [card([text(t("This link is too long for a code that scans. Send it instead."))])]
        image = labelled(qr_image(code, side, ui.page.media.device_pixel_ratio or 1), label, image=True)
        return [
            ft.Container(image, alignment=ft.Alignment.CENTER),
            text(t("Point the other phone's camera at the code."), text_align=ft.TextAlign.CENTER),
        ]

    async def _keep_site(self, typed: str) -> None:
        site = typed.strip() and site_address(typed, as_folder=True)
        await self._ui.prefer(self._ui.device.preferences._replace(site=site))
