"""What a phone remembers of the exchange: which parcels hold its archive, and what it has heard of others.

It is stored in the group's folder `exchange`, and holds no game and no secret. If it is lost or stale, the
next exchange only fetches or sends more than it had to.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tusen_scorer.app.access import SharedArchive
from tusen_scorer.archive.folder import content_of
from tusen_scorer.formats.json_text import compact

from .parcels import FACTS, OPENING, Card, Items, Parcel, is_bundle

_MOST_OPEN = 16
"""How many parcels there may be beside the bundles. A new member has to fetch them all."""
_MOST_PLEAS_REMEMBERED = 30
_UNREADABLE = (OSError, ValueError, LookupError, TypeError, AttributeError)


class Sighting(NamedTuple):
    """From a phone's latest card."""

    written: int
    had_everything: float
    """When it last lacked nothing that it knew of, in seconds."""
    size: int
    has_left: bool


class Ledger:
    def __init__(self, shared: SharedArchive) -> None:
        self._shared = shared
        self.folder = shared.archive.root / "exchange"
        self.parcels: dict[str, Parcel] = {}
        self.edition = 0
        self.includes: dict[str, int] = {}
        self.unsent: dict[str, int] = {}
        """For each parcel that no relay has yet, how many changes it holds."""
        self.published: dict[str, int] = {}
        """For each relay that holds all the other parcels, the edition of this phone's card there."""
        self.waiting_since = 0.0
        self.in_step_at = 0.0
        self.sightings: dict[str, Sighting] = {}
        self.pleas: list[str] = []
        """The cards whose lost parcels this phone has put back."""
        self.size = 0
        """How many different items the parcels hold."""
        self._by_game: dict[str, dict[str, frozenset[str]]] = {}
        self._sizes: dict[str, int] = {}
        self._saved = b""
        try:
            self._load()
        except _UNREADABLE:
            self.forget(list(self.parcels))

    @property
    def games(self) -> int:
        return len(self._by_game.keys() - {FACTS})

    def games_held(self) -> Iterable[str]:
        return self._by_game.keys()

    def held(self, game: str, without: str = "") -> frozenset[str]:
        """The ids of a game's items that are in parcels, leaving out one parcel."""
        return frozenset().union(
            *(ids for name, ids in self._by_game.get(game, {}).items() if name != without)
        )

    def count_held(self, game: str) -> int:
        return self._sizes.get(game, 0)

    def bundles(self) -> tuple[str, ...]:
        return self._newest_first(name for name in self.parcels if is_bundle(name))

    def open_parcels(self) -> tuple[str, ...]:
        return self._newest_first(name for name in self.parcels if not is_bundle(name))

    def add(self, parcels: Iterable[Parcel], replacing: Iterable[str] = ()) -> None:
        """List more parcels, and drop each that holds nothing of its own, the smallest first."""
        before = set(self.parcels)
        for name in replacing:
            self._drop(name)
        games = set[str]()
        for parcel in parcels:
            self._list(parcel)
            games |= parcel.items.keys()
        overlapping = {name for game in games for name in self._by_game[game]}
        for name in sorted(overlapping, key=lambda name: (is_bundle(name), self.parcels[name].size, name)):
            if all(ids <= self.held(game, without=name) for game, ids in self.parcels[name].items.items()):
                self._drop(name)
        if before != self.parcels.keys():
            self.edition += 1

    def forget(self, names: Iterable[str]) -> None:
        """Drop parcels whose items the archive has lost, so that they are fetched again."""
        for name in names:
            self._drop(name)
        self.includes, self.published, self.edition = {}, {}, self.edition + 1

    def start_afresh(self) -> None:
        """Under a new invitation no relay has anything, and no other phone is known to have come along."""
        self.published, self.includes, self.sightings, self.pleas = {}, {}, {}, []

    def names_holding(self, game: str) -> list[str]:
        return list(self._by_game.get(game, ()))

    def due_for_packing(self) -> list[str]:
        """The open parcels to pack together, if there are too many.

        They are the smallest half, and then each that is no larger than all before it. So an item is packed
        again only a few times before it is in a bundle.
        """
        by_size = sorted((self.parcels[name].size, name) for name in self.open_parcels())
        chosen, total = list[str](), 0
        for size, name in by_size if len(by_size) > _MOST_OPEN else ():
            if len(chosen) >= len(by_size) - _MOST_OPEN // 2 and size > total:
                break
            chosen.append(name)
            total += size
        return chosen

    def has_all_of(self, card: Card) -> bool:
        return self.includes.get(card.device, -1) >= card.edition

    def note_all_of(self, card: Card) -> None:
        for device, edition in (*card.includes.items(), (card.device, card.edition)):
            self.includes[device] = max(edition, self.includes.get(device, 0))

    def note_sighting(self, card: Card, now: float) -> None:
        earlier = self.sightings.get(card.device, Sighting(-1, 0, 0, False))
        if card.written > earlier.written:
            had_everything = earlier.had_everything if card.lacks else min(card.written / 1000, now)
            self.sightings[card.device] = Sighting(card.written, had_everything, card.size, card.has_left)

    def note_plea(self, plea: str) -> None:
        self.pleas = [*self.pleas[-_MOST_PLEAS_REMEMBERED:], plea]

    def has_changed(self) -> bool:
        return self._state() != self._saved

    async def save(self) -> None:
        """Each parcel's ids are written once, in a file of their own, so that saving does not grow."""
        async with self._shared.writing(quietly=True) as archive:
            stored, state = {path.stem for path in self.folder.glob("*.ids")}, self._state()
            for name in self.parcels.keys() - stored:
                items = {game: sorted(ids) for game, ids in self.parcels[name].items.items()}
                archive.files.write(self._path(name), compact([items, self.parcels[name].newest]).encode())
            archive.files.write(self.folder / "ledger", state)
            for name in stored - self.parcels.keys():
                archive.files.remove(self._path(name))
        self._saved = state

    def _state(self) -> bytes:
        counts = self.edition, self.waiting_since, self.in_step_at
        lists = sorted(self.parcels), self.pleas
        return compact([*counts, *lists, self.includes, self.unsent, self.published, self.sightings]).encode()

    def _load(self) -> None:
        if (stored := content_of(self.folder / "ledger")) is None:
            return
        edition, since, in_step_at, names, pleas, includes, unsent, published, sightings = json.loads(stored)
        self.edition, self.waiting_since, self.in_step_at = int(edition), float(since), float(in_step_at)
        self.pleas = list(pleas)
        self.includes, self.unsent, self.published = map(_numbers, (includes, unsent, published))
        self.sightings = {device: Sighting(*fields) for device, fields in sightings.items()}
        for name in names:
            with suppress(*_UNREADABLE):
                items, newest = json.loads(self._path(name).read_bytes())
                self._list(Parcel(name, {game: frozenset(ids) for game, ids in items.items()}, str(newest)))
        if lost := set(names) - self.parcels.keys():
            self.forget(lost)
        self._saved = stored

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.ids"

    def _newest_first(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(names, key=lambda name: (self.parcels[name].newest, name), reverse=True))

    def _list(self, parcel: Parcel) -> None:
        self.parcels[parcel.name] = parcel
        for game, ids in parcel.items.items():
            self._by_game.setdefault(game, {})[parcel.name] = ids
            self._recount(game)

    def _drop(self, name: str) -> None:
        self.unsent.pop(name, None)
        for game in self.parcels.pop(name).items if name in self.parcels else ():
            del self._by_game[game][name]
            self._recount(game)

    def _recount(self, game: str) -> None:
        self.size -= self._sizes.pop(game, 0)
        if self._by_game[game]:
            self._sizes[game] = len(self.held(game))
            self.size += self._sizes[game]
        else:
            del self._by_game[game]


def count_changes(items: Items) -> int:
    """How much that is to a person: a game's opening counts only if it comes alone."""
    return sum(max(1, sum(not item.startswith(OPENING) for item in ids)) for ids in items.values() if ids)


def _numbers(stored: dict[str, int]) -> dict[str, int]:
    return {key: int(number) for key, number in stored.items()}
