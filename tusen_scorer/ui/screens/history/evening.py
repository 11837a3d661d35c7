"""One evening: its standings, ready to share as a picture, and its games."""

from functools import partial

import flet as ft

from tusen_scorer.app.games import summaries
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.evenings import evening_of
from tusen_scorer.stats.occasions import period_of
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, icon_button
from tusen_scorer.ui.widgets.figures import counted_heading, games_text
from tusen_scorer.ui.widgets.frame import content_width, empty_state, frame
from tusen_scorer.ui.widgets.game_list import Pages, listed_game
from tusen_scorer.ui.widgets.picture import picture_dialog

from .evening_panel import evening_panel

_GAMES_AT_A_TIME = 10


class EveningScreen(Screen):
    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self._game_id = game_id
        self._pages = Pages(_GAMES_AT_A_TIME)

    def load(self) -> None:
        if (evening := evening_of(summaries(self.ui.access), self._game_id)) is None:
            raise Refusal("no_such_game", value=self._game_id)
        self._evening = evening

    def view(self) -> ft.Control:
        ui, t, evening = self.ui, self.t, self._evening
        games = [
            counted_heading(t("Games"), games_text(t, len(evening.games))),
            *(
                listed_game(ui, each, number=evening.number_of(each))
                for each in self._pages.of(evening.games)
            ),
            *self._pages.more(ui, evening.games),
        ]
        last = next((each for each in evening.games if each.winners), None)
        if last is None:
            waiting = empty_state(t("The standings begin when a game is finished."))
            return frame(ui, t("The evening"), [waiting, *games])
        statistics = icon_button(
            ft.Icons.LEADERBOARD_OUTLINED, t("Statistics"), ui.on(self._open_statistics), theme.ON_FELT
        )
        buttons = [
            button(t("Share"), ui.on(ui.open, self._picture), "outlined", expand=True),
            button(t("Next game"), ui.on(ui.go, game_route(last.id, "next")), expand=True),
        ]
        panel = evening_panel(t, evening, content_width(ui), ui.viewport.text_scale)
        return frame(
            ui, t("The evening"), [panel, *games], [statistics] if evening.day else [], ft.Row(buttons)
        )

    def _picture(self) -> ft.Control:
        ui, evening = self.ui, self._evening
        draw = partial(evening_panel, ui.t, evening, text_scale=ui.viewport.text_scale)
        name = f"tusen-{evening.day}.png" if evening.day else "tusen.png"
        return picture_dialog(ui, ui.t("Picture of the standings"), name, draw)

    def _open_statistics(self) -> None:
        from tusen_scorer.ui.screens.statistics.standings import StatsScreen

        self.ui.push(StatsScreen(self.ui, period_of(self._evening)))
