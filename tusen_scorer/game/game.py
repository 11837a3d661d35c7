"""A game: who sat where, how it opened, and the changes that it has had since."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Literal, NamedTuple

from tusen_scorer.scoring.checks import check_start
from tusen_scorer.scoring.entries import Entry, Reseating, moves_dealer
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay, replay
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

from .ancestry import Ancestry
from .change import Act, Change, Choice, Details, Occupant, Starts, note_of
from .erasing import blanked_changes
from .players import Names, Player
from .stamps import new_id, now
from .tree import Tree
from .typed_text import name_key

State = Literal["running", "finished", "set_aside"]
MOST_CHANGES = 50_000


def state_of(details: Details, winners: tuple[int, ...]) -> State:
    """Whether a game is won, left unfinished by its table, or still running."""
    return "finished" if winners else "set_aside" if details.set_aside else "running"


class Originals(NamedTuple):
    """The rules, start and details that a game opened with. Each is None unless the log has changed it."""

    rules: Rules | None = None
    start: Starts | None = None
    details: Details | None = None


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
    """In the order in which they reached this copy. What counts does not depend on that order."""
    originals: Originals = Originals()  # noqa: RUF009
    tree: Tree | None = field(default=None, compare=False, repr=False)
    """Kept only where changes were made apart, since no other game can have versions."""

    @property
    def names(self) -> Names:
        return Names((player.name for player in self.players), self.table.mode)

    @property
    def revision(self) -> int:
        return len(self.changes)

    @property
    def heads(self) -> tuple[str, ...]:
        """The ids of the changes that no other has seen. Two copies with equal heads have equal logs."""
        if self.tree:
            return self.tree.ancestry.heads
        return (self.changes[-1].id,) if self.changes else ()

    def replay(self, earlier: Replay | None = None) -> Replay:
        """Score the game. The rows of an `earlier` replay are reused as far as they still hold."""
        return replay(self.table, self.entries, earlier)

    def is_running(self, earlier: Replay | None = None) -> bool:
        """Whether the game is neither won nor set aside."""
        return state_of(self.details, self.replay(earlier).position.winners) == "running"

    def index_of(self, entry_id: str) -> int | None:
        """An entry's place on the sheet. A deal that two phones both saved is found by either's id."""
        ids = self.tree.twins(entry_id) if self.tree else (entry_id,)
        return next((index for index, entry in enumerate(self.entries) if entry.id in ids), None)

    def changed(self, changes: Iterable[Change], device: str = "") -> Game:
        """The game with more changes, made in turn on this `device`.

        One whose `before` is not how the game stands is refused. Changes that already have their parents
        join the log as they are.
        """
        changes = tuple(changes)
        if changes and all(change.parents is not None for change in changes):
            return with_seats_followed(self, with_log(self.opened(), self.changes + changes))
        game, made = _made_in_turn(self, changes, device)
        if self.tree or any(change.erases_note or change.act is Act.CHOOSE for change in made):
            return with_log(game.opened(), game.changes)
        return game

    def opened(self) -> Game:
        """The game before its first change, but with its present players."""
        rules, start, details = self.originals
        table = replace(self.table, rules=rules or self.table.rules)
        table = replace(table, start=start.by_side) if start else table
        return Game(self.id, self.players, table, details or self.details)

    def with_entries(self, entries: Iterable[Entry], device: str = "") -> Game:
        """The game with checked entries added at its end, each given an id if it has none."""
        dealt, changes = self.table.with_dealers(entries, self.replay().position), []
        for index, (entry, dealer) in enumerate(dealt, start=len(self.entries)):
            kept = replace(pinned(self.table, entry, dealer), id=entry.id or new_id())
            changes.append(
                Change(Act.ADD, None, kept, index, time=entry.time or self.details.started or now())
            )
        return self.changed(changes, device)


def pinned(table: Table, entry: Entry, dealer: int) -> Entry:
    """Among four a stored deal records its dealer, so that a correction cannot change who sat out."""
    return replace(entry, dealer=dealer) if table.mode.has_sitter and moves_dealer(entry) else entry


def present_order(game: Game) -> tuple[int, ...]:
    """The seats clockwise, as the players sit now."""
    orders = [entry.order for entry in game.entries if isinstance(entry, Reseating)]
    return orders[-1] if orders else tuple(game.table.seats)


def with_log(opening: Game, changes: Sequence[Change]) -> Game:
    """The game that follows from an opening and a set of changes. It keeps the opening's list of players.

    A change may be given more than once. One that lacks a parent, or names an unknown entry, is refused.
    """
    ancestry, ids = Ancestry(changes), dict.fromkeys(change.id for change in changes)
    if len(ids) > MOST_CHANGES:
        raise Refusal("too_many_changes", limit=MOST_CHANGES)
    if len(ancestry.order) < len(ids):
        number = next(number for number, key in enumerate(ids, start=1) if key not in ancestry.place)
        raise Refusal("change_out_of_step").at(change=number)
    tree = Tree(opening.table.mode, ancestry)
    if blanked := blanked_changes(tree):
        ancestry = Ancestry([blanked.get(change.id, change) for change in ancestry.order])
        tree = Tree(opening.table.mode, ancestry)
    settings = [change for change in ancestry.order if isinstance(change.after, Rules | Starts | Details)]
    if any(change.erases_note for change in settings):
        opening = replace(opening, details=opening.details._replace(note=""))
    log = ancestry.order if ancestry.is_linear else [ancestry.order[ancestry.place[key]] for key in ids]
    return Game(
        opening.id,
        opening.players,
        _latest_table(opening.table, settings),
        _latest_details(opening.details, settings),
        tuple([row.entry for row in tree.rows if row.entry]),
        tuple(log),
        _originals(opening, settings),
        None if ancestry.is_linear else tree,
    )


def with_seats_followed(earlier: Game, game: Game, known_by: Game | None = None) -> Game:
    """The game with the new player in each seat that has changed hands since an `earlier` copy.

    The copy `known_by` may know that player by a newer name than the log does.
    """
    before, players = occupants_of(earlier), list(game.players)
    there = occupants_of(known_by) if known_by else {}
    for seat, occupant in occupants_of(game).items():
        if occupant != before.get(seat):
            is_known = known_by and occupant == there.get(seat)
            players[seat] = known_by.players[seat] if known_by and is_known else occupant.player
    return replace(game, players=tuple(players))


def _made_in_turn(game: Game, changes: Sequence[Change], device: str) -> tuple[Game, list[Change]]:
    """Apply each change to the game as it stands, and record in it what it was made on."""
    table, details, players, entries = game.table, game.details, list(game.players), list(game.entries)
    ids, heads, made = {entry.id for entry in entries}, game.heads, list[Change]()
    if game.revision + len(changes) > MOST_CHANGES:
        raise Refusal("too_many_changes", limit=MOST_CHANGES)
    notes_taken_off = {
        change.before.id: change.before.note
        for change in game.changes
        if change.after is None and isinstance(change.before, Entry)
    }
    for change in changes:
        before, after, index = change.before, change.after, change.index
        above, below, old_note = "", "", note_of(before)
        is_in_place = change.act is not Act.UNDO or index == len(entries) - 1
        if isinstance(after, Rules) and before == table.rules:
            table = replace(table, rules=after)
        elif isinstance(after, Starts) and before == Starts(table.start):
            table = replace(table, start=after.by_side)
        elif isinstance(after, Occupant) and isinstance(before, Occupant):
            # A player can be renamed or merged since, so `before` is not held against the seat.
            players[after.seat] = after.player
        elif isinstance(after, Details) and before == details:
            details = after
        elif not (isinstance(after, Choice) or (is_in_place and change_entries(entries, ids, change))):
            raise Refusal("change_out_of_step").at(change=game.revision + len(made) + 1)
        elif before is None and isinstance(after, Entry):
            above = entries[index - 1].id if index else ""
            below = entries[index + 1].id if index + 1 < len(entries) else ""
            old_note = notes_taken_off.get(after.id, "")
        elif after is None and isinstance(before, Entry):
            notes_taken_off[before.id] = before.note
        writes_note = after is not None and note_of(after) != old_note
        made.append(
            replace(change, device=device, parents=heads, above=above, below=below, writes_note=writes_note)
        )
        heads = (change.id,)
    opened = _originals(game, made)
    originals = Originals._make(old or new for old, new in zip(game.originals, opened, strict=True))
    log = (*game.changes, *made)
    return Game(game.id, tuple(players), table, details, tuple(entries), log, originals), made


def change_entries(entries: list[Entry], ids: set[str], change: Change) -> bool:
    """Make the change to the list of entries. False if it does not fit."""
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


def _originals(game: Game, changes: Sequence[Change]) -> Originals:
    """Those of the game's rules, start and details that these changes change."""
    kinds = {type(change.after) for change in changes}
    return Originals(
        game.table.rules if Rules in kinds else None,
        Starts(game.table.start) if Starts in kinds else None,
        game.details if Details in kinds else None,
    )


