import asyncio
import json

import pytest

from tests.examples import evening, random_game
from tests.formats.link_games import as_played
from tusen_scorer.app.games import delete_game
from tusen_scorer.formats.link import write_link

RESULTS = "Date,Anna,Björn,Celina\n2019-04-20,1000,640,455\n2019-06-21,715,1000,300\n"
DEALS = "Date,2025-05-01\nDeclarer,Bid,Ada,Bo,Cy\nAda,100,,5,10\nBo,100,10,,5\nCy,100,5,10,\nAda,105,,0,{}\n"


@pytest.fixture
def importing(tusen, saved):
    return lambda sheet, *flags: tusen("import", saved(sheet.encode(), "sheet.csv"), *flags)


@pytest.fixture
def history(tusen):
    return lambda key: [game[key] for game in reversed(json.loads(tusen("history", "--json").out))]


def test_unclear_numbers_are_refused_with_the_flag_and_what_each_gives(importing, history):
    sheet = "Ada,Bo,Cy\n100,20,10\n95,-45,-35\n"
    status, _, err = importing(sheet)
    assert status == 1
    assert "--numbers changes: Plus and minus. Ada 195" in err
    assert "--numbers totals: Running totals. Ada 95" in err
    assert history("id") == []
    status, out, err = importing(sheet, "--numbers", "changes")
    assert (status, history("totals")) == (0, [{"Ada": 195, "Bo": -25, "Cy": -25}])
    assert "read as: Plus and minus" in out
    assert "no date for 1 game" in err


def test_an_unclear_date_is_refused_with_the_flag(importing, history):
    sheet = "Date,Ada,Bo\n11/8/2018,1000,300\n"
    assert "--dates day-first" in importing(sheet).err
    assert importing(sheet, "--dates", "day-first").status == 0
    assert history("started")[0].startswith("2018-08-11")


def test_every_game_and_every_row_left_out_is_named(importing, history):
    _, out, err = importing(f"Our games\nKept by Anna\n{RESULTS}", "--dry-run")
    assert out.count("New game") == 2
    assert "Kept by Anna" in err
    assert history("id") == []


@pytest.mark.parametrize(("similar", "totals"), [("correct", [130]), ("keep", [125]), ("new", [125, 130])])
def test_a_near_copy_needs_a_flag(importing, history, similar, totals):
    importing(DEALS.format(10))
    status, _, err = importing(DEALS.format(15))
    assert (status, len(history("id"))) == (1, 1)
    assert "In the file: Ada" in err and "--similar correct" in err
    assert importing(DEALS.format(15), "--similar", similar).status == 0
    for sheet in (DEALS.format(10), DEALS.format(15)):
        assert "nothing to add" in importing(sheet).out
    assert sorted(each["Cy"] for each in history("totals")) == totals


def test_who_a_name_is_is_remembered(importing, history):
    importing(RESULTS)
    sheet = "Date,Anna,Bjorn\n2020-01-0{},1000,{}\n"
    status, _, err = importing(sheet.format(1, 5))
    assert (status, len(history("id"))) == (1, 2)
    assert "--player 'Bjorn=Björn'" in err and "--new-player Bjorn" in err
    assert importing(sheet.format(1, 5), "--player", "Bjorn=Björn").status == 0
    assert "Bjorn is counted as Björn" in importing(sheet.format(5, 10)).out
    assert importing(sheet.format(5, 10), "--player", "Bjorn=Björn").status == 0
    assert history("players")[2:] == [["Anna", "Björn"]] * 2


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("Bjorn", "should be a name"),
        ("Bjorn=Bertil", "no player called “Bertil”"),
        ("Bengt=Björn", "None of the files"),
        ("Bjorn=Anna", "in one game"),
    ],
)
def test_a_player_flag_that_cannot_hold_stores_nothing(importing, history, given, cause):
    importing(RESULTS)
    status, _, err = importing("Date,Anna,Bjorn\n2020-01-01,1000,5\n", "--player", given)
    assert (status, len(history("id"))) == (1, 2)
    assert cause in err


@pytest.mark.parametrize("flag", [("--new-player", "Bjorn"), ("--player", "Bjorn=Bjorn")])
def test_a_similar_name_can_be_a_new_player(importing, history, flag):
    importing(RESULTS)
    assert importing("Date,Anna,Bjorn\n2020-01-01,1000,5\n", *flag).status == 0
    assert history("players")[-1] == ["Anna", "Bjorn"]


def test_a_deleted_game_needs_restore(importing, history, access):
    importing(RESULTS)
    asyncio.run(delete_game(access, history("id")[0]))
    assert "--restore" in importing(RESULTS).err
    assert len(history("id")) == 1
    assert "1 deleted game is restored" in importing(RESULTS, "--restore").out
    assert len(history("id")) == 2


def test_every_link_in_a_chat_is_taken_and_a_later_one_continues_an_earlier(tusen, saved, history):
    game, other = as_played(evening()), as_played(random_game(1, 5), 1)
    early = game.opened().changed(game.changes[:3])
    first, second, third = (write_link(each, "example.org/") for each in (early, other, game))
    chat = f"Anna: so far {first}\nBo: ours was ({second}).\nAnna: {third} – I won!"
    assert tusen("import", saved(chat.encode(), "chat.txt")).status == 0
    assert sorted(history("entries")) == [5, len(game.entries)]


def test_a_known_id_adds_nothing_and_a_total_changed_beside_it_is_asked_about(
    tusen, importing, history, tmp_path
):
    importing(RESULTS)
    tusen("export", tmp_path / "all.csv")
    exported = (tmp_path / "all.csv").read_text(encoding="utf-8")
    assert importing(exported).err == ""
    assert importing(exported.replace(",640", ",645")).status == 1
    assert history("totals")[0]["Björn"] == 640
    assert importing(exported.replace(",640", ",645"), "--similar", "correct").status == 0
    assert [totals["Björn"] for totals in history("totals")] == [645, 1000]
