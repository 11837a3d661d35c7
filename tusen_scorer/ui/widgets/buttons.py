"""Things to tap. Each has a label for screen readers and is at least `theme.TARGET` high."""

from typing import Any, Literal

import flet as ft

from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler

from .text import muted, text

ButtonStyle = Literal["filled", "outlined", "plain", "danger"]

_STYLES: dict[ButtonStyle, tuple[ft.ColorValue, ft.ColorValue | None, ft.ColorValue | None]] = {
    "filled": (theme.ON_GREEN, theme.GREEN, None),
    "outlined": (theme.INK, None, theme.OUTLINE),
    "plain": (theme.GREEN, None, None),
    "danger": (theme.RED, None, theme.RED),
}


def tappable(
    content: ft.Control,
    label: str,
    handler: Handler | None,
    selected: bool | None = None,
    dormant: bool = False,
    **box: Any,
) -> ft.Control:
    """Any content as a button read as `label`, disabled with no handler. `box` goes to its container.

    A `dormant` one reads as disabled but still reports taps, which may come just before it is enabled.
    """
    disabled = dormant or handler is None
    box = {"border_radius": theme.RADIUS, "ink": not disabled} | box
    # A ripple keeps to the rounded corners by itself, and a clip to them would slow every frame.
    box.setdefault("clip_behavior", ft.ClipBehavior.NONE)
    # A container with a handler is a button already, and takes the label of what it holds.
    face = ft.Semantics(
        content=content, label=label, exclude_semantics=True, selected=selected, disabled=disabled
    )
    return ft.Container(face, on_click=handler or (lambda: None), **box)


def at_least_target(*controls: ft.Control, **row: Any) -> ft.Row:
    """A row that grows with its text, and never shrinks below a target's height."""
    return ft.Row([ft.Container(height=theme.TARGET - 12, width=0), *controls], spacing=0, **row)


def button(
    label: str,
    handler: Handler | None,
    style: ButtonStyle = "filled",
    icon: ft.IconData | None = None,
    **box: Any,
) -> ft.Control:
    """A button as wide as its column. `box` goes to its container: in a row, give it `expand`."""
    color, fill, edge = _STYLES[style] if handler else (theme.MUTED, None, theme.LINE)
    caption = text(
        label, 16, color, theme.MEDIUM, text_align=ft.TextAlign.CENTER, expand=True, expand_loose=True
    )
    parts = [ft.Icon(icon, color, 20, margin=ft.Margin.only(right=8)), caption] if icon else [caption]
    return tappable(
        at_least_target(*parts, alignment=ft.MainAxisAlignment.CENTER),
        label,
        handler,
        bgcolor=fill,
        border=ft.Border.all(1, edge) if edge else None,
        padding=ft.Padding.symmetric(horizontal=12, vertical=6),
        **box,
    )


def icon_button(
    icon: ft.IconData, label: str, handler: Handler | None, color: ft.ColorValue = theme.INK
) -> ft.Control:
    return tappable(
        ft.Icon(icon, color, 24, opacity=1 if handler else 0.35),
        label,
        handler,
        width=theme.TARGET,
        height=theme.TARGET,
        alignment=ft.Alignment.CENTER,
        border_radius=theme.TARGET / 2,
    )


def choice(
    caption: str, chosen: bool, handler: Handler | None, label: str = "", size: float = 15
) -> ft.Control:
    """A chip for choosing one of several. The chosen one has a tick as well as its colour."""
    color = theme.ON_GREEN if chosen else theme.INK
    words = text(
        f"✓ {caption}" if chosen else caption,
        size,
        color,
        theme.MEDIUM,
        text_align=ft.TextAlign.CENTER,
        expand=True,
        expand_loose=True,
    )
    return tappable(
        at_least_target(words, tight=True, alignment=ft.MainAxisAlignment.CENTER),
        label or caption,
        handler,
        selected=chosen,
        bgcolor=theme.GREEN if chosen else theme.KEY,
        border=ft.Border.all(1, theme.GREEN if chosen else theme.OUTLINE),
        padding=ft.Padding.symmetric(horizontal=16, vertical=5),
    )


def choices(controls: list[ft.Control]) -> ft.Control:
    return ft.Row(controls, wrap=True, spacing=8, run_spacing=8)


def menu_row(
    icon: ft.IconData, label: str, handler: Handler | None, detail: str = "", color: ft.ColorValue = theme.INK
) -> ft.Control:
    color = color if handler else theme.MUTED
    lines: list[ft.Control] = [text(label, 16, color), *([muted(detail, 13)] if detail else [])]
    return tappable(
        at_least_target(
            ft.Icon(icon, color, 22, margin=ft.Margin.only(right=14)),
            ft.Column(lines, spacing=0, expand=True),
        ),
        f"{label}. {detail}" if detail else label,
        handler,
        padding=ft.Padding.symmetric(horizontal=8, vertical=6),
    )


def link_row(title: str, detail: str, handler: Handler, label: str) -> ft.Control:
    """A row that leads on to something in a list. `label` is what a screen reader says of it."""
    name = text(title, 16, font=theme.MEDIUM, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)
    lines = ft.Column([name, muted(detail, 14)], spacing=0, expand=True)
    row = at_least_target(lines, ft.Icon(ft.Icons.CHEVRON_RIGHT, theme.MUTED))
    return tappable(row, label, handler, padding=ft.Padding(10, 7, 2, 7))
