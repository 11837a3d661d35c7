"""Appending another copy's changes to a log, with the steps that let it be replayed from top to bottom."""

from dataclasses import replace

from tusen_scorer.game.change import Act, Change, Details, Subject
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import moment
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal

from .marks import MOST_CURRENTS, Aim, Marks, step_id
from .strands import RENAMED, Meaning, Setting, Strands, strand_of
from .verdict import Row, Verdict
from .writes import DETAILS, END, ENTRY, GAP, RULES, SEATS, START, key_of, strands_of

_NO_TIME = "2000-01-01T00:00:00+00:00"
_LONGEST_ID_STEM = 180


def merge(mine: Game, theirs: Game) -> Game:
    """`mine` with every change of `theirs`, which is another copy of the same game in the same mode.

    What counts in the result depends only on the changes of both together, so `merge(theirs, mine)` has the
    same sheet, and merging either again changes nothing. The log of `mine` is kept, and grows at its end.
    The id and the players are those of `mine`, but for a seat that changed hands in `theirs`.
    A log with marks that no merge could have made may be refused.
    """
    if _only_repeats(mine, theirs):
        return mine
    other, weaver = Strands(theirs), Weaver(mine)
    if (retimed := _with_earlier_times(mine, weaver.strands, other)) is not mine:
        mine, weaver = retimed, Weaver(retimed)
    seated = Verdict(weaver.strands).occupants() if weaver.strands.occupants else {}
    weaver.join_openings(other)
    known = {meaning.identity for meaning in weaver.strands.meanings}
    for meaning in other.meanings:
        if meaning.identity not in known and not _is_made_up_twin(meaning, weaver.strands):
            weaver.take(meaning)
    verdict = weaver.settle()
    players = list[Player](mine.players)
    theirs_seated = Verdict(other).occupants() if other.occupants else {}
    for seat, occupant in verdict.occupants().items():
        if occupant != seated.get(seat):
            players[seat] = theirs.players[seat] if occupant == theirs_seated.get(seat) else occupant.player
    merged = mine.changed(weaver.added)
    # A sheet seldom names its first dealer, and then has seat 0.
    table = replace(merged.table, first_dealer=max(mine.table.first_dealer, theirs.table.first_dealer))
    return replace(merged, players=tuple(players), table=table)


