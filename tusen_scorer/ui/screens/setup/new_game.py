"""Setting up a game: players, seats, the first dealer and the rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from tusen_scorer.app.games import last_table_of, same_table, start_game, summaries
from tusen_scorer.app.lineup import Lineup
from tusen_scorer.app.settings import settings, usual_rules
from tusen_scorer.scoring.checks import check_start
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Start
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.house_rules import rules_name
from tusen_scorer.text.refusals import cause_text
from tusen_scorer.ui.screens.common.rule_sets import rule_set_choices, rules_card
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.side_cards import figures_card
from tusen_scorer.ui.widgets.buttons import button, menu_row
from tusen_scorer.ui.widgets.frame import column, frame, warning
from tusen_scorer.ui.widgets.text import muted

from .lineup import (
    PlayerPicker,
    chip_names,
    dealer_question,
    mode_question,
    seat_rows,
    section,
    sections,
    start_footer,
    totals_line,
)
from .rules_picker import RulesPickerScreen


class PaperStartScreen(Screen):
    """A card for each side, with the figures that the rules use. `done` gets the lineup after each change."""

    def __init__(self, ui: Session, lineup: Lineup, done: Callable[[Lineup], None]) -> None:
        super().__init__(ui)
        self._lineup, self._done = lineup, done

    def view(self) -> ft.Control:
        ui, t, lineup = self.ui, self.t, self._lineup
        body: list[ft.Control] = [muted(t("Tap a figure to copy it from the paper."))]
        if lineup.rules.golden_round:
            words = t(
                "The next deals will count as the golden round. If it is over, turn that house rule off."
            )
            body.append(warning(words))
        body += [
            figures_card(ui, side, lineup.table(), lineup.start_of(name), partial(self._save, name))
            for name, side in lineup.sides.items()
        ]
        return frame(ui, t("Standing on paper"), body, footer=button(t("Done"), ui.on(ui.back)))

    def _save(self, name: str, start: Start) -> None:
        check_start(self._lineup.table(), start)
        self._lineup = self._lineup.bringing(name, **start._asdict())
        self._done(self._lineup)


class NewGameScreen(Screen):
    """The rules and the mode follow the seated group's last game, until they are chosen here."""

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._usual_rules = self._own_rules = usual_rules(ui.access, ui.t.language)
        self._lineup = Lineup(self._usual_rules)
        self._rules_chosen = self._rules_of_group = False
        self._players = PlayerPicker(ui, lambda name: self._change(self._lineup.seated(name)))

    def load(self) -> None:
        self._players.load()
        self._last = next(iter(summaries(self.ui.access)), None)
        self._saved = settings(self.ui.access).saved_rules

    def view(self) -> ft.Control:
        ui, t, lineup = self.ui, self.t, self._lineup
        name = rules_name(t, lineup.rules, lineup.mode, self._saved)
        question, seats = mode_question(ui, lineup, self._change), seat_rows(ui, lineup, self._change)
        # What seats a player lies above the seats, and so stays in place as they fill. A full table needs
        # none of it, and the question of how four play takes its place, in view.
        if len(lineup.names) == MOST_SEATS:
            top: list[ft.Control] = [column([*question, *seats])]
        else:
            field = self._players.field.view(autofocus=not self._players.known and not lineup.names)
            top = [field, *sections(self._remembered(), [*seats, *question])]
        body = [*top, *sections(dealer_question(ui, lineup, self._change), self._rules(name), self._paper())]
        footer = start_footer(ui, name, ui.on(self._pick_rules), ui.on(self._start))
        return frame(ui, t("New game"), body, footer=footer)

    def _remembered(self) -> list[ft.Control]:
        ui, t = self.ui, self.t
        parts = self._players.chips(self._lineup.names, lambda name: self._change(self._lineup.without(name)))
        if self._last and not self._players.field.typed.strip():
            again, who = ui.on(self._seat_again, self._last), ", ".join(chip_names(ui, self._last.names))
            parts.append(menu_row(ft.Icons.HISTORY, t("Same players as last time"), again, who, theme.GREEN))
        return parts

    def _rules(self, name: str) -> list[ft.Control]:
        ui, t, lineup = self.ui, self.t, self._lineup
        return [
            section(t("Rules")),
            rule_set_choices(ui, lineup.rules, self._saved, self._own_rules, self._use_rules),
            rules_card(t, lineup.rules, lineup.mode, name),
            *([muted(t("As in these players' last game together."))] if self._rules_of_group else []),
            button(t("House rules"), ui.on(self._pick_rules), "outlined", ft.Icons.TUNE),
        ]

    def _paper(self) -> list[ft.Control]:
        ui, t, lineup = self.ui, self.t, self._lineup
        starts, edit = list(map(lineup.start_of, lineup.sides)), ui.on(self._copy_paper)
        if not any(map(any, starts)):
            return [button(t("Join a game begun on paper"), edit, "plain", ft.Icons.EDIT_NOTE)]
        return [
            menu_row(ft.Icons.EDIT_NOTE, t("Standing on paper"), edit, totals_line(ui, lineup), theme.GREEN),
            button(t("Start from 0 instead"), ui.on(self._change, replace(lineup, starts={})), "plain"),
        ]

    def _change(self, lineup: Lineup) -> None:
        is_new_group = set(lineup.names) != set(self._lineup.names)
        self._lineup = self._as_last_time(lineup) if is_new_group else lineup

    def _as_last_time(self, lineup: Lineup) -> Lineup:
        last = last_table_of(self.ui.access, lineup.names)
        if last:
            lineup = replace(lineup, wished_mode=last.mode)
        if self._rules_chosen:
            return lineup
        self._rules_of_group = last is not None
        self._own_rules = last.rules if last else self._usual_rules
        return replace(lineup, rules=self._own_rules)

    def _seat_again(self, last: Summary) -> None:
        """In the order that they sat at the end."""
        game = self.ui.access.game(last.id)
        self._change(replace(self._lineup, names=same_table(game).names))
        self._lineup = replace(self._lineup, wished_mode=Mode(last.mode))

    def _use_rules(self, rules: Rules) -> None:
        self._lineup = replace(self._lineup, rules=rules)
        self._rules_chosen, self._rules_of_group = True, False

    def _pick_rules(self) -> None:
        def picked(rules: Rules) -> None:
            self._own_rules = rules
            self._use_rules(rules)

        self.ui.push(RulesPickerScreen(self.ui, self._lineup.rules, self._lineup.mode, picked))

    def _copy_paper(self) -> None:
        self._players.field.hand_over()
        if len(self._lineup.names) < FEWEST_SEATS:
            self.ui.tell(self.t("Add the players first."))
        else:
            self.ui.push(PaperStartScreen(self.ui, self._lineup, self._change))

    async def _start(self) -> None:
        shown = self._lineup
        self._players.field.hand_over()
        lineup = self._lineup
        # A name that was still in the field can raise a question, or bring other rules. Show that first.
        if len(shown.names) < len(lineup.names) == MOST_SEATS or lineup.rules != shown.rules:
            self.ui.tell(self.t("Check how you play and the rules, then start the game."))
            return
        table = lineup.table()
        for side, start in zip(lineup.sides.values(), table.start, strict=True):
            try:
                check_start(table, start)
            except Refusal as refusal:
                self.ui.tell(f"{side}: {cause_text(self.t, refusal)}", trouble=True)
                return
        game = await start_game(self.ui.access, lineup.names, table)
        self.ui.dismiss()
        self.ui.play(game.id)
