"""Keeping a group's archive in step with its relays.

An archive is a set of items: changes, openings and facts. Items travel in parcels, which never change. Each
phone keeps one card on each relay, and replaces only its own. The card names parcels that together hold all
that the phone has, and is written after them. So a round with a relay is:

1. Fetch the parcels that other cards name and this phone has not seen. A card is passed over if another
   that was taken in includes it.
2. Put what is in no parcel yet in a new one. A deal travels alone.
3. Send each parcel of this phone's list that no card on the relay names, and then the card.
4. If there are too many small parcels, pack some together. A full parcel is a bundle, and stays as it is.

Nothing needs to be remembered about a relay: an empty one has no cards, and is sent everything. A relay that
has lost only some things is found out in three ways. A marker, dated before all the parcels, is the first to
go where old events are dropped. Relays that can count are asked to. And a phone that cannot get a parcel
says so on its card.
"""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from tusen_scorer.app.access import SharedArchive
from tusen_scorer.scoring.refusal import Refusal

from .bids import Bid
from .courier import Courier
from .holdings import Holdings
from .keys import Keys
from .ledger import Ledger, count_changes
from .mailbox import Letter, Mailbox
from .membership import Membership
from .network import Surroundings
from .parcels import Card, is_bundle, pack, read_shelf, shelf_name
from .relay import RelayTrouble

MARKER, RENEWED = "marker", "renewed"
"""Two cards that are no phone's, and say all by being there."""

_PARCELS_IN_A_REQUEST = 6
_MANY_CHANGES = 200
"""More than this may be a restored backup, which is not sent until every relay has been asked for it."""
_CARD_LASTS = 3600
"""In seconds. An older card is written again, to say that the phone still has everything."""
_RECOUNT_AFTER = 3600
"""In seconds. A relay that counts wrongly is not sent everything more often than this."""


class Exchange:
    """What a group's couriers share."""

    def __init__(
        self, shared: SharedArchive, membership: Membership, around: Surroundings, tell: Callable[[], None]
    ) -> None:
        self.shared = shared
        self.membership = membership
        self.around = around
        self.tell = tell
        self.ledger = Ledger(shared)
        self.holdings = Holdings(shared, self.ledger, around.courtesy)
        self.bid: Bid | None = None
        self.is_eager = False
        """Whether a card is written at once, also if it only says what this phone has fetched."""
        self.is_leaving = False
        self.is_renewed = membership.is_renewed
        self.met_newer_card = False
        self.cards: dict[str, Card] = {}
        """Each other phone's latest."""
        self.fetching: list[Card] = []
        self.unfinished: dict[str, tuple[Card, Refusal]] = {}
        """The cards of which something could not be had, with the cause."""
        self.shelves: dict[str, tuple[str, ...]] = {"": ()}
        self.claims: dict[str, float] = {}
        """The parcels that a courier is fetching, and until when the others leave them to it."""
        self._announced = -1
        self._written = 0
        keys = Keys.of_group(around.network, membership.invitation)
        self.couriers = [_GroupCourier(self, address, keys) for address in membership.invitation.relays]

    def wake(self, but: Courier | None = None) -> None:
        for courier in self.couriers:
            if courier is not but:
                courier.wake()

    def look_at_pad(self) -> bool:
        """Read the bid that is being played on this phone, and say whether it is another than before."""
        before, self.bid = self.bid, Bid.on_pad(self.shared, self.shared.archive.settings.read().current_game)
        return before != self.bid

    def card(self, lacks: Sequence[str]) -> Card:
        """This phone's card as it is now."""
        ledger, archive, now = self.ledger, self.shared.archive, int(1000 * self.around.timing.now())
        if ledger.edition not in (self._announced, *ledger.published.values()):
            # By the clock, so that no edition is used twice even if the ledger was not saved.
            ledger.edition = self._announced = max(
                ledger.edition, now, ledger.includes.get(archive.device, 0) + 1
            )
        self._written = max(now, self._written + 1)
        shelf = shelf_name(bundles := ledger.bundles())
        self.shelves[shelf] = bundles
        return Card(
            group=archive.group_id,
            name=archive.name,
            generation=self.membership.generation,
            proof=self.membership.proof,
            device=archive.device,
            written=self._written,
            edition=ledger.edition,
            shelf=shelf,
            parcels=ledger.open_parcels(),
            games=ledger.games,
            size=ledger.size,
            includes=dict(ledger.includes),
            lacks=tuple(lacks),
            bid=self.bid,
            has_left=self.is_leaving,
        )

    def note(self, card: Card) -> None:
        if card.device == self.shared.archive.device:
            self._written = max(self._written, card.written)
        elif card.written > self.cards.get(card.device, replace(card, written=-1)).written:
            self.cards[card.device] = card
            self.ledger.note_sighting(card, self.around.timing.now())

    def names_on(self, card: Card) -> list[str]:
        """The parcels that a card names, newest first, without the bundles of a shelf that is not known."""
        return [*card.parcels, *self.shelves.get(card.shelf, ()), *filter(None, [card.shelf])]

    def gap(self) -> Refusal | None:
        """Why something that another phone has could not be had, if that is so."""
        causes = [cause for card, cause in self.unfinished.values() if not self.ledger.has_all_of(card)]
        return causes[0] if causes else None


