"""The one pure function that turns entries into rows. Everything else reads its result."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import assert_never

from . import endgame, fines, last_word, scores
from .counting import Hand
from .entries import Adjustment, Deal, Entry, Redeal, Reseating, SaidDeal, Totals, WriteOff, moves_dealer
from .flags import flags_of
from .ledger import Ledger
from .reasons import Doubt, Flag, Reason, Rule
from .table import Position, Table


@dataclass(frozen=True, slots=True)
class Row:
    """One entry, scored. `reasons` is by side, and `hands` has the sides whose count in a deal is known."""

    entry: Entry
    before: Position
    after: Position
    reasons: tuple[tuple[Reason, ...], ...]
    flags: tuple[Flag, ...]
    hands: Mapping[int, Hand]
    made: bool | None
    golden: bool

    @property
    def number(self) -> int:
        return self.before.number

    @property
    def dealer(self) -> int:
        return self.before.dealer_of(self.entry)

    @property
    def counted(self) -> bool:
        """False for an entry after the win."""
        return not self.before.winners

    def change(self, seat: int) -> int:
        return self.after.standings[seat].total - self.before.standings[seat].total

    def reason(self, seat: int, *rules: Rule) -> Reason | None:
        """The seat's first reason under any of these rules."""
        return next((reason for reason in self.reasons[seat] if reason.rule in rules), None)


@dataclass(frozen=True, slots=True)
class Replay:
    """A whole game, scored: one row for each entry."""

    table: Table
    rows: tuple[Row, ...]

    @property
    def position(self) -> Position:
        """Where the game stands now."""
        return self.position_before(len(self.rows))

    @property
    def deals(self) -> int:
        """How many deals were played or written off up to the win. No other kind of entry is a deal."""
        return sum(row.counted and moves_dealer(row.entry) for row in self.rows)

    @property
    def is_scored(self) -> bool:
        """Whether there is anything to win by: a deal, or totals that differ."""
        return bool(self.deals) or len(set(self.position.totals)) > 1

    def position_before(self, index: int) -> Position:
        return self.rows[index - 1].after if index else self.table.opening()


def replay(table: Table, entries: Iterable[Entry], earlier: Replay | None = None) -> Replay:
    """Score entries that have passed `checks.check_entries`.

    The rows of an `earlier` replay are reused as far as its entries are the same; the result is equal.

    >>> from tusen_scorer.scoring.modes import Mode
    >>> from tusen_scorer.scoring.rules import Rules
    >>> deal = Deal(declarer=0, bid=120, points=(None, 23, 37), marriages=(("hearts", 0),))
    >>> replay(Table(Mode.THREE, Rules()), [deal]).position.totals
    (120, 25, 35)
    """
    known = iter(earlier.rows if earlier and earlier.table == table else ())
    rows = []
    position = table.opening()
    for entry in entries:
        row = next(known, None)
        if row is None or not (row.entry is entry or row.entry == entry):
            known = iter(())
            row = play(table, position, entry)
        rows.append(row)
        position = row.after
    return Replay(table, tuple(rows))


def play(table: Table, position: Position, entry: Entry) -> Row:
    """Score one entry from a position."""
    ledger = Ledger(table, position, entry)
    if position.winners:
        winners, flags = position.winners, (Flag(Doubt.AFTER_WIN, {}), *flags_of(ledger, entry))
    else:
        winners, flags = _work_out(ledger, entry), tuple(flags_of(ledger, entry))
    played = moves_dealer(entry)
    dealer, order = table.dealing_after(ledger.dealer, position.order, entry)
    after = Position(
        tuple(kept._replace(total=total) for kept, total in zip(ledger.tallies, ledger.totals, strict=True)),
        dealer,
        position.number + 1,
        position.deals_played + played,
        winners,
        order,
    )
    reasons = tuple(map(tuple, ledger.reasons))
    return Row(entry, position, after, reasons, flags, ledger.hands, ledger.made, ledger.golden and played)


def _work_out(ledger: Ledger, entry: Entry) -> tuple[int, ...]:
    """Take the steps of docs/rules.md in order, and give the winners."""
    match entry:
        case Redeal() | Reseating():
            return ()
        case Totals():
            return last_word.set_totals(ledger, entry)
        case Adjustment():
            endgame.adjust(ledger, entry)
        case Deal() | SaidDeal():
            if isinstance(entry, Deal):
                scores.score_deal(ledger, entry)
            else:
                scores.score_said_deal(ledger, entry)
            endgame.freeze(ledger)
            fines.tally_zeros(ledger)
            endgame.use_tries(ledger)
        case WriteOff():
            scores.score_write_off(ledger, entry)
            endgame.freeze(ledger)
            fines.tally_write_off(ledger, ledger.table.side_of(entry.declarer))
            endgame.use_tries(ledger)
        case _:
            assert_never(entry)
    endgame.arrive(ledger)
    endgame.dump(ledger)
    return endgame.win(ledger)
