"""What a group does when nothing goes wrong."""

import base64
import json
import subprocess
import sys
import zlib
from dataclasses import replace

import pytest

from tests.group.devices import NAMES, QUICK, Device, group_of, in_step, run
from tests.relays import Relay, second_program
from tusen_scorer.app import games, play, players
from tusen_scorer.app.archives import take_in
from tusen_scorer.app.contest import choose_phone_owner
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.group.links import Invitation
from tusen_scorer.pad.draft import Contract, Draft


def size_of(events):
    return len(json.dumps(events))


async def bid(device, game_id, declarer, amount):
    revision = device.archive.game(game_id).revision
    device.groups.tapped()
    await play.keep_draft(
        device.access, game_id, Draft(revision=revision, player=declarer, bid=amount, bidding=False)
    )


@run
async def test_two_tables_reach_every_open_phone_with_no_step(tmp_path, relay):
    _, anna, bo, cia = await group_of(tmp_path, 3, live=True)
    one, two = await anna.new_game(), await bo.new_game(["Dag", "Eva", "Finn"])
    for _ in range(12):
        await anna.deal(one)
        await bo.deal(two)
        await cia.until(lambda: (cia.entries(one), cia.entries(two)) == (anna.entries(one), bo.entries(two)))
    for phone in (anna, bo):
        await phone.until(lambda phone=phone: phone.everything() == cia.everything())
        await phone.until_state("sent")
    assert len(cia.entries(one)) == 12


@run
async def test_the_bid_shows_while_it_is_played_and_scoring_can_be_taken_over(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2, live=True)
    await choose_phone_owner(anna.access, Player("", "Anna's phone"))
    game = await anna.new_game()
    assert anna.member.scorer_of(anna.archive.game(game)).is_this
    await bid(anna, game, 1, 120)
    await bo.until(lambda: bo.has(game) and bo.member.contract_in(bo.archive.game(game)))
    assert bo.member.contract_in(bo.archive.game(game)) == Contract(1, 120, False, ())
    await anna.deal(game)
    await bo.until(lambda: bo.entries(game))
    assert bo.member.contract_in(bo.archive.game(game)) is None
    scorer = bo.member.scorer_of(bo.archive.game(game))
    assert (scorer.name, scorer.is_this) == ("Anna's phone", False)

    await bo.member.take_over(game)
    await anna.until(lambda: anna.member.scorer_of(anna.archive.game(game)).device == bo.archive.device)
    assert bo.member.scorer_of(bo.archive.game(game)).is_this


@run
async def test_nothing_is_sent_while_keys_are_tapped_and_a_save_ends_the_wait(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2, live=True)
    game = await anna.new_game()
    await in_step(anna, bo)
    anna = await anna.restarted(live=True, after_key=3600)
    await anna.sync()
    anna.groups.tapped()
    await choose_phone_owner(anna.access, Player("", "Anna's phone"))
    await bo.sync()
    assert bo.archive.facts.values("phone") == {}
    await anna.deal(game)
    await bo.until(lambda: bo.entries(game) and bo.archive.facts.values("phone"))


@run
async def test_renames_and_deletions_reach_everyone_and_can_be_taken_back(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2)
    kept, dropped = await anna.new_game(deals=2), await anna.new_game(deals=1)
    await in_step(anna, bo)
    await players.rename_player(bo.access, bo.archive.game(kept).players[0].id, "Anna")
    await games.delete_game(bo.access, dropped)
    await in_step(bo, anna)
    assert [game.names[0] for game in anna.archive.summaries()] == ["Anna"]
    await games.restore_game(anna.access, dropped)
    await in_step(anna, bo)
    assert len(bo.archive.summaries()) == 2


@run
async def test_two_phones_that_add_one_name_apart_get_one_player(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2)
    await anna.new_game(deals=1)
    await bo.new_game([NAMES[0], "Dag", "Eva"], deals=1)
    await in_step(anna, bo)
    assert len(players.known_players(anna.access)) == len(players.known_players(bo.access)) == 5


