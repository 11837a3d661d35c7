import re

from tests.browser.harness import store
from tests.browser.new_game import reach
from tests.browser.pad import tap_in, totals_shown
from tests.examples import evening
from tusen_scorer.game.change import Act


def row(number):
    return re.compile(rf"^Deal {number}\. .*\d")


def test_a_fine_is_explained_corrected_logged_and_taken_back(server, phone):
    phone.open(f"{server.url}/game/{store(server.data_dir, evening())}")
    phone.tap(row(20))
    phone.sees("Anna: from 245 to 125")
    phone.tap(re.compile("^Fine: every third zero costs 120. −120 Rule: Zeros"))
    phone.page.wait_for_url("**/rules/zeros")
    phone.tap("Back", "Deal 6")
    phone.sees("Björn plays 145", "Zero: no points at all. That is 1 of 3")
    phone.tap("Correct: Anna 0", "1", "0")
    phone.sees("Anna: Before 175, After 305")
    phone.tap(re.compile("^Fines and falls that vanish"))
    phone.sees("Deal 20: Anna pays the fine for a third zero")
    phone.type("Reason (optional)", "She took the last trick")
    phone.tap("Confirm")
    totals_shown(phone, Celina=1000, Anna=305, Björn=785)
    notice, winner = phone.button("Dismiss").bounding_box(), phone.said("Celina wins").first.bounding_box()
    assert notice["y"] + notice["height"] <= winner["y"]

    server.kill()
    server.start()
    phone.reload().tap("Menu", "Log of changes")
    phone.sees("Deal 6 corrected", "Anna 0", "Anna 10", "Reason: She took the last trick")
    phone.tap("Take back")
    phone.sees("Anna: Before 305, After 175", "Fines and falls that appear")
    phone.tap("Confirm")
    totals_shown(phone, Celina=1000, Anna=175, Björn=785)
    phone.tap("Menu", "Log of changes")
    phone.sees("A change to deal 6 taken back", "This was taken back.")


def test_deals_are_removed_inserted_and_noted(server, phone, access):
    game_id = store(server.data_dir, evening())
    phone.open(f"{server.url}/game/{game_id}").tap(row(21), "More", "Note")
    phone.type("Note", "At <b>midnight</b>")
    phone.tap("Save")
    phone.sees("At <b>midnight</b>")
    phone.tap("More", "Insert a deal before this")
    marriage = {"hearts": "Celina"}
    deal = {"type": "deal", "declarer": "Celina", "bid": 130, "points": {"Anna": 10, "Björn": 10}}
    tap_in(phone, deal | {"marriages": marriage}, save=False)
    phone.sees("1 later deal comes after the win")
    phone.tap("Save")
    totals_shown(phone, Celina=1010, Anna=135)
    phone.sees(re.compile("^Deal 22.*Flagged"), re.compile("^Deal 21.*Corrected"))
    phone.tap(row(21), "More", "Remove this deal", "Confirm")
    totals_shown(phone, Celina=1000, Anna=175)
    assert [change.act for change in access.game(game_id).changes[21:]] == [
        Act.NOTE,
        Act.CORRECT,
        Act.CORRECT,
    ]


def test_what_if_stores_nothing_until_the_rules_are_adopted(server, phone, access):
    game_id = store(server.data_dir, evening())
    phone.open(f"{server.url}/game/{game_id}").tap(re.compile("^Anna: 175"))
    phone.sees("Fines: −240", "Total: 175")
    phone.tap("Back", "Menu", "Rules and signs", "What if…", "Polish")
    phone.sees("Celina: Real 1000, What if 945", "The two games part in deal 1.")
    phone.scroll(600)
    phone.sees("Deal 14: Bids go in steps of 10, so 105 cannot be bid. It is scored as written.")
    assert access.game(game_id).revision == 21
    reach(phone, "Adopt these rules", "Confirm")
    totals_shown(phone, Celina=945)
    phone.tap(re.compile("^Celina: 945"))
    phone.sees("A made bid of 100 wins.")
    assert access.game(game_id).changes[-1].act is Act.RULES
