"""The pad, drawn: a status line, a row of players and a grid of keys."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import flet as ft

from tusen_scorer.pad.faces import (
    COLUMNS,
    CORNERS,
    PLAYERS,
    ROWS,
    STATUS,
    WIDE_SAVE_SLOT,
    Faces,
    KeyFace,
    Slot,
    Style,
    face_at,
)
from tusen_scorer.pad.status import Status, Tile
from tusen_scorer.text.terms import suit_sign
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.memo import memoised, reel
from tusen_scorer.ui.widgets.text import fitting, labelled, suit_color, text, width_of

from .drawing import EDGE, DrawingContext, abreast, stacked

GAP = 4
PAD_LINES = ROWS + 2
"""The grid's rows, the players and the status line."""
Tap = Callable[[Slot], Awaitable[None]]

_CORNER_COLUMNS = (0, 3, 4, 5)
"""One is left of the status line, and the rest are right of it."""
_LEAST_HEADLINE = 12
_LEAST_NAME = 11
"""A name is drawn smaller down to this size, and only then cut."""
_TONES = {"plain": theme.INK, "good": theme.GREEN, "bad": theme.RED}
_RAISED = ft.BoxShadow(color=theme.OUTLINE, offset=ft.Offset(0, 1))
_STYLES: dict[Style, tuple[ft.ColorValue, dict[str, Any]]] = {
    "key": (theme.INK, {"bgcolor": theme.KEY, "shadow": _RAISED}),
    "edged": (theme.INK, {"border": ft.Border.all(1, theme.OUTLINE)}),
    "chosen": (theme.ON_GREEN, {"bgcolor": theme.GREEN}),
    "marked": (theme.INK, {"bgcolor": theme.PREVIEW, "border": ft.Border.all(2, theme.INK)}),
    "chosen_failed": (theme.PAPER, {"bgcolor": theme.RED}),
    "switch": (theme.MUTED, {}),
    "save": (theme.ON_GREEN, {"bgcolor": theme.GREEN}),
    "made": (theme.GREEN, {"bgcolor": theme.KEY, "border": ft.Border.all(2, theme.GREEN)}),
    "failed": (theme.RED, {"bgcolor": theme.KEY, "border": ft.Border.all(2, theme.RED)}),
}
_DISABLED = (theme.OUTLINE, {"border": ft.Border.all(1, ft.Colors.with_opacity(0.45, theme.OUTLINE))})


class Keys(NamedTuple):
    """The pad's measures, and where its taps go."""

    drawing: DrawingContext
    height: float
    tap: Tap
    ripples: bool
    """Whether a pressed key shows it. In a browser `assets/web/press.js` does that, at less cost."""

    def width(self, among: int) -> float:
        return (self.drawing.width - 2 * EDGE - GAP * (among - 1)) / among

    @property
    def corner(self) -> float:
        """The width of a key beside the status line."""
        return min(self.drawing.width * 0.15, 64)

    def button(
        self,
        slot: Slot,
        content: ft.Control,
        label: str,
        selected: bool | None = None,
        dormant: bool = False,
        **box: Any,
    ) -> ft.Control:
        async def handler() -> None:
            await self.tap(slot)

        return tappable(content, label, handler, selected, dormant, ink=self.ripples and not dormant, **box)


def pad_view(
    keys: Keys, status: Status, tiles: list[Tile], layouts: dict[str, Faces], shown: str, dim: bool
) -> ft.Control:
    """Layouts that are not `shown` are kept, since making twenty keys anew would slow the bid and Save."""
    corners = {column: face for (row, column), face in layouts[shown].items() if row == CORNERS}
    grids = [
        (_verdicts if layout == "verdict" else _grid)(
            keys, {slot: face for slot, face in faces.items() if slot[0] != CORNERS}
        )
        for layout, faces in layouts.items()
    ]
    grid = reel(grids, list(layouts).index(shown), keys.width(1), ROWS * (keys.height + GAP))
    space = keys.width(1) - len(corners) * (keys.corner + GAP)
    # Every corner keeps its control, since Flutter rebuilds the whole line when one comes or goes.
    left, *right = (_key(keys, (CORNERS, column), corners.get(column)) for column in _CORNER_COLUMNS)
    top = [left, _status(keys, status, shown not in ("bids", "adjustment", "redeal"), space), *right]
    players = [_tile(keys, tile, len(tiles)) for tile in tiles]
    rows: list[ft.Control] = [
        ft.Row(top, spacing=0),
        ft.Row(players, spacing=GAP),
        ft.Stack([grid, _veil(dim)]),
    ]
    return ft.Container(ft.Column(rows, spacing=GAP, tight=True), padding=ft.Padding(EDGE, 5, EDGE, 6))


