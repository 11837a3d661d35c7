"""Whatever the network, the relays and the clocks do, nothing is lost or doubled, and the status is true."""

import asyncio
import base64
import shutil
import subprocess
import sys
import time
import zlib
from dataclasses import replace

import pytest

from tests.group.devices import QUICK, Device, clock, group_of, in_step, run
from tests.relays import Relay, beyond_usual_limits
from tusen_scorer.app import games
from tusen_scorer.formats.game_file import read_game, write_game, write_lone_change, write_opening
from tusen_scorer.game.merging import other_versions
from tusen_scorer.group import parcels
from tusen_scorer.group.keys import Keys
from tusen_scorer.group.links import Invitation
from tusen_scorer.group.mailbox import Mailbox
from tusen_scorer.group.network import Courtesy
from tusen_scorer.group.relay import connected
from tusen_scorer.hosts.group_network import ComputerNetwork
from tusen_scorer.scoring.entries import Deal
from tusen_scorer.scoring.refusal import Refusal

HOUR, YEAR = 3600, 365 * 86400


def is_parcel(event):
    return event["tags"][0][1] == event["tags"][1][1]


async def joins_whole(folder, invitation, member):
    new = await Device(folder / f"new{time.monotonic_ns()}").join(invitation)
    return new.status.state == "sent" and new.everything() == member.everything()


async def post(invitation, device, name, packed, card=None):
    """Leave a parcel, and a card that names it, as another member's app might."""
    network, invitation = ComputerNetwork(), Invitation.read(invitation)
    card = card or parcels.Card(device.group_id, "Club", 0, "", "odd", 1, 1, "", (name,), 1, 1).packed()
    async with connected(network, invitation.relays[0], 20) as relay:
        mailbox = Mailbox(relay, Keys.of_group(network, invitation), Courtesy(QUICK), QUICK)
        await mailbox.put_parcel(name, packed)
        await mailbox.put_card("card of odd", card)


@run
async def test_an_evening_with_no_network_waits_through_a_restart_and_then_goes_by_itself(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2, live=True)
    relay.stop()
    began = time.time()
    game = await anna.new_game(deals=8)
    await anna.until(lambda: anna.status.state == "waiting" and anna.status.waiting >= 8)
    before = await anna.member.stored_status()
    assert (before.cause.code, before.is_online) == ("relay_unreachable", False)
    assert began - 1 <= before.since <= time.time()

    anna = await anna.restarted(live=True, now=lambda: time.time() + 60)
    await anna.deal(game)
    await anna.until(lambda: anna.status[:2] == ("waiting", before.waiting + 1))
    assert anna.status.since == before.since
    relay.start()
    await bo.until(lambda: bo.entries(game) == anna.entries(game))
    assert await anna.until_state("sent") == ("sent", 0, None, None, True)


@run
async def test_a_phone_that_is_put_away_as_a_deal_arrives_does_not_count_it_as_unsent(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2, live=True)
    await in_step(anna, bo)
    bo = await bo.restarted(live=True, idle=HOUR)
    game = await anna.new_game(deals=1)
    await bo.until(lambda: bo.entries(game) == anna.entries(game))
    async with asyncio.timeout(20):
        # What a start would find, if the app were ended now.
        while (await Device(bo.folder, group_id=bo.group_id).member.stored_status()).waiting:
            await asyncio.sleep(0.05)


@run
async def test_a_phone_that_returns_after_a_year_gives_and_gets_everything(tmp_path, relay):
    relay.refuses = lambda event: None
    anna, bo = Device(tmp_path / "anna", clock(-YEAR)), Device(tmp_path / "bo", clock(-YEAR))
    await bo.join(await anna.start())
    game = await anna.new_game(deals=3)
    await in_step(anna, bo)
    unsent = await bo.new_game(deals=2)
    anna = await anna.restarted(now=time.time)
    await anna.add_history(40)
    for _ in range(20):
        await games.describe(anna.access, game, title=f"Final {anna.dice.random()}")
        await anna.sync()
    relay.forget(lambda event: event["created_at"] < time.time() - YEAR / 2)
    await anna.sync()
    await in_step(await bo.restarted(now=time.time), anna)
    assert len(anna.entries(unsent)) == 2 and len(anna.archive.summaries()) == 42


