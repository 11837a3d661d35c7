"""This game under other house rules, beside the real one: to look at, or to change its rules for good."""

import flet as ft

from tusen_scorer.app import corrections
from tusen_scorer.app.settings import settings
from tusen_scorer.scoring.compare import Comparison
from tusen_scorer.scoring.entries import as_dealt
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.text.entries import winners_text
from tusen_scorer.text.house_rules import differences_text
from tusen_scorer.text.names import isolated_names
from tusen_scorer.ui.screens.common.rule_sets import game_rules_name, rule_set_choices, rules_card
from tusen_scorer.ui.screens.setup.rules_picker import RulesPickerScreen
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.drawing import abreast, drawing_context, stacked
from tusen_scorer.ui.table.sheet import sheet_row
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.frame import column, content_width, empty_state, frame, warning
from tusen_scorer.ui.widgets.text import heading, muted, text

from .change_cards import totals_beside
from .confirm import ConfirmScreen, consequences


class WhatIfScreen(Screen):
    """Tries other rules on the game. Nothing is stored unless a scorer adopts them, and confirms."""

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._game_id = game_id
        self._chosen: Rules | None = None
        self._outcome: Comparison | Refusal | None = None

    def load(self) -> None:
        game = self._game = self.ui.access.game(self._game_id)
        self._saved = settings(self.ui.access).saved_rules if self.ui.may_write else {}
        self._rules = self._chosen or game.table.rules
        try:
            differ = self._rules.differences(game.table.rules)
            self._outcome = (
                corrections.preview(game, corrections.adopting(game, self._rules)) if differ else None
            )
        except Refusal as refusal:
            self._outcome = refusal

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        body = [*self._choosing(), *self._outcome_parts((t("Real"), t("What if")))]
        if self._outcome is None:
            body.append(empty_state(t("Choose other rules to see how this game would have gone.")))
        adoptable = isinstance(self._outcome, Comparison) and ui.may_write
        footer = button(t("Adopt these rules"), ui.on(self._adopt), "outlined") if adoptable else None
        return frame(ui, t("What if…"), body, footer=footer)

    def _choosing(self) -> list[ft.Control]:
        ui, t = self.ui, self.t
        return [
            rule_set_choices(ui, self._rules, self._saved, self._game.table.rules, self._choose),
            button(t("Change single rules"), ui.on(self._pick), "outlined", ft.Icons.TUNE),
        ]

    def _outcome_parts(self, titles: tuple[str, str]) -> list[ft.Control]:
        """What the chosen rules would give, in columns with these titles, or why they cannot be used."""
        if isinstance(self._outcome, Refusal):
            return [warning(self.ui.error_text(self._outcome))]
        return self._beside(self._outcome, titles) if self._outcome else []

    def _beside(self, comparison: Comparison, titles: tuple[str, str]) -> list[ft.Control]:
        ui, t, names, table = self.ui, self.t, isolated_names(self._game), self._game.table
        position = comparison.after.position
        parts = [
            heading(winners_text(t, names, position.winners)),
            totals_beside(ui, names, titles, comparison.before.position, position),
            *self._parting(comparison, titles),
        ]
        changed = differences_text(t, self._rules, table.rules, table.mode)
        rules = (
            [heading(t("The rules that differ"), 16), column([muted(rule) for rule in changed], 2)]
            if changed
            else []
        )
        return parts + consequences(t, names, comparison) + rules

    def _parting(self, comparison: Comparison, titles: tuple[str, str]) -> list[ft.Control]:
        """The first row that differs, in both versions, under the names of its columns."""
        ui, t, number = self.ui, self.t, comparison.parts_at
        if number is None:
            return [text(t("Every total is the same under these rules."))]
        if as_dealt(self._game.entries[number - 1]):
            words = t("The two games part in deal {number}.", number=number)
        else:
            words = t("The two games part in row {number}.", number=number)
        drawing = drawing_context(ui, self._game, content_width(ui))
        short = drawing.short_sides(13, drawing.column - 4)
        names = abreast(
            stacked([drawing.line(short[side], 13, font=theme.MEDIUM)], width=drawing.column)
            for side in drawing.columns
        )
        rows = [
            column([muted(title, 13), sheet_row(ui, drawing, replay.rows[number - 1], False, None)], 2)
            for title, replay in zip(titles, (comparison.before, comparison.after), strict=True)
        ]
        return [text(words, font=theme.MEDIUM), column([names, *rows], 2)]

    def _choose(self, rules: Rules) -> None:
        self._chosen = rules
        self.load()

    def _pick(self) -> None:
        self.ui.push(RulesPickerScreen(self.ui, self._rules, self._game.table.mode, self._choose))

    def _adopt(self) -> None:
        self.ui.push(ConfirmScreen(self.ui, self._game, corrections.adopting(self._game, self._rules)))


class ChangeRulesScreen(WhatIfScreen):
    """Changes the game's own rules, for every row from the first."""

    def __init__(self, ui: Session, game_id: str) -> None:
        if not ui.may_write:
            raise Refusal("watching_only")
        super().__init__(ui, game_id)

    def view(self) -> ft.Control:
        ui, t, table = self.ui, self.t, self._game.table
        body = [
            muted(t("The whole game is scored anew under the new rules, from the first deal.")),
            *self._choosing(),
            *self._outcome_parts((t("Before"), t("After"))),
        ]
        if self._outcome is None:
            body.append(rules_card(t, table.rules, table.mode, game_rules_name(ui, table)))
        adoptable = isinstance(self._outcome, Comparison)
        footer = button(t("Adopt these rules"), ui.on(self._adopt)) if adoptable else None
        return frame(ui, t("Change the rules"), body, footer=footer)
