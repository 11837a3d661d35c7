"""What counts in a game, decided from its set of writes alone. The order of the log plays no part."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product

from tusen_scorer.game.change import Details, Occupant, Starts
from tusen_scorer.game.stamps import moment
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.checks import check_start
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .strands import Setting, Strands
from .writes import DETAILS, END, ENTRY, GAP, RULES, SEATS, START, Node, Write, strands_of

Row = tuple[str, Entry]
"""An entry, after the strand that holds it."""


class Verdict:
    """In the end, an entry or a gap, writes that nothing was made on top of are rivals. The one that was
    chosen last counts, else the one with the longer sheet, else the later. In other strands the later stands.
    """

    def __init__(self, strands: Strands) -> None:
        self._strands = strands
        self.votes: dict[str, int] = {}
        """For each write, the stamp of the latest choice of it or of one that it rests on."""
        self._sizes: dict[str, int] = {}
        self.rivals: dict[str, list[Write]] = {}
        """For each strand that can have versions, the one that counts and then the others."""
        self.picks: dict[str, str] = {}
        """The key of the write that counts, for each strand that has any."""
        for strand, writes in strands.by_strand.items():
            if strand.startswith((ENTRY, GAP)) and strand != END:
                self._rank(strand, writes, _leaves(writes))
            elif strand != END:
                self.picks[strand] = max(writes, key=lambda write: write.rank).key
        if ends := strands.by_strand.get(END):
            leaves = _leaves(ends)
            self._rank(END, ends, leaves, self._overtaken(ends, leaves))

    def nodes(self) -> list[Node]:
        """The path that counts."""
        return self._strands.path(self.picks.get(END, "")).nodes()

    def rows(self, instead: Write | None = None) -> list[Row]:
        """The sheet that counts, or the sheet as it would be if a rival counted `instead`."""
        picks = self.picks | {instead.strand: instead.key} if instead else self.picks
        rows = [(GAP, entry) for entry in self.inserted(picks.get(GAP, ""))]
        for node in self._strands.path(picks.get(END, "")).nodes():
            if entry := self._entry(node, picks):
                rows.append((ENTRY + node.name, entry))
            rows += [(GAP + node.name, each) for each in self.inserted(picks.get(GAP + node.name, ""))]
        return _each_once(rows)

    def inserted(self, key: str) -> list[Entry]:
        """The entries in a gap, as a write leaves it."""
        writes, entries = [], list[Entry]()
        while key:
            writes.append(write := self._strands.writes[key])
            key = write.basis
        for write in reversed(writes):
            after = [write.change.after] if isinstance(write.change.after, Entry) else []
            entries[write.offset : write.offset + (write.change.before is not None)] = after
        return entries

    def settings(self) -> list[Setting]:
        """The details, rules and start that count. Each of the details is decided by itself."""
        details = self._strands.opening[DETAILS]
        for write in self._oldest_first(DETAILS):
            before, after = write.change.before, write.change.after
            if isinstance(details, Details) and isinstance(before, Details) and isinstance(after, Details):
                fields = zip(details, before, after, strict=True)
                details = Details._make(kept if old == new else new for kept, old, new in fields)
        return [details, *self._rules_and_start()]

    def occupants(self) -> dict[int, Occupant]:
        """Who holds each seat that has changed hands. A change that would seat someone twice is left out."""
        writes = [(write.change.before, write.change.after) for write in self._oldest_first(SEATS)]
        latest = {after.seat: after for _, after in writes if isinstance(after, Occupant)}
        if not any(_sits_elsewhere(each, latest) for each in latest.values()):
            return latest
        seated = {before.seat: before for before, _ in reversed(writes) if isinstance(before, Occupant)}
        for _, after in writes:
            if isinstance(after, Occupant) and not _sits_elsewhere(after, seated):
                seated[after.seat] = after
        return seated

    def _oldest_first(self, strand: str) -> list[Write]:
        return sorted(self._strands.by_strand.get(strand, ()), key=lambda write: write.rank)

    def _rules_and_start(self) -> tuple[Setting, Setting]:
        """The latest of each, unless those rules refuse that start: then the latest two that agree."""
        strands = self._strands
        every_rules, every_start = (
            [*(write.change.after for write in self._oldest_first(each)[::-1]), strands.opening[each]]
            for each in (RULES, START)
        )
        for start, rules in product(every_start, every_rules):
            if isinstance(rules, Rules) and isinstance(start, Starts):
                with suppress(Refusal):
                    for each in start.by_side:
                        check_start(replace(strands.table, rules=rules), each)
                    return rules, start
        return strands.settings[RULES], strands.settings[START]

    def _entry(self, node: Node, picks: Mapping[str, str]) -> Entry | None:
        writes, (body, _, note) = self._strands.writes, strands_of(node.name)
        entry = added = writes[node.added_by].change.entry
        if added and (key := picks.get(body, "")) != node.since[0]:
            after = writes[key].change.after
            entry = replace(after, id=added.id, note=added.note) if isinstance(after, Entry) else None
        if entry and (key := picks.get(note, "")) != node.since[2] and (noted := writes[key].change.entry):
            entry = replace(entry, note=noted.note)
        return entry

    def _rank(
        self, strand: str, writes: list[Write], leaves: list[Write], overtaken: list[Write] | None = None
    ) -> None:
        chosen = self._strands.votes
        for write in writes:
            self.votes[write.key] = max(chosen.get(write.key, 0), self.votes.get(write.basis, 0))
            self._sizes[write.key] = self._size(write)
        # The undo that overtook a write inherits a choice of it, but was not what the table chose.
        themselves = {write.key for write in overtaken or () if chosen.get(write.key)}

        def standing(write: Write) -> tuple[object, ...]:
            key = write.key
            return self.votes[key], key in themselves, self._sizes[key], moment(write.change.time), key

        self.rivals[strand] = sorted(leaves + (overtaken or []), key=standing, reverse=True)
        self.picks[strand] = self.rivals[strand][0].key

    def _size(self, write: Write) -> int:
        """How many rows the strand gives the sheet after this write."""
        change = write.change
        if write.strand == END:
            if (node := write.path.last) is None:
                return 0
            if node.added_by != write.key:
                return self._sizes[node.added_by]
            body, gap, _ = (self.picks.get(each, "") for each in strands_of(node.name))
            return self._sizes.get(write.basis, 0) + self._sizes.get(body, 1) + self._sizes.get(gap, 0)
        if write.strand.startswith(ENTRY):
            return change.after is not None
        return self._sizes.get(write.basis, 0) + (change.after is not None) - (change.before is not None)

    def _overtaken(self, ends: list[Write], leaves: list[Write]) -> list[Write]:
        """The ends from before an undo that took off an entry which another phone had corrected."""
        on_a_sheet = {node.name for node in _nodes_of(leaves)}
        undos: dict[str, list[tuple[tuple[str, ...], str]]] = defaultdict(list)
        before_undos: dict[str, str] = {}
        for write in ends:
            if write.change.after is None and (undone := write.path.undone):
                before_undos[write.key] = before_undos.get(write.basis, write.basis)
                undos[undone.name].append((undone.seen[:2], before_undos[write.key]))
        keys = set[str]()
        for name, each in undos.items():
            body, gap, _ = (self.picks.get(strand, "") for strand in strands_of(name))
            holds_rows = self._sizes.get(body, 1) + self._sizes.get(gap, 0)
            if name not in on_a_sheet and holds_rows and all(seen != (body, gap) for seen, _ in each):
                keys.update(key for _, key in each)
        return [self._strands.writes[key] for key in keys]


def _leaves(writes: list[Write]) -> list[Write]:
    bases = {write.basis for write in writes}
    return [write for write in writes if write.key not in bases]


def _nodes_of(ends: list[Write]) -> Iterator[Node]:
    met = set[Node]()
    for write in ends:
        node = write.path.last
        while node and node not in met:
            met.add(node)
            yield node
            node = node.above


def _each_once(rows: list[Row]) -> list[Row]:
    """An entry that one phone removed and put back while another corrected it keeps its own row."""
    places: dict[str, int] = {}
    for place, (slot, entry) in enumerate(rows):
        if entry.id not in places or (slot.startswith(ENTRY) and rows[places[entry.id]][0].startswith(GAP)):
            places[entry.id] = place
    return [row for place, row in enumerate(rows) if places[row[1].id] == place]


def _sits_elsewhere(occupant: Occupant, seated: Mapping[int, Occupant]) -> bool:
    player = occupant.player
    return any(
        (player.id and player.id == other.player.id) or name_key(player.name) == name_key(other.player.name)
        for other in seated.values()
        if other.seat != occupant.seat
    )
