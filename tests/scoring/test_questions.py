"""What do I need, what would change, and where did my total come from."""

from dataclasses import replace

from tests.scoring.shorthand import (
    A_FAILS_100,
    A_MAKES_100,
    A_MAKES_120,
    A_TAKES_NOTHING,
    B_MAKES_100,
    REST,
    A,
    B,
    D,
    adjust,
    deal,
    drawn,
    scored,
    step,
    table,
    write_off,
)
from tusen_scorer.scoring.compare import compare
from tusen_scorer.scoring.entries import Redeal
from tusen_scorer.scoring.needs import Needs, bids, cards_needed, may_write_off, needs_of
from tusen_scorer.scoring.origins import origins_of
from tusen_scorer.scoring.table import Start


def needs(*entries, seat=A, **setup):
    replay = scored(*entries, **setup)
    return needs_of(replay.table, replay.position, seat)


def test_needs_below_the_barrel():
    assert needs() == Needs(1000, None, None, None, 0, 0)
    assert needs(start=[Start(755, zeros=2, write_offs=2)]) == Needs(245, None, 125, None, 120, 120)
    assert needs(start=[480], preset="russian") == Needs(520, None, 400, None, 0, 100)
    assert needs(start=[845], preset="classic")[:3] == (155, 155, 100)
    assert needs(start=[875], jump_wins=True, golden_round=True) == Needs(125, 120, 120, None, 0, None)


def test_needs_on_the_barrel():
    assert needs(start=[Start(880, tries=1, zeros=2)]) == Needs(120, 120, None, 2, None, None)
    assert needs(start=[880], target=1001, barrel_deals=0) == Needs(121, 125, None, None, None, None)
    assert needs(start=[880], barrel_deals=1).tries_left == 1


def test_a_bid_made_exactly_can_round_up_to_the_win():
    assert needs(start=[880], made_scores="points", rounding="ten").winning_bid == 115


def test_needs_without_a_barrel():
    assert needs(start=[815], preset="polish") == Needs(185, 190, None, None, None, 0)
    assert needs(mode="draw", start=[900]) == Needs(100, None, None, None, 0, None)


def test_the_sitter_is_told_what_a_deal_of_their_own_needs():
    assert needs(seat=D, mode="four", start=[0, 0, 0, Start(760, 0, 2, 2)]) == Needs(
        240, None, 120, None, 120, 120
    )


def test_nothing_is_needed_once_the_game_is_won():
    won = deal(A, 130, REST, 10, 10, hearts=A)
    assert needs(won, start=[880, 880]) == Needs(0, None, None, None, None, None)
    assert needs(won, start=[880, 880], seat=B) == Needs(120, None, None, None, None, None)


def test_the_cards_that_the_declarer_needs():
    marriages = (("hearts", A), ("spades", B))
    assert [cards_needed(table(), bid, marriages, A) for bid in (100, 125, 220, 225)] == [0, 25, 120, None]
    assert cards_needed(table(), 121, (), A) is None
    assert cards_needed(table(round_declarer=True), 120, marriages, B) == 78


def test_what_may_be_bid_or_written_off():
    def offered(**setup):
        position = table(**setup).opening()
        return bids(table(**setup), position), may_write_off(table(**setup), position, A)

    assert offered() == (range(100, 401, 5), True)
    assert offered(bid_step=10, ace_marriage=True, write_off=False) == (range(100, 601, 10), False)
    assert offered(golden_round=True) == (range(120, 401, 5), False)
    assert offered(mode="draw") == (range(0), False)


def named(*entries):
    return [replace(entry, id=f"e{number}") for number, entry in enumerate(entries)]


def test_a_fine_that_vanishes_or_appears():
    entries = named(Redeal(), *[A_TAKES_NOTHING] * 3)
    before, after = scored(*entries), scored(*entries[:1], *entries[2:])
    fine = ((4, A, step("zero_fine", -120, (2, 3))),)
    assert compare(before, after) == (before, after, 2, (), fine, ())
    assert compare(after, before) == (after, before, 2, fine, (), ())


def test_entries_that_only_move_are_not_new():
    entries = named(Redeal(), *[A_TAKES_NOTHING] * 3, deal(A, 100, REST, 1, 10))
    before, after = scored(*entries), scored(*entries[1:])
    assert compare(before, after)[2:] == compare(after, before)[2:] == (None, (), (), ())


def test_a_game_parts_at_an_entry_added_to_its_end():
    entries = named(A_MAKES_100, B_MAKES_100)
    assert compare(scored(entries[0]), scored(*entries)).parts_at == 2


def test_other_rules_can_change_only_the_winner():
    entries = named(Redeal(), A_MAKES_100, Redeal())
    setup = {"endgame": "none", "start": [900]}
    comparison = compare(scored(*entries, **setup, target=1001), scored(*entries, **setup))
    assert (comparison.parts_at, comparison.flagged) == (2, ((3, ("after_win", {})),))


def test_origins():
    replay = scored(
        A_MAKES_120,
        A_FAILS_100,
        deal(B, 100, 23, REST, 10, spades=A),
        write_off(A, 110),
        write_off(B),
        A_TAKES_NOTHING,
        adjust(A, 590),
        adjust(A, 900),
        B_MAKES_100,
        start=[Start(50, zeros=2, falls=2)],
        preset="russian",
        barrel_deals=1,
    )
    assert origins_of(replay, A) == [
        ("start", 50, ()),
        ("bids_made", 120, (1,)),
        ("bids_failed", -100, (2,)),
        ("counted", 75, (3, 9)),
        ("own_write_offs", -110, (4,)),
        ("write_off_pay", 60, (5,)),
        ("adjustments", 1490, (7, 8)),
        ("frozen", -30, (8, 9)),
        ("fines", -120, (6,)),
        ("falls", -880, (9,)),
        ("dump_truck", -555, (7,)),
    ]


def test_origins_of_a_sitter_and_in_draw():
    entry = deal(A, 100, REST, 10, 10, None, talon=("AH", "AS", "9D"))
    assert origins_of(scored(entry, mode="four", sitter="cards"), D) == [("talon", 20, (1,))]
    assert origins_of(scored(drawn(50, REST), mode="draw"), A) == [("counted", 50, (1,))]
    assert origins_of(scored(), A) == []
