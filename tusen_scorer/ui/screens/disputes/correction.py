"""Correcting or inserting a deal anywhere in a game, on the same pad, with what would follow in view."""

from dataclasses import replace
from typing import NamedTuple

import flet as ft

from tusen_scorer.app import corrections
from tusen_scorer.game.change import Change
from tusen_scorer.game.game import Game
from tusen_scorer.pad import keys
from tusen_scorer.pad.draft import Kind, fresh_draft
from tusen_scorer.pad.editor import Editor
from tusen_scorer.pad.faces import Words
from tusen_scorer.pad.pad import Pad
from tusen_scorer.pad.preview import draft_of, entry_to_save
from tusen_scorer.scoring.compare import Comparison
from tusen_scorer.scoring.entries import Entry, Played
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.changes import cautions, differences
from tusen_scorer.text.names import isolated_names
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.bands import notice_band, status_line
from tusen_scorer.ui.table.drawing import (
    Action,
    Colors,
    DrawingContext,
    arranged,
    drawing_context,
    measures_of,
    top_bar,
)
from tusen_scorer.ui.table.pad_dialogs import dealer_choices
from tusen_scorer.ui.table.pad_screen import PadScreen
from tusen_scorer.ui.table.sheet import preview_row, sheet_row
from tusen_scorer.ui.table.totals import changing_totals
from tusen_scorer.ui.widgets.buttons import choice, choices
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import column, warning
from tusen_scorer.ui.widgets.text import heading

from .confirm import ConfirmScreen, consequences, deal_on_pad, store_change, warnings_of

_TALL_ENOUGH = 600
"""In a lower window, the caption over the earlier row would push the new one half out of sight."""


class _Outcome(NamedTuple):
    change: Change
    comparison: Comparison


