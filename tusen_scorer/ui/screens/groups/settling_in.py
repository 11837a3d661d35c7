"""The two questions after starting or joining a group: whose phone this is, and which games to bring."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import flet as ft

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.archives import copy_games
from tusen_scorer.app.contest import choose_phone_owner, phone_owner
from tusen_scorer.app.games import summaries
from tusen_scorer.app.players import known_players
from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import clean_name, name_key
from tusen_scorer.stats.summary import Summary
from tusen_scorer.ui.screens.common.game_cards import Pages
from tusen_scorer.ui.screens.importing.job import Job
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices
from tusen_scorer.ui.widgets.dialogs import TextDialog, dialog
from tusen_scorer.ui.widgets.text import text

_NAMES_AT_A_TIME = 24

Next = Callable[[], object]


def ask_whose_phone(ui: Session, then: Next = lambda: None) -> None:
    """Ask which of the group's players has this phone. In a group with none yet, the name is typed."""
    t, players, pages = ui.t, known_players(ui.access), Pages(_NAMES_AT_A_TIME)

    async def choose(player: Player) -> None:
        await choose_phone_owner(ui.access, player)
        ui.close()
        then()

    async def typed(name: str) -> None:
        known = (player for player in players if name_key(player.name) == name_key(name))
        await choose(next(known, Player("", clean_name(name))))

    def question() -> ft.Control:
        me = phone_owner(ui.access)
        names = [choice(player.name, player == me, ui.on(choose, player)) for player in pages.of(players)]
        other = button(t("Someone else"), ui.on(ui.open, by_typing), "plain")
        return dialog(ui, t("Which one are you?"), [choices(names), *pages.more(ui, players), other])

    by_typing = TextDialog(ui, t("Your name"), "", typed)
    ui.open(question if players else by_typing)


def games_to_bring(ui: Session) -> list[Summary]:
    """The phone's own games that the group does not have."""
    has = ui.access.archive.stamps()
    return [game for game in summaries(_own(ui)) if game.entries and game.id not in has]


def offer_to_bring_games(ui: Session, then: Next = lambda: None) -> None:
    """Offer to copy the phone's own games into the group: all, or those that only its players were in."""
    if not (games := games_to_bring(ui)):
        then()
        return
    t, job, group = ui.t, Job(ui), ui.access.shared
    members = {name_key(player.name) for player in known_players(ui.access)}
    among_members = [game for game in games if members.issuperset(map(name_key, game.names))]

    async def bring(chosen: Sequence[Summary]) -> None:
        with job.running(t("Copying the games…")):
            await copy_games(_own(ui), [game.id for game in chosen], group, job.progress)
        ui.close()
        then()

    def offer() -> ft.Control:
        some = len(among_members)
        label = t("Only those of the group's players: {count}", count=some)
        body = [
            text(t("Every member gets the games that you copy in, with their notes, for good.")),
            *([button(label, ui.on(bring, among_members), "outlined")] if 0 < some < len(games) else []),
            button(
                t.plural("Copy {n} game", "Copy all {n} games", len(games)), ui.on(bring, games), "outlined"
            ),
            button(t("Not now"), ui.on(bring, []), "plain"),
        ]
        return dialog(ui, t("Bring your earlier games?"), [job.view()] if job.name else body)

    ui.open(offer)


def _own(ui: Session) -> ArchiveAccess:
    return replace(ui.access, shared=ui.access.shared.own)
