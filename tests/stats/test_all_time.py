from dataclasses import replace

from tests.examples import evening
from tests.scoring.shorthand import table
from tests.stats.games import game_of, result, said, summary_of, totals_row
from tusen_scorer.stats.records import records_of


def records(*oldest_first):
    return {
        each.feat.value: (each.value, " ".join(player.name for player in each.holders), each.game.id)
        for each in records_of([summary_of(game) for game in oldest_first[::-1]])
    }


def test_the_records_of_one_game():
    game = replace(evening(), id="a")
    assert records(game) == {
        "highest_bid": (195, "Celina", "a"),
        "quickest_win": (21, "Celina", "a"),
        "longest_game": (21, "Celina", "a"),
        "widest_win": (215, "Celina", "a"),
        "biggest_comeback": (360, "Celina", "a"),
        "lowest_total": (175, "Anna", "a"),
    }


def test_results_set_records_and_one_that_is_only_equalled_stays():
    assert records(
        result("Anna Bo Cia", 1000, 400, -60, title="a", started="2019-04-20"),
        result("Anna Bo Cia", 1000, 900, 0, title="b", started="2019-04-20"),
        result("Bo Dan Cia", 1000, 400, -60, title="c", started="2019-04-27"),
        result("Anna Cia Bo Dan", 1000, 880, title="d", started="2019-04-27"),
    ) == {
        "wins_in_a_row": (3, "Anna", "d"),
        "wins_in_an_evening": (2, "Anna", "b"),
        "widest_win": (600, "Anna", "a"),
        "lowest_total": (-60, "Cia", "a"),
    }


def test_a_game_that_was_not_dealt_from_nothing_to_the_end_is_no_quickest_win():
    ended = game_of("Anna Bo Cia", [said(), totals_row(final=True)])
    from_paper = replace(game_of("Anna Bo Cia", [said(bid=120)]), table=table(start=[880]))
    assert all(summary_of(game).winners for game in (ended, from_paper))
    assert not {"quickest_win", "longest_game"} & set(records(ended, from_paper))


def test_an_unfinished_game_can_hold_the_highest_bid_and_nothing_else():
    game = game_of("Anna Bo Cia", [said(bid=200), said(bid=300, made=False)], title="a")
    assert records(game) == {"highest_bid": (200, "Anna", "a")}
    assert records() == {}
