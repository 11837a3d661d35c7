"""One file a game: its opening and its changes. A deleted game's file moves to a folder of its own."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tinydb.utils import LRUCache

from tusen_scorer.formats.change_json import read_changes, read_details, write_change, write_details
from tusen_scorer.formats.fields import Fields, Json, a_list, a_text
from tusen_scorer.formats.table_json import TABLE_KEYS, read_table, write_table
from tusen_scorer.game.change import Change, Details
from tusen_scorer.game.game import Game, with_log
from tusen_scorer.game.merging import holding
from tusen_scorer.game.merging.kinship import are_copies, copy_id, merged_if_sound
from tusen_scorer.game.players import Names, Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.game.versions import format_of
from tusen_scorer.scoring.checks import check_entries
from tusen_scorer.scoring.modes import Mode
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
        opening, seats = game.opened(), _seats(len(game.players), game.table.mode)
        content = {
            "id": game.id,
            "players": [player._asdict() for player in game.players],
            **write_table(opening.table, seats),
            **write_details(opening.details),
            "changes": [write_change(change, seats) for change in game.changes],
        }
        _game_from(content | {"changes": []})  # Whatever would make the file unreadable is refused now.
        self._store.write(self._path(game.id), content, format_of(game))

    def append(self, game_id: str, revision: int, changes: Sequence[Change]) -> Game:
        """Read afresh, check the revision, write once, and give the game as it is stored.

        In a merged game the log can get one more change, which keeps this version the one that counts.
        """
        game = self._read_file(game_id)
        if game.revision != revision:
            raise Refusal("game_moved_on")
        seats = _seats(len(game.players), game.table.mode)
        written = [write_change(change, seats) for change in changes]
        # Read back first, so that nothing is stored that would make the file unreadable.
        changed = game.changed(read_changes(written, seats))
        if held := holding(changed):
            changed, written = changed.changed(held), written + [write_change(each, seats) for each in held]
        content = self._parsed[game_id][0]
        content = content | {
            "players": [each._asdict() for each in changed.players],
            "changes": content["changes"] + written,
        }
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


def _seats(count: int, mode: Mode | None = None) -> Names:
    """A stored game calls its seats by number, so that a player's new name changes nothing in it."""
    return Names(map(str, range(1, count + 1)), mode)


def _game_from(content: Json) -> Game:
    fields = Fields(content, _KEYS)
    players = tuple(
        Player(a_text(each["id"]), a_text(each["name"])) for each in fields.need("players", a_list)
    )
    table = read_table(fields, _seats(len(players)))
    opening = Game(fields.need("id", a_text), players, table, read_details(fields))
    game = with_log(opening, read_changes(fields.need("changes", a_list), _seats(len(players), table.mode)))
    check_entries(game.table, game.entries, as_written=True)
    return game
