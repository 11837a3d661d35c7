"""Keeping score of one game on one screen: the pad, Save, Undo, and clashes with other scorers."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.game import Game
from tusen_scorer.game.log import corrected, redoable
from tusen_scorer.game.stamps import moment, new_id
from tusen_scorer.pad.draft import Contract, Draft, contract_of, fresh_draft, pop_draft, push_draft
from tusen_scorer.pad.editor import Editor
from tusen_scorer.pad.edits import under_new_rules, with_dealer
from tusen_scorer.pad.pad import Pad
from tusen_scorer.pad.preview import draft_of
from tusen_scorer.scoring.counting import rounded
from tusen_scorer.scoring.entries import Adjustment, Entry, Redeal, Reseating, as_dealt
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay, Row
from tusen_scorer.scoring.replay import play as scored

from . import play
from .access import ArchiveAccess

UNDO_PAUSE_SECONDS = 0.6
"""An Undo this soon after the sheet's end has moved was aimed at a deal that is no longer the last."""
_DRAFT_DELAY_SECONDS = 0.1
_JUST_SAVED_SECONDS = 120
"""No deal is played in less, so two that are saved closer together may well be one."""


class Clash(NamedTuple):
    """An entry that was not saved, because of what another scorer did. The person has to choose."""

    entry: Entry
    other: Entry
    """What the other scorer saved or, if `undone`, took off the sheet."""
    undone: bool = False


