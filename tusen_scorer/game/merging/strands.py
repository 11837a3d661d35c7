"""Reading a log as writes to strands. A change means the same in every log that it has been merged into."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, assert_never

from tusen_scorer.game.change import Act, Change, Details, Occupant, Starts
from tusen_scorer.game.essence import essence
from tusen_scorer.game.game import Game
from tusen_scorer.game.stamps import moment
from tusen_scorer.scoring.entries import Entry, Totals
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

from .marks import Aim, choice_of, marks_of
from .writes import (
    DETAILS,
    END,
    ENTRY,
    GAP,
    NO_PATH,
    NO_RANK,
    NOTE,
    RULES,
    SEATS,
    START,
    Path,
    Write,
    key_of,
    strands_of,
)

Setting = Details | Rules | Starts
RENAMED = " #"
"""Follows the id of a change that came to a log in which another change had that id."""


class Meaning(NamedTuple):
    """One of the table's own changes, with all that it takes to make it the same writes in another log."""

    change: Change
    aim: Aim | None
    currents: dict[str, str]
    keys: tuple[str, ...]

    @property
    def identity(self) -> tuple[str, tuple[str, ...]]:
        return _first_id(self.change), self.keys


class Strands:
    """The writes in a game's log, and the sheet and settings as its last line leaves them."""

    def __init__(self, game: Game) -> None:
        opening = game.opened()
        self.table = opening.table
        self.opening: dict[str, Setting] = {
            DETAILS: opening.details,
            RULES: opening.table.rules,
            START: Starts(opening.table.start),
        }
        self.settings = dict(self.opening)
        self.occupants: dict[int, Occupant] = {}
        self.entries: list[Entry] = []
        self.slots: list[str] = []
        """The strand that holds each of the entries."""
        self.current: dict[str, str] = {}
        self.writes: dict[str, Write] = {}
        self.by_strand: dict[str, list[Write]] = defaultdict(list)
        """Each write comes after its basis."""
        self.votes: dict[str, int] = {}
        """The stamp of the latest choice of each write that was chosen."""
        self.meanings: list[Meaning] = []
        self._aim: Aim | None = None
        # The house rules can change, and what an entry says must not change with them.
        self._plain_table = Table(self.table.mode, Rules())
        for change in game.changes:
            self.read(change)

    @property
    def is_bare_result(self) -> bool:
        """Whether the log never had more than final totals, and so says nothing of the rules or start."""
        entries = [entry for meaning in self.meanings if (entry := meaning.change.entry)]
        return bool(entries) and all(isinstance(entry, Totals) and entry.final for entry in entries)

    def path(self, key: str) -> Path:
        return self.writes[key].path if key else NO_PATH

    def said(self, entry: Entry) -> str:
        """Equal for two entries that say the same, by whichever tiles and with whatever notes."""
        kind, _note, *rest = essence(self._plain_table, entry)
        return key_of(kind, rest)

    def read(self, change: Change) -> None:
        """Take the log's next line."""
        if change.is_step:
            self._read_step(change)
            return
        subject, aim, slot = change.after or change.before, None, ""
        currents: dict[str, str] = {}
        writes: list[Write] = []
        if isinstance(subject, Entry):
            aim = self._aim if self._aim and self._can_aim(change, self._aim) else self.aim_of(change)
            writes = list(self._entry_writes(change, subject, aim, currents))
            slot = aim.strand
        elif change.is_choice and change.before == change.after:
            stamp, keys = choice_of(change)
            self.votes.update({key: max(stamp, self.votes.get(key, 0)) for key in keys})
        elif subject is not None:
            writes = [self._later_stands(strand_of(subject), change, _plain(subject))]
        for write in writes:
            currents[write.strand] = write.basis
            self._keep(write)
            if write.strand == END and change.after and (node := write.path.last):
                self.current.update(zip(strands_of(node.name), node.since, strict=True))
                slot = ENTRY + node.name
        self._aim = None
        self.meanings.append(Meaning(change, aim, currents, tuple(write.key for write in writes)))
        self._apply(change, slot)

    def aim_of(self, change: Change) -> Aim:
        """Where a change of an entry belongs, going by its index."""
        index, last = change.index, self.path(self.current.get(END, "")).last
        if change.before is not None:
            at_end = last and index == len(self.slots) - 1 and self.slots[index] == ENTRY + last.name
            undoes = change.act is Act.UNDO and change.after is None
            return Aim(END) if at_end and undoes else Aim(self.slots[index], self._offset(index))
        if index == len(self.slots):
            return Aim(END)
        if index and (above := self.slots[index - 1]).startswith(GAP):
            return Aim(above, self._offset(index - 1) + 1)
        return Aim(GAP + self.slots[index - 1][1:] if index else GAP)

    def _can_aim(self, change: Change, aim: Aim) -> bool:
        """A log can be made by anyone, so an aim that does not fit its change is passed over."""
        if aim.strand != END:
            return change.before is not None or aim.strand.startswith(GAP)
        return change.before is None or (not change.after and self.path(self.current.get(END, "")).depth > 0)

    def _offset(self, index: int) -> int:
        first = index
        while first and self.slots[first - 1] == self.slots[index]:
            first -= 1
        return index - first if self.slots[index].startswith(GAP) else 0

    def _entry_writes(self, change: Change, entry: Entry, aim: Aim, read: dict[str, str]) -> Iterable[Write]:
        """`read` gets the strands that the change depends on without writing to them."""
        strand, before, after = aim.strand, change.before, change.after
        basis, said = self.current.get(strand, ""), self.said(entry)
        if strand == END:
            path = self.path(basis)
            if after is None and path.last:
                read.update({each: self.current.get(each, "") for each in strands_of(path.last.name)})
                body, gap, note = read.values()
                key = key_of(END, basis, "undo", said, body, gap, note)
                yield Write(key, END, basis, change, path=path.undoing(path.last, said, (body, gap, note)))
            else:
                key = key_of(END, basis, said)
                yield Write(key, END, basis, change, path=path.adding(said, key))
            return
        if strand.startswith(ENTRY) and isinstance(before, Entry) and after and before.note != entry.note:
            yield self._later_stands(NOTE + strand[1:], change, entry.note)
            if replace(before, note=entry.note) == entry:
                return
        note = entry.note if strand.startswith(GAP) else ""
        made = after and (said, entry.dealer, note)
        yield Write(key_of(strand, basis, aim.offset, not before, made), strand, basis, change, aim.offset)

    def _later_stands(self, strand: str, change: Change, value: object) -> Write:
        basis = self.current.get(strand, "")
        key = key_of(strand, basis, _first_id(change), change.time, value)
        time, first, depth, _ = self.writes[basis].rank if basis else NO_RANK
        own = moment(change.time)
        rank = (own, _first_id(change), 0, key) if own > time else (time, first, depth + 1, key)
        return Write(key, strand, basis, change, rank=rank)

    def _keep(self, write: Write) -> None:
        self.current[write.strand] = write.key
        if (known := self.writes.get(write.key)) is None:
            self.writes[write.key] = write
            self.by_strand[write.strand].append(write)
        else:
            known.change = min(known.change, write.change, key=_preference)

    def _read_step(self, step: Change) -> None:
        marks = marks_of(step)
        self._aim = marks.aim or self._aim
        for strand, key in marks.currents:
            if not key or (key in self.writes and self.writes[key].strand == strand):
                self.current[strand] = key
        if marks.opening and isinstance(step.after, Setting):
            self.opening[strand_of(step.after)] = step.after
        self._apply(step, marks.slot or GAP)

    def _apply(self, change: Change, slot: str) -> None:
        if isinstance(change.after, Setting):
            self.settings[strand_of(change.after)] = change.after
        elif isinstance(change.after, Occupant):
            self.occupants[change.after.seat] = change.after
        else:
            rows = slice(change.index, change.index + (change.before is not None))
            self.entries[rows], self.slots[rows] = ([change.after], [slot]) if change.after else ([], [])


def strand_of(subject: Setting | Occupant) -> str:
    match subject:
        case Details():
            return DETAILS
        case Rules():
            return RULES
        case Starts():
            return START
        case Occupant():
            return SEATS
        case _:
            assert_never(subject)


def _plain(subject: Setting | Occupant) -> object:
    return subject.stored_values() if isinstance(subject, Rules) else subject


def _first_id(change: Change) -> str:
    return change.id.partition(RENAMED)[0]


def _preference(change: Change) -> tuple[object, ...]:
    """Of the changes that make one write, the fullest stands for it, and else the first."""
    entry = change.entry
    blanks = (not entry.note, entry.dealer is None, not entry.time) if entry else ()
    return *blanks, moment(change.time), _first_id(change)
