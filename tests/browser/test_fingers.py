"""The pad under real fingers: quick, double and mistaken taps, failed saves, and two scorers."""

import re
import resource

import pytest
from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, SMALL_PHONE, store
from tests.browser.pad import deal_shown, settle, tap_bid, tap_in, totals_shown
from tusen_scorer.formats.game_file import read_game

DEAL = {
    "type": "deal",
    "declarer": "Anna",
    "bid": 120,
    "points": {"Björn": 23, "Celina": 37},
    "marriages": {"hearts": "Anna"},
}
ADJUSTMENT = ("Menu", "Change the totals…", re.compile("^Adjustment\\. "))


def opened(server, phone, **game):
    game_id = store(
        server.data_dir, read_game({"players": ["Anna", "Björn", "Celina"], "entries": []} | game)
    )
    phone.open(f"{server.url}/game/{game_id}")
    return game_id


def clicks(phone, *labels):
    """Click with no wait between, so that the page has no time to redraw."""
    keys = [phone.button(label).element_handle() for label in labels]
    phone.page.evaluate("keys => keys.forEach(key => key.click())", keys)


def test_quick_taps_are_all_taken_and_double_taps_only_once(server, phone, access):
    game_id = opened(server, phone)
    clicks(phone, "Anna", "Bid 110", "Bid 110")
    phone.sees("Anna plays 110")
    expect(phone.button("Card points: Björn")).to_be_attached()
    settle(phone)
    clicks(phone, "Hearts", "2", "3", "3", "8", "Erase", "7")
    phone.sees("Made: 160 of 110")
    clicks(phone, "Save", "Save")
    deal_shown(phone, 2)
    phone.sees("Who plays?")
    assert [entry.points for entry in access.game(game_id).entries] == [(None, 23, 37)]


def test_a_finger_that_is_down_while_the_pad_changes_is_still_taken(server, phone):
    opened(server, phone)
    tap_in(phone, DEAL)
    expect(phone.button("Erase")).to_have_count(0)
    phone.tap("Anna")
    phone.sees("Anna plays for")
    where_two_will_be = phone.button("Bid 110").bounding_box()
    phone.page.mouse.move(where_two_will_be["x"] + 20, where_two_will_be["y"] + 20)
    phone.page.mouse.down()
    phone.page.keyboard.type("120")
    phone.sees("Anna plays 120")
    expect(phone.button("Bid 110")).to_have_count(0)
    phone.page.mouse.up()
    phone.sees("Card points: Björn 2")


def test_a_press_shows_while_the_finger_is_down(server, phone):
    opened(server, phone)
    key, disc = phone.button("Anna").bounding_box(), phone.page.locator("#press")
    phone.page.mouse.move(key["x"] + 20, key["y"] + 20)
    phone.page.mouse.down()
    expect(disc).to_have_css("opacity", "1")
    shown = disc.bounding_box()
    assert shown["x"] + shown["width"] / 2 == pytest.approx(key["x"] + 20, abs=1)
    phone.page.mouse.up()
    phone.sees("Anna plays for")
    expect(disc).to_have_css("opacity", "0")


def test_a_miscount_cannot_be_saved_until_it_is_recounted(server, phones, access):
    phone = phones(SMALL_PHONE)
    game_id = opened(server, phone)
    tap_in(phone, DEAL, save=False)
    phone.tap(re.compile("^Card points: Anna"), "5", "6")
    phone.sees("4 short of 120. One card left out? King.")
    expect(phone.button("Save")).to_have_count(0)
    expect(phone.button("Take them as said")).to_be_enabled()
    for box in phone.button_boxes():
        assert box["height"] >= 48 and box["width"] >= 48, box["words"]
        assert box["x"] >= 0 and box["x"] + box["width"] <= 320 and box["y"] + box["height"] <= 568
    phone.tap(re.compile("^4 short"), "Ace, Hearts", "Ten, Hearts", "King, Hearts")
    phone.tap(re.compile("^Pile: Celina"), "Ace, Clubs", re.compile("^King, Hearts"))
    phone.sees("Pile: Björn 21", "Pile: Celina 15")
    phone.tap("Send to the pad", re.compile("^Made: 184 of 120"), "Failed", "Save")
    totals_shown(phone, Anna=-120, Björn=20, Celina=15)
    phone.sees("Flagged")
    assert access.game(game_id).entries[0].made is False


