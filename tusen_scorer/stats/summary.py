"""One game boiled down to what the history and the statistics need, so that neither replays it."""

from collections import Counter
from typing import NamedTuple

from tusen_scorer.records.change import Details
from tusen_scorer.records.game import Game
from tusen_scorer.records.player import Player
from tusen_scorer.records.stamps import moment
from tusen_scorer.scoring.entries import Deal, WriteOff
from tusen_scorer.scoring.reasons import FALLS, FINES, Rule
from tusen_scorer.scoring.replay import Replay


class Figures(NamedTuple):
    """What one seat did in the counted entries of one game. A write-off is not among the bids."""

    made: tuple[int, ...] = ()
    failed: tuple[int, ...] = ()
    marriages: int = 0
    defended: int = 0
    """Played deals as a defender."""
    defender_points: int = 0
    """Card points and marriages in those deals, unrounded, whether or not they were frozen."""
    barrels: int = 0
    barrels_won: int = 0
    falls: int = 0
    zeros: int = 0
    """Played deals with a count of 0, whether or not the rules tally them."""
    write_offs: int = 0
    fines: int = 0


class Summary(NamedTuple):
    id: str
    players: tuple[Player, ...]
    mode: str
    preset: str
    details: Details
    started_at: float
    """`details.started` in seconds."""
    entries: int
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    figures: tuple[Figures, ...]
    notes: str
    """The entries' notes, for searching."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def state(self) -> str:
        """`finished`, `set_aside` or `running`."""
        return "finished" if self.winners else "set_aside" if self.details.set_aside else "running"


def summarise(game: Game, replay: Replay) -> Summary:
    position = replay.position
    return Summary(
        game.id,
        game.players,
        game.table.mode.value,
        game.table.rules.preset,
        game.details,
        moment(game.details.started) if game.details.started else 0.0,
        len(game.entries),
        position.totals,
        position.winners,
        tuple(figures_of(replay, seat) for seat in game.table.seats),
        "\n".join(entry.note for entry in game.entries if entry.note),
    )


def figures_of(replay: Replay, seat: int) -> Figures:
    made: list[int] = []
    failed: list[int] = []
    counts = Counter(barrels=int(replay.table.opening().standings[seat].on_barrel))
    for row in replay.rows:
        if not row.counted:
            break
        entry = row.entry
        if isinstance(entry, WriteOff):
            counts["write_offs"] += entry.declarer == seat
        elif isinstance(entry, Deal) and seat in row.hands:
            count = row.hands[seat].points
            counts["marriages"] += sum(owner == seat for _, owner in entry.marriages)
            counts["zeros"] += count == 0
            if entry.declarer == seat and entry.bid is not None:
                (made if row.made else failed).append(entry.bid)
            else:
                counts["defended"] += 1
                counts["defender_points"] += count
        for reason in row.reasons[seat]:
            if reason.rule in _COUNTED_AS:
                counts[_COUNTED_AS[reason.rule]] += 1
        counts["barrels_won"] += seat in row.after.winners and row.before.standings[seat].on_barrel
    return Figures(tuple(made), tuple(failed), **counts)


_COUNTED_AS = {
    Rule.BARREL_ARRIVAL: "barrels",
    **dict.fromkeys(FALLS, "falls"),
    **dict.fromkeys(FINES, "fines"),
}
