"""The statistics' first screen: the standings and partnerships of a period, and the all-time records."""

from collections.abc import Sequence
from math import inf

import flet as ft

from tusen_scorer.app import tidying
from tusen_scorer.app.games import summaries
from tusen_scorer.app.tidying import players_without_games
from tusen_scorer.game.players import Player
from tusen_scorer.stats.careers import FIRST_RATING, Career, partnerships, standings
from tusen_scorer.stats.evenings import up_to_date
from tusen_scorer.stats.records import Record, records_of
from tusen_scorer.stats.search import ALL_TIME, Period, find
from tusen_scorer.stats.standings import RankBy, places_of, placings
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.statistics import feat_name, holders_text, points_text, wins_text
from tusen_scorer.ui.screens.common.game_cards import Pages, date_text
from tusen_scorer.ui.screens.common.periods import period_button
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import at_least_target, button, icon_button, tappable
from tusen_scorer.ui.widgets.figures import (
    NO_FIGURE,
    bar,
    counted_heading,
    facts_text,
    games_text,
    named_figure,
    share_text,
)
from tusen_scorer.ui.widgets.frame import card, column, empty_state, frame
from tusen_scorer.ui.widgets.text import heading, muted, text

from .player import PlayerScreen, partnerships_card

_PLAYERS_AT_A_TIME, _PAIRS_AT_A_TIME = 15, 6


def records_card(ui: Session, records: Sequence[Record]) -> ft.Control:
    return card([heading(ui.t("All-time records")), *(_record(ui, each) for each in records)], 2)


def _record(ui: Session, record: Record) -> ft.Control:
    name, value = feat_name(ui.t, record.feat), plain(record.value)
    holders = f"{holders_text(record)} · {date_text(ui.t, record.game)}"
    lines = column([text(name, 15, font=theme.MEDIUM), muted(holders, 13)], 0, expand=True)
    return tappable(
        at_least_target(lines, text(value, 22, font=theme.BOLD, margin=ft.Margin.only(left=8))),
        f"{name}: {value}. {holders}",
        ui.on(ui.go, game_route(record.game.id, "summary")),
        padding=ft.Padding.symmetric(vertical=6),
    )


def idle_players_card(ui: Session, players: Sequence[Player]) -> list[ft.Control]:
    """The `players_without_games`, each with a button that removes them. Nothing if there are none."""
    t = ui.t

    async def remove(player: Player) -> None:
        await tidying.remove_player(ui.access, player.id)
        ui.tell(t("{name} is no longer offered.", name=player.name))

    def row(player: Player) -> ft.Control:
        label = t("Remove {name}", name=player.name)
        bin_button = icon_button(ft.Icons.DELETE_OUTLINE, label, ui.on(remove, player), theme.RED)
        return ft.Row([text(player.name, expand=True), bin_button])

    return [card([heading(t("Players with no games")), *map(row, players)], 0)] if players else []


class StatsScreen(Screen):
    def __init__(self, ui: Session, period: Period = ALL_TIME) -> None:
        super().__init__(ui)
        self._period = period
        self._pages, self._pair_pages = Pages(_PLAYERS_AT_A_TIME), Pages(_PAIRS_AT_A_TIME)
        self._all: Sequence[Summary] = ()

    def load(self) -> None:
        """The archive gives the same list until a game changes, and nothing is worked out again till then."""
        self._idle = players_without_games(self.ui.access)
        if (games := summaries(self.ui.access)) is not self._all:
            self._all, self._records = games, records_of(games)
            self._choose(up_to_date(self._period, games))

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        idle = idle_players_card(ui, self._idle)
        if not self._all:
            start = button(t("New game"), ui.on(ui.go, "/new"))
            waiting = empty_state(t("Play a game, and the standings begin."), start)
            return frame(ui, t("Statistics"), [waiting, *idle])
        body = [period_button(ui, self._all, self._period, self._choose), *self._standings()]
        if self._pairs:
            body.append(partnerships_card(ui, self._pairs, self._pair_pages))
        if self._records:
            body.append(records_card(ui, self._records))
        return frame(ui, t("Statistics"), body + idle)

    def _standings(self) -> list[ft.Control]:
        t = self.t
        if not self._careers:
            return [empty_state(t("No games in this period. Choose another."))]
        order = t("Most wins first, then most points: the sum of the final totals.")
        rating = t(
            "Everyone's rating starts at {rating}. It rises by finishing ahead of others, and most by "
            "finishing ahead of the higher rated. Unfinished games count for no win or loss.",
            rating=FIRST_RATING,
        )
        return [
            counted_heading(t("Standings"), games_text(t, len(self._games))),
            *map(self._standing, self._pages.of(self._careers)),
            *self._pages.more(self.ui, self._careers),
            muted(f"{order} {rating}", 13),
        ]

    def _standing(self, career: Career) -> ft.Control:
        t, name, place = self.t, career.player.name, self._places.get(career.player.id)
        if place:
            wins = wins_text(t, career.wins)
            share = share_text(t, career.wins, career.finished)
            facts = [
                t.plural("{share} of {n} game", "{share} of {n} games", career.finished, share=share),
                points_text(t, career.points),
                t("Rating: {rating}", rating=career.rating),
            ]
            label = ". ".join([f"{place}. {name}: {wins}", *facts])
        else:
            wins, facts = "", [t("No finished game")]
            label = f"{name}: {facts[0]}"
        ink, fill = (theme.ON_BRASS, theme.BRASS) if place == 1 else (theme.INK, theme.PANEL)
        badge = ft.Container(
            text(str(place or NO_FIGURE), 16 / self.ui.viewport.text_scale, ink, theme.BOLD),
            width=36,
            height=36,
            alignment=ft.Alignment.CENTER,
            bgcolor=fill,
            border_radius=18,
        )
        parts = [
            named_figure(name, wins, 17),
            bar(career.wins, career.finished),
            muted(facts_text(facts), 13),
        ]
        return tappable(
            ft.Row([badge, column(parts, 5, expand=True)], spacing=12),
            label,
            self.ui.on(self._open, career),
            padding=12,
            bgcolor=theme.KEY,
            border=ft.Border.all(1, theme.LINE),
            border_radius=16,
        )

    def _choose(self, period: Period) -> None:
        self._period, self._games = period, find(self._all, period=period)
        places = self._places = places_of(placings(standings(self._games), RankBy.WINS))
        self._careers = sorted(standings(self._games), key=lambda each: places.get(each.player.id, inf))
        self._pairs = partnerships(self._games)

    def _open(self, career: Career) -> None:
        self.ui.push(PlayerScreen(self.ui, career.player.id, self._period))
