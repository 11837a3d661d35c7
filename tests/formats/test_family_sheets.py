"""What families keep beside their games: sums, counts of wins, seasons and doubtful dates."""

import io

import pytest
from openpyxl import Workbook

from tests.formats.sheets import answers_to, asked, days_in, fault_in, games_in, notes_in, opened, totals_in

NAMES = ["Anna", "Bo", "Cy"]
FIRST, SECOND = (1000, 640, 415), (300, 1000, 415)
RESULTS = "Date,Anna,Bo,Cy\n2019-04-20,1000,640,415\n2019-05-20,300,1000,415\n"


def workbook(**tabs):
    book, content = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        worksheet = book.create_sheet(name)
        for row in (NAMES, *rows):
            worksheet.append(row)
    book.save(content)
    return content.getvalue()


def test_each_years_sums_and_the_sum_of_all_are_no_games():
    sheet = (
        f"{RESULTS},1300,1640,830\n2020-04-20,1000,640,400\n2020-05-20,300,1000,400\n"
        ",1300,1640,800\n,2600,3280,1630\n"
    )
    assert totals_in(sheet) == [FIRST, SECOND, (1000, 640, 400), (300, 1000, 400)]
    assert notes_in(sheet) == [("sum_row", 4), ("sum_row", 7), ("sum_row", 8)]


def test_the_same_result_twice_is_two_games():
    assert totals_in("Anna,Bo,Cy\n" + "1000,640,415\n" * 3) == [FIRST] * 3


@pytest.mark.parametrize("heading", ["Game", "Date", ""])
@pytest.mark.parametrize("footer", ["Wins,1,1,0", "Snitt,650,820,415", "Best,1000,1000,415", "Победы,1,1,0"])
def test_a_row_of_figures_about_the_games_is_left_out_and_reported(heading, footer):
    sheet = f"{RESULTS.replace('Date', heading)}{footer}\n"
    assert (totals_in(sheet), notes_in(sheet)) == ([FIRST, SECOND], [("footer", 4)])


@pytest.mark.parametrize(
    "summary", [[(2, 1, 0)], [(2300, 1645, 836)], [(1300, 1640, 830), (2300, 1645, 836)]], ids=str
)
def test_a_worksheet_that_sums_up_the_others_is_left_out_and_reported(summary):
    book = workbook(Easter=[FIRST, SECOND], Summer=[(1000, 5, 6)], All=summary)
    assert totals_in(book) == [FIRST, SECOND, (1000, 5, 6)]
    assert [(note.kind, note.worksheet) for note in opened(book).sheet.notes] == [("unused_worksheet", "All")]


def test_worksheets_with_the_same_one_result_are_all_games():
    assert totals_in(workbook(One=[FIRST], Two=[FIRST])) == [FIRST, FIRST]


def test_a_result_that_no_game_gives_is_refused():
    assert fault_in(f"{RESULTS},7300,6640,5830\n") == ("total_too_high", 4, "Anna")


@pytest.mark.parametrize(("heading", "number"), [("Deals", 21), ("Säsong", 3), ("Stake", 20)])
def test_a_column_of_small_numbers_may_be_no_player(heading, number):
    sheet = f"Anna,Bo,Cy,{heading}\n1000,640,415,{number}\n"
    assert answers_to(asked(sheet)) == [(*NAMES, heading), tuple(NAMES)]
    assert totals_in(sheet, players=NAMES) == [FIRST]


@pytest.mark.parametrize("cell", ["2019", "rain", "TRUE", "3 of us were late"])
def test_a_column_of_years_or_words_is_left_out_and_named(cell):
    sheet = f"Anna,Bo,Cy,Cabin trip\n1000,640,415,{cell}\n"
    assert totals_in(sheet) == [FIRST]
    assert [(note.kind, note.text) for note in opened(sheet).sheet.notes] == [
        ("unused_columns", "Cabin trip")
    ]


def test_a_player_with_such_a_name_can_still_have_a_column():
    assert games_in("Anna,Day points\n1000,640\n")[0].names == ("Anna", "Day")


def test_dates_need_no_heading_in_the_first_column():
    assert days_in(RESULTS.replace("Date", "")) == ["2019-04-20", "2019-05-20"]


@pytest.mark.parametrize("mark", ["?", "??", "########"])
def test_an_unknown_date_is_not_the_one_above(mark):
    assert fault_in(f"{RESULTS}{mark},1000,5,6\n") == ("not_a_date", 4, "Date")


@pytest.mark.parametrize(
    ("day", "code"),
    [
        ("2991-04-20", "sheet_date_in_future"),
        ("1219-04-20", "date_too_early"),
        ("1905-07-11", "date_too_early"),
    ],
)
def test_a_date_that_nobody_can_have_played_on_is_refused(day, code):
    assert fault_in(f"{RESULTS}{day},1000,5,6\n") == (code, 4, "Date")


@pytest.mark.parametrize("between", ["\n", "\nAnna,Bo,Cy\n", "\n1000,200,100\n\n"])
def test_changes_that_stand_apart_from_a_won_game_may_be_the_next(between):
    sheet = "Anna,Bo,Cy\n" + "100,20,10\n" * 10 + between + "10,100,10\n" * 10
    assert asked(sheet, numbers="changes").topic == "games"
    assert totals_in(sheet, numbers="changes", games="split") == [(1000, 200, 100), (100, 1000, 100)]


@pytest.mark.parametrize("between", [" & ", "/", " och ", " i ", " и "])
def test_pairs_as_they_are_written(between):
    (game,) = games_in(f"Anna{between}Bo;Cy{between}Di\n1000;500\n")
    assert (game.table.mode, game.names) == ("pairs", ("Anna", "Cy", "Bo", "Di"))


def test_two_players_with_such_names_stay_two_in_an_export_of_results():
    (game,) = games_in("Anna & Bo,Cy & Di,Winner,Mode,Id\n1000,500,Anna & Bo,auction,abc\n")
    assert game.names == ("Anna & Bo", "Cy & Di")


def test_a_seat_order_must_name_the_games_players():
    sheet = "Anna,Bo,Cy,Seat order\n1000,640,415,{}\n"
    assert totals_in(sheet.format("Cy & Anna & Bo")) == [(415, 1000, 640)]
    assert fault_in(sheet.format("Cy & Anna")) == ("not_the_seats", 2, "Seat order")
