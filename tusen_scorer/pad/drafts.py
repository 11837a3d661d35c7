"""The draft on the pad and those that wait behind it, as the game changes around them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.game import Game

from .draft import Draft
from .pad import fresh_draft


class Contract(NamedTuple):
    """What the table knows of a deal while it is being played. Dra 1000 has only the marriages."""

    declarer: int | None
    bid: int | None
    dark: bool
    marriages: tuple[tuple[str, int], ...]


def contract_of(draft: Draft) -> Contract | None:
    if draft.kind != "deal" or draft.bidding or (draft.bid is None and not draft.marriages):
        return None
    return Contract(draft.player, draft.bid, draft.dark, draft.marriages)


def moved_on(game: Game, revision: int) -> bool:
    """Whether the sheet has another end than at this revision. A correction further up does not count."""
    return _move_the_end(game, game.changes[revision:])


def push_draft(draft: Draft, by: Draft) -> Draft:
    """The draft `by`, with `draft` waiting behind it if that holds anything."""
    holds = draft.begun or draft.dealer not in (None, by.dealer)
    return replace(by, waiting=(replace(draft, waiting=()),) * holds + draft.waiting)


def pop_draft(game: Game, draft: Draft, dealer: int | None = None) -> Draft:
    """What comes to the pad when `draft` leaves it: the first that waits, or a fresh one for `dealer`."""
    waiting = [each for each in draft.waiting if game.index_of(each.id) is None]
    if not waiting:
        return fresh_draft(game.table, game.revision, dealer)
    return replace(waiting[0], waiting=tuple(waiting[1:]))


def after_own_change(game: Game, draft: Draft) -> Draft:
    """The draft and those behind it, marked as having seen the game's last change, which this pad made."""

    own = game.revision - 1
    while own > 0 and game.changes[own].is_step:
        own -= 1

    def caught_up(each: Draft) -> Draft:
        missed = _move_the_end(game, game.changes[each.revision : own])
        return each if missed else replace(each, revision=game.revision)

    return replace(caught_up(draft), waiting=tuple(map(caught_up, draft.waiting)))


def still_due(game: Game, draft: Draft) -> Draft:
    """The draft brought up to date with the game, unless it is begun.

    A dealer or a dark bid that was chosen for a deal which someone else has since saved is dropped.
    """
    if draft.begun:
        return draft
    if moved_on(game, draft.revision):
        return replace(fresh_draft(game.table, game.revision), waiting=draft.waiting)
    return replace(draft, revision=game.revision)


def _move_the_end(game: Game, changes: Sequence[Change]) -> bool:
    last = game.entries[-1].id if game.entries else None
    return any(
        change.act in (Act.ADD, Act.UNDO, Act.REDO)
        or (change.before is None and change.entry is not None and change.entry.id == last)
        for change in changes
    )
