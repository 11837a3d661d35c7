"""What a backup holds, and when one is due."""

import json
import time
from asyncio import run

import pytest

from tests.app.scorer import Scorer, started
from tests.app.test_archives import GROUP, group_of, id_of, names, two
from tests.files import ENGLISH, backup_of, refusal_of, take_in
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100
from tusen_scorer import open_archive
from tusen_scorer.app import games, players
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.archives import Archives
from tusen_scorer.app.backups import (
    backup_is_due,
    games_at_risk,
    last_backup,
    make_backup,
    note_backup,
    put_off_backup,
    restore_groups,
)
from tusen_scorer.text.imports import plan_lines

DAY = 24 * 3600


@pytest.fixture
def new_phone(tmp_path):
    return open_archive(tmp_path / "new")


@pytest.fixture
def days_later(monkeypatch):
    today = time.time()
    return lambda days: monkeypatch.setattr("time.time", lambda: today + days * DAY)


def results(count):
    return "Date,Anna,Bo\n" + "".join(f"{1990 + year}-04-20,1000,{5 * year}\n" for year in range(count))


def test_a_new_phone_can_restore_a_deleted_game(access, new_phone):
    game = started(access).save(A_MAKES_100).game
    run(games.delete_game(access, game.id))
    take_in(new_phone, backup_of(access))
    assert games.summaries(new_phone) == []
    run(games.restore_game(new_phone, game.id))
    assert new_phone.game(game.id) == game


def test_a_deleted_game_arrives_as_deleted_beside_other_games(access, new_phone):
    kept = started(access).save(B_MAKES_100).game
    take_in(new_phone, backup_of(access))
    game = started(access).save(A_MAKES_100).game
    run(games.delete_game(access, game.id))
    plan = take_in(new_phone, backup_of(access))
    assert not plan.adds_nothing and "1 deleted game stays deleted." in plan_lines(ENGLISH, plan)
    assert [summary.id for summary in games.summaries(new_phone)] == [kept.id]
    assert take_in(new_phone, backup_of(access)).adds_nothing
    run(games.restore_game(new_phone, game.id))
    take_in(new_phone, backup_of(access))
    assert new_phone.game(game.id) == game


@pytest.mark.parametrize(
    ("row", "deleted"),
    [("Anna,Bo\n1990-04-20,1000,0", 0), ("Bo,Anna\n1990-04-20,0,1000", 0), ("Anna,Bo\n1990-04-20,1000,5", 1)],
)
def test_a_backups_deleted_game_neither_deletes_nor_questions_a_listed_one(access, new_phone, row, deleted):
    later = "\n1991-04-20,1000,1000"
    first, _ = take_in(access, "Date,Anna,Bo\n1990-04-20,1000,0" + later).games
    run(games.delete_game(access, first.id))
    take_in(new_phone, f"Date,{row}{later}")
    before = [new_phone.game(summary.id) for summary in games.summaries(new_phone)]
    take_in(new_phone, backup_of(access))
    assert [new_phone.game(summary.id) for summary in games.summaries(new_phone)] == before
    assert len(games.deleted_games(new_phone)) == deleted


def test_a_backups_deleted_game_is_kept_out_of_a_group(access, new_phone):
    run(games.delete_game(access, started(access).save(A_MAKES_100).id))
    run(Archives.of(new_phone).create("Thursday", GROUP))
    started(group := ArchiveAccess(new_phone.shared.group(GROUP)), ["Eva", "Finn", "Gus"])
    take_in(group, backup_of(access))
    assert (len(games.summaries(group)), games.deleted_games(group)) == (1, [])


def test_an_import_restores_every_archive_and_a_merge_of_players_can_still_be_undone(access, new_phone):
    two(access, "Anna", "Bo")
    game, in_group = two(access, "Ana", "Bo").game, started(group_of(access)).game
    run(players.merge_players(access, game.players[0].id, id_of(access, "Anna")))
    take_in(new_phone, backup_of(access))
    assert (names(new_phone), Archives.of(new_phone).find("Thursday").archive.game(in_group.id)) == (
        ["Anna", "Bo"],
        in_group,
    )
    run(players.unmerge_player(new_phone, game.players[0].id))
    assert new_phone.game(game.id) == game


