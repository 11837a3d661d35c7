"""Random corrections, as the app proposes them."""

from tests.examples import random_entry, random_rules
from tusen_scorer.app import corrections
from tusen_scorer.formats.game_file import check_starts
from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.refusal import Refusal


def random_correction(dice, game):
    roll, index = dice.random(), dice.randrange(len(game.entries) + 1)
    if roll < 0.1:
        change = corrections.adopting(game, random_rules(dice))
        try:
            check_starts(game.changed([change]).table, game.names)
        except Refusal:
            return random_correction(dice, game)
        return change
    entry = random_entry(dice, game.table, game.replay().position_before(index).dealer)
    if roll < 0.35 or index == len(game.entries):
        return corrections.inserting(game, index, entry)
    if roll < 0.6:
        return corrections.removing(game, index)
    if roll < 0.75:
        return corrections.noting(game, index, dice.choice(["", "Close", "Disputed"]))
    return corrections.changing(game, index, entry)


def as_entered(table, entries):
    """The rows of a new game in which these entries are saved one after another."""
    return Game("", (), table, Details()).with_entries(entries).replay().rows
