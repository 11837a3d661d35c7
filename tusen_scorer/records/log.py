"""Reading a game's log: what can be redone, what is corrected, and what can be taken back."""

from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.rules import Rules

from .change import Act, Change
from .game import Game


def redoable(game: Game) -> Entry | None:
    """The entry that Redo would bring back. Any other change of the entries ends the run of undos."""
    redone = 0
    for change in reversed(game.changes):
        if change.act is Act.REDO:
            redone += 1
        elif change.act is Act.UNDO:
            if not redone:
                return change.entry
            redone -= 1
        elif change.entry and change.act is not Act.NOTE:
            break
    return None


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
        if stands or (change.act is Act.ADD and undone.get(entry.id, entry) != entry):
            marked.add(entry.id)
    return marked


def reversal(game: Game, change: Change, reason: str = "") -> Change | None:
    """The change that takes back a correction or a change of rules.

    None if it is of another kind, already taken back, or overtaken by a later change of the same thing.
    """
    if change.act not in (Act.CORRECT, Act.NOTE, Act.RULES) or change.id in taken_back(game):
        return None
    index: int | None = 0
    if isinstance(change.after, Rules):
        stands = change.after == game.table.rules
    elif change.entry is None:
        return None
    elif change.after is None:
        stands, index = game.index_of(change.entry.id) is None, _old_place(game, change)
    else:
        index = game.index_of(change.entry.id)
        stands = index is not None and game.entries[index] == change.after
    if not stands or index is None:
        return None
    return Change(Act.TAKE_BACK, change.after, change.before, index, reason, reverts=change.id)


def _old_place(game: Game, removal: Change) -> int:
    """Where a removed entry belongs now, among all the entries that the game has ever had."""
    order: list[str] = []
    present: list[str] = []
    for change in game.changes:
        if (entry := change.entry) is None:
            continue
        if change.after is None:
            del present[change.index]
        elif change.before is None:
            present.insert(change.index, entry.id)
            if change.act is not Act.TAKE_BACK or entry.id not in order:
                order = [each for each in order if each != entry.id]
                following = present[change.index + 1 : change.index + 2]
                order.insert(order.index(following[0]) if following else len(order), entry.id)
    earlier = order[: order.index(removal.entry.id)] if removal.entry else []
    return len(set(earlier) & set(present))
