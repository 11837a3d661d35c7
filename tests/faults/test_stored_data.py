"""No file is replaced by less, order rests on no file's time, and a bad index is never believed."""

import os
import random
import shutil
from asyncio import run

import pytest

from tests.app.scorer import files_in, refused, reopened, started
from tests.examples import LONG, random_game
from tests.files import backup_of, take_in
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100
from tusen_scorer.app import games, players, tidying
from tusen_scorer.app.access import ArchiveAccess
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


def test_importing_a_backup_and_deleting_again_loses_no_deal(access):
    scorer = started(access).save(A_MAKES_100)
    backup = backup_of(access)
    whole = scorer.save(B_MAKES_100, A_MAKES_100).game
    run(games.delete_game(access, scorer.id))
    take_in(access, backup)
    run(games.restore_game(access, scorer.id))
    assert scorer.game == whole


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
    right, path, dice = games.summaries(access), data_dir / "index.json", random.Random(1)
    whole = path.read_bytes()
    for _ in range(2000 if LONG else 60):
        flipped = bytearray(whole)
        flipped[dice.randrange(len(whole))] ^= 1 << dice.randrange(8)
        path.write_bytes(flipped)
        assert games.summaries(reopened(access)) == right


@pytest.mark.parametrize("kind", ["games", "facts"])
def test_a_plan_moves_nothing_and_damage_is_told_of_until_it_is_dismissed(access, data_dir, kind):
    scorer = started(access).save(A_MAKES_100)
    started(access)
    backup = backup_of(access)
    path = data_dir / (f"games/{scorer.id}.json" if kind == "games" else "facts.json")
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


@pytest.mark.parametrize("names", [["facts.json"], ["facts-copy.json"], ["facts.json", "facts-copy.json"]])
def test_merges_and_deletions_outlive_one_damaged_file_and_the_notice_is_true_of_two(access, data_dir, names):
    kept, _, gone = (started(access, [name, "Bo"], mode="draw").game for name in ("Anna", "Ana", "Cia"))
    run(players.merge_players(access, access.archive.roster.named("Ana").id, kept.players[0].id))
    run(games.delete_game(access, gone.id))
    for name in names:
        (data_dir / name).write_bytes(b"{")
    access = reopened(access)
    started(access, ["Anna", "Bo"], mode="draw")
    seen = sorted(summary.names[0] for summary in games.summaries(access))
    notices = {trouble.code for trouble in games.troubles(access)}
    if names[1:]:
        assert (seen, notices) == (["Ana", "Anna", "Anna", "Cia"], {"facts_lost"})
    else:
        assert (seen, notices) == (["Anna"] * 3, {"file_set_aside"})
    assert (data_dir / "facts.json").read_bytes() == (data_dir / "facts-copy.json").read_bytes()
