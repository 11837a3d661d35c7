"""Any series of corrections gives the game as if entered afresh, and taking them back restores the first."""

import random
from dataclasses import replace

import pytest

from tests.app.scorer import refused
from tests.examples import LONG, evening, random_game
from tests.game.disputes import as_entered, random_correction
from tusen_scorer.app.corrections import noting, preview
from tusen_scorer.game.change import Act, Change, Details
from tusen_scorer.game.log import corrected, redoable, reversal, taken_back
from tusen_scorer.scoring.entries import Redeal
from tusen_scorer.scoring.rules import PRESETS

SEEDS = range(1500 if LONG else 150)


def undone_and_redone(dice, game):
    count = dice.randint(0, min(3, len(game.entries))) if dice.random() < 0.4 else 0
    for _ in range(count):
        game = game.changed([Change(Act.UNDO, game.entries[-1], None, len(game.entries) - 1)])
    for _ in range(count):
        game = game.changed([Change(Act.REDO, None, redoable(game), len(game.entries))])
    assert redoable(game) is None
    return game


def ways_back(game):
    return [back for change in game.changes if (back := reversal(game, change))]


def disputed(seed):
    dice = random.Random(seed)
    first = game = random_game(seed, entries=dice.randrange(8))
    for _ in range(dice.randrange(1, 14)):
        backs = ways_back(game)
        change = dice.choice(backs) if backs and dice.random() < 0.15 else random_correction(dice, game)
        if change.before != change.after:
            game = undone_and_redone(dice, game.changed([change]))
    return dice, first, game


def test_corrections_give_the_rows_of_the_game_entered_afresh_and_of_their_preview():
    for seed in SEEDS:
        dice = random.Random(seed)
        game = random_game(seed, entries=10)
        entries = list(game.entries)
        for _ in range(8):
            change = random_correction(dice, game)
            if change.entry:
                entries[change.index : change.index + bool(change.before)] = filter(None, [change.after])
            previewed, game = preview(game, change).after, game.changed([change])
            assert previewed.rows == game.replay().rows == as_entered(game.table, entries), seed
        assert game.opened().changed(game.changes) == game, seed


def test_taking_back_the_latest_each_time_restores_the_first_game():
    for seed in SEEDS:
        _, first, game = disputed(seed)
        while backs := ways_back(game):
            game = game.changed(backs[-1:])
        assert game.replay() == first.replay(), seed


def test_taking_back_in_any_order_between_undos_and_redos_restores_the_first_game():
    for seed in SEEDS:
        dice, first, game = disputed(seed)
        while backs := ways_back(game):
            game = undone_and_redone(dice, game.changed([dice.choice(backs)]))
        assert game.replay() == first.replay(), seed
        assert not corrected(game) & {entry.id for entry in game.entries}, seed
        assert game.changes[: first.revision] == first.changes and taken_back(first) == set(), seed


def test_only_corrections_notes_and_rules_can_be_taken_back():
    game = evening()
    game = game.changed([Change(Act.DETAILS, game.details, Details("Midsummer")), noting(game, 0, "Close")])
    (back,) = ways_back(game)
    assert ways_back(game.changed([back])) == []


FIRST = evening().entries[0]


@pytest.mark.parametrize(
    "change",
    [
        Change(Act.ADD, None, FIRST, 0),
        Change(Act.ADD, None, Redeal(id="new"), 22),
        Change(Act.ADD, None, Redeal(id="new"), -1),
        Change(Act.CORRECT, FIRST, None, 1),
        Change(Act.CORRECT, FIRST, replace(FIRST, id="other"), 0),
        Change(Act.CORRECT, FIRST, PRESETS["polish"], 0),
        Change(Act.CORRECT, None, None, 0),
        Change(Act.RULES, PRESETS["polish"], PRESETS["russian"]),
        Change(Act.DETAILS, Details("Never so"), Details()),
    ],
)
def test_a_change_that_does_not_fit_the_game_is_refused(change):
    game = evening()
    with refused("change_out_of_step"):
        game.opened().with_entries([FIRST, *game.entries[1:]]).changed([change])
