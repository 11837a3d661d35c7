"""One player's page: what stands out, every figure of a period, head to head, and partnerships."""

from collections.abc import Callable, Sequence
from itertools import groupby

import flet as ft

from tusen_scorer.app.contest import choose_phone_owner, phone_owner
from tusen_scorer.app.games import summaries
from tusen_scorer.app.players import games_of, known_players
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.careers import (
    FIRST_RATING,
    BidSize,
    Career,
    HeadToHead,
    Partnership,
    partnerships,
    standings,
)
from tusen_scorer.stats.evenings import up_to_date
from tusen_scorer.stats.figures import Figures
from tusen_scorer.stats.findings import Finding, findings, is_comparable
from tusen_scorer.stats.search import Period, find
from tusen_scorer.stats.seasons import season_of
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.seasons import finding_basis, finding_text
from tusen_scorer.text.statistics import deal_bases, finished_text, points_text, totals_only_text, wins_text
from tusen_scorer.ui.screens.common.game_cards import Pages
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import STANDINGS, player_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import choice, icon_button, menu_row
from tusen_scorer.ui.widgets.chart import Line, Pen, line_chart
from tusen_scorer.ui.widgets.figures import counted_heading, games_text, share_text
from tusen_scorer.ui.widgets.frame import card, empty_state, frame
from tusen_scorer.ui.widgets.text import heading, labelled, muted

from .bars import FigureTile, bar, bar_row, figure_tiles
from .behind import Deals, show_behind
from .choices import period_button, remembered_period
from .player_menu import PlayerMenu
from .story import story_button

_FEWEST_TO_CHART = 3


