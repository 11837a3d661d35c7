"""A player's figures as cards, each saying which games and deals it rests on."""

import flet as ft

from tusen_scorer.stats.careers import BidSize, Career
from tusen_scorer.stats.rating import FIRST_RATING
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.statistics import deal_bases, finished_text, totals_only_text
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.chart import PENS, Line, line_chart
from tusen_scorer.ui.widgets.figures import Tile, bar, bar_row, counted_heading, games_text, share_text, tiles
from tusen_scorer.ui.widgets.frame import card
from tusen_scorer.ui.widgets.text import heading, labelled, muted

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
    name, share = size.name, share_text(t, size.made, size.bids)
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
