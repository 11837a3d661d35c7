"""Merging copies of one game, and the versions that remain where they disagree.

A merge is the union of two sets of changes. `tree` derives the sheet from that set, so neither the order
of merges nor their repetition matters.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from tusen_scorer.scoring.checks import MOST_ENTRIES, check_start
from tusen_scorer.scoring.entries import Entry, Totals
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import replay
from tusen_scorer.scoring.rules import Rules

from .ancestry import Ancestry
from .change import Act, Change, Choice, Details, Starts
from .essence import essence, said
from .game import Game, pinned, with_log, with_seats_followed
from .stamps import moment, new_id
from .tree import End, Node, Rival, Tree, Write
from .typed_text import clean_names


def merge(mine: Game, theirs: Game) -> Game:
    """`mine` with every change of `theirs`, which is another copy of the same game.

    The id and the players are those of `mine`, but for a seat that changed hands in `theirs`. If nothing
    is new, `mine` itself comes back. A result that no game file could hold is refused.
    """
    if mine.table.mode != theirs.table.mode:
        raise Refusal("change_out_of_step")
    return _union(mine, _joined_opening(mine, theirs), _new_to(mine, theirs.changes), theirs)


def merged_if_sound(mine: Game, theirs: Game) -> Game | None:
    """The merge of two copies, or None if it is refused, as when it has too many entries."""
    with suppress(Refusal):
        return merge(mine, theirs)
    return None


def receive(game: Game, changes: Iterable[Change]) -> tuple[Game, list[Change]]:
    """The game with changes that came singly and in any order, and those that must wait for a parent."""
    if not (new := _new_to(game, changes)):
        return game, []
    ancestry = Ancestry([*game.changes, *new])
    waiting = [change for change in new if change.id not in ancestry.place]
    return _union(game, game.opened(), _new_to(game, ancestry.order)), waiting


def holds_all(game: Game, other: Game) -> bool:
    """Whether a game has every change of another copy."""
    return {change.id for change in game.changes}.issuperset(other.heads)


def taken_off(mine: Game, merged: Game) -> list[Entry]:
    """The entries of one's own sheet that a merge has taken off it. A corrected entry is still there."""
    mode, kept = mine.table.mode, {entry.id for entry in merged.entries}
    gone = [entry for entry in mine.entries if entry.id not in kept]
    if merged.tree:
        gone = [entry for entry in gone if not kept & merged.tree.twins(entry.id)]
    own = {entry.id for entry in mine.entries}
    arrived = Counter(said(mode, entry) for entry in merged.entries if gone and entry.id not in own)
    missing = []
    for entry in gone:
        arrived[value := said(mode, entry)] -= 1
        if arrived[value] < 0:
            missing.append(entry)
    return missing


def as_undo_left_it(game: Game, entry_id: str) -> Game | None:
    """The game as it was just after an entry was undone, if another phone's deals have put it back since."""
    moves = (Act.ADD, Act.UNDO, Act.REDO)
    changes = (change for change in reversed(game.changes) if change.act in moves)
    last = next((change for change in changes if change.entry and change.entry.id == entry_id), None)
    if not (game.tree and last and last.act is Act.UNDO) or game.index_of(entry_id) is None:
        return None
    seen = [change for change in game.changes if change is last or game.tree.ancestry.saw(last, change)]
    return with_log(game.opened(), seen)


def _new_to(game: Game, changes: Iterable[Change]) -> list[Change]:
    known = {change.id: change for change in game.changes}
    return [change for change in changes if known.get(change.id) != change]


def _union(mine: Game, opening: Game, new: Sequence[Change], theirs: Game | None = None) -> Game:
    if not new and opening == mine.opened():
        return mine
    merged = with_seats_followed(mine, with_log(opening, [*mine.changes, *new]), theirs)
    clean_names(merged.names)
    for start in merged.table.start:
        check_start(merged.table, start)
    if len(merged.entries) > MOST_ENTRIES:
        raise Refusal("too_many_entries", limit=MOST_ENTRIES)
    return mine if merged == mine else merged


