"""The question to a scorer whose entry another may have saved already."""

import flet as ft

from tusen_scorer.records.game import Game
from tusen_scorer.text.entries import entry_text
from tusen_scorer.ui.parts.buttons import button
from tusen_scorer.ui.parts.frame import card
from tusen_scorer.ui.parts.sheets import sheet
from tusen_scorer.ui.parts.text import muted, text
from tusen_scorer.ui.session import Handler, Session


def conflict_sheet(ui: Session, game: Game, meanwhile: bool, discard: Handler, save: Handler) -> ft.Control:
    """`meanwhile` says that the sheet changed after the entry was begun."""
    t = ui.t
    body: list[ft.Control] = []
    if meanwhile:
        body.append(text(t("The sheet was changed on another screen while you entered this deal.")))
    if game.entries:
        last = t("The last entry is now deal {number}:", number=len(game.entries))
        body.append(card([muted(last), text(entry_text(t, game.entries[-1], game.names))], 2))
    body += [
        button(t("It is the same deal: discard mine"), discard),
        button(t("It is another deal: save it too"), save, "outlined"),
    ]
    return sheet(ui, t("Is this deal already saved?"), body)