class Scorekeeper(Editor):
    """An editor for the game's next entry, which stores its draft and keeps `game` and `replay` up to date.

    Call `load` after anyone has written to the archive. `game_changed` is then called with the replay as it
    was, and so it is after the scorekeeper's own writes.

    `says_scores` tells whether a new deal begins on the quick pad. `scorer` is the device's id where several
    keep score. With `shows_contract`, other screens are told when the contract on the pad changes.
    """

    def __init__(
        self,
        access: ArchiveAccess,
        game_id: str,
        game_changed: Callable[[Replay], None],
        says_scores: Callable[[], bool],
        scorer: str = "",
        shows_contract: bool = False,
    ) -> None:
        game = access.game(game_id)
        self.replay, self.corrected = access.shared.replay(game), corrected(game)
        self.undone_elsewhere: Entry | None = None
        """What another scorer has just undone. A second Undo here is probably meant for the same entry."""
        self._access, self._game_changed = access, game_changed
        self._says_scores, self._scorer, self._shows_contract = says_scores, scorer, shows_contract
        self._is_writing = False
        self._own_changes: set[str] = set()
        self._arrived = {entry.id for entry in game.entries[-1:] if _is_just_saved(entry)}
        """The entries that were saved somewhere else since the last Save here."""
        self._taps_before_row: dict[str, int] = {}
        """For each row that was added here in mid-deal, how many taps came before it."""
        self._undo_from = 0.0
        self._storing: asyncio.Task[None] | None = None
        self._told: tuple[int | None, Contract | None] = None, None
        """The dealer and the contract that other screens were last told of."""
        draft = stored_draft(access, game, scorer) or fresh_draft(game.table, game.revision)
        super().__init__(game, Pad(game.table, self.replay.position, draft))
        self._show(draft)
        if game.is_running(self.replay):
            self._store_draft()

    def load(self) -> None:
        """Catch up with the stored game. The draft stays, unless another tab has saved that very draft."""
        if self._is_writing:
            return
        game, known, draft = self._access.game(self.game.id), self.game, self.pad.draft
        if game != known:
            self._arrived |= {entry.id for entry in game.entries} - {entry.id for entry in known.entries}
            if moves := _moves_of_the_end(game, known.revision):
                self._pause_undo()
                entry = moves[-1].entry
                self.undone_elsewhere = entry if entry and game.index_of(entry.id) is None else None
            if not self._history and game.index_of(draft.id) is not None:
                draft = pop_draft(game, draft)
        self._follow(game, draft)

    def changed_here(self, change: Change) -> None:
        """Take note of a change that this scorer has just confirmed on another screen, such as new totals."""
        self._own_changes.add(change.id)
        self.load()
        if change.entry:
            self._arrived.discard(change.entry.id)
            if change.before is None:
                self._taps_before_row[change.entry.id] = len(self._history)
        self._undo_from = 0
        self._store_draft()

    def clear(self) -> None:
        """Empty the pad. A dealer who was chosen for a deal that another scorer has saved goes too."""
        if self._deals_since(self.pad.draft):
            self.discard()
        else:
            super().clear()

    def discard(self) -> None:
        """Give up a deal that another scorer has saved already."""
        self._step_to(pop_draft(self.game, self.pad.draft))

    def adjust(self) -> None:
        """Begin an adjustment. A deal that is under way waits behind it."""
        if self.pad.draft.kind != "adjustment":
            self.keyboard.reset()
            blank = fresh_draft(self.game.table, self.game.revision, self._chosen_dealer)
            self._step_to(push_draft(self.pad.draft, replace(blank, kind="adjustment")))

    async def save(self, entry: Entry, anyway: bool = False) -> Clash | None:
        """Store the entry. If another scorer may have stored the same one, give that clash instead."""
        if not (anyway or self.replay.position.winners) and (clash := self._clash_with(entry)):
            return clash
        revision = self.game.revision
        try:
            game = await self._write(
                play.save_entry(self._access, self.game.id, entry, revision, self.replay)
            )
        except Refusal as refusal:
            if refusal.code != "game_moved_on" or self.game.revision == revision:
                raise
            return await self.save(entry)
        draft = self.pad.draft
        self._arrived, self._undo_from = set(), 0
        if draft.id == entry.id:
            self._forget_taps()
            draft = pop_draft(game, draft)
        if not as_dealt(entry):
            self._taps_before_row[game.entries[-1].id] = len(self._history)
        self._follow(game, draft)
        self._store_draft()
        return None

    async def redeal(self) -> Clash | None:
        return await self.save(Redeal(dealer=self._chosen_dealer))

    @property
    def is_overtaken(self) -> bool:
        """Whether the sheet's last entry came from somewhere else while a deal was being entered here."""
        return self.pad.draft.begun and any(entry.id in self._arrived for entry in self.game.entries[-1:])

    @property
    def undoes_a_tap(self) -> bool:
        """Whether the last thing done was a tap on the pad, and not the adding of a row to the sheet."""
        entries = self.game.entries
        taps_before = self._taps_before_row.get(entries[-1].id, -1) if entries else -1
        return not self.replay.position.winners and len(self._history) > taps_before and self.has_taps

    async def undo(self, is_sure: bool = False) -> Entry | None:
        """Take back the last thing done. That is a tap, or else the sheet's last entry, which is returned.

        A deal or an adjustment comes back to the pad under its own id, so saving it again corrects it.
        Just after the sheet has changed it is refused, unless the person was asked and `is_sure`.
        """
        is_tap = self.undoes_a_tap
        if time.monotonic() < self._undo_from and not (is_sure or (is_tap and self._history)):
            self._pause_undo()
            raise Refusal("undo_too_soon")
        if is_tap or not self.game.entries:
            self.take_back()
            return None
        entry, undone_before = self.game.entries[-1], redoable(self.game)
        game = await self._write(play.undo(self._access, self.game.id, entry.id))
        self._pause_undo()
        draft = self.pad.draft
        if as_dealt(entry) or isinstance(entry, Adjustment):
            if undone_before and undone_before.id == draft.id and not draft.begun:
                # Undo emptied this deal on its way to the one before. It waits whole, to be saved again.
                draft = replace(_reopened(undone_before, game), waiting=draft.waiting)
            self._forget_taps()
            draft = push_draft(draft, _reopened(entry, game))
        self._follow(game, draft)
        self._store_draft()
        return entry

    async def redo(self) -> None:
        """Put the undone entry back on the sheet, and take it off the pad. Another deal begun there stays."""
        if (entry := redoable(self.game)) is None:
            raise Refusal("nothing_to_redo")
        game = await self._write(play.redo(self._access, self.game.id))
        draft, before = self.pad.draft, as_dealt(entry)
        is_another_deal = (
            before and not draft.time and (draft.player, draft.bid) != (before.declarer, before.bid)
        )
        if draft.id == entry.id and draft.begun and is_another_deal:
            self._forget_taps()
            draft = replace(draft, id=new_id(), reopened=False)
        elif game.index_of(draft.id) is not None or not draft.begun:
            self._forget_taps()
            draft = pop_draft(game, draft)
        self._taps_before_row[entry.id] = len(self._history)
        self._follow(game, draft)
        self._store_draft()

    @property
    def _chosen_dealer(self) -> int | None:
        """The pad's dealer, unless the rotation gives the same or another scorer has saved that deal."""
        pad = self.pad
        stands = pad.dealer != pad.position.dealer and not self._deals_since(pad.draft)
        return pad.dealer if stands else None

    async def _write(self, writing: Awaitable[Game]) -> Game:
        """Wait for one of this scorer's writes. Until it is durable, `load` shows nothing of it."""
        revision, self._is_writing = self.game.revision, True
        try:
            game = await writing
        except Refusal:
            self._is_writing = False
            self.load()
            raise
        finally:
            self._is_writing = False
        made = [change for change in game.changes[revision:] if change.entry]
        self._own_changes.update(change.id for change in made[-1:])
        self.undone_elsewhere = None
        return game

    def _deals_since(self, draft: Draft) -> list[tuple[Entry, bool]]:
        """The deals that other scorers have saved or undone since the draft was begun: (deal, undone).

        One that was undone and saved again is only corrected, and so is left out.
        """
        first: dict[str, tuple[Entry, bool]] = {}
        for change in _moves_of_the_end(self.game, draft.revision):
            if change.entry and as_dealt(change.entry) and change.id not in self._own_changes:
                first.setdefault(change.entry.id, (change.entry, change.act is Act.UNDO))
        return [
            (deal, undone)
            for deal, undone in first.values()
            if undone == (self.game.index_of(deal.id) is None)
        ]

    def _clash_with(self, entry: Entry) -> Clash | None:
        """The deal that is most like this one, among those that came while it was entered or just before."""
        game, rows = self.game, self.replay.rows
        if (index := game.index_of(entry.id)) is not None and play.same_entry(game.entries[index], entry):
            return None
        since = self._deals_since(self.pad.draft) if as_dealt(entry) else []
        saved = [deal.id for deal, undone in since if not undone]
        suspects = [
            row
            for row in reversed(rows if saved or self._arrived else ())
            if row.entry.id in saved
            or (row.entry.id in self._arrived and (row is rows[-1] or _is_just_saved(row.entry)))
        ]
        if suspects:
            likeness, row = max(
                ((self._likeness(row, entry), row) for row in suspects), key=lambda pair: pair[0]
            )
            if likeness > 1 or (likeness and (row.entry.id in saved or _is_just_saved(row.entry))):
                return Clash(entry, row.entry)
        if saved:
            return Clash(entry, next(row.entry for row in rows if row.entry.id == saved[0]))
        return Clash(entry, since[-1][0], undone=True) if since else None

    def _likeness(self, row: Row, entry: Entry) -> int:
        """0 for another declarer or bid. Otherwise 1, and 1 more for each score that is the same."""
        theirs, mine, rules = as_dealt(row.entry), as_dealt(entry), self.game.table.rules
        if theirs is None or mine is None:
            return 2 * play.same_entry(row.entry, entry)
        if (theirs.declarer, theirs.bid) != (mine.declarer, mine.bid):
            return 0
        hands = scored(self.game.table, row.before, entry).hands
        if not (hands or row.hands):
            return 2
        both = hands.keys() & row.hands.keys()
        return 1 + sum(
            rounded(hands[side].points, rules) == rounded(row.hands[side].points, rules) for side in both
        )

    def _follow(self, game: Game, draft: Draft) -> None:
        """Take the game as it is now, with this draft on the pad."""
        earlier, is_new = self.replay, game != self.game
        if is_new:
            self.game, self.replay, self.corrected = game, game.replay(earlier), corrected(game)
            self.pad, self._told = Pad(game.table, self.replay.position, draft), (None, None)
        if earlier.table.rules != game.table.rules:
            self._forget_taps()
            draft = under_new_rules(self.pad)
        self._show(draft)
        if is_new:
            self._game_changed(earlier)

    def _put(self, draft: Draft) -> None:
        self._show(draft)
        self._store_draft()

    def _show(self, draft: Draft) -> None:
        if draft.revision != self.game.revision or draft.waiting:
            draft = replace(self._caught_up(draft), waiting=tuple(map(self._caught_up, draft.waiting)))
        has_numbers = draft.typed or draft.marriages or draft.talon
        follows_habit = not (has_numbers or draft.switched or (draft.kind == "deal" and draft.bid))
        if follows_habit and draft.said != self._says_scores():
            draft = replace(draft, said=not draft.said)
        if draft.begun and draft.kind == "deal" and draft.dealer is None and self.game.table.mode.has_sitter:
            # A begun deal keeps its sitter, even if a correction further up changes the rotation.
            draft = replace(draft, dealer=self.replay.position.dealer)
        super()._put(draft)

    def _caught_up(self, draft: Draft) -> Draft:
        """The draft as of the game's present revision, unless Save must first ask about another's deal."""
        game = self.game
        if self._deals_since(draft):
            if draft.begun:
                return draft
            self._forget_taps()
            return fresh_draft(game.table, game.revision)
        if any(isinstance(change.entry, Reseating) for change in game.changes[draft.revision :]):
            self._forget_taps()
            draft = with_dealer(self.pad.with_draft(draft), self.replay.position.dealer)
        return replace(draft, revision=game.revision)

    def _forget_taps(self) -> None:
        self._history.clear()
        self._taps_before_row = dict.fromkeys(self._taps_before_row, 0)
        self.keyboard.reset()

    def _pause_undo(self) -> None:
        self._undo_from = time.monotonic() + UNDO_PAUSE_SECONDS

    def _store_draft(self) -> None:
        if self._access.watching is None and self._storing is None:
            self._storing = asyncio.create_task(self._store_soon())

    async def _store_soon(self) -> None:
        """Store the draft once the key has been drawn. A failure is not shown, since Save would show it."""
        await asyncio.sleep(_DRAFT_DELAY_SECONDS)
        draft, self._storing = self.pad.draft, None
        told, self._told = self._told, (draft.dealer, contract_of(draft))
        quietly = told == self._told or not self._shows_contract
        with suppress(Refusal):
            await play.keep_draft(self._access, self.game.id, draft, self._scorer, quietly)


def stored_draft(access: ArchiveAccess, game: Game, scorer: str) -> Draft | None:
    """What this scorer has on the game's pad, for a screen with no scorekeeper. A watcher has nothing."""
    with suppress(Refusal):
        return play.kept_draft(access, game, scorer)
    return None


def _moves_of_the_end(game: Game, revision: int) -> list[Change]:
    """Every Save, Undo and Redo since this revision."""
    return [change for change in game.changes[revision:] if change.act in (Act.ADD, Act.UNDO, Act.REDO)]


def _reopened(entry: Entry, game: Game) -> Draft:
    return replace(draft_of(entry, game.revision), reopened=True)


def _is_just_saved(entry: Entry) -> bool:
    return bool(entry.time) and abs(time.time() - moment(entry.time)) < _JUST_SAVED_SECONDS
