"""Double taps, Back, the wake lock, moments and long games."""

import asyncio

import flet as ft
import pytest

from tests.examples import evening
from tests.scoring.shorthand import A_MAKES_100, A_TAKES_NOTHING, B_MAKES_100
from tests.ui.table import ANNA_MAKES_120
from tests.ui.unseen import UnseenPhone
from tusen_scorer.app import games
from tusen_scorer.scoring.entries import Redeal
from tusen_scorer.ui.shell.host import Host
from tusen_scorer.ui.shell.viewport import Viewport

WINNING = {"start": (880,)}


@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize(
    ("taps", "changes"),
    [
        ((*ANNA_MAKES_120, "Save"), 1),
        (("Menu", "Redeal"), 1),
        (("Undo", "Menu", "Redo"), 2),
        (("Deal 1. Anna plays", "More", "Remove this deal", "Confirm"), 1),
    ],
)
async def test_a_tap_that_is_sent_twice_changes_the_game_once(table, taps, changes, at_once):
    phone = await table.start(A_MAKES_100, B_MAKES_100)
    await phone.tap(*taps[:-1])
    key = phone.button(taps[-1])
    first = asyncio.create_task(phone.send(key))
    if not at_once:
        await first
    await asyncio.gather(first, phone.send(key))
    assert table.game.revision == 2 + changes


@pytest.mark.parametrize(
    ("before", "quick", "shown"),
    [
        (ANNA_MAKES_120, ("Save", "Björn", "Bid 170"), "Björn plays 170"),
        (("Anna",), ("Bid 110", "3", "2"), "Card points: Björn 32"),
    ],
)
async def test_a_quick_return_to_one_place_is_no_double_tap_if_a_key_came_between(
    table, before, quick, shown
):
    phone = await table.start()
    await phone.tap(*before)
    for label in quick:
        await phone.touch(label)
        await phone.wait(0.01)
    assert phone.says(shown)


async def test_a_double_tap_on_the_winning_save_or_on_start_starts_no_extra_game(table):
    phone = await table.start(**WINNING)
    await phone.tap(*ANNA_MAKES_120)
    await phone.touch("Save")
    await phone.touch("Play again")
    assert phone.says("Game over")
    await phone.wait()
    await phone.tap("Play again")
    await asyncio.gather(phone.touch("Start game"), phone.touch("Start game"))
    assert phone.says("Deal 1. Björn deals") and len(games.summaries(table.access)) == 2


@pytest.mark.parametrize(
    "taps",
    [
        ["Menu"],
        ["Deal 2. Björn deals", "Celina"],
        ["Deal 1. Anna plays", "Correct", "Hearts", "Details"],
        ["Deal 1. Anna plays", "Correct", "Hearts", "Save"],
    ],
)
async def test_a_new_screen_or_sheet_is_shielded_from_the_second_half_of_a_double_tap(table, taps):
    phone = await table.start(A_MAKES_100)

    def shielded():
        return isinstance(top := phone.topmost(), ft.GestureDetector) and top.content is None

    await phone.tap(*taps[:-1])
    await phone.touch(taps[-1])
    assert shielded()
    await phone.wait(0.35)
    assert not shielded()


async def test_the_pads_own_keys_raise_no_shield(table):
    phone = await table.start()
    for label in (*ANNA_MAKES_120, "Save"):
        await phone.touch(label)
        assert not isinstance(phone.topmost(), ft.GestureDetector)
    assert table.bids == [120]


async def test_the_browsers_back_closes_a_sheet_then_a_screen_and_then_leads_to_the_list(table):
    phone, route = await table.start(A_MAKES_100), f"/game/{table.id}"
    await phone.tap("Anna", "Bid 120", "Deal 1. Anna plays", "More")
    for words in ("Anna: from 0 to 100", "Anna plays 120"):
        await phone.browse_to(phone.address)
        await phone.browse_to("/")
        assert phone.says(words) and phone.ui.dialog is None and phone.address == route
    await phone.browse_to(route)
    pushes = len(phone.asked("push_route"))
    await phone.browse_to("/")
    assert phone.says("New game") and len(phone.asked("push_route")) == pushes


async def test_the_running_games_address_waits_for_the_first_frame_which_would_undo_it(table):
    await table.start(A_MAKES_100)
    phone = await UnseenPhone(table.access).open(drawn=False)
    assert "Anna: 100" in phone.words() and not phone.asked("push_route")
    await phone.draw()
    assert [call.args["route"] for call in phone.asked("push_route")] == [f"/game/{table.id}"]
    await phone.close()


