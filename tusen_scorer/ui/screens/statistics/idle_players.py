"""The players who have no games, as a card from which they can be removed."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.app import tidying
from tusen_scorer.records.player import Player
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import icon_button
from tusen_scorer.ui.widgets.frame import card
from tusen_scorer.ui.widgets.text import heading, text


def idle_players_card(ui: Session, players: Sequence[Player]) -> list[ft.Control]:
    """The `players_without_games`, each with a button that removes them. Nothing if there are none."""
    t = ui.t

    async def remove(player: Player) -> None:
        await tidying.remove_player(ui.access, player.id)
        ui.tell(t("{name} is no longer offered.", name=player.name))

    def row(player: Player) -> ft.Control:
        label = t("Remove {name}", name=player.name)
        bin_button = icon_button(ft.Icons.DELETE_OUTLINE, label, ui.on(remove, player), theme.RED)
        return ft.Row([text(player.name, expand=True), bin_button])

    return [card([heading(t("Players with no games")), *map(row, players)], 0)] if players else []
