"""Reading a game's log: what can be redone, what is corrected, and what can be taken back."""

from dataclasses import replace

from tusen_scorer.scoring.entries import Entry

from .change import Act, Change, Starts, Subject
from .game import Game, occupants_of

_REVERSIBLE = (Act.CORRECT, Act.NOTE, Act.RULES, Act.SEAT, Act.START)


def redoable(game: Game) -> Entry | None:
    """The entry that Redo would bring back. A correction or a choice ends the run of undos."""
    redone = 0
    for change in reversed(game.changes):
        if change.act is Act.REDO:
            redone += 1
        elif change.act is Act.UNDO:
            if not redone:
                return change.entry if _can_follow(game, change) else None
            redone -= 1
        elif change.act is Act.CHOOSE or (change.entry and change.act is not Act.NOTE):
            break
    return None


def _can_follow(game: Game, undo: Change) -> bool:
    """After a merge the sheet may not be as an undo left it."""
    return bool(undo.entry and game.index_of(undo.entry.id) is None) and undo.index == len(game.entries)


def taken_back(game: Game) -> set[str]:
    return {change.reverts for change in game.changes if change.reverts}


def corrected(game: Game) -> set[str]:
    """The ids of entries with a correction that stands, or that were undone and saved differently."""
    gone = taken_back(game)
    undone: dict[str, Entry] = {}
    marked = set()
    for change in game.changes:
        if (entry := change.entry) is None:
            continue
        if change.act is Act.UNDO:
            undone[entry.id] = entry
        stands = change.act is Act.CORRECT and change.after is not None and change.id not in gone
        if stands or (change.act is Act.ADD and _differ(undone.get(entry.id, entry), entry)):
            marked.add(entry.id)
    return marked


def _differ(one: Entry, other: Entry) -> bool:
    return one is not other and replace(one, note=other.note, time=other.time) != other


def reversal(game: Game, change: Change, reason: str = "") -> Change | None:
    """The change that takes back a correction, or a change of rules, start or player.

    None if it is of another kind, already taken back, or overtaken by a later change of the same thing.
    An erased note is gone from the log, and so cannot come back.
    """
    if change.act not in _REVERSIBLE or change.id in taken_back(game):
        return None
    way = _way_back(game, change)
    return Change(Act.TAKE_BACK, *way, reason, reverts=change.id) if way and way[0] != way[1] else None


def _way_back(game: Game, change: Change) -> tuple[Subject | None, Subject | None, int] | None:
    """The subject as it is, as it would be again, and its place. A note and a score are taken back apart."""
    before, after = change.before, change.after
    if (entry := change.entry) is None:
        return (after, before, 0) if after in _standing(game) else None
    if (index := game.index_of(entry.id)) is None:
        return (None, before, _old_place(game, entry.id)) if after is None else None
    present = game.entries[index]
    if present == after:
        return present, before, index
    if not (isinstance(before, Entry) and isinstance(after, Entry)):
        return None
    if change.act is Act.NOTE and present.note == after.note:
        return present, replace(present, note=before.note), index
    if before.note == after.note and replace(after, note=present.note) == present:
        return present, replace(before, note=present.note), index
    return None


def _standing(game: Game) -> list[Subject]:
    """The rules, the start and each seat's last new player, as they are now."""
    return [game.table.rules, Starts(game.table.start), *occupants_of(game).values()]


def _old_place(game: Game, entry_id: str) -> int:
    """Where a removed entry belongs now, among all the entries that the game has ever had."""
    order: list[str] = []
    known: set[str] = set()
    for change in game.tree.ancestry.order if game.tree else game.changes:
        if change.before is None and (entry := change.entry):
            if entry.id in known:
                # One that comes back between its old neighbours, as by Redo, keeps its place.
                at = order.index(entry.id)
                if change.above in ("", *order[:at]) and change.below in ("", *order[at:]):
                    continue
                order.remove(entry.id)
            known.add(entry.id)
            order.insert(order.index(change.below) if change.below in known else len(order), entry.id)
    return len({entry.id for entry in game.entries}.intersection(order[: order.index(entry_id)]))