@memoised
def _veil(dim: bool) -> ft.Control:
    """Dims the keys under it. Changing their own opacity would have Flutter rebuild them all."""
    color = ft.Colors.with_opacity(0.5 if dim else 0, theme.PANEL)
    return ft.Container(bgcolor=color, ignore_interactions=True, left=0, top=0, right=0, bottom=0)


@memoised
def _grid(keys: Keys, faces: Faces) -> ft.Control:
    """Every place keeps its control, even under a tall key, so that no quick tap finds it gone."""

    def key(slot: Slot) -> ft.Control:
        return _key(keys, slot, faces.get(slot), slot not in faces and face_at(faces, slot) is not None)

    columns: list[ft.Control] = [
        ft.Column([key((row, column)) for row in range(ROWS)], spacing=0) for column in range(COLUMNS)
    ]
    # A screen reader goes row by row, and a tall key would run two rows together unless it is kept apart.
    apart = any(face.rows > 1 for face in faces.values())
    groups: list[ft.Control] = [
        ft.Semantics(content=ft.Row(part, spacing=GAP), container=apart)
        for part in (columns[:-1], columns[-1:])
    ]
    return ft.Row(groups, spacing=GAP, width=keys.width(1), height=ROWS * (keys.height + GAP))


@memoised
def _verdicts(keys: Keys, faces: Faces) -> ft.Control:
    """Failed and Made side by side, or a lone Save, over the whole grid. A correction has Save under them."""
    drawing, whole = keys.drawing, ROWS * (keys.height + GAP)
    answers = {slot: face for slot, face in faces.items() if slot != WIDE_SAVE_SLOT} or faces
    has_both = len(answers) < len(faces)
    size = min(fitting(face.caption, 26, keys.width(len(answers)) - 16) for face in answers.values())

    def key(slot: Slot, width: float, height: float) -> ft.Control:
        face, space = faces[slot], width - 16
        ink, box = _STYLES[face.style] if face.key else _DISABLED
        is_chosen = face.style in ("chosen", "chosen_failed")
        lines = [drawing.line(face.caption, size, ink, theme.BOLD)]
        if face.below:
            lines += [
                drawing.line(face.above, 20, ink, theme.MEDIUM, space),
                drawing.line(face.below, 30, ink if is_chosen else theme.INK, theme.BOLD, space),
                drawing.line(face.remark or " ", 15, ink if is_chosen else theme.MUTED, theme.MEDIUM, space),
            ]
        return keys.button(
            slot,
            stacked(lines, 4),
            face.label,
            is_chosen or None,
            face.key is None,
            width=width,
            height=height,
            **box,
        )

    height = whole - GAP - has_both * (keys.height + GAP)
    rows: list[ft.Control] = [
        ft.Row([key(slot, keys.width(len(answers)), height) for slot in answers], spacing=GAP)
    ]
    if has_both:
        rows.append(key(WIDE_SAVE_SLOT, keys.width(1), keys.height))
    return ft.Column(rows, spacing=GAP, width=keys.width(1), height=whole)


@memoised
def _key(keys: Keys, slot: Slot, face: KeyFace | None, covered: bool = False) -> ft.Control:
    if slot[0] != CORNERS:
        width, margin = keys.width(COLUMNS), ft.Margin.only(bottom=0 if covered else GAP)
    elif face is None:
        return ft.Container(width=0, height=0)
    else:
        width, margin = keys.corner, ft.Margin.only(left=GAP) if slot > STATUS else ft.Margin.only(right=GAP)
    if face is None:
        return ft.Container(width=width, height=0 if covered else keys.height, margin=margin)
    ink, box = _STYLES[face.style] if face.key else _DISABLED
    return keys.button(
        slot,
        _caption(keys.drawing, face, ink, width - 6),
        face.label,
        dormant=face.key is None,
        selected=True if face.style == "chosen" else None,
        width=width,
        height=keys.height * face.rows + GAP * (face.rows - 1),
        margin=margin,
        alignment=ft.Alignment.CENTER,
        **box,
    )


def _caption(drawing: DrawingContext, face: KeyFace, ink: ft.ColorValue, space: float) -> ft.Control:
    main: ft.Control
    if face.style == "switch":
        main = ft.Icon(ft.Icons.CACHED, ink, 20)
    elif face.suit:
        sign = suit_sign(drawing.t, face.suit) * (4 if face.suit == "aces" else 1)
        main = drawing.line(
            sign, face.size, suit_color(face.suit) if face.key else ink, theme.BOLD, space - 12
        )
    else:
        font = (
            theme.BOLD
            if face.above or face.style == "save"
            else theme.REGULAR
            if face.size > 20
            else theme.MEDIUM
        )
        main = drawing.line(face.caption, face.size, ink, font, space)
    lines = [drawing.line(face.above, 12, ink, theme.MEDIUM, space), main] if face.above else [main]
    if face.owner is not None:
        lines.append(drawing.line(drawing.owner(face.owner, 10, space), 12, ink, theme.BOLD, space))
    elif face.below:
        lines.append(
            drawing.line(
                face.below, 12, theme.MUTED if face.style == "key" and face.key else ink, within=space
            )
        )
    return stacked(lines) if len(lines) > 1 else main


