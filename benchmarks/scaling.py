"""Replay, statistics, import and export at ten times the usual size."""

import asyncio
from functools import partial
from statistics import mean

from tests.browser.harness import store
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.backups import make_backup
from tusen_scorer.app.exporting import export_game
from tusen_scorer.app.games import summaries
from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.stats.careers import standings
from tusen_scorer.text.translator import translator

from .archives import MANY, running_game
from .figures import Figure, by_turns, timed

_ENTRIES = 5000
_TARGET = 12


def long_game(archives):
    games = running_game(_ENTRIES), running_game(_ENTRIES // 10)

    def figure(what, rounds, long, short):
        """The short game is timed ten times running, so that both times span the machine's swings alike."""
        times = by_turns(rounds, long, lambda: mean(short() for _ in range(10)))
        return Figure(f"{what}, {_ENTRIES:,} entries", *times, "500 entries", _TARGET)

    yield figure("replay", 9, *(partial(timed, game.replay) for game in games))
    with archives.scratch() as path:
        ids = [store(path, game) for game in games]

        def export(game_id, kind):
            return export_game(ArchiveAccess(open_shared_archive(path)), game_id, kind, translator("en"))

        for kind in ("json", "csv", "xlsx"):
            yield figure(f"export as {kind}", 3, *(partial(timed, export, each, kind) for each in ids))
            files = [export(each, kind) for each in ids]
            yield figure(f"import of {kind}", 3, *(partial(_import, archives, file) for file in files))


def many_games(archives):
    paths, backups = (archives.of(MANY), archives.of(MANY // 10)), {}

    def figure(what, times):
        return Figure(f"{what}, {MANY:,} games", *times, "1,000 games", _TARGET)

    def statistics(path):
        standings(summaries(ArchiveAccess(open_shared_archive(path))))

    def back_up(path):
        backups[path] = asyncio.run(make_backup(ArchiveAccess(open_shared_archive(path))))

    def once_between(measure):
        """The large one takes too long to repeat, so it is set against one before and one after."""
        large, usual = paths
        before, between, after = measure(usual), measure(large), measure(usual)
        return between, (before + after) / 2

    yield figure("statistics", by_turns(5, *(partial(timed, statistics, path) for path in paths)))
    yield figure("export of a backup", once_between(partial(timed, back_up)))
    yield figure("import of a backup", once_between(lambda path: _import(archives, backups[path])))


def _import(archives, file):
    """Checking the file and then storing it, in an empty archive."""

    async def both(access):
        await carry_out(access, await plan_import(access, [(file.name, file.content)]))

    with archives.scratch() as path:
        return timed(asyncio.run, both(ArchiveAccess(open_shared_archive(path))))
