"""All of a device's groups and guests' links: starting, joining and leaving them, and keeping them in step.

The rest of the package is imported only once there is a group or a link, and until then nothing is sent.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from tusen_scorer.app.access import SharedArchive
from tusen_scorer.app.archives import Archives
from tusen_scorer.app.listeners import Listener, Listeners
from tusen_scorer.app.pacing import Progress
from tusen_scorer.archive.archive import GROUPS
from tusen_scorer.game.stamps import new_id
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import LONGEST_BREAK

from .network import Courtesy, Network, Surroundings, Timing

if TYPE_CHECKING:
    from .guests import Broadcast, Guest
    from .invitations import Preview
    from .member import Member
    from .membership import Membership


class Groups:
    """There is one in a process. A command calls `Member.exchange`; an app calls `keep_in_step` once.

    `has_neighbours` says whether other processes may use the data folder, which is then watched.
    """

    def __init__(
        self,
        shared: SharedArchive,
        network: Network,
        has_neighbours: bool = True,
        timing: Timing | None = None,
    ) -> None:
        timing = timing or Timing()
        self.archives = Archives(shared)
        self._around = Surroundings(network, timing, Courtesy(timing))
        self._has_neighbours = has_neighbours
        self._members: dict[str, Member] = {}
        self._broadcasts: list[Broadcast] = []
        self._guests: list[Guest] = []
        self._listeners = Listeners()
        self._task: asyncio.Future[None] | None = None
        self._links_folder = self.archives.own.archive.root / "guests"

    def keep_in_step(self) -> None:
        """Keep every group and guest's link going from now on. It needs a running event loop."""
        self._task = self._task or asyncio.ensure_future(self._run())

    async def close(self) -> None:
        if task := self._task:
            self._task = None
            task.cancel()
        for errands in (*self._members.values(), *self._broadcasts, *self._guests):
            with suppress(Refusal):
                await errands.stop()

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` when a status, a phone, a bid or a guest's game changes. The result stops that."""
        return self._listeners.add(listener)

    def tapped(self) -> None:
        """Call it on every key. The exchange then does nothing until the keys rest, or a deal is saved."""
        self._around.courtesy.tapped()
        for errands in (*self._members.values(), *self._broadcasts):
            errands.stir()

    def recheck(self) -> None:
        """Try every relay now, as when the phone wakes or the network returns."""
        for errands in (*self._members.values(), *self._broadcasts, *self._guests):
            errands.recheck()

    def member(self, shared: SharedArchive) -> Member | None:
        """None for the device's own archive, and for a group that was left or restored from a backup."""
        group_id = shared.archive.group_id
        if group_id not in self._members and group_id in self._joined_ids():
            from .membership import Membership

            if membership := Membership.read(shared.archive):
                self._enter(shared, membership)
        return self._members.get(group_id)

    def members(self) -> list[Member]:
        """In the order of the groups' names, without any whose membership cannot be read."""
        found = []
        for shared in self.archives.groups() if self._joined_ids() else ():
            with suppress(Refusal):
                found.append(self.member(shared))
        return list(filter(None, found))

    async def start(self, name: str, relays: Iterable[str] | None = None, site: str = "") -> Member:
        """Make an empty group. It does not wait for a relay."""
        from .links import Invitation
        from .membership import Membership

        membership = Membership(Invitation.new(relays), self._around.timing.now(), site=site)
        return await self._become(await self.archives.create(name), membership)

    async def preview(self, link: str) -> Preview:
        """The group that an invitation leads to. Nothing is stored, and nothing is written to a relay."""
        from .invitations import Preview, look_up
        from .links import Invitation

        invitation, members = Invitation.read(link), self.members()
        for member in members:
            known = member.membership
            if invitation.secret in (old.secret for old in known.retired):
                raise Refusal("invitation_replaced", value=member.name)
            if invitation == known.invitation and member.status.state != "renewed":
                return Preview(member.id, member.name, member.progress[1], known.generation, known.proof)
        preview = await look_up(invitation, self._around)
        for member in members:
            if member.id == preview.id and invitation != member.membership.invitation:
                await member.check_successor(invitation, preview)
        return preview

    async def join(self, link: str, progress: Progress | None = None, site: str = "") -> Member:
        """Join a group and fetch its games, the newest first. An archive of it that is here already is kept.

        If the relays fail halfway, this device is a member all the same, and `status` says what is missing.
        """
        from .links import Invitation
        from .membership import Membership

        preview, invitation = await self.preview(link), Invitation.read(link)
        shared, member = await self.archives.create(preview.name, preview.id, joining=True), None
        membership = Membership(
            invitation, self._around.timing.now(), preview.generation, preview.proof, site
        )
        with suppress(Refusal):
            member = self.member(shared)
        if member is None:
            member = await self._become(shared, membership)
        elif member.membership.invitation != invitation:
            member = await self._become(shared, membership.after(member.membership))
        await member.fetch(progress)
        return member

    async def renew(self, shared: SharedArchive, relays: Iterable[str] | None = None) -> Member:
        """Make a new invitation, by default with the same relays. Nothing later reaches the old one.

        An archive that is on this device alone becomes a group again, which its earlier members can join.
        """
        from .links import Invitation
        from .membership import Membership

        member, now = self.member(shared), self._around.timing.now()
        if member is None:
            return await self._become(shared, Membership(Invitation.new(relays), now, generation=int(now)))
        known = member.membership
        invitation = Invitation.new(known.invitation.relays if relays is None else relays)
        await member.exchange_briefly()
        generation, proof = max(known.generation + 1, int(now)), known.invitation.vouch_for(invitation)
        return await self._become(shared, Membership(invitation, now, generation, proof).after(known))

    async def leave(self, shared: SharedArchive) -> None:
        """Keep the group's archive on this device alone, and forget its secret."""
        from .membership import membership_file

        with suppress(Refusal):
            if member := self.member(shared):
                await member.say_goodbye()
        async with shared.writing() as archive:
            archive.files.remove(membership_file(archive))
        await self._retire(shared.archive.group_id)
        self._listeners.tell()

    def broadcast_of(self, shared: SharedArchive, game_id: str) -> Broadcast | None:
        """The guest's link of the table that plays or played this game, while it lasts."""
        tables = (one for one in self._broadcasts if one.shared is shared and game_id in one.table.games)
        return next((broadcast for broadcast in tables if not broadcast.has_ended), None)

    async def broadcast(self, shared: SharedArchive, game_id: str) -> Broadcast:
        """Show a game's table to guests, or give the link that does already. It does not wait for a relay."""
        from .guests import Broadcast, SharedTable
        from .links import Invitation

        if broadcast := self.broadcast_of(shared, game_id):
            return broadcast
        until, path = int(self._around.timing.now()) + LONGEST_BREAK, self._links_folder / f"{new_id()}.json"
        table = SharedTable(
            Invitation.new(), shared.archive.group_id, (shared.archive.game(game_id).id,), until
        )
        async with self.archives.own.writing(quietly=True) as archive:
            table.write(archive, path)
        self._broadcasts.append(
            broadcast := Broadcast(shared, table, path, self._around, self._listeners.tell)
        )
        broadcast.start()
        return broadcast

    def watch(self, link: str) -> Guest:
        """Follow the table of a guest's link, until the guest is stopped."""
        from .guests import Guest
        from .links import GuestLink

        guest = Guest(GuestLink.read(link), self._around, self._listeners.tell)
        guest.start()
        self._guests = [*(other for other in self._guests if other.is_running), guest]
        return guest

    async def _run(self) -> None:
        self._resume_broadcasts()
        for member in self.members():
            member.start()
        while self._has_neighbours:
            await asyncio.sleep(self._around.timing.idle)
            for group_id, member in list(self._members.items()):
                with suppress(Refusal):
                    if not member.membership.is_stored_in(member.shared.archive):
                        await self._retire(group_id)
                        self._listeners.tell()
            if self._joined_ids() - self._members.keys():
                self.members()

    def _resume_broadcasts(self) -> None:
        for path in set(self._links_folder.glob("*.json")) - {known.path for known in self._broadcasts}:
            from .guests import Broadcast, SharedTable

            with suppress(Refusal):
                if table := SharedTable.read(path):
                    shared = self.archives.open(table.group)
                    self._broadcasts.append(
                        Broadcast(shared, table, path, self._around, self._listeners.tell)
                    )
                    self._broadcasts[-1].start()

    def _joined_ids(self) -> set[str]:
        return {
            path.parent.name for path in (self.archives.own.archive.root / GROUPS).glob("*/membership.json")
        }

    async def _become(self, shared: SharedArchive, membership: Membership) -> Member:
        from .ledger import Ledger

        await self._retire(shared.archive.group_id)
        ledger = Ledger(shared)
        ledger.start_afresh()
        await ledger.save()
        async with shared.writing() as archive:
            membership.write(archive)
        # A screen that was told of the write may have asked for the member already.
        await self._retire(shared.archive.group_id)
        member = self._enter(shared, membership)
        self._listeners.tell()
        return member

    def _enter(self, shared: SharedArchive, membership: Membership) -> Member:
        from .member import Member

        member = Member(shared, membership, self._around, self._listeners.tell, self._has_neighbours)
        self._members[member.id] = member
        if self._task:
            member.start()
        return member

    async def _retire(self, group_id: str) -> None:
        if member := self._members.get(group_id):
            try:
                await member.stop()
            finally:
                self._members.pop(group_id, None)
