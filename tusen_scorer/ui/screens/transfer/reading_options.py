"""How the files are read, and the ways to change it: the numbers, the encoding and the house rules."""

from collections.abc import Mapping, Sequence
from functools import partial

import flet as ft

from tusen_scorer.app.importing.request import ImportRequest
from tusen_scorer.app.sheet_examples import example_sheet, template
from tusen_scorer.formats.decoding import CODE_PAGES
from tusen_scorer.game.import_plan import PlannedFile
from tusen_scorer.game.sheet_questions import NO_ANSWERS, Answers, Numbers
from tusen_scorer.scoring.rules import PRESETS, Rules
from tusen_scorer.text.imports import code_page_name, file_warnings
from tusen_scorer.text.sheets import numbers_hint, numbers_name, reading_text
from tusen_scorer.text.terms import preset_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, icon_button
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.figures import CARD_INSET, HAIRLINE
from tusen_scorer.ui.widgets.frame import card, column, content_width, warning
from tusen_scorer.ui.widgets.sharing import download
from tusen_scorer.ui.widgets.text import heading, labelled, muted, text, width_of

from .import_preview import Asking, answer_tile


def reading_card(asking: Asking, file: PlannedFile) -> ft.Control:
    """How one sheet is read, and every row of it that is left out."""
    t, notes = asking.ui.t, file_warnings(asking.ui.t, file)
    parts = [
        text(file.name, 15, font=theme.MEDIUM),
        *(text(reading_text(t, *reading), 15) for reading in file.readings),
        *([warning("\n".join(notes))] if notes else []),
        *rereading_button(asking, file.name, bool(file.readings), [numbers for numbers, _ in file.readings]),
    ]
    return card(parts, 6)


def rereading_button(
    asking: Asking, file: str, always: bool = False, present: Sequence[Numbers] = ()
) -> list[ft.Control]:
    """The way to another reading. Unless `always`, it is there only if something has been answered."""
    ui = asking.ui
    if not always and asking.request.answers(file) == NO_ANSWERS:
        return []
    readings = partial(_readings_dialog, asking, file, present)
    return [button(ui.t("Read it another way"), ui.on(ui.open, readings), "plain")]


def _readings_dialog(asking: Asking, file: str, present: Sequence[Numbers]) -> ft.Control:
    t, answers = asking.ui.t, asking.request.answers(file)

    def answer(others: Answers) -> Handler:
        return asking.on(ImportRequest.with_answers, file, others)

    tiles = [
        answer_tile(
            numbers_name(t, each),
            "",
            numbers_hint(t, each),
            answer(answers._replace(numbers=each)),
            each in present,
        )
        for each in Numbers
    ]
    if answers != NO_ANSWERS:
        tiles.insert(0, button(t("Forget my answers"), answer(NO_ANSWERS), "outlined"))
    return dialog(asking.ui, t("What are the numbers?"), tiles, 8)


def encoding_card(asking: Asking) -> ft.Control:
    t = asking.ui.t
    pages = [(t("Automatic"), None), *((code_page_name(t, each), each) for each in CODE_PAGES)]
    chips = [
        choice(name, page == asking.request.encoding, asking.on(ImportRequest.with_encoding, page))
        for name, page in pages
    ]
    return card(
        [heading(t("Encoding"), 16), muted(t("If the names look wrong, try another.")), choices(chips)]
    )


def rules_card(asking: Asking, saved: Mapping[str, Rules]) -> ft.Control:
    t = asking.ui.t
    named = [
        (t("As in the file"), None),
        *((preset_name(t, name), preset) for name, preset in PRESETS.items()),
        *saved.items(),
    ]
    chips = [
        choice(name, rules == asking.request.rules, asking.on(ImportRequest.with_rules, rules))
        for name, rules in named
    ]
    hint = t("A file that names no rules is scored by the Swedish ones. A choice here replaces a file's own.")
    return card([heading(t("House rules"), 16), muted(hint), choices(chips)])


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
