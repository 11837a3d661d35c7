"""Each test fails when Flet changes under a patch, which must then be looked at again, or dropped."""

import inspect
import re
from pathlib import Path

import flet as ft
import pytest
from flet.controls.id_counter import ControlId, IdCounter
from flet_web.fastapi import FletApp, app_manager

import tusen_scorer
from tusen_scorer.hosts import flet_patches
from tusen_scorer.hosts.web_page import FLET_CLIENT, web_source

SERVER_RELIES_ON = {
    "ids start at a fixed number": (inspect.getmodule(IdCounter), "ControlId = IdCounter(start=3)"),
    "all messages pass one method": (FletApp, "await self.__on_message("),
    "each is formatted for the log": (FletApp, 'transport_log.debug(f"_on_message: {action} {body}")'),
    "an event has a name": (FletApp, "dispatch_event(req.target, req.name, req.data)"),
    "only one kind is unpacked": (FletApp, "if ptype == 0x00: await self.__on_message("),
    "an unregistered page is waited for": (FletApp, "if self.__session: # terminate __send_loop"),
    "a failed send ends the loop": (FletApp, "# self.__send_queue.put_nowait(message) raise"),
    "sessions are filed by path": (FletApp, 'return f"{self.page_name}_{session_id}_{client_hash}"'),
    "each main is kept": (type(app_manager), "self.__pubsubhubs[session_handler] = psh"),
    "main is followed by an update": (
        FletApp,
        "after_event(self.__session.page) except",
    ),
}
_BOTH_BUILDS = (
    "fontFallbackBaseUrl",
    "flutter-first-frame",
    "jsConnect",
    "jsSend",
    "jsDisconnect",
    "WebSocket",
    "keydown",
    "clientHeight",
    "visualViewport",
    "/@rive-app/",
    "Wakelock.toggle",
    "/no_sleep.js",
)
CLIENT_RELIES_ON = {
    "flutter.js": ("buildConfig", "mainJsPath", "mainWasmPath", "onEntrypointLoaded", "canvasKitBaseUrl"),
    "main.dart.js": (*_BOTH_BUILDS, "canvasKitVariant", "canvasKitForceCpuOnly", "webglcontextlost"),
    "main.dart.[mw]*": _BOTH_BUILDS,
    "canvaskit/skwasm.js": ("webglcontextlost",),
    "assets/packages/wakelock_plus/assets/no_sleep.js": ("noSleep", "nativeEnabled", "noSleepVideo"),
}
"""Names that `flet_patches.js` shares with each file of Flet's client."""


def test_the_patches_were_written_for_this_version():
    assert ft.__version__ == "1.0.5", "Read both flet_patches files against the new version"


@pytest.mark.parametrize("fact", SERVER_RELIES_ON)
def test_the_server_is_as_the_patches_expect(fact):
    where, source = SERVER_RELIES_ON[fact]
    assert source in " ".join(inspect.getsource(where).split())


@pytest.mark.parametrize("file", CLIENT_RELIES_ON)
def test_the_client_is_as_the_patches_expect(file):
    client = b"".join(path.read_bytes() for path in FLET_CLIENT.glob(file)).decode("latin-1")
    patches = web_source("flet_patches.js")
    assert [name for name in CLIENT_RELIES_ON[file] if name not in client or name not in patches] == []


def test_controls_are_numbered_afresh(monkeypatch):
    monkeypatch.setattr(ControlId, "_counter", iter([3]))
    flet_patches.number_controls_afresh()
    assert ft.Text()._i >= 2**20


def test_no_other_file_reaches_into_flet():
    package = Path(tusen_scorer.__file__).parent
    private = re.compile(r"\bflet\.(controls|messaging|components)\b|flet_web\.fastapi|\b(page|ft)\._[a-z]")
    found = [path.name for path in package.rglob("*.py") if private.search(path.read_text(encoding="utf-8"))]
    assert sorted(found) == ["boot.py", "flet_patches.py", "flet_shortcuts.py"]
    private = re.compile(r"\b_flutter\b|window\.(flet|js[A-Z]|WebSocket)")
    scripts = (package.parent / "assets" / "web").glob("*.js")
    found = [path.name for path in scripts if private.search(path.read_text(encoding="utf-8"))]
    assert found == ["flet_patches.js"]
