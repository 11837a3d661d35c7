"""Drawing rounds for several tables."""

import shutil
from asyncio import run
from collections import Counter
from itertools import combinations

import pytest

from tests.app.scorer import files_in, refused
from tests.stats.games import totals_row
from tusen_scorer.app import play
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.games import summaries
from tusen_scorer.app.rounds import draw_round, last_round
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.scoring.rules import PRESETS

NAMES = [f"Player {number}" for number in range(41)]


def draw(access, count):
    run(draw_round(access, NAMES[:count], PRESETS["polish"], lambda number, table: f"{number}:{table}"))
    return last_round(access)


def finish(access, drawn):
    for game in drawn.games:
        row = totals_row(1000, *[500] * (len(game.players) - 1), final=True)
        run(play.save_entry(access, game.id, row, access.game(game.id).revision))


def test_each_table_gets_a_game_and_people_meet_others_in_the_next_round(access):
    finish(access, first := draw(access, 20))
    second = draw(access, 20)
    assert [game.details.title for game in second.games] == ["2:1", "2:2", "2:3", "2:4", "2:5"]
    assert {(game.mode, game.preset, game.state) for game in second.games} == {("four", "polish", "running")}
    met = Counter(
        two for game in [*first.games, *second.games] for two in combinations(sorted(game.names), 2)
    )
    assert set(met.values()) == {1}


def test_a_round_that_nobody_has_begun_is_replaced_when_someone_arrives(access):
    assert len(draw(access, 5).sitting_out) == 1
    again = draw(access, 7)
    assert (again.number, again.sitting_out) == (1, [])
    assert sorted(len(game.players) for game in summaries(access)) == [3, 4]


def test_two_phones_that_draw_at_once_make_the_same_games(access, data_dir, tmp_path):
    finish(access, draw(access, 10))
    other = ArchiveAccess(open_shared_archive(shutil.copytree(data_dir, tmp_path / "other")))
    here, there = ([(game.id, game.players) for game in draw(phone, 10).games] for phone in (access, other))
    assert here == there and len(here) == 3


@pytest.mark.parametrize("count", [2, 41])
def test_too_few_or_too_many_are_refused(access, data_dir, count):
    draw(access, 6)
    before = files_in(data_dir)
    with refused("draw_count"):
        draw(access, count)
    assert files_in(data_dir) == before


@pytest.mark.parametrize("stated", [7, [], {"games": 1}, {"games": [[]], "present": []}])
def test_a_round_in_a_shape_that_this_app_does_not_know_is_passed_over(access, stated):
    async def state():
        async with access.writing() as archive:
            archive.facts.record("setting", "round", stated)

    run(state())
    assert last_round(access).number == 0
