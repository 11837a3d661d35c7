"""Which screen an address opens. A screen's module is imported when first needed, for a quick start."""

from __future__ import annotations

import re
from importlib import import_module
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote

if TYPE_CHECKING:
    from .screen import Screen
    from .session import Session

_SCREENS = {
    "/": "screens.games:GamesScreen",
    "/new": "screens.new_game:NewGameScreen",
    "/settings": "screens.settings:SettingsScreen",
    "/rules": "screens.reference:ReferenceScreen",
    "/import": "screens.importing:ImportScreen",
    "/stats": "screens.stats:StatsScreen",
    "/player/*": "screens.player:PlayerScreen",
    "/game/*": "game.screen:GameScreen",
    "/game/*/log": "screens.log:LogScreen",
    "/game/*/needs": "screens.standing:NeedsScreen",
    "/game/*/what-if": "screens.what_if:WhatIfScreen",
    "/game/*/summary": "screens.summary:SummaryScreen",
    "/game/*/share": "screens.share:ShareScreen",
    "/game/*/rules": "screens.reference:ReferenceScreen",
    "/game/*/rules/*": "screens.reference:ReferenceScreen",
}


def game_route(game_id: str, *further: str) -> str:
    return "/".join(["/game", quote(game_id, safe=""), *further])


def player_route(player_id: str) -> str:
    return f"/player/{quote(player_id, safe='')}"


def screen_at(ui: Session, route: str) -> Screen | None:
    """The screen, made with the session and what each `*` stands for."""
    for pattern, place in _SCREENS.items():
        if found := re.fullmatch(pattern.replace("*", "([^/]+)"), route):
            module, name = place.split(":")
            screen: Screen = getattr(import_module(f"{__package__}.{module}"), name)(
                ui, *map(unquote, found.groups())
            )
            screen.route = route
            return screen
    return None
