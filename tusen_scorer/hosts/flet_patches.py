"""The Python that changes what Flet does, or relies on its private parts.

The page's share is `flet_patches.js`, and what only makes Flet quicker is `flet_shortcuts.py`.
Each patch says why it is needed. `tests/hosts/test_flet_patches.py` fails when Flet changes under one.
"""

import asyncio
import hashlib
import itertools
import secrets
import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import flet as ft
from flet.controls.id_counter import ControlId
from flet.messaging.protocol import MessageAction
from flet_web.fastapi import FletApp, app_manager
from starlette.types import Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from tusen_scorer.assets_folder import assets_folder

Main = Callable[[ft.Page], Awaitable[None]]

_TAPS = ("click", "tap", "submit", "keyboard_event")
_main_of_socket: ContextVar[Main] = ContextVar("main")


def number_controls_afresh() -> None:
    """Start the ids of controls at a random number.

    Flet always starts at 3, so a page that outlives a server takes the next server's controls for its own.
    """
    ControlId._counter = itertools.count(2**20 + secrets.randbelow(2**30))


@contextmanager
def own_window_program() -> Iterator[list[int]]:
    """While this lasts, Flet runs only its own window program, and Ctrl-C or SIGTERM closes that.

    By itself it prefers any program under `./build`, and waits for the window whatever the signal.
    Gives a list that gets each signal that came.
    """
    import flet_desktop

    signals: list[int] = []
    open_view: Any = flet_desktop.open_flet_view_async
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    async def open_own_view(*arguments: Any) -> Any:
        def stop(opening: asyncio.Future[Any]) -> None:
            program, pid_file = opening.result()
            flet_desktop.close_flet_view(pid_file)
            with suppress(ProcessLookupError):
                program.terminate()

        def stop_once_open(number: int, frame: object) -> None:
            signals.append(number)
            opening.get_loop().call_soon_threadsafe(opening.add_done_callback, stop)

        opening = asyncio.ensure_future(open_view(*arguments))
        for number in handlers:
            signal.signal(number, stop_once_open)
        with chdir(assets_folder()):
            return await opening

    vars(flet_desktop)["open_flet_view_async"] = open_own_view
    try:
        yield signals
    finally:
        vars(flet_desktop)["open_flet_view_async"] = open_view
        for number, handler in handlers.items():
            signal.signal(number, handler)


class FletSocket(FletApp):
    """Flet's end of one page's WebSocket.

    `main` opens a new session, and a session waits `session_seconds` for a page that has left. `takes_tap`
    is asked as each tap or key arrives, since Flet has no public place to refuse an event.
    """

    def __init__(self, main: Main, session_seconds: int, takes_tap: Callable[[], bool]) -> None:
        loop = asyncio.get_running_loop()
        super().__init__(loop, app_manager.executor, _run_main, None, session_timeout_seconds=session_seconds)
        self._own_main, self._session_seconds, self._takes_tap = main, session_seconds, takes_tap

    async def serve(self, key: str, scope: Scope, receive: Receive, send: Send) -> None:
        """Serve the page until it leaves. It can return only to a session that began with the same `key`."""

        async def receive_or_give_up() -> Message:
            message = await receive()
            if message["type"] == "websocket.disconnect":
                # Flet waits for ever on a page that left before it had registered.
                deadline.reschedule(self.loop.time() + self._session_seconds)
            return message

        async def send_quietly(message: Message) -> None:
            # After a failed send, Flet keeps the session as connected for good.
            with suppress(OSError, RuntimeError):
                await send(message)

        # Flet files sessions under the socket's path, and writes that path to its log.
        path = f"/{hashlib.sha256(key.encode()).hexdigest()}/ws"
        _main_of_socket.set(self._own_main)
        await app_manager.start()
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as deadline:
                await self.handle(WebSocket({**scope, "path": path}, receive_or_give_up, send_quietly))

    async def _FletApp__on_message(self, data: list[Any]) -> None:
        action, body = data
        is_tap = action == MessageAction.CONTROL_EVENT.value and body["name"] in _TAPS
        if not is_tap or self._takes_tap():
            await super()._FletApp__on_message([action, _Unprinted(body)])  # type: ignore[misc]


class _Unprinted(dict[str, Any]):
    """Flet formats each message for its debug log even when that is off, at many times a picture's size."""

    def __repr__(self) -> str:
        return "{...}"


async def _run_main(page: ft.Page) -> None:
    """Run the `main` of this page's socket. Flet keeps every function that it is given, so it gets one."""
    session = page.session  # The page holds it only weakly, and it may expire before `main` ends.
    connection = session.connection
    try:
        await _main_of_socket.get()(page)
    finally:
        if session.connection is not connection:
            # The page left meanwhile. Flet would log the resulting error, or go on to update the page.
            raise asyncio.CancelledError
