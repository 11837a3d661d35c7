"""Handing something to the person or to the phone's other apps: a file, a link or a picture."""

from collections.abc import Awaitable, Callable, Mapping
from enum import IntEnum
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import flet as ft

from tusen_scorer.text.translator import later
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session

from .buttons import ButtonStyle, button, icon_button, menu_row
from .dialogs import dialog, text_field
from .frame import MARGIN, column
from .text import text


class Delivery(IntEnum):
    """How handing over a file ended. Only `CANCELLED` is false."""

    CANCELLED = 0
    UNSURE = 1
    """It was offered, and nothing tells whether it arrived. So it is with every download in a browser."""
    DONE = 2


Deliver = Callable[[Session, str, bytes, str], Awaitable[Delivery]]
"""Hands over a file, given its name, content and media type."""

_FORMATS = {
    "html": (ft.Icons.PRINT_OUTLINED, later("Printable page")),
    "xlsx": (ft.Icons.GRID_ON, later("Excel workbook")),
    "csv": (ft.Icons.TABLE_ROWS_OUTLINED, later("CSV sheet")),
    "json": (ft.Icons.DATA_OBJECT, later("Game file (JSON)")),
}

APPLE = (ft.PagePlatform.IOS, ft.PagePlatform.MACOS)
"""Safari on an iPad says that it runs on a Mac."""

_LOOPBACK = ("127.0.0.1", "localhost", "::1")

_WIDEST = 420
_PIXELS_WIDE = 1080
_TALL_ENOUGH = 720
"""In a lower window, buttons under the picture would be out of sight."""


async def download(ui: Session, name: str, content: bytes, media_type: str) -> Delivery:
    """Save the file where the browser keeps downloads, or where the person chooses."""
    picker = ft.FilePicker()
    path = await picker.save_file(file_name=name, src_bytes=content)
    if ui.page.web:
        ui.tell(ui.t("Look for {file} in the downloads.", file=name))
        return Delivery.UNSURE
    if path is None:
        return Delivery.CANCELLED
    ui.tell(ui.t("Saved as {file}", file=Path(path).name))
    return Delivery.DONE


async def share(ui: Session, name: str, content: bytes, media_type: str) -> Delivery:
    """Offer the file to the phone's other apps. Where that is not possible, download it and say so.

    That is so on plain HTTP, on most computers, and for a workbook in Chrome. Chrome refuses JSON too, and
    allows one try for each tap, so JSON goes as a text file from the start.
    """
    as_text = name.endswith(".json") and ui.page.web and ui.page.platform not in APPLE
    file = ft.ShareFile.from_bytes(
        content, mime_type="text/plain" if as_text else media_type, name=f"{name}.txt" if as_text else name
    )
    service = _ShareSheet()
    try:
        result = await service.share_files(
            [file], share_position_origin=_middle(ui), download_fallback_enabled=False
        )
    except RuntimeError:
        if (delivery := await download(ui, name, content, media_type)) is Delivery.UNSURE:
            ui.tell(ui.t("This browser could not share {file}. Look for it in the downloads.", file=name))
        return delivery
    return Delivery.CANCELLED if result.status is ft.ShareResultStatus.DISMISSED else Delivery.DONE


class _ShareSheet(ft.Share):
    """Flet's share service, with the origin sent as a small rectangle.

    An iPad hangs its share sheet on a rectangle, and refuses one with no area. Flet's client reads a width
    and a height, but `ft.Share` sends only a point.
    """

    async def _invoke_method(self, method_name: str, arguments: Any = None, *more: Any, **named: Any) -> Any:
        arguments["share_position_origin"] |= {"width": 1, "height": 1}
        return await super()._invoke_method(method_name, arguments, *more, **named)


def _middle(ui: Session) -> ft.Offset:
    return ft.Offset(ui.viewport.width / 2, ui.viewport.height / 2)


def formats_dialog(
    ui: Session, title: str, details: Mapping[str, str], send: Callable[[str, Deliver], Awaitable[None]]
) -> ft.Control:
    """A row for each format in `details`. A tap on it downloads, and the button beside it shares."""
    t, rows = ui.t, list[ft.Control]()
    for format, detail in details.items():
        icon, name = _FORMATS[format]
        row = menu_row(icon, t(name), ui.on(send, format, download), detail)
        label = t("Share: {format}", format=t(name))
        sharing = icon_button(ft.Icons.SHARE, label, ui.on(send, format, share), theme.GREEN)
        rows.append(ft.Row([ft.Container(row, expand=True), sharing], spacing=0))
    return dialog(ui, title, rows, spacing=2)


def is_secure(ui: Session) -> bool:
    """Whether the page may use the clipboard and share. A browser allows neither on plain HTTP."""
    address = urlsplit(ui.page.url or "")
    return (
        not ui.page.web
        or ui.host.in_browser_storage
        or address.scheme in ("https", "wss")
        or address.hostname in _LOOPBACK
    )


def copy_button(
    ui: Session, label: str, link: str, style: ButtonStyle = "outlined", **box: Any
) -> ft.Control:
    """A button that copies the link, or shows it to be copied by hand where the page has no clipboard."""

    def by_hand() -> ft.Control:
        field = text_field(ui.t("Link"), link, lambda _: None, read_only=True, multiline=True, max_lines=4)
        advice = text(ui.t("This page may not use the clipboard. Select all of the link, and copy it."))
        return dialog(ui, label, [advice, field])

    if not is_secure(ui):
        return button(label, ui.on(ui.open, by_hand), style, ft.Icons.CONTENT_COPY, **box)
    copied = ui.on(ui.tell, ui.t("The link is copied."))
    return button(label, copied, style, ft.Icons.CONTENT_COPY, action=ft.CopyToClipboard(link), **box)


def share_button(ui: Session, label: str, link: str) -> ft.Control:
    """A button that offers the link to the phone's other apps, or to mail on a computer. See `is_secure`."""

    async def share_link() -> None:
        service = _ShareSheet()
        await service.share_text(link, share_position_origin=_middle(ui))

    if not ui.page.web:
        return button(label, ui.on(share_link), icon=ft.Icons.SHARE)
    # Safari shares only within the tap, so the page does it without asking Python.
    return button(label, ui.on(ui.dismiss), icon=ft.Icons.SHARE, action=ft.ShareText(link))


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
