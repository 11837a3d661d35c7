"""The games and archives that are measured."""

import asyncio
import shutil
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

from tests.browser.harness import store
from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.hosts.example_games import example_games
from tusen_scorer.scoring.entries import Deal
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

MANY = 10_000
_DISTINCT = 250
_NOW = datetime(2026, 1, 1, tzinfo=UTC)


def running_game(entries):
    """Each fails a bid in turn, so that nobody wins however long it is."""
    players = tuple(Player("", name) for name in ("Anna", "Björn", "Celina"))
    deals = [
        Deal(
            declarer=number % 3,
            bid=100,
            points=tuple(None if seat == number % 3 else 20 + (number + seat) % 29 for seat in range(3)),
            marriages=(("clubs", (number + 1) % 3),) if number % 4 == 0 else (),
        )
        for number in range(entries)
    ]
    return Game("", players, Table(Mode.THREE, Rules()), Details()).with_entries(deals)


class Archives:
    """Archives of finished games in a folder. Each is built once, and stays as it was built.

    With `quick`, the browser benchmarks take fewer rounds.
    """

    def __init__(self, folder, quick=False):
        self.folder, self.quick = folder, quick

    def of(self, games):
        path = self.folder / f"{games}-games"
        if not path.exists():
            with self.scratch() as unfinished:
                asyncio.run(_fill(unfinished, games))
                unfinished.rename(path)
        return path

    @contextmanager
    def with_running(self, games, *lengths):
        """The archive, and the ids of running games with these numbers of entries, which go afterwards."""
        path = self.of(games)
        ids = [store(path, running_game(entries)) for entries in lengths]
        try:
            yield path, ids
        finally:
            for game_id in ids:
                (path / "games" / f"{game_id}.json").unlink()
            shutil.rmtree(path / "drafts", ignore_errors=True)
            (path / "settings.json").unlink(missing_ok=True)

    @contextmanager
    def scratch(self):
        """A path that does not exist yet, on the same disk."""
        with tempfile.TemporaryDirectory(dir=self.folder) as parent:
            yield Path(parent, "scratch")


async def _fill(path, count):
    """Repeats some hundreds of games under new ids, since playing them all would take minutes."""
    games = [(game, game.replay()) for game in example_games(min(count, _DISTINCT), _NOW)]
    async with open_shared_archive(path).writing() as archive:
        for _, (game, replay) in zip(range(count), cycle(games)):
            archive.take_in(replace(game, id=new_id(), players=archive.roster.enrol(game.names)), replay)
        archive.summaries()
