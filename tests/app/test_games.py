"""Starting, describing, deleting and restoring games, and the saved rules."""

from asyncio import run
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.app.scorer import files_in, played, refused, rematch, reopened, started
from tests.examples import evening
from tests.scoring.shorthand import A_MAKES_100, B, set_totals, table
from tusen_scorer.app import games, players, settings
from tusen_scorer.game.change import Details
from tusen_scorer.scoring.rules import PRESETS, Rules
from tusen_scorer.scoring.table import Start


def test_a_game_resumes_with_its_seats_rules_and_start(access):
    started(access, ["Anna", "Zofia"], mode="draw")
    seated = table("four", "russian", start=[0, Start(880, 2, 1, 4, 2)], threshold=880, zeros="in_a_row")
    game = run(games.start_game(access, ["Zofia", " Örjan", "anna", "Bo"], seated))
    assert games.running_game(reopened(access)) == game
    assert (game.names, game.table) == (("Zofia", "Örjan", "Anna", "Bo"), seated)
    assert settings.settings(access).last_rules == seated.rules


@pytest.mark.parametrize(
    ("names", "seated", "code"),
    [
        (["Anna", "anna ", "Bo"], table(), "name_twice"),
        (["Anna", "Bo"], table(), "mode_seats"),
        (["Anna", "Bo", "Cleo"], table(start=[900]), "start_over_barrel"),
        (["Anna", "Bo", "Cleo"], replace(table(), rules=Rules(threshold=5)), "option_range"),
    ],
)
def test_an_impossible_game_stores_nothing(access, data_dir, names, seated, code):
    with refused(code):
        run(games.start_game(access, names, seated))
    assert files_in(data_dir) == {}
    assert players.known_players(access) == []


def test_a_changed_preset_rescores_no_stored_game(access, monkeypatch):
    scorer = played(access)
    monkeypatch.setitem(PRESETS, "swedish", Rules(rounding="none", endgame="none"))
    assert scorer.restarted().totals == (1000, 175, 785)


def test_a_rematch_is_a_new_game_for_the_same_people(access):
    old = started(access, preset="polish", start=[500]).save(A_MAKES_100).game
    run(players.rename_player(access, old.players[0].id, "Anna-Lena"))
    new = run(rematch(access, old))
    assert new.players == access.game(old.id).players
    assert (new.table, new.entries) == (replace(old.table, first_dealer=B, start=()), ())
    assert access.game(old.id).entries == old.entries


def test_the_app_opens_only_on_a_running_game(access):
    assert games.running_game(access) is None
    played(access)
    assert games.running_game(access) is None
    scorer = started(access)
    run(games.describe(access, scorer.id, set_aside=True))
    assert games.running_game(access) is None
    assert sorted(summary.state for summary in games.summaries(access)) == ["finished", "set_aside"]
    run(games.delete_game(access, started(access).id))
    assert games.running_game(access) is None


def test_describing_a_game_is_logged_and_can_move_it_in_the_list(access):
    first, second = started(access), started(access)
    for _ in range(2):
        run(games.describe(access, second.id, title=" Cabin ", note="Rain", started="2019-07-01"))
    assert (second.restarted().game.details, second.game.revision) == (
        Details("Cabin", "Rain", "2019-07-01"),
        1,
    )
    assert [summary.id for summary in games.summaries(access)] == [first.id, second.id]
    with refused("not_a_time"):
        run(games.describe(access, second.id, started="last summer"))


def test_a_game_with_no_date_can_be_named(access):
    with access.archive.writing():
        seats = access.archive.roster.enrol(evening().names)
        access.archive.games.write(replace(evening(), id="undated", players=seats, details=Details()))
    assert run(games.describe(access, "undated", title="Cabin")).details == Details("Cabin")


def test_a_deleted_game_is_restored_whole(access):
    scorer = played(access)
    game = scorer.game
    run(games.delete_game(access, game.id))
    assert (games.summaries(access), [each.id for each in games.deleted_games(access)]) == ([], [game.id])
    for action in (lambda: scorer.game, lambda: run(games.delete_game(access, game.id))):
        with refused("no_such_game"):
            action()
    run(games.restore_game(reopened(access), game.id))
    assert (scorer.game, games.deleted_games(access), len(games.summaries(access))) == (game, [], 1)


def test_restoring_never_replaces_a_game(access):
    scorer = started(access)
    game = scorer.game
    run(games.delete_game(access, game.id))
    with access.archive.writing():
        access.archive.games.write(game.with_entries([A_MAKES_100]))
    run(games.restore_game(access, game.id))
    assert scorer.totals == (100, 10, 10)


def test_rules_are_saved_replaced_and_forgotten_by_name(access):
    run(settings.save_rules(access, "Cabin", PRESETS["polish"]))
    run(settings.save_rules(access, "Town", PRESETS["classic"]))
    run(settings.save_rules(access, " CABIN", PRESETS["russian"]))
    run(settings.forget_rules(access, "town"))
    stored = settings.settings(reopened(access))
    assert stored.saved_rules == {"CABIN": PRESETS["russian"]}


def test_a_date_may_be_today_but_no_later(access):
    game_id, today = started(access).id, date.today()
    assert run(games.describe(access, game_id, started=f"{today}T23:59")).details.started == f"{today}T23:59"
    with refused("date_in_future"):
        run(games.describe(access, game_id, started=str(today + timedelta(days=1))))


def test_a_game_from_a_clock_that_ran_ahead_can_still_be_named(access):
    ahead = Details(started="2999-01-01")
    with access.archive.writing():
        seats = access.archive.roster.enrol(evening().names)
        access.archive.games.write(replace(evening(), id="ahead", players=seats, details=ahead))
    assert run(games.describe(access, "ahead", title="Cabin")).details == ahead._replace(title="Cabin")


def test_a_new_device_gets_its_languages_preset_until_rules_are_chosen_or_played(access):
    def offered():
        return [
            settings.usual_rules(reopened(access), each).preset for each in ("sv", "en", "pl", "ru", "uk")
        ]

    run(settings.save_rules(access, "Cabin", PRESETS["classic"]))
    assert offered() == ["swedish", "swedish", "polish", "russian", "swedish"]
    run(settings.choose_rules(access, Rules()))
    assert set(offered()) == {"swedish"}
    started(access, preset="classic")
    assert set(offered()) == {"classic"}


def test_a_group_is_known_by_its_players_in_any_seats(access):
    polish = started(access, ["Anna", "Bo", "Cia"], preset="polish").save(A_MAKES_100).game
    run(games.describe(access, polish.id, started="2019-07-01"))
    started(access, ["Anna", "Bo", "Cia", "Dan"], mode="pairs", preset="russian")
    started(access, ["Anna", "Bo", "Cia"]).save(set_totals(1000, 5, 5))
    assert games.last_table_of(access, ["Cia", "Anna", "Bo"]) == polish.table
    assert games.last_table_of(access, ["Anna", "Bo"]) is None


@pytest.mark.parametrize(("name", "language"), [(" polish ", "en"), ("Swedish", "sv"), ("SVENSKA", "sv")])
def test_rules_cannot_be_saved_under_a_presets_name(name, language):
    with refused("preset_name"):
        settings.check_rules_name(name, language)
