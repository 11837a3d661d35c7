"""One game with phones around it, storage that can be slow or fail, and a clock that moves only when told."""

import asyncio

from tests.examples import NAMES
from tests.scoring import shorthand
from tests.ui.unseen import UnseenPhone
from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.games import start_game
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.scoring.refusal import Refusal

ANNA_MAKES_120 = ("Anna", "Bid 120", "Hearts", *"2337")
BJORN_FAILS_100 = ("Björn", "Bid 100", *"4040")


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


class Table:
    def __init__(self, data_dir, clock):
        self.clock, self.full = clock, False
        self._phones = []
        """Flet holds a session only weakly."""
        self.flushing = asyncio.Event()
        """Clear it to hold every write up."""
        self.flushing.set()
        self.access = ArchiveAccess(SharedArchive(open_shared_archive(data_dir).archive, self._flush))

    @property
    def game(self):
        return self.access.game(self.id)

    @property
    def bids(self):
        return [getattr(entry, "bid", None) for entry in self.game.entries]

    async def start(self, *entries, storage=None, **setup):
        """Begin a game with these entries, and give the scorer's phone."""
        seated = shorthand.table(**setup)
        game = await start_game(self.access, NAMES[: seated.mode.seats], seated)
        async with self.access.writing() as archive:
            archive.games.write(game.with_entries(entries))
        self.id = game.id
        return await self.phone(storage=storage)

    async def phone(self, route="/", watching=False, **device):
        access = ArchiveAccess(self.access.shared, self.id if watching else None)
        phone = Phone(access, route=route, **device)
        phone.clock = self.clock
        self._phones.append(phone)
        await phone.open()
        await phone.wait()
        return phone

    async def restarted(self, phone):
        await phone.close()
        return await self.phone(storage=phone.storage)

    async def _flush(self):
        await self.flushing.wait()
        if self.full:
            raise Refusal("storage_full")


class Phone(UnseenPhone):
    async def wait(self, seconds=1):
        self.clock.now += seconds
        await self.settle()
        await self.settle()

    async def tap(self, *labels):
        """At an easy pace."""
        for label in labels:
            await super().tap(label)
            await self.wait()

    def touch(self, label):
        """One tap, which is not waited for."""
        return asyncio.create_task(self.send(self.button(label)))

    async def type(self, *keys, ctrl=False):
        for key in keys:
            event = {"key": key, "shift": False, "ctrl": ctrl, "alt": False, "meta": False}
            await self.send(self.page, "keyboard_event", event)
        await self.wait()

    async def browse_to(self, route):
        """As the browser reports a move, be it the app's own or by the Back button."""
        self.page.route = route
        await self.send(self.page, "route_change", {"route": route})
        await self.wait()

    @property
    def address(self):
        return self.asked("push_route")[-1].args["route"]

    def says(self, *words):
        said = "\n".join(self.words())
        return all(each in said for each in words)
