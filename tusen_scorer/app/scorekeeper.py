"""One scorer's hold on one running game: the draft on the pad, Save, Undo, and clashes with other scorers."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tusen_scorer.game.change import Act
from tusen_scorer.game.game import Game
from tusen_scorer.game.log import corrected
from tusen_scorer.game.stamps import moment
from tusen_scorer.pad.draft import (
    Contract,
    Draft,
    after_own_change,
    contract_of,
    fresh_draft,
    moved_on,
    pop_draft,
    push_draft,
    still_due,
)
from tusen_scorer.pad.pad import Pad
from tusen_scorer.pad.preview import draft_of, is_for_pad
from tusen_scorer.scoring.counting import hands_in, rounded
from tusen_scorer.scoring.entries import Entry, Played, Redeal
from tusen_scorer.scoring.refusal import Refusal

from . import play
from .access import ArchiveAccess

UNDO_PAUSE_SECONDS = 0.6
"""An Undo this soon after the sheet's end has moved was aimed at a deal that is no longer the last."""
_DRAFT_DELAY_SECONDS = 0.1
_JUST_SAVED_SECONDS = 120


class Clash(NamedTuple):
    """An entry that was not saved, because of what another scorer did. The person has to choose."""

    entry: Entry
    other: Entry | None
    """What the other scorer saved or, if `undone`, took off the sheet."""
    undone: bool
    meanwhile: bool
    """Whether that happened after this entry was begun."""


