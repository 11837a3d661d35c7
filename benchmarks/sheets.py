"""Importing a sheet of results, at ten times the usual length."""

import asyncio
import random
import time
from datetime import date, timedelta
from itertools import pairwise

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.hosts.data_folder import open_shared_archive

from .archives import MANY
from .figures import Figure, timed

_NAMES = ("Anna", "Björn", "Celina", "Dan", "Eva")
_GAMES_A_DAY = 4


def results_sheet(games):
    """A CSV in which three of five players finish each game."""
    chance, lines = random.Random(games), [",".join(["Date", *_NAMES])]
    for number in range(games):
        totals = ["1000", *(str(chance.randrange(-200, 885, 5)) for _ in range(2)), "", ""]
        chance.shuffle(totals)
        lines.append(",".join([str(date(2010, 1, 1) + timedelta(number // _GAMES_A_DAY)), *totals]))
    return "\n".join(lines).encode()


def many_results(archives, games=MANY):
    """The large sheet is set against a small one before it and one after."""
    usual = games // 10
    (before, _), (taken, wait), (after, _) = (_import(archives, size) for size in (usual, games, usual))
    what = f"a sheet of {games:,} results"
    yield Figure(f"import of {what}", taken, (before + after) / 2, f"{usual:,} results", 12)
    yield Figure("its longest time with no progress shown", wait, taken, "the whole import", 0.1)


def _import(archives, games):
    """Milliseconds for checking and storing in an empty archive, and the most between two reports."""
    files, reports = [("results.csv", results_sheet(games))], []

    async def progress(*_):
        reports.append(time.perf_counter())

    async def both(access):
        done = await carry_out(access, await plan_import(access, files, progress=progress), progress)
        await progress()
        assert len(done.games) == len(access.archive.summaries()) == games

    with archives.scratch() as path:
        taken = timed(asyncio.run, both(ArchiveAccess(open_shared_archive(path))))
    return taken, 1000 * max(later - earlier for earlier, later in pairwise(reports))
