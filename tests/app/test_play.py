"""Saving, undo, redo and drafts, by one scorer and by two."""

import asyncio
from asyncio import run
from dataclasses import replace

import pytest

from tests.app.scorer import played, refused, reopened, stamped, started
from tests.scoring.shorthand import (
    A_FAILS_100,
    A_MAKES_100,
    A_MAKES_120,
    B_MAKES_100,
    REST,
    A,
    B,
    D,
    deal,
    write_off,
)
from tusen_scorer.app import corrections, games, play
from tusen_scorer.game.log import corrected
from tusen_scorer.game.merging import has_other_version, merge
from tusen_scorer.pad.draft import Draft
from tusen_scorer.pad.preview import draft_of
from tusen_scorer.scoring.entries import Redeal


def test_each_deal_is_on_disk_when_its_save_returns(access):
    scorer = started(access)
    for count in (1, 2, 3):
        saved = run(play.save_entry(access, scorer.id, stamped(A_MAKES_100), count - 1))
        assert saved == scorer.restarted().game
        assert games.summaries(access)[0].totals == (100 * count, 10 * count, 10 * count)


def test_a_blank_stays_a_blank_and_is_no_zero(access):
    scorer = started(access).save(deal(A, 100, REST, 0, 10))
    assert scorer.restarted().game.entries[0].points == (None, 0, 10)
    with refused("points_missing"):
        scorer.save(deal(A, 100, REST, REST, 10))


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (deal(A, 100, REST, 70, 70), "points_over_pack"),
        (write_off(A, 103), "bid_off_step"),
        (Redeal(note="x" * 2001), "note_too_long"),
        (Redeal(time="after supper"), "not_a_time"),
        (Redeal(id="\x1b[2J"), "control_character"),
    ],
)
def test_a_bad_entry_is_refused_and_the_game_still_opens(access, entry, code):
    scorer = started(access)
    with refused(code):
        scorer.save(entry)
    assert scorer.restarted().game.changes == ()


@pytest.mark.parametrize("mode", ["three", "four"])
def test_a_repeated_save_counts_once(access, mode):
    scorer, entry = started(access, mode=mode), stamped(write_off(A))

    async def tap_thrice():
        await asyncio.gather(*(play.save_entry(access, scorer.id, entry, 0) for _ in range(3)))

    run(tap_thrice())
    run(play.save_entry(reopened(access), scorer.id, entry, 0))
    assert scorer.game.revision == 1


def test_a_late_repeat_does_not_bring_back_an_undone_deal(access):
    entry = stamped(A_MAKES_100)
    scorer = started(access).save(entry)
    scorer.undo()
    with refused("game_moved_on"):
        run(play.save_entry(access, scorer.id, entry, 0))


def test_a_second_scorer_is_warned_and_may_then_save(access):
    one = started(access).save(A_MAKES_100)
    other, entry = reopened(access), stamped(B_MAKES_100)
    with refused("game_moved_on"):
        run(play.save_entry(other, one.id, entry, 0))
    run(play.save_entry(other, one.id, entry, 1))
    assert one.totals == (110, 110, 20)


def test_two_scorers_with_one_kept_draft_overwrite_nothing(access):
    first = stamped(A_MAKES_100)
    scorer, second = started(access).save(first), replace(B_MAKES_100, id=first.id)
    with refused("game_moved_on"):
        run(play.save_entry(access, scorer.id, second, 0))
    assert scorer.save(second).totals == (110, 110, 20)


def test_a_note_or_a_title_from_another_phone_does_not_stop_a_save(access):
    scorer = started(access).save(A_MAKES_100)
    scorer.correct(corrections.noting, 0, "Lucky")
    run(games.describe(access, scorer.id, title="Midsummer"))
    assert len(run(play.save_entry(access, scorer.id, stamped(B_MAKES_100), 1)).entries) == 2


def test_undo_takes_only_the_entry_that_was_seen(access):
    scorer = started(access).save(A_MAKES_100, B_MAKES_100)
    seen = scorer.game.entries[-1].id
    run(play.undo(access, scorer.id, seen))
    with refused("game_moved_on"):
        run(play.undo(access, scorer.id, seen))
    with refused("game_moved_on"):
        run(play.undo(access, started(access).id, seen))
    assert scorer.totals == (100, 10, 10)


