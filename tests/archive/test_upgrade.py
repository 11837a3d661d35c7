"""The archives and backups that each release wrote open whole. Never edit the `format-*` folders.

A folder's `shown.json` has what the release that wrote it showed of it.
"""

import json
import shutil
from asyncio import run
from pathlib import Path

import pytest

from tests.app.scorer import Scorer, files_in, reopened, started
from tests.files import take_in
from tests.scoring.shorthand import A, B, D, adjust
from tusen_scorer import open_archive
from tusen_scorer.app import games, play, players, settings
from tusen_scorer.app.archives import Archives
from tusen_scorer.archive import upgrade
from tusen_scorer.cli import main
from tusen_scorer.game.change import Act
from tusen_scorer.game.log import corrected
from tusen_scorer.game.merging import merge, other_versions
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.pad.draft import Draft
from tusen_scorer.scoring.entries import Reseating
from tusen_scorer.scoring.rules import PRESETS

HERE = Path(__file__).parent
OLD_FOLDERS = ["format-1", "format-1-copies/data", "format-2", "format-2-merged/data"]
EVENING = "6f61738e801a87c1"


def opened(name, folder):
    shutil.copytree(HERE / name, folder)
    return open_archive(folder)


def titled(access, title):
    return next(access.game(game.id) for game in games.summaries(access) if game.details.title == title)


def documents_in(folder):
    return {name: json.loads(content)["tusen"]["1"] for name, content in files_in(folder).items()}


def printed(capsys, *arguments):
    with pytest.raises(SystemExit):
        main([*arguments, "--json"])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("source", ["data", "backup.json"])
@pytest.mark.parametrize("name", ["format-1-copies", "format-2-merged", "format-3"])
def test_the_games_versions_and_statistics_are_those_that_the_release_showed(name, source, data_dir, capsys):
    shown = json.loads((HERE / name / "shown.json").read_bytes())
    if source == "data":
        shutil.copytree(HERE / name / source, data_dir)
    else:
        take_in(open_archive(data_dir), (HERE / name / source).read_bytes())
    history, stats = printed(capsys, "history"), printed(capsys, "stats")
    assert [{key: row[key] for key in shown["history"][0]} for row in history] == shown["history"]
    assert {name: {key: stats[name][key] for key in old} for name, old in shown["stats"].items()} == shown[
        "stats"
    ]
    assert stats.keys() == shown["stats"].keys()
    archive = open_archive(data_dir)
    versions = {row["id"]: other_versions(archive.game(row["id"])) for row in history}
    lengths = {key: [len(version.entries) for version in found] for key, found in versions.items()}
    assert lengths == shown["other_versions"]


@pytest.mark.parametrize("name", OLD_FOLDERS)
def test_a_folder_is_upgraded_once_with_progress_and_keeps_every_change(name, data_dir):
    shutil.copytree(HERE / name, data_dir)
    told, old = [], documents_in(data_dir)
    archive = open_shared_archive(data_dir, lambda *progress: told.append(progress)).archive
    count, upgraded = sum("changes" in document for document in old.values()), files_in(data_dir)
    assert told == [(done, count) for done in range(count + 1)]
    assert {document["format"] for document in documents_in(data_dir).values()} == {3}
    assert {path.name for path in data_dir.glob("*.json")} <= {
        "facts.json",
        "facts-copy.json",
        "settings.json",
    }
    logged = {change.id for game_id in archive.stamps() for change in archive.games.read(game_id).changes}
    made = {change["id"] for document in old.values() for change in document.get("changes", ())}
    assert {change for change in made if not change.startswith("merge ")} <= logged
    open_shared_archive(data_dir, lambda *progress: told.append(progress))
    assert (len(told), files_in(data_dir), archive.troubles()) == (count + 1, upgraded, [])


def test_format_3_opens_with_its_group_and_nothing_is_rewritten(data_dir):
    group = Archives.of(opened("format-3/data", data_dir)).find("Thursday").archive
    assert sorted((game.names, game.totals) for game in group.summaries()) == [
        (("Annie", "Björn", "Finn"), (100, 10, 10)),
        (("Celina", "Annie", "Björn"), (1000, 175, 785)),
    ]
    assert files_in(data_dir) == files_in(HERE / "format-3" / "data")


def test_a_command_says_that_it_upgrades(data_dir, capsys):
    shutil.copytree(HERE / "format-1", data_dir)
    for said in ("Upgrading the games for this version…\n", ""):
        with pytest.raises(SystemExit):
            main(["history", "--lang", "en"])
        assert capsys.readouterr().err == said


@pytest.mark.parametrize("name", OLD_FOLDERS)
def test_two_phones_that_upgrade_apart_have_the_same_games(name, tmp_path):
    one, other = (opened(name, tmp_path / phone) for phone in "ab")
    for summary in games.summaries(one):
        game = one.game(summary.id)
        assert merge(game, other.game(summary.id)) == game == other.game(summary.id)


