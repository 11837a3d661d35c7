"""Import and backup: the one place for taking all games out, and for every way of bringing games in."""

from functools import partial

import flet as ft

from tusen_scorer.app.exporting import export_results
from tusen_scorer.app.games import deleted_games, summaries, troubles
from tusen_scorer.ui.screens.backups import last_backup_text, take_backup
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, menu_row
from tusen_scorer.ui.widgets.frame import card, column, frame, warning
from tusen_scorer.ui.widgets.sharing import Deliver, download, formats_dialog, share
from tusen_scorer.ui.widgets.text import heading, muted

from .checking import CheckScreen
from .file_chooser import FileChooser, Files
from .job import Job
from .sheet_preview import sheet_examples


class SheetExamplesScreen(Screen):
    def view(self) -> ft.Control:
        return frame(self.ui, self.t("Example spreadsheets"), [sheet_examples(self.ui)])


class ImportAndBackupScreen(Screen):
    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._job = Job(ui)
        self._chooser = FileChooser(ui, self._job, self._check)

    def load(self) -> None:
        games = summaries(self.ui.access)
        self._has_games = bool(games or deleted_games(self.ui.access))
        self._has_results = any(game.winners for game in games)
        self._unreadable = len(troubles(self.ui.access))
        self._last_backup = last_backup_text(self.ui)

    def view(self) -> ft.Control:
        body = [*([self._ways_out()] if self._has_games or self._unreadable else []), self._ways_in()]
        return frame(
            self.ui, self.t("Import and backup"), [card([self._job.view()])] if self._job.name else body
        )

    def _ways_in(self) -> ft.Control:
        ui, t = self.ui, self.t
        rows = [
            menu_row(ft.Icons.CONTENT_PASTE, t("Paste a game"), ui.on(ui.go, "/paste")),
            menu_row(ft.Icons.EDIT_NOTE, t("Add an old game"), ui.on(ui.go, "/old-game")),
            menu_row(ft.Icons.GRID_ON, t("Example spreadsheets"), ui.on(ui.push, SheetExamplesScreen(ui))),
        ]
        title = column(
            [heading(t("Import games")), muted(t("From a backup, a spreadsheet or a game file"))], 2
        )
        return card(
            [title, self._chooser.view("outlined" if self._has_games else "filled"), column(rows, 0)], 10
        )

    def _ways_out(self) -> ft.Control:
        ui, t = self.ui, self.t
        left_out = t.plural(
            "{n} file cannot be opened, and is left out of a backup.",
            "{n} files cannot be opened, and are left out of a backup.",
            self._unreadable,
        )
        rows = [menu_row(ft.Icons.DOWNLOAD, t("Download a backup"), ui.on(self._back_up, download))]
        if self._has_results:
            title = t("All results as a spreadsheet")
            formats = partial(formats_dialog, ui, title, {"xlsx": "", "csv": ""}, self._send_results)
            rows.append(menu_row(ft.Icons.TABLE_ROWS_OUTLINED, title, ui.on(ui.open, formats)))
        parts = [
            column([heading(t("Backup")), muted(self._last_backup)], 2),
            *([warning(left_out)] if self._unreadable else []),
            button(t("Send a backup"), ui.on(self._back_up, share), icon=ft.Icons.SHARE),
            column(rows, 0),
        ]
        return card(parts, 10)

    def _check(self, files: Files) -> None:
        self.ui.push(CheckScreen(self.ui, files))

    async def _back_up(self, deliver: Deliver) -> None:
        with self._job.running(self.t("Making the backup…")):
            await take_backup(self.ui, deliver, self._job.progress)

    async def _send_results(self, format: str, deliver: Deliver) -> None:
        ui = self.ui
        ui.close()
        with self._job.running(self.t("Making the spreadsheet…")):
            await deliver(ui, *await export_results(ui.access, format, self.t, self._job.progress))
