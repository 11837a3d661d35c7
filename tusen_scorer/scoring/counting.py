"""From the cards on the table to counts, and whether the bid was made."""

from typing import NamedTuple

from .cards import MARRIAGE_POINTS, PACK_POINTS
from .entries import Deal
from .rules import Rules

_ROUNDING = {"five": (5, 2), "ten": (10, 5), "ten_down": (10, 4), "none": (1, 0)}


def rounded(count: int, rules: Rules) -> int:
    """A count as the table rounds it.

    >>> rounded(12, Rules()), rounded(13, Rules()), rounded(45, Rules(rounding="ten_down"))
    (10, 15, 40)
    """
    step, lift = _ROUNDING[rules.rounding]
    return (count + lift) // step * step


def reaches(count: int, bid: int, rules: Rules) -> bool:
    """Whether the count makes the bid.

    >>> reaches(118, 120, Rules()), reaches(118, 120, Rules(round_declarer=True))
    (False, True)
    """
    return count >= bid or (rules.round_declarer and rounded(count, rules) >= bid)


def marriage_points(marriages: tuple[tuple[str, int], ...], seat: int) -> int:
    return sum(MARRIAGE_POINTS[suit] for suit, owner in marriages if owner == seat)


class Hand(NamedTuple):
    """What one player took in a played deal."""

    cards: int
    marriages: int

    @property
    def points(self) -> int:
        """The player's count: card points and own marriages."""
        return self.cards + self.marriages


def hands_in(deal: Deal, playing: list[int]) -> dict[int, Hand]:
    """Each playing seat's hand; the one whose card points were not given has the rest of the pack."""
    rest = PACK_POINTS - sum(filter(None, deal.points))
    return {
        seat: Hand(
            rest if (given := deal.points[seat]) is None else given, marriage_points(deal.marriages, seat)
        )
        for seat in playing
    }


def is_made(deal: Deal, hand: Hand, bid: int, rules: Rules) -> bool:
    return reaches(hand.points, bid, rules) if deal.made is None else deal.made
