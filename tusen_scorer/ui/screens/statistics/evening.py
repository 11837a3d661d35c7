"""One evening: its standings, ready to share as a picture, and its games."""

import flet as ft

from tusen_scorer.app.contest import contest_of
from tusen_scorer.app.games import summaries
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.evenings import evening_of, period_of
from tusen_scorer.text.statistics import day_text, finished_text
from tusen_scorer.ui.screens.common.game_cards import Pages, listed_game
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, icon_button
from tusen_scorer.ui.widgets.figures import counted_heading, games_text
from tusen_scorer.ui.widgets.frame import content_width, empty_state, frame

from .choices import rank_button
from .pictures import share_picture, standings_picture
from .standings import StandingsScreen

_GAMES_AT_A_TIME = 10


class EveningScreen(Screen):
    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self._game_id = game_id
        self._pages = Pages(_GAMES_AT_A_TIME)

    def load(self) -> None:
        if (evening := evening_of(summaries(self.ui.access), self._game_id)) is None:
            raise Refusal("no_such_game", value=self._game_id)
        self._evening, self._by = evening, contest_of(self.ui.access).evenings_by

    def view(self) -> ft.Control:
        ui, t, evening = self.ui, self.t, self._evening
        games = [
            counted_heading(t("Games"), games_text(t, len(evening.games))),
            *(
                listed_game(ui, game, number=evening.number_of(game))
                for game in self._pages.of(evening.games)
            ),
            *self._pages.more(ui, evening.games),
        ]
        last = next((game for game in evening.games if game.winners), None)
        if last is None:
            waiting = empty_state(t("The standings begin when a game is finished."))
            return frame(ui, t("The evening"), [waiting, *games])
        more = icon_button(ft.Icons.LEADERBOARD_OUTLINED, t("Standings"), ui.on(self._more), theme.ON_FELT)
        share = ui.on(share_picture, ui, t("Picture of the standings"), str(evening.day or ""), self._picture)
        buttons = [
            button(t("Share"), share, "outlined", expand=True),
            button(t("Play again"), ui.on(ui.go, game_route(last.id, "next")), expand=True),
        ]
        body = [self._picture(content_width(ui)), ft.Row([rank_button(ui, period_of(evening), self._by)])]
        return frame(ui, t("The evening"), body + games, [more] if evening.day else [], ft.Row(buttons))

    def _picture(self, width: float) -> ft.Control:
        t, evening, by = self.t, self._evening, self._by
        title, games = day_text(t, evening.day), finished_text(t, evening.finished)
        return standings_picture(self.ui, title, games, evening.ranked(by), by, width)

    def _more(self) -> None:
        self.ui.push(StandingsScreen(self.ui, period_of(self._evening)))
