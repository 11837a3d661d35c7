"""What is flagged: entries that are well formed but suspect. They are scored as written."""

from collections.abc import Iterator

from .cards import IMPOSSIBLE_POINTS
from .checks import breach
from .counting import reaches
from .entries import Deal, Entry, WriteOff
from .ledger import Ledger
from .reasons import Doubt, Flag
from .table import HIGHEST_PLAIN_BID


def flags_of(ledger: Ledger, entry: Entry) -> Iterator[Flag]:
    if refusal := breach(ledger.table, entry):
        yield Flag(Doubt.NOT_ALLOWED, {"code": refusal.code, **refusal.facts})
    if isinstance(entry, Deal):
        yield from _deal_flags(ledger, entry)
    elif isinstance(entry, WriteOff):
        if ledger.before[entry.declarer].on_barrel:
            yield Flag(Doubt.BARREL_WRITE_OFF, {})
        if ledger.golden:
            yield Flag(Doubt.GOLDEN_WRITE_OFF, {})


def _deal_flags(ledger: Ledger, deal: Deal) -> Iterator[Flag]:
    for seat, hand in ledger.hands.items():
        if hand.cards in IMPOSSIBLE_POINTS:
            yield Flag(Doubt.IMPOSSIBLE_POINTS, {"seat": seat, "points": hand.cards})
    if deal.declarer is None or deal.bid is None:
        return
    if ledger.golden and deal.bid < HIGHEST_PLAIN_BID:
        yield Flag(Doubt.GOLDEN_LOW_BID, {"bid": deal.bid, "limit": HIGHEST_PLAIN_BID})
    hand = ledger.hands[deal.declarer]
    if deal.made is None or deal.made == reaches(hand.points, deal.bid, ledger.rules):
        return
    if not deal.made:
        doubt = Doubt.FAILED_AGAINST_COUNT
    elif deal.bid > HIGHEST_PLAIN_BID and not hand.marriages:
        doubt = Doubt.MADE_WITHOUT_MARRIAGE
    else:
        doubt = Doubt.MADE_AGAINST_COUNT
    yield Flag(doubt, {"bid": deal.bid, "count": hand.points})