class Scorekeeper:
    """`game`, `replay`, `corrected` and `pad` are always in step. Call `load` after anyone has written.

    `says_scores` tells whether a new deal begins on the quick pad. `scorer` is the device's id where several
    keep score. With `shows_contract`, other screens are told when the contract on the pad changes.
    """

    def __init__(
        self,
        access: ArchiveAccess,
        game_id: str,
        says_scores: Callable[[], bool] = lambda: False,
        scorer: str = "",
        shows_contract: bool = False,
    ) -> None:
        self._access, self._game_id = access, game_id
        self._says_scores, self._scorer, self._shows_contract = says_scores, scorer, shows_contract
        self._own_draft = False
        self._storing: asyncio.Task[None] | None = None
        self._shown: tuple[int | None, Contract | None] = None, None
        """The dealer and the contract that other screens were last told of."""
        self._undo_from = 0.0
        game = self.game = access.game(game_id)
        self.replay, self.corrected = access.shared.replay(game), corrected(game)
        last = game.entries[-1] if game.entries else None
        fresh = (
            last is not None
            and bool(last.time)
            and 0 <= time.time() - moment(last.time) < _JUST_SAVED_SECONDS
        )
        self._arrived = last.id if last and fresh else ""
        """The id of the last entry, if it was lately saved somewhere else than here."""
        kept = None
        with suppress(Refusal):
            kept = play.kept_draft(access, game, scorer)
        self._take(game, kept or fresh_draft(game.table, game.revision))
        if game.is_running(self.replay):
            self._store_draft()

    def load(self) -> None:
        """Catch up with the stored game. The draft stays, unless another tab has saved that very draft."""
        game, draft = self._access.game(self._game_id), self.pad.draft
        if game.entries and self.game.index_of(game.entries[-1].id) is None:
            self._arrived = game.entries[-1].id
        if moved_on(game, self.game.revision):
            self._pause_undo()
        saved_elsewhere = not self._own_draft and game.index_of(draft.id) is not None
        self._take(game, pop_draft(game, draft) if saved_elsewhere else draft)

    def put(self, pad: Pad) -> None:
        """Take the pad as a key has left it, and store its draft in a moment."""
        self._own_draft = True
        self._set_pad(pad)
        self._store_draft()

    def clear(self) -> None:
        """Give up the draft, but keep a dealer who was chosen for this deal."""
        self._show(self.game, pop_draft(self.game, self.pad.draft, self._chosen_dealer))

    def discard(self) -> None:
        """Give up a draft that another scorer has saved already."""
        self._show(self.game, pop_draft(self.game, self.pad.draft))

    def adjust(self) -> None:
        """Begin an adjustment. A deal that is under way waits behind it."""
        if self.pad.draft.kind != "adjustment":
            blank = fresh_draft(self.game.table, self.game.revision, self._chosen_dealer)
            self._show(self.game, push_draft(self.pad.draft, replace(blank, kind="adjustment")))

    async def save(self, entry: Entry) -> Clash | None:
        """Store the draft's entry, unless another scorer may have stored the same deal."""
        return await self._offer(entry, self.pad.draft.revision)

    async def save_anyway(self, entry: Entry) -> Clash | None:
        return await self._save(entry, self.game.revision)

    async def redeal(self) -> Clash | None:
        return await self._offer(Redeal(dealer=self._chosen_dealer), self.game.revision)

    async def undo(self) -> Entry | None:
        """Take the last entry off the sheet and give it. If the pad can hold it, it comes back there."""
        if not self.game.entries:
            return None
        if time.monotonic() < self._undo_from:
            self._pause_undo()
            raise Refusal("undo_too_soon")
        entry = self.game.entries[-1]
        game = await play.undo(self._access, self._game_id, entry.id)
        self._pause_undo()
        draft = after_own_change(game, self.pad.draft)
        self._show(game, push_draft(draft, draft_of(entry, game.revision)) if is_for_pad(entry) else draft)
        return entry

    async def redo(self) -> None:
        game = await play.redo(self._access, self._game_id)
        draft = after_own_change(game, self.pad.draft)
        stays = draft.begun and game.index_of(draft.id) is None
        self._show(game, draft if stays else pop_draft(game, draft))

    @property
    def _chosen_dealer(self) -> int | None:
        """None where the rotation gives the same, or another scorer has gone on to the next deal."""
        pad = self.pad
        stands = pad.dealer != pad.position.dealer and not moved_on(self.game, pad.draft.revision)
        return pad.dealer if stands else None

    async def _offer(self, entry: Entry, revision: int) -> Clash | None:
        last = self.game.entries[-1] if self.game.entries else None
        if last and last.id == self._arrived != entry.id and self._could_be_the_same(last, entry):
            return self._clash(entry, revision)
        return await self._save(entry, revision)

    def _could_be_the_same(self, saved: Entry, entry: Entry) -> bool:
        """Played deals are compared by what was bid and scored, whichever pad and tiles they came through."""
        table = self.game.table
        if not (isinstance(saved, Played) and isinstance(entry, Played)):
            return play.same_entry(saved, entry)
        defenders = table.playing(self.replay.rows[-1].dealer)
        if saved.declarer is not None:
            defenders.remove(table.side_of(saved.declarer))

        def gist(deal: Played) -> object:
            hands = hands_in(deal, defenders, table.rules)
            return deal.declarer, deal.bid, [rounded(hand.points, table.rules) for hand in hands.values()]

        return gist(saved) == gist(entry)

    async def _save(self, entry: Entry, revision: int) -> Clash | None:
        self._own_draft, sent = True, self.pad.draft.id
        try:
            game = await play.save_entry(self._access, self._game_id, entry, revision, self.replay)
        except Refusal as refusal:
            self.load()
            if refusal.code != "game_moved_on":
                raise
            return self._clash(entry, revision)
        self._arrived, self._undo_from = "", 0
        draft = after_own_change(game, self.pad.draft)
        self._show(game, pop_draft(game, draft) if draft.id == sent else draft)
        return None

    def _clash(self, entry: Entry, revision: int) -> Clash:
        game, since = self.game, self.game.changes[revision:]
        last = game.entries[-1] if game.entries else None
        added = last is not None and any(each.before is None and each.after == last for each in since)
        undone = next((each.entry for each in reversed(since) if each.act is Act.UNDO), None)
        if undone and not added:
            return Clash(entry, undone, undone=True, meanwhile=True)
        return Clash(entry, last, undone=False, meanwhile=bool(since))

    def _pause_undo(self) -> None:
        self._undo_from = time.monotonic() + UNDO_PAUSE_SECONDS

    def _show(self, game: Game, draft: Draft) -> None:
        self._own_draft = False
        self._take(game, draft)
        self._store_draft()

    def _take(self, game: Game, draft: Draft) -> None:
        if game != self.game:
            self.game, self.replay, self.corrected = game, game.replay(self.replay), corrected(game)
        draft = still_due(game, draft)
        has_numbers = draft.typed or draft.marriages or draft.talon
        if not (has_numbers or draft.switched or (draft.kind == "deal" and draft.bid)):
            draft = replace(draft, said=self._says_scores())
        self._set_pad(Pad(game.table, self.replay.position, draft).without_sitter())

    def _set_pad(self, pad: Pad) -> None:
        """A begun deal keeps its sitter, whatever happens to the sheet."""
        if pad.draft.begun and pad.draft.kind == "deal" and pad.sitter is not None:
            pad = replace(pad, draft=replace(pad.draft, dealer=pad.dealer))
        self.pad = pad

    def _store_draft(self) -> None:
        if self._access.watching is None and self._storing is None:
            self._storing = asyncio.create_task(self._store_soon())

    async def _store_soon(self) -> None:
        """The key shows first. A draft that cannot be stored is no loss yet, and Save would say why."""
        await asyncio.sleep(_DRAFT_DELAY_SECONDS)
        draft, self._storing = self.pad.draft, None
        told, self._shown = self._shown, (draft.dealer, contract_of(draft))
        quietly = told == self._shown or not self._shows_contract
        with suppress(Refusal):
            await play.keep_draft(self._access, self._game_id, draft, self._scorer, quietly)
