"""Two phones on one game."""

import pytest

from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100
from tests.ui.table import ANNA_MAKES_120, BJORN_FAILS_100
from tusen_scorer.app import corrections, games
from tusen_scorer.ui.shell.host import Host

WARNING = "Is this deal already saved?"
SAME, ANOTHER = "It is the same deal", "It is another deal"


async def two_phones(table, *entries, **setup):
    return await table.start(*entries, **setup), await table.phone()


@pytest.mark.parametrize(("answer", "entries"), [(SAME, 1), (ANOTHER, 2)])
@pytest.mark.parametrize("taps", [(*ANNA_MAKES_120, "Save"), ("Menu", "Redeal")])
async def test_an_entry_begun_just_after_the_other_saved_the_same_is_warned_of(table, taps, answer, entries):
    one, other = await two_phones(table)
    await one.tap(*taps)
    await other.tap(*taps)
    assert other.says(WARNING)
    await other.tap(answer)
    assert other.says("Who plays?") and len(table.bids) == entries


async def test_scorers_who_take_turns_are_not_warned(table):
    one, other = await two_phones(table)
    await one.tap(*ANNA_MAKES_120, "Save")
    await other.tap(*BJORN_FAILS_100, "Save", *BJORN_FAILS_100, "Save")
    assert table.bids == [120, 100, 100]


@pytest.mark.parametrize("giving_up", [("Save", SAME), ("Made: 160", "Clear the pad")])
async def test_among_four_the_slower_scorer_keeps_the_deal_until_giving_it_up(table, giving_up):
    one, other = await two_phones(table, mode="four")
    await other.tap(*ANNA_MAKES_120)
    await one.tap(*ANNA_MAKES_120, "Save")
    await other.tap(*giving_up)
    assert other.says("Deal 2. Anna deals", "Who plays?") and table.bids == [120]


@pytest.mark.parametrize("begun", [False, True])
async def test_a_dealer_chosen_for_a_deal_that_the_other_saved_is_forgotten(table, begun):
    one, other = await two_phones(table)
    for phone in (one, other):
        await phone.tap("Deal 1. Anna deals", "Celina")
    await other.tap(*ANNA_MAKES_120 * begun)
    await one.tap(*ANNA_MAKES_120, "Save")
    await other.tap(*["Save", SAME] * begun)
    assert other.says("Deal 2. Anna deals")


async def test_a_deal_that_waited_behind_an_adjustment_is_still_warned_of(table):
    one, other = await two_phones(table)
    await other.tap(*BJORN_FAILS_100)
    await one.tap(*ANNA_MAKES_120, "Save")
    await other.tap("Menu", "Change the totals", "Adjustment", "Anna", "5", "Save", "Save")
    assert other.says(WARNING) and table.bids == [120, None]


async def test_a_second_tab_shows_the_draft_until_the_first_saves_it(table):
    one = await table.start()
    await one.tap(*ANNA_MAKES_120)
    other = await table.phone()
    assert other.says("Made: 160 of 120")
    await one.tap("Save")
    assert other.says("Who plays?", "Anna: 120")


async def test_a_correction_can_be_confirmed_while_the_other_plays_on(table):
    one, other = await two_phones(table, A_MAKES_100)
    await one.tap("Deal 1. Anna plays", "Correct", "Change the bid", "Bid 105")
    await other.tap(*BJORN_FAILS_100, "Save")
    await other.tap(*ANNA_MAKES_120, "Save")
    assert one.says("Anna: Before 260, After 55")
    await one.tap("Save")
    assert table.bids == [105, 100, 120]


async def test_a_correction_gives_way_when_its_deal_is_changed_elsewhere(table):
    phone = await table.start(A_MAKES_100, B_MAKES_100)
    await phone.tap("Deal 2. Björn plays", "Correct", "Change the bid", "Bid 105", "Details")
    await corrections.confirm(table.access, table.game, corrections.removing(table.game, 0))
    await phone.wait()
    assert phone.ui.notice.trouble and phone.says("Björn: from 0 to 100")
    assert table.bids == [100]


@pytest.mark.parametrize("place", ["", "/log", "/table", "/what-if"])
async def test_a_game_deleted_elsewhere_gives_way_to_the_list(table, place):
    await table.start(A_MAKES_100)
    phone = await table.phone(f"/game/{table.id}{place}")
    await games.delete_game(table.access, table.id)
    await phone.wait()
    assert phone.says("New game")