@pytest.mark.parametrize("fault", ["down", "hangs", "refuses", "closes"])
@run
async def test_one_bad_relay_holds_nothing_up_and_alone_it_is_named(tmp_path, relay, fault):
    with Relay() as bad:
        _, anna, bo = await group_of(tmp_path, 2, relays=[bad.address, relay.address])
        anna, bo = await anna.restarted(live=True, answer=600), await bo.restarted(live=True, answer=600)
        if fault == "down":
            bad.stop()
        bad.hangs = fault == "hangs"
        if fault == "refuses":
            bad.refuses = lambda event: "blocked: pay first"
        if fault == "closes":
            bad.on_answer = lambda answer: [["CLOSED", answer[1], "auth-required: who are you"]]
        game = await anna.new_game(deals=2)
        await bo.until(lambda: bo.entries(game) == anna.entries(game))
        await anna.until_state("sent")

        relay.stop()
        anna = await anna.restarted(answer=0.3 if fault == "hangs" else 20)
        await anna.deal(game)
        await anna.failure()
        assert anna.status[:2] == ("waiting", 1)
        expected = {"down": "relay_unreachable", "hangs": "relay_silent"}.get(fault, "relay_refused")
        assert anna.member.relays[bad.address].code == anna.status.cause.code == expected
        relay.start()
        await anna.member.stop()
        await bo.groups.close()


@run
async def test_a_relay_that_limits_the_rate_is_waited_for(tmp_path):
    with Relay(per_minute=60) as relay:
        invitation, anna = await group_of(tmp_path, 1, relays=[relay.address])
        anna = await anna.restarted(live=True, retry=1.1, longest_retry=5)
        game = await anna.new_game()
        while not any("rate-limited" in str(answer) for answer in relay.delivered):
            await games.describe(anna.access, game, title=f"Final {anna.dice.random()}")
            await anna.until(lambda: anna.status.state in ("sent", "waiting"))
        assert (await anna.until_state("waiting")).cause.code == "relay_busy"
        await anna.sync()
        assert await joins_whole(tmp_path, invitation, anna)


@run
async def test_an_emptied_relay_is_filled_again_by_any_open_phone(tmp_path, relay):
    invitation, anna, bo = await group_of(tmp_path, 2)
    await anna.add_history(40)
    await in_step(anna, bo)
    bo = await bo.restarted(live=True)
    await bo.sync()
    relay.refuses = lambda event: "error: the disk is full"
    relay.empty()
    assert (await bo.until_state("waiting")).waiting > 400
    relay.refuses = beyond_usual_limits
    await bo.until_state("sent")
    assert await joins_whole(tmp_path, invitation, anna)


@run
async def test_a_relay_that_says_yes_and_keeps_nothing_is_not_believed(tmp_path, relay):
    _, anna = await group_of(tmp_path, 1)
    relay.empty()
    relay.on_request = lambda message: [
        ["EVENT", message[1] | {"sig": "0" * 128}] if message[0] == "EVENT" else message
    ]
    relay.on_answer = lambda answer: [["OK", answer[1], True, ""] if answer[0] == "OK" else answer]
    await anna.new_game(deals=1)
    assert await anna.failure() == "relay_forgets"
    assert anna.status.state == "waiting"


@pytest.mark.parametrize("can_count", [True, False])
@run
async def test_a_single_lost_parcel_is_put_back(tmp_path, relay, can_count):
    if not can_count:
        relay.on_request = lambda message: [] if message[0] == "COUNT" else [message]
    invitation, anna = await group_of(tmp_path, 1)
    await anna.add_history(40)
    await anna.sync()
    largest = max(relay.stored(), key=lambda event: len(event["content"]))
    relay.forget(lambda event: event == largest)
    if not can_count:
        bo = await Device(tmp_path / "bo", live=True).join(invitation)
        assert (bo.status.state, bo.status.cause.code) == ("incomplete", "parcels_missing")
        await bo.failure()
    await (await anna.restarted()).sync()
    if not can_count:
        await bo.until(lambda: bo.status.state == "sent" and len(bo.archive.summaries()) == 40)
    assert await joins_whole(tmp_path, invitation, anna)


@run
async def test_replayed_events_change_nothing(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2)
    game = await anna.new_game()
    for _ in range(4):
        await anna.deal(game)
        await in_step(anna, bo)
    await games.delete_game(anna.access, game)
    await in_step(anna, bo)
    old = [message[1] for message in relay.received if message[0] == "EVENT"]
    relay.on_answer = lambda answer: (
        [*(["EVENT", answer[1], event] for event in old * 2), answer] if answer[0] == "EOSE" else [answer]
    )
    before = anna.everything()
    await in_step(await anna.restarted(), await bo.restarted())
    assert bo.everything() == before
    await anna.new_game(deals=1)
    await in_step(anna, bo)


