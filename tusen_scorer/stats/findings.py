"""What a player does more or less often than the others at the same tables, where chance is ruled out.

Each habit is tested with the Cochran-Mantel-Haenszel method, which compares players within each game and
adds up the differences. House rules, the number of players and the company therefore cannot pass for a habit.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from tusen_scorer.scoring.modes import Mode

from .careers import BID_SIZES, BidRange
from .figures import Figures
from .summary import Summary

MOST_FINDINGS = 3
FALSE_ALARMS = 0.02
"""At most this share of players who play just like the rest are given a finding."""
_FEWEST_EXPECTED = 5
"""With fewer expected occurrences than this, the test is not to be trusted."""
_LEAST_RATIO = 1.25
"""A smaller difference is not worth telling, however sure it is."""


class Trait(StrEnum):
    FAILS_BIDS = auto()
    DECLARES = auto()
    WRITES_OFF = auto()
    GETS_ZEROS = auto()
    WINS_FROM_BARREL = auto()


class Habit(NamedTuple):
    """Something that can happen to a player: `times` counts how often it did, out of `chances`."""

    trait: Trait
    times: Callable[[Figures], int]
    chances: Callable[[Figures], int]
    contested: bool = False
    """Whether one player's gain is the others' loss, which makes chance differences larger."""
    bids: BidRange | None = None


class Rate(NamedTuple):
    times: int
    chances: int

    @property
    def share(self) -> float:
        return self.times / self.chances


class Finding(NamedTuple):
    habit: Habit
    own: Rate
    others: Rate
    certainty: float
    """How many standard deviations the player is from the others."""

    @property
    def is_more(self) -> bool:
        return self.own.share > self.others.share


def _failing(bids: BidRange) -> Habit:
    return Habit(
        Trait.FAILS_BIDS,
        lambda figures: bids.count_in(figures.failed),
        lambda figures: bids.count_in(figures.made + figures.failed),
        bids=bids,
    )


def _contracts(figures: Figures) -> int:
    return len(figures.made) + len(figures.failed) + figures.write_offs


HABITS = (
    *map(_failing, BID_SIZES),
    Habit(Trait.DECLARES, lambda figures: len(figures.made + figures.failed), lambda f: f.played, True),
    Habit(Trait.WRITES_OFF, lambda figures: figures.write_offs, _contracts),
    Habit(Trait.GETS_ZEROS, lambda figures: figures.zeros, lambda figures: figures.played, True),
    Habit(Trait.WINS_FROM_BARREL, lambda figures: figures.barrels_won, lambda f: f.barrels, True),
)
_SURE = NormalDist().inv_cdf(1 - FALSE_ALARMS / len(HABITS) / 2)


def is_comparable(game: Summary) -> bool:
    """Whether findings rest on this game. In pairs, what happens to a player is half the partner's doing."""
    return game.mode != Mode.PAIRS and Mode(game.mode).has_bids


def findings(summaries: Sequence[Summary], player_id: str) -> list[Finding]:
    """Up to three ways in which the player differs from the rest of the table, the surest first."""
    tables = [
        (game.figures[seat], [*game.figures[:seat], *game.figures[seat + 1 :]])
        for game in summaries
        if is_comparable(game) and (seat := game.seat_of(player_id)) is not None
    ]
    found = filter(None, (_tested(habit, tables) for habit in HABITS))
    return sorted(found, key=lambda finding: -finding.certainty)[:MOST_FINDINGS]


def _tested(habit: Habit, tables: Sequence[tuple[Figures, list[Figures]]]) -> Finding | None:
    own_times = own_chances = all_times = all_chances = 0
    expected = variance = 0.0
    for own, others in tables:
        mine, theirs = habit.chances(own), sum(map(habit.chances, others))
        if not (mine and theirs):
            continue
        chances, times = mine + theirs, habit.times(own) + sum(map(habit.times, others))
        own_times, own_chances = own_times + habit.times(own), own_chances + mine
        all_times, all_chances = all_times + times, all_chances + chances
        expected += times * mine / chances
        spread = times * mine * theirs / chances**2
        variance += spread if habit.contested else spread * (chances - times) / (chances - 1)
    if min(expected, all_times - expected) < _FEWEST_EXPECTED or not variance:
        return None
    certainty = (abs(own_times - expected) - 0.5) / sqrt(variance)
    finding = Finding(
        habit, Rate(own_times, own_chances), Rate(all_times - own_times, all_chances - own_chances), certainty
    )
    lower, higher = sorted((finding.own.share, finding.others.share))
    is_plain = higher >= _LEAST_RATIO * lower and finding.is_more == (own_times > expected)
    return finding if certainty > _SURE and is_plain else None
