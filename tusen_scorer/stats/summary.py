"""What the history and the statistics need to know of one game, so that neither has to replay it."""

from base64 import b64encode
from itertools import pairwise
from math import inf
from sys import intern
from typing import Any, NamedTuple
from zlib import crc32

from tusen_scorer.game.change import Act, Details
from tusen_scorer.game.game import Game, state_of
from tusen_scorer.game.players import Names, Player
from tusen_scorer.game.stamps import day_of, moment
from tusen_scorer.scoring.entries import (
    Totals,
    moves_dealer,
)
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.replay import Replay, Row

from .figures import Figures, figures_of
from .race import deficit_of

LONGEST_BREAK = 4 * 3600
"""In seconds. After a longer break between two deals or two games, the table has met again."""
_STEP_LENGTH = 3
_GROWTH = {Act.ADD: 1, Act.REDO: 1, Act.UNDO: -1}


def last_sitting(game: Game) -> tuple[str, float]:
    """When the game was last taken up after a long break, and when its last deal was played.

    The first is ISO 8601, or empty for a game played at one sitting. The second is in seconds.
    A game whose date was changed was played when that date says, whenever its deals were typed in.
    """
    if not game.details.started:
        return "", 0
    resumed, latest = "", moment(game.details.started)
    for at, time in [] if _was_redated(game) else _deal_times(game):
        if at - latest > LONGEST_BREAK:
            resumed = time
        latest = max(latest, at)
    return resumed, latest


def playing_time(game: Game) -> int:
    """The seconds from the game's start to its last deal, less long breaks. 0 if the deals have no times."""
    if not game.details.started or _was_redated(game):
        return 0
    times = [moment(game.details.started), *(at for at, time in _deal_times(game) if time)]
    return round(sum(gap for one, later in pairwise(times) if 0 < (gap := later - one) <= LONGEST_BREAK))


def _was_redated(game: Game) -> bool:
    return any(
        isinstance(change.before, Details) and change.before.started not in ("", game.details.started)
        for change in game.changes
    )


def _deal_times(game: Game) -> list[tuple[float, str]]:
    """When the sheet first grew to each number of deals, oldest first.

    A deal that is undone and retyped was not played again. Only the changes' times are used, since two
    phones may hold the same changes in different orders. An imported deal has no time, and comes first.
    """
    moves = []
    for change in game.changes:
        if change.act in _GROWTH and (entry := change.entry) and moves_dealer(entry):
            time = entry.time if change.act is Act.ADD else change.time
            moves.append((moment(time) if time else -inf, _GROWTH[change.act], time))
    times: list[tuple[float, str]] = []
    deals = 0
    for at, growth, time in sorted(moves):
        if (deals := deals + growth) > len(times):
            times.append((at, time))
    return times


class Result(NamedTuple):
    """How a game ended or stands, with one total for each side. `winners` are sides."""

    names: Names
    totals: tuple[int, ...]
    winners: tuple[int, ...]


class Summary(NamedTuple):
    """One game in brief. `totals`, `winners` and `figures` are by seat: each partner has the pair's."""

    id: str
    players: tuple[Player, ...]
    mode: str
    preset: str
    details: Details
    started_at: float
    """`started` in seconds, or 0 for a game with no date."""
    entries: int
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    figures: tuple[Figures, ...]
    notes: str
    """The entries' notes, for searching."""
    deals: int = 0
    """How many deals were played or written off, up to the win."""
    first_entry_at: float = 0
    last_entry_at: float = 0
    """When the earliest and the latest entry were added, in seconds. 0 with no entries."""
    resumed: str = ""
    """When the game was last taken up after a long break, in ISO 8601. Empty if it never was."""
    ended_at: float = 0
    """When its last deal was played, in seconds."""
    totals_rows: int = 0
    """How many rows of totals it has, up to the win."""
    from_paper: bool = False
    """Whether it began with totals or tallies from paper."""
    comeback: int = 0
    """The furthest that its one winner was ever behind the leader."""
    disputed: bool = False
    """Whether a merge left another version of the game, and nobody has chosen between them yet."""
    seconds: int = 0
    """How long it was played for, as far as its deals' times tell."""
    course: str = ""
    """A short code for each entry that changed the totals. By these, two copies of a game are recognised."""
    earlier_days: tuple[str, ...] = ()
    """The days that it had before it was redated."""
    device: str = ""
    """The device that its first entry was made on. Empty if that came from a file or an older version."""

    def seat_of(self, player_id: str) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.id == player_id), None)

    @property
    def started(self) -> str:
        """When the game began, in ISO 8601. Empty for a game that has no date."""
        return self.details.started

    @property
    def day(self) -> str:
        """The day that it began, as `2019-04-20`, or empty."""
        return self.started and day_of(self.started).isoformat()

    @property
    def age(self) -> tuple[bool, float, float, str]:
        """A key that sorts games oldest first, with the undated before all others.

        It rests on stored data alone, so every copy of an archive has the same order.
        """
        return bool(self.started), self.started_at, self.first_entry_at, self.id

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def result(self) -> Result:
        """The names, totals and winners as the sheet has them, with a pair as one side."""
        mode = Mode(self.mode)
        winners = tuple(seat for seat in self.winners if seat < mode.sides)
        return Result(Names(self.names, mode), self.totals[: mode.sides], winners)

    @property
    def totals_only(self) -> bool:
        """Whether the game is only a result or running totals, and so says nothing about its deals."""
        return self.totals_rows > 0 and not self.deals

    @property
    def state(self) -> str:
        """`finished`, `set_aside` or `running`."""
        return state_of(self.details, self.winners)


