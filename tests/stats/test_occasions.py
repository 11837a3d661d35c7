from datetime import date

import pytest

from tests.stats.games import result, summary_of
from tusen_scorer.stats.evenings import evening_periods, up_to_date, weekend_periods
from tusen_scorer.stats.search import Period, find
from tusen_scorer.stats.seasons import Season
from tusen_scorer.text.statistics import period_text
from tusen_scorer.text.translator import translator

STARTS = {
    "thursday": "2026-03-12T23:00:00+01:00",
    "thursday night": "2026-03-13T00:30:00+01:00",
    "friday": "2026-03-13T19:00:00+01:00",
    "sunday": "2026-03-15T22:00:00+01:00",
    "sunday night": "2026-03-16T01:00:00+01:00",
    "next saturday": "2026-03-21",
}
GAMES = [summary_of(result("Anna Bo", 1000, 0, title=name, started=at)) for name, at in STARTS.items()][::-1]


def held(periods):
    return [
        (each.first.day, each.last.day, [game.id for game in find(GAMES, period=each)]) for each in periods
    ]


def test_midnight_cuts_neither_an_evening_nor_a_weekend():
    assert held(evening_periods(GAMES)) == [
        (21, 21, ["next saturday"]),
        (15, 15, ["sunday night", "sunday"]),
        (13, 13, ["friday"]),
        (12, 12, ["thursday night", "thursday"]),
    ]
    assert held(weekend_periods(GAMES)) == [
        (20, 22, ["next saturday"]),
        (13, 15, ["sunday night", "sunday", "friday"]),
    ]


@pytest.mark.parametrize("periods", [evening_periods, weekend_periods])
def test_a_chosen_occasion_takes_in_the_games_played_since(periods):
    chosen = periods(GAMES[2:])[0]
    assert up_to_date(chosen, GAMES).games - chosen.games == {"sunday night"}


def test_the_last_weekend_of_the_calendar():
    last = summary_of(result("Anna Bo", 1000, 0, started="9999-12-31"))
    assert [each[:2] for each in weekend_periods([last])] == [(date.max, date.max)]


@pytest.mark.parametrize(
    ("period", "words"),
    [
        (Period(), "All time"),
        (Season(2019).period, "2019"),
        (Period(date(2026, 3, 3), date(2026, 4, 1)), "Last 30 days"),
        (Period(date(2026, 3, 14), date(2026, 3, 14)), "Sat 14 Mar 2026"),
        (Period(date(2026, 2, 27), date(2026, 3, 1)), "27 Feb 2026 – 1 Mar 2026"),
        (Period(last=date(2026, 3, 1)), "… – 1 Mar 2026"),
    ],
)
def test_what_a_period_is_called(period, words):
    assert period_text(translator("en"), period, date(2026, 4, 1)) == words
