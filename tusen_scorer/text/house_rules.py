"""The house rules and the presets in words, one by one and as what a table has agreed."""

from collections.abc import Mapping

from tusen_scorer.scoring.cards import ACES
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import OPTIONS, PRESETS, Option, Rules, Value

from .option_words import WORDS
from .terms import preset_name, suit_sign
from .translator import Translator, later

_GROUPS = {
    "counting": later("Bids and counting"),
    "endgame": later("The end of the game"),
    "zeros": later("Zeros and fines"),
    "write_offs": later("Write-offs"),
    "extras": later("Extras"),
}
_PRESETS = {
    "swedish": later("The standard game, as it is played in Sweden."),
    "classic": later("In the classic manner. A starting point, not official rules."),
    "polish": later("Follows the rules that Kurnik publishes."),
    "russian": later("In the Russian manner. A starting point, not official rules."),
}
_THRESHOLDS = {"barrel": later("Barrel at"), "lock": later("Lock at"), "cap": later("Cap at")}

_BY_VALUE: Mapping[str, Mapping[Value, str]] = {
    "rounding": {
        "five": later("Scores are rounded to 5."),
        "ten": later("Scores are rounded to 10, with 45 → 50."),
        "ten_down": later("Scores are rounded to 10, with 45 → 40."),
        "none": later("Scores are not rounded."),
    },
    "made_scores": {"points": later("A made bid scores the whole count.")},
    "endgame": {
        "barrel": later("Barrel at {threshold}."),
        "lock": later("Lock at {threshold}."),
        "cap": later("Cap at {threshold}."),
    },
    "barrel_deals": {0: later("There is no limit to the tries.")},
    "barrel_failed_bid": {"loses_bid": later("A bid failed on the barrel is lost.")},
    "barrel_shared": {False: later("One at a time on the barrel.")},
    "zeros": {
        "off": later("Zeros are not counted."),
        "total": later("Every third zero is fined."),
        "in_a_row": later("Three zeros in a row are fined."),
    },
    "declarer_zeros": {False: later("The declarer never gets a zero.")},
    "write_off": {False: later("These rules have no write-offs.")},
    "write_off_cost": {"nothing": later("A write-off is free."), "bid": later("A write-off costs the bid.")},
    "write_off_fine": {True: later("Every third write-off is fined.")},
    "write_off_pay": {
        "sixty": later("Defenders get 60."),
        "half_bid": later("Defenders get half the bid."),
        "half_bid_or_sixty": later("Defenders get half the bid, at least 60."),
        "bomb": later("A player's first write-off pays nobody, and later ones pay the others."),
    },
    "sitter": {
        "cards": later("The dealer scores the card points in the talon."),
        "marriage": later("The dealer scores a marriage in the talon."),
        "cards_and_marriage": later("The dealer scores card points and a marriage in the talon."),
        "aces_and_marriage": later("The dealer scores aces and a marriage in the talon."),
    },
    "dump_truck": {"plus": later("555 goes back to 0."), "both": later("555 and −555 go back to 0.")},
}
"""A value that is not listed goes without saying."""

_ALWAYS = {
    "bid_step": later("Bids go up by {bid_step}."),
    "target": later("First to {target} wins."),
    "fine": later("A fine is {fine}."),
}


def group_title(t: Translator, group: str) -> str:
    return t(_GROUPS[group])


def option_title(t: Translator, name: str, rules: Rules | None = None) -> str:
    """An option's title. Given the rules, the threshold is named after their barrel, lock or cap."""
    if name == "threshold" and rules and rules.endgame in _THRESHOLDS:
        return t(_THRESHOLDS[rules.endgame])
    return t(WORDS[name].title)


def option_sentence(t: Translator, name: str) -> str:
    return t(WORDS[name].sentence)


def option_example(t: Translator, name: str, rules: Rules) -> str:
    """An example of an option, with the figures of these rules."""
    return t(WORDS[name].example, **rule_figures(rules))


