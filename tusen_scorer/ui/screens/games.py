"""The list of games, running ones first."""

import flet as ft

from tusen_scorer.app.games import summaries
from tusen_scorer.ui.parts.buttons import button
from tusen_scorer.ui.parts.frame import frame
from tusen_scorer.ui.screen import Screen


class GamesScreen(Screen):
    def load(self) -> None:
        self._games = summaries(self.ui.visit)

    def view(self) -> ft.Control:
        ui = self.ui
        rows = [button(", ".join(each.names), ui.on(ui.play, each.id), "outlined") for each in self._games]
        return frame(ui, "Tusen", rows, footer=button(self.t("New game"), ui.on(ui.go, "/new")), back=False)
