"""The panel that takes the pad's place when the game is won."""

import time
from collections.abc import Callable
from inspect import isawaitable

import flet as ft

from tusen_scorer.app.games import rematch
from tusen_scorer.app.next_game import evening_around
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.ui.screens.common.evening_strip import evening_strip
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.table.drawing import DrawingContext
from tusen_scorer.ui.table.moments import win_panel

_SETTLE_SECONDS = 0.6


class Result:
    """`since` is when it appeared. Its buttons lie where Save was, and must not take a tap meant for that."""

    def __init__(self, ui: Session, game: Game, replay: Replay, since: float) -> None:
        self._ui, self._game, self._replay, self.since = ui, game, replay, since
        self.load()

    def load(self) -> None:
        self._evening = evening_around(self._ui.access, self._game.id)

    def view(self, drawing: DrawingContext, low: bool) -> ft.Control:
        ui, evening, strip = self._ui, self._evening, None
        if evening and evening.finished:
            strip = evening_strip(
                ui.t, evening, drawing.width - 24, drawing.text_scale, self._link("evening")
            )
        return win_panel(
            drawing,
            self._replay,
            self._settled(self._rematch) if ui.may_write else None,
            self._link("summary"),
            self._settled(share_game, ui, self._game),
            self._link("next") if ui.may_write else None,
            strip,
            low,
        )

    def _link(self, place: str) -> Handler:
        return self._settled(self._ui.go, game_route(self._game.id, place))

    def _settled(self, action: Callable[..., object], *arguments: object) -> Handler:
        return self._ui.on(self._if_settled, action, *arguments)

    async def _if_settled(self, action: Callable[..., object], *arguments: object) -> None:
        if time.monotonic() - self.since > _SETTLE_SECONDS and isawaitable(done := action(*arguments)):
            await done

    async def _rematch(self) -> None:
        self._ui.play((await rematch(self._ui.access, self._game)).id)


def share_game(ui: Session, game: Game) -> None:
    """Offer a picture, the game itself, and the files."""
    ui.go(game_route(game.id, "share"))