def _latest_details(details: Details, changes: Sequence[Change]) -> Details:
    """The title, note, date and state, each as the last change of it left it."""
    for change in changes:
        if isinstance(before := change.before, Details) and isinstance(after := change.after, Details):
            note = after.note if change.writes_note else details.note
            fields = zip(details, before, after, strict=True)
            details = Details._make(kept if old == new else new for kept, old, new in fields)
            details = details._replace(note=note)
    return details


def _latest_table(table: Table, changes: Sequence[Change]) -> Table:
    """The latest rules and start, unless those rules refuse that start: then the latest two that agree."""
    afters = [change.after for change in reversed(changes)]
    every_rules = [*(after for after in afters if isinstance(after, Rules)), table.rules]
    every_start = [*(after.by_side for after in afters if isinstance(after, Starts)), table.start]
    for start, rules in product(every_start, every_rules):
        with suppress(Refusal):
            latest = replace(table, rules=rules, start=start)
            for side in start:
                check_start(latest, side)
            return latest
    return replace(table, rules=every_rules[0], start=every_start[0])


def occupants_of(game: Game) -> dict[int, Occupant]:
    """Who holds each seat that has changed hands. A change that would seat someone twice is left out."""
    log = game.tree.ancestry.order if game.tree else game.changes
    changes = [(change.before, change.after) for change in log if isinstance(change.after, Occupant)]
    seated = {before.seat: before for before, _ in reversed(changes) if isinstance(before, Occupant)}
    for _, after in changes:
        if isinstance(after, Occupant) and not _sits_elsewhere(after, seated):
            seated[after.seat] = after
    return seated


def _sits_elsewhere(occupant: Occupant, seated: Mapping[int, Occupant]) -> bool:
    player = occupant.player
    return any(
        (player.id and player.id == other.player.id) or name_key(player.name) == name_key(other.player.name)
        for other in seated.values()
        if other.seat != occupant.seat
    )
