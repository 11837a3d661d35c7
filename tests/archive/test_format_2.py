"""`format-2` is an archive with what version 2 brought. Every later app must open it, so never edit it."""

import shutil
from pathlib import Path

import pytest

from tests.app.scorer import Scorer, files_in
from tests.scoring.shorthand import A, adjust
from tusen_scorer.app import games, players, settings
from tusen_scorer.game.change import Act
from tusen_scorer.game.merging import merge, other_versions
from tusen_scorer.scoring.entries import Reseating

STORED = Path(__file__).parent / "format-2"


@pytest.fixture(autouse=True)
def old_archive(data_dir):
    shutil.copytree(STORED, data_dir)


def titled(access, title):
    return next(access.game(each.id) for each in games.summaries(access) if each.details.title == title)


def test_every_game_player_and_setting_opens_and_nothing_is_rewritten(access, data_dir):
    listed = {each.details.title: (each.format, each.totals) for each in games.summaries(access)}
    assert {title: each for title, each in listed.items() if not title.startswith("Rule ")} == {
        "Evening": (1, (1000, 175, 785)),
        "Among four": (1, (100, 10, 10, 90)),
        "Two versions": (1, (230, 130, 40)),
        "Pairs": (2, (120, 40, 120, 40)),
        "As said": (2, (120, 25, 35)),
        "Totals": (2, (1000, 415, -60)),
        "Undone totals": (2, (100, 10, 10)),
        "Other talon card": (2, (100, 10, 10, 50)),
        "Reseated": (2, (100, 10, 10)),
        "Substitute": (2, (100, 10, 10)),
        "From paper": (2, (200, 0, 0)),
    }
    assert [each for title, each in listed.items() if title.startswith("Rule ")] == [(2, (0, 0, 0))] * 6
    assert sorted(each.mode for each in games.deleted_games(access)) == ["draw", "pairs"]
    assert {each.name for each in players.known_players(access)} == {
        "Annie",
        "Björn",
        "Celina",
        "Дмитро",
        "Eva",
    }
    spellings = {name: each.name for name, each in access.archive.roster.spellings().items()}
    assert spellings == {"Bjorn": "Björn", "Anna": "Annie"}
    assert settings.settings(access).saved_rules["Cabin"].format == 2
    assert access.archive.deletions.read() == {"fedcba9876543210"}
    assert (games.troubles(access), files_in(data_dir)) == ([], files_in(STORED))


def test_the_logs_and_drafts_are_whole(access):
    assert titled(access, "Substitute").names == ("Annie", "Eva", "Celina")
    assert Act.START in {change.act for change in titled(access, "From paper").changes}
    assert isinstance(titled(access, "Reseated").entries[-1], Reseating)
    assert access.archive.drafts.read(titled(access, "Among four").id).said
    assert len(access.archive.drafts.read_all(titled(access, "Two versions").id)) == 2


def test_a_merged_log_means_what_it_did_and_can_go_on(access):
    game = titled(access, "Two versions")
    assert (merge(game, game), game.entries[0].note) == (game, "Rain")
    assert Scorer(access, game.id).save(adjust(A, 5)).totals == (235, 130, 40)
    (version,) = other_versions(titled(access, "Two versions"))
    assert (version.parts_at, [entry.bid for entry in version.entries]) == (1, [100, 100])
