"""Sheets in the shapes that people keep. The files and their right values are model-written."""

import csv
import io
import random
import zipfile
from collections import Counter
from datetime import date, datetime

import pytest
from openpyxl import Workbook, load_workbook

from tests.files import ENGLISH, as_csv, as_xlsx
from tests.formats.sheets import (
    SHEETS,
    answers_to,
    asked,
    days_in,
    fault_in,
    games_in,
    notes_in,
    opened,
    refused,
)
from tusen_scorer.formats.sheets.write import GameResult, write_csv, write_results, write_xlsx
from tusen_scorer.game.change import Details
from tusen_scorer.game.sheet_layout import NO_CHOICES
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.sheets import question_lines, sheet_warnings

RESULTS = "Date,Ada,Bo,Cy\n2019-04-20,1000,640,415\n2019-05-20,300,1000,415\n"
TWO_GAMES = ["*Ada 1000, Bo 640, Cy 415", "Ada 300, *Bo 1000, Cy 415"]
ONE_GAME = ["*Ada 1000, Bo 360, Cy 490"]
SIX_DAYS = ["2019-04-20", "2019-04-20", "2019-07-02", "2020-04-11", "2020-06-19", "2020-12-24"]
THREE = ["*Ada 1000, Bo 640, Cy 415", "Ada 760, *Bo 1000, Cy 880", "Ada 300, Bo 120, *Cy 1010"]
ANNA = ["*Anna 1000, Bo 640, Cy 415", "Anna 300, *Bo 1000, Cy 415", "*Anna 1000, Bo 600, Cy 415"]
GAMES = {
    "count-of-deals.csv": ({"players": ("Ada", "Bo", "Cy")}, THREE),
    "wins-columns.csv": ({}, ["*Anna 1000, Bo 640", "Anna 760, *Bo 1000"]),
    "value-column.csv": ({"players": ("Ada", "Bo", "Cy")}, ONE_GAME),
    "hidden-column.xlsx": ({}, ANNA[:1]),
    "other-columns.csv": (
        {},
        ["*Ada 1000, Bo 640", "Ada 760, *Bo 1000, Cy 415", "Ada 300, *Bo 1010, Di -120"],
    ),
    "odd-second-tab.xlsx": ({}, ANNA),
    "results-below-1000.csv": (
        {"numbers": "results"},
        [
            "*Ada 710, Bo 450, Cy 330",
            "Ada 590, Bo 320, *Cy 660",
            "Ada 360, *Bo 720, Cy 480",
            "Ada 420, *Bo 1040, Cy 510",
        ],
    ),
    "two-tables.csv": (
        {},
        [
            "*Ada 710, Bo 450, Cy 330",
            "Di 410, *Ed 1120, Flo 470",
            "Ada 590, *Cy 860, Ed 320",
            "Bo 640, Di 360, *Flo 720",
        ],
    ),
    "row-of-means.csv": ({}, ["*Anna 1000, Bo 640, Cia 415", "*Anna 1020, Bo 900, Cia 885"]),
    "copied-tab.xlsx": ({}, ANNA[:2]),
    "zero-for-absent.csv": (
        {"zeros": "absent"},
        ["*Anna 1000, Bo 640, Cia 415", "*Bo 1000, Cia 880, Dan 300", "Anna 500, *Cia 1000, Dan 300"],
    ),
    "own-totals.csv": ({"totals": "written"}, ["*Anna 1000, Bo -40, Cy 70"]),
    "partners-alike.csv": ({"mode": "pairs"}, ["*Anna & Cia 1000, Bo & Dan 640"]),
    "changing-pairs.csv": ({}, ["*Anna & Cia 1000, Bo & Dan 640", "Anna & Bo 300, *Cia & Dan 1000"]),
    "merged-pair.xlsx": ({}, ["*Anna & Cia 1000, Bo & Dan 640"]),
    "players-as-rows.csv": ({}, [*THREE[:2], "Ada 300, *Bo 1010, Cy -120"]),
    "deals-across.csv": ({}, ONE_GAME),
    "name-and-score.csv": ({}, [THREE[0], "*Ada 1010, Cy 415, Di 200"]),
    "row-per-player.csv": ({}, THREE[:2]),
}


def lines_of(games):
    """Each game as its sides and totals, with a star before a winner."""
    return [
        ", ".join(
            f"{'*' * (side in end.winners)}{name} {end.totals[side]}"
            for side, name in enumerate(game.names.sides)
        )
        for game, end in ((game, game.replay().position) for game in games)
    ]


