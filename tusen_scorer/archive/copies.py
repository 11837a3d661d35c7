"""The `ID~…` copies that the first release kept of a game, shown as one game with other versions."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from tusen_scorer.game.change import Change
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging.kinship import (
    COPY_MARK,
    are_copies,
    merged_if_sound,
    stem_of,
    with_opening_rules,
)
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import Summary, summarise

from .documents import DocumentStore
from .games import GAMES, GameFiles
from .index import Index


class Joined(NamedTuple):
    """One game, and the ids of the files that it is merged from. The first is the game's own."""

    game: Game
    ids: tuple[str, ...]


class JoinedGames(GameFiles):
    """The games in the list. Reading merges a game's copies in memory, and its next change stores that."""

    def __init__(self, store: DocumentStore) -> None:
        super().__init__(store)
        self.index = Index(store, self, GAMES)
        self._searched = False
        self._ids: dict[str, set[str]] = defaultdict(set)
        """For each stem that has been seen in a copy's id, the ids that a file may have."""
        self._listed: tuple[object, list[Summary]] = (None, [])
        self._briefs: dict[tuple[Summary, ...], list[Summary]] = {}

    def summaries(self) -> list[Summary]:
        """Newest first, each game once. The same list until a file changes."""
        if (stored := self.index.summaries()) is not self._listed[0]:
            self._searched = True
            for summary in stored:
                self._notice(summary.id)
            self._listed = stored, self._each_once(stored) if self._ids else stored
        return self._listed[1]

    def read(self, game_id: str) -> Game:
        """The game with all its copies. A copy's id gives the game too."""
        joined = self._joined_with(game_id)
        return joined.game if joined else super().read(game_id)

    def write(self, game: Game) -> None:
        self._gather(game.id)
        super().write(game)
        self._notice(game.id)

    def append(self, game_id: str, revision: int, changes: Sequence[Change]) -> Game:
        return super().append(self._gather(game_id), revision, changes)

    def delete(self, game_id: str) -> None:
        super().delete(self._gather(game_id))

    def restore(self, game_id: str) -> None:
        super().restore(game_id)
        self._notice(game_id)

    def _notice(self, game_id: str) -> None:
        if COPY_MARK in game_id or (self._ids and stem_of(game_id) in self._ids):
            self._ids[stem_of(game_id)] |= {stem_of(game_id), game_id}

    def _gather(self, game_id: str) -> str:
        """Store the game's copies in its own file, and give its id."""
        if (joined := self._joined_with(game_id)) is None:
            return game_id
        super().write(joined.game)
        for copy in joined.ids[1:]:
            self.remove(copy)
        return joined.game.id

    def _joined_with(self, game_id: str) -> Joined | None:
        """None for a game that has no copies."""
        # A copy's id is never a plain file name. Where all are plain, opening a game needs no index.
        if not self._searched and any((self._store.root / GAMES).glob("x*.json")):
            self.summaries()
        self._searched = True
        if (stem := stem_of(game_id)) not in self._ids:
            return None
        return next((each for each in self._joined(stem) if game_id in each.ids and each.ids[1:]), None)

    def _joined(self, stem: str) -> list[Joined]:
        found: list[Joined] = []
        for game_id in sorted(self._ids[stem]):
            with suppress(Refusal):
                _join(found, super().read(game_id))
        return found

    def _each_once(self, stored: list[Summary]) -> list[Summary]:
        related: dict[str, list[Summary]] = defaultdict(list)
        for summary in stored:
            related[stem_of(summary.id)].append(summary)
        listing, known, self._briefs = list[Summary](), self._briefs, {}
        for stem, summaries in related.items():
            if len(summaries) > 1 and stem in self._ids:
                key = tuple(summaries)
                summaries = self._briefs[key] = known.get(key) or [
                    summarise(game, game.replay()) for game, _ in self._joined(stem)
                ]
            listing += summaries
        return sorted(listing, key=lambda summary: summary.age, reverse=True)


def _join(found: list[Joined], copy: Game) -> None:
    """Merge the copy into the first of `found` that is the same game, or else add it."""
    for place, (game, ids) in enumerate(found):
        if are_copies(game, copy) and (
            merged := merged_if_sound(game, with_opening_rules(copy, game.opened().table.rules))
        ):
            found[place] = Joined(merged, (*ids, copy.id))
            return
    found.append(Joined(copy, (copy.id,)))
