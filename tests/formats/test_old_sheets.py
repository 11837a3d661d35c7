"""The small sheets in `tests/sheets`. They and their right values are model-written."""

import re

import pytest

from tests.files import ENGLISH
from tests.formats.sheets import (
    SHEETS,
    asked,
    days_in,
    games_in,
    notes_in,
    opened,
    refused,
    totals_in,
    winners_in,
)
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.sheets import question_lines

EVENING = {"Celina": 1000, "Anna": 175, "Björn": 785}
TOTALS = {
    "scores-with-bids.csv": ({}, {"Ada": 135, "Bo": -85, "Cy": 75}),
    "changes.csv": ({"numbers": "changes"}, {"Ada": 195, "Bo": -25, "Cy": -25}),
    "running-totals.csv": ({"numbers": "totals"}, {"Ada": 195, "Bo": -25, "Cy": -25}),
    "bids-and-totals.csv": ({}, {"Ada": 120, "Bo": 25, "Cy": 35}),
    "timestamp-column.csv": ({}, {"Anna": 100, "Bo": 10, "Cia": 10}),
    "rules-row.csv": ({}, {"Anna": 0, "Bo": 0, "Cia": 0}),
    "sum-row.csv": ({}, {"Anna": 110, "Bo": 110, "Cia": 20}),
    "dash-zero.csv": ({}, {"Anna": -100, "Bo": 40, "Cia": 0}),
    "empty-second-tab.xlsx": ({}, EVENING),
    "merged-declarer.xlsx": ({}, EVENING),
    "two-row-header.xlsx": ({}, EVENING),
}
DAYS = {
    "results.csv": ({}, ["2019-04-20", "2019-07-02"]),
    "two-games.csv": ({}, ["2025-05-01", "2025-05-08"]),
    "three-years.csv": ({}, ["2019-04-20", "2020-07-02", "2021-12-24"]),
    "short-date.csv": ({}, ["2019-04-20"]),
    "timestamp-column.csv": ({}, ["2019-04-20"]),
    "two-way-date.csv": ({"dates": "day-first"}, ["2018-08-11"]),
}


@pytest.mark.parametrize("name", TOTALS)
def test_totals(name):
    answers, totals = TOTALS[name]
    (game,) = games_in(SHEETS / name, **answers)
    assert dict(zip(game.names, game.replay().position.totals, strict=True)) == totals


@pytest.mark.parametrize("name", DAYS)
def test_games_and_their_days(name):
    answers, days = DAYS[name]
    assert days_in(SHEETS / name, **answers) == days


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("changes.csv", "  --numbers changes: Plus and minus. Ada 195 · Bo −25 · Cy −25"),
        ("running-totals.csv", "  --numbers totals: Running totals. Ada 195 · Bo −25 · Cy −25"),
        ("two-way-date.csv", "  --dates day-first: Day first. 11 Aug 2018"),
        ("two-way-date.csv", "  --dates month-first: Month first. 8 Nov 2018"),
    ],
)
def test_a_question_shows_what_each_answer_gives(name, line):
    assert line in question_lines(ENGLISH, asked(SHEETS / name))


def test_results_are_finished_games():
    assert winners_in(SHEETS / "results.csv") == [["Anna"], ["Björn"]]
    assert totals_in(SHEETS / "results.csv") == [(1000, 640, 415), (760, 1000, 880)]


def test_a_tab_a_year_is_titled_by_its_tabs():
    assert [game.details.title for game in games_in(SHEETS / "tab-a-year.xlsx")] == ["2019", "2020"]


def test_a_row_of_rules_is_a_setting():
    (game,) = games_in(SHEETS / "rules-row.csv")
    assert (game.table.rules.preset, game.details.title) == ("polish", "Easter")


def test_a_sum_row_is_reported():
    assert notes_in(SHEETS / "sum-row.csv") == [("sum_row", 4)]


def test_both_rows_of_a_header_give_the_totals_to_check():
    assert opened(SHEETS / "two-row-header.xlsx").game(0).paper[-1].totals == (1000, 175, 785)


def test_an_ods_workbook_is_named():
    text = refusal_text(ENGLISH, refused(SHEETS / "sheet.ods"))
    assert text == "This workbook is in the .ods format, which is not read. Save it as .xlsx or CSV."


def test_the_manuals_examples_are_read_as_it_says():
    manual = (SHEETS.parents[1] / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
    *results, deals = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)
    assert [totals_in(sheet) for sheet in results] == [[(1000, 640, 415), (760, 1000)]] * 3
    assert [days_in(sheet) for sheet in results] == [["2019-04-20", "2019-07-02"]] * 3
    assert totals_in(deals) == [(160, -80, 70)]
    assert "Anna 160, Björn −80, Cilla 70" in manual