@run
async def test_a_game_that_two_phones_wrote_down_apart_counts_once(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2)
    game = anna.archive.game(*await anna.add_history(1))
    again = Game(new_id(), game.players, game.table, game.details)
    entries = [replace(entry, id="") for entry in game.entries]
    await take_in(bo.access, [again.with_entries(entries, bo.archive.device)])
    await in_step(anna, bo)
    assert len(anna.archive.summaries()) == len(anna.archive.deleted()) == 1


@run
async def test_an_erased_note_stays_erased_for_members_and_for_those_who_join_later(tmp_path, relay):
    invitation, anna, bo = await group_of(tmp_path, 2)
    game = await anna.new_game(deals=1)
    for note in ("Björnulf reneged", ""):
        await games.describe(anna.access, game, note=note)
        await in_step(anna, bo)
    late = await Device(tmp_path / "late").join(invitation)
    stored = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert late.has(game) and not any(b"reneged" in content for content in stored)


@run
async def test_joining_shows_progress_and_brings_the_newest_games_first(tmp_path, relay):
    invitation, anna = await group_of(tmp_path, 1)
    history = await anna.add_history(90)
    await anna.sync()
    bo, told, came = Device(tmp_path / "bo", live=True), [], []
    preview = await bo.groups.preview(invitation)
    assert (preview.name, preview.games) == ("Thursday club", 90)
    assert bo.groups.archives.groups() == []
    shared = bo.groups.archives.reserve(preview.id)
    shared.listen(lambda: came.append(set(shared.archive.touched)))

    async def progress(done, total):
        told.append((done, total))

    await bo.join(invitation, progress)
    assert bo.status.waiting <= 1, "what was fetched is not waiting to be sent"
    batches = list(filter(None, came))
    assert history[-1] in batches[0] and history[0] in batches[-1] and len(batches) > 2
    assert told == sorted(told) and told[-1] == (90, 90) and any(0 < done < 90 for done, _ in told)
    assert bo.everything() == anna.everything()


@run
async def test_nothing_new_moves_no_game_and_a_deal_does_not_grow_with_the_history(tmp_path, relay):
    sizes = []
    for count in (0, 90):
        _, anna, bo = await group_of(tmp_path / str(count), 2)
        await anna.add_history(count)
        game = await anna.new_game()
        await in_step(anna, bo)
        anna, bo = await anna.restarted(), await bo.restarted()
        with relay.traffic() as (sent, fetched):
            await in_step(anna, bo)
        assert sent == [] and max(len(event["content"]) for event in fetched) < 600
        await anna.deal(game)
        with relay.traffic() as (sent, _):
            await anna.sync()
        assert len(sent) == 2
        sizes.append(size_of(sent))
    assert sizes[1] < 1.15 * sizes[0]


@run
async def test_a_group_that_grew_deal_by_deal_is_joined_with_few_events(tmp_path, relay):
    invitation, *phones = await group_of(tmp_path, 3)
    for number in range(9):
        phone = phones[number % 3]
        game = await phone.new_game()
        for _ in range(10):
            await phone.deal(game)
            await phone.sync()
    with relay.traffic() as (_, fetched):
        new = await Device(tmp_path / "new").join(invitation)
    assert len(fetched) < 35
    await in_step(new, *phones)


@run
async def test_no_phone_writes_over_anothers_card(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2)
    places = []
    for phone in (anna, bo):
        with relay.traffic() as (sent, _):
            await phone.new_game(deals=2)
            await phone.sync()
        places.append({event["tags"][0][1] for event in sent})
    assert places[0] and places[0].isdisjoint(places[1])


@run
async def test_the_phones_are_listed_with_when_each_had_everything(tmp_path, relay):
    invitation, anna = await group_of(tmp_path, 1)
    assert not anna.member.is_held_elsewhere
    bo = await Device(tmp_path / "bo").join(invitation)
    assert not bo.member.is_held_elsewhere, "the phone that it replaces may be lost"
    await choose_phone_owner(bo.access, Player("bo's id", "Bo"))
    await in_step(bo, anna)
    anna = await anna.restarted()
    await anna.member.stored_status()
    this, other = anna.member.phones()
    assert (this.is_this, other.name, other.player, other.has_everything) == (True, "Bo", "bo's id", True)
    assert anna.member.is_held_elsewhere and bo.member.is_held_elsewhere
    await anna.new_game(deals=1)
    await anna.sync()
    assert anna.member.phones()[1] == other._replace(has_everything=False)
    await bo.groups.leave(bo.shared)
    await anna.sync()
    assert [phone.is_this for phone in anna.member.phones()] == [True]
    assert not anna.member.is_held_elsewhere


