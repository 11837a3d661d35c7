"""Who is let into the server, and as what. Each link has its key as the start of its path."""

import io
import json
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Protocol

import segno

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.games import running_game
from tusen_scorer.archive.folder import Folder, write_refusal
from tusen_scorer.group.groups import Groups
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.ui.shell.host import Host, Link

NEXT_GAME = ""
"""In place of a game's id: the watchers' key that is handed out before there is a game to watch."""

_KEY_BYTES = 24
_KEY = re.compile(r"[\w-]{32}", re.ASCII)

_FOLLOWING = "following"
"""Beside the keys in their file: the games whose watchers go on to the table's next one."""

Grants = dict[str, str | None]
"""Each key, with the game that it may watch, or None if it may keep score."""


class Guest(NamedTuple):
    base: str
    """The path that all this guest's addresses begin with, from slash to slash."""
    access: ArchiveAccess
    host: Host


class Admission(Protocol):
    def guest_at(self, path: str) -> Guest:
        """Whoever asks for this path. Raises a `Refusal` if they may not come in."""

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` whenever a guest may have lost their welcome, until the result is called."""


class OpenAdmission:
    """For the demo, whose games are nobody's: everyone keeps score."""

    def __init__(self, shared: SharedArchive, groups: Groups | None = None) -> None:
        self._guest = Guest("/", ArchiveAccess(shared), Host(groups=groups))

    def guest_at(self, path: str) -> Guest:
        return self._guest

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        return lambda: None


class KeyedAdmission:
    """Lets in those who have a key. It is the server's `Admission` and the screens' `Sharing`.

    The keys outlast a restart. A watchers' key opens one game at a time. `origin` is where other phones find
    the server. With none, only this computer can reach it, and the screens offer no links.
    """

    def __init__(
        self, shared: SharedArchive, origin: str = "", on_new_scorer_key: Callable[[], None] = lambda: None
    ) -> None:
        self._shared, self._origin, self._on_new_scorer_key = shared, origin, on_new_scorer_key
        self.groups: Groups | None = None
        self._file = shared.archive.root / "keys" / "keys.json"
        self._grants, self._following = _read(self._file)
        self._next_games = dict(shared.next_games)
        self._listeners: set[Callable[[], None]] = set()
        shared.listen(self._find_next_game)
        shared.listen(self._follow_tables)
        self._find_next_game()

    def guest_at(self, path: str) -> Guest:
        shown = path.removeprefix("/").partition("/")[0].encode(errors="replace")
        key = next((key for key in self._grants if secrets.compare_digest(key.encode(), shown)), None)
        if key is None:
            raise Refusal("no_key" if self._origin else "wrong_address")
        if (game_id := self._grants[key]) == NEXT_GAME:
            raise Refusal("no_game_yet")
        if game_id is None:
            host = Host(sharing=self if self._origin else None, groups=self.groups)
        else:
            host = Host(watched=lambda: self._watched(key, game_id))
        return Guest(f"/{key}/", self._access(key, game_id), host)

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        self._listeners.add(listener)
        return lambda: self._listeners.discard(listener)

    def base(self, game_id: str | None) -> str:
        if game_id not in self._grants.values():
            self._issue(game_id)
        return next(f"/{key}/" for key, granted in self._grants.items() if granted == game_id)

    def link(self, game_id: str | None) -> Link:
        return _link(self._origin + self.base(game_id))

    def renew(self, game_id: str | None) -> None:
        self._issue(game_id)
        for listener in list(self._listeners):
            listener()
        if game_id is None:
            self._on_new_scorer_key()

    def follows(self, game_id: str) -> bool:
        return game_id in self._following

    def let_follow(self, game_id: str, allowed: bool) -> None:
        self._keep(self._grants, self._following | {game_id} if allowed else self._following - {game_id})

    def _access(self, key: str, game_id: str | None) -> ArchiveAccess:
        return ArchiveAccess(self._shared, game_id, lambda: key in self._grants)

    def _watched(self, key: str, game_id: str) -> ArchiveAccess:
        """A key that has been renewed stays with `game_id`, and is refused there."""
        return self._access(key, self._grants.get(key) or game_id)

    def _follow_tables(self) -> None:
        """Move the watchers' keys, and the leave to follow, to each next game that has just begun."""
        known, self._next_games = self._next_games, dict(self._shared.next_games)
        for old, new in self._next_games.items():
            if known.get(old) != new and old in self._following:
                self._keep(self._moved(old, new), self._following - {old} | {new})

    def _issue(self, game_id: str | None) -> None:
        others = {key: granted for key, granted in self._grants.items() if granted != game_id}
        self._keep(others | {secrets.token_urlsafe(_KEY_BYTES): game_id}, self._following)

    def _find_next_game(self) -> None:
        if NEXT_GAME in self._grants.values() and (game := running_game(ArchiveAccess(self._shared))):
            self._keep(self._moved(NEXT_GAME, game.id), self._following)

    def _moved(self, old: str, new: str) -> Grants:
        return {key: new if game_id == old else game_id for key, game_id in self._grants.items()}

    def _keep(self, grants: Grants, following: set[str]) -> None:
        try:
            _write(self._file, grants | {_FOLLOWING: sorted(following)})
        except OSError as error:
            # A full disk must not shut people out of their own games. The key then lasts for this run.
            if self._origin:
                raise write_refusal(error) from error
        self._grants, self._following = grants, following


def _read(file: Path) -> tuple[Grants, set[str]]:
    """A missing or damaged file lets nobody in, and new keys are made."""
    grants: Grants = {}
    following: set[str] = set()
    with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
        stored = json.loads(file.read_bytes())
        grants = {key: to for key, to in stored.items() if _KEY.fullmatch(key) and isinstance(to, str | None)}
        listed = stored[_FOLLOWING] if _FOLLOWING in stored else json.loads(_old_list(file).read_bytes())
        following = {game_id for game_id in listed if isinstance(game_id, str)}
    return grants, following


def _write(file: Path, content: object) -> None:
    file.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    Folder(file.parent).write(file, json.dumps(content).encode())
    _old_list(file).unlink(missing_ok=True)


def _old_list(file: Path) -> Path:
    """Where a data folder of format 2 lists the games that are followed."""
    return file.with_name("following.json")


@lru_cache(maxsize=16)
def _link(url: str) -> Link:
    picture = io.BytesIO()
    segno.make_qr(url).save(picture, kind="png", scale=12)
    return Link(url, picture.getvalue())
