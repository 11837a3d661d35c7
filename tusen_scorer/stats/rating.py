"""The rating: Elo's method, with a game taken as a match between each two of its players."""

from collections.abc import Sequence
from itertools import combinations

from .summary import Summary

FIRST_RATING = 1000
STAKE = 32
"""The most that one game can move a rating."""
_SCALE = 400


def result_against(summary: Summary, seat: int, other: int) -> float:
    """1 for finishing ahead of the other seat, 0 for behind, a half for level. A winner is ahead of all."""
    mine = seat in summary.winners, summary.totals[seat]
    theirs = other in summary.winners, summary.totals[other]
    return 0.5 if mine == theirs else float(mine > theirs)


def ratings_after(summary: Summary, before: Sequence[float]) -> list[float]:
    """The ratings by seat after a finished game. What one player gains, the others lose."""
    after = list(before)
    for seat, other in combinations(range(len(before)), 2):
        expected = 1 / (1 + 10 ** ((before[other] - before[seat]) / _SCALE))
        moved = STAKE / (len(before) - 1) * (result_against(summary, seat, other) - expected)
        after[seat] += moved
        after[other] -= moved
    return after
