import asyncio
import json
from dataclasses import replace

import pytest

from tests.examples import load, random_game
from tests.files import ENGLISH, SHEET, backup_of, refusal_of, take_in
from tusen_scorer.app import corrections
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.backups import make_backup
from tusen_scorer.app.exporting import export_game
from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.app.players import merge_players, rename_player
from tusen_scorer.app.settings import save_rules
from tusen_scorer.formats.game_file import write_game
from tusen_scorer.game.import_plan import Outcome
from tusen_scorer.game.merging import other_versions
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.scoring.entries import Adjustment
from tusen_scorer.scoring.rules import PRESETS

ADDED, THERE, EXTENDED, MERGED, OTHER, *_ = Outcome
EVENING = load("evening.json")
GAME = replace(random_game(1, entries=5), id="abcdef0123456789")


@pytest.fixture
def elsewhere(tmp_path):
    return ArchiveAccess(open_shared_archive(tmp_path / "elsewhere"))


def outcomes(access, *contents, **options):
    return [game.outcome for game in take_in(access, *contents, **options).games]


def games(access):
    return {summary.id: access.game(summary.id) for summary in access.archive.summaries()}


def played_on(game, note):
    return game.with_entries([Adjustment(player=0, points=sum(map(ord, note)), note=note)])


def stored_files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json") if "index" not in path.name}


def correct_and_rename(access, game_id):
    game = access.game(game_id)
    asyncio.run(corrections.confirm(access, game, corrections.removing(game, 2)))
    asyncio.run(rename_player(access, game.players[0].id, "Renamed"))


def test_a_plan_says_what_will_be_added_and_stores_nothing(access, data_dir):
    plan = asyncio.run(plan_import(access, [("sheet.csv", SHEET.encode("cp1252"))]))
    (game,) = plan.games
    assert (game.outcome, game.totals, game.winners, game.entries) == (ADDED, (1000, 175, 785), (0,), 21)
    assert (plan.new_players, plan.files[0].sheet.code_page) == (("Celina", "Anna", "Björn"), "cp1252")
    assert not stored_files(data_dir)


def test_a_game_is_known_again_in_any_format_and_stays_undated(access):
    assert outcomes(access, SHEET, EVENING) == [ADDED, THERE]
    assert take_in(access, EVENING, SHEET.upper()).adds_nothing
    (game,) = games(access).values()
    assert not game.details.started
    assert all(player.id for player in game.players)


def test_a_game_is_known_again_after_corrections_renaming_and_merging(access):
    game_id = take_in(access, EVENING, {"players": ["Anne", "Bo"], "entries": []}).games[0].id
    correct_and_rename(access, game_id)
    roster = access.archive.roster
    asyncio.run(merge_players(access, roster.named("Anna").id, roster.named("Anne").id))
    assert take_in(access, EVENING, SHEET).adds_nothing


@pytest.mark.parametrize("format", ["json", "csv", "xlsx", "backup"])
def test_an_export_adds_nothing_to_its_own_archive(access, format):
    take_in(access, write_game(GAME))
    export = (
        asyncio.run(make_backup(access))
        if format == "backup"
        else export_game(access, GAME.id, format, ENGLISH)
    )
    assert take_in(access, export.content).adds_nothing
    correct_and_rename(access, GAME.id)
    assert take_in(access, export.content).adds_nothing


def test_a_file_with_no_id_finds_the_game_that_has_one(access):
    assert outcomes(access, EVENING | {"id": "mine"}) == [ADDED]
    assert outcomes(access, SHEET) == [THERE]
    assert outcomes(access, SHEET.replace("Anna", "Ulla")) == [ADDED]


def test_the_same_deals_on_another_day_can_be_another_evening(access):
    first, second = (EVENING | {"started": day} for day in ("2019-04-20T19:30", "2019-04-21"))
    assert outcomes(access, first, second, first, SHEET, similar="new") == [ADDED, ADDED, THERE, THERE]
    for game_id in games(access):
        game = access.game(game_id)
        asyncio.run(corrections.confirm(access, game, corrections.removing(game, 2)))
    assert outcomes(access, second, SHEET, "20.04.2019\n" + SHEET) == [THERE, THERE, THERE]


