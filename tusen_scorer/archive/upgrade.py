"""Upgrading a data folder of format 1 or 2, once.

It is one transaction, so the old files stay in place until every new one is written and has been read back.
"""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from tusen_scorer.formats.fields import Json, a_list, a_text, an_object
from tusen_scorer.formats.fingerprint import digest
from tusen_scorer.formats.game_file import FORMAT, write_stored_game
from tusen_scorer.formats.table_json import read_rules
from tusen_scorer.formats.upgrade.games import join_copies, old_revision_to_new, read_old_stored_game, stem_of
from tusen_scorer.game.facts import MERGE, NAME, SPELLING
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.settings import Settings
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.pad.draft import Draft
from tusen_scorer.scoring.refusal import Refusal

from .archive import Archive
from .damage import BEFORE_UPGRADE, DAMAGED
from .drafts import DRAFTS, draft_from
from .games import GAMES
from .settings import settings_from

T = TypeVar("T")
Progress = Callable[[int, int], None]
"""Told how many games are done, and how many there are."""

_DELETED = "deleted"
_PLAYERS = "players.json"
_CACHES = ("index-games.json", "index-deleted.json")


def upgrade(archive: Archive, progress: Progress | None = None) -> bool:
    """Upgrade the device's own archive if an older version has written to it, and say whether one had.

    Where nothing can be stored, as on a full disk, the upgrade is held in memory. The games can then be read
    and backed up, and each write first tries to store the upgrade again.
    """
    if not _is_old(archive):
        return False
    try:
        _store_upgrade(archive, progress)
    except Refusal as refusal:
        if refusal.code == "archive_busy":
            raise
        with archive.files.writing_to_memory():
            _Upgrade(archive, progress).run()
        archive.device_state.before_writing = lambda: _store_upgrade(archive, None)
    return True


def _is_old(archive: Archive) -> bool:
    """Every older version keeps a list of players. If that was lost, there are still games and no facts."""
    with suppress(OSError, Refusal):
        if archive.files.stamp(archive.root / _PLAYERS):
            return True
        if not archive.facts.exist():
            others = [archive.settings.path, *_files_in(archive, GAMES), *_files_in(archive, _DELETED)]
            return any(archive.store.format_of(path) in (1, 2) for path in others)
    return False


def _store_upgrade(archive: Archive, progress: Progress | None) -> None:
    files, state = archive.files, archive.device_state
    held, retry = files.in_memory, state.before_writing
    files.in_memory, state.before_writing = {}, None
    try:
        with archive.writing(mending=False):
            if _is_old(archive):  # Another process may have been first.
                _Upgrade(archive, progress).run()
    except BaseException:
        files.in_memory, state.before_writing = held, retry
        raise
    with suppress(OSError):
        (archive.root / _DELETED).rmdir()


def _files_in(archive: Archive, folder: str) -> list[Path]:
    return [archive.root / folder / name for name in sorted(archive.files.stamps(archive.root / folder))]


class _OldGame(NamedTuple):
    path: Path
    document: Json
    game: Game
    """As it is after the upgrade."""


