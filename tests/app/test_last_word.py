"""The table's last word in a stored game, and how each kind of change is previewed and logged."""

from asyncio import run
from dataclasses import replace

import pytest

from tests.app.scorer import refused, started
from tests.examples import NAMES
from tests.scoring.shorthand import (
    A_FAILS_100,
    A_MAKES_100,
    B_MAKES_100,
    REST,
    A,
    B,
    C,
    adjust,
    deal,
    said,
    scored,
    set_totals,
)
from tusen_scorer.app import corrections
from tusen_scorer.app.corrections import (
    adopting,
    appending,
    changing,
    ending,
    removing,
    starting,
    with_figures,
)
from tusen_scorer.app.seats import reseating, substituting
from tusen_scorer.formats.link import read_link, write_link
from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.merging import choosing, merge, other_versions
from tusen_scorer.scoring.entries import Tallies
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import PRESETS
from tusen_scorer.scoring.table import Start
from tusen_scorer.text.changes import (
    cautions,
    change_notes,
    change_sides,
    change_title,
    differences,
    logged_changes,
)
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import translator

t = translator("en")
NOTHING_SET = set_totals(None, None, None)


def log_of(game):
    return [change_title(t, change, game) for change in logged_changes(game)]


def previewed(game, proposal, *arguments):
    change = proposal(game, *arguments)
    comparison = corrections.preview(game, change)
    warnings = change_notes(t, game.table, change) + cautions(t, game.names, comparison)
    return differences(t, game.names, comparison), warnings


def test_a_row_of_totals_is_logged_and_can_be_taken_back_after_more_play(access):
    scorer = started(access).save(A_MAKES_100)
    change = scorer.correct(appending, set_totals(640, Tallies(880, 2), Tallies(zeros=1)))
    assert change_sides(t, change, NAMES[:3])[1] == (
        "Totals set by the table · Anna: 640 · Björn: 880, tries used: 2 · Celina: zeros: 1"
    )
    assert scorer.save(A_MAKES_100).totals == (740, 760, 20)
    scorer.take_back(change)
    scorer = scorer.restarted()
    assert scorer.totals == (200, 20, 20)
    assert log_of(scorer.game) == [
        "Row 2 added (as numbered then)",
        "A change to row 2 taken back (as numbered then)",
    ]
    assert log_of(read_link(write_link(scorer.game))) == log_of(scorer.game)
    with refused("cannot_take_back"):
        scorer.take_back(change)


def test_ending_makes_the_leader_win_until_it_is_undone(access):
    scorer = started(access).save(B_MAKES_100)
    scorer.correct(ending)
    assert scorer.restarted().game.replay().position.winners == (B,)
    with refused("game_over"):
        scorer.correct(ending)
    scorer.undo()
    assert (scorer.game.replay().position.winners, log_of(scorer.game)) == (
        (),
        ["Row 2 added", "Row 2 undone"],
    )


def test_totals_typed_before_another_phone_saved_a_deal_are_refused(access):
    scorer = started(access)
    seen = scorer.game
    scorer.save(A_MAKES_100)
    with refused("game_moved_on"):
        run(corrections.confirm(access, seen, appending(seen, set_totals(5, None, None))))


def test_a_row_holds_only_the_figures_that_were_changed():
    replay = scored(start=[Start(880, tries=1, zeros=2)])

    def typed(row, *figures):
        return with_figures(replay.table, replay.position, row, A, Start(*figures))

    assert typed(NOTHING_SET, 880, 1, 0) == set_totals(Tallies(zeros=0), None, None)
    assert typed(NOTHING_SET, 700, 0, 2) == set_totals(700, None, None)
    assert typed(set_totals(700, None, None), 880, 1, 2) == NOTHING_SET
    with refused("start_without_try"):
        typed(NOTHING_SET, 880, 3, 2)
    with refused("zeros_past_fine"):
        typed(NOTHING_SET, 880, 1, 3)


def test_the_tallies_from_paper_are_corrected_and_taken_back(access):
    scorer = started(access, start=[Start(300, zeros=2)]).save(deal(B, 100, 0, REST, 10))
    assert scorer.totals[A] == 180
    starts = [Start(300, zeros=1), Start(), Start()]
    assert previewed(scorer.game, starting, starts)[0] == {
        "Fines and falls that vanish": ["Deal 1: Anna pays the fine for a third zero"],
        "The tallies change": ["Anna: zeros: 0 → 2"],
    }
    change = scorer.correct(starting, starts)
    assert scorer.restarted().totals[A] == 300
    assert change_sides(t, change, NAMES[:3])[1] == "Anna: 300, zeros: 1 · Björn: 0 · Celina: 0"
    scorer.take_back(change)
    assert (scorer.totals[A], log_of(scorer.game)) == (
        180,
        ["The starting totals corrected", "A change to the starting totals taken back"],
    )


def test_a_start_that_other_rules_cannot_have_is_named_by_its_side(access):
    game = started(access, mode="pairs", preset="polish", start=[0, 950]).game
    with pytest.raises(Refusal) as caught:
        corrections.preview(game, adopting(game, PRESETS["swedish"]))
    assert refusal_text(t, caught.value).startswith("Carried over (Björn & Дмитро): ")


