from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tusen_scorer.game.draw import FEWEST_DRAWN, MOST_DRAWN, draw_tables


def rounds(players, count, seed=0):
    dice, present, tables = Random(seed), [f"P{number}" for number in range(players)], []
    for _ in range(count):
        draw = draw_tables(present, tables, dice)
        assert sorted([*draw.sitting_out, *(name for table in draw.tables for name in table)]) == sorted(
            present
        )
        assert {len(table) for table in draw.tables} <= {3, 4} and len(draw.sitting_out) == (players == 5)
        tables += draw.tables
    return tables


def meetings(tables):
    return Counter(frozenset(two) for table in tables for two in combinations(table, 2))


@pytest.mark.parametrize("players", range(FEWEST_DRAWN, MOST_DRAWN + 1))
def test_everyone_is_seated_once_at_as_few_tables_as_can_be(players):
    assert len(rounds(players, 2)) == 2 * (-(-players // 4) if players != 5 else 1)


@pytest.mark.parametrize(("players", "count"), [(9, 2), (16, 2), (20, 3), (28, 5), (40, 7)])
def test_nobody_meets_twice_while_there_is_room(players, count):
    assert max(meetings(rounds(players, count)).values()) == 1


def test_eight_have_all_met_after_three_rounds_or_all_but_a_few():
    assert all(len(meetings(rounds(8, 3, seed))) >= 24 for seed in range(5))


def test_among_five_each_sits_out_in_turn():
    assert set(Counter(name for table in rounds(5, 5) for name in table).values()) == {4}
