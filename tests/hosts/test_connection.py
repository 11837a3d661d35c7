"""Sessions in this process, where they can be counted."""

import asyncio
import gc

import msgpack

from tusen_scorer.hosts.server import connection
from tusen_scorer.hosts.server.admission import OpenAdmission
from tusen_scorer.ui.shell.session import Session

SCOPE = {"type": "websocket", "path": "/ws", "headers": [], "server": ("127.0.0.1", 1), "query_string": b""}
HELLO = [1, {"session_id": "", "page_name": "", "page": {"route": "/", "web": True}}]


async def come_and_go(admission, introduced):
    packets = [{"type": "websocket.receive", "bytes": b"\0" + msgpack.packb(HELLO)}] * introduced
    messages = iter([{"type": "websocket.connect"}, *packets, {"type": "websocket.disconnect", "code": 1006}])

    async def receive():
        await asyncio.sleep(0.02)
        return next(messages)

    async def send(message):
        if message["type"] != "websocket.accept":
            raise ConnectionResetError

    await connection.keep_connection(admission, admission.guest_at("/"), SCOPE, receive, send)


def sessions_of(shared):
    gc.collect()
    return sum(type(thing) is Session and thing.access.shared is shared for thing in gc.get_objects())


def test_pages_that_vanish_leave_no_session_and_no_error(access, monkeypatch, caplog):
    monkeypatch.setattr(connection, "SESSION_SECONDS", 0.2)
    monkeypatch.setattr("tusen_scorer.ui.shell.device._PATIENCE_SECONDS", 0.05)

    async def evening():
        admission = OpenAdmission(access.shared)
        async with asyncio.timeout(40):
            for introduced in (True, True, True, True, False):
                await come_and_go(admission, introduced)
            assert sessions_of(access.shared) > 1
            # Flet keeps hold of the last component that it drew.
            while sessions_of(access.shared) > 1:
                await asyncio.sleep(2)

    asyncio.run(evening())
    assert not caplog.records
