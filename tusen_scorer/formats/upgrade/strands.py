"""What each change in a log of format 1 or 2 was made on top of, which those formats did not store.

They saw a game as strands that change apart: `end`, where the sheet ends; `eNODE`, `nNODE` and `gNODE`, an
entry, its note and the gap after it; and `details`, `rules`, `start` and `seats`. A change was a write to
a strand, with a key that follows from what it did and from the write before it. A merge put steps between
the changes, whose ids name those keys. So the keys are computed here exactly as they were.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from tusen_scorer.game.change import Act, Change, Details, Occupant, Starts
from tusen_scorer.game.essence import digest, said
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import Rules

END, ENTRY, GAP, NOTE = "end", "e", "g", "n"
STEP, CHOICE = "merge step ", "merge choice "
"""How the ids of a merge's own changes began."""

_STRAND_OF = {Details: "details", Rules: "rules", Starts: "start", Occupant: "seats"}
_SLOT = re.compile(r" slot:([eg][0-9a-f]*)")
_AIM = re.compile(r" aim:(end|[eg][0-9a-f]*):([0-9]{1,6})")
_CURRENT = re.compile(r" (\w+)=([0-9a-f]*)")
_RENAMED = " #"
_UNTOUCHED = ("", "", "")


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A node of a sheet, linked to the one above it. For one that was undone, to the one undone before."""

    name: str
    entry_id: str
    link: Node | None
    keys: tuple[str, ...] = _UNTOUCHED
    """The writes that its entry, gap and note had reached when it was last undone."""
    said: str = ""


class Write(NamedTuple):
    key: str
    strand: str
    bases: tuple[str, ...]
    """The key of the write before it in its strand, and of any others that it depends on."""
    last: Node | None = None
    undone: Node | None = None
    epoch: int = 0
    """These three are the sheet as a write to its end leaves it."""
    gap: tuple[str, ...] = ()
    """The ids of the entries in a gap, as a write to it leaves them."""


_NO_WRITE = Write("", "", ())


class Strands:
    """Reads a log from the top, a change at a time. Each must fit the sheet as the one before left it."""

    def __init__(self, mode: Mode) -> None:
        self._mode = mode
        self.writes: dict[str, Write] = {"": _NO_WRITE}
        self.first_entries: dict[str, str] = {}
        """For each node's name, the id of the entry that was first saved there."""
        self._slots: list[str] = []
        """The strand that holds each entry of the sheet."""
        self._current: dict[str, str] = {}
        self._aim: tuple[str, int] | None = None

    def read_step(self, step: Change) -> None:
        if aim := _AIM.search(step.id):
            self._aim = aim[1], int(aim[2])
        for strand, key in _CURRENT.findall(step.id):
            if not key or self.writes.get(key, _NO_WRITE).strand == strand:
                self._current[strand] = key
        if step.entry:
            self._hold(step, slot[1] if (slot := _SLOT.search(step.id)) else GAP)

    def read(self, change: Change) -> list[Write]:
        """The writes that one of the table's own changes makes: two if it changes an entry and its note."""
        writes, slot = [], ""
        if entry := change.entry:
            slot, offset = (
                self._aim if self._aim and self._can_aim(change, self._aim[0]) else self._aim_of(change)
            )
            writes = (
                [self._at_end(change, entry)] if slot == END else self._within(change, entry, slot, offset)
            )
        elif not change.id.startswith(CHOICE):
            after = change.after
            value = after.stored_values() if isinstance(after, Rules) else after
            writes = [self._later_stands(_STRAND_OF[type(after)], change, value)]
        for write in writes:
            self._current[write.strand] = write.key
            self.writes.setdefault(write.key, write)
            if write.strand == END and change.after and (node := write.last):
                self._current.update(zip(_strands_of(node), node.keys, strict=True))
                self.first_entries.setdefault(node.name, node.entry_id)
                slot = ENTRY + node.name
        if entry:
            self._hold(change, slot)
        self._aim = None
        return writes

    def _latest(self, strand: str) -> Write:
        return self.writes.get(self._current.get(strand, ""), _NO_WRITE)

    def _hold(self, change: Change, slot: str) -> None:
        self._slots[change.index : change.index + (change.before is not None)] = (
            [slot] if change.after else []
        )

    def _aim_of(self, change: Change) -> tuple[str, int]:
        """The strand that a change of an entry writes to, and its place within a gap, going by its index."""
        index, slots, last = change.index, self._slots, self._latest(END).last
        if change.before is not None:
            at_end = last and index == len(slots) - 1 and slots[index] == ENTRY + last.name
            undoes = change.act is Act.UNDO and change.after is None
            return (END, 0) if at_end and undoes else (slots[index], self._offset(index))
        if index == len(slots):
            return END, 0
        if index and slots[index - 1].startswith(GAP):
            return slots[index - 1], self._offset(index - 1) + 1
        return GAP + slots[index - 1][1:] if index else GAP, 0

    def _can_aim(self, change: Change, strand: str) -> bool:
        if strand != END:
            return change.before is not None or strand.startswith(GAP)
        return change.before is None or (not change.after and self._latest(END).last is not None)

    def _offset(self, index: int) -> int:
        first = index
        while first and self._slots[first - 1] == self._slots[index]:
            first -= 1
        return index - first if self._slots[index].startswith(GAP) else 0

    def _at_end(self, change: Change, entry: Entry) -> Write:
        basis, value = self._latest(END), self._said(entry)
        last, undone, epoch = basis.last, basis.undone, basis.epoch
        if change.after is None and last:
            keys = tuple(self._current.get(strand, "") for strand in _strands_of(last))
            undone = Node(last.name, last.entry_id, undone, keys, value)
            key = _key_of(END, basis.key, "undo", value, *keys)
            return Write(key, END, (basis.key, *keys), last.link, undone, epoch + (keys != _UNTOUCHED))
        if undone and undone.said == value:
            last, undone = Node(undone.name, entry.id, last, undone.keys), undone.link
        else:
            last, undone = Node(_key_of(last and last.name, value, epoch), entry.id, last), None
        return Write(_key_of(END, basis.key, value), END, (basis.key,), last, undone, epoch)

    def _within(self, change: Change, entry: Entry, strand: str, offset: int) -> list[Write]:
        before, after, writes = change.before, change.after, []
        if strand.startswith(ENTRY) and isinstance(before, Entry) and after and before.note != entry.note:
            writes.append(self._later_stands(NOTE + strand[1:], change, entry.note))
            if replace(before, note=entry.note) == entry:
                return writes
        basis, is_gap = self._latest(strand), strand.startswith(GAP)
        made = after and (self._said(entry), entry.dealer, entry.note if is_gap else "")
        gap = (*basis.gap[:offset], *[entry.id] * bool(after), *basis.gap[offset + bool(before) :])
        key = _key_of(strand, basis.key, offset, not before, made)
        return [*writes, Write(key, strand, (basis.key,), gap=gap if is_gap else ())]

    def _later_stands(self, strand: str, change: Change, value: object) -> Write:
        basis = self._latest(strand).key
        return Write(
            _key_of(strand, basis, change.id.partition(_RENAMED)[0], change.time, value), strand, (basis,)
        )

    def _said(self, entry: Entry) -> str:
        kind, *rest = said(self._mode, entry)
        return _key_of(kind, rest)


def _key_of(*facts: object) -> str:
    return digest(facts)[:12]


def _strands_of(node: Node) -> tuple[str, str, str]:
    return ENTRY + node.name, GAP + node.name, NOTE + node.name
