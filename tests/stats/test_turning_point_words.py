import pytest

from tests.scoring.shorthand import A, B, C, adjust, said
from tests.stats.games import game_of, totals_row
from tusen_scorer.stats.race import turning_point
from tusen_scorer.text.entries import winners_text
from tusen_scorer.text.statistics import happenings, turn_text
from tusen_scorer.text.translator import translator

T = translator("en")
BO_AHEAD = said(B, 100, 20, None, 20, made=True)
BO_FAILS = said(B, 125, 40, None, 10, made=False)
END = totals_row(final=True)


def words(game):
    replay = game.replay()
    turn = turning_point(replay)
    return [turn_text(T, turn, replay, game.names), *happenings(T, turn.row, game.names)]


def test_the_turning_point_says_how_the_bid_went_and_what_it_did():
    assert words(game_of("Anna Bo Cia", [BO_AHEAD, BO_FAILS, END])) == [
        "In deal 2, Anna takes the lead for good, after trailing by as much as 80.",
        "Bo fails 125",
        "Anna +40 · Bo −125 · Cia +10",
    ]


def test_it_is_called_a_row_where_the_deals_are_fewer_than_its_number():
    assert words(game_of("Anna Bo Cia", [BO_AHEAD, adjust(A, 5), BO_FAILS, END]))[0].startswith(
        "In row 3, Anna"
    )
    assert words(game_of("Anna Bo", [totals_row(50, 0), totals_row(1000, 300)])) == [
        "Anna is never behind, and pulls away the most in row 2.",
        "Anna +950 · Bo +300",
    ]


def test_a_pair_is_spoken_of_as_one_and_its_declarer_by_name():
    assert words(game_of("Anna Bo Cia Dan", [said(C, 880, None, 5, made=True), END], pairs=True)) == [
        "The pair Anna & Cia is never behind, and pulls away the most in deal 1.",
        "Cia makes 880",
        "The pair Anna & Cia is on the barrel",
        "Anna & Cia +880 · Bo & Dan +5",
    ]


@pytest.mark.parametrize(
    ("pairs", "winners", "said"),
    [
        (False, [1], "Bo wins"),
        (True, [1], "Bo & Dan win"),
        (True, [0, 1], "Anna & Cia, Bo & Dan share the win"),
    ],
)
def test_who_won(pairs, winners, said):
    assert winners_text(T, game_of("Anna Bo Cia Dan", [], pairs=pairs).names, winners) == said
