"""Several games in one file."""

import io

import pytest
from openpyxl import load_workbook

from tests.files import ROWS, as_xlsx, take_in
from tests.formats.sheets import (
    answers_to,
    asked,
    days_in,
    fault_in,
    games_in,
    notes_in,
    opened,
    refused,
    totals_in,
)

CARDS = "Date,Declarer,Bid,A,B,A total,B total\n1.1.19,A,100,,10,100,10\n"


def rows(text):
    return [line.split(",") for line in text.splitlines()]


@pytest.mark.parametrize(
    ("sheet", "numbers", "totals"),
    [
        ("Game,A,B\n1,10,5\n,10,5\n2,7,7", "changes", [(20, 10), (7, 7)]),
        ("Gra,A,B\n1,,\n,10,5\n2,,\n,7,7", "changes", [(10, 5), (7, 7)]),
        ("Deal,A,B\n1,10,5\n2,10,5\n1,7,7", "changes", [(20, 10), (7, 7)]),
        ("Date,A,B\n1.1.19,10,5\n2.1.19,1,1\n4.1.19,7,7", "changes", [(11, 6), (7, 7)]),
        ("Date,A,B\n1.1.19,,\n,10,5\n4.1.19,,\n,7,7", "changes", [(10, 5), (7, 7)]),
        ("Date,Deal,A,B\n1.1.19,1,10,5\n9.1.19,2,7,7", "changes", [(17, 12)]),
        ("Date,A,B\n1.1.19,600,500\n9.1.19,700,520", "totals", [(700, 520)]),
        ("Date,A,B\n1.1.19,600,500\n9.1.19,100,20", "totals", [(600, 500), (100, 20)]),
        ("A,B\n880,500\n1000,520\n1000,520\n120,\n900,40\n1000,60", None, [(1000, 520), (1000, 60)]),
        ("A,B\n880,500\n1000,520\n1010,620", "totals", [(1000, 520)]),
        (CARDS + "9.1.19,A,100,,10,200,20", None, [(200, 20)]),
        (CARDS + "9.1.19,B,100,10,,10,100", None, [(100, 10), (10, 100)]),
        ("Game,A,B\n1,10,5\n,10,5\n,20,10\n2,1,2\n,3,4\n,4,6", "changes", [(20, 10), (4, 6)]),
    ],
)
def test_where_a_new_game_begins(sheet, numbers, totals):
    assert totals_in(sheet, numbers=numbers) == totals


@pytest.mark.parametrize(
    ("sheet", "split", "joined"),
    [
        ("Date,A,B\n1.1.19,120,25\n9.1.19,135,60", [(120, 25), (135, 60)], [(135, 60)]),
        ("A,B\n880,700\n100,20", [(880, 700), (100, 20)], [(100, 20)]),
        ("A,B\n1000,300\n500,900", [(1000, 300), (500, 900)], [(1000, 300)]),
    ],
)
def test_an_unclear_beginning_is_asked_about(sheet, split, joined):
    question = asked(sheet, numbers="totals")
    assert (question.place, [option.games for option in question.options]) == ({"row": 3}, [2, 1])
    games = [
        totals_in(sheet, numbers="totals", games=answer, ending="running") for answer in answers_to(question)
    ]
    assert games == [split, joined]


def test_each_game_has_those_who_played_in_it():
    sheet = "Game,A,B,C,D,E\nEaster,10,5,,,1\nMidsummer,,7,7,-,"
    games = games_in(sheet, numbers="changes")
    assert [(game.details.title, game.names) for game in games] == [
        ("Easter", tuple("ABE")),
        ("Midsummer", tuple("BC")),
    ]


def test_games_below_each_other_with_their_own_titles_and_players():
    sheet = "Rules: Polish\nEaster\nA,B\n500,5\n1000,5\n\nJuly\n2.7.2019\nA,B\n5,600\n5,1000\n"
    sheet += "\nA,C,D\n9,9,700\n9,9,1000"
    games = games_in(sheet)
    assert [(game.details.title, "".join(game.names)) for game in games] == [
        ("Easter", "AB"),
        ("July", "AB"),
        ("", "ACD"),
    ]
    assert ({game.table.rules.preset for game in games}, days_in(sheet)) == (
        {"polish"},
        ["", "2019-07-02", ""],
    )


def test_a_redeal_above_a_repeated_header_is_no_title():
    header = "Declarer,Bid,Result,A,B\n"
    (game,) = games_in(f"{header}A,100,,,5\n,,redeal\n{header}B,100,,5")
    assert len(game.entries) == 3


def test_an_id_and_a_start_above_the_header_are_the_first_games():
    games = games_in("id,x\nstart_total: A,50\nGame,A,B\n1,10,5\n2,10,5", numbers="changes")
    assert [(game.id, game.replay().position.totals) for game in games] == [("x", (60, 5)), ("", (10, 5))]


def test_a_short_worksheet_is_read_like_the_others():
    book = as_xlsx(rows("A,B\n700,5\n1000,5"), rows("A,B\n10,5\n20,15"))
    assert opened(book).sheet.readings == (("totals", "last_row_wins"), ("totals", "like_the_rest"))
    assert totals_in(book) == [(1000, 5), (20, 15)]


def test_an_answer_is_for_the_worksheets_that_need_one():
    book = as_xlsx(ROWS, rows("A,B\n10,5\n20,15"))
    assert asked(book).place == {"worksheet": "Sheet1"}
    assert totals_in(book, numbers="changes") == [(1000, 175, 785), (30, 20)]


def test_worksheets_that_are_left_out_are_named():
    book = load_workbook(
        io.BytesIO(as_xlsx(ROWS, rows("Player,Wins,Points\nAnna,3,900"), ROWS, [["Hello"]], []))
    )
    book.worksheets[2].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    found = opened(file.getvalue())
    assert (found.count, [note.worksheet for note in found.sheet.notes]) == (
        1,
        ["Sheet1", "Sheet2", "Sheet3"],
    )


def test_a_fault_names_its_worksheet():
    refusal = refused(as_xlsx(rows("A,B\n1000,5"), rows("A,B\n1000,5\n1000,x")))
    assert refusal.place == {"worksheet": "Sheet1", "row": 3, "column": "B"}


def test_a_vast_merged_range_costs_nothing():
    book = load_workbook(io.BytesIO(as_xlsx(rows("Date,A,B\n20.04.2019,1000,5\n,7,1000"))))
    book.active.merged_cells.add("A2:A1048576")
    book.save(file := io.BytesIO())
    assert days_in(file.getvalue()) == ["2019-04-20"] * 2


def test_a_deal_that_goes_down_but_not_to_one_is_refused():
    assert fault_in("Deal,A,B\n1,5,5\n3,6,6\n2,7,7", numbers="changes") == ("deals_out_of_order", 4, "Deal")


def test_the_limit_of_entries_is_for_each_game():
    assert opened("Game,A,B\n" + "1,0,1\n" * 5000 + "2,0,1\n", numbers="changes").count == 2
    assert refused("A,B\n" + "0,1\n" * 5001, numbers="changes").code == "too_many_entries"


def test_a_note_above_the_first_entry_is_reported():
    assert notes_in("A,B,Note\n,,Rain\n1000,5") == [("unused_row", 2)]


@pytest.mark.parametrize("date", ["2019-04-20", ""])
def test_games_of_one_day_keep_the_files_order(access, date):
    take_in(access, "Date,A,B\n" + "".join(f"{date},1000,{number}\n" for number in range(12)))
    assert [summary.totals[1] for summary in reversed(access.archive.summaries())] == list(range(12))
