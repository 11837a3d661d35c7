"""Long jobs on the one event loop."""

import asyncio
import time
from collections.abc import Awaitable, Callable

Progress = Callable[[int, int], Awaitable[None]]
"""Told how much is done and how much there is, in a unit of the job's own."""

_SECONDS_AT_A_STRETCH = 0.05


class Pace:
    """Lets everything else run, and reports progress, some twenty times a second and at the end."""

    def __init__(self, total: int, progress: Progress | None) -> None:
        self._total = total
        self._progress = progress
        self._due = 0.0

    async def reached(self, done: int) -> None:
        if time.monotonic() >= self._due:
            await self._report(done)

    async def finish(self) -> None:
        await self._report(self._total)

    async def _report(self, done: int) -> None:
        if self._progress:
            await self._progress(done, self._total)
        # One turn of the loop is too little for a socket to be read, answered and written.
        await asyncio.sleep(0.001)
        self._due = time.monotonic() + _SECONDS_AT_A_STRETCH
