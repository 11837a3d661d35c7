"""The device's archives: choosing the one that the screens show, and moving a game to another."""

import flet as ft

from tusen_scorer.app.access import SharedArchive
from tusen_scorer.app.archives import Archives, move_game
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell.routes import HOME
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import menu_row
from tusen_scorer.ui.widgets.dialogs import dialog


def archive_name(t: Translator, shared: SharedArchive) -> str:
    return shared.archive.name or t("My own games")


def archives_of(ui: Session) -> list[SharedArchive]:
    """The device's own archive and then its groups', or nothing if there is no other to choose."""
    archives = Archives.of(ui.access).all() if ui.may_write else []
    return archives if len(archives) > 1 else []


def archive_chooser(ui: Session, route: str = HOME) -> Handler:
    """A handler that lists the archives. The chosen one opens at `route`."""
    t = ui.t

    def chooser() -> ft.Control:
        rows = [
            menu_row(
                ft.Icons.RADIO_BUTTON_CHECKED
                if shared is ui.access.shared
                else ft.Icons.RADIO_BUTTON_UNCHECKED,
                archive_name(t, shared),
                ui.on(ui.switch_to, shared, route),
            )
            for shared in archives_of(ui)
        ]
        more = [
            menu_row(ft.Icons.ADD, t("Start a group"), ui.on(ui.go, "/group/new")),
            menu_row(ft.Icons.LOGIN, t("Join a group"), ui.on(ui.go, "/group/join")),
        ]
        return dialog(ui, t("Whose games?"), [*rows, ft.Divider(height=9), *more], 0)

    return ui.on(ui.open, chooser)


def move_row(ui: Session, game_id: str) -> list[ft.Control]:
    """A row for a game's menu, which moves it to another archive. Nothing if the device has only one."""
    t, others = ui.t, [shared for shared in archives_of(ui) if shared is not ui.access.shared]

    async def move(target: SharedArchive) -> None:
        await move_game(ui.access, game_id, target)
        ui.switch_to(target)
        ui.play(game_id)
        ui.tell(t("The game is now in: {name}", name=archive_name(t, target)))

    def targets() -> ft.Control:
        rows = [
            menu_row(
                ft.Icons.GROUPS_OUTLINED if target.archive.is_shared else ft.Icons.SMARTPHONE,
                archive_name(t, target),
                ui.on(move, target),
                t("Every member gets it") if target.archive.is_shared else t("On this device alone"),
            )
            for target in others
        ]
        return dialog(ui, t("Move the game to…").rstrip("…"), rows, 0)

    label = t("Move the game to…")
    return [menu_row(ft.Icons.DRIVE_FILE_MOVE_OUTLINE, label, ui.on(ui.open, targets))] if others else []
