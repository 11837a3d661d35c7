"""Two phones with one game: each row of the table of merges, deletions, and names."""

from asyncio import run
from dataclasses import replace

import pytest

from tests.app.scorer import Scorer, files_in, played, refused, started
from tests.examples import evening, load
from tests.files import SHEET, backup_of, take_in
from tests.scoring.shorthand import A_FAILS_100, A_MAKES_100, A_MAKES_120, B_MAKES_100, A, deal, set_totals
from tusen_scorer.app import corrections, games, players, tidying, versions
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.importing.plan import plan_import
from tusen_scorer.formats.game_file import game_file_text, write_game
from tusen_scorer.formats.link import write_link
from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.import_plan import Outcome
from tusen_scorer.game.merging import has_other_version, other_versions
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.scoring.entries import Redeal

EVENING = load("evening.json")


@pytest.fixture
def elsewhere(tmp_path):
    return ArchiveAccess(open_shared_archive(tmp_path / "elsewhere"))


@pytest.fixture
def phones(access, elsewhere):
    """One game of two deals, on two phones."""
    here = started(access).save(A_MAKES_100, B_MAKES_100)
    take_in(elsewhere, write_link(here.game))
    return here, Scorer(elsewhere, here.id)


def exchange(here, there):
    """Send both ways at once, check that both then show the same, and give the outcome here."""
    files = game_file_text(there.game), game_file_text(here.game)
    outcomes = [
        take_in(each.access, file).games[0].outcome for each, file in zip((here, there), files, strict=True)
    ]
    assert (here.game.entries, here.game.details) == (there.game.entries, there.game.details)
    assert [len(games.summaries(each.access)) for each in (here, there)] == [1, 1]
    return outcomes[0]


def outcomes(access, *contents):
    return [game.outcome for game in take_in(access, *contents).games]


def names_in(access):
    return sorted(player.name for player in players.known_players(access))


def rename(access, name, to):
    run(players.rename_player(access, access.archive.roster.named(name).id, to))


def test_a_title_here_and_a_deal_there_are_both_kept(phones):
    here, there = phones
    run(games.describe(here.access, here.id, title="Cabin"))
    there.save(A_MAKES_120)
    assert exchange(here, there) is Outcome.MERGED
    assert (here.game.details.title, here.totals) == ("Cabin", (230, 130, 40))
    assert not has_other_version(here.game)


def test_corrections_of_different_deals_are_both_kept(phones):
    here, there = phones
    here.correct(corrections.changing, 0, A_MAKES_120)
    there.correct(corrections.changing, 1, A_FAILS_100)
    assert exchange(here, there) is Outcome.MERGED
    assert (here.totals, has_other_version(here.game)) == ((20, 50, 50), False)


def test_the_same_deal_entered_by_other_tiles_counts_once(phones):
    here, there = phones
    here.save(deal(A, 100, None, 10, 10))
    there.save(deal(A, 100, 100, None, 10))
    exchange(here, there)
    assert (len(here.game.entries), has_other_version(here.game)) == (3, False)


def test_the_later_title_stands_and_the_other_is_in_the_log(phones):
    for scorer, title, year in zip(phones, ("Later", "Earlier"), (2041, 2040), strict=True):
        game = scorer.game
        change = Change(Act.DETAILS, game.details, game.details._replace(title=title))
        with scorer.access.archive.writing():
            scorer.access.archive.games.append(
                game.id, game.revision, [replace(change, time=f"{year}-01-01")]
            )
    exchange(*phones)
    game = phones[1].game
    assert game.details.title == "Later"
    assert "Earlier" in [getattr(change.after, "title", "") for change in game.changes]


def test_the_longer_sheet_counts_until_the_table_takes_the_other_and_that_choice_travels(phones):
    here, there = phones
    here.save(A_FAILS_100)
    there.save(A_MAKES_120, B_MAKES_100)
    assert exchange(here, there) is Outcome.OTHER_VERSION
    (version,) = other_versions(here.game)
    assert (len(here.game.entries), len(version.entries), version.parts_at) == (4, 3, 2)
    run(versions.choose_version(here.access, here.game, version.choice))
    exchange(here, there)
    assert there.totals == (10, 140, 50)
    assert has_other_version(there.game) and not has_other_version(there.game, undecided=True)


