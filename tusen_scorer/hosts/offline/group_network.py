"""A group's sockets and cipher in the offline app's worker: the browser's WebSocket and WebCrypto."""

import asyncio
from importlib import import_module
from typing import Any

_MOST_UNREAD = 2000
"""A relay that sends more messages than this faster than they are read is sending junk."""


class BrowserNetwork:
    def __init__(self) -> None:
        self._js, self._ffi = import_module("js"), import_module("pyodide.ffi")

    async def connect(self, address: str) -> "_Socket":
        try:
            socket = _Socket(self._js.WebSocket.new(address), self._ffi)
        except self._ffi.JsException as error:
            raise ConnectionError from error
        try:
            await socket.receive()
        except BaseException:
            socket.close()
            raise
        return socket

    async def encrypt(self, key: bytes, nonce: bytes, plain: bytes, context: bytes) -> bytes:
        return await self._run("encrypt", key, nonce, plain, context)

    async def decrypt(self, key: bytes, nonce: bytes, sealed: bytes, context: bytes) -> bytes | None:
        try:
            return await self._run("decrypt", key, nonce, sealed, context)
        except self._ffi.JsException:
            return None

    async def _run(self, operation: str, key: bytes, nonce: bytes, data: bytes, context: bytes) -> bytes:
        subtle, to_js = self._js.crypto.subtle, self._ffi.to_js
        settings = {"name": "AES-GCM", "iv": nonce, "additionalData": context}
        algorithm = to_js(settings, dict_converter=self._js.Object.fromEntries)
        imported = await subtle.importKey("raw", to_js(key), "AES-GCM", False, to_js([operation]))
        return bytes((await getattr(subtle, operation)(algorithm, imported, to_js(data))).to_bytes())


class _Socket:
    """Its first message is an empty one, when it has opened."""

    def __init__(self, socket: Any, ffi: Any) -> None:
        self._socket = socket
        self._messages: asyncio.Queue[str | None] = asyncio.Queue()
        self._handler = ffi.create_proxy(self._hear)
        socket.onopen = socket.onmessage = socket.onclose = self._handler

    async def send(self, text: str) -> None:
        if self._socket.readyState != self._socket.OPEN:
            raise ConnectionError
        self._socket.send(text)

    async def receive(self) -> str:
        if (message := await self._messages.get()) is None:
            raise ConnectionError
        return message

    def close(self) -> None:
        self._socket.onopen = self._socket.onmessage = self._socket.onclose = None
        self._socket.close()
        self._handler.destroy()

    def _hear(self, event: Any) -> None:
        if event.type == "close" or self._messages.qsize() > _MOST_UNREAD:
            self._socket.close()
            self._messages.put_nowait(None)
        else:
            self._messages.put_nowait(
                event.data if event.type == "message" and type(event.data) is str else ""
            )
