"""A guest's link shows one table, and allows nothing else."""

import time

import pytest
from embit.ec import PrivateKey

from tests.group.devices import NAMES, QUICK, Device, group_of, run
from tests.group.test_exchange import bid
from tusen_scorer.app import games
from tusen_scorer.group.keys import Keys
from tusen_scorer.group.links import GuestLink, Invitation
from tusen_scorer.group.parcels import pack
from tusen_scorer.hosts.group_network import ComputerNetwork
from tusen_scorer.scoring.refusal import Refusal


async def table(folder, **timing):
    """A scorer with no group, its game and broadcast, and a guest's device and view."""
    scorer, visitor = await Device(folder / "scorer").restarted(live=True, **timing), Device(folder / "guest")
    game = await scorer.new_game(deals=1)
    broadcast = await scorer.groups.broadcast(scorer.shared, game)
    guest = visitor.groups.watch(broadcast.link("https://anna.example/"))
    await visitor.until(lambda: guest.state == "live")
    return scorer, game, broadcast, visitor, guest


@run
async def test_a_guest_follows_the_table_through_its_next_game_until_it_is_stopped(tmp_path, relay):
    scorer, game, broadcast, visitor, guest = await table(tmp_path)
    await bid(scorer, game, 2, 140)
    await visitor.until(lambda: guest.contract)
    assert guest.contract[:2] == (2, 140)
    await scorer.deal(game)
    await visitor.until(lambda: guest.game.entries == scorer.archive.game(game).entries)
    assert guest.contract is None and guest.game.names == scorer.archive.game(game).names

    following = await games.start_game(scorer.access, NAMES, guest.game.table, after=game)
    await visitor.until(lambda: guest.game.id == following.id)
    assert await scorer.groups.broadcast(scorer.shared, following.id) is broadcast
    await scorer.new_game(["Dag", "Eva", "Finn"], deals=1)
    await broadcast.end()
    await scorer.deal(following.id)
    await visitor.until(lambda: guest.state == "ended")
    assert (guest.game.id, guest.game.entries) == (following.id, ())
    assert scorer.groups.broadcast_of(scorer.shared, following.id) is None and not visitor.folder.exists()

    late = visitor.groups.watch(broadcast.link())
    await visitor.until(lambda: late.state == "ended")
    assert late.game is None
    await scorer.until(lambda: not broadcast.is_running)
    assert list((scorer.folder / "guests").iterdir()) == []


@run
async def test_the_link_outlasts_a_restart_and_an_emptied_relay_but_not_the_evening(tmp_path, relay):
    scorer, game, _, visitor, guest = await table(tmp_path)
    scorer = await scorer.restarted(live=True)
    relay.empty()
    await scorer.deal(game)
    await visitor.until(lambda: len(guest.game.entries) == 2)

    scorer = await scorer.restarted(live=True, now=lambda: time.time() + 5 * 3600)
    await scorer.deal(game)
    await visitor.until(lambda: guest.state == "ended")
    assert len(guest.game.entries) == 2


@run
async def test_a_guest_says_when_there_is_no_relay_or_no_table(tmp_path, relay):
    *_, visitor, guest = await table(tmp_path)
    nowhere = visitor.groups.watch(Keys.of_scorer(ComputerNetwork(), Invitation.new())[1].link())
    await visitor.until(lambda: nowhere.state == "absent")
    relay.stop()
    await visitor.until(lambda: guest.state == "offline")
    relay.start()
    await visitor.until(lambda: guest.state == "live")


@run
async def test_a_guest_cannot_write_even_through_a_relay_that_checks_nothing(tmp_path, relay):
    scorer, game, broadcast, visitor, guest = await table(tmp_path)
    link = GuestLink.read(broadcast.link())
    forger = Keys(ComputerNetwork(), link.secret, PrivateKey(link.secret * 2), link.author)
    place, cards = forger.tag("table"), forger.tag("all cards")
    content = await forger.seal(pack({"written": 2**45, "until": 0, "parcel": ""}), place + cards)
    forged = forger.signed([["d", place], ["t", cards]], content, int(time.time()) + 60)
    assert relay.ask(["EVENT", forged])[0][2] is False

    relay.on_answer = lambda answer: (
        [["EVENT", answer[1], forged], answer] if answer[0] == "EVENT" else [answer]
    )
    await scorer.deal(game)
    await visitor.until(lambda: len(guest.game.entries) == 2 or guest.state == "ended")
    assert guest.state == "live"


@run
async def test_a_link_to_a_groups_table_opens_nothing_of_the_group(tmp_path, relay):
    _, anna = await group_of(tmp_path, 1, live=True)
    broadcast = await anna.groups.broadcast(anna.shared, await anna.new_game(deals=1))
    await anna.sync()
    link, visitor = GuestLink.read(broadcast.link()), Device(tmp_path / "guest", QUICK)
    for attempt, code in (
        (link.link(), "not_an_invitation"),
        (Invitation(link.secret, link.relays).link(), "group_not_found"),
    ):
        with pytest.raises(Refusal) as refused:
            await visitor.join(attempt)
        assert refused.value.code == code
