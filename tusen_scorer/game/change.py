"""One line of a game's log. A game is nothing but its opening and the set of its changes."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Start

from .players import Player
from .stamps import new_id, now


class Details(NamedTuple):
    """What is said about a game, apart from its score. `started` is ISO 8601, or empty if not known."""

    title: str = ""
    note: str = ""
    started: str = ""
    set_aside: bool = False


class Occupant(NamedTuple):
    """Who holds one seat. The game counts for whoever holds it last."""

    seat: int
    player: Player


class Starts(NamedTuple):
    """What the sides brought from paper, as `Table.start` has it."""

    by_side: tuple[Start, ...]


class Choice(NamedTuple):
    """A version of the game, named by the ids of the changes that made it."""

    end: str = ""
    """The change at which the sheet is to end."""
    entries: tuple[str, ...] = ()
    """Changes whose entries are to stand as they left them."""


class Act(StrEnum):
    ADD = auto()
    UNDO = auto()
    REDO = auto()
    CORRECT = auto()
    """An entry changed, inserted (no `before`) or removed (no `after`)."""
    NOTE = auto()
    """An entry's note changed, and nothing else."""
    RULES = auto()
    DETAILS = auto()
    TAKE_BACK = auto()
    """The reverse of the change that `reverts` names."""
    SEAT = auto()
    """Another player was put in a seat."""
    START = auto()
    """What was brought from paper was corrected."""
    CHOOSE = auto()
    """The table chose between versions. It has a `Choice` as `after`, and no `before`."""


Subject = Entry | Rules | Details | Occupant | Starts | Choice


@dataclass(frozen=True, slots=True)
class Change:
    """`before` becomes `after`. Both are of one kind, and an entry keeps its id through every change.

    A change that is only proposed has no `parents`. `Game.changed` fills in those and the fields after them.
    """

    act: Act
    before: Subject | None
    after: Subject | None
    index: int = 0
    """The entry's place on its author's sheet, from 0. Once the change is made, it is only for showing."""
    reason: str = ""
    reverts: str = ""
    id: str = field(default_factory=new_id)
    time: str = field(default_factory=now)
    device: str = ""
    """The id of the device that made it. Empty for what came from a file with no log, or an older app."""
    parents: tuple[str, ...] | None = None
    """The ids of the latest changes that its author had. It has seen those, and all that they had seen."""
    above: str = ""
    below: str = ""
    """For an entry that is put on the sheet, the ids of its neighbours. Empty at the top and at the end.

    An upgraded undo can have `below` too. It then removes its entry, and leaves the sheet's end alone.
    """
    writes_note: bool = False
    """Whether the note in `after` is new, and not only carried along. Writing an empty one erases."""

    @property
    def entry(self) -> Entry | None:
        """The entry concerned, as it became or as it last was; None for a change of anything else."""
        subject = self.after or self.before
        return subject if isinstance(subject, Entry) else None

    @property
    def erases_note(self) -> bool:
        return self.writes_note and not note_of(self.after)


def note_of(subject: Subject | None) -> str:
    """The note of an entry or of the game's details. Nothing else has one."""
    return subject.note if isinstance(subject, Entry | Details) else ""


def without_note(subject: Subject | None) -> Subject | None:
    if isinstance(subject, Details):
        return subject._replace(note="")
    return replace(subject, note="") if isinstance(subject, Entry) else subject
