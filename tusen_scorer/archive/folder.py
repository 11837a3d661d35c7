"""Files that are whole or absent, whenever the power goes."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path

from tusen_scorer.scoring.refusal import Refusal

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8)
"""In seconds, between tries at a file that another program has open."""

Stamp = tuple[int, int]
"""A file's size and time, by which a cache knows that it has changed."""

_UNFINISHED = ".part"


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


def _patiently(step: Callable[[], object]) -> None:
    """Windows refuses to touch a file while a virus scanner or an indexer has it open."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            step()
            return
        time.sleep(pause)
    step()


class Folder:
    """The data folder. Write to it only while holding the archive's lock."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._journal: list[Callable[[], None]] | None = None
        """What undoes each step of the block that is running."""
        self._remembered: set[Path] = set()
        self._unsynced: Path | None = None

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block fails, put every file that it changed back as it was."""
        journal = self._journal = []
        try:
            yield
        except BaseException:
            self._journal = None
            for undo in reversed(journal):
                with suppress(OSError):
                    undo()
            raise
        finally:
            self._journal = None
            self._remembered.clear()
            self._catch_up()

    def write(self, path: Path, content: bytes) -> None:
        """Write a temporary file, sync it, rename it and sync the folder.

        Within a block, files that follow one another into a folder share one sync of it.
        """
        if path.parent != self._unsynced:
            self._catch_up()
        self._remember(path)
        _make(path.parent)
        unfinished = path.with_suffix(_UNFINISHED)
        try:
            with unfinished.open("wb") as file:
                file.write(content)
                file.flush()
                sync(file.fileno())
            _outdate(path, unfinished)
            rename(unfinished, path)
        except OSError:
            with suppress(OSError):
                unfinished.unlink()
            raise
        self._unsynced = path.parent
        if self._journal is None:
            self._catch_up()

    def move(self, path: Path, to: Path) -> None:
        """Undone by moving it back, which needs no free space."""
        self._catch_up()
        displaced = content_of(to)
        _make(to.parent)
        rename(path, to)
        if self._journal is not None:
            self._journal.append(partial(self._move_back, path, to, displaced))
            self._remembered -= {path, to}
        _sync(to.parent)
        _sync(path.parent)

    def remove(self, path: Path) -> None:
        self._catch_up()
        self._remember(path)
        delete(path)

    def _catch_up(self) -> None:
        if self._unsynced:
            _sync(self._unsynced)
        self._unsynced = None

    def _remember(self, path: Path) -> None:
        if self._journal is not None and path not in self._remembered:
            self._journal.append(partial(self._restore, path, content_of(path)))
            self._remembered.add(path)

    def _move_back(self, path: Path, to: Path, displaced: bytes | None) -> None:
        self.move(to, path)
        self._restore(to, displaced)

    def _restore(self, path: Path, content: bytes | None) -> None:
        if content is None:
            self.remove(path)
        elif content != content_of(path):
            self.write(path, content)


def content_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None


def stamp_of(path: Path | os.DirEntry[str]) -> Stamp | None:
    try:
        status = path.stat()
    except FileNotFoundError:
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


def _outdate(old: Path, new: Path) -> None:
    """Give the new file a later time than the old, even within one tick or after the clock went back.

    The index and the browser's storage both tell a changed file by its time, the latter in milliseconds.
    """
    before, after = stamp_of(old), stamp_of(new)
    if before and after and after[1] < (later := before[1] + 2_000_000):
        os.utime(new, ns=(later, later))


def _make(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        _sync(folder.parent)


def _sync(folder: Path) -> None:
    # Windows and the browser cannot open a folder, and do not need to.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
