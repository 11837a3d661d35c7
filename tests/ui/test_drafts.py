"""What is on the pad is never lost, never doubled, and does not come back once it is dealt with."""

import asyncio
import random

import pytest

from tests.examples import LONG, evening, random_table
from tests.scoring.shorthand import A_MAKES_100, A_MAKES_120, B_MAKES_100, REST, A, B, C, adjust, deal
from tests.ui.table import ANNA_MAKES_120, BJORN_FAILS_100
from tusen_scorer.app import corrections, games, players
from tusen_scorer.scoring.entries import unstamped
from tusen_scorer.scoring.rules import OPTIONS, Rules

C_MAKES_110 = deal(C, 110, 5, 5, REST)
TWO_DEALS_BACK = ["Undo"] * 6
"""`C_MAKES_110` comes back, its four steps are taken off, and then the deal before it comes back."""
ADJUST = ("Menu", "Change the totals", "Adjustment", "Anna", "5")


async def test_undo_brings_both_deals_back_to_the_pad_in_turn(table):
    phone = await table.start(A_MAKES_100, C_MAKES_110)
    await phone.tap(*TWO_DEALS_BACK, "Change the bid", "Bid 105", "Save")
    assert phone.says("Made: 110 of 110")
    await phone.tap("Save")
    assert table.bids == [105, 110]
    assert phone.says("Who plays?")


async def test_a_waiting_deal_survives_a_restart_and_leaving_the_game(table):
    phone = await table.start(A_MAKES_100)
    await phone.tap("Björn", "Bid 130", *ADJUST)
    phone = await table.restarted(phone)
    await phone.tap("Back")
    await phone.tap(next(label for label, _ in phone.buttons() if "Anna" in label), "Save")
    assert phone.says("Björn plays 130")


async def test_redo_takes_the_undone_deal_off_the_pad_and_keeps_a_new_one(table):
    phone = await table.start(A_MAKES_100, C_MAKES_110)
    await phone.tap(*TWO_DEALS_BACK, "Menu", "Redo", "Menu", "Redo")
    assert phone.says("Who plays?") and table.bids == [100, 110]
    await phone.tap("Undo", "Made", "Clear the pad", "Björn", "Bid 130", "Menu", "Redo")
    assert phone.says("Björn plays 130") and table.bids == [100, 110]


async def test_a_failed_redo_does_not_double_the_deal_on_the_pad(table):
    phone = await table.start(A_MAKES_100)
    await phone.tap("Undo", "Made", "Clear the pad", *ANNA_MAKES_120)
    table.full = True
    await phone.tap("Menu", "Redo")
    table.full = False
    await phone.tap("Save")
    assert phone.says("Who plays?") and table.bids == [120]


async def test_a_chosen_dealer_outlasts_an_undo(table):
    phone = await table.start(A_MAKES_100)
    await phone.tap("Deal 2. Björn deals", "Anna")
    phone = await table.restarted(phone)
    await phone.tap("Undo", "Save")
    assert phone.says("Deal 2. Anna deals")


async def test_a_failed_save_leaves_the_deal_on_the_pad_and_off_the_sheet(table):
    phone = await table.start()
    await phone.tap(*ANNA_MAKES_120)
    table.flushing.clear()
    saving = phone.touch("Save")
    await phone.wait()
    await phone.send(phone.page, "app_lifecycle_state_change", {"state": "show"})
    table.full = True
    table.flushing.set()
    await saving
    assert phone.says("Not saved", "Made: 160 of 120", "Deal 1. Anna deals", "Anna: 0")
    table.full = False
    await phone.tap("Save")
    assert table.bids == [120]


async def test_taps_during_a_slow_save_are_taken_after_it_but_not_another_save(table):
    phone = await table.start(A_MAKES_100)
    await phone.tap(*BJORN_FAILS_100, *ADJUST)
    table.flushing.clear()
    taps = []
    for label in ("Save", "Save", "Deduct"):  # Deduct lies where Hearts will be.
        taps.append(phone.touch(label))
        await phone.wait()
    table.flushing.set()
    await asyncio.gather(*taps)
    assert table.bids == [100, None]
    assert phone.says("Hearts: Björn")


async def test_an_adjustment_begun_during_a_slow_save_is_kept(table):
    phone = await table.start()
    await phone.tap(*ANNA_MAKES_120)
    table.flushing.clear()
    taps = [phone.touch("Save")]
    await phone.tap("Menu", "Change the totals")
    taps.append(phone.touch("Adjustment"))
    await phone.wait()
    table.flushing.set()
    await asyncio.gather(*taps)
    await phone.tap("Anna", "5", "Save")
    assert phone.says("Who plays?") and table.bids == [120, None]


