from dataclasses import replace
from datetime import date

import pytest

from tests.examples import evening, random_game
from tests.stats.games import game_of, summary_of
from tusen_scorer.game.change import Details
from tusen_scorer.stats.search import Period, find
from tusen_scorer.stats.seasons import Season, games_by_season
from tusen_scorer.stats.summary import summarise


def listed(game_id, game, **details):
    return summarise(replace(game, id=game_id, details=Details(**details)), game.replay())


GAMES = [
    listed("cabin", evening(), title="Natten i stugan", started="2026-01-01T00:10:00+14:00"),
    listed(
        "train",
        random_game(1, 0, names=["Michał", "Дмитро", "Bo", "Cy"]),
        started="2025-12-31T23:50:00-10:00",
    ),
    listed("undated", random_game(1, 0), note="Power cut", set_aside=True)._replace(notes="Exposed a card"),
]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ({"words": "  "}, ["cabin", "train", "undated"]),
        ({"words": "BJORN"}, ["cabin", "undated"]),
        ({"words": "stugan björn"}, ["cabin"]),
        ({"words": "michal дмитро"}, ["train"]),
        ({"words": "power"}, ["undated"]),
        ({"words": "exposed"}, ["undated"]),
        ({"words": ".*"}, []),
        ({"state": "running"}, ["train"]),
        ({"state": "finished"}, ["cabin"]),
        ({"state": "set_aside", "words": "anna"}, ["undated"]),
        ({"period": Season(2026).period}, ["cabin"]),
        ({"period": Period(last=date(2025, 12, 31))}, ["train"]),
        ({"period": Period.last_days(30, date(2026, 1, 30))}, ["cabin"]),
        ({"period": Period.last_days(30, date(2026, 1, 31))}, []),
    ],
)
def test_finding(search, found):
    assert [each.id for each in find(GAMES, **search)] == found


def test_years_are_those_where_the_games_were_played():
    assert [season.year for season in games_by_season(GAMES, 1)] == [2026, 2025]


@pytest.mark.parametrize(
    ("words", "found"),
    [("anna", "acd"), ("ann", "abcd"), ("johanna", "b"), ("hanna", ""), ("annab", "b"), ("lena", "c")],
)
def test_a_name_finds_no_other_that_holds_it(words, found):
    tables = {"a": "Anna Bo", "b": "Johanna Annabel", "c": "Anna-Lena Bo", "d": "Bo Cia", "e": "Bo Dan"}
    games = [summary_of(game_of(names, [], title=name)) for name, names in tables.items()]
    games[3] = games[3]._replace(notes="Anna watched")
    assert "".join(each.id for each in find(games, words)) == found


def test_a_day_in_the_future_is_not_among_the_last_30():
    assert not find(GAMES, period=Period.last_days(30, date(2025, 12, 30)))
