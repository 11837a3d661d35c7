"""The rules of one game, or of the next game to be started."""

import flet as ft

from tusen_scorer.app.settings import usual_rules
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.reference import mode_line, section, topics_of
from tusen_scorer.text.terms import Topic, mode_name, topic_title
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.screens.common.rule_sets import game_rules_name, rules_card, rules_outline
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.card_values import marriage_values, rank_values
from tusen_scorer.ui.widgets.buttons import choice, choices, icon_button
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import card, choice_grid, column, frame
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import heading, muted, text


class ReferenceScreen(Screen):
    """The rules of a stored game, of a given `table`, or with neither, those that a new game would get.

    A `topic` is shown first, so that it is in view at once. An unknown one is ignored.
    """

    def __init__(
        self, ui: Session, game_id: str | None = None, topic: str | None = None, table: Table | None = None
    ) -> None:
        super().__init__(ui)
        self._game_id, self._given = game_id, table
        self._of_a_game = bool(game_id or table)
        self._topic = next((known for known in Topic if known == topic), None)
        self._mode = Mode.THREE
        self._jumps = 0
        if game_id:
            self.parent = game_route(game_id)

    def load(self) -> None:
        access = self.ui.access
        if self._given:
            self._table, self._name = self._given, ""
            return
        if self._game_id:
            self._table = access.game(self._game_id).table
        else:
            self._table = Table(self._mode, usual_rules(access, self.t.language))
        self._name = game_rules_name(self.ui, self._table)

    def view(self) -> ft.Control:
        ui, t, table = self.ui, self.t, self._table
        body = [
            *([_section(t, table, self._topic, True)] if self._topic else []),
            self._overview(),
            *(_section(t, table, topic, False) for topic in topics_of(table) if topic is not self._topic),
        ]
        contents = icon_button(ft.Icons.TOC, t("Contents"), ui.on(ui.open, self._contents), theme.ON_FELT)
        title = t("Rules of this game") if self._of_a_game else t("Rules")
        # A new key scrolls back to the top.
        return column(
            [ft.Container(frame(ui, title, body, [contents]), expand=True, key=self._jumps)], tight=False
        )

    def _overview(self) -> ft.Control:
        t, mode, rules = self.t, self._table.mode, self._table.rules
        names = {other: mode_name(t, other) for other in Mode}
        modes = [choice(names[other], other is mode, self.ui.on(self._show_mode, other)) for other in Mode]
        return column(
            [
                heading(mode_name(t, mode))
                if self._of_a_game
                else choice_grid(self.ui, modes, list(names.values())),
                muted(mode_line(t, mode)),
                rules_card(t, rules, mode, self._name),
                rules_outline(t, rules, mode),
            ]
        )

    def _contents(self) -> ft.Control:
        ui, t = self.ui, self.t
        topics = [
            choice(topic_title(t, topic), False, ui.on(self._jump, topic)) for topic in topics_of(self._table)
        ]
        return dialog(ui, t("Contents"), [choices(topics)])

    def _show_mode(self, mode: Mode) -> None:
        self._mode = mode
        self.load()

    def _jump(self, topic: Topic) -> None:
        self._topic = topic
        self._jumps += 1
        self.ui.close()


@memoised
def _section(t: Translator, table: Table, topic: Topic, asked_for: bool) -> ft.Control:
    paragraphs, examples = section(t, table, topic)
    parts = [heading(topic_title(t, topic))]
    if topic is Topic.CARDS:
        parts.append(rank_values(t))
    elif topic is Topic.MARRIAGES:
        parts.append(marriage_values(t, table.rules.ace_marriage, table.rules.marriage_values))
    parts += [text(paragraph, 15) for paragraph in paragraphs]
    if examples:
        lines = [muted(t("For example"), 13), *(text(line, 15, font=theme.MEDIUM) for line in examples)]
        parts.append(
            ft.Container(column(lines, 4), padding=10, bgcolor=theme.PANEL, border_radius=theme.RADIUS)
        )
    return ft.Semantics(content=card(parts, color=theme.PREVIEW if asked_for else theme.KEY), container=True)
