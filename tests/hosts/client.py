"""Asking a test's own server for pages and sessions, with no browser."""

import re
from contextlib import contextmanager

import httpx
import msgpack
from websockets.sync.client import connect

from tests.browser.harness import PATIENCE_MS

PATIENCE = PATIENCE_MS / 1000
_REGISTER = 1


def ask(url, method="GET", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return httpx.request(method, url, headers=headers, trust_env=False, timeout=PATIENCE)


def open_socket(url, **options):
    address = url.replace("http", "ws", 1).rstrip("/") + "/ws"
    return connect(address, proxy=None, open_timeout=PATIENCE, max_size=None, **options)


def register(socket, session_id=""):
    """Introduce a page as Flet's client does, and give the id of the session that it gets."""
    body = {"session_id": session_id, "page_name": "", "page": {"route": "/", "web": True}}
    socket.send(b"\0" + msgpack.packb([_REGISTER, body]))
    return msgpack.unpackb(socket.recv(PATIENCE)[1:], strict_map_key=False)[1]["session_id"]


@contextmanager
def running(server):
    """The test fails if the server logged an error."""
    server.start()
    try:
        ask(server.url)
        yield server
    finally:
        server.kill()
    assert "Traceback" not in server.output(), server.output()


def printed_links(server):
    """The links under the QR codes, oldest first."""
    return re.findall(r"(?m)^http://\S+/$", server.output())
