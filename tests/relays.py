"""Real Nostr relays on loopback, behind a proxy that records all traffic and can misbehave.

    with Relay() as relay:
        os.environ["TUSEN_RELAYS"] = relay.address

Each runs in a thread of its own, so that it serves commands, browsers and any event loop alike.
The fixture `relay` in conftest.py does the above.
"""

import asyncio
import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import nostr_sdk
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

LARGEST_EVENT = 65_536
MOST_AHEAD = 15 * 60
"""These two are strfry's defaults, which most public relays keep."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


class Relay:
    """nostr-sdk's relay, or the one at `behind`.

    `received` and `delivered` are the messages to it and from it. To make it misbehave, set `hangs`, or
    `on_request` or `on_answer`, each of which is given a message and returns those to pass on in its place.
    `refuses` is given an event, and returns a reason to refuse it or None.
    """

    def __init__(self, per_minute=1_000_000, per_filter=500, behind=None):
        self.received, self.delivered = [], []
        self.hangs = False
        self.on_request = self.on_answer = lambda message: [message]
        self.refuses = beyond_usual_limits
        self._limits, self._behind = (per_minute, per_filter), behind
        self._real = self._server = None
        self._port = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        if not self._behind:
            self._run(self._start_real())
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        if self._real:
            self._real.shutdown()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def address(self):
        return f"ws://127.0.0.1:{self._port}"

    def start(self):
        """Listen again after `stop`, at the same address and with the same events."""
        self._run(self._listen())

    def stop(self):
        """Drop every connection, and refuse new ones."""
        self._run(self._stop_listening())

    def empty(self):
        """Forget every event, and drop every connection."""
        self.stop()
        self._real.shutdown()
        self._run(self._start_real())
        self.start()

    def forget(self, is_lost):
        """Forget the events for which `is_lost` is true."""
        kept = [event for event in self.stored() if not is_lost(event)]
        self.empty()
        for event in kept:
            assert self.ask(["EVENT", event])[-1][2]

    def stored(self):
        answers = self.ask(["REQ", "all", {"kinds": [30078], "limit": 5000}])
        return [answer[2] for answer in answers if answer[0] == "EVENT"]

    def ask(self, message):
        """Send one message past the proxy, and give the answers up to the last."""

        async def ask():
            async with connect(self._behind, proxy=None, max_size=None, compression=None) as real:
                await real.send(json.dumps(message))
                answers = [json.loads(await real.recv())]
                while answers[-1][0] == "EVENT":
                    answers.append(json.loads(await real.recv()))
                return answers

        return self._run(ask())

    @contextmanager
    def traffic(self):
        """Gives two lists, which after the block hold the events that were sent to it and fetched from it."""
        sent, fetched, marks = [], [], (len(self.received), len(self.delivered))
        yield sent, fetched
        sent += [message[1] for message in self.received[marks[0] :] if message[0] == "EVENT"]
        fetched += [message[2] for message in self.delivered[marks[1] :] if message[0] == "EVENT"]

    def _run(self, job):
        return asyncio.run_coroutine_threadsafe(job, self._loop).result(60)

    async def _start_real(self):
        (per_minute, per_filter), port = self._limits, free_port()
        builder = nostr_sdk.LocalRelayBuilder().addr("127.0.0.1").port(port)
        builder = builder.rate_limit(nostr_sdk.RateLimit(max_reqs=20, notes_per_minute=per_minute))
        self._real = builder.max_filter_limit(per_filter).default_filter_limit(per_filter).build()
        await self._real.run()
        self._behind = f"ws://127.0.0.1:{port}"

    async def _listen(self):
        self._server = await serve(self._pass_on, "127.0.0.1", self._port, compression=None)
        self._port = self._server.sockets[0].getsockname()[1]

    async def _stop_listening(self):
        for client in list(self._server.connections):
            client.transport.abort()
        self._server.close()
        await self._server.wait_closed()

    async def _pass_on(self, client):
        async def carry(source, target, record, change):
            with suppress(ConnectionClosed):
                async for text in source:
                    _acknowledge_at_once(source)
                    record.append(said := json.loads(text))
                    if self.hangs:
                        continue
                    if source is client and said[0] == "EVENT" and (reason := self.refuses(said[1])):
                        await client.send(json.dumps(["OK", said[1]["id"], False, reason]))
                        continue
                    for message in change(json.loads(text)):
                        await target.send(
                            message if isinstance(message, str | bytes) else json.dumps(message)
                        )

        async with connect(self._behind, proxy=None, max_size=None, compression=None) as real:
            ways = [
                asyncio.create_task(carry(client, real, self.received, lambda it: self.on_request(it))),
                asyncio.create_task(carry(real, client, self.delivered, lambda it: self.on_answer(it))),
            ]
            await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
            real.transport.abort()
            for way in ways:
                way.cancel()


def _acknowledge_at_once(connection):
    """The relays hold a second small message back until the first is acknowledged, which takes 40 ms."""
    with suppress(AttributeError, OSError):
        connection.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)


def beyond_usual_limits(event):
    if len(json.dumps(event, separators=(",", ":"))) > LARGEST_EVENT:
        return "invalid: event too large"
    if event["created_at"] > time.time() + MOST_AHEAD:
        return "invalid: created_at too late"
    return None


_SECOND_PROGRAM = """
import sqlalchemy, sys, uvicorn
from nostr_relay.config import Config
Config.load()
Config.storage["sqlalchemy.url"] = "sqlite+aiosqlite:///" + sys.argv[1]
Config.logging = {"version": 1}
from nostr_relay.storage import get_metadata
get_metadata().create_all(sqlalchemy.create_engine("sqlite:///" + sys.argv[1]))
from nostr_relay.web import create_app
uvicorn.run(create_app(), fd=int(sys.argv[2]), log_level="error")
"""


@contextmanager
def second_program(folder):
    """`nostr-relay` with its default settings, under which an event holds at most 4,096 characters."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        command = [sys.executable, "-c", _SECOND_PROGRAM, folder / "relay.sqlite3", str(listening.fileno())]
        process = subprocess.Popen(command, cwd=folder, pass_fds=[listening.fileno()])
        try:
            with Relay(behind=f"ws://127.0.0.1:{listening.getsockname()[1]}") as relay:
                relay.stored()
                yield relay
        finally:
            process.kill()
            process.wait()
