"""The house rules and their presets, declared once.

The rules picker, the file readers, the command line and the table in the docs all read `OPTIONS`.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import permutations
from typing import Any, NamedTuple

from .cards import marriage_values
from .modes import Mode
from .refusal import Refusal

Value = bool | int | str
Applies = Callable[["Rules", Mode], bool]

DEFAULT_PRESET = "swedish"
YES_NO = (False, True)


def _always(rules: Rules, mode: Mode) -> bool:
    return True


def _with_bids(rules: Rules, mode: Mode) -> bool:
    return mode.has_bids


def _with_rounded_bids(rules: Rules, mode: Mode) -> bool:
    return mode.has_bids and rules.rounding != "none"


def _with_threshold(rules: Rules, mode: Mode) -> bool:
    return mode.has_bids and rules.endgame != "none"


def _with_barrel(rules: Rules, mode: Mode) -> bool:
    return mode.has_bids and rules.endgame == "barrel"


def _with_falls(rules: Rules, mode: Mode) -> bool:
    return _with_barrel(rules, mode) and (rules.barrel_deals > 0 or not rules.barrel_shared)


def _with_declarer_zeros(rules: Rules, mode: Mode) -> bool:
    return mode.has_bids and rules.zeros != "off"


def _with_write_offs(rules: Rules, mode: Mode) -> bool:
    return mode.has_bids and rules.write_off


def _with_sitter(rules: Rules, mode: Mode) -> bool:
    return mode.has_sitter


def _with_fines(rules: Rules, mode: Mode) -> bool:
    for_write_offs = _with_write_offs(rules, mode) and rules.write_off_fine
    return rules.zeros != "off" or for_write_offs or _with_falls(rules, mode)


class Option(NamedTuple):
    """One house rule. `applies` says whether it can affect a game; where it cannot, it is kept unused."""

    name: str
    values: Sequence[Value]
    group: str
    applies: Applies
    default: Value | None = None
    since: int = 1
    """The version of the file formats that brought the option."""

    def check(self, value: object) -> Value:
        """The value, if it is one of this option's. Nothing is coerced: 1 is not true, 5.0 is not 5."""
        if isinstance(value, Value) and type(value) is type(self.values[0]) and value in self.values:
            return value
        if isinstance(self.values, range):
            low, high = self.values[0], self.values[-1]
            raise Refusal("option_range", option=self.name, value=value, low=low, high=high)
        raise Refusal("option_value", option=self.name, value=value, allowed=list(self.values))


def _option(
    default: Value, values: Sequence[Value], group: str, applies: Applies = _always, since: int = 1
) -> Any:
    declared = Option("", values, group, applies, default, since)
    return field(default=default, metadata={"option": declared})


