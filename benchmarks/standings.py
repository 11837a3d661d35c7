"""The Standings tab and a player's page, worked out and laid out, at ten times the games."""

import asyncio
from functools import partial

from tests.ui.unseen import UnseenPhone
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.players import known_players
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.stats.search import ALL_TIME
from tusen_scorer.ui.screens.statistics.player import PlayerScreen
from tusen_scorer.ui.screens.statistics.standings import StandingsScreen

from .archives import MANY
from .figures import Figure, by_turns, timed


def standings(archives):
    return asyncio.run(_measured([archives.of(MANY), archives.of(MANY // 10)]))


async def _measured(paths):
    phones = [await UnseenPhone(ArchiveAccess(open_shared_archive(path))).open() for path in paths]

    def player_page(ui, period):
        anna = next(player for player in known_players(ui.access) if player.name == "Anna")
        return PlayerScreen(ui, anna.id, period)

    def show(make, ui):
        screen = make(ui, ALL_TIME)
        screen.load()
        screen.view()

    return [
        Figure(
            f"{what}, {MANY:,} games",
            *by_turns(7, *(partial(timed, show, make, phone.ui) for phone in phones)),
            "1,000 games",
            12,
        )
        for what, make in (("the standings", StandingsScreen), ("a player's page", player_page))
    ]
