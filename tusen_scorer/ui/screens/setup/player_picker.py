"""Finding a player: a field for the name, over the known players that match what is typed."""

from collections.abc import Callable, Collection

import flet as ft

from tusen_scorer.app.players import known_players
from tusen_scorer.records.words import name_key
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import choice
from tusen_scorer.ui.widgets.choice_grid import choice_grid
from tusen_scorer.ui.widgets.name_field import NameField
from tusen_scorer.ui.widgets.text import muted

from .lineup_parts import chip_names

_MOST_OFFERED = 8


class PlayerPicker:
    """`add` gets a typed or tapped name, spelt as the archive has it, and may refuse it."""

    def __init__(self, ui: Session, add: Callable[[str], None]) -> None:
        self._ui, self._add = ui, add
        self.field = NameField(ui, lambda name: add(self.known.get(name_key(name), name.strip())))
        self.known: dict[str, str] = {}
        """Every player's name by its `name_key`, those who played last first."""

    def load(self) -> None:
        self.known = {name_key(player.name): player.name for player in known_players(self._ui.access)}

    def chips(self, taken: Collection[str], remove: Callable[[str], None] | None = None) -> list[ft.Control]:
        """The players to tap. Those `taken` are left out, or with `remove` are ticked and can be unticked."""
        ui, t, typed = self._ui, self._ui.t, name_key(self.field.typed)
        keys = [key for key, name in self.known.items() if typed in key and (remove or name not in taken)]
        keys.sort(key=lambda key: not key.startswith(typed))
        names = tuple(self.known[key] for key in keys[:_MOST_OFFERED])
        if not names:
            return []
        captions = chip_names(ui, names)
        chips = [
            choice(
                caption, name in taken, ui.on(remove if remove and name in taken else self._tap, name), name
            )
            for name, caption in zip(names, captions, strict=True)
        ]
        parts = [choice_grid(ui, chips, captions)]
        if more := len(keys) - len(names):
            parts.append(
                muted(t.plural("Type to find {n} more player.", "Type to find {n} more players.", more))
            )
        return parts

    def _tap(self, name: str) -> None:
        self._add(name)
        self.field.clear()
