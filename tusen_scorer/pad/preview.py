"""From the draft on the pad to its entry and what that would do, and from an entry back to a draft."""

from dataclasses import replace
from typing import Any, NamedTuple, assert_never

from tusen_scorer.scoring.cards import PACK_POINTS
from tusen_scorer.scoring.checks import breach, check_entry
from tusen_scorer.scoring.counting import marriage_points, reaches
from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Entry,
    Redeal,
    Reseating,
    SaidDeal,
    Totals,
    WriteOff,
)
from tusen_scorer.scoring.needs import cards_needed
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Row, play
from tusen_scorer.scoring.table import HIGHEST_PLAIN_BID

from .draft import Draft
from .pad import Pad

_STILL_TO_COME = ("points_missing", "score_missing", "made_missing")


class DraftPreview(NamedTuple):
    """What saving the draft would do. It has a `row` if it can be saved, and a `refusal` if impossible."""

    row: Row | None = None
    refusal: Refusal | None = None
    miss: int = 0
    """By how much the card points miss the pack, when everyone's are typed."""
    cards_needed: int | None = None
    """For the bid, with the marriages so far. None if the whole pack would not do."""
    lacks_marriage: bool = False
    """The bid is over 120 and the declarer has no marriage: the likeliest slip."""
    if_made: Row | None = None
    if_failed: Row | None = None
    """The two ways that a deal as said can be saved, once its scores are in."""

    @property
    def may_be_said(self) -> bool:
        """Whether the numbers cannot be card points, and so may well be scores as the table said them."""
        return self.refusal is not None and self.refusal.code in ("points_over_pack", "points_miss_pack")


def preview_of(pad: Pad, as_written: bool = False) -> DraftPreview:
    """Play the draft's entry without storing it. With `as_written`, what the house rules forbid passes."""
    draft, preview = pad.draft, DraftPreview()
    if draft.kind == "deal" and not draft.said and draft.player is not None and draft.bid is not None:
        preview = DraftPreview(
            cards_needed=cards_needed(pad.table, draft.bid, draft.marriages, draft.player),
            lacks_marriage=draft.bid > HIGHEST_PLAIN_BID
            and not marriage_points(draft.marriages, pad.table.side_of(draft.player)),
        )
    if (entry := _entry_of(pad)) is None:
        return preview
    try:
        if isinstance(entry, SaidDeal) and entry.declarer is not None:
            made, failed = (_played(pad, _ruled(pad, entry, answer), as_written) for answer in (True, False))
            preview = preview._replace(if_made=made, if_failed=failed)
        return preview._replace(row=_played(pad, entry, as_written))
    except Refusal as refusal:
        if refusal.code in _STILL_TO_COME:
            return preview
        total = sum(int(digits) for _, digits in draft.typed)
        miss = total - PACK_POINTS if refusal.code == "points_miss_pack" else 0
        return preview._replace(refusal=refusal, miss=miss)


def entry_to_save(pad: Pad, preview: DraftPreview, made: bool | None = None) -> Entry:
    """The entry that Save stores, or with `made` the one that Made or Failed does.

    While there is none, a `Refusal` says what is missing or wrong.
    """
    draft = pad.draft
    if row := preview.row if made is None else preview.if_made if made else preview.if_failed:
        return row.entry
    if preview.refusal:
        raise preview.refusal
    if draft.kind == "adjustment":
        raise Refusal("pad_amount_first")
    if draft.bidding:
        raise Refusal("pad_player_first" if draft.player is None else "pad_bid_first")
    if preview.row:
        raise Refusal("pad_no_such_key")
    if draft.said:
        raise Refusal("pad_made_or_failed" if preview.if_made else "pad_score_first")
    raise Refusal("pad_hundred_unfinished" if draft.hundred else "pad_points_first")


def breach_of(pad: Pad) -> Refusal | None:
    """What the house rules forbid in the deal so far, even if it is not complete."""
    draft = pad.draft
    if draft.kind == "write_off" and draft.player is not None and draft.bid is not None:
        return breach(pad.table, WriteOff(declarer=draft.player, bid=draft.bid))
    if draft.said:
        scores = tuple(int(digits) for _, digits in draft.typed)
        return breach(pad.table, SaidDeal(bid=draft.bid, dark=draft.dark, scores=scores))
    deal = Deal(bid=draft.bid, dark=draft.dark, points=(), marriages=draft.marriages, talon=draft.talon)
    return breach(pad.table, deal)


def _played(pad: Pad, entry: Entry, as_written: bool) -> Row:
    check_entry(pad.table, pad.dealer, entry, as_written)
    return play(pad.table, pad.position, entry)


def _ruled(pad: Pad, deal: SaidDeal, made: bool) -> SaidDeal:
    """The deal with the answer Made or Failed.

    It is left out where the declarer's own score says the same, so that correcting the score is enough.
    """
    score = None if pad.declarer is None else deal.scores[pad.declarer]
    as_counted = score is not None and reaches(score, deal.bid or 0, pad.table.rules) == made
    return replace(deal, made=None if as_counted and deal.made != made else made)


def _entry_of(pad: Pad) -> Entry | None:
    draft = pad.draft
    common: dict[str, Any] = {"id": draft.id, "dealer": draft.dealer, "note": draft.note, "time": draft.time}
    if draft.kind == "redeal":
        return Redeal(**common)
    if draft.kind == "adjustment":
        if draft.player is None or not draft.amount:
            return None
        return Adjustment(player=draft.player, points=int(draft.amount) * (-1 if draft.fine else 1), **common)
    if draft.bidding:
        return None
    if draft.kind == "write_off" and draft.player is not None and draft.bid is not None:
        return WriteOff(declarer=draft.player, bid=draft.bid, **common)
    typed = dict(draft.typed)
    numbers = tuple(int(typed[side]) if side in typed else None for side in pad.table.sides)
    common |= {"declarer": draft.player, "bid": draft.bid, "made": draft.made, "dark": draft.dark}
    if draft.said:
        return None if draft.cursor in pad.unscored else SaidDeal(scores=numbers, **common)
    # A lone 1 is the start of a number, since no cards add up to it.
    if draft.hundred or (draft.cursor is not None and not draft.overtype and typed.get(draft.cursor) == "1"):
        return None
    return Deal(points=numbers, marriages=draft.marriages, talon=draft.talon, **common)


def draft_of(entry: Entry, revision: int) -> Draft:
    """The draft that gives this entry again, for Undo and for a correction. Totals and seats have none."""
    draft = Draft(entry.id, revision, dealer=entry.dealer, bidding=False, note=entry.note, time=entry.time)
    match entry:
        case Redeal():
            return replace(draft, kind="redeal")
        case Adjustment():
            amount = str(abs(entry.points))
            return replace(
                draft, kind="adjustment", player=entry.player, amount=amount, fine=entry.points < 0
            )
        case WriteOff():
            return replace(draft, kind="write_off", player=entry.declarer, bid=entry.bid)
        case Deal() | SaidDeal():
            draft = replace(draft, player=entry.declarer, bid=entry.bid, made=entry.made, dark=entry.dark)
            if isinstance(entry, SaidDeal):
                return replace(draft, typed=_typed(entry.scores), said=True)
            return replace(draft, typed=_typed(entry.points), marriages=entry.marriages, talon=entry.talon)
        case Totals() | Reseating():
            raise ValueError(f"The pad cannot hold {entry}")
        case _:
            assert_never(entry)


def _typed(numbers: tuple[int | None, ...]) -> tuple[tuple[int, str], ...]:
    return tuple((side, str(number)) for side, number in enumerate(numbers) if number is not None)
