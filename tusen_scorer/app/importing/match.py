"""Pairing the games of a file with the stored ones, one to one: by id, by content, and then by likeness."""

import re
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from tusen_scorer.scoring.modes import Mode

from .same_game import (
    Form,
    Likeness,
    Memory,
    Sketch,
    content_keys,
    likeness,
    near_keys,
    origin_of,
    shared_steps,
)

_MADE_BY_THE_APP = re.compile(r"[0-9a-f]{16,20}(-[0-9]{8})?(-[0-9]+)?")
_MOST_UNDER_A_KEY = 4
_MOST_CANDIDATES = 5
_STARTED_TOGETHER = 20 * 60
"""In seconds: how far apart two phones at one table may start the same game."""


class Match(NamedTuple):
    """The stored game that a file's game is, or if not `is_sure` may be."""

    stored: Sketch
    is_sure: bool
    by_id: bool = False
    is_extra: bool = False
    """Whether another game of the file is the stored one, and the user has said that this is that too."""


class Wanted(NamedTuple):
    """A game of a file. `spare_id` is the id that it gets if its own belongs to another game."""

    sketch: Sketch
    spare_id: str
    has_own_id: bool


class GameIndex:
    """The stored games, deleted ones too, filed so that a search takes no longer when there are more."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.games: dict[str, Sketch] = {}
        self.deleted: set[str] = set()
        self._unfiled: dict[frozenset[str], list[str]] = defaultdict(list)
        """By their people. Most imports concern a few tables, and the others' games are never filed."""
        self._filed: dict[Hashable, OrderedDict[str, None]] = defaultdict(OrderedDict)

    def add(self, sketch: Sketch) -> None:
        """Add a game, or put it in the place of the one with its id."""
        self.games[sketch.id] = sketch
        self._unfiled[sketch.people].append(sketch.id)

    def known_as(self, game_id: str) -> list[Sketch]:
        """The games that have this id or were counted as it. Deleted ones only if there are no others."""
        ids = [key for key in dict.fromkeys([game_id, *self.memory.copies(game_id)]) if key in self.games]
        return [self.games[key] for key in [key for key in ids if key not in self.deleted] or ids]

    def extra_copies(self, game: Sketch) -> list[Sketch]:
        """The other games in the list that another phone has found to be this one."""
        others = (other for other in self.known_as(game.id) if other.id not in self.deleted)
        return [other for other in others if other.id != game.id and self.are_one(game, other)]

    def are_one(self, game: Sketch, copy: Sketch) -> bool:
        """Whether two games that were counted as one can be: no phone or file has had them as two."""
        return not self.memory.are_apart(game.id, copy.id) and self._fewest([game, copy]) <= 1

    def _fewest(self, games: Collection[Sketch]) -> int:
        """How many games these must be: the most of them and their copies that have one origin."""
        origins = {
            copy: self.memory.own_origins(copy) for game in games for copy in self.memory.copies(game.id)
        }
        for game in games:
            origins[game.id] |= {origin_of(game.summary)} - {""}
        return max(Counter(chain.from_iterable(origins.values())).values(), default=0)

    def same(self, sketch: Sketch, taken: set[str]) -> Iterator[Sketch]:
        """The games that are the same as this one by their content. Deleted ones come last."""
        for deleted in (False, True):
            for key in content_keys(sketch, searching=True):
                for game in self._under((deleted, key), sketch, taken):
                    if self._likeness(sketch, game) is Likeness.SAME:
                        yield game

    def spare_twin(self, sketch: Sketch, taken: set[str]) -> Iterator[Sketch]:
        """A game with the same content, though one of its copies came from where this one did.

        Games that ended alike cannot be told apart, so phones may have paired them in different ways. What
        matters is their number: the archive has enough if no phone or file is known to have had more.
        """
        anonymous = sketch._replace(origins=frozenset())
        if not (free := next(self.same(anonymous, taken), None)) or free.id in self.deleted:
            return
        twins = {game.id: game for game in self.same(anonymous, set()) if game.id not in self.deleted}
        if self._fewest([sketch, *twins.values()]) <= len(twins):
            yield free

    def is_set_aside(self, game_id: str) -> bool:
        """Whether a game is among the deleted only because another counts in its place."""
        return game_id in self.deleted and any(game.id not in self.deleted for game in self.known_as(game_id))

    def near(self, sketch: Sketch, taken: set[str]) -> Iterator[Sketch]:
        """A few games that are nearly the same as this one, the likeliest first."""
        votes = Counter(
            game.id
            for key in near_keys(sketch)
            for game in islice(self._under(key, sketch, taken), _MOST_UNDER_A_KEY)
        )
        for game_id, _ in votes.most_common(_MOST_CANDIDATES):
            game = self.games[game_id]
            if game_id not in self.deleted and self._likeness(sketch, game) is Likeness.NEAR:
                yield game

    def _likeness(self, sketch: Sketch, game: Sketch) -> Likeness | None:
        if sketch.id == game.id or self.is_set_aside(game.id) or self.memory.are_apart(sketch.id, game.id):
            return None
        return likeness(sketch, game._replace(origins=game.origins.union(self.memory.origins(game.id))))

    def _under(self, key: Hashable, sketch: Sketch, taken: set[str]) -> Iterator[Sketch]:
        """The games under a key that are not taken. Taken ones move to the end, out of the next search."""
        for game_id in self._unfiled.pop(sketch.people, ()):
            self._file(self.games[game_id])
        if not (ids := self._filed.get(key)):
            return
        for _ in range(len(ids)):
            if (first := next(iter(ids))) not in taken:
                break
            ids.move_to_end(first)
        yield from (self.games[game_id] for game_id in ids if game_id not in taken)

    def _file(self, game: Sketch) -> None:
        deleted = game.id in self.deleted
        keys: list[Hashable] = [(deleted, key) for key in content_keys(game, searching=False)]
        for key in keys if deleted else [*keys, *near_keys(game)]:
            self._filed[key][game.id] = None


