"""The lines of words around the sheet. Each has room of its own, so that it covers no row, total or key."""

import flet as ft

from tusen_scorer.game.players import Names
from tusen_scorer.pad.draft import Contract
from tusen_scorer.text.terms import suit_sign
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Notice, Session
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import labelled, width_of

from .drawing import DrawingContext

_MOST_LINES = 3.3
"""Longer words are drawn smaller, since the smallest phone has room for two rows between totals and pad."""
_SIZE, _LEAST_SIZE = 15, 11.5


def status_line(
    drawing: DrawingContext, words: str, handler: Handler | None = None, warns: bool = False
) -> ft.Control:
    """One quiet line across the screen. With a `handler` it is a button, marked by an arrow."""
    ink, fill = (theme.INK, theme.PREVIEW) if warns else (theme.MUTED, theme.PANEL)
    caption = "⚠ " * warns + words + " →" * bool(handler)
    centre = ft.Alignment.CENTER
    if handler is None:
        line = drawing.line(caption, 13, ink, within=drawing.width - 16)
        return ft.Container(labelled(line, words), height=22, alignment=centre, bgcolor=fill)
    size = max(_LEAST_SIZE, min(14, (drawing.width - 16) * 1.8 / width_of(caption)))
    line = drawing.words(
        caption,
        size,
        ink,
        theme.MEDIUM,
        max_lines=2,
        overflow=ft.TextOverflow.ELLIPSIS,
        text_align=ft.TextAlign.CENTER,
    )
    padding = ft.Padding.symmetric(horizontal=8)
    return tappable(
        line,
        words,
        handler,
        height=theme.TARGET,
        alignment=centre,
        padding=padding,
        bgcolor=fill,
        border_radius=0,
    )


def band(
    drawing: DrawingContext,
    words: str,
    ink: ft.ColorValue,
    fill: ft.ColorValue,
    sign: str = "",
    keys: tuple[tuple[str, str, Handler], ...] = (),
) -> ft.Control:
    """A message that is read aloud as it appears. `keys` are its buttons: (caption, label, handler)."""
    widths = [max(theme.TARGET, width_of(caption) * 14 + 16) for caption, _, _ in keys]
    space = drawing.width - 20 - 32 * bool(sign) - sum(widths)
    size = max(_LEAST_SIZE, min(_SIZE, space * _MOST_LINES / (width_of(words) * 1.1)))
    message = ft.Container(drawing.words(words, size, ink, theme.MEDIUM), padding=ft.Padding(10, 6, 4, 6))
    parts: list[ft.Control] = [
        *([ft.Container(drawing.line(sign, 22, ink), padding=ft.Padding.only(left=10))] if sign else []),
        ft.Container(labelled(message, words, live_region=True), expand=True),
    ]
    for (caption, label, handler), width in zip(keys, widths, strict=True):
        face = drawing.line(caption, 14, ink, theme.BOLD)
        parts.append(
            tappable(face, label, handler, width=width, height=theme.TARGET, alignment=ft.Alignment.CENTER)
        )
    return ft.Container(ft.Row(parts, spacing=0), bgcolor=fill)


@memoised
def notice_band(ui: Session, drawing: DrawingContext, notice: Notice | None) -> ft.Control:
    """The page's notice. With none it has no height, and keeps the controls around it in their places."""
    if notice is None:
        return ft.Container(height=0)

    async def act() -> None:
        ui.dismiss()
        if notice.handler:
            await notice.handler()

    action = ((notice.action, notice.action, ui.on(act)),) if notice.action else ()
    keys = (*action, ("✕", ui.t("Dismiss"), ui.on(ui.dismiss)))
    return band(drawing, notice.text, theme.PAPER, theme.RED if notice.trouble else theme.INK, keys=keys)


def contract_band(drawing: DrawingContext, words: str) -> ft.Control:
    """For a watcher, under the sheet: the deal that is being played. With no words it has no height."""
    return band(drawing, words, theme.INK, theme.PREVIEW) if words else ft.Container(height=0)


def contract_text(t: Translator, contract: Contract, names: Names) -> str:
    """The bid of the deal that is being played, and the marriages so far."""
    parts = [f"{suit_sign(t, suit)} {names.sides[side]}" for suit, side in contract.marriages]
    if contract.declarer is not None:
        bid = t("{name} plays {bid}", name=names[contract.declarer], bid=contract.bid)
        parts.insert(0, bid + " ×2" * contract.dark)
    return " · ".join(parts)