def _joined_opening(mine: Game, theirs: Game) -> Game:
    """One opening from two, whichever is given first. They differ if each phone began the game by itself.

    It has the earlier date, and any title or note that is given. A bare result says nothing of the rules.
    """
    own, other = mine.opened(), theirs.opened()
    if (own.table, own.details) == (other.table, other.details):
        return own
    tables = [game.opened().table for game in (mine, theirs) if not _is_bare_result(game)]
    table = max(tables or [own.table, other.table], key=lambda table: (repr(table.rules), table.start))
    # A sheet seldom names its first dealer, and then has seat 0.
    table = replace(table, first_dealer=max(own.table.first_dealer, other.table.first_dealer))
    one, two = own.details, other.details
    started = min(filter(None, (one.started, two.started)), key=lambda time: (moment(time), time), default="")
    details = Details(
        max(one.title, two.title), max(one.note, two.note), started, one.set_aside | two.set_aside
    )
    return Game(own.id, own.players, table, details)


def _is_bare_result(game: Game) -> bool:
    entries = [entry for change in game.changes if (entry := change.entry)]
    return bool(entries) and all(isinstance(entry, Totals) and entry.final for entry in entries)


# Versions


class Version(NamedTuple):
    """The sheet as it would be if one disagreement between two phones were settled the other way."""

    entries: tuple[Entry, ...]
    parts_at: int
    """The index of the first entry in which it differs from the sheet that counts."""
    passed_over: bool
    """Whether someone who had all of this version has made a choice."""
    choice: Choice
    counting_choice: Choice
    """What to choose in order to take it, and in order to keep the sheet that counts."""
    author: Change
    counting_author: Change
    """The change with which it parts from the sheet that counts, and that sheet's own change there."""


def choosing(choice: Choice) -> Change:
    """The change that makes a version count, or confirms the one that does."""
    return Change(Act.CHOOSE, None, choice)


def has_other_version(game: Game, undecided: bool = False) -> bool:
    """Whether the game has another version, or with `undecided` one that nobody has passed over."""
    return any(other_versions(game, undecided))


def other_versions(game: Game, undecided: bool = False) -> Iterator[Version]:
    """Those that differ in one entry from the top of the sheet down, then those that played on otherwise."""
    if game.tree and game.tree.ends:
        yield from _other_entries(game.tree, undecided)
        yield from _other_ends(game, game.tree, undecided)


def merge_news(game: Game, device: str) -> Literal["undecided", "chosen", "taken_off"] | None:
    """What a phone must be told of a game that it shares, so that no deal leaves its sheet unnoticed.

    That is an undecided version. Or, since its own last change, another phone has chosen a version that is
    not this one's, or has undone or removed an entry that this one had.
    """
    if has_other_version(game, undecided=True):
        return "undecided"
    own = next((at for at in range(game.revision, 0, -1) if game.changes[at - 1].device == device), 0)
    since = game.changes[own:] if own else ()
    chose = any(change.act is Act.CHOOSE for change in since)
    if chose and any(version.counting_author.device != device for version in other_versions(game)):
        return "chosen"
    gone = {entry.id for change in since if change.after is None and (entry := change.entry)}
    if game.tree:
        gone = {twin for entry_id in gone for twin in game.tree.twins(entry_id)}
    had = (entry.id for change in game.changes[:own] if gone and (entry := change.entry))
    return (
        "taken_off" if any(game.index_of(entry_id) is None for entry_id in gone.intersection(had)) else None
    )


def _other_entries(tree: Tree, undecided: bool) -> Iterator[Version]:
    last = tree.ends[0].node
    for node in last.path():
        counting, *rivals = tree.rivals(node)
        choices = (write.change for write in node.writes if write.change.act is Act.CHOOSE)
        for rival, passed_over in _with_verdicts(tree, rivals, choices, undecided):
            rows = tree.sheet(last, (node, rival))
            pairs = enumerate(zip(rows, tree.rows, strict=False))
            shorter = min(len(rows), len(tree.rows))
            if rows != tree.rows:
                yield Version(
                    _entries_of(rows),
                    next((index for index, (one, other) in pairs if one != other), shorter),
                    passed_over,
                    Choice(entries=(rival.change.id,)),
                    Choice(entries=(counting.change.id,)),
                    rival.author,
                    counting.author,
                )


