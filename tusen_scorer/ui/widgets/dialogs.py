"""Dialogs over a screen, and the text field. Show a dialog with `ui.open`."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from datetime import date, datetime, timedelta
from typing import Any

import flet as ft

from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session

from .buttons import button, icon_button
from .frame import column, warning
from .text import heading

_EARLIEST = date(1900, 1, 1)


def dialog(ui: Session, title: str, body: Sequence[ft.Control], spacing: float = 10) -> ft.Control:
    """A dialog's content: a title with a Close button, above `body`."""
    close = icon_button(ft.Icons.CLOSE, ui.t("Close"), ui.on(ui.close), theme.MUTED)
    top = ft.Row(
        [ft.Container(heading(title), expand=True, padding=ft.Padding.symmetric(vertical=8)), close],
        spacing=0,
    )
    return column(
        [
            ft.Container(top, padding=ft.Padding(16, 6, 4, 0)),
            ft.Container(column(body, spacing), padding=ft.Padding(16, 2, 16, 16)),
        ],
        0,
    )


def text_field(label: str, value: str, typed: Callable[[str], object], **more: Any) -> "ft.TextField":
    """A text field. `typed` gets each new value and must keep it for the next `view`; nothing is redrawn."""

    def changed(event: ft.Event[ft.TextField]) -> None:
        typed(str(event.data))

    return ft.TextField(
        value=value,
        label=label,
        on_change=changed,
        filled=True,
        fill_color=theme.KEY,
        border=ft.OutlineInputBorder(border_radius=theme.RADIUS),
        **more,
    )


class TextDialog:
    """Asks for a name or a note. If `save` refuses it, the dialog says why and keeps what was typed."""

    def __init__(
        self, ui: Session, title: str, value: str, save: Callable[[str], Any], lines: int = 1
    ) -> None:
        self._ui, self._title, self._value, self._save, self._lines = ui, title, value, save, lines
        self._trouble = ""

    def __call__(self) -> ft.Control:
        ui = self._ui
        field = text_field(
            self._title,
            self._value,
            lambda value: setattr(self, "_value", value),
            autofocus=True,
            multiline=self._lines > 1,
            max_lines=self._lines,
            on_submit=ui.on(self._submit),
        )
        trouble = [warning(self._trouble)] if self._trouble else []
        return dialog(ui, self._title, [field, *trouble, button(ui.t("Save"), ui.on(self._submit))])

    async def _submit(self) -> None:
        try:
            if inspect.isawaitable(result := self._save(self._value)):
                await result
        except Refusal as refusal:
            self._trouble = self._ui.error_text(refusal)
        else:
            if self._ui.dialog is self:
                self._ui.close()


class DateDialog:
    """Moves an ISO 8601 time to another day, keeping its time of day, and gives that to `save`.

    No day after today can be chosen. `save` may open another dialog.
    """

    closes_itself = True

    def __init__(
        self, ui: Session, time: str, save: Callable[[str], Awaitable[None]], title: str = ""
    ) -> None:
        self._ui, self._save, self._title = ui, save, title
        self._time = datetime.fromisoformat(time) if time else datetime.now().astimezone()

    def __call__(self) -> ft.Control:
        ui, today = self._ui, date.today()

        async def changed(event: ft.Event[ft.DatePicker]) -> None:
            await ui.run(self._choose, event.data)

        return ft.DatePicker(
            value=min(max(self._time.date(), _EARLIEST), today),
            first_date=_EARLIEST,
            last_date=today,
            current_date=today,
            help_text=self._title or ui.t("Date of the game"),
            # British English puts Monday first, and the day before the month, as the app does.
            locale=ft.Locale("en", "GB") if ui.t.language == "en" else None,
            inset_padding=8,
            open=True,
            on_change=changed,
            on_dismiss=ui.on(self._close),
        )

    async def _choose(self, midnight: datetime) -> None:
        """Flet gives the phone's midnight in UTC. The nearest midnight here is on the same day."""
        day = (midnight.astimezone() + timedelta(hours=12)).date()
        self._close()
        await self._save(datetime.combine(day, self._time.timetz()).isoformat(timespec="seconds"))

    def _close(self) -> None:
        if self._ui.dialog is self:
            self._ui.close()
