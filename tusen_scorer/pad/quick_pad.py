"""The keys of the quick pad, which takes each score as the table says it.

Each function gives the next draft, or raises a `Refusal` that says why the key cannot be taken.
"""

from dataclasses import replace

from tusen_scorer.scoring.counting import marriage_points
from tusen_scorer.scoring.refusal import Refusal

from .draft import Draft
from .state import PadState, with_digits, without_unfinished_hundred

NOTHING_BUT_NO_ZERO = 2
"""The score for a trick that was worth too little to be written down: it rounds to 0, and is no zero."""


def score(pad: PadState, points: int) -> Draft:
    return pad.moved_on(with_digits(pad.draft, _asked(pad), str(points)))


def digit(pad: PadState, typed: str) -> Draft:
    """A score ends by itself only when no further digit could belong to it."""
    draft, side = pad.draft, _asked(pad)
    digits = ("" if draft.overtype else dict(draft.typed).get(side, "")) + typed
    if int(digits) > pad.table.highest_bid:
        raise Refusal("score_too_high", score=int(digits), limit=pad.table.highest_bid)
    draft = replace(with_digits(draft, side, digits), score_keys="digits")
    return pad.moved_on(draft) if digits == "0" or int(digits) * 10 > pad.table.highest_bid else draft


def next_side(pad: PadState) -> Draft:
    if _asked(pad) in pad.unscored:
        raise Refusal("pad_score_first")
    return pad.moved_on(pad.draft)


def erase(pad: PadState) -> Draft:
    """Take a digit off the score that is being typed, or else take back the last whole score."""
    draft, typed = pad.draft, dict(pad.draft.typed)
    if not typed:
        raise Refusal("pad_nothing_to_erase")
    if draft.cursor is not None and draft.cursor in typed and not draft.overtype:
        return with_digits(draft, draft.cursor, typed[draft.cursor][:-1])
    side = draft.cursor if draft.cursor is not None and draft.cursor in typed else draft.typed[-1][0]
    return pad.moved_on(with_digits(draft, side, ""))


def switched(pad: PadState) -> Draft:
    """The deal on the other pad, with its numbers. On the way to this one they take in their marriages."""
    draft = without_unfinished_hundred(pad.draft)
    if draft.said:
        draft = draft if pad.sitter is None else with_digits(draft, pad.sitter, "")
    else:
        scores = tuple(
            (side, str(int(digits) + marriage_points(draft.marriages, side, pad.table.rules)))
            for side, digits in draft.typed
        )
        draft = replace(draft, typed=scores, marriages=(), talon=())
    draft = replace(draft, said=not draft.said, switched=True, made=None)
    return draft if draft.bidding else pad.moved_on(draft)


def _asked(pad: PadState) -> int:
    if pad.draft.cursor is None:
        raise Refusal("pad_all_scored")
    return pad.draft.cursor
