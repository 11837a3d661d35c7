"""People's names and text made safe to show: shortened to fit, and unable to turn around what follows."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from tusen_scorer.game.players import Names

if TYPE_CHECKING:
    # Every command loads this module at its start, and most of them need no game.
    from tusen_scorer.game.game import Game

_LEFT_TO_RIGHT_MARK = "\u200e"
_RIGHT_TO_LEFT_MARKS = "\u200f\u061c"
DIRECTION_CONTROLS = re.compile(f"[\u202a-\u202e\u2066-\u2069{_RIGHT_TO_LEFT_MARKS}]")
"""The invisible characters that can make what follows them run from right to left."""


def shortened(names: Sequence[str], fits: Callable[[str], bool]) -> tuple[str, ...]:
    """Each name cut until it fits, keeping whatever sets it apart from the others at the table.

    >>> shortened(["Aleksandra", "Aleksander", "Maximiliana", "Bo"], lambda text: len(text) <= 8)
    ('Alek…dra', 'Alek…der', 'Maximil…', 'Bo')
    """
    return tuple(_short(names, seat, fits) for seat in range(len(names)))


def _short(names: Sequence[str], seat: int, fits: Callable[[str], bool]) -> str:
    name = names[seat]
    if fits(name):
        return name
    others = [other.casefold() for other in names if other != name]
    for head, tail in _cuts(name, fits):
        if not any(other.startswith(head.casefold()) and other.endswith(tail.casefold()) for other in others):
            return f"{head}…{tail}"
    return f"{_head(name, str(seat + 1), fits)}…{seat + 1}"


def _cuts(name: str, fits: Callable[[str], bool]) -> Iterator[tuple[str, str]]:
    for tail in ("", name[-3:], name[-2:], name[-1:]):
        if head := _head(name, tail, fits):
            yield head, tail


def _head(name: str, tail: str, fits: Callable[[str], bool]) -> str:
    heads = (name[:length].rstrip() for length in range(len(name) - len(tail) - 1, 0, -1))
    return next((head for head in heads if fits(f"{head}…{tail}")), "")


def without_direction_controls(text: str) -> str:
    r"""The text with no override, embedding or isolate. Letters, emoji and their joiners stay.

    A right-to-left mark stays only after a right-to-left letter, where it places that text's punctuation.

    >>> without_direction_controls("Anna\u202e 120, Bo\u200f 25")
    'Anna 120, Bo 25'
    """
    if text.isprintable() or not DIRECTION_CONTROLS.search(text):
        return text
    kept, leftwards = [], False
    for character in text:
        if not DIRECTION_CONTROLS.match(character):
            kept.append(character)
            leftwards = _runs_leftwards(character, leftwards)
        elif leftwards and character in _RIGHT_TO_LEFT_MARKS:
            kept.append(character)
    return "".join(kept)


def isolated(text: str) -> str:
    r"""A name or a note, made safe to put before numbers in a line.

    Numbers after a right-to-left letter are drawn from right to left, so such a text gets a closing mark.

    >>> isolated("Anna"), isolated("\u05d3\u05df") == "\u05d3\u05df\u200e"
    ('Anna', True)
    """
    if text.isascii():
        return text
    text, leftwards = without_direction_controls(text), False
    for character in text:
        leftwards = _runs_leftwards(character, leftwards)
    return text + _LEFT_TO_RIGHT_MARK * leftwards


def isolated_names(game: "Game") -> Names:
    """The game's names, each `isolated`. They are for showing, never for a file that is read back."""
    return Names(map(isolated, game.names), game.table.mode)


def _runs_leftwards(character: str, so_far: bool) -> bool:
    """The direction after this character. Digits, spaces and signs have none of their own."""
    return {"L": False, "R": True, "AL": True}.get(unicodedata.bidirectional(character), so_far)