async def test_the_browsers_back_never_leaves_the_form_in_the_address_nor_traps_the_button(table):
    await table.start(*evening().entries)
    phone = await table.phone()
    for label in ("New game", "Same players as last time", "Start game"):
        await phone.tap(label)
        await phone.browse_to(phone.address)
    await phone.browse_to("/new")
    assert phone.says("Running") and phone.address == "/"
    await phone.browse_to("/")
    pushes = len(phone.asked("push_route"))
    await phone.browse_to("/new")
    assert phone.says("Running") and len(phone.asked("push_route")) == pushes


@pytest.mark.parametrize(
    ("size", "deals", "words"),
    [
        ((768, 1024), 18, "A made bid of 120 wins."),
        ((1280, 800), 18, "Ctrl+Z"),
        ((768, 1024), 21, "Barrel at 880"),
    ],
)
async def test_a_large_window_uses_the_room_above_the_pad(table, size, deals, words):
    await table.start(*evening().entries[:deals])
    phone = await table.phone(f"/game/{table.id}")
    assert not phone.says(words)
    phone.ui.viewport = Viewport(*size)
    await phone.ui.run(phone.ui.reload)
    await phone.wait()
    assert phone.says(words)


async def test_back_from_a_rematch_leads_to_the_list(table):
    await table.start(*evening().entries)
    phone = await table.phone(f"/game/{table.id}")
    await phone.tap("Play again", "Start game", "Back")
    assert phone.says("New game")


def awake(phone):
    return [call.name for call in phone.asked("enable", "disable")][-1:] == ["enable"]


async def test_the_screen_stays_awake_from_the_first_deal_to_the_win(table):
    phone = await table.start(**WINNING)
    assert awake(phone) and awake(await table.phone(watching=True))
    for taps, wanted in (
        (["Anna: 880"], True),
        (["Back", *ANNA_MAKES_120, "Save"], False),
        (["Undo"], True),
        (["Back"], False),
    ):
        await phone.tap(*taps)
        assert awake(phone) == wanted, taps


async def test_the_screen_may_sleep_once_the_game_is_set_aside(table):
    phone = await table.start(A_MAKES_100)
    await phone.tap("Deal 2. ", "Summary", "Edit the game", "Set aside unfinished")
    assert not awake(phone)


async def test_the_wake_lock_is_asked_for_again_on_waking_unless_it_is_switched_off(table):
    phone = await table.start()
    await phone.send(phone.page, "app_lifecycle_state_change", {"state": "show"})
    assert len(phone.asked("enable")) == 2
    await phone.tap(
        "Menu",
        "View and settings",
        "Settings",
        "Keep the screen",
        "Keep the screen awake during a game: No",
        "Back",
    )
    await phone.send(phone.page, "app_lifecycle_state_change", {"state": "show"})
    assert not awake(phone)


@pytest.mark.parametrize(
    ("entries", "start", "words"),
    [
        ([A_MAKES_100], 780, "Anna is on the barrel"),
        ([B_MAKES_100] * 3, 880, "Anna falls off the barrel"),
        ([A_TAKES_NOTHING] * 3, 0, "Anna pays the fine for a third zero"),
    ],
)
async def test_a_moment_shows_on_every_phone_and_passes(table, entries, start, words):
    phone = await table.start(*entries, start=(start,))
    watcher = await table.phone(watching=True)
    assert not phone.says(words)
    await phone.tap("Undo", "Save")
    assert phone.says(words) and watcher.says(words)
    await phone.wait(6)
    assert not phone.says(words) and not watcher.says(words)


async def test_a_long_game_shows_its_last_40_rows_and_more_on_request(table):
    phone = await table.start(*[Redeal()] * 130)

    def rows():
        return sum(". Redeal" in label for label, _ in phone.buttons())

    assert rows() == 40 and phone.says("Row 130. Redeal", "Row 91. Redeal")
    await phone.tap("Show earlier deals")
    assert rows() == 120
    await phone.tap("Show earlier deals")
    assert rows() == 130 and not phone.says("Show earlier deals")


async def test_a_slow_host_shows_the_pad_first_and_then_the_sheet(table):
    await table.start(A_MAKES_100)
    phone = await table.phone(host=Host(pad_first=True))
    await phone.tap("Anna")
    assert "Anna: 100" in phone.words()
    assert not any(words.startswith("Deal 1") for words in phone.words())
    waiting = [each for each in phone.page.session.index.values() if getattr(each, "on_size_change", None)]
    (sheet,) = (each for each in waiting if isinstance(each, ft.Container))
    await phone.send(sheet, "size_change", {"w": 390, "h": 300})
    assert phone.button("Deal 1")
    assert "Anna plays for…" in phone.words()
