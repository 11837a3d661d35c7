"""Turning a log of format 1 or 2, which was replayed from top to bottom, into a set of changes with parents.

A change keeps its id, so copies that are upgraded apart still merge to one. A merge's steps are dropped.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher

from tusen_scorer.game.change import Act, Change, Choice, Details, Occupant, Starts, note_of
from tusen_scorer.game.essence import digest, said
from tusen_scorer.game.game import Game, change_entries, with_log
from tusen_scorer.game.merging import choosing, corrected_to, other_versions
from tusen_scorer.game.stamps import moment
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .strands import CHOICE, END, ENTRY, GAP, STEP, Strands, Write

Setting = Details | Rules | Starts
_ACTS: dict[type, Act] = {Details: Act.DETAILS, Rules: Act.RULES, Starts: Act.START}
_CHOICE = re.compile(CHOICE + r"([0-9]{1,18}) \w+((?: [0-9a-f]+)*)")


def upgraded_game(head: Game, changes: Sequence[Change], entries: Sequence[Entry] | None = None) -> Game:
    """The game of an old file or link, whose log must lead to its `head` and to its `entries`, if given."""
    first = {type(change.before): change.before for change in reversed(changes)}
    log = _OldLog(_with_settings(head, *first.values()), changes)
    if log.settings != _settings_of(head) or entries not in (None, log.entries):
        raise Refusal("log_disagrees").at(field="changes")
    return log.game()


def upgraded_log(opening: Game, changes: Sequence[Change]) -> Game:
    """The game that an old log leads to from its opening."""
    return _OldLog(opening, changes).game()


class _OldLog:
    """Replays an old log as its release did, and finds each change's parents and neighbours."""

    def __init__(self, opening: Game, changes: Sequence[Change]) -> None:
        self._opening = opening
        self.settings = _settings_of(opening)
        self.entries: list[Entry] = []
        self._ids: set[str] = set()
        self._strands = Strands(opening.table.mode)
        self._is_merged = False
        """Whether a step has been met. Until then each change saw the one before it."""
        self._made: list[tuple[Change, list[str]]] = []
        """Each new change, with the keys of the writes whose changes are also its parents."""
        self._by_key: dict[str, list[Change]] = defaultdict(list)
        self._leaves: dict[str, set[str]] = defaultdict(set)
        self._choices: dict[str, Change] = {}
        """The latest choice of each write, by its key."""
        self._placings: dict[str, Change] = {}
        self._note_writers: dict[tuple[str, str], Change] = {}
        self._removals: dict[str, Change] = {}
        # Keys are slow to compute, and a log that only adds entries needs none.
        self._only_adds = all(
            change.act is Act.ADD and change.index == at for at, change in enumerate(changes)
        )
        self._is_understood = True
        """False once a line names an entry that no change has saved."""
        self._lines = changes
        self._first = opening
        for number, change in enumerate(changes, start=1):
            if not self._replay(change):
                raise Refusal("change_out_of_step").at(change=number)
            try:
                if self._is_understood:
                    (self._read_step if change.id.startswith(STEP) else self._read)(change)
            except LookupError:
                self._is_understood = False

    def game(self) -> Game:
        """The upgraded game, which shows what the old log led to."""
        with suppress(Refusal):
            if self._is_understood and self._has_sheet(game := self._as_tree()):
                return game
        return self._as_chain()

    def _as_tree(self) -> Game:
        log = []
        for change, keys in self._made:
            twins = (twin.id for key in keys for twin in self._by_key[key])
            log.append(_with_parents(change, *twins) if keys else change)
        game = with_log(self._opening, log)
        if not self._has_sheet(game):
            game = _with_rows(_with_version(game, self.entries), self.entries)
        for kind, shown in _settings_of(game).items():
            if shown != self.settings[kind]:
                game = _with_fixed_id(game, Change(_ACTS[kind], shown, self.settings[kind]))
        return game

    def _as_chain(self) -> Game:
        """The log with each line made on the one before, steps and all. Any log that replays can be so."""
        lines = (line for line in self._lines if line.before != line.after)
        removals = (replace(line, act=Act.CORRECT) if line.act is Act.UNDO else line for line in lines)
        chain = self._first.changed(replace(line, parents=None) for line in removals)
        return replace(chain, players=self._first.players)

    def _has_sheet(self, game: Game) -> bool:
        """Whether the game has the old log's entries. Of a deal saved twice, either may stand for it."""
        mode = game.table.mode
        return list(game.entries) == self.entries or [_gist(mode, entry) for entry in game.entries] == [
            _gist(mode, entry) for entry in self.entries
        ]

    def _replay(self, change: Change) -> bool:
        """Apply a change as the old format did. False if it does not fit."""
        if isinstance(after := change.after, Setting):
            fits, self.settings[type(after)] = self.settings[type(after)] == change.before, after
            return fits
        return isinstance(after, Occupant) or change_entries(self.entries, self._ids, change)

    def _read_step(self, step: Change) -> None:
        self._is_merged = True
        self._strands.read_step(step)
        if " opening" in step.id:
            self._opening = _with_settings(self._opening, step.after)

    def _read(self, change: Change) -> None:
        writes = [] if self._only_adds else self._strands.read(change)
        keys = [key for write in writes for key in write.bases if key]
        parents = [] if self._is_merged else [made for made, _ in self._made[-1:]]
        if change.id.startswith(CHOICE) and change.before == change.after:
            self._read_choice(change, parents)
            return
        if all(write.key not in self._by_key for write in writes):
            parents += [self._choices[write.bases[0]] for write in writes if write.bases[0] in self._choices]
        if change.entry:
            change = self._placed(change, change.entry, writes)
            named = (change.above, change.below, change.entry.id if change.entry and change.before else "")
            parents += [self._placings[entry_id] for entry_id in named if entry_id]
        change = self._noted(change, parents)
        if change.before is None and change.entry:
            self._placings.setdefault(change.entry.id, change)
        for write in writes:
            self._leaves[write.strand].discard(write.bases[0])
            if write.key not in self._by_key:
                self._leaves[write.strand].add(write.key)
            self._by_key[write.key].append(change)
        self._made.append((change, keys))

    def _placed(self, change: Change, entry: Entry, writes: Sequence[Write]) -> Change:
        """The change with its entry's neighbours, and with an id for the entry that some change has saved."""
        index, sheet = change.index, self.entries
        if change.before is not None:
            # A merge dropped the saving of an entry that an import had made up on both phones.
            known = entry.id if entry.id in self._placings else self._saved_id(writes[-1])
            sides = (change.before, change.after)
            before, after = (replace(side, id=known) if isinstance(side, Entry) else None for side in sides)
            is_removal = change.act is Act.UNDO and writes[-1].strand != END
            return replace(change, before=before, after=after, below=known if is_removal else "")
        above = sheet[index - 1].id if index else ""
        below = sheet[index + 1].id if index + 1 < len(sheet) else ""
        if writes and (write := writes[0]).strand == END:
            above, below = write.last.link.entry_id if write.last and write.last.link else "", ""
        elif writes:
            ids = (self._strands.first_entries.get(write.strand[1:], ""), *write.gap)
            above = ids[ids.index(entry.id, 1) - 1]
            below = below if below in self._placings else above or next(iter(self._placings), "")
        return replace(change, above=above if above in self._placings else "", below=below)

    def _saved_id(self, write: Write) -> str:
        node = write.undone.name if write.strand == END and write.undone else write.strand[1:]
        return self._strands.first_entries[node]

    def _noted(self, change: Change, parents: list[Change]) -> Change:
        """The change with its parents, among them the one that wrote its note, and whether it writes one."""
        subject = change.entry.id if change.entry else ""
        removal = None if change.before else self._removals.get(subject)
        old = note_of(removal.before if removal else change.before)
        if removal and change.below:
            parents = [*parents, removal]
        if writer := self._note_writers.get((subject, old)):
            parents = [*parents, writer]
        writes_note = change.after is not None and note_of(change.after) != old
        ids = tuple(sorted({parent.id for parent in parents}))
        change = replace(change, parents=ids, writes_note=writes_note)
        if change.after is None:
            self._removals[subject] = change
        elif writes_note and note_of(change.after):
            self._note_writers[subject, note_of(change.after)] = change
        return change

    def _read_choice(self, old: Change, parents: list[Change]) -> None:
        """A choice had seen the versions that are no later than it is."""
        stamp, words = found.groups() if (found := _CHOICE.match(old.id)) else ("0", "")
        known = (self._strands.writes.get(key) for key in words.split())
        writes = {write.strand: write for write in known if write and write.strand.startswith((ENTRY, GAP))}
        keys = {write.key for write in writes.values()}
        keys |= {
            key
            for strand in writes
            for key in self._leaves[strand]
            if 1000 * moment(self._by_key[key][0].time) <= int(stamp)
        }
        chosen = {strand: self._by_key[write.key][0].id for strand, write in writes.items()}
        choice = Choice(chosen.pop(END, ""), tuple(chosen.values()))
        earlier = [self._choices[key] for key in keys & self._choices.keys()]
        ids = tuple(sorted({parent.id for parent in (*parents, *earlier)}))
        change = replace(choosing(choice), id=digest(old.id)[:16], time=old.time, parents=ids)
        self._choices.update((write.key, change) for write in writes.values())
        self._made.append((change, sorted(keys)))


