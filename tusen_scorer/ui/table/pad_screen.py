"""A screen with the entry pad on it. It takes taps and typed keys in order, and says why if it cannot."""

import asyncio
import time
from typing import NamedTuple

import flet as ft

from tusen_scorer.game.game import Game
from tusen_scorer.pad import keys
from tusen_scorer.pad.faces import (
    OUTCOME,
    PLAYERS,
    RECOUNT,
    SAVE_SLOT,
    STATUS,
    Faces,
    Slot,
    Words,
    area_of,
    face_at,
    key_faces_of,
    layout_of,
    seat_key,
)
from tusen_scorer.pad.keyboard import Keyboard
from tusen_scorer.pad.keys import Edit, PadKey
from tusen_scorer.pad.pad import Pad
from tusen_scorer.pad.preview import DraftPreview, entry_to_save, preview_of
from tusen_scorer.pad.status import status_of
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import cause_text
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import DOUBLE_TAP_SECONDS, Notice, Session
from tusen_scorer.ui.widgets.dialogs import TextDialog

from .card_dialogs import RecountDialog, talon_dialog
from .drawing import DrawingContext, drawing_context, measures_of
from .keypad import GAP, PAD_LINES, Keys, pad_view
from .pad_dialogs import dealer_dialog, outcome_dialog
from .tiles import tiles_of


class _Bounce(NamedTuple):
    """Where a tap has just changed the keys, and until when another tap there is its second half."""

    area: set[Slot]
    until: float


