import io
import re
from contextlib import ExitStack

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.harness import starting
from tests.browser.new_game import start_game
from tests.browser.offline import Device, StaticHost
from tests.browser.pad import tap_in, totals_shown
from tests.browser.quick_game import NAMES, SMALL

CLIPBOARD = ["clipboard-read", "clipboard-write"]
ROW = re.compile(r"^Deal \d+\. .*Celina \d+")
FAILED = {"type": "deal", "declarer": "Björn", "bid": 100, "points": {"Anna": 40, "Celina": 40}}


def open_sending(phone):
    phone.tap("Menu", starting("Share"), re.compile("^Send this game"))
    phone.sees("QR code of the game")


def scanned(phone):
    """The link in the code, as a real decoder reads it from the screen."""
    phone.still()
    screen = Image.open(io.BytesIO(phone.page.screenshot()))
    assert screen.width == 390
    return zxingcpp.read_barcode(screen).text


def the_only_sheet(phone):
    """The rows of the sheet. It also checks that the list of games has no other."""
    rows = phone.page.get_by_role("button", name=ROW)
    expect(rows).to_have_count(3)
    sheet = sorted(rows.all_inner_texts())
    phone.tap("Back")
    phone.button("New game").wait_for()
    expect(phone.page.get_by_role("button", name=re.compile(r"Anna \d+ · Björn"))).to_have_count(1)
    return sheet


def test_a_game_goes_to_another_phone_and_back_with_no_network_and_counts_once(playwright, tmp_path, site):
    with ExitStack() as cleanup:
        cleanup.callback((host := StaticHost(site)).stop)
        devices = []
        for name in ("first", "second"):
            devices.append(Device(playwright, tmp_path / name, permissions=CLIPBOARD))
            cleanup.callback(devices[-1].context.close)
        first = devices[0].tab().open(host.url)
        devices[1].tab().open(host.url).page.close()
        host.stop()

        start_game(first, NAMES)
        for entry in (SMALL, FAILED):
            tap_in(first, entry)
        totals_shown(first, Anna=160, Björn=-80, Celina=60)
        open_sending(first)
        link = scanned(first)
        assert link.startswith(f"{host.url}/#/link/")

        second = devices[1].tab().open(link)
        second.sees("New game", "Anna 160 · Björn −80 · Celina 60")
        second.tap("Carry on here", "Dismiss")
        tap_in(second, SMALL)
        totals_shown(second, Anna=280, Björn=-60, Celina=80)

        first.tap("Back")
        first.sees("Picture of the result")
        first.tap("Back", re.compile(r"^Deal 1\. .*\d"), "Correct", re.compile("^Card points: Celina"))
        first.tap("3", "0", "Save")
        totals_shown(first, Anna=160, Björn=-80, Celina=70)

        open_sending(second)
        from_second = scanned(second)
        open_sending(first)
        first.tap("Copy the link")
        first.sees("The link is copied.")
        from_first = first.page.evaluate("navigator.clipboard.readText()")
        assert scanned(first) == from_first, "The notice covers the code"

        first.page.goto(from_second)
        second.page.evaluate("(text) => navigator.clipboard.writeText(text)", f"Corrected: {from_first}")
        second.page.goto(f"{host.url}/#/paste")
        second.tap("Paste what is copied")
        for phone in (first, second):
            phone.sees("Merged with the game in the archive")
            phone.tap("Carry on here", "Dismiss")
            totals_shown(phone, Anna=280, Björn=-60, Celina=90)
        sheet = the_only_sheet(first)
        assert "Corrected" in sheet[0]
        assert the_only_sheet(second) == sheet
        assert not any("/link/" in url.partition("#")[0] for device in devices for url in device.asked)
