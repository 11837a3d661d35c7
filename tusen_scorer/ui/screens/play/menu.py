"""The game screen's two menus: one behind the three dots, and one under the title."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

import flet as ft

from tusen_scorer.app.games import delete_game, describe, restore_game
from tusen_scorer.game.game import Game
from tusen_scorer.game.log import redoable
from tusen_scorer.pad.keys import Edit
from tusen_scorer.pad.pad import Pad
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.text.entries import entry_headline
from tusen_scorer.ui.screens.common.archives import move_row
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import HOME, game_route
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.pad_dialogs import dealer_choices
from tusen_scorer.ui.table.totals import legend_dialog
from tusen_scorer.ui.widgets.buttons import button, menu_row
from tusen_scorer.ui.widgets.dialogs import TextDialog, dialog
from tusen_scorer.ui.widgets.frame import warning
from tusen_scorer.ui.widgets.text import text

_LONGEST_NOTE = 120


class MenuOwner(Protocol):
    """What the menus ask of the game screen."""

    ui: Session
    folded: bool

    @property
    def game(self) -> Game: ...

    @property
    def replay(self) -> Replay: ...

    @property
    def pad(self) -> Pad: ...

    @property
    def keeps_score(self) -> bool: ...

    @property
    def has_pad(self) -> bool: ...

    def edit(self, key: Edit) -> None: ...

    async def redo(self) -> None: ...

    async def redeal(self) -> None: ...

    def adjust(self) -> None: ...

    def fold(self) -> None: ...


def game_menu(screen: MenuOwner) -> ft.Control:
    """At most eight items, which is what the smallest phone shows without scrolling."""
    ui, t, game = screen.ui, screen.ui.t, screen.game

    def submenu(icon: ft.IconData, label: str, rows: Callable[[MenuOwner], list[ft.Control]]) -> ft.Control:
        return menu_row(icon, label, ui.on(ui.open, lambda: dialog(ui, label.rstrip("…"), rows(screen), 0)))

    rows = []
    if screen.keeps_score and (undone := redoable(game)):
        rows.append(
            menu_row(ft.Icons.REDO, t("Redo"), ui.on(screen.redo), entry_headline(t, undone, game.names))
        )
    if screen.has_pad:
        rows += [
            menu_row(ft.Icons.STYLE_OUTLINED, t("Redeal"), ui.on(screen.redeal)),
            submenu(ft.Icons.EDIT_OUTLINED, t("Change the totals…"), _totals_rows),
        ]
    if screen.keeps_score:
        rows.append(_link(screen, ft.Icons.GROUPS_OUTLINED, t("Seats and players"), "seats"))
    rows += [
        submenu(ft.Icons.MENU_BOOK_OUTLINED, t("Rules and signs"), _rules_rows),
        _link(screen, ft.Icons.HISTORY, t("Log of changes"), "log"),
        _link(screen, ft.Icons.SHARE_OUTLINED, t("Share"), "share"),
        submenu(ft.Icons.SETTINGS_OUTLINED, t("View and settings"), _view_rows),
    ]
    return dialog(ui, t("Menu"), rows, 0)


def title_menu(screen: MenuOwner) -> ft.Control:
    """Who deals, and what concerns the game as a whole."""
    ui, t, game = screen.ui, screen.ui.t, screen.game

    def save_note(note: str) -> object:
        return describe(ui.access, game.id, note=note)

    rows = (
        [*dealer_choices(ui, game.names, screen.pad, screen.edit), ft.Divider(height=9)]
        if screen.has_pad
        else []
    )
    rows.append(_link(screen, ft.Icons.SHOW_CHART, t("Summary"), "summary"))
    if ui.may_write:
        note = ui.on(ui.open, TextDialog(ui, t("Note on the game"), game.details.note, save_note, lines=4))
        rows.append(menu_row(ft.Icons.NOTES, t("Note on the game"), note, game.details.note[:_LONGEST_NOTE]))
        rows += move_row(ui, game.id)
    return dialog(ui, game.details.title or t("This game"), rows, 4)


def _link(screen: MenuOwner, icon: ft.IconData, label: str, place: str, detail: str = "") -> ft.Control:
    return menu_row(icon, label, screen.ui.on(screen.ui.go, game_route(screen.game.id, place)), detail)


def _totals_rows(screen: MenuOwner) -> list[ft.Control]:
    ui, t, replay = screen.ui, screen.ui.t, screen.replay
    rows = [
        menu_row(ft.Icons.EXPOSURE, t("Adjustment"), ui.on(screen.adjust), t("Add or deduct points")),
        _link(screen, ft.Icons.EDIT_OUTLINED, t("Set the totals"), "totals", t("Also tries and zeros")),
    ]
    if replay.is_scored:
        rows.append(
            _link(screen, ft.Icons.SPORTS_SCORE, t("End the game now"), "end", t("The highest total wins"))
        )
    drop = ui.on(ui.open, partial(_drop_dialog, screen))
    return [*rows, menu_row(ft.Icons.DELETE_OUTLINE, t("Drop the game"), drop, t("Nobody wins"), theme.RED)]


def _drop_dialog(screen: MenuOwner) -> ft.Control:
    ui, t, game_id = screen.ui, screen.ui.t, screen.game.id

    async def drop() -> None:
        await delete_game(ui.access, game_id)
        ui.go(HOME)
        ui.tell(
            t("The game is deleted."), action=t("Undo"), handler=partial(restore_game, ui.access, game_id)
        )

    body = [
        text(t("The game counts for nobody. It can be restored from the deleted games.")),
        *([warning(t("The deal on the pad will not be saved."))] if screen.pad.draft.begun else []),
        button(t("Drop the game"), ui.on(drop), "danger"),
    ]
    return dialog(ui, t("Drop the game"), body)


def _rules_rows(screen: MenuOwner) -> list[ft.Control]:
    ui, t = screen.ui, screen.ui.t
    legend = ui.on(ui.open, lambda: legend_dialog(ui, screen.game.table))
    change = _link(screen, ft.Icons.RULE, t("Change the rules"), "change-rules")
    return [
        _link(screen, ft.Icons.MENU_BOOK_OUTLINED, t("Rules of this game"), "rules"),
        menu_row(ft.Icons.HELP_OUTLINE, t("What the signs mean"), legend),
        *([change] if screen.keeps_score else []),
        _link(screen, ft.Icons.ALT_ROUTE, t("What if…"), "what-if"),
    ]


def _view_rows(screen: MenuOwner) -> list[ft.Control]:
    ui, t = screen.ui, screen.ui.t
    folds = (screen.has_pad or screen.replay.position.winners) and not screen.folded
    return [
        _link(screen, ft.Icons.TABLE_RESTAURANT_OUTLINED, t("Table view"), "table"),
        *([menu_row(ft.Icons.UNFOLD_MORE, t("Show the whole sheet"), ui.on(screen.fold))] if folds else []),
        menu_row(ft.Icons.SETTINGS_OUTLINED, t("Settings"), ui.on(ui.go, "/settings")),
    ]
