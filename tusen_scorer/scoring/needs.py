"""What each side needs next, and what threatens it.

The answers come from scoring imagined entries, so they always agree with the engine. Where a function takes
a `seat`, either partner's gives the pair's answer, and so does the number of their side.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from .cards import PACK_POINTS, RANK_POINTS
from .counting import marriage_points, reaches
from .endgame import DUMP_TRUCK
from .entries import Adjustment, Deal, WriteOff
from .reasons import Rule
from .refusal import Refusal
from .replay import Row, play
from .rules import OPTIONS
from .table import FINE_EVERY, Position, Table

ONE_DEAL = 200
"""How near the dump truck or the cap must be for a warning: about the most that an ordinary deal gives."""


class Needs(NamedTuple):
    """What one side needs next. None means that the question does not arise in this game or position."""

    to_target: int
    winning_bid: int | None
    barrel_bid: int | None
    """The lowest bid that, made, reaches the barrel."""
    tries_left: int | None
    zero_cost: int | None
    """The fine for the next zero: 0 while it is only tallied."""
    write_off_cost: int | None
    """What writing off the lowest bid takes from the total."""


class Fall(NamedTuple):
    """What awaits a side on the barrel that does not win."""

    tries_left: int
    total: int
    """The total after the fall."""
    spared_as_sitter: bool = False
    """Whether there are deals that the side sits out, which use no try."""


class Dangers(NamedTuple):
    """What threatens one side or holds it back. None or False means that it does not apply now."""

    fall: Fall | None = None
    next_fall_resets: bool = False
    """Also for a side that is not on the barrel yet."""
    to_dump_truck: int | None = None
    """The gain or loss, within one deal's reach, that would end exactly on the dump truck."""
    dump_truck: int = DUMP_TRUCK
    """The total that is meant: 555 or −555."""
    locked: bool = False
    below_cap: int | None = None
    """What is left to score without declaring, once the cap is within one deal's reach."""
    write_offs_left: int | None = None


def needs_of(table: Table, position: Position, seat: int) -> Needs:
    side, rules = table.side_of(seat), table.rules
    fall = next_fall(table, position, side)
    return Needs(
        max(0, rules.target - position.standings[side].total),
        winning_bid(table, position, side),
        _lowest_bid(table, position, side, lambda row: _arrives(row, side))
        if _below(table, position, side)
        else None,
        fall.tries_left if fall else None,
        _zero_cost(table, position, side),
        _write_off_cost(table, position, side),
    )


def dangers_of(table: Table, position: Position, seat: int) -> Dangers:
    if position.winners:
        return Dangers()
    side, rules = table.side_of(seat), table.rules
    standing = position.standings[side]
    truck = DUMP_TRUCK if standing.total > 0 else -DUMP_TRUCK
    to_truck, to_cap = truck - standing.total, max(0, rules.threshold - standing.total)
    limited = rules.write_off_limit > 0 and rules.write_off and table.mode.has_bids
    return Dangers(
        next_fall(table, position, side),
        _next_fall_resets(table, standing.falls),
        to_truck if _could_be_dumped(table, position, side, to_truck) else None,
        truck,
        table.is_locked(standing),
        to_cap if table.endgame == "cap" and to_cap <= ONE_DEAL else None,
        max(0, rules.write_off_limit - standing.write_offs) if limited else None,
    )


def next_fall(table: Table, position: Position, side: int) -> Fall | None:
    """None unless the side is on the barrel, with a limited number of tries, in a game that is not won."""
    standing, rules = position.standings[side], table.rules
    if not (standing.on_barrel and rules.barrel_deals) or position.winners:
        return None
    total = 0 if _next_fall_resets(table, standing.falls) else standing.total - rules.fine
    return Fall(rules.barrel_deals - standing.tries, total, table.mode.has_sitter)


