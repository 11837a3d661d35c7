"""The archive's settings. The saved rules are facts, which a group shares; the rest is this device's."""

from collections.abc import Mapping
from dataclasses import replace

from tusen_scorer.formats.fact_json import saved_rules_in
from tusen_scorer.formats.fields import Json, a_list, a_text, a_time, a_truth, a_whole_number
from tusen_scorer.formats.table_json import read_rules, write_rules
from tusen_scorer.game.facts import RULES
from tusen_scorer.game.settings import Settings
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .documents import DocumentStore
from .facts import Facts


class SettingsFile:
    def __init__(self, store: DocumentStore, facts: Facts) -> None:
        self._store = store
        self._facts = facts
        self.path = store.root / "settings.json"

    def read(self) -> Settings:
        return replace(self._own(), saved_rules=saved_rules_in(self._facts.standing(RULES)))

    def write(self, settings: Settings) -> None:
        """Store what differs from the stored settings."""
        old = self.read()
        if settings.saved_rules != old.saved_rules:
            gone = dict.fromkeys(map(name_key, old.saved_rules))
            self._facts.record_all(RULES, gone | rules_as_values(settings.saved_rules))
        if replace(settings, saved_rules={}) != replace(old, saved_rules={}):
            self.write_own(settings)

    def write_own(self, settings: Settings) -> None:
        """Store all but the saved rules."""
        content = {
            "last_rules": write_rules(settings.last_rules),
            "current_game": settings.current_game,
            "last_backup": settings.last_backup,
            "rules_chosen": settings.rules_chosen,
            "present": list(settings.present),
            "present_at": settings.present_at,
            "backed_up_to": settings.backed_up_to,
            "backup_put_off": settings.backup_put_off,
        }
        settings_from(content)  # Whatever would make the file unreadable is refused now.
        self._store.write(self.path, content)

    def remember(self, game_id: str, rules: Rules | None = None) -> None:
        """Note the game being played, and a new game's rules. Play goes on even if the file is too new."""
        old = self._own()
        if (new := replace(old, current_game=game_id, last_rules=rules or old.last_rules)) != old:
            try:
                self.write_own(new)
            except Refusal as refusal:
                if refusal.code != "newer_format":
                    raise

    def _own(self) -> Settings:
        return self._store.read_if_known(self.path, settings_from) or Settings()


def rules_as_values(saved: Mapping[str, Rules]) -> dict[str, Json]:
    """The key and the value of the fact for each saved set of rules."""
    return {name_key(name): {"name": name, "rules": write_rules(rules)} for name, rules in saved.items()}


def settings_from(content: Json) -> Settings:
    def time(key: str) -> str:
        return a_text(content.get(key, "")) and a_time(content[key])

    return Settings(
        last_rules=read_rules(content["last_rules"]),
        current_game=a_text(content["current_game"]),
        last_backup=time("last_backup"),
        rules_chosen=a_truth(content.get("rules_chosen", False)),
        present=tuple(map(a_text, a_list(content.get("present", [])))),
        present_at=a_text(content.get("present_at", "")),
        backed_up_to=a_whole_number(content.get("backed_up_to", 0)),
        backup_put_off=time("backup_put_off"),
    )
