"""Two phones that go on from one game start the same next game, and no two different ones share an id."""

from asyncio import run
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from tests.app.scorer import Scorer, played, reopened
from tests.files import take_in
from tests.scoring.shorthand import set_totals
from tusen_scorer.app import games, players
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.formats.link import write_link
from tusen_scorer.hosts.data_folder import open_shared_archive


@pytest.fixture
def elsewhere(tmp_path):
    return ArchiveAccess(open_shared_archive(tmp_path / "elsewhere"))


@pytest.fixture
def game(access, elsewhere):
    game = played(access).game
    take_in(elsewhere, write_link(game))
    return game


def go_on(access, game, names=None, **table):
    lineup = games.same_table(access.game(game.id))
    seated = replace(lineup.table(), **table)
    return run(games.start_game(reopened(access), names or lineup.names, seated, after=game.id))


def test_two_phones_start_the_same_game_though_one_has_renamed_a_player(access, elsewhere, game):
    run(players.rename_player(elsewhere, elsewhere.archive.roster.named("Anna").id, "Annie"))
    assert go_on(access, game).id == go_on(elsewhere, game).id != game.id


def test_another_table_is_another_game(access, game):
    tables = [{}, {"names": ["Anna", "Björn", "Dan"]}, {"names": game.names[::-1]}, {"first_dealer": 2}]
    assert len({go_on(access, game, **table).id for table in tables}) == len(tables)


def test_the_next_game_is_given_while_it_runs_and_never_overwritten(access, game):
    first = go_on(access, game)
    assert go_on(access, game).id == first.id
    Scorer(access, first.id).save(set_totals(1000, 5, 10, final=True))
    second = go_on(access, game)
    run(games.delete_game(access, second.id))
    assert len({first.id, second.id, go_on(access, game).id}) == 3
    assert len(access.game(first.id).entries) == 1


@pytest.mark.parametrize("hours", [1, 48])
def test_a_phone_that_goes_on_later_starts_another_game(access, elsewhere, game, monkeypatch, hours):
    first = go_on(access, game)
    later = datetime.fromisoformat(first.details.started) + timedelta(hours=hours)
    monkeypatch.setattr(games, "now", later.isoformat)
    assert go_on(elsewhere, game).id != first.id
