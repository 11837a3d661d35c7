"""No name, title or note can turn around the scores that follow it."""

import re
from dataclasses import replace

import pytest

from tests.examples import random_game
from tusen_scorer.formats.page import write_page
from tusen_scorer.game.change import Details
from tusen_scorer.text.names import isolated
from tusen_scorer.text.translator import translator

CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200f\u061c"
HEBREW = "\u05d3\u05df"


@pytest.mark.parametrize("control", CONTROLS)
def test_no_direction_control_reaches_the_printable_page(control):
    game = random_game(3, names=[f"{name}{control}" for name in "ABCD"], later=True)
    game = game.with_entries([replace(game.entries[0], id="", note=f"late{control}")])
    game = replace(game, details=Details(f"Title{control}", f"Note{control}"))
    assert control not in write_page(translator("en"), game)


def test_a_right_to_left_name_is_closed_wherever_the_page_has_it():
    page = write_page(translator("en"), random_game(3, names=[HEBREW, "B", "C", "D"], later=True))
    assert set(re.findall(f"{HEBREW}(.)", page)) == {"\u200e"}


@pytest.mark.parametrize("name", ["Björn", "Дмитро", "👨\u200d👩\u200d👧", f"{HEBREW} Bo"])
def test_other_names_are_shown_as_they_are(name):
    assert isolated(name) == name