@pytest.mark.parametrize("mode", ["three", "four"])
async def test_a_correction_leaves_the_half_entered_deal_whole_and_savable(table, mode):
    out = [None] * (mode == "four")
    phone = await table.start(deal(A, 100, REST, 10, 10, *out), mode=mode)
    await phone.tap(*BJORN_FAILS_100, "Deal 1. Anna plays", "More", "Remove this deal", "Confirm", "Save")
    assert [entry.declarer for entry in table.game.entries] == [B]


async def test_a_dark_bid_can_be_taken_off_after_the_rules_have_dropped_it(table):
    phone = await table.start(dark_bid=True)
    await phone.tap("Dark bid", *ANNA_MAKES_120)
    await corrections.confirm(table.access, table.game, corrections.adopting(table.game, Rules()))
    await phone.wait()
    assert phone.says("Not possible")
    await phone.tap("Change the bid", "Dark bid", "Bid 120", "Save")
    assert phone.says("Anna: 120")


async def test_a_rename_keeps_the_draft(table):
    phone = await table.start()
    await phone.tap(*ANNA_MAKES_120)
    await players.rename_player(table.access, table.game.players[A].id, "Ania")
    await phone.wait()
    await phone.tap("Save")
    assert phone.says("Ania: 120")


async def test_a_look_at_an_old_sheet_does_not_change_the_game_that_the_app_opens_on(table):
    await table.start(*evening().entries)
    old = table.id
    phone = await table.start()
    await phone.tap("Anna", "Bid 120")
    await phone.browse_to(f"/game/{old}")
    assert phone.says("Game over")
    assert (await table.restarted(phone)).says("Anna plays 120")


async def test_a_game_set_aside_is_taken_up_by_playing_on(table):
    phone = await table.start()
    await games.describe(table.access, table.id, set_aside=True)
    await phone.tap(*ANNA_MAKES_120, "Save")
    assert (await table.restarted(phone)).says("Deal 2. Björn deals")


async def test_the_log_tells_of_each_undone_deal_that_was_saved_again(table):
    phone = await table.start(A_MAKES_100, C_MAKES_110)
    await phone.tap(*TWO_DEALS_BACK, "Save", "Change the bid", "Bid 115", "Save", "Menu", "Log of changes")
    assert phone.says("Celina plays 110", "Celina plays 115")


async def test_whole_deals_undo_and_redo_come_from_the_keyboard(table):
    phone = await table.start()
    await phone.type(*"1120H2020", "Enter", "Enter", *"21001010", "Enter")
    assert [unstamped(entry) for entry in table.game.entries] == [A_MAKES_120, B_MAKES_100]
    await phone.type("Z", ctrl=True)
    assert table.bids == [120]
    await phone.type("Y", ctrl=True)
    await phone.tap("Menu")
    await phone.type("1", "Escape")
    assert phone.says("Who plays?") and table.bids == [120, 100]


async def test_a_double_enter_does_not_save_the_deal_that_waited(table):
    phone = await table.start(A_MAKES_100)
    await phone.tap(*BJORN_FAILS_100, *ADJUST)
    await phone.type("Enter", "Enter")
    assert table.bids == [100, None]
    await phone.type("Enter")
    assert table.bids == [100, None, 100]


async def test_cancel_on_the_pad_leaves_a_correction(table):
    phone = await table.start(adjust(A, -120))
    await phone.tap("Row 1. Adjustment", "Correct", "Cancel")
    assert phone.says("Anna: from 0 to −120")


@pytest.mark.parametrize("seed", range(24 if LONG else 2))
async def test_under_any_rules_save_stores_what_the_pad_showed_and_a_restart_changes_nothing(table, seed):
    dice = random.Random(seed)
    seated = random_table(dice)
    phone = await table.start(mode=seated.mode, **{name: getattr(seated.rules, name) for name in OPTIONS})
    for _ in range(25):
        screen, roll = phone.ui.screen, dice.random()
        pad = screen.pad
        if roll < 0.15:
            phone = await table.restarted(phone)
            again = phone.ui.screen.pad
            assert again == pad or (again.draft.blank and pad.draft.blank)
        elif roll < 0.3:
            await phone.type(dice.choice("ZZY"), ctrl=True)
        elif roll < 0.35:
            await phone.tap(*ADJUST)
        elif roll < 0.4:
            await phone.tap(f"Deal {pad.position.number}. ", dice.choice(table.game.names))
        elif row := screen.editor.preview.row:
            await phone.tap("Save")
            answers = {"Leave the talon out", "None of these", "It is another deal: save it too"}
            while asked := answers & dict(phone.buttons()).keys():
                await phone.tap(*asked)
            assert table.game.replay().rows[-1].after == row.after
        elif pad.draft.bidding:
            await phone.type("Backspace", str(dice.choice(pad.playing) + 1), *"120")
        else:
            await phone.type(dice.choice("HSAXW"), *"23")
        assert phone.ui.dialog is None
