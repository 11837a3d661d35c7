"""The settings file."""

from tusen_scorer.formats.fields import Json, a_text, an_object
from tusen_scorer.formats.rules_json import read_rules, write_rules
from tusen_scorer.records.settings import Settings

from .shelf import Shelf


class SettingsFile:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._path = shelf.root / "settings.json"

    def read(self) -> Settings:
        return self._shelf.read(self._path, _settings_from) or Settings()

    def write(self, settings: Settings) -> None:
        content = {
            "last_rules": write_rules(settings.last_rules),
            "saved_rules": {name: write_rules(rules) for name, rules in settings.saved_rules.items()},
            "current_game": settings.current_game,
            "last_backup": settings.last_backup,
        }
        self._shelf.write(self._path, content)


def _settings_from(content: Json) -> Settings:
    return Settings(
        read_rules(content["last_rules"]),
        {name: read_rules(rules) for name, rules in an_object(content["saved_rules"]).items()},
        a_text(content["current_game"]),
        a_text(content["last_backup"]),
    )
