"""Settings: how the app looks and behaves on this device, and the rules for new games."""

from collections.abc import Mapping
from functools import partial

import flet as ft

from tusen_scorer import __version__
from tusen_scorer.app.settings import choose_rules, settings, usual_rules
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.text.house_rules import rules_name
from tusen_scorer.text.translator import LANGUAGES
from tusen_scorer.ui.screens.backups import last_backup_text
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.widgets.buttons import choice, menu_row
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import choice_grid, column, frame, row_list
from tusen_scorer.ui.widgets.text import heading, muted

from .rules_picker import RulesPickerScreen

_EVERY_OPTION = Mode.FOUR
"""The mode to which every house rule can apply."""

Labels = Mapping[str, str] | Mapping[bool, str]
"""What each value of a preference is called."""


class SettingsScreen(Screen):
    """A watcher gets only the device's own settings."""

    def load(self) -> None:
        ui = self.ui
        if ui.may_write:
            self._rules = usual_rules(ui.access, ui.t.language)
            self._rules_name = rules_name(ui.t, self._rules, _EVERY_OPTION, settings(ui.access).saved_rules)
            self._last_backup = last_backup_text(ui)

    def view(self) -> ft.Control:
        ui, t, centre = self.ui, self.t, ft.TextAlign.CENTER
        body = [
            self._text_size(),
            row_list(self._device_rows()),
            *([row_list(self._game_rows())] if ui.may_write else []),
            muted(t("Tusen Scorer, version {version}", version=__version__), text_align=centre),
            muted(
                t("Fonts: based on Roboto (Apache License 2.0), and Noto (SIL Open Font License 1.1)."),
                12,
                text_align=centre,
            ),
        ]
        return frame(ui, t("Settings"), body)

    def _text_size(self) -> ft.Control:
        """A figure in each size, to tap."""
        ui, t, title = self.ui, self.t, self.t("Text size on the sheet")
        names = {"normal": t("Normal"), "large": t("Large"), "largest": t("Largest")}
        chips: list[ft.Control] = []
        for size, scale in theme.TEXT_SIZES.items():
            chosen, label = size == ui.device.preferences.text_size, f"{title}: {names[size]}"
            chips.append(choice("120", chosen, ui.on(self._prefer, "text_size", size), label, 17 * scale))
        return column([heading(title, 16), choice_grid(ui, chips, ["1200"])])

    def _device_rows(self) -> list[ft.Control]:
        ui, t = self.ui, self.t
        themes = {"system": t("Automatic"), "light": t("Light"), "dark": t.within("theme", "Dark")}
        awake = {True: t("Yes"), False: t("No")}
        rows = [
            self._preference(ft.Icons.LANGUAGE, t("Language"), "language", {"": t("Automatic"), **LANGUAGES}),
            self._preference(ft.Icons.CONTRAST, t("Theme"), "theme", themes),
            self._preference(
                ft.Icons.LIGHT_MODE_OUTLINED, t("Keep the screen awake during a game"), "keep_awake", awake
            ),
        ]
        if ui.may_write:
            pads = {"said": t("The table says its scores"), "cards": t("The app adds up cards and marriages")}
            rows.append(self._preference(ft.Icons.DIALPAD, t("Entering a deal"), "pad", pads))
        if ui.device.preferences.lessons:
            again = t("Show the first-time explanations again")
            rows.append(menu_row(ft.Icons.LIGHTBULB_OUTLINE, again, ui.on(self._teach_again)))
        return rows

    def _game_rows(self) -> list[ft.Control]:
        ui, t = self.ui, self.t
        return [
            menu_row(ft.Icons.TUNE, t("Rules for new games"), ui.on(self._pick_rules), self._rules_name),
            menu_row(ft.Icons.MENU_BOOK_OUTLINED, t("Read the rules"), ui.on(ui.go, "/rules")),
            menu_row(
                ft.Icons.IMPORT_EXPORT, t("Import and backup"), ui.on(ui.go, "/import"), self._last_backup
            ),
            menu_row(
                ft.Icons.INSTALL_MOBILE,
                t("Get the app"),
                ui.on(ui.go, "/install"),
                t("Install it, or pass it on"),
            ),
        ]

    def _preference(self, icon: ft.IconData, title: str, name: str, labels: Labels) -> ft.Control:
        """A row with the preference's present value, which opens a dialog of all its values."""
        ui, now = self.ui, getattr(self.ui.device.preferences, name)

        def values() -> ft.Control:
            chips = [
                choice(label, value == now, ui.on(self._prefer, name, value), f"{title}: {label}")
                for value, label in labels.items()
            ]
            return dialog(ui, title, [choice_grid(ui, chips, list(labels.values()))])

        chosen = next((label for value, label in labels.items() if value == now), "")
        return menu_row(icon, title, ui.on(ui.open, values), chosen)

    async def _prefer(self, name: str, value: str | bool) -> None:
        self.ui.close()
        await self.ui.prefer(self.ui.device.preferences._replace(**{name: value}))  # type: ignore[arg-type]

    async def _teach_again(self) -> None:
        await self._prefer("lessons", "")
        self.ui.tell(self.t("Each rule will be explained again the next time it comes up."))

    def _pick_rules(self) -> None:
        ui, note = self.ui, self.t("Players who have played together get their own last rules instead.")
        ui.push(RulesPickerScreen(ui, self._rules, _EVERY_OPTION, partial(choose_rules, ui.access), note))
