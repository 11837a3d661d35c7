"""The keys of both pads, and Save, Made and Failed, in the served app."""

import re
from collections import defaultdict
from contextlib import ExitStack
from itertools import count
from statistics import mean

from tests.browser.harness import store

from .archives import running_game
from .figures import Figure
from .pages import phones, served_app, served_counter, timed_tap
from .release import RELEASE, Release

LONG, SHORT = 300, 3
WARM_UP, ROUNDS, QUICK_ROUNDS = 2, 10, 4
"""The sheet makes room for ten rows at a time, so a full run's rounds are a multiple of that."""
_BIDDING = {"the declarer": ("Anna", "Anna plays for")}
KEYS = {
    "cards": _BIDDING
    | {
        "the bid": ("Bid 100", "Erase$"),
        "a first digit": ("2", "Card points: Björn 2$"),
        "a second digit": ("3", "Card points: Björn 23$"),
        "a digit that brings the preview": ("3", "Preview"),
        "a digit that changes the preview": ("7", "Card points: Celina 37$"),
    },
    "said": _BIDDING
    | {
        "the bid": ("Bid 100", "Score 25$"),
        "a first score": ("Score 25", "Score: Björn 25$"),
        "the last score": ("Score 35", "Made\\. "),
    },
}
"""For each pad, each kind of key with its label and what it brings on the screen."""
PADS = {"cards": "card points", "said": "quick pad"}
BASELINE = "the counter, JavaScript build"


class Taps:
    """Deals tapped into some games, by turns with taps on the counters.

    `counters` has a phone for the builds `js` and `wasm`. `games` has one for each app and pad, where an app
    is `wasm`, `js`, the release, or `short`. Every figure is a mean, so that slow taps count.
    """

    def __init__(self, counters, games, quick):
        self._counters, self._counts, self._games = counters, count(1), games
        self._times = defaultdict(list)
        for number in range(-WARM_UP, QUICK_ROUNDS if quick else ROUNDS):
            if number == 0:
                self._times.clear()
            self._round(made=number % 2 == 0)

    def keys(self, app, *pads):
        return mean(mean(self._times[app, pad, kind]) for pad in pads for kind in KEYS[pad])

    def figures(self, host):
        counter = mean(self._times["js"]), BASELINE
        yield Figure(f"{host}: the counter on WebAssembly", mean(self._times["wasm"]), *counter, None)
        for pad, name in PADS.items():
            yield Figure(f"{host}, {name}: a key, of those below", self.keys("wasm", pad), *counter, 1.0)
            for kind in KEYS[pad]:
                yield Figure(f"  {kind}", mean(self._times["wasm", pad, kind]), *counter, None)
        for pad, name in (("cards", "Save"), ("said", "Made or Failed")):
            yield Figure(f"{host}: {name}", mean(self._times["wasm", pad, "Save"]), *counter, 2.0)
        keys = (self.keys(app, *PADS) for app in ("js", RELEASE))
        yield Figure(f"{host}, JavaScript build: a key on either pad", *keys, RELEASE, 1.0)
        saves = (mean(mean(self._times[app, pad, "Save"]) for pad in PADS) for app in ("js", RELEASE))
        yield Figure(f"{host}, JavaScript build: Save, Made or Failed", *saves, RELEASE, None)

    def _round(self, made):
        for (app, pad), phone in self._games.items():
            for kind, (label, shows) in KEYS[pad].items():
                self._times[app, pad, kind].append(timed_tap(phone, label, shows))
                if app == "wasm":
                    self._count()
            label, total = save_key(phone) if pad == "cards" else _verdict_key(phone, made)
            self._times[app, pad, "Save"].append(timed_tap(phone, label, f"Anna: {total}(,|$)"))

    def _count(self):
        """A counter stores nothing after a tap, so there is nothing to wait for."""
        shows = f"{next(self._counts)}$"
        for build, counter in self._counters.items():
            self._times[build].append(timed_tap(counter, "Add", shows, pause_ms=0))


def save_key(phone):
    """The key's label, and the total that it will give Anna."""
    return "Save", re.search(r"Anna (\S+),", phone.said("Preview").first.text_content())[1]


def _verdict_key(phone, made):
    label = re.compile("^Made" if made else "^Failed")
    return label, re.search(r"→ ([^\s.]+)", phone.button(label).text_content())[1]


def served_taps(archives):
    release = Release(archives.folder)
    with ExitStack() as running:
        data, old_data = (running.enter_context(archives.scratch()) for _ in range(2))
        ids = {(build, pad): store(data, running_game(LONG)) for build in ("wasm", "js") for pad in PADS}
        ids["short", "cards"] = store(data, running_game(SHORT))
        ids |= {(RELEASE, pad): release.store_running_game(old_data, LONG) for pad in PADS}
        server = running.enter_context(served_app(data))
        old_server = running.enter_context(served_app(old_data, **release.options))
        open_phone = running.enter_context(phones())
        counters = {
            build: open_phone(running.enter_context(served_counter(renderer)))
            for build, renderer in (("js", "canvaskit"), ("wasm", "skwasm"))
        }
        games = {
            (app, pad): open_phone(
                f"{(old_server if app == RELEASE else server).url}/game/{game_id}", pad, app
            )
            for (app, pad), game_id in ids.items()
        }
        taps = Taps(counters, games, archives.quick)
    yield from taps.figures("served")
    long, short = taps.keys("wasm", "cards"), taps.keys("short", "cards")
    yield Figure(f"a key in a game of {LONG} entries", long, short, f"a game begun at {SHORT}", 1.2)
