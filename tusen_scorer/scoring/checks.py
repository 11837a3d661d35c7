"""What is refused: entries and starts that make no sense in any state of the game."""

from collections.abc import Iterable
from typing import assert_never

from .cards import ACES, OTHER_CARD, PACK, PACK_POINTS, TALON_CARDS
from .entries import (
    Adjustment,
    Deal,
    Entry,
    Played,
    Redeal,
    Reseating,
    SaidDeal,
    Tallies,
    Totals,
    WriteOff,
    as_dealt,
)
from .refusal import Refusal, refusals_at
from .table import LOWEST_BID, Start, Table

MOST_ENTRIES = 5000
LARGEST_NUMBER = 10**9
"""Far past any real score, and small enough for a browser and a spreadsheet to hold a total exactly."""


def check_start(table: Table, start: Start) -> None:
    rules = table.rules
    _check_tallies(Tallies(*start))
    if start.total >= rules.target:
        raise Refusal("start_at_target", total=start.total, limit=rules.target).at(field="total")
    if table.endgame != "barrel":
        return
    if start.total > rules.threshold:
        raise Refusal("start_over_barrel", total=start.total, limit=rules.threshold).at(field="total")
    if 0 < rules.barrel_deals <= start.tries:
        raise Refusal("start_without_try", tries=start.tries, limit=rules.barrel_deals).at(field="tries")


def check_entries(table: Table, entries: Iterable[Entry], as_written: bool = False) -> None:
    """Refuse the first senseless entry, by its number.

    With `as_written`, an entry that only the house rules forbid passes, and the replay flags it.
    """
    for number, (entry, dealer) in enumerate(table.with_dealers(entries), start=1):
        if number > MOST_ENTRIES:
            raise Refusal("too_many_entries", limit=MOST_ENTRIES)
        with refusals_at(entry=number):
            check_entry(table, dealer, entry, as_written)


def check_entry(table: Table, dealer: int, entry: Entry, as_written: bool = False) -> None:
    """Refuse an entry that makes no sense with this dealer. `as_written` is as for `check_entries`."""
    match entry:
        case Deal():
            _check_deal(table, dealer, entry)
        case SaidDeal():
            _check_said_deal(table, dealer, entry)
        case WriteOff():
            if not table.mode.has_bids:
                raise Refusal("not_in_draw").at(field="type")
            _check_bid(table, dealer, entry.declarer, entry.bid)
        case Adjustment():
            _check_size(entry.points, "points")
        case Totals():
            _check_totals(entry)
        case Reseating():
            with refusals_at(field="order"):
                _check_order(table, entry.order)
        case Redeal():
            pass
        case _:
            assert_never(entry)
    if not as_written and (refusal := breach(table, entry)):
        raise refusal


def breach(table: Table, entry: Entry) -> Refusal | None:
    """The refusal for an entry that other house rules would allow, but these do not."""
    rules, highest = table.rules, table.highest_bid
    if (dealt := as_dealt(entry)) is None:
        return None
    if isinstance(dealt, WriteOff) and not rules.write_off:
        return Refusal("no_write_offs").at(field="type")
    if dealt.bid is not None and dealt.bid > highest:
        return Refusal("bid_too_high", bid=dealt.bid, limit=highest).at(field="bid")
    if dealt.bid is not None and dealt.bid % rules.bid_step:
        return Refusal("bid_off_step", bid=dealt.bid, step=rules.bid_step).at(field="bid")
    if isinstance(dealt, Played) and dealt.dark and not rules.dark_bid:
        return Refusal("no_dark_bids").at(field="dark")
    if isinstance(dealt, Deal) and ACES in dict(dealt.marriages) and not rules.ace_marriage:
        return Refusal("no_ace_marriage").at(field="marriages")
    if isinstance(dealt, Deal) and OTHER_CARD in dealt.talon and table.scores_talon_cards:
        return Refusal("talon_incomplete").at(field="talon")
    if isinstance(dealt, SaidDeal) and (score := max(filter(None, dealt.scores), default=0)) > highest:
        return Refusal("score_too_high", score=score, limit=highest).at(field="scores")
    return None


