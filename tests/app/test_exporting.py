import asyncio
import csv
import io
import re

import pytest
from openpyxl import load_workbook

from tests.examples import load
from tests.files import ENGLISH, SHEET, backup_of, refusal_of, take_in
from tusen_scorer.app import corrections
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.exporting import MEDIA_TYPES, export_game

NAMES = ["=1+1", "<b>x</b>", "../x"]


@pytest.fixture
def game_id(access):
    entry = {"type": "write_off", "declarer": "=1+1", "bid": 100, "note": "@SUM(A1)<script>"}
    file = {"players": NAMES, "entries": [entry], "started": "2026-03-14", "note": "</style><img src=x>"}
    return take_in(access, file).games[0].id


@pytest.mark.parametrize("format", MEDIA_TYPES)
def test_a_file_name_is_plain(access, game_id, format):
    assert export_game(access, game_id, format, ENGLISH).name == f"tusen-2026-03-14-1-1-b-x-b-x.{format}"


def test_no_cell_is_a_formula(access, game_id):
    text = export_game(access, game_id, "csv", ENGLISH).content.decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    page = load_workbook(io.BytesIO(export_game(access, game_id, "xlsx", ENGLISH).content)).active
    assert {cell.data_type for row in page for cell in row if cell.value == "=1+1"} == {"s"}


def test_the_page_keeps_text_as_text_and_asks_for_nothing(access, game_id):
    page = export_game(access, game_id, "html", ENGLISH).content.decode()
    assert "&lt;b&gt;x&lt;/b&gt;" in page
    assert not re.search(r'<b>x|<script|<img|<link|url\(|https?:|href="[^#]', page)


def test_the_page_explains_and_shows_the_log(access):
    game = access.game(take_in(access, SHEET).games[0].id)
    asyncio.run(corrections.confirm(access, game, corrections.noting(game, 0, "No cards"), "Bo remembers"))
    page = export_game(access, game.id, "html", ENGLISH).content.decode()
    for text in ("Celina wins", "Fine: every third zero costs 120.", 'href="#entry-6">#6<', "Bo remembers"):
        assert text in page


def test_a_game_too_large_for_a_game_file_still_comes_back(access):
    entries = [{"type": "redeal", "note": "x" * 2000}] * 1400
    game_id = take_in(access, load("evening.json") | {"entries": entries}).games[0].id
    done = take_in(access, export_game(access, game_id, "json", ENGLISH).content)
    assert (done.files[0].is_backup, done.games[0].entries, done.adds_nothing) == (True, 1400, True)


def test_what_cannot_be_exported(access, game_id):
    assert refusal_of(export_game, access, game_id, "pdf", ENGLISH).code == "unknown_format"
    assert refusal_of(export_game, access, "other", "csv", ENGLISH).code == "no_such_game"
    assert refusal_of(backup_of, ArchiveAccess(access.shared, watching=game_id)).code == "watching_only"
