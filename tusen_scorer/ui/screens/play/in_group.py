"""A game in a group: one phone keeps its score, and the others watch until one of them takes over."""

from typing import NamedTuple

import flet as ft

from tusen_scorer.game.game import Game
from tusen_scorer.text.groups import StatusLine
from tusen_scorer.ui.screens.common.group_status import group_status
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.bands import contract_text
from tusen_scorer.ui.table.drawing import DrawingContext
from tusen_scorer.ui.widgets.frame import column


class InGroup(NamedTuple):
    """What the game screen shows of the group. All of it is empty in the phone's own archive."""

    status: StatusLine | None = None
    is_watching: bool = False
    scorer: str = ""
    """Whose phone keeps the score, if that is known."""
    playing: str = ""
    """The bid on that phone's pad."""


def in_group(ui: Session, game: Game, status: StatusLine | None = None) -> InGroup:
    """How the game stands in the group now. A `status` that is given is kept as it is."""
    if (member := ui.member) is None:
        return InGroup()
    scorer, status = member.scorer_of(game), status or group_status(ui)
    if scorer and scorer.is_this:
        return InGroup(status)
    contract = member.contract_in(game)
    playing = contract_text(ui.t, contract, game.names) if contract else ""
    return InGroup(status, True, scorer.name if scorer else "", playing)


def take_over_panel(ui: Session, drawing: DrawingContext, game_id: str, scorer: str) -> ft.Control:
    t = ui.t

    async def take_over() -> None:
        if member := ui.member:
            await member.take_over(game_id)

    who = drawing.words(
        t("{name} keeps the score", name=scorer), 14, theme.MUTED, text_align=ft.TextAlign.CENTER
    )
    key = drawing.button(t("Keep the score on this phone"), ui.on(take_over), drawing.width - 16)
    return ft.Container(column([who, key] if scorer else [key], 6), padding=8)
