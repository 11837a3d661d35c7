"""Import and backup: the ways to bring games in, and to take all of them out."""

from functools import partial

import flet as ft

from tusen_scorer.app.exporting import export_results
from tusen_scorer.app.games import summaries, troubles
from tusen_scorer.ui.screens.history.backups import take_backup
from tusen_scorer.ui.screens.history.game_actions import formats_dialog
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, menu_row
from tusen_scorer.ui.widgets.frame import card, column, frame, warning
from tusen_scorer.ui.widgets.sharing import Deliver, download, share
from tusen_scorer.ui.widgets.text import heading, text

from .checking import CheckScreen
from .file_chooser import FileChooser, Files
from .job import Job
from .reading_options import sheet_examples


class ImportScreen(Screen):
    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._job = Job(ui)
        self._chooser = FileChooser(ui, self._job, self._check)

    def load(self) -> None:
        games = summaries(self.ui.access)
        self._has_games = bool(games)
        self._has_results = any(game.winners for game in games)
        self._unreadable = len(troubles(self.ui.access))

    def view(self) -> ft.Control:
        ui = self.ui
        body = [self._ways_in(), self._ways_out(), sheet_examples(ui)]
        return frame(ui, self.t("Import and backup"), [card([self._job.view()])] if self._job.name else body)

    def _ways_in(self) -> ft.Control:
        ui, t = self.ui, self.t
        what = t("Spreadsheets, game files and backups. You see what will be added first.")
        paste, type_in = ui.on(ui.go, "/paste"), ui.on(ui.go, "/old-game")
        others = [
            menu_row(
                ft.Icons.CONTENT_PASTE, t("Paste a game"), paste, t("A link, or cells from a spreadsheet")
            ),
            menu_row(ft.Icons.EDIT_NOTE, t("Add an old game"), type_in, t("Type totals from paper")),
        ]
        return card([heading(t("Import games")), text(what, 15), self._chooser.view(), column(others, 0)], 10)

    def _ways_out(self) -> ft.Control:
        ui, t = self.ui, self.t

        def offer(label: str, deliver: Deliver, icon: ft.IconData) -> ft.Control:
            return button(label, ui.on(self._back_up, deliver) if self._has_games else None, "outlined", icon)

        what = t(
            "One file with every game and its log, the players and the saved rules. Import it to restore."
        )
        left_out = t.plural(
            "{n} file cannot be opened, and is left out of a backup.",
            "{n} files cannot be opened, and are left out of a backup.",
            self._unreadable,
        )
        results = ui.on(self.offer_results) if self._has_results else None
        parts = [
            heading(t("Backup")),
            text(what, 15),
            *([warning(left_out)] if self._unreadable else []),
            offer(t("Download a backup"), download, ft.Icons.DOWNLOAD),
            offer(t("Share a backup"), share, ft.Icons.SHARE),
            menu_row(
                ft.Icons.GRID_ON,
                t("All results as a spreadsheet"),
                results,
                t("One row for each finished game"),
            ),
        ]
        return card(parts, 10)

    def offer_results(self) -> None:
        """Ask in which format to give the results of all finished games."""
        title, formats = self.t("All results as a spreadsheet"), {"xlsx": "", "csv": ""}
        self.ui.open(partial(formats_dialog, self.ui, title, formats, self._send_results))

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
