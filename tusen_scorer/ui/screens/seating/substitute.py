"""Choosing who takes over a seat."""

import flet as ft

from tusen_scorer.app.seats import substituting
from tusen_scorer.ui.screens.disputes.confirm import ConfirmScreen
from tusen_scorer.ui.screens.setup.lineup_parts import name_chips, section, sections
from tusen_scorer.ui.screens.setup.player_picker import PlayerPicker
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.frame import frame
from tusen_scorer.ui.widgets.text import muted


class SubstituteScreen(Screen):
    """First who is replaced, then who comes. Naming the newcomer opens the preview."""

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self._game_id = game_id
        self._seat: int | None = None
        self._players = PlayerPicker(ui, self._propose)

    def load(self) -> None:
        self._game = self.ui.access.game(self._game_id)
        self._players.load()

    def view(self) -> ft.Control:
        ui, t, names = self.ui, self.t, self._game.names
        labels = [t("Replace: {name}", name=name) for name in names]
        leaving = [section(t("Who is replaced?")), name_chips(ui, names, self._seat, self._choose, labels)]
        coming = [
            section(t("Who takes the seat?")),
            muted(t("The new player takes over the total, and this game counts for them.")),
            self._players.field.view(autofocus=False),
            *self._players.chips(names),
        ]
        return frame(ui, t("Replace a player"), sections(leaving, [] if self._seat is None else coming))

    def _choose(self, seat: int) -> None:
        self._seat = seat

    def _propose(self, name: str) -> None:
        if self._seat is not None:
            self.ui.push(ConfirmScreen(self.ui, self._game, substituting(self._game, self._seat, name)))
