"""The pad's keys and Save, in the served app."""

import re
from collections import defaultdict
from itertools import count
from statistics import median

from .figures import Figure
from .pages import phones, served_app, served_counter, timed_tap

LONG, SHORT = 300, 3
_WARM_UP, _ROUNDS = 2, 9
_KEYS = {
    "the declarer": ("Anna", "Anna plays for"),
    "the bid": ("Bid 100", "Erase$"),
    "a first digit": ("2", "Card points: Björn 2$"),
    "a second digit": ("3", "Card points: Björn 23$"),
    "a digit that brings the preview": ("3", "Preview"),
    "a digit that changes the preview": ("7", "Card points: Celina 37$"),
}
"""Each kind of key, with its label and what it brings on the screen."""


class Taps:
    """The same deal tapped into games of some lengths, with a tap on the counter after each key."""

    def __init__(self, counter, games):
        self._counter, self._counts, self._games = counter, count(1), games
        self._times = defaultdict(list)
        for _ in range(_WARM_UP):
            self._round()
        self._times.clear()
        for _ in range(_ROUNDS):
            self._round()

    def keys(self, entries):
        """The mean over the kinds of key, so that the slow ones count."""
        return sum(median(self._times[entries, kind]) for kind in _KEYS) / len(_KEYS)

    def against_counter(self, host):
        counter = median(self._times["counter"]), "the counter"
        yield Figure(f"{host}: a key, mean of the six below", self.keys(LONG), *counter, 1.5)
        for kind in _KEYS:
            yield Figure(f"{host}: {kind}", median(self._times[LONG, kind]), *counter, 1.5)
        yield Figure(f"{host}: Save", median(self._times[LONG, "Save"]), *counter, 3)

    def _round(self):
        for kind, (label, shows) in _KEYS.items():
            for entries, phone in self._games.items():
                self._times[entries, kind].append(timed_tap(phone, label, shows))
            self._times["counter"].append(timed_tap(self._counter, "Add", f"{next(self._counts)}$"))
        for entries, phone in self._games.items():
            total = re.search(r"Anna (\S+),", phone.said("Preview").first.text_content())[1]
            self._times[entries, "Save"].append(timed_tap(phone, "Save", f"Anna: {total}(,|$)"))
            if entries == SHORT:
                _take_back(phone)


def _take_back(phone):
    """The short game must stay short."""
    phone.tap("Undo", re.compile("^Failed"), "Clear the pad")
    phone.sees("Who plays?")
    phone.page.wait_for_timeout(300)
    phone.page.evaluate("stopwatch.rest()")


def served_taps(archives):
    with (
        archives.with_running(10, LONG, SHORT) as (path, ids),
        served_app(path) as server,
        served_counter() as counter,
        phones() as open_phone,
    ):
        long, short = (open_phone(f"{server.url}/game/{game_id}") for game_id in ids)
        taps = Taps(open_phone(counter), {LONG: long, SHORT: short})
    yield from taps.against_counter("served")
    yield Figure(f"a key in a game of {LONG} entries", taps.keys(LONG), taps.keys(SHORT), "a game of 3", 1.2)
