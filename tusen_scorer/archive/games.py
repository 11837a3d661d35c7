"""One file a game: its opening and its changes. A deleted game's file moves to a folder of its own."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tinydb.utils import LRUCache

from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.game_file import (
    read_lone_change,
    read_stored_game,
    write_lone_change,
    write_stored_game,
)
from tusen_scorer.formats.table_json import TABLE_KEYS
from tusen_scorer.formats.upgrade.games import read_old_stored_game
from tusen_scorer.game.change import Change, Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging.kinship import are_copies, copy_id, merged_if_sound
from tusen_scorer.game.stamps import new_id
from tusen_scorer.game.versions import format_of
from tusen_scorer.scoring.refusal import Refusal

from .documents import DocumentStore
from .folder import content_of

GAMES = "games"
DELETED = "deleted"
_KEYS = ("id", "players", *TABLE_KEYS, *Details._fields, "changes")
_KEPT_PARSED = 8


class GameFiles:
    """The games of one folder. No write or move replaces a file by one that holds less.

    A file names each seat's player by id, and by the name at that time in case the roster is lost.
    """

    def __init__(self, store: DocumentStore, kind: str = GAMES) -> None:
        self._store = store
        self._kind = kind
        self._parsed: LRUCache[str, tuple[Json, Game]] = LRUCache(_KEPT_PARSED)
        self._appended: tuple[bytes | None, Json, Game] | None = None
        """The file as the last `append` left it. While its bytes stay the same, it needs no parsing."""

    def has(self, game_id: str) -> bool:
        return self._path(game_id).exists()

    def read(self, game_id: str) -> Game:
        """The game as its file has it now."""
        return self._read_file(game_id)

    def is_free(self, game_id: str) -> bool:
        """Whether a new game may take the id: it has no file, or only a damaged one."""
        if self.has(game_id):
            with suppress(Refusal):
                self._read_file(game_id)
        return not self.has(game_id) or self._store.is_damaged(self._path(game_id))

    def read_path(self, path: Path) -> Game | None:
        return self._store.read(path, _game_from)

    def write(self, game: Game) -> None:
        """Store a new game, or a longer log of a known one. One that lacks a stored change is refused."""
        if not self.is_free(game.id):
            kept = {change.id for change in game.changes}
            if any(change.id not in kept for change in self._read_file(game.id).changes):
                raise Refusal("game_moved_on")
        content = write_stored_game(game)
        _game_from(content | {"changes": []})  # Whatever would make the file unreadable is refused now.
        self._store.write(self._path(game.id), content, format_of(game))

    def append(self, game_id: str, revision: int, changes: Sequence[Change]) -> Game:
        """Read afresh, check the revision, write once, and give the game as it is stored.

        In a merged game the log can get one more change, which keeps this version the one that counts.
        """
        game = self._read_file(game_id)
        if game.revision != revision:
            raise Refusal("game_moved_on")
        changed = game.changed(changes)
        kept = revision if changed.changes[:revision] == game.changes else 0
        written = [write_lone_change(game, change) for change in changed.changes[kept:]]
        for item in written:
            read_lone_change(game, item)  # Nothing is stored that would make the file unreadable.
        content = self._parsed[game_id][0]
        if kept and "parents" in content["changes"][-1] and changed.opened() == game.opened():
            content = content | {"changes": content["changes"] + written}
        else:
            content = write_stored_game(changed)
        self._store.write(self._path(game_id), content, format_of(changed))
        self._parsed[game_id] = content, changed
        self._appended = self._bytes_of(game_id), content, changed
        return changed

    def delete(self, game_id: str) -> None:
        """Move the game among the deleted. If a deleted game has its id, both are kept or merged."""
        deleted = GameFiles(self._store, DELETED)
        if not self._move(game_id, GameFiles(self._store), deleted):
            game = self._read_file(game_id)
            deleted.write(replace(game, id=copy_id(game_id, new_id())))
            self.remove(game_id)

    def restore(self, game_id: str) -> None:
        """Bring a deleted game back. If the list has a copy of it, the two are merged."""
        if not self._move(game_id, GameFiles(self._store, DELETED), GameFiles(self._store)):
            raise Refusal("restore_exists")

    def remove(self, game_id: str) -> None:
        """Remove the game's file for good."""
        if not self.has(game_id):
            raise Refusal("no_such_game", value=game_id)
        self._store.folder.remove(self._path(game_id))

    def _move(self, game_id: str, source: "GameFiles", target: "GameFiles") -> bool:
        """False, with nothing done, if the target has the id for a game that this cannot be merged with."""
        if not source.has(game_id):
            raise Refusal("no_such_game", value=game_id)
        if not target.has(game_id):
            self._store.folder.move(source._path(game_id), target._path(game_id))
            return True
        game = source.read(game_id)
        if (kept := game if target.is_free(game_id) else target._merged_with(game)) is None:
            return False
        target.write(kept)
        source.remove(game_id)
        return True

    def _merged_with(self, game: Game) -> Game | None:
        with suppress(Refusal):
            if are_copies(stored := self.read(game.id), game):
                return merged_if_sound(stored, game)
        return None

    def _path(self, game_id: str) -> Path:
        return self._store.path(self._kind, game_id)

    def _bytes_of(self, game_id: str) -> bytes | None:
        with suppress(OSError):
            return content_of(self._path(game_id))
        return None

    def _read_file(self, game_id: str) -> Game:
        path = self._path(game_id)
        if self._appended and path not in self._store.troubles:
            written, content, known = self._appended
            if written and known.id == game_id and written == self._bytes_of(game_id):
                self._parsed[game_id] = content, known
                return known
        if (game := self._store.read(path, self._understand)) is None:
            raise self._store.troubles.get(path) or Refusal("no_such_game", value=game_id)
        if game.id != game_id:
            raise Refusal("file_misnamed").at(file=path.name)
        return game

    def _understand(self, content: Json) -> Game:
        """Comparing a file's content with the last one read is far cheaper than parsing a long game."""
        known = self._parsed.get(content["id"])
        if known and known[0] == content:
            return known[1]
        game = _game_from(content)
        self._parsed[game.id] = content, game
        return game


def _game_from(content: Json) -> Game:
    is_old = not any("parents" in change or "device" in change for change in content["changes"])
    return read_old_stored_game(content) if is_old else read_stored_game(content)
