"""The sheet of a game, derived from the set of its changes alone.

Every entry that was ever saved is a node. One that was added at the end hangs under the node before it, so
two phones that play on differently make two branches. One that was inserted lies in the gap after a node.
The same deal saved at the same place is one node, and so is a deal that is undone and saved again.

A sheet is the path from the root to an end. Saving, undoing and choosing each leave an end, and close the
one that they went on from. Of the ends that stay open, one that saw the others counts. If they were made
apart, the longer sheet counts, and else the later. Two writes to one node are settled in the same way.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, TypeVar

from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal

from .ancestry import Ancestry
from .change import Act, Change, Choice
from .essence import said


class Write(NamedTuple):
    """What one change made of a node: an entry, or None if it removed it."""

    change: Change
    entry: Entry | None
    author: Change
    """The change itself, or for a choice the one that first wrote what was chosen."""


class End(NamedTuple):
    """The node at which one change left the sheet ending."""

    change: Change
    node: Node
    author: Change


Rival = TypeVar("Rival", Write, End)


@dataclass(slots=True, eq=False)
class Node:
    parent: Node | None
    is_inserted: bool = False
    """Whether it lies in its parent's gap, and is not among its children."""
    writes: list[Write] = field(default_factory=list)
    is_contested: bool = False
    """Whether any two of its writes were made apart."""
    # Few nodes have any of these, and a long game is read faster for sharing the empty tuple.
    children: tuple[Node, ...] = ()
    gap: tuple[Node, ...] = ()
    notes: tuple[Change, ...] = ()
    """The changes that wrote its note."""
    open_ends: tuple[End, ...] = ()
    left_by: tuple[Change, ...] = ()
    """The changes that took it off the end of a sheet."""

    @property
    def anchor(self) -> Node:
        """The node itself, or the one in whose gap it lies."""
        return self.parent if self.is_inserted and self.parent else self

    def upwards(self) -> Iterator[Node]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def path(self) -> list[Node]:
        """The nodes from the top of the sheet down to this one and its gap, removed ones included."""
        return [row for node in [*self.upwards()][::-1] for row in (node, *node.gap) if row.writes]


