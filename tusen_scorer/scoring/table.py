"""How a game is set up, and where everyone stands between two entries."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from .entries import Entry, Reseating, moves_dealer
from .modes import Mode
from .rules import Rules

LOWEST_BID = 100
HIGHEST_PLAIN_BID = 120
"""The most that can be made with no marriage, and the least that a golden deal may be bid."""
FINE_EVERY = 3

T = TypeVar("T")


class Start(NamedTuple):
    """What a side brings from a game begun on paper."""

    total: int = 0
    tries: int = 0
    zeros: int = 0
    write_offs: int = 0
    falls: int = 0


class Standing(NamedTuple):
    """One side's total and tallies. The `*_deals` number the entries behind the next fine or fall."""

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
    """The whole table before entry `number`. `dealer` is a seat, and `winners` are sides."""

    standings: tuple[Standing, ...]
    dealer: int
    number: int = 1
    deals_played: int = 0
    winners: tuple[int, ...] = ()
    order: tuple[int, ...] = ()
    """The seats clockwise, once the players have changed places."""

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(standing.total for standing in self.standings)

    def dealer_of(self, entry: Entry) -> int:
        return self.dealer if entry.dealer is None else entry.dealer


@dataclass(frozen=True, slots=True)
class Table:
    """Everything but the entries that a replay needs. `start` is by side, or empty for all at 0."""

    mode: Mode
    rules: Rules
    first_dealer: int = 0
    start: tuple[Start, ...] = ()

    @property
    def seats(self) -> range:
        return range(self.mode.seats)

    @property
    def sides(self) -> range:
        return range(self.mode.sides)

    def side_of(self, seat: int) -> int:
        return self.mode.side_of(seat)

    def seats_of(self, sides: Iterable[int]) -> tuple[int, ...]:
        """Everyone who plays for any of these sides, such as both partners of a winning pair."""
        wanted = set(sides)
        return tuple(seat for seat in self.seats if self.side_of(seat) in wanted)

    def by_seat(self, by_side: Sequence[T]) -> tuple[T, ...]:
        """Each side's value, given to every seat that plays for it."""
        return tuple([by_side[self.side_of(seat)] for seat in self.seats])

    @property
    def endgame(self) -> str:
        return self.rules.endgame if self.mode.has_bids else "none"

    @property
    def highest_bid(self) -> int:
        return 600 if self.rules.ace_marriage else 400

    @property
    def scores_talon(self) -> bool:
        return self.mode.has_sitter and self.rules.sitter != "nothing"

    @property
    def scores_talon_cards(self) -> bool:
        """Whether every card of the talon matters, and not only its aces and a marriage."""
        return self.scores_talon and "cards" in self.rules.sitter

    @property
    def has_start(self) -> bool:
        """Whether anything was brought from a game begun on paper."""
        return any(map(any, self.start))

    def left_of(self, seat: int, order: Sequence[int] = ()) -> int:
        """The next seat clockwise: in a position's `order`, or else as the game began."""
        clockwise = order or self.seats
        return clockwise[(clockwise.index(seat) + 1) % len(clockwise)]

    def dealing_after(self, dealer: int, order: tuple[int, ...], entry: Entry) -> tuple[int, tuple[int, ...]]:
        """The next dealer and the order of the seats, after an entry that `dealer` dealt."""
        if isinstance(entry, Reseating):
            return dealer, entry.order
        return self.left_of(dealer, order) if moves_dealer(entry) else dealer, order

    def with_dealers(
        self, entries: Iterable[Entry], start: Position | None = None
    ) -> Iterator[tuple[Entry, int]]:
        """Each entry with its dealer, from `start` or from the opening. Nothing is scored."""
        dealer, order = (start.dealer, start.order) if start else (self.first_dealer, ())
        for entry in entries:
            dealer = dealer if entry.dealer is None else entry.dealer
            yield entry, dealer
            dealer, order = self.dealing_after(dealer, order, entry)

    def sitter(self, dealer: int) -> int | None:
        return dealer if self.mode.has_sitter else None

    def playing(self, dealer: int) -> list[int]:
        """The sides that hold cards in this dealer's deal."""
        sitter = self.sitter(dealer)
        return [side for side in self.sides if side != sitter]

    def is_golden(self, position: Position) -> bool:
        return self.rules.golden_round and position.deals_played < self.mode.seats

    def is_barrel(self, total: int) -> bool:
        """Whether a total that is written down, rather than played to, is on the barrel."""
        return self.endgame == "barrel" and total == self.rules.threshold

    def is_locked(self, standing: Standing) -> bool:
        return self.endgame == "lock" and standing.total >= self.rules.threshold

    def lowest_bid(self, position: Position) -> int:
        return HIGHEST_PLAIN_BID if self.is_golden(position) else LOWEST_BID

    def opening(self) -> Position:
        starts = self.start or (Start(),) * self.mode.sides
        return Position(tuple(self._standing(start) for start in starts), self.first_dealer)

    def _standing(self, start: Start) -> Standing:
        on_barrel = self.is_barrel(start.total)
        tries = start.tries if on_barrel else 0
        return Standing(
            start.total, on_barrel, tries, start.zeros % FINE_EVERY, start.write_offs, start.falls
        )
