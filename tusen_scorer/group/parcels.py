"""Parcels and cards as bytes: a version, and then deflated lines of JSON.

A parcel holds items: changes, games' openings, and facts. It is named after the ids of its items, so any
phone that has them can pack it again. Each line is one piece, either some facts or a game's opening with
some of its changes. A full parcel is a bundle, and is never packed together with others.
"""

import hashlib
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import NamedTuple, Self

from tusen_scorer.formats.fields import (
    Fields,
    Json,
    a_list,
    a_text,
    a_truth,
    a_whole_number,
    an_id,
    an_object,
)
from tusen_scorer.formats.json_text import compact, parse_json
from tusen_scorer.formats.limits import LARGEST_FILE, check_size
from tusen_scorer.scoring.refusal import Refusal

from .bids import Bid
from .mailbox import ROOM

VERSION = 1
FACTS = ""
"""Stands for a game's id where the items are facts."""
OPENING = "@"
"""Begins the id of an item that is a game's opening. The rest is its digest, since a merge can change it."""

Items = Mapping[str, frozenset[str]]
"""For each game's id, the ids of some of its items."""

_BUNDLE, _OPEN, _SHELF = "b", "p", "s"
_NAME = re.compile(f"[{_BUNDLE}{_OPEN}{_SHELF}][0-9a-f]{{15}}")
_LARGEST_UNPACKED_BUNDLE = LARGEST_FILE // 4
_MOST_NAMES = 5000


class Piece(NamedTuple):
    game: str
    items: frozenset[str]
    started: str
    """When the game began, by which the newest games are fetched first."""
    json: Json

    @classmethod
    def read(cls, data: object) -> Self:
        """Only the ids are checked here. The rest is, when it is taken in."""
        if "facts" in an_object(data):
            fields = Fields(data, ["facts"])
            return cls(FACTS, _ids(fields.need("facts", a_list)), "", fields.data)
        fields = Fields(data, ["opening", "openings", "changes"])
        opening = fields.need("opening", an_object)
        if not (game := an_id(opening.get("id"))):
            raise Refusal("missing").at(field="id")
        digests: list[object] = fields.get("openings", a_list, [])
        openings = {OPENING + an_id(digest) for digest in digests}
        items = _ids(fields.get("changes", a_list, [])) | openings
        return cls(game, items, a_text(opening.get("started", "")), fields.data)


class Parcel(NamedTuple):
    """What a parcel holds, without the content."""

    name: str
    items: Items
    newest: str
    """When its newest game began."""

    @classmethod
    def of(cls, pieces: Iterable[Piece], is_full: bool) -> Self:
        items: dict[str, frozenset[str]] = {}
        newest = ""
        for piece in pieces:
            items[piece.game] = items.get(piece.game, frozenset()) | piece.items
            newest = max(newest, piece.started)
        listed = sorted((game, sorted(ids)) for game, ids in items.items())
        return cls(_name(_BUNDLE if is_full else _OPEN, listed), items, newest)

    @property
    def size(self) -> int:
        return sum(map(len, self.items.values()))


def is_bundle(name: str) -> bool:
    return name.startswith(_BUNDLE)


class Packer:
    """Packs pieces, and knows when the next would no longer fit in one event."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._deflater = zlib.compressobj()
        self._packed = bytes([VERSION])
        self._unpacked_size = 0

    def add(self, piece: Piece, always: bool = False) -> bool:
        """False, with nothing added, if it does not fit. The first piece always fits."""
        line, deflater = compact(piece.json).encode() + b"\n", self._deflater.copy()
        packed = self._packed + deflater.compress(line)
        size = len(packed) + len(deflater.copy().flush())
        is_too_large = size > ROOM or self._unpacked_size + len(line) > _LARGEST_UNPACKED_BUNDLE
        if is_too_large and self.pieces and not always:
            return False
        self._deflater, self._packed = deflater, packed
        self._unpacked_size += len(line)
        self.pieces.append(piece)
        return True

    def finish(self) -> bytes:
        return self._packed + self._deflater.flush()


def pack(data: object) -> bytes:
    return bytes([VERSION]) + zlib.compress(compact(data).encode())


def unpack(packed: bytes) -> list[bytes]:
    """The lines. No more is unpacked than it takes to see that it is over a game file's limit."""
    if packed[:1] > bytes([VERSION]):
        raise Refusal("group_needs_update")
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(packed[1:], LARGEST_FILE + 1)
    except zlib.error:
        raise Refusal("parcel_garbled") from None
    check_size(len(text), LARGEST_FILE, "parcel_too_large")
    if not (inflater.eof and text):
        raise Refusal("parcel_garbled")
    return text.splitlines()


