"""What each key does to the draft, on the card pad and on the quick pad.

Every function here is pure. It gives the next draft, or raises a `Refusal` that says why the key cannot be
taken just now.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import assert_never

from tusen_scorer.game.typed_text import clean_note
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.counting import marriage_points
from tusen_scorer.scoring.needs import write_off_bar
from tusen_scorer.scoring.refusal import Refusal

from . import keys
from .draft import Draft, emptied
from .pad import Pad
from .typed_number import TypedNumber

_MAY_BE_A_HUNDRED = ("10", "11", "12")
_NumberKey = keys.Digit | keys.Hundred | keys.Next | keys.Erase | keys.Marriage | keys.Score | keys.ScorePage


def after_key(pad: Pad, key: keys.Edit) -> Draft:  # noqa: C901 (one short case for each key)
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
        case keys.Tile(side):
            return _tile(pad, pad.table.side_of(side))
        case keys.Points(counts):
            return _recounted(pad, counts)
        case keys.WriteOff():
            return _write_off(pad)
        case keys.Switch():
            return _switched(pad)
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
            return with_dealer(pad, dealer)
        case keys.NewEntry(kind):
            return replace(emptied(draft, pad.table), kind=kind, said=draft.said, switched=draft.switched)
        case _:
            return _number_key(pad, key)


def step_back(pad: Pad) -> Draft | None:
    """The draft with its last step taken off, or None if it holds nothing.

    Undo uses this where the real taps are not known: after a restart, or in a deal that came off the sheet.
    """
    draft = pad.draft
    if draft.kind == "adjustment":
        if draft.amount:
            return after_key(pad, keys.Erase())
        return None if draft.player is None else replace(draft, player=None)
    if draft.bidding and draft.player is not None and draft.bid is not None:
        return _bid(pad, draft.bid)
    if draft.kind == "write_off":
        return _write_off(pad)
    if draft.made is not None and not draft.said:
        return replace(draft, made=None)
    if draft.typed:
        return _erase_score(pad) if draft.said else _erase_points(pad)
    if draft.talon:
        return replace(draft, talon=())
    if draft.marriages:
        return replace(draft, marriages=draft.marriages[:-1])
    if draft.bid is not None:
        return replace(draft, bid=None, bidding=True, made=None, cursor=None, time="")
    return emptied(draft, pad.table) if draft.begun or draft.note or draft.dark else None


def with_dealer(pad: Pad, seat: int) -> Draft:
    """The draft with another dealer. Among four, the old and the new sitter lose what was given for them."""
    draft = replace(pad.draft, dealer=None if seat == pad.position.dealer else seat)
    sitter = pad.table.sitter(seat)
    if sitter == pad.sitter or draft.kind not in ("deal", "write_off"):
        return draft
    marriages = tuple(marriage for marriage in draft.marriages if marriage[1] != sitter)
    draft = replace(_without_numbers(draft, sitter, pad.sitter), marriages=marriages, marriage_for=None)
    if draft.player == sitter:
        draft = replace(draft, player=None, bidding=True, kind="deal", made=None)
    return draft if draft.bidding else _moved_on(pad, draft)


def under_new_rules(pad: Pad) -> Draft:
    """The draft after a change of house rules, which may ask for other scores than before."""
    draft = pad.draft
    if not draft.said or draft.kind != "deal" or draft.bidding:
        return draft
    if not pad.table.scores_talon:
        draft = _without_numbers(draft, pad.sitter)
    return _moved_on(pad, draft) if draft.cursor is None or draft.cursor == pad.sitter else draft


# The declarer, the bid, and the keys that both pads have


def _player(pad: Pad, seat: int | None) -> Draft:
    """Choose the declarer. What was entered for "the declarer" or "a defender" must fit the new one.

    The old declarer's marriages move along. The numbers of the two are taken off, and asked for again.
    """
    draft, adjusts = pad.draft, pad.draft.kind == "adjustment"
    if seat not in (pad.sides if adjusts else (*pad.seats, None)):
        raise Refusal("pad_no_such_seat", limit=len(pad.sides if adjusts else pad.seats))
    if adjusts or seat == draft.player:
        return replace(draft, player=seat)
    if seat is not None and seat == pad.sitter:
        raise Refusal("pad_sits_out")
    old, new = pad.declarer, None if seat is None else pad.table.side_of(seat)
    if new != old:
        draft = _without_numbers(draft, old, new)
    if new is not None:
        marriages = tuple((suit, new if owner == old else owner) for suit, owner in draft.marriages)
        draft = replace(draft, marriages=marriages)
    return replace(draft, player=seat, made=None, kind="deal")


def _bid(pad: Pad, bid: int) -> Draft:
    draft = pad.draft
    if draft.player is None:
        raise Refusal("pad_player_first")
    made = draft.made if bid == draft.bid else None
    draft = replace(_without_unfinished_hundred(draft), bid=bid, bidding=False, made=made, marriage_for=None)
    return _moved_on(pad, draft)


def _tile(pad: Pad, side: int) -> Draft:
    scored = pad.sides if pad.draft.said and pad.table.scores_talon else pad.playing
    if side not in scored:
        raise Refusal("pad_sits_out")
    draft = _without_unfinished_hundred(pad.draft)
    return replace(draft, cursor=side, overtype=True, marriage_for=side, kind="deal", score_keys="low")


def _write_off(pad: Pad) -> Draft:
    draft = pad.draft
    if draft.kind == "write_off":
        return _moved_on(pad, replace(_without_unfinished_hundred(draft), kind="deal"))
    if refusal := write_off_bar(pad.table, pad.position, draft.player or 0):
        raise refusal
    if draft.player is None:
        raise Refusal("pad_player_first")
    return replace(draft, kind="write_off")


def _switched(pad: Pad) -> Draft:
    """The deal on the other pad. On the way to the quick pad, card points take in their marriages."""
    draft = _without_unfinished_hundred(pad.draft)
    if draft.said:
        draft = _without_numbers(draft, pad.sitter)
    else:
        scores = tuple(
            (side, str(int(digits) + marriage_points(draft.marriages, side, pad.table.rules)))
            for side, digits in draft.typed
        )
        draft = replace(draft, typed=scores, marriages=(), talon=())
    draft = replace(draft, said=not draft.said, switched=True, made=None, marriage_for=None)
    return draft if draft.bidding else _moved_on(pad, draft)


def _number_key(pad: Pad, key: _NumberKey) -> Draft:
    draft = pad.draft
    if draft.kind == "adjustment":
        return _amount_key(draft, key)
    if draft.kind != "deal":
        raise Refusal("pad_no_points")
    if draft.bidding:
        raise Refusal("pad_player_first" if draft.player is None else "pad_bid_first")
    return _quick_key(pad, key) if draft.said else _card_key(pad, key)


def _amount_key(draft: Draft, key: _NumberKey) -> Draft:
    amount = TypedNumber(draft.amount)
    if isinstance(key, keys.Erase):
        if not draft.amount:
            raise Refusal("pad_nothing_to_erase")
        return replace(draft, amount=amount.erased().text)
    if not isinstance(key, keys.Digit):
        raise Refusal("pad_no_such_key")
    if not (amount := amount.with_digit(key.value)).value:
        raise Refusal("pad_amount_first")
    return replace(draft, amount=amount.text)


def _moved_on(pad: Pad, draft: Draft) -> Draft:
    """The draft with its cursor on the next side that needs a number, or on none."""
    pad = pad.with_draft(draft)
    # The last side to be left without card points has the rest of the pack.
    waiting = pad.unscored if draft.said else pad.untyped[:-1]
    return replace(draft, cursor=next(iter(waiting), None), overtype=False, hundred=False, score_keys="low")


def _with_digits(draft: Draft, side: int, digits: str) -> Draft:
    """The draft with this side's number as the last one typed, or without it if `digits` is empty."""
    others = tuple(number for number in draft.typed if number[0] != side)
    return replace(
        draft,
        typed=(*others, (side, digits)) if digits else others,
        overtype=False,
        marriage_for=side if side == draft.marriage_for else None,
    )


