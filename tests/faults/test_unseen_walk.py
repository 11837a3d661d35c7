"""Random taps through the real screens, with no browser. `tests/browser/test_walk.py` does fewer, in one."""

import asyncio
import random

import pytest

from tests.browser.harness import store
from tests.examples import LONG, evening, random_game
from tests.ui.unseen import UnseenPhone
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.translator import LANGUAGES
from tusen_scorer.ui.screens.play.game import GameScreen
from tusen_scorer.ui.shell.device import Preferences

SIZES = [(320, 568), (390, 844), (844, 390), (1280, 800)]
WORDS = ["", " ", "Ewa", "anna", "=1+1", "{name}", "😀", "x" * 41, "two\nlines"]


async def step(dice, phone):
    buttons, fields, roll = phone.buttons(), phone.fields(), dice.random()
    assert all(label for label, _ in buttons), "A button has no label"
    saves = [
        control for label, control in buttons if label in map(phone.ui.t, ("Save", "Confirm", "Start game"))
    ]
    if fields and roll < 0.25:
        await phone.send(dice.choice(fields), "change", dice.choice(WORDS))
    elif saves and roll < 0.5:
        await phone.send(saves[0])
    else:
        # The first few are the top bar's, which would otherwise be lost among the pad's keys.
        await phone.send(dice.choice(buttons[:5] if roll > 0.9 else buttons)[1])


def check_totals(phone, access):
    """False if no game screen is showing."""
    screen = phone.ui.screen
    if isinstance(screen, GameScreen) and not phone.ui.dialog:
        game = access.game(screen.game_id)
        shown = [label.split(",")[0] for label, _ in phone.buttons()]
        for name, total in zip(game.names.sides, game.replay().position.totals, strict=True):
            assert f"{name}: {plain(total)}" in shown
        return True
    return False


@pytest.mark.parametrize("seed", range(40 if LONG else 4))
def test_no_walk_meets_an_error_or_a_stale_total(seed, access, data_dir, caplog):
    dice = random.Random(seed)
    games = [
        store(data_dir, game)
        for game in (evening(), *(random_game(seed * 9 + n, 6, later=True) for n in range(3)))
    ]

    async def opened(as_whom):
        route = f"/game/{as_whom.watching or dice.choice(games)}"
        phone = await UnseenPhone(as_whom, dice.choice(SIZES), route).open()
        await phone.ui.run(
            phone.ui.prefer, Preferences(dice.choice(list(LANGUAGES)), pad=dice.choice(["", "said", "cards"]))
        )
        await phone.settle()
        return phone

    async def walk():
        compared = 0
        for _ in range(5):
            scorer, watcher = (
                await opened(access),
                await opened(ArchiveAccess(access.shared, watching=dice.choice(games))),
            )
            for _ in range(60):
                await step(dice, scorer if dice.random() < 0.9 else watcher)
                compared += check_totals(scorer, access)
                assert not [record for record in caplog.records if record.levelname == "ERROR"], caplog.text
            await scorer.close()
            await watcher.close()
        assert compared >= 10

    asyncio.run(walk())
