"""One game as a race: each total deal by deal, what befell the players, and where it turned."""

from typing import Literal, NamedTuple

from tusen_scorer.scoring.reasons import FALLS, FINES, Rule
from tusen_scorer.scoring.replay import Replay, Row

Event = Literal["barrel", "fall", "fine", "reset"]

_EVENTS: dict[Rule, Event] = {
    Rule.BARREL_ARRIVAL: "barrel",
    **dict.fromkeys(FALLS, "fall"),
    **dict.fromkeys(FINES, "fine"),
    Rule.DUMP_TRUCK: "reset",
}


class Mark(NamedTuple):
    number: int
    seat: int
    event: Event


class TurningPoint(NamedTuple):
    """The row from which the winner led to the end or, for one who was never behind, pulled away most."""

    row: Row
    seat: int
    took_lead: bool
    deficit: int
    """The furthest that the winner was ever behind the leader."""


class Race(NamedTuple):
    totals: tuple[tuple[int, ...], ...]
    """By seat: the opening total, and then the total after each counted entry."""
    marks: tuple[Mark, ...]


def race_of(replay: Replay) -> Race:
    rows = [row for row in replay.rows if row.counted]
    totals = [replay.table.opening().totals, *(row.after.totals for row in rows)]
    marks = [
        Mark(row.number, seat, _EVENTS[reason.rule])
        for row in rows
        for seat, reasons in enumerate(row.reasons)
        for reason in reasons
        if reason.rule in _EVENTS
    ]
    return Race(tuple(zip(*totals, strict=True)), tuple(marks))


def turning_point(replay: Replay) -> TurningPoint | None:
    """None unless the game has one winner."""
    if len(replay.position.winners) != 1:
        return None
    (seat,) = replay.position.winners
    rows = [row for row in replay.rows if row.counted]

    def lead(totals: tuple[int, ...]) -> int:
        return totals[seat] - max(total for other, total in enumerate(totals) if other != seat)

    leads = [lead(row.before.totals) for row in rows]
    if min(leads) < 0:
        last_behind = max(index for index, each in enumerate(leads) if each <= 0)
        return TurningPoint(rows[last_behind], seat, True, -min(leads))
    best = max(rows, key=lambda row: lead(row.after.totals) - lead(row.before.totals))
    return TurningPoint(best, seat, False, 0)
