"""Changing by taps how a sheet is read."""

import pytest

from tests.ui.test_importing import given, stored, tap

pytestmark = pytest.mark.usefixtures("running_clock")

WITH_A_GUEST = "Date,Ada,Bo,Cy,Eve\n{}-04-20,1000,640,415,250\n{}-05-20,300,1000,415,325\n"


async def test_a_column_that_is_left_out_stays_so_for_the_same_headings(table):
    phone = await given(table, WITH_A_GUEST.format(2019, 2019))
    await tap(phone, "Leave out the column Eve", "Import")
    assert [names for _, names, _ in stored(table)] == [("Ada", "Bo", "Cy")] * 2
    phone = await given(table, WITH_A_GUEST.format(2020, 2020))
    assert phone.says("Eve: Left out", "These columns are left out: Eve.")
    await tap(phone, "Read it another way", "Forget my answers", "Import")
    assert (await given(table, WITH_A_GUEST.format(2021, 2021))).says("Eve: Player")


async def test_an_answer_about_the_players_is_remembered_too(table):
    sheet = "Date,Deals,Ada,Bo,Cy\n{}-04-20,21,1000,640,415\n"
    await tap(await given(table, sheet.format(2019)), "Ada, Bo, Cy", "Import")
    assert not (await given(table, sheet.format(2020))).says("Which columns are players?")


async def test_a_refused_sheet_is_mended_by_leaving_out_a_row(table):
    phone = await given(table, "Date,Ada,Bo\n2019-04-20,1000,640\nSummer,5,5\n")
    assert phone.says("Nothing was imported")
    await tap(phone, "Leave out the row Summer", "Import")
    assert stored(table) == [("2019-04-20", ("Ada", "Bo"), (1000, 640))]


async def test_a_row_far_down_is_reached_by_pages(table):
    phone = await given(table, "Ada,Bo\n" + "".join(f"1000,{100 + 5 * number}\n" for number in range(25)))
    await tap(phone, "All rows…", "Last rows", "Leave out the row 1000, 220", "Import")
    assert len(stored(table)) == 24


async def test_a_role_is_changed_and_the_sheet_is_turned(table):
    phone = await given(table, "Where,Ada,Bo\nCabin,1000,640\nHome,1000,300\n")
    await tap(phone, "Where: Left out", "Title")
    assert phone.says("Where: Title")
    await tap(phone, "Turn the sheet")
    assert phone.says("Cabin: Player", "Home: Player")


async def test_one_tap_makes_it_pairs(table):
    phone = await given(table, "Date,A,B,C,D\n2019-04-20,1000,640,,\n")
    await tap(phone, "In pairs", "Import")
    assert stored(table) == [("2019-04-20", ("A", "B", "C", "D"), (1000, 640, 1000, 640))]
