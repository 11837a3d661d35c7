"""The seats of a game: their order, who holds each, and the way to more or fewer players."""

import flet as ft

from tusen_scorer.app.scorekeeper import stored_draft
from tusen_scorer.app.seats import moved_up, reseating, substituting
from tusen_scorer.game.game import present_order
from tusen_scorer.scoring.modes import FEWEST_SEATS, Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.ui.screens.disputes.confirm import ConfirmScreen
from tusen_scorer.ui.screens.setup.lineup import (
    PlayerPicker,
    dealer_chips,
    name_chips,
    partner_line,
    player_row,
    section,
    sections,
)
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.pad_screen import scorer_id
from tusen_scorer.ui.widgets.buttons import button, icon_button, menu_row
from tusen_scorer.ui.widgets.frame import column, frame
from tusen_scorer.ui.widgets.text import muted

from .carry_over import CarryOverScreen, carry_over_title


class SubstituteScreen(Screen):
    """First who is replaced, then who comes. Naming the newcomer opens the preview."""

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self._game_id = game_id
        self._seat: int | None = None
        self._players = PlayerPicker(ui, self._propose)

    def load(self) -> None:
        self._game = self.ui.access.game(self._game_id)
        self._players.load()

    def view(self) -> ft.Control:
        ui, t, names = self.ui, self.t, self._game.names
        labels = [t("Replace: {name}", name=name) for name in names]
        leaving = [section(t("Who is replaced?")), name_chips(ui, names, self._seat, self._choose, labels)]
        coming = [
            section(t("Who takes the seat?")),
            muted(t("The new player takes over the total, and this game counts for them.")),
            self._players.field.view(autofocus=False),
            *self._players.chips(names),
        ]
        return frame(ui, t("Replace a player"), sections(leaving, [] if self._seat is None else coming))

    def _choose(self, seat: int) -> None:
        self._seat = seat

    def _propose(self, name: str) -> None:
        if self._seat is not None:
            self.ui.push(ConfirmScreen(self.ui, self._game, substituting(self._game, self._seat, name)))


class SeatsScreen(Screen):
    """One change at a time: while a new order waits to be checked, the other changes are not offered."""

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._game_id = game_id
        self._new_order: tuple[int, ...] = ()
        self._new_dealer: int | None = None

    def load(self) -> None:
        if not self.ui.may_write:
            raise Refusal("watching_only")
        self._game = self.ui.access.game(self._game_id)
        self._position = self._game.replay().position
        self._colors = self.ui.colors(self._game.players)
        draft = stored_draft(self.ui.access, self._game, scorer_id(self.ui))
        self._pads_dealer = self._position.dealer if draft is None or draft.dealer is None else draft.dealer
        if self._position.winners:
            self._cancel()

    @property
    def _order(self) -> tuple[int, ...]:
        return self._new_order or present_order(self._game)

    @property
    def _dealer(self) -> int:
        return self._pads_dealer if self._new_dealer is None else self._new_dealer

    @property
    def _is_changed(self) -> bool:
        return (self._order, self._dealer) != (present_order(self._game), self._pads_dealer)

    def view(self) -> ft.Control:
        ui, t, order = self.ui, self.t, self._order
        names = [self._game.names[seat] for seat in order]
        body: list[ft.Control] = [
            column(
                [section(t("Seats, clockwise")), *(self._row(names, place) for place in range(len(order)))]
            )
        ]
        if self._may_reorder:
            chips = dealer_chips(ui, names, order.index(self._dealer), self._deal)
            note = muted(t("Everyone keeps their total, and earlier deals stay as they were."))
            body += [note, column([section(t("Next dealer")), chips])]
        if self._is_changed:
            keys = [
                button(t("Cancel"), ui.on(self._cancel), "outlined", expand=True),
                button(t("Check"), ui.on(self._check), expand=True),
            ]
            return frame(ui, t("Seats and players"), body, footer=ft.Row(keys, spacing=8))
        return frame(ui, t("Seats and players"), [*body, column(self._other_changes(), 0)])

    def _other_changes(self) -> list[ft.Control]:
        ui, t = self.ui, self.t
        why = t("A substitute, or the wrong name chosen.")
        rows = [
            menu_row(
                ft.Icons.SWITCH_ACCOUNT_OUTLINED,
                t("Replace a player"),
                ui.on(self._substitute),
                why,
                theme.GREEN,
            )
        ]
        if not self._position.winners:
            title, how = (
                carry_over_title(t, self._game.table.mode),
                t("The totals carry over into a new game."),
            )
            rows.append(menu_row(ft.Icons.GROUPS_OUTLINED, title, ui.on(self._carry_over), how, theme.GREEN))
        return rows

    @property
    def _may_reorder(self) -> bool:
        return len(self._order) > FEWEST_SEATS and not self._position.winners

    def _row(self, names: list[str], place: int) -> ft.Control:
        ui, t, mode = self.ui, self.t, self._game.table.mode
        seat, name = self._order[place], names[place]
        buttons = []
        if self._may_reorder and mode is Mode.PAIRS:
            label = t("Change places with the partner: {name}", name=name)
            buttons.append(icon_button(ft.Icons.SWAP_VERT, label, ui.on(self._move, seat), theme.MUTED))
        elif self._may_reorder:
            move = ui.on(self._move, seat) if place else None
            buttons.append(
                icon_button(ft.Icons.ARROW_UPWARD, t("Move up: {name}", name=name), move, theme.MUTED)
            )
        return player_row(place + 1, name, partner_line(ui, names, place, mode), buttons, self._colors[seat])

    def _move(self, seat: int) -> None:
        self._new_order = moved_up(self._order, seat, self._game.table.mode)

    def _deal(self, place: int) -> None:
        self._new_dealer = self._order[place]

    def _cancel(self) -> None:
        self._new_order, self._new_dealer = (), None

    def _check(self) -> None:
        self.ui.push(ConfirmScreen(self.ui, self._game, reseating(self._game, self._order, self._dealer)))

    def _substitute(self) -> None:
        self.ui.push(SubstituteScreen(self.ui, self._game_id))

    def _carry_over(self) -> None:
        self.ui.push(CarryOverScreen(self.ui, self._game))
