"""The files themselves, and the index over them."""

import asyncio
import os
import shutil
from asyncio import run
from dataclasses import replace

import pytest
from tinydb import TinyDB

from tests.app.scorer import files_in, refused, reopened, started
from tests.examples import random_game
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100
from tusen_scorer.app import corrections, games, players
from tusen_scorer.archive.folder import Folder
from tusen_scorer.archive.games import GameFiles
from tusen_scorer.stats.summary import summarise


def store(access, game, game_id):
    with access.archive.writing():
        game = replace(game, id=game_id, players=access.archive.roster.enrol(game.names))
        access.archive.games.write(game)
    return game


@pytest.fixture
def dozen(access):
    """Enough games for the index to be written."""
    stored = [store(access, random_game(seed), f"{seed:08}") for seed in range(12)]
    games.summaries(access)
    return stored


def test_random_games_come_back_equal(access, dozen):
    assert [reopened(access).game(game.id) for game in dozen] == dozen


def test_a_game_is_a_plain_tinydb_file_in_utf_8(access, data_dir):
    scorer = started(access, mode="four")
    path = data_dir / "games" / f"{scorer.id}.json"
    with TinyDB(path, access_mode="r", encoding="utf-8") as database:
        (document,) = database.table("tusen").all()
    assert (document["format"], document["id"]) == (3, scorer.id)
    assert "Дмитро".encode() in path.read_bytes()


def test_any_id_stays_inside_the_folder_and_apart_from_the_others(access, data_dir):
    ids = ["../players", "CON", "abcdef12", "ABCDEF12", "a/b", "ё" * 200]
    stored = [store(access, random_game(0, entries=1), each) for each in ids]
    assert [reopened(access).game(each) for each in ids] == stored
    assert len({name.lower() for name in files_in(data_dir / "games")}) == len(ids)


def test_a_new_start_lists_from_the_index_and_reads_only_changed_games(access, dozen, monkeypatch):
    run(games.describe(access, dozen[3].id, title="Cabin"))
    read, original = [], GameFiles.read_path
    monkeypatch.setattr(
        GameFiles, "read_path", lambda self, path: read.append(path.stem) or original(self, path)
    )
    listed = games.summaries(reopened(access))
    assert read == [dozen[3].id]
    assert set(listed) == {
        summarise(game, game.replay()) for game in (access.game(each.id) for each in dozen)
    }


def test_an_index_from_another_version_of_the_app_is_not_believed(access, dozen, data_dir, monkeypatch):
    right = games.summaries(access)
    (data_dir / "index.json").unlink()
    with monkeypatch.context() as other_app:
        other_app.setattr("tusen_scorer.archive.index.__version__", "0.0.0")
        other_app.setattr(
            "tusen_scorer.archive.index.summarise", lambda *game: summarise(*game)._replace(totals=(1, 2, 3))
        )
        assert games.summaries(reopened(access)) != right
    assert (data_dir / "index.json").exists()
    assert games.summaries(reopened(access)) == right


def test_a_save_writes_only_its_own_game(access, dozen, data_dir):
    def times():
        return {path.stem: path.stat().st_mtime_ns for path in data_dir.rglob("*.json")}

    scorer = started(access)
    before = times()
    scorer.save(A_MAKES_100)
    assert dict(times().items() - before.items()).keys() == {scorer.id}


def test_the_list_follows_another_process_at_once(access):
    scorer = started(access)
    assert games.summaries(access)[0].totals == (0, 0, 0)
    other = scorer.restarted().save(A_MAKES_100)
    assert games.summaries(access)[0].totals == (100, 10, 10)
    other.correct(corrections.changing, 0, B_MAKES_100)
    assert games.summaries(access)[0].totals == scorer.totals == (10, 100, 10)


