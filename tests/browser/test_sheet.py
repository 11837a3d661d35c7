"""What lies on top of the sheet and the keys must not take the taps that are meant for them."""

import re

from tests.browser.harness import store, until
from tusen_scorer.formats.game_file import read_game

NAMES = ["Anna", "Björn", "Celina"]


def long_game(server):
    entries = [{"type": "adjustment", "player": NAMES[n % 3], "points": 5} for n in range(45)]
    game_id = store(server.data_dir, read_game({"players": NAMES, "entries": entries}))
    return game_id, f"{server.url}/game/{game_id}"


def row(number):
    return re.compile(rf"^Row {number}\. ")


def scroll_back(phone):
    for _ in range(4):
        phone.scroll(-2000)


def test_a_long_sheet_scrolls_back_to_its_first_row(server, phone):
    phone.open(long_game(server)[1])
    phone.sees(row(45))
    scroll_back(phone)
    phone.tap("Show earlier deals")
    phone.sees_no("Show earlier deals")
    scroll_back(phone)
    phone.sees(row(1))


def test_a_finger_reaches_a_bid_and_a_row(server, phone, access):
    """With no screen reader, since its buttons are pressed whatever lies over them."""
    game_id, url = long_game(server)
    phone.open(url)
    phone.tap("Anna")
    until(lambda: access.archive.drafts.read(game_id))
    bid, last = (phone.button(label).bounding_box() for label in ("Bid 110", row(45)))
    phone.page.reload()

    def bid_is_taken():
        phone.page.mouse.click(bid["x"] + 20, bid["y"] + 20)
        phone.frames(30)
        return access.archive.drafts.read(game_id).bid == 110

    until(bid_is_taken)
    phone.page.mouse.click(last["x"] + 100, last["y"] + 20)
    phone.ready()
    phone.button("Correct").wait_for()
    phone.sees("Row 45")
