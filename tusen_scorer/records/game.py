"""A game: who sat where, how it opened, and its append-only list of changes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tusen_scorer.scoring.entries import Entry, moves_dealer
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay, replay
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

from .change import Act, Change, Details
from .player import Player
from .stamps import new_id, now


@dataclass(frozen=True, slots=True)
class Game:
    """`table`, `details` and `entries` are as the changes have left them.

    Make one with `Game(id, players, table, details)`, which has no entries, and go on with `changed`.
    """

    id: str
    players: tuple[Player, ...]
    table: Table
    details: Details
    entries: tuple[Entry, ...] = ()
    changes: tuple[Change, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def revision(self) -> int:
        return len(self.changes)

    def replay(self, earlier: Replay | None = None) -> Replay:
        return replay(self.table, self.entries, earlier)

    def index_of(self, entry_id: str) -> int | None:
        return next((index for index, entry in enumerate(self.entries) if entry.id == entry_id), None)

    def changed(self, changes: Iterable[Change]) -> Game:
        """The game with more changes. One whose `before` is not how the game stands is refused."""
        rules, details, entries, log = self.table.rules, self.details, list(self.entries), list(self.changes)
        ids = {entry.id for entry in entries}
        for change in changes:
            log.append(change)
            if isinstance(change.after, Rules) and change.before == rules:
                rules = change.after
            elif isinstance(change.after, Details) and change.before == details:
                details = change.after
            elif not _change_entries(entries, ids, change):
                raise Refusal("change_out_of_step").at(change=len(log))
        table = self.table if rules is self.table.rules else replace(self.table, rules=rules)
        return Game(self.id, self.players, table, details, tuple(entries), tuple(log))

    def opened(self) -> Game:
        """The game before its first change."""
        return opening_of(self, self.changes)

    def with_entries(self, entries: Iterable[Entry]) -> Game:
        """The game with checked entries added at its end, each given an id if it has none."""
        dealer = self.replay().position.dealer
        changes = []
        for index, entry in enumerate(entries, start=len(self.entries)):
            dealer = dealer if entry.dealer is None else entry.dealer
            kept = replace(pinned(self.table, entry, dealer), id=entry.id or new_id())
            changes.append(
                Change(Act.ADD, None, kept, index, time=entry.time or self.details.started or now())
            )
            dealer = self.table.left_of(dealer) if moves_dealer(entry) else dealer
        return self.changed(changes)


def opening_of(game: Game, changes: Iterable[Change]) -> Game:
    """`game` with no entries, and with the rules and details that these changes began from."""
    befores = [change.before for change in changes]
    rules = next((each for each in befores if isinstance(each, Rules)), game.table.rules)
    details = next((each for each in befores if isinstance(each, Details)), game.details)
    return Game(game.id, game.players, replace(game.table, rules=rules), details)


def pinned(table: Table, entry: Entry, dealer: int) -> Entry:
    """Among four a stored deal records its dealer, so that a correction cannot change who sat out."""
    return replace(entry, dealer=dealer) if table.mode is Mode.FOUR and moves_dealer(entry) else entry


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
