"""Three copies of a game, changed at random and merged in any order."""

import random
from dataclasses import replace
from itertools import permutations

import pytest

from tests.examples import LONG, random_game
from tests.game.histories import random_changes
from tusen_scorer.formats.game_file import (
    read_game,
    read_lone_change,
    read_opening,
    write_game,
    write_lone_change,
    write_opening,
)
from tusen_scorer.game.change import Act, Choice
from tusen_scorer.game.essence import said
from tusen_scorer.game.game import change_entries, with_log
from tusen_scorer.game.merging import (
    choosing,
    holds_all,
    merge,
    merge_news,
    other_versions,
    receive,
    taken_off,
    with_sheet,
)
from tusen_scorer.game.players import Player

SEEDS = range(400 if LONG else 30)
PHONES = ("phone 0", "phone 1", "phone 2")


def shown(game):
    versions = [(version.entries, version.passed_over) for version in other_versions(game)]
    return game.names, game.table, game.details, game.entries, versions


def steps(seed, exchanges=0.25):
    """Each step of a random evening: the phone, its copy before, and its copy after."""
    dice, later = random.Random(seed), bool(seed % 2)
    first = random_game(seed, entries=dice.randrange(5), later=later)
    copies = [replace(first, id="game", players=tuple(Player(name, name) for name in first.names))] * 3
    yield 0, copies[0], copies[0]
    for _ in range(dice.choice([4, 12, 40, 80])):
        one, other = dice.sample(range(3), 2)
        before = copies[one]
        if dice.random() < exchanges:
            copies[one] = merge(before, copies[other])
        else:
            copies[one] = before.changed(random_changes(dice, before, later), PHONES[one])
        yield one, before, copies[one]


def histories(seed, exchanges=0.25):
    (_, first, _), *rest = steps(seed, exchanges)
    latest = {phone: game for phone, _, game in rest}
    return [latest.get(phone, first) for phone in range(3)]


def is_own_change(phone, before, after):
    return after.revision == before.revision + 1 and after.changes[-1].device == PHONES[phone]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_merges_does_not_matter_and_a_repeat_changes_nothing(seed):
    copies = histories(seed)
    results = [merge(merge(one, two), three) for one, two, three in permutations(copies)]
    results.append(merge(copies[0], merge(copies[1], copies[2])))
    for merged in results:
        assert shown(merged) == shown(results[0])
        assert (set(merged.changes), merged.heads) == (set(results[0].changes), results[0].heads)
    for other in (*copies, *results[:2], results[-1]):
        assert merge(results[0], other) is results[0] and holds_all(results[0], other)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_merged_log_is_the_union_and_can_be_read_back(seed):
    mine, theirs, _ = histories(seed)
    merged = merge(mine, theirs)
    own, others, both = ([change.id for change in game.changes] for game in (mine, theirs, merged))
    assert both == list(dict.fromkeys(own + others))
    assert holds_all(mine, theirs) == (both == own)
    assert read_game(write_game(merged)) == merged


@pytest.mark.parametrize("exchanges", [0, 0.25])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_change_does_to_the_sheet_just_what_it_says(seed, exchanges):
    for phone, before, after in steps(seed, exchanges):
        if is_own_change(phone, before, after) and not isinstance(
            (change := after.changes[-1]).after, Choice
        ):
            expected = [replace(entry, note="") if change.erases_note else entry for entry in before.entries]
            if change.entry:
                assert change_entries(expected, {entry.id for entry in expected}, change)
            assert [
                replace(entry, note="") if change.erases_note else entry for entry in after.entries
            ] == expected
            assert with_log(after.opened(), after.changes) == after
        assert exchanges or not any(other_versions(after))


@pytest.mark.parametrize("seed", SEEDS)
def test_changes_can_arrive_singly_in_any_order_and_more_than_once(seed):
    dice, copies = random.Random(seed), histories(seed)
    whole = merge(merge(copies[0], copies[1]), copies[2])
    parcels = [write_lone_change(copy, change) for copy in copies for change in copy.changes]
    dice.shuffle(parcels)
    game, waiting = read_opening(write_opening(copies[0])), []
    for parcel in parcels:
        game, waiting = receive(game, [*waiting, read_lone_change(game, parcel)])
    assert (shown(game), set(game.changes), waiting) == (shown(whole), set(whole.changes), [])


@pytest.mark.parametrize("seed", SEEDS)
def test_no_entry_is_lost_and_one_leaves_a_sheet_only_with_a_notice(seed):
    for phone, before, after in steps(seed):
        if is_own_change(phone, before, after):
            continue
        mode, device = before.table.mode, PHONES[phone]
        compared = {said(mode, entry) for version in other_versions(after) for entry in version.entries}
        twins = after.tree.twins if after.tree else lambda entry_id: {entry_id}
        for entry in taken_off(before, after):
            logged = [
                change for change in after.changes if change.entry and change.entry.id in twins(entry.id)
            ]
            was_changed = any(change.before for change in logged)
            assert said(mode, entry) in compared or was_changed
            if any(change.device == device for change in logged):
                assert merge_news(after, device)


@pytest.mark.parametrize("seed", SEEDS)
def test_each_version_can_be_chosen_and_the_choice_travels(seed):
    one, two, _ = histories(seed)
    mine, theirs = merge(one, two), merge(two, one)
    for version in other_versions(mine):
        for choice, entries in ((version.choice, version.entries), (version.counting_choice, mine.entries)):
            chosen = mine.changed([choosing(choice)])
            assert chosen.entries == entries == merge(theirs, chosen).entries
            assert chosen.changes[-1].act is Act.CHOOSE


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sheet_with_no_log_is_taken_once_and_never_lost(seed):
    mine, theirs, _ = histories(seed)
    assert with_sheet(mine, mine.entries) is mine
    taken = with_sheet(mine, theirs.entries)
    assert holds_all(taken, mine) and with_sheet(taken, theirs.entries) is taken
