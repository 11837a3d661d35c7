"""Telling that two entries are the same, whichever tiles or file they came by."""

import hashlib
import json
from typing import assert_never

from tusen_scorer.scoring.counting import hands_in, reaches
from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Entry,
    Played,
    Redeal,
    Reseating,
    SaidDeal,
    Totals,
    WriteOff,
)
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

_PLAIN_TABLES = {mode: Table(mode, Rules()) for mode in Mode}


def digest(data: object) -> str:
    """An id that depends on nothing but the data."""
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:20]


def essence(table: Table, entry: Entry) -> tuple[object, ...]:
    """What an entry says, equal for two entries that were only typed in different ways.

    Fingerprints and old merged logs rest on it, so it must never change for an entry of any release.
    """
    note, dealer = " ".join(entry.note.split()), entry.dealer or 0
    match entry:
        case Redeal():
            return "redeal", note
        case Adjustment():
            return "adjustment", note, entry.player, entry.points
        case WriteOff():
            return "write_off", note, entry.declarer, entry.bid, table.sitter(dealer)
        case Deal():
            cards = tuple((seat, hand.cards) for seat, hand in hands_in(entry, table.playing(dealer)).items())
            made, talon = None if has_idle_ruling(table, entry) else entry.made, tuple(sorted(entry.talon))
            return "deal", note, entry.declarer, entry.bid, cards, entry.marriages, made, entry.dark, talon
        case SaidDeal():
            scores = [
                score or None if side == table.sitter(dealer) else score
                for side, score in enumerate(entry.scores)
            ]
            made = None if has_idle_ruling(table, entry) else entry.made
            return (
                "said",
                note,
                entry.declarer,
                entry.bid,
                tuple(scores),
                made,
                entry.dark,
                table.sitter(dealer),
            )
        case Totals():
            return "totals", note, entry.totals, entry.final, entry.winner
        case Reseating():
            return "seats", note, entry.order
        case _:
            assert_never(entry)


def said(mode: Mode, entry: Entry) -> tuple[object, ...]:
    """An entry's essence without its note, and whatever the house rules. Merging compares entries by it."""
    kind, _note, *rest = essence(_PLAIN_TABLES[mode], entry)
    return kind, *rest


def has_idle_ruling(table: Table, deal: Played) -> bool:
    """Whether the deal has a "made" or "failed" that only repeats what its count says."""
    if deal.made is None or deal.declarer is None or deal.bid is None:
        return False
    side = table.side_of(deal.declarer)
    hand = hands_in(deal, [side], table.rules).get(side)
    return hand is not None and deal.made == reaches(hand.points, deal.bid, table.rules)