def _other_ends(game: Game, tree: Tree, undecided: bool) -> Iterator[Version]:
    counting, *others = tree.ends
    onward = _next_nodes(tree.ends) if others else {}
    rivals = [
        end
        for end in others
        if end.node is not counting.node
        and all(tree.ancestry.saw(end.change, node.writes[0].change) for node in onward.get(end.node, ()))
    ]
    choices = (change for change in tree.choices if isinstance(change.after, Choice) and change.after.end)
    sheets: list[list[object]] = []
    for end, passed_over in _with_verdicts(tree, rivals, choices, undecided):
        sheets = sheets or [[said(tree.mode, entry) for entry in game.entries]]
        entries = _entries_of(rows := tree.sheet(end.node))
        sheet: list[object] = [said(tree.mode, entry) for entry in entries]
        if sheet in sheets or _is_result_of(game, entries):
            continue
        pairs = enumerate(zip(sheet, sheets[0], strict=False))
        at = next((index for index, (one, other) in pairs if one != other), min(len(sheet), len(sheets[0])))
        if at == len(sheet) and not _had_seen(tree, end.change, game.entries[at]):
            continue  # It has only not got as far.
        sheets.append(sheet)
        yield Version(
            entries,
            at,
            passed_over,
            Choice(end.change.id),
            Choice(counting.change.id),
            rows[at].author if at < len(rows) else end.author,
            tree.rows[at].author if at < len(tree.rows) else counting.author,
        )


def _with_verdicts(
    tree: Tree, rivals: Sequence[Rival], choices: Iterable[Change], undecided: bool
) -> list[tuple[Rival, bool]]:
    """Each rival, and whether one of the choices passed it over. Those that are undecided come first."""
    choices = list(choices) if rivals else []
    verdicts = [(rival, any(tree.ancestry.saw(one, rival.change) for one in choices)) for rival in rivals]
    return sorted((pair for pair in verdicts if not (undecided and pair[1])), key=lambda pair: pair[1])


def _next_nodes(ends: Sequence[End]) -> dict[Node, set[Node]]:
    """For each node, those of its children that lead to one of these ends."""
    onward: dict[Node, set[Node]] = {}
    for end in ends:
        for node in end.node.upwards():
            if node.parent is None or node in onward.setdefault(node.parent, set()):
                break
            onward[node.parent].add(node)
    return onward


def _had_seen(tree: Tree, change: Change, entry: Entry) -> bool:
    return any(tree.ancestry.saw(change, placing) for placing in tree.placings(entry.id))


def _entries_of(rows: Iterable[Write]) -> tuple[Entry, ...]:
    return tuple([row.entry for row in rows if row.entry])


def _is_result_of(game: Game, entries: Sequence[Entry]) -> bool:
    """Whether the entries are one row of final totals that only repeats how a longer game ended."""
    if len(entries) != 1 or len(game.entries) < 2 or not isinstance(entries[0], Totals):
        return False
    return entries[0].final and replay(game.table, entries).position.totals == game.replay().position.totals


# Entries that come with no log


def with_sheet(game: Game, entries: Sequence[Entry], device: str = "") -> Game:
    """The game with the entries of a file that has no log, and so cannot say what is newer.

    Entries that it has or once had add nothing. Those that go on from its sheet are appended, and others
    are taken as played apart on another phone from where they differ.
    """
    pairs = enumerate(zip(game.entries, entries, strict=False))
    differing = (at for at, pair in pairs if len({said(game.table.mode, entry) for entry in pair}) > 1)
    shared = next(differing, min(len(entries), len(game.entries)))
    game = _with_first_notes(game, entries[:shared], device)
    if shared == len(entries) or _once_had(game, entries):
        return game
    rest = [replace(entry, id="") for entry in entries[shared:]]
    if shared == len(game.entries) and not _once_had(game, entries[: shared + 1]):
        return game.with_entries(rest, device)
    above = game.entries[:shared][-1:]
    placings = (change for change in game.changes if change.entry and change.entry.id == above[0].id)
    log = (next(placings),) if above else ()
    fork = replace(game, entries=game.entries[:shared], changes=log, tree=None)
    return game.changed(fork.with_entries(rest, device).changes[len(log) :])


