"""Who plays the next game of an evening, and that a table goes on to only one."""

import asyncio
from asyncio import run
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

import pytest

from tests.app.scorer import Scorer, refused, rematch, reopened, started
from tests.scoring.shorthand import A_MAKES_100, set_totals
from tests.stats.games import game_of
from tests.ui.past import stored
from tusen_scorer.app import games
from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.next_game import (
    everyone_present,
    games_so_far,
    proposed_lineup,
    start_next_game,
    with_present,
)
from tusen_scorer.scoring.refusal import Refusal

DOZEN = [f"P{number}" for number in range(12)]


@pytest.fixture(autouse=True)
def games_a_minute_apart(monkeypatch):
    times = (datetime.now().astimezone() + timedelta(minutes=minute - 30) for minute in count())
    monkeypatch.setattr(games, "now", lambda: next(times).isoformat())


def won(access, game):
    """The first seat wins, and the later a seat the higher its total."""
    totals = [1000, *(100 * side for side in game.table.sides[1:])]
    return Scorer(access, game.id).save(set_totals(*totals)).game


def gone_on(access, game, present=None):
    present = present or everyone_present(access, game)
    lineup = proposed_lineup(game, games_so_far(access, game), present)
    return won(access, run(start_next_game(access, game, lineup, present)))


def test_those_who_sat_out_take_the_seats_of_the_losers(access):
    first = won(access, started(access).game)
    second = gone_on(access, first, [*first.names, "Dag"])
    assert (second.names, second.table.first_dealer) == (("Anna", "Dag", "Celina"), 1)
    assert gone_on(access, second).names == ("Anna", "Dag", "Björn")


@pytest.mark.parametrize(("mode", "seats"), [("three", 3), ("pairs", 4), ("auction", 2)])
@pytest.mark.parametrize("people", [5, 12])
def test_everyone_plays_equally_often_even_across_restarts(access, mode, seats, people):
    played = [won(access, started(access, DOZEN[:seats], mode=mode).game)]
    played.append(gone_on(access, played[0], DOZEN[:people]))
    while len(played) < people:
        played.append(gone_on(reopened(access), played[-1]))
    turns = Counter(name for game in played for name in game.names)
    assert len(turns) == people
    assert max(turns.values()) - min(turns.values()) <= 1


def test_someone_who_has_gone_home_is_not_proposed_again(access):
    first = won(access, started(access).game)
    second = gone_on(access, first, ["Anna", "Celina", "Dag", "Eva"])
    third = run(rematch(access, second))
    assert set(everyone_present(access, third)) == {"Anna", "Celina", "Dag", "Eva"}


def test_games_begun_by_hand_count_and_another_evenings_do_not(access):
    run(games.describe(access, started(access, ["Anna", "Old"], mode="draw").id, started="2019-07-01"))
    won(access, started(access, ["Dag", "Anna"], mode="draw").game)
    assert everyone_present(access, won(access, started(access).game)) == ("Anna", "Björn", "Celina", "Dag")


def test_another_tables_players_are_not_proposed(access):
    won(access, started(access, ["Dag", "Eva", "Finn"]).game)
    ours = won(access, started(access).game)
    won(access, started(access, ["Gun", "Hans", "Ida"]).game)
    assert everyone_present(access, ours) == ours.names
    assert [summary.id for summary in games_so_far(access, ours)] == [ours.id]


def test_those_who_have_moved_to_another_table_are_not_proposed(access):
    def at(hour, names):
        start, end = (f"2026-03-13T{hour}:{minute}:00+01:00" for minute in ("00", "50"))
        deal = replace(A_MAKES_100, time=end)
        return game_of(names, [deal, set_totals(1000, 0, 0)], start, title=names.replace(" ", ""))

    run(stored(access, at(19, "A B C"), at(19, "D E F"), at(20, "A B D"), at(20, "C E F")))
    assert everyone_present(access, access.game("ABD")) == ("A", "B", "D")


@pytest.mark.parametrize(("present", "code"), [(DOZEN, "too_many_present"), (["EVA"], "name_twice")])
def test_an_evening_has_a_dozen_distinct_names_at_most(present, code):
    with refused(code):
        with_present(present, "Eva")


def test_two_phones_that_go_on_at_once_get_one_game(access):
    old = won(access, started(access).game)
    lineup = games.same_table(old).seated("Dag")

    async def all_at_once():
        return await asyncio.gather(
            rematch(access, old),
            rematch(access, old),
            start_next_game(access, old, lineup, lineup.names),
        )

    (new_id,) = {game.id for game in run(all_at_once())}
    assert (access.shared.next_games, len(games.summaries(access))) == ({old.id: new_id}, 2)


def test_a_next_game_that_is_over_or_deleted_does_not_stand_in_the_way(access):
    old = won(access, started(access).game)
    finished = won(access, run(rematch(access, old)))
    deleted = run(rematch(access, old))
    run(games.delete_game(access, deleted.id))
    assert len({finished.id, deleted.id, run(rematch(access, old)).id}) == 3


def test_a_next_game_that_could_not_be_stored_is_not_followed(access):
    async def flush():
        raise Refusal("storage_full")

    full = SharedArchive(access.shared.archive, flush)
    with refused("storage_full"):
        run(rematch(ArchiveAccess(full), started(access).game))
    assert full.next_games == {}
