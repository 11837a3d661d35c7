"""Changing or inserting an entry anywhere in a game, on the same pad."""

from dataclasses import replace

import flet as ft

from tusen_scorer.app import corrections
from tusen_scorer.game.game import Game
from tusen_scorer.game.log import corrected
from tusen_scorer.pad.draft import Kind, fresh_draft
from tusen_scorer.pad.keys import NewEntry
from tusen_scorer.pad.pad import Pad
from tusen_scorer.pad.preview import draft_of
from tusen_scorer.scoring.entries import Entry, Played
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.drawing import Action, arranged, drawing_context, measures_of, top_bar
from tusen_scorer.ui.table.pad_screen import PadScreen
from tusen_scorer.ui.table.sheet import SheetLines, scrolling_sheet
from tusen_scorer.ui.table.totals import totals
from tusen_scorer.ui.widgets.buttons import choice, choices
from tusen_scorer.ui.widgets.dialogs import dialog

from .confirm import ConfirmScreen


class CorrectionScreen(PadScreen):
    """It shows the game as it stood before that entry."""

    as_written = True

    def __init__(self, ui: Session, game: Game, index: int, inserts: bool) -> None:
        super().__init__(ui)
        self.game, self._index, self._inserts = game, index, inserts
        replay = game.replay()
        self._lines = SheetLines(replay.rows[:index], corrected(game))
        draft = (
            fresh_draft(game.table, game.revision)
            if inserts
            else draft_of(game.entries[index], game.revision)
        )
        if inserts or not isinstance(game.entries[index], Played):
            draft = replace(draft, said=ui.device.preferences.pad == "said")
        self.set_pad(Pad(game.table, replay.position_before(index)._replace(winners=()), draft))

    @property
    def save_caption(self) -> str:
        return self.t.within("a key that shows what a correction would do", "Check")

    def load(self) -> None:
        corrections.check_standing(self.game, self.ui.access.game(self.game.id), self._index)

    def clear(self) -> None:
        self.ui.close()
        self.press(NewEntry("deal"))

    def cancel(self) -> None:
        self.ui.back()

    async def save(self, entry: Entry) -> None:
        propose = corrections.inserting if self._inserts else corrections.changing
        change = propose(self.game, self._index, entry)
        if change.before == change.after:
            self.ui.tell(self.t("Nothing is changed yet. Tap what was wrong."))
        else:
            self.ui.push(ConfirmScreen(self.ui, self.game, change))

    def view(self) -> ft.Control:
        ui, t, number = self.ui, self.t, self._index + 1
        measures = measures_of(ui.viewport, with_pad=True)
        drawing = drawing_context(ui, self.game, measures.sheet_width)._replace(order=self.pad.position.order)
        title = (
            t("Insert deal {number}", number=number)
            if self._inserts
            else t("Correct deal {number}", number=number)
        )
        actions: list[Action] = [(ft.Icons.SWAP_HORIZ, t("Kind of entry"), self._open_kinds)]
        head = [
            top_bar(ui, drawing, title, self.pad.dealer, self.open_dealers, actions),
            totals(ui, drawing, self.pad.position, measures.total_size, None),
        ]
        keys = self.keys(drawing._replace(width=measures.pad_width), measures.key_height)
        return arranged(
            measures,
            head,
            scrolling_sheet(ui, drawing, self._lines, self.preview.row, ui.viewport.height),
            keys,
        )

    def _open_kinds(self) -> None:
        ui, t = self.ui, self.t
        kinds: dict[Kind, str] = {
            "deal": t("Played deal"),
            "redeal": t("Redeal"),
            "adjustment": t("Adjustment"),
        }
        now = "deal" if self.pad.draft.kind == "write_off" else self.pad.draft.kind

        def choose(kind: Kind) -> None:
            ui.close()
            if kind != now:
                self.press(NewEntry(kind))

        ui.open(
            lambda: dialog(
                ui,
                t("Kind of entry"),
                [choices([choice(words, kind == now, ui.on(choose, kind)) for kind, words in kinds.items()])],
            )
        )
