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
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.ui.shell.host import Host, Link

NEXT_GAME = ""
"""In place of a game's id: the watchers' key that is handed out before there is a game to watch."""

_KEY_BYTES = 24
_KEY = re.compile(r"[\w-]{32}", re.ASCII)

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
    """For a server that only this computer can reach: everyone keeps score."""

    def __init__(self, shared: SharedArchive) -> None:
        self._guest = Guest("/", ArchiveAccess(shared), Host())

    def guest_at(self, path: str) -> Guest:
        return self._guest

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        return lambda: None


class KeyedAdmission:
    """Lets in those who have a key. It is the server's `Admission` and the screens' `Sharing`.

    The keys outlast a restart. A watchers' key opens one game at a time.
    """

    def __init__(self, shared: SharedArchive, origin: str, on_new_scorer_key: Callable[[], None]) -> None:
        self._shared, self._origin, self._on_new_scorer_key = shared, origin, on_new_scorer_key
        self._file = shared.archive.root / "keys" / "keys.json"
        self._grants = self._read()
        # In a file of its own, since earlier releases rewrite the keys' file with only what they know.
        self._following_file = self._file.with_name("following.json")
        self._following = self._read_following()
        self._next_games = dict(shared.next_games)
        self._listeners: set[Callable[[], None]] = set()
        shared.listen(self._find_next_game)
        shared.listen(self._follow_tables)
        self._find_next_game()

    def guest_at(self, path: str) -> Guest:
        shown = path.removeprefix("/").partition("/")[0].encode(errors="replace")
        key = next((key for key in self._grants if secrets.compare_digest(key.encode(), shown)), None)
        if key is None:
            raise Refusal("no_key")
        if (game_id := self._grants[key]) == NEXT_GAME:
            raise Refusal("no_game_yet")
        host = Host(sharing=self) if game_id is None else Host(watched=lambda: self._watched(key, game_id))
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
        self._keep_following(self._following | {game_id} if allowed else self._following - {game_id})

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
                self._keep_following(self._following - {old} | {new})
                self._keep({key: new if to == old else to for key, to in self._grants.items()})

    def _issue(self, game_id: str | None) -> None:
        others = {key: granted for key, granted in self._grants.items() if granted != game_id}
        self._keep(others | {secrets.token_urlsafe(_KEY_BYTES): game_id})

    def _find_next_game(self) -> None:
        if NEXT_GAME in self._grants.values() and (game := running_game(ArchiveAccess(self._shared))):
            self._keep({key: game.id if to == NEXT_GAME else to for key, to in self._grants.items()})

    def _keep(self, grants: Grants) -> None:
        _write(self._file, grants)
        self._grants = grants

    def _keep_following(self, game_ids: set[str]) -> None:
        _write(self._following_file, sorted(game_ids))
        self._following = game_ids

    def _read_following(self) -> set[str]:
        """With a missing or damaged file nobody follows."""
        with suppress(OSError, ValueError, TypeError, RecursionError):
            return {each for each in json.loads(self._following_file.read_bytes()) if isinstance(each, str)}
        return set()

    def _read(self) -> Grants:
        """A missing or damaged file lets nobody in, and new keys are made."""
        with suppress(OSError, ValueError, AttributeError, RecursionError):
            stored = json.loads(self._file.read_bytes()).items()
            return {key: to for key, to in stored if _KEY.fullmatch(key) and isinstance(to, str | None)}
        return {}


def _write(file: Path, content: object) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        Folder(file.parent).write(file, json.dumps(content).encode())
    except OSError as error:
        raise write_refusal(error) from error


@lru_cache(maxsize=16)
def _link(url: str) -> Link:
    picture = io.BytesIO()
    segno.make_qr(url).save(picture, kind="png", scale=12)
    return Link(url, picture.getvalue())
