"""The offline app: its start, and its keys."""

from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.harness import store
from tests.browser.offline import Device, StaticHost
from tusen_scorer.hosts.offline.site import site_files, write_site

from .archives import running_game
from .figures import Figure
from .pages import COUNTER, STOPWATCH
from .release import RELEASE, Release
from .taps import BASELINE, LONG, PADS, Taps

_STARTS, _QUICK_STARTS = 21, 3
_EVENING = 20
_LINGER_MS = 4000
_PREPARED = (
    "Promise.all(['memory', 'app.tar'].map((name) => caches.match(name))).then((all) => all.some(Boolean))"
)
"""Whether a snapshot has been made, or in the release the bytecode."""


def offline_taps(archives):
    with _installer(archives) as install:
        counters = {"js": install(RELEASE), "wasm": install("wasm")}
        games = {(app, pad): install(app, LONG, pad) for app in ("wasm", "js", RELEASE) for pad in PADS}
        opened = ({key: _reopened(*app).ready() for key, app in kind.items()} for kind in (counters, games))
        taps = Taps(*opened, archives.quick)
    yield from taps.figures("offline")


def offline_start(archives):
    contestants = [
        (RELEASE, 0),
        ("wasm", 0),
        ("wasm", _EVENING),
        ("wasm", LONG),
        ("js", _EVENING),
        (RELEASE, _EVENING),
    ]
    with _installer(archives) as install:
        apps = [(install(app, entries), "Who plays" if entries else "Add$") for app, entries in contestants]
        rounds = [[_start(*app) for app in apps] for _ in range(_QUICK_STARTS if archives.quick else _STARTS)]
    starts = dict(zip(contestants, zip(*rounds, strict=True), strict=True))
    usable = {contestant: median(pad for pad, _ in times) for contestant, times in starts.items()}
    counter = usable[RELEASE, 0], BASELINE
    yield Figure("offline start: the counter on WebAssembly", usable["wasm", 0], *counter, None)
    for entries, target in ((_EVENING, 0.85), (LONG, 0.95)):
        yield Figure(f"until the pad works, {entries} entries", usable["wasm", entries], *counter, target)
    yield Figure("until the totals show", median(shown for _, shown in starts["wasm", LONG]), *counter, 0.15)
    what = f"JavaScript build: until the pad works, {_EVENING} entries"
    yield Figure(what, usable["js", _EVENING], usable[RELEASE, _EVENING], RELEASE, 1.0)


@contextmanager
def _installer(archives):
    """Gives a function that installs a build, or the release, on a new device."""
    release = Release(archives.folder)

    def install(app, entries=0, pad="cards"):
        """The device, and the address where nothing answers any more. With no entries it runs the counter."""
        folder = running.enter_context(archives.scratch())
        site, start = sites / f"{app}-{bool(entries)}", None if entries else COUNTER
        if not site.exists():
            build = release.build_site if app == RELEASE else partial(_build_site, app)
            build(site, start)
        host, device = StaticHost(site), Device(playwright, folder / "profile", pad, has_touch=True)
        running.callback(lambda: device.context.close())
        try:
            route = ""
            if entries:
                data = folder / "data"
                game_id = (
                    release.store_running_game(data, entries)
                    if app == RELEASE
                    else store(data, running_game(entries))
                )
                device.plant(host.url, data)
                route = f"/#/game/{game_id}"
            device.tab().open(host.url + route).until(_PREPARED)
            # A browser stores compiled WebAssembly some seconds after it has run, as in any game.
            _reopened(device, host.url).ready().page.wait_for_timeout(_LINGER_MS)
        finally:
            host.stop()
        device.context.close()
        return device, host.url

    with sync_playwright() as playwright, archives.scratch() as sites, ExitStack() as running:
        yield install


def _build_site(build, target, start):
    write_site(target, partial(site_files, start, [build]))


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
