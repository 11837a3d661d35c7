"""Checking the running totals that a table wrote on paper against the computed ones."""

from collections.abc import Iterable
from typing import NamedTuple

from tusen_scorer.scoring.reasons import Reason
from tusen_scorer.scoring.replay import Replay


class PaperRow(NamedTuple):
    """The totals written in one row of a sheet, by side, after this many entries."""

    row: int
    entries: int
    totals: tuple[int | None, ...]


class WrongTotal(NamedTuple):
    seat: int
    written: int
    before: int
    computed: int
    reasons: tuple[Reason, ...]


class Slip(NamedTuple):
    """The first row where the paper went wrong. `entry` is 0 for a row above the first entry."""

    row: int
    entry: int
    totals: tuple[WrongTotal, ...]


def first_slip(replay: Replay, paper: Iterable[PaperRow]) -> Slip | None:
    for row, entries, totals in paper:
        before, after = (replay.position_before(index).totals for index in (max(entries - 1, 0), entries))
        wrong = tuple(
            WrongTotal(
                seat,
                written,
                before[seat],
                after[seat],
                replay.rows[entries - 1].reasons[seat] if entries else (),
            )
            for seat, written in enumerate(totals)
            if written is not None and written != after[seat]
        )
        if wrong:
            return Slip(row, entries, wrong)
    return None
