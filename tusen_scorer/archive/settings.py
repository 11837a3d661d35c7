"""The settings file."""

from dataclasses import replace

from tusen_scorer.formats.fields import Json, a_list, a_text, a_time, a_truth, an_object, without_blanks
from tusen_scorer.formats.table_json import read_rules, write_rules
from tusen_scorer.game.settings import Settings
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .documents import DocumentStore


class SettingsFile:
    def __init__(self, store: DocumentStore) -> None:
        self._store = store
        self._path = store.root / "settings.json"

    def read(self) -> Settings:
        return self._store.read_if_known(self._path, _settings_from) or Settings()

    def write(self, settings: Settings) -> None:
        content = {
            "last_rules": write_rules(settings.last_rules),
            "saved_rules": {name: write_rules(rules) for name, rules in settings.saved_rules.items()},
            "current_game": settings.current_game,
            "last_backup": settings.last_backup,
        }
        # An older app passes over these keys, so they need no newer format.
        content |= without_blanks(
            {
                "rules_chosen": settings.rules_chosen or None,
                "present": list(settings.present),
                "present_at": settings.present_at,
            }
        )
        _settings_from(content)  # Whatever would make the file unreadable is refused now.
        every = (settings.last_rules, *settings.saved_rules.values())
        self._store.write(self._path, content, max(rules.format for rules in every))

    def remember(self, game_id: str, rules: Rules | None = None) -> None:
        """Note the game being played, and a new game's rules. Play goes on though the file be too new."""
        old = self.read()
        if (new := replace(old, current_game=game_id, last_rules=rules or old.last_rules)) != old:
            try:
                self.write(new)
            except Refusal as refusal:
                if refusal.code != "newer_format":
                    raise


def _settings_from(content: Json) -> Settings:
    return Settings(
        read_rules(content["last_rules"]),
        {name: read_rules(rules) for name, rules in an_object(content["saved_rules"]).items()},
        a_text(content["current_game"]),
        a_text(content["last_backup"]) and a_time(content["last_backup"]),
        a_truth(content.get("rules_chosen", False)),
        tuple(map(a_text, a_list(content.get("present", [])))),
        a_text(content.get("present_at", "")),
    )
