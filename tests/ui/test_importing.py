import io
from datetime import date

import flet as ft
import pytest
from openpyxl import load_workbook

from benchmarks.sheets import results_sheet
from tests.examples import evening
from tests.formats.link_games import as_played
from tusen_scorer.app.games import delete_game, summaries
from tusen_scorer.app.players import known_players
from tusen_scorer.formats.link import write_link
from tusen_scorer.game.sheet_layout import Numbers
from tusen_scorer.text.sheets import numbers_name
from tusen_scorer.text.translator import translator
from tusen_scorer.ui.shell.routes import player_route

pytestmark = pytest.mark.usefixtures("running_clock")

UNCLEAR = "Ada,Bo,Cy\n100,20,10\n95,-45,-35\n"
RESULTS = "Date,Anna,Björn,Celina\n2019-04-20,1000,640,455\n2019-06-21,715,1000,300\n"
DEALS = "Date,2025-05-01\nDeclarer,Bid,Ada,Bo,Cy\nAda,100,,5,10\nBo,100,10,,5\nCy,100,5,10,\nAda,105,,0,{}\n"
RUSSIAN = "Играющий;Заказ;Аня;Лев;Оля\nАня;100;;5;10\n"


async def checked(phone):
    while phone.says("Checking the files") or phone.says("Importing…") or phone.says("Making the"):
        await phone.wait()
    return phone


async def choose(phone, content, name="sheet.csv"):
    content = content.encode() if isinstance(content, str) else content
    picked = {"files": [{"id": 0, "name": name, "size": len(content), "bytes": content}]}
    await phone.send(phone.button("Choose files").action.file_picker, "result", picked)
    await phone.settle()


async def given(table, content, name="sheet.csv", phone=None):
    """A phone on which this file has been chosen and checked."""
    phone = phone or await table.phone("/import")
    await choose(phone, content, name)
    return await checked(phone)


async def tap(phone, *labels):
    for label in labels:
        await phone.tap(label)
        await checked(phone)


async def imported(table, content):
    await tap(await given(table, content), "Import")


def stored(table):
    return [
        (each.details.started[:10], each.names, each.totals) for each in reversed(summaries(table.access))
    ]


def can_import(phone):
    return not phone.button("Import").content.disabled


def saved_file(phone):
    return phone.asked("save_file")[-1].args["src_bytes"]


async def test_a_sheet_that_can_mean_two_things_is_asked_about_with_what_each_gives(table):
    phone = await given(table, UNCLEAR)
    assert phone.says("What are the numbers?", "Ada 195 · Bo −25 · Cy −25", "Ada 95 · Bo −45 · Cy −35")
    await tap(phone, "Running totals")
    assert phone.says("read as: Running totals", "Ada 95", "no date for 1 game")
    await tap(phone, "Read it another way", "Plus and minus")
    assert phone.says("read as: Plus and minus", "Ada 195")
    assert stored(table) == []
    await tap(phone, "Import")
    assert [totals for *_, totals in stored(table)] == [(195, -25, -25)]


async def test_a_date_that_can_be_two_days_is_asked_about_and_the_answer_can_be_taken_back(table):
    phone = await given(table, "Date,Ada,Bo\n11/8/2018,1000,300\n")
    assert phone.says("Which day is", "11 Aug", "8 Nov")
    await tap(phone, "Month first", "Read it another way", "Forget my answers", "Day first", "Import")
    assert stored(table) == [("2018-08-11", ("Ada", "Bo"), (1000, 300))]


async def test_pasted_cells_are_read_as_a_file_is(table):
    phone = await table.phone("/import")
    await phone.tap("Paste a game")
    await phone.send(phone.fields()[0], "change", RESULTS.replace(",", "\t").replace("\n", "\r\n"))
    await tap(phone, "Open it")
    assert phone.says("2 new games", "20 Apr", "21 Jun")
    await tap(phone, "Import")
    assert [totals for *_, totals in stored(table)] == [(1000, 640, 455), (715, 1000, 300)]


