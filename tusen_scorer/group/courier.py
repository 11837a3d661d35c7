"""The tasks that stay in touch with relays, whatever the relays do."""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress

from tusen_scorer.scoring.refusal import Refusal

from .keys import Keys
from .mailbox import ROOM, Mailbox, TooLarge
from .network import Surroundings
from .relay import connected


class Courier(ABC):
    """Connects, does a round whenever it is woken, and after any trouble tries again, less and less often."""

    lifetime = 0
    """After how many seconds the relay may drop what is written, or 0 for never."""

    def __init__(self, address: str, keys: Keys, around: Surroundings, tell: Callable[[], None]) -> None:
        self.address = address
        self.trouble: Refusal | None = None
        """Why the last round failed."""
        self.is_done = False
        """Whether a round has ended well, and nothing has woken it since."""
        self.progressed_at = time.monotonic()
        self._keys = keys
        self._around = around
        self._tell = tell
        self._woken = asyncio.Event()
        self._delay = around.timing.retry
        self._checked_at = 0.0

    def has_ended(self, patience: float) -> bool:
        """Whether it has done its round or failed. A relay that limits the rate gets `patience` seconds."""
        if self.trouble and self.trouble.code == "relay_busy":
            return time.monotonic() > self.progressed_at + patience
        return self.is_done or self.trouble is not None

    def wake(self) -> None:
        self.is_done = False
        self._woken.set()

    def recheck(self) -> None:
        """Have the next round ask the relay afresh, as after a phone has slept."""
        self._checked_at, self.trouble, self.progressed_at = 0.0, None, time.monotonic()
        self.wake()

    async def run(self) -> None:
        network, timing, courtesy = self._around
        room = ROOM
        while True:
            try:
                self._woken.clear()
                async with connected(network, self.address, timing.answer, self.wake) as relay:
                    mailbox = Mailbox(relay, self._keys, courtesy, timing, self.lifetime)
                    mailbox.room = room
                    await self._converse(mailbox)
            except TooLarge as too_large:
                room = too_large.room
            except Refusal as refusal:
                # If even the smallest slice is refused, size was not the cause.
                room = ROOM if refusal.code == "relay_refused" else room
                await self._rest_after(refusal)
            except Exception as error:
                logging.getLogger(__name__).exception("An exchange failed")
                await self._rest_after(Refusal("exchange_failed", detail=type(error).__name__))

    @abstractmethod
    async def _greet(self, mailbox: Mailbox) -> None:
        """Learn what a newly connected relay holds."""

    @abstractmethod
    async def _round(self, mailbox: Mailbox, is_check_due: bool) -> None:
        """Fetch and send what there is. When a check is due, the relay must be asked something."""

    async def _converse(self, mailbox: Mailbox) -> None:
        heartbeat = self._around.timing.heartbeat
        await self._greet(mailbox)
        self._checked_at = 0.0
        while mailbox.relay.is_open:
            self._woken.clear()
            if is_check_due := not self._checked_at or time.monotonic() >= self._checked_at + heartbeat:
                self._checked_at = time.monotonic()
            try:
                await self._round(mailbox, is_check_due)
            except Refusal as refusal:
                if refusal.code != "relay_busy":
                    raise
                await self._rest_after(refusal)
                continue
            self.trouble, self.is_done = None, not self._woken.is_set()
            self._delay = self._around.timing.retry
            self._tell()
            await wait_for(self._woken, self._checked_at + heartbeat - time.monotonic())
        raise Refusal("relay_unreachable", relay=self.address)

    def _note_progress(self) -> None:
        self._delay, self.progressed_at = max(self._delay / 2, self._around.timing.retry), time.monotonic()

    async def _rest_after(self, trouble: Refusal) -> None:
        self.trouble, self.is_done = trouble, False
        self._woken.clear()
        self._tell()
        delay, self._delay = self._delay, min(2 * self._delay, self._around.timing.longest_retry)
        await asyncio.sleep(least := min(delay, self._around.timing.retry))
        await wait_for(self._woken, delay - least)


class Errands(ABC):
    """The couriers of one group or table, and the tasks that run them."""

    _couriers: Sequence[Courier]

    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell = tell
        self._tasks: list[asyncio.Future[None]] = []
        self._changed = asyncio.Event()
        self._stirred = asyncio.Event()
        self._last_shown: object = None

    @property
    def is_running(self) -> bool:
        return bool(self._tasks)

    def start(self) -> None:
        """Keep in touch from now on. It needs a running event loop, and does nothing the second time."""
        self._tasks = self._tasks or [asyncio.ensure_future(job) for job in self._jobs()]

    async def stop(self) -> None:
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._changed.set()

    def recheck(self) -> None:
        """Ask every relay afresh now, as when the phone wakes or the network returns."""
        for courier in self._couriers:
            courier.recheck()

    def stir(self) -> None:
        """Have it look at the archive and the pad as soon as the keys rest."""
        self._stirred.set()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait until `condition` holds, or this is stopped. It is asked at each change and second."""
        while self.is_running and not condition():
            self._changed.clear()
            await wait_for(self._changed, 1)

    @abstractmethod
    def _jobs(self) -> list[Coroutine[None, None, None]]: ...

    @abstractmethod
    def _shown(self) -> object:
        """All that a screen may show of it. Listeners are told only when that changes."""

    def _notice(self) -> None:
        self._changed.set()
        if (shown := self._shown()) != self._last_shown:
            self._last_shown = shown
            self._tell()


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    """Wait until the event is set, but no longer than this."""
    with suppress(TimeoutError):
        async with asyncio.timeout(max(seconds, 0)):
            await event.wait()