def corrected_to(game: Game, entries: Sequence[Entry], reason: str = "", device: str = "") -> Game:
    """The game with the corrections that give it these entries. Those that agree are left alone."""
    table = game.table
    entries = [pinned(table, entry, dealer) for entry, dealer in table.with_dealers(entries)]
    had, wanted = ([essence(table, entry) for entry in sheet] for sheet in (game.entries, entries))
    changes: list[Change] = []
    # From the end, so that no change moves the entries of those that follow it in the log.
    for kind, start, end, new_start, new_end in reversed(SequenceMatcher(None, had, wanted).get_opcodes()):
        if kind != "equal":
            changes += _replacing(game.entries[start:end], entries[new_start:new_end], start, reason)
    return game.changed(changes, device) if changes else game


def once_stood_as(stored: Game, other: Game) -> bool:
    """Whether `stored` has, or at some time has had, the rules, start and entries of `other`."""
    opening, afters = stored.opened().table, [change.after for change in stored.changes]
    every_rules = [opening.rules, *(after for after in afters if isinstance(after, Rules))]
    return (
        stored.table.mode == other.table.mode
        and Starts(other.table.start) in [Starts(opening.start), *afters]
        and not all(rules.differences(other.table.rules) for rules in every_rules)
        and _once_had(stored, other.entries)
    )


def past_states(game: Game) -> Iterator[Game]:
    """The game as it stood before each change that did more than add an entry, as that change saw it."""
    ancestry = game.tree.ancestry if game.tree else Ancestry(game.changes)
    for change in ancestry.order:
        if change.act not in (Act.ADD, Act.REDO, Act.CHOOSE):
            yield with_log(game.opened(), [seen for seen in ancestry.order if ancestry.saw(change, seen)])


def _with_first_notes(game: Game, entries: Sequence[Entry], device: str) -> Game:
    """The game with the notes of these equal entries, on those of its own that have never had one."""
    noted = {change.entry.id for change in game.changes if change.writes_note and change.entry}
    changes = [
        Change(Act.NOTE, own, replace(own, note=other.note), index)
        for index, (own, other) in enumerate(zip(game.entries, entries, strict=False))
        if other.note and not own.note and own.id not in noted
    ]
    return game.changed(changes, device) if changes else game


def _once_had(game: Game, entries: Sequence[Entry]) -> bool:
    """Whether some path of the tree has these entries, notes apart, each as its node has once been."""
    tree = game.tree or Tree(game.table.mode, Ancestry(game.changes))

    def has_been(node: Node, entry: Entry) -> bool:
        values = (write.entry and said(tree.mode, write.entry) for write in node.writes)
        return said(tree.mode, entry) in values

    # Each node to visit comes with the numbers of entries that can have been matched above it.
    due = [(tree.root, {0})]
    while due:
        last, counts = due.pop()
        for node in (last, *last.gap):
            if len(entries) in counts:
                return True
            may_skip = node.is_inserted or not node.writes or not all(write.entry for write in node.writes)
            matched = {count + 1 for count in counts if has_been(node, entries[count])}
            counts = matched | counts if may_skip else matched
        if len(entries) in counts:
            return True
        due += [(child, counts) for child in last.children if counts]
    return False


def _replacing(old: Sequence[Entry], new: Sequence[Entry], start: int, reason: str) -> Iterator[Change]:
    """A file with no note on a row does not erase the stored one."""
    for index, (before, entry) in enumerate(zip(old, new, strict=False), start):
        if (
            after := replace(entry, id=before.id, time=before.time, note=entry.note or before.note)
        ) != before:
            yield Change(Act.CORRECT, before, after, index, reason)
    for before in old[len(new) :]:
        yield Change(Act.CORRECT, before, None, start + len(new), reason)
    for index, after in enumerate(new[len(old) :], start + len(old)):
        yield Change(Act.CORRECT, None, replace(after, id=new_id()), index, reason)
