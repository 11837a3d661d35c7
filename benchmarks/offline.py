"""The offline app: its start, and its keys."""

import io
import re
from contextlib import contextmanager, redirect_stdout
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.files import choose
from tests.browser.harness import until
from tests.browser.offline import Device, StaticHost
from tusen_scorer.formats.game_file import game_file_text
from tusen_scorer.hosts.offline.site import build_site
from tusen_scorer.text.translator import translator

from .archives import running_game
from .figures import Figure
from .pages import COUNTER, STOPWATCH
from .taps import LONG, Taps

_STARTS = 9
_EVENING = 20
_COMPILED = """async () => {
  for (const cacheName of await caches.keys()) if (await caches.match("app.tar", { cacheName })) return true;
}"""


def offline_taps(archives):
    with (
        sync_playwright() as playwright,
        _installed(playwright, archives, entries=LONG) as cards,
        _installed(playwright, archives, entries=LONG, pad="said") as said,
        _installed(playwright, archives, start=COUNTER) as bare,
    ):
        games = {("cards", LONG): _reopened(*cards).ready(), ("said", LONG): _reopened(*said).ready()}
        taps = Taps(_reopened(*bare).ready(), games)
    yield from taps.against_counter("offline", 1.3)


def offline_start(archives):
    with (
        sync_playwright() as playwright,
        _installed(playwright, archives, entries=LONG) as app,
        _installed(playwright, archives, entries=_EVENING) as evening,
        _installed(playwright, archives, start=COUNTER) as bare,
    ):
        starts = [
            (*_start(app, "Who plays"), _start(evening, "Who plays")[0], _start(bare, "Add$")[0])
            for _ in range(_STARTS)
        ]
    pad, totals, evening_pad, baseline = map(median, zip(*starts, strict=True))
    yield Figure("offline start, until the pad works", pad, baseline, "a bare page", 1.15)
    yield Figure(f"the same in a game of {_EVENING} entries", evening_pad, baseline, "a bare page", 1.15)
    yield Figure("offline start, until the totals show", totals, baseline, "a bare page", 0.15)


@contextmanager
def _installed(playwright, archives, start=None, entries=0, pad="cards"):
    """A device that has stored and compiled the site, and its address, where nothing answers any more."""
    with archives.scratch() as folder:
        with redirect_stdout(io.StringIO()):
            build_site(folder / "site", translator("en"), start)
        host, device = (
            StaticHost(folder / "site"),
            Device(playwright, folder / "profile", pad, has_touch=True),
        )
        try:
            phone = device.tab().open(host.url)
            if start is None:
                _import_game(phone, folder / "game.json", entries)
            until(lambda: phone.page.evaluate(_COMPILED))
        finally:
            host.stop()
        device.context.close()
        yield device, host.url
        device.context.close()


def _import_game(phone, file, entries):
    file.write_text(game_file_text(running_game(entries)), encoding="utf-8")
    phone.tap("Import and backup")
    choose(phone, file)
    phone.tap("Import", "Dismiss", re.compile("Anna"))
    phone.sees("Who plays?")
    phone.page.wait_for_timeout(1000)


def _reopened(device, url):
    device.restart()
    phone = device.tab()
    phone.page.add_init_script(path=STOPWATCH)
    phone.page.goto(url, wait_until="commit")
    return phone


def _start(installed, shows):
    """In a browser just started: milliseconds until the app shows these words, and until any totals show."""
    page = _reopened(*installed).page
    times = page.evaluate("pattern => stopwatch.start(pattern)", f"^{shows}")
    page.context.close()
    return times
