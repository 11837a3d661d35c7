"""The Standings tab: the table of a period, its records and partnerships, and the past champions."""

from collections.abc import Sequence
from datetime import date
from functools import partial

import flet as ft

from tusen_scorer.app import tidying
from tusen_scorer.app.contest import contest_of, phone_owner
from tusen_scorer.app.games import summaries
from tusen_scorer.game.players import Player
from tusen_scorer.stats.careers import FIRST_RATING, partnerships, standings
from tusen_scorer.stats.evenings import up_to_date
from tusen_scorer.stats.records import Record, records_of
from tusen_scorer.stats.search import ALL_TIME, Period, find
from tusen_scorer.stats.seasons import Contest, champions, moves, season_of
from tusen_scorer.stats.standings import Placing, RankBy, placings
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.statistics import (
    below_line_text,
    feat_name,
    finished_text,
    holders_text,
    rank_figure,
    wins_of_text,
)
from tusen_scorer.ui.screens.common.game_cards import Pages, date_text
from tusen_scorer.ui.screens.common.periods import period_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import STANDINGS, game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import at_least_target, button, icon_button, tappable
from tusen_scorer.ui.widgets.figures import NO_FIGURE
from tusen_scorer.ui.widgets.frame import card, column, empty_state, frame
from tusen_scorer.ui.widgets.text import heading, muted, text

from .bars import bar
from .choices import period_button, rank_button, remembered_period
from .pictures import share_picture, standings_picture
from .player import PlayerScreen, partnerships_card
from .story import story_button

_PLAYERS_AT_A_TIME, _PAIRS_AT_A_TIME = 15, 4


class StandingsScreen(Screen):
    """With no `period` it is the tab, and opens on the period that was chosen last."""

    def __init__(self, ui: Session, period: Period | None = None) -> None:
        super().__init__(ui)
        self._is_tab = period is None
        self._period = period or remembered_period(ui, summaries(ui.access))
        self._pages, self._pair_pages = Pages(_PLAYERS_AT_A_TIME), Pages(_PAIRS_AT_A_TIME)
        self._all: Sequence[Summary] = ()
        self._contest = Contest()

    def load(self) -> None:
        """The archive gives the same list until a game changes, and nothing is worked out again till then."""
        access = self.ui.access
        self._idle, self._me = tidying.players_without_games(access), phone_owner(access)
        games, contest = summaries(access), contest_of(access)
        if games is not self._all or contest != self._contest:
            self._all, self._contest = games, contest
            self._champions = champions(games, contest, date.today())
            self._choose(up_to_date(self._period, games))

    def _choose(self, period: Period) -> None:
        self._period, self._by = period, self._contest.rank_by(period)
        self._games = find(self._all, period=period)
        self._placings = placings(standings(self._games), self._by)
        self._pairs, self._records = partnerships(self._games), records_of(self._games)
        is_running = not period.games and (period.last or date.max) >= date.today()
        self._moves = moves(self._games, self._by) if is_running else {}

    def view(self) -> ft.Control:
        ui, t, period = self.ui, self.t, self._period
        tab, idle = STANDINGS if self._is_tab else None, idle_players_card(ui, self._idle)
        if not self._all:
            start = button(t("New game"), ui.on(ui.go, "/new"))
            waiting = empty_state(t("Play a game, and the standings begin."), start)
            return frame(ui, t("Standings"), [waiting, *idle], tab=tab)
        season, has_results = season_of(period), any(game.winners for game in self._games)
        choosers = [period_button(ui, self._all, period, self._choose), rank_button(ui, period, self._by)]
        body = [ft.Row(choosers, spacing=8), *self._lead(), self._table()]
        if season and has_results:
            body.append(story_button(ui, season))
        if self._records:
            body.append(card([heading(t("Records")), *(_record(ui, one) for one in self._records)], 2))
        if self._pairs:
            body.append(partnerships_card(ui, self._pairs, self._games, self._pair_pages))
        share = icon_button(ft.Icons.SHARE, t("Share"), ui.on(self._share), theme.ON_FELT)
        return frame(ui, t("Standings"), body + self._past() + idle, [share] * has_results, tab=tab)

    def _lead(self) -> list[ft.Control]:
        """The champion of a season that is over, and the place of the phone's owner."""
        t, season, parts = self.t, season_of(self._period), []
        if season and (first := self._champions.get(season)):
            words = t("Champion: {name}", name=_names(first))
            parts.append(_banner(ft.Icons.EMOJI_EVENTS, words, self._opener(first[0].player), is_brass=True))
        for place, career in self._placings:
            if career.player == self._me:
                name = career.player.name
                words = t("{name}, you are in place {place}", name=name, place=place) if place else name
                parts.append(_banner(ft.Icons.PERSON, words, self._opener(career.player), is_brass=False))
        return parts

    def _table(self) -> ft.Control:
        ui, t = self.ui, self.t
        if not self._placings:
            ever = button(t("All time"), ui.on(self._choose, ALL_TIME), "outlined")
            return empty_state(t("No games in this period. Choose another."), ever)
        rows: list[ft.Control] = []
        for at, placing in enumerate(self._pages.of(self._placings)):
            if at and not placing.place and self._placings[at - 1].place:
                fewest = self._by.fewest_games(placing.career for placing in self._placings)
                rows += [ft.Divider(height=12, color=theme.OUTLINE), muted(below_line_text(t, fewest), 13)]
            rows.append(self._row(placing))
        return card([*rows, *self._pages.more(ui, self._placings)], 2)

    def _row(self, placing: Placing) -> ft.Control:
        ui, t, (place, career) = self.ui, self.t, placing
        name, move = career.player.name, self._moves.get(career.player.id, 0)
        figure = rank_figure(t, self._by, career) if career.finished else ""
        basis = wins_of_text(t, career.wins, career.finished) if career.finished else t("No finished game")
        moved = t("Up {n}", n=move) if move > 0 else t("Down {n}", n=-move) if move else ""
        ink, fill = (theme.ON_BRASS, theme.BRASS) if place == 1 else (theme.INK, theme.PANEL)
        badge = ft.Container(
            text(str(place or NO_FIGURE), 16 / ui.viewport.text_scale, ink, theme.BOLD),
            width=34,
            height=34,
            alignment=ft.Alignment.CENTER,
            bgcolor=fill,
            border_radius=17,
        )
        lines = [
            ft.Row([text(name, 17, font=theme.MEDIUM, expand=True), text(figure, 17, font=theme.BOLD)]),
            bar(self._fill(placing), ui.colors([career.player])[0]),
            ft.Row([muted(basis, 13, expand=True), *_arrow(move)], spacing=0),
        ]
        return tappable(
            ft.Row([badge, column(lines, 4, expand=True)], spacing=12),
            ". ".join(
                filter(None, [str(place or ""), f"{name}: {figure}" if figure else name, basis, moved])
            ),
            self._opener(career.player),
            padding=ft.Padding.symmetric(vertical=7),
        )

    def _fill(self, placing: Placing) -> float:
        """How full a bar is: a share as it is, a rating from the middle, the rest against the leader's."""
        if not placing.career.finished:
            return 0
        figure = self._by.figure(placing.career)
        if self._by is RankBy.SHARE:
            return figure
        figures = [self._by.figure(career) for _, career in self._placings if career.finished]
        if self._by is RankBy.RATING:
            return 0.5 + (figure - FIRST_RATING) / 2 / max(50, *(abs(one - FIRST_RATING) for one in figures))
        return figure / max(1, *figures)

    def _past(self) -> list[ft.Control]:
        ui = self.ui

        def open_season(period: Period) -> None:
            ui.push(StandingsScreen(ui, period))

        rows = [
            _figure_row(_names(first), "", season.name, ui.on(open_season, season.period))
            for season, first in self._champions.items()
        ]
        return [card([heading(self.t("Past champions")), *rows], 2)] if rows else []

    def _opener(self, player: Player) -> Handler:
        return self.ui.on(self._open, player)

    def _open(self, player: Player) -> None:
        self.ui.push(PlayerScreen(self.ui, player.id, self._period))

    def _share(self) -> None:
        ui, t, title = self.ui, self.t, period_name(self.t, self._period)
        games = finished_text(t, sum(bool(game.winners) for game in self._games))
        draw = partial(standings_picture, ui, title, games, self._placings, self._by)
        share_picture(ui, t("Picture of the standings"), title, draw)


