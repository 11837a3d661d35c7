"""The start module of the offline app. It runs in the phone's browser, with the archive in IndexedDB."""

import asyncio
import json
import pkgutil
import re
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import flet as ft

import tusen_scorer
from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.games import running_game
from tusen_scorer.archive.archive import Archive
from tusen_scorer.archive.upgrade import upgrade
from tusen_scorer.group.groups import Groups
from tusen_scorer.hosts.flet_shortcuts import take_shortcuts
from tusen_scorer.hosts.offline.group_network import BrowserNetwork
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.translator import LANGUAGES, translator
from tusen_scorer.ui.screens.install import install_first
from tusen_scorer.ui.shell.host import Host, Installation
from tusen_scorer.ui.shell.routes import HOME
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.start import open_session

_FOLDER = Path("/tusen-scorer")
"""Also the name of the browser's database, so it must never change."""
_TOTALS = _FOLDER / "loading-screen.json"

_FULL = ("QuotaExceededError", "AbortError")
"""A browser that runs out of room may abort the writes that were waiting before it names the cause."""


class _App:
    """The archive and the one session. `browser` is what `python.js` offers under that name."""

    def __init__(self, browser: Any) -> None:
        self._browser = browser
        self._ui: Session | None = None
        self._installation = Installation(browser.ask)
        self._news: asyncio.Queue[Callable[[Session], object]] = asyncio.Queue()
        # The page holds the lock, from before Python starts.
        self.access = ArchiveAccess(SharedArchive(Archive(_FOLDER, nullcontext()), self._flush))
        self._groups = Groups(self.access.shared, BrowserNetwork(), has_neighbours=False)
        browser.listener = import_module("pyodide.ffi").create_proxy(self._hear)

    async def open(self, page: ft.Page) -> None:
        host = Host(
            in_browser_storage=True,
            site=self._browser.site,
            installation=self._installation,
            groups=self._groups,
            pad_first=True,
        )
        self._ui = ui = await open_session(page, self.access, host)
        self._groups.keep_in_step()
        if ui:
            if ui.screen.route == HOME:
                await ui.run(install_first, ui)
            self._passing_on = asyncio.create_task(self._pass_news_on(ui))

    def _hear(self, kind: str, content: Any) -> None:
        """Take a message from `install.js`."""
        if kind == "installation":
            vars(self._installation).update(json.loads(content))
            if self._ui:
                self._news.put_nowait(Session.reload)
        else:
            files = [(name, file.to_bytes()) for name, file in content]
            self._news.put_nowait(partial(_import, files))

    async def _pass_news_on(self, ui: Session) -> None:
        """Flet draws only for a task of the session's own."""
        while True:
            await ui.run(await self._news.get(), ui)

    async def _flush(self) -> None:
        """Store all that was written in one transaction, with the totals for the next loading screen."""
        totals = _running_totals(self._ui.access if self._ui else self.access)
        if not _TOTALS.exists() or _TOTALS.read_bytes() != totals:
            _TOTALS.write_bytes(totals)
        if error := await self._browser.flush():
            raise Refusal("browser_storage_full" if error in _FULL else "browser_storage_refused")


_app: _App


def _import(files: list[tuple[str, bytes]], ui: Session) -> None:
    from tusen_scorer.ui.screens.importing.checking import CheckScreen

    ui.push(CheckScreen(ui, files))


def _running_totals(access: ArchiveAccess) -> bytes:
    """Each side's name and total as JSON, or an empty list."""
    sides = []
    with suppress(Refusal):
        game = access.game(access.archive.settings.read().current_game)
        if game.is_running(replay := access.shared.replay(game)):
            sides = list(zip(game.names.sides, map(plain, replay.position.totals), strict=True))
    return json.dumps(sides).encode()


def preload() -> None:
    """Import every screen and all that it uses of Flet, which by itself imports a control on first use."""
    for found in pkgutil.walk_packages(tusen_scorer.__path__, "tusen_scorer."):
        source = Path(import_module(found.name).__file__ or "").read_text(encoding="utf-8")
        for name in re.findall(r"\bft\.(\w+)", source):
            getattr(ft, name, None)
    for language in LANGUAGES:
        translator(language)
    take_shortcuts()


async def prepare(browser: Any) -> None:
    """Open the archive and replay the running game, while Flutter is still loading."""
    global _app
    await browser.mount(str(_FOLDER))
    _app = _App(browser)
    if upgrade(_app.access.archive, lambda done, total: browser.upgrading(done / total)):
        # The browser stores it all in one transaction. If it has no room, the next action tries again.
        await browser.flush()
    running_game(_app.access)
    import_module("tusen_scorer.ui.screens.play.game")
    take_shortcuts()


async def main(page: ft.Page) -> None:
    await _app.open(page)
