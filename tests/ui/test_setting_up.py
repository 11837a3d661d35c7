"""New game, the picker, Settings, the seats and Play again, on real screens with no browser."""

import time

from tests.examples import NAMES
from tests.scoring.shorthand import A_MAKES_100, A, B, C, set_totals
from tests.scoring.shorthand import table as seated
from tusen_scorer.app import games, settings
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import PRESETS, Rules
from tusen_scorer.scoring.table import Start
from tusen_scorer.ui.screens.common.rule_sets import game_rules_name
from tusen_scorer.ui.shell import theme


async def write(phone, words):
    await phone.send(phone.fields()[-1], "change", words)


async def add(phone, *names):
    for name in names:
        await write(phone, name)
        await phone.tap("Add player")


async def started(table, phone):
    await phone.tap("Start game")
    return games.running_game(table.access)


async def test_four_names_are_asked_how_they_play_and_pairs_bring_one_total_each(table):
    phone = await table.phone("/new")
    await add(phone, "Anna", "Bo", "Cia")
    await write(phone, "Dan")
    assert await started(table, phone) is None
    assert phone.says("How do you play?") and not phone.says("Partner")
    await phone.tap("Two against two")
    assert phone.says("Partner: Cia", "Partner: Dan")
    await phone.tap(
        "Seats and dealer", "Join a game begun on paper", "Bo & Dan: Tries used on the barrel", "2", "Done"
    )
    assert phone.says("Bo & Dan: Total: 880")
    await phone.tap("Back", "Done")
    assert phone.says("Anna & Cia\xa00 · Bo & Dan\xa0880")
    game = await started(table, phone)
    assert (game.table.mode, game.table.start) == (Mode.PAIRS, (Start(), Start(880, 2)))


async def test_a_group_gets_its_own_rules_and_way_of_playing_unless_others_are_chosen(table):
    await games.start_game(table.access, ["Anna", "Bo", "Cia", "Dan"], seated("pairs", "polish"))
    await games.start_game(table.access, ["Eva", "Finn"], seated("draw", "russian"))
    phone = await table.phone("/new")
    await phone.tap("Dan", "Cia", "Bo")
    assert phone.button("Rules: Russian")
    await phone.tap("Anna")
    assert phone.button("Rules: Polish") and phone.says("Partner: Bo")
    await phone.tap("Rules: Polish")
    assert phone.says("Lock at 800.")
    await phone.tap("Classic", "Done", "Remove: Anna", "Anna")
    game = await started(table, phone)
    assert (game.table.mode, game.table.rules) == (Mode.PAIRS, PRESETS["classic"])


async def test_new_game_shows_the_names_the_rules_and_start_and_the_rest_is_a_tap_away(table):
    phone = await table.phone("/new")
    await add(phone, "Anna", "Bo", "Cia")
    assert [label.split(".")[0] for label, _ in phone.buttons()] == [
        *["Back", "Add player", "Remove: Anna", "Remove: Bo", "Remove: Cia"],
        *["Seats and dealer", "Rules: Swedish", "Start game"],
    ]
    await phone.tap("Seats and dealer", "Move up: Cia", "Bo deals", "Done")
    game = await started(table, phone)
    assert (game.names, game.table.first_dealer) == (("Anna", "Cia", "Bo"), 2)


async def test_two_players_choose_their_game_from_one_line(table):
    phone = await table.phone("/new")
    await add(phone, "Anna", "Bo")
    await phone.tap("Game for two", "Dra 1000", "Done")
    assert (await started(table, phone)).table.mode is Mode.DRAW


async def test_no_name_is_cut_where_players_are_chosen(table):
    names = ["Anna-Karin Lindqvist-Ekelund", "Maximilian Alexander Berg", "Maximilian Alexander Dahl"]
    await games.start_game(table.access, names, seated())
    phone = await table.phone("/new", size=(320, 568))
    assert set(names) <= set(phone.words())
    await phone.tap("Same players as last time", "Seats and dealer")
    assert phone.says(f"✓ {names[0]}") and not phone.says("…")


async def test_the_picker_says_what_is_agreed_and_the_game_shows_the_saved_name(table):
    phone = await table.phone("/new")
    await add(phone, "Anna", "Bo", "Cia")
    await phone.tap("Rules: Swedish", "The end of the game", "Near the target. Barrel")
    assert phone.says("Whether the last points must be won as declarer.")
    await phone.tap("Near the target: Cap")
    assert phone.ui.dialog is None and phone.button("Cap at. 990")
    await phone.tap("Near the target. Cap", "Near the target: Barrel", "The end of the game")
    assert phone.says("Barrel at 880.")
    await phone.tap("The end of the game", "Near the target.", "Near the target: Cap", "The end of the game")
    await phone.tap("Bids and counting", "Order of the marriages.", "Move up: Spades", "Close")
    await phone.tap("Bids and counting")
    assert phone.says("First to 1000 wins. Cap at 990.", "♠\xa060, ♣\xa040.")
    await phone.tap("Save under a name")
    await write(phone, "polish")
    await phone.tap("Save")
    assert phone.says("“polish” is the name of a preset.")
    await write(phone, "Cabin")
    await phone.tap("Save")
    assert phone.says("Saved as “Cabin”.")
    await phone.tap("Back")
    assert phone.button("Rules: Cabin")
    game = await started(table, phone)
    assert game.table.rules == Rules(endgame="cap", threshold=990, marriage_order="HDSC")
    assert game_rules_name(phone.ui, game.table) == "Cabin"
    assert list(settings.settings(table.access).saved_rules) == ["Cabin"]


