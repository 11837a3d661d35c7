"""Devices with real archives, for tests that exchange through a real relay."""

import asyncio
import functools
import random
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tusen_scorer.app import games, play
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.archives import take_in
from tusen_scorer.game.stamps import new_id
from tusen_scorer.group.groups import Groups
from tusen_scorer.group.network import Timing
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.hosts.example_games import example_entry, example_games
from tusen_scorer.hosts.group_network import ComputerNetwork
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

QUICK = Timing(answer=20, retry=0.02, longest_retry=0.2, idle=0.1, after_key=0.05, after_save=0)
NAMES = ("Annabella", "Björnulf", "Celestina")
_LONGEST_WAIT = 60


class Device:
    """A phone or a computer with one group. With `live=False` it exchanges only when it is told to."""

    def __init__(self, folder, timing=QUICK, live=False, group_id=""):
        self.folder, self.timing, self.group_id = folder, timing, group_id
        self.own = open_shared_archive(folder)
        self.groups = Groups(self.own, ComputerNetwork(), timing=timing)
        self.dice = random.Random(folder.name)
        if live:
            self.groups.keep_in_step()

    async def restarted(self, live=False, **timing):
        await self.groups.close()
        return Device(self.folder, replace(self.timing, **timing), live, self.group_id)

    @property
    def shared(self):
        return self.groups.archives.open(self.group_id)

    @property
    def archive(self):
        return self.shared.archive

    @property
    def access(self):
        return ArchiveAccess(self.shared)

    @property
    def member(self):
        return self.groups.member(self.shared)

    @property
    def status(self):
        return self.member.status

    async def start(self, name="Thursday club", relays=None):
        """Make a group that a relay knows, and give its invitation."""
        member = await self.groups.start(name, relays)
        self.group_id = member.id
        await member.exchange()
        return member.invitation()

    async def join(self, invitation, progress=None):
        self.group_id = (await self.groups.join(invitation, progress)).id
        return self

    async def sync(self):
        await self.member.exchange()

    async def failure(self):
        """The code of the refusal that an exchange ends in."""
        with pytest.raises(Refusal) as refused:
            await self.sync()
        return refused.value.code

    async def new_game(self, names=NAMES, deals=0):
        game = await games.start_game(self.access, names, Table(Mode.THREE, Rules()))
        for _ in range(deals):
            await self.deal(game.id)
        return game.id

    async def deal(self, game_id):
        """Save one more deal, unless the game is won. Gives its id."""
        game = self.archive.game(game_id)
        if (position := game.replay().position).winners:
            return None
        entry = replace(example_entry(self.dice, game.table, position, [0] * 4), id=new_id())
        await play.save_entry(self.access, game_id, entry, game.revision)
        return entry.id

    async def add_history(self, count):
        """Store finished games, the oldest first, and give their ids."""
        async with self.access.writing() as archive:
            played = [replace(game, players=archive.roster.enrol(game.names)) for game in _history(count)]
            await take_in(self.access, played)
        return [game.id for game in played]

    def entries(self, game_id):
        return [entry.id for entry in self.archive.game(game_id).entries] if self.has(game_id) else None

    def has(self, game_id):
        return self.archive.games.has(game_id)

    def everything(self):
        """All that members must agree on."""
        archive = self.archive
        logs = {game: {change.id for change in archive.games.read(game).changes} for game in archive.stamps()}
        listed = {game.id: (game.names, game.totals, game.details) for game in archive.summaries()}
        return logs, listed, {fact.id for fact in archive.facts.all() if fact.counter}

    async def until(self, condition):
        """Wait for the news that makes `condition` true."""
        news = asyncio.Event()
        stops = [self.groups.listen(news.set), self.shared.listen(news.set)]
        try:
            async with asyncio.timeout(_LONGEST_WAIT):
                while not condition():
                    news.clear()
                    await news.wait()
        finally:
            for stop in stops:
                stop()

    async def until_state(self, state):
        await self.until(lambda: self.status.state == state)
        return self.status


@functools.cache
def _history(count):
    return list(example_games(count, datetime(2026, 1, 1, tzinfo=UTC)))


def clock(ahead):
    return replace(QUICK, now=lambda: time.time() + ahead)


def run(test):
    """Run an `async def` test."""

    @functools.wraps(test)
    def running(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return running


async def group_of(folder, count, live=False, relays=None):
    """The invitation, and that many members."""
    first, *others = [Device(folder / f"phone{number}", live=live) for number in range(count)]
    invitation = await first.start(relays=relays)
    return invitation, first, *[await other.join(invitation) for other in others]


async def in_step(*devices):
    """Exchange in turn until all have everything, and check that they agree."""
    for device in (*devices, *devices):
        await device.sync()
    assert all(device.everything() == devices[0].everything() for device in devices)
    assert {device.status.state for device in devices} == {"sent"}
