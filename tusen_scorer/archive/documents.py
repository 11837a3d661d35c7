"""The data folder's TinyDB files, each with one document, and what happens to one that is damaged."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tinydb import Storage, TinyDB
from tinydb.table import Document, Table

from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.game_file import FORMAT
from tusen_scorer.game.stamps import new_id
from tusen_scorer.scoring.refusal import Refusal

from .damage import DAMAGED, DISMISSED, SET_ASIDE, set_aside_files, undismissed
from .folder import Folder, write_refusal

_TABLE = "tusen"
_DOCUMENT = 1

T = TypeVar("T")
Lock = AbstractContextManager[object]
"""Keeps other processes out. It must be re-entrant, and raise `TimeoutError` rather than wait for ever."""

_only_looking = ContextVar("only_looking", default=False)


class AtomicStorage(Storage):
    """TinyDB's JSON, written whole or not at all. An empty file is damage, not an empty database."""

    def __init__(self, folder: Folder, path: Path) -> None:
        self._folder = folder
        self._path = path

    def read(self) -> dict[str, dict[str, Any]] | None:
        if (content := self._folder.read(self._path)) is None:
            return None
        try:
            tables: dict[str, dict[str, Any]] = json.loads(content.decode())
            whole = type(tables[_TABLE][str(_DOCUMENT)]["format"]) is int
        except (ValueError, LookupError, TypeError, RecursionError):
            whole = False
        if not whole:
            raise Refusal("file_damaged").at(file=self._path.name)
        return tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self._folder.write(self._path, json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode())


class TinyFile:
    def __init__(self, folder: Folder, path: Path) -> None:
        self.path = path
        self._folder = folder
        self._table: Table = TinyDB(folder, path, storage=AtomicStorage).table(_TABLE, cache_size=0)

    def read(self) -> Json | None:
        """The document with its `format`, or None if there is no file. A newer format is refused."""
        try:
            document = self._table.get(doc_id=_DOCUMENT)
        except OSError as error:
            raise Refusal("storage_unreadable", detail=error.strerror).at(file=self.path.name) from error
        if not isinstance(document, Document):
            return None
        content = dict(document)
        if (version := content["format"]) > FORMAT:
            raise Refusal("newer_format", version=version, limit=FORMAT).at(file=self.path.name)
        return content

    def write_unread(self, content: Json) -> None:
        """Replace the document without parsing the old one, which is half the time of saving a deal."""
        self._table.storage.write({_TABLE: {str(_DOCUMENT): {"format": FORMAT} | content}})

    def write(self, content: Json) -> None:
        """Replace the document. A file that is too new is refused, and left."""

        def overwrite(document: Any) -> None:
            if (version := document["format"]) > FORMAT:
                raise Refusal("newer_format", version=version, limit=FORMAT).at(file=self.path.name)
            document.clear()
            document.update({"format": FORMAT} | content)

        if self._folder.stamp(self.path):
            self._table.update(overwrite, doc_ids=[_DOCUMENT])
        else:
            self._table.insert(Document({"format": FORMAT} | content, _DOCUMENT))


@contextmanager
def only_looking() -> Iterator[None]:
    """Within the block this task changes no file: it sets nothing aside, and writes no cache."""
    token = _only_looking.set(True)
    try:
        yield
    finally:
        _only_looking.reset(token)


