"""The app's actions as plain calls, on one game."""

from asyncio import run
from dataclasses import replace

import pytest

from tests.examples import NAMES, evening
from tests.scoring.shorthand import table
from tusen_scorer.app import corrections, games, play
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.next_game import everyone_present, start_next_game
from tusen_scorer.game.stamps import new_id
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.scoring.refusal import Refusal


class Scorer:
    def __init__(self, access, game_id):
        self.access, self.id = access, game_id

    @property
    def game(self):
        return self.access.game(self.id)

    @property
    def totals(self):
        return self.game.replay().position.totals

    def save(self, *entries):
        for entry in entries:
            run(play.save_entry(self.access, self.id, stamped(entry), self.game.revision))
        return self

    def undo(self):
        return run(play.undo(self.access, self.id, self.game.entries[-1].id))

    def redo(self):
        return run(play.redo(self.access, self.id))

    def correct(self, proposal, *arguments, reason=""):
        """Confirm what a function of `corrections` proposes, and give the change as it was logged."""
        game = self.game
        return run(corrections.confirm(self.access, game, proposal(game, *arguments), reason)).changes[-1]

    def take_back(self, change):
        return self.correct(corrections.taking_back, change)

    def restarted(self):
        return Scorer(reopened(self.access), self.id)


def started(access, names=None, **setup):
    seated = table(**setup)
    return Scorer(access, run(games.start_game(access, names or NAMES[: seated.mode.seats], seated)).id)


def played(access, game=None):
    """An example game, by default the evening, saved entry by entry."""
    game = game or evening()
    return Scorer(access, run(games.start_game(access, game.names, game.table)).id).save(*game.entries)


def reopened(access):
    """The same folder, as another process finds it."""
    return ArchiveAccess(open_shared_archive(access.shared.archive.root))


def stamped(entry):
    return replace(entry, id=entry.id or new_id())


def refused(code):
    return pytest.raises(Refusal, match=f"^{code} ")


def files_in(folder):
    """What the data folder holds, apart from its lock and caches."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*.json")
        if not path.name.startswith("index")
    }


async def rematch(access, game):
    """Play again at the same table, as its screen does."""
    game = access.game(game.id)
    return await start_next_game(access, game, games.same_table(game), everyone_present(access, game))
