"""The keys of the entry pad, each with the type of what it carries.

An `Edit` changes the draft, and `pad.Pad.take` carries it out. A `Command` is for the pad's screen.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from .draft import Kind, ScoreKeys


class _Key:
    @property
    def action(self) -> str:
        """The key's name in lower case, such as `bid_page`."""
        return re.sub(r"\B(?=[A-Z])", "_", type(self).__name__).lower()


@dataclass(frozen=True)
class Player(_Key):
    """Choose the declarer's seat, or the side of an adjustment. None takes the choice back."""

    value: int | None


@dataclass(frozen=True)
class Bid(_Key):
    """Choose the bid, which ends step 1."""

    value: int


@dataclass(frozen=True)
class BidPage(_Key):
    """Show another page of bids."""

    value: int


@dataclass(frozen=True)
class Rebid(_Key):
    """Go back to step 1, keeping the rest."""


@dataclass(frozen=True)
class Digit(_Key):
    """Type one digit."""

    value: str


@dataclass(frozen=True)
class Hundred(_Key):
    """Begin card points of three digits."""


@dataclass(frozen=True)
class Next(_Key):
    """Go on to the next side."""


@dataclass(frozen=True)
class Erase(_Key):
    """Take back the last digit or score."""


@dataclass(frozen=True)
class Tile(_Key):
    """Choose the side that the next number is for."""

    value: int


@dataclass(frozen=True)
class Points(_Key):
    """Take card points by side from a recount."""

    value: Mapping[int, int]


@dataclass(frozen=True)
class Marriage(_Key):
    """Pass a suit's marriage on to its next owner."""

    value: str


@dataclass(frozen=True)
class WriteOff(_Key):
    """Turn the deal into a write-off, or back."""


@dataclass(frozen=True)
class Dark(_Key):
    """Make the bid dark, or open."""


@dataclass(frozen=True)
class Made(_Key):
    """Give the table's ruling on the bid, or with None leave it to the count."""

    value: bool | None


@dataclass(frozen=True)
class Talon(_Key):
    """Give the talon's cards."""

    value: tuple[str, ...]


@dataclass(frozen=True)
class Fine(_Key):
    """Say whether an adjustment takes its points away."""

    value: bool


@dataclass(frozen=True)
class Note(_Key):
    """Set the entry's note."""

    value: str


@dataclass(frozen=True)
class Dealer(_Key):
    """Name the dealer's seat."""

    value: int


@dataclass(frozen=True)
class NewEntry(_Key):
    """Start over with this kind of entry."""

    value: Kind


@dataclass(frozen=True)
class Score(_Key):
    """Give one side's whole score on the quick pad."""

    value: int


@dataclass(frozen=True)
class ScorePage(_Key):
    """Show other keys for the score."""

    value: ScoreKeys


@dataclass(frozen=True)
class Switch(_Key):
    """Change between the quick pad and the card pad for this deal."""


@dataclass(frozen=True)
class Save(_Key):
    """Store the entry."""


@dataclass(frozen=True)
class SaveAs(_Key):
    """Store a deal as said, as made or as failed."""

    value: bool


@dataclass(frozen=True)
class Recount(_Key):
    """Open the recount."""


@dataclass(frozen=True)
class AskTalon(_Key):
    """Ask for the talon's cards."""


@dataclass(frozen=True)
class AskNote(_Key):
    """Ask for a note."""


@dataclass(frozen=True)
class Cancel(_Key):
    """Give up the entry."""


@dataclass(frozen=True)
class Outcome(_Key):
    """Open the choices for the whole deal: a ruling, a recount, a note."""


Edit = (
    Player
    | Bid
    | BidPage
    | Rebid
    | Digit
    | Hundred
    | Next
    | Erase
    | Tile
    | Points
    | Marriage
    | WriteOff
    | Dark
    | Made
    | Talon
    | Fine
    | Note
    | Dealer
    | NewEntry
    | Score
    | ScorePage
    | Switch
)
Command = Save | SaveAs | Recount | AskTalon | AskNote | Cancel | Outcome
PadKey = Edit | Command