def _without_numbers(draft: Draft, *sides: int | None) -> Draft:
    draft = _without_unfinished_hundred(draft)
    return replace(draft, typed=tuple(number for number in draft.typed if number[0] not in sides))


def _without_unfinished_hundred(draft: Draft) -> Draft:
    if draft.hundred and draft.cursor is not None:
        return replace(_with_digits(draft, draft.cursor, ""), hundred=False)
    return draft


def _side_to_erase(draft: Draft) -> int:
    if not draft.typed:
        raise Refusal("pad_nothing_to_erase")
    return (
        draft.cursor if draft.cursor is not None and draft.cursor in dict(draft.typed) else draft.typed[-1][0]
    )


# The quick pad, which takes each score as the table says it


def _quick_key(pad: Pad, key: _NumberKey) -> Draft:
    match key:
        case keys.Score(points):
            return _moved_on(pad, _with_digits(pad.draft, _asked_side(pad), str(points)))
        case keys.ScorePage(page):
            return replace(pad.draft, score_keys=page)
        case keys.Digit(digit):
            return _score_digit(pad, digit)
        case keys.Next():
            if _asked_side(pad) in pad.unscored:
                raise Refusal("pad_score_first")
            return _moved_on(pad, pad.draft)
        case keys.Erase():
            return _erase_score(pad)
        case keys.Marriage():
            raise Refusal("pad_marriages_are_in")
        case keys.Hundred():
            raise Refusal("pad_no_such_key")
        case _:
            assert_never(key)


def _asked_side(pad: Pad) -> int:
    if pad.draft.cursor is None:
        raise Refusal("pad_all_scored")
    return pad.draft.cursor


def _score_digit(pad: Pad, digit: str) -> Draft:
    """A score ends by itself only when no further digit could belong to it."""
    draft, side, highest = pad.draft, _asked_side(pad), pad.table.highest_bid
    digits = TypedNumber(dict(draft.typed).get(side, ""), draft.overtype).with_digit(digit).text
    if int(digits) > highest:
        raise Refusal("score_too_high", score=int(digits), limit=highest)
    draft = replace(_with_digits(draft, side, digits), score_keys="digits")
    return _moved_on(pad, draft) if digits == "0" or int(digits) * 10 > highest else draft


