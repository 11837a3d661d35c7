import asyncio
import time

from tusen_scorer.hosts.server import connection
from tusen_scorer.hosts.server.connection import SILENCE_SECONDS, TAPS_REFUSED, Heartbeat


def test_a_tap_counts_only_after_a_fresh_beat_has_come_back(monkeypatch):
    clock = [1000.0]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    monkeypatch.setattr(connection, "BEAT_SECONDS", 0)

    async def scene():
        sent = asyncio.Queue(1)
        beats = Heartbeat(sent.put)
        beats.start()

        async def next_few():
            return [await sent.get() for _ in range(6)]

        # Flet's client keeps the taps made while it was disconnected, and sends them first.
        assert not beats.takes_tap()
        assert (await next_few()).count(TAPS_REFUSED) == 1
        beats.echoed(await sent.get())
        beats.echoed("no time")
        clock[0] += SILENCE_SECONDS - 0.1
        assert beats.takes_tap()
        assert TAPS_REFUSED not in await next_few()

        before_the_pause = await sent.get()
        clock[0] += 60
        beats.echoed(before_the_pause)
        assert [beats.takes_tap() for _ in range(3)] == [False] * 3
        assert (await next_few()).count(TAPS_REFUSED) == 1
        beats.echoed(await sent.get())
        assert beats.takes_tap()
        beats.stop()

    asyncio.run(scene())
