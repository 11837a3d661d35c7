"""A random walk through the real screens in Chromium: taps, Back, undo and reload."""

import random
import re

import pytest

from tests.browser.harness import store, until
from tests.examples import LONG, random_game
from tusen_scorer.text.numbers import plain

# These open the system's own dialogs, or change the language that the walk reads.
OUT_OF_BOUNDS = re.compile("[Ss]ettings|Get the app|Group|Drop the game|Import|backup|Share|Export|picture")
ENABLED = """() => [...document.querySelectorAll('flt-semantics[role=button]:not([aria-disabled=true])')]
    .map(key => [key.id, key.textContent])"""


@pytest.mark.parametrize("seed", range(6 if LONG else 1))
def test_no_walk_shows_an_error_or_a_stale_total(seed, server, phone, access):
    dice, page = random.Random(seed), phone.page
    game_id = store(server.data_dir, random_game(seed, 4))
    route = f"{server.url}/game/{game_id}"
    phone.open(route)
    checked = 0
    for step in range(150 if LONG else 60):
        keys = [key for key in page.evaluate(ENABLED) if not OUT_OF_BOUNDS.search(key[1])]
        named, roll = {label: key for key, label in keys}, dice.random()
        if roll < 0.03 or not keys or step % 10 == 9:
            phone.open(route) if not page.url.endswith(game_id) else phone.reload()
        elif roll < 0.08 and page.evaluate("navigation.currentEntry.index") > 0:
            page.go_back(wait_until="commit")
            phone.frames(30)
            if page.locator("flt-semantics[role=button]").count() == 0:
                phone.ready()
        else:
            wish = "Undo" if roll < 0.13 else "Back" if roll < 0.25 else "Save" if roll < 0.6 else ""
            key = named.get(wish) or dice.choice(keys)[0]
            page.evaluate("id => document.getElementById(id)?.click()", key)
        phone.still()
        phone.sees_no("Something went wrong")
        phone.sees_no("Traceback")
        checked += totals_are_fresh(phone, access)
    assert checked >= 5


def totals_are_fresh(phone, access):
    """Wait until a game screen shows its stored totals. False if no total was there to compare."""
    compared = False

    def agrees():
        nonlocal compared
        found = re.search(r"/game/(\w+)$", phone.page.url)
        labels = [label.split(",")[0] for _, label in phone.page.evaluate(ENABLED)]
        if not found or "Menu" not in labels:
            return True
        game = access.game(found[1])
        totals = zip(game.names.sides, game.replay().position.totals, strict=True)
        compared = all(f"{name}: {plain(total)}" in labels for name, total in totals)
        return compared

    until(agrees)
    return compared
