"""A game: who sat where, how it opened, and its append-only list of changes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from tusen_scorer.scoring.entries import Entry, Reseating, moves_dealer
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay, replay
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

from .change import Act, Change, Details, Occupant, Starts
from .gc_pause import gc_paused
from .players import Names, Player
from .stamps import new_id, now

State = Literal["running", "finished", "set_aside"]


def state_of(details: Details, winners: tuple[int, ...]) -> State:
    """Whether a game is won, left unfinished by its table, or still running."""
    return "finished" if winners else "set_aside" if details.set_aside else "running"


@dataclass(frozen=True, slots=True)
class Game:
    """One game of Tusen. `players`, `table`, `details` and `entries` are as its changes have left them.

    Make one with `Game(id, players, table, details)`, which has no entries, and go on with `changed`.
    """

    id: str
    players: tuple[Player, ...]
    table: Table
    details: Details
    entries: tuple[Entry, ...] = ()
    changes: tuple[Change, ...] = ()

    @property
    def names(self) -> Names:
        return Names((player.name for player in self.players), self.table.mode)

    @property
    def revision(self) -> int:
        return len(self.changes)

    def replay(self, earlier: Replay | None = None) -> Replay:
        """Score the game. The rows of an `earlier` replay are reused as far as they still hold."""
        with gc_paused():
            return replay(self.table, self.entries, earlier)

    def is_running(self, earlier: Replay | None = None) -> bool:
        """Whether the game is neither won nor set aside."""
        return state_of(self.details, self.replay(earlier).position.winners) == "running"

    def index_of(self, entry_id: str) -> int | None:
        return next((index for index, entry in enumerate(self.entries) if entry.id == entry_id), None)

    def changed(self, changes: Iterable[Change]) -> Game:
        """The game with more changes. One whose `before` is not how the game stands is refused."""
        table, details, entries, log = self.table, self.details, list(self.entries), list(self.changes)
        players = list(self.players)
        ids = {entry.id for entry in entries}
        for change in changes:
            log.append(change)
            if isinstance(change.after, Rules) and change.before == table.rules:
                table = replace(table, rules=change.after)
            elif isinstance(change.after, Starts) and change.before == Starts(table.start):
                table = replace(table, start=change.after.by_side)
            elif isinstance(change.after, Occupant) and isinstance(change.before, Occupant):
                # A player can be renamed or merged since, so `before` is not held against the seat.
                players[change.after.seat] = change.after.player
            elif isinstance(change.after, Details) and change.before == details:
                details = change.after
            elif not _change_entries(entries, ids, change):
                raise Refusal("change_out_of_step").at(change=len(log))
        return Game(self.id, tuple(players), table, details, tuple(entries), tuple(log))

    def opened(self) -> Game:
        """The game before its first change, but with its present players."""
        return opening_of(self, self.changes)

    def with_entries(self, entries: Iterable[Entry]) -> Game:
        """The game with checked entries added at its end, each given an id if it has none."""
        dealt, changes = self.table.with_dealers(entries, self.replay().position), []
        for index, (entry, dealer) in enumerate(dealt, start=len(self.entries)):
            kept = replace(pinned(self.table, entry, dealer), id=entry.id or new_id())
            changes.append(
                Change(Act.ADD, None, kept, index, time=entry.time or self.details.started or now())
            )
        return self.changed(changes)


def opening_of(game: Game, changes: Iterable[Change]) -> Game:
    """`game` with no entries, and with the rules, start and details that these changes began from."""
    befores = [change.before for change in changes]
    rules = next((each for each in befores if isinstance(each, Rules)), game.table.rules)
    details = next((each for each in befores if isinstance(each, Details)), game.details)
    start = next((each.by_side for each in befores if isinstance(each, Starts)), game.table.start)
    return Game(game.id, game.players, replace(game.table, rules=rules, start=start), details)


def with_log(opening: Game, changes: Iterable[Change]) -> Game:
    """A stored game from its opening and its log. Its own list of players stands over those in the log."""
    return replace(opening.changed(changes), players=opening.players)


def pinned(table: Table, entry: Entry, dealer: int) -> Entry:
    """Among four a stored deal records its dealer, so that a correction cannot change who sat out."""
    return replace(entry, dealer=dealer) if table.mode.has_sitter and moves_dealer(entry) else entry


def _change_entries(entries: list[Entry], ids: set[str], change: Change) -> bool:
    before, after, index = change.before, change.after, change.index
    if before is None and isinstance(after, Entry):
        if after.id in ids or not 0 <= index <= len(entries):
            return False
        entries.insert(index, after)
        ids.add(after.id)
    elif not (0 <= index < len(entries) and entries[index] == before):
        return False
    elif after is None:
        ids.remove(entries.pop(index).id)
    elif isinstance(after, Entry) and after.id == entries[index].id:
        entries[index] = after
    else:
        return False
    return True


def present_order(game: Game) -> tuple[int, ...]:
    """The seats clockwise, as the players sit now."""
    orders = [entry.order for entry in game.entries if isinstance(entry, Reseating)]
    return orders[-1] if orders else tuple(game.table.seats)
