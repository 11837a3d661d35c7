"""Games for the tests of links: one as real play stores it, and ones with every kind of change."""

import random
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from tests.examples import random_game
from tusen_scorer.game.change import Act, Change, Choice, Details, Occupant, Starts
from tusen_scorer.game.log import reversal
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.table import Start

LIKE_MARKS = 'Żółw 🐢 "0123456789abcdef" "index":07 "2026-02-30T25:00:00 "2026-03-14T24:00:00 \\u0001 3;\t\n'
"""A note with all that the packing looks for."""


def as_played(game, seed=0):
    """The game with random ids, and a few minutes between its entries."""
    dice, time = random.Random(seed), datetime.fromisoformat("2026-03-14T19:30:00+01:00")
    opening = replace(game.opened(), id=dice.randbytes(8).hex(), details=Details(started=time.isoformat()))
    opening = replace(opening, players=tuple(Player(dice.randbytes(8).hex(), name) for name in game.names))
    changes = []
    for index, entry in enumerate(game.entries):
        time += timedelta(seconds=dice.randrange(100, 600))
        stamped = replace(entry, id=dice.randbytes(8).hex(), time=time.isoformat())
        changes.append(Change(Act.ADD, None, stamped, index, id=dice.randbytes(8).hex(), time=stamped.time))
    return opening.changed(changes, device=dice.randbytes(8).hex())


def much_changed(seed, entries=25, table=None):
    """A game of any mode, rules and entries, whose log has every act."""
    game = as_played(random_game(seed, entries, table, later=True), seed)
    first, last, end = game.entries[0], game.entries[-1], len(game.entries) - 1
    details = game.details._replace(title="Stugan, år 2026", note=LIKE_MARKS, started="1999-12-31")
    rules = game.table.rules.changed({"round_declarer": not game.table.rules.round_declarer})
    starts = Starts((Start(35, zeros=1), *[Start()] * (game.table.mode.sides - 1)))
    change = partial(_stamped, random.Random(-seed - 1))
    game = game.changed(
        [
            change(Act.UNDO, last, None, end),
            Change(Act.REDO, None, last, end, id="any text is an id", time="2026-03-14T18:00:00.250000Z"),
            change(Act.NOTE, first, replace(first, note=LIKE_MARKS)),
            change(Act.DETAILS, game.details, details),
            change(Act.DETAILS, details, details),
            change(Act.RULES, game.table.rules, rules, reason="As agreed"),
            change(Act.START, Starts(game.table.start), starts),
            change(Act.SEAT, Occupant(1, game.players[1]), Occupant(1, Player("", "Ewa"))),
            removal := change(Act.CORRECT, game.entries[1], None, 1),
        ]
    )
    back = replace(reversal(game, removal), id="last", time=removal.time)
    return game.changed([back, change(Act.CHOOSE, None, Choice("any text is an id", ("last",)))], "phone")


def _stamped(dice, *parts, **more):
    return Change(
        *parts, id=dice.randbytes(8).hex(), time=f"2026-03-15T10:{dice.randrange(60):02}:00-05:00", **more
    )