def test_a_file_that_names_its_day_finds_the_game_from_one_that_did_not(access):
    dated = EVENING | {"started": "2019-04-20"}
    assert outcomes(access, SHEET, dated) == [ADDED, EXTENDED]
    assert outcomes(access, dated) == [THERE]


def test_a_reused_id_does_not_credit_deals_to_other_players(access):
    begun = {"id": "1", "players": ["Celina", "Di", "Ed"], "entries": []}
    assert outcomes(access, begun, EVENING | {"id": "1"}) == [ADDED, ADDED]
    assert not access.game("1").entries


def test_the_longer_log_wins_in_either_order(access):
    longer = played_on(GAME, "more")
    assert outcomes(access, *map(write_game, (GAME, longer, GAME, longer))) == [ADDED, EXTENDED, THERE, THERE]
    assert access.game(GAME.id).changes == longer.changes


def test_two_versions_are_one_game_and_each_goes_on(access):
    mine, theirs = played_on(GAME, "mine"), played_on(GAME, "theirs")
    assert outcomes(access, write_game(mine), write_game(theirs)) == [ADDED, OTHER]
    assert outcomes(access, write_game(mine), write_game(theirs)) == [THERE, THERE]
    take_in(access, write_game(played_on(theirs, "on")), write_game(played_on(GAME, "third")))
    (game,) = games(access).values()
    assert game.entries[-1].note == "on"
    assert sorted(version.entries[-1].note for version in other_versions(game)) == ["mine", "third"]


def test_two_archives_that_swap_backups_settle(access, elsewhere):
    take_in(access, write_game(played_on(GAME, "mine")))
    take_in(elsewhere, write_game(played_on(GAME, "theirs")))
    for _ in range(3):
        take_in(access, backup_of(elsewhere))
        take_in(elsewhere, backup_of(access))
    assert len(games(access)) == len(games(elsewhere)) == 1


def test_two_archives_that_took_in_the_same_sheet_have_the_same_game(access, elsewhere):
    take_in(access, SHEET)
    take_in(elsewhere, EVENING)
    assert take_in(access, backup_of(elsewhere)).adds_nothing


@pytest.mark.parametrize("is_corrected", [False, True])
def test_two_archives_that_timed_one_sheet_apart_agree_on_it(access, elsewhere, is_corrected):
    dated = "Date,2019-04-20\n" + SHEET
    take_in(access, "Date,2019-04-20\nDeclarer,Bid,Eva,Finn,Gus\nEva,100,,10,10\n", dated)
    (planned,) = take_in(elsewhere, dated).games
    if is_corrected:
        game = elsewhere.game(planned.id)
        asyncio.run(corrections.confirm(elsewhere, game, corrections.removing(game, 2)))
    totals = elsewhere.game(planned.id).replay().position.totals
    assert access.game(planned.id).entries[0].time != elsewhere.game(planned.id).entries[0].time
    backups = backup_of(access), backup_of(elsewhere)
    take_in(access, backups[1])
    take_in(elsewhere, backups[0])
    here, there = access.game(planned.id), elsewhere.game(planned.id)
    assert here.entries == there.entries and here.replay().position.totals == totals
    assert not list(other_versions(here, undecided=True))


def test_a_file_with_an_id_and_no_log(access):
    whole = EVENING | {"id": "../evening"}
    half, other = (whole | {"entries": entries} for entries in (whole["entries"][:9], whole["entries"][1:]))
    assert outcomes(access, half, whole, half, other, other) == [ADDED, EXTENDED, THERE, OTHER, THERE]
    assert access.game("../evening").replay().position.totals == (1000, 175, 785)