def test_a_group_is_restored_as_an_archive_with_no_secret_on_a_device_of_its_own(access, new_phone):
    group = group_of(access)
    (group.archive.root / "membership.json").write_text('{"secret": "hush-hush"}')
    game, gone = started(group).save(A_MAKES_100).game, started(group).id
    run(games.delete_game(group, gone))
    backup = backup_of(access)
    assert b"hush-hush" not in backup
    assert run(restore_groups(new_phone, backup, storing=False)) == [("Thursday", 2, 2)]
    assert Archives.of(new_phone).groups() == []
    assert [run(restore_groups(new_phone, backup, storing=True))[0].new_games for _ in range(2)] == [2, 0]
    restored = Archives.of(new_phone).open(GROUP).archive
    assert (restored.name, restored.game(game.id), restored.is_shared) == ("Thursday", game, False)
    assert ([game.id for game in restored.deleted()], restored.device == group.archive.device) == (
        [gone],
        False,
    )


def test_restoring_a_group_that_is_here_adds_deals_and_neither_renames_merges_nor_deletes(access, new_phone):
    group = group_of(access)
    scorer, _ = started(group).save(A_MAKES_100), two(group, "Ana", "Bo")
    run(restore_groups(new_phone, backup_of(access), storing=True))
    scorer.save(B_MAKES_100)
    run(players.rename_player(group, id_of(group, "Bo"), "Bosse"))
    run(players.merge_players(group, id_of(group, "Ana"), id_of(group, "Anna")))
    run(games.delete_game(group, scorer.id))
    run(restore_groups(new_phone, backup_of(access), storing=True))
    restored = group_of(new_phone)
    assert Scorer(restored, scorer.id).totals == (110, 110, 20)
    assert names(restored) == ["Ana", "Anna", "Björn", "Bo", "Celina"]


def test_a_backup_of_one_group_has_nothing_private(access):
    group = group_of(access)
    two(access, "Private", "Anna"), started(group)
    backup = run(make_backup(group, only_this=True))
    assert (b"Private" in backup.content, backup.games) == (False, 1)
    run(note_backup(group, backup))
    assert (last_backup(access), bool(last_backup(group)), games_at_risk(access)) == ("", True, 1)


@pytest.mark.parametrize(
    ("groups", "code"),
    [
        ({"../games": {}}, "not_a_group_id"),
        ({GROUP: {"secret": ""}}, "unknown_key"),
        ({GROUP: {"facts": [{"id": "1"}]}}, "missing"),
        ({f"{number:08}": {} for number in range(101)}, "too_many_groups"),
    ],
)
def test_a_bad_group_in_a_backup_is_refused(access, groups, code):
    backup = json.dumps({"backup": 3, "games": [], "groups": groups}).encode()
    assert refusal_of(run, restore_groups(access, backup, storing=False)).code == code


def test_old_games_that_were_imported_make_a_backup_due(access):
    take_in(access, results(2))
    assert not backup_is_due(access)
    take_in(access, results(3))
    assert (backup_is_due(access), games_at_risk(access)) == (True, 3)


def test_not_now_and_a_file_that_was_never_saved_are_no_backups(access, days_later):
    take_in(access, results(3))
    run(make_backup(access))
    assert backup_is_due(access)
    run(put_off_backup(access))
    assert (backup_is_due(access), last_backup(access), games_at_risk(access)) == (False, "", 3)
    days_later(4)
    assert backup_is_due(access)


def test_only_what_a_backup_held_is_safe_and_one_game_is_not_left_for_over_a_week(access, days_later):
    scorer, backup = started(access), run(make_backup(access))
    run(note_backup(access, backup))
    assert (games_at_risk(access), bool(last_backup(access))) == (0, True)
    scorer.save(A_MAKES_100)
    run(note_backup(access, backup))
    assert (games_at_risk(access), backup_is_due(access)) == (1, False)
    days_later(8)
    assert backup_is_due(access)


def test_many_games_end_the_weeks_rest_after_a_backup(access):
    run(note_backup(access, run(make_backup(access))))
    take_in(access, results(19))
    assert not backup_is_due(access)
    take_in(access, results(20))
    assert backup_is_due(access)


def test_the_reminder_rests_only_for_a_group_that_another_phone_holds(access):
    group = group_of(access)
    take_in(group, results(3))
    assert (backup_is_due(access), backup_is_due(access, [GROUP])) == (True, False)
    take_in(access, results(4))
    assert (backup_is_due(access, [GROUP]), games_at_risk(access, [GROUP])) == (True, 4)
