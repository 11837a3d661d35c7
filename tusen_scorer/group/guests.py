"""A guest's link: one table, shown live through its next games until the evening ends or it is stopped.

The scorer's phone keeps one card on each relay. It has the bid, and names a parcel with the whole game. The
link holds the key that opens them and the public half of the key that signs them, so a guest cannot write.
"""

import hashlib
import json
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple, Self

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.games import following_game
from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.fields import Fields, a_text, a_whole_number, an_object
from tusen_scorer.formats.game_file import read_stored_game, write_stored_game
from tusen_scorer.formats.json_text import compact
from tusen_scorer.game.game import Game
from tusen_scorer.pad.draft import Contract
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import LONGEST_BREAK

from .bids import Bid
from .courier import Courier, Errands, wait_for
from .keys import Keys
from .links import GuestLink, Invitation
from .mailbox import Letter, Mailbox
from .network import Surroundings
from .parcels import pack, read_line, unpack
from .relay import RelayTrouble

_TABLE = "table"
_SAVED_EVERY = 600
"""In seconds. The stored end of a link may be this much too early."""


class _TableCard(NamedTuple):
    written: int
    until: int
    """When the link ends unless play goes on, in seconds."""
    parcel: str
    """The digest of the packed game. Empty once the link has ended."""
    bid: Bid | None

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        fields = Fields(data := an_object(read_line(unpack(packed)[0])), data)
        written, until = fields.need("written", a_whole_number), fields.need("until", a_whole_number)
        return cls(written, until, fields.need("parcel", a_text), fields.get("bid", Bid.read, None))


@dataclass(frozen=True)
class SharedTable:
    """What the scorer's phone stores of a guest's link, in a file that no backup reads."""

    keys: Invitation
    group: str
    games: tuple[str, ...]
    """The table's games so far. The last is the one that is shown."""
    until: int
    """When the link ends unless play goes on, in seconds. 0 once it has been stopped."""

    @classmethod
    def read(cls, path: Path) -> Self | None:
        with suppress(OSError, ValueError, TypeError, Refusal):
            keys, group, (first, *games), until = json.loads(path.read_bytes())
            return cls(Invitation.read(keys), str(group), (str(first), *map(str, games)), int(until))
        return None

    def write(self, archive: Archive, path: Path) -> None:
        archive.files.write(path, compact([self.keys.link(), self.group, self.games, self.until]).encode())


class Broadcast(Errands):
    """The scorer's end of a guest's link."""

    def __init__(
        self,
        shared: SharedArchive,
        table: SharedTable,
        path: Path,
        around: Surroundings,
        tell: Callable[[], None],
    ) -> None:
        super().__init__(tell)
        self.shared = shared
        self.table = self._stored = table
        self.path = path
        self._bid: Bid | None = None
        self._around = around
        self._version: tuple[Game, bytes] | None = None
        self._written = 0
        keys, self._link = Keys.of_scorer(around.network, table.keys)
        self._couriers: list[_Announcer] = [
            _Announcer(self, address, keys, around, self._notice) for address in table.keys.relays
        ]

    def link(self, site: str = "") -> str:
        """With no site, only what follows the `#`."""
        return self._link.link(site)

    @property
    def has_ended(self) -> bool:
        return self._around.timing.now() > self.table.until

    @property
    def trouble(self) -> Refusal | None:
        """Why no relay takes the table, if none does."""
        troubles = [courier.trouble for courier in self._couriers]
        return troubles[0] if all(troubles) else None

    async def end(self) -> None:
        """Stop showing the table. The guests are told as soon as a relay can be reached."""
        self.table = replace(self.table, until=0)
        await self._store()
        self._wake()
        self._notice()

    def content(self) -> tuple[_TableCard, bytes]:
        """The card, and the packed game that it names."""
        self._written = max(int(1000 * self._around.timing.now()), self._written + 1)
        try:
            game = None if self.has_ended else self.shared.archive.game(self.table.games[-1])
        except Refusal:
            game = None
        if game is None:
            return _TableCard(self._written, 0, "", None), b""
        if self._version is None or self._version[0] != game:
            self._version = game, pack(write_stored_game(game))
        packed, self._bid = self._version[1], Bid.on_pad(self.shared, game.id)
        return _TableCard(self._written, self.table.until, _digest(packed), self._bid), packed

    def follow(self, written: int) -> None:
        """Have the next card be later than one that is on a relay, even if the clock has gone back."""
        self._written = max(self._written, written)

    def _jobs(self) -> list[Coroutine[None, None, None]]:
        return [self._keep_house(), *(courier.run() for courier in self._couriers)]

    async def _keep_house(self) -> None:
        stop_listening = self.shared.listen(self._on_write)
        try:
            while not self._is_over():
                await wait_for(self._stirred, self._around.timing.idle)
                await self._around.courtesy.pause()
                self._stirred.clear()
                bid = None if self.has_ended else Bid.on_pad(self.shared, self.table.games[-1])
                if bid != self._bid:
                    self._bid = bid
                    self._wake()
                with suppress(Refusal):
                    if self._needs_storing():
                        await self._store()
            with suppress(Refusal):
                async with self.shared.own.writing(quietly=True) as archive:
                    archive.files.remove(self.path)
        finally:
            stop_listening()
        for task in self._tasks:
            task.cancel()
        self._tasks = []
        self._tell()

    def _is_over(self) -> bool:
        """Whether it has ended, and the guests have been told or it is too late to matter."""
        tried = all(courier.has_ended(self._around.timing.answer) for courier in self._couriers)
        is_told = any(courier.has_said_the_end for courier in self._couriers)
        is_long_past = 0 < self.table.until < self._around.timing.now() - LONGEST_BREAK
        return self.has_ended and (is_long_past or (tried and is_told))

    def _needs_storing(self) -> bool:
        table, stored = self.table, self._stored
        return table.games != stored.games or abs(table.until - stored.until) > _SAVED_EVERY

    async def _store(self) -> None:
        table = self._stored = self.table
        async with self.shared.own.writing(quietly=True) as archive:
            table.write(archive, self.path)

    def _on_write(self) -> None:
        games = self.table.games
        if not self.has_ended:
            with suppress(Refusal):
                if following := following_game(ArchiveAccess(self.shared), games[-1]):
                    games = (*games, following.id)
            if games[-1] in self.shared.archive.touched or games != self.table.games:
                self.table = replace(
                    self.table, games=games, until=int(self._around.timing.now()) + LONGEST_BREAK
                )
        if self.shared.archive.touched:
            self._around.courtesy.saved()
        self.stir()
        self._wake()

    def _wake(self) -> None:
        for courier in self._couriers:
            courier.wake()

    def _shown(self) -> object:
        return self.has_ended, str(self.trouble)


