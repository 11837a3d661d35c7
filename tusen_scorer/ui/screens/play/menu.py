"""The game screen's menu."""

from typing import Protocol

import flet as ft

from tusen_scorer.app.games import describe
from tusen_scorer.game.game import Game
from tusen_scorer.game.log import redoable
from tusen_scorer.game.merging import has_other_version
from tusen_scorer.text.entries import entry_headline
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.totals import legend_dialog
from tusen_scorer.ui.widgets.buttons import menu_row
from tusen_scorer.ui.widgets.dialogs import TextDialog, dialog


class MenuOwner(Protocol):
    """What the menu asks of the game screen."""

    ui: Session
    game: Game
    folded: bool

    @property
    def won(self) -> bool: ...

    @property
    def has_pad(self) -> bool: ...

    async def redo(self) -> None: ...

    async def redeal(self) -> None: ...

    def adjust(self) -> None: ...

    def fold(self) -> None: ...

    def share(self) -> None: ...


def game_menu(screen: MenuOwner) -> ft.Control:
    """In groups: entries for the sheet, ways to look at the game, changes to the table, and the rest."""
    groups = (group(screen) for group in (_entries, _views, _changes, _others))
    rows = [row for group in groups if group for row in (ft.Divider(height=9), *group)]
    return dialog(screen.ui, screen.game.details.title or screen.ui.t("Menu"), rows[1:], 0)


def _link(screen: MenuOwner, icon: ft.IconData, label: str, place: str) -> ft.Control:
    return menu_row(icon, label, screen.ui.on(screen.ui.go, game_route(screen.game.id, place)))


def _entries(screen: MenuOwner) -> list[ft.Control]:
    ui, t, game = screen.ui, screen.ui.t, screen.game
    rows = []
    if ui.may_write and (undone := redoable(game)):
        rows.append(
            menu_row(ft.Icons.REDO, t("Redo"), ui.on(screen.redo), entry_headline(t, undone, game.names))
        )
    if screen.has_pad:
        rows += [
            menu_row(ft.Icons.STYLE_OUTLINED, t("Redeal"), ui.on(screen.redeal)),
            menu_row(ft.Icons.EXPOSURE, t("Adjustment"), ui.on(screen.adjust)),
            _link(screen, ft.Icons.EDIT_OUTLINED, t("Set the totals"), "totals"),
            _link(screen, ft.Icons.SPORTS_SCORE, t("End the game now"), "end"),
        ]
    return rows


def _views(screen: MenuOwner) -> list[ft.Control]:
    ui, t = screen.ui, screen.ui.t
    rows = [_link(screen, ft.Icons.TABLE_RESTAURANT_OUTLINED, t("Table view"), "table")]
    if (screen.has_pad or screen.won) and not screen.folded:
        rows.append(menu_row(ft.Icons.UNFOLD_MORE, t("Show the whole sheet"), ui.on(screen.fold)))
    if not screen.won:
        rows.append(_link(screen, ft.Icons.FLAG_OUTLINED, t("What do I need?"), "needs"))
    legend = ui.on(ui.open, lambda: legend_dialog(ui, screen.game.table))
    return [
        *rows,
        menu_row(ft.Icons.HELP_OUTLINE, t("What the signs mean"), legend),
        _link(screen, ft.Icons.MENU_BOOK_OUTLINED, t("Rules of this game"), "rules"),
        _link(screen, ft.Icons.ALT_ROUTE, t("What if…"), "what-if"),
        _link(screen, ft.Icons.HISTORY, t("Log of changes"), "log"),
        _link(screen, ft.Icons.SHOW_CHART, t("Summary"), "summary"),
    ]


def _changes(screen: MenuOwner) -> list[ft.Control]:
    ui, t, game = screen.ui, screen.ui.t, screen.game

    def save_note(note: str) -> object:
        return describe(ui.access, game.id, note=note)

    def ask_note() -> None:
        ui.open(TextDialog(ui, t("Note on the game"), game.details.note, save_note, lines=4))

    if not ui.may_write:
        return []
    versions = _link(screen, ft.Icons.CALL_SPLIT, t("The other version"), "versions")
    return [
        _link(screen, ft.Icons.GROUPS_OUTLINED, t("Seats and players"), "seats"),
        _link(screen, ft.Icons.RULE, t("Change the rules"), "change-rules"),
        menu_row(ft.Icons.NOTES, t("Note on the game"), ui.on(ask_note), game.details.note[:120]),
        *([versions] if has_other_version(game) else []),
    ]


def _others(screen: MenuOwner) -> list[ft.Control]:
    ui, t = screen.ui, screen.ui.t
    rows = [menu_row(ft.Icons.SHARE_OUTLINED, t("Share"), ui.on(screen.share))]
    if screen.has_pad:
        rows.append(_link(screen, ft.Icons.QR_CODE_2, t("Send this game"), "send"))
    if ui.may_write and ui.host.sharing:
        rows.append(_link(screen, ft.Icons.CAST, t("Show on other phones"), "live"))
    return [*rows, menu_row(ft.Icons.SETTINGS_OUTLINED, t("Settings"), ui.on(ui.go, "/settings"))]
