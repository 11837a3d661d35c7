"""The whole data folder. It is synchronous; the host supplies the folder and the lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from tusen_scorer.formats.fields import a_text
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging.kinship import stem_of
from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import clean_name
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.stats.summary import Summary, summarise

from .copies import JoinedGames
from .deletions import Deletions
from .documents import DocumentStore, Lock
from .drafts import DRAFTS, Drafts
from .facts import Device, Facts
from .games import DELETED, GAMES, GameFiles
from .index import Index
from .roster import Roster
from .settings import SettingsFile

GROUPS = "groups"
_OWN_FILES = ("facts.json", "players.json", "spellings.json", "settings.json", "deletions.json")


class Archive:
    """Reading needs no lock, since every file is replaced whole. Write only inside `writing`."""

    def __init__(self, root: Path, lock: Lock, group_id: str = "") -> None:
        """`root` is the device's data folder. A group's archive lies within it, and shares its lock."""
        self.root = root / GROUPS / group_id if group_id else root
        self.group_id = group_id
        self._home, self._lock = root, lock
        self._store = DocumentStore(self.root, lock)
        self._device = Device(root)
        self.facts = Facts(self._store, self._device)
        self.games = JoinedGames(self._store)
        self.deleted_games = GameFiles(self._store, DELETED)
        self.deletions = Deletions(self._store)
        self.roster = Roster(self._store)
        self.drafts = Drafts(self._store)
        self.settings = SettingsFile(self._store)
        self._index = self.games.index
        self._deleted = Index(self._store, self.games, DELETED)
        self._listed: tuple[object, object, list[Summary]] = (None, None, [])

    @property
    def device(self) -> str:
        """This device's random id, the same for all its archives."""
        return self._device.id

    @property
    def name(self) -> str:
        """The group's name. The device's own archive has none."""
        with suppress(Refusal):
            return clean_name(a_text(self.facts.value("setting", "name")))
        return ""

    def of_group(self, group_id: str) -> "Archive":
        archive = Archive(self._home, self._lock, group_id)
        archive._device = self._device
        archive.facts = Facts(archive._store, self._device)
        return archive

    def exists(self) -> bool:
        return (self.root / "facts.json").exists()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock. If the block fails, nothing of it stays, and a storage error becomes a refusal."""
        with self._store.locked():
            self._device.store()
            if not self.roster.by_id():
                self._adopt_strays(self._index.summaries())
            with self._store.folder.all_or_nothing():
                yield

    def owns(self, path: Path) -> bool:
        """Whether a file written there would replace one of the archive's, or be taken for one."""
        file, root = Path(os.path.realpath(path)), Path(os.path.realpath(self.root))
        if file.parent == root:
            return file.name.lower() in _OWN_FILES or file.match("index-*.json")
        return file.parent in (root / GAMES, root / DELETED, root / DRAFTS)

    def game(self, game_id: str) -> Game:
        """The game as it is stored now, with its players under their present names."""
        game = self.games.read(game_id)
        return replace(game, players=_present(game.players, self.roster.by_id()))

    def summaries(self) -> list[Summary]:
        """Every game that can be read, newest first. Do not change the list."""
        stored, roster = self.games.summaries(), self.roster.by_id()
        if stored is not self._listed[0] or roster is not self._listed[1]:
            self._adopt_strays(stored)
            self._listed = stored, roster, _renamed(stored, roster)
        return self._listed[2]

    def take_in(self, game: Game, replay: Replay) -> None:
        """Store one of many games, with its replay, which spares the next listing from scoring them all."""
        self.games.write(game)
        self._index.tell(summarise(game, replay))

    def deleted(self) -> list[Summary]:
        return _renamed(self._deleted.summaries(), self.roster.by_id())

    def deleted_ids(self) -> list[str]:
        """The id stems of all deleted games that have no copy in the list, for a backup to carry."""
        stems = self.deletions.read() | {stem_of(each.id) for each in self._deleted.summaries()}
        return sorted(stems - {stem_of(each.id) for each in self.summaries()})

    def remove_for_good(self, game_id: str) -> None:
        """Remove a deleted game, with its draft and what the indexes have of it."""
        self.deleted_games.remove(game_id)
        if not self.games.has(game_id):
            self.drafts.remove_all(game_id)
        self._index.rewrite()
        self._deleted.rewrite()

    def players_as_stored(self) -> set[Player]:
        """Everyone in a game or a deleted game, under the id and the name that its file has."""
        stored = self._index.summaries() + self._deleted.summaries()
        return {player for summary in stored for player in summary.players}

    def troubles(self) -> list[Refusal]:
        """The damaged and the too new files met so far, and those set aside earlier and not dismissed."""
        return self._store.present_troubles()

    def dismiss_damage(self) -> None:
        """Stop telling of the files that were set aside. Their bytes are kept."""
        self._store.dismiss()

    def _adopt_strays(self, stored: list[Summary]) -> None:
        """If the roster was lost, the games still know their players."""
        roster = self.roster.by_id()
        if strays := [each for summary in stored for each in summary.players if each.id not in roster]:
            with suppress(Refusal), self._store.locked():
                self.roster.adopt(reversed(strays))


def _present(players: tuple[Player, ...], roster: dict[str, Player]) -> tuple[Player, ...]:
    return tuple([roster.get(player.id, player) for player in players])


def _renamed(summaries: list[Summary], roster: dict[str, Player]) -> list[Summary]:
    seatings = {players: _present(players, roster) for players in {summary.players for summary in summaries}}
    renamed = {old: new for old, new in seatings.items() if old != new}
    if not renamed:
        return summaries
    return [
        each._replace(players=renamed[each.players]) if each.players in renamed else each
        for each in summaries
    ]