def test_a_whole_game_is_undone_and_redone_with_its_winning_deal(access):
    scorer = played(access)
    whole = scorer.game
    with refused("game_over"):
        scorer.save(Redeal())
    assert not scorer.undo().replay().position.winners
    assert games.running_game(access).id == scorer.id
    while scorer.game.entries:
        scorer.undo()
    scorer = scorer.restarted()
    for _ in whole.entries:
        scorer.redo()
    assert (scorer.game.replay(), corrected(scorer.game)) == (whole.replay(), set())
    with refused("nothing_to_redo"):
        scorer.redo()


def test_a_new_deal_ends_the_redo_but_a_note_does_not(access):
    scorer = started(access).save(A_MAKES_100, B_MAKES_100)
    scorer.undo()
    scorer.correct(corrections.noting, 0, "Lucky")
    scorer.redo()
    scorer.undo()
    scorer.save(A_FAILS_100)
    with refused("nothing_to_redo"):
        scorer.redo()


def test_an_undone_deal_is_marked_only_if_it_is_saved_differently(access):
    scorer = started(access).save(A_MAKES_100)
    (entry,) = scorer.game.entries
    scorer.undo()
    assert corrected(scorer.save(entry).game) == set()
    scorer.undo()
    assert corrected(scorer.save(replace(entry, bid=105)).game) == {entry.id}


def test_among_four_a_saved_deal_records_its_dealer(access):
    scorer = started(access, mode="four").save(write_off(A), write_off(B))
    assert [entry.dealer for entry in scorer.game.entries] == [D, A]


def test_the_longest_game_is_saved_opened_and_not_exceeded(access):
    scorer = started(access)
    with access.archive.writing():
        access.archive.games.write(scorer.game.with_entries([Redeal()] * 4999))
    scorer.save(A_MAKES_100)
    with refused("too_many_entries"):
        scorer.save(A_MAKES_100)
    with refused("too_many_entries"):
        scorer.correct(corrections.inserting, 0, A_MAKES_100)
    assert scorer.restarted().totals == (100, 10, 10)


@pytest.mark.parametrize(
    "draft",
    [
        Draft(player=A),
        Draft(dealer=B),
        Draft(note="Björn is fetching coffee"),
        Draft(kind="adjustment", amount="12", fine=False),
        replace(
            draft_of(deal(A, 120, REST, 23, 0, hearts=A, made=True, dark=True, talon=("AH",)), 0),
            id="d",
            cursor=B,
        ),
    ],
)
def test_the_draft_survives_a_restart_and_the_app_opens_on_its_game(access, draft):
    scorer, later = started(access), started(access)
    run(play.keep_draft(access, scorer.id, draft))
    again = reopened(access)
    assert games.running_game(again) == scorer.game
    assert (play.kept_draft(again, scorer.game), play.kept_draft(again, later.game)) == (draft, None)


def test_a_draft_that_was_saved_or_cleared_does_not_come_back(access):
    scorer, draft = started(access), Draft(player=A, bid=100)
    run(play.keep_draft(access, scorer.id, draft))
    run(play.keep_draft(access, scorer.id, Draft()))
    assert play.kept_draft(access, scorer.game) is None
    run(play.keep_draft(access, scorer.id, draft))
    scorer.save(replace(A_MAKES_100, id=draft.id))
    assert play.kept_draft(reopened(access), scorer.game) is None


@pytest.mark.parametrize("merged_first", [False, True])
def test_an_undone_deal_that_is_saved_again_is_corrected_under_another_phones_deals(access, merged_first):
    scorer = started(access).save(A_MAKES_100)
    deal, theirs = scorer.game.entries[0], scorer.game.with_entries([B_MAKES_100], "theirs")
    scorer.undo()

    def take_theirs():
        with access.archive.writing():
            access.archive.games.write(merge(scorer.game, theirs))

    def save_again():
        run(play.save_entry(access, scorer.id, replace(A_MAKES_120, id=deal.id), scorer.game.revision))

    for step in (take_theirs, save_again) if merged_first else (save_again, take_theirs):
        step()
    assert [entry.bid for entry in scorer.restarted().game.entries] == [120, 100]
    assert not has_other_version(scorer.game)
