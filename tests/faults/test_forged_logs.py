"""Anyone can write a log. Whatever it says, it gives a refusal or a game that can be merged and stored."""

import random
import re
from contextlib import nullcontext, suppress

import pytest

from tests.examples import LONG, load
from tests.game.test_merge_properties import histories
from tusen_scorer.formats.game_file import read_game, read_logged_game, write_game, write_logged_game
from tusen_scorer.game.log import reversal
from tusen_scorer.game.merging import choosing, merge, merge_news, merged_if_sound, other_versions
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import summarise
from tusen_scorer.text.changes import change_title, logged_changes
from tusen_scorer.text.translator import translator

ROUNDS = 1500 if LONG else 60


def with_forged_links(dice, data):
    """The same changes, a few of them with other parents, neighbours or choices."""
    changes = [dict(change) for change in data["changes"]]
    ids = [change["id"] for change in changes]
    entries = ["", *(change["after"].get("id", "") for change in changes if "after" in change)]
    for change in dice.sample(changes, min(len(changes), dice.choice([1, 2, 4]))):
        if change["act"] == "choose":
            change["after"] = {"end": dice.choice(ids), "entries": dice.choices(ids, k=dice.randrange(2))}
        elif dice.random() < 0.5:
            change["parents"] = dice.choices(ids, k=dice.randrange(3))
        else:
            change[dice.choice(["above", "below"])] = dice.choice(entries)
    return data | {"changes": changes}


def with_forged_marks(dice, data):
    """An old log, with a few ids that are put together from the marks of a merge's steps."""
    changes = [dict(change) for change in data["changes"]]
    words = [word for change in changes for word in change["id"].split()[2:]]
    words += ["opening", "aim:end:0", "aim:g:99", "aim:e1:0", "slot:e1", "slot:g", "end=", "end=ff"]
    words += [key for word in words for key in re.findall(r"[0-9a-f]{12}$", word)]
    for place in dice.sample(range(len(changes)), min(len(changes), dice.choice([1, 2, 6]))):
        opening = dice.choice(["merge step ", "merge step ", "merge choice ", "own "])
        changes[place]["id"] = f"{opening}{10**6 + place} " + " ".join(
            dice.choices(words, k=dice.randrange(4))
        )
    return {key: value for key, value in data.items() if key not in ("entries", "as_written")} | {
        "changes": changes
    }


def use(game):
    summarise(game, game.replay())
    merge_news(game, "phone 0")
    for change in logged_changes(game):
        assert change_title(translator("en"), change, game)
        reversal(game, change)
    for version in other_versions(game):
        game.changed([choosing(version.choice)])
    assert read_game(write_game(game)) == game


def cases(dice, old):
    if old:
        case = dice.choice(load("merged-apart.json"))
        return read_game(case["one"]), lambda: with_forged_marks(dice, case["merged_on_other"])
    mine, *others = histories(dice.randrange(10**6))
    return mine, lambda: with_forged_links(dice, write_logged_game(merge(*others)))


@pytest.mark.parametrize("old", [False, True])
def test_a_forged_log_breaks_neither_a_merge_nor_the_list(old):
    dice, accepted = random.Random(3), 0
    for _ in range(ROUNDS // 6):
        mine, forge = cases(dice, old)
        for _ in range(6):
            theirs = None
            with nullcontext() if old else suppress(Refusal):
                theirs = read_logged_game(forge())
            if theirs:
                accepted += 1
                for game in filter(
                    None, (theirs, merged_if_sound(mine, theirs), merged_if_sound(theirs, mine))
                ):
                    use(game)
    assert accepted > ROUNDS // 10
