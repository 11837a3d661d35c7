import re

import pytest
from playwright.sync_api import expect

from tests.browser.harness import starting, store
from tests.browser.new_game import add_players, reach, start_game
from tests.examples import random_game
from tusen_scorer.app.settings import settings
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import PRESETS, Rules
from tusen_scorer.scoring.table import Start, Table


def start(phone, access):
    phone.tap("Start game")
    phone.page.wait_for_url("**/game/*")
    return access.game(phone.page.url.rsplit("/", 1)[1])


@pytest.mark.main_path
def test_a_first_game_takes_three_names_and_one_tap_and_the_next_remembers_them(server, phone, access):
    # From the list, since Flutter drops a field's focus when it is first asked to describe the page.
    phone.open(server.url).tap("New game")
    field, keyboard = phone.page.get_by_role("textbox"), phone.page.keyboard
    for name in ("Anna", "Björn von Essen"):
        expect(field).to_be_focused()
        phone.still()
        keyboard.type(name, delay=20)
        keyboard.press("Enter")
        expect(phone.button(f"Remove: {name}")).to_be_attached()
    phone.type("Player's name", "ANNA")
    phone.tap("Start game")
    phone.sees("Two players cannot both be called “ANNA”.")
    phone.tap("Dismiss")
    phone.type("Player's name", "Celina")
    game = start(phone, access)
    assert (game.names, game.table) == (("Anna", "Björn von Essen", "Celina"), Table(Mode.THREE, Rules()))

    phone.open(f"{server.url}/new")
    phone.tap(re.compile("^Same players as last time"), starting("Seats and dealer"), "Move up: Celina")
    reach(phone, "Celina deals", "Done")
    again = start(phone, access)
    assert again.players == (game.players[0], game.players[2], game.players[1])
    assert again.table.first_dealer == 1


def test_two_players_choose_their_game_and_typing_finds_one_among_many(server, phone, access, data_dir):
    for number in range(6):
        store(data_dir, random_game(number, 0, Table(Mode.THREE, Rules()), [f"P{number}{x}" for x in "abc"]))
    phone.open(f"{server.url}/new")
    phone.sees("12 more players")
    phone.type("Player's name", "p0c")
    phone.sees_no("more players")
    phone.tap("P0c")
    game = access.game(start_game(phone, ["Dag"], first_dealer="Dag", mode="draw", preset="polish"))
    assert (game.names, game.table) == (("P0c", "Dag"), Table(Mode.DRAW, PRESETS["polish"], 1))


def test_house_rules_are_changed_and_saved_and_a_game_is_joined_from_paper(server, phone, access):
    phone.open(f"{server.url}/new")
    add_players(phone, ["Anna", "Björn", "Celina"])
    reach(phone, starting("Rules: "), re.compile("^The end of the game"), "Barrel at. 880")
    phone.tap("Another number", "7", "0", "Done")
    phone.sees("“Barrel at” cannot be 70. It is a whole number from 800 to 990.")
    phone.tap("8", "5", "0", "Done")
    phone.sees("Barrel at. 850")
    reach(phone, "Save under a name")
    phone.type("Name of these rules", "Cabin")
    phone.tap("Save")
    expect(phone.button("Close")).to_have_count(0)
    phone.sees("Saved as “Cabin”.")
    phone.tap("Back")
    phone.sees("Rules: Cabin")

    reach(phone, starting("Seats and dealer"), "Join a game begun on paper", "Anna: Total: 0")
    phone.tap("8", "8", "0", "Done")
    phone.sees("A starting total cannot be over the barrel at 850, and 880 is.")
    phone.tap("8", "5", "0", "Done", "Anna: Tries used on the barrel: 0", "2", "Done")
    phone.tap("Björn: Total: 0", "Below zero", "1", "1", "9", "Erase", "5", "Done")
    phone.tap("Björn: Zeros so far: 0", "1", "Done")
    phone.sees("Björn: Zeros so far: 1")
    phone.sees_no("Falls so far")
    phone.tap("Back")
    phone.sees("Start from 0 instead")
    phone.tap("Done")
    rules, starts = Rules(threshold=850), (Start(850, tries=2), Start(-115, zeros=1), Start())
    assert start(phone, access).table == Table(Mode.THREE, rules, 0, starts)
    assert (settings(access).last_rules, settings(access).saved_rules) == (rules, {"Cabin": rules})
