"""The button that asks for files to import."""

from collections.abc import Callable, Sequence

import flet as ft

from tusen_scorer.game.file_content import FileContent
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import ButtonStyle, button

from .job import Job

Files = Sequence[tuple[str, FileContent]]
"""Each file's name and content."""


class FileChooser:
    """Gives the chosen files to `take`. `job` shows them on their way to a server."""

    def __init__(self, ui: Session, job: Job, take: Callable[[Files], object]) -> None:
        self._ui, self._job, self._take = ui, job, take
        self._picker = ft.FilePicker(on_result=self._picked)

    def view(self, style: ButtonStyle = "filled") -> ft.Control:
        ui = self._ui
        # Safari opens a file dialog only within the tap, so the page opens it without asking Python.
        dialog = ft.PickFiles(
            self._picker,
            allow_multiple=True,
            with_data=not ui.host.fetch_files,
            cancel_upload_on_window_blur=False,
        )
        return button(ui.t("Choose files"), ui.on(ui.dismiss), style, ft.Icons.FOLDER_OPEN, action=dialog)

    async def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if event.files:
            await self._ui.run(self._hand_over, event.files)

    async def _hand_over(self, chosen: Sequence[ft.FilePickerFile]) -> None:
        """Leaving the screen while the files are on their way calls the import off."""
        ui, screen = self._ui, self._ui.screen
        contents: Sequence[FileContent] = [file.bytes or b"" for file in chosen]
        if ui.host.fetch_files:
            with self._job.running(ui.t("Sending the files…")):
                ui.redraw()
                contents = await ui.host.fetch_files(self._picker, chosen, self._job.progress)
        if ui.screen is screen:
            await ui.run(self._take, [(file.name, each) for file, each in zip(chosen, contents, strict=True)])
