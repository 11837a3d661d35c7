"""The entry pad as a pure reducer: a draft and a key give the next draft, or a reason why not."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self, assert_never

from tusen_scorer.game.typed_text import clean_note
from tusen_scorer.scoring.needs import write_off_bar
from tusen_scorer.scoring.refusal import Refusal

from . import card_pad, keys, quick_pad
from .draft import Draft, Kind, fresh_draft
from .state import PadState, with_digits, without_unfinished_hundred

_AMOUNT_DIGITS = 4
_NumberKey = keys.Digit | keys.Hundred | keys.Next | keys.Erase | keys.Marriage | keys.Score | keys.ScorePage


@dataclass(frozen=True, slots=True)
class Pad(PadState):
    """The pad with a draft on it. It never changes: each key gives a new one."""

    def take(self, key: keys.Edit) -> Self:
        """The pad after this key. A key that makes no sense just now raises a `Refusal` that says why."""
        return replace(self, draft=_after(self, key))

    def press(self, key: keys.Edit) -> Self:
        """As `take`, but a key that makes no sense just now leaves the pad as it is."""
        if isinstance(key, keys.Note):
            return self.take(key)
        with suppress(Refusal):
            return self.take(key)
        return self

    def without_sitter(self) -> Self:
        """Among four, a change of dealer can leave the draft naming the one who now sits out."""
        draft, sitter = self.draft, self.sitter
        named = {draft.player, *dict(draft.marriages).values()}
        if not (draft.said and self.table.scores_talon):
            named |= {draft.cursor, *dict(draft.typed)}
        if sitter is None or sitter not in named or draft.kind not in ("deal", "write_off"):
            return self
        marriages = tuple(each for each in draft.marriages if each[1] != sitter)
        draft = replace(with_digits(without_unfinished_hundred(draft), sitter, ""), marriages=marriages)
        if draft.player == sitter:
            draft = replace(draft, player=None, bidding=True, kind="deal", made=None)
        return replace(self, draft=self.moved_on(draft))


def _after(pad: Pad, key: keys.Edit) -> Draft:  # noqa: C901 (one short case for each key)
    draft = pad.draft
    match key:
        case keys.Player(seat):
            return _player(pad, seat)
        case keys.Bid(bid):
            return _bid(pad, bid)
        case keys.BidPage(page):
            return replace(draft, bid_page=page)
        case keys.Rebid():
            if not pad.table.mode.has_bids:
                raise Refusal("not_in_draw")
            return replace(draft, bidding=True)
        case (
            keys.Digit()
            | keys.Hundred()
            | keys.Next()
            | keys.Erase()
            | keys.Marriage()
            | keys.Score()
            | keys.ScorePage()
        ):
            return _number_key(pad, key)
        case keys.Tile(side):
            return _tile(pad, pad.table.side_of(side))
        case keys.Points(counts):
            return card_pad.recounted(pad, counts)
        case keys.WriteOff():
            return _write_off(pad)
        case keys.Switch():
            return quick_pad.switched(pad)
        case keys.Dark():
            return replace(draft, dark=not draft.dark)
        case keys.Made(made):
            return replace(draft, made=made)
        case keys.Talon(cards):
            return replace(draft, talon=cards)
        case keys.Fine(fine):
            return replace(draft, fine=fine)
        case keys.Note(note):
            return replace(draft, note=clean_note(note.strip()))
        case keys.Dealer(dealer):
            return _dealer(pad, dealer)
        case keys.NewEntry(kind):
            return _new_entry(pad, kind)
        case _:
            assert_never(key)


def _number_key(pad: Pad, key: _NumberKey) -> Draft:
    draft = pad.draft
    if draft.kind == "adjustment":
        return _amount_key(draft, key)
    if draft.kind != "deal":
        raise Refusal("pad_no_points")
    if draft.bidding:
        raise Refusal("pad_player_first" if draft.player is None else "pad_bid_first")
    return _quick_key(pad, key) if draft.said else _card_key(pad, key)


def _card_key(pad: Pad, key: _NumberKey) -> Draft:
    match key:
        case keys.Digit(digit):
            return card_pad.digit(pad, digit)
        case keys.Hundred():
            return card_pad.hundred(pad)
        case keys.Next():
            return card_pad.next_side(pad)
        case keys.Erase():
            return card_pad.erase(pad)
        case keys.Marriage(suit):
            return card_pad.marriage(pad, suit)
        case keys.Score() | keys.ScorePage():
            raise Refusal("pad_no_such_key")
        case _:
            assert_never(key)


def _quick_key(pad: Pad, key: _NumberKey) -> Draft:
    match key:
        case keys.Score(points):
            return quick_pad.score(pad, points)
        case keys.ScorePage(page):
            return replace(pad.draft, score_keys=page)
        case keys.Digit(digit):
            return quick_pad.digit(pad, digit)
        case keys.Next():
            return quick_pad.next_side(pad)
        case keys.Erase():
            return quick_pad.erase(pad)
        case keys.Marriage():
            raise Refusal("pad_marriages_are_in")
        case keys.Hundred():
            raise Refusal("pad_no_such_key")
        case _:
            assert_never(key)


def _amount_key(draft: Draft, key: _NumberKey) -> Draft:
    if isinstance(key, keys.Erase):
        if not draft.amount:
            raise Refusal("pad_nothing_to_erase")
        return replace(draft, amount=draft.amount[:-1])
    if not isinstance(key, keys.Digit):
        raise Refusal("pad_no_such_key")
    if len(amount := str(int(draft.amount + key.value))) > _AMOUNT_DIGITS:
        raise Refusal("number_too_large", limit=10**_AMOUNT_DIGITS - 1)
    if amount == "0":
        raise Refusal("pad_amount_first")
    return replace(draft, amount=amount)


def _player(pad: Pad, seat: int | None) -> Draft:
    draft, adjusts = pad.draft, pad.draft.kind == "adjustment"
    if seat not in (pad.sides if adjusts else (*pad.seats, None)):
        raise Refusal("pad_no_such_seat", limit=len(pad.sides if adjusts else pad.seats))
    if adjusts or seat == draft.player:
        return replace(draft, player=seat)
    if seat is not None and seat == pad.sitter:
        raise Refusal("pad_sits_out")
    # The wrong name was tapped, so what "the declarer" announced goes to the right one.
    new = pad.declarer if seat is None else pad.table.side_of(seat)
    marriages = tuple(
        (suit, new if owner == pad.declarer and new is not None else owner) for suit, owner in draft.marriages
    )
    return replace(draft, player=seat, made=None, kind="deal", marriages=marriages)


def _bid(pad: Pad, bid: int) -> Draft:
    if pad.draft.player is None:
        raise Refusal("pad_player_first")
    made = pad.draft.made if bid == pad.draft.bid else None
    return pad.moved_on(replace(without_unfinished_hundred(pad.draft), bid=bid, bidding=False, made=made))


def _tile(pad: Pad, side: int) -> Draft:
    scored = pad.sides if pad.draft.said and pad.table.scores_talon else pad.playing
    if side not in scored:
        raise Refusal("pad_sits_out")
    return replace(
        without_unfinished_hundred(pad.draft), cursor=side, overtype=True, kind="deal", score_keys="low"
    )


def _write_off(pad: Pad) -> Draft:
    draft = pad.draft
    if draft.kind == "write_off":
        return pad.moved_on(replace(without_unfinished_hundred(draft), kind="deal"))
    if refusal := write_off_bar(pad.table, pad.position, draft.player or 0):
        raise refusal
    if draft.player is None:
        raise Refusal("pad_player_first")
    return replace(draft, kind="write_off")


def _dealer(pad: Pad, seat: int) -> Draft:
    dealt = replace(pad, draft=replace(pad.draft, dealer=seat)).without_sitter()
    # Whoever sat out until now may be a defender with no score yet.
    return dealt.moved_on(dealt.draft) if dealt.draft.said and not dealt.draft.bidding else dealt.draft


def _new_entry(pad: Pad, kind: Kind) -> Draft:
    old = pad.draft
    blank = fresh_draft(pad.table, old.revision, old.dealer)
    return replace(blank, id=old.id, kind=kind, said=old.said, switched=old.switched, waiting=old.waiting)
