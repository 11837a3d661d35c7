"""One line of a game's log. A game is nothing but its opening and these."""

from dataclasses import dataclass, field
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


Subject = Entry | Rules | Details | Occupant | Starts

STEP = "merge step "
CHOICE = "merge choice "
"""How the ids of a merge's own changes begin. `merging.marks` reads and writes the rest."""


@dataclass(frozen=True, slots=True)
class Change:
    """`before` becomes `after`. Both are of one kind, and an entry keeps its id through every change."""

    act: Act
    before: Subject | None
    after: Subject | None
    index: int = 0
    """The entry's place in the list at that time, from 0."""
    reason: str = ""
    reverts: str = ""
    id: str = field(default_factory=new_id)
    time: str = field(default_factory=now)

    @property
    def entry(self) -> Entry | None:
        """The entry concerned, as it became or as it last was; None for a change of anything else."""
        subject = self.after or self.before
        return subject if isinstance(subject, Entry) else None

    @property
    def is_step(self) -> bool:
        """Whether a merge made it, only so that the log can be replayed in order. It is not for showing."""
        return self.id.startswith(STEP)

    @property
    def is_choice(self) -> bool:
        """Whether it records which version of the game the table chose."""
        return self.id.startswith(CHOICE)
