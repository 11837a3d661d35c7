"""Renaming a player, merging two who are one person, and taking back a merge or a spelling."""

from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from tusen_scorer.app.players import (
    check_merge,
    forget_spelling,
    games_of,
    known_players,
    merge_players,
    merged_with_games,
    rename_player,
    spellings_of,
    unmerge_player,
)
from tusen_scorer.game.players import Names, Player
from tusen_scorer.game.typed_text import clean_name, name_key
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.imports import totals_text
from tusen_scorer.ui.screens.common.game_cards import date_text
from tusen_scorer.ui.shell.routes import player_route
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, menu_row
from tusen_scorer.ui.widgets.dialogs import TextDialog, dialog
from tusen_scorer.ui.widgets.frame import card
from tusen_scorer.ui.widgets.text import muted, text

_GAMES_SHOWN = 3


class PlayerMenu:
    def __init__(self, ui: Session, player: Player) -> None:
        self._ui, self._player = ui, player

    def menu(self) -> ft.Control:
        ui, t = self._ui, self._ui.t
        name = TextDialog(ui, t("New name"), self._player.name, self._preview_rename)
        merge = t("For two spellings of one person")
        rows = [
            menu_row(ft.Icons.EDIT_OUTLINED, t("Rename"), ui.on(ui.open, name), t("In every game")),
            menu_row(ft.Icons.MERGE, t("Merge with another player"), ui.on(self._offer_others), merge),
        ]
        return dialog(ui, self._player.name, [*rows, *self._other_names()], spacing=2)

    def _other_names(self) -> list[ft.Control]:
        """The spellings that mean this player, and those who were merged in and have games of their own."""
        ui, t = self._ui, self._ui.t
        rows = [
            menu_row(
                ft.Icons.CLOSE,
                t("Forget the spelling {name}", name=spelling),
                ui.on(forget_spelling, ui.access, spelling),
            )
            for spelling in spellings_of(ui.access, self._player.id)
        ]
        rows += [
            menu_row(
                ft.Icons.CALL_SPLIT,
                t("Undo the merge with {name}", name=player.name),
                ui.on(self._preview_split, player, games),
                t.plural("{n} game", "{n} games", games),
            )
            for player, games in merged_with_games(ui.access, self._player.id)
        ]
        return rows

    def _preview_split(self, player: Player, games: int) -> None:
        ui, t = self._ui, self._ui.t
        title = t("Undo the merge with {name}", name=player.name)
        after = t.plural("{name} then has {n} game.", "{name} then has {n} games.", games, name=player.name)

        async def split() -> None:
            await unmerge_player(ui.access, player.id)
            ui.close()

        ui.open(lambda: dialog(ui, title, [text(after, 15), button(t("Undo the merge"), ui.on(split))]))

    def _others(self) -> list[Player]:
        return [player for player in known_players(self._ui.access) if player.id != self._player.id]

    def _preview_rename(self, typed: str) -> None:
        """Another player's name is taken as a wish to merge with that player."""
        ui, name = self._ui, clean_name(typed)
        if other := next((other for other in self._others() if name_key(other.name) == name_key(name)), None):
            self._preview_merge(other)
            return

        async def rename() -> None:
            await rename_player(ui.access, self._player.id, name)
            ui.close()

        self._preview(ui.t("Rename"), name, [], rename)

    def _offer_others(self) -> None:
        """Those who shared a game with the player are left out, since they are someone else."""
        ui, t = self._ui, self._ui.t
        met = {player.id for game in games_of(ui.access, self._player.id) for player in game.players}
        others = sorted(
            (player for player in self._others() if player.id not in met), key=lambda own: name_key(own.name)
        )

        def offer() -> ft.Control:
            names = [choice(player.name, False, ui.on(self._preview_merge, player)) for player in others]
            rule = muted(t("Two players who have sat in the same game cannot be merged."))
            ask = t("Choose the name to keep.") if others else t("There is nobody to merge with.")
            return dialog(ui, t("Merge with another player"), [text(ask), choices(names), rule])

        ui.open(offer)

    def _preview_merge(self, into: Player) -> None:
        ui, t = self._ui, self._ui.t
        check_merge(ui.access, self._player.id, into.id)
        games = sum(len(games_of(ui.access, player.id)) for player in (self._player, into))

        async def merge() -> None:
            await merge_players(ui.access, self._player.id, into.id)
            ui.go(player_route(into.id), replace=True)

        after = t.plural("{name} then has {n} game.", "{name} then has {n} games.", games, name=into.name)
        self._preview(t("Merge"), into.name, [after], merge)

    def _preview(self, action: str, name: str, outcome: list[str], do: Callable[[], Awaitable[None]]) -> None:
        ui, t = self._ui, self._ui.t
        games = games_of(ui.access, self._player.id)
        reach = t.plural("The name changes in {n} game.", "The name changes in {n} games.", len(games))

        def preview() -> ft.Control:
            body = [
                text(f"{self._player.name} → {name}", 18),
                text(reach, 15),
                *map(partial(self._as_renamed, name), games[:_GAMES_SHOWN]),
                *(text(line, 15) for line in outcome),
                button(action, ui.on(do)),
            ]
            return dialog(ui, action, body)

        ui.open(preview)

    def _as_renamed(self, name: str, game: Summary) -> ft.Control:
        names = [name if player.id == self._player.id else player.name for player in game.players]
        totals = totals_text(Names(names, Mode(game.mode)), game.result.totals)
        return card([muted(date_text(self._ui.t, game), 13), text(totals, 15)], 2)
