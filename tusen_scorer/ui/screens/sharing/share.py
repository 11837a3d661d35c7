"""The one place where a game is shared: live, as a picture, as a link, or as a file."""

import flet as ft

from tusen_scorer.app.exporting import export_game, file_name
from tusen_scorer.stats.summary import summarise
from tusen_scorer.ui.screens.common.game_cards import result_panel
from tusen_scorer.ui.screens.common.race_chart import race_chart
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import menu_row
from tusen_scorer.ui.widgets.frame import column, content_width, frame, row_list
from tusen_scorer.ui.widgets.sharing import Deliver, formats_dialog, picture_dialog

_TALL_ENOUGH = 540
"""In a lower window, the result would push the ways to share it out of sight."""


class ShareScreen(Screen):
    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._game_id = game_id

    def load(self) -> None:
        self._game = self.ui.access.game(self._game_id)
        self._replay = self._game.replay()
        self._summary = summarise(self._game, self._replay)

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        live, send = (ui.on(ui.go, game_route(self._game_id, place)) for place in ("live", "send"))
        picture, files = ui.on(ui.open, self._picture), ui.on(ui.open, self._files)
        rows = [
            menu_row(ft.Icons.IMAGE_OUTLINED, t("Picture of the result"), picture, t("For the group chat")),
            menu_row(ft.Icons.QR_CODE_2, t("Send this game"), send, t("The whole game, as a code or a link")),
            menu_row(
                ft.Icons.PRINT_OUTLINED, t("Print or save"), files, t("A page, a spreadsheet or a file")
            ),
        ]
        if ui.host.groups:
            guests = ui.on(ui.go, game_route(self._game_id, "guests"))
            rows.insert(
                0, menu_row(ft.Icons.SENSORS, t("A link for guests"), guests, t("Live, deal by deal"))
            )
        if ui.host.sharing and ui.access.shared is ui.access.shared.own:
            rows.insert(
                0, menu_row(ft.Icons.CAST, t("Show on other phones"), live, t("On this home network"))
            )
        result = [result_panel(ui, self._summary, self._replay, content_width(ui))]
        return frame(
            ui, t("Share"), [*(result if ui.viewport.height >= _TALL_ENOUGH else []), row_list(rows)]
        )

    def _picture(self) -> ft.Control:
        return picture_dialog(
            self.ui, self.t("Picture of the result"), file_name(self._game, "png"), self._draw
        )

    def _draw(self, width: float) -> ft.Control:
        """The result, and the race if there are rows to draw one from."""
        ui, game = self.ui, self._game
        parts: list[ft.Control] = [result_panel(ui, self._summary, self._replay, width)]
        if len(self._replay.rows) > 1:
            colors = ui.colors(game.players)
            chart = race_chart(ui.t, self._replay, game.names, width / 2, ui.viewport.text_scale, colors)
            margin = ft.Margin.symmetric(horizontal=12)
            parts.append(ft.Container(chart, padding=10, margin=margin, bgcolor=theme.KEY, border_radius=14))
        return column(parts, 0)

    def _files(self) -> ft.Control:
        t = self.t
        details = {
            "html": t("The sheet with its explanations"),
            "xlsx": t("One row for each deal"),
            "csv": t("For any spreadsheet program"),
            "json": t("With its log, to import elsewhere"),
        }
        return formats_dialog(self.ui, t("Print or save"), details, self._send_file)

    async def _send_file(self, format: str, deliver: Deliver) -> None:
        ui = self.ui
        if await deliver(ui, *export_game(ui.access, self._game_id, format, self.t)):
            ui.close()
