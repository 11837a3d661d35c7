"""What can be done to a game as a whole: share, name, date, note, set aside and delete."""

from functools import partial

import flet as ft

from tusen_scorer.app.games import delete_game, describe, restore_game
from tusen_scorer.stats.summary import Summary
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import HOME
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import menu_row
from tusen_scorer.ui.widgets.date_picker import DateDialog
from tusen_scorer.ui.widgets.dialogs import TextDialog, dialog
from tusen_scorer.ui.widgets.scoreline import date_text

from .export_dialog import export_dialog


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