class Weaver:
    """Gathers in `added` the changes to append to one game's log."""

    def __init__(self, game: Game) -> None:
        self.strands = Strands(game)
        self.added: list[Change] = []
        self._revision = game.revision
        self._change_ids = {change.id for change in game.changes}
        self._entry_ids = {entry.id for entry in game.entries}
        self._time = game.changes[-1].time if game.changes else game.details.started or _NO_TIME

    def join_openings(self, other: Strands) -> None:
        """Agree on how the game opened. Two phones differ on that if each imported it from a sheet."""
        bare = self.strands.is_bare_result, other.is_bare_result
        for strand, own in list(self.strands.opening.items()):
            joined = _joined(own, other.opening[strand])
            if strand != DETAILS and bare[0] != bare[1]:
                joined = other.opening[strand] if bare[0] else own
            if joined != own:
                self._step(self.strands.settings[strand], joined, marks=Marks(opening=True))

    def take(self, meaning: Meaning) -> None:
        """Append a change from another log, so that it makes the same writes here."""
        change, strands, self._time = meaning.change, self.strands, meaning.change.time
        if any(key and key not in strands.writes for key in meaning.currents.values()):
            raise Refusal("change_out_of_step")
        if meaning.aim and change.entry:
            change = replace(change, index=self._make_room(meaning, meaning.aim, change.entry))
        elif not meaning.keys:
            change = replace(change, before=strands.settings[DETAILS], after=strands.settings[DETAILS])
        elif isinstance(change.before, Setting):
            self._set(change.before)
        self._set_currents(meaning.currents)
        if meaning.aim and strands.aim_of(change) != meaning.aim:
            self._mark(Marks(aim=meaning.aim))
        if change.id in self._change_ids:
            stem = meaning.identity[0][:_LONGEST_ID_STEM]
            change = replace(change, id=stem + RENAMED + key_of(meaning.identity))
        self.append(change)

    def settle(self) -> Verdict:
        """Step to what counts, and leave each strand ready for the table's next change."""
        strands, verdict = self.strands, Verdict(self.strands)
        self._show(verdict.rows())
        for setting in verdict.settings():
            self._set(setting)
        for seat, occupant in verdict.occupants().items():
            if (shown := strands.occupants.get(seat, occupant)) != occupant:
                self._step(shown, occupant)
        on_sheet = (strand for node in verdict.nodes() for strand in strands_of(node.name))
        every = (END, GAP, DETAILS, RULES, START, SEATS, *on_sheet)
        self._set_currents({strand: verdict.picks.get(strand, "") for strand in every})
        return verdict

    def append(self, change: Change) -> None:
        if isinstance(change.before, Entry):
            self._entry_ids.discard(change.before.id)
        if isinstance(change.after, Entry):
            self._entry_ids.add(change.after.id)
        self._change_ids.add(change.id)
        self.strands.read(change)
        self.added.append(change)

    def _make_room(self, meaning: Meaning, aim: Aim, entry: Entry) -> int:
        """Step to a sheet on which the change can be made, and give its index there."""
        change, strands = meaning.change, self.strands
        index = self._find(entry.id, change.index)
        if isinstance(before := change.before, Entry):
            last = strands.path(meaning.currents.get(END, "")).last
            slot = ENTRY + last.name if last else aim.strand
            if index is None:
                index = min(change.index, len(strands.entries))
                self._step(None, before, index, Marks(slot))
            elif strands.entries[index] != before:
                self._step(strands.entries[index], before, index, Marks(slot))
            return index
        if index is not None:
            self._step(strands.entries[index], None, index)
        if aim.strand != END:
            return min(change.index, len(strands.entries))
        while strands.current.get(END, "") != meaning.currents[END] and len(strands.entries) > change.index:
            self._step(strands.entries[-1], None, len(strands.entries) - 1)
        return len(strands.entries)

    def _find(self, entry_id: str, near: int) -> int | None:
        """An entry's index. The search spreads from `near`, since it has seldom moved far."""
        entries = self.strands.entries
        if entry_id in self._entry_ids:
            near = min(near, len(entries) - 1)
            for distance in range(len(entries)):
                for index in (near - distance, near + distance):
                    if 0 <= index < len(entries) and entries[index].id == entry_id:
                        return index
        return None

    def _show(self, rows: list[Row]) -> None:
        """Step to a sheet of these rows, leaving alone those that are already in order."""
        entries, slots = self.strands.entries, self.strands.slots
        wanted = {entry.id: place for place, (_, entry) in enumerate(rows)}
        surplus, reached = [], -1
        for index, entry in enumerate(entries):
            if wanted.get(entry.id, -1) > reached:
                reached = wanted[entry.id]
            else:
                surplus.append(index)
        for index in reversed(surplus):
            self._step(entries[index], None, index)
        for index, (slot, entry) in enumerate(rows):
            if entry.id not in self._entry_ids:
                self._step(None, entry, index, Marks(slot))
            elif (slots[index], entries[index]) != (slot, entry):
                self._step(entries[index], entry, index, Marks(slot))

    def _set(self, setting: Setting) -> None:
        if (shown := self.strands.settings[strand_of(setting)]) != setting:
            self._step(shown, setting)

    def _set_currents(self, currents: dict[str, str]) -> None:
        due = [
            (strand, key) for strand, key in currents.items() if self.strands.current.get(strand, "") != key
        ]
        for first in range(0, len(due), MOST_CURRENTS):
            self._mark(Marks(currents=tuple(due[first : first + MOST_CURRENTS])))

    def _mark(self, marks: Marks) -> None:
        self._step(self.strands.settings[DETAILS], self.strands.settings[DETAILS], marks=marks)

    def _step(
        self, before: Subject | None, after: Subject | None, index: int = 0, marks: Marks | None = None
    ) -> None:
        act = Act.DETAILS if isinstance(after, Details) else Act.TAKE_BACK
        number = self._revision + len(self.added) + 1
        while (change_id := step_id(number, marks or Marks())) in self._change_ids:
            number += 1
        self.append(Change(act, before, after, index, id=change_id, time=self._time))


def _only_repeats(mine: Game, theirs: Game) -> bool:
    """The usual case, told quickly: `theirs` is an earlier state of `mine`, which was never merged."""
    if mine.changes[: theirs.revision] != theirs.changes or any(change.is_step for change in mine.changes):
        return False
    own, other = mine.opened(), theirs.opened()
    return (own.table, own.details) == (other.table, other.details)


def _is_made_up(change: Change) -> bool:
    """Whether an import made the change up for a file with no log. An entry that was saved has a time."""
    return change.act is Act.ADD and isinstance(change.after, Entry) and not change.after.time


def _is_made_up_twin(meaning: Meaning, strands: Strands) -> bool:
    """Whether an import made the change up, and the log already has one that says all that it does."""
    write = strands.writes.get(meaning.keys[0]) if meaning.keys and _is_made_up(meaning.change) else None
    own, other = write and write.change.entry, meaning.change.entry
    return bool(own and other and other.note in ("", own.note) and other.dealer in (None, own.dealer))


def _with_earlier_times(mine: Game, strands: Strands, other: Strands) -> Game:
    """Where both copies made up the same change, the log keeps one, with the time of the earlier import."""
    times = {each.keys: each.change.time for each in other.meanings if _is_made_up(each.change)}
    earlier = {
        change.id: time
        for change, _, _, keys in strands.meanings
        if _is_made_up(change) and (time := times.get(keys)) and _when(time) < _when(change.time)
    }
    changes = (replace(each, time=earlier[each.id]) if each.id in earlier else each for each in mine.changes)
    return replace(mine, changes=tuple(changes)) if earlier else mine


def _joined(own: Setting, other: Setting) -> Setting:
    """One opening from two, whichever comes first: the earlier date, and any title or note that is given."""
    if not (isinstance(own, Details) and isinstance(other, Details)):
        return max(own, other, key=repr)
    started = min(filter(None, (own.started, other.started)), key=_when, default="")
    return Details(
        max(own.title, other.title), max(own.note, other.note), started, own.set_aside | other.set_aside
    )


def _when(time: str) -> tuple[float, str]:
    return moment(time), time
