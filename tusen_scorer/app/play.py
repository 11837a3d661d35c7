"""Keeping score: saving an entry, undo, redo, and keeping the draft."""

from dataclasses import replace

from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.game import Game, pinned
from tusen_scorer.game.log import redoable
from tusen_scorer.game.merging import as_undo_left_it
from tusen_scorer.game.stamps import new_id, now
from tusen_scorer.game.typed_text import clean_note
from tusen_scorer.pad.draft import Contract, Draft, contract_of, moved_on, pop_draft
from tusen_scorer.scoring.checks import MOST_ENTRIES, check_entry
from tusen_scorer.scoring.entries import Entry, unstamped
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay

from .access import ArchiveAccess


async def save_entry(
    access: ArchiveAccess, game_id: str, entry: Entry, revision: int, earlier: Replay | None = None
) -> Game:
    """Add an entry that was begun when the game had this `revision`.

    Saving the same entry again changes nothing. If anyone else has saved or undone one since, it is
    refused as `game_moved_on`, since it may be the very deal that they saved. An `earlier` replay of the
    game spares scoring it all again.

    An undone entry that is saved again under its id is corrected, and another phone's later deals stay.
    """
    clean_note(entry.note)
    async with access.writing() as archive:
        game = archive.game(game_id)
        if game.tree and (undone := as_undo_left_it(game, entry.id)):
            again = undone.changed([_adding(undone, entry, entry.id)], archive.device).changes[-1]
            archive.games.append(game.id, game.revision, [again])
            return archive.game(game.id)
        if (index := game.index_of(entry.id)) is not None and same_entry(game.entries[index], entry):
            return game
        if moved_on(game, revision):
            raise Refusal("game_moved_on")
        entry_id = entry.id if entry.id and index is None else new_id()
        return _append(archive, game, _adding(game, entry, entry_id, earlier))


def _adding(game: Game, entry: Entry, entry_id: str, earlier: Replay | None = None) -> Change:
    """The change that adds an entry at the end of the sheet, which is refused if it may not come there."""
    position = game.replay(earlier).position
    if position.winners:
        raise Refusal("game_over")
    if len(game.entries) >= MOST_ENTRIES:
        raise Refusal("too_many_entries", limit=MOST_ENTRIES)
    dealer = position.dealer_of(entry)
    check_entry(game.table, dealer, entry)
    entry = replace(pinned(game.table, entry, dealer), id=entry_id, time=entry.time or now())
    return Change(Act.ADD, None, entry, len(game.entries))


async def undo(access: ArchiveAccess, game_id: str, entry_id: str) -> Game:
    """Take off the last entry, which must be the one that the caller saw."""
    async with access.writing() as archive:
        game = archive.game(game_id)
        if not game.entries or game.entries[-1].id != entry_id:
            raise Refusal("game_moved_on")
        return _append(archive, game, Change(Act.UNDO, game.entries[-1], None, len(game.entries) - 1))


async def redo(access: ArchiveAccess, game_id: str) -> Game:
    async with access.writing() as archive:
        game = archive.game(game_id)
        if (entry := redoable(game)) is None:
            raise Refusal("nothing_to_redo")
        return _append(archive, game, Change(Act.REDO, None, entry, len(game.entries)))


def kept_draft(access: ArchiveAccess, game: Game, scorer: str = "") -> Draft | None:
    """The draft that was left on the pad, or if that has since been saved, any that waited behind it.

    `scorer` is the device's id where several keep score. One with no draft takes over an unowned one.
    """
    draft = access.archive.drafts.read(game.id, scorer) or access.archive.drafts.read(game.id)
    if draft and game.index_of(draft.id) is not None:
        draft = pop_draft(game, draft)
    return None if draft is None or draft.blank else draft


async def keep_draft(
    access: ArchiveAccess, game_id: str, draft: Draft, scorer: str = "", quietly: bool = True
) -> None:
    """Store the draft, and make its game the one that the app opens on.

    Other screens are told only if not `quietly`, as a table view must be of a new contract.
    """
    async with access.writing(quietly) as archive:
        if draft.blank or scorer:
            archive.drafts.remove(game_id)
        if draft.blank:
            archive.drafts.remove(game_id, scorer)
        else:
            archive.drafts.write(game_id, draft, scorer)
        archive.settings.remember(game_id)


def deal_in_play(access: ArchiveAccess, game: Game) -> tuple[int | None, Contract | None]:
    """The dealer, if one was named, and the contract of the deal being played, from any scorer's pad.

    Watchers may ask too.
    """
    access.game(game.id)
    drafts = access.shared.archive.drafts.read_all(game.id)
    current = [draft for draft in drafts if not moved_on(game, draft.revision) and not draft.time]
    contracts = filter(None, map(contract_of, current))
    dealer = next((draft.dealer for draft in current if draft.dealer is not None), None)
    return dealer, max(contracts, key=lambda contract: len(contract.marriages), default=None)


def same_entry(stored: Entry, again: Entry) -> bool:
    return unstamped(stored) == unstamped(replace(again, dealer=stored.dealer))


def _append(archive: Archive, game: Game, change: Change) -> Game:
    """Playing on takes up a game that was set aside."""
    changes = [change]
    if game.details.set_aside:
        changes.insert(0, Change(Act.DETAILS, game.details, game.details._replace(set_aside=False)))
    return replace(archive.games.append(game.id, game.revision, changes), players=game.players)
