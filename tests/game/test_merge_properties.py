"""Three copies of a game, changed at random and merged in any order."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from tests.examples import LONG, random_game
from tests.game.histories import random_changes
from tusen_scorer.formats.game_file import read_game, write_game
from tusen_scorer.game.merging import choosing, merge, other_versions
from tusen_scorer.game.merging.weaving import Weaver
from tusen_scorer.game.versions import format_of

SEEDS = range(1500 if LONG else 40)


def shown(game):
    versions = [(each.entries, each.passed_over) for each in other_versions(game)]
    return game.names, game.table, game.details, game.entries, versions


def own_changes(game):
    """The table's own changes, but for their indexes, which follow the sheet that they are merged into."""
    return {
        change.id if change.is_choice else replace(change, index=0)
        for change in game.changes
        if not change.is_step
    }


def histories(seed, exchanges=0.25):
    dice, later = random.Random(seed), bool(seed % 2)
    copies = [replace(random_game(seed, entries=dice.randrange(5), later=later), id="game")] * 3
    for _ in range(dice.choice([4, 12, 40])):
        one, other = dice.sample(range(3), 2)
        if dice.random() < exchanges:
            copies[one] = merge(copies[one], copies[other])
        else:
            copies[one] = copies[one].changed(random_changes(dice, copies[one], later))
    return copies


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_merges_does_not_matter_and_a_repeat_changes_nothing(seed):
    copies = histories(seed)
    results = [merge(merge(one, two), three) for one, two, three in permutations(copies)]
    results.append(merge(copies[0], merge(copies[1], copies[2])))
    for merged in results:
        assert shown(merged) == shown(results[0])
    for other in (*copies, *results[:2], results[-1]):
        assert merge(results[0], other) == results[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_log_only_grows_loses_nothing_and_can_be_read_back(seed):
    mine, theirs, _ = histories(seed)
    merged = merge(mine, theirs)
    assert merged.changes[: mine.revision] == mine.changes
    assert own_changes(merged) == own_changes(mine) | own_changes(theirs)
    assert format_of(merged) == max(format_of(mine), format_of(theirs))
    assert shown(read_game(write_game(merged))) == shown(merged)


@pytest.mark.parametrize("seed", SEEDS)
def test_in_a_game_that_was_never_merged_what_counts_is_what_its_log_leads_to(seed):
    for game in histories(seed, exchanges=0):
        weaver = Weaver(game)
        weaver.settle()
        assert weaver.added == []
        assert merge(replace(game.opened(), players=game.players), game).changes == game.changes


@pytest.mark.parametrize("seed", SEEDS)
def test_what_the_table_does_after_a_merge_stands(seed):
    for game in histories(seed):
        assert shown(merge(game, game))[2:] == shown(game)[2:]


@pytest.mark.parametrize("seed", SEEDS)
def test_each_other_version_can_be_taken_and_the_choice_travels(seed):
    one, two, _ = histories(seed)
    mine, theirs = merge(one, two), merge(two, one)
    for version in other_versions(mine):
        chosen = mine.changed(choosing(mine, version.keys))
        assert chosen.entries == version.entries == merge(theirs, chosen).entries
