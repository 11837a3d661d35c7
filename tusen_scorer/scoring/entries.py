"""What the table reports. Entries name seats, counted from 0, and hold no score."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True, kw_only=True)
class _Entry:
    dealer: int | None = None
    """Set when the table named its dealer; otherwise the rotation decides."""
    note: str = ""
    id: str = ""
    time: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Deal(_Entry):
    """A played deal. In `draw` it has no declarer and no bid."""

    declarer: int | None = None
    bid: int | None = None
    points: tuple[int | None, ...]
    """Card points by seat, as given: None for the sitter, and for the one who gets the rest."""
    marriages: tuple[tuple[str, int], ...] = ()
    """(suit or "aces", seat), in the order of `cards.MARRIAGE_POINTS`."""
    made: bool | None = None
    """The table's ruling, which stands over the count."""
    dark: bool = False
    talon: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class WriteOff(_Entry):
    declarer: int
    bid: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Redeal(_Entry):
    pass


@dataclass(frozen=True, slots=True, kw_only=True)
class Adjustment(_Entry):
    player: int
    points: int


Entry = Deal | WriteOff | Redeal | Adjustment


def declarer_of(entry: Entry) -> int | None:
    return entry.declarer if isinstance(entry, Deal | WriteOff) else None


def moves_dealer(entry: Entry) -> bool:
    return isinstance(entry, Deal | WriteOff)


def unstamped(entry: Entry) -> Entry:
    """The entry without its id and time: what the table said, and no more."""
    return replace(entry, id="", time="")
