"""The ways to take one game out of the app."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import flet as ft

from tusen_scorer.app.exporting import export_game
from tusen_scorer.records.game import Game
from tusen_scorer.text.translator import later
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import icon_button, menu_row
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.files import Deliver, download, share

from .result_picture import share_result

_FORMATS = {
    "html": (ft.Icons.PRINT_OUTLINED, later("Printable page")),
    "xlsx": (ft.Icons.GRID_ON, later("Excel workbook")),
    "csv": (ft.Icons.TABLE_ROWS_OUTLINED, later("CSV sheet")),
    "json": (ft.Icons.DATA_OBJECT, later("Game file (JSON)")),
}


def export_dialog(ui: Session, game: Game) -> ft.Control:
    """A picture, the game itself as a link, and More for the file formats."""
    t = ui.t
    picture, send = ui.on(share_result, ui, game), ui.on(ui.go, game_route(game.id, "send"))
    more = ui.on(ui.open, partial(_files_dialog, ui, game))
    rows = [
        menu_row(ft.Icons.IMAGE_OUTLINED, t("Picture of the result"), picture, t("For the group chat")),
        menu_row(ft.Icons.QR_CODE_2, t("Send this game"), send, t("The whole game, as a code or a link")),
        menu_row(ft.Icons.MORE_HORIZ, t("More"), more, t("Printable page, spreadsheet or game file")),
    ]
    return dialog(ui, t("Share"), rows, spacing=2)


def formats_dialog(
    ui: Session, title: str, details: Mapping[str, str], send: Callable[[str, Deliver], Awaitable[None]]
) -> ft.Control:
    """A row for each format in `details`. A tap on it downloads, and the button beside it shares."""
    t, rows = ui.t, list[ft.Control]()
    for format, detail in details.items():
        icon, name = _FORMATS[format]
        row = menu_row(icon, t(name), ui.on(send, format, download), detail)
        label = t("Share: {format}", format=t(name))
        sharing = icon_button(ft.Icons.SHARE, label, ui.on(send, format, share), theme.GREEN)
        rows.append(ft.Row([ft.Container(row, expand=True), sharing], spacing=0))
    return dialog(ui, title, rows, spacing=2)


def _files_dialog(ui: Session, game: Game) -> ft.Control:
    t = ui.t

    async def send(format: str, deliver: Deliver) -> None:
        if await deliver(ui, *export_game(ui.access, game.id, format, t)):
            ui.close()

    details = {
        "html": t("The sheet with its explanations"),
        "xlsx": t("One row for each deal"),
        "csv": t("For any spreadsheet program"),
        "json": t("With its log, to import elsewhere"),
    }
    return formats_dialog(ui, t("Share or download"), details, send)
