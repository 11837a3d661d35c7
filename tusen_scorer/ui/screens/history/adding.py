"""The ways to get games into the list and out of it, and the welcome of an empty one."""

from typing import Protocol, cast

import flet as ft

from tusen_scorer.text.translator import later
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, icon_button, menu_row
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import muted, text

_OTHER_WAYS = (
    ("/old-game", ft.Icons.EDIT_NOTE, later("Add an old game"), later("Type totals from paper")),
    ("/paste", ft.Icons.CONTENT_PASTE, later("Paste a game"), later("A link, or cells from a spreadsheet")),
    ("/import", ft.Icons.IMPORT_EXPORT, later("Import old games or a backup"), later("From a file")),
)


class _ImportScreen(Protocol):
    def offer_results(self) -> None: ...


def adding_buttons(ui: Session, has_results: bool) -> ft.Control:
    """New game, and beside it a button that offers the other ways in, and the results as a spreadsheet."""
    t, title = ui.t, ui.t("More")

    def offer_results() -> None:
        ui.go("/import")
        cast(_ImportScreen, ui.screen).offer_results()

    def other_ways() -> ft.Control:
        rows = [
            menu_row(icon, t(name), ui.on(ui.go, to), t(detail)) for to, icon, name, detail in _OTHER_WAYS
        ]
        if has_results:
            name, detail = t("All results as a spreadsheet"), t("One row for each finished game")
            rows.append(menu_row(ft.Icons.GRID_ON, name, ui.on(offer_results), detail))
        return dialog(ui, title, rows, spacing=2)

    more = ft.Container(
        icon_button(ft.Icons.MORE_HORIZ, title, ui.on(ui.open, other_ways)),
        border=ft.Border.all(1, theme.OUTLINE),
        border_radius=theme.RADIUS,
    )
    return ft.Row([button(t("New game"), ui.on(ui.go, "/new"), icon=ft.Icons.ADD, expand=True), more])


def welcome(ui: Session) -> ft.Control:
    t, centre = ui.t, ft.TextAlign.CENTER
    icon = ft.Image(
        "icons/icon-512.png",
        filter_quality=ft.FilterQuality.HIGH,
        width=120,
        height=120,
        exclude_from_semantics=True,
    )
    pitch = t("Tap New game and name the players. You play the cards, and the app does the sums.")
    ways = [
        button(t("Read the rules"), ui.on(ui.go, "/rules"), "plain", ft.Icons.MENU_BOOK_OUTLINED),
        *(button(t(name), ui.on(ui.go, to), "plain", sign) for to, sign, name, _ in _OTHER_WAYS),
    ]
    lines = [
        ft.Container(icon, alignment=ft.Alignment.CENTER, margin=ft.Margin.only(top=ui.viewport.height / 16)),
        text(t("Ready for a game of Tusen?"), 24, font=theme.BOLD, text_align=centre),
        muted(pitch, 16, text_align=centre),
        column(ways, 0),
    ]
    return ft.Container(column(lines, 12), padding=ft.Padding.symmetric(horizontal=12))
