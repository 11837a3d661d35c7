"""The kinds of write that faults strike. Each is prepared under a token, and can be looked for by it."""

import json
import random
from asyncio import run
from dataclasses import replace

from tests.examples import random_game
from tests.scoring.shorthand import REST, A, deal, said, set_totals
from tusen_scorer.app import corrections, games, play, players
from tusen_scorer.app.importing import plan
from tusen_scorer.formats.game_file import write_game
from tusen_scorer.formats.link import write_link
from tusen_scorer.game.change import Act
from tusen_scorer.scoring.entries import Redeal, Reseating
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

NOBODY_GAINS = deal(A, 200, REST, 2, 2)
"""A game of these is never won."""


class Saving:
    def __init__(self, token):
        self.token = token

    def prepare(self, scorer):
        self.revision = scorer.game.revision

    def act(self, scorer):
        run(play.save_entry(scorer.access, scorer.id, replace(NOBODY_GAINS, id=self.token), self.revision))

    def found(self, scorer):
        """How many times it is in the archive."""
        return sum(entry.id == self.token for entry in scorer.game.entries)


class SavingLater(Saving):
    """A deal as said, a row of totals or new seats."""

    def act(self, scorer):
        entries = [said(A, 200, None, 2, 2, made=False), set_totals(0, 5, None), Reseating(order=(0, 2, 1))]
        entry = replace(random.Random(self.token).choice(entries), id=self.token)
        run(play.save_entry(scorer.access, scorer.id, entry, self.revision))


class Correcting(Saving):
    def prepare(self, scorer):
        self.game = scorer.game

    def act(self, scorer):
        old = self.game.entries[0]
        change = corrections.changing(self.game, 0, replace(old, bid=405 - old.bid))
        run(corrections.confirm(scorer.access, self.game, change, self.token))

    def found(self, scorer):
        return sum(change.reason == self.token for change in scorer.game.changes)


class Importing(Saving):
    """Three games, with a player who is new to the archive."""

    def games(self):
        names, table = ("Anna", "Björn", self.token), Table(Mode.THREE, Rules())
        return [replace(random_game(n, 2 + 4 * n, table, names), id=f"{self.token}/{n}") for n in range(3)]

    def prepare(self, scorer):
        files = [("game.json", json.dumps(_without_ids(write_game(each))).encode()) for each in self.games()]
        self.plan = run(plan.plan_import(scorer.access, files))

    def act(self, scorer):
        run(plan.carry_out(scorer.access, self.plan))

    def found(self, scorer):
        """A fraction while only some of the games are there."""
        stored = [
            each for each in games.summaries(scorer.access) if each.names == ("Anna", "Björn", self.token)
        ]
        whole = {(each.id, each.replay().position.totals) for each in self.games()}
        assert {(each.id, each.totals) for each in stored} <= whole
        return len(stored) / len(whole)


class MergingGame(Saving):
    """A link from a phone that played on for two deals, while this one played on otherwise."""

    def prepare(self, scorer):
        theirs = scorer.game.with_entries([NOBODY_GAINS, replace(NOBODY_GAINS, id=self.token)])
        scorer.save(Redeal())
        self.plan = run(plan.plan_import(scorer.access, [("link", write_link(theirs).encode())]))

    def act(self, scorer):
        run(plan.carry_out(scorer.access, self.plan))

    def found(self, scorer):
        """In the log, since a later merge may make another version count."""
        added = (change.entry for change in scorer.game.changes if change.act is Act.ADD)
        return sum(entry.id == self.token for entry in added)


class Merging(Saving):
    """A new spelling of Anna, who has a game of her own."""

    def prepare(self, scorer):
        game = run(games.start_game(scorer.access, [self.token, "Björn"], Table(Mode.DRAW, Rules())))
        run(games.describe(scorer.access, game.id, title=self.token))
        self.spelling = game.players[A].id

    def act(self, scorer):
        run(players.merge_players(scorer.access, self.spelling, scorer.game.players[A].id))

    def found(self, scorer):
        (summary,) = (each for each in games.summaries(scorer.access) if each.details.title == self.token)
        assert summary.names in ((self.token, "Björn"), ("Anna", "Björn"))
        return summary.players[A] == scorer.game.players[A]


KINDS = (MergingGame, Saving, SavingLater, Correcting, Importing, Merging)
"""`MergingGame` is first because preparing it saves an entry, which would outdate what others prepared."""


def _without_ids(content):
    """The same file each time, though the example's entries get new ids."""
    return content | {"changes": [], "entries": [each | {"id": None} for each in content["entries"]]}
