import csv
import io
import re
import zipfile

import pytest

from tests.examples import evening
from tests.files import ENGLISH, ROWS, SHEET, as_csv, as_xlsx, read, refusal_of
from tests.formats.sheets import answers_to, asked, games_in, opened
from tusen_scorer.formats.fingerprint import fingerprint
from tusen_scorer.game.paper_check import first_slip
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.text.imports import slip_lines

HEADER = "Declarer,Bid,Result,Anna,Bo,Cy,Hearts,Note\n"
ONE_DEAL = HEADER + "Anna,100,,,5,5"


def each_cell(change):
    return as_csv([[change(cell) for cell in row] for row in ROWS], delimiter=";")


def worded(headings, write_off, total):
    header = [*headings[:4], *ROWS[0][4:7], *headings[4:], *(total.format(name) for name in ROWS[0][4:7])]
    return as_csv([header, *ROWS[1:]]).replace("write-off", write_off)


def repacked(content, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return file.getvalue()


VARIANTS = {
    "semicolons": as_csv(ROWS, delimiter=";"),
    "tabs": as_csv(ROWS, delimiter="\t"),
    "sep line": "sep=;\r\n" + as_csv(ROWS, delimiter=";"),
    "all quoted": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "spaces round quotes": as_csv(ROWS, quoting=csv.QUOTE_ALL).replace('","', '" , "'),
    "old Mac lines": SHEET.replace("\n", "\r"),
    **{name: SHEET.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "title": "Cabin, Easter 2026\nRules: Grandma's\n\n" + as_csv(ROWS, delimiter=";"),
    "empty rows": "\n,,,\n" + SHEET.replace("\n", "\n,,,,\n\n"),
    "empty first column": as_csv([["", *row] for row in ROWS]),
    "row numbers": as_csv([[number - 1 if number else "", *row] for number, row in enumerate(ROWS)]),
    "spaces": each_cell(lambda cell: f" {cell}\xa0"),
    "upper case": each_cell(str.upper),
    "decimal point": each_cell(lambda cell: f"{cell}.0" if cell.isdecimal() else cell),
    "decimal comma": each_cell(lambda cell: f"{cell},00" if cell.isdecimal() else cell),
    "thousands": SHEET.replace(",1000,", ',"1,000",'),
    "thousands by space": SHEET.replace(",1000,", ",1\u202f000,"),
    "dashes for blanks": each_cell(lambda cell: cell or "–"),
    "numbered rows to come": SHEET + "22,,,,,,,,,,,1000,175,785\n23\n",
    "footer": SHEET + "Total,,,,351,309,459\n",
    "header repeated": as_csv([*ROWS[:10], ROWS[0], *ROWS[10:]]),
    "columns reordered": as_csv([[*row[11:], *row[4:11], *row[:4]] for row in ROWS]),
    "Swedish": worded(
        ["Giv", "Spelförare", "Bud", "Resultat", "Hjärter", "Ruter", "Klöver", "Spader"],
        "Skriva av",
        "{} totalt",
    ),
    "Polish": worded(
        ["Rozdanie", "Grajacy", "Kontrakt", "Wynik", "Kier", "Karo", "Trefl", "Pik"], "bomba", "Suma {}"
    ),
    "Russian": worded(
        ["Кон", "Играющий", "Заказ", "Результат", "Червы", "Бубны", "Трефы", "Пики"], "Роспись", "{} итого"
    ),
    "Ukrainian": worded(
        ["Роздача", "Той, хто грає", "Замовлення", "Результат", "♥", "♦", "♣", "♠"], "розпис", "{} разом"
    ),
    "Polish at the kitchen table": worded(
        ["Lp.", "Gracz", "Stawka", "Wynik", "Czerwo", "Dzwonek", "Żołądź", "Wino"], "bomba", "{} wynik"
    ),
    "Russian at the kitchen table": worded(
        ["№ п/п", "Игрок", "Заявка", "Исход", "Черви", "Буби", "Крести", "Пики"], "расписал", "{} всего"
    ),
    "suits with signs and values": worded(
        [*ROWS[0][:4], "♥️ Hearts", "Diamonds 80", "♣ Klöver (60)", "♠40"], "write-off", "{} total"
    ),
    "xlsx": as_xlsx(ROWS),
    "xlsx after a cover": as_xlsx([["Our games"]], [["Cabin"], [], *ROWS]),
    "xlsx with a wrong size": repacked(as_xlsx(ROWS), lambda xml: xml.replace(b"A1:N22", b"A1:B2")),
    "xlsx with saved formulas": repacked(
        as_xlsx(ROWS), lambda xml: xml.replace(b"<v>120</v>", b"<f>100+20</f><v>119.99999999999999</v>")
    ),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_sheet_as_people_save_it_is_the_same_game(variant):
    reading = read(VARIANTS[variant])
    assert fingerprint(reading.game) == fingerprint(evening())
    assert first_slip(reading.game.replay(), reading.paper) is None
    assert reading.paper[-1].totals in ((1000, 175, 785), (None, None, None))


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("cp1252", ("Åsa", "Björn")),
        ("cp1252", ("Märta", "Göran")),
        ("cp1252", ("Søren", "André")),
        ("cp1250", ("Michał", "Zośka")),
        ("cp1250", ("Łucja", "Ola")),
        ("cp1250", ("Jędrek", "Ola")),
        ("cp1251", ("Ян", "Оля")),
        ("cp1251", ("Мар’яна", "Євген")),
        ("cp1251", ("Анна", "Bob")),
    ],
)
def test_a_windows_code_page_is_told_by_its_words(page, names):
    file = opened(f"Declarer,Bid,{names[0]},{names[1]}\n{names[0]},100,,10\n".encode(page))
    assert (file.game(0).game.names, file.sheet.code_page) == (names, page)


@pytest.mark.parametrize(
    ("page", "name"),
    [("cp1252", "Åsa"), ("cp1252", "Åke"), ("cp1252", "Søren"), ("cp1250", "Michał"), ("cp1251", "Оля")],
)
def test_one_name_among_many_numbers_is_enough(page, name):
    content = (f"Date,{name},Bo\n" + "2019-04-20,1000,415\n" * 30).encode(page)
    assert games_in(content)[0].names == (name, "Bo")


def test_plain_ascii_is_no_guess():
    assert opened("Declarer,Bid,Anna,Bo\nBo,100,10,\n").sheet.code_page is None


def test_a_chosen_encoding_stands_over_the_guess():
    content = "Declarer,Bid,Lærke,Bo\nBo,100,10,\n".encode("cp1252")
    assert read(content, encoding="cp1250").game.names[0] == "Lćrke"
    chosen = opened(content, encoding="latin-1")
    assert (chosen.game(0).game.names[0], chosen.sheet.code_page) == ("Lærke", None)
    assert refusal_of(read, content, encoding="utf-8").code == "wrong_encoding"
    assert refusal_of(read, content, encoding="zip").code == "unknown_encoding"


def test_settings_above_the_header():
    top = "Easter\nPreset;Polish\nTARGET;1001.0\nDark bid;JA\nzeros: in a row\nfirst dealer;björn\n"
    game = read(top + "start_total: Anna;−40\n" + as_csv(ROWS[:2], delimiter=";"), to_store=False).game
    rules = game.table.rules
    assert (rules.preset, rules.target, rules.dark_bid, rules.zeros) == ("polish", 1001, True, "in_a_row")
    assert (game.details.title, game.table.first_dealer, game.table.start[1].total) == ("Easter", 2, -40)


@pytest.mark.parametrize("top", ["mode,draw\nAnna,Bo\n50,\n", "Declarer,Bid,Anna,Bo\n,,50,\n"])
def test_dra_needs_no_declarer(top):
    game = read(top).game
    assert (game.table.mode, game.replay().position.totals) == (Mode.DRAW, (50, 70))


@pytest.mark.parametrize(
    "sheet",
    [
        "Declarer,Bid,Anna,Bo,Cy\nAnna,100,100,10\nAnna,100,100,20",
        "Declarer,Bid,Anna,,Bo,,Cy\nAnna,100,,,10,,10",
        "Declarer,Bid,Anna,Bo,Hearts,Cy points\nAnna,100,,10,,10",
    ],
)
def test_a_player_who_never_declares_is_still_a_player(sheet):
    assert read(sheet).game.names == ("Anna", "Bo", "Cy")


@pytest.mark.parametrize(
    ("top", "dated", "started", "title"),
    [
        ("Data,3.04.2019\n", "", "2019-04-03", ""),
        ("started,2019/04/03 9:30\n", "", "2019-04-03T09:30", ""),
        ("Date: 4/20/2019\n", "", "2019-04-20", ""),
        ("20/04/2019\nCabin\n", "", "2019-04-20", "Cabin"),
        ("", "03.04.2019", "2019-04-03", ""),
        ("started,2020-01-01\n", "03.04.2019", "2020-01-01", ""),
        ("Date,03/04/2019\n", "13/04/19", "2019-04-03", ""),
        ("2019\n", "19:30", "", "2019"),
    ],
)
def test_a_sheet_is_dated_where_it_leaves_no_doubt(top, dated, started, title):
    details = read(f"{top}Date,Declarer,Bid,Anna,Bo\n{dated},Anna,100,,10").game.details
    assert (details.started, details.title) == (started, title)


def test_only_a_result_against_the_count_is_a_ruling():
    game = read(HEADER + "Anna,100,made,,5,5\nAnna,100,made,,20,20\nAnna,100,FAILED,,20,20\n").game
    assert [entry.made for entry in game.entries] == [None, True, None]


@pytest.mark.parametrize("name", ["Karo", "Note", "Deal", "Total"])
def test_a_player_named_like_a_heading(name):
    game = read(f"Declarer,Bid,Anna,{name},Cy\n{name},100,5,,10\nAnna,100,,10,0\n").game
    assert (game.names, game.replay().position.totals) == (("Anna", name, "Cy"), (105, 110, 10))


@pytest.mark.parametrize(
    ("content", "code", "row", "column"),
    [
        (HEADER + "Anna,120.9,,,5,5", "not_whole_number", 2, "Bid"),
        (HEADER + "Anna,100,,,5,5\nAnna,100,,,5,five", "not_whole_number", 3, "Cy"),
        (HEADER + ",,adjustment,1.000", "ambiguous_number", 2, "Anna"),
        (HEADER + ",,adjustment,10,20", "adjustment_cells", 2, "Result"),
        (HEADER + "Ana,100,,,5,5", "unknown_player", 2, "Declarer"),
        (HEADER + "Anna,100,,,5,5,x", "unknown_player", 2, "Hearts"),
        (HEADER + "Anna,100,maybe,,5,5", "not_one_of", 2, "Result"),
        (HEADER + "Anna,95,,,5,5", "bid_too_low", 2, "Bid"),
        (HEADER + "Anna,,,,5,5", "missing", 2, "Bid"),
        (HEADER + "Anna,100,,,5,", "points_missing", 2, "Anna, Bo, Cy"),
        (HEADER + "Anna,100,write-off,,60,60", "cell_unused", 2, "Bo"),
        (HEADER + "Anna,100,,,5,5,,,7", "cell_unheaded", 2, "I"),
        (HEADER + 'Anna,100,,,5,5,,"oops\nBo,100,,5,,5', "stray_quote", 2, None),
        (HEADER + "Anna,100,,,5,5,," + "x" * 2001, "note_too_long", 2, "Note"),
        (HEADER + "Anna,100,,,5,5\n" * 5001, "too_many_entries", None, None),
        ("Declarer,Bid,Anna,Bid,Cy\nAnna,100,,5,5", "column_twice", 1, "Bid"),
        ("Declarer,Bid,Anna,anna\nAnna,100,,5", "name_twice", 1, "anna"),
        ("Declarer,Bid,Anna,Bo,Cy,Di\nAnna,100,,5,5", "dealer_not_given", 2, "Declarer"),
        ("Dealer,Declarer,Bid,Anna,Bo,Cy,Di\nBo,Bo,100,5,,5", "sitter_named", 2, "Declarer"),
        ("started,31.02.2019\n" + ONE_DEAL, "not_a_date", 1, None),
        ("Declarer,Bid,Anna,Bo,Harts\nAnna,100,,5,Bo", "column_names_players", 2, "Harts"),
        (HEADER, "no_games", None, None),
        ("Declarer,Bid,Anna\nAnna,100,120", "player_columns", 1, None),
        ("Declarer,Offer,Anna,Bo\nAnna,100,,5", "column_missing", 1, None),
        (as_csv([ROWS[0], *reversed(ROWS[1:])]), "deals_out_of_order", 3, "Deal"),
        ("presett,polish\n" + ONE_DEAL, "setting_misspelt", 1, None),
        ("zeros,sometimes\n" + ONE_DEAL, "option_value", 1, None),
        ("zeros,off\nzeros,total\n" + ONE_DEAL, "setting_twice", 2, None),
        ("x\nmode,four\n" + ONE_DEAL, "mode_seats", 2, None),
        ("x\nfirst_dealer,Di\n" + ONE_DEAL, "unknown_player", 2, None),
        ("start_total: Bo,1000\n" + ONE_DEAL, "start_at_target", 1, None),
        ((SHEET + "22,Bjö").encode()[:-1], "wrong_encoding", 23, None),
        (as_xlsx([ROWS[0], ["1", "Anna", "=50+50", "write-off"]]), "formula_uncomputed", 2, "Bid"),
        (as_xlsx(ROWS, [row[:-3] for row in ROWS[:1] + ROWS[2:]]), "several_games", None, None),
        (as_xlsx(ROWS, *[[]] * 50), "too_many_worksheets", None, None),
        (
            repacked(as_xlsx(ROWS), lambda xml: xml.replace(b"</row>", b"</row>" + b"<row/>" * 10**5, 1)),
            "too_many_rows",
            None,
            None,
        ),
        (as_xlsx(ROWS)[:-40], "workbook_damaged", None, None),
        (repacked(as_xlsx(ROWS), lambda xml: b"<!DOCTYPE x []>" + xml), "workbook_damaged", None, None),
        (repacked(as_xlsx(ROWS), lambda xml: xml + b" " * 6_000_000), "workbook_too_large", None, None),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "old_workbook", None, None),
        ("Shopping\nmilk,2", "no_header", None, None),
        (" \n", "file_empty", None, None),
        (SHEET + "\n" * 6_000_000, "file_too_large", None, None),
    ],
    ids=lambda value: value if isinstance(value, str) and re.fullmatch(r"\w{,30}", value) else "",
)
def test_what_is_unclear_is_refused_with_its_place(content, code, row, column):
    refusal = refusal_of(read, content)
    assert (refusal.code, refusal.place.get("row"), refusal.place.get("column")) == (code, row, column)