def read(content, **options):
    return lines_of(games_in(content, **options))


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("name", GAMES)
def test_each_shape_gives_its_games_or_asks_what_it_must(name):
    answers, games = GAMES[name]
    for topic, answer in answers.items():
        question = asked(SHEETS / name)
        assert (question.topic, answer in answers_to(question)) == (topic, True)
    assert read(SHEETS / name, **answers) == games


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("places.csv", ("places_not_totals", 2, None)),
        ("header-only.csv", ("no_games", None, None)),
        ("mistyped-total.xlsx", ("total_too_high", 50, "Anna")),
        ("formula-not-computed.xlsx", ("formula_uncomputed", 2, "Bo")),
        ("cards-or-scores.csv", ("marriages_unknown", 2, "Bid")),
    ],
)
def test_what_would_be_a_wrong_game_is_refused_by_cell(name, fault):
    assert fault_in(SHEETS / name) == fault


def test_places_are_no_results_even_if_they_are_said_to_be():
    assert fault_in(SHEETS / "places.csv", numbers="results")[0] == "places_not_totals"


@pytest.mark.parametrize(
    ("name", "days"),
    [
        ("date-on-last-row.xlsx", SIX_DAYS),
        ("year-on-the-tab.xlsx", SIX_DAYS),
        ("slash-and-hyphen-date.csv", ["2020-12-05", "2020-12-26"]),
    ],
)
def test_dates_as_families_keep_them(name, days):
    assert days_in(SHEETS / name) == days


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("hidden-column.xlsx", "These columns are left out: Max."),
        ("other-columns.csv", "These columns are left out: Went out, Sore thumb."),
        ("copied-tab.xlsx", "“Copy of Sheet”: It is a copy"),
        ("swedish-code-page.csv", "Check the names: Åsa, Olle, Lena."),
    ],
)
def test_what_is_left_out_or_guessed_is_named(name, words):
    assert words in "\n".join(sheet_warnings(ENGLISH, opened(SHEETS / name).sheet))


def test_a_tournament_whose_tables_end_below_the_target():
    chance, names, table, points = (
        random.Random(21),
        [f"Player {letter}" for letter in "ABCDEFGHIJKL"],
        [],
        Counter(),
    )
    for _ in range(4):
        for seats in zip(*[iter(chance.sample(names, 12))] * 3, strict=True):
            totals = {name: chance.randrange(-60, 900, 10) for name in seats}
            table.append(["2025-06-20", *(totals.get(name, "") for name in names)])
            points.update(totals)
    games, found = games_in(as_csv([["Date", *names], *table])), Counter()
    for game in games:
        found.update(dict(zip(game.names, game.replay().position.totals, strict=True)))
    assert (len(games), found) == (16, points)
    assert all(game.replay().position.winners for game in games)


@pytest.mark.parametrize(
    "sheet",
    [
        "Ada,1000,300\nBo,640,1000\nCy,415,415",
        ",1,2\nAda,1000,300\nBo,640,1000\nCy,415,415",
        "Namn,Påsk,Jul,Summa\nAda,1000,300,1300\nBo,640,1000,1640\nCy,415,415,830",
        "Our games\n\nWho,2019-04-20,2019-05-20\nAda,1000,300\nBo,640,1000\nCy,415,415",
        "Gracz 1,Wynik,Gracz 2,Wynik,Gracz 3,Wynik\nAda,1000,Bo,640,Cy,415\nBo,1000,Cy,415,Ada,300",
        "Winner,Score,Second,Score,Third,Score\nAda,1000,Bo,640,Cy,415\nBo,1000,Cy,415,Ada,300",
        "Игрок,Очки\nAda,1000\nBo,640\nCy,415\n\nAda,300\nBo,1000\nCy,415",
        "Game,Name,Place,Points\n1,Ada,1,1000\n2,Ada,3,300\n1,Bo,2,640\n2,Bo,1,1000\n1,Cy,3,415\n2,Cy,2,415",
        "Date,Name,Score\n1.1.19,Ada,1000\n,Bo,640\n,Cy,415\n,Ada,300\n,Bo,1000\n,Cy,415",
        "Where,Ada,Bo,Cy\nCabin,1000,640,415\nHome,300,1000,415",
        "No,Ada,Bo,Cy,Lap\n1,1000,640,415,a\n2,300,1000,415,b",
        RESULTS + "\n,1000,1000,415",
    ],
)
def test_the_same_two_games_in_other_shapes(sheet):
    assert read(sheet) == TWO_GAMES


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Minutes", ("95", "120")),
        ("Tid", ("93", "421")),
        ("Stake", ("100", "50")),
        *(
            (stake, ("250", "325"))
            for stake in ("Stake", "Insats (kr)", "Stawka", "Ставка", "Банк", "Paid €")
        ),
        ("Target", ("1000", "1000")),
        ("Marginal", ("360", "585")),
        ("Ada tot,Bo tot,Cy tot", ("1000,640,415", "1300,1640,830")),
        ("Ada total,Bo total,Cy total", ("1000,640,415", "1300,1640,830")),
        ("Plats,Plats,Plats", ("1,2,3", "3,1,2")),
    ],
)
def test_other_numbers_beside_results_never_become_players_unasked(headings, cells):
    sheet = "".join(
        f"{line},{more}\n" for line, more in zip(RESULTS.splitlines(), (headings, *cells), strict=True)
    )
    assert TWO_GAMES in games_by_any_answers(sheet)


