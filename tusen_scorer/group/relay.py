"""A connection to one Nostr relay (NIP-01). Nothing that the relay says is trusted."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any

from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.json_text import compact
from tusen_scorer.scoring.refusal import Refusal

from .network import LARGEST_MESSAGE, Network, Socket

_MOST_EVENTS = 1000
"""In answer to one request. A relay that goes on beyond that is sending junk."""
_MOST_MESSAGES_AT_A_STRETCH = 20
_LONGEST_REASON = 120


class RelayTrouble(Refusal):
    """A relay failed or refused. Another relay may do, and so may this one later."""


class Relay:
    """Requests wait for their answers, and raise `RelayTrouble` if there is none within `patience`."""

    def __init__(self, address: str, socket: Socket, patience: float, on_news: Callable[[], None]) -> None:
        self.address = address
        self.is_open = True
        self.news: list[Json] = []
        """The events that came for a subscription after its stored ones. Whoever reads them empties it."""
        self._socket = socket
        self._patience = patience
        self._on_news = on_news
        self._numbers = count(1)
        self._answers: dict[str, asyncio.Queue[list[Any] | None]] = {}
        self._subscription = ""

    async def query(
        self, wanted: Json, subscribe: bool = False, enough: Callable[[list[Json]], bool] = lambda _: False
    ) -> list[Json]:
        """The stored events that match a filter, or the first that are `enough`.

        With `subscribe`, later ones are put in `news`.
        """
        request, events = f"q{next(self._numbers)}", []
        if subscribe:
            earlier, self._subscription = self._subscription, request
            if earlier:
                await self._send(["CLOSE", earlier])
        async with self._asking(request, ["REQ", request, wanted]) as answers:
            for _ in range(_MOST_EVENTS):
                match await self._next(answers):
                    case ["EVENT", _, event] if _is_event(event):
                        events.append(event)
                        if enough(events):
                            break
                    case ["CLOSED", _, *reason]:
                        raise self.refusal(reason[0] if reason else "")
                    case ["EOSE", *_]:
                        break
            else:
                raise RelayTrouble("relay_junk", relay=self.address)
            while not answers.empty():
                self._hear(answers.get_nowait() or [])
        if not subscribe:
            await self._send(["CLOSE", request])
        return events

    async def count(self, wanted: Json, then: Json) -> tuple[int | None, list[Json]]:
        """How many events match `wanted` (NIP-45), and the events that match `then`.

        A relay that cannot count may say nothing, so the count is None unless it comes before the events.
        """
        request = f"c{next(self._numbers)}"
        async with self._asking(request, ["COUNT", request, wanted]) as answers:
            events = await self.query(then)
            match None if answers.empty() else answers.get_nowait():
                case ["COUNT", _, {"count": int(number)} as answer] if not answer.get("approximate"):
                    return number, events
        return None, events

    async def publish(self, event: Json) -> str | None:
        """None if the relay took the event, and otherwise the reason that it gave."""
        async with self._asking(event["id"], ["EVENT", event]) as answers:
            match await self._next(answers):
                case ["OK", _, True, *_]:
                    return None
                case ["OK", _, False, *reason]:
                    return str(reason[0]) if reason else ""
        raise RelayTrouble("relay_junk", relay=self.address)

    def refusal(self, reason: object) -> RelayTrouble:
        if str(reason).startswith("rate-limited"):
            return RelayTrouble("relay_busy", relay=self.address)
        return RelayTrouble("relay_refused", relay=self.address, value=str(reason)[:_LONGEST_REASON])

    async def listen(self) -> None:
        """Hand each message to whoever waits for it, until the connection ends."""
        with suppress(OSError):
            for number in count(1):
                text = await self._socket.receive()
                with suppress(ValueError, RecursionError):
                    self._deliver(json.loads(text) if len(text) <= LARGEST_MESSAGE else None)
                if number % _MOST_MESSAGES_AT_A_STRETCH == 0:
                    await asyncio.sleep(0.001)
        self._close()

    def _deliver(self, message: object) -> None:
        match message:
            case ["OK", "", False, *_]:
                # Some relays leave out the id when they refuse. Only one event is under way at a time.
                for request, answers in self._answers.items():
                    if len(request) == 64:
                        answers.put_nowait(list(message))
            case [str(kind), str(request), *_] if kind != "NOTICE" and request in self._answers:
                self._answers[request].put_nowait(list(message))
            case [*parts]:
                self._hear(parts)

    def _hear(self, message: list[Any]) -> None:
        match message:
            case ["EVENT", self._subscription, event] if _is_event(event) and len(self.news) < _MOST_EVENTS:
                self.news.append(event)
                self._on_news()
            case ["CLOSED", self._subscription, *_]:
                self._close()

    def _close(self) -> None:
        self.is_open = False
        for answers in self._answers.values():
            answers.put_nowait(None)
        self._on_news()

    @asynccontextmanager
    async def _asking(self, request: str, message: list[Any]) -> AsyncIterator["asyncio.Queue[Any]"]:
        answers = self._answers[request] = asyncio.Queue()
        try:
            await self._send(message)
            yield answers
        finally:
            del self._answers[request]

    async def _send(self, message: list[Any]) -> None:
        try:
            async with asyncio.timeout(self._patience):
                if self.is_open:
                    return await self._socket.send(compact(message))
        except OSError:
            self.is_open = False
        raise RelayTrouble("relay_unreachable", relay=self.address)

    async def _next(self, answers: "asyncio.Queue[list[Any] | None]") -> list[Any]:
        try:
            async with asyncio.timeout(self._patience):
                answer = await answers.get()
        except TimeoutError:
            self.is_open = False
            raise RelayTrouble("relay_silent", relay=self.address) from None
        if answer is None:
            raise RelayTrouble("relay_unreachable", relay=self.address)
        return answer


@asynccontextmanager
async def connected(
    network: Network, address: str, patience: float, on_news: Callable[[], None] = lambda: None
) -> AsyncIterator[Relay]:
    """An open connection. `on_news` is called when an event comes unasked, and when the connection ends."""
    try:
        async with asyncio.timeout(patience):
            socket = await network.connect(address)
    except TimeoutError:
        raise RelayTrouble("relay_silent", relay=address) from None
    except OSError:
        raise RelayTrouble("relay_unreachable", relay=address) from None
    relay = Relay(address, socket, patience, on_news)
    listening = asyncio.ensure_future(relay.listen())
    try:
        yield relay
    finally:
        listening.cancel()
        socket.close()


def _is_event(event: object) -> bool:
    match event:
        case {"id": str(), "created_at": int(time), "content": str(), "tags": list()}:
            return 0 <= time < 2**40
    return False
