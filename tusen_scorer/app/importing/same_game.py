"""The rule for when two games with different ids are one, and what the archive remembers of such pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum, IntEnum, auto
from itertools import pairwise
from typing import Any, NamedTuple

from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.fingerprint import digest
from tusen_scorer.game.import_plan import Brief
from tusen_scorer.game.typed_text import folded
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.stats.summary import Summary, steps_in

COPY_OF, APART, REJECTED, SHEET_ROWS = TOPICS = "copy_of", "apart", "rejected", "sheet_rows"
"""The topics of the facts about games, which `Memory` reads."""
CONTENT_ID = re.compile(r"([0-9a-f]{20}(?:-\d{8})?)(?:-\d{1,7})?")
"""The id of a game whose file gave none: a digest, its day if it has one, and a number if it is repeated."""
_TELLING_STEPS = 4
"""Fewer equal deals than this can happen by chance on different days."""
_LONGEST_RUN = 300


class Form(IntEnum):
    """How fully a game is written down."""

    RESULT = auto()
    RUNNING_TOTALS = auto()
    DEALS = auto()


class Likeness(Enum):
    SAME = auto()
    NEAR = auto()
    """Only the user can tell."""


class Sketch(NamedTuple):
    """What the rule looks at in a game. None of it depends on the order of the columns."""

    summary: Summary
    people: frozenset[str]
    result: frozenset[tuple[frozenset[str], int]]
    """Each side's players, with its total."""
    form: Form
    day: str
    title: str
    origins: frozenset[str]
    """The phones and files that it came from. Two games with an origin in common are never one."""

    @property
    def id(self) -> str:
        return self.summary.id

    @property
    def is_finished(self) -> bool:
        return bool(self.summary.winners)

    @property
    def steps(self) -> list[str]:
        return [] if self.form is Form.RESULT else steps_in(self.summary.course)

    @property
    def days(self) -> set[str]:
        """Its day, and those that it had before it was redated."""
        return {self.day, *self.summary.earlier_days}


def form_of(summary: Summary) -> Form:
    if not summary.totals_only:
        return Form.DEALS
    return Form.RESULT if summary.winners and summary.totals_rows == 1 else Form.RUNNING_TOTALS


def origin_of(summary: Summary) -> str:
    """The phone that a game was entered on. One phone may both score a game and type in its result."""
    return summary.device and f"{summary.device} {'result' if form_of(summary) is Form.RESULT else 'game'}"


def sketch_of(summary: Summary, memory: "Memory") -> Sketch:
    """The sketch of a game whose players are the archive's."""
    ids, sides = [player.id for player in summary.players], Mode(summary.mode).sides
    return Sketch(
        summary,
        frozenset(ids),
        frozenset((frozenset(ids[side::sides]), summary.totals[side]) for side in range(sides)),
        form_of(summary),
        summary.day,
        " ".join(folded(summary.details.title).split()),
        frozenset(filter(None, [origin_of(summary), *memory.origins(summary.id)])),
    )


def brief_of(summary: Summary) -> Brief:
    return Brief(summary.id, *summary.result, summary.details, summary.deals)


def likeness(one: Sketch, other: Sketch) -> Likeness | None:
    """Whether two games with different ids are the same, nearly the same, or neither."""
    if one.people != other.people or one.origins & other.origins:
        return None
    if not (one.summary.course and other.summary.course):
        return None
    if _have_same_content(one, other):
        if one.day == other.day != "" or (not (one.day and other.day) and _have_same_title(one, other)):
            return Likeness.SAME
        if not (one.day and other.day) and not (one.title and other.title):
            return Likeness.NEAR
    shared, longest = shared_steps(one, other), max(len(one.steps), len(other.steps))
    if shared >= _TELLING_STEPS and (shared > longest / 2 or _goes_on(one, other, shared)):
        return Likeness.NEAR
    same_day = (one.days & other.days) - {""} or (not (one.day or other.day) and one.title == other.title)
    return Likeness.NEAR if same_day and _are_near(one, other, shared) else None


def shared_steps(one: Sketch, other: Sketch) -> int:
    """How many deals changed the totals by the same amounts in both games."""
    return (Counter(one.steps) & Counter(other.steps)).total()


