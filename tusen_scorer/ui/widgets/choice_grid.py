"""Choices of equal width, which stay where they are when one gets its tick."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.ui.shell.session import Session

from .frame import column, content_width
from .text import width_of

_GAP = 8
_PADDING = 8
_BORDER = 1
CHIP_MARGINS = 2 * (_PADDING + _BORDER)
"""How much wider than its caption a chip in the grid must be."""


def choice_grid(ui: Session, chips: Sequence[ft.Control], captions: Sequence[str]) -> ft.Control:
    """As many on a line as the longest caption allows, in a frame's width."""
    for chip in chips:
        # A stretched chip centres its caption, so it can do with less padding than one in a row.
        if isinstance(chip, ft.Container):
            chip.padding = ft.Padding.symmetric(horizontal=_PADDING, vertical=5)
    widest = max(width_of(f"✓ {each}") for each in captions) * 15 * ui.viewport.text_scale + CHIP_MARGINS
    fit = max(1, int((content_width(ui) + _GAP) // (widest + _GAP)))
    lines = -(-len(chips) // fit)
    across = max(-(-len(chips) // lines), min(fit, 2))
    cells: list[ft.Control] = [
        column(chips[index : index + 1], expand=True) for index in range(lines * across)
    ]
    return column(
        [ft.Row(cells[first : first + across], spacing=_GAP) for first in range(0, len(cells), across)], _GAP
    )
