"""Seating the next game of an evening from everyone who is present."""

from dataclasses import replace

import flet as ft

from tusen_scorer.app.games import following_game, same_table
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
from tusen_scorer.ui.widgets.buttons import at_least_target, button, icon_button, tappable
from tusen_scorer.ui.widgets.frame import empty_state, frame
from tusen_scorer.ui.widgets.text import muted, text

from .lineup import (
    PlayerPicker,
    dealer_question,
    mode_question,
    player_row,
    seat_rows,
    section,
    sections,
    start_footer,
)
from .rules_picker import RulesPickerScreen


class NextGameScreen(Screen):
    """The seats are proposed anew as people come and go, until someone arranges them by hand."""

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._game = ui.access.game(game_id)
        self._present = everyone_present(ui.access, self._game)
        self._lineup, self._arranged = same_table(self._game), False
        self._players = PlayerPicker(ui, self._arrive)

    def load(self) -> None:
        access = self.ui.access
        self._game = access.game(self._game.id)
        self._games = games_so_far(access, self._game)
        self._begun = following_game(access, self._game.id)
        self._saved = settings(access).saved_rules
        self._players.load()
        self._propose()

    def view(self) -> ft.Control:
        ui, t, lineup = self.ui, self.t, self._lineup
        if self._begun:
            return self._already_begun(self._begun)
        body = sections(
            seat_rows(ui, lineup, self._arrange, t("Sit out")),
            self._sitting_out(),
            [section(t("Who else is here?")), self._players.field.view(autofocus=False)],
            self._players.chips(self._present),
            mode_question(ui, lineup, self._arrange),
            dealer_question(ui, lineup, self._arrange),
        )
        name = rules_name(t, lineup.rules, lineup.mode, self._saved)
        footer = start_footer(ui, name, ui.on(self._pick_rules), ui.on(self._start))
        return frame(ui, t("Next game"), body, footer=footer)

    def _already_begun(self, game: Game) -> ft.Control:
        ui, t = self.ui, self.t
        state = empty_state(
            t("The next game has already begun: {names}.", names=", ".join(game.names)),
            button(t("Open that game"), ui.on(ui.play, game.id)),
            button(t("New game"), ui.on(ui.go, "/new"), "plain"),
        )
        return frame(ui, t("Next game"), [state])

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
        hints = [
            *([] if self._arranged else [t("Those who have waited longest come in.")]),
            t("Remove anyone who has gone home."),
        ]
        return [section(t("Sitting out")), *rows, muted(" ".join(hints))] if rows else []

    def _propose(self) -> None:
        if not self._arranged:
            proposal = proposed_lineup(self._game, self._games, self._present)
            self._lineup = replace(proposal, rules=self._lineup.rules)

    def _arrange(self, lineup: Lineup) -> None:
        self._lineup, self._arranged = lineup, True

    def _seat(self, name: str) -> None:
        self._arrange(self._lineup.seated(name))

    def _arrive(self, name: str) -> None:
        self._present = with_present(self._present, name)
        self._propose()
        if len(self._lineup.names) < len(self._game.names):
            self._seat(self._present[-1])

    def _leave(self, name: str) -> None:
        self._present = tuple(each for each in self._present if each != name)
        self._propose()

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