@pytest.mark.parametrize(
    ("sheet", "players"),
    [
        ("Declarer,Bid,Anna,Note,Cy\nAnna,100,,5,5", ("Anna", "Note", "Cy")),
        ("Declarer,Bid,Anna,Bo,Data\nAnna,100,,5,5", ("Anna", "Bo", "Data")),
        ("Declarer,Bid,Anna,Bo,Hearts,Spdes\nAnna,100,115,5", ("Anna", "Bo")),
        ("Lap,Declarer,Bid,Anna,Bo\n2,Anna,100,,10", ("Anna", "Bo")),
        ("Declarer,Bid,Anna,Bo,Hearts,Stake\nAnna,100,,10,,5", ("Anna", "Bo")),
        ("Declarer,Bid,Anna,Bo,Harts\nAnna,100,110,10\nBo,100,20,100.0", ("Anna", "Bo")),
    ],
)
def test_a_column_beside_deals_that_may_be_a_players_is_asked_about(sheet, players):
    assert players in answers_to(asked(sheet))
    assert games_in(sheet, players=players)[0].names == players


def test_totals_that_were_never_computed_are_not_checked():
    reading = read(as_xlsx([ROWS[0], [*ROWS[1][:11], "=1+1", "0", "60"]]))
    assert reading.paper[0].totals == (None, 0, 60)


def test_the_first_wrong_total_is_named_with_its_reasons():
    reading = read(
        "Cabin\n" + SHEET.replace("880,125,760", "880,245,760").replace(",175,", ",295,"), to_store=False
    )
    assert reading.game.replay().position.totals == (1000, 175, 785)
    lines = slip_lines(ENGLISH, first_slip(reading.game.replay(), reading.paper), reading.game.names)
    assert lines[:2] == [
        "The sheet's totals first go wrong in row 22 (entry 20).",
        "Anna: the sheet has 245, and the rules give 125, from 245.",
    ]
    assert "  Fine: every third zero costs 120. (−120)" in lines