@memoised
def _status(keys: Keys, status: Status, opens: bool, space: float) -> ft.Control:
    drawing, inner = keys.drawing, space - 6
    headline = f"{status.headline} ▾" if opens else status.headline
    detail = f"⚠ {status.detail}" if status.warns else status.detail
    one_line = fitting(detail, 13, inner)
    size = one_line if one_line >= 11.5 else min(11.5, inner * 1.85 / width_of(detail))
    below = text(
        detail,
        size / drawing.text_scale,
        theme.AMBER if status.warns else theme.MUTED,
        theme.BOLD if status.warns else theme.REGULAR,
        max_lines=2,
        overflow=ft.TextOverflow.ELLIPSIS,
    )
    below.style = ft.TextStyle(height=1.15)
    lines = [drawing.line(headline, 16, _TONES[status.tone], theme.BOLD, inner), *([below] if detail else [])]
    if fitting(headline, 16, inner) < _LEAST_HEADLINE and not status.warns:
        lines = [_wrapped_headline(drawing, status, inner)]
    content = ft.Column([*lines], spacing=0, alignment=ft.MainAxisAlignment.CENTER)
    label = ". ".join(filter(None, [status.contract, status.headline.strip("✓✕… "), status.detail]))
    box: dict[str, Any] = {"width": space, "height": keys.height, "padding": ft.Padding.only(left=4)}
    if opens:
        return keys.button(STATUS, content, label, **box)
    return ft.Container(labelled(content, label), **box)


def _wrapped_headline(drawing: DrawingContext, status: Status, space: float) -> ft.Text:
    """Between many keys on a small phone, the headline gets both lines."""
    longest = max(status.headline.split(), key=width_of)
    size = min(fitting(longest, 15, space), fitting(status.headline, 15, space * 1.7))
    headline = drawing.words(status.headline, size, _TONES[status.tone], theme.BOLD, max_lines=2)
    headline.style = ft.TextStyle(height=1.15)
    return headline


@memoised
def _tile(keys: Keys, tile: Tile, among: int) -> ft.Control:
    drawing, width, place = keys.drawing, keys.width(among), tile.place
    space, short = width - 8, drawing.short if among == len(drawing.names) else drawing.short_sides
    ink, box = _STYLES["chosen" if tile.state == "chosen" else "key"]
    if tile.state == "typing":
        box = {"bgcolor": theme.KEY, "border": ft.Border.all(3, theme.GREEN)}
    elif tile.state in ("rest", "out"):
        ink, box = (theme.MUTED, {}) if tile.state == "out" else _STYLES["edged"]
    color = ink if tile.state in ("chosen", "out") else drawing.colors.on_paper[place]
    if tile.state in ("name", "chosen"):
        name = short(_LEAST_NAME, space)[place]
        ticked = f"✓ {name}" if tile.state == "chosen" and width_of(f"✓ {name}") * 15 <= space else name
        content: ft.Control = drawing.line(ticked, 17, color, theme.MEDIUM, space)
    else:
        content = stacked(
            [
                _tile_name(drawing, short(_LEAST_NAME, space)[place], tile, color, space),
                _tile_value(drawing, tile, ink, space),
            ]
        )
    box = box | {"width": width, "height": keys.height, "alignment": ft.Alignment.CENTER}
    selected = tile.state in ("chosen", "typing")
    return keys.button((PLAYERS, place), content, tile.label, selected, not tile.usable, **box)


def _tile_name(
    drawing: DrawingContext, name: str, tile: Tile, color: ft.ColorValue, space: float
) -> ft.Control:
    line = drawing.line(name, 13, color, theme.BOLD if tile.declares else theme.MEDIUM, space)
    if tile.declares:
        line.style = ft.TextStyle(decoration=ft.TextDecoration.UNDERLINE, decoration_color=color)
    return line


def _tile_value(drawing: DrawingContext, tile: Tile, ink: ft.ColorValue, space: float) -> ft.Control:
    suit_size = 14 if len(tile.suits) < 3 else 10
    space -= len(tile.suits) * suit_size * 0.9 + 4
    if tile.remark:
        parts: list[ft.Control] = [
            drawing.line(tile.remark, 13, theme.AMBER if tile.asks else theme.MUTED, within=space)
        ]
    else:
        parts = [
            drawing.line(tile.value, 20, ink, theme.REGULAR if tile.state == "rest" else theme.BOLD, space)
        ]
    if tile.state == "typing":
        parts.append(ft.Container(width=2, height=20, bgcolor=theme.GREEN))
    return abreast([*parts, *drawing.suits(tile.suits, suit_size)], 1, height=25)
