"""The data folder's files, written so that no kill, power cut or full disk leaves half of an action.

A transaction writes its files into `pending/`, where only the task that began it sees them. One file is
then renamed into place. Several are committed at once by renaming `pending/` to `committed/`, and are moved
into place afterwards. Readers look in `committed/` first, and the next writer finishes an unfinished move.
"""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, unquote

from tusen_scorer.scoring.refusal import Refusal

T = TypeVar("T")
Stamp = tuple[int, int]
"""A file's size and time, by which a cache knows that it has changed."""

_PENDING, _COMMITTED = "pending", "committed"
_NEW, _GONE = ".new", ".gone"
"""How the name of a staged file ends: it has the new content, or it stands for a removal."""
_LAST_COMMIT = "last-commit"
"""An empty file that each commit of several files renews, so that a reader can tell that one has passed."""
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8)
"""In seconds, between tries at a file that another program has open."""


class Transaction:
    def __init__(self) -> None:
        self.staged: dict[Path, Path] = {}
        """For each file that changes, its staged file in `pending/`."""
        self.before_commit: list[Callable[[], None]] = []
        self.on_failure: list[Callable[[], None]] = []
        self.replaced: dict[Path, bytes | None] = {}
        """What an early commit replaced, in case it is taken back."""


_transaction: ContextVar[Transaction | None] = ContextVar("transaction", default=None)


class Folder:
    """The data folder. Write to it only while holding the archive's lock."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.in_memory: dict[Path, bytes | None] = {}
        """Contents that are read in place of the disk's: an upgrade that could not be stored."""
        self._writes_to_memory = False
        self._open: Transaction | None = None
        self._committed = root / _COMMITTED
        self._latest_dropped = 0
        """The time of the latest staged file that was dropped. No later file gets a stamp that one had."""

    @property
    def transaction(self) -> Transaction | None:
        """The open transaction, if it is this task's."""
        return self._open if self._open is _transaction.get() else None

    def read(self, path: Path) -> bytes | None:
        if self.in_memory and path in self.in_memory:
            return self.in_memory[path]
        return self._look(path, content_of)

    def stamp(self, path: Path) -> Stamp | None:
        """None if there is no such file."""
        if self.in_memory and path in self.in_memory:
            return None if (content := self.in_memory[path]) is None else (len(content), 0)
        return self._look(path, stamp_of)

    def stamps(self, folder: Path) -> dict[str, Stamp]:
        """The stamp of each JSON file in a folder, by its name."""
        elsewhere = self._not_in_place()
        found: dict[str, Stamp | None] = {}
        with suppress(FileNotFoundError), os.scandir(folder) as files:
            found = {file.name: stamp_of(file) for file in files}
        found |= {path.name: self.stamp(path) for path in elsewhere if path.parent == folder}
        return {name: stamp for name, stamp in found.items() if stamp and name.endswith(".json")}

    def names_in(self, folder: Path) -> set[str]:
        """The names of the files and folders that lie in a folder, or are on their way there."""
        coming = (path.relative_to(folder) for path in self._not_in_place() if folder in path.parents)
        return {*(path.parts[0] for path in coming), *_names_in(folder)}

    def at_one_moment(self, read: Callable[[], T]) -> T:
        """Read several files, and again if another process committed several meanwhile."""
        while True:
            before, result = self.stamp(self.root / _LAST_COMMIT), read()
            if self.stamp(self.root / _LAST_COMMIT) == before:
                return result

    def write(self, path: Path, content: bytes) -> None:
        """Replace a file whole: with the rest of the transaction if there is one, or else at once."""
        if self._writes_to_memory:
            self.in_memory[path] = content
        elif transaction := self.transaction:
            self._stage(transaction, path, content)
        else:
            _make(path.parent)
            self._write_new(unfinished := path.with_suffix(".part"), content, self.stamp(path))
            rename(unfinished, path)
            _sync_folder(path.parent)

    def remove(self, path: Path) -> None:
        if self._writes_to_memory:
            self.in_memory[path] = None
        elif not (transaction := self.transaction):
            delete(path)
        elif self.stamp(path):
            self._stage(transaction, path, None)

    def move(self, path: Path, to: Path) -> None:
        """Move a file at once. That needs no free space, and a transaction does not take it back unasked."""
        _make(to.parent)
        rename(path, to)
        _sync_folder(to.parent)
        _sync_folder(path.parent)

    def on_failure(self, take_back: Callable[[], None]) -> None:
        """Have a step that was made at once taken back if the open transaction fails."""
        if transaction := self.transaction:
            transaction.on_failure.append(take_back)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Store all that the block writes, or if it fails nothing. A block within another joins it."""
        if self.transaction:
            yield
            return
        if self._open:
            raise Refusal("archive_busy")
        self._drop_pending()
        transaction = self._open = Transaction()
        token = _transaction.set(transaction)
        try:
            yield
            self.commit()
        except BaseException:
            self._open = None
            with suppress(OSError):
                self._drop_pending()
                self._put_back(transaction.replaced)
                for take_back in reversed(transaction.on_failure):
                    take_back()
            raise
        finally:
            self._open = None
            _transaction.reset(token)

    def commit(self, undoably: bool = False) -> None:
        """Store what the transaction has written. If `undoably`, a later failure of its block undoes that."""
        if not (transaction := self.transaction):
            return
        while transaction.before_commit:
            transaction.before_commit.pop()()
        staged = transaction.staged
        if undoably:
            transaction.replaced |= {path: content_of(path) for path in staged}
        if len(staged) > 1:
            self._stage(transaction, self.root / _LAST_COMMIT, b"")
            _sync_folder(self.root / _PENDING)
            rename(self.root / _PENDING, self._committed)
            _sync_folder(self.root)
            with suppress(OSError):  # It is stored now, and is read where it lies.
                self.finish_commit()
        else:
            _put_in_place(staged)
        transaction.staged = {}

    def finish_commit(self) -> None:
        """Move the committed files into place. It is safe to repeat."""
        if self._committed.exists():
            names = _names_in(self._committed)
            _put_in_place({self._target_of(name): self._committed / name for name in names})
            _patiently(self._committed.rmdir)
            _sync_folder(self.root)

    @contextmanager
    def writing_to_memory(self) -> Iterator[None]:
        self._writes_to_memory = True
        try:
            yield
        finally:
            self._writes_to_memory = False

    def make_private(self) -> None:
        """Make the folder if need be, and close it to the computer's other users."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A sticky folder, such as /tmp, is everyone's. The files that are written there are still private.
        if (mode := self.root.stat().st_mode) & 0o077 and not mode & stat.S_ISVTX:
            with suppress(OSError):
                self.root.chmod(mode & 0o700)

    def _look(self, path: Path, look: Callable[[Path], T | None]) -> T | None:
        if (transaction := self.transaction) and (staged := transaction.staged.get(path)):
            return look(staged) if staged.suffix == _NEW else None
        if os.access(self._committed, os.F_OK):
            if (found := look(self._committed / (self._name_of(path) + _NEW))) is not None:
                return found
            if (self._committed / (self._name_of(path) + _GONE)).exists():
                return None
        return look(path)

    def _not_in_place(self) -> list[Path]:
        """Ask for these before listing a folder, so that a file which moves meanwhile is met in one place."""
        staged = self.transaction.staged if self.transaction else {}
        return [*map(self._target_of, _names_in(self._committed)), *staged, *self.in_memory]

    def _name_of(self, path: Path) -> str:
        return quote(path.relative_to(self.root).as_posix(), safe="")

    def _target_of(self, name: str) -> Path:
        return self.root / unquote(name.rpartition(".")[0])

    def _stage(self, transaction: Transaction, path: Path, content: bytes | None) -> None:
        before, pending = self.stamp(path), self.root / _PENDING
        staged = pending / (self._name_of(path) + (_GONE if content is None else _NEW))
        pending.mkdir(mode=0o700, exist_ok=True)
        self._write_new(staged, content or b"", before)
        if (earlier := transaction.staged.get(path, staged)) != staged:
            delete(earlier)
        transaction.staged[path] = staged

    def _write_new(self, path: Path, content: bytes, replacing: Stamp | None) -> None:
        """Write and sync a file, with a later time than the one it replaces, even if the clock went back.

        The caches and the browser's storage tell a changed file by its time, the latter in milliseconds.
        """
        try:
            with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                if content:
                    file.write(content)
                    file.flush()
                    sync(file.fileno())
            earliest = max(replacing[1] if replacing else 0, self._latest_dropped) + 2_000_000
            if path.stat().st_mtime_ns < earliest:
                os.utime(path, ns=(earliest, earliest))
        except OSError:
            with suppress(OSError):
                path.unlink()
            raise

    def _drop_pending(self) -> None:
        for name in _names_in(self.root / _PENDING):
            staged = self.root / _PENDING / name
            self._latest_dropped = max(self._latest_dropped, staged.stat().st_mtime_ns)
            delete(staged)

    def _put_back(self, replaced: dict[Path, bytes | None]) -> None:
        for path, content in replaced.items():
            if content is None:
                self.remove(path)
            else:
                self.write(path, content)


