"""New game, the picker, Settings, the seats and Next game, on real screens with no browser."""

from tests.examples import NAMES
from tests.scoring.shorthand import A_MAKES_100, A, B, C, set_totals
from tests.scoring.shorthand import table as seated
from tusen_scorer.app import games, settings
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import PRESETS, Rules
from tusen_scorer.scoring.table import Start
from tusen_scorer.ui.screens.common.rule_sets import game_rules_name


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
    await phone.tap("Join a game begun on paper", "Bo & Dan: Tries used on the barrel", "2", "Done")
    assert phone.says("Bo & Dan: Total: 880")
    await phone.tap("Back")
    game = await started(table, phone)
    assert (game.table.mode, game.table.start) == (Mode.PAIRS, (Start(), Start(880, 2)))


async def test_a_group_gets_its_own_rules_and_way_of_playing_unless_others_are_chosen(table):
    await games.start_game(table.access, ["Anna", "Bo", "Cia", "Dan"], seated("pairs", "polish"))
    await games.start_game(table.access, ["Eva", "Finn"], seated("draw", "russian"))
    phone = await table.phone("/new")
    await phone.tap("Dan", "Cia", "Bo")
    assert phone.button("Rules: Russian")
    await phone.tap("Anna")
    assert phone.button("Rules: Polish") and phone.says("Partner: Bo", "Lock at 800.")
    await phone.tap("Classic", "Remove: Anna", "Anna")
    game = await started(table, phone)
    assert (game.table.mode, game.table.rules) == (Mode.PAIRS, PRESETS["classic"])


async def test_a_long_name_is_shown_by_its_first_name_unless_that_is_shared(table):
    phone = await table.phone("/new")
    await add(phone, "Anna-Karin Lindqvist-Ekelund", "Maximilian Alexander Berg", "Maximilian Alexander Dahl")
    chips = [word for word in phone.words() if "…" in word or word.startswith("✓ Anna")]
    assert chips[0] == "✓ Anna-Karin" and [word[-4:] for word in chips[1:]] == ["…erg", "…ahl"]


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
    await phone.tap("Entering a deal: The table says its scores", "Show the first-time explanations again")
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


async def test_next_game_brings_in_a_newcomer_and_a_second_phone_gets_no_second_game(table):
    await table.start(set_totals(1000, 300, 500))
    phone, other = [await table.phone(f"/game/{table.id}/next") for _ in range(2)]
    await add(phone, "Eva")
    assert phone.button("Give a seat: Björn")
    assert (await started(table, phone)).names == (NAMES[A], "Eva", NAMES[C])
    await other.wait()
    assert not other.says("Start game")
    assert len(games.summaries(table.access)) == 2


async def test_a_watcher_can_open_neither_the_seats_nor_next_game(table):
    await table.start(A_MAKES_100)
    for route in ("seats", "next"):
        phone = await table.phone(f"/game/{table.id}/{route}", watching=True)
        assert phone.ui.screen.route == f"/game/{table.id}"