def match_games(
    games: Sequence[Wanted], index: GameIndex, is_other_game: Callable[[int, Sketch], bool]
) -> list[Match | None]:
    """For each game of one file, the stored game that it is or may be. No stored game is given twice.

    `is_other_game(number, stored)` says whether the user has called the two different. Numbers begin at 0.
    """
    matches: list[Match | None] = [None] * len(games)
    taken: set[str] = set()
    # The fuller games choose first, so that a bare result cannot take the place of a game's own copy.
    order = sorted(range(len(games)), key=lambda number: -games[number].sketch.form)

    def pair(candidates: Callable[[int], Iterable[Sketch]], is_sure: bool, by_id: bool = False) -> None:
        for number in order:
            for game in () if matches[number] else candidates(number):
                if game.id not in taken and (is_sure or not is_other_game(number, game)):
                    matches[number] = Match(game, is_sure, by_id)
                    taken.add(game.id)
                    break

    known = [
        index.known_as(spare_id) or [game for game in index.known_as(own.id) if _is_id_trusted(own, game)]
        for own, spare_id, _ in games
    ]
    # A row that was copied with its id and then edited must not take the place of the row that it came from.
    unchanged = [
        [game for game in stored if (game.id, game.result) == (own.id, own.result)]
        for (own, *_), stored in zip(games, known, strict=True)
    ]
    pair(unchanged.__getitem__, True, by_id=True)
    pair(lambda number: (game for game in known[number] if game.id == games[number].sketch.id), True, True)
    pair(known.__getitem__, True, by_id=True)
    given = {match.stored.id: wanted.sketch for wanted, match in zip(games, matches, strict=True) if match}
    for number, (own, _, has_own_id) in enumerate(games):
        for game in known[number][:1] if has_own_id and not matches[number] else ():
            first = given[game.id]
            if first.id != own.id and index.are_one(first, own):
                matches[number] = Match(game, True, by_id=True, is_extra=True)
    pair(lambda number: index.same(games[number].sketch, taken), True)
    pair(lambda number: index.spare_twin(games[number].sketch, taken), True)
    missing = _missing_rows(games, matches, index)
    pair(lambda number: missing.get(number, ()), False)
    pair(lambda number: index.near(games[number].sketch, taken), False)
    return matches


def _is_id_trusted(sketch: Sketch, game: Sketch) -> bool:
    """Whether a shared id makes two games one. People number their own games, and reuse the numbers."""
    one, other = sketch.summary, game.summary
    modes = Mode(one.mode), Mode(other.mode)
    if (modes[0].seats, modes[0].sides) != (modes[1].seats, modes[1].sides):
        return False
    if modes[0] is not modes[1] and Form.RESULT not in (sketch.form, game.form):
        return False
    if not _MADE_BY_THE_APP.fullmatch(sketch.id):
        same_day = not (sketch.day and game.day) or bool(sketch.days & game.days)
        is_alike = same_day or sketch.result == game.result or _is_mostly_shared(sketch, game)
        return is_alike and len(sketch.people - game.people) <= 1
    # Two phones that go on from one game derive the same id, also when they mean different games.
    begun_apart = one.device and other.device and one.device != other.device
    is_redated = one.earlier_days or other.earlier_days
    if begun_apart and not is_redated and abs(one.started_at - other.started_at) > _STARTED_TOGETHER:
        return sketch.id != game.id or not (sketch.steps and game.steps) or _is_mostly_shared(sketch, game)
    return True


def _is_mostly_shared(one: Sketch, other: Sketch) -> bool:
    return shared_steps(one, other) > min(len(one.steps), len(other.steps)) / 2


def _missing_rows(
    games: Sequence[Wanted], matches: Sequence[Match | None], index: GameIndex
) -> dict[int, list[Sketch]]:
    """For each unknown row of a sheet, the same people's games that have stood in its place."""
    found: dict[int, list[Sketch]] = defaultdict(list)
    rows, next_rows = list(enumerate(matches)), index.memory.next_rows
    for downwards in (True, False):
        last: Sequence[str] = ()
        for number, match in rows if downwards else reversed(rows):
            sketch = games[number].sketch
            if match:
                last = [sketch.id]
                continue
            # A game in a backup has no rows around it, but the backup's facts say which it had.
            beside = next_rows(sketch.id, not downwards) or last
            last = [row for key in beside[:1] for row in next_rows(key, downwards)][:_MOST_CANDIDATES]
            stored = (game for key in last for game in index.known_as(key) if game.id not in index.deleted)
            found[number] += [game for game in stored if game.people == sketch.people]
    return found