@dataclass(frozen=True, slots=True)
class Rules:
    """Every house rule's value. `preset` only names where the table started from; it scores nothing."""

    preset: str = DEFAULT_PRESET

    bid_step: int = _option(5, (5, 10), "counting", _with_bids)
    rounding: str = _option("five", ("five", "ten", "ten_down", "none"), "counting")
    round_declarer: bool = _option(False, YES_NO, "counting", _with_rounded_bids)
    made_scores: str = _option("bid", ("bid", "points"), "counting", _with_bids)
    target: int = _option(1000, (1000, 1001), "endgame")
    endgame: str = _option("barrel", ("barrel", "lock", "cap", "none"), "endgame", _with_bids)
    threshold: int = _option(880, range(800, 991), "endgame", _with_threshold)
    jump_wins: bool = _option(False, YES_NO, "endgame", _with_barrel)
    barrel_deals: int = _option(3, range(100), "endgame", _with_barrel)
    barrel_failed_bid: str = _option("uses_try", ("uses_try", "loses_bid"), "endgame", _with_barrel)
    barrel_shared: bool = _option(True, YES_NO, "endgame", _with_barrel)
    third_fall_resets: bool = _option(False, YES_NO, "endgame", _with_falls)
    zeros: str = _option("total", ("off", "total", "in_a_row"), "zeros")
    declarer_zeros: bool = _option(True, YES_NO, "zeros", _with_declarer_zeros)
    write_off: bool = _option(True, YES_NO, "write_offs", _with_bids)
    write_off_cost: str = _option("nothing", ("nothing", "bid"), "write_offs", _with_write_offs)
    write_off_fine: bool = _option(True, YES_NO, "write_offs", _with_write_offs)
    write_off_pay: str = _option(
        "sixty", ("sixty", "half_bid", "half_bid_or_sixty", "bomb"), "write_offs", _with_write_offs
    )
    sitter: str = _option(
        "nothing",
        ("nothing", "cards", "marriage", "cards_and_marriage", "aces_and_marriage"),
        "extras",
        _with_sitter,
    )
    dump_truck: str = _option("off", ("off", "plus", "both"), "extras")
    dark_bid: bool = _option(False, YES_NO, "extras", _with_bids)
    golden_round: bool = _option(False, YES_NO, "extras")
    ace_marriage: bool = _option(False, YES_NO, "extras")
    marriage_order: str = _option("HDCS", tuple(map("".join, permutations("HDCS"))), "counting", since=2)
    marriage_needs_points: bool = _option(False, YES_NO, "counting", since=2)
    fine: int = _option(120, (120, 100), "zeros", _with_fines, since=2)
    write_off_limit: int = _option(0, range(10), "write_offs", _with_write_offs, since=2)

    @property
    def marriage_values(self) -> Mapping[str, int]:
        """What each marriage is worth, the highest suit first."""
        return marriage_values(self.marriage_order)

    def values(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in OPTIONS}

    def stored_values(self) -> dict[str, Value]:
        """The values that a file holds: those of format 1 always, and a later one unless it is the default.

        So a new option changes neither the files nor the fingerprints of games that do not use it.
        """
        return {
            name: value
            for name, value in self.values().items()
            if OPTIONS[name].since == 1 or value != OPTIONS[name].default
        }

    def changed(self, values: Mapping[str, object]) -> Rules:
        """These rules with some options set. An unknown option or value is refused by name.

        >>> Rules().changed({"zeros": "off"}).differences(Rules())
        {'zeros': 'off'}
        """
        checked: dict[str, Any] = {name: option_named(name).check(value) for name, value in values.items()}
        return replace(self, **checked)

    def differences(self, other: Rules) -> dict[str, Value]:
        """The values of these rules that `other` does not share."""
        return {name: value for name, value in self.values().items() if value != getattr(other, name)}


OPTIONS: dict[str, Option] = {
    declared.name: declared.metadata["option"]._replace(name=declared.name)
    for declared in fields(Rules)
    if declared.metadata
}

PRESETS = {
    "swedish": Rules(),
    "classic": Rules("classic", jump_wins=True, barrel_failed_bid="loses_bid"),
    "polish": Rules(
        "polish",
        bid_step=10,
        rounding="ten",
        endgame="lock",
        threshold=800,
        zeros="off",
        write_off_fine=False,
        write_off_pay="bomb",
        sitter="aces_and_marriage",
    ),
    "russian": Rules(
        "russian",
        barrel_failed_bid="loses_bid",
        barrel_shared=False,
        third_fall_resets=True,
        write_off_cost="bid",
        sitter="marriage",
        dump_truck="both",
        dark_bid=True,
    ),
}


def option_named(name: str) -> Option:
    if name not in OPTIONS:
        raise Refusal("unknown_option", value=name, allowed=list(OPTIONS))
    return OPTIONS[name]


def preset_named(name: object) -> Rules:
    if not isinstance(name, str) or name not in PRESETS:
        raise Refusal("unknown_preset", value=name, allowed=list(PRESETS))
    return PRESETS[name]
