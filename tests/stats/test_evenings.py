from dataclasses import replace
from datetime import date

import pytest

from tests.stats.games import game_of, result, said, summary_of, totals_row
from tusen_scorer.game.change import Act, Change
from tusen_scorer.stats.evenings import evening_of, evenings_of


def at(day, clock):
    return f"2026-03-{day}T{clock}:00+01:00"


def played(title, started, *deals):
    return game_of("Anna Bo Cia", [said(time) for time in deals], started, title=title)


def listed(*games):
    return sorted(map(summary_of, games), key=lambda each: each.age, reverse=True)


def grouped(*games):
    """Each evening's day of the month, and its games' titles."""
    return [
        (each.day and each.day.day, "".join(game.id for game in each.games))
        for each in evenings_of(listed(*games))
    ]


def test_the_break_is_counted_from_the_last_deal_and_midnight_ends_nothing():
    assert grouped(
        played("a", at(13, "09:00"), at(13, "10:00")),
        played("b", at(13, "14:01"), at(13, "17:00"), at(13, "20:30")),
        played("c", at(14, "00:30")),
        played("d", at(14, "19:00")),
    ) == [(14, "d"), (13, "cb"), (13, "a")]


def test_a_long_game_at_another_table_holds_the_evening_together():
    long = played("a", at(13, "12:00"), at(13, "15:00"), at(13, "18:00"))
    assert grouped(long, played("b", at(13, "12:30")), played("c", at(13, "21:00"))) == [(13, "cba")]


def test_a_game_taken_up_days_later_belongs_to_that_evening_and_joins_no_two():
    taken_up = played("b", at(13, "21:00"), at(13, "21:10"), at(20, "19:00"), at(20, "19:30"))
    others = played("a", at(13, "19:00")), played("c", at(16, "19:00")), played("d", at(20, "20:00"))
    assert grouped(taken_up, *others) == [(20, "db"), (16, "c"), (13, "a")]


@pytest.mark.parametrize("saved", [at(13, "19:10"), ""], ids=["played", "imported"])
def test_retyping_a_deal_or_ending_the_game_next_day_moves_nothing(saved):
    game = played("a", at(13, "19:00"), saved)
    entry, morning = game.entries[0], at(14, "10:00")
    retyped = game.changed(
        [
            Change(Act.UNDO, entry, None, time=morning),
            Change(Act.ADD, None, replace(entry, bid=120, time=morning), time=morning),
        ]
    )
    assert grouped(retyped.with_entries([totals_row(5, 0, 0, final=True, time=morning)])) == [(13, "a")]


def test_a_game_that_was_given_another_date_lies_there():
    game = played("a", at(20, "19:00"), at(20, "19:10"))
    moved = game.changed([Change(Act.DETAILS, game.details, game.details._replace(started=at(13, "19:00")))])
    assert grouped(moved, played("b", at(13, "21:00")), played("c", at(20, "19:30"))) == [
        (20, "c"),
        (13, "ba"),
    ]


def test_games_dated_only_by_day_keep_to_their_day():
    assert grouped(
        played("a", at(13, "23:00")),
        played("b", "2026-03-14"),
        played("c", "2026-03-14T00:00:00"),
        played("d", "2026-03-15"),
        played("e", at(15, "19:00")),
        played("f", ""),
        played("g", ""),
    ) == [(15, "ed"), (14, "cb"), (13, "a"), (None, "g"), (None, "f")]


def test_the_standings_go_by_wins_and_then_points():
    games = listed(
        result("Anna Bo Cia", 1000, 700, -100, started=at(14, "18:00")),
        result("Dan Bo Cia", 1000, 900, 300, started=at(14, "19:00")),
        result("Anna Cia Dan Bo", 200, 1000, started=at(14, "20:00")),
        game_of("Eva Bo Cia", [said()], at(14, "21:00"), title="running"),
    )
    evening = evening_of(games, "running")
    assert (evening.day, evening.finished) == (date(2026, 3, 14), 3)
    assert [each.name for each in evening.players] == ["Anna", "Bo", "Cia", "Dan", "Eva"]
    assert [
        (place, one.player.name, one.finished, one.wins, one.points) for place, one in evening.standings
    ] == [
        (1, "Bo", 3, 1, 2600),
        (2, "Anna", 2, 1, 1200),
        (2, "Cia", 3, 1, 1200),
        (2, "Dan", 2, 1, 1200),
    ]
    assert evening_of(games, "gone") is None
