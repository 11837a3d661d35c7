"""Which screen an address opens. A screen's module is imported when first needed, for a quick start."""

import re
from importlib import import_module
from typing import Any
from urllib.parse import quote, unquote

HOME = "/"
STANDINGS = "/stats"
GROUP = "/group"

_SCREENS = {
    "/": "history.home:HomeScreen",
    "/games": "history.all_games:AllGamesScreen",
    "/new": "setup.new_game:NewGameScreen",
    "/settings": "setup.settings:SettingsScreen",
    "/install": "install:InstallScreen",
    "/rules": "setup.reference:ReferenceScreen",
    "/import": "importing.import_and_backup:ImportAndBackupScreen",
    "/stats": "statistics.standings:StandingsScreen",
    "/tables": "setup.rounds:RoundsScreen",
    "/old-game": "importing.old_games:OldGameScreen",
    "/paste": "importing.paste:PasteScreen",
    "/link/*": "importing.link:LinkScreen",
    "/group": "groups.tab:GroupScreen",
    "/group/new": "groups.joining:NewGroupScreen",
    "/group/join": "groups.joining:PasteInvitationScreen",
    "/group/invite": "groups.joining:InviteScreen",
    "/join/*": "groups.joining:JoinScreen",
    "/guest/*": "groups.guests:GuestScreen",
    "/game/*/guests": "groups.guests:GuestLinkScreen",
    "/player/*": "statistics.player:PlayerScreen",
    "/game/*": "play.game:GameScreen",
    "/game/*/log": "disputes.log:LogScreen",
    "/game/*/what-if": "disputes.what_if:WhatIfScreen",
    "/game/*/summary": "history.summary:SummaryScreen",
    "/game/*/share": "sharing.share:ShareScreen",
    "/game/*/live": "sharing.live:LiveScreen",
    "/game/*/table": "play.table_view:TableScreen",
    "/game/*/totals": "disputes.last_word:TotalsScreen",
    "/game/*/end": "disputes.last_word:EndGameScreen",
    "/game/*/paper": "disputes.last_word:PaperScreen",
    "/game/*/change-rules": "disputes.what_if:ChangeRulesScreen",
    "/game/*/seats": "seating.seats:SeatsScreen",
    "/game/*/next": "setup.play_again:PlayAgainScreen",
    "/game/*/evening": "statistics.evening:EveningScreen",
    "/game/*/versions": "disputes.versions:VersionsScreen",
    "/game/*/send": "sharing.send:SendScreen",
    "/game/*/rules": "setup.reference:ReferenceScreen",
    "/game/*/rules/*": "setup.reference:ReferenceScreen",
}


def game_route(game_id: str, *further: str) -> str:
    return "/".join(["/game", quote(game_id, safe=""), *further])


def player_route(player_id: str) -> str:
    return f"/player/{quote(player_id, safe='')}"


def screen_at(ui: object, route: str) -> Any:
    """The screen at this address, made with the session and what each `*` stands for, or else None."""
    for pattern, place in _SCREENS.items():
        if found := re.fullmatch(pattern.replace("*", "([^/]+)"), route):
            module, name = place.split(":")
            screen = getattr(import_module(f"tusen_scorer.ui.screens.{module}"), name)(
                ui, *map(unquote, found.groups())
            )
            screen.route = route
            return screen
    return None
