"""One page's WebSocket: it is handed to Flet, given a heartbeat, and kept within limits.

The server sends its time every second, as a text message, and `served.js` sends it straight back. A
socket keeps its order, so the last time to come back tells how fresh the page was at its next tap.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sized
from contextlib import suppress

import flet as ft
import msgpack
from starlette.status import WS_1000_NORMAL_CLOSURE, WS_1009_MESSAGE_TOO_BIG
from starlette.types import Message, Receive, Scope, Send

from tusen_scorer.formats.limits import MEGABYTE
from tusen_scorer.hosts.flet_patches import FletSocket
from tusen_scorer.ui.start import open_session

from .admission import Admission, Guest

BEAT_SECONDS = 1
SILENCE_SECONDS = 5
"""After this long without a beat the page says so, and its taps are refused."""
TAPS_REFUSED = "taps refused"
"""Sent before a beat, to have the page tell the person."""

LARGEST_MESSAGE = 16 * MEGABYTE
"""In bytes. The most that a page sends is a picture to share, or pasted cells. Files go by `uploads`."""

_MOST_VALUES = 1000

SESSION_SECONDS = 60
"""How long a session waits for its page. A later page gets a new one, with the same game and draft."""

_PARTING_SECONDS = 1


class Heartbeat:
    """One page's heartbeat. It goes by the wall clock, since the monotonic one stops when a laptop sleeps."""

    def __init__(self, send: Callable[[str], Awaitable[None]]) -> None:
        self._send = send
        self._heard = 0.0
        self._refused = False
        self._beating: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Begin to beat, unless it already does."""
        self._beating = self._beating or asyncio.create_task(self._beat())

    def stop(self) -> None:
        if self._beating:
            self._beating.cancel()

    def echoed(self, beat: str) -> None:
        """Note a beat that the page has sent back. Any other text is ignored."""
        with suppress(ValueError):
            self._heard = float(beat)

    def takes_tap(self) -> bool:
        """Whether to act on a tap that has just arrived. If not, the page is told."""
        fresh = time.time() - self._heard < SILENCE_SECONDS
        self._refused |= not fresh
        return fresh

    async def _beat(self) -> None:
        while True:
            if self._refused:
                self._refused = False
                await self._send(TAPS_REFUSED)
            await self._send(str(time.time()))
            await asyncio.sleep(BEAT_SECONDS)


def within_limits(packet: bytes) -> bool:
    """Whether a packet from Flet's client can be unpacked in about its own size.

    In msgpack one byte can stand for a value of 70, so the values are counted. A page sends a few dozen.
    """
    values = 0

    def count(container: Sized) -> None:
        nonlocal values
        if (values := values + len(container)) > _MOST_VALUES:
            raise ValueError("Too many values")

    if packet[:1] != b"\0":  # Flet unpacks no other kind.
        return True
    try:
        msgpack.unpackb(  # type: ignore[attr-defined, no-untyped-call]
            memoryview(packet)[1:],
            list_hook=count,
            object_hook=count,
            max_array_len=_MOST_VALUES,
            max_map_len=_MOST_VALUES,
        )
    except ValueError:
        return False
    return True


async def keep_connection(
    admission: Admission, guest: Guest, scope: Scope, receive: Receive, send: Send
) -> None:
    """Serve the page until it leaves, or its key is renewed."""
    loop = asyncio.get_running_loop()
    line = _Line(receive, send)

    async def main(page: ft.Page) -> None:
        await open_session(page, guest.access, guest.host)

    def check_welcome() -> None:
        # The page that renewed its own key needs a moment to be told its new address.
        if not guest.access.is_key_valid():
            loop.call_later(_PARTING_SECONDS, line.hang_up)

    flet = FletSocket(main, SESSION_SECONDS, line.heartbeat.takes_tap)
    stop_listening = admission.listen(check_welcome)
    try:
        await flet.serve(guest.base, scope, line.receive, line.send)
    finally:
        stop_listening()
        line.hang_up()


class _Line:
    """Carries Flet's binary messages, and the heartbeat's text messages between them."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self.heartbeat = Heartbeat(lambda text: self._send_if_open({"type": "websocket.send", "text": text}))
        self._receive, self._send = receive, send
        self._closing: asyncio.Task[None] | None = None

    async def receive(self) -> Message:
        """The next message for Flet. One that is unsafe to unpack ends the connection."""
        while (message := await self._receive()).get("text") is not None:
            self.heartbeat.echoed(message["text"])
        if within_limits(message.get("bytes") or b""):
            return message
        self.hang_up(WS_1009_MESSAGE_TOO_BIG, "The message is damaged or holds too many values")
        return {"type": "websocket.disconnect", "code": WS_1009_MESSAGE_TOO_BIG}

    async def send(self, message: Message) -> None:
        """The heartbeat begins once Flet has answered the page."""
        await self._send(message)
        if message["type"] == "websocket.send" and not self._closing:
            self.heartbeat.start()

    def hang_up(self, code: int = WS_1000_NORMAL_CLOSURE, reason: str = "") -> None:
        self.heartbeat.stop()
        closing = {"type": "websocket.close", "code": code, "reason": reason}
        self._closing = self._closing or asyncio.create_task(self._send_if_open(closing))

    async def _send_if_open(self, message: Message) -> None:
        with suppress(OSError, RuntimeError):
            await self._send(message)
