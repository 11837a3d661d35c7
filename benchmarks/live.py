"""Keeping score in a group, in the offline app, with a real relay on loopback."""

import asyncio
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from statistics import mean

from playwright.sync_api import sync_playwright

from tests.browser.offline import HAS_SNAPSHOT, Device, StaticHost
from tests.group.devices import group_of
from tests.relays import Relay
from tusen_scorer.app.archives import copy_games, take_in
from tusen_scorer.game.stamps import new_id, now
from tusen_scorer.hosts.offline.site import site_files, write_site

from .archives import running_game
from .figures import Figure
from .pages import STOPWATCH, timed_tap
from .taps import KEYS, QUICK_ROUNDS, ROUNDS, WARM_UP, save_key

_HISTORY, _EVENING = 100, 20


def live_scoring(archives):
    """A watcher's browser would take the scorer's two cores, so it is opened only when it is measured."""
    with ExitStack() as running:
        relay, folder = running.enter_context(Relay()), running.enter_context(archives.scratch())
        invitation, own, game_id = asyncio.run(_group_and_copy(folder, relay))
        write_site(folder / "site", site_files)
        host, playwright = StaticHost(folder / "site"), running.enter_context(sync_playwright())
        running.callback(host.stop)

        def at_the_game(name=None):
            """A phone that has joined as this player, or else has the same games as its own."""
            device = Device(playwright, folder / f"profile-{name}", has_touch=True)
            running.callback(device.context.close)
            device.context.add_init_script(path=STOPWATCH)
            if name is None:
                device.plant(host.url, own)
            phone = device.tab().open(f"{host.url}/{invitation if name else ''}")
            if name:
                phone.tap("Join", name)
                phone.sees("All is sent")
            phone.until(HAS_SNAPSHOT)
            phone.page.goto(f"{host.url}/#/game/{game_id}")
            return phone.reload()

        rounds = QUICK_ROUNDS if archives.quick else ROUNDS
        scorer, alone = at_the_game("Anna"), at_the_game()
        scorer.tap("Keep the score on this phone")
        times = _taps_by_turns([scorer, alone], rounds)
        alone.page.close()
        watcher = at_the_game("Björn")
        shown = [_until_watcher_sees(scorer, watcher) for _ in range(WARM_UP + rounds)][WARM_UP:]
    for what in ("a key", "Save"):
        own_games = mean(times[alone, what]), "the phone's own games"
        yield Figure(f"offline, in a group: {what}", mean(times[scorer, what]), *own_games, 1.1)
    saving = mean(times[scorer, "Save"]), "the scorer's Save"
    yield Figure("a saved deal shows on another phone", mean(shown), *saving, 5)


async def _group_and_copy(folder, relay):
    """A group's invitation, a data folder with the same games and no group, and the running game's id."""
    invitation, founder, other = await group_of(folder, 2, relays=[relay.address])
    await founder.add_history(_HISTORY)
    async with founder.access.writing() as archive:
        game = running_game(_EVENING)
        players, details = archive.roster.enrol(game.names), game.details._replace(started=now())
        await take_in(founder.access, [game := replace(game, id=new_id(), players=players, details=details)])
    await founder.sync()
    await copy_games(founder.access, list(founder.archive.stamps()), other.own)
    await other.groups.leave(other.shared)
    return f"#{invitation}", other.folder, game.id


def _taps_by_turns(phones, rounds):
    """A turn is Save and then the next deal's keys, so that those come while the deal is being sent."""
    times = defaultdict(list)
    for phone in phones:
        _keys(phone)
    for number in range(-WARM_UP, rounds):
        if number == 0:
            times.clear()
        for phone in phones:
            times[phone, "Save"].append(timed_tap(phone, "Save", _total_to_come(phone)))
            times[phone, "a key"] += _keys(phone)
    return times


def _until_watcher_sees(scorer, watcher):
    """Both browsers read the machine's one clock."""
    shows = _total_to_come(scorer)
    watcher.sees("Anna plays 100")
    watcher.page.evaluate("pattern => stopwatch.watch(pattern)", f"^{shows}")
    timed_tap(scorer, "Save", shows)
    taken = watcher.page.evaluate("stopwatch.seen") - scorer.page.evaluate("stopwatch.tapped")
    _keys(scorer)
    return taken


def _keys(phone):
    return [timed_tap(phone, label, shows) for label, shows in KEYS["cards"].values()]


def _total_to_come(phone):
    return f"Anna: {save_key(phone)[1]}(,|$)"
