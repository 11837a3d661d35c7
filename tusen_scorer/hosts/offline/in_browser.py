"""The start module of the offline app. It runs in the phone's browser, with the archive in IndexedDB."""

import json
import pkgutil
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import flet as ft

import tusen_scorer
from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.archive.archive import Archive
from tusen_scorer.archive.folder import Folder, content_of
from tusen_scorer.archive.upgrade import upgrade
from tusen_scorer.hosts.flet_shortcuts import take_shortcuts
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.translator import LANGUAGES, translator
from tusen_scorer.ui.shell.host import Host
from tusen_scorer.ui.start import open_session

_FOLDER = Path("/tusen-scorer")
"""Also the name of the browser's database, so it must never change."""
_TOTALS = _FOLDER / "loading-screen.json"

_FULL = ("QuotaExceededError", "AbortError")
"""A browser that runs out of room may abort the writes that were waiting before it names the cause."""

_browser: Any
"""What `python.js` offers: see `browser` there."""
_shared: SharedArchive


class _Totals:
    """Keeps the running game's totals in a file that the page reads for its next loading screen."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._game_id = ""

    def follow(self) -> None:
        with suppress(Refusal):
            if self._archive.settings.read().current_game != self._game_id:
                self.leave()

    def leave(self) -> None:
        sides = []
        with suppress(Refusal):
            self._game_id = self._archive.settings.read().current_game
            game = self._archive.game(self._game_id)
            replay = _shared.replay(game)
            if game.is_running(replay):
                sides = list(zip(game.names.sides, map(plain, replay.position.totals), strict=True))
        if (written := json.dumps(sides).encode()) != content_of(_TOTALS):
            Folder(_FOLDER).write(_TOTALS, written)


_totals: _Totals


class _BrowserArchive(SharedArchive):
    """Stores the totals in one transaction with each action, so that no crash can part them."""

    @asynccontextmanager
    async def writing(self, quietly: bool = False) -> AsyncIterator[Archive]:
        try:
            async with super().writing(quietly) as archive:
                yield archive
                (_totals.follow if quietly else _totals.leave)()
        except Refusal:
            _totals.leave()
            raise


async def _flush() -> None:
    if error := await _browser.flush():
        raise Refusal("browser_storage_full" if error in _FULL else "browser_storage_refused")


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
    global _browser, _shared, _totals
    _browser = browser
    await browser.mount(str(_FOLDER))
    # The page holds the lock, from before Python starts.
    _shared = _BrowserArchive(Archive(_FOLDER, nullcontext()), _flush)
    if upgrade(_shared.archive, lambda done, total: browser.upgrading(done / total)):
        # The browser stores it all in one transaction. If it has no room, the next action tries again.
        await browser.flush()
    _totals = _Totals(_shared.archive)
    _totals.leave()
    import_module("tusen_scorer.ui.screens.play.game")
    take_shortcuts()


async def main(page: ft.Page) -> None:
    await open_session(
        page, ArchiveAccess(_shared), Host(in_browser_storage=True, site=_browser.site, pad_first=True)
    )
