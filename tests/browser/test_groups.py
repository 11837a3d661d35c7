"""A group's evening in the offline app, on several phones with a real relay between them."""

import re

import pytest

from tests.browser.harness import starting
from tests.browser.new_game import start_game
from tests.browser.offline import HAS_SNAPSHOT, Device, StaticHost
from tests.browser.pad import deal_shown, tap_bid, tap_cards, tap_in, totals_shown
from tests.browser.quick_game import BIG, TO_THE_WIN
from tusen_scorer.hosts.offline.site import site_files, write_site

FIRST_TABLE, SECOND_TABLE = ("Anna", "Björn", "Celina"), ("Dora", "Erik", "Fredrika")


@pytest.fixture
def url(relay, tmp_path):
    write_site(tmp_path / "site", site_files)
    host = StaticHost(tmp_path / "site")
    yield f"{host.url}/"
    host.stop()


@pytest.fixture
def devices(playwright, tmp_path, url):
    made = []

    def device():
        allowed = ["clipboard-read", "clipboard-write"]
        made.append(Device(playwright, tmp_path / f"profile{len(made)}", permissions=allowed))
        return made[-1]

    yield device
    for device in made:
        device.context.close()
        assert [asked for asked in device.asked if not asked.startswith((url, "blob:", "data:"))] == []


def copied_link(phone):
    phone.page.evaluate("navigator.clipboard.writeText('')")
    phone.tap("Copy the link")
    phone.until("navigator.clipboard.readText()")
    return phone.page.evaluate("navigator.clipboard.readText()")


def say_who(phone, name):
    phone.type("Your name", name)
    phone.tap("Save")


def at_second_table(entry):
    seat = dict(zip(FIRST_TABLE, SECOND_TABLE, strict=True))
    return entry | {
        "declarer": seat[entry["declarer"]],
        "points": {seat[name]: points for name, points in entry["points"].items()},
        "marriages": {suit: seat[name] for suit, name in entry["marriages"].items()},
    }


def standings(phone):
    """Each player's line, in order, once both games are counted."""
    phone.tap("Standings")
    phone.sees("1. Anna: 100%", "1. Dora: 100%")
    phone.still()
    return [box["words"] for box in phone.button_boxes() if re.match(r"\d\. ", box["words"])]


def test_two_tables_a_guest_and_a_new_phone_after_the_first_and_the_relay_are_wiped(devices, url, relay):
    annas = devices()
    anna = annas.tab().open(url)
    anna.tap("Group", "Start a group")
    anna.type("Name of the group", "Thursday club")
    assert relay.received == []
    anna.tap("Start the group")
    say_who(anna, "Anna")
    invitation = copied_link(anna)
    anna.tap("Back")
    anna.sees("All is sent")
    anna.tap("Games")
    start_game(anna, FIRST_TABLE)

    doras = devices()
    dora = doras.tab().open(invitation)
    dora.sees("Thursday club")
    dora.tap("Join", "Someone else")
    say_who(dora, "Dora")
    dora.sees(re.compile("Anna 0"))
    start_game(dora, SECOND_TABLE)
    tap_in(dora, at_second_table(BIG | {"bid": 290}))
    dora.sees("All is sent")
    dora.until(HAS_SNAPSHOT)

    anna.tap("Menu", starting("Share"), starting("A link for guests"), "Make the link")
    guests = devices()
    guest = guests.tab().open(copied_link(anna))
    guest.sees("Live", "Deal 1")
    anna.tap("Back", "Back")
    tap_bid(anna, BIG)
    guest.sees("Anna plays 295")
    tap_cards(anna, BIG)
    anna.tap("Save")
    totals_shown(guest, Anna=295)

    doras.restart_with_no_network()
    dora = doras.tab().open(url)
    deal_shown(dora, 2)
    dora.sees("Offline. Last in step at")
    for unsent, doras_total in enumerate((585, 880, 1000), start=1):
        entry, total = TO_THE_WIN[unsent]
        tap_in(anna, entry)
        tap_in(dora, at_second_table(entry))
        totals_shown(anna, Anna=total)
        totals_shown(dora, Dora=doras_total)
        dora.sees(re.compile(f"^{unsent} changes? waiting since"))
    totals_shown(guest, Anna=1000)
    guest.sees("Anna wins")
    guests.context.close()

    doras.restart()
    dora = doras.tab().open(url)
    anna.tap("Back")
    table = standings(anna)
    assert len(table) == 6 and standings(dora) == table
    said = str(relay.received)
    assert not [word for word in (*FIRST_TABLE[1:], "Fredrika", "Thursday", invitation[-30:]) if word in said]

    annas.context.close()
    relay.empty()
    dora.tap("Group")
    new = devices().tab().open(invitation)
    new.sees("Thursday club", "2 games")
    new.tap("Join", "Anna")
    assert standings(new) == table
    new.tap("Games", re.compile("Dora wins"))
    new.sees("Deal 1. Dora plays 290", "Deal 4. Dora plays 120. Made. Dora 1000, Erik 80, Fredrika 80")
