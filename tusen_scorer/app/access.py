"""One archive and everyone who is using it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay

from .listeners import Listener, Listeners

Flush = Callable[[], Awaitable[None]]


class SharedArchive:
    """An archive as all the sessions of one process share it.

    `flush` makes what was written durable, where writing a file is not enough, as in a browser. It raises
    a `Refusal` if it cannot, and the write is then taken back.
    """

    def __init__(self, archive: Archive, flush: Flush | None = None) -> None:
        self.archive = archive
        self.own = self
        """The device's own archive, which is this one unless this is a group's."""
        self._groups: dict[str, SharedArchive] = {}
        self.next_games: dict[str, str] = {}
        """For each game whose table went on to another since the app started, that game's id."""
        self._flush = flush
        self._last_replay: Replay | None = None
        self._turn = asyncio.Lock()
        self._writer: asyncio.Task[object] | None = None
        self._to_tell: list[SharedArchive] = []
        self._listeners = Listeners()

    def group(self, group_id: str) -> "SharedArchive":
        """The one `SharedArchive` of a group on this device. `Archives` checks the id."""
        if group_id not in self._groups:
            self._groups[group_id] = SharedArchive(self.archive.of_group(group_id), self._flush)
            self._groups[group_id].own = self
        return self._groups[group_id]

    def replay(self, game: Game) -> Replay:
        """The game's replay. Several ask for the running game's, and only the first has to wait for it."""
        self._last_replay = game.replay(self._last_replay)
        return self._last_replay

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` after every write, until the returned function is called."""
        return self._listeners.add(listener)

    def tell(self) -> None:
        self._listeners.tell()

    @asynccontextmanager
    async def writing(self, quietly: bool = False) -> AsyncIterator[Archive]:
        """One action: write, flush and tell the listeners, with no other action in between.

        The device's archives take turns, and an action within another becomes part of it.
        """
        own = self.own
        if own._writer is asyncio.current_task():
            with self.archive.writing():
                yield self.archive
            if not quietly and self not in own._to_tell:
                own._to_tell.append(self)
            return
        async with own._turn:
            own._writer, own._to_tell = asyncio.current_task(), [] if quietly else [self]
            try:
                with self.archive.writing():
                    yield self.archive
                    if self._flush:
                        self.archive.files.commit(undoably=True)
                        await self._flush()
            finally:
                own._writer = None
            for shared in own._to_tell:
                shared.tell()


@dataclass(frozen=True)
class ArchiveAccess:
    """One session's or command's way into the archive. Every action takes one, so none skips its checks."""

    shared: SharedArchive
    watching: str | None = None
    """The id of the one game that a watcher may read. None for a scorer, who may do everything."""
    is_key_valid: Callable[[], bool] = lambda: True
    """Whether the key that its holder came with still holds."""

    @property
    def archive(self) -> Archive:
        """The whole archive, for reading. A watcher is refused."""
        self._admit(None)
        return self.shared.archive

    def check_scorer(self) -> None:
        """Refuse a watcher."""
        self._admit(None)

    def game(self, id: str) -> Game:
        self._admit(id)
        return self.shared.archive.game(id)

    @asynccontextmanager
    async def writing(self, quietly: bool = False) -> AsyncIterator[Archive]:
        self._admit(None)
        async with self.shared.writing(quietly) as archive:
            yield archive

    def _admit(self, game_id: str | None) -> None:
        if not self.is_key_valid():
            raise Refusal("link_expired")
        if self.watching is not None and self.watching != game_id:
            raise Refusal("watching_only")