def read_line(line: bytes) -> object:
    try:
        return parse_json(line.decode())
    except UnicodeDecodeError:
        raise Refusal("parcel_garbled") from None


def shelf_name(bundles: Sequence[str]) -> str:
    """A shelf is a parcel that lists the bundles, so that a card does not grow with the history."""
    return _name(_SHELF, bundles) if bundles else ""


def read_shelf(name: str, packed: bytes) -> tuple[str, ...]:
    if shelf_name(bundles := _names(read_line(unpack(packed)[0]))) != name:
        raise Refusal("parcel_garbled")
    return bundles


@dataclass(frozen=True)
class Card:
    """What one phone says of itself on one relay. It is written only once its parcels are all there."""

    group: str
    name: str
    generation: int
    """Rises each time that the invitation is renewed."""
    proof: str
    """That whoever renewed it held the one before."""
    device: str
    written: int
    """In milliseconds, and later than on this phone's earlier cards."""
    edition: int
    """Rises whenever the phone's list of parcels changes."""
    shelf: str
    parcels: tuple[str, ...]
    """With the shelf's bundles, these hold all that the phone has."""
    games: int
    size: int
    """How many items that is."""
    includes: Mapping[str, int] = field(default_factory=dict)
    """For other phones, the latest edition of which this phone has everything."""
    lacks: tuple[str, ...] = ()
    """Parcels that other cards name and this relay has lost, for anyone who has them to put back."""
    bid: Bid | None = None
    has_left: bool = False

    def packed(self) -> bytes:
        return pack(asdict(self))

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        """Keys that are not known are passed over, so that a later app can add some."""
        data = an_object(read_line(unpack(packed)[0]))
        fields = Fields(data, data)
        return cls(
            group=fields.need("group", an_id),
            name=fields.need("name", an_id),
            generation=fields.need("generation", _a_count),
            proof=fields.need("proof", an_id),
            device=fields.need("device", an_id),
            written=fields.need("written", _a_count),
            edition=fields.need("edition", _a_count),
            games=fields.need("games", _a_count),
            size=fields.need("size", _a_count),
            shelf=fields.need("shelf", lambda name: _names([name])[0] if name else ""),
            parcels=fields.need("parcels", _names),
            includes={
                an_id(key): _a_count(value) for key, value in fields.need("includes", an_object).items()
            },
            lacks=fields.need("lacks", _names),
            bid=fields.get("bid", Bid.read, None),
            has_left=fields.need("has_left", a_truth),
        )


def _name(kind: str, content: object) -> str:
    return kind + hashlib.sha256(compact(content).encode()).hexdigest()[:15]


def _names(value: object) -> tuple[str, ...]:
    """Checked, since a parcel's name becomes a file's."""
    names = tuple(map(a_text, a_list(value)))
    if len(names) > _MOST_NAMES or not all(map(_NAME.fullmatch, names)):
        raise Refusal("parcel_garbled")
    return names


def _ids(objects: list[object]) -> frozenset[str]:
    return frozenset(a_text(an_object(item).get("id")) for item in objects)


def _a_count(value: object) -> int:
    if not 0 <= (number := a_whole_number(value)) < 2**47:
        raise Refusal("parcel_garbled")
    return number
