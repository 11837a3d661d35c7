"""Watchers and other scorers, when the table starts its next game."""

import pytest

from tests.scoring.shorthand import set_totals
from tests.ui.table import Phone
from tusen_scorer.app import games
from tusen_scorer.hosts.server.admission import KeyedAdmission
from tusen_scorer.scoring.refusal import Refusal

NEXT = "The table has begun its next game."
WON = set_totals(1000, 200, 300)


def new_door(table):
    return KeyedAdmission(table.access.shared, "http://127.0.0.1:1", lambda: None)


async def come_in(table, door, base, route):
    guest = door.guest_at(base)
    phone = Phone(guest.access, route=route, host=guest.host)
    phone.clock = table.clock
    return await phone.open()


async def gathering(table, follow):
    """The door, the watchers' link, and phones: two scorers, a watcher, and a TV in the table view."""
    await table.start(WON)
    door, route = new_door(table), f"/game/{table.id}"
    scoring, watching = door.base(None), door.base(table.id)
    places = ((scoring, route + "/live"), (scoring, route), (watching, "/"), (watching, route + "/table"))
    phones = [await come_in(table, door, *place) for place in places]
    await phones[0].tap("Follow the table", *([] if follow else ["Stay with this game"]), "Back")
    return door, watching, phones


async def rematch(table, scorer):
    await scorer.tap("Play again", "Start game")
    return games.running_game(table.access).id


async def test_nobody_follows_unless_the_scorer_lets_them(table):
    door, watching, (scorer, *others) = await gathering(table, follow=False)
    new = await rematch(table, scorer)
    assert all(table.id in each.ui.screen.route for each in others)
    with pytest.raises(Refusal, match="watching_only"):
        door.guest_at(watching).access.game(new)


async def test_all_follow_from_game_to_game_and_the_link_opens_only_the_last(table):
    _, watching, (scorer, *others) = await gathering(table, follow=True)
    for _ in range(2):
        new = await rematch(table, scorer)
        route = f"/game/{new}"
        assert [each.ui.screen.route for each in others] == [route, route, route + "/table"]
        assert all(each.says(NEXT) for each in others) and not scorer.says(NEXT)
        async with table.access.writing() as archive:
            archive.games.write(archive.game(new).with_entries([WON]))
        await scorer.wait()
        await scorer.wait()
    restarted = new_door(table)
    assert restarted.follows(new) and not restarted.follows(table.id)
    late = await come_in(table, restarted, watching, f"/game/{table.id}/table")
    assert (late.ui.screen.route, late.ui.notice) == (route + "/table", None)
    with pytest.raises(Refusal, match="watching_only"):
        others[1].ui.access.game(table.id)


async def test_a_watcher_who_slept_follows_on_waking_but_not_one_who_was_shut_out(table):
    door, _, (scorer, _, watcher, tv) = await gathering(table, follow=True)
    await watcher.disconnect()
    await tv.disconnect()
    new = await rematch(table, scorer)
    await watcher.reconnect()
    assert watcher.ui.screen.route == f"/game/{new}"
    door.renew(new)
    await tv.reconnect()
    assert tv.ui.navigator.trouble.code == "link_expired" and not tv.says("Anna")


async def test_a_busy_scorer_stays_and_a_game_at_another_table_moves_nobody(table):
    _, _, (scorer, other, watcher, _) = await gathering(table, follow=True)
    await games.start_game(table.access, ("Ada", "Bo", "Cy"), table.game.table)
    await watcher.wait()
    assert other.ui.screen.route == watcher.ui.screen.route == f"/game/{table.id}"
    await other.tap("Menu")
    new = await rematch(table, scorer)
    await other.tap("Close")
    assert other.says("Game over")
    await other.tap("Play again", "Open that game")
    assert other.ui.screen.route == f"/game/{new}"


@pytest.mark.parametrize("damage", ["", "7", "[[]]"])
async def test_with_a_damaged_file_nobody_follows(table, data_dir, damage):
    await gathering(table, follow=True)
    (data_dir / "keys" / "keys.json").write_text(damage)
    assert not new_door(table).follows(table.id)