def _erase_score(pad: Pad) -> Draft:
    """Take a digit off the score that is being typed, or else take off the last whole score."""
    draft, side = pad.draft, _side_to_erase(pad.draft)
    if side == draft.cursor and not draft.overtype:
        return _with_digits(draft, side, dict(draft.typed)[side][:-1])
    return _moved_on(pad, _with_digits(draft, side, ""))


# The card pad, which takes card points and marriages


def _card_key(pad: Pad, key: _NumberKey) -> Draft:
    match key:
        case keys.Digit(digit):
            return _points_digit(pad, digit)
        case keys.Hundred():
            if pad.draft.cursor is None:
                raise Refusal("pad_all_typed")
            return replace(_with_digits(pad.draft, pad.draft.cursor, "1"), hundred=True)
        case keys.Next():
            return _next_pile(pad)
        case keys.Erase():
            return _erase_points(pad)
        case keys.Marriage(suit):
            return _marriage(pad, suit)
        case keys.Score() | keys.ScorePage():
            raise Refusal("pad_no_such_key")
        case _:
            assert_never(key)


def _points_digit(pad: Pad, digit: str) -> Draft:
    """Two digits end a number, since most piles are worth under 100. A lone 0 does too."""
    draft = pad.draft
    if draft.cursor is None:
        return _read_as_three_digits(draft, digit)
    digits = TypedNumber(dict(draft.typed).get(draft.cursor, ""), draft.overtype).with_digit(digit).text
    waits = draft.hundred or (draft.cursor == pad.declarer and digits in _MAY_BE_A_HUNDRED)
    draft = _with_digits(draft, draft.cursor, digits)
    return _moved_on(pad, draft) if digits == "0" or len(digits) >= (3 if waits else 2) else draft


def _read_as_three_digits(draft: Draft, digit: str) -> Draft:
    """A digit too many shows that one number was 100 or more: 1 0 5 is 105, and 1 4 0 2 0 is 140 and 20."""
    if not draft.typed:
        raise Refusal("pad_all_typed")
    (last, ending), readings = draft.typed[-1], []
    if _begins_a_hundred(ending):
        readings.append(_with_digits(draft, last, ending + digit))
    for first, beginning in draft.typed[-2:-1]:
        rest = ending[1:] + digit
        if _begins_a_hundred(beginning) and len(rest) <= 2 and rest == str(int(rest)):
            shifted = _with_digits(_with_digits(draft, first, beginning + ending[0]), last, rest)
            readings.append(replace(shifted, cursor=last if len(rest) == 1 and rest != "0" else None))
    if len(readings) != 1:
        raise Refusal("pad_which_hundred" if readings else "pad_all_typed")
    return readings[0]


def _begins_a_hundred(digits: str) -> bool:
    return len(digits) == 2 and digits[0] == "1"


def _next_pile(pad: Pad) -> Draft:
    """End the number, or with none typed leave this side to have the rest."""
    draft = pad.draft
    if draft.hundred:
        raise Refusal("pad_hundred_unfinished")
    if draft.cursor is None:
        raise Refusal("pad_all_typed")
    if draft.cursor in pad.untyped[:-1]:
        return replace(draft, cursor=pad.untyped[pad.untyped.index(draft.cursor) + 1], marriage_for=None)
    return _moved_on(pad, draft)


def _erase_points(pad: Pad) -> Draft:
    draft, side = pad.draft, _side_to_erase(pad.draft)
    left = dict(draft.typed)[side][:-1]
    of_three = bool(left) and (len(left) == 2 or draft.hundred)
    return replace(_with_digits(draft, side, left), cursor=side, hundred=of_three)


def _recounted(pad: Pad, counts: Mapping[int, int]) -> Draft:
    """Take card points from a recount. Where they leave one side out, it gets the rest."""
    draft = _without_unfinished_hundred(pad.draft)
    if len(counts) >= len(pad.playing) - 1:
        draft = replace(draft, typed=())
    for side, points in counts.items():
        draft = _with_digits(draft, side, str(points))
    return _moved_on(pad, replace(draft, kind="deal", marriage_for=None))


def _marriage(pad: Pad, suit: str) -> Draft:
    """Give the suit to the side whose tile was just tapped, or take it from there. A tile counts once.

    Otherwise the suit goes to the declarer, then to each defender in turn, and then to nobody.
    """
    draft, owners = pad.draft, dict(pad.draft.marriages)
    holder = owners.pop(suit, None)
    turns: list[int | None] = [None, *([] if pad.declarer is None else [pad.declarer]), *pad.defenders]
    if draft.marriage_for is not None:
        owner = None if holder == draft.marriage_for else draft.marriage_for
    else:
        owner = turns[(turns.index(holder) + 1) % len(turns)]
    if owner is not None:
        owners[suit] = owner
    marriages = tuple((name, owners[name]) for name in MARRIAGE_POINTS if name in owners)
    return replace(draft, marriages=marriages, marriage_for=None)