def test_an_undo_after_a_merge_does_not_hand_the_game_to_the_other_version(phones):
    here, there = phones
    here.save(A_FAILS_100, A_FAILS_100)
    there.save(A_MAKES_120, B_MAKES_100, B_MAKES_100)
    exchange(here, there)
    there.undo()
    there.undo()
    exchange(here, there)
    assert here.totals == (230, 130, 40)


def test_a_choice_made_on_a_game_that_has_moved_on_is_refused(phones):
    here, there = phones
    here.save(A_FAILS_100)
    there.save(A_MAKES_120)
    exchange(here, there)
    seen = here.game
    here.save(Redeal())
    with refused("game_moved_on"):
        run(versions.choose_version(here.access, seen, next(other_versions(seen)).choice))


def test_a_deleted_game_stays_deleted_and_takes_in_what_is_new(phones):
    here, there = phones
    run(games.delete_game(here.access, here.id))
    there.save(A_MAKES_120)
    assert outcomes(here.access, write_link(there.game)) == [Outcome.DELETED]
    assert games.summaries(here.access) == []
    assert take_in(here.access, write_link(there.game)).adds_nothing
    run(games.restore_game(here.access, here.id))
    assert here.totals == there.totals


def test_a_deleted_game_is_known_by_its_content_too(access):
    run(games.delete_game(access, played(access).id))
    assert outcomes(access, SHEET) == [Outcome.DELETED]


def test_a_played_game_and_its_paper_sheet_on_another_phone_are_one_game(access, elsewhere):
    here = played(access)
    there = Scorer(elsewhere, take_in(elsewhere, SHEET).games[0].id)
    for _ in range(2):
        take_in(access, backup_of(elsewhere))
        take_in(elsewhere, backup_of(access))
        assert [len(games.summaries(each)) for each in (access, elsewhere)] == [1, 1]
        assert here.totals == there.totals
        here.correct(corrections.removing, 2)
        there.correct(corrections.removing, 8)


def test_a_whole_game_takes_the_place_of_its_bare_result_under_its_own_rules(access, elsewhere):
    game = evening()
    rules = game.table.rules.changed({"zeros": "off"})
    game = played(access, replace(game, table=replace(game.table, rules=rules))).game
    result = replace(evening().opened(), id=game.id, details=game.details)
    result = write_game(result.with_entries([set_totals(*game.replay().position.totals, final=True)]))
    assert outcomes(access, result | {"changes": []}) == [Outcome.ALREADY_THERE]
    take_in(elsewhere, result | {"changes": []}, write_link(game))
    merged = elsewhere.game(game.id)
    assert (merged.table, merged.entries, has_other_version(merged)) == (game.table, game.entries, False)


def test_games_with_one_id_and_players_but_different_days_and_deals_stay_two(access):
    first = EVENING | {"id": "1", "started": "2019-04-20"}
    second = first | {"started": "2020-04-20", "entries": EVENING["entries"][15:]}
    assert outcomes(access, first, second) == [Outcome.ADDED, Outcome.ADDED]
    assert take_in(access, first, second).adds_nothing
    assert len(games.summaries(access)) == 2


def test_a_renamed_player_is_known_by_the_earlier_name_and_keeps_the_new_one(phones):
    here, there = phones
    rename(here.access, "Anna", "Annie")
    take_in(here.access, write_link(started(there.access).game))
    assert names_in(here.access) == ["Annie", "Björn", "Celina"]
    take_in(there.access, backup_of(here.access))
    assert names_in(there.access) == ["Anna", "Björn", "Celina"]


def test_a_name_changed_on_the_other_phone_is_learnt_from_a_shared_game(phones):
    here, there = phones
    rename(there.access, "Anna", "Annie")
    take_in(here.access, write_link(there.game))
    take_in(here.access, write_link(started(there.access, ["Annie", "Björn", "Celina"]).game))
    assert names_in(here.access) == ["Anna", "Björn", "Celina"]


