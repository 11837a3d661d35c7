"""Two simulated seasons, and a plain count of them that uses nothing from `stats`."""

from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from random import Random

from tests.stats.games import result, summary_of
from tusen_scorer.hosts.example_games import played_game
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import PRESETS
from tusen_scorer.scoring.table import Table

REGULARS = ["Anna", "Björn", "Celina", "Dmytro", "Ewa", "Farid"]
_REPLAYS = {}


@cache
def seasons(seed):
    """Evenings of one to three games in 2024 and 2025, oldest first, after two games with no date.

    Among them are pairs, bare results, unfinished games and guests who come once.
    """
    dice = Random(seed)
    games = [result("Anna Ewa Farid", 1000, 300 + 5 * seed, total, started="") for total in (200, 880)]
    for week in range(0, 104, 4):
        time = datetime(2024, 1, 5, 18) + timedelta(weeks=week)
        for _ in range(dice.randint(1, 3)):
            mode = dice.choice([Mode.THREE, Mode.THREE, Mode.FOUR, Mode.PAIRS])
            names = dice.sample(REGULARS, mode.seats)
            if dice.random() < 0.15:
                names[0] = f"Guest{week}"
            if dice.random() < 0.3:
                totals = [1000, *dice.sample(range(0, 900, 5), mode.sides - 1)]
                game = result(" ".join(names), *totals, started=time.astimezone().isoformat())
            else:
                table = Table(mode, PRESETS["swedish"])
                game = played_game(dice, table, names, time, dice.choice([6, 90, 90, 90, 90]))
            games.append(game)
            time += timedelta(minutes=4 * len(game.entries) + 10)
    return games


def replay_of(game):
    if game.id not in _REPLAYS:
        _REPLAYS[game.id] = game.replay()
    return _REPLAYS[game.id]


def listed(games):
    return [summary_of(game) for game in reversed(games)]


def results(games):
    """By name: whether each finished game was won, and the final total."""
    lines = defaultdict(list)
    for game in games:
        position, sides = replay_of(game).position, game.table.mode.sides
        for seat, name in enumerate(game.names if position.winners else ()):
            lines[name].append((seat % sides in position.winners, position.totals[seat % sides]))
    return lines


def counted_places(games, by):
    """By name: one more than the number of players who are ahead. Rating is tested with the careers."""
    lines = results(games)
    busiest = max(map(len, lines.values()), default=0)

    def merit(name):
        played, (wins, points) = len(lines[name]), map(sum, zip(*lines[name], strict=True))
        merits = {"share": (wins / played, wins, points / played), "wins": (wins, points)}
        return merits.get(by, (points, wins))

    placed = [name for name in lines if by != "share" or 3 * len(lines[name]) >= busiest]
    return {name: 1 + sum(merit(other) > merit(name) for other in placed) for name in placed}


def in_season(games, year, first_month=1):
    first, end = f"{year}-{first_month:02}", f"{year + 1}-{first_month:02}"
    return [game for game in games if first <= game.details.started < end]


def made_bids(game):
    return [
        (row.entry.bid, game.names[row.entry.declarer])
        for row in replay_of(game).rows
        if row.counted and row.made
    ]
