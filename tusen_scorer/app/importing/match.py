"""Finding the stored game that a game from a file is a copy of, by its id or by what was played."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, takewhile
from typing import NamedTuple

from tinydb.utils import LRUCache

from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.fingerprint import digest, fingerprint
from tusen_scorer.game.change import Act
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging.kinship import (
    are_copies,
    copy_id,
    is_own_id,
    once_stood_as,
    share_a_change,
    sit_otherwise,
    stem_of,
)
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import day_of
from tusen_scorer.scoring.entries import Totals
from tusen_scorer.scoring.refusal import Refusal

from .newcomers import NewPlayers

_KEPT_LATEST = 8
_CONTENT_ID = re.compile(r"([0-9a-f]{20})(-\d{8})?")
"""The id of a game from a file that gave none: its fingerprint, and the day if the file gave one."""


class Stored(NamedTuple):
    """A game in the archive, with its players as its file names them."""

    game: Game
    deleted: bool = False


class Matcher:
    """The archive's games, deleted ones too, as one import finds them and adds to them."""

    def __init__(self, archive: Archive, players: NewPlayers) -> None:
        self._archive = archive
        self._players = players
        self._unstored: dict[tuple[str, bool], Game] = {}
        self._latest: LRUCache[tuple[str, bool], Game] = LRUCache(_KEPT_LATEST)
        """A plan keeps no games, but a released backup has a game's copies next to one another."""
        self._claimed: set[str] = set()
        """The ids that games of the present file have been given."""
        self._by_stem: dict[str, dict[str, None]] = defaultdict(dict)
        self._by_fingerprint: dict[str, dict[str, None]] = defaultdict(dict)
        self._by_totals: dict[tuple[object, ...], list[str]] = defaultdict(list)
        self._by_table: dict[tuple[object, ...], list[str]] = defaultdict(list)
        self._by_result: dict[tuple[object, ...], list[str]] = defaultdict(list)
        for summary in (*reversed(archive.summaries()), *archive.deleted()):
            self._enter(summary.id)
            self._by_totals[summary.entries, summary.totals].append(summary.id)
            if summary.details.started:
                self._by_table[day_of(summary.details.started), summary.players].append(summary.id)
            if summary.details.started and summary.winners:
                key = _result(summary.details.started, summary.players, summary.totals)
                self._by_result[key].append(summary.id)

    def next_file(self) -> None:
        """Two games in one file are two games however alike they are, but the next file may repeat them."""
        self._claimed.clear()

    def claim(self, planned: Stored, totals: tuple[int, ...], entries: int) -> None:
        """Note what a game of the present file becomes. `totals`, by seat, and `entries` are the file's."""
        game_id = planned.game.id
        self._latest[game_id, planned.deleted] = planned.game
        self._claimed.add(game_id)
        self._enter(game_id)
        self._by_totals[entries, totals].append(game_id)
        if is_bare_result(game := planned.game) and game.details.started:
            own = game.table.by_seat(game.replay().position.totals)
            self._by_result[_result(game.details.started, self._as_known(game).players, own)].append(game_id)

    def note(self, game: Game, game_id: str) -> None:
        """Know the game of this id by this content too."""
        self._by_fingerprint[fingerprint(game)][game_id] = None

    def suppose(self, stored: Stored) -> None:
        """Go on as if the game were stored."""
        self._unstored[stored.game.id, stored.deleted] = stored.game
        self._enter(stored.game.id)

    def copies_of(self, game: Game, totals: tuple[int, ...]) -> Iterator[Stored]:
        """The stored copies of a game from a file, those in the list first. `totals` are by seat."""
        if game.id:
            known = self._as_known(game)
            for stored in self._read_all(list(self._by_stem.get(stem_of(game.id), ()))):
                if are_copies(self._as_known(stored.game), known):
                    yield stored
        if not game.id or _CONTENT_ID.fullmatch(game.id) or self._by_fingerprint:
            yield from self._by_content(game, totals)

    def with_result_of(self, game: Game, totals: tuple[int, ...]) -> Iterator[Stored]:
        """The stored games that a bare result tells of, in whatever order it has the players.

        They have its id, or if it has none its day and everyone's total. `totals` are by seat.
        """
        known = self._as_known(game)
        if game.id:
            stored = self._read_all(list(self._by_stem.get(stem_of(game.id), ())))
            yield from (each for each in stored if sit_otherwise(self._as_known(each.game), known))
        elif game.details.started:
            ids = self._by_result.get(_result(game.details.started, known.players, totals), ())
            yield from self._read_all([each for each in ids if each not in self._claimed])

    def free_id(self, game: Game) -> tuple[str, bool]:
        """The id for a game that is new here, and whether its own belongs to another game."""
        if game.id:
            wanted = stem if is_own_id(stem := stem_of(game.id)) and stem not in self._by_stem else game.id
        else:
            day = f"-{day_of(game.details.started):%Y%m%d}" if game.details.started else ""
            wanted = next(own + day for own in self._prints(game) if own + day not in self._claimed)
        game_id = wanted
        while not self._is_free(game_id):
            game_id = copy_id(game_id, fingerprint(game))
        return game_id, game_id != wanted

    def _by_content(self, game: Game, totals: tuple[int, ...]) -> Iterator[Stored]:
        """A fingerprint becomes an imported game's id, so it is found after any correction or renaming."""
        self._read_prints(len(game.entries), totals)
        own, known = _CONTENT_ID.fullmatch(game.id), self._as_known(game)
        if own:
            prints, day = [own[1]], own[2] or ""
        else:
            started = game.opened().details.started
            prints = [fingerprint(game), fingerprint(known)]
            day = f"-{day_of(started):%Y%m%d}" if started else ""
            if not game.id and any(each in self._claimed for each in (prints[0], prints[0] + day)):
                prints.append(next(each for each in self._prints(game) if each + day not in self._claimed))
        ids = [
            game_id
            for each in prints
            for game_id in self._by_fingerprint.get(each, ())
            if game_id not in self._claimed and _may_be_one(game.id, game_id, day)
        ]
        for stored in self._read_all(ids):
            if stored.game.table.mode == game.table.mode:
                yield stored
        if game.id and game.details.started:
            others = self._by_table.get((day_of(game.details.started), known.players), ())
            for stored in self._read_all([each for each in others if _may_be_one(game.id, each, day)]):
                if stored.game.id not in self._claimed and _have_met(stored.game, game):
                    yield stored

    def _prints(self, game: Game) -> Iterator[str]:
        """The game's fingerprint, and then one for each time that its file repeats it."""
        yield (own := fingerprint(game))
        yield from (digest([own, number]) for number in count(2))

    def _read_prints(self, entries: int, totals: tuple[int, ...]) -> None:
        """Fingerprint the stored games that could be equal. Reading them all would be slow."""
        for game, _ in self._read_all(self._by_totals.pop((entries, totals), [])):
            self.note(game, game.id)
            self.note(self._as_known(game), game.id)

    def _enter(self, game_id: str) -> None:
        self._by_stem[stem_of(game_id)][game_id] = None
        if found := _CONTENT_ID.fullmatch(stem_of(game_id)):
            self._by_fingerprint[found[1]][game_id] = None

    def _as_known(self, game: Game) -> Game:
        return replace(game, players=tuple(self._players.known(each) or each for each in game.players))

    def _read_all(self, ids: list[str]) -> Iterator[Stored]:
        """A file that is too new or cannot be read is passed over."""
        files = self._archive.games
        for deleted in (False, True):
            for game_id in dict.fromkeys(ids):
                game = self._unstored.get((game_id, deleted))
                if game is None and files.stamp(game_id) and files.is_deleted(game_id) == deleted:
                    with suppress(Refusal):
                        game = files.read(game_id)
                if game := game or self._latest.get((game_id, deleted)):
                    yield Stored(game, deleted)

    def _is_free(self, game_id: str) -> bool:
        unstored = (game_id, False) in self._unstored or (game_id, True) in self._unstored
        taken = unstored or game_id in self._claimed
        return not taken and self._archive.games.is_free(game_id)


