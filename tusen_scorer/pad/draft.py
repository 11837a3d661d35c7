"""The half-entered entry on the pad."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.game import Game
from tusen_scorer.game.stamps import new_id
from tusen_scorer.scoring.table import Table

Kind = Literal["deal", "write_off", "redeal", "adjustment"]
ScoreKeys = Literal["low", "high", "digits"]


@dataclass(frozen=True, slots=True)
class Draft:
    """What has been tapped so far towards one entry.

    It carries that entry's id from the start, so that a repeated Save counts once.
    """

    id: str = field(default_factory=new_id)
    revision: int = 0
    """The game's revision when the draft was begun, to notice a deal that another phone saved since."""
    kind: Kind = "deal"
    dealer: int | None = None
    player: int | None = None
    """The declarer's seat, or the side that an adjustment is for."""
    bid: int | None = None
    bidding: bool = True
    """Whether the pad shows step 1, the declarer and the bid."""
    bid_page: int = 0
    typed: tuple[tuple[int, str], ...] = ()
    """(side, digits of its card points or its score), in the order typed."""
    cursor: int | None = None
    """The side that the next digit goes to."""
    overtype: bool = False
    """Whether the next digit replaces what the cursor's side has."""
    hundred: bool = False
    """Whether the cursor's side is being given three digits."""
    marriages: tuple[tuple[str, int], ...] = ()
    made: bool | None = None
    dark: bool = False
    talon: tuple[str, ...] = ()
    amount: str = ""
    fine: bool = True
    """Whether an adjustment takes its amount away."""
    note: str = ""
    time: str = ""
    """Set when the draft was made from an entry that already has a time."""
    waiting: tuple["Draft", ...] = ()
    """Those that gave way to an undone entry or an adjustment, in the order that they come back."""
    said: bool = False
    """Whether the deal is taken as the table says it, on the quick pad, rather than in card points."""
    switched: bool = False
    """Whether `said` was chosen for this deal, rather than being the device's habit."""
    score_keys: ScoreKeys = "low"
    """Which keys the quick pad shows for the next score."""

    @property
    def begun(self) -> bool:
        return self.player is not None or bool(self.typed or self.marriages) or self.kind != "deal"

    @property
    def blank(self) -> bool:
        return (
            not (self.begun or self.note or self.dark or self.waiting or self.switched)
            and self.dealer is None
        )


def fresh_draft(table: Table, revision: int, dealer: int | None = None) -> Draft:
    bidding = table.mode.has_bids
    return Draft(revision=revision, dealer=dealer, bidding=bidding, cursor=None if bidding else 0)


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
        change.act in (Act.ADD, Act.UNDO, Act.REDO, Act.CHOOSE)
        or (change.before is None and change.entry is not None and change.entry.id == last)
        for change in changes
    )
