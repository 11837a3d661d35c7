"""Sending a game to another phone: its link as a QR code, and to share or copy."""

import flet as ft

from tusen_scorer.formats.link import write_link
from tusen_scorer.ui.screens.common.handing_on import HandedLink, site_of
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.frame import frame
from tusen_scorer.ui.widgets.text import muted

_WIDEST_CODE = 480


class SendScreen(Screen):
    """The link follows the game, so the code on the screen always holds the latest deal."""

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._game_id = game_id

    def load(self) -> None:
        ui = self.ui
        self._link = HandedLink(ui, write_link(ui.access.game(self._game_id), site_of(ui)))

    def view(self) -> ft.Control:
        t = self.t
        promise = muted(t("The link holds the whole game as it stands now. No server sees it or keeps it."))
        return frame(
            self.ui, t("Send this game"), [*self._link.view(t("QR code of the game"), _WIDEST_CODE), promise]
        )
