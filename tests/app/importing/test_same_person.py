"""Who the people in a file are: by id, by name, by an answer, or only after asking."""

from asyncio import run

import pytest

from tests.app.scorer import refused, started
from tests.files import as_bytes, backup_of, take_in
from tests.scoring.shorthand import A_MAKES_100
from tusen_scorer.app import players
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.games import summaries
from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.formats.link import write_link
from tusen_scorer.hosts.data_folder import open_shared_archive


@pytest.fixture
def elsewhere(tmp_path):
    return ArchiveAccess(open_shared_archive(tmp_path / "elsewhere"))


def result(*names, day=1):
    return f"Date,{','.join(names)}\n2020-01-{day:02},1000{',5' * (len(names) - 1)}\n"


def planned(access, content):
    return run(plan_import(access, [("file", as_bytes(content))]))


def proposed(access, content):
    return {person.player.name: person.counted_as.name for person in planned(access, content).proposals}


def games_by_name(access):
    return {player.name: len(players.games_of(access, player.id)) for player in players.known_players(access)}


def rename(access, name, to):
    run(players.rename_player(access, access.archive.roster.named(name).id, to))


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("Bjorn", "Björn"),
        ("Bjron", "Björn"),
        ("Alex", "Alexandra"),
        ("Anna K", "Anna"),
        ("Michał", "Micha³"),
        ("Àíÿ", "Аня"),
    ],
)
def test_a_similar_name_is_proposed_and_nothing_is_stored_until_it_is_answered(access, name, known):
    take_in(access, result(known, "Zed"))
    sheet = result(name, "Zed", day=2)
    assert proposed(access, sheet) == {name: known}
    with refused("who_is_it"):
        run(carry_out(access, planned(access, sheet)))
    take_in(access, sheet, players={name: known})
    take_in(access, result(name, "Zed", day=3))
    assert games_by_name(access) == {known: 3, "Zed": 3}


@pytest.mark.parametrize(
    ("name", "known"), [("Dan", "Jan"), ("Guest 1", "Guest 2"), ("Guest 1", "Guest 12"), ("BJÖRN", "Björn")]
)
def test_other_names_and_the_same_name_raise_no_question(access, name, known):
    take_in(access, result(known, "Zed"))
    assert proposed(access, result(name, "Zed", day=2)) == {}


def test_a_sheet_whose_encoding_is_put_right_holds_the_same_game(access):
    take_in(access, result("Micha³", "Zed"))
    take_in(access, result("Michał", "Zed"), players={"Michał": "Micha³"})
    assert len(summaries(access)) == 1


def test_two_spellings_that_are_both_new_are_asked_about(access):
    plan = run(plan_import(access, [(name, result(name, "Zed").encode()) for name in ("Björn", "Bjorn")]))
    assert [(person.player.name, person.counted_as.name) for person in plan.proposals] == [("Bjorn", "Björn")]


def test_a_name_that_a_player_once_had_is_only_a_proposal(access):
    take_in(access, result("Anna", "Zed"))
    rename(access, "Anna", "Dan")
    rename(access, "Dan", "Anna")
    sheet = result("Dan", "Zed", day=2)
    assert proposed(access, sheet) == {"Dan": "Anna"}
    take_in(access, sheet, players={"Dan": ""})
    assert games_by_name(access) == {"Anna": 1, "Dan": 1, "Zed": 2}


def test_two_who_share_a_game_are_never_joined(access):
    take_in(access, result("Anna", "Zed"))
    with refused("cannot_be_that_player"):
        take_in(access, result("Anna", "Anne", day=2), players={"Anne": "Anna"})
    take_in(access, result("Anna", "Anne", day=2))
    assert games_by_name(access) == {"Anna": 2, "Anne": 1, "Zed": 1}


def test_two_ids_in_a_backup_are_two_people(access, elsewhere):
    take_in(access, result("Anna", "Zed"))
    take_in(elsewhere, backup_of(access))
    rename(access, "Anna", "Anna K")
    started(access, ["Anna", "Zed"], mode="draw")
    take_in(elsewhere, backup_of(access))
    assert games_by_name(elsewhere) == {"Anna": 1, "Anna (2)": 1, "Zed": 2}


def test_two_owners_who_both_call_themselves_me_are_told_apart_by_a_game_that_they_share(access, elsewhere):
    game = started(access, ["Me", "Bo"], mode="auction").game
    take_in(elsewhere, write_link(game))
    rename(elsewhere, "Me", "Anna")
    rename(elsewhere, "Bo", "Me")
    started(elsewhere, ["Me", "Zed"], mode="draw")
    take_in(access, backup_of(elsewhere))
    assert games_by_name(access) == {"Me": 1, "Bo": 2, "Zed": 1}


@pytest.mark.parametrize(
    ("answer", "counts"), [("", {"Me": 1, "Me (2)": 1, "Bo": 1}), ("Bo", {"Me": 1, "Bo": 2})]
)
def test_an_equal_name_is_shown_and_can_be_said_to_be_someone_else(access, elsewhere, answer, counts):
    started(access, ["Me", "Bo"], mode="draw")
    started(elsewhere, ["Me", "Zed"], mode="draw")
    backup = backup_of(elsewhere)
    assert [
        (person.player.name, person.basis)
        for person in planned(access, backup).people
        if person.player.name == "Me"
    ] == [("Me", "name")]
    take_in(access, backup, players={"Me": answer})
    assert games_by_name(access) == counts | {"Zed": 1}
    assert take_in(access, backup).adds_nothing


def test_a_wrong_answer_is_undone_with_its_games(access):
    take_in(access, result("Björn", "Zed"))
    take_in(access, result("Cia", "Zed", day=2), players={"Cia": "Björn"})
    take_in(access, result("Cia", "Zed", day=3))
    (cia,) = players.merged_players(access, access.archive.roster.named("Björn").id)
    run(players.unmerge_player(access, cia.id))
    assert games_by_name(access) == {"Björn": 1, "Cia": 2, "Zed": 3}


def test_a_forgotten_spelling_is_a_new_name_again(access):
    take_in(access, result("Björn", "Zed"))
    take_in(access, result("Cia", "Zed", day=2), players={"Cia": "Björn"})
    run(players.forget_spelling(access, "Cia"))
    take_in(access, result("Cia", "Zed", day=3))
    assert games_by_name(access) == {"Björn": 2, "Cia": 1, "Zed": 3}


def test_a_player_who_was_renamed_on_another_phone_is_known_by_id_and_keeps_the_name_here(access, elsewhere):
    take_in(elsewhere, write_link(started(access).save(A_MAKES_100).game))
    rename(elsewhere, "Anna", "Zoe")
    take_in(access, write_link(started(elsewhere, ["Zoe", "Björn", "Celina"]).game))
    assert games_by_name(access) == {"Anna": 2, "Björn": 2, "Celina": 2}