def rule_figures(rules: Rules) -> dict[str, object]:
    """The placeholders that a text about these rules may use: each option, each suit, and some sums."""
    return {
        **rules.values(),
        **rules.marriage_values,
        "gap": rules.target - rules.threshold,
        "fallen": rules.threshold - rules.fine,
        "less_bid": rules.threshold - 120,
        "fined": 300 - rules.fine,
    }


def value_label(t: Translator, name: str, value: Value) -> str:
    labels = WORDS[name].labels
    return t(labels[value]) if value in labels else str(value)


def preset_line(t: Translator, preset: str, mode: Mode = Mode.THREE) -> str:
    """Where a preset comes from. It names no rule, so it stays true when rules are changed."""
    if not mode.has_bids:
        return t("Dra 1000 uses only the house rules that need no bidding.")
    return t(_PRESETS[preset])


def differing(rules: Rules, other: Rules, mode: Mode | None = None) -> list[str]:
    """The options in which `rules` differ from `other`. With a mode, only those that affect such a game."""
    return [name for name in rules.differences(other) if not mode or OPTIONS[name].applies(rules, mode)]


def differences_text(t: Translator, rules: Rules, other: Rules, mode: Mode | None = None) -> list[str]:
    """A line for each option in which `rules` differ from `other`, with its value in `rules`.

    >>> differences_text(Translator("en"), Rules(zeros="off"), Rules())
    ['Zeros: Not counted']
    """
    return [
        f"{option_title(t, name, rules)}: {value_label(t, name, getattr(rules, name))}"
        for name in differing(rules, other, mode)
    ]


def rules_name(
    t: Translator, rules: Rules, mode: Mode | None = None, saved: Mapping[str, Rules] | None = None
) -> str:
    """The name that these rules are `saved` under, or else their preset and the number of changes to it.

    >>> rules_name(Translator("en"), Rules(zeros="off"))
    'Swedish, with 1 change'
    >>> rules_name(Translator("en"), Rules(zeros="off"), saved={"Cabin": Rules(zeros="off")})
    'Cabin'
    """
    if own := next((name for name, kept in (saved or {}).items() if kept == rules), None):
        return own
    name = preset_name(t, rules.preset)
    if changes := len(differing(rules, PRESETS[rules.preset], mode)):
        return t.plural("{preset}, with {n} change", "{preset}, with {n} changes", changes, preset=name)
    return name


def group_options(rules: Rules, mode: Mode) -> dict[str, list[Option]]:
    """The options that can affect such a game, by group."""
    groups: dict[str, list[Option]] = {}
    for option in OPTIONS.values():
        if option.applies(rules, mode):
            groups.setdefault(option.group, []).append(option)
    return groups


def agreed_in(t: Translator, rules: Rules, options: list[Option]) -> str:
    """What the rules say about these options. Empty if all are extras that are turned off."""
    return " ".join(filter(None, (_sentence(t, rules, option) for option in options)))


def agreed_lines(t: Translator, rules: Rules, mode: Mode) -> list[str]:
    """A line for each group that has something to say.

    >>> agreed_lines(Translator("en"), Rules(), Mode.THREE)[2]
    'Every third zero is fined. A fine is 120.'
    """
    return [line for options in group_options(rules, mode).values() if (line := agreed_in(t, rules, options))]


def _sentence(t: Translator, rules: Rules, option: Option) -> str:
    name, value = option.name, getattr(rules, option.name)
    if words := _ALWAYS.get(name) or _BY_VALUE.get(name, {}).get(value):
        return t(words, **rule_figures(rules))
    if name == "marriage_order":
        suits = [(suit, points) for suit, points in rules.marriage_values.items() if suit != ACES]
        values = ", ".join(f"{suit_sign(t, suit)}\xa0{points}" for suit, points in suits)
        return t("Marriages: {values}.", values=values)
    if name == "barrel_deals":
        return t.plural("A fall comes after {n} try.", "A fall comes after {n} tries.", value)
    if name == "write_off_limit" and value:
        return t.plural("At most {n} write-off each.", "At most {n} write-offs each.", value)
    return option_sentence(t, name) if value is True and not option.default else ""
