"""The screens that explain a game and take the table's last word."""

import pytest

from tests.examples import random_game
from tests.scoring.shorthand import A_MAKES_100, B_MAKES_100, REST, A, B, C, deal, said, set_totals
from tusen_scorer.app.corrections import confirm, inserting
from tusen_scorer.scoring.entries import Reseating, Tallies
from tusen_scorer.scoring.table import Start
from tusen_scorer.ui.screens.disputes.explanation import ExplanationScreen, StandingScreen


async def at(table, screen, watching=False):
    return await table.phone(f"/game/{table.id}/{screen}", watching)


async def pushed(phone, screen):
    await phone.ui.run(phone.ui.push, screen)
    await phone.wait()
    return phone


async def explaining(table, index):
    phone = await at(table, "log")
    return await pushed(phone, ExplanationScreen(phone.ui, table.id, table.game.entries[index].id))


def labels(phone):
    return [label for label, _ in phone.buttons()]


async def test_totals_and_tallies_are_set_previewed_and_logged(table):
    await table.start(A_MAKES_100)
    phone = await at(table, "totals")
    await phone.tap("Check")
    assert phone.says("Nothing is changed yet.")
    await phone.tap("Anna: Total", *"640", "Done", "Björn: Tries", "3", "Done")
    assert phone.ui.dialog, "Three tries of three leave none"
    await phone.tap("2", "Done", "Celina: Falls", "1", "Done", "Check")
    assert phone.says("Anna: Before 100, After 640", "Björn: on the barrel, tries used: 0 → 2")
    assert len(table.game.entries) == 1
    await phone.tap("Confirm")
    assert table.game.entries[1].totals == (Tallies(640), Tallies(880, 2), Tallies(falls=1))
    phone = await at(table, "log")
    await phone.tap("Take back", "Confirm")
    assert table.game.replay().position.totals == (100, 10, 10)


async def test_a_row_of_totals_is_explained_and_corrected_on_its_own_screen(table):
    await table.start(set_totals(640, None, None), A_MAKES_100)
    phone = await explaining(table, 0)
    assert phone.says("Row 1", "Anna: from 0 to 640", "The table sets the total to 640.")
    await phone.tap("Correct", "Anna: Total: 0 → 640", *"460", "Done", "Check", "Confirm")
    assert table.game.replay().position.totals == (560, 10, 10)
    phone = await explaining(table, 0)
    await phone.tap("Correct", "Anna: Total", "0", "Done", "Check")
    assert phone.says("Row 1 removed", "Anna: Before 560, After 100")


async def test_the_game_is_ended_with_the_leading_pair_winning_and_another_winner_is_named(table):
    await table.start(said(B, 120, 25, None, made=True), mode="pairs")
    phone = await at(table, "end")
    assert phone.says("Björn & Дмитро win")
    await phone.tap("End the game")
    assert table.game.replay().position.winners == (B,)
    phone = await explaining(table, 1)
    await phone.tap("Correct", "Anna & Celina", "Check", "Confirm")
    assert table.game.replay().position.winners == (A,)


async def test_the_end_shown_is_the_end_stored_when_another_phone_saves_a_deal(table):
    await table.start(A_MAKES_100)
    phone = await at(table, "end")
    async with table.access.writing() as archive:
        game = table.game
        added = game.with_entries([B_MAKES_100, B_MAKES_100]).changes[game.revision :]
        archive.games.append(game.id, game.revision, added)
    await phone.wait()
    assert phone.says("Björn wins")
    await phone.tap("End the game")
    assert (len(table.game.entries), table.game.replay().position.winners) == (4, (B,))


async def test_what_was_brought_from_paper_is_corrected(table):
    await table.start(deal(B, 100, 0, REST, 10), start=[Start(300, zeros=2)])
    phone = await at(table, "paper")
    await phone.tap("Anna: Total", *"950", "Done")
    assert phone.ui.dialog, "No one starts above the barrel"
    await phone.tap(*"310", "Done", "Anna: Zeros so far: 2", "1", "Done", "Check")
    assert phone.says("Anna: Before 180, After 310", "Deal 1: Anna pays the fine for a third zero")
    await phone.tap("Confirm")
    assert table.game.table.start[A] == Start(310, zeros=1)
    assert (await at(table, "paper")).says("The starting totals corrected")


