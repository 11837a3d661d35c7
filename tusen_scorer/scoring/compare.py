"""Two replays of one game side by side: before and after a correction, or under other rules."""

from typing import NamedTuple

from .reasons import SETBACKS, Flag, Reason
from .replay import Replay
from .table import Position


class Setback(NamedTuple):
    """A fine, a fall or a reset, and whom it hit in which entry."""

    number: int
    seat: int
    reason: Reason


class Comparison(NamedTuple):
    """`vanished` is numbered as in `before`; `appeared`, `flagged` and `parts_at` as in `after`."""

    before: Replay
    after: Replay
    parts_at: int | None
    """The first entry after which the totals or the winners differ; a new entry, if it changes them."""
    appeared: tuple[Setback, ...]
    vanished: tuple[Setback, ...]
    flagged: tuple[tuple[int, Flag], ...]
    """The flags that only `after` has, each with its entry's number."""


def compare(before: Replay, after: Replay) -> Comparison:
    """Entries are matched by id, so that inserting or removing one does not make the later ones new."""
    old, new = _setbacks(before), _setbacks(after)
    results = {row.entry.id: row.after for row in before.rows}
    doubts = {(row.entry.id, flag.doubt) for row in before.rows for flag in row.flags}
    return Comparison(
        before,
        after,
        next(
            (row.number for row in after.rows if _part(results.get(row.entry.id, row.before), row.after)),
            None,
        ),
        tuple(setback for key, setback in new.items() if key not in old),
        tuple(setback for key, setback in old.items() if key not in new),
        tuple(
            (row.number, flag)
            for row in after.rows
            for flag in row.flags
            if (row.entry.id, flag.doubt) not in doubts
        ),
    )


def _part(one: Position, other: Position) -> bool:
    return (one.totals, one.winners) != (other.totals, other.winners)


def _setbacks(replay: Replay) -> dict[tuple[str, int, str], Setback]:
    return {
        (row.entry.id, seat, reason.rule): Setback(row.number, seat, reason)
        for row in replay.rows
        for seat, reasons in enumerate(row.reasons)
        for reason in reasons
        if reason.rule in SETBACKS
    }
