"""The keys of the entry pad, each with the type of what it carries.

An `Edit` changes the draft, and `edits.after_key` carries it out. A `Command` is for the pad's screen.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from .draft import Kind, ScoreKeys


@dataclass(frozen=True)
class Player:
    """Choose the declarer's seat, or the side of an adjustment. None takes the choice back."""

    value: int | None


@dataclass(frozen=True)
class Bid:
    """Choose the bid. The pad then asks for the numbers."""

    value: int


@dataclass(frozen=True)
class BidPage:
    """Show another page of bids."""

    value: int


@dataclass(frozen=True)
class Rebid:
    """Go back to the declarer and the bid, keeping the rest."""


@dataclass(frozen=True)
class Digit:
    """Type one digit."""

    value: str


@dataclass(frozen=True)
class Hundred:
    """Begin card points of three digits."""


@dataclass(frozen=True)
class Next:
    """Go on to the next side."""


@dataclass(frozen=True)
class Erase:
    """Take back the last digit or score."""


@dataclass(frozen=True)
class Tile:
    """Choose the side that the next number is for."""

    value: int


@dataclass(frozen=True)
class Points:
    """Take card points by side from a recount."""

    value: Mapping[int, int]


@dataclass(frozen=True)
class Marriage:
    """Give a suit's marriage to the tile just tapped, or pass it on to its next owner."""

    value: str


@dataclass(frozen=True)
class WriteOff:
    """Turn the deal into a write-off, or back."""


@dataclass(frozen=True)
class Dark:
    """Make the bid dark, or open."""


@dataclass(frozen=True)
class Made:
    """Give the table's ruling on the bid, or with None leave it to the count."""

    value: bool | None


@dataclass(frozen=True)
class Talon:
    """Give the talon's cards."""

    value: tuple[str, ...]


@dataclass(frozen=True)
class Fine:
    """Say whether an adjustment takes its points away."""

    value: bool


@dataclass(frozen=True)
class Note:
    """Set the entry's note."""

    value: str


@dataclass(frozen=True)
class Dealer:
    """Name the dealer's seat."""

    value: int


@dataclass(frozen=True)
class NewEntry:
    """Start over with this kind of entry."""

    value: Kind


@dataclass(frozen=True)
class Score:
    """Give one side's whole score on the quick pad."""

    value: int


@dataclass(frozen=True)
class ScorePage:
    """Show other keys for the score."""

    value: ScoreKeys


@dataclass(frozen=True)
class Switch:
    """Change between the quick pad and the card pad for this deal."""


@dataclass(frozen=True)
class Save:
    """Store the entry."""


@dataclass(frozen=True)
class SaveAs:
    """Made (True) or Failed (False) on the quick pad. It stores the deal, except in a correction."""

    value: bool


@dataclass(frozen=True)
class Recount:
    """Open the recount."""


@dataclass(frozen=True)
class AskTalon:
    """Ask for the talon's cards."""


@dataclass(frozen=True)
class AskNote:
    """Ask for a note."""


@dataclass(frozen=True)
class Cancel:
    """Give up the entry."""


@dataclass(frozen=True)
class Outcome:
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