class _GroupCourier(Courier):
    def __init__(self, exchange: Exchange, address: str, keys: Keys) -> None:
        super().__init__(address, keys, exchange.around, exchange.tell)
        self.has_fetched = False
        """Whether it has once fetched all that it could."""
        self.is_in_step = False
        """Whether the relay has been seen to hold all that this phone has, since the last `recheck`."""
        self._exchange = exchange
        self._ledger, self._holdings = exchange.ledger, exchange.holdings
        self._device = exchange.shared.archive.device
        self._cards: dict[str, Card] = {}
        self._tried: set[tuple[str, int, int]] = set()
        self._holds: set[str] = set()
        """The parcels that the relay is known to have."""
        self._lacks: set[str] = set()
        self._pleas: list[str] = []
        self._owes_card = False
        self._counts_from = 0.0
        self._refill_began: float | None = None
        """Set from when the relay is found to have lost something until it has been sent everything."""

    def recheck(self) -> None:
        self.is_in_step = False
        super().recheck()

    async def _greet(self, mailbox: Mailbox) -> None:
        self._cards, self._tried, self._lacks, self._pleas = {}, set(), set(), []
        letters = await mailbox.cards()
        cards = self._read(letters)
        if not self._refill_began and mailbox.keys.tag(MARKER) not in {letter.place for letter in letters}:
            self._begin_refill()
        if not (self._refill_began or self._exchange.is_renewed):
            newest = sorted(cards, key=lambda card: (card.device == self._device, card.size))[-2:]
            await self._believe(mailbox, cards, with_shelves_of=newest)

    async def _round(self, mailbox: Mailbox, is_check_due: bool) -> None:
        exchange = self._exchange
        news = self._read(await mailbox.news())
        if exchange.is_renewed:
            return
        await self._believe(mailbox, news, with_shelves_of=news)
        await self._holdings.survey()
        if news or is_check_due:
            self._tried, self._lacks = set(), set()
        edition = self._ledger.edition
        await self._fetch_all(mailbox)
        if not self.has_fetched:
            self.has_fetched = True
            exchange.wake(but=self)
        if is_check_due and not self._refill_began and not await self._still_holds(mailbox):
            self._begin_refill()
        await self._holdings.survey()
        await self._wait_for_other_relays()
        await self._holdings.seal()
        if self._ledger.edition != edition:
            exchange.wake(but=self)
        wrote_news = bool(self._ledger.unsent)
        await self._send(mailbox)
        if wrote_news and not exchange.fetching and await self._holdings.repack():
            exchange.wake()
        if exchange.gap() is None:
            self._ledger.in_step_at = self._around.timing.now() // 60 * 60

    def _read(self, letters: list[Letter]) -> list[Card]:
        """Note the cards, and give those that are new. A replayed one is passed over."""
        fresh: dict[str, Card] = {}
        for place, plain in letters:
            if place == self._keys.tag(RENEWED):
                self._exchange.is_renewed = True
            elif place != self._keys.tag(MARKER) and (card := self._unpacked(plain)):
                self._exchange.note(card)
                if card.device not in self._cards or card.written > self._cards[card.device].written:
                    self._cards[card.device] = fresh[card.device] = card
        return list(fresh.values())

    def _unpacked(self, plain: bytes) -> Card | None:
        try:
            card = Card.unpacked(plain)
        except Refusal as refusal:
            self._exchange.met_newer_card |= refusal.code == "group_needs_update"
            return None
        return card if card.group == self._exchange.shared.archive.group_id else None

    async def _believe(self, mailbox: Mailbox, cards: list[Card], with_shelves_of: list[Card]) -> None:
        """Take it that the relay has what these cards name, apart from what they say that it has lost."""
        for card in with_shelves_of:
            await self._fetch_shelf(mailbox, card)
        for card in cards:
            self._holds.update(self._exchange.names_on(card))
        for card in cards:
            if (
                card.lacks
                and (plea := f"{self.address} {card.device} {card.written}") not in self._ledger.pleas
            ):
                self._holds.difference_update(card.lacks)
                self._pleas.append(plea)
                if self._ledger.parcels.keys() & card.lacks:
                    self._ledger.published.pop(self.address, None)

    def _begin_refill(self) -> None:
        self._holds, self._refill_began = set(), time.monotonic()
        self._ledger.published.pop(self.address, None)
        self._exchange.tell()

    async def _still_holds(self, mailbox: Mailbox) -> bool:
        held = self._holds & self._ledger.parcels.keys()
        has_marker, count = await mailbox.take_stock(MARKER, [name for name in held if not is_bundle(name)])
        if count is not None and count < len(held) and time.monotonic() > self._counts_from:
            self._counts_from = time.monotonic() + _RECOUNT_AFTER
            return False
        return has_marker

    async def _fetch_all(self, mailbox: Mailbox) -> None:
        exchange = self._exchange
        for card in sorted(self._cards.values(), key=lambda card: (card.size, card.written), reverse=True):
            attempt = card.device, card.edition, self._holdings.losses
            if attempt in self._tried or self._has_all_of(card):
                continue
            exchange.fetching.append(card)
            try:
                await self._fetch(mailbox, card)
            except Refusal as refusal:
                exchange.unfinished[card.device] = card, refusal
                raise
            finally:
                exchange.fetching.remove(card)
            self._tried.add(attempt)
        if not exchange.fetching:
            self._holdings.give_up_waiting()

    def _has_all_of(self, card: Card) -> bool:
        """A card under this phone's own id may be from another process, or from a copy of its folder."""
        if card.device == self._device:
            return card.edition in (self._ledger.published.get(self.address), self._ledger.edition)
        return self._ledger.has_all_of(card)

    async def _fetch(self, mailbox: Mailbox, card: Card) -> None:
        exchange, holdings = self._exchange, self._holdings
        await self._fetch_shelf(mailbox, card)
        names = [name for name in exchange.names_on(card) if name != card.shelf]
        while wanted := [name for name in names if holdings.needs(name) and name not in self._lacks]:
            if free := [name for name in wanted if exchange.claims.get(name, 0) < time.monotonic()]:
                await self._fetch_parcels(mailbox, free[:_PARCELS_IN_A_REQUEST])
            else:
                await asyncio.sleep(0.02)
        if card.shelf in exchange.shelves and all(map(holdings.has, names)):
            self._ledger.note_all_of(card)
            self._holds.update(set(exchange.names_on(card)) - self._lacks if not self._refill_began else ())
            self._note_if_all_there()
            return
        causes = (holdings.refused[name] for name in names if name in holdings.refused)
        exchange.unfinished[card.device] = card, next(causes, Refusal("parcels_missing"))

    async def _fetch_parcels(self, mailbox: Mailbox, names: list[str]) -> None:
        claims = self._exchange.claims
        claims |= dict.fromkeys(names, time.monotonic() + self._around.timing.answer / 10)
        try:
            found = await mailbox.parcels(names)
            claims |= dict.fromkeys(found, math.inf)
            self._note_lost(set(names) - found.keys())
            for name in filter(found.__contains__, names):
                await self._holdings.take(name, found[name])
                self._holds.add(name)
                self._note_progress()
                self._exchange.tell()
        finally:
            for name in names:
                claims.pop(name, None)

    async def _fetch_shelf(self, mailbox: Mailbox, card: Card) -> None:
        shelves, bundles = self._exchange.shelves, self._ledger.bundles()
        shelves[shelf_name(bundles)] = bundles
        if card.shelf not in shelves and card.shelf not in self._lacks:
            if packed := (await mailbox.parcels([card.shelf])).get(card.shelf):
                with suppress(Refusal):
                    shelves[card.shelf] = read_shelf(card.shelf, packed)
            self._note_lost({card.shelf} - shelves.keys())

    def _note_if_all_there(self) -> None:
        """The relay may hold all that was ever sent before this phone has a card there."""
        ledger = self._ledger
        if not self._refill_began and ledger.parcels.keys() - ledger.unsent.keys() <= self._holds:
            ledger.published.setdefault(self.address, -1)

    def _note_lost(self, names: set[str]) -> None:
        self._lacks |= names
        self._holds -= names

    async def _wait_for_other_relays(self) -> None:
        couriers = self._exchange.couriers
        while count_changes(self._holdings.loose()) > _MANY_CHANGES and (
            self._exchange.fetching or not all(other.has_fetched or other.trouble for other in couriers)
        ):
            await asyncio.sleep(0.1)

    async def _send(self, mailbox: Mailbox) -> None:
        exchange, ledger = self._exchange, self._ledger
        if exchange.is_renewed or not exchange.membership.is_stored_in(exchange.shared.archive):
            return
        lacks = [name for name in sorted(self._lacks) if self._holdings.needs(name)] if exchange.gap() else []
        if exchange.look_at_pad():
            exchange.wake(but=self)
        card = exchange.card(lacks)
        parcels = {name: ledger.parcels.get(name) for name in exchange.names_on(card)}
        self._note_if_all_there()
        for name, parcel in reversed(parcels.items()):
            if name not in self._holds:
                packed = await self._holdings.packed(parcel) if parcel else pack(exchange.shelves[name])
                await mailbox.put_parcel(name, packed, is_bundle(name))
                self._holds.add(name)
                self._owes_card = True
                self._note_progress()
        self.is_in_step = self.address in ledger.published and not (self._owes_card or ledger.unsent)
        if self._refill_began or not self._is_good_enough(self._cards.get(self._device), card):
            await mailbox.put_card(f"card of {self._device}", card.packed())
            self._cards[self._device], self._owes_card = card, False
        if self._refill_began:
            await self._end_refill(mailbox, self._refill_began)
        ledger.published[self.address] = self._cards[self._device].edition
        self.is_in_step = True
        for name in parcels:
            ledger.unsent.pop(name, None)
        while self._pleas:
            ledger.note_plea(self._pleas.pop())

    def _is_good_enough(self, there: Card | None, card: Card) -> bool:
        """Whether the card on the relay can stay. One that only lags in what was fetched can wait."""
        if there is None or self._owes_card or self._ledger.unsent.keys() & {*card.parcels}:
            return False
        if (there.bid, there.lacks, there.has_left) != (card.bid, card.lacks, card.has_left):
            return False
        age = abs(card.written - there.written) / 1000
        if there.size == card.size:
            return age < _CARD_LASTS
        return age < self._around.timing.heartbeat and not self._exchange.is_eager

    async def _end_refill(self, mailbox: Mailbox, began: float) -> None:
        if await mailbox.card(MARKER) is None:
            await mailbox.put_card(MARKER, pack(MARKER), age=time.monotonic() - began + 1)
        self._refill_began = None
        if await mailbox.card(MARKER) is None:
            raise RelayTrouble("relay_forgets", relay=self.address)