class PlayerScreen(Screen):
    """Every figure on it is a button, which lists the games or the deals that it counts."""

    parent = STANDINGS

    def __init__(self, ui: Session, player_id: str, period: Period | None = None) -> None:
        super().__init__(ui)
        self.route = player_route(player_id)
        self._id, self._period = player_id, period or remembered_period(ui, summaries(ui.access))
        self._rival_pages, self._pair_pages = Pages(8), Pages(5)

    def load(self) -> None:
        access = self.ui.access
        if (player := next((one for one in known_players(access) if one.id == self._id), None)) is None:
            raise Refusal("no_such_player")
        self._player, self._is_me = player, phone_owner(access) == player
        self._color = self.ui.colors([player])[0]
        self._all = summaries(access)
        self._period = up_to_date(self._period, self._all)
        self._games = find(games_of(access, self._id), period=self._period)
        self._finished = [game for game in self._games if game.winners]
        self._pairs = [pair for pair in partnerships(self._games) if player in pair.players]
        self._findings = findings(self._games, self._id)
        careers = standings(find(self._all, period=self._period))
        self._career = next((career for career in careers if career.player == player), None)

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        me = choice(t("This is me"), self._is_me, ui.on(self._toggle_me))
        body: list[ft.Control] = [ft.Row([period_button(ui, self._all, self._period, self._choose), me])]
        body += (
            self._cards(self._career)
            if self._career
            else [empty_state(t("No games in this period. Choose another."))]
        )
        menu = ui.on(ui.open, PlayerMenu(ui, self._player).menu)
        edit = icon_button(ft.Icons.EDIT_OUTLINED, t("Rename or merge"), menu, theme.ON_FELT)
        return frame(ui, self._player.name, body, [edit])

    def _choose(self, period: Period) -> None:
        self._period = period
        self.load()

    async def _toggle_me(self) -> None:
        await choose_phone_owner(self.ui.access, None if self._is_me else self._player)
        self.load()

    def _cards(self, career: Career) -> list[ft.Control]:
        ui, t, season = self.ui, self.t, season_of(self._period)
        every_game = self._games_behind(t("Games"), self._games)
        return [
            *([card(list(map(self._finding, self._findings)), 0, theme.PREVIEW)] if self._findings else []),
            *([self._results(career)] if career.finished else []),
            *([story_button(ui, season, self._player)] if season and career.finished else []),
            *([self._bidding(career), self._barrel(career)] if career.bidding_games else []),
            *([self._play(career)] if career.dealt_games else []),
            *([muted(totals_only_text(t, career.totals_only_games))] if career.totals_only_games else []),
            *([self._head_to_head(career)] if career.head_to_head else []),
            *([partnerships_card(ui, self._pairs, self._games, self._pair_pages)] if self._pairs else []),
            menu_row(ft.Icons.LIST, t("Games"), every_game, games_text(t, career.games)),
        ]

    def _games_behind(self, name: str, games: Sequence[Summary]) -> Handler:
        return show_behind(self.ui, f"{self._player.name} · {name}", games)

    def _deals_behind(self, name: str, count: Callable[[Figures], int]) -> Handler:
        return show_behind(self.ui, f"{self._player.name} · {name}", self._games, Deals(self._id, count))

    def _of_games(
        self, name: str, value: int | str | None, games: Sequence[Summary], basis: str = ""
    ) -> FigureTile:
        return FigureTile(name, value, self._games_behind(name, games), basis)

    def _of_deals(
        self, name: str, value: float | str | None, count: Callable[[Figures], int], basis: str = ""
    ) -> FigureTile:
        return FigureTile(name, value, self._deals_behind(name, count), basis)

    def _has_won(self, game: Summary) -> bool:
        return game.seat_of(self._id) in game.winners

    def _finding(self, finding: Finding) -> ft.Control:
        words, games = finding_text(self.t, finding), list(filter(is_comparable, self._games))
        behind = show_behind(self.ui, words, games, Deals(self._id, finding.habit.times))
        return menu_row(ft.Icons.LIGHTBULB_OUTLINE, words, behind, finding_basis(self.t, finding))

    def _results(self, career: Career) -> ft.Control:
        ui, t, finished = self.ui, self.t, self._finished
        runs = [list(run) for _, run in groupby(finished, self._has_won)]
        won, lost = ([run for run in runs if self._has_won(run[0]) is wins] for wins in (True, False))
        now = t("Wins in a row now") if career.streak > 0 else t("Losses in a row now")
        share = share_text(t, career.wins, career.finished)
        figures = [
            self._of_games(t("Wins"), career.wins, [game for run in won for game in run], share),
            self._of_games(t("Losses"), career.losses, [game for run in lost for game in run]),
            self._of_games(t("Points"), plain(career.points), finished),
            self._of_games(t("Rating"), career.rating, finished),
            self._of_games(now, abs(career.streak), runs[0]),
            self._of_games(t("Most wins in a row"), career.longest_wins, max(won, key=len, default=[])),
            self._of_games(t("Most losses in a row"), career.longest_losses, max(lost, key=len, default=[])),
        ]
        parts = [counted_heading(t("Results"), finished_text(t, career.finished)), figure_tiles(ui, figures)]
        if career.finished >= _FEWEST_TO_CHART:
            line = Line([round(rating) for rating in career.ratings], Pen(self._color))
            chart = line_chart([line], FIRST_RATING, (), 150, ui.viewport.text_scale)
            title = t("Rating, game by game")
            parts += [heading(title, 15), labelled(chart, title, image=True)]
        return card(parts, 12)

    def _bidding(self, career: Career) -> ft.Control:
        t, best = self.t, career.best_bid
        made = t("{part} of {whole}", part=career.bids_made, whole=career.bids)
        figures = [
            self._of_deals(t("Bids made"), share_text(t, career.bids_made, career.bids), _bids, made),
            self._of_deals(t("Write-offs"), career.write_offs, lambda own: own.write_offs),
            self._of_deals(t("Mean bid"), career.mean_bid, _bids),
            self._of_deals(t("Best bid made"), best, lambda own: own.made.count(best)),
        ]
        parts = [self._heading(t("As declarer"), career.bidding_games), figure_tiles(self.ui, figures)]
        if sizes := [self._bid_size(size) for size in career.bid_sizes if size.bids]:
            parts += [heading(t("Bids made, by size"), 15), *sizes]
        return card(parts, 12)

    def _bid_size(self, size: BidSize) -> ft.Control:
        t, bids = self.t, size.range
        basis = f"{t('{part} of {whole}', part=size.made, whole=size.bids)} · {games_text(t, size.games)}"
        behind = self._deals_behind(bids.name, lambda own: bids.count_in(own.made + own.failed))
        drawn = bar(size.made / size.bids, self._color)
        return bar_row(bids.name, share_text(t, size.made, size.bids), drawn, basis, behind)

    def _barrel(self, career: Career) -> ft.Control:
        t = self.t
        figures = [
            self._of_deals(t("Times on the barrel"), career.barrels, lambda own: own.barrels),
            self._of_deals(t("Wins from the barrel"), career.barrels_won, lambda own: own.barrels_won),
            self._of_deals(t("Falls"), career.falls, lambda own: own.falls),
        ]
        return card(
            [self._heading(t("The barrel"), career.bidding_games), figure_tiles(self.ui, figures)], 12
        )

    def _play(self, career: Career) -> ft.Control:
        t, bases = self.t, deal_bases(self.t, career)
        defended = f"{bases['points_as_defender']} · {games_text(t, career.defending_games)}"
        marriages = career.marriages if career.counted else None
        figures = [
            self._of_deals(
                t("Points a deal as defender"), career.points_as_defender, lambda own: own.defended, defended
            ),
            self._of_deals(t("Marriages"), marriages, lambda own: own.marriages, bases["marriages"]),
            self._of_deals(t("Zeros"), career.zeros, lambda own: own.zeros, bases["zeros"]),
            self._of_deals(t("Fines"), career.fines, lambda own: own.fines),
        ]
        return card(
            [self._heading(t("At the table"), career.dealt_games), figure_tiles(self.ui, figures)], 12
        )

    def _heading(self, title: str, games: int) -> ft.Control:
        return counted_heading(title, games_text(self.t, games))

    def _head_to_head(self, career: Career) -> ft.Control:
        rivals = sorted(career.head_to_head.values(), key=lambda met: -met.games)
        rows = [*map(self._rival, self._rival_pages.of(rivals)), *self._rival_pages.more(self.ui, rivals)]
        return card([counted_heading(self.t("Head to head"), self.t("Who finished ahead")), *rows], 12)

    def _rival(self, met: HeadToHead) -> ft.Control:
        games = [game for game in self._finished if _sides(game, [self._player, met.other]) == 2]
        drawn = bar(met.ahead / max(met.ahead + met.behind, 1), self._color)
        score, behind = f"{met.ahead} – {met.behind}", self._games_behind(met.other.name, games)
        return bar_row(met.other.name, score, drawn, games_text(self.t, met.games), behind)


