"""Any control as a picture to share or download. The page draws it, so it needs no imaging library."""

from collections.abc import Callable

import flet as ft

from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session

from .buttons import button
from .dialogs import dialog
from .files import Deliver, download, share
from .frame import MARGIN, column
from .text import text

_WIDEST = 420
_PIXELS_WIDE = 1080
_TALL_ENOUGH = 720
"""In a lower window, buttons under the picture would be out of sight."""


def picture_dialog(
    ui: Session, title: str, file_name: str, draw: Callable[[float], ft.Control]
) -> ft.Control:
    """A dialog that shows a picture, with the ways to send it as a PNG file.

    `draw` is given the picture's width. What it returns is put on the felt, above the app's mark.
    """
    width = min(ui.viewport.width - 2 * MARGIN - 2, _WIDEST)
    mark = text("♥ ♣  Tusen  ♦ ♠", 13, theme.BRASS, theme.MEDIUM, text_align=ft.TextAlign.CENTER)
    parts = [draw(width), ft.Container(ft.Semantics(content=mark, exclude_semantics=True), padding=10)]
    camera = ft.Screenshot(ft.Container(column(parts, 0), bgcolor=theme.FELT, width=width))

    async def send(deliver: Deliver) -> None:
        await deliver(ui, file_name, await camera.capture(pixel_ratio=_PIXELS_WIDE / width), "image/png")

    framed = ft.Container(camera, border_radius=16, clip_behavior=ft.ClipBehavior.ANTI_ALIAS, width=width)
    picture = ft.Row([framed], alignment=ft.MainAxisAlignment.CENTER)
    keys = [
        button(ui.t("Share the picture"), ui.on(send, share), icon=ft.Icons.SHARE),
        button(ui.t("Download the picture"), ui.on(send, download), "outlined", ft.Icons.DOWNLOAD),
    ]
    return dialog(ui, title, [picture, *keys] if ui.viewport.height >= _TALL_ENOUGH else [*keys, picture])
