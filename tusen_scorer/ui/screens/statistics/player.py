"""One player: every figure for a period, head to head, partnerships, and renaming and merging."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.app.games import summaries
from tusen_scorer.app.players import games_of, known_players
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
from tusen_scorer.stats.search import ALL_TIME, Period, find
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.statistics import (
    deal_bases,
    finished_text,
    points_text,
    totals_only_text,
    wins_text,
)
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.screens.common.game_cards import Pages, listed_game
from tusen_scorer.ui.screens.common.periods import period_button
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import player_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import icon_button
from tusen_scorer.ui.widgets.chart import PENS, Line, line_chart
from tusen_scorer.ui.widgets.figures import (
    Tile,
    bar,
    bar_row,
    counted_heading,
    facts_text,
    games_text,
    share_text,
    tiles,
)
from tusen_scorer.ui.widgets.frame import card, empty_state, frame
from tusen_scorer.ui.widgets.text import heading, labelled, muted

from .player_menu import PlayerMenu

_FEWEST_TO_CHART = 3


def career_cards(ui: Session, career: Career) -> list[ft.Control]:
    return [
        *([_results(ui, career)] if career.finished else []),
        *([_bidding(ui, career), _barrel(ui, career)] if career.bidding_games else []),
        *([_play(ui, career)] if career.dealt_games else []),
        *([muted(totals_only_text(ui.t, career.totals_only_games))] if career.totals_only_games else []),
    ]


def _results(ui: Session, career: Career) -> ft.Control:
    t = ui.t
    run = t("Wins in a row now") if career.streak > 0 else t("Losses in a row now")
    figures = [
        Tile(t("Wins"), career.wins, share_text(t, career.wins, career.finished)),
        Tile(t("Losses"), career.losses),
        Tile(t("Points"), plain(career.points)),
        Tile(t("Rating"), career.rating),
        Tile(run, abs(career.streak)),
        Tile(t("Most wins in a row"), career.longest_wins),
        Tile(t("Most losses in a row"), career.longest_losses),
    ]
    basis = finished_text(t, career.finished)
    parts = [counted_heading(t("Results"), basis), tiles(ui, figures)]
    if career.finished >= _FEWEST_TO_CHART:
        line = Line([round(each) for each in career.ratings], PENS[0])
        chart = line_chart([line], FIRST_RATING, (), 150, ui.viewport.text_scale)
        title = t("Rating, game by game")
        parts += [heading(title, 15), labelled(chart, title, image=True)]
    return card(parts, 12)


def _bidding(ui: Session, career: Career) -> ft.Control:
    t = ui.t
    made = t("{part} of {whole}", part=career.bids_made, whole=career.bids)
    figures = [
        Tile(t("Bids made"), share_text(t, career.bids_made, career.bids), made),
        Tile(t("Write-offs"), career.write_offs),
        Tile(t("Mean bid"), career.mean_bid),
        Tile(t("Best bid made"), career.best_bid),
    ]
    parts = [counted_heading(t("As declarer"), games_text(t, career.bidding_games)), tiles(ui, figures)]
    if sizes := [_bid_size(t, each) for each in career.bid_sizes if each.bids]:
        parts += [heading(t("Bids made, by size"), 15), *sizes]
    return card(parts, 12)


def _bid_size(t: Translator, size: BidSize) -> ft.Control:
    name, share = size.range.name, share_text(t, size.made, size.bids)
    basis = f"{t('{part} of {whole}', part=size.made, whole=size.bids)} · {games_text(t, size.games)}"
    return labelled(bar_row(name, share, bar(size.made, size.bids), basis), f"{name}: {share}, {basis}")


def _barrel(ui: Session, career: Career) -> ft.Control:
    t = ui.t
    figures = [
        Tile(t("Times on the barrel"), career.barrels),
        Tile(t("Wins from the barrel"), career.barrels_won),
        Tile(t("Falls"), career.falls),
    ]
    return card(
        [counted_heading(t("The barrel"), games_text(t, career.bidding_games)), tiles(ui, figures)], 12
    )


def _play(ui: Session, career: Career) -> ft.Control:
    t = ui.t
    bases = deal_bases(t, career)
    defended = f"{bases['points_as_defender']} · {games_text(t, career.defending_games)}"
    figures = [
        Tile(t("Points a deal as defender"), career.points_as_defender, defended),
        Tile(t("Marriages"), career.marriages if career.counted else None, bases["marriages"]),
        Tile(t("Zeros"), career.zeros, bases["zeros"]),
        Tile(t("Fines"), career.fines),
    ]
    return card(
        [counted_heading(t("At the table"), games_text(t, career.dealt_games)), tiles(ui, figures)], 12
    )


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


def partnerships_card(ui: Session, pairs: Sequence[Partnership], pages: Pages) -> ft.Control:
    rows = [_partnership(ui.t, each) for each in pages.of(pairs)]
    return card([heading(ui.t("Partnerships")), *rows, *pages.more(ui, pairs)], 12)


def _partnership(t: Translator, pair: Partnership) -> ft.Control:
    facts = [finished_text(t, pair.games), points_text(t, pair.points)]
    if pair.bids:
        facts.append(t("Bids made: {made} of {bids}", made=pair.bids_made, bids=pair.bids))
    wins = wins_text(t, pair.wins)
    row = bar_row(pair.name, wins, bar(pair.wins, pair.games), facts_text(facts))
    return labelled(row, ". ".join([f"{pair.name}: {wins}", *facts]))