async def test_the_rules_are_changed_on_a_screen_that_says_so(table):
    await table.start(deal(A, 100, REST, 5, 5))
    phone = await at(table, "change-rules")
    assert phone.says("Change the rules", "The whole game is scored anew")
    await phone.tap("Polish", "Adopt these rules", "Confirm")
    assert (table.game.table.rules.preset, table.game.replay().position.totals) == ("polish", (100, 10, 10))


async def test_what_if_names_its_columns_and_no_field_of_a_file(table):
    await table.start(deal(A, 100, 0, 5, REST), preset="polish", start=[0, 0, 950])
    phone = await at(table, "what-if")
    await phone.tap("Swedish")
    assert phone.says("Carried over (Celina): ")
    assert not phone.says("Field")
    await table.start(deal(A, 100, REST, 5, 5))
    phone = await at(table, "what-if")
    await phone.tap("Polish")
    words = phone.words()
    after = words.index("The two games part in deal 1.") + 1
    assert words[after : after + 4] == ["Anna", "Björn", "Celina", "Real"]


async def test_a_watcher_reads_the_paper_and_changes_nothing(table):
    await table.start(A_MAKES_100, start=[Start(300, zeros=2)])
    phone = await at(table, "paper", watching=True)
    assert phone.says("Anna: Zeros so far: 2")
    assert labels(phone) == ["Back"]
    for screen in ("totals", "end", "change-rules"):
        phone = await at(table, screen, watching=True)
        assert not {"Check", "End the game", "Polish"} & set(labels(phone))


async def test_new_seats_are_not_called_corrected(table):
    await table.start(A_MAKES_100)
    await confirm(table.access, table.game, inserting(table.game, 1, Reseating(order=(A, C, B))))
    phone = await table.phone(f"/game/{table.id}")
    assert phone.says("New seats") and not phone.says("Corrected")


async def test_new_seats_are_explained_and_removed(table):
    await table.start(A_MAKES_100, Reseating(order=(A, C, B)))
    phone = await explaining(table, 1)
    assert phone.says("Row 2", "Anna → Celina → Björn", "No total changes.")
    await phone.tap("Remove")
    assert phone.says("New seats removed", "Björn still deals next.")
    await phone.tap("Confirm")
    assert len(table.game.entries) == 1


@pytest.mark.parametrize("seed", range(8))
async def test_every_row_and_total_of_a_game_that_is_not_stored_is_explained_read_only(table, seed):
    phone, game = await table.start(), random_game(seed, entries=12, later=True)
    await pushed(phone, ExplanationScreen(phone.ui, game.id, game.entries[0].id, game))
    for row in game.replay().rows:
        assert {f"Deal {row.number}", f"Row {row.number}"} & set(phone.words())
        assert not {"Correct", "Remove", "More"} & set(labels(phone))
        if rules := [label for label in labels(phone) if "Rule: " in label]:
            await phone.tap(rules[0])
            assert phone.says("Rules of this game")
            await phone.tap("Back")
        if row.number < len(game.entries):
            await phone.tap("The deal after")
    await pushed(phone, StandingScreen(phone.ui, game.id, game.table.sides[-1], game))
    assert phone.says(game.names.sides[-1], "Where the total came from")


async def test_the_game_screen_leads_to_each_of_these_and_undoes_the_end(table):
    phone = await table.start(said(A, 120, None, 25, 35, made=True), start=[300])
    totals, rules = "Change the totals", "Rules and signs"
    for group, title in (
        (totals, "Set the totals"),
        (rules, "Change the rules"),
        (totals, "End the game now"),
    ):
        await phone.tap("Menu", group, title)
        assert title in phone.words()
        await phone.tap("Back")
    await phone.tap("Menu", totals, "End the game now", "End the game")
    assert phone.says("Anna wins", "420 after 1 deal")
    await phone.tap("Undo")
    assert (len(table.game.entries), table.game.replay().position.winners) == (1, ())
    await phone.tap(next(label for label in labels(phone) if "Anna 300" in label))
    assert phone.says("Starting totals", "Anna: Total: 300")
