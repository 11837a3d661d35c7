"""Joining a group and exchanging with it, against a real relay on loopback."""

import asyncio
import json
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count, cycle
from statistics import median

from tests.group.devices import Device, group_of
from tests.relays import Relay
from tusen_scorer.app.archives import take_in
from tusen_scorer.game.game import Game
from tusen_scorer.game.stamps import new_id
from tusen_scorer.hosts.example_games import example_games

from .figures import Figure

FEW, MANY = 100, 1000
_PHONES = 4
_GAMES_AN_EVENING = 5
_DEALS = 40
"""Saved and sent one at a time at the end, which is enough for small parcels to be packed several times."""


def group_figures(archives):
    with Relay() as relay, archives.scratch() as folder:
        return asyncio.run(_measure(folder, relay, 1 if archives.quick else 3))


async def _measure(folder, relay, rounds):
    figures, numbers = [], count()
    for how, grow in (("imported", _import_games), ("played", _play_games)):
        groups = {size: await grow(folder / f"{how}{size}", relay, size) for size in (FEW, MANY)}
        times, events = {FEW: [], MANY: []}, {}
        for _ in range(rounds):
            for size, (invitation, _) in groups.items():
                began = time.perf_counter()
                with relay.traffic() as (_, fetched):
                    joiner = await Device(folder / f"joiner{next(numbers)}").join(invitation)
                times[size].append(1000 * (time.perf_counter() - began))
                events[size] = len(fetched)
                assert len(joiner.archive.summaries()) >= size
        what = f"join {MANY:,} games that were {how}"
        figures.append(Figure(what, median(times[MANY]), median(times[FEW]), f"{FEW} games", 12))
        figures.append(Figure("  events fetched", events[MANY], 100, "the limit", 1, "events"))
    (idle_few, deal_few), (idle_many, deal_many) = [
        await _bytes(relay, phone) for _, phone in groups.values()
    ]
    return [
        *figures,
        Figure(f"fetched with nothing new, {MANY:,} games", idle_many, idle_few, f"{FEW} games", 1.1, "B"),
        Figure(f"sent for one deal, {MANY:,} games", deal_many, deal_few, f"{FEW} games", 1.1, "B"),
    ]


async def _import_games(folder, relay, size):
    """One phone has the whole history at once."""
    invitation, phone = await group_of(folder, 1, relays=[relay.address])
    await _store(phone, list(_games(size)))
    await phone.sync()
    return invitation, phone


async def _play_games(folder, relay, size):
    """Phones take turns to score an evening. Each game is sent when it ends, and the last deal by deal."""
    invitation, *phones = await group_of(folder, _PHONES, relays=[relay.address])
    for number, game in enumerate(_games(size)):
        await _store(phone := phones[number // _GAMES_AN_EVENING % _PHONES], [game])
        await phone.sync()
    for phone in phones:
        await _deal_by_deal(phone, _DEALS // _PHONES)
    return invitation, phone


async def _bytes(relay, phone):
    """What an exchange with nothing new fetches, and the median of what one sends after a deal."""
    await phone.sync()
    phone, start = await phone.restarted(), len(relay.delivered)
    await phone.sync()
    idle, sent = len(json.dumps(relay.delivered[start:])), []
    for _ in range(_DEALS // 10):
        sent += await _deal_by_deal(phone, 10, relay.received)
    return idle, median(sent)


async def _deal_by_deal(phone, deals, received=()):
    game, sizes = await phone.new_game(), []
    for _ in range(deals):
        start = len(received)
        await phone.deal(game)
        await phone.sync()
        sizes.append(len(json.dumps(received[start:])))
    return sizes


def _games(size):
    """Repeats a hundred games' deals under new ids and dates, since playing them all would take minutes."""
    first = datetime(2016, 1, 1, 19, tzinfo=UTC)
    for number, game in zip(range(size), cycle(list(example_games(FEW, first)))):
        started = first + timedelta(days=3 * number)
        times = ((started + timedelta(seconds=237 * deal + number % 50)).isoformat() for deal in count())
        entries = [replace(entry, id="", time=next(times)) for entry in game.entries]
        opening = Game(new_id(), game.players, game.table, game.details._replace(started=started.isoformat()))
        yield opening, entries


async def _store(phone, games):
    async with phone.access.writing() as archive:
        seated = [
            (replace(game, players=archive.roster.enrol(game.names)), entries) for game, entries in games
        ]
        await take_in(phone.access, [game.with_entries(entries, archive.device) for game, entries in seated])