def test_the_log_names_the_deal_taken_back_by_its_present_number(access):
    scorer = started(access).save(A_MAKES_100, B_MAKES_100, A_MAKES_100, adjust(C, 5))
    scorer.take_back(scorer.correct(changing, 2, A_FAILS_100))
    scorer.correct(changing, 3, adjust(C, 10))
    scorer.correct(removing, 0)
    assert log_of(scorer.game) == [
        "Deal 2 corrected",
        "A change to deal 2 taken back",
        "Row 3 corrected",
        "Deal 1 removed (as numbered then)",
    ]


@pytest.mark.parametrize(
    ("details", "title"),
    [
        ({"set_aside": True}, "Game set aside"),
        ({"title": "Midsummer"}, "Title changed"),
        ({"started": "2020-01-01"}, "Date changed"),
        ({"title": "Midsummer", "note": "Rain"}, "Title, date or note changed"),
    ],
)
def test_a_change_of_details_is_logged_as_what_it_was(access, details, title):
    old = started(access).game.details
    assert change_title(t, Change(Act.DETAILS, old, old._replace(**details))) == title


def test_new_seats_and_a_substitute_are_previewed_logged_and_taken_back(access):
    scorer = started(access).save(A_MAKES_100)
    assert previewed(scorer.game, reseating, (A, C, B), C) == (
        {"The next dealer changes": ["Björn → Celina"]},
        [],
    )
    assert previewed(scorer.game, substituting, C, "Eva") == (
        {},
        ["The whole game counts for whoever holds the seat. No total changes."],
    )
    changes = scorer.correct(reseating, (A, C, B), C), scorer.correct(substituting, C, "Eva")
    assert log_of(scorer.game) == ["New seats", "Eva replaces Celina"]
    for change in changes:
        scorer.take_back(change)
    game = scorer.restarted().game
    assert (game.names, game.replay().position.dealer, len(game.entries)) == (NAMES[:3], B, 1)
    assert log_of(game)[2:] == ["A change of seats taken back", "A change of player taken back"]


def test_a_preview_says_that_the_next_dealer_changes(access):
    game = started(access).save(A_MAKES_100, B_MAKES_100).game
    assert previewed(game, removing, 1)[0] == {"The next dealer changes": ["Celina → Björn"]}


def test_a_removals_preview_numbers_every_deal_as_the_sheet_does_now(access):
    zero = said(A, 100, None, 0, 20, made=True)
    game = started(access).save(zero, zero, zero, zero).game
    lines = previewed(game, removing, 0)[0]
    assert [lines[f"Fines and falls that {what}"][0][:7] for what in ("vanish", "appear")] == [
        "Deal 3:",
        "Deal 4:",
    ]


def test_a_preview_says_that_a_ruling_outlives_the_retyped_points(access):
    ruled, outcome = deal(A, 100, REST, 30, 30, made=True), said(A, 100, None, 30, 30, made=True)
    game = started(access).save(ruled, outcome).game
    assert previewed(game, changing, 0, replace(ruled, points=(REST, 40, 30)))[1] == [
        "The table's ruling still stands: the bid is made, whatever the new numbers say."
    ]
    assert previewed(game, changing, 0, replace(ruled, points=(REST, 40, 30), made=None))[1] == []
    assert previewed(game, changing, 1, replace(outcome, scores=(None, 40, 30)))[1] == []


def test_a_preview_says_that_a_later_row_of_totals_overrides_it(access):
    game = started(access).save(A_MAKES_100, set_totals(500, 500, None)).game
    assert previewed(game, changing, 0, deal(A, 110, REST, 10, 0))[1] == [
        "Row 2 is a row of totals, and overrides this for: Anna."
    ]


def test_other_values_for_the_marriages_are_said_not_to_reach_deals_as_said(access):
    other_order = PRESETS["swedish"].changed({"marriage_order": "CSHD"})
    scorer = started(access).save(deal(A, 100, REST, 10, 10, hearts=B))
    assert corrections.preview(scorer.game, adopting(scorer.game, other_order)).after.position.totals[B] == 70
    assert previewed(scorer.game, adopting, other_order)[1] == []
    game = scorer.save(said(A, 100, None, 110, 10, made=True)).game
    assert previewed(game, adopting, other_order)[1] == [
        "Deals taken as said are not counted anew, since their cards and marriages are not known."
    ]
    assert previewed(game, adopting, PRESETS["swedish"].changed({"fine": 100}))[1] == []


def test_the_log_of_a_merged_game_has_the_choice_and_none_of_the_steps(access):
    first = started(access).save(A_MAKES_100).game
    one, other = (first.changed([changing(first, 0, entry)]) for entry in (A_FAILS_100, B_MAKES_100))
    merged = merge(one, other)
    chosen = merged.changed([choosing(next(other_versions(merged)).choice)])
    assert any(change.act == "choose" for change in chosen.changes)
    assert log_of(chosen) == ["Deal 1 corrected", "Deal 1 corrected", "A version of the game was chosen"]
    assert corrections.way_back(chosen, logged_changes(chosen)[-1]) is None
