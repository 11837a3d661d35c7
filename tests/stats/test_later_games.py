"""Pairs, deals as said, rows of totals and substitutes in the statistics."""

from collections import Counter
from statistics import mean

import pytest

from tests.examples import NAMES, random_game
from tests.scoring.shorthand import REST, A, B, C, D, adjust, deal, said, set_totals, write_off
from tests.stats.games import game_of, result, summary_of, totals_row
from tusen_scorer.game.change import Act, Change, Occupant
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.entries import Deal, Redeal, Reseating, SaidDeal
from tusen_scorer.stats.careers import partnerships, standings
from tusen_scorer.stats.standings import RankBy, placings


def careers_of(*oldest_first):
    return {each.player.name: each for each in standings([summary_of(game) for game in oldest_first[::-1]])}


def column(careers, figure):
    return {name: getattr(career, figure) for name, career in careers.items()}


def test_a_deal_as_said_counts_for_all_but_the_marriages():
    entries = [
        deal(A, 120, REST, 20, 30, hearts=A),
        said(A, 140, None, 100, 0, made=False),
        said(B, 100, 2, None, 45, made=True),
    ]
    careers = careers_of(game_of("Anna Bo Cia", entries))
    anna = careers["Anna"]
    assert (anna.bids, anna.bids_made, anna.mean_bid, anna.best_bid) == (2, 1, 130, 120)
    assert (anna.marriages, anna.counted, anna.played) == (1, 1, 3)
    assert column(careers, "points_as_defender") == {"Anna": 2, "Bo": 60, "Cia": 25}
    assert column(careers, "zeros") == {"Anna": 0, "Bo": 0, "Cia": 1}


def test_only_what_was_played_or_written_off_before_the_win_is_a_deal():
    made = said(A, 100, None, 20, 20, made=True)
    others = [Redeal(), adjust(B, 5), set_totals(300, None, None), Reseating(order=(0, 2, 1))]
    game = summary_of(
        game_of("Anna Bo Cia", [made, *others, write_off(B), set_totals(1000, None, None), made])
    )
    assert (game.deals, game.entries, game.totals_only) == (2, 8, False)
    assert game.figures[A].made == (100,)


def test_a_game_of_totals_counts_as_a_result_and_for_no_figure_about_deals():
    running_totals = game_of("Anna Bo Cia", [totals_row(300, 880, 0), totals_row(400, 1000, -60)])
    dealt = game_of("Anna Bo Cia", [said(B, 100, 20, None, 20, made=True)])
    careers = careers_of(result("Anna Bo Cia", 1000, 500, 200), running_totals, dealt)
    bo = careers["Bo"]
    assert (bo.games, bo.finished, bo.wins, bo.points, bo.rating) == (3, 2, 1, 1500, 1016)
    assert (bo.totals_only_games, bo.bidding_games, bo.bids, bo.barrels, bo.barrels_won) == (2, 1, 1, 0, 0)
    assert [(met.games, met.ahead, met.behind) for met in bo.head_to_head.values()] == [(2, 1, 1), (2, 2, 0)]


def test_a_game_ended_early_is_won_by_the_leader_or_by_whoever_is_named():
    named = game_of("Anna Bo Cia", [totals_row(700, 400, 100, final=True, winner=B)])
    assert column(careers_of(named), "rating") == {"Bo": 1016, "Anna": 1000, "Cia": 984}
    assert column(careers_of(result("Anna Bo Cia", 700, 700, 100)), "wins") == {"Anna": 1, "Bo": 1, "Cia": 0}


PAIRS = game_of(
    "Anna Bo Cia Dan",
    [
        deal(C, 120, REST, 20, hearts=A),
        said(A, 100, None, 0, made=False),
        write_off(D),
        said(D, 110, 40, None, made=True),
        totals_row(1000, 300),
    ],
    pairs=True,
)


