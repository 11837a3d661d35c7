"""The base of the screens with the pad on them: it passes taps and typed keys to an editor, in order."""

import asyncio
import time
from typing import NamedTuple

import flet as ft

from tusen_scorer.game.change import Change
from tusen_scorer.game.game import Game
from tusen_scorer.pad import keys
from tusen_scorer.pad.editor import Editor
from tusen_scorer.pad.faces import SAVE_SLOT, Faces, Slot, Words, area_of, key_at, key_faces_of, layout_of
from tusen_scorer.pad.keys import Edit, PadKey
from tusen_scorer.pad.pad import Pad
from tusen_scorer.pad.preview import entry_to_save
from tusen_scorer.pad.status import status_of, tiles_of
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import cause_text
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import DOUBLE_TAP_SECONDS, Notice, Session
from tusen_scorer.ui.widgets.dialogs import TextDialog

from .card_dialogs import RecountDialog, talon_dialog
from .drawing import DrawingContext, drawing_context
from .keypad import Keys, pad_view
from .pad_dialogs import outcome_dialog

_LEAST_NAME = 11


class _Bounce(NamedTuple):
    """Where a tap has just changed the keys, and until when another tap there counts as a double tap."""

    area: set[Slot]
    until: float


class PadScreen(Screen):
    """A subclass gives it an `editor`, which owns all that is on the pad, and says what `save` does."""

    editor: Editor

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self.turn = asyncio.Lock()
        """Held through each tap, so that one made during a Save waits for it."""
        self._layouts: dict[str, Faces] = {}
        """The keys of each layout as it was last shown, which stay built out of sight."""
        self._drawn: Pad | None = None
        """The pad that the present layout's keys were made for."""
        self._bounce = _Bounce(set(), 0)
        self._refused: Notice | None = None
        self._talon_asked = ""

    @property
    def game(self) -> Game:
        return self.editor.game

    @property
    def pad(self) -> Pad:
        return self.editor.pad

    @property
    def words(self) -> Words:
        draft = self.pad.draft
        return Words(self.t, self.game.names, made_before=draft.made)

    async def save(self, entry: Entry) -> None:
        raise NotImplementedError

    async def answer(self, made: bool) -> None:
        """Made or Failed."""
        await self._save_draft(made)

    def cancel(self) -> None:
        """The Cancel key of an adjustment or a redeal."""
        self.editor.clear()

    def edit(self, key: Edit) -> None:
        """Change the draft by one key, or raise the `Refusal` that says why not."""
        self.editor.press(key)

    def changed_here(self, change: Change) -> None:
        """Called when this page comes back from confirming a change to the game."""

    def keys(self, drawing: DrawingContext, key_height: float) -> ft.Control:
        pad, preview, words, layout = self.pad, self.editor.preview, self.words, layout_of(self.pad)
        self._layouts[layout], self._drawn = key_faces_of(words, pad, preview), pad
        short = words._replace(names=drawing.short(_LEAST_NAME, drawing.width * 0.3))
        status = status_of(short, pad, preview, self.editor.keyboard.typed_bid)
        tiles = tiles_of(self.t, words.names, pad, preview)
        dim = layout == "bids" and pad.draft.player is None
        measures = Keys(drawing, key_height, self._tap, ripples=not self.ui.page.web)
        return pad_view(measures, status, tiles, self._layouts, layout, dim)

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None:
        if not self.ui.focus.takes(event.key) or event.ctrl or event.meta or event.alt:
            return
        typed_at, enter = time.monotonic(), event.key.endswith("Enter")
        async with self.turn:
            if not (enter and self._bounces({SAVE_SLOT}, typed_at)):
                draft = self.pad.draft.id
                await self.ui.run(self._type, event.key)
                self._note_bounce({SAVE_SLOT} if enter and self.pad.draft.id != draft else set(), typed_at)

    async def _tap(self, slot: Slot) -> None:
        """A tap gets its meaning from the draft as it is by now, which may be ahead of what is drawn."""
        tapped_at = time.monotonic()
        async with self.turn:
            pad, before = self.pad, self._page
            is_drawn = pad is self._drawn
            faces = (
                self._layouts[layout_of(pad)]
                if is_drawn
                else key_faces_of(self.words, pad, self.editor.preview)
            )
            area = area_of(faces, slot)
            if self.ui.screen is self and not self._bounces(area, tapped_at):
                self.editor.keyboard.reset()
                await self.ui.run(self._press_at, faces, slot)
                self._note_bounce(set() if self._page == before else area, tapped_at)

    async def _press_at(self, faces: Faces, slot: Slot) -> None:
        if self.ui.notice is self._refused:
            self.ui.dismiss()
        try:
            await self._do(key_at(self.pad, self.editor.preview, faces, slot))
        except Refusal as refusal:
            self._refuse(refusal)

    async def _type(self, name: str) -> None:
        """A refusal stays in view while more is typed, since the typist may not be looking."""
        editor, keyboard = self.editor, self.editor.keyboard
        wanted: list[PadKey] | None = None
        try:
            while (wanted := keyboard.keys(name, self.pad, editor.preview.row is not None)) is None:
                await self._do(keyboard.ended_bid())
            for key in wanted:
                if _saves(key) and keyboard.missed_key:
                    keyboard.missed_key = False
                    raise Refusal("pad_look_first")
                await self._do(key)
        except Refusal as refusal:
            keyboard.missed_key |= not name.endswith("Enter") and not any(map(_saves, wanted or ()))
            self._refuse(refusal)
        else:
            keyboard.missed_key &= name != "Backspace"

    async def _do(self, key: PadKey) -> None:
        ui, pad = self.ui, self.pad
        match key:
            case keys.Save():
                await self._save_draft(None)
            case keys.SaveAs(made):
                await self.answer(made)
            case keys.Recount():
                first = pad.defenders[0] if pad.draft.cursor is None else pad.draft.cursor
                ui.open(RecountDialog(ui, self._dialog_context(), pad.playing, first, self.edit))
            case keys.AskTalon():
                self._ask_talon(then_save=False)
            case keys.AskNote():
                ui.open(TextDialog(ui, self.t("Note"), pad.draft.note, self._keep_note, lines=4))
            case keys.Outcome():
                ui.open(lambda: outcome_dialog(ui, self.pad, self._do, self._clear))
            case keys.Cancel():
                self.cancel()
            case _:
                self.edit(key)

    async def _save_draft(self, made: bool | None) -> None:
        entry, draft = entry_to_save(self.pad, self.editor.preview, made), self.pad.draft
        if self.pad.takes_talon and not (draft.talon or draft.time or self._talon_asked == draft.id):
            self._ask_talon(then_save=True)
        else:
            await self.save(entry)

    def _clear(self) -> None:
        self.ui.close()
        self._talon_asked = ""
        self.editor.clear()

    def _keep_note(self, note: str) -> None:
        self.edit(keys.Note(note))

    def _ask_talon(self, then_save: bool) -> None:
        async def answered(talon: tuple[str, ...]) -> None:
            self.ui.close()
            self.edit(keys.Talon(talon))
            self._talon_asked = self.pad.draft.id
            if then_save:
                async with self.turn:
                    await self._save_draft(None)

        self.ui.open(talon_dialog(self.ui, self._dialog_context(), self.pad.draft.talon, answered))

    def _refuse(self, refusal: Refusal) -> None:
        self.ui.tell(cause_text(self.t, refusal), trouble=not refusal.code.startswith("pad_"))
        self._refused = self.ui.notice

    def _bounces(self, area: set[Slot], at: float) -> bool:
        """A double tap on a bid, or more taps on a slow Save, must not land on the key that comes next."""
        return at < self._bounce.until and bool(area & self._bounce.area)

    def _note_bounce(self, area: set[Slot], at: float) -> None:
        self._bounce = _Bounce(area, max(at + DOUBLE_TAP_SECONDS, time.monotonic()))

    @property
    def _page(self) -> object:
        """A value that changes whenever other keys come under the finger."""
        return layout_of(self.pad), self.pad.draft.id

    def _dialog_context(self) -> DrawingContext:
        return drawing_context(self.ui, self.game, self.ui.viewport.width)


def scorer_id(ui: Session) -> str:
    """Whose draft this page keeps: the device's own where several keep score, and otherwise the game's."""
    return ui.device.preferences.scorer_id if ui.host.sharing else ""


def _saves(key: PadKey) -> bool:
    return isinstance(key, keys.Save | keys.SaveAs)
