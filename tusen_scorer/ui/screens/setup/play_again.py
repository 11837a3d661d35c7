"""Play again: the same table first, and other seats or players a tap away."""

from dataclasses import replace

import flet as ft

from tusen_scorer.app.games import delete_game, following_game, same_table
from tusen_scorer.app.lineup import Lineup
from tusen_scorer.app.next_game import (
    everyone_present,
    games_so_far,
    proposed_lineup,
    start_next_game,
    with_present,
)
from tusen_scorer.app.settings import settings
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.modes import MOST_SEATS
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.text.house_rules import rules_name
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import at_least_target, button, icon_button, menu_row, tappable
from tusen_scorer.ui.widgets.frame import empty_state, frame, row_list
from tusen_scorer.ui.widgets.text import muted, text

from .lineup import (
    PlayerPicker,
    dealer_question,
    mode_question,
    player_row,
    seat_rows,
    seated_names,
    section,
    sections,
    start_footer,
)
from .rules_picker import RulesPickerScreen


class PlayAgainScreen(Screen):
    """Nothing is stored until Start, so coming here by mistake does no harm.

    Once someone arrives, or the table chooses to take turns, the seats are proposed from everyone
    present, until someone arranges them by hand.
    """

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._game = ui.access.game(game_id)
        self._present = everyone_present(ui.access, self._game)
        self._lineup = same_table(self._game)
        self._is_editing = self._is_arranged = False
        self._players = PlayerPicker(ui, self._arrive)

    def load(self) -> None:
        access = self.ui.access
        self._game = access.game(self._game.id)
        if not self._is_editing:
            self._present = everyone_present(access, self._game)
            self._lineup = replace(same_table(self._game), rules=self._lineup.rules)
        self._games = games_so_far(access, self._game)
        self._begun = following_game(access, self._game.id)
        self._saved = settings(access).saved_rules
        self._players.load()

    def view(self) -> ft.Control:
        ui, t, lineup = self.ui, self.t, self._lineup
        if self._begun:
            return self._already_begun(self._begun)
        name = rules_name(t, lineup.rules, lineup.mode, self._saved)
        footer = start_footer(ui, name, ui.on(self._pick_rules), ui.on(self._start))
        return frame(
            ui, t("Play again"), self._editor() if self._is_editing else self._offer(), footer=footer
        )

    def _offer(self) -> list[ft.Control]:
        ui, t, lineup = self.ui, self.t, self._lineup
        edit = ui.on(setattr, self, "_is_editing", True)
        rows = [menu_row(ft.Icons.GROUPS_OUTLINED, t("Other players or seats"), edit)]
        if coming := [name for name in self._proposal().names if name not in lineup.names]:
            who = t("Next in turn: {names}", names=", ".join(coming))
            rows.insert(0, menu_row(ft.Icons.SWAP_HORIZ, t("Take turns"), ui.on(self._take_turns), who))
        same = [section(t("The same table")), *seated_names(ui, lineup)]
        return [*sections(same), row_list(rows)]

    def _editor(self) -> list[ft.Control]:
        ui, t, lineup = self.ui, self.t, self._lineup
        return sections(
            seat_rows(ui, lineup, self._arrange, t("Sit out")),
            self._sitting_out(),
            [section(t("Who else is here?")), self._players.field.view(autofocus=False)],
            self._players.chips(self._present),
            mode_question(ui, lineup, self._arrange),
            dealer_question(ui, lineup, self._arrange),
        )

    def _already_begun(self, game: Game) -> ft.Control:
        """A next game in which nothing is written yet can be dropped, to choose the table anew."""
        ui, t = self.ui, self.t
        other = (
            button(t("New game"), ui.on(ui.go, "/new"), "plain")
            if game.changes
            else button(t("Drop it and choose again"), ui.on(self._drop, game.id), "plain")
        )
        words = t("The next game has already begun: {names}.", names=", ".join(game.names))
        state = empty_state(words, button(t("Open that game"), ui.on(ui.play, game.id)), other)
        return frame(ui, t("Play again"), [state])

    async def _drop(self, game_id: str) -> None:
        if not self.ui.access.game(game_id).changes:
            await delete_game(self.ui.access, game_id)
        self.load()

    def _sitting_out(self) -> list[ft.Control]:
        ui, t, seated = self.ui, self.t, self._lineup.names

        def row(name: str) -> ft.Control:
            seat = ui.on(self._seat, name) if len(seated) < MOST_SEATS else None
            buttons = [
                _seat_button(t, name, seat),
                icon_button(
                    ft.Icons.CLOSE, t("Gone home: {name}", name=name), ui.on(self._leave, name), theme.MUTED
                ),
            ]
            return player_row(None, name, "", buttons)

        rows = [row(name) for name in self._present if name not in seated]
        hint = muted(t("Remove anyone who has gone home."))
        return [section(t("Sitting out")), *rows, hint] if rows else []

    def _proposal(self) -> Lineup:
        return replace(proposed_lineup(self._game, self._games, self._present), rules=self._lineup.rules)

    def _take_turns(self) -> None:
        self._lineup, self._is_editing = self._proposal(), True

    def _arrange(self, lineup: Lineup) -> None:
        self._lineup, self._is_arranged = lineup, True

    def _seat(self, name: str) -> None:
        self._arrange(self._lineup.seated(name))

    def _arrive(self, name: str) -> None:
        self._present = with_present(self._present, name)
        if not self._is_arranged:
            self._take_turns()
        if len(self._lineup.names) < len(self._game.names):
            self._seat(self._present[-1])

    def _leave(self, name: str) -> None:
        self._present = tuple(other for other in self._present if other != name)

    def _pick_rules(self) -> None:
        def picked(rules: Rules) -> None:
            self._lineup = replace(self._lineup, rules=rules)

        self.ui.push(RulesPickerScreen(self.ui, self._lineup.rules, self._lineup.mode, picked))

    async def _start(self) -> None:
        ui, shown = self.ui, self._lineup
        self._players.field.hand_over()
        if self._lineup != shown:
            ui.tell(self.t("The seats have changed. Check them, then start the game."))
            return
        game = await start_next_game(ui.access, self._game, shown, self._present)
        ui.dismiss()
        ui.play(game.id)
        if game.names != shown.names:
            ui.tell(self.t("The next game has already begun: {names}.", names=", ".join(game.names)))


def _seat_button(t: Translator, name: str, seat: Handler | None) -> ft.Control:
    word = text(
        t.within("give a player a seat", "Join"), 15, theme.GREEN if seat else theme.MUTED, theme.MEDIUM
    )
    padding = ft.Padding.symmetric(horizontal=8, vertical=6)
    return tappable(at_least_target(word), t("Give a seat: {name}", name=name), seat, padding=padding)
