"""The games in `tests/games`, and random ones."""

import json
import os
import random
from dataclasses import replace
from pathlib import Path

from tusen_scorer.formats.game_file import read_game
from tusen_scorer.records.change import Details
from tusen_scorer.records.game import Game
from tusen_scorer.records.player import Player
from tusen_scorer.scoring.cards import ACES, PACK, SUITS
from tusen_scorer.scoring.entries import Adjustment, Deal, Redeal, WriteOff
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


def random_rules(dice: random.Random):
    changed = {name: dice.choice(each.values[:6]) for name, each in OPTIONS.items() if dice.random() < 0.4}
    if "threshold" in changed:
        changed["threshold"] = dice.choice([800, 850, 880, 900, 990])
    return dice.choice(list(PRESETS.values())).changed(changed)


def random_table(dice: random.Random):
    mode, rules = dice.choice(list(Mode)), random_rules(dice)
    totals = [0, 455, -455, 700, rules.threshold - 20, rules.threshold]
    start = tuple(
        Start(dice.choice(totals), 0, *(dice.randrange(3) for _ in range(3))) for _ in range(mode.seats)
    )
    return Table(mode, rules, dice.randrange(mode.seats), start if dice.random() < 0.6 else ())


def random_entry(dice: random.Random, table, dealer):
    """An entry that the table's rules allow, though it may be flagged."""
    rules, roll = table.rules, dice.random()
    if roll < 0.04:
        return Redeal()
    if roll < 0.1:
        return Adjustment(player=dice.choice(table.seats), points=dice.choice([-120, -35, 0, 7, 60, 300]))
    playing = table.playing(dealer)
    declarer = dice.choice(playing) if table.mode.has_bids else None
    bid = 100 + rules.bid_step * dice.choice([0, 0, 0, 1, 2, 4, 4, 8]) if table.mode.has_bids else None
    if roll < 0.22 and table.mode.has_bids and rules.write_off:
        return WriteOff(declarer=declarer, bid=bid)
    rest = dice.choice(playing) if declarer is None or dice.random() < 0.2 else declarer
    points = {
        seat: dice.choice([0, dice.randrange(20), dice.randrange(60)]) for seat in playing if seat != rest
    }
    if dice.random() < 0.2:
        points[rest] = 120 - sum(points.values())
    suits = (*SUITS, ACES) if rules.ace_marriage else SUITS
    return Deal(
        declarer=declarer,
        bid=bid,
        points=tuple(points.get(seat) for seat in table.seats),
        marriages=tuple((suit, dice.choice([rest, *playing])) for suit in suits if dice.random() < 0.2),
        made=dice.choice([True, False]) if bid and dice.random() < 0.05 else None,
        dark=bool(bid) and rules.dark_bid and dice.random() < 0.2,
        talon=tuple(dice.sample(list(PACK)[:8], 3))
        if table.mode is Mode.FOUR and dice.random() < 0.7
        else (),
    )


def random_game(seed, entries=25, table=None, names=NAMES, stop_at_win=False):
    """A game with no ids for itself or its players, as a file would give it."""
    dice = random.Random(seed)
    table = table or random_table(dice)
    position, played = table.opening(), []
    while len(played) < entries and not (stop_at_win and position.winners):
        named = dice.choice(table.seats) if dice.random() < 0.05 else None
        entry = random_entry(dice, table, position.dealer if named is None else named)
        played.append(replace(entry, dealer=named))
        position = play(table, position, played[-1]).after
    players = tuple(Player("", name) for name in names[: table.mode.seats])
    return Game("", players, table, Details(started="2026-03-14T19:30:00+01:00")).with_entries(played)
