"""The table view: the totals, as large as they fit, for a phone that lies in the middle of the table."""

from typing import NamedTuple

import flet as ft

from tusen_scorer.app.play import deal_in_play
from tusen_scorer.game.players import Names
from tusen_scorer.pad.draft import Contract
from tusen_scorer.text.entries import winners_text
from tusen_scorer.text.needs import reset_warning
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.terms import suit_name, suit_sign
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.drawing import Colors, DrawingContext, abreast, drawing_context, stacked, suits_of
from tusen_scorer.ui.table.totals import card_colors, tallies_of
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.frame import back_button, column
from tusen_scorer.ui.widgets.text import fitting, labelled, suit_color, width_of

_GAP = 6
_WIDEST_TOTAL = "888"


class _Box(NamedTuple):
    """The room that each side has, and the size of the totals in it."""

    width: float
    height: float
    total_size: float

    @property
    def line_size(self) -> float:
        """Of the name, and of what stands with it."""
        return max(15, min(self.height * 0.15, self.width * 0.15, 56))


class TableScreen(Screen):
    """It only shows. A tap anywhere leads back to the sheet."""

    draws_notice = False

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.game_id, self.parent = game_id, game_route(game_id)

    @property
    def keeps_awake(self) -> bool:
        return self._game.is_running(self._replay)

    def load(self) -> None:
        self._game = self.ui.access.game(self.game_id)
        self._replay = self._game.replay(getattr(self, "_replay", None))
        position, self._colors = self._replay.position, Colors.of(self.ui, self._game)
        dealer, contract = deal_in_play(self.ui.access, self._game)
        if contract is None and (member := self.ui.member):
            contract = member.contract_in(self._game)
        self._dealer = position.dealer if dealer is None else dealer
        self._contract = None if position.winners else contract

    async def hear_group(self) -> bool:
        before = self._contract
        self.load()
        return self._contract != before

    def view(self) -> ft.Control:
        ui, viewport = self.ui, self.ui.viewport
        drawing = drawing_context(ui, self._game, viewport.width, self._colors)
        bar_height = max(theme.TARGET, viewport.height * 0.08)
        box, across = self._box(drawing, viewport.width - _GAP, viewport.height - bar_height - _GAP)
        sides = [self._side(drawing, side, box) for side in drawing.columns]
        rows: list[ft.Control] = [
            ft.Row(
                sides[first : first + across],
                spacing=_GAP,
                expand=True,
                vertical_alignment=ft.CrossAxisAlignment.STRETCH,
            )
            for first in range(0, len(sides), across)
        ]
        grid = ft.Container(
            column(rows, _GAP, tight=False), padding=ft.Padding(_GAP, 0, _GAP, _GAP), expand=True
        )
        whole = column([self._bar(drawing, bar_height), grid], 0, tight=False)
        return ft.Container(ft.SafeArea(whole), bgcolor=theme.FELT)

    def _box(self, drawing: DrawingContext, width: float, height: float) -> tuple[_Box, int]:
        """The arrangement that gives the largest totals, and how many sides it has across."""
        totals = [_WIDEST_TOTAL, *map(plain, self._replay.position.totals)]
        count = len(drawing.columns)

        def box(across: int) -> _Box:
            space = _Box(width / across - _GAP, height * across / count - _GAP, 0)
            tallest = (space.height - space.line_size * 2.7 - 8) / 0.95
            return space._replace(
                total_size=min(fitting(total, tallest, space.width * 0.9) for total in totals)
            )

        across = max((n for n in range(1, count + 1) if count % n == 0), key=lambda n: box(n).total_size)
        return box(across), across

    def _bar(self, drawing: DrawingContext, height: float) -> ft.Control:
        t, position, space = self.t, self._replay.position, drawing.width - theme.TARGET - 12

        def headline(names: tuple[str, ...]) -> str:
            if position.winners:
                return winners_text(t, Names(names, drawing.table.mode), position.winners)
            dealer = t("{name} deals", name=names[self._dealer])
            return f"{t('Deal {number}', number=position.number)} · {dealer}"

        line = drawing.line(
            headline(drawing.short(18, space * 0.4)), height * 0.48, theme.ON_FELT, theme.MEDIUM, space
        )
        words = labelled(line, headline(drawing.names), header=True)
        return ft.Row([back_button(self.ui), words], spacing=0, height=height)

    def _side(self, drawing: DrawingContext, side: int, box: _Box) -> ft.Control:
        position, size, space = self._replay.position, box.line_size, box.width - 12
        standing = position.standings[side]
        fill, ink, name_ink = card_colors(drawing, position, side)
        total = drawing.line(plain(standing.total), box.total_size, ink, theme.BOLD)
        total.style = ft.TextStyle(height=0.95)
        tallies = tallies_of(drawing, position, side, space / size)
        if warning := reset_warning(drawing.t, drawing.table, position, side):
            tallies.append((f"⚠ {warning}", warning, True))
        chip, said = _contract_chip(drawing, self._contract, side, size, space)
        name = drawing.line(
            drawing.short_sides(size * 0.75, space)[side], size, name_ink, theme.MEDIUM, space
        )
        marks = "  ".join(shown for shown, _, _ in tallies)
        tallied = drawing.line(marks, size, ink if fill else theme.MUTED_ON_FELT, within=space)
        below: list[ft.Control | None] = [tallied, chip]
        if box.height < box.total_size + size * 4.3:
            below = [chip or tallied]
            name = (
                drawing.line(f"{name.value}  {marks}".strip(), size, name_ink, theme.MEDIUM, space)
                if chip
                else name
            )
        lines = [abreast([line] if line else [], height=size * 1.45) for line in below]
        return tappable(
            stacked([name, total, *lines]),
            ", ".join(
                [
                    f"{drawing.sides[side]}: {plain(standing.total)}",
                    *(words for _, words, _ in tallies),
                    *said,
                ]
            ),
            self.ui.on(self.ui.back),
            expand=True,
            bgcolor=fill or ft.Colors.with_opacity(0.07, theme.ON_FELT),
            ink=False,
        )


def _contract_chip(
    drawing: DrawingContext, contract: Contract | None, side: int, size: float, space: float
) -> tuple[ft.Control | None, list[str]]:
    """The side's bid and marriages in the deal being played, drawn and in words."""
    if contract is None:
        return None, []
    t, suits = drawing.t, suits_of(contract.marriages, side)
    said, bid = [suit_name(t, suit) for suit in suits], ""
    if contract.declarer is not None and drawing.table.side_of(contract.declarer) == side:
        said.insert(0, t("{name} plays {bid}", name=drawing.names[contract.declarer], bid=contract.bid))
        bid = t("Bid {bid}", bid=contract.bid)
        if drawing.table.mode.sides < drawing.table.mode.seats:
            bid = f"{drawing.short(size * 0.6, space * 0.5)[contract.declarer]} {contract.bid}"
        bid += " ×2" * contract.dark
    if not said:
        return None, []
    size = min(size, (space - 20) / (width_of(bid) + len(suits) + 0.3))
    parts = [drawing.line(bid, size, font=theme.BOLD)] if bid else []
    parts += [drawing.line(suit_sign(t, suit), size, suit_color(suit), theme.BOLD) for suit in suits]
    padding = ft.Padding.symmetric(horizontal=10)
    return ft.Container(
        abreast(parts, size * 0.15), bgcolor=theme.PAPER, padding=padding, border_radius=size
    ), said
