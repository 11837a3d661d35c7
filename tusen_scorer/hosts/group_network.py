"""A group's sockets and cipher on a computer or in a native app. The libraries load on first use."""

from typing import TYPE_CHECKING

from tusen_scorer.group.network import LARGEST_MESSAGE

if TYPE_CHECKING:
    from websockets.asyncio.client import ClientConnection


class ComputerNetwork:
    async def connect(self, address: str) -> "_Socket":
        from websockets.asyncio.client import connect
        from websockets.exceptions import WebSocketException

        class Direct(connect):
            def process_redirect(self, exc: Exception) -> Exception | str:
                """Follow no redirect, as in a browser: only the relay that was named is contacted."""
                return exc

        try:
            # Plain `ws:` is only ever loopback, which no proxy can reach.
            opening = Direct(
                address,
                proxy=True if address.startswith("wss:") else None,
                open_timeout=None,
                max_size=4 * LARGEST_MESSAGE,
                user_agent_header=None,
                compression=None,
            )
            return _Socket(await opening)
        except (WebSocketException, ValueError, EOFError, ImportError) as error:
            raise ConnectionError(str(error)) from error

    async def encrypt(self, key: bytes, nonce: bytes, plain: bytes, context: bytes) -> bytes:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        return AESGCM(key).encrypt(nonce, plain, context)

    async def decrypt(self, key: bytes, nonce: bytes, sealed: bytes, context: bytes) -> bytes | None:
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        try:
            return AESGCM(key).decrypt(nonce, sealed, context)
        except InvalidTag:
            return None


class _Socket:
    def __init__(self, connection: "ClientConnection") -> None:
        from websockets.exceptions import ConnectionClosed

        self._connection = connection
        self._closed = ConnectionClosed

    async def send(self, text: str) -> None:
        try:
            await self._connection.send(text)
        except self._closed as error:
            raise ConnectionError from error

    async def receive(self) -> str:
        try:
            message = await self._connection.recv()
        except self._closed as error:
            raise ConnectionError from error
        return message if isinstance(message, str) else ""

    def close(self) -> None:
        self._connection.transport.abort()