def is_bare_result(game: Game) -> bool:
    """Whether a game is nothing but its final totals."""
    return len(game.entries) == 1 and isinstance(game.entries[0], Totals) and game.entries[0].final


def _result(started: str, players: Sequence[Player], totals: Sequence[int]) -> tuple[object, ...]:
    return day_of(started), frozenset(zip((each.id for each in players), totals, strict=True))


def _may_be_one(game_id: str, stored_id: str, day: str) -> bool:
    """Whether two ids can be one game's: one came from its content, and they name no different days."""
    own, stored = _CONTENT_ID.fullmatch(game_id), _CONTENT_ID.fullmatch(stem_of(stored_id))
    if stored and stored[2] and day and stored[2] != day:
        return False
    return own[1] == stored[1] if own and stored else bool(own or stored or not game_id)


def _have_met(stored: Game, game: Game) -> bool:
    """Whether two games with different ids have been merged before, or one was imported from the other."""
    if stored.table.mode != game.table.mode:
        return False
    sheet, played = (game, stored) if _CONTENT_ID.fullmatch(game.id) else (stored, game)
    imported = sheet.opened().changed(takewhile(lambda change: change.act is Act.ADD, sheet.changes))
    return share_a_change(stored, game) or (bool(imported.entries) and once_stood_as(played, imported))
