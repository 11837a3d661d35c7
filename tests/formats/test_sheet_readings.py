"""What a sheet's numbers are taken to be, and what each reading makes of them."""

import csv
import io

import pytest

from tests.examples import evening
from tests.files import as_csv, as_xlsx
from tests.formats.sheets import (
    answers_to,
    asked,
    fault_in,
    games_in,
    notes_in,
    opened,
    refused,
    totals_in,
    winners_in,
)
from tusen_scorer.formats.fingerprint import fingerprint
from tusen_scorer.formats.link import write_link
from tusen_scorer.game.sheet_layout import Numbers
from tusen_scorer.scoring.entries import SaidDeal
from tusen_scorer.scoring.rules import PRESETS
from tusen_scorer.text.sheets import numbers_name
from tusen_scorer.text.terms import preset_name
from tusen_scorer.text.translator import LANGUAGES, translator

BIDS = "Declarer,Bid,Result,Märta,Bo,Cy\n"
CHANGES = "Märta,Bo,Cy\n" + "100,20,\n" * 8 + "100,-110,35\n120,-,5\n"
SHEETS = {
    "cards": (BIDS + "Märta,100,,,5,10\nBo,110,,30,,40\n", "fit_the_pack", [(130, -105, 50)]),
    "scores": (BIDS + "Märta,120,,120,25,95\nBo,110,,15,-110,140\n", "plus_or_minus_bid", [(135, -85, 235)]),
    "changes": (CHANGES, "sum_wins", [(1020, 50, 40)]),
    "totals": ("Märta,Bo,Cy\n320,25,35\n700,-85,\n1000,-25,60\n", "last_row_wins", [(1000, -25, 60)]),
    "results": (
        "Date,Märta,Bo,Cy,Winner\n2019-04-20,1000,640,-15,Märta\n2019-07-02,760,1005,,Bo\n",
        "every_row_wins",
        [(1000, 640, -15), (760, 1005)],
    ),
}


def each_cell(rows, change, **layout):
    return as_csv([[change(cell) for cell in row] for row in rows], **layout)


def is_number(cell):
    return cell.lstrip("-").isdecimal()


SAVED = {
    "as it is": as_csv,
    "semicolons": lambda rows: as_csv(rows, delimiter=";"),
    "pasted": lambda rows: as_csv(rows, delimiter="\t").rstrip("\r\n"),
    "sep line": lambda rows: "sep=;\r\n" + as_csv(rows, delimiter=";"),
    "all quoted": lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL),
    "old Mac lines": lambda rows: as_csv(rows, lineterminator="\r"),
    "Unicode text": lambda rows: as_csv(rows, delimiter="\t").encode("utf-16"),
    "byte order mark": lambda rows: as_csv(rows).encode("utf-8-sig"),
    "Windows": lambda rows: as_csv(rows, delimiter=";").encode("cp1252"),
    "title": lambda rows: "Cabin, Easter\nKept by Bo\n\n" + as_csv(rows, delimiter=";"),
    "title in cells": lambda rows: as_csv([["Cabin", "Easter"], ["Season", "2019"], *rows]),
    "empty rows": lambda rows: "".join(as_csv([row], lineterminator="\n") + ",,,\n\n" for row in rows),
    "empty columns": lambda rows: as_csv([["", *row, "", ""] for row in rows]),
    "row numbers": lambda rows: as_csv(
        [[number - 1 if number else "", *row] for number, row in enumerate(rows)]
    ),
    "header repeated": lambda rows: as_csv([*rows[:2], rows[0], *rows[2:]]),
    "footer": lambda rows: as_csv([*(["", *row] for row in rows), ["Total", "", "12"]]),
    "spaces": lambda rows: each_cell(rows, lambda cell: f" {cell}\xa0"),
    "upper case": lambda rows: each_cell(rows, str.upper),
    "decimal comma": lambda rows: each_cell(rows, lambda cell: cell + ",00" * is_number(cell), delimiter=";"),
    "thousands": lambda rows: each_cell(rows, lambda cell: f"{int(cell):,}" if is_number(cell) else cell),
    "real minus": lambda rows: each_cell(
        rows, lambda cell: cell.replace("-", "−") if is_number(cell) else cell
    ),
    "plus signs": lambda rows: each_cell(rows, lambda cell: "+" * cell.isdecimal() + cell),
    "dashes": lambda rows: each_cell(rows, lambda cell: cell or "–"),
    "xlsx": as_xlsx,
    "xlsx after a cover": lambda rows: as_xlsx([["Our games"]], rows),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("numbers", SHEETS)