def test_other_rules_never_rescore_the_stored_game(access):
    take_in(access, write_game(GAME))
    flipped = {"jump_wins": not GAME.table.rules.jump_wins}
    (game,) = take_in(access, write_game(GAME), rules=lambda own: own.changed(flipped)).games
    assert game.outcome is THERE
    assert access.game(GAME.id).table == GAME.table


@pytest.mark.parametrize("file", [write_game(GAME), EVENING])
def test_a_stored_file_of_a_newer_format_is_left_alone(access, data_dir, file):
    path = data_dir / "games" / f"{take_in(access, file).games[0].id}.json"
    newer = json.dumps({"tusen": {"1": {"format": 99}}})
    path.write_text(newer)
    assert outcomes(access, file) == [ADDED]
    assert outcomes(access, file) == [THERE]
    assert path.read_text() == newer


def test_a_bad_file_changes_nothing(access, data_dir):
    take_in(access, write_game(GAME))
    before = stored_files(data_dir)
    refusal = refusal_of(take_in, access, EVENING, SHEET.replace("3,Anna,120", "3,Anna,121"))
    assert refusal.place == {"file": "file2", "row": 4, "entry": 3, "column": "Bid"}
    assert stored_files(data_dir) == before


def test_an_import_that_fails_at_its_end_leaves_nothing(access, data_dir):
    take_in(access, write_game(GAME))
    before = stored_files(data_dir)

    async def fail(done, total):
        if done == total:
            raise OSError(28, "full")

    files = [("a.json", json.dumps(write_game(played_on(GAME, "more"))).encode()), ("b.csv", SHEET.encode())]
    plan = asyncio.run(plan_import(access, files))
    assert refusal_of(asyncio.run, carry_out(access, plan, fail)).code == "storage_full"
    assert stored_files(data_dir) == before


def test_a_plan_is_decided_again_when_it_is_carried_out(access):
    plan = asyncio.run(plan_import(access, [("sheet.csv", SHEET.encode())]))
    assert [asyncio.run(carry_out(access, plan)).games[0].outcome for _ in range(2)] == [ADDED, THERE]


def test_a_backup_restores_equal_games_players_and_rules(access, elsewhere):
    take_in(access, EVENING, *(write_game(replace(random_game(seed), id=f"g{seed}")) for seed in range(12)))
    correct_and_rename(access, "g3")
    asyncio.run(save_rules(access, "Cabin", PRESETS["polish"]))
    with access.archive.writing():
        access.archive.roster.enrol(["Newcomer"])
    backup = backup_of(access)
    assert take_in(elsewhere, backup).saved_rules == ("Cabin",)
    assert games(elsewhere) == games(access)
    assert set(elsewhere.archive.summaries()) == set(access.archive.summaries())
    assert set(elsewhere.archive.roster.players()) == set(access.archive.roster.players())
    assert elsewhere.archive.settings.read().saved_rules == {"Cabin": PRESETS["polish"]}
    assert take_in(elsewhere, backup).adds_nothing


def test_other_rules_under_a_taken_name_are_kept_beside_it(access, elsewhere):
    asyncio.run(save_rules(access, "Cabin", PRESETS["classic"]))
    asyncio.run(save_rules(elsewhere, "cabin", PRESETS["polish"]))
    backup = backup_of(elsewhere)
    assert [take_in(access, backup).saved_rules for _ in range(2)] == [("cabin (2)",), ()]
    assert access.archive.settings.read().saved_rules["Cabin"] == PRESETS["classic"]


def test_progress_is_told_and_other_tasks_get_their_turn(access):
    told, turns = [], []

    async def progress(done, total):
        told.append((done, total))

    async def run():
        asyncio.get_running_loop().call_soon(lambda: turns.append(len(told)))
        await plan_import(access, [("sheet.csv", SHEET.encode())], progress=progress)

    asyncio.run(run())
    size = len(SHEET.encode())
    assert (told, turns) == ([(0, size), (size, size)], [1])


def test_a_watcher_cannot_import(access):
    assert refusal_of(take_in, ArchiveAccess(access.shared, watching="x"), SHEET).code == "watching_only"
