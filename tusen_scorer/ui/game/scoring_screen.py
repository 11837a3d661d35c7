"""Keeping score of a running game: its draft, Save, Undo and Redo. `screen.py` draws it."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import flet as ft

from tusen_scorer.app import play
from tusen_scorer.app.outlook import draft_of
from tusen_scorer.app.pad import Key, Pad, fresh_draft
from tusen_scorer.records.draft import Draft
from tusen_scorer.records.game import Game
from tusen_scorer.records.log import corrected, redoable
from tusen_scorer.scoring.entries import Entry, Redeal
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.text.entries import entry_text
from tusen_scorer.ui.parts.buttons import button
from tusen_scorer.ui.parts.frame import card
from tusen_scorer.ui.parts.sheets import sheet
from tusen_scorer.ui.parts.text import muted, text
from tusen_scorer.ui.session import Session

from .moments import Moment, moments_in
from .pad_screen import PadScreen

_DRAFT_DELAY_SECONDS = 0.1
_MOMENT_SECONDS = 6


class ScoringScreen(PadScreen):
    replay: Replay
    corrected: set[str]

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.game_id = game_id
        self.moments: list[Moment] = []
        self._loaded = False
        self._own_draft = False
        self._waiting: Draft | None = None
        """A half-entered deal that gave way to an undone entry or an adjustment, and comes back after it."""
        self._keeper: asyncio.Task[None] | None = None

    def load(self) -> None:
        game = self.ui.visit.game(self.game_id)
        if self._loaded:
            saved_elsewhere = not self._own_draft and game.index_of(self.pad.draft.id) is not None
            self._take(game, None if saved_elsewhere else self.pad.draft)
            return
        kept = None
        if self.ui.may_write:
            with suppress(Refusal):
                kept = play.kept_draft(self.ui.visit, game)
        self._take(game, kept)
        self._keep_draft()

    def press(self, key: Key) -> None:
        super().press(key)
        self._own_draft, self.moments = True, []
        self._keep_draft()

    def clear(self) -> None:
        self.ui.close()
        self._go_on(self.game, fresh_draft(self.game.table, self.game.revision, self.pad.draft.dealer))

    async def save(self, entry: Entry) -> None:
        await self._save(entry, self.pad.draft.revision)

    async def redeal(self) -> None:
        self.ui.close()
        async with self.turn:
            await self._save(Redeal(dealer=self.pad.draft.dealer), self.game.revision)

    def adjust(self) -> None:
        self.ui.close()
        self._put_aside()
        draft = fresh_draft(self.game.table, self.game.revision, self.pad.draft.dealer)
        self._show_draft(self.game, replace(draft, kind="adjustment"))

    async def undo(self) -> None:
        async with self.turn:
            if self.game.entries:
                entry = self.game.entries[-1]
                game = await play.undo(self.ui.visit, self.game_id, entry.id)
                self._put_aside()
                self._show_draft(game, draft_of(entry, game.revision))

    async def redo(self) -> None:
        self.ui.close()
        async with self.turn:
            self._put_aside()
            self._go_on(await play.redo(self.ui.visit, self.game_id))

    async def _save(self, entry: Entry, revision: int) -> None:
        try:
            game = await play.save_entry(self.ui.visit, self.game_id, entry, revision, self.replay)
        except Refusal as refusal:
            if refusal.code != "game_moved_on":
                raise
            self.load()
            self.ui.open(self._conflict_sheet)
        else:
            self.ui.dismiss()
            self._go_on(game)

    def _conflict_sheet(self) -> ft.Control:
        ui, t, game, row = self.ui, self.t, self.game, self.outlook.row

        async def save_too(entry: Entry) -> None:
            ui.close()
            await self._save(entry, game.revision)

        body: list[ft.Control] = [
            text(t("The sheet was changed on another screen while you entered this deal."))
        ]
        if game.entries:
            last = t("The last entry is now deal {number}:", number=len(game.entries))
            body.append(card([muted(last), text(entry_text(t, game.entries[-1], game.names))], 2))
        body += [
            button(t("It is the same deal: discard mine"), ui.on(self.clear)),
            button(
                t("It is another deal: save it too"), ui.on(save_too, row.entry) if row else None, "outlined"
            ),
        ]
        return sheet(ui, t("Is this deal already saved?"), body)

    def _put_aside(self) -> None:
        draft, undone = self.pad.draft, redoable(self.game)
        if draft.begun and draft.kind != "adjustment" and not (undone and undone.id == draft.id):
            self._waiting = draft

    def _go_on(self, game: Game, otherwise: Draft | None = None) -> None:
        """Go on to the next entry: the one that was put aside, if there is one."""
        waiting, self._waiting = self._waiting, None
        self._show_draft(game, replace(waiting, revision=game.revision) if waiting else otherwise)

    def _show_draft(self, game: Game, draft: Draft | None) -> None:
        self._own_draft = False
        self._take(game, draft)
        self._keep_draft()

    def _take(self, game: Game, draft: Draft | None) -> None:
        if not self._loaded or game != self.game:
            self._replay(game)
        draft = draft or fresh_draft(game.table, game.revision)
        draft = draft if draft.begun else replace(draft, revision=game.revision)
        self.set_pad(Pad(game.table, self.replay.position, draft).without_sitter())

    def _replay(self, game: Game) -> None:
        earlier = self.replay if self._loaded else None
        self.game, self.replay, self.corrected = game, game.replay(earlier), corrected(game)
        self._loaded = True
        rows = self.replay.rows
        if earlier and len(rows) != len(earlier.rows):
            one_more = len(rows) > len(earlier.rows) and rows[:-1] == earlier.rows
            self.moments = moments_in(rows[-1]) if one_more else []
            asyncio.get_running_loop().call_later(_MOMENT_SECONDS, self._end_moments, self.moments)

    def _end_moments(self, moments: list[Moment]) -> None:
        if moments and self.moments is moments:
            self.moments = []
            with suppress(RuntimeError):
                self.ui.redraw()

    def _keep_draft(self) -> None:
        if self.ui.may_write and self._keeper is None:
            self._keeper = asyncio.create_task(self._keep_soon())

    async def _keep_soon(self) -> None:
        """The key shows first. A draft that cannot be stored is no loss yet, and Save would say why."""
        await asyncio.sleep(_DRAFT_DELAY_SECONDS)
        self._keeper = None
        with suppress(Refusal):
            await play.keep_draft(self.ui.visit, self.game_id, self.pad.draft)
