"""Strict reading of parsed JSON: a misspelt key is refused by name, and nothing is coerced."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from tusen_scorer.game.players import side_names
from tusen_scorer.game.stamps import moment
from tusen_scorer.game.typed_text import clean_title, name_key
from tusen_scorer.scoring.refusal import Refusal

T = TypeVar("T")
Json = dict[str, Any]

_BLANKS: tuple[object, ...] = (None, "", {}, [])


class Fields:
    """One JSON object. A key whose value is null counts as absent."""

    def __init__(self, data: object, keys: Collection[str]) -> None:
        self.data = an_object(data)
        for key in self.data:
            if key not in keys:
                raise Refusal("unknown_key", value=key, allowed=list(keys))

    def need(self, key: str, read: Callable[[object], T]) -> T:
        if (value := self.data.get(key)) is None:
            raise Refusal("missing").at(field=key)
        try:
            return read(value)
        except Refusal as refusal:
            inner = refusal.place.get("field")
            refusal.place["field"] = f"{key}.{inner}" if inner else key
            raise

    def get(self, key: str, read: Callable[[object], T], default: T) -> T:
        return default if self.data.get(key) is None else self.need(key, read)


def an_object(value: object) -> Json:
    if not isinstance(value, dict):
        raise Refusal("not_an_object", value=value)
    return value


def a_list(value: object) -> list[Any]:
    if not isinstance(value, list):
        raise Refusal("not_a_list", value=value)
    return value


def a_text(value: object) -> str:
    if not isinstance(value, str):
        raise Refusal("not_text", value=value)
    return value


def a_whole_number(value: object) -> int:
    if type(value) is not int:
        raise Refusal("not_whole_number", value=value)
    return value


def a_truth(value: object) -> bool:
    if not isinstance(value, bool):
        raise Refusal("not_true_or_false", value=value)
    return value


def an_id(value: object) -> str:
    """An id is any text, within the limits of a title."""
    return clean_title(a_text(value))


def a_time(value: object) -> str:
    time = a_text(value)
    try:
        moment(time)
    except (ValueError, OverflowError, OSError):
        raise Refusal("not_a_time", value=value) from None
    return time


def one_of(choices: Collection[str]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value not in choices:
            raise Refusal("not_one_of", value=value, allowed=list(choices))
        return value

    return read


def a_seat(names: Sequence[str]) -> Callable[[object], int]:
    """Reads a player's name, in any letter case, as its seat."""

    def read(value: object) -> int:
        name = a_text(value)
        if name in names:
            return names.index(name)
        keys = [name_key(known) for known in names]
        if name_key(name) not in keys:
            raise Refusal("unknown_player", value=name, allowed=list(names))
        return keys.index(name_key(name))

    return read


def by_seat(value: object, names: Sequence[str], read: Callable[[object], T]) -> dict[int, T]:
    """Reads an object whose keys are players' names."""
    fields, seat_of = Fields(value, an_object(value)), a_seat(names)
    found: dict[int, T] = {}
    for name, item in fields.data.items():
        if (seat := seat_of(name)) in found:
            raise Refusal("name_twice", name=name)
        if item is not None:
            found[seat] = fields.need(name, read)
    return found


def a_side(names: Sequence[str]) -> Callable[[object], int]:
    """Reads a player's name as the side that the player is on. In pairs `names` must be a `Names`."""
    seat_of, sides = a_seat(names), len(side_names(names))
    return lambda value: seat_of(value) % sides


def by_side(value: object, names: Sequence[str], read: Callable[[object], T]) -> tuple[T | None, ...]:
    """Reads an object whose keys are players' names, as a value or None for each side."""
    given, sides = by_seat(value, names, read), len(side_names(names))
    for seat in given:
        if seat - sides in given:
            raise Refusal("both_partners", one=names[seat - sides], other=names[seat])
    return tuple([given.get(side, given.get(side + sides)) for side in range(sides)])


def without_blanks(data: Json) -> Json:
    """The object without the keys that say nothing."""
    return {key: value for key, value in data.items() if value or value not in _BLANKS}
