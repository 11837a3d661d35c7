"""A cache of every game's summary. It has a checksum, and each is checked against its file's stamp."""

import gc
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tusen_scorer import __version__
from tusen_scorer.formats.json_text import compact
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.stats.figures import Figures
from tusen_scorer.stats.summary import Summary, summarise, summary_from_row

from .documents import DocumentStore, TinyFile
from .folder import Stamp
from .games import GAMES, GameFiles

_WRITE_AFTER = 10
"""Summarising a few games afresh at the next start costs less than rewriting a large index now."""


class Index:
    def __init__(self, store: DocumentStore, games: GameFiles) -> None:
        self._store = store
        self._games = games
        self._folder = store.root / GAMES
        self._file = TinyFile(store.folder, store.root / "index.json")
        self._known: dict[str, tuple[Stamp, Summary]] | None = None
        self._listing: list[Summary] = []
        self._unwritten = 0
        self._told: dict[str, tuple[Stamp, Summary]] = {}

    def tell(self, game: Game, replay: Replay) -> None:
        """Summarise a game that was just written, so that listing need not read it again."""
        path = self._store.path(GAMES, game.id)
        if stamp := self._store.folder.stamp(path):
            self._told[path.name] = stamp, summarise(game, replay)

    def summaries(self) -> list[Summary]:
        """Newest first, with the players as the files name them. The same list until a file changes."""
        first = self._known is None
        known = self._load() if self._known is None else self._known
        current, fresh = {}, 0
        for name, stamp in self._stamps().items():
            if (entry := known.get(name)) and entry[0] == stamp:
                current[name] = entry
            elif (entry := self._told.pop(name, None)) and entry[0] == stamp:
                current[name] = entry
                fresh += 1
            elif summary := self._summarise(self._folder / name):
                current[name] = stamp, summary
                fresh += 1
        self._known = current
        if first or fresh or len(current) != len(known):
            by_age = sorted(current.values(), key=lambda entry: entry[1].age, reverse=True)
            self._listing = [summary for _, summary in by_age]
        self._unwritten += fresh
        if self._unwritten >= _WRITE_AFTER:
            self._write(current)
        return self._listing

    def stamps(self) -> dict[str, Stamp]:
        """The stamp of each game's file, by the game's id."""
        self.summaries()
        return {summary.id: stamp for stamp, summary in (self._known or {}).values()}

    def rewrite(self) -> None:
        """Bring the file up to date now, so that nothing of a removed game stays in it."""
        self.summaries()
        if self._store.folder.stamp(self._file.path):
            self._write(self._known or {})

    def _stamps(self) -> dict[str, Stamp]:
        try:
            return self._store.folder.stamps(self._folder)
        except OSError as error:
            raise Refusal("storage_unreadable", detail=error.strerror).at(file=str(self._folder)) from error

    def _summarise(self, path: Path) -> Summary | None:
        try:
            game = self._games.read_path(path)
        except Refusal as refusal:
            self._store.troubles[path] = refusal
            return None
        if game and self._store.path(self._folder.name, game.id) != path:
            self._store.troubles[path] = Refusal("file_misnamed").at(file=path.name)
            return None
        return summarise(game, game.replay()) if game else None

    def _load(self) -> dict[str, tuple[Stamp, Summary]]:
        """Nothing, if the index is damaged or was written by another version of the app."""
        with suppress(Refusal, LookupError, TypeError, ValueError), _collector_paused():
            if (content := self._file.read()) and content["check"] == _check_of(content["rows"]):
                return {
                    name: ((size, time), summary_from_row(*row))
                    for name, (size, time), row in json.loads(content["rows"])
                }
        return {}

    def _write(self, known: dict[str, tuple[Stamp, Summary]]) -> None:
        self._unwritten = 0
        with suppress(Refusal), self._store.locked():
            # The rows are one text, so that checking them does not take writing them out again.
            rows = compact([(name, *entry) for name, entry in known.items()])
            self._store.folder.remove(self._file.path)
            self._file.write({"check": _check_of(rows), "rows": rows})


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause garbage collection, which finds nothing and takes two fifths of the time to list 10,000 games."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _check_of(rows: str) -> int:
    """Another version of the app may score or summarise differently, so the version is part of the check."""
    writer = f"{__version__} {Summary._fields} {Figures._fields}"
    return zlib.crc32(str.encode(rows), zlib.crc32(writer.encode()))