class Tree:
    """The nodes and the open ends that a game's changes have made."""

    def __init__(self, mode: Mode, ancestry: Ancestry) -> None:
        self.mode = mode
        self.ancestry = ancestry
        self._saw = ancestry.saw
        self.root = Node(None)
        self._nodes = [self.root]
        self._placings: dict[str, list[tuple[Change, Node]]] = {}
        """For each entry's id, the changes that put it on a sheet, and where."""
        self._written: dict[str, tuple[Node, Write]] = {}
        self._ended: dict[str, End] = {}
        self._rivals: dict[Node, list[Write]] = {}
        self._said: dict[int, object] = {}
        """What each entry of the log says, by its `id()`, which is far quicker to hash than it is."""
        self.choices: list[Change] = []
        for change in ancestry.order:
            if isinstance(change.after, Choice):
                self._choose(change, change.after)
            elif entry := change.entry:
                self._change_entry(change, entry)

    # What counts

    @cached_property
    def ends(self) -> list[End]:
        """The open ends. The first is the one that counts."""
        ends = [end for node in self._nodes for end in node.open_ends]
        if not self.ancestry.is_linear:
            ends += self._overtaken(ends)
        ends.sort(key=lambda end: self.ancestry.place[end.change.id], reverse=True)
        if len(latest := self._unseen_by_each_other(ends)) > 1:
            longest = max(latest, key=lambda end: self._length(end, latest))
            ends.sort(key=lambda end: end is not longest)
        return ends

    @cached_property
    def rows(self) -> list[Write]:
        """The sheet that counts."""
        return self.sheet(self.ends[0].node) if self.ends else []

    def sheet(self, last: Node, instead: tuple[Node, Write] | None = None) -> list[Write]:
        """The rows down to a node, each as it stands, or with a rival write `instead` in one node."""
        rows: dict[str, Write] = {}
        for node in last.path():
            write = instead[1] if instead and instead[0] is node else self.rivals(node)[0]
            # An entry that one phone moved while another corrected it is in two nodes, and counts once.
            if write.entry and (write.entry.id not in rows or node is self._placings[write.entry.id][-1][1]):
                rows.pop(write.entry.id, None)
                rows[write.entry.id] = self._with_latest_note(node, write) if node.notes else write
        return list(rows.values())

    def rivals(self, node: Node) -> list[Write]:
        """The different things that the node's entry has been left as. The first is the one that counts."""
        if not node.is_contested:
            return node.writes[-1:]
        if node not in self._rivals:
            writes = self._not_built_on(node)[::-1]
            latest = self._unseen_by_each_other(writes)
            counting = self._value(max(latest, key=lambda write: write.entry is not None).entry)
            fullest = max((write for write in latest if self._value(write.entry) == counting), key=_fullness)
            by_value = {counting: fullest}
            for write in writes:
                by_value.setdefault(self._value(write.entry), write)
            self._rivals[node] = list(by_value.values())
        return self._rivals[node]

    def twins(self, entry_id: str) -> set[str]:
        """The ids under which this entry was saved, on any phone. Empty if it never was."""
        writes = (write for _, node in self._placings.get(entry_id, ()) for write in node.writes)
        return {write.entry.id for write in writes if write.entry}

    def placings(self, entry_id: str) -> list[Change]:
        """The changes that first put this entry on a sheet, or its twin."""
        return [node.writes[0].change for _, node in self._placings.get(entry_id, ())]

    def _with_latest_note(self, node: Node, write: Write) -> Write:
        later = [change.entry for change in node.notes if not self._saw(write.author, change)]
        if write.entry and later and later[-1]:
            return write._replace(entry=replace(write.entry, note=later[-1].note))
        return write

    def _unseen_by_each_other(self, latest_first: Sequence[Rival]) -> list[Rival]:
        found: list[Rival] = []
        for rival in latest_first:
            if not any(self._saw(later.change, rival.change) for later in found):
                found.append(rival)
        return found

    def _length(self, end: End, rivals: Sequence[End]) -> int:
        """How many rows an end's sheet has. What was done in sight of all the rivals does not count, or
        removing a deal could hand the game to another version.
        """

        def is_there(node: Node) -> bool:
            for write in reversed(node.writes):
                if not all(self._saw(write.change, rival.change) for rival in rivals):
                    return write.entry is not None
            return False

        return sum(map(is_there, end.node.path()))

    def _overtaken(self, ends: Sequence[End]) -> list[End]:
        """An end for each entry that was corrected on one phone while another undid it."""
        found, on_a_sheet = list[End](), set[Node]()

        def mark(last: Node) -> None:
            for node in last.upwards():
                if node in on_a_sheet:
                    return
                on_a_sheet.add(node)

        for end in ends:
            mark(end.node)
        for node in reversed(self._nodes):
            if node.left_by and node not in on_a_sheet:
                missed = [
                    write
                    for row in (node, *node.gap)
                    for write in row.writes
                    if not any(self._saw(leaver, write.change) for leaver in node.left_by)
                ]
                if missed:
                    last = max(missed, key=lambda write: self.ancestry.place[write.change.id])
                    found.append(End(last.change, node, last.author))
                    mark(node)
        return found

    def _not_built_on(self, node: Node) -> list[Write]:
        """The node's writes that nothing has replaced, oldest first.

        A write is also left out if another phone went through the same values, and then further.
        """
        histories: dict[str, tuple[object, ...]] = {}
        built_on: set[str] = set()
        for count, (change, entry, _) in enumerate(node.writes):
            seen = [write for write in node.writes[:count] if self._saw(change, write.change)]
            if change.act is Act.CHOOSE or change.before:
                replaced = self._value(change.before if isinstance(change.before, Entry) else entry)
                seen = [write for write in seen if self._value(write.entry) == replaced] or seen
            built_on.update(write.change.id for write in seen)
            history, value = histories[seen[-1].change.id] if seen else (), self._value(entry)
            histories[change.id] = history if history[-1:] == (value,) else (*history, value)
        writes = [write for write in node.writes if write.change.id not in built_on]

        def is_behind(one: Change, other: Change) -> bool:
            own, further = histories[one.id], histories[other.id]
            is_prefix = len(own) < len(further) and further[: len(own)] == own
            return is_prefix and one.act is not Act.CHOOSE and not self._saw(one, other)

        return [one for one in writes if not any(is_behind(one.change, other.change) for other in writes)]

    def _value(self, entry: Entry | None) -> object:
        if entry and id(entry) not in self._said:
            self._said[id(entry)] = said(self.mode, entry)
        return entry and self._said[id(entry)]

    # Growing the tree

    def _change_entry(self, change: Change, entry: Entry) -> None:
        before = change.before
        if before is None:
            node = self._insert(change, entry) if change.below else self._append(change, entry)
            self._placings.setdefault(entry.id, []).append((change, node))
            self._write(node, Write(change, entry, change))
        else:
            node = self._node_of(entry.id, change)
            if change.act is Act.UNDO and not change.below:
                self._undo(change, node)
            elif change.after is None:
                self._write(node, Write(change, None, change))
            elif isinstance(before, Entry) and replace(before, note=entry.note) != entry:
                self._write(node, Write(change, entry, change))
        if change.writes_note:
            node.notes += (change,)

    def _append(self, change: Change, entry: Entry) -> Node:
        above = self._node_of(change.above, change).anchor
        if siblings := [child for node in self._close_ends(change, above) for child in node.children]:
            placed = [node for _, node in self._placings.get(entry.id, ())]
            value = self._value(entry)
            same = [node for node in siblings if node in placed]
            same += [node for node in siblings if self._value(node.writes[0].entry) == value]
            if same:
                self._open_end(End(change, same[0], change))
                return same[0]
        self._nodes.append(node := Node(above))
        above.children += (node,)
        self._open_end(End(change, node, change))
        return node

    def _insert(self, change: Change, entry: Entry) -> Node:
        above, below = self._node_of(change.above, change), self._node_of(change.below, change)
        placed = [node for _, node in self._placings.get(entry.id, ())]
        between = _between(above, below)
        for node in between:
            if node in placed:
                return node
        for node in between:
            # Two phones that each fill one gap mean one deal, however differently they type it.
            first = node.writes[0].change
            same_gap = bool(first.below) and self._node_of(first.below, first) is below
            if same_gap and self._node_of(first.above, first) is above and not self._saw(change, first):
                return node
        anchor = above.anchor
        at = anchor.gap.index(above) + 1 if above.is_inserted else 0
        node = Node(anchor, is_inserted=True)
        anchor.gap = (*anchor.gap[:at], node, *anchor.gap[at:])
        return node

    def _undo(self, change: Change, node: Node) -> None:
        self._close_ends(change, node.anchor)
        if node.is_inserted:
            self._write(node, Write(change, None, change))
        else:
            node.left_by += (change,)
        self._open_end(End(change, node.parent or self.root, change))

    def _choose(self, change: Change, choice: Choice) -> None:
        self.choices.append(change)
        if not all(chosen in self._written for chosen in choice.entries):
            raise Refusal("change_out_of_step")
        for node, write in map(self._written.__getitem__, choice.entries):
            self._write(node, write._replace(change=change))
        if choice.end in self._ended:
            end = self._ended[choice.end]._replace(change=change)
        elif choice.end in self._written:
            node, write = self._written[choice.end]
            end = End(change, node.anchor, write.author)
        elif choice.end:
            raise Refusal("change_out_of_step")
        else:
            return
        end.node.open_ends = self._unseen_ends(change, end.node)
        self._open_end(end)

    def _write(self, node: Node, write: Write) -> None:
        if node.writes and not self._saw(write.change, node.writes[-1].change):
            node.is_contested = True
        node.writes.append(write)
        self._written[write.change.id] = node, write

    def _open_end(self, end: End) -> None:
        end.node.open_ends += (end,)
        self._ended[end.change.id] = end

    def _close_ends(self, change: Change, last: Node) -> list[Node]:
        """Close the ends that a change went on from, and give their nodes.

        Those are `last`, the last that its author had on the sheet, and any removed ones below it.
        """
        nodes = [last]
        for node in nodes:
            node.open_ends = self._unseen_ends(change, node)
            for child in node.children:
                seen = (write for write in reversed(child.writes) if self._saw(change, write.change))
                if (write := next(seen, None)) and write.entry is None:
                    child.left_by += (change,)
                    nodes.append(child)
        return nodes

    def _unseen_ends(self, change: Change, node: Node) -> tuple[End, ...]:
        return tuple([end for end in node.open_ends if not self._saw(change, end.change)])

    def _node_of(self, entry_id: str, change: Change) -> Node:
        """Where the author of a change had an entry. No id means the top of the sheet."""
        if not entry_id:
            return self.root
        if not (placings := self._placings.get(entry_id)):
            raise Refusal("change_out_of_step")
        if len(placings) == 1:
            return placings[0][1]
        seen = (node for placing, node in reversed(placings) if self._saw(change, placing))
        return next(seen, placings[-1][1])


def _between(above: Node, below: Node) -> list[Node]:
    """The nodes between two on one path: removed ones, and those that another phone has inserted."""
    rows: list[Node] = []
    for node in below.anchor.upwards():
        rows += [*reversed(node.gap), node]
        if node is above.anchor:
            return rows[rows.index(below) + 1 : rows.index(above)]
    return []


def _fullness(write: Write) -> tuple[bool, bool]:
    """Of two writes that say the same, one made at the table has more to tell than one from a sheet."""
    return (write.entry.dealer is not None, bool(write.entry.time)) if write.entry else (False, False)
