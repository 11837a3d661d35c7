"""What one relay holds under one set of keys: cards, which their writer replaces, and parcels, which stay.

Every event has a `d` tag, its place, and `t` tags to be found by. All are keyed hashes. A parcel that is too
large for the relay goes in slices, each with a header that says which packing it belongs to, and where.
"""

import hashlib
import re
import struct
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tusen_scorer.formats.fields import Json

from .keys import KIND, Keys
from .network import Courtesy, Timing
from .relay import Relay

ROOM = 47_000
"""The bytes that fit in one event. Encrypted and in base64 they stay under strfry's usual 65,536."""

_LEAST_ROOM = 2_900
"""Fits in 4,096 characters, the lowest usual limit."""
_SLICE = struct.Struct(">8sHH")
"""The packing's digest, the slice's index, and how many there are."""
_MOST_PAGES = 40
_PAGE = 500
_HOUR, _DAY = 3600, 86400
_CLOCK_SHIFTS = (
    *(hours * _HOUR for hours in (0, -1, 1, -2, 2, -4, -12)),
    *(days * _DAY for days in (-1, 1, -2, -32, 32, -366, 366)),
)
"""What is added to the clock in turn, until the relay accepts the time."""
_ABOUT_THE_CLOCK = re.compile(r"creat|timestamp|future|too (old|late|early|far)|expired", re.IGNORECASE)
_CARDS, _BUNDLES = "all cards", "all bundles"


class Letter(NamedTuple):
    """An event that opened."""

    place: str
    plain: bytes


class TooLarge(Exception):
    """The relay refused a parcel, and may take it in slices of `room` bytes.

    Some relays slow a connection down for good after a refusal, so that is tried on a new one.
    """

    def __init__(self, room: int) -> None:
        self.room = room


