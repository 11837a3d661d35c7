"""One page's WebSocket: it is handed to Flet, kept within limits, and closed when its key is renewed."""

import asyncio
from contextlib import suppress

import flet as ft
from starlette.status import WS_1000_NORMAL_CLOSURE, WS_1009_MESSAGE_TOO_BIG
from starlette.types import Message, Receive, Scope, Send

from tusen_scorer.ui.start import open_session

from . import message_limits
from .admission import Admission, Guest
from .flet_patches import FletSocket
from .heartbeat import Heartbeat

SESSION_SECONDS = 60
"""How long a session waits for its page. A later page gets a new one, with the same game and draft."""

_PARTING_SECONDS = 1


async def keep_connection(door: Admission, guest: Guest, scope: Scope, receive: Receive, send: Send) -> None:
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
    stop_listening = door.listen(check_welcome)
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
        if message_limits.within_limits(message.get("bytes") or b""):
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
