"""Looking back, and taking games in and out."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest
from PIL import Image

from tests.browser.files import choose, downloaded
from tests.browser.harness import Server, starting, store
from tests.browser.new_game import reach
from tests.examples import GAMES, evening, random_game
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.games import summaries
from tusen_scorer.formats.reading import read_games
from tusen_scorer.game.change import Details
from tusen_scorer.game.players import Player
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.hosts.example_games import example_games
from tusen_scorer.stats.careers import standings

EVENING = re.compile("Celina 1000 · Anna 175 · Björn 785")


def listed(data_dir):
    return summaries(ArchiveAccess(open_shared_archive(data_dir)))


@pytest.fixture
def empty_server(tmp_path):
    running = Server(tmp_path / "other").start()
    yield running
    running.kill()
    assert "Traceback" not in running.output(), running.output()


def test_a_sheet_goes_in_and_comes_back_from_a_backup(phone, server, empty_server, data_dir, tmp_path):
    for game in example_games(3, datetime(2025, 6, 1)):
        store(data_dir, game)
    phone.open(server.url).tap(starting("Import and backup"))
    choose(phone, GAMES / "sheet.csv")
    phone.sees("1 new game.", EVENING)
    assert len(listed(data_dir)) == 3
    phone.tap("Import")
    phone.sees("4 games")
    phone.tap("Dismiss", starting("All games"))
    phone.type("Name, year or note", "celina anna björn")
    phone.tap(EVENING)
    phone.sees("Celina wins", "Chart of each player's total", "Onto the barrel", "Fall", "Fine")
    phone.scroll(500)
    phone.sees("In deal 20, Celina takes the lead for good", "Write-offs: Celina 0 · Anna 4 · Björn 1")
    phone.open(f"{server.url}/stats").tap(starting("Period"), "All time")
    phone.sees("Period: All time")
    table = phone.button(starting("1[.] ")).text_content()
    phone.tap("Games", starting("Import and backup"))
    backup = downloaded(phone, "Download a backup", tmp_path)

    phone.open(empty_server.url).tap("Import and backup")
    choose(phone, backup)
    phone.sees("4 new games.")
    phone.tap("Import")
    phone.sees("4 games")
    phone.tap("Dismiss", "Standings", starting("Period"), "All time")
    phone.sees(table)
    folders = data_dir, empty_server.data_dir
    first, second = (
        [open_shared_archive(folder).archive.game(game.id) for game in listed(folder)] for folder in folders
    )
    assert first == second
    assert standings(listed(folders[0])) == standings(listed(folders[1]))

    phone.tap("Games", starting("Import and backup"))
    choose(phone, backup, GAMES / "sheet.csv")
    phone.sees("There is nothing to add.")


def test_files_are_checked_before_anything_is_stored(phone, server, data_dir, tmp_path):
    (bad := tmp_path / "bad.csv").write_text("Declarer,Bid,Ada,Bo,Cy\nAda,lots,,20,30\n")
    paper = "Declarer;Bid;Michał;Bo;Cy;Michał total;Bo total;Cy total\nMichał;100;;5;10;100;5;15\n"
    (slipped := tmp_path / "paper.csv").write_bytes(paper.encode("cp1250"))
    phone.open(f"{server.url}/import")
    choose(phone, slipped, bad)
    phone.sees("Nothing was imported", "bad.csv, row 2, column “Bid”")
    choose(phone, slipped)
    phone.sees("paper.csv, row 2", "As the sheet has them. Michał 100 · Bo 5 · Cy 15")
    phone.tap("As the rules give them. Michał 100 · Bo 5 · Cy 10")
    phone.sees("first go wrong in row 2", "Cy: the sheet has 15, and the rules give 10")
    reach(phone, starting("House rules: "), "Polish")
    phone.sees("Michał 100 · Bo 10")
    phone.scroll(-2000)
    reach(phone, "Western European")
    phone.sees("Micha³ 100 · Bo 10")
    assert not listed(data_dir)
    phone.tap("Import")
    phone.sees("All games", "Running")
    assert [(game.names[0], game.preset) for game in listed(data_dir)] == [("Micha³", "polish")]


@pytest.mark.main_path
def test_a_game_is_named_dated_exported_found_deleted_and_restored(phone, server, data_dir, tmp_path):
    game_id = store(data_dir, replace(evening(), details=Details(started="2026-03-14T19:30:00+01:00")))
    store(data_dir, random_game(3, 2, names=["Ada", "Bo", "Cy", "Di"]))
    phone.open(server.url).tap(EVENING, "Edit the game", "Name of the game")
    phone.type("Name of the game", "../Stugan")
    phone.tap("Save", "Edit the game", starting("Date of the game"))
    phone.button("OK").wait_for()
    phone.page.go_back()  # The calendar stays, and still works.
    phone.tap("Previous month", re.compile("^5, .*February"), "OK")
    phone.sees("5 Feb 2026 · Three players")
    assert listed(data_dir)[1].details == Details("../Stugan", "", "2026-02-05T19:30:00+01:00")

    phone.tap("Share")
    for label in ("Game file", "CSV sheet", "Excel workbook"):
        phone.tap(starting("Print or save"))
        path = downloaded(phone, starting(label), tmp_path)
        assert path.stem == "tusen-2026-02-05-Stugan"
        assert read_games(path.name, path.read_bytes()).only_game().game.replay().position.totals == (
            1000,
            175,
            785,
        )
        phone.tap("Dismiss")
    # This browser has no share sheet, so sharing falls back on a download.
    phone.page.evaluate("() => { navigator.canShare = () => false }")
    phone.tap(starting("Print or save"))
    assert "Celina wins" in downloaded(phone, "Share: Printable page", tmp_path).read_text(encoding="utf-8")
    phone.sees("This browser could not share")
    phone.tap("Dismiss", starting("Picture of the result"))
    with Image.open(downloaded(phone, "Download the picture", tmp_path)) as picture:
        assert picture.width == pytest.approx(1080, abs=1)
        assert (0xF2, 0xC4, 0x5A) in {colour for _, colour in picture.convert("RGB").getcolors(10**6)}

    phone.tap("Dismiss", "Close", "Back", "Edit the game", "Delete the game")
    phone.sees("The game is deleted.")
    phone.sees_no(EVENING)
    phone.tap("Undo", EVENING, "Edit the game", "Delete the game", "Dismiss")
    phone.tap(starting("All games"), "Filter", "Deleted", "Show 1 game")
    phone.tap(EVENING, "Restore the game", "Show all games")
    phone.sees("Ada", EVENING)
    phone.type("Name, year or note", "stugan bjorn")
    phone.sees_no("Ada")
    phone.sees(EVENING)
    assert listed(data_dir)[1].id == game_id


def test_the_list_follows_a_game_that_is_reopened_set_aside_and_taken_up(phone, server, data_dir):
    store(data_dir, evening())
    phone.open(server.url).tap(EVENING, "Open the sheet", "Undo")
    phone.sees("Deal 21")
    phone.sees_no("Game over")
    phone.tap("Back", "Edit the game", "Set aside unfinished")
    phone.sees("Take up again")
    phone.tap("Back", re.compile("Celina 880 · Anna 125 · Björn 760. Set aside"), "Take up again")
    phone.sees("Menu")
    phone.tap("Back")
    phone.sees("Running", "Celina 880 · Anna 125 · Björn 760. Deal 21")


def test_players_are_renamed_and_merged_after_a_preview(phone, server, data_dir):
    store(data_dir, evening())
    store(
        data_dir, replace(evening(), players=tuple(Player("", name) for name in ("Selina", "Anna", "Björn")))
    )
    phone.open(f"{server.url}/stats").tap(re.compile("Selina"), "Rename or merge", starting("Merge with"))
    phone.sees("Choose the name to keep.")
    phone.sees_no("Björn")
    phone.tap("Celina")
    phone.sees("Selina → Celina", "The name changes in 1 game.", "Celina then has 2 games.")
    assert len(standings(listed(data_dir))) == 4
    phone.tap("Merge")
    phone.sees("2 finished games", "Wins: 2, 100%")
    phone.tap("Rename or merge", starting("Rename[.]"))
    phone.type("New name", "anna")
    phone.tap("Save")
    phone.sees(re.compile("Celina and Anna"))
    phone.type("New name", "Cilla")
    phone.tap("Save")
    phone.sees("The name changes in 2 games.", "Cilla 1000")
    phone.tap("Rename")
    phone.sees_no("Celina")
    phone.tap("Back")
    phone.sees("1. Cilla: 100%. 2 wins of 2")


def test_statistics_between_two_dates_and_an_evenings_picture(phone, server, data_dir, tmp_path):
    month = date.today().replace(day=1) - timedelta(1)
    for day, hour in ((10, 18), (10, 20), (20, 18)):
        started = f"{month.replace(day=day)}T{hour}:00:00+01:00"
        store(data_dir, replace(evening(), details=Details(started=started)))
    phone.open(f"{server.url}/stats").tap(starting("Period"), "All time")
    phone.tap("Period: All time", starting("Two dates"))
    phone.tap("Previous month", starting("9, "), "OK")
    phone.sees("Last day")
    phone.tap(starting("12, "), "OK")
    phone.sees("Period: 9–12", "1. Celina: 100%. 2 wins of 2")
    phone.tap("Games", starting("The evening"))
    phone.sees("2. Björn: 0 wins, 1570 points")
    phone.tap("Share")
    with Image.open(downloaded(phone, "Download the picture", tmp_path)) as picture:
        assert picture.width == pytest.approx(1080, abs=1)
