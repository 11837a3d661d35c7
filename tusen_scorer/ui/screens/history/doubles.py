"""Asking whether two games in the archive are one, where they were typed in or came from a group."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.app.importing.doubles import Double, answer_double
from tusen_scorer.app.importing.same_game import brief_of
from tusen_scorer.game.import_plan import Brief
from tusen_scorer.text.imports import title_and_date
from tusen_scorer.ui.screens.common.game_cards import scoreline
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.figures import CARD_INSET
from tusen_scorer.ui.widgets.frame import column, content_width
from tusen_scorer.ui.widgets.text import muted

_DIALOG_INSET = 48


def doubles_notice(ui: Session, doubles: Sequence[Double]) -> list[ft.Control]:
    """One line that leads to the first of these open questions, or nothing if there is none."""
    if not doubles:
        return []
    words = ui.t.plural("{n} game may be counted twice", "{n} games may be counted twice", len(doubles))
    return [button(words, ui.on(ask_about, ui, doubles[0]), "outlined", ft.Icons.HELP_OUTLINE)]


def ask_about(ui: Session, double: Double) -> None:
    """Open the question. The game that does not count goes among the deleted."""
    t = ui.t

    async def answer(keep: str | None) -> None:
        await answer_double(ui.access, double, keep)
        ui.close()

    def question() -> ft.Control:
        return dialog(
            ui,
            t("Is this the same game?"),
            [
                game_in_brief(ui, "1", brief_of(double.first), _DIALOG_INSET),
                game_in_brief(ui, "2", brief_of(double.second), _DIALOG_INSET),
                button(t("Yes, keep number {number}", number=1), ui.on(answer, double.first.id), "outlined"),
                button(t("Yes, keep number {number}", number=2), ui.on(answer, double.second.id), "outlined"),
                button(t("No, another game"), ui.on(answer, None), "outlined"),
            ],
        )

    ui.open(question)


def game_in_brief(ui: Session, label: str, game: Brief, inset: int = 0) -> ft.Control:
    """One of two games that are being compared: its day and length, over its totals."""
    t, width = ui.t, content_width(ui) - CARD_INSET - inset
    deals = t.plural("{n} deal", "{n} deals", game.deals) if game.deals else ""
    caption = " · ".join(filter(None, [label, title_and_date(t, game.details, t("No date")), deals]))
    totals = scoreline(game.names, game.totals, game.winners, width, ui.viewport.text_scale, 18)
    return column([muted(caption, 13), totals], 2)
