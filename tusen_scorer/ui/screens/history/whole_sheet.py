"""A game's sheet as part of a longer page, from the first deal down."""

from collections.abc import Callable, Set

import flet as ft

from tusen_scorer.records.game import Game
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.ui.scoresheet.drawing import abreast, drawing_context, stacked
from tusen_scorer.ui.scoresheet.rows import sheet_row, start_row
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.frame import column, content_width
from tusen_scorer.ui.widgets.game_list import Pages
from tusen_scorer.ui.widgets.text import heading, muted

_NAME_SIZE = 14


def whole_sheet(
    ui: Session,
    game: Game,
    replay: Replay,
    corrected: Set[str],
    pages: Pages,
    opened: Callable[[str], object],
    start_opened: Callable[[], object] | None = None,
) -> list[ft.Control]:
    """The sheet and the button for more of its rows.

    `opened` is called with a tapped entry's id, and `start_opened` for the totals that came from paper.
    """
    drawing = drawing_context(ui, game, content_width(ui) - 2)
    short = drawing.short_sides(_NAME_SIZE, drawing.column - 6)
    names = [
        stacked([drawing.line(short[side], _NAME_SIZE, font=theme.MEDIUM)], width=drawing.column)
        for side in drawing.columns
    ]
    title = column([heading(ui.t("The whole sheet")), muted(ui.t("Tap a deal to see how it was scored."))], 2)
    lines = [
        ft.Container(title, padding=14),
        ft.Container(abreast(names), padding=ft.Padding.only(bottom=8)),
        *([start_row(ui, drawing, start_opened)] if game.table.has_start else []),
        *(sheet_row(ui, drawing, row, row.entry.id in corrected, opened) for row in pages.of(replay.rows)),
    ]
    paper = ft.Container(
        column(lines, 0),
        border=ft.Border.all(1, theme.LINE),
        border_radius=16,
        padding=ft.Padding.only(bottom=6),
    )
    return [paper, *pages.more(ui, replay.rows)]
