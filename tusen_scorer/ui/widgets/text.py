"""Text in the app's fonts. They also hold ♥ ♦ ♣ ♠ ✓ ✕ ⚑ ● ○ ▾ → ↓ ★ ⌫ ✎ ⚠, a barrel and a note."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import flet as ft

from tusen_scorer.text.names import shortened
from tusen_scorer.ui.shell import theme

BARREL = "\ue000"
NOTE = "\ue001"

_LEAST_NAME_SIZE = 11
_NARROW, _WIDE = " .,:;'’!|()-−/1fijlrtIłіїІЇ", "mwMW…—жмфшщыюЖМФШЩЫЮ"


def text(
    value: str, size: float = 16, color: ft.ColorValue = theme.INK, font: str = theme.REGULAR, **more: Any
) -> ft.Text:
    """`font` is `theme.REGULAR`, `MEDIUM` or `BOLD`; `more` goes to `ft.Text`."""
    return ft.Text(value, size=size, color=color, font_family=font, **more)


def muted(value: str, size: float = 14, **more: Any) -> ft.Text:
    return text(value, size, theme.MUTED, **more)


def heading(value: str, size: float = 18) -> ft.Control:
    return ft.Semantics(content=text(value, size, font=theme.BOLD), header=True, container=True)


def labelled(content: ft.Control, label: str, **more: Any) -> ft.Control:
    """Something that a screen reader should read as one phrase."""
    return ft.Semantics(content=content, label=label, exclude_semantics=True, container=True, **more)


def player_dot(color: ft.ColorValue, size: float = 10) -> ft.Control:
    """A disc in a player's colour, to stand before the name. `Session.colors` gives the colour."""
    return ft.Container(width=size, height=size, bgcolor=color, border_radius=size / 2)


def suit_color(suit: str) -> ft.ColorValue:
    return theme.RED if suit in ("hearts", "diamonds") else theme.INK


@lru_cache(maxsize=4096)
def width_of(value: str) -> float:
    """About how wide a line is in the medium font, in units of its size, erring on the wide side."""
    return sum(map(_letter_width, value))


def fitting(value: str, size: float, width: float) -> float:
    """The largest text size, up to `size`, at which one line fits the width."""
    return min(size, round(width / width_of(value), 1)) if value else size


@lru_cache(maxsize=256)
def short_names(names: Sequence[str], size: float, width: float) -> tuple[str, ...]:
    """The table's names (a tuple), cut to fit the width and still distinct."""
    return shortened(names, lambda name: width_of(name) * size <= width)


def column_names(names: Sequence[str], size: float, width: float) -> tuple[float, tuple[str, ...]]:
    """A text size, and the names as headings of columns this wide.

    A long name is first made smaller and then broken over two lines. It is cut only if that is not enough.
    """
    least = min(_LEAST_NAME_SIZE, width / 4)

    def broken(name: str) -> str:
        breaks = [index + 1 for index, letter in enumerate(name[:-1]) if letter in " -"]
        ways = [name] if width_of(name) * least <= width else []
        ways = ways or [f"{name[:index].rstrip()}\n{name[index:]}" for index in breaks] or [name]
        return min(ways, key=lambda way: max(map(width_of, way.split("\n"))))

    whole = [broken(name) for name in names]
    sizes = [min(fitting(line, size, width) for line in name.split("\n")) for name in whole]
    size = max(min(sizes), least)
    short = short_names(tuple(names), size, width + 1)
    return size, tuple(
        name if own >= least else cut for name, own, cut in zip(whole, sizes, short, strict=True)
    )


def _letter_width(letter: str) -> float:
    if letter in _NARROW:
        return 0.58 if letter in "1−" else 0.33
    if letter in _WIDE:
        return 0.96 if letter.isupper() else 0.84
    if letter > "\u2122":
        return 0.87 if letter < "\u2800" or letter in (BARREL, NOTE) else 1.3
    if unicodedata.combining(letter):
        return 0
    return 0.7 if letter.isupper() else 0.58