_EARLIER_DAYS = Summary._fields.index("earlier_days") - len(Summary._fields)


def summarise(game: Game, replay: Replay) -> Summary:
    from tusen_scorer.game.merging import has_other_version  # Slow to load, and a start seldom needs it.

    position, table = replay.position, game.table
    added = [moment(change.time) for change in game.changes if change.act is Act.ADD]
    return Summary(
        game.id,
        game.players,
        game.table.mode.value,
        game.table.rules.preset,
        game.details,
        moment(game.details.started) if game.details.started else 0.0,
        len(game.entries),
        table.by_seat(position.totals),
        table.seats_of(position.winners),
        tuple(figures_of(replay, seat) for seat in game.table.seats),
        "\n".join(entry.note for entry in game.entries if entry.note),
        replay.deals,
        min(added, default=0),
        max(added, default=0),
        *last_sitting(game),
        sum(row.counted and isinstance(row.entry, Totals) for row in replay.rows),
        any(map(any, table.start)),
        deficit_of(replay),
        has_other_version(game, undecided=True),
        playing_time(game),
        "".join(map(_step, (row for row in replay.rows if row.after.totals != row.before.totals))),
        _earlier_days(game),
        _first_device(game),
    )


def steps_in(course: str) -> list[str]:
    """The codes in a summary's `course`."""
    return [course[start : start + _STEP_LENGTH] for start in range(0, len(course), _STEP_LENGTH)]


def _step(row: Row) -> str:
    """The code of a row's changes to the totals. It is the same in any order of the columns."""
    changes = sorted(
        after - before for after, before in zip(row.after.totals, row.before.totals, strict=True)
    )
    return b64encode(crc32(repr(changes).encode()).to_bytes(4)).decode()[:_STEP_LENGTH]


def _earlier_days(game: Game) -> tuple[str, ...]:
    befores = (change.before for change in game.changes) if game.originals.details else ()
    times = {details.started for details in befores if isinstance(details, Details)} - {""}
    now = {day_of(game.details.started)} if game.details.started else set()
    return tuple(sorted(day.isoformat() for day in set(map(day_of, times)) - now))


def summary_from_row(*row: Any) -> Summary:
    """A summary back from JSON, which has made lists of its tuples."""
    game_id, players, mode, preset, details, started_at, entries, totals, winners, figures, *rest = row
    rest[_EARLIER_DAYS] = tuple(rest[_EARLIER_DAYS])
    return Summary(
        game_id,
        tuple(Player(intern(player_id), intern(name)) for player_id, name in players),
        intern(mode),
        intern(preset),
        Details(*details),
        started_at,
        entries,
        tuple(totals),
        tuple(winners),
        tuple(Figures(tuple(made), tuple(failed), *counts) for made, failed, *counts in figures),
        *rest,
    )


def _first_device(game: Game) -> str:
    """By the order that every phone gives the changes, and not the one in which they arrived here."""
    log = game.tree.ancestry.order if game.tree else game.changes
    return next((change.device for change in log if change.entry), "")
