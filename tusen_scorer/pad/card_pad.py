"""The keys of the card pad, which takes card points and marriages.

Each function gives the next draft, or raises a `Refusal` that says why the key cannot be taken.
"""

from collections.abc import Mapping
from dataclasses import replace

from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.refusal import Refusal

from .draft import Draft
from .state import PadState, with_digits, without_unfinished_hundred

_MAY_GO_ON = ("10", "11", "12")


def digit(pad: PadState, typed: str) -> Draft:
    """Two digits end a number, since most piles are worth under 100. A lone 0 does too."""
    draft = pad.draft
    if draft.cursor is None:
        return _read_as_three_digits(pad, typed)
    digits = ("" if draft.overtype else dict(draft.typed).get(draft.cursor, "")) + typed
    waits = draft.hundred or (draft.cursor == pad.declarer and digits in _MAY_GO_ON)
    draft = with_digits(draft, draft.cursor, digits)
    return pad.moved_on(draft) if digits == "0" or len(digits) >= (3 if waits else 2) else draft


def _read_as_three_digits(pad: PadState, typed: str) -> Draft:
    """A digit too many shows that one number was 100 or more: 1 0 5 is 105, and 1 4 0 2 0 is 140 and 20."""
    draft, readings = pad.draft, []
    if not draft.typed:
        raise Refusal("pad_all_typed")
    last, ending = draft.typed[-1]
    if _begins_a_hundred(ending):
        readings.append(with_digits(draft, last, ending + typed))
    for first, beginning in draft.typed[-2:-1]:
        rest = ending[1:] + typed
        if _begins_a_hundred(beginning) and len(rest) <= 2 and rest == str(int(rest)):
            shifted = with_digits(with_digits(draft, first, beginning + ending[0]), last, rest)
            readings.append(replace(shifted, cursor=last if len(rest) == 1 and rest != "0" else None))
    if len(readings) != 1:
        raise Refusal("pad_which_hundred" if readings else "pad_all_typed")
    return readings[0]


def _begins_a_hundred(digits: str) -> bool:
    return len(digits) == 2 and digits[0] == "1"


def hundred(pad: PadState) -> Draft:
    draft = pad.draft
    if draft.cursor is None:
        raise Refusal("pad_all_typed")
    return replace(with_digits(draft, draft.cursor, "1"), hundred=True)


def next_side(pad: PadState) -> Draft:
    """End the number, or with none typed leave this side to have the rest."""
    draft = pad.draft
    if draft.hundred:
        raise Refusal("pad_hundred_unfinished")
    if draft.cursor is None:
        raise Refusal("pad_all_typed")
    if draft.cursor in pad.untyped[:-1]:
        return replace(draft, cursor=pad.untyped[pad.untyped.index(draft.cursor) + 1])
    return pad.moved_on(draft)


def erase(pad: PadState) -> Draft:
    draft, typed = pad.draft, dict(pad.draft.typed)
    if not typed:
        raise Refusal("pad_nothing_to_erase")
    side = draft.cursor if draft.cursor is not None and draft.cursor in typed else draft.typed[-1][0]
    left = typed[side][:-1]
    of_three = bool(left) and (len(left) == 2 or draft.hundred)
    return replace(with_digits(draft, side, left), cursor=side, hundred=of_three)


def recounted(pad: PadState, counts: Mapping[int, int]) -> Draft:
    """Take card points from a recount. Where they leave one side out, it gets the rest."""
    draft = without_unfinished_hundred(pad.draft)
    if len(counts) >= len(pad.playing) - 1:
        draft = replace(draft, typed=())
    for side, points in counts.items():
        draft = with_digits(draft, side, str(points))
    return pad.moved_on(replace(draft, kind="deal"))


def marriage(pad: PadState, suit: str) -> Draft:
    """Give the suit to the side whose tile was just chosen, or take it from there.

    With no tile chosen it goes to the declarer, then to each defender in turn, and then to nobody.
    """
    draft, owners = pad.draft, dict(pad.draft.marriages)
    holder = owners.pop(suit, None)
    turns: list[int | None] = [None, *([] if pad.declarer is None else [pad.declarer]), *pad.defenders]
    if draft.overtype:
        owner = None if holder == draft.cursor else draft.cursor
    else:
        owner = turns[(turns.index(holder) + 1) % len(turns)]
    if owner is not None:
        owners[suit] = owner
    return replace(draft, marriages=tuple((each, owners[each]) for each in MARRIAGE_POINTS if each in owners))