async def test_a_title_and_a_date_can_be_given_and_the_file_still_finds_its_game(table):
    sheet = "Ada,Bo\n1000,300\n"
    phone = await given(table, sheet)
    assert phone.says("No date")
    await tap(phone, "Title")
    for typed in ("x" * 500, "Easter"):
        await phone.send(phone.fields()[0], "change", typed)
        await tap(phone, "Save")
        assert (phone.ui.dialog is None) == (typed == "Easter")
    await tap(phone, "Date of the game")
    await phone.pick(date(2019, 4, 15))
    day = "15 Apr 2019"
    assert phone.says(f"Easter · {day}")
    assert not phone.says("no date")
    await tap(phone, "Import")
    (game,) = summaries(table.access)
    assert (game.details.title, phone.ui.t.date(game.details.started)) == ("Easter", day)
    assert (await given(table, sheet)).says("already in the archive", "nothing to add")


async def test_rows_that_are_left_out_are_named(table):
    sheet = (
        "Cabin\nBo brought cards\nDeclarer,Bid,Ada,Bo,Cy\nAda,100,105,5,10\nBo,100,10,105,5\n,,115,110,15\n"
    )
    assert (await given(table, sheet)).says("Bo brought cards", "Row 6 sums up other rows")


@pytest.mark.parametrize(
    ("answer", "totals"),
    [("Yes, use the file's", [130]), ("Yes, keep mine", [125]), ("No, another game", [125, 130])],
)
async def test_a_near_copy_must_be_answered_for(table, answer, totals):
    await imported(table, DEALS.format(10))
    phone = await given(table, DEALS.format(15))
    assert phone.says("Is this the same game?", "Cy 125", "Cy 130", "Answer the questions")
    assert not can_import(phone)
    await tap(phone, answer, "Import")
    assert sorted(each[2] for *_, each in stored(table)) == totals
    assert (await given(table, DEALS.format(15))).says("nothing to add")


async def test_an_unknown_name_is_asked_about_once(table):
    await imported(table, RESULTS)
    phone = await given(table, "Date,Anna,Bjorn,Dan\n2020-01-05,1000,5,10\n")
    assert phone.says("Who is Bjorn?", "Dan is new")
    assert not can_import(phone)
    await tap(phone, "Björn", "Import")
    phone = await given(table, "Date,Anna,Bjorn\n2020-02-05,1000,15\n")
    assert phone.says("Bjorn is counted as Björn") and not phone.says("Who is")
    await tap(phone, "Import")
    assert sorted(each.name for each in known_players(table.access)) == ["Anna", "Björn", "Celina", "Dan"]


async def test_a_name_like_no_other_can_be_any_player_who_is_not_in_its_game(table):
    await imported(table, RESULTS)
    phone = await given(table, "Date,Anna,Mormor\n2020-01-05,1000,5\n")
    assert can_import(phone)
    await tap(phone, "Mormor is new")
    assert {label for label, _ in phone.buttons()} == {"Close", "A new player", "Björn", "Celina"}
    await tap(phone, "Celina")
    assert phone.says("Mormor is counted as Celina")
    await tap(phone, "Import")
    assert stored(table)[-1][1] == ("Anna", "Celina")


async def test_a_deleted_game_comes_back_only_when_asked_for(table):
    await imported(table, RESULTS)
    await delete_game(table.access, summaries(table.access)[0].id)
    phone = await given(table, RESULTS)
    assert phone.says("1 deleted game stays deleted")
    assert not can_import(phone)
    await tap(phone, "Restore", "Import")
    assert len(stored(table)) == 2


