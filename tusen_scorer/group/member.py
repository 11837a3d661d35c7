"""This device in one group: the truth about what has been sent, the other phones, and the running games."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.importing.doubles import join_doubles
from tusen_scorer.app.pacing import Progress
from tusen_scorer.game.game import Game
from tusen_scorer.game.typed_text import clean_name
from tusen_scorer.pad.draft import Contract
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import LONGEST_BREAK

from .courier import Errands, wait_for
from .exchange import Exchange
from .invitations import Preview, announce_renewal
from .ledger import count_changes
from .links import Invitation
from .membership import Membership
from .network import Surroundings

State = Literal["sent", "sending", "waiting", "receiving", "incomplete", "update", "renewed"]

_PATIENCE_WITH_A_RATE_LIMIT = 75
"""In seconds without progress. Relays usually count by the minute."""
_A_COPY_LASTS = 30 * 86400
"""Another phone counts as a backup for this many seconds after it last had everything."""


class Status(NamedTuple):
    """`state` is `sent` only if a relay holds all that this device has, and nothing is known to be missing.

    Otherwise something is on its way (`sending`, `receiving`), no relay takes it (`waiting`), something of
    another phone's cannot be had (`incomplete`) or needs a newer app (`update`), or the invitation has been
    `renewed`.
    """

    state: State
    waiting: int
    """How many changes no relay has."""
    since: float | None
    """When the oldest of them was made, in seconds."""
    cause: Refusal | None
    """Why it is not `sent`, or why no relay can be reached."""
    is_online: bool
    """False while every relay has failed."""


class Phone(NamedTuple):
    device: str
    name: str
    """What its owner called it, or empty."""
    player: str
    """The id of its owner among the players, or empty."""
    is_this: bool
    has_everything: bool
    had_everything: float | None
    """When it last did, in seconds. None if no relay has told of it."""


class Member(Errands):
    def __init__(
        self,
        shared: SharedArchive,
        membership: Membership,
        around: Surroundings,
        tell: Callable[[], None],
        has_neighbours: bool,
    ) -> None:
        """`has_neighbours` says whether other processes may write to the archive."""
        super().__init__(tell)
        self.shared = shared
        self._around = around
        self._has_neighbours = has_neighbours
        self._exchange = Exchange(shared, membership, around, self._notice)
        self._must_announce = bool(membership.retired)
        self._couriers = self._exchange.couriers

    @property
    def id(self) -> str:
        return self.shared.archive.group_id

    @property
    def name(self) -> str:
        return self.shared.archive.name

    @property
    def membership(self) -> Membership:
        return self._exchange.membership

    @property
    def relays(self) -> dict[str, Refusal | None]:
        """Each relay's address, with its trouble if it has any."""
        return {courier.address: courier.trouble for courier in self._exchange.couriers}

    def invitation(self, site: str = "") -> str:
        """The link that lets anyone read and write the group. With no site, only what follows the `#`."""
        if self._exchange.is_renewed:
            raise Refusal("invitation_renewed")
        return self.membership.invitation.link(site or self.membership.site)

    @property
    def status(self) -> Status:
        exchange, ledger = self._exchange, self._exchange.ledger
        troubles = [trouble for trouble in self.relays.values() if trouble]
        trouble = min(troubles, key=_is_vague) if len(troubles) == len(self.relays) else None
        waiting = self._count_waiting()
        update = [cause for cause in exchange.holdings.refused.values() if cause.code == "group_needs_update"]
        state: State
        if exchange.is_renewed:
            state, cause = "renewed", Refusal("invitation_renewed")
        elif update or exchange.met_newer_card:
            state, cause = "update", Refusal("group_needs_update")
        elif exchange.fetching and not exchange.gap() and not ledger.unsent:
            state, cause = "receiving", None
        elif waiting or (exchange.holdings.needs_survey and not exchange.fetching):
            state, cause = ("waiting", trouble) if trouble and waiting else ("sending", None)
        else:
            state, cause = ("incomplete", gap) if (gap := exchange.gap()) else ("sent", trouble)
        return Status(state, waiting, self._waiting_since() if waiting else None, cause, trouble is None)

    async def stored_status(self) -> Status:
        """The status by what is on this device, for a member that is not being kept in step."""
        await self._exchange.holdings.take_kept()
        await self._exchange.holdings.survey()
        return self.status

    @property
    def in_step_at(self) -> float | None:
        """The minute, in seconds, when this device last had all that a relay had."""
        return self._exchange.ledger.in_step_at or None

    @property
    def progress(self) -> tuple[int, int]:
        """How many games this device has, of how many the group is known to have."""
        have = self._exchange.ledger.games
        return have, max([have, *(card.games for card in self._exchange.cards.values())])

    def phones(self) -> list[Phone]:
        """This device, and then the others that have not left, the most recently seen first."""
        archive, ledger = self.shared.archive, self._exchange.ledger
        has_more = self._count_waiting() > 0
        others = [
            self._phone(device, not has_more and seen.size >= ledger.size, seen.had_everything or None)
            for device, seen in sorted(ledger.sightings.items(), key=lambda item: -item[1].had_everything)
            if not seen.has_left
        ]
        unseen = archive.facts.values("phone").keys() - {archive.device, *ledger.sightings}
        is_whole = self.status.state in ("sent", "sending", "waiting")
        this = self._phone(archive.device, is_whole, self.in_step_at)
        return [this, *others, *(self._phone(device, False, None) for device in sorted(unseen))]

    @property
    def is_held_elsewhere(self) -> bool:
        """Whether another device has had everything lately. One last seen before this joined may be lost."""
        since = max(self.membership.joined, self._around.timing.now() - _A_COPY_LASTS)
        sightings = self._exchange.ledger.sightings.values()
        return any(not seen.has_left and seen.had_everything >= since for seen in sightings)

    def scorer_of(self, game: Game) -> Phone | None:
        """The phone that last took the game over, or else the one that wrote its first entry.

        A game with no entry is scored by the phone that started it, and for the others that gives None.
        """
        archive = self.shared.archive
        writers = (change.device for change in game.changes if change.entry and change.device)
        bidders = (
            card.device for card in self._exchange.cards.values() if card.bid and card.bid.game == game.id
        )
        device = archive.facts.value("scorer", game.id)
        if not isinstance(device, str):
            starter = archive.device if archive.settings.read().current_game == game.id else None
            device = next(writers, None) or starter or next(bidders, None)
        known = (phone for phone in self.phones() if phone.device == device)
        return next(known, self._phone(device, False, None)) if device else None

    async def take_over(self, game_id: str) -> None:
        """Make this the phone that scores the game."""
        async with self.shared.writing() as archive:
            archive.facts.record("scorer", game_id, archive.device)

    def contract_in(self, game: Game) -> Contract | None:
        """The bid and the marriages that another phone has on its pad for the game's next deal."""
        oldest = 1000 * (self._around.timing.now() - LONGEST_BREAK)
        for card in sorted(self._exchange.cards.values(), key=lambda card: -card.written):
            if card.bid and card.written > oldest and (contract := card.bid.contract_in(game)):
                return contract
        return None

    async def exchange(self, progress: Progress | None = None) -> None:
        """Exchange once with every relay. Raises the cause, unless that leaves this device in step."""
        exchange = self._exchange
        exchange.is_eager = True
        try:
            await self._run_until(self._have_all_ended, progress)
        finally:
            exchange.is_eager = False
        status = self.status
        if status.state != "sent" or not any(courier.is_in_step for courier in exchange.couriers):
            raise status.cause or next(filter(None, self.relays.values()), Refusal("parcels_missing"))

    async def fetch(self, progress: Progress | None = None) -> None:
        """Return once one relay has given all that it has, or all have failed. `status` says which."""
        exchange, goes_on = self._exchange, self.is_running

        def has_fetched() -> bool:
            is_whole = exchange.cards and all(map(exchange.ledger.has_all_of, exchange.cards.values()))
            return bool(is_whole and goes_on) or self._have_all_ended()

        await self._run_until(has_fetched, progress)

    async def say_goodbye(self) -> None:
        """Send what is left and say that this phone leaves, if a relay takes it within a moment."""
        self._exchange.is_leaving = True
        await self.exchange_briefly()

    async def exchange_briefly(self) -> None:
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(self._around.timing.answer / 3):
                await self.exchange()

    async def check_successor(self, invitation: Invitation, preview: Preview) -> None:
        """Refuse another invitation to this group, unless it is a renewal of the one that this device has.

        Someone who was shut out knows the group's id, and could otherwise have the archive sent to them.
        """
        known = self.membership
        if preview.proof == known.invitation.vouch_for(invitation):
            return
        if preview.generation < known.generation:
            raise Refusal("invitation_replaced", value=self.name)
        if not self._exchange.is_renewed:
            await self.exchange_briefly()
        if not self._exchange.is_renewed:
            raise Refusal("invitation_unrelated", value=self.name)

    async def announce_renewals(self) -> bool:
        """Leave word on the relays of earlier invitations. False if the last of them could not be told."""
        retired, kept = self.membership.retired, list[Invitation]()
        told = await asyncio.gather(*(announce_renewal(old, self._around) for old in retired))
        for old, reached in zip(retired, told, strict=True):
            # A relay may forget the word, so it is renewed for as long as the group uses that relay anyway.
            if relays := [relay for relay in old.relays if relay not in reached or relay in self.relays]:
                kept.append(replace(old, relays=tuple(relays)))
        await self._remember(replace(self.membership, retired=tuple(kept)))
        return not told or bool(told[-1])

    async def stop(self) -> None:
        was_running = self.is_running
        await super().stop()
        if was_running and self.membership.is_stored_in(self.shared.archive):
            await self._save()

    async def _run_until(self, condition: Callable[[], bool], progress: Progress | None) -> None:
        was_running, shown = self.is_running, (0, 0)

        def is_worth_showing() -> bool:
            return progress is not None and self.progress != shown

        self._exchange.holdings.touch(None)
        self._last_shown = None
        self.recheck()
        self.start()
        try:
            while self.is_running:
                await self.until(lambda: condition() or is_worth_showing())
                if progress and is_worth_showing():
                    await progress(*(shown := self.progress))
                elif condition() and not await self._look_over_new_games():
                    break
            await self._exchange.holdings.survey()
        finally:
            if not was_running:
                await self.stop()

    def _have_all_ended(self) -> bool:
        couriers = self._exchange.couriers
        is_safe = any(courier.is_in_step for courier in couriers)
        patience = self._around.timing.answer if is_safe else _PATIENCE_WITH_A_RATE_LIMIT
        have_ended = all(courier.has_ended(patience) for courier in couriers)
        return self._exchange.is_renewed or (have_ended and not self._must_announce)

    def _jobs(self) -> list[Coroutine[None, None, None]]:
        return [self._keep_house(), self._keep_in_touch()]

    async def _keep_in_touch(self) -> None:
        exchange = self._exchange
        with suppress(Refusal, OSError):
            await exchange.holdings.take_kept()
        if exchange.is_renewed:
            return
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(courier.run()) for courier in exchange.couriers]
            tasks.append(group.create_task(self._keep_announcing()))
            await self.until(lambda: exchange.is_renewed)
            for task in tasks:
                task.cancel()

    async def _keep_announcing(self) -> None:
        while True:
            is_told = False
            with suppress(Refusal):
                is_told = await self.announce_renewals()
            self._must_announce = False
            self._notice()
            if is_told:
                return
            await asyncio.sleep(self._around.timing.longest_retry)

    async def _keep_house(self) -> None:
        """Keep the status true with no relay in reach, and store the ledger when nothing else is going on."""
        stop_listening = self.shared.listen(self._on_write)
        try:
            while True:
                try:
                    await self._around.courtesy.pause()
                    self._stirred.clear()
                    await self._exchange.holdings.survey()
                    if self._exchange.look_at_pad():
                        self._exchange.wake()
                    self._notice()
                    have, of = self.progress
                    if have == of and not self._around.courtesy.is_in_use:
                        # A phone that is put away now would later count what it just got as unsent.
                        await self._save()
                    await wait_for(self._stirred, self._around.timing.idle)
                    if not self._stirred.is_set():
                        await self._use_idle_time()
                except Exception as error:
                    if not isinstance(error, Refusal):
                        logging.getLogger(__name__).exception("A group's housekeeping failed")
                    await asyncio.sleep(self._around.timing.idle)
        finally:
            stop_listening()

    async def _use_idle_time(self) -> None:
        holdings = self._exchange.holdings
        await self._around.courtesy.pause()
        if not self._exchange.fetching:
            await self._look_over_new_games()
        await self._save()
        if self._has_neighbours:
            before = holdings.loose(), holdings.losses
            await holdings.survey_all()
            if before != (holdings.loose(), holdings.losses):
                self._exchange.wake()

    async def _look_over_new_games(self) -> bool:
        """Count once the finished games that two phones wrote down apart, and say whether there were any."""
        holdings = self._exchange.holdings
        changed, holdings.changed_games = holdings.changed_games, set()
        listed = self.shared.archive.summaries() if changed else []
        has_finished = any(game.id in changed and game.state == "finished" for game in listed)
        return has_finished and await join_doubles(ArchiveAccess(self.shared)) > 0

    def _on_write(self) -> None:
        exchange = self._exchange
        exchange.holdings.touch(self.shared.archive.touched)
        if self.shared.archive.touched and not exchange.fetching:
            self._around.courtesy.saved()
        # A screen that reloads now reads `sending`, and must be told even if there is nothing to send.
        self._last_shown = None
        self._stirred.set()
        exchange.wake()

    async def _save(self) -> None:
        exchange = self._exchange
        exchange.ledger.waiting_since = self._waiting_since() if self._count_waiting() else 0
        if exchange.is_renewed:
            await self._remember(replace(self.membership, is_renewed=True))
        if exchange.ledger.has_changed():
            await exchange.ledger.save()
        await exchange.holdings.save()

    async def _remember(self, membership: Membership) -> None:
        if membership != self.membership:
            async with self.shared.writing(quietly=True) as archive:
                if membership.is_stored_in(archive):
                    membership.write(archive)
            self._exchange.membership = membership

    def _count_waiting(self) -> int:
        ledger, loose = self._exchange.ledger, count_changes(self._exchange.holdings.loose())
        if ledger.published or self._exchange.fetching:
            return loose + sum(ledger.unsent.values())
        return loose + sum(count_changes(parcel.items) for parcel in ledger.parcels.values())

    def _waiting_since(self) -> float:
        ledger, oldest = self._exchange.ledger, self._exchange.holdings.oldest_loose()
        ledger.waiting_since = min(filter(None, (ledger.waiting_since, oldest, self._around.timing.now())))
        return ledger.waiting_since

    def _phone(self, device: str, has_everything: bool, had_everything: float | None) -> Phone:
        name, player, archive = "", "", self.shared.archive
        match archive.facts.value("phone", device):
            case {"name": str(given), "player": str(player)}:
                with suppress(Refusal):
                    name = clean_name(given)
        return Phone(device, name, player, device == archive.device, has_everything, had_everything)

    def _shown(self) -> object:
        status, exchange = self.status, self._exchange
        if not status.waiting:
            exchange.ledger.waiting_since = 0
        bids = {card.bid for card in exchange.cards.values()}
        sizes = {device: (seen.size, seen.has_left) for device, seen in exchange.ledger.sightings.items()}
        return status._replace(cause=None), str(status.cause), bids, sizes, self.progress


def _is_vague(trouble: Refusal) -> bool:
    """A relay that answered has more to say than one that did not."""
    return trouble.code in ("relay_unreachable", "relay_silent")
