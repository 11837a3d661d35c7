"""What one seat did in a game or in one of its deals: bids, marriages, zeros, barrels and fines."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, assert_never

from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Played,
    Redeal,
    Reseating,
    SaidDeal,
    Totals,
    WriteOff,
)
from tusen_scorer.scoring.reasons import FALLS, FINES, Rule
from tusen_scorer.scoring.replay import Replay, Row
from tusen_scorer.scoring.table import Table


class Figures(NamedTuple):
    """What one seat did in one game, up to the win. A write-off is not among the bids.

    In pairs the bids and write-offs are the declarer's own, and each partner has the pair's other figures.
    """

    made: tuple[int, ...] = ()
    failed: tuple[int, ...] = ()
    marriages: int = 0
    defended: int = 0
    """Played deals as a defender."""
    defender_points: int = 0
    """The counts in those deals, as counted or as said, whether or not they were frozen."""
    barrels: int = 0
    barrels_won: int = 0
    falls: int = 0
    zeros: int = 0
    """Played deals with a count of 0, whether or not the rules tally them."""
    write_offs: int = 0
    fines: int = 0
    played: int = 0
    """Deals in which the seat played its cards, however they were written down."""
    counted: int = 0
    """Those of them that have card points and marriages. The rest are deals as said."""


def figures_of(replay: Replay, seat: int) -> Figures:
    """The seat's figures for the whole game. Beginning on the barrel counts as a time on it."""
    table = replay.table
    figures = figures_in(table, replay.rows, seat)
    began_on_barrel = table.opening().standings[table.side_of(seat)].on_barrel
    return figures._replace(barrels=figures.barrels + began_on_barrel)


def figures_in(table: Table, rows: Iterable[Row], seat: int) -> Figures:
    """The seat's figures for just these rows of a game."""
    made: list[int] = []
    failed: list[int] = []
    side, counts = table.side_of(seat), Counter[str]()
    for row in rows:
        if not row.counted:
            break
        match entry := row.entry:
            case Deal() | SaidDeal():
                if entry.declarer == seat and entry.bid is not None:
                    (made if row.made else failed).append(entry.bid)
                if side != table.sitter(row.dealer):
                    defends = entry.declarer is None or table.side_of(entry.declarer) != side
                    _count_played(counts, row, entry, side, defends)
            case WriteOff():
                counts["write_offs"] += entry.declarer == seat
            case Redeal() | Adjustment() | Totals() | Reseating():
                pass
            case _:
                assert_never(entry)
        for reason in row.reasons[side]:
            if reason.rule in _COUNTED_AS:
                counts[_COUNTED_AS[reason.rule]] += 1
        if side in row.after.winners and not isinstance(entry, Totals):
            counts["barrels_won"] += row.before.standings[side].on_barrel
    return Figures(tuple(made), tuple(failed), **counts)


def _count_played(counts: Counter[str], row: Row, deal: Played, side: int, defends: bool) -> None:
    counts["played"] += 1
    if isinstance(deal, Deal):
        counts["counted"] += 1
        counts["marriages"] += sum(owner == side for _, owner in deal.marriages)
    if hand := row.hands.get(side):
        counts["zeros"] += hand.points == 0
        if defends:
            counts["defended"] += 1
            counts["defender_points"] += hand.points


_COUNTED_AS = {
    Rule.BARREL_ARRIVAL: "barrels",
    Rule.SET_ON_BARREL: "barrels",
    **dict.fromkeys(FALLS, "falls"),
    **dict.fromkeys(FINES, "fines"),
}
