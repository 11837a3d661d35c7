"""How a game ended or stands: for the top of its summary, and as a picture for the group chat."""

import flet as ft

from tusen_scorer.app.exporting import file_name
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.stats.summary import Summary, summarise
from tusen_scorer.text.statistics import deals_text
from tusen_scorer.text.terms import mode_name
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.screens.common.game_cards import date_text, scoreline, state_text
from tusen_scorer.ui.screens.common.race_chart import race_chart
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.sharing import picture_dialog
from tusen_scorer.ui.widgets.text import fitting, text

_PADDING = 14


def result_panel(t: Translator, summary: Summary, width: float, text_scale: float) -> ft.Container:
    centre = ft.TextAlign.CENTER
    facts = [
        date_text(t, summary),
        mode_name(t, Mode(summary.mode)),
        t("Totals only") if summary.totals_only else deals_text(t, summary.deals),
    ]
    title = summary.details.title
    inner = width - 2 * _PADDING
    state = state_text(t, summary)
    size = max(min(fitting(word, 28, inner / text_scale) for word in state.split()), 16 / text_scale)
    lines = [
        *([text(title, 15, theme.ON_FELT, theme.MEDIUM, text_align=centre)] if title else []),
        text(state, size, theme.BRASS, theme.BOLD, text_align=centre),
        scoreline(*summary.result, inner, text_scale, 38, on_felt=True),
        text(" · ".join(facts), 13, theme.MUTED_ON_FELT, text_align=centre),
    ]
    return ft.Container(column(lines, 10), padding=_PADDING, bgcolor=theme.FELT, border_radius=16)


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
