"""How a game is set up, and where everyone stands between two entries."""

from dataclasses import dataclass
from typing import NamedTuple

from .entries import Entry
from .modes import Mode
from .rules import Rules

LOWEST_BID = 100
HIGHEST_PLAIN_BID = 120
"""The most that can be made with no marriage, and the least that a golden deal may be bid."""
FINE = 120
FINE_EVERY = 3


class Start(NamedTuple):
    """What a player brings from a game begun on paper."""

    total: int = 0
    tries: int = 0
    zeros: int = 0
    write_offs: int = 0
    falls: int = 0


class Standing(NamedTuple):
    """One player's total and tallies. The `*_deals` number the entries behind the next fine or fall."""

    total: int = 0
    on_barrel: bool = False
    tries: int = 0
    zeros: int = 0
    """Zeros since the last fine for them."""
    write_offs: int = 0
    falls: int = 0
    barrel_deals: tuple[int, ...] = ()
    zero_deals: tuple[int, ...] = ()
    write_off_deals: tuple[int, ...] = ()
    fall_deals: tuple[int, ...] = ()


class Position(NamedTuple):
    """The whole table before entry `number`."""

    standings: tuple[Standing, ...]
    dealer: int
    number: int = 1
    deals_played: int = 0
    winners: tuple[int, ...] = ()

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(standing.total for standing in self.standings)

    def dealer_of(self, entry: Entry) -> int:
        return self.dealer if entry.dealer is None else entry.dealer


@dataclass(frozen=True, slots=True)
class Table:
    """Everything but the entries that a replay needs. `start` is by seat, or empty for all at 0."""

    mode: Mode
    rules: Rules
    first_dealer: int = 0
    start: tuple[Start, ...] = ()

    @property
    def seats(self) -> range:
        return range(self.mode.seats)

    @property
    def endgame(self) -> str:
        return self.rules.endgame if self.mode.has_bids else "none"

    @property
    def highest_bid(self) -> int:
        return 600 if self.rules.ace_marriage else 400

    @property
    def scores_talon(self) -> bool:
        return self.mode is Mode.FOUR and self.rules.sitter != "nothing"

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.mode.seats

    def sitter(self, dealer: int) -> int | None:
        return dealer if self.mode is Mode.FOUR else None

    def playing(self, dealer: int) -> list[int]:
        """The seats that hold cards in this dealer's deal."""
        sitter = self.sitter(dealer)
        return [seat for seat in self.seats if seat != sitter]

    def is_golden(self, position: Position) -> bool:
        return self.rules.golden_round and position.deals_played < self.mode.seats

    def is_locked(self, standing: Standing) -> bool:
        return self.endgame == "lock" and standing.total >= self.rules.threshold

    def lowest_bid(self, position: Position) -> int:
        return HIGHEST_PLAIN_BID if self.is_golden(position) else LOWEST_BID

    def opening(self) -> Position:
        starts = self.start or (Start(),) * self.mode.seats
        return Position(tuple(self._standing(start) for start in starts), self.first_dealer)

    def _standing(self, start: Start) -> Standing:
        on_barrel = self.endgame == "barrel" and start.total == self.rules.threshold
        tries = start.tries if on_barrel else 0
        return Standing(
            start.total, on_barrel, tries, start.zeros % FINE_EVERY, start.write_offs, start.falls
        )
