"""Several tables: ticking those who are present, and drawing each round."""

import flet as ft

from tusen_scorer.app.players import known_players
from tusen_scorer.app.rounds import draw_round, last_round
from tusen_scorer.app.settings import settings, usual_rules
from tusen_scorer.game.draw import MOST_DRAWN
from tusen_scorer.game.typed_text import clean_names, name_key
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.text.house_rules import rules_name
from tusen_scorer.ui.screens.common.game_cards import Pages, listed_game
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, menu_row
from tusen_scorer.ui.widgets.figures import counted_heading
from tusen_scorer.ui.widgets.frame import frame
from tusen_scorer.ui.widgets.name_field import NameField
from tusen_scorer.ui.widgets.text import muted

from .rules_picker import RulesPickerScreen


class RoundsScreen(Screen):
    """It shows the round that is being played, and under a tap who is present for the next."""

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        last = last_round(ui.access)
        self._present = [player.name for player in last.present]
        self._rules = (
            ui.access.game(last.games[0].id).table.rules
            if last.games
            else usual_rules(ui.access, ui.t.language)
        )
        self._is_choosing = not last.number
        self._field, self._pages = NameField(ui, self._arrive), Pages(MOST_DRAWN)
        self._offered = [player.name for player in known_players(ui.access)]

    def load(self) -> None:
        self._round, self._saved = last_round(self.ui.access), settings(self.ui.access).saved_rules

    def view(self) -> ft.Control:
        ui, t, drawn = self.ui, self.t, self._round
        label = t("Draw again") if drawn.is_unplayed else t("Draw round {number}", number=drawn.next_number)
        is_choosing = self._is_choosing or not drawn.number
        is_due = is_choosing or all(game.state != "running" for game in drawn.games)
        body = self._choosing() if is_choosing else self._tables()
        draw = button(label, ui.on(self._draw), "filled" if is_due else "outlined")
        return frame(ui, t("Several tables"), body, footer=draw)

    def _tables(self) -> list[ft.Control]:
        ui, t, drawn = self.ui, self.t, self._round
        out = ", ".join(player.name for player in drawn.sitting_out)
        standings = ui.on(ui.go, game_route(drawn.games[0].id, "evening"))
        return [
            *(listed_game(ui, game) for game in drawn.games),
            *([muted(f"{t('Sitting out')}: {out}", 15)] if out else []),
            menu_row(ft.Icons.GROUPS, t("Who is here?"), ui.on(self._choose), self._count()),
            menu_row(ft.Icons.LEADERBOARD_OUTLINED, t("The evening"), standings),
        ]

    def _choosing(self) -> list[ft.Control]:
        ui, t, typed = self.ui, self.t, name_key(self._field.typed)
        offered = [name for name in self._offered if typed in name_key(name)]
        shown = dict.fromkeys(
            [*self._pages.of(offered), *(name for name in offered if name in self._present)]
        )
        chips = [choice(name, name in self._present, ui.on(self._toggle, name)) for name in shown]
        rules = rules_name(t, self._rules, Mode.FOUR, self._saved)
        return [
            counted_heading(t("Who is here?"), self._count()),
            self._field.view(autofocus=False),
            choices(chips),
            *self._pages.more(ui, offered),
            menu_row(ft.Icons.RULE, t("Rules"), ui.on(self._pick_rules), rules),
        ]

    def _count(self) -> str:
        return self.t.plural("{n} player", "{n} players", len(self._present))

    def _choose(self) -> None:
        self._is_choosing = True

    def _arrive(self, typed: str) -> None:
        name = next((name for name in self._offered if name_key(name) == name_key(typed)), typed)
        present = clean_names([*self._present, name])
        if len(present) > MOST_DRAWN:
            raise Refusal("too_many_present", limit=MOST_DRAWN)
        self._present = list(present)
        if present[-1] not in self._offered:
            self._offered.insert(0, present[-1])

    def _toggle(self, name: str) -> None:
        if name in self._present:
            self._present.remove(name)
        else:
            self._arrive(name)
        self._field.clear()

    def _pick_rules(self) -> None:
        def picked(rules: Rules) -> None:
            self._rules = rules

        self.ui.push(RulesPickerScreen(self.ui, self._rules, Mode.FOUR, picked))

    async def _draw(self) -> None:
        def title(number: int, table: int) -> str:
            return self.t("Round {number}, table {table}", number=number, table=table)

        self._field.hand_over()
        await draw_round(self.ui.access, self._present, self._rules, title)
        self._is_choosing = False
        self.load()
