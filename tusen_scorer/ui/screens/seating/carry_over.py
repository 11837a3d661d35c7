"""Going on with more or fewer players, from the totals and tallies so far."""

from dataclasses import replace
from functools import partial

import flet as ft

from tusen_scorer.app.lineup import Lineup
from tusen_scorer.app.seats import as_it_stands, carry_over, check_carried
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode
from tusen_scorer.scoring.table import Start
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.screens.disputes.confirm import deal_on_pad
from tusen_scorer.ui.screens.setup.lineup import (
    PlayerPicker,
    dealer_question,
    mode_question,
    seat_rows,
    sections,
    totals_line,
)
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.side_cards import figures_card
from tusen_scorer.ui.widgets.buttons import button, menu_row
from tusen_scorer.ui.widgets.frame import frame, warning
from tusen_scorer.ui.widgets.text import muted


class CarryOverScreen(Screen):
    def __init__(self, ui: Session, game: Game) -> None:
        super().__init__(ui)
        self._game = game
        self._lineup = self._standing = as_it_stands(game)
        self._players = PlayerPicker(ui, lambda name: self._change(self._lineup.seated(name)))

    def load(self) -> None:
        """The figures follow a deal that is saved meanwhile."""
        self._game = self.ui.access.game(self._game.id)
        if (standing := as_it_stands(self._game)) != self._standing:
            starts = {**self._lineup.starts, **standing.starts}
            self._lineup = replace(self._lineup, rules=standing.rules, dealer=standing.dealer, starts=starts)
            self._standing = standing
        self._has_deal = deal_on_pad(self.ui, self._game) is not None
        self._players.load()

    def view(self) -> ft.Control:
        ui, t, lineup = self.ui, self.t, self._lineup
        newcomers = [self._players.field.view(autofocus=False), *self._players.chips(lineup.names)]
        body = sections(
            [muted(t("A new game starts from the totals and tallies so far, and this one is set aside."))],
            [warning(t("The deal on the pad stays with this game. To count it, save it first."))]
            * self._has_deal,
            seat_rows(ui, lineup, self._change),
            newcomers if len(lineup.names) < MOST_SEATS else [],
            mode_question(ui, lineup, self._change),
            self._totals() if len(lineup.names) >= FEWEST_SEATS else [],
            dealer_question(ui, lineup, self._change),
        )
        go_on = button(t("Go on in a new game"), ui.on(self._go_on))
        return frame(ui, carry_over_title(t, self._game.table.mode), body, footer=go_on)

    def _totals(self) -> list[ft.Control]:
        ui, totals = self.ui, totals_line(self.ui, self._lineup)
        edit = ui.on(ui.push, _FiguresScreen(ui, self))
        return [
            menu_row(ft.Icons.EDIT_NOTE, self.t("Totals and tallies"), edit, totals, theme.GREEN),
            *self._warnings(),
        ]

    def _warnings(self) -> list[ft.Control]:
        t, lineup, found = self.t, self._lineup, []
        if lineup.rules != self._game.table.rules:
            found.append(t("The new game has no golden round."))
        if lineup.mode is Mode.PAIRS and _sides(lineup) != _sides(self._standing):
            found.append(t("A new pair starts from the higher of its two totals."))
        return list(map(warning, found))

    def figure_cards(self) -> list[ft.Control]:
        lineup = self._lineup
        return [
            figures_card(self.ui, side, lineup.table(), lineup.start_of(name), partial(self._set, name))
            for name, side in lineup.sides.items()
        ]

    def _change(self, lineup: Lineup) -> None:
        self._lineup = lineup

    def _set(self, name: str, start: Start) -> None:
        check_carried(self._lineup.table(), start)
        self._lineup = self._lineup.bringing(name, **start._asdict())

    async def _go_on(self) -> None:
        ui, t, shown = self.ui, self.t, self._lineup
        self._players.field.hand_over()
        if self._lineup != shown:
            ui.tell(t("The seats have changed. Check them, then start the game."))
        elif (shown.mode, _sides(shown)) == (self._standing.mode, _sides(self._standing)):
            ui.tell(t("This is the same table. Change the players first."))
        else:
            ui.play((await carry_over(ui.access, self._game, shown)).id)
            ui.tell(t("The totals are carried over, and the earlier game is set aside."))


class _FiguresScreen(Screen):
    """The figures of the screen below, to be changed."""

    def __init__(self, ui: Session, below: CarryOverScreen) -> None:
        super().__init__(ui)
        self._below = below

    def load(self) -> None:
        self._below.load()

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        done = button(t("Done"), ui.on(ui.back))
        return frame(ui, t("Totals and tallies"), self._below.figure_cards(), footer=done)


def carry_over_title(t: Translator, mode: Mode) -> str:
    return t("New partners, or fewer players") if mode is Mode.PAIRS else t("More or fewer players")


def _sides(lineup: Lineup) -> set[frozenset[str]]:
    return {frozenset(lineup.side_of(name)) for name in lineup.names}