def test_redeal_adjustment_dealer_and_undo(server, phone):
    opened(server, phone)
    phone.tap("Menu", "Redeal")
    phone.tap("Deal 2. Anna deals", "Celina")
    phone.sees("Deal 2. Celina deals", "Anna opens at 100")
    tap_bid(phone, DEAL)
    phone.tap(*ADJUSTMENT, "Björn", "1", "2", "0", "Save")
    totals_shown(phone, Björn=-120)
    phone.sees("Deal 3. Celina deals", "Anna plays 120")
    phone.tap("Undo")
    phone.sees("Adjustment: Björn −120", "Deal 2. Celina deals")
    phone.tap("Add", "Save")
    totals_shown(phone, Björn=120)
    phone.sees("Anna plays 120", "Corrected")
    phone.page.set_viewport_size({"width": 844, "height": 390})
    phone.reload().sees("Anna plays 120")
    phone.tap("Back")
    phone.sees("New game")


def test_a_failed_save_says_so_and_leaves_the_deal_on_the_pad(server, phone, access):
    game_id = opened(server, phone)
    tap_in(phone, DEAL, save=False)
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (300, limits[1]))
    phone.tap("Save")
    phone.sees("Not saved: the storage is full", "Made: 160 of 120")
    totals_shown(phone, Anna=0)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    phone.tap("Save")
    totals_shown(phone, Anna=120)
    assert len(access.game(game_id).entries) == 1


def test_two_scorers_never_enter_one_deal_twice_unwarned(server, phones, access):
    one, other = phones(), phones()
    game_id = opened(server, one)
    other.open(one.page.url)
    for answer, entries in (("It is the same deal: discard mine", 1), ("It is another deal: save it too", 3)):
        tap_in(other, DEAL, save=False)
        tap_in(one, DEAL)
        other.tap("Save")
        other.sees("Is this deal already saved?")
        other.tap(answer)
        for phone in (one, other):
            deal_shown(phone, entries + 1)
            phone.sees("Who plays?")
        assert len(access.game(game_id).entries) == entries


def test_a_wide_window_takes_whole_deals_from_the_keyboard(server, phones):
    phone = phones(DESKTOP)
    opened(server, phone)
    for key in [*"1120h2337", "Enter", *"2100w", "Enter"]:
        phone.page.keyboard.press(key)
    totals_shown(phone, Anna=180, Björn=25, Celina=95)
    row, key = phone.button(re.compile("^Deal 1")).bounding_box(), phone.button("Bid 100").bounding_box()
    assert row["x"] + row["width"] <= key["x"]
    phone.page.keyboard.press("Control+z")
    totals_shown(phone, Anna=120)


def test_a_keyboard_reaches_the_talon_the_ruling_and_an_adjustment(server, phones):
    phone = phones(DESKTOP)
    opened(server, phone, players=["Anna", "Björn", "Celina", "Dag"], rules={"sitter": "cards"})
    keyboard = phone.page.keyboard
    for key, title in (("21002337t", "Tap the talon's three cards"), ("o", "The table has the last word")):
        keyboard.type(key)
        phone.sees(title)
        keyboard.press("Escape")
        phone.sees_no(title)
    phone.tap(*ADJUSTMENT)
    phone.sees("Choose a player")
    keyboard.type("3")
    keyboard.press("NumpadAdd")
    keyboard.type("15\n")
    totals_shown(phone, Celina=15)
    phone.tap(*ADJUSTMENT)
    phone.sees("Choose a player")
    keyboard.type("45+")
    phone.sees("Adjustment: Dag +5")
    keyboard.type("-")
    phone.sees("Adjustment: Dag −5")
    keyboard.press("Escape")
    phone.sees("Failed: 60 of 100")
