import asyncio
import os
import subprocess
import sys
from datetime import date, datetime
from random import Random
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.browser.harness import free_port
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.games import running_game, summaries
from tusen_scorer.game.log import corrected
from tusen_scorer.game.stamps import moment
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.hosts.example_games import (
    as_said,
    example_game,
    example_games,
    example_seasons,
    store_games,
)
from tusen_scorer.scoring.checks import check_entries
from tusen_scorer.scoring.entries import Deal, SaidDeal, unstamped
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.stats.evenings import evenings_of
from tusen_scorer.stats.seasons import games_by_season
from tusen_scorer.stats.summary import summarise
from tusen_scorer.text.translator import translator

NOW = datetime(2026, 6, 1, 9, 30)


def test_the_two_seasons_look_like_real_play():
    games = example_seasons(translator("en"), NOW)
    listed = [summarise(game, game.replay()) for game in games]
    assert {game.table.mode for game in games} == set(Mode)
    assert [season.name for season in games_by_season(listed, 1)] == ["2026", "2025"]
    assert [each.state for each in listed if not each.winners] == ["set_aside", "running"]
    assert sum(bool(corrected(game)) for game in games) == 1
    for game in games:
        check_entries(game.table, game.entries)
        assert not any(row.flags for row in game.replay().rows)
        assert all(0 < NOW.timestamp() - moment(each.time) < 2 * 366 * 86400 for each in game.changes)
    made, failed = (sum(len(seat[side]) for each in listed for seat in each.figures) for side in (0, 1))
    assert 0.55 < made / (made + failed) < 0.85


def test_the_last_evening_has_two_tables_pairs_and_deals_as_said(access):
    games = example_seasons(translator("en"), NOW)
    asyncio.run(store_games(access, games))
    evening = max(evenings_of(summaries(access)), key=lambda each: len(each.games))
    assert (evening.day, evening.finished, len(evening.players)) == (date(2026, 5, 30), 5, 6)
    played = [access.game(each.id) for each in evening.games]
    assert [game.table.mode for game in played] == [Mode.PAIRS] + [Mode.THREE] * 4
    assert len({game.details.started for game in played}) == 3
    kinds = {type(entry) for game in played for entry in game.entries}
    assert SaidDeal in kinds and Deal not in kinds


@pytest.mark.parametrize("mode", [Mode.THREE, Mode.AUCTION, Mode.PAIRS])
def test_a_game_as_said_has_the_totals_of_the_counted_one(mode):
    game = example_game(Random(1), mode, NOW)
    rows = game.replay().rows
    said = game.opened().with_entries([as_said(game.table, row) for row in rows])
    check_entries(game.table, game.entries)
    assert [row.after.totals for row in said.replay().rows] == [row.after.totals for row in rows]


def test_a_seed_gives_the_same_games():
    def played(seed):
        return [(game.names, *map(unstamped, game.entries)) for game in example_games(5, NOW, seed)]

    assert played(1) == played(1) != played(2)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process with no signal")
def test_the_demo_opens_on_the_list_and_leaves_nothing_behind(tmp_path, data_dir):
    (scratch := tmp_path / "scratch").mkdir()
    port = free_port()
    command = [sys.executable, "-m", "tusen_scorer", "demo", "--no-open", "--port", str(port), "--lang", "en"]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            assert any(str(port) in line for line in demo.stdout)
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}", timeout=40) as page:
                assert page.status == 200
            (folder,) = scratch.glob("tusen-demo-*")
            access = ArchiveAccess(open_shared_archive(folder))
            assert (len(summaries(access)), running_game(access)) == (
                len(example_seasons(translator("en"), datetime.now())),
                None,
            )
        finally:
            demo.terminate()
    assert demo.returncode == 0
    assert not folder.exists()
    assert not data_dir.exists()