def test_a_player_with_the_numbers_of_a_stake_raises_no_question():
    sheet = "Date,Ada,Bo,Staffan\n2019-04-20,1000,640,250\n2019-05-20,300,1000,325"
    assert games_by_any_answers(sheet) == [
        ["*Ada 1000, Bo 640, Staffan 250", "Ada 300, *Bo 1000, Staffan 325"]
    ]


def test_a_result_that_happens_to_be_the_mean_or_the_best_is_a_game():
    assert len(read("Ada,Bo\n1000,600\n1000,880\n\n1000,880\n\n1000,600\n\n1000,740")) == 5


@pytest.mark.parametrize(
    ("first", "second"),
    [(RESULTS, "Ada,Bo\n120,20\n220,60\n340,95"), ("Ada,Bo\n700,5\n1000,5", "Ada,Bo\n710,450\n320,660")],
)
def test_a_worksheet_is_not_read_like_the_others_if_its_numbers_are_unlike_theirs(first, second):
    assert asked(as_xlsx(rows(first), rows(second))).topic == "numbers"


def test_a_winner_who_is_right_only_by_the_rules_totals_leads_to_the_question():
    sheet = "Declarer,Bid,Ada,Bo,Ada total,Bo total,Winner\nAda,100,,10,100,110,Ada"
    assert answers_to(asked(sheet)) == ["computed"]


def test_a_shared_win_is_no_question():
    assert read("Ada,Bo,Cy\n1000,640,1000") == ["*Ada 1000, Bo 640, *Cy 1000"]


def test_a_sheet_that_could_run_either_way_asks():
    sheet = ",Ada,Bo\nCy,1000,640\nDi,300,1000"
    assert answers_to(asked(sheet)) == ["columns", "rows"]
    assert read(sheet, shape="rows") == ["*Cy 1000, Di 300", "Cy 640, *Di 1000"]


def test_deals_across_with_their_declarers():
    sheet = "Deal,1,2\nDeclarer,Ada,Bo\nBid,100,110\nAda,,30\nBo,5,\nCy,10,40"
    assert read(sheet) == ["Ada 130, Bo -105, Cy 50"]


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        ("Player,Game 1,Game 2\nAda,1000,300\nBo,640,1000\nCy,415,4l5", ("not_whole_number", 4, "C")),
        ("Game,Player,Score\n1,Ada,1000\n1,Bo,64O\n2,Ada,300\n2,Bo,1000", ("not_whole_number", 3, "Score")),
        (
            "Player 1,Score 1,Player 2,Score 2\nAda,1000,Bo,640\nAda,1000,Bo,",
            ("name_and_score", 3, "Score 2"),
        ),
        ("Player,Score\nAda,1000\nBo,640\nCy,415\nAda,300\nBo,1000", ("games_not_parted", 2, None)),
        ("\n".join(["A note"] * 200) + "\n" + RESULTS, ("header_too_low", 201, None)),
        ("Ada,Bo,Note\n1000,640,a\x1bb", ("control_character", 2, "Note")),
        ('{"game": {"1": {"id": "x"}}}', ("is_archive_file", None, None)),
        (
            "Ada,Bo\n" + "".join(f"{n},{1565 if n == 500 else n // 2}\n" for n in range(100, 1001, 100)),
            ("total_jumps", 6, "Bo"),
        ),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_refusal_names_the_cell_in_the_file_and_the_cause(sheet, fault):
    assert fault_in(sheet) == fault


def test_a_misspelt_player_is_refused_and_not_left_out():
    assert refused(RESULTS, players=("Ada", "Bo", "Cj")).code == "no_such_column"
    assert read(RESULTS, players=("ada", "Bo")) == ["*Ada 1000, Bo 640", "Ada 300, *Bo 1000"]


