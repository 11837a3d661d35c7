"""The main paths in WebKit and Firefox. The offline app's host is stopped throughout."""

import json
import time
from dataclasses import replace

import pytest
import zxingcpp
from PIL import ImageChops

from tests.browser.graphics import LOSE_AT_NEXT_FRAME
from tests.browser.harness import store
from tests.engines.games import NAMES, enter_deal, play_to_the_win, start_game, totals_shown
from tests.engines.phone import until
from tests.examples import GAMES, evening
from tusen_scorer.formats.game_file import read_game
from tusen_scorer.formats.link import read_link, write_link
from tusen_scorer.game.players import Player

DIALOG_SECONDS = 6
REACH_DATABASE_SECONDS = 2
MAKE_GARBAGE = "void Array.from({ length: 30 }, () => new Uint8Array(8e6).fill(1))"
HOLD_DATABASE_UNTIL_LEAVING = """void (indexedDB.open("/tusen-scorer").onsuccess = ({ target }) => {
  const holding = target.result.transaction("FILE_DATA", "readwrite");
  const hold = () => (window.held = holding.objectStore("FILE_DATA").count().onsuccess = hold);
  hold();
  addEventListener("pagehide", () => holding.abort());
})"""


@pytest.mark.parametrize("pad", ["cards", "said"])
def test_a_served_game(phone, served, pad):
    start_game(phone.open(served, "settings", pad))
    play_to_the_win(phone, pad)


@pytest.mark.parametrize("pad", ["cards", "said"])
def test_an_offline_game(phone, offline, pad):
    start_game(phone.open(offline, "#/settings", pad))
    assert phone.evaluate("document.documentElement.dataset.python") == "snapshot"
    play_to_the_win(phone, pad)


def running_game(game_id, day):
    """Two deals in, at 200, 40 and 40. The tests share an archive, so each needs a day of its own."""
    deal = {"type": "deal", "declarer": "Anna", "bid": 100, "points": {"Bo": 20, "Celina": 20}}
    entries = [deal | {"marriages": {"hearts": "Anna"}}] * 2
    started = f"2025-03-{day:02}T19:00:00+00:00"
    return replace(read_game({"players": list(NAMES), "started": started, "entries": entries}), id=game_id)


def test_a_backup_from_the_server_is_restored_through_a_slow_file_dialog(phone, served, offline, data_dir):
    def dawdle():
        """WebKit collected the dialog's input if there was time and garbage enough."""
        for _ in range(DIALOG_SECONDS):
            phone.evaluate(MAKE_GARBAGE)
            time.sleep(1)

    # The tests share one browser. With other players in it, a later link would ask who is who.
    game_id = store(data_dir, replace(evening(), players=tuple(Player("", name) for name in NAMES)))
    backup = phone.open(served, "import").download("Download a backup")
    phone.open(offline, "#/import").choose_file("Choose files", backup, dawdle)
    phone.tap("Import")
    phone.sees("All games.*", ".*1000.*785.*")
    restored = json.loads(phone.open(offline, "#/import").download("Download a backup").read_bytes())["games"]
    [original] = json.loads(backup.read_bytes())["games"]
    assert [game["changes"] for game in restored if game["id"] == game_id] == [original["changes"]]


def test_a_game_file_reaches_the_server_through_the_file_dialog(phone, served):
    phone.open(served, "import").choose_file("Choose files", GAMES / "evening.json")
    phone.tap("Import")
    phone.sees("All games.*", ".*1000.*785.*")


def test_a_game_from_a_link_outlasts_a_restart_and_is_sent_on(phone, offline):
    game = running_game("0123456789abcdef", 1)
    phone.open(offline, write_link(game, offline).removeprefix(offline), "said")
    phone.tap("Carry on here")
    enter_deal(phone, "said", 120)
    totals_shown(phone, Anna=320)

    phone.restart()
    totals_shown(phone.open(offline), Anna=320, Bo=60, Celina=60)
    until(lambda: phone.evaluate("location.hash") == f"#/game/{game.id}", "the game's address")
    phone.evaluate("location.hash += '/send'")
    code = until(lambda: zxingcpp.read_barcode(phone.screen.picture()), "a code that scans")
    assert code.text.startswith(f"{offline}#/link/")
    assert read_link(code.text).replay().position.totals == (320, 60, 60)


def test_a_page_that_is_left_while_it_saves_does_not_block_the_next(phone, offline):
    """WebKit freezes such a page for its Back button, with whatever it was doing to the database."""
    link = write_link(running_game("00112233aabbccdd", 11), offline).removeprefix(offline)
    phone.open(offline, link, "said")
    phone.evaluate(HOLD_DATABASE_UNTIL_LEAVING)
    until(lambda: phone.evaluate("Boolean(window.held)"), "a busy database")
    phone.touch("Carry on here")
    time.sleep(REACH_DATABASE_SECONDS)

    phone.open(offline, link, "said").tap("Carry on here")
    enter_deal(phone, "said", 120)
    totals_shown(phone, Anna=320, Bo=60, Celina=60)


def test_the_app_draws_again_after_its_graphics_are_lost(phone, offline):
    phone.open(
        offline, write_link(running_game("fedcba9876543210", 21), offline).removeprefix(offline), "said"
    )
    phone.tap("Carry on here")
    totals_shown(phone, Anna=200)
    menu = phone.find("Menu")["at"]
    phone.evaluate(LOSE_AT_NEXT_FRAME)
    # To cause a frame. One may have come already, and the page's labels gone with it.
    phone.screen.click(*menu)
    until(lambda: not phone.evaluate("window.beforeTheLoss"), "a fresh page")
    totals_shown(phone.ready(), Anna=200)

    before = phone.screen.picture()
    enter_deal(phone, "said", 120)
    totals_shown(phone, Anna=320)
    x, y = phone.find("Anna: 320.*")["at"]
    total = (x - 40, y - 25, x + 40, y + 25)
    until(
        lambda: ImageChops.difference(before, phone.screen.picture()).crop(total).getbbox(), "the new total"
    )
