"""Windows and macOS, through stand-ins for the calls in which they differ."""

import errno
import os
from pathlib import Path
from types import SimpleNamespace

import pytest

from tusen_scorer.archive.folder import Folder
from tusen_scorer.cli.files import write_whole

FULL_SYNC = 51


@pytest.fixture
def scanner(monkeypatch):
    """A virus scanner on Windows. It refuses the next `scanner.holds` renamings and removals."""

    def guarded(step):
        def call(*arguments, **options):
            if virus_scanner.holds:
                virus_scanner.holds -= 1
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            return step(*arguments, **options)

        return call

    virus_scanner = SimpleNamespace(holds=0)
    monkeypatch.setattr("tusen_scorer.archive.folder.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("tusen_scorer.archive.folder.time.sleep", lambda _: None)
    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    return virus_scanner


def test_on_windows_each_step_waits_for_a_virus_scanner(tmp_path, scanner):
    folder, game, moved = Folder(tmp_path), tmp_path / "game.json", tmp_path / "moved.json"
    for step, left in (
        (lambda: folder.write(game, b"deal"), [game]),
        (lambda: folder.move(game, moved), [moved]),
        (lambda: folder.remove(moved), []),
        (lambda: write_whole(game, b"export"), [game]),
    ):
        scanner.holds = 5
        step()
        assert list(tmp_path.iterdir()) == left


def test_a_file_that_stays_held_is_refused_and_left_as_it_was(tmp_path, scanner):
    (game := tmp_path / "game.json").write_bytes(b"before")
    scanner.holds = 1000
    with pytest.raises(PermissionError):
        Folder(tmp_path).write(game, b"after")
    assert game.read_bytes() == b"before"


@pytest.mark.parametrize(("offered", "calls"), [(True, [FULL_SYNC]), (False, [FULL_SYNC, "fsync"])])
def test_on_macos_the_file_and_its_folder_reach_the_disk(tmp_path, monkeypatch, offered, calls):
    def control(_, command):
        made.append(command)
        if not offered:
            raise OSError(errno.ENOTSUP, "Not on this file system")

    made, fcntl = [], pytest.importorskip("fcntl")
    monkeypatch.setattr("tusen_scorer.archive.folder.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: made.append("fsync"))
    Folder(tmp_path).write(tmp_path / "game.json", b"deal")
    assert made == calls * 2
