"""The archive on a computer or in a native app, opened with the lock that processes share."""

import sys
from pathlib import Path

from filelock import FileLock

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.archives import Archives
from tusen_scorer.archive.archive import Archive
from tusen_scorer.archive.upgrade import Progress, upgrade
from tusen_scorer.text.translator import Translator

from .data_path import data_folder as data_folder

_LOCK_WAIT_SECONDS = 10


def open_shared_archive(chosen: Path | None = None, upgrading: Progress | None = None) -> SharedArchive:
    """Open the device's own archive. One that an older version wrote is upgraded first."""
    root = data_folder(chosen)
    archive = Archive(root, FileLock(root / "lock", timeout=_LOCK_WAIT_SECONDS))
    upgrade(archive, upgrading)
    return SharedArchive(archive)


def open_archives(chosen: Path | None = None, upgrading: Progress | None = None) -> Archives:
    return Archives(open_shared_archive(chosen, upgrading))


def upgrade_line(t: Translator) -> Progress:
    """Tells of an upgrade on standard error: in one line, which on a terminal also counts the games."""

    def show(done: int, total: int) -> None:
        words = t("Upgrading the games for this version…")
        if sys.stderr.isatty():
            print(f"\r{words} {done}/{total}", end="\n" if done == total else "", file=sys.stderr, flush=True)
        elif not done:
            print(words, file=sys.stderr, flush=True)

    return show


def open_archive(folder: Path | str | None = None) -> ArchiveAccess:
    """Open the games in a data folder, by default the app's own, with the right to change them."""
    return ArchiveAccess(open_shared_archive(Path(folder) if folder else None))
