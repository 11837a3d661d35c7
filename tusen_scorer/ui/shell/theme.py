"""Colours and fonts. A colour here is a slot of the theme, so light and dark need no redrawing."""

from collections.abc import Sequence
from typing import Any

import flet as ft

PAPER = ft.Colors.SURFACE
PANEL = ft.Colors.SURFACE_CONTAINER
KEY = ft.Colors.SURFACE_BRIGHT
PREVIEW = ft.Colors.TERTIARY_CONTAINER
INK = ft.Colors.ON_SURFACE
MUTED = ft.Colors.ON_SURFACE_VARIANT
RED = ft.Colors.ERROR
GREEN = ft.Colors.PRIMARY
ON_GREEN = ft.Colors.ON_PRIMARY
AMBER = ft.Colors.TERTIARY
"""For warnings on paper, where brass would be too pale."""
OUTLINE = ft.Colors.OUTLINE
LINE = ft.Colors.OUTLINE_VARIANT
HAIRLINE = ft.Colors.with_opacity(0.3, OUTLINE)
"""For lines on a card, where `LINE` does not show in the dark."""
FELT = ft.Colors.PRIMARY_FIXED
ON_FELT = ft.Colors.ON_PRIMARY_FIXED
MUTED_ON_FELT = ft.Colors.ON_PRIMARY_FIXED_VARIANT
BRASS = ft.Colors.TERTIARY_FIXED
ON_BRASS = ft.Colors.ON_TERTIARY_FIXED

_PLAYER_PALETTE = {
    ft.Colors.SECONDARY_FIXED: ("#1558A8", "#8FC1FF"),  # blue
    ft.Colors.SECONDARY_FIXED_DIM: ("#9C4300", "#FFB277"),  # orange
    ft.Colors.ON_SECONDARY_FIXED: ("#8A2C94", "#E9A6F2"),  # plum
    ft.Colors.ON_SECONDARY_FIXED_VARIANT: ("#3F6B00", "#B5DD6E"),  # moss
    ft.Colors.PRIMARY_FIXED_DIM: ("#00687A", "#6FDCE8"),  # teal
    ft.Colors.TERTIARY_FIXED_DIM: ("#AD1F5F", "#FFA3C2"),  # rose
    ft.Colors.ON_TERTIARY_FIXED_VARIANT: ("#5A48C2", "#BDB4FF"),  # violet
    ft.Colors.INVERSE_PRIMARY: ("#6B5A3A", "#D9CBA8"),  # sand
}
PLAYERS = tuple(_PLAYER_PALETTE)
"""The players' colours, in slots that none of the app's controls draw with. Each is fit for text."""

PALETTE: dict[ft.Colors, tuple[str, str]] = {
    PAPER: ("#FBF7EC", "#111614"),
    PANEL: ("#EAE3D1", "#1B231F"),
    KEY: ("#FFFFFF", "#2B3630"),
    PREVIEW: ("#FBEDC4", "#2E2914"),
    INK: ("#1D2420", "#F0ECDF"),
    MUTED: ("#525B54", "#AAB6AD"),
    RED: ("#B01E2A", "#FF9C96"),
    GREEN: ("#0F5C44", "#80D6AF"),
    ON_GREEN: ("#FFFFFF", "#06241A"),
    AMBER: ("#7A4E00", "#E9BD5B"),
    OUTLINE: ("#7A7868", "#7A887F"),
    LINE: ("#DDD6C3", "#3A463F"),
    FELT: ("#0F4A38", "#0D3327"),
    ON_FELT: ("#FFFDF6", "#F4F0E2"),
    MUTED_ON_FELT: ("#C3DBCF", "#B4CCC0"),
    BRASS: ("#F2C45A", "#E9BD5B"),
    ON_BRASS: ("#1D2420", "#1D2420"),
    **_PLAYER_PALETTE,
}
"""Each colour in light and in dark."""

# The slots that Flutter's own controls draw with.
_ALIASES = {
    "secondary": GREEN,
    "on_secondary": ON_GREEN,
    "secondary_container": PREVIEW,
    "on_secondary_container": INK,
    "primary_container": PREVIEW,
    "on_primary_container": INK,
    "on_tertiary_container": INK,
    "surface_container_low": PAPER,
    "surface_container_high": PAPER,
    "surface_container_highest": PANEL,
    "inverse_surface": INK,
    "on_inverse_surface": PAPER,
}

REGULAR, MEDIUM, BOLD = "Tusen", "Tusen Medium", "Tusen Bold"
FONTS = {REGULAR: "fonts/Tusen-Regular.ttf", MEDIUM: "fonts/Tusen-Medium.ttf", BOLD: "fonts/Tusen-Bold.ttf"}

TARGET = 48
"""The least height of anything that can be tapped."""
RADIUS = 12
TEXT_SIZES = {"normal": 1.0, "large": 1.2, "largest": 1.45}
"""What each text size in Settings multiplies the sheet's by."""


def theme_as_sent(dark: bool) -> Any:
    """The theme as Flet sends it, which a page takes as well. `ft.Theme` is slow to import."""
    own = {name: PALETTE[slot][dark] for name, slot in _ALIASES.items()}
    return {
        "color_scheme": own | {slot.name.lower(): colours[dark] for slot, colours in PALETTE.items()},
        "font_family": REGULAR,
        # Here and not on each text, since Flet walks every field of every style that it sends.
        "text_theme": {"body_medium": {"height": 1.25, "letter_spacing": 0}},
        "visual_density": "standard",
        "focus_color": ft.Colors.with_opacity(0.35, PALETTE[BRASS][dark]),
        "page_transitions": {},
    }


def player_colors(places: Sequence[int | None], on_felt: bool = False) -> tuple[ft.ColorValue, ...]:
    """The colours of the players who have these places in the roster. None is someone who is not in it.

    The first eight have a colour each, and later players share the last four, since the earliest play most
    often. Where two of a table would get the same one, the later borrows a free colour at that table.
    """
    count, given = len(PLAYERS), dict[int, int]()
    own = {
        index: place if place < count else count - 1 - place % (count // 2)
        for place, index in sorted((place, index) for index, place in enumerate(places) if place is not None)
    }
    for index, number in own.items():
        if number not in given.values() or len(places) > count:
            given[index] = number
    for index in range(len(places)):
        if index not in given:
            given[index] = min(range(count), key=list(given.values()).count)
    slots = [PLAYERS[given[index]] for index in range(len(places))]
    # The felt is dark in both themes.
    return tuple(PALETTE[slot][1] if on_felt else slot for slot in slots)
