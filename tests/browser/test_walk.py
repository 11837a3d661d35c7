"""A random walk through the real screens in Chromium: taps, Back, undo and reload."""

import random
import re

import pytest

from tests.browser.harness import store, until
from tests.examples import LONG, random_game
from tusen_scorer.text.numbers import plain

# These open the system's own dialogs, or change the language that the walk reads.
OUT_OF_BOUNDS = re.compile("Settings|Import|backup|Share|Export|picture")
ENABLED = """() => [...document.querySelectorAll('flt-semantics[role=button]:not([aria-disabled=true])')]
    .map(key => [key.id, key.textContent])"""


@pytest.mark.parametrize("seed", range(6 if LONG else 1))
def test_no_walk_shows_an_error_or_a_stale_total(seed, server, phone, access):
    dice, page = random.Random(seed), phone.page
    route = f"{server.url}/game/{store(server.data_dir, random_game(seed, 4))}"
    phone.open(route)
    checked = 0
    for _ in range(150 if LONG else 60):
        keys = [key for key in page.evaluate(ENABLED) if not OUT_OF_BOUNDS.search(key[1])]
        named, roll = {label: key for key, label in keys}, dice.random()
        if roll < 0.03:
            phone.open(route) if "/game/" not in page.url else phone.reload()
        elif roll < 0.08 and page.evaluate("navigation.currentEntry.index") > 0:
            page.go_back(wait_until="commit")
            page.wait_for_timeout(500)
            if page.locator("flt-semantics[role=button]").count() == 0:
                phone.ready()
        else:
            wish = "Undo" if roll < 0.13 else "Back" if roll < 0.25 else "Save" if roll < 0.6 else ""
            key = named.get(wish) or dice.choice(keys)[0]
            page.evaluate("id => document.getElementById(id)?.click()", key)
        page.wait_for_timeout(400)
        phone.sees_no("Something went wrong")
        phone.sees_no("Traceback")
        checked += totals_are_fresh(phone, access)
    assert checked


def totals_are_fresh(phone, access):
    """False if no game's totals are showing."""
    found = re.search(r"/game/(\w+)$", phone.page.url)
    if not found or not (phone.button("Menu").count() and phone.button("Undo").count()):
        return False

    def agrees():
        game, labels = (
            access.game(found[1]),
            [label.split(",")[0] for _, label in phone.page.evaluate(ENABLED)],
        )
        totals = zip(game.names, game.replay().position.totals, strict=True)
        return "Menu" not in labels or all(f"{name}: {plain(total)}" in labels for name, total in totals)

    until(agrees)
    return True
