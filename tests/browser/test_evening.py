"""Whole games, tapped in against the real server and real files."""

import re

import pytest

from tests.browser.harness import SMALL_PHONE, starting, store, until
from tests.browser.new_game import start_game
from tests.browser.pad import aloud, deal_shown, say, settle, tap_bid, tap_in, totals_shown
from tests.examples import evening, load
from tusen_scorer.formats.game_file import read_game
from tusen_scorer.scoring.entries import unstamped

EVERY_SUIT = ("hearts", "diamonds", "clubs", "spades")


def test_an_evening_with_the_server_killed_half_way(server, phone, access):
    entries = load("evening.json")["entries"]
    game_id = start_game(phone.open(server.url), ["Celina", "Anna", "Björn"], first_dealer="Celina")
    phone.taps = 0
    for number, entry in enumerate(entries, start=1):
        deal_shown(phone, number)
        taps_before = phone.taps
        tap_in(phone, entry, save=number != 11)
        if number == 11:
            phone.sees("Preview: Celina 445, Anna 130, Björn 630")
            until(
                lambda: len(dict(getattr(access.archive.drafts.read(game_id), "typed", ())).get(1, "")) == 2
            )
            server.kill()
            server.start()
            phone.open(server.url).sees("Preview: Celina 445, Anna 130, Björn 630")
            phone.tap("Save")
        if number == 3:
            assert phone.taps - taps_before <= 8
        assert phone.page.locator("input, textarea").count() == 0
    phone.sees("Celina wins")
    totals_shown(phone, Celina=1000, Anna=175, Björn=785)
    assert round(phone.taps / len(entries), 1) <= 6.8
    assert list(map(unstamped, access.game(game_id).entries)) == list(map(unstamped, evening().entries))

    phone.tap("Undo")
    phone.sees("Preview: Celina 1000", "Deal 21 is back on the pad.")
    totals_shown(phone, Celina=880)
    phone.tap("Redo")
    phone.sees("Celina wins")
    settle(phone)
    phone.tap("Play again", "Start game")
    phone.sees("Deal 1. Anna deals")
    totals_shown(phone, Celina=0, Anna=0, Björn=0)
    phone.page.go_back()
    phone.sees("New game")


def test_the_evening_said_aloud_on_a_new_device(server, phones, access):
    phone = phones(pad="").open(server.url)
    game_id = start_game(phone, ["Celina", "Anna", "Björn"], first_dealer="Celina")
    phone.tap(re.compile("^The table says"))
    entries, phone.taps = aloud(evening()), 0
    for number, entry in enumerate(entries, start=1):
        deal_shown(phone, number)
        say(phone, entry)
    phone.sees("Celina wins")
    totals_shown(phone, Celina=1000, Anna=175, Björn=785)
    assert phone.taps <= 5.0 * len(entries)
    said, counted = access.game(game_id).replay().rows, evening().replay().rows
    assert [row.after.standings for row in said] == [row.after.standings for row in counted]


@pytest.mark.main_path
def test_a_wrong_declarer_a_wrong_score_and_a_dispute_in_mid_deal(server, phones, access):
    phone = phones(SMALL_PHONE, pad="said")
    phone.page.add_init_script("window.pulses = []; navigator.vibrate = (ms) => pulses.push(ms)")
    game_id = store(server.data_dir, read_game({"players": ["Anna", "Björn", "Celina"], "entries": []}))
    phone.open(f"{server.url}/game/{game_id}")
    say(phone, {"type": "said", "declarer": "Anna", "bid": 120, "scores": {"B": 25, "C": 35}, "made": True})
    totals_shown(phone, Anna=120, Björn=25, Celina=35)
    phone.page.wait_for_function("pulses.length === 1")

    tap_bid(phone, {"declarer": "Anna", "bid": 110})
    phone.tap("Score 0", starting("Change the bid"))
    tap_bid(phone, {"declarer": "Björn", "bid": 110})
    phone.sees("Anna scores?")
    phone.tap("Score 50")
    phone.sees("Celina scores?")
    phone.tap("Undo")
    phone.sees("Anna scores?")
    phone.tap("Score 5")

    phone.tap(starting(r"Deal 1\. Anna plays"), "Correct: Celina 35", "Score 45")
    phone.sees("Celina: Before 35, After 45", "As before")
    settle(phone)
    phone.tap("Save")
    totals_shown(phone, Celina=45)
    row, notice = phone.button(starting(r"Deal 1\. .*Corrected")), phone.button("Dismiss")
    assert row.bounding_box()["y"] + row.bounding_box()["height"] <= notice.bounding_box()["y"]
    phone.tap("Menu")
    phone.button("View and settings").wait_for()
    assert all(box["y"] >= 0 and box["bottom"] <= SMALL_PHONE[1] for box in phone.button_boxes())
    phone.tap(
        "Change the totals…",
        starting("Set the totals"),
        "Anna: Total: 120",
        *"200",
        "Done",
        "Check",
        "Confirm",
    )
    totals_shown(phone, Anna=200)

    phone.tap("Score 20")
    settle(phone)
    phone.tap(starting(r"Made\."))
    totals_shown(phone, Anna=205, Björn=135, Celina=65)
    assert [standing.zeros for standing in access.game(game_id).replay().position.standings] == [0, 0, 0]


def sweep(declarer, bid, defenders):
    marriages = dict.fromkeys(EVERY_SUIT if bid > 120 else ["hearts"], declarer)
    points = dict.fromkeys(defenders, 10)
    return {"type": "deal", "declarer": declarer, "bid": bid, "points": points, "marriages": marriages}


@pytest.mark.parametrize(
    ("mode", "preset", "names", "entries", "totals"),
    [
        (
            "four",
            "polish",
            "ABCD",
            [sweep("D", 380, "BC"), sweep("D", 380, "AC"), sweep("D", 240, "AB")],
            {"A": 110, "B": 20, "C": 20, "D": 1000},
        ),
        (
            "auction",
            "russian",
            "AB",
            [
                sweep("B", 195, "A") | {"dark": True},
                sweep("B", 250, "A") | {"dark": True},
                sweep("B", 120, "A"),
            ],
            {"A": 30, "B": 1000},
        ),
        (
            "draw",
            "swedish",
            "AB",
            [{"type": "deal", "points": {"A": 104}, "marriages": dict.fromkeys(EVERY_SUIT, "A")}] * 3,
            {"A": 1155, "B": 45},
        ),
    ],
)
def test_the_other_modes_play_to_a_win(server, phones, mode, preset, names, entries, totals):
    phone = phones(SMALL_PHONE).open(server.url)
    start_game(phone, list(names), mode=mode, preset=preset)
    for number, entry in enumerate(entries, start=1):
        deal_shown(phone, number)
        tap_in(phone, entry, save=False)
        if (mode, number) == ("four", 1):
            phone.tap("Talon", "King, Queen, Spades", "Ace, Hearts", "Done")
        phone.tap("Save", *(["None of these"] if mode == "four" and number > 1 else []))
    phone.sees(f"{max(totals, key=totals.get)} wins")
    totals_shown(phone, **totals)
