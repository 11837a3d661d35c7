"""Which version of the file formats a game needs.

Every file carries the lowest version that can hold it. An older app then opens all that it can understand,
and calls the rest newer and leaves it alone.
"""

from typing import assert_never

from tusen_scorer.scoring.cards import OTHER_CARD
from tusen_scorer.scoring.entries import Adjustment, Deal, Redeal, Reseating, SaidDeal, Totals, WriteOff
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.rules import Rules

from .change import Change, Details, Occupant, Starts, Subject
from .game import Game

FIRST_FORMAT = 1
NEWEST_FORMAT = 2
"""The highest version that this app reads."""

_LATER_MODES = {Mode.PAIRS: 2}


def format_of(game: Game) -> int:
    """The lowest version that can hold the game and its whole log, with anything that was undone."""
    mode = _LATER_MODES.get(game.table.mode, FIRST_FORMAT)
    return max(mode, game.table.rules.format, *map(_format_of_change, game.changes))


def _format_of_change(change: Change) -> int:
    return max(_format_of_subject(change.before), _format_of_subject(change.after))


def _format_of_subject(subject: Subject | None) -> int:
    match subject:
        case Deal():
            return 2 if OTHER_CARD in subject.talon else FIRST_FORMAT
        case None | WriteOff() | Redeal() | Adjustment() | Details():
            return FIRST_FORMAT
        case Rules():
            return subject.format
        case SaidDeal() | Totals() | Reseating() | Occupant() | Starts():
            return 2
        case _:
            assert_never(subject)