class CorrectionScreen(PadScreen):
    """The screen is its own preview: the row before and after, and the totals that the game would end on.

    It corrects the entry at `index`, or with `inserts` puts a new one there. Given a `side`, the pad opens
    on that side's number.
    """

    def __init__(
        self, ui: Session, game: Game, index: int, inserts: bool = False, side: int | None = None
    ) -> None:
        super().__init__(ui)
        self._index, self._replay = index, game.replay()
        self._before = None if inserts else self._replay.rows[index]
        entry = self._before.entry if self._before else None
        draft = draft_of(entry, game.revision) if entry else fresh_draft(game.table, game.revision)
        if not isinstance(entry, Played):
            draft = replace(draft, said=ui.device.preferences.pad == "said")
        position = self._replay.position_before(index)._replace(winners=())
        self.editor = Editor(game, Pad(game.table, position, draft), as_written=True)
        if side is not None:
            self.editor.press(keys.Tile(side))

    @property
    def words(self) -> Words:
        return Words(self.t, self.game.names, True, self._before.made if self._before else None)

    def load(self) -> None:
        """The preview includes deals that are saved meanwhile."""
        game = self.ui.access.game(self.game.id)
        corrections.check_standing(self.game, game, self._index)
        self.editor.game, self._replay = game, game.replay(self._replay)
        self._colors, self._in_hand = Colors.of(self.ui, game), deal_on_pad(self.ui, game)

    def cancel(self) -> None:
        self.ui.back()

    async def answer(self, made: bool) -> None:
        entry = entry_to_save(self.pad, self.editor.preview, made)
        if isinstance(entry, Played):
            self.edit(keys.Made(entry.made))

    async def save(self, entry: Entry) -> None:
        change = self._change(entry)
        if change.before == change.after:
            self.ui.tell(self.t("Nothing is changed yet. Tap what was wrong."))
        else:
            await store_change(self.ui, self.game, change)

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None:
        if event.key == "Z" and (event.ctrl or event.meta):
            await self.ui.run(self.editor.take_back)
        else:
            await super().on_keyboard(event)

    def _change(self, entry: Entry) -> Change:
        propose = corrections.changing if self._before else corrections.inserting
        return propose(self.game, self._index, entry)

    def _outcome(self) -> _Outcome | Refusal | None:
        """What Save would do, or why it cannot. None while the entry is unfinished or as it was."""
        if (row := self.editor.preview.row) is None:
            return None
        try:
            change = self._change(row.entry)
            return (
                None
                if change.before == change.after
                else _Outcome(change, corrections.preview(self.game, change))
            )
        except Refusal as refusal:
            return refusal

    def view(self) -> ft.Control:
        ui, t, number, outcome = self.ui, self.t, self._index + 1, self._outcome()
        measures = measures_of(ui.viewport, with_pad=True)
        drawing = drawing_context(ui, self.game, measures.sheet_width, self._colors, self.pad.position.order)
        title = (
            t("Correct deal {number}", number=number)
            if self._before
            else t("Insert deal {number}", number=number)
        )
        undo: Action = (ft.Icons.UNDO, t("Undo"), self.editor.take_back if self.editor.has_taps else None)
        now = self._replay.position
        after = outcome.comparison.after.position if isinstance(outcome, _Outcome) else now
        head = [
            top_bar(ui, drawing, title, self.pad.dealer, self._open_title, [undo]),
            changing_totals(drawing, now, after),
        ]
        notice = ui.screen_notice
        summary = self._summary(drawing, outcome) if isinstance(outcome, _Outcome) and not notice else None
        pad = self.keys(drawing._replace(width=measures.pad_width), measures.key_height)
        return arranged(
            measures, head, self._paper(drawing, outcome), summary or notice_band(ui, drawing, notice), pad
        )

    def _paper(self, drawing: DrawingContext, outcome: _Outcome | Refusal | None) -> ft.Control:
        """The row as it was and as it would be, and under them all that would follow."""
        t, parts = self.t, list[ft.Control]()
        if self._before:
            caption = ft.Container(drawing.line(t("Before"), 12), padding=ft.Padding.only(left=8))
            parts += [caption] if self.ui.viewport.height >= _TALL_ENOUGH else []
            parts.append(sheet_row(self.ui, drawing, self._before, False, None))
        follows: list[ft.Control] = []
        if isinstance(outcome, Refusal):
            follows = [warning(self.ui.error_text(outcome))]
        elif outcome:
            parts.append(preview_row(drawing, self.editor.preview.row))
            follows = [
                *map(warning, warnings_of(t, self.game, *outcome, self._in_hand)),
                *consequences(t, isolated_names(self.game), outcome.comparison),
            ]
        return column(
            [*parts, ft.Container(column(follows), padding=8)], 0, tight=False, scroll=ft.ScrollMode.AUTO
        )

    def _summary(self, drawing: DrawingContext, outcome: _Outcome) -> ft.Control:
        """One line that is always in view. It leads to the whole preview, where a reason can be given."""
        t, names = self.t, isolated_names(self.game)
        follows = [
            *differences(t, names, outcome.comparison),
            *warnings_of(t, self.game, *outcome, self._in_hand),
            *cautions(t, names, outcome.comparison),
        ]
        words = " · ".join(follows) or t("Details, or give a reason")
        return status_line(
            drawing, words, self.ui.on(self._open_preview, outcome.change), warns=bool(follows)
        )

    def _open_preview(self, change: Change) -> None:
        self.ui.push(ConfirmScreen(self.ui, self.game, change))

    def _open_title(self) -> None:
        self.ui.open(self._title_dialog)

    def _title_dialog(self) -> ft.Control:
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
                self.edit(keys.NewEntry(kind))

        chips = choices([choice(words, kind == now, ui.on(choose, kind)) for kind, words in kinds.items()])
        body = [
            *dealer_choices(ui, self.game.names, self.pad, self.edit),
            heading(t("Kind of entry"), 16),
            chips,
        ]
        return dialog(ui, t("This deal"), body)