def test_pairs_whose_merged_cells_were_saved_as_csv():
    sheet = "Anna,Cia,Bo,Dan\n1000,,640,"
    assert asked(sheet).topic == "mode"
    assert read(sheet, mode="pairs") == ["*Anna & Cia 1000, Bo & Dan 640"]


def test_a_game_of_three_may_stand_among_games_in_pairs():
    sheet = "A,B,C,D\n1000,1000,640,640\n1000,300,415,"
    assert read(sheet, mode="pairs") == ["*A & B 1000, C & D 640", "*A 1000, B 300, C 415"]


def test_hidden_rows_are_asked_about():
    book = load_workbook(io.BytesIO(as_xlsx(rows(RESULTS))))
    book.active.row_dimensions[3].hidden = True
    assert (asked(saved(book)).topic, asked(saved(book)).place) == ("hidden", {"row": 3})
    assert (read(saved(book), hidden="read"), read(saved(book), hidden="skip")) == (TWO_GAMES, TWO_GAMES[:1])
    assert notes_in(saved(book), hidden="skip") == [("hidden_rows", 3)]


def test_a_year_in_a_date_cell_is_no_day_of_1905():
    book = load_workbook(io.BytesIO(as_xlsx(rows("Date,Ada,Bo\n2019,1000,640"))))
    book.active["A2"].number_format = "yyyy-mm-dd"
    assert (refused(saved(book)).code, refused(saved(book)).facts) == ("not_a_date", {"value": "2019"})


def test_a_year_alone_on_a_row_is_that_of_the_dates_below():
    sheet = "Date,Ada,Bo\n2019\n20/4,1000,640\n2020\n,1000,5\n2/7,300,1000"
    assert days_in(sheet) == ["2019-04-20", "", "2020-07-02"]


def test_a_strict_workbook_is_read():
    strict = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(as_xlsx(rows(RESULTS)))) as usual, zipfile.ZipFile(strict, "w") as book:
        for name in usual.namelist():
            part = usual.read(name)
            for kind in (b"spreadsheetml", b"officeDocument"):
                part = part.replace(
                    b"schemas.openxmlformats.org/%s/2006" % kind, b"purl.oclc.org/ooxml/" + kind
                )
            book.writestr(name, part)
    assert read(strict.getvalue()) == TWO_GAMES


def test_two_columns_of_notes_make_one_note():
    assert games_in("Ada,Bo,Note,Remarks\n1000,640,Rain,Late")[0].entries[0].note == "Rain\nLate"


def test_a_table_of_standings_beside_the_games_is_left_out():
    book = as_xlsx(rows(RESULTS), rows("Name,Wins,Points\nAda,1,1300\nBo,1,1640\nCy,0,1830"))
    assert (read(book), notes_in(book)) == (TWO_GAMES, [("unused_worksheet", 0)])


def test_a_result_that_another_worksheet_has_too_counts_once():
    book = Workbook()
    for tab, text in (
        (book.active, RESULTS),
        (book.create_sheet(), "Date,Cy,Bo,Ada\n2019-05-20,415,1000,300"),
    ):
        for row in rows(text):
            tab.append(row)
    assert (read(saved(book)), notes_in(saved(book))) == (TWO_GAMES, [("copied_row", 2)])


@pytest.mark.parametrize(
    ("ending", "game", "set_aside"),
    [
        ("won", "*Ada 880, Bo 125", False),
        ("running", "Ada 880, Bo 125", False),
        ("abandoned", "Ada 880, Bo 125", True),
    ],
)
def test_a_game_that_stops_on_the_barrel_is_asked_about(ending, game, set_aside):
    sheet = "numbers,totals\nAda,Bo\n300,20\n600,100\n880,125"
    assert (asked(sheet).topic, read(sheet, to_store=False)) == ("ending", ["Ada 880, Bo 125"])
    games = games_in(sheet, ending=ending)
    assert (lines_of(games), games[0].details.set_aside) == ([game], set_aside)


def test_other_rules_that_were_asked_for_raise_no_question_about_totals():
    sheet = "Declarer,Bid,Ada,Bo,Ada total,Bo total\nAda,100,,14,100,15"
    assert read(sheet, rules=lambda own: own.changed({"rounding": "none"})) == ["Ada 100, Bo 14"]