def winning_bid(table: Table, position: Position, seat: int) -> int | None:
    """The lowest bid that wins the game if it is made exactly, and is not a dark bid."""
    side = table.side_of(seat)
    return _lowest_bid(table, position, side, lambda row: side in row.after.winners)


def cards_needed(table: Table, bid: int, marriages: tuple[tuple[str, int], ...], declarer: int) -> int | None:
    """The card points that make the bid with these marriages, or None if the whole pack would not."""
    announced = marriage_points(marriages, table.side_of(declarer), table.rules)
    fewest = RANK_POINTS["J"] if table.rules.marriage_needs_points else 0
    return next((n for n in range(fewest, PACK_POINTS + 1) if reaches(announced + n, bid, table.rules)), None)


def may_write_off(table: Table, position: Position, seat: int) -> bool:
    return write_off_bar(table, position, seat) is None


def write_off_bar(table: Table, position: Position, seat: int) -> Refusal | None:
    """Why this seat may not write off the next deal, or None if it may."""
    standing, limit = position.standings[table.side_of(seat)], table.rules.write_off_limit
    if not (table.mode.has_bids and table.rules.write_off):
        return Refusal("no_write_offs")
    if standing.on_barrel:
        return Refusal("write_off_on_barrel")
    if table.is_golden(position):
        return Refusal("write_off_golden")
    return Refusal("write_offs_used", limit=limit) if 0 < limit <= standing.write_offs else None


def bids(table: Table, position: Position) -> range:
    """Every bid that may be made in the next deal."""
    if not table.mode.has_bids:
        return range(0)
    return range(table.lowest_bid(position), table.highest_bid + 1, table.rules.bid_step)


def _next_fall_resets(table: Table, falls: int) -> bool:
    can_fall = OPTIONS["third_fall_resets"].applies(table.rules, table.mode)
    return can_fall and table.rules.third_fall_resets and (falls + 1) % FINE_EVERY == 0


def _could_be_dumped(table: Table, position: Position, side: int, points: int) -> bool:
    """Whether one ordinary deal could give or take just these points, and the dump truck would follow."""
    if table.rules.dump_truck == "off" or abs(points) > ONE_DEAL:
        return False
    return (
        play(table, position, Adjustment(player=side, points=points)).reason(side, Rule.DUMP_TRUCK)
        is not None
    )


def _below(table: Table, position: Position, side: int) -> bool:
    return table.endgame == "barrel" and not position.standings[side].on_barrel


def _arrives(row: Row, side: int) -> bool:
    return row.after.standings[side].on_barrel or side in row.after.winners


def _lowest_bid(table: Table, position: Position, side: int, enough: Callable[[Row], bool]) -> int | None:
    def is_enough(bid: int) -> bool:
        return enough(play(table, position, replace(_taking(table, side, bid), declarer=side, bid=bid)))

    choices = range(0) if position.winners else bids(table, position)
    index = bisect_left(choices, True, key=is_enough)
    return choices[index] if index < len(choices) else None


def _taking(table: Table, side: int, count: int) -> Deal:
    """An imagined deal in which the side takes these card points, and the others take none."""
    return Deal(
        points=tuple(count if other == side else 0 for other in table.sides), dealer=table.left_of(side)
    )


def _zero_cost(table: Table, position: Position, side: int) -> int | None:
    row = play(table, position, _taking(table, side, 0))
    reason = row.reason(side, Rule.ZERO, Rule.ZERO_FINE)
    return -reason.points if reason else None


def _write_off_cost(table: Table, position: Position, side: int) -> int | None:
    if position.winners or not may_write_off(table, position, side):
        return None
    write_off = WriteOff(declarer=side, bid=table.lowest_bid(position), dealer=table.left_of(side))
    costs = (Rule.WRITE_OFF_COST, Rule.WRITE_OFF_FINE)
    return -sum(
        reason.points for reason in play(table, position, write_off).reasons[side] if reason.rule in costs
    )