def test_a_backup_says_who_a_renamed_player_was_though_no_game_is_shared(access, elsewhere):
    started(access), started(elsewhere)
    rename(elsewhere, "Anna", "Zoe")
    backup = backup_of(elsewhere)
    (zoe,) = run(plan_import(access, [("backup", backup)])).proposals
    take_in(access, backup, players={"Zoe": zoe.counted_as.name})
    assert (names_in(access), len(games.summaries(access))) == (["Anna", "Björn", "Celina"], 2)


def test_an_unknown_name_is_asked_about_and_the_answer_is_remembered(access):
    bjorn = started(access).game.players[1]
    sheet = SHEET.replace("Björn", "Bjorn")
    (proposal,) = run(plan_import(access, [("sheet.csv", sheet.encode())])).proposals
    assert (proposal.player.name, proposal.counted_as) == ("Bjorn", bjorn)
    take_in(access, sheet, players={"Bjorn": "Björn"})
    assert take_in(access, {"players": ["Bjorn", "Anna"], "entries": []}).new_players == ()
    assert names_in(access) == ["Anna", "Björn", "Celina"]
    assert take_in(access, SHEET).adds_nothing


def test_two_spellings_of_one_player_in_one_game_are_two_people(access):
    started(access)
    rename(access, "Anna", "Annie")
    game = access.game(take_in(access, {"players": ["Anna", "Annie"], "entries": []}).games[0].id)
    assert game.names == ("Anna", "Annie")


@pytest.mark.parametrize("empty", [True, False])
def test_a_backup_brings_deleted_games_anywhere_and_names_only_into_an_empty_archive(
    access, elsewhere, empty
):
    gone, _ = started(access).save(A_MAKES_100).game, started(access, ["Ann", "Bo"], mode="draw")
    run(games.delete_game(access, gone.id))
    rename(access, "Bo", "Bosse")
    run(players.merge_players(access, access.archive.roster.named("Ann").id, gone.players[0].id))
    if not empty:
        started(elsewhere, ["Eva", "Finn"], mode="draw")
    take_in(elsewhere, backup_of(access))
    assert elsewhere.archive.roster.spellings() == (access.archive.roster.spellings() if empty else {})
    assert outcomes(elsewhere, write_link(gone)) == [Outcome.DELETED]
    run(games.restore_game(elsewhere, gone.id))
    assert elsewhere.game(gone.id).entries == gone.entries


def test_a_game_removed_for_good_leaves_no_trace_and_blocks_no_merge_of_players(access, data_dir):
    for number in range(10):
        started(access, ["Anna", f"Guest {number}"], mode="draw")
    shared = started(access, ["Anna", "Ana"], mode="draw").game
    run(games.describe(access, shared.id, title="Mistyped"))
    games.summaries(access)
    with refused("game_not_deleted"):
        run(tidying.remove_for_good(access, shared.id))
    run(games.delete_game(access, shared.id))
    anna, ana = (player.id for player in shared.players)
    with refused("merge_deleted_game") as refusal:
        run(players.merge_players(access, ana, anna))
    assert refusal.value.facts["game"].startswith("Mistyped, 20")
    run(tidying.remove_for_good(access, shared.id))
    assert not [path for path in data_dir.rglob("*.json") if b"Mistyped" in path.read_bytes()]
    run(players.merge_players(access, ana, anna))
    assert "Ana" not in names_in(access)


def test_only_a_player_with_no_games_can_be_removed(access, data_dir):
    game = started(access, ["Anna", "Bjron"], mode="draw").game
    rename(access, "Bjron", "Bjronn")
    run(games.delete_game(access, game.id))
    with refused("player_has_games"):
        run(tidying.remove_player(access, game.players[1].id))
    run(tidying.remove_for_good(access, game.id))
    assert [each.name for each in tidying.players_without_games(access)] == ["Anna", "Bjronn"]
    run(tidying.remove_player(access, game.players[1].id))
    assert names_in(access) == ["Anna"]
    assert b"Bjron" not in b"".join(files_in(data_dir).values())
