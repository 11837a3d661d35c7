"""The house rules and the presets in words."""

from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import OPTIONS, PRESETS, Rules, Value
from tusen_scorer.scoring.table import FINE

from .option_words import WORDS
from .terms import preset_name
from .translator import Translator, later

_GROUPS = {
    "counting": later("Bids and counting"),
    "endgame": later("The end of the game"),
    "zeros": later("Zeros"),
    "write_offs": later("Write-offs"),
    "extras": later("Extras"),
}
_PRESETS = {
    "swedish": later("The standard game: rounding to 5, and a barrel at 880 with three tries."),
    "classic": later(
        "A jump over the barrel wins, and a bid failed on it is lost. A starting point, not official rules."
    ),
    "polish": later("Follows Kurnik's rules: bids and rounding in tens, a lock at 800, and bombs."),
    "russian": later(
        "One at a time on the barrel, the dump truck and dark bids. A starting point, not official rules."
    ),
}


def group_title(t: Translator, group: str) -> str:
    return t(_GROUPS[group])


def option_title(t: Translator, name: str) -> str:
    return t(WORDS[name].title)


def option_sentence(t: Translator, name: str) -> str:
    return t(WORDS[name].sentence)


def option_example(t: Translator, name: str, rules: Rules) -> str:
    """An example that has the barrel where these rules have it."""
    return t(WORDS[name].example, threshold=rules.threshold, fallen=rules.threshold - FINE)


def value_label(t: Translator, name: str, value: Value) -> str:
    labels = WORDS[name].labels
    return t(labels[value]) if value in labels else str(value)


def preset_line(t: Translator, preset: str, mode: Mode = Mode.THREE) -> str:
    if not mode.has_bids:
        return t("Dra 1000 uses only the house rules that need no bidding.")
    return t(_PRESETS[preset])


def differing(rules: Rules, other: Rules, mode: Mode | None = None) -> list[str]:
    """The options where `rules` part from `other`. With a mode, only those that can affect such a game."""
    return [name for name in rules.differences(other) if not mode or OPTIONS[name].applies(rules, mode)]


def differences_text(t: Translator, rules: Rules, other: Rules, mode: Mode | None = None) -> list[str]:
    """What `rules` have for each `differing` option.

    >>> differences_text(Translator("en"), Rules(zeros="off"), Rules())
    ['Zeros: Not counted']
    """
    return [
        f"{option_title(t, name)}: {value_label(t, name, getattr(rules, name))}"
        for name in differing(rules, other, mode)
    ]


def rules_name(t: Translator, rules: Rules, mode: Mode | None = None) -> str:
    """The preset's name, and how far the rules have left it.

    >>> rules_name(Translator("en"), Rules(zeros="off"))
    'Swedish, with 1 change'
    """
    name = preset_name(t, rules.preset)
    if changes := len(differing(rules, PRESETS[rules.preset], mode)):
        return t.plural("{preset}, with {n} change", "{preset}, with {n} changes", changes, preset=name)
    return name
