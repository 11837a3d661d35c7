"""The versions screen, and clearing things away from the list of games."""

from dataclasses import replace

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


def playing(*entries):
    return lambda game: game.with_entries(entries)


def correcting(entry):
    return lambda game: game.changed([replace(corrections.changing(game, 0, entry), id=f"to {entry.bid}")])


async def test_two_sheets_are_shown_from_where_they_part_and_one_tap_takes_the_other(table):
    await table.start(A_MAKES_100)
    phone = await merged(table, playing(A_MAKES_120, B_MAKES_100), playing(A_FAILS_100))
    assert phone.says("Counts now: Anna 230 · Björn 130 · Celina 40", "The other: Anna 0 · Björn 40")
    assert phone.says("Counts now: Deal 2 · Anna plays 120", "The other: Deal 2", "Counts now: Deal 3")
    assert not phone.says("Deal 1")
    await phone.tap("Take the other")
    assert (table.game.replay().position.totals, phone.ui.screen.route) == ((0, 40, 40), game_route(table.id))


async def test_only_the_deal_that_was_corrected_differently_is_shown_and_keeping_settles_it(table):
    await table.start(A_MAKES_100, B_MAKES_100)
    phone = await merged(table, correcting(A_MAKES_120), correcting(A_FAILS_100))
    before = table.game.entries
    assert phone.says("Counts now: Deal 1", "The other: Deal 1") and not phone.says("Deal 2")
    await phone.tap("Keep this")
    assert table.game.entries == before
    assert has_other_version(table.game) and not has_other_version(table.game, undecided=True)


async def test_each_of_several_other_versions_can_be_compared_and_a_watcher_cannot_choose(table):
    await table.start()
    phone = await merged(table, playing(A_MAKES_100, A_MAKES_100), playing(A_FAILS_100), playing(B_MAKES_100))
    seen = set()
    for label in ("Other 1", "Other 2"):
        await phone.tap(label)
        seen |= {each for each in ("Anna −100", "Björn 100") if phone.says(each)}
    assert len(seen) == 2
    watcher = await table.phone(game_route(table.id, "versions"), watching=True)
    assert watcher.says("Counts now") and not watcher.says("Take the other")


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
