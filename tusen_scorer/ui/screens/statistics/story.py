"""A season told as a few pictures, for the group or for one player."""

from collections.abc import Iterator
from datetime import date
from functools import partial

import flet as ft

from tusen_scorer.app.contest import contest_of
from tusen_scorer.app.games import summaries
from tusen_scorer.game.players import Player
from tusen_scorer.stats.records import Record
from tusen_scorer.stats.search import find
from tusen_scorer.stats.seasons import Season
from tusen_scorer.stats.standings import Placing, RankBy
from tusen_scorer.stats.story import Story, story_of
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.statistics import (
    deals_text,
    feat_name,
    holders_text,
    rank_figure,
    rank_name,
    wins_of_text,
)
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.screens.common.game_cards import date_text
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, tappable
from tusen_scorer.ui.widgets.figures import games_text
from tusen_scorer.ui.widgets.frame import content_width, frame
from tusen_scorer.ui.widgets.text import muted

from .pictures import StoryCard, share_picture, story_picture


def story_button(ui: Session, season: Season, player: Player | None = None) -> ft.Control:
    show = ui.on(lambda: ui.push(StoryScreen(ui, season, player)))
    return button(ui.t("{season} in pictures", season=season.name), show, "outlined", ft.Icons.AUTO_AWESOME)


class StoryScreen(Screen):
    def __init__(self, ui: Session, season: Season, player: Player | None) -> None:
        super().__init__(ui)
        self._season, self._player = season, player

    def load(self) -> None:
        access, season, player = self.ui.access, self._season, self._player
        by = contest_of(access).seasons_by
        story = story_of(find(summaries(access), period=season.period), by, player.id if player else None)
        is_over = season.is_over(date.today())
        self._title = f"{player.name} · {season.name}" if player else season.name
        self._cards = list(story_cards(self.t, story, by, is_over, player is not None))

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t

        def picture(card: StoryCard) -> ft.Control:
            draw = partial(story_picture, ui, self._title, card)
            send = ui.on(share_picture, ui, card.caption, f"{self._title} {card.caption}", draw)
            return tappable(
                draw(content_width(ui)), ". ".join([card.caption, card.figure, *card.lines]), send
            )

        hint = (
            t("Tap a picture to share it.") if self._cards else t("No games in this period. Choose another.")
        )
        return frame(ui, self._title, [muted(hint), *map(picture, self._cards)])


def story_cards(t: Translator, story: Story, by: RankBy, is_over: bool, of_one: bool) -> Iterator[StoryCard]:
    """A card for each fact that the story has. `of_one` says that it is one player's."""
    if story.games:
        deals = [deals_text(t, story.deals)] if story.deals else []
        hours = [t.plural("{n} hour", "{n} hours", story.hours)] if story.hours else []
        lines = [games_text(t, story.games), *deals, *hours]
        yield StoryCard(ft.Icons.NIGHTS_STAY, t("Evenings played"), str(story.evenings), lines)
    if story.placings:
        yield _place_card(t, story.placings, by, is_over, of_one)
    if story.best_bid:
        yield _record_card(t, ft.Icons.STYLE, story.best_bid)
    if story.comeback:
        yield _record_card(t, ft.Icons.TRENDING_UP, story.comeback)
    if story.rivalry:
        player, met = story.rivalry
        lines = [f"{player.name} – {met.other.name}", t("Who finished ahead"), games_text(t, met.games)]
        yield StoryCard(ft.Icons.BALANCE, t("Closest rivals"), f"{met.ahead}–{met.behind}", lines)


def _place_card(t: Translator, placings: list[Placing], by: RankBy, is_over: bool, of_one: bool) -> StoryCard:
    place, career = placings[0]
    figure = f"{rank_name(t, by)}: {rank_figure(t, by, career)}"
    wins = wins_of_text(t, career.wins, career.finished)
    if place == 1:
        names = " & ".join(placing.player.name for placing in placings if placing.place == 1)
        rest = [f"{placing.place}. {placing.player.name}" for placing in placings if placing.place != 1]
        caption = t("Champion") if is_over else t("In the lead")
        alone = sum(placing.place == 1 for placing in placings) == 1
        return StoryCard(ft.Icons.EMOJI_EVENTS, caption, names, [figure, *[wins] * alone, *rest])
    if place and of_one:
        return StoryCard(ft.Icons.LEADERBOARD, t("Place"), str(place), [figure, wins])
    return StoryCard(ft.Icons.LEADERBOARD, t("Wins"), str(career.wins), [games_text(t, career.finished)])


def _record_card(t: Translator, icon: ft.IconData, record: Record) -> StoryCard:
    lines = [holders_text(record), *filter(None, [record.game.details.title, date_text(t, record.game)])]
    return StoryCard(icon, feat_name(t, record.feat), plain(record.value), lines)
