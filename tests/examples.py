"""The games in `tests/games`, and random ones.

A random game keeps to what format 1 can hold. With `later` it draws on every mode, rule and kind of entry.
"""

import json
import os
import random
from dataclasses import replace
from pathlib import Path

from tusen_scorer.formats.game_file import read_game
from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.cards import ACES, PACK, SUITS
from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Redeal,
    Reseating,
    SaidDeal,
    Tallies,
    Totals,
    WriteOff,
)
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.replay import play
from tusen_scorer.scoring.rules import OPTIONS, PRESETS
from tusen_scorer.scoring.table import Start, Table

GAMES = Path(__file__).parent / "games"
LONG = os.environ.get("TUSEN_LONG") == "1"
"""Whether the seeded tests run in their long form."""
NAMES = ("Anna", "Björn", "Celina", "Дмитро")


def load(name):
    return json.loads((GAMES / name).read_text(encoding="utf-8"))


def evening():
    return read_game(load("evening.json"))


def random_rules(dice: random.Random, later=False):
    offered = {
        name: [value for value in option.values if later or value not in ("cap", "half_bid_or_sixty")][:6]
        for name, option in OPTIONS.items()
        if later or option.since == 1
    }
    changed = {name: dice.choice(values) for name, values in offered.items() if dice.random() < 0.4}
    if "threshold" in changed:
        changed["threshold"] = dice.choice([800, 850, 880, 900, 990])
    return dice.choice(list(PRESETS.values())).changed(changed)


def random_table(dice: random.Random, later=False):
    mode = dice.choice([each for each in Mode if later or each is not Mode.PAIRS])
    rules = random_rules(dice, later)
    totals = [0, 455, -455, 700, rules.threshold - 20, rules.threshold]
    start = tuple(
        Start(dice.choice(totals), 0, *(dice.randrange(3) for _ in range(3))) for _ in range(mode.sides)
    )
    return Table(mode, rules, dice.randrange(mode.seats), start if dice.random() < 0.6 else ())


def random_entry(dice: random.Random, table, dealer, later=False):
    """An entry that the table's rules allow, though it may be flagged."""
    if later and dice.random() < 0.4:
        return _random_later_entry(dice, table, dealer)
    rules, roll = table.rules, dice.random()
    if roll < 0.04:
        return Redeal()
    if roll < 0.1:
        return Adjustment(player=dice.choice(table.sides), points=dice.choice([-120, -35, 0, 7, 60, 300]))
    playing = table.playing(dealer)
    declarer = dice.choice(playing) if table.mode.has_bids else None
    seat = declarer + dice.choice([0, 2]) if table.mode is Mode.PAIRS else declarer
    bid = 100 + rules.bid_step * dice.choice([0, 0, 0, 1, 2, 4, 4, 8]) if table.mode.has_bids else None
    if roll < 0.22 and table.mode.has_bids and rules.write_off:
        return WriteOff(declarer=seat, bid=bid)
    rest = dice.choice(playing) if declarer is None or dice.random() < 0.2 else declarer
    points = {
        seat: dice.choice([0, dice.randrange(20), dice.randrange(60)]) for seat in playing if seat != rest
    }
    if dice.random() < 0.2:
        points[rest] = 120 - sum(points.values())
    suits = (*SUITS, ACES) if rules.ace_marriage else SUITS
    return Deal(
        declarer=seat,
        bid=bid,
        points=tuple(points.get(side) for side in table.sides),
        marriages=tuple((suit, dice.choice([rest, *playing])) for suit in suits if dice.random() < 0.2),
        made=dice.choice([True, False]) if bid and dice.random() < 0.05 else None,
        dark=bool(bid) and rules.dark_bid and dice.random() < 0.2,
        talon=tuple(dice.sample(list(PACK)[:8], 3))
        if table.mode is Mode.FOUR and dice.random() < 0.7
        else (),
    )


def _random_later_entry(dice, table, dealer):
    roll, sides = dice.random(), table.sides
    if roll < 0.05:
        order = dice.sample(table.seats, table.mode.seats)
        return Reseating(order=(0, 3, 2, 1) if table.mode is Mode.PAIRS else tuple(order))
    if roll < 0.2:
        totals = [None, -40, 300, 555, table.rules.threshold, table.rules.threshold, 920]
        given = [Tallies(dice.choice(totals), *dice.choices([None, None, 0, 2, 3], k=4)) for _ in sides]
        final, left_out = dice.random() < 0.1, dice.choice([None, *sides])
        return Totals(
            totals=tuple(None if side == left_out else given[side] for side in sides),
            final=final,
            winner=dice.choice([None, *sides]) if final else None,
        )
    scores = [dice.choice([0, 2, dice.randrange(200), 5 * dice.randrange(30)]) for _ in sides]
    if not table.mode.has_bids:
        return SaidDeal(scores=tuple(scores))
    declarer = dice.choice([seat for seat in table.seats if seat != table.sitter(dealer)])
    own = table.side_of(declarer)
    for side in (own, table.sitter(dealer)):
        if side is not None and dice.random() < 0.7:
            scores[side] = None
    return SaidDeal(
        declarer=declarer,
        bid=100 + table.rules.bid_step * dice.choice([0, 0, 2, 4]),
        scores=tuple(scores),
        made=dice.choice([True, True, False] if scores[own] is None else [None, None, True, False]),
        dark=table.rules.dark_bid and dice.random() < 0.2,
    )


def random_game(seed, entries=25, table=None, names=NAMES, stop_at_win=False, later=False):
    """A game with no ids for itself or its players, as a file would give it."""
    dice = random.Random(seed)
    table = table or random_table(dice, later)
    position, played = table.opening(), []
    while len(played) < entries and not (stop_at_win and position.winners):
        named = dice.choice(table.seats) if dice.random() < 0.05 else None
        entry = random_entry(dice, table, position.dealer if named is None else named, later)
        played.append(replace(entry, dealer=named))
        position = play(table, position, played[-1]).after
    players = tuple(Player("", name) for name in names[: table.mode.seats])
    return Game("", players, table, Details(started="2026-03-14T19:30:00+01:00")).with_entries(played)
