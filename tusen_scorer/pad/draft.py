"""The half-entered entry on the pad, and the drafts that wait behind it."""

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
    """Whether the pad is asking for the declarer and the bid."""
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
    marriage_for: int | None = None
    """The side whose tile was just tapped, and so gets the next marriage."""
    reopened: bool = False
    """Whether Undo took this entry off the sheet. It then keeps its id, even if it is emptied."""

    @property
    def begun(self) -> bool:
        return self.player is not None or bool(self.typed or self.marriages) or self.kind != "deal"

    @property
    def blank(self) -> bool:
        """Whether there is nothing to keep over a restart."""
        holds = self.begun or self.note or self.dark or self.waiting or self.switched or self.reopened
        return not holds and self.dealer is None


def fresh_draft(table: Table, revision: int, dealer: int | None = None) -> Draft:
    bidding = table.mode.has_bids
    return Draft(revision=revision, dealer=dealer, bidding=bidding, cursor=None if bidding else 0)


def emptied(draft: Draft, table: Table) -> Draft:
    """The draft with nothing entered. Its id, its dealer and the drafts behind it stay."""
    blank = fresh_draft(table, draft.revision, draft.dealer)
    return replace(blank, id=draft.id, reopened=draft.reopened, waiting=draft.waiting)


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
    """Put `by` on the pad, with `draft` waiting behind it if that holds anything."""
    holds = draft.begun or draft.reopened or draft.dealer not in (None, by.dealer)
    return replace(by, waiting=(replace(draft, waiting=()),) * holds + draft.waiting)


def pop_draft(game: Game, draft: Draft, dealer: int | None = None) -> Draft:
    """Take `draft` off the pad. The first that waits comes next, or else a fresh one for `dealer`."""
    waiting = [other for other in draft.waiting if game.index_of(other.id) is None]
    if not waiting:
        return fresh_draft(game.table, game.revision, dealer)
    return replace(waiting[0], waiting=tuple(waiting[1:]))


def _move_the_end(game: Game, changes: Sequence[Change]) -> bool:
    last = game.entries[-1].id if game.entries else None
    return any(
        change.act in (Act.ADD, Act.UNDO, Act.REDO, Act.CHOOSE)
        or (change.before is None and change.entry is not None and change.entry.id == last)
        for change in changes
    )
