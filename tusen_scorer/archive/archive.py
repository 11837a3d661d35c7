"""One archive in the data folder: its games, facts, drafts and settings. The host supplies the lock."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from tusen_scorer.formats.fields import a_text
from tusen_scorer.game.facts import DELETED
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import clean_name
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.stats.summary import Summary

from .damage import DAMAGED, FACT_FILES
from .documents import DocumentStore, Lock
from .drafts import DRAFTS, Drafts
from .facts import Device, Facts
from .folder import Folder, Stamp
from .games import GAMES, GameFiles
from .index import Index
from .roster import Roster
from .settings import SettingsFile

GROUPS = "groups"
_OWN_FILES = (*FACT_FILES, "settings.json", "index.json", "players.json", "spellings.json", "deletions.json")
"""With those of the older formats, since the upgrade would take a file of such a name for one."""
_OWN_FOLDERS = (GAMES, DRAFTS, GROUPS, DAMAGED, "deleted", "pending", "committed", "keys", "guests")


@dataclass
class DeviceState:
    """What all the archives in one data folder have in common."""

    files: Folder
    lock: Lock
    device: Device
    before_writing: Callable[[], None] | None = None
    """Stores an upgrade that is so far only in memory."""


class _Lists(NamedTuple):
    sources: tuple[object, ...]
    listed: list[Summary]
    deleted: list[Summary]


class Archive:
    """Reading needs no lock, since every file is replaced whole. Write only inside `writing`."""

    def __init__(self, root: Path, lock: Lock, group_id: str = "", state: DeviceState | None = None) -> None:
        """`root` is the data folder. For a group's archive, which lies within it, use `of_group`."""
        self.device_state = state = state or DeviceState(Folder(root), lock, Device(root))
        self.root = root / GROUPS / group_id if group_id else root
        self.group_id = group_id
        self.files = state.files
        self.store = DocumentStore(self.root, self.files, lock)
        self.facts = Facts(self.store, state.device)
        self.games = GameFiles(self.store, self.facts, state.device)
        self.index = Index(self.store, self.games)
        self.roster = Roster(self.facts)
        self.drafts = Drafts(self.store)
        self.settings = SettingsFile(self.store, self.facts)
        self._lists = _Lists((None,) * 3, [], [])
        self._transaction: object = None

    @property
    def device(self) -> str:
        """This device's random id, the same for all its archives."""
        return self.device_state.device.id

    @property
    def name(self) -> str:
        """The group's name. The device's own archive has none."""
        with suppress(Refusal):
            return clean_name(a_text(self.facts.value("setting", "name"))) if self.group_id else ""
        return ""

    @property
    def is_shared(self) -> bool:
        """Whether this device is a member of the group now, and has not left it or only restored it."""
        return bool(self.group_id and self.files.stamp(self.root / "membership.json"))

    @property
    def touched(self) -> set[str]:
        """The ids of the games that the latest `writing` wrote."""
        return self.games.touched

    def of_group(self, group_id: str) -> "Archive":
        return Archive(self.files.root, self.device_state.lock, group_id, self.device_state)

    def exists(self) -> bool:
        return self.facts.exist() or bool(self.files.names_in(self.root / GAMES))

    @contextmanager
    def writing(self, mending: bool = True) -> Iterator[None]:
        """Hold the lock, and store all that the block writes or nothing. A storage error becomes a refusal.

        A block within another joins it, also for another archive of the same device.
        """
        with self.store.locked():
            if self.device_state.before_writing:
                self.device_state.before_writing()
            with self.files.all_or_nothing():
                if self._transaction is not self.files.transaction:
                    self._transaction, self.games.touched = self.files.transaction, set()
                    self.device_state.device.store()
                    if mending:
                        self._mend()
                yield

    def owns(self, path: Path) -> bool:
        """Whether a file written there would replace one of the data folder's, or be taken for one."""
        file, root = Path(os.path.realpath(path)), Path(os.path.realpath(self.files.root))
        if file.parent == root:
            return file.name.lower() in _OWN_FILES
        return any(file.is_relative_to(root / folder) for folder in _OWN_FOLDERS)

    def game(self, game_id: str) -> Game:
        """A game in the list as it is stored now, with its players under their present names."""
        game = self.games.read(game_id)
        if self.games.is_deleted(game_id):
            raise Refusal("no_such_game", value=game_id)
        return replace(game, players=_present(game.players, self.roster.by_id()))

    def summaries(self) -> list[Summary]:
        """Every game that can be read and is not deleted, newest first. Do not change the list."""
        return self._current_lists().listed

    def deleted(self) -> list[Summary]:
        return self._current_lists().deleted

    def stamp(self, game_id: str) -> Stamp | None:
        """The stamp of a game's file, which changes whenever the game does. None if it has no file."""
        return self.games.stamp(game_id)

    def stamps(self) -> dict[str, Stamp]:
        """The stamp of every game that can be read, deleted or not, by its id."""
        return self.index.stamps()

    def take_in(self, game: Game, replay: Replay, deleted: bool = False) -> None:
        """Store a game from elsewhere. Its replay spares the next listing from scoring it again.

        A seat keeps the id that is stored for its player, so that a merge of players can still be undone.
        """
        if not self.games.is_free(game.id):
            roster, seats = (
                self.roster.by_id(),
                zip(self.games.read(game.id).players, game.players, strict=True),
            )
            kept = (old if roster.get(old.id, old) == roster.get(new.id, new) else new for old, new in seats)
            game = replace(game, players=tuple(kept))
        self.games.write(game)
        self.index.tell(game, replay)
        if deleted and not self.games.is_deleted(game.id):
            self.games.delete(game.id)

    def remove_for_good(self, game_id: str) -> None:
        """Remove a game, with its drafts and what the index has of it."""
        self.games.remove(game_id)
        self.drafts.remove_all(game_id)
        self.index.rewrite()

    def seatings(self) -> set[tuple[Player, ...]]:
        """The players of each game and deleted game, under the ids and the names that its file has."""
        return {summary.players for summary in self.index.summaries()}

    def troubles(self) -> list[Refusal]:
        """The damaged and the too new files met so far, and those set aside earlier and not dismissed."""
        return self.store.present_troubles()

    def dismiss_damage(self) -> None:
        """Stop telling of the files that were set aside. Their bytes are kept."""
        self.store.dismiss()

    def _current_lists(self) -> _Lists:
        return self.files.at_one_moment(self._read_lists)

    def _read_lists(self) -> _Lists:
        stored, roster, deletions = self.index.summaries(), self.roster.by_id(), self.facts.standing(DELETED)
        if any(
            new is not old for new, old in zip((stored, roster, deletions), self._lists.sources, strict=True)
        ):
            seatings = {summary.players for summary in stored}
            present = {players: _present(players, roster) for players in seatings}
            listed, deleted = list[Summary](), list[Summary]()
            for summary in stored:
                if (players := present[summary.players]) != summary.players:
                    summary = summary._replace(players=players)
                (deleted if summary.id in deletions and self.games.is_deleted(summary.id) else listed).append(
                    summary
                )
            self._lists = _Lists((stored, roster, deletions), listed, deleted)
        return self._lists

    def _mend(self) -> None:
        """Write a lost file of facts again. If both were lost, the games still know their players."""
        if not self.roster.by_id() and not self.facts.are_newer():
            players = [player for summary in self.index.summaries() for player in summary.players]
            self.roster.adopt(reversed(players), namesakes_are_one=bool(self.group_id), rank=0)
        self.facts.mend()


def _present(players: tuple[Player, ...], roster: dict[str, Player]) -> tuple[Player, ...]:
    return tuple([roster.get(player.id, player) for player in players])
