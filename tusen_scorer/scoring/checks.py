"""What is refused: entries and starts that make no sense in any state of the game."""

from collections.abc import Iterable

from .cards import ACES, PACK, PACK_POINTS, TALON_CARDS
from .entries import Adjustment, Deal, Entry, WriteOff, moves_dealer
from .modes import Mode
from .refusal import Refusal, refusals_at
from .table import LOWEST_BID, Start, Table

MOST_ENTRIES = 5000
LARGEST_NUMBER = 10**9
"""Far past any real score, and small enough for a browser and a spreadsheet to hold a total exactly."""


def check_start(table: Table, start: Start) -> None:
    rules = table.rules
    for name, tally in start._asdict().items():
        _check_size(tally, name)
        if name != "total" and tally < 0:
            raise Refusal("negative", value=tally).at(field=name)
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
    dealer = table.first_dealer
    for number, entry in enumerate(entries, start=1):
        if number > MOST_ENTRIES:
            raise Refusal("too_many_entries", limit=MOST_ENTRIES)
        dealer = dealer if entry.dealer is None else entry.dealer
        with refusals_at(entry=number):
            check_entry(table, dealer, entry, as_written)
        if moves_dealer(entry):
            dealer = table.left_of(dealer)


def check_entry(table: Table, dealer: int, entry: Entry, as_written: bool = False) -> None:
    if isinstance(entry, Adjustment):
        _check_size(entry.points, "points")
    elif isinstance(entry, WriteOff):
        if not table.mode.has_bids:
            raise Refusal("not_in_draw").at(field="type")
        _check_bid(table, dealer, entry.declarer, entry.bid)
    elif isinstance(entry, Deal):
        _check_deal(table, dealer, entry)
    if not as_written and (refusal := breach(table, entry)):
        raise refusal


def breach(table: Table, entry: Entry) -> Refusal | None:
    """The refusal for an entry that other house rules would allow, but these do not."""
    rules = table.rules
    if isinstance(entry, WriteOff) and not rules.write_off:
        return Refusal("no_write_offs").at(field="type")
    if isinstance(entry, Deal | WriteOff) and entry.bid is not None:
        if entry.bid > table.highest_bid:
            return Refusal("bid_too_high", bid=entry.bid, limit=table.highest_bid).at(field="bid")
        if entry.bid % rules.bid_step:
            return Refusal("bid_off_step", bid=entry.bid, step=rules.bid_step).at(field="bid")
    if isinstance(entry, Deal):
        if entry.dark and not rules.dark_bid:
            return Refusal("no_dark_bids").at(field="dark")
        if ACES in dict(entry.marriages) and not rules.ace_marriage:
            return Refusal("no_ace_marriage").at(field="marriages")
    return None


def _check_size(number: int, field: str) -> None:
    if abs(number) > LARGEST_NUMBER:
        raise Refusal("number_too_large", limit=LARGEST_NUMBER).at(field=field)


def _check_deal(table: Table, dealer: int, deal: Deal) -> None:
    if table.mode.has_bids:
        _check_bid(table, dealer, deal.declarer, deal.bid)
    else:
        given = {"declarer": deal.declarer, "bid": deal.bid, "made": deal.made, "dark": deal.dark or None}
        for field, value in given.items():
            if value is not None:
                raise Refusal("not_in_draw").at(field=field)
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
    given = [each for each in points if each is not None]
    for each in given:
        _check_size(each, "points")
        if each < 0:
            raise Refusal("negative", value=each)
    blank = len(points) - len(given) - (sitter is not None)
    total = sum(given)
    if not blank and total != PACK_POINTS:
        raise Refusal("points_miss_pack", total=total, limit=PACK_POINTS)
    if total > PACK_POINTS:
        raise Refusal("points_over_pack", total=total, limit=PACK_POINTS)
    if blank > 1:
        raise Refusal("points_missing")


def _check_talon(table: Table, talon: tuple[str, ...]) -> None:
    if table.mode is not Mode.FOUR:
        raise Refusal("talon_outside_four")
    if len(talon) != TALON_CARDS:
        raise Refusal("talon_size", cards=len(talon), limit=TALON_CARDS)
    for card in talon:
        if card not in PACK:
            raise Refusal("unknown_card", value=card)
        if talon.count(card) > 1:
            raise Refusal("card_twice", value=card)