def _have_same_content(one: Sketch, other: Sketch) -> bool:
    """A result is the content of any game that ended so. Other games must agree after every deal."""
    if one.result != other.result:
        return False
    if Form.RESULT in (one.form, other.form):
        return one.is_finished and other.is_finished
    return one.summary.course == other.summary.course


def _have_same_title(one: Sketch, other: Sketch) -> bool:
    """A missing title agrees with any, once there are deals enough to go by."""
    is_telling = min(len(one.steps), len(other.steps)) >= _TELLING_STEPS
    return one.title == other.title or (is_telling and not (one.title and other.title))


def _goes_on(one: Sketch, other: Sketch, shared: int) -> bool:
    """Whether the shorter game is unfinished, and most of it is in the longer."""
    shorter = min(one, other, key=lambda sketch: len(sketch.steps))
    return not shorter.is_finished and shared > len(shorter.steps) / 2


def _are_near(one: Sketch, other: Sketch, shared: int) -> bool:
    """Whether two games of one day differ by no more than a slip of the pen would explain."""
    finished = one.is_finished and other.is_finished
    if Form.RESULT in (one.form, other.form):
        differing = len(one.result - other.result)
        return finished and (differing <= 1 or (differing == 2 and _totals(one) == _totals(other)))
    return (
        (finished and one.result == other.result)
        or shared >= max(len(one.steps), len(other.steps)) / 2
        or (shared > 1 and _goes_on(one, other, shared))
        or (len(one.steps) >= _TELLING_STEPS and _bids(one) == _bids(other) != frozenset())
    )


def _totals(sketch: Sketch) -> tuple[int, ...]:
    return tuple(sorted(total for _, total in sketch.result))


def _bids(sketch: Sketch) -> frozenset[Hashable]:
    """Who made and failed which bids. They stay the same when a game is scored by other house rules."""
    seats = zip(sketch.summary.players, sketch.summary.figures, strict=True)
    return frozenset((player.id, own.made, own.failed) for player, own in seats if own.made or own.failed)


def content_keys(sketch: Sketch, searching: bool) -> Iterator[Hashable]:
    """Keys to file a game under, or to search by, such that it meets all games with the same content.

    A search meets those of its own form first.
    """
    if not searching:
        whens: list[Hashable] = [sketch.day, (bool(sketch.day), sketch.title), bool(sketch.day)]
    elif sketch.day:
        whens = [sketch.day, (False, sketch.title), False]
    else:
        whens = [(False, sketch.title), (True, sketch.title), False, True]
    is_result = sketch.form is Form.RESULT
    contents = ["result"] if is_result else [sketch.summary.course]
    if sketch.is_finished and is_result == searching:
        contents.append("finished game")
    elif sketch.is_finished and searching:
        contents.append("result")
    for content in contents:
        for when in whens:
            if when != "" and (not isinstance(when, bool) or len(sketch.steps) >= _TELLING_STEPS):
                yield sketch.result, content, when


def near_keys(sketch: Sketch) -> Iterator[Hashable]:
    """Keys of which two near games have at least one in common."""
    steps = sketch.steps
    yield from ((sketch.people, *pair) for pair in pairwise(steps))
    yield sketch.result
    for day in sketch.days - {""} or {f"no day: {sketch.title}"}:
        yield from ((sketch.people, day, step) for step in steps[:2])
        if bids := _bids(sketch):
            yield day, bids
        if sketch.is_finished:
            yield sketch.people, day, _totals(sketch)
            yield from ((sketch.people, day, sketch.result - {side}) for side in sketch.result)


