"""Two phones hold a merged game's changes in different orders, and must sum it up alike."""

import random
from dataclasses import replace

import pytest

from tests.examples import random_game
from tests.game.histories import at, random_changes
from tests.stats.games import summary_of
from tusen_scorer.game.merging import merge


def played_on(game, dice):
    """With deals hours apart, so that it matters which of them count as played."""
    for _ in range(dice.randrange(10)):
        changes, time = random_changes(dice, game, later=True), at(dice.randrange(20) * 7200)
        timed = [
            replace(each, after=replace(each.after, time=time), time=time) if each.act == "add" else each
            for each in changes
        ]
        game = game.changed(timed)
    return game


@pytest.mark.parametrize("seed", range(60))
def test_the_summary_does_not_depend_on_who_merged_whom(seed):
    dice, game = random.Random(seed), random_game(seed, 2, later=True)
    game = replace(game, id="game", details=game.details._replace(started=at(0)))
    one, other = played_on(game, dice), played_on(game, dice)
    one, other = played_on(merge(one, other), dice), played_on(other, dice)
    assert summary_of(merge(one, other)) == summary_of(merge(other, one))