def test_exported_dates_are_dates():
    starts = ("2019-04-20", "2019-04-21T19:30:00+02:00")
    sheet = write_results(
        [GameResult(day, Details(started=day), "auction", "AB", (1000, 5), (0,)) for day in starts]
    )
    assert [row[0] for row in rows(write_csv(sheet).decode())[1:]] == ["2019-04-20", "2019-04-21 19:30:00"]
    cells = load_workbook(io.BytesIO(write_xlsx(sheet))).active["A"][1:]
    assert [(cell.value, cell.number_format) for cell in cells] == [
        (datetime.combine(date(2019, 4, 20), datetime.min.time()), "yyyy-mm-dd"),
        (datetime(2019, 4, 21, 19, 30), "yyyy-mm-dd"),
    ]


OTHER_HEADINGS = {
    "Date": ["Datum", "Data", "Дата", "When", "Dag", "Kiedy", "Коли"],
    "Player": ["Spelare", "Gracz", "Игрок", "Гравець", "Namn", "Person", "Uczestnik"],
    "Name": ["Namn", "Imię", "Имя", "Ім’я", "Deltagare"],
    "Score": ["Poäng", "Wynik", "Очки", "Бали", "Pts"],
    "Game": ["Parti", "Gra", "Партия", "Гра", "Match"],
    "Hands played": ["Antal givar", "Rozdań", "Конов", "Роздач", "Staffan's stake"],
    "Hand": ["Giv", "Rozdanie", "Кон", "Роздача"],
    "Value": ["Värde", "Wartość", "Цена", "Вартість"],
    "wins": ["vinster", "wygrane", "победы", "перемоги"],
    "Went out": ["Gick ut", "Kto wyszedł", "Вышел", "Вийшов"],
    "Total": ["Summa", "Razem", "Итого", "Разом"],
}


def saved_again(table, chance):
    """The rows with other headings, saved in some of the ways that people and spreadsheets have."""
    header, *body = table
    for word, others in OTHER_HEADINGS.items():
        other = chance.choice([word, *others])
        header = [heading.replace(word, other) for heading in header]
    if chance.random() < 0.3:
        body = [[f"{cell},0" if cell.lstrip("-").isdecimal() else cell for cell in row] for row in body]
    table = [
        [f" {cell} " if cell and chance.random() < 0.1 else cell for cell in row] for row in (header, *body)
    ]
    table = [[""] * margin + row + [""] * margin for margin in [chance.randrange(2)] for row in table]
    table = chance.choice([[], [[]], [["Our games"], []]]) + table + chance.choice([[], [[], [""]]])
    if chance.random() < 0.15:
        return as_xlsx(table)
    layout = {
        "delimiter": chance.choice(",;\t"),
        "quoting": chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    }
    return as_csv(table, **layout).encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))


def games_by_any_answers(content, choices=NO_CHOICES):
    """The games that each way of answering gives."""
    file = opened(content, choices=choices)
    if not (question := file.sheet.question):
        return [lines_of(reading.game for reading in file)]
    found = []
    for answer in answers_to(question):
        try:
            found += games_by_any_answers(content, choices.answered(question.topic, answer))
        except Refusal:
            continue
    return found


@pytest.mark.parametrize("name", [name for name in GAMES if name.endswith(".csv")])
def test_saved_again_with_other_headings_it_gives_the_same_games_or_a_question(name):
    table = rows((SHEETS / name).read_text(encoding="utf-8"))
    for seed in range(12):
        content = saved_again(table, random.Random(f"{name}{seed}"))
        assert GAMES[name][1] in games_by_any_answers(content), content


@pytest.mark.parametrize("name", [name for name in GAMES if name.endswith(".csv")])
def test_a_spoilt_sheet_gives_games_a_question_or_a_refusal(name):
    junk = [
        "",
        "",
        "-",
        "0",
        "1",
        "x",
        "Ada",
        "Total",
        "Date",
        "2019",
        "20/4",
        "1000",
        "Player",
        "Score",
        "A & B",
    ]
    for seed in range(10):
        chance, table = random.Random(f"{name}{seed}"), rows((SHEETS / name).read_text(encoding="utf-8"))
        for row in chance.choices(table, k=chance.randint(1, 4)):
            start = chance.randrange(len(row) + 1)
            row[start : start + chance.choice([0, 1, 1, 9])] = chance.choices(junk, k=chance.randint(0, 1))
        content = as_xlsx(table, rows(RESULTS)) if seed % 10 == 9 else as_csv(table)
        try:
            file = opened(content, shape=chance.choice([None, None, "columns", "rows", "names"]))
            question = file.sheet.question
            assert question_lines(ENGLISH, question) if question else lines_of(own.game for own in file)
        except Refusal as refusal:
            assert refusal_text(ENGLISH, refusal)