async def test_settings_choose_the_pad_and_bring_the_explanations_back(table):
    phone = await table.phone("/settings")
    await phone.ui.run(phone.ui.prefer, phone.ui.device.preferences._replace(lessons="barrel zero"))
    await phone.wait()
    await phone.tap(
        "Entering a deal",
        "Entering a deal: The table says its scores",
        "Show the first-time explanations again",
    )
    assert (phone.ui.device.preferences.pad, phone.ui.device.preferences.lessons) == ("said", "")


async def test_the_seats_are_reordered_and_a_substitute_comes_in_after_a_preview(table):
    await table.start(A_MAKES_100)
    phone = await table.phone(f"/game/{table.id}/seats")
    await phone.tap("Move up: Celina", "Celina deals", "Check")
    assert len(table.game.entries) == 1
    await phone.tap("Confirm")
    assert (table.game.replay().position.order, table.game.replay().position.dealer) == ((A, C, B), C)
    phone = await table.phone(f"/game/{table.id}/seats")
    await phone.tap("Replace a player", "Replace: Celina")
    await add(phone, "anna")
    assert phone.says("Anna already has a seat in this game.")
    await add(phone, "Eva")
    await phone.tap("Confirm")
    assert table.game.names == ("Anna", "Björn", "Eva")


async def test_a_fourth_player_joins_with_an_agreed_total_and_the_rest_follow_a_deal_saved_meanwhile(table):
    await table.start()
    phone = await table.phone(f"/game/{table.id}/seats")
    await phone.tap("More or fewer players", "Go on in a new game")
    assert phone.says("This is the same table.")
    await add(phone, "Eva")
    await phone.tap("Totals and tallies", "Eva: Total", "1", "0", "Done")
    async with table.access.writing() as archive:
        archive.games.write(table.game.with_entries([A_MAKES_100]))
    await phone.wait()
    await phone.tap("Back")
    assert phone.says("Anna\xa0100 · Björn\xa010 · Celina\xa010 · Eva\xa010")
    await phone.tap("Go on in a new game")
    assert games.running_game(table.access).replay().position.totals == (100, 10, 10, 10)
    assert table.game.details.set_aside


async def test_play_again_brings_in_a_newcomer_and_a_second_phone_gets_no_second_game(table):
    await table.start(set_totals(1000, 300, 500))
    phone, other = [await table.phone(f"/game/{table.id}/next") for _ in range(2)]
    await phone.tap("Other players or seats")
    await add(phone, "Eva")
    assert phone.button("Give a seat: Björn")
    assert (await started(table, phone)).names == (NAMES[A], "Eva", NAMES[C])
    await other.wait()
    assert not other.says("Start game")
    assert len(games.summaries(table.access)) == 2


async def test_play_again_offers_the_same_table_first_and_turns_for_those_who_wait(table):
    await games.start_game(table.access, ["Anna", "Eva"], seated("draw"))
    await table.start(set_totals(1000, 300, 500))
    phone = await table.phone(f"/game/{table.id}/next")
    assert phone.says("The same table", "Next in turn: Eva")
    await phone.tap("Take turns")
    assert phone.button("Sit out: Eva")
    await phone.tap("Back")
    assert len(games.summaries(table.access)) == 2
    game = await started(table, await table.phone(f"/game/{table.id}/next"))
    assert (game.names, game.table.first_dealer) == (table.game.names, 1)


async def test_a_next_game_begun_by_mistake_is_dropped_from_play_again_or_the_first_screen(table):
    await table.start(set_totals(1000, 300, 500))
    await started(table, await table.phone(f"/game/{table.id}/next"))
    phone = await table.phone(f"/game/{table.id}/next")
    await phone.tap("Drop it and choose again", "Other players or seats", "Sit out: Björn")
    assert (await started(table, phone)).names == (NAMES[A], NAMES[C])
    await phone.tap("Back", "Drop this game")
    assert [summary.id for summary in games.summaries(table.access)] == [table.id]


async def test_the_app_does_not_open_on_a_game_that_was_never_written_in_last_time(table, monkeypatch):
    assert (await table.start()).ui.screen.route == f"/game/{table.id}"
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert (await table.phone()).ui.screen.route == "/"


async def test_the_text_size_is_kept_by_the_device(table):
    phone = await table.phone("/settings")
    await phone.tap("Text size on the sheet: Largest")
    assert (await table.restarted(phone)).ui.viewport.sheet_scale == theme.TEXT_SIZES["largest"] > 1


async def test_a_watcher_can_open_neither_the_seats_nor_play_again(table):
    await table.start(A_MAKES_100)
    for route in ("seats", "next"):
        phone = await table.phone(f"/game/{table.id}/{route}", watching=True)
        assert phone.ui.screen.route == f"/game/{table.id}"
