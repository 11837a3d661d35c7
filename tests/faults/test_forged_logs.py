"""Anyone can write a log. Whatever its marks say, a merge gives a game that can be stored, or none."""

import random
import re
from dataclasses import replace

import pytest

from tests.examples import LONG
from tests.game.test_merge_properties import histories
from tusen_scorer.formats.game_file import read_game, write_game
from tusen_scorer.game.change import CHOICE, STEP
from tusen_scorer.game.merging import choosing, holding, other_versions
from tusen_scorer.game.merging.kinship import merged_if_sound
from tusen_scorer.stats.summary import summarise


def forged(dice, game):
    """The same changes, a few of them under ids that are put together from the marks of others."""
    changes = list(game.changes)
    words = [word for change in changes for word in change.id.split()[2:]]
    words += ["opening", "aim:end:0", "aim:g:99", "aim:e1:0", "slot:e1", "slot:g", "end=", "end=ff"]
    words += [key for word in words for key in re.findall(r"[0-9a-f]{12}$", word)]
    for place in dice.sample(range(len(changes)), min(len(changes), dice.choice([1, 2, 6]))):
        opening = dice.choice([STEP, STEP, CHOICE, "own "])
        change_id = f"{opening}{10**6 + place} " + " ".join(dice.choices(words, k=dice.randrange(4)))
        changes[place] = replace(changes[place], id=change_id)
    return read_game(write_game(replace(game, changes=tuple(changes))))


def use(game):
    summarise(game, game.replay())
    game.changed(holding(game))
    for version in other_versions(game):
        read_game(write_game(game.changed(choosing(game, version.keys))))


@pytest.mark.parametrize("seed", range(1500 if LONG else 40))
def test_forged_marks_break_neither_a_merge_nor_the_list(seed):
    mine, theirs, _ = histories(seed)
    theirs = forged(random.Random(seed), theirs)
    use(theirs)
    for one, other in ((mine, theirs), (theirs, mine)):
        if merged := merged_if_sound(one, other):
            assert read_game(write_game(merged)).entries == merged.entries
            use(merged)