def _names(placings: Sequence[Placing]) -> str:
    return " & ".join(placing.player.name for placing in placings)


def _arrow(move: int) -> list[ft.Control]:
    icon, color = (ft.Icons.ARROW_UPWARD, theme.GREEN) if move > 0 else (ft.Icons.ARROW_DOWNWARD, theme.RED)
    return [ft.Icon(icon, color, 15), text(str(abs(move)), 13, color, theme.BOLD)] if move else []


def _banner(icon: ft.IconData, words: str, handler: Handler, is_brass: bool) -> ft.Control:
    ink, fill = (theme.ON_BRASS, theme.BRASS) if is_brass else (theme.ON_FELT, theme.FELT)
    parts = [
        ft.Icon(icon, ink, 26, margin=ft.Margin.only(right=12)),
        text(words, 17, ink, theme.BOLD, expand=True),
    ]
    padding = ft.Padding.symmetric(horizontal=14, vertical=10)
    return tappable(at_least_target(*parts), words, handler, bgcolor=fill, padding=padding, border_radius=16)


def _record(ui: Session, record: Record) -> ft.Control:
    holders = f"{holders_text(record)} · {date_text(ui.t, record.game)}"
    show = ui.on(ui.go, game_route(record.game.id, "summary"))
    return _figure_row(feat_name(ui.t, record.feat), holders, plain(record.value), show)


def _figure_row(name: str, detail: str, value: str, handler: Handler) -> ft.Control:
    lines = column(
        [text(name, 15, font=theme.MEDIUM), *([muted(detail, 13)] if detail else [])], 0, expand=True
    )
    return tappable(
        at_least_target(lines, text(value, 20, font=theme.BOLD, margin=ft.Margin.only(left=8))),
        ". ".join(filter(None, [f"{name}: {value}", detail])),
        handler,
        padding=ft.Padding.symmetric(vertical=6),
    )


def idle_players_card(ui: Session, players: Sequence[Player]) -> list[ft.Control]:
    """The players who have no games, each with a button that removes them. Nothing if there are none."""
    t = ui.t

    async def remove(player: Player) -> None:
        await tidying.remove_player(ui.access, player.id)
        ui.tell(t("{name} is no longer offered.", name=player.name))

    def row(player: Player) -> ft.Control:
        label = t("Remove {name}", name=player.name)
        bin_button = icon_button(ft.Icons.DELETE_OUTLINE, label, ui.on(remove, player), theme.RED)
        return ft.Row([text(player.name, expand=True), bin_button])

    return [card([heading(t("Players with no games")), *map(row, players)], 0)] if players else []
