"""Paste a game: a link to a game, a group or a table, or cells that were copied from a spreadsheet."""

import re

import flet as ft

from tusen_scorer.formats.link import PREFIX, find_links, read_link
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.ui.shell.routes import screen_at
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.dialogs import text_field
from tusen_scorer.ui.widgets.frame import frame, warning
from tusen_scorer.ui.widgets.sharing import is_secure
from tusen_scorer.ui.widgets.text import muted, text

from .checking import CheckScreen
from .link import LinkScreen


class PasteScreen(Screen):
    """One link, alone or in a message, is opened. Several links, or cells, are checked as a file is."""

    parent = "/import"

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        if not ui.may_write:
            raise Refusal("watching_only")
        self._clipboard = ft.Clipboard()
        self._typed = self._trouble = ""

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        paste = button(t("Paste what is copied"), ui.on(self._paste), icon=ft.Icons.CONTENT_PASTE)
        body = [
            text(t("Copy a game's link, or the whole message that it came in, and paste it here.")),
            muted(t("Cells from a spreadsheet work too. Copy the row of names with them.")),
            *([paste] if is_secure(ui) else []),
            text_field(t("Link or cells"), self._typed, self._type, multiline=True, min_lines=2, max_lines=4),
            *([warning(self._trouble)] if self._trouble else []),
            button(t("Open it"), ui.on(lambda: self._open(self._typed)), "outlined"),
        ]
        return frame(ui, t("Paste a game"), body)

    def _type(self, typed: str) -> None:
        self._typed = typed

    async def _paste(self) -> None:
        try:
            copied = await self._clipboard.get() or ""
        except (RuntimeError, TimeoutError):
            self._trouble = self.t(
                "This browser keeps its clipboard to itself. Paste into the field instead."
            )
        else:
            self._open(copied)

    def _open(self, pasted: str) -> None:
        ui, links, self._trouble = self.ui, find_links(pasted), ""
        # It gets no address, since a secret in a path would be sent to the server.
        if (live := re.search(r"/(join|guest)/[0-9][\w-]*", pasted)) and not links:
            screen = screen_at(ui, live[0])
            screen.route = None
            ui.push(screen)
            return
        if len(links) > 1 or (not links and len(pasted.strip().splitlines()) > 1):
            ui.push(CheckScreen(ui, [(self.t("Pasted text"), pasted.encode(errors="replace"))]))
            return
        try:
            read_link(pasted)
        except Refusal as refusal:
            self._trouble = ui.error_text(refusal)
        else:
            # It gets no address, since on a server that would be a path too long to reload.
            ui.push(LinkScreen(ui, links[0].removeprefix(PREFIX)))
