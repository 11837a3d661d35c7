"""Matching a file's games and names with an archive's, at ten times the size of both."""

import asyncio
import gc
import random
import time
from contextlib import ExitStack
from functools import partial

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.game.import_plan import Decisions
from tusen_scorer.game.sheet_layout import Choices, Numbers
from tusen_scorer.hosts.data_folder import open_shared_archive

from .figures import Figure, by_turns

_MANY = 500
_TARGET = 12


def matching(archives):
    for what, files in (
        ("near results of one day", _near_results),
        ("equal results of one day", _equal_results),
        ("near games of one day", _near_games),
        ("new names", _new_names),
    ):
        with ExitStack() as folders:
            measurements = []
            for size in (_MANY, _MANY // 10):
                access = ArchiveAccess(open_shared_archive(folders.enter_context(archives.scratch())))
                stored, incoming = files(size, 0), files(size, 1)
                asyncio.run(carry_out(access, _plan(access, stored, similar="new")))
                # Ten small plans take as long as a large one, so a busy moment may strike either.
                measurements.append(partial(_cpu_time, _MANY // size, access, incoming))
            yield Figure(f"matching, {_MANY} {what}", *by_turns(5, *measurements), f"{_MANY // 10}", _TARGET)


def _plan(access, files, **answers):
    named = [(f"{number}", file.encode()) for number, file in enumerate(files)]
    results = Decisions(
        {"0": Choices(players=("Anna", "Bo", "Cia"), numbers=Numbers.RESULTS)} if len(files) == 1 else {}
    )
    return asyncio.run(plan_import(access, named, decisions=results, **answers))


def _cpu_time(times, access, files):
    """Milliseconds of processor time for each plan, reading the files included."""
    gc.collect()
    began = time.process_time()
    for _ in range(times):
        assert _plan(access, files).games
    return 1000 * (time.process_time() - began) / times


def _near_results(size, version):
    rows = (f"2019-04-20,1000,880,{version - 2 * number}\n" for number in range(size))
    return ["Date,Anna,Bo,Cia\n" + "".join(rows)]


def _equal_results(size, version):
    return [("Date,Anna,Bo,Cia\n", "Date,Anna,Cia,Bo\n")[version] + "2019-04-20,1000,880,880\n" * size]


def _near_games(size, version):
    """A file for each game of six deals. The two versions differ in the last."""

    def game(number):
        dice = random.Random(number)
        scores = [(dice.randrange(0, 60, 5), dice.randrange(0, 60, 5)) for _ in range(6)]
        scores[-1] = 5 * version, 0
        deals = "".join(f"Anna,100,100,{one},{other}\n" for one, other in scores)
        return f"Date,2019-04-20\nNumbers,scores\nDeclarer,Bid,Anna,Bo,Cia\n{deals}"

    return list(map(game, range(size)))


def _new_names(size, version):
    """A file for each pair of strangers."""
    dice = random.Random(version)
    names = ["".join(dice.choices("abdeiklmnorstu", k=8)).title() for _ in range(size)]
    pairs = zip(names[::2], names[1::2], strict=True)
    return [f"Date,{one},{other}\n2019-04-20,1000,5\n" for one, other in pairs]