class Mailbox:
    def __init__(
        self, relay: Relay, keys: Keys, courtesy: Courtesy, timing: Timing, lifetime: int = 0
    ) -> None:
        """With a `lifetime` in seconds, the relay is asked to drop what is written after that long."""
        self.relay = relay
        self.keys = keys
        self.room = ROOM
        self._courtesy = courtesy
        self._now = timing.now
        self._lifetime = lifetime
        self._shift = 0
        self._latest: dict[str, int] = {}
        """For each card's place, the time of the event that the relay has there."""

    async def cards(self) -> list[Letter]:
        """Every card. Those that are written from now on come by `news`."""
        wanted = self._filter("#t", [_CARDS])
        events = await self.relay.query(wanted, subscribe=True)
        return await self._opened_cards(await self._with_older(wanted, events))

    async def newest_cards(self, count: int) -> list[Letter]:
        return await self._opened_cards(
            await self.relay.query(self._filter("#t", [_CARDS]) | {"limit": count})
        )

    async def news(self) -> list[Letter]:
        events, self.relay.news = self.relay.news, []
        return await self._opened_cards(events)

    async def card(self, name: str) -> bytes | None:
        letters = await self._opened_cards(await self.relay.query(self._filter("#d", [name])))
        return next((plain for place, plain in letters if place == self.keys.tag(name)), None)

    async def put_card(self, name: str, plain: bytes, age: float = 0) -> None:
        """Write a card over any earlier one of that name, dated `age` seconds ago."""
        if (reason := await self._put(name, [_CARDS], plain, int(age))) is not None:
            raise self.relay.refusal(reason)

    async def take_stock(self, card: str, parcels: Collection[str]) -> tuple[bool, int | None]:
        """Whether the card is there and, if the relay can count, how many of these parcels and bundles."""
        counted, wanted = self._filter("#t", [*parcels, _BUNDLES]), self._filter("#d", [card])
        del counted["limit"]
        count, events = await self.relay.count(counted, wanted)
        return any(letter.place == self.keys.tag(card) for letter in await self._opened_cards(events)), count

    async def parcels(self, names: Sequence[str]) -> dict[str, bytes]:
        """Those of the parcels that the relay has whole and unaltered."""
        tags, wanted = {self.keys.tag(name): name for name in names}, self._filter("#t", names)

        def all_whole(events: list[Json]) -> bool:
            return tags.keys() <= {_tags(event, "d")[0] for event in events}

        events = await self.relay.query(wanted, enough=all_whole)
        found = await self._assembled(events, tags)
        if len(found) < len(tags):
            events = await self.relay.query(wanted) if all_whole(events) else events
            found = await self._assembled(await self._with_older(wanted, events), tags)
        return found

    async def put_parcel(self, name: str, packed: bytes, is_bundle: bool = False) -> None:
        digest = hashlib.sha256(packed).digest()[:8]
        slices = [packed[start : start + self.room] for start in range(0, len(packed), self.room)]
        for index, piece in enumerate(slices):
            place = name if len(slices) == 1 else f"{name} {digest.hex()} {index} of {len(slices)}"
            tags = [name, _BUNDLES] if is_bundle and not index else [name]
            reason = await self._put(place, tags, _SLICE.pack(digest, index, len(slices)) + piece)
            if reason is None:
                continue
            # A relay that has a later copy from another phone may refuse this one in any words.
            if await self.parcels([name]):
                return
            if len(piece) > _LEAST_ROOM:
                raise TooLarge(max(len(piece) // 4, _LEAST_ROOM))
            raise self.relay.refusal(reason)

    async def _put(self, name: str, findable_by: list[str], plain: bytes, age: int = 0) -> str | None:
        """None if the relay took it, and else its reason. A rate limit is raised."""
        place, tags = self.keys.tag(name), [self.keys.tag(tag) for tag in findable_by]
        content = await self.keys.seal(plain, place + tags[0])
        now, reason, tried = int(self._now()) - age, "", set()
        seen = [max(self._latest.values()) - now] if self._latest else []
        for shift in (self._shift, *_CLOCK_SHIFTS, *seen):
            # Two events in one second tie, so a card is always dated after the one that it replaces.
            created_at = max(now + shift, self._latest.get(place, 0) + 1)
            if created_at in tried:
                continue
            tried.add(created_at)
            labels = [["d", place], *(["t", tag] for tag in tags)]
            if self._lifetime:
                labels.append(["expiration", str(created_at + self._lifetime)])
            await self._courtesy.pause()
            refusal = await self.relay.publish(self.keys.signed(labels, content, created_at))
            if refusal is None:
                self._shift = shift
                if findable_by == [_CARDS]:
                    self._latest[place] = created_at
                return None
            if (reason := refusal).startswith("rate-limited"):
                raise self.relay.refusal(reason)
            if not _ABOUT_THE_CLOCK.search(reason):
                break
        return reason

    def _filter(self, key: str, names: Sequence[str]) -> Json:
        tags = [self.keys.tag(name) for name in names]
        return {"authors": [self.keys.author], "kinds": [KIND], key: tags, "limit": _PAGE}

    async def _with_older(self, wanted: Json, newest: list[Json]) -> list[Json]:
        """The first page of events and all the rest. A relay does not say that it has cut an answer short."""
        events, page, until = {event["id"]: event for event in newest}, newest, None
        for _ in range(_MOST_PAGES):
            if not page:
                break
            oldest = min(event["created_at"] for event in page)
            if until is not None and oldest > until:
                break
            # A page may end among events of one second, so that second is asked for once more.
            until = oldest if oldest != until and len(page) > 1 else oldest - 1
            page = await self.relay.query(wanted | {"until": max(until, 0)})
            events |= {event["id"]: event for event in page}
        return list(events.values())

    async def _opened_cards(self, events: list[Json]) -> list[Letter]:
        letters = []
        for event in events:
            place = _tags(event, "d")[0]
            await self._courtesy.pause()
            plain = await self.keys.open(event["content"], place + self.keys.tag(_CARDS))
            if plain is not None and self.keys.is_authentic(event):
                self._latest[place] = max(self._latest.get(place, 0), event["created_at"])
                letters.append(Letter(place, plain))
        return letters

    async def _assembled(self, events: list[Json], names: dict[str, str]) -> dict[str, bytes]:
        packings: dict[tuple[str, bytes, int], dict[int, bytes]] = {}
        for event in events:
            if tag := next((tag for tag in _tags(event, "t") if tag in names), None):
                await self._courtesy.pause()
                plain = await self.keys.open(event["content"], _tags(event, "d")[0] + tag)
                if plain and len(plain) > _SLICE.size:
                    digest, index, count = _SLICE.unpack_from(plain)
                    packings.setdefault((names[tag], digest, count), {})[index] = plain[_SLICE.size :]
        return {
            name: b"".join(slices[index] for index in range(count))
            for (name, _, count), slices in packings.items()
            if slices.keys() == set(range(count))
        }


def _tags(event: Json, letter: str) -> list[str]:
    """The values of an event's tags with this letter, or one empty text if it has none."""
    values = [tag[1] for tag in event["tags"] if isinstance(tag, list) and len(tag) > 1 and tag[0] == letter]
    return [value for value in values if isinstance(value, str) and value.isascii()] or [""]
