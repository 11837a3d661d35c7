"""`format-1` is an archive in version 1 of the format. Every later app must open it, so never edit it."""

import shutil
from pathlib import Path

import pytest

from tests.app.scorer import Scorer, files_in
from tests.scoring.shorthand import A, B, D, adjust
from tusen_scorer.app import games, play, players, settings
from tusen_scorer.game.change import Act
from tusen_scorer.game.log import corrected
from tusen_scorer.pad.draft import Draft
from tusen_scorer.scoring.rules import PRESETS

STORED = Path(__file__).parent / "format-1"


@pytest.fixture(autouse=True)
def old_archive(data_dir):
    shutil.copytree(STORED, data_dir)


def test_every_game_player_and_setting_opens_and_nothing_is_rewritten(access, data_dir):
    listed = games.summaries(access) + games.deleted_games(access)
    assert [(each.details.title, each.state, each.names, each.totals) for each in listed] == [
        ("Every change", "running", ("Anna", "Björn", "Celina", "Дмитро"), (0, 600, -275, 90)),
        ("On the train", "set_aside", ("Anna", "Ewa Ż"), (110, 70)),
        ("The evening", "finished", ("Celina", "Anna", "Björn"), (1000, 175, 785)),
        ("Deleted", "running", ("Ewa Ż", "Bjorn"), (20, 100)),
    ]
    assert len(players.known_players(access)) == 6
    stored = settings.settings(access)
    assert stored.saved_rules["Cabin"].differences(PRESETS["polish"]) == {"target": 1001}
    assert stored.last_rules.ace_marriage and stored.last_backup
    assert (games.troubles(access), files_in(data_dir)) == ([], files_in(STORED))


def test_the_running_game_has_its_log_and_draft_and_can_go_on(access):
    game = games.running_game(access)
    assert {change.act for change in game.changes} == set(Act) - {Act.SEAT, Act.START, Act.CHOOSE}
    assert (game.details.note, game.entries[0].note, len(corrected(game))) == ("Дождь", "Unseen", 2)
    assert game.table.rules.differences(PRESETS["russian"]) == {"rounding": "ten", "ace_marriage": True}
    assert play.kept_draft(access, game) == Draft(
        "0123456789abcdef",
        game.revision,
        player=B,
        bid=125,
        bidding=False,
        typed=((A, "23"),),
        cursor=D,
        marriages=(("hearts", B),),
        talon=("AH",),
    )
    assert Scorer(access, game.id).save(adjust(A, 5)).restarted().totals == (5, 600, -275, 90)
