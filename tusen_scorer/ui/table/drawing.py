"""What every part of the game screen needs in order to draw itself, and where each part goes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import flet as ft

from tusen_scorer.game.game import Game, present_order
from tusen_scorer.game.players import Names, Player, side_names
from tusen_scorer.scoring.modes import MOST_SEATS
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.terms import suit_sign
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.shell.viewport import Viewport
from tusen_scorer.ui.widgets.buttons import icon_button, tappable
from tusen_scorer.ui.widgets.frame import back_button, column, on_felt
from tusen_scorer.ui.widgets.memo import memoised, painted_apart
from tusen_scorer.ui.widgets.text import fitting, short_names, suit_color, text, width_of

EDGE = 8
WIN, ON_WIN = "#4B1E8C", "#FFFFFF"
"""The win's colours, in light and dark. Nothing else has them."""
_FILLED: dict[str, Any] = {"bgcolor": theme.GREEN}
_OUTLINED: dict[str, Any] = {"border": ft.Border.all(1, theme.OUTLINE)}

Action = tuple[ft.IconData, str, Callable[[], object] | None]


_LEAST_TEXT = 11
_LEAST_UPRIGHT, _LEAST_ON_ITS_SIDE = (260, 568), (568, 320)
"""The least width and height in which the game screen can be laid out, before it is enlarged."""


class Colors(NamedTuple):
    """Each player's colour, by seat or by side."""

    players: tuple[Player, ...] = ()
    on_paper: tuple[ft.ColorValue, ...] = (theme.INK,) * MOST_SEATS
    on_felt: tuple[ft.ColorValue, ...] = (theme.ON_FELT,) * MOST_SEATS

    @classmethod
    def of(cls, ui: Session, game: Game) -> "Colors":
        return cls(game.players, ui.colors(game.players), ui.colors(game.players, on_felt=True))


class DrawingContext(NamedTuple):
    """What a game's sheet and pad are drawn from. It is a value, so memoised parts can compare it."""

    t: Translator
    names: tuple[str, ...]
    table: Table
    width: float
    text_scale: float
    order: tuple[int, ...] = ()
    """The seats clockwise, once the players have changed places."""
    colors: Colors = Colors()
    row_scale: float = 1
    """The text size chosen in Settings, by which the sheet's rows grow."""

    @property
    def sides(self) -> Sequence[str]:
        """Each side's name."""
        return side_names(self.names)

    @property
    def seats(self) -> Sequence[int]:
        """The seats from left to right."""
        return self.order or self.table.seats

    @property
    def columns(self) -> Sequence[int]:
        """The sides from left to right."""
        return [self.table.side_of(seat) for seat in self.seats[: self.table.mode.sides]]

    @property
    def column(self) -> float:
        """The width of one side's column."""
        return (self.width - 2 * EDGE) / self.table.mode.sides

    def line(
        self,
        words: str,
        size: float,
        color: ft.ColorValue = theme.INK,
        font: str = theme.REGULAR,
        within: float | None = None,
        italic: bool = False,
    ) -> ft.Text:
        """One line, shrunk to fit `within`. The device's text size is cancelled out: see `Measures.zoom`."""
        size = fitting(words, size, within) if within else size
        return text(words, size / self.text_scale, color, font, no_wrap=True, italic=italic)

    def words(
        self,
        words: str,
        size: float,
        color: ft.ColorValue = theme.INK,
        font: str = theme.REGULAR,
        **more: Any,
    ) -> ft.Text:
        """As `line`, but wrapping."""
        return text(words, size / self.text_scale, color, font, **more)

    def button(self, label: str, handler: Handler, width: float, filled: bool = False) -> ft.Control:
        """A button that keeps its size, for a panel of fixed height."""
        ink, box = (theme.ON_GREEN, _FILLED) if filled else (theme.INK, _OUTLINED)
        caption = self.line(label, 16, ink, theme.MEDIUM, width - 16)
        centre = ft.Alignment.CENTER
        return tappable(caption, label, handler, width=width, height=theme.TARGET, alignment=centre, **box)

    def short(self, size: float, width: float) -> tuple[str, ...]:
        return short_names(self.names, size, width)

    def short_sides(self, size: float, width: float) -> tuple[str, ...]:
        """Each side's name, cut to fit."""
        return self.short_by_side(size, width).sides

    def short_by_side(self, size: float, width: float) -> Names:
        """The names, cut where a side's does not fit. A long name gets the room that its partner's leaves."""
        mode = self.table.mode
        if mode.seats == mode.sides:
            return Names(self.short(size, width), mode)
        space = width - width_of(" & ") * size
        partners = [self.names[(seat + mode.sides) % mode.seats] for seat in self.table.seats]
        rooms = [max(space / 2, space - width_of(partner) * size) for partner in partners]
        return Names((self.short(size, room)[seat] for seat, room in enumerate(rooms)), mode)

    def owner(self, side: int, size: float, width: float) -> str:
        """A side's name for a very small space. A pair whose names would be cut gets its initials."""
        name, mode = self.short_sides(size, width)[side], self.table.mode
        initials = Names((name[0] for name in self.names), mode).sides
        return initials[side] if mode.seats > mode.sides and "…" in name and len(set(initials)) > 1 else name

    def suits(self, suits: Iterable[str], size: float) -> list[ft.Control]:
        return [self.line(suit_sign(self.t, suit), size, suit_color(suit), theme.BOLD) for suit in suits]