class _Upgrade:
    def __init__(self, archive: Archive, progress: Progress | None) -> None:
        self._archive = archive
        self._store = archive.store
        self._progress = progress
        self._players_in_games: set[Player] = set()
        self._seatings: set[tuple[Player, ...]] = set()
        self._drafts: dict[str, list[Path]] = defaultdict(list)
        for path in _files_in(archive, DRAFTS):
            self._drafts[path.name.partition(".")[0]].append(path)
        self._new_ids: dict[str, str] = {}

    def run(self) -> None:
        listed, deleted = _files_in(self._archive, GAMES), _files_in(self._archive, _DELETED)
        copies = self._copies_among(listed)
        gathered = {old.path for group in copies for old in group}
        for group in copies:
            self._upgrade_copies(group)
        for done, path in enumerate(listed + deleted):
            if self._progress:
                self._progress(done, len(listed) + len(deleted))
            if path not in gathered and (old := self._read_game(path)):
                if path.parent.name == GAMES:
                    self._replace([old], old.game)
                else:
                    self._upgrade_deleted(old)
        self._upgrade_players()
        self._upgrade_settings()
        self._archive.games.mark_deleted(self._take("deletions.json", _deleted_ids_from) or ())
        for name in _CACHES:
            self._archive.files.remove(self._archive.root / name)
        if self._progress and listed + deleted:
            self._progress(len(listed) + len(deleted), len(listed) + len(deleted))

    def _copies_among(self, paths: list[Path]) -> list[list[_OldGame]]:
        """Each `ID~…` copy that the first release kept, with the others of its ID. Their names are hashed."""
        by_stem: dict[str, dict[Path, _OldGame]] = defaultdict(dict)
        for path in paths:
            if path.name.startswith("x") and (old := self._read_game(path)) and "~" in old.game.id:
                by_stem[stem_of(old.game.id)][path] = old
        for stem, group in by_stem.items():
            if old := self._read_game(self._store.path(GAMES, stem)):
                group[old.path] = old
        return [list(group.values()) for group in by_stem.values()]

    def _upgrade_copies(self, group: list[_OldGame]) -> None:
        games, stem = [old.game for old in group], stem_of(group[0].game.id)
        # An older version, run after the upgrade, stores a game that it imports as a copy of the new file.
        if self._store.format_of(self._store.path(GAMES, stem)) == FORMAT:
            with suppress(Refusal):
                games.append(self._archive.games.read(stem))
        for game, ids in join_copies(games):
            self._replace([old for old in group if old.game.id in ids], game)

    def _upgrade_deleted(self, old: _OldGame) -> None:
        """The first release could import a deleted game again, and then had two files with its id."""
        game = old.game
        if self._archive.games.stamp(game.id):
            game = replace(game, id=f"{stem_of(game.id)}~{digest(old.document)[:12]}")
        self._replace([old], game, with_drafts=game is old.game)
        if self._archive.games.has(game.id):
            self._archive.games.delete(game.id)

    def _replace(self, old_games: list[_OldGame], game: Game, with_drafts: bool = True) -> None:
        """Write the new file. The old ones are kept among the damaged unless it reads back as it should."""
        files, path = self._archive.files, self._store.path(GAMES, game.id)
        contents = {old.path: files.read(old.path) or b"" for old in old_games}
        self._store.write(path, write_stored_game(game))
        if self._archive.games.read(game.id) == game:
            self._archive.index.tell(game, game.replay())
        else:
            for old_path, content in contents.items():
                files.write(self._archive.root / DAMAGED / f"{BEFORE_UPGRADE}{old_path.name}", content)
        self._seatings.add(game.players)
        for old in old_games:
            self._players_in_games.update(old.game.players)
            if old.path != path:
                files.remove(old.path)
            if with_drafts:
                self._new_ids[old.game.id] = game.id
                self._upgrade_drafts(old, path)

    def _upgrade_drafts(self, old: _OldGame, game_path: Path) -> None:
        def renumbered(draft: Draft) -> Draft:
            revision = old_revision_to_new(old.document, draft.revision)
            return replace(draft, revision=revision, waiting=tuple(map(renumbered, draft.waiting)))

        for path in self._drafts.pop(old.path.stem, ()):
            if draft := self._read(path, draft_from):
                new_path = path.with_name(game_path.stem + path.name.removeprefix(old.path.stem))
                self._archive.files.remove(path)
                if not self._archive.files.stamp(new_path):
                    self._archive.drafts.write_path(new_path, renumbered(draft))

    def _upgrade_players(self) -> None:
        """Names in the games' files give merged players their own names back, and tell earlier spellings."""
        facts, roster = self._archive.facts, self._archive.roster
        by_id = self._take(_PLAYERS, _players_from) or {}
        roster.adopt(by_id.values(), namesakes_are_one=True)
        for key, player in by_id.items():
            if key != player.id:
                facts.assume(MERGE, key, player.id)
        in_games = sorted(self._players_in_games)
        for player in in_games:
            if player.id in by_id and player.id not in facts.standing(NAME):
                facts.assume(NAME, player.id, player.name)
        roster.adopt(in_games, rank=0)
        spellings = {name_key(player.name): (player.name, player.id) for player in in_games}
        stored = self._take("spellings.json", _spellings_from) or {}
        for spelling, key in (spellings | {name_key(name): (name, stored[name]) for name in stored}).values():
            if spelling in stored or not roster.named(spelling):
                facts.assume(SPELLING, name_key(spelling), {"name": spelling, "player": key})
        for players in self._seatings:
            roster.keep_apart(players)

    def _upgrade_settings(self) -> None:
        if old := self._read(self._archive.settings.path, _settings_from):
            saved = {**old.saved_rules, **self._archive.settings.read().saved_rules}
            current = self._new_ids.get(old.current_game, old.current_game)
            self._archive.settings.write(settings := replace(old, saved_rules=saved, current_game=current))
            self._archive.settings.write_own(settings)

    def _read_game(self, path: Path) -> _OldGame | None:
        def understand(document: Json) -> _OldGame:
            content = {key: value for key, value in document.items() if key != "format"}
            return _OldGame(path, content, read_old_stored_game(content))

        old = self._read(path, understand)
        return old if old and self._store.path(path.parent.name, old.game.id) == path else None

    def _read(self, path: Path, understand: Callable[[Json], T]) -> T | None:
        """What an old file holds. A damaged one is set aside, and any other is left as it is."""
        try:
            return self._store.read(
                path, lambda found: understand(found) if found["format"] < FORMAT else None
            )
        except Refusal as refusal:
            self._store.troubles[path] = refusal
            return None

    def _take(self, name: str, understand: Callable[[Json], T]) -> T | None:
        """Read an old file that format 3 does not have, and remove it."""
        if (found := self._read(path := self._archive.root / name, understand)) is not None:
            self._archive.files.remove(path)
        return found


def _players_from(content: Json) -> dict[str, Player]:
    return {
        a_text(key): Player(row["id"], a_text(row["name"]))
        for row in content["players"]
        for key in (row["id"], *row["merged"])
    }


def _spellings_from(content: Json) -> dict[str, str]:
    return {spelling: a_text(key) for spelling, key in an_object(content["spellings"]).items()}


def _deleted_ids_from(content: Json) -> set[str]:
    return set(map(a_text, a_list(content["games"])))


def _settings_from(content: Json) -> Settings:
    saved = {name: read_rules(rules) for name, rules in an_object(content["saved_rules"]).items()}
    return replace(settings_from(content), saved_rules=saved)