class PadScreen(Screen):
    """A subclass sets `game`, calls `set_pad` before it is drawn, and says what Save and Clear do."""

    game: Game
    pad: Pad
    preview: DraftPreview
    as_written = False
    """Whether an entry that the house rules no longer allow may stand."""

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self.turn = asyncio.Lock()
        """Held through each tap, so that one made during a Save waits for it."""
        self._keyboard = Keyboard()
        self._layouts: dict[str, Faces] = {}
        """The keys of each layout, as it was last shown."""
        self._bounce = _Bounce(set(), 0)
        self._refused: Notice | None = None
        self._typed_in_vain = False
        """A typed key was refused, and whoever types without looking must not save over it."""
        self._talon_asked = ""

    @property
    def save_caption(self) -> str:
        return self.t.within("on a key", "Save")

    @property
    def notice_top(self) -> float:
        """Over the sheet's oldest rows, clear of the totals and the keys."""
        measures = measures_of(self.ui.viewport, with_pad=True)
        return (90 + 1.45 * measures.total_size) * measures.zoom

    @property
    def keys_room(self) -> tuple[float, float]:
        measures = measures_of(self.ui.viewport, with_pad=True)
        if measures.beside:
            return measures.pad_width * measures.zoom, 0
        return 0, (PAD_LINES * (measures.key_height + GAP) + 2 * GAP) * measures.zoom

    async def save(self, entry: Entry) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        self.clear()

    def set_pad(self, pad: Pad) -> None:
        """Show this pad."""
        if hasattr(self, "pad") and pad.draft.id != self.pad.draft.id:
            self._keyboard.forget()
            self._typed_in_vain = False
        self.pad, self.preview = pad, preview_of(pad, self.as_written)
        words = Words(self.t, self.game.names, self.save_caption)
        self._layouts[layout_of(pad)] = key_faces_of(words, pad, self.preview)

    def edit(self, key: Edit) -> None:
        """Change the draft by one key, or raise the `Refusal` that says why not."""
        self.set_pad(self.pad.take(key))

    def press(self, key: Edit) -> None:
        """As `edit`, but a key that is not taken shows its reason."""
        try:
            self.edit(key)
        except Refusal as refusal:
            self._refuse(refusal)

    def keys(self, drawing: DrawingContext, key_height: float) -> ft.Control:
        pad, layout = self.pad, layout_of(self.pad)
        names = drawing.short(13, drawing.width * 0.3)
        status = status_of(self.t, names, pad, self.preview, self._keyboard.typed_bid)
        tiles = tiles_of(self.t, self.game.names, pad, self.preview)
        dim = layout == "bids" and pad.draft.player is None
        return pad_view(Keys(drawing, key_height, self._tap), status, tiles, self._layouts, layout, dim)

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None:
        if not self.ui.focus.takes(event.key) or event.ctrl or event.meta or event.alt:
            return
        typed_at, enter = time.monotonic(), event.key.endswith("Enter")
        async with self.turn:
            if not (enter and self._bounces({SAVE_SLOT}, typed_at)):
                draft = self.pad.draft.id
                await self.ui.run(self._type, event.key)
                self._note_bounce({SAVE_SLOT} if enter and self.pad.draft.id != draft else set(), typed_at)

    def recount(self) -> None:
        pad = self.pad
        first = pad.defenders[0] if pad.draft.cursor is None else pad.draft.cursor
        self.ui.open(RecountDialog(self.ui, self._dialog_context(), pad.playing, first, self.press))

    def open_dealers(self) -> None:
        self.ui.open(lambda: dealer_dialog(self.ui, self.game.names, self.pad, self.press))

    async def _type(self, name: str) -> None:
        """A refusal stays in view while more is typed, since the typist may not be looking."""
        wanted: list[PadKey] | None = None
        try:
            while (wanted := self._keyboard.keys(name, self.pad, self.preview.row is not None)) is None:
                await self._do(self._keyboard.ended_bid())
            for key in wanted:
                if _saves(key) and self._typed_in_vain:
                    self._typed_in_vain = False
                    raise Refusal("pad_look_first")
                await self._do(key)
        except Refusal as refusal:
            self._typed_in_vain |= not name.endswith("Enter") and not any(map(_saves, wanted or ()))
            self._refuse(refusal)
        else:
            self._typed_in_vain &= name != "Backspace"

    async def _tap(self, slot: Slot) -> None:
        tapped_at = time.monotonic()
        async with self.turn:
            area, before = area_of(self._layouts[layout_of(self.pad)], slot), self._page
            if self.ui.screen is self and not self._bounces(area, tapped_at):
                self._keyboard.forget()
                self._typed_in_vain = False
                await self.ui.run(self._strike, slot)
                self._note_bounce(set() if self._page == before else area, tapped_at)

    def _bounces(self, area: set[Slot], at: float) -> bool:
        """A double tap on a bid, or more taps on a slow Save, must not land on the key that comes next."""
        return at < self._bounce.until and bool(area & self._bounce.area)

    def _note_bounce(self, area: set[Slot], at: float) -> None:
        self._bounce = _Bounce(area, max(at + DOUBLE_TAP_SECONDS, time.monotonic()))

    @property
    def _page(self) -> object:
        """It changes whenever other keys come under the finger."""
        return layout_of(self.pad), self.pad.draft.id

    async def _strike(self, slot: Slot) -> None:
        if self.ui.notice is self._refused:
            self.ui.dismiss()
        try:
            await self._do(self._key_at(slot))
        except Refusal as refusal:
            self._refuse(refusal)

    def _key_at(self, slot: Slot) -> PadKey:
        """A place may have lost its key since it was drawn."""
        pad, layout = self.pad, layout_of(self.pad)
        if slot == STATUS:
            return RECOUNT if self.preview.miss else OUTCOME
        if slot[0] == PLAYERS:
            key = seat_key(pad, slot[1])
            reason = "pad_no_points" if layout == "redeal" else "pad_sits_out"
        else:
            face = face_at(self._layouts[layout], slot)
            key = face.key or face.barred if face else None
            reason = "pad_all_scored" if layout == "verdict" else "pad_no_such_key"
        if key is None:
            raise Refusal(reason)
        return key

    async def _do(self, key: PadKey) -> None:
        ui = self.ui
        match key:
            case keys.Save():
                await self._save_draft(None)
            case keys.SaveAs(made):
                await self._save_draft(made)
            case keys.Recount():
                self.recount()
            case keys.AskTalon():
                self._ask_talon(then_save=False)
            case keys.AskNote():
                ui.open(TextDialog(ui, self.t("Note"), self.pad.draft.note, self._keep_note, lines=4))
            case keys.Outcome():
                ui.open(lambda: outcome_dialog(ui, self.pad, self._do, self.clear))
            case keys.Cancel():
                self.cancel()
            case _:
                self.edit(key)

    async def _save_draft(self, made: bool | None) -> None:
        entry, draft = entry_to_save(self.pad, self.preview, made), self.pad.draft
        if self.pad.takes_talon and not (draft.talon or draft.time or self._talon_asked == draft.id):
            self._ask_talon(then_save=True)
        else:
            await self.save(entry)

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

    def _dialog_context(self) -> DrawingContext:
        return drawing_context(self.ui, self.game, self.ui.viewport.width)


def _saves(key: PadKey) -> bool:
    return isinstance(key, keys.Save | keys.SaveAs)
