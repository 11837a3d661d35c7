"""No key is swallowed: by finger or keyboard, it does what was meant or is refused with the reason."""

import random

import pytest

from tests.examples import LONG, random_table
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100, REST, A, B, C, adjust, deal, drawn, said
from tests.ui.table import ANNA_MAKES_120
from tests.ui.unseen import used_device
from tusen_scorer.scoring.checks import check_entries
from tusen_scorer.scoring.entries import unstamped
from tusen_scorer.scoring.rules import OPTIONS


def entries(table):
    return [unstamped(entry) for entry in table.game.entries]


def keys(typed):
    """Each character is a key. ⏎ is Enter, and ⌫ is Backspace."""
    return [{"⏎": "Enter", "⌫": "Backspace"}.get(each, each) for each in typed]


@pytest.mark.parametrize(
    ("typed", "entry"),
    [
        ("1 120 H 32 37⏎", deal(A, 120, REST, 32, 37, hearts=A)),
        ("1120H32⏎37⏎", deal(A, 120, REST, 32, 37, hearts=A)),
        ("2⌫3125H4⏎37⏎", deal(C, 125, 4, 37, REST, hearts=C)),
        ("1 120 H 4 37⏎", deal(A, 120, REST, 4, 37, hearts=A)),
        ("1 100 H B 2 120 20 30⏎", deal(B, 120, 20, REST, 30, hearts=B)),
        ("1100HB21202030⏎", deal(B, 120, 20, REST, 30, hearts=B)),
        ("1100HB21002030⏎", deal(B, 100, 20, REST, 30, hearts=B)),
        ("1 100 H B 130 20 30⏎", deal(A, 130, REST, 20, 30, hearts=A)),
        ("1100HB1302030⏎", deal(A, 130, REST, 20, 30, hearts=A)),
        ("1 123⌫5 H 20 30⏎", deal(A, 125, REST, 20, 30, hearts=A)),
        ("P1 120 140 20 M", said(A, 120, None, 140, 20, made=True)),
        ("1 120 P 25⏎50⏎F", said(A, 120, None, 25, 50, made=False)),
        ("1 120 P 0 35-", said(A, 120, None, 0, 35, made=False)),
    ],
)
async def test_a_keyboard_enters_whole_deals(table, typed, entry):
    phone = await table.start()
    await phone.type(*keys(typed))
    assert entries(table) == [entry]


async def test_an_undone_deal_is_typed_anew_from_its_start(table):
    phone = await table.start()
    await phone.type(*keys("1 120 H 32 37⏎"))
    await phone.type("Z", ctrl=True)
    await phone.type(*keys("1 120 H 23 37⏎"))
    assert entries(table) == [deal(A, 120, REST, 23, 37, hearts=A)]


async def test_a_bid_off_the_step_stops_the_deal_and_says_why(table):
    phone = await table.start(preset="polish")
    await phone.type(*keys("1 125 H 20 34⏎⏎"))
    assert entries(table) == [] and phone.ui.screen.pad.draft.bid is None
    assert "125 cannot be bid" in phone.ui.notice.text and "steps of 10" in phone.ui.notice.text


async def test_after_a_refused_key_enter_first_asks_for_a_look(table):
    phone = await table.start()
    await phone.type(*keys("1 120 Q 32 37⏎"))
    assert entries(table) == [] and "A key was not taken" in phone.ui.notice.text
    await phone.type("Enter")
    assert table.bids == [120]


async def test_in_draw_a_spare_enter_does_not_move_the_cursor(table):
    phone = await table.start(mode="draw")
    await phone.type("Enter")
    assert phone.ui.notice.text == "First type the card points."
    await phone.type(*keys("105⏎"))
    assert entries(table) == [drawn(105, REST)]


async def test_after_tab_enter_belongs_to_the_focused_button_alone(table):
    phone = await table.start()
    await phone.type(*keys("1120H3237"), "Tab", "Enter")
    assert entries(table) == []


async def test_an_adjustment_is_typed_only_for_a_seat_at_the_table(table):
    phone = await table.start()
    await phone.tap("Menu", "Change the totals", "Adjustment")
    await phone.type("4")
    assert phone.ui.notice.text == "Choose a player from 1 to 3."
    await phone.type(*keys("2+-600⌫⏎"))
    assert entries(table) == [adjust(B, -60)]