def _gist(mode: Mode, entry: Entry) -> object:
    return said(mode, entry), entry.note, entry.dealer


def _settings_of(game: Game) -> dict[type, Setting]:
    return {Details: game.details, Rules: game.table.rules, Starts: Starts(game.table.start)}


def _with_settings(game: Game, *subjects: object) -> Game:
    """The game with those of these subjects that are details, rules or a start."""
    for subject in subjects:
        if isinstance(subject, Details):
            game = replace(game, details=subject)
        elif isinstance(subject, Rules):
            game = replace(game, table=replace(game.table, rules=subject))
        elif isinstance(subject, Starts):
            game = replace(game, table=replace(game.table, start=subject.by_side))
    return game


def _with_parents(change: Change, *more: str) -> Change:
    return replace(change, parents=tuple(sorted({*(change.parents or ()), *more})))


def _with_fixed_id(game: Game, change: Change) -> Game:
    """The game with a change that every phone makes alike when it upgrades this copy."""
    change_id, time = (
        digest([game.heads, change.act])[:16],
        max((old.time for old in game.changes), key=moment),
    )
    if change.before is None and isinstance(change.after, Entry):
        change = replace(change, after=replace(change.after, id=change_id))
    return game.changed([replace(change, id=change_id, time=time, parents=None)])


