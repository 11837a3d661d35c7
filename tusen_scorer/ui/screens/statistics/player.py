"""One player: every figure for a period, head to head, partnerships, and renaming and merging."""

import flet as ft

from tusen_scorer.app.games import summaries
from tusen_scorer.app.players import games_of, known_players
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.careers import Career, HeadToHead, standings
from tusen_scorer.stats.occasions import up_to_date
from tusen_scorer.stats.partnerships import partnerships
from tusen_scorer.stats.search import ALL_TIME, Period, find
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import player_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import icon_button
from tusen_scorer.ui.widgets.figures import bar, bar_row, games_text
from tusen_scorer.ui.widgets.frame import card, empty_state, frame
from tusen_scorer.ui.widgets.game_list import Pages, listed_game
from tusen_scorer.ui.widgets.periods import period_button
from tusen_scorer.ui.widgets.text import heading, labelled, muted

from .career_cards import career_cards
from .partnerships import partnerships_card
from .player_menu import PlayerMenu


class PlayerScreen(Screen):
    parent = "/stats"

    def __init__(self, ui: Session, player_id: str, period: Period = ALL_TIME) -> None:
        super().__init__(ui)
        self.route = player_route(player_id)
        self._player_id, self._period = player_id, period
        self._rival_pages, self._pair_pages, self._game_pages = Pages(8), Pages(5), Pages(5)

    def load(self) -> None:
        access, player_id = self.ui.access, self._player_id
        if (player := next((each for each in known_players(access) if each.id == player_id), None)) is None:
            raise Refusal("no_such_player")
        self._player = player
        self._all = summaries(access)
        self._period = up_to_date(self._period, self._all)
        self._games = find(games_of(access, player_id), period=self._period)
        self._pairs = [each for each in partnerships(self._games) if player in each.players]
        careers = standings(find(self._all, period=self._period))
        self._career = next((each for each in careers if each.player.id == player_id), None)

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        body = [period_button(ui, self._all, self._period, self._choose)]
        if career := self._career:
            body += [
                *career_cards(ui, career),
                *([self._head_to_head(career)] if career.head_to_head else []),
                *([partnerships_card(ui, self._pairs, self._pair_pages)] if self._pairs else []),
                heading(t("Games")),
                *(listed_game(ui, each) for each in self._game_pages.of(self._games)),
                *self._game_pages.more(ui, self._games),
            ]
        else:
            body.append(empty_state(t("No games in this period. Choose another.")))
        menu = ui.on(ui.open, PlayerMenu(ui, self._player).menu)
        edit = icon_button(ft.Icons.EDIT_OUTLINED, t("Rename or merge"), menu, theme.ON_FELT)
        return frame(ui, self._player.name, body, [edit])

    def _head_to_head(self, career: Career) -> ft.Control:
        t = self.t
        rivals = sorted(career.head_to_head.values(), key=lambda each: -each.games)
        return card(
            [
                heading(t("Head to head")),
                muted(
                    t(
                        "How often {name} finishes ahead of each, and how often behind.",
                        name=self._player.name,
                    )
                ),
                *map(self._rival, self._rival_pages.of(rivals)),
                *self._rival_pages.more(self.ui, rivals),
            ],
            12,
        )

    def _rival(self, met: HeadToHead) -> ft.Control:
        t, score = self.t, f"{met.ahead} – {met.behind}"
        wins = t("Wins: {own} against {other}", own=met.wins, other=met.other_wins)
        basis = f"{games_text(t, met.games)} · {wins}"
        row = bar_row(met.other.name, score, bar(met.ahead, met.games, met.behind), basis)
        return labelled(row, f"{met.other.name}: {score}. {basis}")

    def _choose(self, period: Period) -> None:
        self._period = period
        self.load()
