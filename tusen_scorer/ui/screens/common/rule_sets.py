"""Whole sets of rules: choosing one in a tap, and saying what it is."""

from collections.abc import Callable, Mapping

import flet as ft

from tusen_scorer.app.settings import forget_rules, save_rules, settings
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import PRESETS, Rules
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.house_rules import agreed_lines, differences_text, preset_line, rules_name
from tusen_scorer.text.terms import preset_name
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import choice, choices, icon_button
from tusen_scorer.ui.widgets.frame import card, choice_grid, column
from tusen_scorer.ui.widgets.text import heading, muted, text


def game_rules_name(ui: Session, table: Table) -> str:
    """What a game's rules are called: their saved name, or their preset. It reads the archive.

    A watcher may not read the saved rules, and so always gets the preset.
    """
    saved = settings(ui.access).saved_rules if ui.may_write else {}
    return rules_name(ui.t, table.rules, table.mode, saved)


def rules_card(t: Translator, rules: Rules, mode: Mode, name: str = "") -> ft.Control:
    """All that is agreed, as one short card. `name` is the rules' saved name, if they have one."""
    title = t("Rules: {preset}", preset=name or rules_name(t, rules, mode))
    return card([heading(title, 16), *(text(line, 14) for line in agreed_lines(t, rules, mode))], 6)


def rule_set_choices(
    ui: Session,
    rules: Rules,
    saved: Mapping[str, Rules],
    own: Rules | None,
    choose: Callable[[Rules], object],
) -> ft.Control:
    """A chip for each preset and saved set, and one for `own` if it is neither, so that it is not lost."""
    presets = [(preset_name(ui.t, name), preset) for name, preset in PRESETS.items()]
    others = list(saved.items())
    if own and all(own != known for _, known in presets + others):
        others.append((rules_name(ui.t, own), own))

    def chips(sets: list[tuple[str, Rules]]) -> list[ft.Control]:
        return [choice(name, offered == rules, ui.on(choose, offered)) for name, offered in sets]

    grid = choice_grid(ui, chips(presets), [name for name, _ in presets])
    return column([grid, choices(chips(others))]) if others else grid


def rules_outline(t: Translator, rules: Rules, mode: Mode) -> ft.Control:
    """What these rules change in their preset, or with no changes, where the preset comes from."""
    if changes := differences_text(t, rules, PRESETS[rules.preset], mode):
        lead = muted(t("Changed from the preset “{preset}”:", preset=preset_name(t, rules.preset)))
        return column([lead, *(text(f"✎ {change}", 14) for change in changes)], 4)
    return muted(preset_line(t, rules.preset, mode))


def saved_rules_card(ui: Session, saved: Mapping[str, Rules]) -> list[ft.Control]:
    """Each saved set, with a button that forgets it, which can be undone. Nothing if none is saved."""
    t = ui.t

    async def forget(name: str, rules: Rules) -> None:
        await forget_rules(ui.access, name)
        ui.tell(
            t("The rules “{name}” are forgotten.", name=name),
            action=t("Undo"),
            handler=lambda: ui.run(save_rules, ui.access, name, rules),
        )

    def row(name: str, rules: Rules) -> ft.Control:
        label = t("Forget “{name}”", name=name)
        words = column([text(name), muted(rules_name(t, rules), 13)], 0, expand=True)
        return ft.Row(
            [words, icon_button(ft.Icons.DELETE_OUTLINE, label, ui.on(forget, name, rules), theme.MUTED)]
        )

    rows = [row(name, rules) for name, rules in saved.items()]
    return [card([heading(t("Saved rules"), 16), *rows])] if rows else []
