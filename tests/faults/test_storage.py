"""A full disk, a read-only folder, several writers and a clock that jumps back."""

import os
import random
import tempfile
import time
from asyncio import run
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock

from tests.app.scorer import Scorer, files_in, refused, reopened, started
from tests.examples import LONG
from tests.faults.actions import KINDS, NOBODY_GAINS, Correcting, Importing, Merging, Saving, SavingLater
from tests.faults.children import child, needs_fork, outcome, sent_by
from tests.scoring.shorthand import A_MAKES_100
from tusen_scorer.app import games, players
from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.log import redoable
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.scoring.refusal import Refusal

NOBODY = 65534
AT_ONCE = (Saving, SavingLater, Correcting, Importing, Merging)
"""A merged game could rightly put the other writer's last entries in another version."""


def leave_room(size):
    """The system fails every write past this size of file, part way through, as on a full disk."""
    resource = pytest.importorskip("resource")
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


def act_with_room(send, scorer, action, size):
    leave_room(size)
    send(outcome(action.act, scorer.restarted()))


@needs_fork
@pytest.mark.parametrize("kind", KINDS)
def test_on_a_full_disk_a_write_is_whole_or_refused_and_can_be_repeated(tmp_path, kind):
    dice = random.Random(kind.__name__)
    for number, size in enumerate([0, *(dice.randrange(5000) for _ in range(100 if LONG else 5))]):
        folder, action = tmp_path / str(number), kind("full")
        scorer = started(ArchiveAccess(open_shared_archive(folder))).save(NOBODY_GAINS)
        action.prepare(scorer)
        before = files_in(folder)
        if (sent := sent_by(act_with_room, scorer, action, size)) != ["done"] or not size:
            assert (sent, files_in(folder), list(folder.rglob("*.part"))) == (["storage_full"], before, [])
            action.act(scorer)
        assert action.found(scorer.restarted()) == 1


@needs_fork
def test_a_deletion_that_fails_on_a_full_disk_leaves_the_game(access):
    async def flush():
        raise Refusal("storage_full")

    def delete(send):
        leave_room(0)
        send(
            outcome(
                run, games.delete_game(ArchiveAccess(SharedArchive(reopened(access).archive, flush)), game.id)
            )
        )

    game = started(access).save(A_MAKES_100).game
    assert (sent_by(delete), access.game(game.id)) == (["storage_full"], game)


@pytest.fixture
def open_folder():
    """A folder that another user can reach, which pytest's own are not."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def use_without_privileges(send, scorer, actions):
    if os.geteuid() == 0:
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    scorer = scorer.restarted()
    send([outcome(action.act, scorer) for action in actions])
    send(
        (
            scorer.totals,
            len(games.summaries(scorer.access)),
            [each.code for each in games.troubles(scorer.access)],
        )
    )


@needs_fork
@pytest.mark.parametrize("lock_mode", [0o444, 0o666], ids=["all of it", "all but the lock"])
def test_a_read_only_folder_is_read_and_every_write_is_refused(open_folder, lock_mode):
    scorer, actions = (
        started(ArchiveAccess(open_shared_archive(open_folder))).save(NOBODY_GAINS),
        [kind("locked") for kind in KINDS],
    )
    for action in actions:
        action.prepare(scorer)
    (open_folder / "games" / "0123456789abcdef.json").touch()
    (open_folder / "lock").touch()
    for path in [*open_folder.rglob("*"), open_folder]:
        path.chmod(0o555 if path.is_dir() else 0o444)
    (open_folder / "lock").chmod(lock_mode)
    before = files_in(open_folder)
    sent = sent_by(use_without_privileges, scorer, actions)
    assert sent == [["storage_read_only"] * len(KINDS), ((-200, 0, 0), 2, ["file_damaged"])]
    assert files_in(open_folder) == before


def write_in_turn(send, scorer, name, count):
    scorer = scorer.restarted()
    for number in range(count):
        action = AT_ONCE[number % len(AT_ONCE)](f"{name}-{number}")
        action.prepare(scorer)
        while (result := outcome(action.act, scorer)) == "game_moved_on":
            action.prepare(scorer)
        send((type(action), action.token, result))


@needs_fork
def test_two_processes_writing_at_once_lose_nothing(access):
    scorer, count = started(access).save(NOBODY_GAINS), 200 if LONG else 20
    with ExitStack() as stack:
        writers = [
            stack.enter_context(child(write_in_turn, scorer, name, count)) for name in ("one", "other")
        ]
        sent = [message for _, messages in writers for message in messages]
    assert [result for _, _, result in sent] == ["done"] * 2 * count
    assert all(kind(token).found(scorer) == 1 for kind, token, _ in sent)
    assert scorer.game.revision == 1 + sum(kind in (Saving, SavingLater, Correcting) for kind, _, _ in sent)
    assert (len(players.known_players(access)), games.troubles(access)) == (3 + 2 * count // len(AT_ONCE), [])


def test_a_writer_who_never_lets_go_gets_the_other_a_refusal(access, data_dir):
    scorer = started(access)
    impatient = Scorer(
        ArchiveAccess(SharedArchive(Archive(data_dir, FileLock(data_dir / "lock", timeout=0.01)))), scorer.id
    )
    with access.archive.writing(), refused("archive_busy"):
        impatient.save(A_MAKES_100)
    assert impatient.save(A_MAKES_100).totals == (100, 10, 10)


def test_after_the_clock_jumps_back_deals_keep_their_order_and_the_list_is_fresh(access, data_dir):
    """To the app, a jump back is files and entries that are dated in the future."""
    dice, scorer = random.Random(3), started(access)
    watcher, path = scorer.restarted(), data_dir / "games" / f"{scorer.id}.json"
    for number in range(100 if LONG else 6):
        ahead = max(time.time_ns(), path.stat().st_mtime_ns) + dice.choice([1, 3600, 10**6]) * 10**9
        os.utime(path, ns=(ahead, ahead))
        games.summaries(watcher.access)
        scorer.save(replace(NOBODY_GAINS, id=str(number), time=f"{2200 - number}-01-01T12:00:00+00:00"))
        assert path.stat().st_mtime_ns > ahead
        assert games.summaries(watcher.access)[0].totals == (-200 * (number + 1), 0, 0)
        assert redoable(scorer.undo()).id == str(number)
        scorer.redo()
    assert [entry.id for entry in watcher.game.entries] == [str(each) for each in range(number + 1)]
