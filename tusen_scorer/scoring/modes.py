"""The four ways to sit at the table."""

from enum import StrEnum


class Mode(StrEnum):
    THREE = "three"
    FOUR = "four"
    AUCTION = "auction"
    DRAW = "draw"

    @property
    def seats(self) -> int:
        return _SEATS[self]

    @property
    def has_bids(self) -> bool:
        """Whether there is a declarer, and with that write-offs, the barrel and the lock."""
        return self is not Mode.DRAW


_SEATS = {Mode.THREE: 3, Mode.FOUR: 4, Mode.AUCTION: 2, Mode.DRAW: 2}
FEWEST_SEATS = min(_SEATS.values())
MOST_SEATS = max(_SEATS.values())


def modes_for(seats: int) -> list[Mode]:
    """The modes that this many can play, the usual one first.

    >>> [str(mode) for mode in modes_for(2)]
    ['auction', 'draw']
    """
    return [mode for mode in Mode if mode.seats == seats]
