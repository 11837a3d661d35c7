"""Flet's window program is never fetched here: a stand-in takes its place, or its download is a mock."""

import asyncio
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.error import URLError

import pytest

from tests.browser.harness import until
from tests.hosts.client import PATIENCE
from tusen_scorer.hosts import desktop
from tusen_scorer.text.translator import translator

t = translator("en")


@pytest.fixture(autouse=True)
def served(monkeypatch, tmp_path):
    def unreachable():
        raise URLError("no network")

    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FLET_VIEW_PATH", raising=False)
    monkeypatch.setenv("DISPLAY", "stand-in")
    monkeypatch.setattr("flet_desktop.ensure_client_cached", unreachable)
    monkeypatch.setattr(desktop, "serve", lambda *arguments: calls.append(arguments))
    return calls


def test_with_no_window_program_it_says_so_and_opens_the_browser(data_dir, served, capsys):
    desktop.open_window(data_dir, t)
    assert served == [(data_dir, None, True, False, t)]
    said = capsys.readouterr().err
    assert "no network" in said
    assert "opens in the browser instead" in said


@pytest.mark.skipif(sys.platform != "linux", reason="The stand-in is a Linux program")
def test_a_window_program_that_cannot_run_gives_way_too(data_dir, served, capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("FLET_VIEW_PATH", program(tmp_path, "exit 127"))
    on_ctrl_c = signal.getsignal(signal.SIGINT)
    desktop.open_window(data_dir, t)
    assert "stopped before it had opened a window" in capsys.readouterr().err
    assert len(served) == 1
    assert signal.getsignal(signal.SIGINT) is on_ctrl_c


def program(folder, script):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "flet").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "flet").chmod(0o755)
    return str(folder)


@pytest.mark.skipif(sys.platform != "linux", reason="The stand-in is a Linux program")
def test_a_program_that_lies_in_the_working_folder_is_not_run(data_dir, tmp_path, monkeypatch):
    program(tmp_path / "build" / "linux", f"touch {tmp_path}/stranger")
    monkeypatch.setenv("FLET_VIEW_PATH", program(tmp_path / "view", f"touch {tmp_path}/own"))
    desktop.open_window(data_dir, t)
    assert [(tmp_path / name).exists() for name in ("own", "stranger")] == [True, False]
    assert Path.cwd() == tmp_path


@pytest.mark.skipif(sys.platform != "linux", reason="The stand-in is a Linux program")
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_closes_the_window_and_ends_the_app(tmp_path, monkeypatch, number):
    started = tmp_path / "started"
    monkeypatch.setenv("FLET_VIEW_PATH", program(tmp_path / "view", f"echo $$ > {started}; exec sleep 60"))
    with subprocess.Popen([sys.executable, "-m", "tusen_scorer", "desktop"], stderr=subprocess.PIPE) as app:
        try:
            until(lambda: started.exists() and started.read_text())
            app.send_signal(number)
            assert (app.wait(PATIENCE), app.stderr.read()) == (0, b"")
        finally:
            app.kill()
    assert not Path("/proc", started.read_text().strip()).exists()


def test_with_no_display_flet_is_not_left_to_serve_the_network(data_dir, served, capsys, monkeypatch):
    monkeypatch.setattr(desktop, "is_linux_server", lambda: True)
    desktop.open_window(data_dir, t)
    assert "no display" in capsys.readouterr().err
    assert len(served) == 1


def test_a_window_that_opened_is_wide_and_needs_no_server(data_dir, served, monkeypatch):
    page, opened = SimpleNamespace(window=SimpleNamespace()), []

    async def open_session(page, access, host):
        opened.append(access)

    monkeypatch.setattr("flet_desktop.ensure_client_cached", lambda: None)
    monkeypatch.setattr("flet.run", lambda main, **_: asyncio.run(main(page)))
    monkeypatch.setattr(desktop, "open_session", open_session)
    desktop.open_window(data_dir, t)
    assert page.window.width > 1000
    assert [access.archive.root for access in opened] == [data_dir]
    assert served == []
