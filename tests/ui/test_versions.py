"""The versions screen, and clearing things away from the list of games."""

import pytest

from tests.scoring.shorthand import A_FAILS_100, A_MAKES_100, A_MAKES_120, B_MAKES_100
from tusen_scorer.app import corrections, games, players
from tusen_scorer.game.merging import has_other_version, merge
from tusen_scorer.ui.shell.routes import game_route


async def merged(table, mine, *others):
    """Store the game as changed in these ways on several phones, and open its versions."""
    shared = table.game
    game = mine(shared)
    for other in others:
        game = merge(game, other(shared))
    async with table.access.writing() as archive:
        archive.games.write(game)
    return await table.phone(game_route(table.id, "versions"))


def playing(*entries, phone=""):
    return lambda game: game.with_entries(entries, phone)


def correcting(entry, phone):
    return lambda game: game.changed([corrections.changing(game, 0, entry)], phone)


@pytest.mark.parametrize(
    ("key", "totals"), [("Keep this phone's", (0, 40, 40)), ("Keep the other phone's", (230, 130, 40))]
)
async def test_each_version_says_whose_it_is_and_its_key_keeps_that_one(table, key, totals):
    await table.start(A_MAKES_100)
    own = playing(A_FAILS_100, phone=table.access.archive.device)
    phone = await merged(table, own, playing(A_MAKES_120, B_MAKES_100, phone="theirs"))
    assert phone.says("This phone: Anna 0 · Björn 40", "This phone: Deal 2", "The other phone: Deal 3")
    assert phone.says("The other phone: Anna 230 · Björn 130 · Celina 40. 3 deals. Counts now")
    assert not phone.says("Deal 1")
    await phone.tap(key)
    assert (table.game.replay().position.totals, phone.ui.screen.route) == (totals, game_route(table.id))
    assert not phone.says("Compare them")


async def test_only_the_deal_that_was_corrected_differently_is_shown_under_the_phones_names(table):
    await table.start(A_MAKES_100, B_MAKES_100)
    async with table.access.writing() as archive:
        archive.facts.record_all("phone", {"1": {"name": "Anna"}, "2": {"name": "Björn"}, "3": "no name"})
    phone = await merged(table, correcting(A_MAKES_120, "1"), correcting(A_FAILS_100, "2"))
    assert phone.says("Phone: Anna: Deal 1", "Phone: Björn: Deal 1") and not phone.says("Deal 2")
    await phone.tap("Keep: Anna")
    assert table.bids == [120, 100]
    assert has_other_version(table.game) and not has_other_version(table.game, undecided=True)
    log = await table.phone(game_route(table.id, "log"))
    assert log.says("Phone: Anna", "Phone: Björn", "This phone", "A version of the game was chosen")


async def test_the_game_tells_of_a_deal_that_another_phone_took_off(table):
    await table.start()
    own = playing(A_MAKES_100, B_MAKES_100, phone=table.access.archive.device)
    await merged(table, lambda game: (game := own(game)).changed([corrections.removing(game, 0)], "theirs"))
    phone = await table.phone(game_route(table.id))
    await phone.tap("Another phone took a deal off. See the log")
    assert phone.says("Deal 1 removed", "Another phone")


async def test_each_of_several_other_versions_can_be_compared_and_a_watcher_cannot_choose(table):
    await table.start()
    phone = await merged(table, playing(A_MAKES_100, A_MAKES_100), playing(A_FAILS_100), playing(B_MAKES_100))
    seen = set()
    for label in ("Other 1", "Other 2"):
        await phone.tap(label)
        seen |= {words for words in ("Anna −100", "Björn 100") if phone.says(words)}
    assert len(seen) == 2
    watcher = await table.phone(game_route(table.id, "versions"), watching=True)
    assert watcher.says("Counts now") and not watcher.says("Keep version")


async def test_a_game_with_one_version_says_so(table):
    await table.start(A_MAKES_100)
    assert (await table.phone(game_route(table.id, "versions"))).says("This game has only one version.")


async def test_the_list_tells_of_damage_after_a_restart_until_it_is_dismissed(table, data_dir):
    await table.start()
    (data_dir / "games" / f"{table.id}.json").write_bytes(b"{")
    phone = await table.restarted(await table.phone())
    assert phone.says("This file is damaged")
    await phone.tap("Stop showing this")
    assert not (await table.restarted(phone)).says("This file is damaged")


async def test_a_deleted_game_is_removed_for_good_after_a_question_and_then_its_player(table):
    await table.start(A_MAKES_100)
    await games.delete_game(table.access, table.id)
    phone = await table.phone()
    await phone.tap("All games", "Filter", "Deleted", "Show 1 game")
    await phone.tap(next(label for label, _ in phone.buttons() if "Celina" in label), "Remove for good")
    assert len(games.deleted_games(table.access)) == 1
    await phone.tap("Yes, remove it", "Back", "Standings", "Remove Celina")
    assert games.deleted_games(table.access) == []
    assert [each.name for each in players.known_players(table.access)] == ["Anna", "Björn"]