class Memory:
    """What the archive's facts say about games. A fact may come from anywhere, so each value is checked.

    `copy_of` has an id, the game that it was counted as, and its origin. `apart` has the pairs that the
    user called two games. `rejected` has the versions of a game that the user chose not to take.
    `sheet_rows` has the ids of a sheet's games in the order of its rows.
    """

    def __init__(self, facts: Mapping[str, Mapping[str, Any]]) -> None:
        self._facts: dict[str, dict[str, Any]] = {topic: {} for topic in TOPICS}
        self._copies: dict[str, list[str]] = {}
        self._origins: dict[str, set[str]] = defaultdict(set)
        self._above: dict[str, list[str]] = defaultdict(list)
        self._below: dict[str, list[str]] = defaultdict(list)
        self.learnt: dict[str, dict[str, object]] = defaultdict(dict)
        """The facts that were added here, by topic and key, for the caller to store."""
        self.take(facts)

    @classmethod
    def of(cls, archive: Archive) -> "Memory":
        return cls({topic: archive.facts.values(topic) for topic in TOPICS})

    def take(self, facts: Mapping[str, Mapping[str, Any]]) -> bool:
        """Know these facts too, which the caller has or will store, and say whether any was new."""
        new = [
            (topic, key, value)
            for topic in TOPICS
            for key, value in facts.get(topic, {}).items()
            if value is not None and key not in self._facts[topic]
        ]
        for topic, key, value in new:
            self._facts[topic][key] = value
            self._read(topic, key, value)
        return bool(new)

    def store(self, archive: Archive) -> None:
        for topic, values in self.learnt.items():
            archive.facts.record_all(topic, values)

    def copies(self, game_id: str) -> Sequence[str]:
        """Every id that the game is known by, its own among them."""
        return self._copies.get(game_id) or [game_id]

    def origins(self, game_id: str) -> Iterator[str]:
        """The phones and files that the game's copies came from."""
        for copy in self.copies(game_id):
            yield from self.own_origins(copy)

    def own_origins(self, game_id: str) -> set[str]:
        from_file = CONTENT_ID.fullmatch(game_id)
        return self._origins.get(game_id, set()) | ({from_file[1]} if from_file else set())

    def is_traced(self, game_id: str) -> bool:
        """Whether a phone or a sheet is known to have brought the game. Older versions noted neither."""
        return any(self._origins.get(copy) for copy in self.copies(game_id))

    def next_rows(self, game_id: str, downwards: bool) -> Sequence[str]:
        """The games that have stood next to this one in a sheet, the latest first."""
        return (self._below if downwards else self._above).get(game_id, [])[::-1]

    def are_apart(self, one: str, other: str) -> bool:
        return _pair(one, other) in self._facts[APART]

    def is_rejected(self, version: str) -> bool:
        return version in self._facts[REJECTED]

    def learn_copy(self, copy: Summary, of: str) -> None:
        if copy.id not in self.copies(of):
            self._learn(COPY_OF, _pair(copy.id, of), [copy.id, of, origin_of(copy)])

    def learn_apart(self, one: str, other: str) -> None:
        self._learn(APART, _pair(one, other), True)

    def learn_rejected(self, version: str) -> None:
        self._learn(REJECTED, version, True)

    def learn_rows(self, rows: Sequence[Summary]) -> None:
        """Note the order of a sheet's rows around those days on which it is news, in runs that fit a fact."""
        pairs = list(pairwise(rows))
        new = [pair for pair in pairs if pair[1].id not in self._below.get(pair[0].id, ())]
        days = {row.day for pair in new for row in pair}
        runs: list[list[str]] = []
        for above, below in pairs:
            if above.day in days and below.day in days:
                if not runs or runs[-1][-1] != above.id or len(runs[-1]) == _LONGEST_RUN:
                    runs.append([above.id])
                runs[-1].append(below.id)
        for run in runs:
            self._learn(SHEET_ROWS, digest(run), run)

    def learn_twins(self, ids: Sequence[str]) -> None:
        """Note that games with equal results were in one file, and so are that many games."""
        for start in range(0, len(ids) - 1, _LONGEST_RUN - 1):
            self._learn(SHEET_ROWS, digest(run := list(ids[start : start + _LONGEST_RUN])), run)

    def _learn(self, topic: str, key: str, value: object) -> None:
        if self._facts[topic].get(key) != value:
            self._facts[topic][key] = self.learnt[topic][key] = value
            self._read(topic, key, value)

    def _read(self, topic: str, key: str, value: object) -> None:
        if not (isinstance(value, list) and value and all(isinstance(text, str) for text in value)):
            return
        if topic == COPY_OF and len(value) > 1:
            copy, of, *origins = value
            self._join(copy, of)
            self._origins[copy].update(filter(None, origins))
        elif topic == SHEET_ROWS:
            for above, below in pairwise(value):
                self._below[above].append(below)
                self._above[below].append(above)
            for game_id in value:
                self._origins[game_id].add(key)

    def _join(self, one: str, other: str) -> None:
        few, many = sorted((self._copies.setdefault(key, [key]) for key in (one, other)), key=len)
        if few is not many:
            many += few
            self._copies.update(dict.fromkeys(few, many))


def _pair(one: str, other: str) -> str:
    return " ".join(sorted((one, other)))
