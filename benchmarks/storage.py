"""Saving a deal and opening the history, with many games stored."""

import asyncio
import json
import re
from functools import partial
from statistics import median

from tinydb import TinyDB

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.games import summaries
from tusen_scorer.app.play import save_entry
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.scoring.entries import unstamped

from .archives import MANY, running_game
from .figures import Figure, by_turns, timed
from .pages import phones, served_app, timed_tap

_ENTRIES = 20
_SAVES, _STOCK_SAVES, _SERVER_STARTS, _OPENINGS = 21, 3, 3, 3


def saving(archives):
    with (
        archives.with_running(MANY, _ENTRIES) as many,
        archives.with_running(10, _ENTRIES) as few,
        archives.scratch() as file,
        asyncio.Runner() as runner,
    ):
        with_many, with_few = by_turns(_SAVES, _saver(runner, *many), _saver(runner, *few))
        stock = _stock_saves(many[0], file)
    what = f"saving a deal with {MANY:,} games"
    yield Figure(what, with_many, with_few, "10 games", 1.5)
    yield Figure(what, with_many, stock, "stock TinyDB", 300, faster=True)


def _saver(runner, path, ids):
    access, deal = ArchiveAccess(open_shared_archive(path)), unstamped(running_game(1).entries[0])
    summaries(access)

    def save():
        game = access.game(*ids)
        return timed(runner.run, save_entry(access, game.id, deal, game.revision, game.replay()))

    return save


def _stock_saves(path, file):
    """The same documents in one file, of which one gets another change."""
    documents = [json.loads(each.read_bytes())["tusen"]["1"] for each in (path / "games").iterdir()]
    change = documents[0]["changes"][-1]
    with TinyDB(file) as database:
        first, *_ = database.insert_multiple(documents)
        del documents
        save = partial(database.update, lambda game: game["changes"].append(change), doc_ids=[first])
        return median(timed(save) for _ in range(_STOCK_SAVES))


def history(archives):
    with (
        archives.with_running(MANY, _ENTRIES) as many,
        archives.with_running(10, _ENTRIES) as few,
        phones() as open_phone,
    ):
        runs = [(*_openings(open_phone, *many), *_openings(open_phone, *few)) for _ in range(_SERVER_STARTS)]
    first_many, later_many, first_few, later_few = map(median, zip(*runs, strict=True))
    yield Figure(f"opening the history with {MANY:,} games", later_many, later_few, "10 games", 3)
    yield Figure("the same, first time since the server started", first_many, first_few, "10 games", 3)


def _openings(open_phone, path, ids):
    """Back from a game to the list: the first time in a new server, and the median of the next times."""
    with served_app(path) as server:
        phone, times = open_phone(f"{server.url}/game/{ids[0]}"), []
        phone.page.evaluate("stopwatch.rest()")
        for _ in range(1 + _OPENINGS):
            times.append(timed_tap(phone, "Back", "Running"))
            timed_tap(phone, re.compile("Anna"), "Who plays")
        phone.page.context.close()
    return times[0], median(times[1:])
