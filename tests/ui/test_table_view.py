"""The phone in the middle of the table, the first-time explanations, the legend and the text size."""

import asyncio

import pytest

from tests.scoring.shorthand import A_MAKES_100, set_totals
from tests.ui.table import ANNA_MAKES_120
from tusen_scorer.scoring.table import Start
from tusen_scorer.ui.shell.viewport import Viewport
from tusen_scorer.ui.table.drawing import measures_of

NEW_DEVICE = '{"pad": "cards"}'


async def stored(phone):
    """Let the draft be stored, which happens a moment after a key."""
    await phone.wait()
    await asyncio.sleep(0)
    await phone.wait()


async def test_a_watchers_table_view_follows_the_contract_and_the_totals(table):
    scorer = await table.start(start=(Start(300, zeros=1), 880))
    watcher = await table.phone(watching=True)
    await watcher.tap("Table view")
    assert watcher.says(
        "Deal 1 · Anna deals", "Anna: 300, zeros: 1 of 3", "Björn: 880, on the barrel, 3 tries left"
    )
    await scorer.tap("Anna", "Bid 120", "Hearts", "Clubs", "Clubs", "Clubs")
    await stored(watcher)
    assert watcher.says("Anna plays 120, Hearts", "Celina: 0, Clubs")
    await scorer.tap(*"2337", "Save")
    await stored(watcher)
    assert watcher.says("Deal 2 · Björn deals", "Anna: 420") and not watcher.says("plays 120")
    await watcher.tap("Anna: 420")
    assert watcher.says("Deal 1. Anna plays 120")


async def test_a_watcher_still_sees_the_contract_after_new_totals_in_mid_deal(table):
    scorer = await table.start()
    watcher = await table.phone(f"/game/{table.id}/table", watching=True)
    await scorer.tap("Anna", "Bid 120", "Menu", "Change the totals", "Set the totals", "Anna", "5", "Done")
    await scorer.tap("Check", "Confirm")
    await stored(watcher)
    assert watcher.says("Anna: 5, Anna plays 120")


async def test_the_table_view_keeps_the_half_entered_deal(table):
    phone = await table.start()
    await phone.tap("Anna", "Bid 120", "Table view")
    assert phone.says("Anna plays 120") and phone.ui.navigator.keeps_awake
    await phone.tap("Back", "Hearts", *"2337", "Save")
    assert table.bids == [120]


@pytest.mark.parametrize(
    ("setup", "taps", "words"),
    [
        ({"start": (800, 0, 0)}, ANNA_MAKES_120, ["stays at 880", "whoever plays it", "falls to 760"]),
        ({"fine": 100}, ("Anna", "Bid 100", *"020"), ["Björn has no points", "third zero costs 100"]),
        ({}, ("Anna", "Bid 100", "Write off"), ["Anna writes off:", "third write-off costs 120"]),
    ],
)
async def test_a_rule_is_explained_once_on_a_device(table, setup, taps, words):
    phone = await table.start(storage={"tusen.preferences": NEW_DEVICE}, **setup)
    await phone.tap(*taps, "Save")
    assert phone.says(*words)
    phone = await table.restarted(phone)
    await phone.tap("Undo", "Save")
    assert len(table.bids) == 1 and not phone.says(words[0])


@pytest.mark.parametrize(("mode", "has_bids"), [("three", True), ("draw", False)])
async def test_the_legend_has_the_signs_of_this_game(table, mode, has_bids):
    phone = await table.start(mode=mode)
    await phone.tap("Menu", "Rules and signs", "What the signs mean")
    assert phone.says("Ø 1/3: Zeros so far. The third costs 120")
    assert phone.says("⚑ 1/3: Write-offs so far") == phone.says("On the barrel") == has_bids


async def test_what_was_brought_from_paper_has_a_row(table):
    phone = await table.start(A_MAKES_100, start=(300, 200))
    await phone.tap("Starting totals. Anna 300, Björn 200, Celina 0")
    assert phone.ui.screen.route.endswith("/paper")


async def test_undoing_a_row_of_totals_says_so_and_can_be_redone(table):
    phone = await table.start(set_totals(500, None, None))
    await phone.tap("Undo")
    assert phone.says("Anna: 0", "Who plays?") and phone.ui.notice.text.startswith("Undone: Totals")
    await phone.ui.notice.handler()
    assert table.game.replay().position.totals == (500, 0, 0)


@pytest.mark.parametrize(
    ("size", "text_scale", "zoom"),
    [
        ((390, 844), 1, 1),
        ((390, 844), 1.3, 1.3),
        ((390, 844), 2, 1.486),
        ((320, 568), 2, 1),
        ((820, 1180), 2, 1.444),
    ],
)
def test_the_game_screen_follows_the_text_size_as_far_as_the_pad_fits(size, text_scale, zoom):
    assert measures_of(Viewport(*size, text_scale), with_pad=True).zoom == pytest.approx(zoom, abs=0.001)
