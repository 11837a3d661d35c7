"""The rules that a new game gets, and the saved sets of rules."""

from dataclasses import replace

from tusen_scorer.game.settings import Settings
from tusen_scorer.game.typed_text import clean_name, name_key
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import DEFAULT_PRESET, PRESETS, Rules
from tusen_scorer.text.terms import preset_name
from tusen_scorer.text.translator import translator

from .access import ArchiveAccess

_PRESET_OF_LANGUAGE = {"pl": "polish", "ru": "russian"}


def settings(access: ArchiveAccess) -> Settings:
    return access.archive.settings.read()


def usual_rules(access: ArchiveAccess, language: str) -> Rules:
    """The rules last played or chosen, or until there are any, the preset of this language."""
    stored = settings(access)
    if stored.rules_chosen or stored.current_game or stored.last_rules != Rules():
        return stored.last_rules
    return PRESETS[_PRESET_OF_LANGUAGE.get(language, DEFAULT_PRESET)]


async def choose_rules(access: ArchiveAccess, rules: Rules) -> None:
    """Set the rules that a new group of players is offered."""
    async with access.writing() as archive:
        archive.settings.write(replace(archive.settings.read(), last_rules=rules, rules_chosen=True))


def check_rules_name(name: str, language: str) -> None:
    """Refuse a preset's name, in English or in this language, as the name of a saved set."""
    taken = [*PRESETS, *(preset_name(translator(language), preset) for preset in PRESETS)]
    if name_key(name) in map(name_key, taken):
        raise Refusal("preset_name", name=name.strip())


async def save_rules(access: ArchiveAccess, name: str, rules: Rules) -> None:
    """Keep rules under a name, in place of any that had that name."""
    name = clean_name(name)
    async with access.writing() as archive:
        old = archive.settings.read()
        archive.settings.write(replace(old, saved_rules=_without(old, name) | {name: rules}))


async def forget_rules(access: ArchiveAccess, name: str) -> None:
    async with access.writing() as archive:
        old = archive.settings.read()
        archive.settings.write(replace(old, saved_rules=_without(old, name)))


def _without(old: Settings, name: str) -> dict[str, Rules]:
    return {key: rules for key, rules in old.saved_rules.items() if name_key(key) != name_key(name)}
