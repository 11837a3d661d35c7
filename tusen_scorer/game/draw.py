"""Drawing tables of three and four, so that people meet as many others as they can."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

FEWEST_DRAWN, MOST_DRAWN = 3, 40
_SHUFFLES = 60
_SWAPS_TRIED = 60_000
"""The search gives up after about this many, which a phone does in a second."""


class Draw(NamedTuple):
    tables: list[list[str]]
    sitting_out: list[str]
    """One of five, which is the only number that tables of three and four cannot seat."""


def table_sizes(players: int) -> list[int]:
    """As many tables of four as leave nobody over.

    >>> table_sizes(10), table_sizes(12), table_sizes(5)
    ([4, 3, 3], [4, 4, 4], [4])
    """
    threes = -players % 4
    return [4] * ((players - 3 * threes) // 4) + [3] * threes if players != 5 else [4]


def draw_tables(present: Sequence[str], earlier: Sequence[Sequence[str]], dice: Random) -> Draw:
    """Seat those `present`, with as few as can be found meeting again after the `earlier` tables.

    It shuffles them, swaps two at a time for as long as that helps, and keeps the best of several such tries.
    """
    played = Counter(player for table in earlier for player in table)
    players = sorted(dice.sample(list(present), len(present)), key=played.__getitem__)
    sizes = table_sizes(len(players))
    seated, sitting_out = players[: sum(sizes)], players[sum(sizes) :]
    meetings = Counter(frozenset(two) for table in earlier for two in combinations(table, 2))
    # Squared, so that two second meetings are preferred to one third.
    cost = {one: {other: meetings[frozenset((one, other))] ** 2 for other in seated} for one in seated}
    ends = [sum(sizes[:count]) for count in range(len(sizes) + 1)]

    def repeats(tables: list[list[str]]) -> int:
        return sum(cost[one][other] for table in tables for one, other in combinations(table, 2))

    tries = []
    for _ in range(min(_SHUFFLES, _SWAPS_TRIED // len(seated) ** 2)):
        dice.shuffle(seated)
        tries.append([seated[first:last] for first, last in pairwise(ends)])
        while _swap_for_the_better(tries[-1], cost):
            pass
        if not repeats(tries[-1]):
            break
    return Draw(min(tries, key=repeats), sitting_out)


def _swap_for_the_better(tables: list[list[str]], cost: dict[str, dict[str, int]]) -> bool:
    """Make each swap of two players that lowers the cost, and say whether there was any."""
    swapped = False
    for here, there in combinations(tables, 2):
        for seat in range(len(here)):
            for other_seat in range(len(there)):
                one, other = cost[here[seat]], cost[there[other_seat]]
                gain = sum(one[name] - other[name] for name in here if name != here[seat])
                gain += sum(other[name] - one[name] for name in there if name != there[other_seat])
                if gain > 0:
                    here[seat], there[other_seat] = there[other_seat], here[seat]
                    swapped = True
    return swapped
