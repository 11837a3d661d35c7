"""Deals as the table says them, through the real screens."""

import pytest

from tests.scoring.shorthand import A_MAKES_100, REST, A, B, deal, said, write_off
from tests.ui.unseen import used_device
from tusen_scorer.scoring.entries import unstamped

ANNA_BIDS_120 = ("Anna", "Bid 120")


def entries(table):
    return [unstamped(entry) for entry in table.game.entries]


async def quick(table, *entries, **setup):
    return await table.start(*entries, storage=used_device("said"), **setup)


async def test_a_deal_takes_five_taps_and_each_step_says_what_it_wants(table):
    phone = await quick(table, start=(845,))
    await phone.tap(*ANNA_BIDS_120)
    assert phone.says("Björn scores?", "Marriages included")
    await phone.tap("Score 25")
    assert phone.says("Celina scores?")
    await phone.tap("Score 95")
    assert phone.says("Did Anna make 120?", "Failed. −120 → 725", "Made. +35 → 880. on the barrel")
    assert entries(table) == []
    await phone.tap("Failed")
    assert entries(table) == [said(A, 120, None, 25, 95, made=False)]
    assert phone.says("Anna: 725", "Who plays?")


@pytest.mark.parametrize(
    ("taps", "score", "totals"),
    [
        (["Score 0"], 0, "Björn: 0, zeros: 1 of 3"),
        (["Scores from 100", "Score 140"], 140, "Björn: 140"),
        (["Scores from 100", "Nothing, but no zero"], 2, "Björn: 0\n"),
        (["Scores from 100", "Another number", *"235"], 235, "Björn: 235"),
        (["Scores from 100", "Another number", *"23", "Next"], 23, "Björn: 25"),
        (["Scores from 100", "Scores from 0", "Score 5"], 5, "Björn: 5"),
        (["Score 10", "Score: Björn", "Score 15"], 15, "Björn: 15"),
    ],
)
async def test_any_score_can_be_given(table, taps, score, totals):
    phone = await quick(table)
    await phone.tap(*ANNA_BIDS_120, *taps, "Score 20", "Made")
    assert entries(table) == [said(A, 120, None, score, 20, made=True)]
    assert phone.says(totals)


@pytest.mark.parametrize(
    ("rounding", "taps", "scores"),
    [("ten", ["Score 190", "Score 10"], (190, 10)), ("none", [*"47", *"13", "Next"], (47, 13))],
)
async def test_the_keys_follow_the_rounding(table, rounding, taps, scores):
    phone = await quick(table, rounding=rounding)
    await phone.tap(*ANNA_BIDS_120)
    assert "Score 5" not in dict(phone.buttons())
    await phone.tap(*taps, "Made")
    assert table.game.entries[0].scores[1:] == scores


async def test_the_sitter_and_the_declarer_are_asked_where_the_rules_need_them(table):
    phone = await quick(table, mode="four", sitter="cards", made_scores="points")
    await phone.tap("Anna", "Bid 100", "Score 10", "Score 20")
    assert phone.says("From the talon")
    await phone.tap("Score 15")
    assert phone.says("Anna scores?")
    await phone.tap("Scores from 100", "Score 130", "Made")
    assert table.game.replay().position.totals == (130, 10, 20, 15)


async def test_a_declarers_zero_can_be_given_on_the_tile(table):
    phone = await quick(table)
    await phone.tap(*ANNA_BIDS_120, "Score 60", "Score 60", "Score: Anna", "Score 0", "Failed")
    assert phone.says("Anna: −120, zeros: 1 of 3")


async def test_a_write_off_is_two_taps_from_step_two(table):
    phone = await quick(table)
    await phone.tap("Anna", "Bid 100", "Write off", "Save")
    assert entries(table) == [write_off(A)]


async def test_with_no_bids_two_scores_are_saved(table):
    phone = await quick(table, mode="draw")
    await phone.tap("Scores from 100", "Score 105", "Score 55", "Save")
    assert entries(table) == [said(None, None, 105, 55)]


async def test_in_pairs_one_score_is_asked(table):
    phone = await quick(table, mode="pairs")
    await phone.tap("Celina", "Bid 120", "Score 40")
    assert phone.says("Did Celina make 120?")
    await phone.tap("Made")
    assert entries(table) == [said(2, 120, None, 40, made=True)]
    assert table.game.replay().position.totals == (120, 40)


async def test_every_verb_agrees_with_a_pair(table):
    storage = used_device("said", lessons="")
    phone = await table.start(storage=storage, mode="pairs", start=(800, 0))
    await phone.tap(*ANNA_BIDS_120, "Score 40", "Made")
    assert phone.says("The pair Anna & Celina is on the barrel, and stays at 880")
    await phone.tap("Björn", "Bid 100", "Score 0", "Made")
    await phone.tap(*ANNA_BIDS_120, "Score 40", "Made")
    assert "Anna & Celina win" in phone.words() and not phone.says("Celina wins")


@pytest.mark.parametrize("early", [True, False])
async def test_one_tap_switches_the_pad_for_one_deal(table, early):
    phone = await quick(table)
    taps = [*ANNA_BIDS_120]
    taps.insert(0 if early else 2, "Switch to card points")
    await phone.tap(*taps, "Hearts", *"2337", "Save", "Björn", "Bid 100")
    assert entries(table) == [deal(A, 120, REST, 23, 37, hearts=A)]
    assert phone.says("Anna scores?")


async def test_numbers_that_cannot_be_card_points_can_be_taken_as_said(table):
    phone = await table.start()
    await phone.tap(*ANNA_BIDS_120, *"14020", "Take them as said", "Made")
    assert entries(table) == [said(A, 120, None, 140, 20, made=True)]


async def test_a_deal_as_said_comes_back_on_undo_and_survives_a_restart(table):
    phone = await table.start(said(B, 110, 20, None, 35, made=True))
    await phone.tap("Undo")
    phone = await table.restarted(phone)
    await phone.tap("Score: Anna", "Score 30", "Failed")
    assert entries(table) == [said(B, 110, 30, None, 35, made=False)]


async def test_a_deal_as_said_is_corrected_on_the_quick_pad(table):
    phone = await table.start(said(B, 110, 20, None, 35, made=True), A_MAKES_100)
    await phone.tap("Deal 1. Björn plays", "Correct", "Failed", "Save")
    assert entries(table)[0] == said(B, 110, 20, None, 35, made=False)


@pytest.mark.parametrize(("score", "verdict"), [("Score 0", "Failed"), ("Score 95", "Made")])
async def test_a_double_tap_on_the_last_score_does_not_save(table, score, verdict):
    phone = await quick(table)
    await phone.tap(*ANNA_BIDS_120, "Score 20")
    await phone.touch(score)
    await phone.touch(verdict)
    assert entries(table) == []
    await phone.wait()
    await phone.tap(verdict)
    assert len(entries(table)) == 1


@pytest.mark.parametrize(
    ("answer", "shown"), [("The table says", "Björn scores?"), ("The app adds", "Card points: Björn")]
)
async def test_a_new_device_is_asked_once_which_pad_suits(table, answer, shown):
    phone = await table.start(storage={})
    assert phone.says("How does your table give its scores?", "I have 140", "38 in cards")
    await phone.tap(answer)
    phone = await table.restarted(phone)
    await phone.tap(*ANNA_BIDS_120)
    assert phone.says(shown)
