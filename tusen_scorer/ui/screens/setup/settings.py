"""This device's own settings, and for a scorer the table's rules."""

import flet as ft

from tusen_scorer import __version__
from tusen_scorer.app.settings import choose_rules, settings, usual_rules
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.text.house_rules import rules_name
from tusen_scorer.text.translator import LANGUAGES
from tusen_scorer.ui.screens.common.rule_sets import rule_set_choices, rules_card, saved_rules_card
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.widgets.buttons import button, choice
from tusen_scorer.ui.widgets.frame import choice_grid, column, frame
from tusen_scorer.ui.widgets.text import heading, muted

from .rules_picker import RulesPickerScreen

_EVERY_OPTION = Mode.FOUR
"""The mode to which every house rule can apply."""


class SettingsScreen(Screen):
    _own_rules: Rules | None = None

    def load(self) -> None:
        self._settings = settings(self.ui.access) if self.ui.may_write else None
        if self._settings:
            self._usual = usual_rules(self.ui.access, self.t.language)
            self._own_rules = self._own_rules or self._usual

    def view(self) -> ft.Control:
        t, centre = self.t, ft.TextAlign.CENTER
        automatic = t("Automatic")
        themes = {"system": automatic, "light": t("Light"), "dark": t.within("theme", "Dark")}
        sizes = {"normal": t("Normal"), "large": t("Large"), "largest": t("Largest")}
        body = [
            self._preference(t("Language"), "language", {"": automatic, **LANGUAGES}),
            self._preference(t("Theme"), "theme", themes),
            self._preference(t("Text size on the sheet"), "text_size", sizes),
            self._preference(
                t("Keep the screen awake during a game"), "keep_awake", {True: t("Yes"), False: t("No")}
            ),
            *self._scoring(),
            *self._rules(),
            muted(t("Tusen Scorer, version {version}", version=__version__), text_align=centre),
            muted(
                t("Fonts: based on Roboto (Apache License 2.0), and Noto (SIL Open Font License 1.1)."),
                13,
                text_align=centre,
            ),
        ]
        return frame(self.ui, t("Settings"), body)

    def _preference(self, title: str, name: str, labels: dict[str, str] | dict[bool, str]) -> ft.Control:
        now = getattr(self.ui.device.preferences, name)
        chips = [
            choice(label, value == now, self.ui.on(self._prefer, name, value), f"{title}: {label}")
            for value, label in labels.items()
        ]
        return column([heading(title, 16), choice_grid(self.ui, chips, list(labels.values()))])

    def _scoring(self) -> list[ft.Control]:
        ui, t = self.ui, self.t
        pads = {"said": t("The table says its scores"), "cards": t("The app adds up cards and marriages")}
        again = ui.on(self._teach_again) if ui.device.preferences.lessons else None
        return [
            *([self._preference(t("Entering a deal"), "pad", pads)] if ui.may_write else []),
            button(
                t("Show the first-time explanations again"), again, "outlined", ft.Icons.LIGHTBULB_OUTLINE
            ),
        ]

    async def _teach_again(self) -> None:
        await self._prefer("lessons", "")
        self.ui.tell(self.t("Each rule will be explained again the next time it comes up."))

    def _rules(self) -> list[ft.Control]:
        if not self._settings:
            return []
        ui, t, rules, saved = self.ui, self.t, self._usual, self._settings.saved_rules
        return [
            heading(t("Rules for new games"), 16),
            rule_set_choices(ui, rules, saved, self._own_rules, self._choose),
            rules_card(t, rules, _EVERY_OPTION, rules_name(t, rules, _EVERY_OPTION, saved)),
            button(t("House rules"), ui.on(self._pick, rules), "outlined", ft.Icons.TUNE),
            muted(t("A group that has played before gets its own last rules instead.")),
            *saved_rules_card(ui, saved),
            button(t("Read the rules"), ui.on(ui.go, "/rules"), "outlined", ft.Icons.MENU_BOOK),
        ]

    async def _prefer(self, name: str, value: str | bool) -> None:
        await self.ui.prefer(self.ui.device.preferences._replace(**{name: value}))  # type: ignore[arg-type]

    async def _choose(self, rules: Rules) -> None:
        await choose_rules(self.ui.access, rules)

    def _pick(self, rules: Rules) -> None:
        async def picked(rules: Rules) -> None:
            await self._choose(rules)
            self._own_rules = rules

        self.ui.push(RulesPickerScreen(self.ui, rules, _EVERY_OPTION, picked))
