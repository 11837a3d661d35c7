"""What can be done to a game as a whole: share, name, date, note, set aside and delete."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import flet as ft

from tusen_scorer.app.exporting import export_game
from tusen_scorer.app.games import delete_game, describe, restore_game
from tusen_scorer.game.game import Game
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.translator import later
from tusen_scorer.ui.screens.common.game_cards import date_text
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import HOME, game_route
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import icon_button, menu_row
from tusen_scorer.ui.widgets.dialogs import DateDialog, TextDialog, dialog
from tusen_scorer.ui.widgets.sharing import Deliver, download, share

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


def game_menu(ui: Session, summary: Summary) -> ft.Control:
    t, details = ui.t, summary.details

    async def change(detail: str, value: str | bool) -> None:
        await describe(ui.access, summary.id, **{detail: value})

    async def set_aside(wanted: bool) -> None:
        await change("set_aside", wanted)
        ui.close()

    def share() -> None:
        ui.open(partial(export_dialog, ui, ui.access.game(summary.id)))

    async def delete() -> None:
        await delete_game(ui.access, summary.id)
        ui.go(HOME)
        ui.tell(
            t("The game is deleted."), action=t("Undo"), handler=partial(restore_game, ui.access, summary.id)
        )

    name = TextDialog(ui, t("Name of the game"), details.title, partial(change, "title"))
    day = DateDialog(ui, details.started, partial(change, "started"))
    note = TextDialog(ui, t("Note on the game"), details.note, partial(change, "note"), lines=5)
    rows = [
        menu_row(ft.Icons.SHARE, t("Share"), ui.on(share)),
        menu_row(ft.Icons.EDIT_OUTLINED, t("Name of the game"), ui.on(ui.open, name), details.title),
        menu_row(ft.Icons.EVENT_OUTLINED, t("Date of the game"), ui.on(ui.open, day), date_text(t, summary)),
        menu_row(ft.Icons.STICKY_NOTE_2_OUTLINED, t("Note on the game"), ui.on(ui.open, note)),
    ]
    if summary.state == "running":
        rows.append(menu_row(ft.Icons.PAUSE, t("Set aside unfinished"), ui.on(set_aside, True)))
    elif summary.state == "set_aside":
        rows.append(menu_row(ft.Icons.PLAY_ARROW_OUTLINED, t("Take up again"), ui.on(set_aside, False)))
    rows.append(menu_row(ft.Icons.DELETE_OUTLINE, t("Delete the game"), ui.on(delete), color=theme.RED))
    return dialog(ui, t("Edit the game"), rows, spacing=2)