def test_a_copied_file_is_told_of_and_neither_listed_twice_nor_written(access, data_dir):
    scorer, copy = started(access), data_dir / "games" / "0123456789abcdef.json"
    shutil.copy(data_dir / "games" / f"{scorer.id}.json", copy)
    assert [summary.id for summary in games.summaries(access)] == [scorer.id]
    assert [trouble.code for trouble in games.troubles(access)] == ["file_misnamed"]
    with refused("file_misnamed"):
        run(games.describe(access, copy.stem, title="Copy"))
    copy.unlink()
    assert games.troubles(access) == []


def test_a_lost_roster_is_rebuilt_before_anyone_is_enrolled_twice(access, data_dir):
    old = started(access).game
    for name in ("facts.json", "facts-copy.json"):
        (data_dir / name).unlink()
    again = reopened(access)
    assert started(again).game.players == old.players
    assert len(players.known_players(again)) == 3


def test_a_file_is_synced_before_it_replaces_the_old_one_and_its_folder_after(tmp_path, monkeypatch):
    path, seen, fsync = tmp_path / "game.json", [], os.fsync
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", lambda descriptor: seen.append(path.read_bytes()) or fsync(descriptor))
    Folder(tmp_path).write(path, b"new")
    assert seen == [b"old", b"new"]


def test_a_block_of_one_file_costs_no_more_syncs_than_a_plain_write(tmp_path, monkeypatch):
    folder, synced = Folder(tmp_path), []
    monkeypatch.setattr(os, "fsync", synced.append)
    with folder.all_or_nothing():
        folder.write(tmp_path / "game.json", b"new")
    assert (len(synced), files_in(tmp_path)) == (2, {"game.json": b"new"})


@pytest.mark.parametrize("committed", [False, True])
def test_a_failed_block_leaves_every_file_as_it_was(tmp_path, committed):
    folder, (one, two, new) = Folder(tmp_path), (tmp_path / f"{name}.json" for name in "abc")
    for path in (one, two):
        folder.write(path, path.name.encode())
    before = files_in(tmp_path)
    with pytest.raises(KeyboardInterrupt), folder.all_or_nothing():
        folder.remove(one)
        folder.write(one, b"again")
        folder.write(two, b"changed")
        folder.remove(two)
        folder.write(new, b"new")
        assert [folder.read(path) for path in (one, two, new)] == [b"again", None, b"new"]
        assert folder.stamps(tmp_path).keys() == {"a.json", "c.json"}
        if committed:
            folder.commit(undoably=True)
            assert files_in(tmp_path) == {"a.json": b"again", "c.json": b"new"}
        raise KeyboardInterrupt
    assert (files_in(tmp_path), list(tmp_path.glob("*/*"))) == (before, [])


def test_another_task_sees_nothing_of_an_action_until_it_is_stored(access):
    async def act(begun, looked):
        async with access.writing() as archive:
            game = random_game(0)
            archive.games.write(replace(game, id="abcdef12", players=archive.roster.enrol(game.names)))
            begun.set()
            await looked.wait()
            assert len(archive.summaries()) == 1

    async def look():
        begun, looked = asyncio.Event(), asyncio.Event()
        action = asyncio.create_task(act(begun, looked))
        await begun.wait()
        assert (games.summaries(access), players.known_players(access)) == ([], [])
        looked.set()
        await action

    run(look())
    assert len(games.summaries(access)) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's folder private by itself")
@pytest.mark.parametrize("exists", [False, True])
def test_no_other_user_can_read_the_data_folder(access, data_dir, exists):
    if exists:
        data_dir.mkdir()
        data_dir.chmod(0o755)
    started(access).save(A_MAKES_100)
    paths = [data_dir, *(path for path in data_dir.rglob("*") if path.name != "lock")]
    assert {path.stat().st_mode & 0o077 for path in paths} == {0}


def test_a_file_that_changes_just_after_a_save_is_read_anew_whatever_its_size_and_time(access, data_dir):
    game = store(access, random_game(0, entries=1), "abcdef12")
    run(games.describe(access, game.id, title="Cabin"))
    path = data_dir / "games" / f"{game.id}.json"
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(b"Cabin", b"Beach"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert access.game(game.id).details.title == "Beach"
