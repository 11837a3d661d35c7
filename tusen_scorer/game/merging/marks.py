"""What a merge writes in the ids of its own changes, where an app that knows no merging passes it by."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tusen_scorer.game.change import CHOICE, STEP, Change
from tusen_scorer.game.stamps import new_id

MOST_CURRENTS = 5
MOST_CHOSEN = 10
"""How many writes a step and a choice can name, within the length of an id."""

_SLOT = re.compile(r" slot:([eg][0-9a-f]*)")
_AIM = re.compile(r" aim:(end|[eg][0-9a-f]*):([0-9]{1,6})")
_CURRENT = re.compile(r" (\w+)=([0-9a-f]*)")
_CHOICE = re.compile(CHOICE + r"([0-9]{1,18}) \w+((?: [0-9a-f]+)*)")


class Aim(NamedTuple):
    """The strand that a change of an entry writes to, and the place within it if it is a gap."""

    strand: str
    offset: int = 0


class Marks(NamedTuple):
    """What a step tells the reader of the log."""

    slot: str = ""
    """The strand that holds the entry which the step puts on the sheet."""
    aim: Aim | None = None
    """Where the next change belongs, if its index does not show that."""
    currents: tuple[tuple[str, str], ...] = ()
    """(strand, key): the write that the strand's next change is made on top of."""
    opening: bool = False
    """Whether the step gives the details, rules or start that the game counts as having opened with."""


class Choice(NamedTuple):
    stamp: int
    """Milliseconds since 1970, and higher than that of any choice that the chooser had."""
    keys: tuple[str, ...]
    """The writes that were chosen."""


def step_id(number: int, marks: Marks) -> str:
    """The id of a step that is the log's change of this number.

    >>> step_id(7, Marks(aim=Aim("end"), currents=(("end", "1f"),)))
    'merge step 7 aim:end:0 end=1f'
    """
    words = [f"slot:{marks.slot}"] * bool(marks.slot) + ["opening"] * marks.opening
    if marks.aim:
        words.append(f"aim:{marks.aim.strand}:{marks.aim.offset}")
    return " ".join([f"{STEP}{number}", *words, *map("=".join, marks.currents)])


def marks_of(step: Change) -> Marks:
    slot, aim = _SLOT.search(step.id), _AIM.search(step.id)
    return Marks(
        slot[1] if slot else "",
        Aim(aim[1], int(aim[2])) if aim else None,
        tuple(_CURRENT.findall(step.id)),
        " opening" in step.id,
    )


def choice_id(stamp: int, keys: Iterable[str]) -> str:
    return " ".join([f"{CHOICE}{stamp}", new_id()[:8], *keys])


def choice_of(change: Change) -> Choice:
    found = _CHOICE.match(change.id)
    return Choice(int(found[1]), tuple(found[2].split())) if found else Choice(0, ())
