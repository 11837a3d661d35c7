"""A game's log, newest first, with whose phone made each change and a way to take it back."""

import flet as ft

from tusen_scorer.app import corrections
from tusen_scorer.app.versions import own_device, phone_names
from tusen_scorer.game.change import Change
from tusen_scorer.game.log import taken_back
from tusen_scorer.text.changes import logged_changes
from tusen_scorer.text.names import isolated
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.frame import empty_state, frame
from tusen_scorer.ui.widgets.text import text

from .change_cards import change_card
from .confirm import ConfirmScreen

_AT_A_TIME = 20


class LogScreen(Screen):
    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._game_id = game_id
        self._shown = _AT_A_TIME

    def load(self) -> None:
        game = self._game = self.ui.access.game(self._game_id)
        self._changes = logged_changes(game)[::-1]
        self._taken_back = taken_back(game)
        self._reversible = {
            change.id for change in self._changes[: self._shown] if corrections.way_back(game, change)
        }
        self._phones = self._phone_labels({change.device for change in game.changes} - {""})

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        body = [self._card(change) for change in self._changes[: self._shown]]
        if len(self._changes) > self._shown:
            body.append(button(t("Show earlier changes"), ui.on(self._show_more), "outlined"))
        nothing = t(
            "Nothing has been corrected or undone in this game. To correct a deal, tap its row on the sheet."
        )
        return frame(ui, t("Log of changes"), body or [empty_state(nothing)])

    def _card(self, change: Change) -> ft.Control:
        ui, t = self.ui, self.t
        last: list[ft.Control] = []
        if change.id in self._taken_back:
            last = [text(t("This was taken back."), 14, theme.AMBER, theme.MEDIUM)]
        elif change.id in self._reversible and ui.may_write:
            last = [button(t("Take back"), ui.on(self._take_back, change), "outlined", ft.Icons.UNDO)]
        return change_card(t, self._game, change, *last, phone=self._phones.get(change.device, ""))

    def _phone_labels(self, devices: set[str]) -> dict[str, str]:
        """What to call each device. A game that only this phone has written needs no such words."""
        t, own, names = self.t, own_device(self.ui.access), phone_names(self.ui.access)
        labels = {
            device: t("Phone: {name}", name=isolated(names[device]))
            if device in names
            else t("Another phone")
            for device in devices - {own}
        }
        return labels | {own: t("This phone")} if labels else {}

    def _show_more(self) -> None:
        self._shown += _AT_A_TIME
        self.load()

    def _take_back(self, change: Change) -> None:
        self.ui.push(ConfirmScreen(self.ui, self._game, corrections.taking_back(self._game, change)))
