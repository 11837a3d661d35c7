"""Choosing house rules: a whole set in one tap, and every option behind it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from inspect import isawaitable

import flet as ft

from tusen_scorer.app.settings import check_rules_name, save_rules, settings
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.cards import ACES
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import PRESETS, Option, Rules, Value
from tusen_scorer.scoring.table import Table
from tusen_scorer.text import house_rules as words
from tusen_scorer.text.house_rules import agreed_in, group_options
from tusen_scorer.text.terms import suit_name, suit_sign
from tusen_scorer.ui.screens.common.rule_sets import rule_set_choices, rules_outline, saved_rules_card
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import at_least_target, button, choice, tappable
from tusen_scorer.ui.widgets.dialogs import TextDialog, dialog
from tusen_scorer.ui.widgets.frame import choice_grid, column, frame
from tusen_scorer.ui.widgets.number_dialog import NumberDialog
from tusen_scorer.ui.widgets.text import muted, suit_color, text

from .reference import ReferenceScreen

USUAL_CAP = 990
_USUAL: Mapping[str, Sequence[Value]] = {
    "threshold": (800, 880, 900, USUAL_CAP),
    "barrel_deals": (1, 2, 3, 0),
    "write_off_limit": (0, 1, 2, 3),
}
"""The values that get a chip, for the options that are a range of numbers."""

SetValue = Callable[[Value], Awaitable[None]]


def option_dialog(ui: Session, option: Option, rules: Rules, set_value: SetValue) -> ft.Control:
    """What the option means, an example under these rules, and its values. `set_value` may refuse one."""
    t, name = ui.t, option.name
    parts: list[ft.Control] = [
        text(words.option_sentence(t, name), 15),
        muted(words.option_example(t, name, rules)),
    ]
    preset = getattr(PRESETS[rules.preset], name)
    if name == "marriage_order":
        parts += _suits(ui, rules, set_value)
    else:
        if getattr(rules, name) != preset:
            was = t("Changed. In the preset: {value}", value=words.value_label(t, name, preset))
            parts.append(text(f"✎ {was}", 14, theme.AMBER))
        parts += _values(ui, option, rules, set_value)
    return dialog(ui, words.option_title(t, name, rules), parts)


def _values(ui: Session, option: Option, rules: Rules, set_value: SetValue) -> list[ft.Control]:
    """A chip for each value. Choosing one closes the dialog."""
    t, name = ui.t, option.name
    title, now = words.option_title(t, name, rules), getattr(rules, name)

    async def choose(value: Value) -> None:
        await set_value(value)
        ui.close()

    labels = {value: words.value_label(t, name, value) for value in (*_USUAL.get(name, option.values), now)}
    chips = [
        choice(label, value == now, ui.on(choose, value), f"{title}: {label}")
        for value, label in labels.items()
    ]
    grid = choice_grid(ui, chips, list(labels.values()))
    if name not in _USUAL:
        return [grid]
    ask = ui.on(lambda: ui.open(NumberDialog(ui, title, now, set_value)))
    return [grid, button(t("Another number"), ask, "plain")]


def _suits(ui: Session, rules: Rules, set_value: SetValue) -> list[ft.Control]:
    """The four suits in their order. A tap makes one change places with the suit before it."""
    t, order = ui.t, rules.marriage_order

    def tile(place: int, suit: str, points: int) -> ft.Control:
        raised = order[: place - 1] + order[place] + order[place - 1] + order[place + 1 :]
        centre = ft.TextAlign.CENTER
        face = [
            text(suit_sign(t, suit), 24, suit_color(suit), text_align=centre),
            text(str(points), 16, font=theme.BOLD, text_align=centre),
        ]
        return tappable(
            column(face, 0),
            t("Move up: {name}", name=f"{suit_name(t, suit)}, {points}"),
            ui.on(set_value, raised) if place else None,
            expand=True,
            bgcolor=theme.KEY,
            border=ft.Border.all(1, theme.OUTLINE),
            padding=6,
        )

    suits = [(suit, points) for suit, points in rules.marriage_values.items() if suit != ACES]
    tiles = [tile(place, suit, points) for place, (suit, points) in enumerate(suits)]
    return [
        muted(t("Tap a suit to move it one step up.")),
        ft.Row(tiles, spacing=8),
        button(t("Done"), ui.on(ui.close)),
    ]


class RulesPickerScreen(Screen):
    """Open it with `ui.push`. `done` gets the rules after each change; it may be async, and may refuse.

    `note` is a line to show at the top.
    """

    def __init__(
        self, ui: Session, rules: Rules, mode: Mode, done: Callable[[Rules], object], note: str = ""
    ) -> None:
        super().__init__(ui)
        self._rules = self._first_rules = rules
        self._mode, self._done, self._note = mode, done, note
        self._unfolded: set[str] = set()

    def load(self) -> None:
        self._saved = settings(self.ui.access).saved_rules if self.ui.may_write else {}

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        groups = group_options(self._rules, self._mode)
        # Nothing above the options changes its height as they are set, so none moves under the finger.
        body = [
            *([muted(self._note)] if self._note else []),
            rule_set_choices(ui, self._rules, self._saved, self._first_rules, self._choose),
            muted(words.preset_line(t, self._rules.preset, self._mode)),
            *(self._group(group, options) for group, options in groups.items()),
        ]
        if words.differing(self._rules, PRESETS[self._rules.preset], self._mode):
            body.append(rules_outline(t, self._rules, self._mode))
        body.append(button(t("Read the rules"), ui.on(self._read), "outlined", ft.Icons.MENU_BOOK_OUTLINED))
        if ui.may_write:
            save = button(t("Save under a name"), ui.on(self._ask_name), "outlined", ft.Icons.BOOKMARK_BORDER)
            body += [save, *saved_rules_card(ui, self._saved)]
        return frame(ui, t("House rules"), body, footer=button(t("Done"), ui.on(ui.back)))

    def _group(self, group: str, options: list[Option]) -> ft.Control:
        t, unfolded = self.t, group in self._unfolded
        changed = words.differing(self._rules, PRESETS[self._rules.preset])
        changes = sum(option.name in changed for option in options)
        title = words.group_title(t, group)
        agreed = agreed_in(t, self._rules, options) or t("None of these is in use.")
        lines = [text(title, 17, font=theme.BOLD)]
        if not unfolded:
            lines.append(muted(agreed))
            if changes:
                lines.append(text(f"✎ {t.plural('{n} change', '{n} changes', changes)}", 13, theme.AMBER))
        arrow = ft.Icon(ft.Icons.EXPAND_LESS if unfolded else ft.Icons.EXPAND_MORE, theme.MUTED)
        top = tappable(
            at_least_target(column(lines, 0, expand=True), arrow),
            f"{title}. {agreed}",
            self.ui.on(self._fold, group),
            selected=unfolded,
            padding=ft.Padding.symmetric(horizontal=14, vertical=8),
            bgcolor=theme.PANEL,
        )
        return column([top, *map(self._option, options if unfolded else [])], 4)

    def _option(self, option: Option) -> ft.Control:
        """A row with the option's present value, which opens its dialog."""
        t, name = self.t, option.name
        title, value = words.option_title(t, name, self._rules), getattr(self._rules, name)
        label = words.value_label(t, name, value)
        changed = value != getattr(PRESETS[self._rules.preset], name)
        shown = text(
            f"✎ {label}" if changed else label, 15, theme.AMBER if changed else theme.GREEN, theme.MEDIUM
        )
        return tappable(
            at_least_target(
                column([text(title, 15), shown], 0, expand=True), ft.Icon(ft.Icons.CHEVRON_RIGHT, theme.MUTED)
            ),
            f"{title}. {label}",
            self.ui.on(self._open, option),
            padding=ft.Padding.symmetric(horizontal=14, vertical=6),
            bgcolor=theme.PREVIEW if changed else theme.KEY,
            border=ft.Border.all(1, theme.LINE),
        )

    def _open(self, option: Option) -> None:
        set_value = partial(self._set, option.name)
        self.ui.open(lambda: option_dialog(self.ui, option, self._rules, set_value))

    def _read(self) -> None:
        self.ui.push(ReferenceScreen(self.ui, table=Table(self._mode, self._rules)))

    def _fold(self, group: str) -> None:
        self._unfolded ^= {group}

    async def _choose(self, rules: Rules) -> None:
        """Take a whole set, and offer Undo if it replaces changes that were not saved."""
        old = self._rules
        await self._take(rules)
        if old not in (*PRESETS.values(), *self._saved.values()):
            undo = self.ui.on(self._take, old)
            self.ui.tell(self.t("Your changes were replaced."), action=self.t("Undo"), handler=undo)

    async def _set(self, name: str, value: Value) -> None:
        try:
            rules = _with_option(self._rules, name, value)
        except Refusal as refusal:
            refusal.facts["option"] = self.t.quoted(words.option_title(self.t, name, self._rules))
            raise
        await self._take(rules)

    async def _take(self, rules: Rules) -> None:
        old, self._rules = self._rules, rules
        try:
            if isawaitable(result := self._done(rules)):
                await result
        except Refusal:
            self._rules = old
            raise

    def _ask_name(self) -> None:
        self.ui.open(TextDialog(self.ui, self.t("Name of these rules"), "", self._save))

    async def _save(self, name: str) -> None:
        ui, t = self.ui, self.t
        check_rules_name(name, t.language)
        replaced = [(old, rules) for old, rules in self._saved.items() if name_key(old) == name_key(name)]
        await save_rules(ui.access, name, self._rules)
        if replaced:
            said = t("The earlier rules “{name}” were replaced.", name=replaced[0][0])
            ui.tell(said, action=t("Undo"), handler=partial(ui.run, save_rules, ui.access, *replaced[0]))
        else:
            ui.tell(t("Saved as “{name}”.", name=name.strip()))


def _with_option(rules: Rules, name: str, value: Value) -> Rules:
    """The rules with one option set. The cap brings its usual threshold, and takes it away again."""
    changed = rules.changed({name: value})
    if changed.endgame == "cap" != rules.endgame:
        return changed.changed({"threshold": USUAL_CAP})
    if rules.endgame == "cap" != changed.endgame and rules.threshold == USUAL_CAP:
        return changed.changed({"threshold": PRESETS[rules.preset].threshold})
    return changed