def test_each_reading_however_the_sheet_was_saved(numbers, saved):
    text, why, totals = SHEETS[numbers]
    content = SAVED[saved](list(csv.reader(io.StringIO(text))))
    assert (opened(content).sheet.readings, totals_in(content)) == (((numbers, why),), totals)
    assert list(map(fingerprint, games_in(content))) == list(map(fingerprint, games_in(text)))


@pytest.mark.parametrize(
    ("sheet", "reading", "totals"),
    [
        (
            "Declarer,Bid,Result,A score,B score,C score\nA,100,made,,10,10",
            ("scores", "headings"),
            (100, 10, 10),
        ),
        ("Declarer,Bid,A,B,A score,B score\nA,100,,10,100,10", ("cards", "fit_the_pack"), (100, 10)),
        (
            "Declarer,Bid,A score,B score,A total,B total\nA,100,100,90,100,90",
            ("scores", "headings"),
            (100, 90),
        ),
        ("A total,B total\n10,20\n,50", ("totals", "headings"), (10, 50)),
        ("A,B,Suma A,Suma B\n10,20,10,20\n5,5,15,25", ("totals", "headings"), (15, 25)),
        ("A,,B,\npoints,total,points,total\n10,10,20,20\n5,15,5,25", ("totals", "headings"), (15, 25)),
        ("numbers,changes\nA,B,C\n10,20,-\n5,5,", ("changes", "setting"), (15, 25, 0)),
        ("Bid,A total,B total\n100,100,20", ("totals", "headings"), (100, 20)),
        ("numbers,changes\nA,B\n10,20\n5,5", ("changes", "setting"), (15, 25)),
        ("Siffror: ändringar\nstart_total: A,40\nA,B\n10,20", ("changes", "setting"), (50, 20)),
        ("mode,draw\nnumbers,scores\nA,B\n150,70", ("scores", "setting"), (150, 70)),
        (
            "preset,russian\nDeclarer,Bid,Dark,A,B\nA,120,x,-240,140",
            ("scores", "plus_or_minus_bid"),
            (-240, 140),
        ),
    ],
)
def test_how_a_reading_is_told(sheet, reading, totals):
    assert (opened(sheet).sheet.readings, totals_in(sheet)) == ((reading,), [totals])


@pytest.mark.parametrize(
    ("sheet", "choices"),
    [
        ("Märta,Bo,Cy\n" + "120,20,10\n" * 9, ["changes", "totals", "results"]),
        (CHANGES + "5,5,5\n", ["changes", "totals"]),
        (
            "Date,Märta,Bo,Cy\n1.1.19,1000,5,5\n1.2.19,700,5,5\n1.3.19,1000,5,10",
            ["changes", "totals", "results"],
        ),
        (BIDS + "Märta,120,made,,125,35\n", ["scores", "changes", "totals"]),
        (BIDS + "Märta,120,,120,-95,35\n", ["changes", "totals"]),
    ],
)
def test_what_is_unclear_is_asked_and_every_choice_then_reads(sheet, choices):
    question = asked(sheet)
    assert (question.topic, answers_to(question)) == ("numbers", choices)
    for option in question.options:
        if option.refusal:
            assert refused(sheet, numbers=option.answer).code == option.refusal.code
        else:
            totals = totals_in(sheet, numbers=option.answer, games="split", ending="running")
            assert (len(totals), option.example.totals in totals) == (option.games, True)


def test_mostly_card_points_are_card_points_and_the_rest_is_refused():
    sheet = BIDS + "Märta,100,,100,10,10\n" * 2 + "Bo,100,,30,100,10\n"
    assert fault_in(sheet) == ("points_miss_pack", 4, "Märta, Bo, Cy")


def test_a_high_bid_with_no_marriage_column_must_say_how_it_went():
    assert fault_in(BIDS + "Märta,140,,,25,35\n") == ("marriages_unknown", 2, "Bid")
    assert totals_in(BIDS + "Märta,140,made,,25,35\n") == [(140, 25, 35)]
    assert totals_in(BIDS + "Märta,140,,,25,35\n", numbers="cards") == [(-140, 25, 35)]