@run
async def test_junk_among_the_answers_is_passed_over(tmp_path, relay):
    def with_junk(answer):
        event = {"id": "0", "created_at": 1, "content": "AAAA" * 20, "tags": [["d", "\ud800"], [], 7, ["t"]]}
        events = [None, {}, event, event | {"content": "é"}, event | {"created_at": 10**30}]
        if answer[0] == "EVENT":
            events += [
                answer[2] | {"id": "1", "tags": event["tags"]},
                answer[2] | {"id": "2", "content": "AAAA"},
            ]
        junk = [
            "{",
            "[" * 5000,
            b"\xff",
            "x" * 300_000,
            7,
            [],
            [[], {}],
            ["NOTICE", 1],
            ["OK"],
            ["AUTH", "x"],
        ]
        return [*junk, *(["EVENT", answer[1], event] for event in events if answer[0] != "OK"), answer]

    relay.on_answer = with_junk
    _, anna, bo = await group_of(tmp_path, 2)
    game = await anna.new_game(deals=2)
    await in_step(anna, bo)
    assert len(bo.entries(game)) == 2
    relay.on_answer = lambda answer: [["EVENT", answer[1], {}]] * 1500
    assert await bo.failure() == "relay_junk"


@run
async def test_a_relay_that_gives_few_events_at_a_time_is_paged(tmp_path):
    with Relay(per_filter=3) as relay:
        anna = Device(tmp_path / "anna")
        invitation = await anna.start(relays=[relay.address])
        phones = [await Device(tmp_path / str(n), clock(-10 * n)).join(invitation) for n in range(1, 7)]
        for phone in phones:
            await phone.new_game(deals=1)
        await asyncio.gather(*(phone.sync() for phone in phones))
        await anna.sync()
        assert len(anna.archive.summaries()) == 6


@run
async def test_a_relay_with_a_low_limit_on_size_is_sent_slices(tmp_path, relay):
    relay.refuses = lambda event: "invalid: too long" if len(event["content"]) > 16_384 else None
    invitation, anna = await group_of(tmp_path, 1)
    await anna.add_history(40)
    await anna.sync()
    assert await joins_whole(tmp_path, invitation, anna)


@pytest.mark.parametrize(("killed", "after"), [("sender", 1), ("sender", 3), ("sender", 5), ("fetcher", 8)])
@run
async def test_a_kill_in_the_middle_of_an_exchange_loses_and_doubles_nothing(tmp_path, relay, killed, after):
    invitation, anna, bo = await group_of(tmp_path, 2)
    await anna.add_history(90)
    if killed == "fetcher":
        await anna.sync()
    victim, seen = anna if killed == "sender" else bo, []

    def kill_in_time(answer):
        seen.extend([answer] * (answer[0] == ("OK" if killed == "sender" else "EVENT")))
        if len(seen) == after:
            process.kill()
        return [answer]

    relay.on_answer = kill_in_time
    process = subprocess.Popen([sys.executable, "-m", "tusen_scorer", "sync", "--data-dir", victim.folder])
    assert process.wait(120) < 0
    relay.on_answer = lambda answer: [answer]
    anna, bo = await anna.restarted(), await bo.restarted()
    await in_step(bo, anna)
    assert len(bo.archive.summaries()) == 90
    assert await joins_whole(tmp_path, invitation, anna)


@pytest.mark.parametrize("is_strict", [True, False])
@pytest.mark.parametrize("wrong_by", [HOUR, -HOUR])
@run
async def test_a_clock_that_is_an_hour_wrong_and_is_then_set_right(tmp_path, relay, wrong_by, is_strict):
    def refuses(event):
        return (
            "invalid: created_at is off"
            if is_strict and abs(event["created_at"] - time.time()) > 900
            else None
        )

    relay.refuses = refuses
    anna, bo = Device(tmp_path / "anna", clock(wrong_by), live=True), Device(tmp_path / "bo", live=True)
    await bo.join(await anna.start())
    game = await anna.new_game()
    for _ in range(2):
        for phone, other in ((anna, bo), (bo, anna)) * 2:
            await phone.deal(game)
            await other.until(lambda: anna.entries(game) == bo.entries(game))  # noqa: B023
        anna = await anna.restarted(live=True, now=time.time)
    await in_step(anna, bo)
    assert len(bo.entries(game)) == 8


@run
async def test_two_phones_that_score_one_game_apart_keep_both_versions(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2)
    game = await anna.new_game(deals=2)
    await in_step(anna, bo)
    saved = {await phone.deal(game) for phone in (anna, bo)}
    await in_step(anna, bo)
    assert anna.entries(game) == bo.entries(game) and len(anna.entries(game)) == 3
    (other,) = other_versions(bo.archive.game(game))
    assert {other.entries[-1].id, bo.entries(game)[-1]} == saved