def sync(descriptor: int) -> None:
    """Return once what was written is on the disk. On macOS, `fsync` leaves it in the drive's cache."""
    if sys.platform in ("darwin", "ios"):
        fcntl = import_module("fcntl")
        # Some file systems, such as network ones, offer only `fsync`.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def rename(path: Path, to: Path) -> None:
    """Move a file in one step, over any that is there."""
    _patiently(lambda: path.replace(to))


def delete(path: Path) -> None:
    """Remove a file, if it is there."""
    _patiently(lambda: path.unlink(missing_ok=True))


def content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def stamp_of(path: Path | os.DirEntry[str]) -> Stamp | None:
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_size, status.st_mtime_ns


def write_refusal(error: OSError) -> Refusal:
    if isinstance(error, TimeoutError):
        return Refusal("archive_busy")
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return Refusal("storage_full")
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return Refusal("storage_read_only")
    return Refusal("storage_failed", detail=error.strerror or str(error))


def _put_in_place(staged: dict[Path, Path]) -> None:
    """Carry out staged writes and removals. A removal's mark goes only once the removal is on the disk."""
    for path, file in staged.items():
        if file.suffix == _NEW:
            _make(path.parent)
            rename(file, path)
        elif file.suffix == _GONE:
            delete(path)
    for folder in {path.parent for path in staged}:
        _sync_folder(folder)
    for file in staged.values():
        if file.suffix != _NEW:
            delete(file)


def _names_in(folder: Path) -> list[str]:
    try:
        return os.listdir(folder)  # noqa: PTH208 - only the names are wanted.
    except (FileNotFoundError, NotADirectoryError):
        return []


def _patiently(step: Callable[[], object]) -> None:
    """Try again for a while on Windows, which refuses to touch a file that a virus scanner has open."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            step()
            return
        time.sleep(pause)
    step()


def _make(folder: Path) -> None:
    if not folder.is_dir():
        _make(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folder(folder: Path) -> None:
    # Windows and the browser cannot open a folder, and do not need to.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
