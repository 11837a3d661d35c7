"""Merging two copies of a game, and checking the result as an import does, at ten times the usual length."""

import gc
import random
import time
from dataclasses import replace
from functools import partial

from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.merging import merge

from .archives import running_game
from .figures import Figure, by_turns

_ENTRIES = 5000
_TARGET = 12


def merging(_archives):
    games = running_game(_ENTRIES), running_game(_ENTRIES // 10)
    for what, copies in (
        ("played on", _played_on),
        ("corrected", _corrected),
        ("two versions", _parted),
        ("entered twice", _entered_twice),
    ):
        long, short = map(copies, games)
        # Ten short merges take as long as one long one, so a busy moment is as likely to strike either.
        times = by_turns(9, partial(_cpu_time, 1, *long), partial(_cpu_time, 10, *short))
        yield Figure(f"merge, {what}, {_ENTRIES:,} entries", *times, "500 entries", _TARGET)


def _cpu_time(times, mine, theirs):
    """Milliseconds of processor time for each merge. A merge waits for nothing, so that is all it takes."""
    gc.collect()
    began = time.process_time()
    for _ in range(times):
        assert merge(mine, theirs) is not mine
    return 1000 * (time.process_time() - began) / times


def _played_on(game):
    """One phone has only the first half."""
    return game.opened().changed(game.changes[: game.revision // 2]), game


def _corrected(game):
    """Each phone has noted something on a tenth of the entries."""

    def noted(seed):
        rows = random.Random(seed).sample(list(enumerate(game.entries)), len(game.entries) // 10)
        return game.changed(Change(Act.NOTE, entry, replace(entry, note=str(seed)), at) for at, entry in rows)

    return noted(1), noted(2)


def _parted(game):
    """The second halves differ in every entry's place."""
    half, _ = _played_on(game)
    return game, half.with_entries(replace(entry, id="") for entry in game.entries[len(half.entries) + 1 :])


def _entered_twice(game):
    """Two phones have each saved every deal."""
    return game, game.opened().with_entries(replace(entry, id="") for entry in game.entries)
