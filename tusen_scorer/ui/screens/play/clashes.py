"""The questions that arise when two scorers enter, undo or end the same game at once."""

import flet as ft

from tusen_scorer.app.scorekeeper import Clash
from tusen_scorer.game.game import Game
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.text.entries import entry_text, row_title
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import card
from tusen_scorer.ui.widgets.text import muted, text


def clash_dialog(ui: Session, game: Game, clash: Clash, discard: Handler, save: Handler) -> ft.Control:
    """Shows the other scorer's entry beside this one, and asks whether to save this one too."""
    t = ui.t
    if clash.undone:
        body = [
            _entry_card(ui, game, t("Undone on another screen"), clash.other),
            button(t("Save mine as deal {number}", number=len(game.entries) + 1), save),
            button(t("Discard mine"), discard, "outlined"),
        ]
        return dialog(ui, t("A deal was undone"), body)
    body = [
        _entry_card(
            ui, game, f"{_title(ui, game, clash.other)} · {t('Saved on another screen')}", clash.other
        ),
        _entry_card(ui, game, t("Mine"), clash.entry),
        button(t("It is the same deal: discard mine"), discard),
        button(t("It is another deal: save it too"), save, "outlined"),
    ]
    return dialog(ui, t("Is this deal already saved?"), body, 8)


def second_undo_dialog(ui: Session, game: Game, undone: Entry, undo: Handler) -> ft.Control:
    """Two people who both reach for Undo mean one deal, and not two."""
    t = ui.t
    body = [
        _entry_card(ui, game, t("Undone on another screen"), undone),
        *_last_entry(ui, game),
        button(t("That was enough"), ui.on(ui.close)),
        button(t("Undo this one too"), undo, "outlined"),
    ]
    return dialog(ui, t("A deal was undone"), body, 8)


def won_elsewhere_dialog(ui: Session, game: Game) -> ft.Control:
    """It covers the result's buttons, which have just come where this scorer was about to tap."""
    t = ui.t
    told = text(t("The game ended on another screen while you entered this deal. Yours is not saved."))
    return dialog(
        ui, t("Game over"), [told, *_last_entry(ui, game), button(t("Show the result"), ui.on(ui.close))]
    )


def _title(ui: Session, game: Game, entry: Entry) -> str:
    index = game.index_of(entry.id)
    return row_title(ui.t, entry, (len(game.entries) if index is None else index) + 1)


def _last_entry(ui: Session, game: Game) -> list[ft.Control]:
    title = ui.t("The last entry is now deal {number}:", number=len(game.entries))
    return [_entry_card(ui, game, title, entry) for entry in game.entries[-1:]]


def _entry_card(ui: Session, game: Game, title: str, entry: Entry) -> ft.Control:
    return card([muted(title), text(entry_text(ui.t, entry, game.names))], 2)
