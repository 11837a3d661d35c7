"""The archive's games: one file for each, with its opening and its log. A fact says which are deleted."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tinydb.utils import LRUCache

from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.game_file import (
    FORMAT,
    read_lone_change,
    read_stored_game,
    write_lone_change,
    write_stored_game,
)
from tusen_scorer.formats.upgrade.games import join_copies, read_old_stored_game, stem_of
from tusen_scorer.game.change import Change
from tusen_scorer.game.facts import DELETED, deals_by_device, deletion_holds
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.refusal import Refusal

from .documents import DocumentStore
from .facts import Device, Facts
from .folder import Stamp

GAMES = "games"
_KEPT_PARSED = 8


class _Parsed(NamedTuple):
    content: bytes | None
    game: Game
    written_changes: list[Json] | None
    """The log as JSON, so that a Save need not write all of a long game's changes again."""


class GameFiles:
    """Reads and writes games. No write replaces a file by one that holds less.

    A file names each seat's player by id, and by the name at that time in case the facts are lost.
    """

    def __init__(self, store: DocumentStore, facts: Facts, device: Device) -> None:
        self._store = store
        self._facts = facts
        self._device = device
        self._parsed: LRUCache[str, _Parsed] = LRUCache(_KEPT_PARSED)
        self._verdicts: dict[str, tuple[str, Stamp | None, bool]] = {}
        """For each game with a deletion: that fact's id, the file's stamp, and whether the deletion holds."""
        self.touched: set[str] = set()
        """The ids of the games that the latest transaction wrote."""

    def stamp(self, game_id: str) -> Stamp | None:
        """The stamp of the game's file, whether it is deleted or not. None if there is no such game."""
        return self._store.folder.stamp(self._path(game_id))

    def has(self, game_id: str) -> bool:
        """Whether the game is stored and not deleted."""
        return bool(self.stamp(game_id)) and not self.is_deleted(game_id)

    def is_free(self, game_id: str) -> bool:
        """Whether a new game may take the id: it has no file, or only a damaged one."""
        if self.stamp(game_id):
            with suppress(Refusal):
                self.read(game_id)
        return not self.stamp(game_id) or self._store.is_damaged(self._path(game_id))

    def read(self, game_id: str) -> Game:
        """The game as its file has it now, also if it is deleted."""
        return self._read(game_id).game

    def read_path(self, path: Path) -> Game | None:
        return self._store.read(path, _game_from)

    def write(self, game: Game) -> None:
        """Store a new game, or a longer log of a known one. One that lacks a stored change is refused."""
        if not self.is_free(game.id):
            kept = {change.id for change in game.changes}
            if any(change.id not in kept for change in self.read(game.id).changes):
                raise Refusal("game_moved_on")
        document = write_stored_game(game)
        read_stored_game(
            document | {"changes": []}
        )  # Whatever would make the file unreadable is refused now.
        self._write(game.id, document)

    def append(self, game_id: str, revision: int, changes: Sequence[Change]) -> Game:
        """Add this device's changes to the game as it is stored now, and give the result."""
        _, game, written = self._read(game_id)
        if game.revision != revision:
            raise Refusal("game_moved_on")
        changed = game.changed(changes, self._device.id)
        new = [write_lone_change(changed, change) for change in changed.changes[revision:]]
        for item in new:
            read_lone_change(game, item)  # Whatever would make the file unreadable is refused now.
        # Erasing a note blanks it in earlier changes too.
        if written is not None and changed.changes[:revision] == game.changes:
            document = write_stored_game(changed.opened()) | {"changes": written + new}
        else:
            document = write_stored_game(changed)
        self._store.rewrite(self._path(game_id), document)
        self.touched.add(game_id)
        self._parsed[game_id] = _Parsed(self._content_of(game_id), changed, document["changes"])
        return changed

    def is_deleted(self, game_id: str) -> bool:
        """Whether a deletion holds. It may be known only by its id, from a backup of an older version."""
        if (fact := self._facts.standing(DELETED).get(game_id)) is None or fact.value is None:
            return False
        version = fact.id, self.stamp(game_id)
        if self._verdicts.get(game_id, ())[:2] != version:
            holds = True
            with suppress(Refusal):
                holds = deletion_holds(fact.value, self.read(game_id))
            self._verdicts[game_id] = *version, holds
        return self._verdicts[game_id][2]

    def delete(self, game_id: str) -> None:
        """Take a game out of the list. It comes back if deals arrive that this deletion had not seen."""
        if self.is_deleted(game_id):
            raise Refusal("no_such_game", value=game_id)
        self._facts.record(DELETED, game_id, deals_by_device(self.read(game_id)))

    def mark_deleted(self, ids: Iterable[str]) -> None:
        """Remember the deletion of games that are not stored here."""
        self._facts.record_all(DELETED, {game_id: True for game_id in ids if not self.stamp(game_id)})

    def restore(self, game_id: str) -> None:
        """Bring a deleted game back. One that an older version kept as a copy of a listed game joins that."""
        game, stem = self.read(game_id), stem_of(game_id)
        self._facts.record(DELETED, game_id, None)
        if stem != game_id and self.has(stem) and len(joined := join_copies([self.read(stem), game])) == 1:
            self.write(joined[0].game)
            self.remove(game_id)

    def remove(self, game_id: str) -> None:
        """Remove the game's file and its deletion, so that the archive no longer knows of it."""
        self._store.folder.remove(self._path(game_id))
        self._facts.record(DELETED, game_id, None)

    def _path(self, game_id: str) -> Path:
        return self._store.path(GAMES, game_id)

    def _content_of(self, game_id: str) -> bytes | None:
        with suppress(OSError):
            return self._store.folder.read(self._path(game_id))
        return None

    def _write(self, game_id: str, document: Json) -> None:
        self._store.write(self._path(game_id), document)
        self.touched.add(game_id)

    def _read(self, game_id: str) -> _Parsed:
        """Comparing a file's bytes with those last read is far cheaper than parsing a long game."""
        path, content = self._path(game_id), self._content_of(game_id)
        if content and (known := self._parsed.get(game_id)) and known.content == content:
            return known

        def parsed(document: Json) -> _Parsed:
            written = document["changes"] if document["format"] == FORMAT else None
            return _Parsed(content, _game_from(document), written)

        if (found := self._store.read(path, parsed)) is None:
            raise self._store.troubles.get(path) or Refusal("no_such_game", value=game_id)
        if found.game.id != game_id:
            raise Refusal("file_misnamed").at(file=path.name)
        self._parsed[game_id] = found
        return found


def _game_from(document: Json) -> Game:
    """A file of an older format can be put into the folder after its upgrade, and is read all the same."""
    read = read_stored_game if document["format"] == FORMAT else read_old_stored_game
    return read({key: value for key, value in document.items() if key != "format"})
