"""How the game screen shows that something has happened: a lit row, a vibration, and a band of words."""

import asyncio
from contextlib import suppress

import flet as ft

from tusen_scorer.game.game import Game
from tusen_scorer.game.players import in_pairs
from tusen_scorer.scoring.reasons import FINES, Rule
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.text.entries import EVENTS, event_text
from tusen_scorer.text.reasons import Lesson, lesson_in
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.background import in_background
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.bands import band
from tusen_scorer.ui.table.drawing import DrawingContext
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import BARREL

_MOMENT_SECONDS, _LIT_SECONDS = 6, 1.5
_MOST_MOMENTS = 3
_LESSON_SIGNS = {"barrel": BARREL, "zero": "Ø", "write_off": "⚑"}

Moment = tuple[int, Rule]
"""A side, and what the table cheers or groans at: the barrel, a fall or a fine."""


class News:
    """A moment fades by itself. A lesson, a rule's first explanation, stays until a tap or the next deal."""

    def __init__(self, ui: Session) -> None:
        self._ui = ui
        self.lit_row = ""
        """The id of the entry that has just been saved or corrected."""
        self._moments: list[Moment] = []
        self._lesson: Lesson | None = None
        self._haptics: ft.HapticFeedback | None = None

    def follow(self, game: Game, earlier: Replay, replay: Replay) -> None:
        """Take note that the sheet has gone from `earlier` to `replay`."""
        rows, ui = replay.rows, self._ui
        if len(rows) == len(earlier.rows):
            return
        self._moments, self._lesson = [], None
        if not rows or rows[:-1] != earlier.rows:
            return
        self.light(rows[-1].entry.id)
        if replay.position.winners:
            return
        learnt = ui.device.preferences.lessons.split()
        self._lesson = lesson_in(ui.t, game.table, game.names, rows[-1], learnt)
        self._moments = [
            (side, reason.rule)
            for side, reasons in enumerate(rows[-1].reasons)
            for reason in reasons
            if reason.rule in EVENTS
        ]
        if self._lesson:
            lessons = " ".join([*learnt, self._lesson.topic])
            in_background(ui.device.prefer, ui.device.preferences._replace(lessons=lessons))
        if self._moments:
            asyncio.get_running_loop().call_later(_MOMENT_SECONDS, self._fade, self._moments)

    def light(self, entry_id: str) -> None:
        self.lit_row = entry_id
        asyncio.get_running_loop().call_later(_LIT_SECONDS, self._dim, entry_id)

    def vibrate(self) -> None:
        """One short pulse, where the device can. In a browser Flutter calls `navigator.vibrate`."""
        in_background(self._vibrate)

    def give_way(self, to_preview: bool) -> None:
        """A key ends a moment. A lesson may be read until the next deal's preview needs its room."""
        self._moments = []
        self._lesson = None if to_preview else self._lesson

    def view(self, drawing: DrawingContext) -> ft.Control | None:
        lesson, moments = self._lesson, self._moments
        if moments and not (lesson and lesson.topic == "barrel" and len(moments) == 1):
            return column([_moment_band(drawing, *moment) for moment in moments[-_MOST_MOMENTS:]], 1)
        if lesson:
            dismiss = ("✕", drawing.t("Dismiss"), self._ui.on(self.give_way, True))
            return band(
                drawing, lesson.text, theme.ON_BRASS, theme.BRASS, _LESSON_SIGNS[lesson.topic], (dismiss,)
            )
        return None

    async def _vibrate(self) -> None:
        with suppress(RuntimeError, TimeoutError):
            self._haptics = self._haptics or ft.HapticFeedback()
            await self._haptics.heavy_impact()

    def _dim(self, entry_id: str) -> None:
        if self.lit_row == entry_id:
            self.lit_row = ""
            self._ui.redraw_if_open()

    def _fade(self, moments: list[Moment]) -> None:
        if self._moments is moments:
            self._moments = []
            self._ui.redraw_if_open()


def _moment_band(drawing: DrawingContext, side: int, rule: Rule) -> ft.Control:
    name = drawing.short_sides(15, drawing.width * 0.6)[side]
    words = event_text(drawing.t, rule, name, in_pairs(drawing.names))
    if rule is Rule.BARREL_ARRIVAL:
        return band(drawing, words, theme.ON_BRASS, theme.BRASS, BARREL)
    return band(drawing, words, theme.PAPER, theme.RED, "⚠" if rule in FINES else "↓")
