"""What the game screen shows over the sheet just after a deal: a banner, or a rule's first explanation."""

import asyncio

import flet as ft

from tusen_scorer.records.game import Game
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.text.lessons import Lesson, lesson_in
from tusen_scorer.ui.scoresheet.drawing import DrawingContext
from tusen_scorer.ui.scoresheet.moments import Moment, lesson_card, moment_banner, moments_in
from tusen_scorer.ui.shell.background import in_background
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.text import BARREL

_MOMENT_SECONDS = 6
_FEW_ROWS = 3
_SIGNS = {"barrel": BARREL, "zero": "Ø", "write_off": "⚑"}


class News:
    """A banner fades by itself. A lesson waits for it, and then stays until a tap or the next deal."""

    def __init__(self, ui: Session) -> None:
        self._ui = ui
        self.moments: list[Moment] = []
        self._lesson: Lesson | None = None

    def follow(self, game: Game, earlier: Replay, replay: Replay) -> None:
        """Take note that the sheet has gone from `earlier` to `replay`."""
        rows, ui = replay.rows, self._ui
        if len(rows) == len(earlier.rows):
            return
        self.moments, self._lesson = [], None
        if rows and rows[:-1] == earlier.rows and not replay.position.winners:
            learnt = ui.device.preferences.lessons.split()
            self._lesson = lesson_in(ui.t, game.table, game.names, rows[-1], learnt)
            self.moments = moments_in(rows[-1])
            if self._lesson:
                lessons = " ".join([*learnt, self._lesson.topic])
                in_background(ui.device.prefer, ui.device.preferences._replace(lessons=lessons))
            if self.moments:
                asyncio.get_running_loop().call_later(_MOMENT_SECONDS, self._fade, self.moments)

    def give_way(self, to_preview: bool) -> None:
        """A key ends a banner. A lesson may be read until the next deal's preview needs its place."""
        self.moments = []
        self._lesson = None if to_preview else self._lesson

    def view(self, drawing: DrawingContext, rows: int) -> ft.Control | None:
        lesson = self._lesson
        if self.moments and not (lesson and lesson.topic == "barrel" and len(self.moments) == 1):
            return moment_banner(drawing, self.moments)
        if lesson:
            dismiss = self._ui.on(self.give_way, True)
            return lesson_card(drawing, _SIGNS[lesson.topic], lesson.text, dismiss, low=rows <= _FEW_ROWS)
        return None

    def _fade(self, moments: list[Moment]) -> None:
        if self.moments is moments:
            self.moments = []
            self._ui.redraw_if_open()