async def test_a_watcher_follows_the_game_and_is_offered_no_change(table):
    scorer = await table.start(A_MAKES_100)
    watcher = await table.phone(watching=True)
    await scorer.tap(*ANNA_MAKES_120, "Save", "Deal 1. Anna plays", "More", "Remove this deal", "Confirm")
    assert watcher.says("Anna: 120")
    offered = set()
    for label in (
        "Deal 1. Anna plays",
        "Back",
        "Menu",
        "Log of changes",
        "Back",
        "Menu",
        "Rules and signs",
        "What if",
        "Polish",
    ):
        await watcher.tap(label)
        offered |= {said for said, _ in watcher.buttons()}
    assert "Share" in offered
    assert not offered & {"Undo", "Bid 100", "Redeal", "Correct", "More", "Take back", "Adopt these rules"}


@pytest.mark.parametrize("taps", [ANNA_MAKES_120, ("Anna", "Bid 120")])
async def test_a_win_from_elsewhere_covers_the_buttons_that_come_where_save_was(table, taps):
    one, other = await two_phones(table, start=(880,))
    await other.tap(*taps)
    await one.tap(*ANNA_MAKES_120, "Save")
    assert other.says("The game ended on another screen") and "Play again" not in dict(other.buttons())
    assert one.ui.dialog is None and table.bids == [120]


@pytest.mark.parametrize("seconds", [0.25, 0.9, 20])
@pytest.mark.parametrize(("answer", "bids"), [("That was enough", [100]), ("Undo this one too", [])])
async def test_a_second_scorers_undo_asks_before_it_takes_another_deal(table, seconds, answer, bids):
    one, other = await two_phones(table, A_MAKES_100, B_MAKES_100)
    await one.touch("Undo")
    await other.wait(seconds)
    await other.tap("Undo")
    assert table.bids == [100] and other.says("Undone on another screen", "Björn plays 100")
    await other.tap(answer)
    assert table.bids == bids


async def test_an_undo_just_after_the_others_save_is_refused(table):
    one, other = await two_phones(table, A_MAKES_100)
    await one.tap(*ANNA_MAKES_120)
    await one.touch("Save")
    await other.wait(0.25)
    await other.touch("Undo")
    assert table.bids == [100, 120] and "Look at its last deal" in other.ui.notice.text


@pytest.mark.parametrize("begun", [0, 2])
async def test_the_question_shows_the_deal_that_matches_even_if_a_score_was_heard_differently(table, begun):
    one, other = await two_phones(table)
    heard = ("Anna", "Bid 120", "Hearts", *"2347")
    await other.tap(*heard[:begun])
    await one.tap(*BJORN_FAILS_100, "Save", *ANNA_MAKES_120, "Save", *BJORN_FAILS_100, "Save")
    await other.tap(*heard[begun:], "Save")
    assert other.says(WARNING, "Deal 2 · Saved on another screen", "Celina 37", "Celina 47")
    assert not other.says("Björn plays") and table.bids == [100, 120, 100]


async def test_undo_brings_back_a_deal_that_was_discarded(table):
    one, other = await two_phones(table)
    await other.tap(*BJORN_FAILS_100)
    await one.tap(*ANNA_MAKES_120, "Save")
    await other.tap("Save", SAME, "Undo", "Save", ANOTHER)
    assert table.bids == [120, 100]


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize(
    "taps",
    [
        ("Hearts", "Card points: Anna", *"6023", "Save"),
        ("Switch to scores as said", "Score 25", "Score 35", "Made"),
    ],
)
async def test_the_same_deal_through_other_tiles_or_a_later_tab_is_warned_of(table, taps, late):
    one, other = await two_phones(table)
    await one.tap(*ANNA_MAKES_120, "Save")
    other = await table.phone() if late else other
    await other.tap("Anna", "Bid 120", *taps)
    assert other.says(WARNING) and table.bids == [120]


async def test_after_the_others_undo_the_question_names_the_undone_deal(table):
    one, other = await two_phones(table, A_MAKES_100, B_MAKES_100)
    await other.tap(*ANNA_MAKES_120)
    await one.tap("Undo")
    await other.tap("Save")
    assert other.says("A deal was undone", "Björn plays 100") and not other.says("Anna plays 100")
    await other.tap("Save mine as deal 2")
    assert table.bids == [100, 120]


async def test_each_scorer_has_a_draft_of_their_own(table):
    await table.start()
    host = Host(sharing=object())
    one, other = await table.phone(host=host), await table.phone(host=host)
    await one.tap(*ANNA_MAKES_120)
    await other.tap(*BJORN_FAILS_100, "Failed", "Clear the pad")
    await one.close()
    one = await table.phone(host=host, storage=one.storage)
    assert one.says("Made: 160 of 120")
