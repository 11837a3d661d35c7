"""The pack of 24, and what its cards and marriages are worth."""

from collections.abc import Iterable, Mapping
from functools import cache

SUITS = ("hearts", "diamonds", "clubs", "spades")
ACES = "aces"
MARRIAGE_POINTS = {"hearts": 100, "diamonds": 80, "clubs": 60, "spades": 40, ACES: 200}
RANK_POINTS = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2, "9": 0}
PACK_POINTS = 120
TALON_CARDS = 3
OTHER_CARD = "?"
"""In a talon, a card that was not named because the rules give nothing for it."""
IMPOSSIBLE_POINTS = (1, PACK_POINTS - 1)


@cache
def marriage_values(order: str) -> Mapping[str, int]:
    """What each marriage is worth when the suits, by their first letters, rank in this order.

    >>> marriage_values("CSHD")
    {'clubs': 100, 'spades': 80, 'hearts': 60, 'diamonds': 40, 'aces': 200}
    """
    ranked = sorted(SUITS, key=lambda suit: order.index(suit[0].upper()))
    return dict(zip((*ranked, ACES), MARRIAGE_POINTS.values(), strict=True))


def card(rank: str, suit: str) -> str:
    """A card as files write it.

    >>> card("10", "diamonds")
    '10D'
    """
    return rank + suit[0].upper()


PACK = {card(rank, suit): (rank, suit) for suit in SUITS for rank in RANK_POINTS}


def card_points(cards: Iterable[str]) -> int:
    """The card points in a pile.

    >>> card_points(["AH", "10S", "9D"])
    21
    """
    return sum(RANK_POINTS[PACK[card][0]] for card in cards if card != OTHER_CARD)


def marriages_among(cards: Iterable[str]) -> list[str]:
    """The suits whose king and queen are both among the cards.

    >>> marriages_among(["KS", "QS", "KH"])
    ['spades']
    """
    held = set(cards)
    return [suit for suit in SUITS if {card("K", suit), card("Q", suit)} <= held]


def rank_worth(points: int) -> str | None:
    """The rank of the single card that would account for a miscount of `points`, either way.

    >>> rank_worth(-4), rank_worth(5), rank_worth(0)
    ('K', None, None)
    """
    return next((rank for rank, worth in RANK_POINTS.items() if worth and worth == abs(points)), None)