class _Announcer(Courier):
    lifetime = 2 * 86400

    def __init__(
        self, broadcast: Broadcast, address: str, keys: Keys, around: Surroundings, tell: Callable[[], None]
    ) -> None:
        super().__init__(address, keys, around, tell)
        self._broadcast = broadcast
        self._there: _TableCard | None = None
        self._parcel_there = ""

    @property
    def has_said_the_end(self) -> bool:
        return self._there is not None and not self._there.parcel

    async def _greet(self, mailbox: Mailbox) -> None:
        self._there, self._parcel_there = None, ""

    async def _round(self, mailbox: Mailbox, is_check_due: bool) -> None:
        if is_check_due:
            plain = await mailbox.card(_TABLE)
            self._there = _TableCard.unpacked(plain) if plain else None
            self._parcel_there = self._there.parcel if self._there else ""
            self._broadcast.follow(self._there.written if self._there else 0)
        await self._around.courtesy.pause()
        card, packed = self._broadcast.content()
        if card.parcel not in ("", self._parcel_there):
            await mailbox.put_parcel(card.parcel, packed)
            self._parcel_there = card.parcel
        if self._there is None or self._there._replace(written=card.written) != card:
            await mailbox.put_card(_TABLE, pack(card._asdict()))
            self._there = card


class Guest(Errands):
    """The guest's end of the link. It stores nothing, and sends no event."""

    def __init__(self, link: GuestLink, around: Surroundings, tell: Callable[[], None]) -> None:
        super().__init__(tell)
        self.game: Game | None = None
        """The table's game as it was last heard of."""
        self._around = around
        self._card = _TableCard(-1, 0, "", None)
        self._needs_update = False
        keys = Keys.of_guest(around.network, link)
        self._couriers: list[_Listener] = [
            _Listener(self, address, keys, around, self._notice) for address in link.relays
        ]

    @property
    def contract(self) -> Contract | None:
        """The bid and the marriages of the deal that is being played."""
        bid = self._card.bid
        return bid.contract_in(self.game) if bid and self.game and self.state == "live" else None

    @property
    def state(self) -> Literal["connecting", "live", "offline", "absent", "ended", "update"]:
        """`absent` is when the relays answer and have no such table. It goes on trying in every state."""
        couriers = self._couriers
        if self._needs_update:
            return "update"
        if self._card.written >= 0 and self._around.timing.now() > self._card.until:
            return "ended"
        if all(courier.trouble for courier in couriers):
            return "offline"
        if self.game:
            return "live"
        return "absent" if all(courier.trouble or courier.has_asked for courier in couriers) else "connecting"

    async def hear(self, mailbox: Mailbox, letter: Letter) -> None:
        """Take a card that is later than the last, with its game."""
        try:
            card, game = _TableCard.unpacked(letter.plain), self.game
            if card.written > self._card.written and card.parcel not in ("", self._card.parcel):
                # The card is signed, and so vouches for the parcel with that digest.
                packed = (await mailbox.parcels([card.parcel])).get(card.parcel, b"")
                if _digest(packed) != card.parcel:
                    raise RelayTrouble("relay_forgets", relay=mailbox.relay.address)
                game = read_stored_game(an_object(read_line(unpack(packed)[0])))
        except Refusal as refusal:
            if refusal.code not in ("group_needs_update", "newer_format"):
                raise
            self._needs_update = True
            return
        if card.written > self._card.written:
            self._card, self.game = card, game

    def _jobs(self) -> list[Coroutine[None, None, None]]:
        return [courier.run() for courier in self._couriers]

    def _shown(self) -> object:
        return self.state, self._card.parcel, self.contract


class _Listener(Courier):
    def __init__(
        self, guest: Guest, address: str, keys: Keys, around: Surroundings, tell: Callable[[], None]
    ) -> None:
        super().__init__(address, keys, around, tell)
        self.has_asked = False
        self._guest = guest

    async def _greet(self, mailbox: Mailbox) -> None:
        pass

    async def _round(self, mailbox: Mailbox, is_check_due: bool) -> None:
        for letter in await mailbox.cards() if is_check_due else await mailbox.news():
            await self._guest.hear(mailbox, letter)
        self.has_asked = True


def _digest(packed: bytes) -> str:
    return hashlib.sha256(packed).hexdigest()
