"""A small example of each kind of sheet, each of which can be had as a template."""

import flet as ft

from tusen_scorer.app.sheet_examples import example_sheet, template
from tusen_scorer.records.sheet_questions import Numbers
from tusen_scorer.text.sheets import numbers_hint, numbers_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import icon_button
from tusen_scorer.ui.widgets.figures import CARD_INSET, HAIRLINE
from tusen_scorer.ui.widgets.files import download
from tusen_scorer.ui.widgets.frame import card, column, content_width
from tusen_scorer.ui.widgets.text import heading, labelled, muted, text, width_of

_CELL_SIZE = 14
_CELL_MARGIN = 0.7
"""In units of the text's size."""


def sheet_examples(ui: Session) -> ft.Control:
    t = ui.t
    parts = [
        heading(t("Sheets that can be read")),
        muted(t("Excel or CSV, with one game or many. Download an example to use it as a template.")),
        *(_example(ui, numbers) for numbers in reversed(Numbers)),
    ]
    return card(parts, 10)


def _example(ui: Session, numbers: Numbers) -> ft.Control:
    t, name = ui.t, numbers_name(ui.t, numbers)
    label = t("Download a template: {kind}", kind=name)
    words = column([text(name, 16, font=theme.MEDIUM), muted(numbers_hint(t, numbers), 13)], 0, expand=True)
    get = icon_button(ft.Icons.DOWNLOAD, label, ui.on(_download, ui, numbers), theme.GREEN)
    sheet = example_sheet(numbers, t.language)
    rows = [["" if cell is None else str(cell) for cell in row] for row in (sheet.header, *sheet.rows)]
    return column([ft.Row([words, get], spacing=0), _grid(ui, rows)], 4)


def _grid(ui: Session, rows: list[list[str]]) -> ft.Control:
    """The cells by column, each column as wide as its longest cell needs."""
    columns = list(zip(*rows, strict=True))
    widths = [max(map(width_of, cells)) + _CELL_MARGIN for cells in columns]
    space = (content_width(ui) - CARD_INSET) / ui.viewport.text_scale
    size, line = min(_CELL_SIZE, space / sum(widths)), ft.Border.all(0.5, HAIRLINE)

    def cells_of(cells: tuple[str, ...], width: float) -> ft.Control:
        head = text(cells[0], size, font=theme.MEDIUM, text_align=ft.TextAlign.CENTER, no_wrap=True)
        rest = text(
            "\n".join(each or " " for each in cells[1:]), size, text_align=ft.TextAlign.CENTER, no_wrap=True
        )
        lines = [ft.Container(head, bgcolor=theme.PANEL), rest]
        return ft.Container(column(lines, 2), border=line, expand=round(10 * width))

    grid = ft.Row(list(map(cells_of, columns, widths)), spacing=0)
    return labelled(grid, "; ".join(", ".join(filter(None, row)) for row in rows))


async def _download(ui: Session, numbers: Numbers) -> None:
    await download(ui, *template(numbers, ui.t.language))
