"""Handing something to the person or to the phone's other apps: a file, a link or a picture."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import flet as ft

from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session

from .buttons import ButtonStyle, button
from .dialogs import dialog, text_field
from .frame import MARGIN, column
from .text import text

Deliver = Callable[[Session, str, bytes, str], Awaitable[bool]]
"""Hands over a file, given its name, content and media type. Returns whether it went as asked."""

_APPLE = (ft.PagePlatform.IOS, ft.PagePlatform.MACOS)

_LOOPBACK = ("127.0.0.1", "localhost", "::1")

_WIDEST = 420
_PIXELS_WIDE = 1080
_TALL_ENOUGH = 720
"""In a lower window, buttons under the picture would be out of sight."""


async def download(ui: Session, name: str, content: bytes, media_type: str) -> bool:
    """Save the file where the browser keeps downloads, or where the person chooses."""
    picker = ft.FilePicker()
    path = await picker.save_file(file_name=name, src_bytes=content)
    if not ui.page.web:
        if path is None:
            return False
        name = Path(path).name
    ui.tell(ui.t("Saved as {file}", file=name))
    return True


async def share(ui: Session, name: str, content: bytes, media_type: str) -> bool:
    """Offer the file to the phone's other apps. Where that is not possible, download it and say so.

    That is so on plain HTTP, on most computers, and for a workbook in Chrome. Chrome refuses JSON too, and
    allows one try for each tap, so JSON goes as a text file from the start.
    """
    as_text = name.endswith(".json") and ui.page.web and ui.page.platform not in _APPLE
    file = ft.ShareFile.from_bytes(
        content, mime_type="text/plain" if as_text else media_type, name=f"{name}.txt" if as_text else name
    )
    service = ft.Share()
    try:
        result = await service.share_files([file], download_fallback_enabled=False)
    except RuntimeError:
        if await download(ui, name, content, media_type) and ui.page.web:
            ui.tell(ui.t("This browser could not share {file}. Look for it in the downloads.", file=name))
        return False
    return result.status is not ft.ShareResultStatus.DISMISSED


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