class DocumentStore:
    """Reads and writes one archive's documents. A damaged one is moved, as it is, to `damaged/`."""

    def __init__(self, root: Path, folder: Folder, lock: Lock) -> None:
        """`root` is the archive's own folder: the data folder, or a group's within it."""
        self.root = root
        self.folder = folder
        self.lock = lock
        self.troubles: dict[Path, Refusal] = {}
        """The files that could not be opened, for whoever lists the games to tell of."""

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other processes from writing, and turn a storage error into a refusal."""
        if _only_looking.get():
            raise Refusal("storage_read_only")
        try:
            self.folder.make_private()
            with self.lock:
                self.folder.finish_commit()
                yield
        except OSError as error:
            raise write_refusal(error) from error

    def path(self, kind: str, game_id: str) -> Path:
        """The file for a game's id. An id can be any text, so all but plain ones are hashed."""
        plain = re.fullmatch(r"[0-9a-f-]{8,40}", game_id)
        stem = game_id if plain else "x" + hashlib.sha256(game_id.encode(errors="replace")).hexdigest()[:32]
        return self.root / kind / f"{stem}.json"

    def read(self, path: Path, understand: Callable[[Json], T]) -> T | None:
        """What the file holds. None if there is no such file, or it is damaged: see `troubles`."""
        if (trouble := self.troubles.get(path)) and trouble.code != SET_ASIDE:
            del self.troubles[path]
        try:
            return self._read(path, understand)
        except Refusal as refusal:
            if refusal.code != "file_damaged":
                raise
            self.troubles[path] = refusal
        with suppress(Refusal), self.locked():
            return self._read_or_set_aside(path, understand)
        return None

    def read_if_known(self, path: Path, understand: Callable[[Json], T]) -> T | None:
        """As `read`, for a file that games can be opened without: a newer one is told of and left."""
        try:
            return self.read(path, understand)
        except Refusal as refusal:
            if refusal.code != "newer_format":
                raise
            self.troubles[path] = refusal
            return None

    def write(self, path: Path, content: Json) -> None:
        """Replace a document. A damaged file is set aside first, and a newer one is refused."""
        file = TinyFile(self.folder, path)
        if self.is_damaged(path):
            self._set_aside(path)
        try:
            file.write(content)
        except Refusal as refusal:
            if refusal.code != "file_damaged":
                raise
            self._set_aside(path)
            file.write(content)

    def rewrite(self, path: Path, content: Json) -> None:
        """Replace a document that was read under this same lock, and so is neither damaged nor newer."""
        TinyFile(self.folder, path).write_unread(content)

    def format_of(self, path: Path) -> int | None:
        """The version of a file that can be read, or else None."""
        with suppress(Refusal):
            if content := TinyFile(self.folder, path).read():
                return int(content["format"])
        return None

    def is_damaged(self, path: Path) -> bool:
        """Whether the file was damaged when it was last read, and is still in its place."""
        return path in self.troubles and self.troubles[path].code == "file_damaged" and path.exists()

    def present_troubles(self) -> list[Refusal]:
        """The files met so far that could not be opened, and all that lies in `damaged/` undismissed."""
        in_place = [why for path, why in self.troubles.items() if why.code != SET_ASIDE and path.exists()]
        return in_place + set_aside_files(self.folder.root)

    def dismiss(self) -> None:
        """Stop telling of the files in `damaged/`. They are kept, in a folder within it."""
        for path in undismissed(self.folder.root):
            self.folder.move(path, dismissed := path.parent / DISMISSED / path.name)
            self.folder.on_failure(partial(self.folder.move, dismissed, path))

    def _read(self, path: Path, understand: Callable[[Json], T]) -> T | None:
        if (content := TinyFile(self.folder, path).read()) is None:
            return None
        try:
            return understand(content)
        except (Refusal, LookupError, TypeError, ValueError) as error:
            raise Refusal("file_damaged").at(file=path.name) from error

    def _read_or_set_aside(self, path: Path, understand: Callable[[Json], T]) -> T | None:
        """Under the lock, since another process may have put a whole file there meanwhile."""
        try:
            found = self._read(path, understand)
        except Refusal as refusal:
            if refusal.code == "file_damaged":
                self._set_aside(path)
            return None
        del self.troubles[path]
        return found

    def _set_aside(self, path: Path) -> None:
        self.folder.move(path, self.folder.root / DAMAGED / f"{path.stem}-{new_id()[:6]}.json")
        self.troubles[path] = Refusal(SET_ASIDE, folder=DAMAGED).at(file=path.name)