def _check_size(number: int, field: str) -> None:
    if abs(number) > LARGEST_NUMBER:
        raise Refusal("number_too_large", limit=LARGEST_NUMBER).at(field=field)


def _check_tallies(tallies: Tallies) -> None:
    for name, tally in tallies._asdict().items():
        _check_size(tally or 0, name)
        if name != "total" and (tally or 0) < 0:
            raise Refusal("negative", value=tally).at(field=name)


def _check_totals(row: Totals) -> None:
    if not row.final and row.winner is not None:
        raise Refusal("winner_without_final").at(field="winner")
    if not row.final and not any(row.totals):
        raise Refusal("missing").at(field="totals")
    for tallies in filter(None, row.totals):
        _check_tallies(tallies)


def _check_order(table: Table, order: tuple[int, ...]) -> None:
    if sorted(order) != list(table.seats):
        raise Refusal("order_misses_players")
    if any(table.side_of(seat) == table.side_of(table.left_of(seat, order)) for seat in order):
        raise Refusal("partners_side_by_side")


def _check_said_deal(table: Table, dealer: int, deal: SaidDeal) -> None:
    _check_contract(table, dealer, deal)
    declarer = None if deal.declarer is None else table.side_of(deal.declarer)
    for side, score in enumerate(deal.scores):
        _check_size(score or 0, "scores")
        if score is not None and score < 0:
            raise Refusal("negative", value=score).at(field="scores")
        if score is None and side not in (declarer, table.sitter(dealer)):
            raise Refusal("score_missing").at(field="scores")
    if declarer is not None and deal.scores[declarer] is None and deal.made is None:
        raise Refusal("made_missing").at(field="made")


def _check_contract(table: Table, dealer: int, deal: Played) -> None:
    if table.mode.has_bids:
        _check_bid(table, dealer, deal.declarer, deal.bid)
    else:
        given = {"declarer": deal.declarer, "bid": deal.bid, "made": deal.made, "dark": deal.dark or None}
        for field, value in given.items():
            if value is not None:
                raise Refusal("not_in_draw").at(field=field)


def _check_deal(table: Table, dealer: int, deal: Deal) -> None:
    _check_contract(table, dealer, deal)
    sitter = table.sitter(dealer)
    with refusals_at(field="points"):
        _check_points(deal.points, sitter)
    if any(owner == sitter for _, owner in deal.marriages):
        raise Refusal("sitter_named").at(field="marriages")
    if deal.talon:
        with refusals_at(field="talon"):
            _check_talon(table, deal.talon)


def _check_bid(table: Table, dealer: int, declarer: int | None, bid: int | None) -> None:
    if declarer is None:
        raise Refusal("missing").at(field="declarer")
    if declarer == table.sitter(dealer):
        raise Refusal("sitter_named").at(field="declarer")
    if bid is None:
        raise Refusal("missing").at(field="bid")
    _check_size(bid, "bid")
    if bid < LOWEST_BID:
        raise Refusal("bid_too_low", bid=bid, limit=LOWEST_BID).at(field="bid")


def _check_points(points: tuple[int | None, ...], sitter: int | None) -> None:
    if sitter is not None and points[sitter] is not None:
        raise Refusal("sitter_named")
    given = [count for count in points if count is not None]
    for count in given:
        _check_size(count, "points")
        if count < 0:
            raise Refusal("negative", value=count)
    blank = len(points) - len(given) - (sitter is not None)
    total = sum(given)
    if not blank and total != PACK_POINTS:
        raise Refusal("points_miss_pack", total=total, limit=PACK_POINTS)
    if total > PACK_POINTS:
        raise Refusal("points_over_pack", total=total, limit=PACK_POINTS)
    if blank > 1:
        raise Refusal("points_missing")


def _check_talon(table: Table, talon: tuple[str, ...]) -> None:
    if not table.mode.has_sitter:
        raise Refusal("talon_outside_four")
    if len(talon) != TALON_CARDS:
        raise Refusal("talon_size", cards=len(talon), limit=TALON_CARDS)
    for card in (card for card in talon if card != OTHER_CARD):
        if card not in PACK:
            raise Refusal("unknown_card", value=card)
        if talon.count(card) > 1:
            raise Refusal("card_twice", value=card)