@pytest.mark.parametrize(
    ("row", "scores", "made"),
    [
        ("Märta,120,,120,25,-", (None, 25, 0), True),
        ("Märta,120,,-120,25,0", (None, 25, 0), False),
        ("Märta,120,failed,120,25,0", (None, 25, 0), False),
        ("Märta,120,failed,,25,0", (None, 25, 0), False),
        ("Märta,120,,135,25,0", (135, 25, 0), None),
    ],
)
def test_the_declarers_cell_in_a_deal_as_said(row, scores, made):
    (entry,) = games_in(BIDS + row, numbers="scores")[0].entries
    assert (type(entry), entry.scores, entry.made) == (SaidDeal, scores, made)


def test_a_write_off_among_scores_may_show_its_payments():
    sheet = BIDS + "Märta,120,,120,25,35\nBo,100,write-off,60,,60\nCy,100,write-off,50,50,\n"
    assert (asked(sheet).topic, asked(sheet).place) == ("totals", {"row": 4})
    assert totals_in(sheet, totals="written") == [(230, 75, 95)]
    assert totals_in(sheet, totals="computed") == [(240, 85, 95)]
    assert notes_in(sheet, to_store=False) == [("other_payments", 4)]


def test_among_four_the_blank_score_is_the_sitter():
    (game,) = games_in("Declarer,Bid,A,B,C,D\nA,100,100,30,,40\nD,100,20,,10,-100")
    assert ([entry.dealer for entry in game.entries], game.replay().position.totals) == (
        [2, 1],
        (120, 30, 10, -60),
    )


def test_a_sitters_dash_is_no_zero():
    assert totals_in("Declarer,Bid,A,B,C,D\nB,100,-,,-,10\nC,100,5,-,,-") == [(5, 100, 100, 10)]


def test_what_a_reading_has_no_place_for_goes_into_the_note():
    sheet = "Declarer,Bid,Result,A,B,Hearts,Note\nA,120,made,120,25,A,Close"
    assert games_in(sheet, numbers="changes")[0].entries[0].note == "A 120 made, Hearts: A\nClose"
    assert games_in(sheet, numbers="scores")[0].entries[0].note == "Hearts: A\nClose"


def test_changes_and_totals_of_one_game_are_the_same_game():
    (changes,) = games_in("A,B\n10,\n-,20\n5,5", numbers="changes")
    (totals,) = games_in("A,B\n10,\n-,20\n15,25\n15,25", numbers="totals")
    assert fingerprint(changes) == fingerprint(totals)


@pytest.mark.parametrize(
    ("sheet", "numbers", "winners"),
    [
        ("A,B,C,Winner\n1010,1000,305,b", "results", ["B"]),
        ("A,B,C,Winner\n700,600,305,", "results", ["A"]),
        ("A,B,C,Winner\n700,700,305,B", "results", ["B"]),
        ("A,B,C,Winner\n700,700,305,A and B", "results", ["A", "B"]),
        ("A,B,Winner\n100,20,\n300,50,A", "totals", ["A"]),
        ("Declarer,Bid,A,B,Winner\nA,100,,10,A", "cards", ["A"]),
        ("A & C,B & D,Winner\n1000,500,C", "results", ["A & C"]),
        ("A,B,C,D,Mode\n500,500,1000,1000,pairs", "results", ["C & D"]),
        ("A,B,C,D,Mode,Winner\n900,900,900,900,pairs,D & C", "results", ["C & D"]),
    ],
)
def test_a_winner_stands(sheet, numbers, winners):
    assert winners_in(sheet, numbers=numbers) == [winners]


def test_pairs_in_a_column_each():
    (game,) = games_in("Declarer,Bid,A & C,B & D\nC,120,120,65\nB,100,40,-100")
    assert (game.names, game.table.mode, game.replay().position.totals) == (
        tuple("ABCD"),
        "pairs",
        (160, -35),
    )
    assert games_in("Declarer,Bid,A & C,B & D\nA & C,100,,10")[0].names == ("A & C", "B & D")


