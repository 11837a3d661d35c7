"""The win: the card that takes the pad's place, and a short shower of suits over the screen."""

import asyncio
import math
import time
from collections.abc import Sequence
from contextlib import suppress

import flet as ft

from tusen_scorer.app.contest import news_of_win
from tusen_scorer.app.next_game import evening_around
from tusen_scorer.app.scorekeeper import Scorekeeper
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.text.entries import winners_text
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.seasons import brief_news
from tusen_scorer.ui.screens.backups import backup_reminder
from tusen_scorer.ui.screens.common.evening_strip import evening_strip
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.background import in_background
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.session import DOUBLE_TAP_SECONDS, Handler, Session
from tusen_scorer.ui.table.drawing import ON_WIN, WIN, DrawingContext, stacked
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import labelled, text

_SHOWER_MS = 1600
_SHOWER_SIGNS = "♥♠★♦♣★" * 4
_SHOWER_COLORS = {"♥": "#FF5468", "♦": "#FF8A3D", "♠": "#9B6BFF", "♣": "#2DBE8C", "★": "#FFC933"}


class Result:
    """The result of the game that `keeper` holds. It `celebrates` only a win that has just happened."""

    def __init__(self, ui: Session, keeper: Scorekeeper, celebrates: bool) -> None:
        self._ui, self._keeper = ui, keeper
        self._deaf_until = time.monotonic() + DOUBLE_TAP_SECONDS * celebrates
        """The buttons lie where Save was, and must not take the second half of a double tap on it."""
        self._shower: bool | None = None
        """None with no shower, False while its suits wait at the start, and True once they fly."""
        self.load()
        if celebrates:
            in_background(self._celebrate)

    def load(self) -> None:
        self._evening = evening_around(self._ui.access, self._keeper.game.id)
        self._news = news_of_win(self._ui.access, self._keeper.game.id)

    def view(self, drawing: DrawingContext, low: bool) -> ft.Control:
        """The winner, the evening's standings and what to do next. A `low` one is for a small phone."""
        ui, t, evening, width = self._ui, self._ui.t, self._evening, drawing.width - 24
        parts = [_win_card(drawing, self._keeper.replay, low, brief_news(t, self._news, 1 if low else 3))]
        if evening and evening.finished:
            parts.append(evening_strip(t, evening, width, drawing.text_scale, self._link("evening")))
        parts += backup_reminder(ui, after_a_win=True)
        half = (width - 8) / 2
        others = [
            drawing.button(t("Summary"), self._link("summary"), half),
            drawing.button(t("Share"), self._link("share"), half),
        ]
        if ui.may_write:
            parts.append(drawing.button(t("Play again"), self._link("next"), width, filled=True))
        parts.append(ft.Row(others, spacing=8))
        padding = ft.Padding.symmetric(horizontal=12, vertical=8 if low else 12)
        return ft.Container(column(parts, 6 if low else 8), padding=padding)

    def celebrated(self, screen: ft.Control) -> ft.Control:
        """The screen with the shower over it while that lasts. Taps and screen readers pass through."""
        layers = [screen]
        if self._shower is not None:
            viewport = self._ui.viewport
            suits = [
                _suit(number, viewport.width, viewport.height, self._shower)
                for number in range(len(_SHOWER_SIGNS))
            ]
            silent = ft.Semantics(content=ft.Stack(suits), exclude_semantics=True)
            layers.append(ft.Container(silent, ignore_interactions=True, on_size_change=self._throw))
        return ft.Stack(layers, fit=ft.StackFit.EXPAND)

    async def _celebrate(self) -> None:
        """A device that cannot say whether it wants less motion gets none."""
        with suppress(RuntimeError, TimeoutError):
            service = ft.SemanticsService()
            wishes = await service.get_accessibility_features()
            if not (wishes.reduce_motion or wishes.disable_animations):
                self._shower = False
                self._ui.redraw()

    def _throw(self) -> None:
        """The page has drawn the suits at their start, and can now move them."""
        if self._shower is False:
            self._shower = True
            self._ui.redraw()
            asyncio.get_running_loop().call_later(_SHOWER_MS / 1000 + 0.3, self._end_shower)

    def _end_shower(self) -> None:
        self._shower = None
        self._ui.redraw_if_open()

    def _link(self, place: str) -> Handler:
        return self._ui.on(self._go, place)

    def _go(self, place: str) -> None:
        if time.monotonic() >= self._deaf_until:
            self._ui.go(game_route(self._keeper.game.id, place))


def _win_card(drawing: DrawingContext, replay: Replay, low: bool, remarks: Sequence[str]) -> ft.Control:
    """The winner and the total. `remarks` are further lines, such as a record that was broken."""
    t, position, cup = drawing.t, replay.position, 40 if low else 60
    space = drawing.width - 56 - cup
    names = drawing.short_by_side(16, space * 0.7 / len(position.winners))
    total = plain(position.totals[position.winners[0]])
    detail = t.plural("{total} after {n} deal", "{total} after {n} deals", replay.deals, total=total)
    detail = detail if replay.deals else total
    lines = [
        drawing.line(winners_text(t, names, position.winners), 26 if low else 34, ON_WIN, theme.BOLD, space),
        drawing.line(detail, 16, ON_WIN, theme.MEDIUM, space),
        *(drawing.words(remark, 14, ON_WIN, text_align=ft.TextAlign.CENTER) for remark in remarks),
    ]
    face = ft.Row(
        [ft.Icon(ft.Icons.EMOJI_EVENTS, _SHOWER_COLORS["★"], cup), stacked(lines, 2, space)], spacing=8
    )
    said = ". ".join([winners_text(t, drawing.names, position.winners), detail, *remarks])
    return ft.Container(
        labelled(face, said, live_region=True),
        gradient=ft.LinearGradient([WIN, "#8E2472"]),
        padding=ft.Padding.symmetric(horizontal=12, vertical=6 if low else 18),
        border_radius=18,
    )


def _suit(number: int, width: float, height: float, flown: bool) -> ft.Control:
    """One sign of the shower. They fan out upward from the win card, and fade."""
    sign = _SHOWER_SIGNS[number]
    angle = math.pi * (0.08 + 0.84 * number / (len(_SHOWER_SIGNS) - 1))
    reach = (0.45 + 0.55 * (number * 7 % 5) / 4) * flown
    return ft.Container(
        text(sign, 26 + number * 5 % 4 * 6, _SHOWER_COLORS[sign], theme.BOLD),
        left=width / 2 - 16 + math.cos(angle) * reach * width * 0.55,
        top=height * 0.68 - math.sin(angle) * reach * height * 0.62,
        opacity=0 if flown else 1,
        animate_position=ft.Animation(_SHOWER_MS, ft.AnimationCurve.EASE_OUT_CUBIC),
        animate_opacity=ft.Animation(_SHOWER_MS, ft.AnimationCurve.EASE_IN_QUINT),
    )
