"""A process is killed at a random moment of a write. What it had confirmed is there, once."""

import itertools
import random
import signal
import time
from collections import Counter

from tests.app.scorer import started
from tests.examples import LONG
from tests.faults.actions import KINDS, NOBODY_GAINS
from tests.faults.children import child, needs_fork
from tusen_scorer.app import games, players
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.hosts.data_folder import open_shared_archive

ARCHIVES, KILLS_EACH = (25, 20) if LONG else (2, 12)


def keep_writing(send, scorer, kind, prefix):
    scorer = scorer.restarted()
    for number in itertools.count():
        action = kind(f"{prefix}-{number}")
        action.prepare(scorer)
        send((action.token, time.perf_counter()))
        action.act(scorer)
        send((action.token, time.perf_counter()))


def kill_during(dice, scorer, kind, prefix):
    """The tokens confirmed and the one cut short, if any. The first write shows how long one takes."""
    with child(keep_writing, scorer, kind, prefix) as (process, messages):
        sent = list(itertools.islice(messages, 3))
        time.sleep(dice.uniform(0, sent[1][1] - sent[0][1]))
        process.kill()
        sent += messages
    assert process.exitcode == -signal.SIGKILL
    return [token for token, _ in sent[1::2]], sent[-1][0] if len(sent) % 2 else None


@needs_fork
def test_every_confirmed_write_survives_a_kill_and_none_is_there_twice(tmp_path):
    dice, tally = random.Random(7), Counter()
    for archive in range(ARCHIVES):
        scorer, confirmed = (
            started(ArchiveAccess(open_shared_archive(tmp_path / str(archive)))).save(NOBODY_GAINS),
            [],
        )
        for kill, kind in zip(range(KILLS_EACH), itertools.cycle(KINDS)):
            done, cut_short = kill_during(dice, scorer, kind, f"kill-{kill}")
            scorer = scorer.restarted()
            if cut_short:
                tally[f"during {kind.__name__}"] += 1
                assert kind(cut_short).found(scorer) in (0, 1)
            assert all(kind(token).found(scorer) == 1 for token in done)
            names = [player.name for player in players.known_players(scorer.access)]
            assert len(names) == len(set(names))
            assert games.troubles(scorer.access) == []
            confirmed += map(kind, done)
        assert all(action.found(scorer) == 1 for action in confirmed)
        tally["confirmed"] += len(confirmed)
    print(f"{ARCHIVES * KILLS_EACH} kills: {dict(tally)}")
