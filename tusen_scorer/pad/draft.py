"""The half-entered entry on the pad."""

from dataclasses import dataclass, field
from typing import Literal

from tusen_scorer.game.stamps import new_id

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
