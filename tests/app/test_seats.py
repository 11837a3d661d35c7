"""A new order of the seats, a substitute, and totals carried into a game for more or fewer players."""

import random
from asyncio import run
from dataclasses import replace

import pytest

from tests.app.scorer import files_in, played, refused, rematch, started
from tests.examples import random_game
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100, A, B, C, D, said, set_totals
from tusen_scorer.app import corrections, games, players, seats
from tusen_scorer.app.seats import as_it_stands, carry_over
from tusen_scorer.scoring.entries import Tallies
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.table import Start


def past(game):
    """The totals, dealer and sitter of every row."""
    return [(row.after.standings, row.dealer, game.table.sitter(row.dealer)) for row in game.replay().rows]


@pytest.mark.parametrize("seed", range(25))
def test_no_change_of_seats_or_its_take_back_changes_a_past_total_dealer_or_sitter(access, seed):
    dice, example = random.Random(seed), random_game(seed, entries=12, stop_at_win=True, later=True)
    scorer = played(access, example)
    before, table, made = scorer.game, example.table, []
    for number in range(4):
        if dice.random() < 0.4:
            made.append(scorer.correct(seats.substituting, dice.choice(table.seats), f"Guest {number}"))
        else:
            order = seats.moved_up(seats.present_order(scorer.game), dice.choice(table.seats), table.mode)
            dealer = dice.choice(table.seats)
            made.append(scorer.correct(seats.reseating, order, dealer))
            assert (scorer.game.replay().position.order, scorer.game.replay().position.dealer) == (
                order,
                dealer,
            )
        assert past(scorer.game)[: len(before.entries)] == past(before)
        assert scorer.game.replay().position.standings == before.replay().position.standings
    for change in reversed(made):
        scorer.take_back(change)
    after = scorer.restarted().game
    assert (after.players, after.replay()) == (before.players, before.replay())


def test_the_deal_goes_round_in_the_new_order_and_a_rematch_keeps_it(access):
    scorer = started(access).save(A_MAKES_100)
    scorer.correct(seats.reseating, (A, C, B), B)
    scorer.save(A_MAKES_100, A_MAKES_100)
    assert [row.dealer for row in scorer.game.replay().rows] == [A, B, B, A]
    again = run(rematch(access, scorer.game))
    assert (again.names, again.table.first_dealer) == (("Anna", "Celina", "Björn"), 1)


def test_partners_stay_opposite(access):
    with refused("partners_side_by_side"):
        started(access, mode="pairs").correct(seats.reseating, (A, C, B, D), A)


def test_a_new_order_is_not_slipped_in_before_a_deal_saved_meanwhile(access):
    scorer = started(access).save(A_MAKES_100)
    change = seats.reseating(scorer.game, (A, C, B), C)
    with refused("game_moved_on"):
        corrections.preview(scorer.save(B_MAKES_100).game, change)


def test_a_substitute_holds_the_seat_in_this_game_only(access):
    other, scorer = started(access, ["Anna", "Eva"], mode="draw"), started(access).save(A_MAKES_100)
    scorer.correct(seats.substituting, A, " EVA ")
    assert scorer.restarted().game.players[A] == other.game.players[1]
    assert other.game.names == ("Anna", "Eva")
    assert [each.id for each in players.games_of(access, other.game.players[0].id)] == [other.id]


@pytest.mark.parametrize(
    ("name", "code"), [("björn", "already_seated"), ("Anna", "already_seated"), (" ", "name_empty")]
)
def test_a_substitute_needs_a_name_that_is_not_at_the_table(access, name, code):
    with refused(code):
        seats.substituting(started(access).game, A, name)


def test_a_take_back_follows_a_renamed_player_and_never_seats_one_twice(access):
    scorer = started(access)
    anna = scorer.game.players[A]
    first = scorer.correct(seats.substituting, A, "Eva")
    run(players.rename_player(access, anna.id, "Anna-Lena"))
    second = scorer.correct(seats.substituting, B, "Anna-Lena")
    with refused("already_seated"):
        scorer.take_back(first)
    scorer.take_back(second)
    scorer.take_back(first)
    assert (scorer.game.names, scorer.game.players[A].id) == (("Anna-Lena", "Björn", "Celina"), anna.id)


def test_totals_and_tallies_carry_over_to_one_more_player_even_from_above_the_barrel(access):
    scorer = started(access).save(
        A_MAKES_100, set_totals(Tallies(880, 2), Tallies(920, zeros=1), Tallies(write_offs=2))
    )
    old = scorer.game
    new = run(carry_over(access, old, as_it_stands(old).seated("Dag")))
    assert (new.names, new.table.mode, new.table.first_dealer) == ((*old.names, "Dag"), Mode.FOUR, B)
    assert list(as_it_stands(access.game(new.id)).starts.values()) == [
        Start(880, 2),
        Start(920, zeros=1),
        Start(10, write_offs=2),
        Start(),
    ]
    assert (scorer.game.details.set_aside, scorer.game.entries) == (True, old.entries)
    assert games.running_game(access) == new
    assert run(carry_over(access, old, as_it_stands(old).without("Anna"))) == new


def test_partners_who_part_each_take_the_pairs_total_and_the_golden_round_is_not_played_again(access):
    old = started(access, mode="pairs", golden_round=True).save(said(A, 120, None, 25, made=True)).game
    new = run(carry_over(access, old, as_it_stands(old).without(old.names[D])))
    assert (new.replay().position.totals, new.table.rules.golden_round) == ((240, 50, 240), False)


def test_nothing_is_carried_over_from_a_standing_that_has_changed_or_to_a_total_that_has_won(
    access, data_dir
):
    scorer = started(access)
    seen = scorer.game
    now, files = scorer.save(A_MAKES_100).game, files_in(data_dir)
    with refused("game_moved_on"):
        run(carry_over(access, seen, as_it_stands(seen).seated("Dag")))
    with refused("start_at_target"):
        run(carry_over(access, now, as_it_stands(now).seated("Dag").bringing("Dag", total=1000)))
    assert files_in(data_dir) == files


def test_new_partners_play_on_from_the_higher_total(access):
    lineup = as_it_stands(started(access, start=[100, 200, 300]).game).seated("Dag")
    assert replace(lineup, wished_mode=Mode.PAIRS).table().start == (Start(300), Start(200))
