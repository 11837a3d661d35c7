"""A side's steps in a row, and what it is told that it needs."""

import pytest

from tests.examples import random_game
from tests.scoring.shorthand import (
    A_MAKES_100,
    A_MAKES_120,
    B_MAKES_100,
    REST,
    A,
    B,
    C,
    deal,
    said,
    scored,
    set_totals,
    write_off,
)
from tusen_scorer.scoring.entries import Tallies
from tusen_scorer.scoring.needs import dangers_of, needs_of
from tusen_scorer.scoring.origins import Source
from tusen_scorer.scoring.table import Start
from tusen_scorer.text.needs import needs_lines, reset_lines, reset_warning, source_name
from tusen_scorer.text.reasons import steps_of
from tusen_scorer.text.terms import talon_text
from tusen_scorer.text.translator import translator

t = translator("en")
ONLY_A_TRY = "On the barrel that costs nothing but a try."
THREE_TRIES = "3 tries are left on the barrel. Every deal uses one, whoever declares."


def steps(*entries, **setup):
    """Anna's steps in the last row, as (text, points)."""
    replay = scored(*entries, **setup)
    return [step[:2] for step in steps_of(t, replay.table, replay.rows[-1], A)]


def told(*entries, seat=A, **setup):
    replay = scored(*entries, **setup)
    dangers = dangers_of(replay.table, replay.position, seat)
    return needs_lines(t, needs_of(replay.table, replay.position, seat), dangers) + reset_lines(t, dangers)


@pytest.mark.parametrize(
    ("entry", "rules", "words"),
    [
        (deal(A, 125, REST, 30, 30), {}, f"Bid failed: 60 is short of 125. {ONLY_A_TRY}"),
        (
            deal(A, 125, REST, 30, 30, dark=True),
            {"dark_bid": True},
            f"Bid failed: 60 is short of 125. {ONLY_A_TRY}",
        ),
        (said(A, 125, None, 30, 30, made=False), {}, f"Bid failed, as the table said. {ONLY_A_TRY}"),
        (
            deal(A, 125, REST, 30, 30),
            {"barrel_deals": 0},
            "Bid failed: 60 is short of 125. On the barrel that costs nothing.",
        ),
        (
            A_MAKES_100,
            {},
            "Bid made: 100 is enough for 100. Barrel: this does not reach 1000, so the total stays at 880.",
        ),
    ],
)
def test_a_bid_that_moves_nothing_on_the_barrel_is_one_step_with_no_points(entry, rules, words):
    given = steps(entry, start=[880], **rules)
    assert (words, 0) in given
    assert [points for _, points in given if points] == []


def test_a_failed_bid_that_the_rules_charge_on_the_barrel_keeps_its_points():
    given = steps(deal(A, 125, REST, 30, 30), start=[880], barrel_failed_bid="loses_bid")
    assert ("Bid failed: 60 is short of 125, so the bid is lost.", -125) in given


@pytest.mark.parametrize(
    ("start", "rules", "total"),
    [
        (Start(800), {}, 760),
        (Start(800), {"fine": 100}, 780),
        (Start(800, falls=2), {"third_fall_resets": True}, 0),
    ],
)
def test_arrival_says_what_uses_the_tries_and_what_follows(start, rules, total):
    for entry in (A_MAKES_120, set_totals(880, None, None)):
        words = f"{THREE_TRIES} After the last, the total falls to {total}."
        assert steps(entry, start=[start], **rules)[-1] == (words, 0)


def test_among_four_the_deal_that_is_sat_out_is_said_to_use_no_try():
    assert "unless the player sits it out" in steps(set_totals(880, None, None, None), mode="four")[-1][0]


@pytest.mark.parametrize("seed", range(60))
def test_the_steps_add_up_and_the_promised_fall_is_the_one_that_comes(seed):
    game = random_game(seed, later=True)
    for row in game.replay().rows:
        for side in game.table.sides:
            assert sum(step.points for step in steps_of(t, game.table, row, side)) == row.change(side)
            if row.reason(side, "barrel_last_try") and not row.reason(side, "zero_fine", "write_off_fine"):
                assert dangers_of(game.table, row.before, side).fall[:2] == (1, row.after.totals[side])


def test_what_is_free_is_not_mentioned():
    assert told() == ["1000 points to the target."]


def test_the_next_fine_is_the_one_agreed():
    assert told(start=[Start(0, zeros=2, write_offs=2)], fine=100)[1:] == [
        "The next zero costs 100.",
        "The next write-off costs at least 100.",
    ]


def test_a_fall_that_resets_is_warned_of():
    setup = {"start": [Start(880, tries=2, falls=2)], "third_fall_resets": True}
    assert told(**setup)[-1] == "The next fall from the barrel takes the total back to 0."
    assert "back to 0" not in " ".join(told(start=setup["start"]))
    replay = scored(**setup)
    assert [reset_warning(t, replay.table, replay.position, side) for side in (A, B)] == ["A fall → 0", ""]


@pytest.mark.parametrize(
    ("total", "dump_truck", "warnings"),
    [
        (520, "plus", ["Exactly +35 makes 555, which goes back to 0."]),
        (655, "plus", ["Exactly −100 makes 555, which goes back to 0."]),
        (-455, "both", ["Exactly −100 makes −555, which goes back to 0."]),
        (-455, "plus", []),
        (100, "plus", []),
        (520, "off", []),
    ],
)
def test_the_dump_truck_is_warned_of_when_it_is_near(total, dump_truck, warnings):
    assert [line for line in told(start=[total], dump_truck=dump_truck) if "555" in line] == warnings


def test_the_cap_and_the_limit_on_write_offs_are_told():
    cap = {"endgame": "cap", "threshold": 990}
    assert "Without declaring, the total can rise by 40 at most." in told(start=[950], **cap)
    assert "From here on, only declaring adds to the total." in told(B_MAKES_100, start=[985], **cap)
    assert told(write_off(A), write_off_limit=2)[-1] == "1 write-off is left."
    assert told(write_off(A), write_off_limit=1)[-1] == "No write-off is left."


def test_partners_need_the_same():
    setup = {"mode": "pairs", "start": [Start(880, tries=1)]}
    assert told(seat=C, **setup) == told(seat=A, **setup)
    assert told(seat=C, **setup)[0] == "A made bid of 120 wins."
    assert told(set_totals(Tallies(tries=2), None), **setup)[1].startswith("1 try is left")


def test_a_game_is_told_only_of_the_endgame_that_it_has():
    assert [source_name(t, Source.FROZEN, endgame) for endgame in ("barrel", "lock", "cap")] == [
        "Held back by the barrel",
        "Held back by the lock",
        "Held back by the cap",
    ]


def test_the_talon_counts_the_cards_that_are_not_named():
    assert [talon_text(t, cards) for cards in (("AS", "KH", "QH"), ("KH", "QH", "?"), "???")] == [
        "Talon: A♠ K♥ Q♥",
        "Talon: K♥ Q♥ + 1 card that scores nothing",
        "Talon: 3 cards that score nothing",
    ]
