"""What a host gives the exchange: sockets, a cipher, and how long to wait for things."""

import asyncio
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Socket(Protocol):
    """An open WebSocket. `send` and `receive` raise `OSError` once it is closed."""

    async def send(self, text: str) -> None: ...

    async def receive(self) -> str: ...

    def close(self) -> None:
        """Drop the connection without waiting for the other side."""


class Network(Protocol):
    """WebSockets and AES-GCM, from the browser or from a computer's libraries."""

    async def connect(self, address: str) -> Socket:
        """Raises `OSError` if there is no answer."""

    async def encrypt(self, key: bytes, nonce: bytes, plain: bytes, context: bytes) -> bytes: ...

    async def decrypt(self, key: bytes, nonce: bytes, sealed: bytes, context: bytes) -> bytes | None:
        """None unless it was encrypted with this key and context, and has not been altered."""


LARGEST_MESSAGE = 2**18
"""In bytes. Nothing that the app writes comes near it, so a longer message from a relay is junk."""


@dataclass(frozen=True)
class Timing:
    """How long the exchange waits, in seconds."""

    answer: float = 10
    """For a relay to connect or to answer."""
    retry: float = 1
    """Before trying a relay again. It doubles with each failure, up to `longest_retry`."""
    longest_retry: float = 30
    heartbeat: float = 30
    """Between checks that a silent relay still answers, and still holds the group."""
    idle: float = 3
    """Before work that nobody is waiting for, and between looks at what other processes wrote."""
    after_key: float = 0.5
    after_save: float = 0.06
    now: Callable[[], float] = time.time
    """The device's clock."""


class Courtesy:
    """Keeps the exchange out of the way of a person's taps, since both share one thread."""

    _STRETCH = 0.01
    _LATELY = 10

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self._tapped_at = -math.inf
        self._held_until = self._stretch_ends = 0.0

    def tapped(self) -> None:
        """A key was tapped, and more will follow."""
        self._tapped_at = time.monotonic()
        self._held_until = self._tapped_at + self._timing.after_key

    def saved(self) -> None:
        """The keys have ended in a save. The screen shows it first, and then the others are told."""
        self._held_until = time.monotonic() + self._timing.after_save

    @property
    def is_in_use(self) -> bool:
        """Whether someone has tapped lately, and so may tap again at any moment."""
        return time.monotonic() < self._tapped_at + self._LATELY

    async def pause(self) -> None:
        """Call between pieces of work. It waits while keys are tapped, and else yields now and then."""
        if self._held_until <= time.monotonic() < self._stretch_ends:
            return
        # One turn of the loop is too little for a tap to be read and answered.
        await asyncio.sleep(0.001)
        while (left := self._held_until - time.monotonic()) > 0:
            await asyncio.sleep(min(left, 0.02))
        self._stretch_ends = time.monotonic() + self._STRETCH


class Surroundings(NamedTuple):
    """What all the groups and guests' links on a device share."""

    network: Network
    timing: Timing
    courtesy: Courtesy
