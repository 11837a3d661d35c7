"""The archive on a computer or in a native app, opened with the lock that processes share."""

from pathlib import Path

from filelock import FileLock

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.archives import Archives
from tusen_scorer.archive.archive import Archive

from .data_path import data_folder as data_folder

_LOCK_WAIT_SECONDS = 10


def open_shared_archive(chosen: Path | None = None) -> SharedArchive:
    root = data_folder(chosen)
    return SharedArchive(Archive(root, FileLock(root / "lock", timeout=_LOCK_WAIT_SECONDS)))


def open_archives(chosen: Path | None = None) -> Archives:
    return Archives(open_shared_archive(chosen))


def open_archive(folder: Path | str | None = None) -> ArchiveAccess:
    """Open the games in a data folder, by default the app's own, with the right to change them."""
    return ArchiveAccess(open_shared_archive(Path(folder) if folder else None))