def test_format_1_has_its_games_players_and_settings(data_dir):
    access = opened("format-1", data_dir)
    listed = games.summaries(access) + games.deleted_games(access)
    assert [(game.details.title, game.state, game.names, game.totals) for game in listed] == [
        ("Every change", "running", ("Anna", "Björn", "Celina", "Дмитро"), (0, 600, -275, 90)),
        ("On the train", "set_aside", ("Anna", "Ewa Ż"), (110, 70)),
        ("The evening", "finished", ("Celina", "Anna", "Björn"), (1000, 175, 785)),
        ("Deleted", "running", ("Ewa Ż", "Bjorn"), (20, 100)),
    ]
    assert (len(games.deleted_games(access)), len(players.known_players(access))) == (1, 6)
    stored = settings.settings(access)
    assert stored.saved_rules["Cabin"].differences(PRESETS["polish"]) == {"target": 1001}
    assert stored.last_rules.ace_marriage and stored.last_backup


def test_the_running_game_of_format_1_has_its_log_and_draft_and_can_go_on(data_dir):
    access = opened("format-1", data_dir)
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


@pytest.mark.parametrize("name", ["format-2", "format-3/data"])
def test_every_kind_of_game_spelling_deletion_and_draft_is_there(name, data_dir):
    access = opened(name, data_dir)
    listed = {game.details.title: game.totals for game in games.summaries(access)}
    assert {title: totals for title, totals in listed.items() if not title.startswith("Rule ")} == {
        "Evening": (1000, 175, 785),
        "Among four": (100, 10, 10, 90),
        "Two versions": (230, 130, 40),
        "Pairs": (120, 40, 120, 40),
        "As said": (120, 25, 35),
        "Totals": (1000, 415, -60),
        "Undone totals": (100, 10, 10),
        "Other talon card": (100, 10, 10, 50),
        "Reseated": (100, 10, 10),
        "Substitute": (100, 10, 10),
        "From paper": (200, 0, 0),
    }
    assert [totals for title, totals in listed.items() if title.startswith("Rule ")] == [(0, 0, 0)] * 6
    assert sorted(game.mode for game in games.deleted_games(access)) == ["draw", "pairs"]
    names = {player.name for player in players.known_players(access)}
    assert names == {"Annie", "Björn", "Celina", "Дмитро", "Eva"}
    spellings = {name: player.name for name, player in access.archive.roster.spellings().items()}
    assert spellings == {"Bjorn": "Björn", "Anna": "Annie"}
    assert settings.settings(access).saved_rules["Cabin"].write_off_limit == 9
    assert access.archive.games.is_deleted("fedcba9876543210")
    assert titled(access, "Substitute").names == ("Annie", "Eva", "Celina")
    assert Act.START in {change.act for change in titled(access, "From paper").changes}
    assert isinstance(titled(access, "Reseated").entries[-1], Reseating)
    assert access.archive.drafts.read(titled(access, "Among four").id).said
    game = titled(access, "Two versions")
    assert (len(access.archive.drafts.read_all(game.id)), game.entries[0].note) == (2, "Rain")
    assert Scorer(access, game.id).save(adjust(A, 5)).totals == (235, 130, 40)
    (version,) = other_versions(titled(access, "Two versions"))
    assert (version.parts_at, [entry.bid for entry in version.entries]) == (1, [100, 100])


def test_a_merge_of_players_from_before_the_upgrade_can_be_undone(data_dir):
    access = opened("format-2", data_dir)
    (bjorn,) = players.merged_players(access, access.archive.roster.named("Björn").id)
    run(players.unmerge_player(access, bjorn.id))
    assert ("Annie", "Bjorn") in {game.names for game in games.deleted_games(access)}


def test_a_deleted_game_that_the_first_release_imported_again_is_kept_and_joins_it_when_restored(data_dir):
    shutil.copytree(HERE / "format-1", data_dir)
    path = data_dir / "games" / f"{EVENING}.json"
    shutil.copy(path, data_dir / "deleted")
    tables = json.loads(path.read_bytes())
    del tables["tusen"]["1"]["changes"][5:]
    path.write_text(json.dumps(tables))
    access = open_archive(data_dir)
    (longer,) = (game for game in games.deleted_games(access) if game.id.startswith(EVENING))
    assert len(access.game(EVENING).entries) == 5
    run(games.restore_game(access, longer.id))
    assert Scorer(access, EVENING).totals == (1000, 175, 785)
    assert (len(games.summaries(access)), len(games.deleted_games(access))) == (3, 1)


def test_what_an_older_version_adds_after_the_upgrade_is_upgraded_too(data_dir):
    access = opened("format-1-copies/data", data_dir)
    newer = started(access).game
    shutil.copy(HERE / "format-1" / "games" / f"{EVENING}.json", data_dir / "games")
    shutil.copy(HERE / "format-1" / "players.json", data_dir)
    access = reopened(access)
    assert set(access.game(EVENING).players) == set(access.game(newer.id).players)
    assert {document["format"] for document in documents_in(data_dir).values()} == {3}


def test_an_old_file_is_kept_and_told_of_if_its_new_one_reads_back_otherwise(data_dir, monkeypatch):
    write = upgrade.write_stored_game
    lossy = lambda game: write(game.opened() if game.id == EVENING else game)  # noqa: E731
    monkeypatch.setattr(upgrade, "write_stored_game", lossy)
    access = opened("format-1", data_dir)
    assert [trouble.code for trouble in games.troubles(access)] == ["upgrade_differs"]
    old = (HERE / "format-1" / "games" / f"{EVENING}.json").read_bytes()
    assert list(files_in(data_dir / "damaged").values()) == [old]