def drawing_context(
    ui: Session, game: Game, width: float, colors: Colors | None = None, order: tuple[int, ...] | None = None
) -> DrawingContext:
    """The context for a game. A screen that is redrawn at every key passes in `colors` and `order`."""
    order = present_order(game) if order is None else order
    scale, colors = ui.viewport.text_scale, colors or Colors.of(ui, game)
    return DrawingContext(ui.t, game.names, game.table, width, scale, order, colors, ui.viewport.sheet_scale)


def abreast(controls: Iterable[ft.Control], spacing: float = 0, **box: Any) -> ft.Row:
    return ft.Row(list(controls), spacing=spacing, alignment=ft.MainAxisAlignment.CENTER, **box)


def stacked(controls: Iterable[ft.Control], spacing: float = 0, width: float | None = None) -> ft.Column:
    return ft.Column(
        list(controls),
        spacing=spacing,
        width=width,
        alignment=ft.MainAxisAlignment.CENTER,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )


def suits_of(marriages: Iterable[tuple[str, int]], side: int) -> tuple[str, ...]:
    return tuple(suit for suit, owner in marriages if owner == side)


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
    message: ft.Control,
    panel: ft.Control | None,
    aside: ft.Control | None = None,
) -> ft.Control:
    """Lay out a screen with the pad on it, upright or side by side.

    The `message` takes its room from the foot of the `paper`, so the keys never move. `aside` fills the room
    above the `panel`, where there is any.
    """
    paper = column([ft.Container(paper, expand=True), message], 0, tight=False)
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
    on_title: Callable[[], object],
    actions: Sequence[Action],
    back: bool = True,
) -> ft.Control:
    """The bar over the totals. The title, with the dealer if there is one, is a button."""
    space = drawing.width - theme.TARGET * len(actions) - (theme.TARGET if back else 16) - 4
    lines: list[ft.Control] = [
        drawing.line(title + " ▾" * (dealer is None), 18, theme.ON_FELT, theme.MEDIUM, space)
    ]
    label, fits = title, True
    if dealer is not None:
        label = f"{title}. {drawing.t('{name} deals', name=drawing.names[dealer])}"
        arrow = " ▾"
        for_name = space - width_of(drawing.t("{name} deals", name="") + arrow) * _LEAST_TEXT
        deals = drawing.t("{name} deals", name=drawing.short(_LEAST_TEXT, for_name)[dealer]) + arrow
        fits = width_of(title) * 18 + width_of(deals) * 14 + 10 <= space
        lines.append(drawing.line(deals, 14, theme.MUTED_ON_FELT, within=space))
    words = (
        ft.Row(lines, spacing=10)
        if fits
        else ft.Column(lines, spacing=0, alignment=ft.MainAxisAlignment.CENTER)
    )
    middle = tappable(words, label, ui.on(on_title), height=theme.TARGET, expand=True)
    keys = [
        icon_button(icon, said, ui.on(act) if act else None, theme.ON_FELT) for icon, said, act in actions
    ]
    return ft.Row([back_button(ui) if back else ft.Container(width=16), middle, *keys], spacing=0)