async def test_a_double_tap_on_undo_takes_one_deal_off(table):
    phone = await table.start(A_MAKES_100, B_MAKES_100)
    await phone.touch("Undo")
    await phone.wait(0.2)
    await phone.touch("Undo")
    assert table.bids == [100] and "tap Undo again" in phone.ui.notice.text
    assert phone.says("Card points: Celina 10")
    await phone.wait()
    await phone.tap("Undo")
    assert table.bids == [100] and not phone.says("Card points: Celina 10")


@pytest.mark.parametrize(
    ("setup", "taps", "reason"),
    [
        ({}, ["Bid 120"], "First choose who plays."),
        ({}, ["Anna", "Bid 120", "Save"], "First type the card points."),
        ({}, [*ANNA_MAKES_120, "5"], "The card points are all typed. Tap a player to change a number."),
        ({"start": (880,)}, ["Anna", "Bid 120", "Write off"], "A player on the barrel may not write off."),
        ({"golden_round": True}, ["Anna", "Bid 120", "Write off"], "A golden deal may not be written off."),
        ({"mode": "four"}, ["Dan: sits out"], "The dealer sits this deal out."),
    ],
)
async def test_a_key_that_cannot_be_taken_says_why(table, setup, taps, reason):
    phone = await table.start(**setup)
    await phone.tap(*taps[:-1], taps[-1].replace("Dan", table.game.names[-1]))
    assert phone.ui.notice.text == reason


@pytest.mark.parametrize(
    ("picks", "talon", "score"),
    [
        (["None of these"], (), 0),
        (["Ace, Hearts", "Done"], ("AH", "?", "?"), 50),
        (["King, Queen, Spades", "Ace, Clubs", "Ace, Hearts", "Done"], ("KS", "QS", "AC"), 90),
    ],
)
async def test_save_asks_for_a_forgotten_talon_and_only_for_what_scores(table, picks, talon, score):
    phone = await table.start(mode="four", preset="polish")
    await phone.tap(*ANNA_MAKES_120, "Save")
    assert entries(table) == [] and phone.says("What did the talon hold?")
    await phone.tap(*picks)
    assert table.game.entries[0].talon == talon
    assert table.game.replay().position.totals[3] == score


async def test_a_half_picked_talon_is_asked_for_again(table):
    phone = await table.start(mode="four", sitter="cards")
    await phone.tap(*ANNA_MAKES_120, "Talon", "Ace, Hearts", "Close", "Save")
    assert entries(table) == []
    await phone.tap("Ace, Hearts", "Ten, Clubs", "Nine, Clubs")
    assert table.game.replay().position.totals[3] == 20


def what_shows(phone):
    chosen = [label for label, control in phone.buttons() if control.content.selected]
    return phone.words(), chosen, phone.ui.dialog


@pytest.mark.parametrize("seed", range(60 if LONG else 8))
async def test_no_key_is_dropped_without_a_sign(table, seed):
    """A key changes what is shown or brings a notice, unless it repeats a choice or ends an ended number."""
    dice = random.Random(seed)
    seated = random_table(dice, later=True)
    rules = {name: getattr(seated.rules, name) for name in OPTIONS}
    phone = await table.start(mode=seated.mode, storage=used_device(("said", "cards")[seed % 2]), **rules)
    last = ""
    for _ in range(70):
        screen = phone.ui.screen
        if screen.won:
            break
        phone.ui.close()
        phone.ui.dismiss()
        phone.ui.redraw()
        await phone.wait()
        before, draft = what_shows(phone), screen.pad.draft
        if dice.random() < 0.5:
            key = dice.choice([*"0123456789" * 2, *"HSAWBMFPXQ+", "Enter", "Enter", "Backspace"])
            repeats = key == "Enter" and last.isdecimal()
            await phone.type(key)
        else:
            labels = [label for label, _ in phone.buttons()]
            first = next(
                n
                for n, label in enumerate(labels)
                if label.startswith(("Change the bid", "Bids from", "Switch"))
            )
            key, control = dice.choice(phone.buttons()[first:])
            await phone.send(control)
            await phone.wait()
            repeats = control.content.selected
        assert what_shows(phone) != before or phone.ui.notice or repeats, (key, draft)
        last = key
    check_entries(table.game.table, table.game.entries)
