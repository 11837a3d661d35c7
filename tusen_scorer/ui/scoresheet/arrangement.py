"""Where the parts of the game screen go: one above the other on a phone, side by side in a wide window."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import flet as ft

from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.shell.viewport import Viewport
from tusen_scorer.ui.widgets.buttons import icon_button, tappable
from tusen_scorer.ui.widgets.frame import back_button, column, on_felt
from tusen_scorer.ui.widgets.memo import memoised, painted_apart
from tusen_scorer.ui.widgets.text import width_of

from .drawing import DrawingContext

Action = tuple[ft.IconData, str, Callable[[], object] | None]


_LEAST_TEXT = 11
_LEAST_UPRIGHT, _LEAST_ON_ITS_SIDE = (260, 568), (568, 320)
"""The least width and height in which the game screen can be laid out, before it is enlarged."""


class Measures(NamedTuple):
    """The sizes of the game screen's parts. All are laid out at these, and then enlarged by `zoom`."""

    beside: bool
    sheet_width: float
    pad_width: float
    key_height: float
    total_size: float
    height: float = 0
    zoom: float = 1


def measures_of(viewport: Viewport, with_pad: bool) -> Measures:
    """The screen follows the device's text size as far as the pad still fits."""
    least_width, least_height = _LEAST_ON_ITS_SIDE if viewport.wide else _LEAST_UPRIGHT
    zoom = max(1, min(viewport.text_scale, viewport.width / least_width, viewport.height / least_height))
    width, height, beside = viewport.width / zoom, viewport.height / zoom, viewport.wide and with_pad
    pad = min(width / 2, 440) if beside else width
    sheet = width - pad if beside else width
    key = 48 if height < 700 else 60 if beside else 53
    total = 36 if height < 620 else 42 if height < 700 else max(54, min(sheet / 9, height / 7))
    return Measures(beside, sheet, pad, key, total, height, zoom)


def arranged(
    measures: Measures,
    head: Sequence[ft.Control],
    paper: ft.Control,
    panel: ft.Control | None,
    aside: ft.Control | None = None,
) -> ft.Control:
    """`aside` fills the room above the pad, where there is any."""
    whole = _laid_out(measures, head, paper, panel, aside)
    if measures.zoom == 1:
        return whole
    width, spare = measures.sheet_width + measures.pad_width * measures.beside, measures.zoom - 1
    scale = ft.Scale(measures.zoom, alignment=ft.Alignment.TOP_LEFT)
    right, bottom = width * spare, measures.height * spare
    return ft.Stack([ft.Container(whole, scale=scale, left=0, top=0, right=right, bottom=bottom)])


def _laid_out(
    measures: Measures,
    head: Sequence[ft.Control],
    paper: ft.Control,
    panel: ft.Control | None,
    aside: ft.Control | None,
) -> ft.Control:
    main = [painted_apart(on_felt(column(head, 0))), ft.Container(paper, expand=True)]
    if panel is None:
        return column(main, 0, tight=False)
    edge, safe = ft.BorderSide(1, theme.OUTLINE), ft.SafeArea(panel, avoid_intrusions_top=False)
    if not measures.beside:
        return column(
            [*main, ft.Container(safe, bgcolor=theme.PANEL, border=ft.Border(top=edge))], 0, tight=False
        )
    above = column([ft.Container(aside, padding=12)], tight=False, expand=True, scroll=ft.ScrollMode.AUTO)
    side = column([above, safe] if aside else [safe], 0, tight=False, alignment=ft.MainAxisAlignment.END)
    return ft.Row(
        [
            column(main, 0, tight=False, expand=True),
            ft.Container(side, width=measures.pad_width, bgcolor=theme.PANEL),
        ],
        spacing=0,
        vertical_alignment=ft.CrossAxisAlignment.STRETCH,
    )


@memoised
def top_bar(
    ui: Session,
    drawing: DrawingContext,
    title: str,
    dealer: int | None,
    change_dealer: Callable[[], object] | None,
    actions: Sequence[Action],
    back: bool = True,
) -> ft.Control:
    space = drawing.width - theme.TARGET * len(actions) - (theme.TARGET if back else 16) - 4
    lines: list[ft.Control] = [drawing.line(title, 18, theme.ON_FELT, theme.MEDIUM, space)]
    label, fits = title, True
    if dealer is not None:
        label = f"{title}. {drawing.t('{name} deals', name=drawing.names[dealer])}"
        arrow = " ▾" * bool(change_dealer)
        for_name = space - width_of(drawing.t("{name} deals", name="") + arrow) * _LEAST_TEXT
        deals = drawing.t("{name} deals", name=drawing.short(_LEAST_TEXT, for_name)[dealer]) + arrow
        fits = width_of(title) * 18 + width_of(deals) * 14 + 10 <= space
        lines.append(drawing.line(deals, 14, theme.MUTED_ON_FELT, within=space))
    words = (
        ft.Row(lines, spacing=10)
        if fits
        else ft.Column(lines, spacing=0, alignment=ft.MainAxisAlignment.CENTER)
    )
    if change_dealer:
        middle = tappable(words, label, ui.on(change_dealer), height=theme.TARGET, expand=True)
    else:
        heading = ft.Semantics(
            content=words, label=label, header=True, container=True, exclude_semantics=True
        )
        middle = ft.Container(heading, height=theme.TARGET, expand=True)
    keys = [
        icon_button(icon, said, ui.on(act) if act else None, theme.ON_FELT) for icon, said, act in actions
    ]
    return ft.Row([back_button(ui) if back else ft.Container(width=16), middle, *keys], spacing=0)