def test_in_pairs_a_win_is_each_partners_and_a_bid_its_declarers():
    careers = careers_of(PAIRS)
    assert column(careers, "wins") == {"Anna": 1, "Cia": 1, "Bo": 0, "Dan": 0}
    assert column(careers, "points") == {"Anna": 1000, "Cia": 1000, "Bo": 300, "Dan": 300}
    assert column(careers, "bids") == {"Anna": 1, "Cia": 1, "Bo": 0, "Dan": 1}
    assert column(careers, "best_bid") == {"Anna": None, "Cia": 120, "Bo": None, "Dan": 110}
    assert column(careers, "write_offs") == {"Anna": 0, "Cia": 0, "Bo": 0, "Dan": 1}
    assert column(careers, "points_as_defender") == {"Anna": 40, "Cia": 40, "Bo": 10, "Dan": 10}
    assert column(careers, "marriages") == {"Anna": 1, "Cia": 1, "Bo": 0, "Dan": 0}


def test_a_pair_is_rated_as_its_mean():
    careers = careers_of(result("Anna Bo Cia", 1000, 500, 200), result("Anna Cia Bo Dan", 400, 1000))
    moved = 32 * (1 - 1 / (1 + 10 ** ((1008 - 992) / 400)))
    assert {name: each.ratings[-1] for name, each in careers.items()} == pytest.approx(
        {"Anna": 1016 - moved, "Bo": 1000 - moved, "Cia": 984 + moved, "Dan": 1000 + moved}
    )


def test_partners_are_not_opponents_in_head_to_head():
    assert list(careers_of(PAIRS)["Anna"].head_to_head) == ["Bo", "Dan"]
    anna = careers_of(PAIRS, result("Anna Cia Bo Dan", 400, 1000))["Anna"]
    met = {name: (each.games, each.wins, each.other_wins) for name, each in anna.head_to_head.items()}
    assert met == {"Bo": (1, 1, 0), "Dan": (2, 1, 1), "Cia": (1, 0, 1)}


def test_a_partnership_is_two_players_in_whichever_seats():
    unfinished = game_of("Anna Bo Cia Dan", [said(A, 100, None, 5, made=True)], pairs=True)
    games = [PAIRS, result("Dan Cia Bo Anna", 200, 1010), result("Anna Cia Bo Dan", 1000, 900), unfinished]
    pairs = partnerships(map(summary_of, [*games, result("Anna Bo Cia Dan", 1000, 1, 2, 3)]))
    assert [(each.name, each.games, each.wins, each.points, each.bids, each.bids_made) for each in pairs] == [
        ("Anna & Cia", 2, 2, 2010, 2, 1),
        ("Anna & Bo", 1, 1, 1000, 0, 0),
        ("Cia & Dan", 1, 0, 900, 0, 0),
        ("Bo & Dan", 2, 0, 500, 1, 1),
    ]


def test_the_whole_game_counts_for_whoever_holds_the_seat():
    game = game_of("Anna Bo Cia", [said(B, 150, 20, None, 20, made=True)])
    change = Change(Act.SEAT, Occupant(B, game.players[B]), Occupant(B, Player("Eva", "Eva")))
    careers = careers_of(game.changed([change]).with_entries([totals_row(100, 1000, 200)]))
    assert column(careers, "wins") == {"Eva": 1, "Cia": 0, "Anna": 0}
    assert careers["Eva"].best_bid == 150


def test_random_games_of_every_kind_agree_with_a_separate_count():
    names = [*NAMES, "Ewa"] * 2
    games = [random_game(seed, 30, names=names[seed % 5 :], later=True) for seed in range(120)]
    wins, points, bids, marriages = Counter(), Counter(), Counter(), Counter()
    for game in games:
        replay, sides = game.replay(), game.table.mode.sides
        for seat, name in enumerate(game.names):
            wins[name] += seat % sides in replay.position.winners
            points[name] += replay.position.totals[seat % sides] * bool(replay.position.winners)
            for entry in (row.entry for row in replay.rows if not row.before.winners):
                bids[name] += isinstance(entry, Deal | SaidDeal) and entry.declarer == seat
                if isinstance(entry, Deal):
                    marriages[name] += sum(owner == seat % sides for _, owner in entry.marriages)
    careers = careers_of(*games)
    figures = [column(careers, figure) for figure in ("wins", "points", "bids", "marriages")]
    assert figures == [wins, points, bids, marriages]
    assert mean(each.ratings[-1] for each in careers.values()) == pytest.approx(1000)
    placed = placings(careers.values(), RankBy.WINS)
    assert [(career.wins, career.points) for _, career in placed] == sorted(
        ((wins[name], points[name]) for name in wins), reverse=True
    )
