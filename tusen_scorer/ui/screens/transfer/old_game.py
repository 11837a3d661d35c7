"""Add an old game, first step: who played."""

from dataclasses import replace

import flet as ft

from tusen_scorer.app.lineup import Lineup
from tusen_scorer.app.players import known_players
from tusen_scorer.app.settings import usual_rules
from tusen_scorer.records.names import Names
from tusen_scorer.records.words import name_key
from tusen_scorer.scoring.modes import Mode, modes_for
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.terms import mode_name
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices
from tusen_scorer.ui.widgets.frame import column, frame
from tusen_scorer.ui.widgets.name_field import NameField
from tusen_scorer.ui.widgets.text import heading, muted, text

from .old_totals import OldTotalsScreen

_MOST_OFFERED = 12


class OldGameScreen(Screen):
    parent = "/import"

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._lineup = Lineup(usual_rules(ui.access, ui.t.language))
        self._name = NameField(ui, self._add)
        self._totals = OldTotalsScreen(ui)

    def load(self) -> None:
        self._known = {name_key(each.name): each.name for each in known_players(self.ui.access)}

    def view(self) -> ft.Control:
        ui, t, chosen = self.ui, self.t, self._lineup.names
        typed = name_key(self._name.typed)
        offered = [name for key, name in self._known.items() if typed in key][:_MOST_OFFERED]
        offered += [name for name in chosen if name not in offered]
        body = [
            heading(t("Who played?")),
            muted(t("Choose two to four players, in the order of the columns on your paper.")),
            self._name.view(autofocus=not self._known and not chosen),
            choices([choice(name, name in chosen, ui.on(self._toggle, name)) for name in offered]),
            column(self._table()),
        ]
        return frame(ui, t("Add an old game"), body, footer=button(t("Next"), ui.on(self._go_on)))

    def _table(self) -> list[ft.Control]:
        """The columns that the chosen players will have, and their mode if they could play two."""
        lineup, modes = self._lineup, modes_for(len(self._lineup.names))
        if not modes:
            return []
        parts: list[ft.Control] = [text(" · ".join(Names(lineup.names, lineup.mode).sides))]
        if len(modes) > 1:
            on = self.ui.on
            chips = [
                choice(mode_name(self.t, each), each is lineup.mode, on(self._play, each)) for each in modes
            ]
            parts.append(choices(chips))
        return parts

    def _add(self, name: str) -> None:
        self._lineup = self._lineup.seated(self._known.get(name_key(name), name))

    def _toggle(self, name: str) -> None:
        self._name.clear()
        self._lineup = (self._lineup.without if name in self._lineup.names else self._lineup.seated)(name)

    def _play(self, mode: Mode) -> None:
        self._lineup = replace(self._lineup, wished_mode=mode)

    def _go_on(self) -> None:
        self._name.hand_over()
        table = self._lineup.table()
        self._totals.open_for(Names(self._lineup.names, table.mode), Table(table.mode, table.rules))