@pytest.mark.parametrize(
    ("sheet", "numbers", "fault"),
    [
        ("A,B,Winner\n1000,5,A\n1000,5,B", None, ("winner_behind", 3, "Winner")),
        ("A,B,C,Winner\n1000,5,,C", None, ("unknown_player", 2, "Winner")),
        ("A,B,Winner\n100,5,A\n100,200,B", "totals", ("winner_twice", 3, "Winner")),
        ("A,B,C\n1000,5,5\n1000,,", None, ("player_columns", 3, None)),
        ("A,B,C,D,E\n1000,1,2,3,4", None, ("player_columns", 2, None)),
        ("A,B,C\n1000,5,5\n1000,5,5O", None, ("not_whole_number", 3, "C")),
        ("A,B,C\n10,5,5\n20,5.5,5", None, ("not_whole_number", 3, "B")),
        ("A,B,Mode\n1000,5,four", None, ("mode_seats", 2, "Mode")),
        ("A,B,C,D,Mode\n1000,5,6,7,pairs", None, ("partners_differ", 2, "C")),
        ("A,B\n1000,99999999999", None, ("total_too_high", 2, "B")),
        ("A,B\n1000,-99999999999", None, ("number_too_large", 2, "A, B")),
        ("A,B,C\n10,5,5", "cards", ("column_missing", 1, None)),
        ("Declarr,Bid,A,B\nA,100,,5", None, ("column_missing", 1, None)),
        ("numbers,many\nA,B\n1,2", None, ("not_one_of", 1, None)),
        ("31.02.2019\nA,B\n1000,2", None, ("not_a_date", 1, None)),
        (BIDS + "Märta,120,,120,95,5\nBo,1OO,,5,100,95", None, ("not_whole_number", 3, "Bid")),
        (BIDS + "Märta,120,,120,95,5\nBob,100,,5,100,95", None, ("unknown_player", 3, "Declarer")),
        (BIDS + "Märta,120,,120,95,5\nBo,100,,50,n/a,95", None, ("not_whole_number", 3, "Bo")),
        (BIDS + "Märta,120,made,-120,5,5", "scores", ("declarer_cell", 2, "Märta")),
        (BIDS + "Märta,120,,-100,5,5", "scores", ("declarer_cell", 2, "Märta")),
        (BIDS + "Märta,120,,120,,5", "scores", ("score_missing", 2, "Bo")),
        (BIDS + "Märta,120,,120,5,-5", "scores", ("negative", 2, "Cy")),
        (BIDS + "Märta,120,,120,5,500", "scores", ("score_too_high", 2, "Cy")),
        (BIDS + "Märta,120,,,5,5", "scores", ("made_missing", 2, "Result")),
        ("A,B\n" + "1000,5\n" * 100_001, None, ("too_many_rows", None, None)),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_fault_is_refused_by_cell(sheet, numbers, fault):
    assert fault_in(sheet, numbers=numbers) == fault


def test_a_sum_row_is_left_out_before_the_reading_is_chosen_but_never_under_totals():
    sheet = CHANGES + "1020,50,40\n"
    assert (totals_in(sheet), notes_in(sheet)) == ([(1020, 50, 40)], [("sum_row", 12)])
    assert totals_in("A,B\n10,5\n20,10\n30,15", numbers="totals") == [(30, 15)]
    assert totals_in("Deal,A,B\n1,10,5\n2,20,10\n3,30,15", numbers="changes") == [(60, 30)]
    assert totals_in("A,B\n1000,5\n10,1000\n1010,1005") == [(1000, 5), (10, 1000)]
    assert totals_in("mode,draw\nA,B\n60,\n,60\n60,60") == [(180, 180)]


def test_a_row_above_the_header_is_never_dropped_in_silence():
    file = opened("Cabin\nRules: Grandma's\nKept by,Bo\nA,B\n1000,5")
    assert [(note.row, note.text) for note in file.sheet.notes] == [
        (2, "Rules: Grandma's"),
        (3, "Kept by Bo"),
    ]


@pytest.mark.parametrize("row", ["Rules: {}", "Regler,{}", "Zasady: {}", "Правила;{}", "preset={}"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_rules_in_five_languages(row, language):
    delimiter = ";" if ";" in row else ","
    for preset in PRESETS:
        above = row.format(preset_name(translator(language), preset))
        assert games_in(f"{above}\nA{delimiter}B\n1001{delimiter}5")[0].table.rules == PRESETS[preset]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_reading_can_be_set_by_the_name_that_the_app_gives_it(language):
    for numbers in Numbers:
        sheet = f"numbers: {numbers_name(translator(language), numbers)}\nA,B\n100,20"
        assert opened(sheet).sheet.readings == ((numbers, "setting"),)


def test_links_among_other_words_are_games():
    link = write_link(evening(), "https://example.org/")
    assert totals_in(f"Hi, here it is:\n{link}\nSee you, Bo") == [(1000, 175, 785)]
    rescored = opened(link, rules=lambda own: own.changed({"zeros": "off"})).game(0)
    assert (rescored.rescored, rescored.game.table.rules.zeros) == (True, "off")
