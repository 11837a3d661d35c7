"""A fingerprint becomes an imported game's id, so a game that a release could hold keeps its own for good."""

from tests.examples import load
from tusen_scorer.formats.fingerprint import fingerprint
from tusen_scorer.formats.game_file import read_game
from tusen_scorer.scoring.rules import OPTIONS

LATER_RULES = {
    name: value
    for name, option in OPTIONS.items()
    for value in option.values
    if option.since > 1 and value != option.default
} | {"endgame": "cap", "write_off_pay": "half_bid_or_sixty"}
"""A value that the first release does not know, for each house rule that has one."""
GOLDEN = load("fingerprints.json")
FILES = {"evening": load("evening.json")} | {
    case["name"]: case["game"] for name in ("corners.json", "whole-games.json") for case in load(name)
}


def test_each_game_has_the_fingerprint_that_the_first_release_gave_it():
    assert {name: fingerprint(read_game(FILES[name])) for name in GOLDEN} == GOLDEN


def test_games_that_differ_only_in_what_came_later_have_different_fingerprints():
    files = [
        FILES["evening"] | {"rules": {name: value}, "as_written": True} for name, value in LATER_RULES.items()
    ]
    prints = {fingerprint(read_game(file)) for file in (FILES["evening"], *files)}
    assert len(prints) == len(files) + 1 > 1
