"""A group's screens on several phones, with a real relay between them."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from tests.group.devices import Device
from tests.stats.games import result
from tests.ui.past import labels, stored
from tests.ui.table import ANNA_MAKES_120, BJORN_FAILS_100, Phone
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.games import summaries
from tusen_scorer.ui.shell.host import Host

SITE = "http://127.0.0.1/tusen/"
NAMES = ("Anna", "Björn", "Celina")


@pytest.fixture(autouse=True)
def passing_time(table, monkeypatch):
    """The exchange needs time to pass by itself. A tap still moves the clock on, past any double tap."""
    monkeypatch.setattr(time, "monotonic", lambda: time.perf_counter() + table.clock.now)


class GroupPhone(Phone):
    async def sees(self, *words):
        deadline = time.monotonic() + 30
        while not self.says(*words):
            assert time.monotonic() < deadline, f"No {words} among {self.words()}"
            await asyncio.sleep(0.02)
        await self.wait()

    async def go(self, route):
        await self.ui.run(self.ui.go, route)
        await self.wait()

    async def fill_in(self, words):
        await self.send(self.fields()[-1], "change", words)

    async def start_group(self, name="Thursday club"):
        """Start one as Anna, and give the route of its invitation."""
        await self.tap("Group", "Start a group")
        await self.fill_in(name)
        await self.tap("Start the group")
        if self.says("Bring your earlier games?"):
            return None
        await self.fill_in("Anna")
        await self.tap("Save")
        return self.invitation

    @property
    def invitation(self):
        return self.ui.member.invitation(SITE).partition("#")[2]

    async def start_game(self):
        await self.ui.run(self.ui.play, await self.device.new_game(NAMES))
        await self.wait()

    @property
    def device(self):
        self._device.group_id = self.ui.access.archive.group_id
        return self._device


@asynccontextmanager
async def phones(table, folder):
    opened = []

    async def phone(route="/", games=(), again=None):
        device = again._device if again else Device(folder / f"phone{len(opened)}", live=True)
        await stored(ArchiveAccess(device.own), *games)
        host = Host(in_browser_storage=True, site=SITE, groups=device.groups)
        new = GroupPhone(ArchiveAccess(device.own), route=route, host=host, storage=again and again.storage)
        new.clock, new._device = table.clock, device
        opened.append(new)
        await new.open()
        await new.wait()
        return new

    try:
        yield phone
    finally:
        for one in opened:
            await one.close()
            await one._device.groups.close()


async def joined(phone, invitation, *answers):
    new = await phone(invitation)
    await new.sees("Thursday club")
    await new.tap("Join", *answers)
    return new


async def test_a_member_watches_the_bid_and_the_deal_and_then_takes_over(table, relay, tmp_path):
    async with phones(table, tmp_path) as phone:
        anna = await phone()
        invitation = await anna.start_group()
        assert anna.says("Send this link off the phone")
        await anna.start_game()
        await anna.sees("All is sent")
        await anna.device.sync()
        bjorn = await joined(phone, invitation, "Björn")
        assert "/join/" not in bjorn.address
        await bjorn.tap(next(label for label, _ in bjorn.buttons() if "Anna 0" in label))
        await bjorn.sees("Keep the score on this phone")
        await anna.tap(*ANNA_MAKES_120[:3])
        await bjorn.sees("Anna plays 120 · ♥ Anna", "Anna keeps the score")
        await anna.tap(*ANNA_MAKES_120[3:], "Save")
        await bjorn.sees("Anna: 120")
        assert not labels(bjorn, "Undo", "Bid ") and not bjorn.says("Anna plays 120 ·")

        await bjorn.tap("Keep the score on this phone", *BJORN_FAILS_100, "Save")
        await anna.sees("Björn keeps the score", "Björn: −75")
        assert not labels(anna, "Undo", "Bid ")
        await anna.go("/group")
        await anna.sees("Björn. Has everything", "All is sent")
        assert not anna.says("No other phone has these games")


async def test_nothing_is_sent_before_a_group_or_a_link_is_asked_for(table, relay, tmp_path):
    async with phones(table, tmp_path) as phone:
        anna = await phone()
        await anna.tap("Group", "Start a group")
        assert anna.says("leave this phone encrypted")
        await anna.start_game()
        await anna.tap(*ANNA_MAKES_120, "Save", "Menu", "Share", "A link for guests")
        await asyncio.sleep(0.2)
        assert anna.says("Make the link") and relay.received == []


async def test_the_line_says_what_waits_and_since_when_until_it_is_sent(table, relay, tmp_path):
    async with phones(table, tmp_path) as phone:
        anna = await phone()
        await anna.start_group()
        await anna.start_game()
        await anna.sees("All is sent")
        relay.stop()
        await anna.tap(*ANNA_MAKES_120, "Save", *BJORN_FAILS_100, "Save")
        await anna.sees("2 changes waiting since")
        await anna.go("/")
        assert anna.says("2 changes waiting since")
        await anna.go("/group")
        assert anna.says("cannot be reached")
        relay.start()
        await anna.sees("All is sent")


async def test_earlier_games_are_brought_and_the_phones_own_stay_apart(table, relay, tmp_path):
    games = [result("Anna Bo", 1000, 0, title="ours"), result("Anna Eva", 1000, 5, title="private")]
    async with phones(table, tmp_path) as phone:
        anna = await phone(games=games[:1])
        await anna.start_group()
        await anna.tap("Copy 1 game", "Anna")
        await anna.device.sync()
        own = [result("Bo Anna", 1000, 300, title="his", started="2026-02-01"), games[1]]
        bo = await phone(anna.invitation, own)
        await bo.sees("Thursday club", "1 game")
        await bo.tap("Join", "Bo", "Only those of the group's players: 1")
        await anna.go("/")
        await anna.sees("2 games")
        assert {game.id for game in summaries(anna.ui.access)} == {"ours", "his"}

        await bo.tap("Thursday club", "My own games")
        assert {game.id for game in summaries(bo.ui.access)} == {"private", "his"}
        await bo.go("/game/private/summary")
        await bo.tap("Edit the game", "Move the game to", "Thursday club")
        await anna.sees("3 games")
        await bo.close()
        assert (await phone(again=bo)).ui.access.archive.name == "Thursday club"


async def test_a_renewed_invitation_shuts_out_the_old_until_the_new_is_opened(table, relay, tmp_path):
    async with phones(table, tmp_path) as phone:
        anna = await phone()
        old = await anna.start_group()
        await anna.start_game()
        await anna.device.sync()
        bjorn = await joined(phone, old, "Björn")
        await anna.go("/group")
        await anna.tap("Menu", "Make a new invitation", "Make a new invitation")
        await anna.device.sync()
        await bjorn.sees("Ask for the group's new invitation")
        await (await phone(old)).sees("has been renewed")
        await bjorn.tap("Group", "Open the new invitation")
        await bjorn.fill_in(f"Here it is: {SITE}#{anna.invitation} See you!")
        await bjorn.tap("Open it")
        await bjorn.sees("1 game")
        await bjorn.tap("Join")
        await bjorn.sees("All is sent")

        await bjorn.tap("Group", "Menu", "Leave the group", "Leave the group")
        assert bjorn.says("on this device alone") and len(summaries(bjorn.ui.access)) == 1


async def test_a_cut_invitation_says_so_and_stores_nothing(table, relay, tmp_path):
    async with phones(table, tmp_path) as phone:
        other = await phone((await (await phone()).start_group())[:-3])
        await other.sees("cut short or altered")
        assert other.device.groups.archives.groups() == []


async def test_a_guest_follows_the_table_until_it_is_stopped_and_stores_nothing(table, relay, tmp_path):
    async with phones(table, tmp_path) as phone:
        anna = await phone()
        await anna.start_game()
        await anna.tap("Menu", "Share", "A link for guests", "Make the link")
        link = anna.ui.screen._link.link
        guest = await phone("/paste")
        await guest.fill_in(link)
        await guest.tap("Open it")
        await guest.sees("Live", "Deal 1")
        await anna.tap("Back", "Back", *ANNA_MAKES_120[:2])
        await guest.sees("Anna plays 120")
        await anna.tap(*ANNA_MAKES_120[2:], "Save")
        await guest.sees("Anna: 120", "Deal 2")
        await guest.tap("Deal 1")
        assert not labels(guest, "Correct")
        await guest.tap("Back")
        await anna.tap("Menu", "Share", "A link for guests", "Stop showing the table")
        await guest.sees("no longer shown", "Anna: 120")
        watching = guest.ui.screen._guest
        await guest.tap("Back")
        assert not watching.is_running and summaries(guest.ui.access) == []


async def test_a_first_win_offers_a_group_or_a_backup_and_then_rests(table, relay, tmp_path):
    async with phones(table, tmp_path) as phone:
        anna = await phone("/game/won", [result("Anna Bo", 1000, 0, title="won")])
        assert labels(anna, "Start a", "Send a") == ["Start a group", "Send a backup"]
        await anna.tap("Not now")
        assert not (await phone("/game/won", again=anna)).says("Start a group")
