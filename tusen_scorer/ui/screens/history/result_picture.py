"""A picture of a game's result, for the group chat."""

import flet as ft

from tusen_scorer.app.exporting import file_name
from tusen_scorer.records.game import Game
from tusen_scorer.stats.summary import summarise
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.picture import picture_dialog
from tusen_scorer.ui.widgets.race_chart import race_chart

from .result_panel import result_panel


async def share_result(ui: Session, game: Game) -> None:
    """Show the picture, with the ways to send it. It has the race, if there are rows to draw one from."""
    replay = game.replay()
    summary, name = summarise(game, replay), file_name(game, "png")

    def draw(width: float) -> ft.Control:
        parts: list[ft.Control] = [result_panel(ui.t, summary, width, ui.viewport.text_scale)]
        if len(replay.rows) > 1:
            chart = race_chart(ui.t, replay, game.names, width / 2, ui.viewport.text_scale)
            margin = ft.Margin.symmetric(horizontal=12)
            parts.append(ft.Container(chart, padding=10, margin=margin, bgcolor=theme.KEY, border_radius=14))
        return column(parts, 0)

    ui.open(lambda: picture_dialog(ui, ui.t("Picture of the result"), name, draw))