@run
async def test_an_altered_parcel_is_not_taken_and_comes_whole_later(tmp_path, relay):
    def altered(answer):
        if answer[0] == "EVENT" and is_parcel(answer[2]):
            sealed = bytearray(base64.b64decode(answer[2]["content"]))
            sealed[40] ^= 1
            answer[2]["content"] = base64.b64encode(sealed).decode()
        return [answer]

    _, anna, bo = await group_of(tmp_path, 2)
    game = await anna.new_game(deals=2)
    await anna.sync()
    relay.on_answer = altered
    assert await bo.failure() == "parcels_missing"
    assert not bo.has(game)
    relay.on_answer = lambda answer: [answer]
    await in_step(bo, anna)


@pytest.mark.parametrize("fault", ["bomb", "not_json", "not_deflated", "unsound"])
@run
async def test_a_members_parcel_gets_the_checks_and_limits_of_a_game_file(tmp_path, relay, fault):
    invitation, anna, bo = await group_of(tmp_path, 2)
    name, code = "p" + "0" * 15, "parcel_garbled"
    if fault == "bomb":
        packed, code = b"\1" + zlib.compress(b" " * 40_000_000), "parcel_too_large"
    elif fault == "unsound":
        game = bo.archive.game(await bo.new_game(deals=1))
        deal = replace(game.changes[0], after=Deal(id="deal", declarer=0, bid=100, points=(None, 900, 900)))
        piece = {"opening": write_opening(game), "changes": [write_lone_change(game, deal)]}
        name, packed = parcels.Parcel.of([parcels.Piece.read(piece)], False).name, parcels.pack(piece)
        with pytest.raises(Refusal) as as_a_file:
            read_game(write_game(replace(game, entries=(deal.after,), changes=(deal,))))
        code = as_a_file.value.code
    else:
        packed, code = (b"\1" + zlib.compress(b"\xff{"), code) if fault == "not_json" else (b"\1junk", code)
    await post(invitation, anna, name, packed)
    sound = await anna.new_game(deals=1)
    assert await anna.failure() == code
    assert anna.status[:2] == ("incomplete", 0) and list(anna.archive.stamps()) == [sound]


@run
async def test_a_parcel_from_a_newer_app_is_kept_until_this_one_is_updated(tmp_path, relay, monkeypatch):
    invitation, anna, bo = await group_of(tmp_path, 2)
    game = bo.archive.game(await bo.new_game(deals=2))
    piece = {"opening": write_opening(game), "changes": [write_lone_change(game, it) for it in game.changes]}
    name = parcels.Parcel.of([parcels.Piece.read(piece)], False).name
    await post(invitation, anna, name, b"\2" + parcels.pack(piece)[1:])
    own = await anna.new_game(deals=1)
    assert await anna.failure() == "group_needs_update"
    assert anna.status[:2] == ("update", 0) and not anna.has(game.id)

    relay.stop()
    anna = await anna.restarted()
    assert (await anna.member.stored_status()).state == "update"
    monkeypatch.setattr(parcels, "VERSION", 2)
    anna = await anna.restarted()
    assert (await anna.member.stored_status()).state != "update"
    assert anna.entries(game.id) == bo.entries(game.id) and anna.has(own)
    relay.start()


@run
async def test_a_card_from_a_newer_app_asks_for_an_update(tmp_path, relay):
    invitation, anna = await group_of(tmp_path, 1)
    await post(invitation, anna, "p" + "0" * 15, b"\2", card=b"\2 of some later kind")
    assert await anna.failure() == "group_needs_update"


@pytest.mark.parametrize("lost", ["games/*.json", "facts.json", "exchange/*.ids", "exchange/ledger"])
@run
async def test_a_damaged_file_on_the_phone_is_made_good_from_the_relay(tmp_path, relay, lost):
    _, anna, bo = await group_of(tmp_path, 2)
    await anna.add_history(12)
    await in_step(anna, bo)
    max(anna.archive.root.glob(lost), key=lambda path: path.stat().st_size).write_text("{")
    whole, anna = bo.everything(), await anna.restarted()
    await anna.sync()
    assert anna.everything()[:2] == whole[:2] and anna.everything()[2] >= whole[2]


@run
async def test_a_copied_data_folder_and_its_original_lose_nothing_of_each_others(tmp_path, relay):
    invitation, anna = await group_of(tmp_path, 1)
    copy = Device(shutil.copytree(anna.folder, tmp_path / "copy"), group_id=anna.group_id)
    for phone in (anna, copy, anna):
        await phone.new_game(deals=1)
        await phone.sync()
    await in_step(copy, anna)
    assert len(copy.archive.summaries()) == 3 and await joins_whole(tmp_path, invitation, anna)
