"""The frame of an ordinary screen, and the boxes inside it."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from tusen_scorer.text.translator import later
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import GROUP, HOME, STANDINGS
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.shell.viewport import READING_WIDTH

from .buttons import icon_button, tappable
from .notice import notice_bar
from .text import fitting, muted, text, width_of

MARGIN = 16

_TABS = (
    (HOME, later("Games"), ft.Icons.STYLE),
    (STANDINGS, later("Standings"), ft.Icons.LEADERBOARD),
    (GROUP, later("Group"), ft.Icons.GROUPS),
)


def column(controls: Sequence[ft.Control], spacing: float = 8, tight: bool = True, **more: Any) -> ft.Column:
    """A column whose children fill its width."""
    stretch = ft.CrossAxisAlignment.STRETCH
    return ft.Column(list(controls), spacing=spacing, tight=tight, horizontal_alignment=stretch, **more)


def spread(first: ft.Control, last: ft.Control) -> ft.Control:
    """Two controls at the two ends of a line, or on a line each if they need it."""
    return ft.Row([first, last], wrap=True, run_spacing=0, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)


def on_felt(content: ft.Control) -> ft.Control:
    """The green band at the top of a screen, reaching up under a phone's status bar."""
    return ft.Container(ft.SafeArea(content, avoid_intrusions_bottom=False), bgcolor=theme.FELT)


def back_button(ui: Session) -> ft.Control:
    return icon_button(ft.Icons.ARROW_BACK_IOS_NEW, ui.t("Back"), ui.on(ui.back), theme.ON_FELT)


def content_width(ui: Session) -> float:
    """The width that a frame gives its body."""
    return min(ui.viewport.width, READING_WIDTH) - 2 * MARGIN


def frame(
    ui: Session,
    title: str,
    body: Sequence[ft.Control],
    actions: Sequence[ft.Control] = (),
    footer: ft.Control | None = None,
    back: bool = True,
    tab: str | None = None,
    on_title: Handler | None = None,
) -> ft.Control:
    """A top bar, a scrolling body of reading width, any notice, and a footer in reach of the thumb.

    `actions` are icon buttons in `theme.ON_FELT`. A screen that is one of the tabs gives its route as `tab`,
    and gets the tabs in place of Back. With `on_title` the title is a button, marked ▾.
    """
    back = back and tab is None
    side = (ui.viewport.width - content_width(ui)) / 2
    space = (content_width(ui) - theme.TARGET * (len(actions) + back) + MARGIN) / ui.viewport.text_scale
    caption = f"{title}\N{NO-BREAK SPACE}▾" if on_title else title
    size = max(fitting(caption, 20, space), 15 / ui.viewport.text_scale)
    words: ft.Control = text(
        caption, size, theme.ON_FELT, theme.MEDIUM, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS
    )
    if on_title:
        words = tappable(
            ft.Row([ft.Container(height=theme.TARGET, width=0), ft.Container(words, expand=True)], spacing=0),
            title,
            on_title,
        )
    lead = back_button(ui) if back else ft.Container(width=MARGIN, height=theme.TARGET)
    bar = ft.Row(
        [lead, ft.Semantics(content=words, header=True, container=True, expand=True), *actions], spacing=0
    )
    parts = [
        on_felt(ft.Container(bar, padding=ft.Padding.symmetric(horizontal=side - MARGIN, vertical=4))),
        column(
            [ft.Container(column(body, 12), padding=ft.Padding(side, MARGIN, side, 24))],
            scroll=ft.ScrollMode.AUTO,
            expand=True,
            tight=False,
        ),
        notice_bar(ui, ui.screen_notice),
    ]
    if footer:
        parts.append(
            ft.Container(
                footer if tab else ft.SafeArea(footer, avoid_intrusions_top=False),
                padding=ft.Padding.symmetric(horizontal=side, vertical=10),
                bgcolor=theme.PANEL,
                border=ft.Border(top=ft.BorderSide(1, theme.LINE)),
            )
        )
    if tab:
        parts.append(_tabs(ui, tab, side))
    return column(parts, 0, tight=False)


