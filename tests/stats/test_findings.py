"""Findings are rare among players who play alike, and find a habit that is there."""

from datetime import datetime
from functools import cache
from random import Random

from tests.stats.games import game_of, game_where_anna_fails, said, summary_of
from tusen_scorer.game.players import Player
from tusen_scorer.hosts.example_games import played_game
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import PRESETS
from tusen_scorer.scoring.table import Table
from tusen_scorer.stats.findings import Trait, findings


@cache
def games_played_alike():
    """Played out with cards by players who have no style of their own."""
    dice, modes = Random(1), [Mode.THREE, Mode.THREE, Mode.FOUR, Mode.AUCTION]
    tables = [Table(mode, PRESETS["swedish"], dice.randrange(mode.seats)) for mode in modes * 60]
    return [
        summary_of(played_game(dice, table, "ABCD"[: table.mode.seats], datetime(2026, 1, 1)))
        for table in tables
    ]


def test_players_who_all_play_alike_seldom_get_a_finding():
    dice, players, found = Random(2), [Player(name, name) for name in "ABCDE"], []
    for size in [5, 20, 60, 200] * 15:
        games = dice.sample(games_played_alike(), size)
        seated = [game._replace(players=tuple(dice.sample(players, len(game.players)))) for game in games]
        found += [bool(findings(seated, player.id)) for player in players]
    assert len(found) == 300 and sum(found) <= 6


def test_bids_of_100_that_fail_twice_as_often_are_found_once_there_are_enough_deals():
    assert findings([summary_of(game_where_anna_fails(2))] * 3, "Anna") == []
    (found,) = findings([summary_of(game_where_anna_fails(2))] * 20, "Anna")
    assert (found.habit.trait, found.habit.bids.name, found.is_more) == (Trait.FAILS_BIDS, "100", True)
    assert (found.own, found.others) == ((40, 80), (40, 160))


def test_only_the_same_tables_are_compared_and_pairs_are_left_out():
    elsewhere = summary_of(game_of("Dan Eva Finn", [said()] * 6))
    in_pairs = summary_of(game_where_anna_fails(4))._replace(mode=Mode.PAIRS.value)
    assert findings([summary_of(game_where_anna_fails(1)), elsewhere, in_pairs] * 50, "Anna") == []
