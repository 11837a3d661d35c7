"""What only a real browser shows of the shell: a resumed session, the keyboard's focus, a notice's place."""

import re

from playwright.sync_api import expect

from tests.browser.harness import DESKTOP, SMALL_PHONE, starting
from tests.browser.pad import deal_shown, tap_in, totals_shown
from tests.browser.quick_game import SMALL
from tests.browser.test_lan import begun, entries

KEEP_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(...parts) { super(...parts); window.socket = this; }
};
"""


def test_a_page_goes_on_after_its_socket_was_cut_and_after_opening_the_front_page(server, phone, data_dir):
    phone.page.add_init_script(KEEP_SOCKET)
    phone.open(f"{server.url}/game/{begun(data_dir, 0)}")
    tap_in(phone, SMALL)
    address = phone.page.url
    phone.tap("Anna", "Menu")
    phone.button("Close").wait_for()
    phone.page.evaluate("socket.close()")
    expect(phone.page.locator("#cover")).to_be_visible()
    expect(phone.page.locator("#cover")).to_be_hidden()
    phone.tap("Close", "Bid 120")
    phone.button("Erase").wait_for()

    for _ in range(2):
        phone.open(server.url + "/")
        expect(phone.page).to_have_url(address)
        phone.still()
        totals_shown(phone, Anna=120)


def test_after_tab_enter_does_one_thing_and_typed_digits_reach_the_number_dialog(server, phones, data_dir):
    game_id = begun(data_dir, 3)
    desk = phones(DESKTOP).open(f"{server.url}/game/{game_id}")

    def press(*keys):
        for key in keys:
            desk.page.keyboard.press(key)
            desk.frames()

    def tab_to(label):
        for _ in range(60):
            press("Tab")
            if desk.button(label).evaluate("button => button == document.activeElement"):
                return
        raise AssertionError(f"Tab never reached {label}")

    press(*"1120H323")
    tab_to("Undo")
    desk.page.keyboard.type("7\n")
    deal_shown(desk, 5)
    desk.still()
    press(*"1120H3237")
    tab_to("Menu")
    press("Enter")
    desk.tap(starting("Change the totals"), starting("Set the totals"))
    assert len(entries(data_dir, game_id)) == 4

    desk.tap(re.compile("Anna"))
    desk.button("Erase").wait_for()
    press(*"735", "Enter")
    desk.sees("735")


def test_a_notice_never_covers_the_keys(server, phones, data_dir):
    phone = phones(SMALL_PHONE).open(f"{server.url}/game/{begun(data_dir, 3)}")
    for width, height in (SMALL_PHONE, SMALL_PHONE[::-1]):
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.still()
        phone.page.keyboard.press("Enter")
        dismiss = phone.button("Dismiss").bounding_box()
        first_key = phone.said("Who plays?").first.bounding_box()
        above = dismiss["y"] + dismiss["height"] <= first_key["y"]
        beside = dismiss["x"] + dismiss["width"] <= first_key["x"]
        assert above if width < height else beside
        phone.tap("Dismiss")