async def test_encodings_are_offered_only_where_one_was_guessed(table):
    low_bid = RUSSIAN.replace("100", "95")
    for content in (low_bid, b"%PDF\0"):
        phone = await given(table, content)
        assert phone.says("Nothing was imported", "Sheets that can be read")
        assert not phone.says("Encoding")
    assert not (await given(table, RUSSIAN)).says("Encoding")
    phone = await given(table, RUSSIAN.encode("cp1251"), phone=phone)
    assert phone.says("Encoding", "Аня 100")
    await tap(phone, "Western European")
    assert phone.says("Encoding")
    assert not can_import(phone)
    await tap(phone, "Automatic")
    assert can_import(phone)


async def test_a_reading_that_is_refused_can_be_changed(table):
    phone = await given(
        table, "Numbers,cards\nDeclarer,Bid,Ada,Bo,Cy\nAda,100,100,130,60\nBo,100,200,-100,10\n"
    )
    assert phone.says("Nothing was imported", "row 3")
    await tap(phone, "Read it another way", "Scores as said")
    assert phone.says("Ada 300 · Bo 30 · Cy 70")


@pytest.mark.parametrize("numbers", Numbers)
async def test_each_template_is_read_as_its_kind(table, numbers):
    phone, kind = await table.phone("/import"), numbers_name(translator("en"), numbers)
    await tap(phone, "Example spreadsheets", f"Download a template: {kind}")
    await tap(phone, "Back")
    await given(table, saved_file(phone), "template.xlsx", phone)
    totals = "Ann 1000 · Ben 640 · Eve 455" if numbers is Numbers.RESULTS else "Ann 125 · Ben −100 · Eve 20"
    assert phone.says(f"read as: {kind}", totals)


async def test_all_results_go_to_a_spreadsheet_that_adds_nothing_when_it_comes_back(table):
    await imported(table, RESULTS)
    await imported(table, write_link(as_played(evening())))
    phone = await table.phone("/import")
    await tap(phone, "All results", "Excel workbook")
    rows = list(load_workbook(io.BytesIO(saved_file(phone))).active.values)
    assert sum(1000 in row for row in rows) == 3
    await given(table, saved_file(phone), "all.xlsx", phone)
    assert phone.says("3 games are already in the archive")
    assert not can_import(phone)


async def test_progress_is_shown_while_a_long_sheet_is_checked(table):
    phone, shares = await table.phone("/import"), []
    await choose(phone, results_sheet(400))
    while phone.says("Checking the files"):
        shares += [
            bar.value for bar in phone._showing(phone.page.controls) if isinstance(bar, ft.ProgressBar)
        ]
        await phone.settle()
    assert shares == sorted(shares)
    assert len({share for share in shares if 0 < share < 1}) > 1
    assert phone.says("400 new games")


async def test_a_failed_import_stores_nothing_and_can_be_tried_again(table):
    phone = await given(table, RESULTS)
    table.full = True
    await tap(phone, "Import")
    assert phone.ui.notice.trouble
    assert stored(table) == []
    table.full = False
    await tap(phone, "Import")
    assert len(stored(table)) == 2


async def test_a_wrong_answer_shows_on_the_players_page_and_can_be_taken_back(table):
    await imported(table, RESULTS)
    phone = await given(table, "Date,Anna,Cia\n2020-01-05,1000,5\n")
    await tap(phone, "Cia is new", "Björn", "Import")
    bjorn = table.access.archive.roster.named("Björn")
    phone = await table.phone(player_route(bjorn.id))
    await tap(phone, "Rename or merge", "Forget the spelling Cia")
    assert not phone.says("Forget the spelling")
    await tap(phone, "Undo the merge with Cia", "Undo the merge")
    assert stored(table)[-1][1] == ("Anna", "Cia")


async def test_many_questions_can_be_answered_at_once(table):
    def season(total):
        return "Date,Anna,Bo\n" + "".join(f"2019-04-{day},1000,{total}\n" for day in range(10, 18))

    await imported(table, season(5))
    phone = await given(table, season(10))
    assert phone.says("For all the rest")
    await tap(phone, "For all the rest: Yes, use the file's", "Import")
    assert [totals for *_, totals in stored(table)] == [(1000, 10)] * 8
