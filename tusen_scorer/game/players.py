"""The people in a game: who they are across games, and what each seat and side is called."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from tusen_scorer.scoring.modes import Mode


class Player(NamedTuple):
    """`id` is empty for a player read from a file who is not yet matched with the archive's."""

    id: str
    name: str


class Alias(NamedTuple):
    """An earlier id or an earlier spelling of a player. The other of the two is empty."""

    player: Player
    id: str = ""
    spelling: str = ""


class Names(tuple[str, ...]):
    """The players' names by seat, as a tuple that also knows what each side is called.

    >>> names = Names(["Anna", "Bo", "Cia", "Dan"], Mode.PAIRS)
    >>> names[2], names.sides
    ('Cia', ('Anna & Cia', 'Bo & Dan'))
    """

    sides: tuple[str, ...]

    def __new__(cls, names: Iterable[str], mode: Mode | None = None) -> Self:
        self = super().__new__(cls, names)
        count = mode.sides if mode else len(self)
        self.sides = tuple(" & ".join(self[side::count]) for side in range(count))
        return self


def in_pairs(names: Sequence[str]) -> bool:
    """Whether two of these players share each side."""
    return len(side_names(names)) < len(names)


def side_names(names: Sequence[str]) -> Sequence[str]:
    """The name of each side. Names that are not a `Names` are taken to be one for each side."""
    return names.sides if isinstance(names, Names) else names
