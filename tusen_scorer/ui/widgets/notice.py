"""The notice: a passing message that has room of its own in the layout, and so covers nothing.

`ft.SnackBar` floats over the screen. A screen reader also takes its margin for part of it, and it goes off
the screen when the phone turns.
"""

from collections.abc import Callable

import flet as ft

from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Notice, Session

from .buttons import tappable
from .text import text, width_of

_WIDEST = 520
_MARGIN = 6
_TEXT_SIZE, _LEAST_TEXT_SIZE = 15, 11
_LINE_AND_SLACK = 1.9
"""A line's height in units of its text size, with room for the ragged ends of wrapped lines."""


def notice_bar(ui: Session, notice: Notice | None) -> ft.Control:
    """The notice as a child of a column. Without one it has no height, and keeps its siblings in place."""
    if notice is None:
        return ft.Container(height=0)

    async def act() -> None:
        ui.dismiss()
        if notice.handler:
            await notice.handler()

    def key(label: str, caption: str, action: Callable[[], object]) -> ft.Control:
        return tappable(text(caption, size, theme.PAPER, theme.BOLD), label, ui.on(action), padding=15)

    width = min(_WIDEST, ui.viewport.width - 2 * _MARGIN)
    size = _text_size(notice, width, ui.viewport.height / 3, ui.viewport.text_scale)
    words = ft.Container(text(notice.text, size, theme.PAPER), padding=ft.Padding(16, 10, 0, 10))
    row: list[ft.Control] = [
        ft.Semantics(content=words, live_region=True, container=True, expand=True),
        *([key(notice.action, notice.action, act)] if notice.action else []),
        key(ui.t("Dismiss"), "✕", ui.dismiss),
    ]
    color = theme.RED if notice.trouble else theme.INK
    bar = ft.Container(ft.Row(row, spacing=0), width=width, bgcolor=color, border_radius=theme.RADIUS)
    return ft.Container(ft.Row([bar], alignment=ft.MainAxisAlignment.CENTER), padding=_MARGIN)


def _text_size(notice: Notice, width: float, height: float, text_scale: float) -> float:
    """The usual size, or a smaller one if the device's text size would make the notice too tall."""
    size = _TEXT_SIZE * text_scale
    while size > _LEAST_TEXT_SIZE:
        beside = 44 + size + (28 + size * width_of(notice.action) if notice.action else 0)
        if width_of(notice.text) * size**2 * _LINE_AND_SLACK <= (width - beside) * (height - 20):
            break
        size -= 1
    return size / text_scale
