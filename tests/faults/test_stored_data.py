"""No file is replaced by less, order rests on no file's time, and a bad index is never believed."""

import os
import random
import shutil
from asyncio import run
from dataclasses import replace

import pytest

from tests.app.scorer import files_in, refused, reopened, started
from tests.examples import LONG, random_game
from tests.files import take_in
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100
from tusen_scorer.app import games, tidying
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.exporting import export_backup
from tusen_scorer.app.importing.plan import plan_import
from tusen_scorer.formats.game_file import write_game
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.stats.careers import standings


def import_won_games(access, count):
    """All of one date, and with no times."""
    for seed in range(count):
        file = write_game(random_game(seed, entries=60, stop_at_win=True))
        take_in(access, file | {"changes": [], "started": "2019-04-20"})


def statistics(access):
    listed = games.summaries(access)
    return [each.id for each in listed], standings(listed)


def put_back_as_released(access, game):
    """The first release imported a deleted game into the list, beside its deleted copy."""
    with access.archive.writing():
        access.archive.games.write(game)


def test_importing_a_backup_and_deleting_again_loses_no_deal(access):
    scorer = started(access).save(A_MAKES_100)
    backup = export_backup(access).content
    whole = scorer.save(B_MAKES_100, A_MAKES_100).game
    run(games.delete_game(access, scorer.id))
    take_in(access, backup)
    run(games.restore_game(access, scorer.id))
    assert scorer.game == whole


@pytest.mark.parametrize("delete_again", [True, False])
def test_a_shorter_copy_in_the_list_never_replaces_the_deleted_game(access, delete_again):
    scorer = started(access).save(A_MAKES_100)
    shorter, whole = scorer.game, scorer.save(B_MAKES_100, A_MAKES_100).game
    run(games.delete_game(access, scorer.id))
    put_back_as_released(access, shorter)
    if delete_again:
        run(games.delete_game(access, scorer.id))
    run(games.restore_game(access, scorer.id))
    assert (scorer.game, games.deleted_games(access)) == (whole, [])


def test_another_game_with_a_deleted_games_id_is_deleted_beside_it(access):
    first, second = started(access).save(A_MAKES_100).game, started(access, ["Eva", "Finn"], mode="draw").game
    run(games.delete_game(access, first.id))
    put_back_as_released(access, replace(second, id=first.id))
    with refused("restore_exists"):
        run(games.restore_game(access, first.id))
    run(games.delete_game(access, first.id))
    assert {each.names for each in games.deleted_games(access)} == {first.names, second.names}


def test_a_write_that_lacks_a_stored_change_is_refused(access):
    scorer = started(access)
    shorter, whole = scorer.game, scorer.save(A_MAKES_100).game
    with refused("game_moved_on"), access.archive.writing():
        access.archive.games.write(shorter)
    assert scorer.game == whole


def test_naming_a_game_or_copying_or_zipping_the_folder_changes_no_statistics(access, data_dir, tmp_path):
    import_won_games(access, 12)
    before = statistics(access)
    assert len({career.rating for career in before[1]}) > 1
    run(games.describe(access, before[0][5], title="Cabin"))
    assert statistics(access) == before
    shutil.unpack_archive(shutil.make_archive(tmp_path / "data", "zip", data_dir), tmp_path / "unzipped")
    shutil.copytree(data_dir, tmp_path / "copied")
    for path in (tmp_path / "copied").rglob("*.json"):
        os.utime(path, (0, random.Random(path.name).randrange(10**9)))
    for name in ("unzipped", "copied"):
        assert statistics(ArchiveAccess(open_shared_archive(tmp_path / name))) == before


def test_no_flipped_bit_in_the_index_changes_the_list(access, data_dir):
    import_won_games(access, 10)
    right, path, dice = games.summaries(access), data_dir / "index-games.json", random.Random(1)
    whole = path.read_bytes()
    for _ in range(2000 if LONG else 60):
        flipped = bytearray(whole)
        flipped[dice.randrange(len(whole))] ^= 1 << dice.randrange(8)
        path.write_bytes(flipped)
        assert games.summaries(reopened(access)) == right


@pytest.mark.parametrize("kind", ["games", "players"])
def test_a_plan_moves_nothing_and_damage_is_told_of_until_it_is_dismissed(access, data_dir, kind):
    scorer = started(access).save(A_MAKES_100)
    started(access)
    backup = export_backup(access).content
    path = data_dir / (f"games/{scorer.id}.json" if kind == "games" else "players.json")
    path.write_bytes(cut := path.read_bytes()[:50])
    before, access = files_in(data_dir), reopened(access)
    plan = run(plan_import(access, [("backup.json", backup)]))
    assert (files_in(data_dir), plan.new_players) == (before, ())
    assert [each.code for each in games.troubles(access)] == ["file_damaged"]
    take_in(access, backup)
    assert scorer.restarted().totals == (100, 10, 10)
    assert [(each.code, each.place["file"]) for each in games.troubles(reopened(access))] == [
        ("file_set_aside", path.name)
    ]
    run(tidying.dismiss_damage(access))
    assert games.troubles(access) == games.troubles(reopened(access)) == []
    assert list(files_in(data_dir / "damaged").values()) == [cut]