def _bids(figures: Figures) -> int:
    return len(figures.made) + len(figures.failed)


def _sides(game: Summary, players: Sequence[Player]) -> int:
    """On how many sides these players were in the game. 0 unless all of them played in it."""
    seats = [seat for player in players if (seat := game.seat_of(player.id)) is not None]
    return len({Mode(game.mode).side_of(seat) for seat in seats}) if len(seats) == len(players) else 0


def partnerships_card(
    ui: Session, pairs: Sequence[Partnership], games: Sequence[Summary], pages: Pages
) -> ft.Control:
    t, in_pairs = ui.t, [game for game in games if game.mode == Mode.PAIRS and game.winners]

    def row(pair: Partnership) -> ft.Control:
        facts = [finished_text(t, pair.games), points_text(t, pair.points)]
        if pair.bids:
            facts.append(t("Bids made: {made} of {bids}", made=pair.bids_made, bids=pair.bids))
        behind = show_behind(ui, pair.name, [game for game in in_pairs if _sides(game, pair.players) == 1])
        return bar_row(
            pair.name, wins_text(t, pair.wins), bar(pair.wins / pair.games), " · ".join(facts), behind
        )

    return card([heading(t("Partnerships")), *map(row, pages.of(pairs)), *pages.more(ui, pairs)], 12)
