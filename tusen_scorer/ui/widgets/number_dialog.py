"""The keys for a whole number, and a dialog with them, so that the phone's own keyboard stays shut."""

from collections.abc import Awaitable, Callable
from inspect import isawaitable

import flet as ft

from tusen_scorer.pad.typed_number import TypedNumber
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import cause_text
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session

from .buttons import tappable
from .dialogs import dialog
from .frame import column, content_width, warning
from .memo import memoised
from .text import fitting, labelled, text

ERASE, MINUS, WHOLE, DONE = "erase", "minus", "whole", "done"
"""The names of the keys that are no digits. `WHOLE` types a given number at once."""
KEYBOARD = {
    **dict.fromkeys(("Backspace", "Delete"), ERASE),
    **dict.fromkeys(("-", "Subtract"), MINUS),
    **dict.fromkeys(("Enter", " "), DONE),
    **{digit: digit for digit in "0123456789"},
}
"""The key that each key of a real keyboard stands for."""

_GAP = 4
_MOST_DIGITS = 6


@memoised
def number_keys(
    ui: Session,
    press: Callable[[str], object],
    done: str,
    width: float,
    has_minus: bool = True,
    whole: int | None = None,
) -> ft.Control:
    """Four rows of keys. `press` gets a key's name, and `done` is the caption of the last."""
    t = ui.t

    def key(name: str, face: str = "", label: str = "", span: int = 1) -> ft.Control:
        face, filled = face or name, name == DONE
        size = fitting(face, 18 if filled else 22, width / 4 * span - 16) / ui.viewport.text_scale

        async def pressed() -> None:
            """Unlike `ui.on`, this drops no key that comes while the last number is still being stored."""
            await ui.run(press, name)

        return tappable(
            text(face, size, theme.ON_GREEN if filled else theme.INK, theme.MEDIUM, no_wrap=True),
            label or face,
            pressed,
            bgcolor=theme.GREEN if filled else theme.KEY,
            border=ft.Border.all(1, theme.LINE),
            alignment=ft.Alignment.CENTER,
            height=theme.TARGET,
            expand=span,
        )

    rows = [
        [*map(key, "123"), key(ERASE, "⌫", t("Erase"))],
        [*map(key, "456"), key(MINUS, "−", t("Below zero")) if has_minus else ft.Container(expand=1)],
        [*map(key, "789"), ft.Container(expand=1) if whole is None else key(WHOLE, str(whole))],
        [key("0", span=2), key(DONE, done, span=2)],
    ]
    return column([ft.Row(row, spacing=_GAP) for row in rows], _GAP)


class NumberDialog:
    """Gives `save` a number from its keys or a real keyboard. If that is refused, it says why and stays.

    The first digit replaces the old value.
    """

    def __init__(
        self,
        ui: Session,
        title: str,
        value: int,
        save: Callable[[int], Awaitable[None] | None],
        may_be_negative: bool = False,
    ) -> None:
        self._ui, self._title, self._save, self._may_be_negative = ui, title, save, may_be_negative
        self._number = TypedNumber.over(value)
        self._trouble = ""

    def __call__(self) -> ft.Control:
        ui, shown = self._ui, self._number.text.replace("-", "−") or "0"
        color = theme.MUTED if self._number.is_old else theme.INK
        figure = text(shown, 36, color, theme.BOLD, text_align=ft.TextAlign.CENTER)
        body = [
            *([warning(self._trouble)] if self._trouble else []),
            labelled(figure, f"{self._title}: {shown}", live_region=True),
            number_keys(ui, self._press, ui.t("Done"), content_width(ui), self._may_be_negative),
        ]
        return dialog(ui, self._title, body, 6)

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None:
        if not (event.ctrl or event.meta or event.alt) and self._ui.focus.takes(event.key):
            await self._ui.run(self._press, KEYBOARD.get(event.key.removeprefix("Numpad "), ""))

    async def _press(self, key: str) -> None:
        if self._ui.dialog is not self:
            return
        self._trouble = ""
        try:
            if key == DONE:
                await self._submit()
            else:
                self._number = self._after(key)
        except Refusal as refusal:
            self._trouble = cause_text(self._ui.t, refusal)

    def _after(self, key: str) -> TypedNumber:
        if key.isdecimal():
            return self._number.with_digit(key, _MOST_DIGITS)
        if key == ERASE:
            return self._number.erased()
        if key == MINUS and self._may_be_negative:
            return self._number.negated()
        raise Refusal("pad_not_below_zero" if key == MINUS else "pad_whole_number")

    async def _submit(self) -> None:
        self._number = self._number._replace(is_old=True)
        if isawaitable(result := self._save(self._number.value or 0)):
            await result
        if self._ui.dialog is self:
            self._ui.close()