def _tabs(ui: Session, shown: str, side: float) -> ft.Control:
    """The labelled tabs at the foot of the screen. Back leads from any of them to Games."""
    tabs = [(route, ui.t(name), icon) for route, name, icon in _TABS]
    space = (content_width(ui) / len(tabs) - 4) / ui.viewport.text_scale
    size = min(fitting(name, 14, space) for _, name, _ in tabs)

    def tab(route: str, name: str, icon: ft.IconData) -> ft.Control:
        chosen = route == shown
        sign = ft.Container(
            ft.Icon(icon, theme.ON_BRASS if chosen else theme.MUTED_ON_FELT, 20),
            width=56,
            height=26,
            alignment=ft.Alignment.CENTER,
            bgcolor=theme.BRASS if chosen else None,
            border_radius=13,
        )
        words = text(name, size, theme.ON_FELT, theme.BOLD if chosen else theme.REGULAR, no_wrap=True)
        face = ft.Column(
            [sign, words], spacing=1, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER
        )
        move = ui.on(ui.go, route, shown != HOME)
        return tappable(face, name, move, chosen, expand=True, padding=ft.Padding(0, 7, 0, 5))

    row = ft.SafeArea(ft.Row([tab(*parts) for parts in tabs], spacing=0), avoid_intrusions_top=False)
    return ft.Container(row, bgcolor=theme.FELT, padding=ft.Padding.symmetric(horizontal=side))


def card(controls: Sequence[ft.Control], spacing: float = 8, color: ft.ColorValue = theme.KEY) -> ft.Control:
    border = ft.Border.all(1, theme.LINE)
    return ft.Container(column(controls, spacing), padding=14, bgcolor=color, border=border, border_radius=16)


def row_list(rows: Sequence[ft.Control]) -> ft.Control:
    """A card of rows to tap, with a line between them."""
    lines = [part for row in rows for part in (ft.Divider(height=1, color=theme.HAIRLINE), row)]
    return ft.Container(
        column(lines[1:], 3),
        padding=ft.Padding.symmetric(horizontal=6, vertical=4),
        bgcolor=theme.KEY,
        border=ft.Border.all(1, theme.LINE),
        border_radius=16,
    )


def warning(words: str) -> ft.Control:
    sign = ft.Semantics(content=text("⚠", 15, theme.AMBER), exclude_semantics=True)
    row = ft.Row([sign, text(words, 15, expand=True)], vertical_alignment=ft.CrossAxisAlignment.START)
    return ft.Container(row, padding=12, bgcolor=theme.PREVIEW, border_radius=theme.RADIUS)


def empty_state(words: str, *actions: ft.Control) -> ft.Control:
    """Centred words and buttons, for a screen that has nothing to show yet."""
    return ft.Container(column([muted(words, 16, text_align=ft.TextAlign.CENTER), *actions], 16), padding=24)


_GAP = 8
_PADDING = 8
_BORDER = 1
_CHIP_MARGINS = 2 * (_PADDING + _BORDER)
"""How much wider than its caption a chip in the grid must be."""


def choice_grid(
    ui: Session, chips: Sequence[ft.Control], captions: Sequence[str], most_across: int = 99
) -> ft.Control:
    """As many on a line as the longest caption allows, in a frame's width."""
    for chip in chips:
        # A stretched chip centres its caption, so it can do with less padding than one in a row.
        if isinstance(chip, ft.Container):
            chip.padding = ft.Padding.symmetric(horizontal=_PADDING, vertical=5)
    widest = (
        max(width_of(f"✓ {caption}") for caption in captions) * 15 * ui.viewport.text_scale + _CHIP_MARGINS
    )
    fit = max(1, min(int((content_width(ui) + _GAP) // (widest + _GAP)), most_across))
    lines = -(-len(chips) // fit)
    across = max(-(-len(chips) // lines), min(fit, 2))
    cells: list[ft.Control] = [
        column(chips[index : index + 1], expand=True) for index in range(lines * across)
    ]
    return column(
        [ft.Row(cells[first : first + across], spacing=_GAP) for first in range(0, len(cells), across)], _GAP
    )