@run
async def test_a_relay_is_sent_no_name_title_id_or_secret(tmp_path, relay):
    invitation, anna, bo = await group_of(tmp_path, 2, live=True)
    await choose_phone_owner(anna.access, Player("", "Annabella's phone"))
    game = await anna.new_game(deals=3)
    await games.describe(anna.access, game, title="Midsummer final", note="Björnulf reneged")
    broadcast = await anna.groups.broadcast(anna.shared, game)
    guest = bo.groups.watch(broadcast.link())
    await bid(anna, game, 0, 135)
    await bo.until(lambda: guest.contract)
    await in_step(anna, bo)
    renewed = (await anna.groups.renew(anna.shared)).invitation()
    await anna.sync()

    sent = json.dumps(relay.received, ensure_ascii=False).encode()
    contents = [
        base64.b64decode(message[1]["content"]) for message in relay.received if message[0] == "EVENT"
    ]
    words = [*NAMES, "Thursday", "Midsummer", "reneged", "phone", "tusen", "declarer"]
    words += [game, anna.group_id, anna.archive.device, *anna.entries(game)]
    words += [link.rpartition("/")[2][2:20] for link in (invitation, renewed, broadcast.link())]
    secrets = [Invitation.read(link).secret for link in (invitation, renewed)]
    for telling in (
        *(word.encode() for word in words),
        *secrets,
        *(secret.hex().encode() for secret in secrets),
    ):
        assert telling not in sent and telling not in b"".join(contents)
    assert len(contents) > 6
    assert all(len(zlib.compress(content)) > len(content) for content in contents), "it is not even patterned"


def test_a_device_with_no_group_imports_no_more_and_opens_no_socket(data_dir):
    script = """
import asyncio, sys
from tusen_scorer.group.groups import Groups
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.hosts.group_network import ComputerNetwork
async def main():
    sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and print(event))
    groups = Groups(shared := open_shared_archive(), ComputerNetwork(), has_neighbours=False)
    groups.keep_in_step()
    groups.tapped(), groups.recheck(), groups.member(shared), groups.broadcast_of(shared, "")
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
asyncio.run(main())
print(*sorted(m for m in sys.modules if m.startswith(("tusen_scorer.group.", "embit", "websock", "cryptog"))))
"""
    printed = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert printed.split() == ["tusen_scorer.group.groups", "tusen_scorer.group.network"]
    assert not data_dir.exists()


@run
async def test_several_relays_each_get_everything_and_a_joiner_fetches_it_once(tmp_path, relay):
    with Relay() as other:
        invitation, anna = await group_of(tmp_path, 1, relays=[relay.address, other.address])
        await anna.add_history(40)
        await anna.sync()
        assert len(relay.stored()) == len(other.stored())
        with relay.traffic() as (sent, fetched), other.traffic() as (sent_too, fetched_too):
            bo = Device(tmp_path / "bo", replace(QUICK, answer=300))
            await bo.join(invitation)
        assert size_of(fetched + fetched_too) < 1.3 * size_of(relay.stored())
        assert size_of(sent + sent_too) < 5000
        assert bo.everything() == anna.everything()


@run
async def test_the_exchange_passes_against_a_second_relay_program(tmp_path):
    pytest.importorskip("nostr_relay", reason="nostr-relay needs a library that this Python has no wheel of")
    with second_program(tmp_path) as relay:
        invitation, anna, bo = await group_of(tmp_path, 2, live=True, relays=[relay.address])
        await anna.add_history(40)
        game = await bo.new_game(deals=3)
        await anna.until(lambda: anna.entries(game) == bo.entries(game))
        await in_step(anna, bo)
        new = await Device(tmp_path / "new").join(invitation)
        assert new.everything() == anna.everything() and len(new.archive.summaries()) == 41
        with relay.traffic() as (sent, _):
            await (await new.restarted()).sync()
        assert sent == []
        for phone in (anna, bo):
            await phone.groups.close()
