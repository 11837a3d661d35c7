"""A group's archive as the exchange sees it: what is in no parcel yet, packing it, and taking parcels in."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.archives import take_in
from tusen_scorer.archive.folder import Stamp
from tusen_scorer.formats.fact_json import read_facts, write_facts
from tusen_scorer.formats.fields import Json, without_blanks
from tusen_scorer.formats.fingerprint import digest
from tusen_scorer.formats.game_file import read_lone_change, read_opening, write_lone_change, write_opening
from tusen_scorer.formats.json_text import compact
from tusen_scorer.game.change import Change
from tusen_scorer.game.facts import Fact
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging import merge, receive
from tusen_scorer.scoring.refusal import Refusal

from .ledger import Ledger, count_changes
from .network import Courtesy
from .parcels import FACTS, OPENING, Items, Packer, Parcel, Piece, is_bundle, read_line, unpack

_CHANGES_IN_A_PIECE, _FACTS_IN_A_PIECE = 500, 50
_MOST_UNSENT = 3
"""While no relay takes them, small parcels beyond this many are packed together."""
_GAMES_AT_A_STRETCH = 3
"""How many are stored in one write while someone is using the app."""
_SAVE_SETTLED_AFTER = 10
_FROM_A_NEWER_APP = ("group_needs_update", "newer_format")


class _Surveyed(NamedTuple):
    stamp: Stamp
    items: frozenset[str]
    started: str


@dataclass
class _News:
    """What a parcel adds to the archive."""

    games: dict[str, Game] = field(default_factory=dict)
    """With the new changes added, the newest game first."""
    facts: list[Fact] = field(default_factory=list)
    waiting: dict[str, tuple[Game, list[Change]]] = field(default_factory=dict)
    """For each game, the changes whose parents have not come."""
    refusal: Refusal | None = None


class Holdings:
    def __init__(self, shared: SharedArchive, ledger: Ledger, courtesy: Courtesy) -> None:
        self.refused: dict[str, Refusal] = {}
        """The parcels that could not be taken in, with the cause."""
        self.losses = 0
        """How often the archive was found to have lost something, such as a damaged file."""
        self.changed_games: set[str] = set()
        """The games that parcels have added to. Whoever reads it empties it."""
        self._shared, self._archive = shared, shared.archive
        self._ledger = ledger
        self._courtesy = courtesy
        self._turn = asyncio.Lock()
        self._touched: set[str] | None = None
        """The games to survey next, or None for all."""
        self._is_surveying = False
        self._settled: dict[str, list[int]] = {}
        """For each game that is all in parcels, its file's stamp and how many items those hold of it."""
        self._unsaved = 0
        self._unsettled: dict[str, _Surveyed] = {}
        self._taken: set[str] = set()
        self._arrived: dict[str, Parcel] = {}
        """Parcels with changes that wait for earlier ones."""
        self._waiting: dict[str, tuple[Game, list[Change]]] = {}
        self._packed: dict[str, bytes] = {}
        self._later = ledger.folder / "later"
        with suppress(OSError, ValueError, TypeError):
            self._settled = dict(json.loads((ledger.folder / "settled").read_bytes()))

    def touch(self, games: Iterable[str] | None) -> None:
        """Note that these games may have changed, or with None that any may have."""
        self._touched = None if games is None or self._touched is None else self._touched | {FACTS, *games}

    @property
    def needs_survey(self) -> bool:
        return self._is_surveying or self._touched != set()

    def loose(self) -> Items:
        """The items that are in no parcel, as of the last survey."""
        arrived = [parcel.items for parcel in self._arrived.values()]
        loose = {
            game: surveyed.items.difference(
                self._ledger.held(game), *(items.get(game, ()) for items in arrived)
            )
            for game, surveyed in self._unsettled.items()
        }
        return {game: ids for game, ids in loose.items() if ids}

    def oldest_loose(self) -> float | None:
        """When the oldest file with loose items was written, in seconds."""
        return min((self._unsettled[game].stamp[1] / 1e9 for game in self.loose() if game), default=None)

    def has(self, name: str) -> bool:
        return name in self._taken or name in self._ledger.parcels

    def needs(self, name: str) -> bool:
        """Whether a parcel is still to be fetched."""
        return not (self.has(name) or name in self._arrived or name in self.refused)

    async def survey(self) -> None:
        """Read the games that have changed, to learn which of their items are in no parcel."""
        async with self._turn:
            while self.needs_survey:
                await self._courtesy.pause()
                touched, self._touched, self._is_surveying = self._touched, set(), True
                try:
                    await self._survey(touched)
                except BaseException:
                    self.touch(touched)
                    raise
                finally:
                    self._is_surveying = False

    async def survey_all(self) -> None:
        """Look for what other processes have written, with no reason to think that they have."""
        async with self._turn:
            await self._survey(None)

    async def seal(self) -> None:
        """Put all that is loose in new parcels."""
        async with self._turn:
            if loose := self.loose():
                unsent = [name for name in self._ledger.unsent if not is_bundle(name)]
                await self._pack(loose, unsent if len(unsent) >= _MOST_UNSENT else [], is_new=True)

    async def repack(self) -> bool:
        """Pack small parcels together if there are too many, and say whether that was done."""
        async with self._turn:
            if names := [] if self._ledger.unsent else self._ledger.due_for_packing():
                await self._pack({}, names, is_new=False)
            return bool(names)

    async def packed(self, parcel: Parcel) -> bytes:
        """A parcel's content, which is made afresh from the archive unless it was just packed or fetched."""
        async with self._turn:
            if (packed := self._packed.get(parcel.name)) is None:
                packer = Packer()
                async for piece in self._pieces(parcel.items):
                    packer.add(piece, always=True)
                packed = self._packed[parcel.name] = packer.finish()
            return packed

    async def take(self, name: str, packed: bytes) -> None:
        """Check a parcel and store what is new in it. One from a newer app is kept for later."""
        async with self._turn:
            if not self.needs(name):
                return
            try:
                pieces = []
                for line in unpack(packed):
                    await self._courtesy.pause()
                    pieces.append(Piece.read(read_line(line)))
                if (parcel := Parcel.of(pieces, is_bundle(name))).name != name:
                    raise Refusal("parcel_garbled")
                news = await self._checked(pieces)
            except Refusal as refusal:
                if refusal.code in _FROM_A_NEWER_APP:
                    await self._keep_for_later(name, packed)
                    refusal = Refusal("group_needs_update")
                self.refused[name] = refusal
                return
            await self._store(list(news.games.values()), news.facts)
            self._waiting = {game: held for game, held in (self._waiting | news.waiting).items() if held[1]}
            if news.refusal:
                self.refused[name] = news.refusal
            else:
                self._arrived[name], self._packed[name] = parcel, packed
            self._list_arrivals()

    async def take_kept(self) -> None:
        """Try again the parcels that were too new for this app when they came."""
        for path in sorted(self._later.glob("*.parcel")):
            await self.take(path.stem, path.read_bytes())
            if self.has(path.stem):
                async with self._shared.writing(quietly=True) as archive:
                    archive.files.remove(path)

    def give_up_waiting(self) -> None:
        """Forget the changes whose parents have not come, so that their parcels are fetched again."""
        self._arrived, self._waiting = {}, {}

    async def save(self) -> None:
        """Store which games are settled, which spares the next start from reading them."""
        self._packed = {name: self._packed[name] for name in self._packed.keys() & self._ledger.unsent.keys()}
        if self._unsaved >= _SAVE_SETTLED_AFTER:
            self._unsaved = 0
            async with self._shared.writing(quietly=True) as archive:
                archive.files.write(self._ledger.folder / "settled", compact(self._settled).encode())

    async def _survey(self, touched: set[str] | None) -> None:
        if touched is None:
            stamps = self._archive.stamps()
            touched = {FACTS, *stamps, *self._ledger.games_held(), *self._unsettled}
        else:
            stamps = {}
        for game in touched:
            stamp = stamps.get(game) or self._stamp(game)
            if stamp and self._settled.get(game) == [*stamp, self._ledger.count_held(game)]:
                continue
            if game not in self._unsettled or self._unsettled[game].stamp != stamp:
                await self._courtesy.pause()
                self._read(game)
        self._settle()

    def _stamp(self, game: str) -> Stamp | None:
        return (len(self._archive.facts.all()), 0) if game == FACTS else self._archive.stamp(game)

    def _read(self, game_id: str) -> None:
        stamp, items, started = self._stamp(game_id), frozenset[str](), ""
        self._settled.pop(game_id, None)
        self._unsettled.pop(game_id, None)
        if game_id == FACTS:
            items = frozenset(fact.id for fact in self._archive.facts.all())
        elif game := self._stored(game_id):
            items, started = _items_of(game), game.details.started
        held = self._ledger.held(game_id)
        if any(not (items and item.startswith(OPENING)) for item in held - items):
            self._ledger.forget(self._ledger.names_holding(game_id))
            self._taken.clear()
            self.losses += 1
            self.touch(None)
        if stamp and items:
            self._unsettled[game_id] = _Surveyed(stamp, items, started)

    def _stored(self, game_id: str) -> Game | None:
        """None if there is no such game, or its file was damaged and has been set aside."""
        try:
            return self._archive.games.read(game_id)
        except Refusal:
            if self._archive.stamp(game_id):
                raise
            return None

    def _settle(self) -> None:
        for game, surveyed in list(self._unsettled.items()):
            if surveyed.items <= self._ledger.held(game):
                self._unsaved += 1
                self._settled[game] = [*self._unsettled.pop(game).stamp, self._ledger.count_held(game)]

    async def _pack(self, loose: Items, replacing: list[str], is_new: bool) -> None:
        items = dict(loose)
        for name in replacing:
            for game, ids in self._ledger.parcels[name].items.items():
                items[game] = items.get(game, frozenset()) | ids
        packers = [Packer()]
        async for piece in self._pieces(items):
            if not packers[-1].add(piece):
                packers.append(Packer())
                packers[-1].add(piece)
        parcels = [Parcel.of(packer.pieces, is_full=packer is not packers[-1]) for packer in packers]
        self._ledger.add(parcels, replacing)
        for parcel, packer in zip(parcels, packers, strict=True):
            if parcel.name in self._ledger.parcels:
                self._packed[parcel.name] = packer.finish()
                self._ledger.unsent |= {parcel.name: count_changes(parcel.items)} if is_new else {}
        self._settle()

    async def _pieces(self, items: Items) -> AsyncIterator[Piece]:
        """The oldest games first, and the facts last."""
        dates = {game: surveyed.started for game, surveyed in self._unsettled.items()}
        for game_id in sorted(items, key=lambda game: (game == FACTS, dates.get(game, ""))):
            await self._courtesy.pause()
            ids = items[game_id]
            if game_id == FACTS:
                pieces = _fact_pieces([fact for fact in self._archive.facts.all() if fact.id in ids])
            else:
                pieces = _game_pieces(game, ids) if (game := self._stored(game_id)) else []
            if frozenset().union(*(piece.items for piece in pieces)) != ids:
                self._read(game_id)
                raise Refusal("parcels_missing")
            for piece in pieces:
                yield piece

    async def _checked(self, pieces: list[Piece]) -> _News:
        """One game that is refused does not keep the others out."""
        news = _News()
        for piece in sorted(pieces, key=lambda piece: piece.started, reverse=True):
            await self._courtesy.pause()
            try:
                self._add(piece, news)
            except Refusal as refusal:
                if refusal.code in _FROM_A_NEWER_APP:
                    raise
                news.refusal = refusal
        return news

    def _add(self, piece: Piece, news: _News) -> None:
        if not (new := piece.items - self._ledger.held(piece.game)):
            return
        if piece.game == FACTS:
            news.facts += read_facts(piece.json["facts"])
            return
        game = read_opening(piece.json["opening"])
        written = piece.json.get("changes") or []
        changes = [read_lone_change(game, change) for change in written if change["id"] in new]
        if {change.id for change in changes} != {item for item in new if not item.startswith(OPENING)}:
            raise Refusal("parcel_garbled")
        if held := news.waiting.get(piece.game) or self._waiting.get(piece.game):
            game, changes = merge(held[0], game), held[1] + changes
        if stored := news.games.get(piece.game) or self._stored(piece.game):
            game = merge(stored, game)
        game, orphans = receive(game, changes)
        news.waiting[piece.game] = game, orphans
        if game is not stored and (game.changes or not orphans):
            news.games[piece.game] = game

    async def _store(self, games: list[Game], facts: list[Fact]) -> None:
        while games or facts:
            await self._courtesy.pause()
            count = _GAMES_AT_A_STRETCH if self._courtesy.is_in_use else len(games)
            new = [game for game in games[:count] if not self._archive.stamp(game.id)]
            await take_in(ArchiveAccess(self._shared), games[:count], facts)
            for game in new:
                if stamp := self._archive.stamp(game.id):
                    self._unsettled[game.id] = _Surveyed(stamp, _items_of(game), game.details.started)
            self.changed_games.update(game.id for game in games[:count])
            games, facts = games[count:], []

    def _list_arrivals(self) -> None:
        orphans = {game: {change.id for change in changes} for game, (_, changes) in self._waiting.items()}
        whole = [
            parcel
            for parcel in self._arrived.values()
            if all(ids.isdisjoint(orphans.get(game, ())) for game, ids in parcel.items.items())
        ]
        for parcel in whole:
            del self._arrived[parcel.name]
            self._taken.add(parcel.name)
        self._ledger.add(whole)
        self._settle()

    async def _keep_for_later(self, name: str, packed: bytes) -> None:
        if not (path := self._later / f"{name}.parcel").exists():
            async with self._shared.writing(quietly=True) as archive:
                archive.files.write(path, packed)


def _items_of(game: Game) -> frozenset[str]:
    """Each phone has the players under the ids and names that it first met, so they do not count."""
    opening = {key: value for key, value in write_opening(game).items() if key != "players"}
    return frozenset([OPENING + digest(opening)[:8], *(change.id for change in game.changes)])


def _game_pieces(game: Game, ids: frozenset[str]) -> list[Piece]:
    """The opening as it is now stands for all that it has been, since merging two gives the later."""
    changes = [write_lone_change(game, change) for change in game.changes if change.id in ids]
    openings = sorted(item.removeprefix(OPENING) for item in ids if item.startswith(OPENING))
    head = {"opening": write_opening(game), "openings": openings}
    parts = _in_parts(changes, _CHANGES_IN_A_PIECE) or [[]]
    return [Piece.read(without_blanks(head | {"changes": part})) for part in parts]


def _fact_pieces(facts: list[Fact]) -> list[Piece]:
    return [Piece.read({"facts": part}) for part in _in_parts(write_facts(facts), _FACTS_IN_A_PIECE)]


def _in_parts(items: list[Json], size: int) -> list[list[Json]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
