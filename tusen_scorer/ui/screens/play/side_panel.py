"""What fills the room above the pad in a tall, wide window."""

import flet as ft

from tusen_scorer.app.pad import Pad
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.scoring.table import Position
from tusen_scorer.ui.pad.keyboard import keyboard_help
from tusen_scorer.ui.scoresheet.drawing import DrawingContext
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.frame import card, column
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.needs_card import needs_card
from tusen_scorer.ui.widgets.text import heading, muted, text

_LEAST_HEIGHT = 700
_DESK_WIDTH = 900


def side_panel(ui: Session, drawing: DrawingContext, replay: Replay, pad: Pad) -> ft.Control | None:
    """The race once it is won. Until then the keys on a computer, and what each player needs on a tablet."""
    if ui.viewport.height < _LEAST_HEIGHT:
        return None
    if replay.position.winners:
        return _race(drawing, replay)
    handheld = ui.page.platform is not None and ui.page.platform.is_mobile()
    if ui.viewport.width >= _DESK_WIDTH and not handheld:
        return _keys(ui.t("Keyboard"), keyboard_help(ui.t, pad))
    return _needs(drawing, replay.position)


@memoised
def _race(drawing: DrawingContext, replay: Replay) -> ft.Control:
    from tusen_scorer.ui.widgets.race_chart import race_chart

    return card([race_chart(drawing.t, replay, drawing.names, 280, drawing.text_scale)])


@memoised
def _keys(title: str, lines: list[tuple[str, str]]) -> ft.Control:
    rows = [
        ft.Row([text(keys, 14, font=theme.MEDIUM, expand=1), muted(words, expand=3)]) for keys, words in lines
    ]
    return column([heading(title, 16), *rows], 6)


@memoised
def _needs(drawing: DrawingContext, position: Position) -> ft.Control:
    return column(
        [
            needs_card(drawing.t, drawing.sides[side], drawing.table, position, side)
            for side in drawing.columns
        ]
    )
