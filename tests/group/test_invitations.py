"""Joining, renewing, leaving and coming back."""

import pytest

from tests.group.devices import Device, group_of, in_step, run
from tests.relays import Relay
from tusen_scorer.app.archives import take_in
from tusen_scorer.group.links import Invitation
from tusen_scorer.scoring.refusal import Refusal


async def refusal_of(job):
    with pytest.raises(Refusal) as refused:
        await job
    return refused.value.code


@run
async def test_a_wrong_or_cut_invitation_stores_and_writes_nothing(tmp_path, relay):
    invitation, _ = await group_of(tmp_path, 1)
    bo = Device(tmp_path / "bo")
    with relay.traffic() as (sent, _):
        assert await refusal_of(bo.join(Invitation.new().link())) == "group_not_found"
        assert await refusal_of(bo.join(invitation[:-5])) == "invitation_damaged"
        relay.stop()
        assert await refusal_of(bo.join(invitation)) == "relay_unreachable"
        relay.start()
    assert sent == [] and not bo.folder.exists()


@run
async def test_a_hanging_relay_does_not_hold_a_join_up(tmp_path, relay):
    with Relay() as bad:
        invitation, anna = await group_of(tmp_path, 1, relays=[bad.address, relay.address])
        await anna.new_game(deals=2)
        await anna.sync()
        bad.hangs = True
        bo = await Device(tmp_path / "bo", live=True).join(invitation)
        assert bo.everything() == anna.everything() and bo.member.relays[bad.address] is None
        await bo.groups.close()


@run
async def test_opening_the_invitation_twice_changes_nothing(tmp_path, relay):
    invitation, anna, bo = await group_of(tmp_path, 2)
    await anna.new_game(deals=1)
    await in_step(anna, bo)
    with relay.traffic() as (sent, _):
        await bo.join(invitation)
    assert sent == [] and len(bo.groups.archives.groups()) == 1


@pytest.mark.parametrize("moves", [False, True])
@run
async def test_renewing_shuts_the_old_invitation_out_and_members_keep_what_was_unsent(tmp_path, relay, moves):
    old, anna, bo, gone = await group_of(tmp_path, 3)
    gone = await gone.restarted(live=True)
    unsent = await bo.new_game(deals=2)
    with Relay() as other:
        new = (await anna.groups.renew(anna.shared, [other.address] if moves else None)).invitation()
        later = await anna.new_game(deals=1)
        await anna.sync()
        assert (await gone.until_state("renewed")).cause.code == "invitation_renewed"
        with relay.traffic() as (sent, _):
            assert await bo.failure() == "invitation_renewed"
        assert sent == [] and bo.status.waiting >= 2
        assert await refusal_of(Device(tmp_path / "late").join(old)) == "invitation_renewed"

        await bo.join(new)
        await in_step(bo, anna)
        assert len(anna.entries(unsent)) == 2 and bo.has(later)
        assert await refusal_of(bo.join(old)) == ("invitation_renewed" if moves else "invitation_replaced")
        gone = await gone.restarted()
        assert await gone.failure() == "invitation_renewed"
        assert not gone.has(later) and not gone.has(unsent)
        assert bool(other.stored()) == moves


@run
async def test_a_relay_that_forgot_the_renewal_is_told_again(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2)
    await anna.groups.renew(anna.shared)
    await anna.sync()
    relay.empty()
    await (await anna.restarted()).sync()
    assert await bo.failure() == "invitation_renewed"


@run
async def test_a_member_who_missed_two_renewals_can_still_follow(tmp_path, relay):
    _, anna, bo = await group_of(tmp_path, 2)
    for _ in range(2):
        newest = (await anna.groups.renew(anna.shared)).invitation()
        await anna.sync()
    await bo.join(newest)
    await in_step(anna, bo)


@run
async def test_someone_who_was_shut_out_cannot_invite_a_member_back_to_them(tmp_path, relay):
    _, anna, gone = await group_of(tmp_path, 2)
    await anna.groups.renew(anna.shared)
    later = await anna.new_game(deals=1)
    await anna.sync()
    for _ in range(3):
        lure = (await gone.groups.renew(gone.shared)).invitation()
    await gone.sync()
    assert await refusal_of(anna.join(lure)) == "invitation_unrelated"
    await gone.sync()
    assert not gone.has(later)


@run
async def test_leaving_sends_the_rest_keeps_the_games_and_forgets_the_secret(tmp_path, relay):
    invitation, anna, bo = await group_of(tmp_path, 2, live=True)
    game = await bo.new_game(deals=2)
    await bo.groups.leave(bo.shared)
    await anna.until(lambda: anna.entries(game) == bo.entries(game))
    assert bo.member is None
    stored = b"".join(path.read_bytes() for path in bo.folder.rglob("*") if path.is_file())
    assert invitation[8:28].encode() not in stored

    await bo.deal(game)
    await anna.sync()
    assert len(anna.entries(game)) == 2
    await bo.join(invitation)
    await anna.until(lambda: len(anna.entries(game)) == 3)


@run
async def test_a_restored_archive_is_rejoined_without_sending_its_history_again(tmp_path, relay):
    invitation, anna = await group_of(tmp_path, 1)
    history = await anna.add_history(40)
    await anna.sync()
    restored = Device(tmp_path / "restored", group_id=anna.group_id)
    await restored.groups.archives.create("Thursday club", anna.group_id, joining=True)
    await take_in(restored.access, [anna.archive.game(game) for game in history], anna.archive.facts.all())
    own = await restored.new_game(deals=1)
    with relay.traffic() as (sent, _):
        await restored.join(invitation)
    assert sum(len(event["content"]) for event in sent) < 5000
    await in_step(anna, restored)
    assert anna.has(own)


@run
async def test_a_running_app_follows_what_commands_do_to_its_folder(tmp_path, relay):
    invitation, anna = await group_of(tmp_path, 1, live=True)
    served, command = Device(tmp_path / "home", live=True), Device(tmp_path / "home")
    await command.join(invitation)
    game = await command.new_game(deals=1)
    await anna.until(lambda: anna.entries(game))

    served.group_id = command.group_id
    await command.groups.renew(command.shared)
    await command.sync()
    later = await served.new_game(deals=1)
    await served.until(lambda: served.member.membership.invitation == command.member.membership.invitation)
    await served.until_state("sent")
    await anna.until_state("renewed")
    assert not anna.has(later)
