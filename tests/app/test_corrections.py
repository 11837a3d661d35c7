"""Correcting a stored game: the preview, the log and the way back."""

import random
from asyncio import run
from dataclasses import replace

import pytest

from tests.app.scorer import files_in, played, refused, started
from tests.examples import random_game
from tests.game.disputes import as_entered, random_correction
from tests.scoring.shorthand import A_FAILS_100, A_MAKES_100, B_MAKES_100, REST, A, B, C, D, deal, write_off
from tusen_scorer.app.corrections import adopting, changing, confirm, inserting, noting, preview, removing
from tusen_scorer.game.log import corrected
from tusen_scorer.scoring.entries import Redeal
from tusen_scorer.scoring.rules import PRESETS


def test_a_fine_is_disputed_corrected_and_taken_back(access, data_dir):
    scorer = played(access)
    game, files, anna = scorer.game, files_in(data_dir), 1
    sixth = game.entries[5]
    ten = replace(sixth, points=tuple(10 if seat == anna else each for seat, each in enumerate(sixth.points)))
    seen = preview(game, changing(game, 5, ten))
    assert [(each.number, each.seat, each.reason.rule) for each in seen.vanished] == [(20, anna, "zero_fine")]
    assert (seen.parts_at, seen.appeared, files_in(data_dir)) == (6, (), files)

    change = scorer.correct(changing, 5, ten, reason=" She took a trick ")
    scorer = scorer.restarted()
    assert (scorer.game.changes[-1], change.reason, change.before) == (change, "She took a trick", sixth)
    assert (scorer.game.replay(), scorer.totals) == (seen.after, (1000, 305, 785))
    assert corrected(scorer.game) == {sixth.id}

    assert scorer.take_back(change).reverts == change.id
    assert (scorer.game.replay(), corrected(scorer.game)) == (game.replay(), set())
    with refused("cannot_take_back"):
        scorer.take_back(change)


def test_a_correction_that_wins_early_deletes_no_later_deal(access):
    scorer = started(access, start=[880]).save(A_FAILS_100, B_MAKES_100, B_MAKES_100)
    scorer.correct(changing, 0, deal(A, 120, REST, 30, 30, hearts=A))
    assert [[flag.doubt for flag in row.flags] for row in scorer.game.replay().rows] == [
        [],
        ["after_win"],
        ["after_win"],
    ]


def test_removing_a_deal_among_four_does_not_change_who_sat_out(access):
    scorer = started(access, mode="four").save(write_off(A), write_off(B), write_off(C))
    scorer.correct(removing, 0)
    assert [row.dealer for row in scorer.game.replay().rows] == [A, B]
    with refused("sitter_named"):
        scorer.correct(inserting, 0, write_off(D))


def test_a_correction_is_refused_if_the_game_changed_since_its_preview(access):
    scorer = started(access).save(A_MAKES_100)
    seen = scorer.game
    scorer.restarted().save(B_MAKES_100)
    with refused("game_moved_on"):
        run(confirm(access, seen, removing(seen, 0)))


def test_confirming_twice_or_changing_nothing_logs_nothing_more(access):
    scorer = started(access).save(A_MAKES_100)
    game = scorer.game
    change = inserting(game, 0, Redeal())
    assert run(confirm(access, game, change)) == run(confirm(access, game, change))
    scorer.correct(changing, 1, A_MAKES_100)
    assert scorer.game.revision == 2


def test_adopted_rules_flag_old_entries_which_can_still_be_corrected(access):
    scorer = started(access).save(deal(A, 105, REST, 5, 5), A_MAKES_100)
    change = scorer.correct(adopting, PRESETS["polish"])
    scorer = scorer.restarted()
    assert (scorer.totals, scorer.game.replay().rows[0].flags[0].doubt) == ((205, 20, 20), "not_allowed")
    scorer.correct(changing, 0, deal(A, 105, REST, 5, 0))
    for proposal in (changing, inserting):
        with refused("bid_off_step"):
            scorer.correct(proposal, 1, deal(A, 105, REST, 5, 5))
    scorer.take_back(scorer.correct(removing, 0))
    scorer.take_back(change)
    assert (scorer.totals, scorer.game.table.rules) == ((205, 15, 10), PRESETS["swedish"])


def test_rules_that_the_start_cannot_have_are_refused(access):
    with refused("start_over_barrel"):
        started(access, preset="polish", start=[950]).correct(adopting, PRESETS["swedish"])


def test_a_note_is_no_correction_and_each_is_taken_back_without_the_other(access):
    scorer = started(access).save(A_MAKES_100)
    first = scorer.correct(noting, 0, " Close ")
    assert (first.act, corrected(scorer.game)) == ("note", set())
    correction = scorer.correct(changing, 0, replace(A_FAILS_100, note="Close"))
    scorer.take_back(first)
    assert (scorer.totals[A], scorer.game.entries[0].note) == (-100, "")
    scorer.correct(noting, 0, "Disputed")
    scorer.take_back(correction)
    assert (scorer.totals[A], scorer.game.entries[0].note) == (100, "Disputed")


def test_an_overtaken_correction_waits_for_the_later_one(access):
    scorer = started(access).save(A_MAKES_100)
    first, second = scorer.correct(changing, 0, A_FAILS_100), scorer.correct(changing, 0, B_MAKES_100)
    with refused("cannot_take_back"):
        scorer.take_back(first)
    scorer.take_back(second)
    scorer.take_back(first)
    assert scorer.totals == (100, 10, 10)


def test_a_removed_deal_returns_to_its_place_after_undo_redo_and_more_play(access):
    scorer = started(access).save(A_MAKES_100, B_MAKES_100)
    first, removal = scorer.game.entries, scorer.correct(removing, 1)
    scorer.undo()
    scorer.redo()
    scorer.save(A_FAILS_100).take_back(removal)
    assert scorer.game.entries[:2] == first


@pytest.mark.parametrize("seed", range(8))
def test_stored_corrections_equal_the_game_entered_afresh_and_can_all_be_taken_back(access, seed):
    dice, scorer = random.Random(seed), played(access, random_game(seed, entries=10, stop_at_win=True))
    first = scorer.game
    for _ in range(10):
        scorer.correct(lambda game: random_correction(dice, game))
    scorer = scorer.restarted()
    assert scorer.game.replay().rows == as_entered(scorer.game.table, scorer.game.entries)
    for change in reversed(scorer.game.changes[first.revision :]):
        if not (change.act == "note" and change.erases_note):
            scorer.take_back(change)
    assert scorer.restarted().game.replay() == first.replay()