def _with_version(game: Game, wanted: Sequence[Entry]) -> Game:
    """The game with the version counting that is nearest to these entries.

    Old logs broke a tie otherwise, and let a choice outrank deals that it had not seen.
    """
    target = [said(game.table.mode, entry) for entry in wanted]

    def distance(entries: Sequence[Entry]) -> float:
        return -SequenceMatcher(None, [said(game.table.mode, entry) for entry in entries], target).ratio()

    while version := min(other_versions(game), key=lambda other: distance(other.entries), default=None):
        if distance(version.entries) >= distance(game.entries):
            break
        winner, loser = (
            choice.end or choice.entries[0] for choice in (version.choice, version.counting_choice)
        )
        log = [_with_parents(change, loser) if change.id == winner else change for change in game.changes]
        outranked = game
        with suppress(Refusal):
            outranked = with_log(game.opened(), log)
        if outranked.entries != version.entries:
            outranked = _with_fixed_id(game, choosing(version.choice))
        if distance(outranked.entries) >= distance(game.entries):
            break
        game = outranked
    return game


def _with_rows(game: Game, wanted: Sequence[Entry]) -> Game:
    """The game with any corrections that it still takes to give these entries, under whichever ids."""
    for change in corrected_to(game, wanted).changes[game.revision :]:
        game = _with_fixed_id(game, change)
    for index, (shown, entry) in enumerate(zip(game.entries, wanted, strict=False)):
        if (after := replace(shown, note=entry.note, dealer=entry.dealer)) != shown:
            act = Act.NOTE if shown.dealer == entry.dealer else Act.CORRECT
            game = _with_fixed_id(game, Change(act, shown, after, index))
    return game
