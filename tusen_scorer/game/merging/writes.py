"""The parts of a game that change apart from one another, called strands, and one write to one of them.

The sheet is a path of nodes, one for each entry that was added at its end. The strands are:

- `end`: where the path ends. Saving, undo and redo write to it.
- `eNODE`: a node's entry as corrected or removed, and `nNODE`: its note.
- `gNODE`: the gap after a node, with the entries inserted there. `g` is the gap before the first.
- `details`, `rules`, `start` and `seats`.

A write to the end, an entry or a gap has a key that follows from what it does and what it was made on. So
the same thing done on two phones is one write. Merged logs hold these keys: they must never change.
"""

from __future__ import annotations

from dataclasses import dataclass

from tusen_scorer.game.change import Change
from tusen_scorer.game.essence import digest

END, DETAILS, RULES, START, SEATS = "end", "details", "rules", "start", "seats"
ENTRY, GAP, NOTE = "e", "g", "n"

Rank = tuple[float, str, int, str]
"""Orders writes by time, then id. One that was made on top of another is after it, whatever the clock."""
NO_RANK: Rank = (float("-inf"), "", 0, "")
Seen = tuple[str, str, str]
"""The keys of the writes that a node's entry, gap and note had reached, each empty for none."""
UNTOUCHED: Seen = ("", "", "")


def key_of(*facts: object) -> str:
    return digest(facts)[:12]


def strands_of(node: str) -> Seen:
    return ENTRY + node, GAP + node, NOTE + node


@dataclass(slots=True, eq=False)
class Node:
    """One node of a path, linked to the one above it."""

    name: str
    added_by: str
    """The key of the write that put it on this path."""
    above: Node | None
    depth: int
    since: Seen = UNTOUCHED
    """The writes that its entry already had in it, if it came back after an undo."""


@dataclass(slots=True, eq=False)
class Undone:
    """A node that was undone and can come back, linked to the one that was undone before it."""

    name: str
    said: str
    seen: Seen
    earlier: Undone | None


@dataclass(frozen=True, slots=True, eq=False)
class Path:
    """The sheet as a write to its end leaves it."""

    last: Node | None = None
    undone: Undone | None = None
    epoch: int = 0
    """How many corrected nodes were undone. It keeps their corrections from an entry that is saved anew."""

    @property
    def depth(self) -> int:
        return self.last.depth if self.last else 0

    def adding(self, said: str, key: str) -> Path:
        if (back := self.undone) and back.said == said:
            return Path(Node(back.name, key, self.last, self.depth + 1, back.seen), back.earlier, self.epoch)
        name = key_of(self.last and self.last.name, said, self.epoch)
        return Path(Node(name, key, self.last, self.depth + 1), None, self.epoch)

    def undoing(self, last: Node, said: str, seen: Seen) -> Path:
        return Path(last.above, Undone(last.name, said, seen, self.undone), self.epoch + (seen != UNTOUCHED))

    def nodes(self) -> list[Node]:
        """From the top of the sheet."""
        found, node = [], self.last
        while node:
            found.append(node)
            node = node.above
        return found[::-1]


NO_PATH = Path()


@dataclass(slots=True, eq=False)
class Write:
    key: str
    strand: str
    basis: str
    """The key of the write that it was made on top of. Empty for a strand's first."""
    change: Change
    offset: int = 0
    """The place within a gap."""
    path: Path = NO_PATH
    """For a write to the end."""
    rank: Rank = NO_RANK
    """For a write to a strand in which the later stands."""
