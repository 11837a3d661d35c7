"""The games, or the deals, behind one figure."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import flet as ft

from tusen_scorer.app.games import summaries
from tusen_scorer.scoring.replay import Row
from tusen_scorer.stats.figures import Figures, figures_in
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.entries import row_title
from tusen_scorer.text.statistics import happenings
from tusen_scorer.ui.screens.common.game_cards import Pages, date_text, listed_game, open_game
from tusen_scorer.ui.screens.disputes.explanation import ExplanationScreen
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import at_least_target, tappable
from tusen_scorer.ui.widgets.figures import games_text
from tusen_scorer.ui.widgets.frame import card, column, frame
from tusen_scorer.ui.widgets.text import muted, text

_AT_A_TIME = 6


class Deals(NamedTuple):
    """The deals in which `count` finds something among this player's figures."""

    player_id: str
    count: Callable[[Figures], int]


def show_behind(ui: Session, title: str, games: Sequence[Summary], deals: Deals | None = None) -> Handler:
    return ui.on(lambda: ui.push(BehindScreen(ui, title, games, deals)))


class BehindScreen(Screen):
    """It lists the `games` or, given `deals`, those of them that have such deals, with each deal."""

    def __init__(self, ui: Session, title: str, games: Sequence[Summary], deals: Deals | None) -> None:
        super().__init__(ui)
        self._title, self._ids, self._deals = title, {game.id for game in games}, deals
        self._pages = Pages(_AT_A_TIME)

    def load(self) -> None:
        self._games = [game for game in summaries(self.ui.access) if game.id in self._ids and self._has(game)]
        self._rows_of = cache(self._find_rows)

    def view(self) -> ft.Control:
        ui = self.ui
        draw = self._deals_card if self._deals else lambda game: listed_game(ui, game)
        body = [muted(games_text(self.t, len(self._games))), *map(draw, self._pages.of(self._games))]
        return frame(ui, self._title, body + self._pages.more(ui, self._games))

    def _has(self, game: Summary) -> bool:
        if self._deals is None:
            return True
        seat = game.seat_of(self._deals.player_id)
        return seat is not None and self._deals.count(game.figures[seat]) > 0

    def _find_rows(self, game: Summary) -> list[Row]:
        """Only the games that are shown are replayed."""
        assert self._deals
        replay, seat = self.ui.access.game(game.id).replay(), game.seat_of(self._deals.player_id) or 0
        return [row for row in replay.rows if self._deals.count(figures_in(replay.table, [row], seat))]

    def _deals_card(self, game: Summary) -> ft.Control:
        ui, t, names = self.ui, self.t, game.result.names

        def line(first: str, second: str, font: str, handler: Handler) -> ft.Control:
            lines = column([text(first, 15, font=font), muted(second, 13)], 0, expand=True)
            padding = ft.Padding.symmetric(vertical=6)
            return tappable(at_least_target(lines), f"{first}. {second}", handler, padding=padding)

        def explain(entry_id: str) -> None:
            ui.push(ExplanationScreen(ui, game.id, entry_id))

        def deal(row: Row) -> ft.Control:
            first, *rest = happenings(t, row, names) or [""]
            title = ": ".join(filter(None, [row_title(t, row.entry, row.number), first]))
            return line(title, " · ".join(rest), theme.REGULAR, ui.on(explain, row.entry.id))

        when = " · ".join(filter(None, [game.details.title, date_text(t, game)]))
        top = line(when, ", ".join(names.sides), theme.BOLD, ui.on(open_game, ui, game))
        return card([top, *map(deal, self._rows_of(game))], 0)
