"""Step 1: what a deal or a write-off is worth to each seat, before the barrel and the fines."""

from .cards import MARRIAGE_POINTS, PACK, card_points, marriages_among
from .counting import is_made, reaches, rounded
from .entries import Deal, WriteOff
from .ledger import Ledger
from .reasons import Rule

TALON_ACE = 50
WRITE_OFF_PAY = 60
BOMB_PAY_AMONG_FOUR = 40


def score_deal(ledger: Ledger, deal: Deal) -> None:
    for seat in ledger.table.seats:
        if seat == ledger.sitter:
            _score_sitter(ledger, seat, deal.talon)
        elif seat == deal.declarer and deal.bid is not None:
            _score_declarer(ledger, seat, deal, deal.bid)
        else:
            _score_defender(ledger, seat, deal)
        _double(ledger, seat, dark=deal.dark and seat == deal.declarer)


def score_write_off(ledger: Ledger, write_off: WriteOff) -> None:
    declarer, bid = write_off.declarer, write_off.bid
    if ledger.rules.write_off_cost == "bid":
        ledger.add(declarer, Rule.WRITE_OFF_COST, -bid, bid=bid)
    else:
        ledger.add(declarer, Rule.WRITE_OFF, bid=bid)
    bomb = ledger.rules.write_off_pay == "bomb"
    for seat in ledger.table.seats:
        if seat == declarer:
            continue
        if seat == ledger.sitter and not bomb:
            ledger.add(seat, Rule.SITS_OUT)
        elif bomb and ledger.before[declarer].write_offs == 0:
            ledger.add(seat, Rule.FIRST_BOMB)
        else:
            ledger.add(seat, Rule.WRITE_OFF_PAY, _write_off_pay(ledger, bid))


def _write_off_pay(ledger: Ledger, bid: int) -> int:
    if ledger.rules.write_off_pay == "half_bid":
        return -(-bid // 10) * 5
    if ledger.rules.write_off_pay == "bomb" and ledger.sitter is not None:
        return BOMB_PAY_AMONG_FOUR
    return WRITE_OFF_PAY


def _score_declarer(ledger: Ledger, seat: int, deal: Deal, bid: int) -> None:
    hand, rules = ledger.hands[seat], ledger.rules
    count, by_count = hand.points, reaches(hand.points, bid, rules)
    ledger.made = is_made(deal, hand, bid, rules)
    ledger.add(seat, Rule.DECLARER_COUNT, cards=hand.cards, marriages=hand.marriages, count=count)
    if by_count and count < bid:
        ledger.add(seat, Rule.DECLARER_ROUNDING, count=count, rounded=rounded(count, rules))
    if not ledger.made:
        ledger.add(seat, Rule.RULED_FAILED if by_count else Rule.BID_FAILED, -bid, bid=bid, count=count)
        return
    ledger.add(seat, Rule.BID_MADE if by_count else Rule.RULED_MADE, bid, bid=bid, count=count)
    if rules.made_scores == "points" and (score := rounded(count, rules)) > bid:
        ledger.add(seat, Rule.OVER_BID, score - bid, score=score)


def _score_defender(ledger: Ledger, seat: int, deal: Deal) -> None:
    ledger.add(seat, Rule.CARD_POINTS, ledger.hands[seat].cards)
    for suit, owner in deal.marriages:
        if owner == seat:
            ledger.add(seat, Rule.MARRIAGE, MARRIAGE_POINTS[suit], suit=suit)
    _round(ledger, seat)


def _score_sitter(ledger: Ledger, seat: int, talon: tuple[str, ...]) -> None:
    scored = ledger.rules.sitter.split("_and_")
    ledger.add(seat, Rule.SITS_OUT)
    if "cards" in scored and talon:
        ledger.add(seat, Rule.TALON_CARDS, card_points(talon))
    if "aces" in scored and (aces := sum(PACK[card][0] == "A" for card in talon)):
        ledger.add(seat, Rule.TALON_ACES, aces * TALON_ACE, aces=aces, each=TALON_ACE)
    if "marriage" in scored:
        for suit in marriages_among(talon):
            ledger.add(seat, Rule.TALON_MARRIAGE, MARRIAGE_POINTS[suit], suit=suit)
    _round(ledger, seat)


def _round(ledger: Ledger, seat: int) -> None:
    count = ledger.change(seat)
    if (score := rounded(count, ledger.rules)) != count:
        ledger.add(seat, Rule.ROUNDING, score - count, count=count, rounded=score)


def _double(ledger: Ledger, seat: int, dark: bool) -> None:
    if (score := ledger.change(seat)) and (ledger.golden or dark):
        ledger.add(seat, Rule.GOLDEN_DEAL if ledger.golden else Rule.DARK_BID, score)
