"""An import and an upgrade are killed at every step, and meet a disk that stays full from every step on."""

import errno
import itertools
import os
import shutil
import signal
from asyncio import run
from pathlib import Path

import pytest

from tests.app.scorer import files_in, started
from tests.app.test_archives import group_of
from tests.faults.children import child, needs_fork, outcome, sent_by
from tests.faults.test_storage import leave_room
from tests.files import backup_of, take_in
from tests.scoring.shorthand import A_MAKES_100
from tusen_scorer import open_archive
from tusen_scorer.app import games, settings
from tusen_scorer.app.archives import Archives
from tusen_scorer.scoring.rules import PRESETS

OLD = Path(__file__).parent.parent / "archive" / "format-1"
STEPS = ("fsync", "replace", "unlink", "rmdir", "mkdir")

pytestmark = needs_fork


def state_of(folder):
    """All that a new process sees of every archive in the folder."""
    return [
        (
            shared.archive.name,
            [(game.id, game.names, game.totals) for game in shared.archive.summaries()],
            [game.id for game in shared.archive.deleted()],
            sorted(player.name for player in shared.archive.roster.players()),
            list(shared.archive.settings.read().saved_rules),
            shared.archive.troubles(),
        )
        for shared in Archives.of(open_archive(folder)).all()
    ]


def at_each_step(strike, names=STEPS):
    """Call `strike` with the count of steps so far, before each of these calls to the system."""
    count = itertools.count()

    def struck(step):
        def call(*arguments, **options):
            strike(next(count))
            return step(*arguments, **options)

        return call

    for name in names:
        setattr(os, name, struck(getattr(os, name)))


def killed_at(send, step, action):
    at_each_step(lambda count: count == step and os.kill(os.getpid(), signal.SIGKILL))
    action()
    send("done")


def full_from(send, step, action):
    def fail(count):
        if count >= step:
            send("full")
            raise OSError(errno.ENOSPC, "No space left on device")

    at_each_step(fail, ("fsync", "replace"))
    send(outcome(action))


@pytest.fixture
def backup(tmp_path):
    """Of a phone with a game, a deleted game, saved rules and a group."""
    access = open_archive(tmp_path / "phone")
    started(access, ["Eva", "Finn", "Gun"]).save(A_MAKES_100)
    run(games.delete_game(access, started(access, ["Eva", "Hugo"], mode="draw").id))
    run(settings.save_rules(access, "Cabin", PRESETS["polish"]))
    started(group_of(access))
    return backup_of(access)


@pytest.fixture
def states(tmp_path, backup):
    """A folder to import into, and how it looks before and after."""
    run(settings.save_rules(open_archive(tmp_path / "before"), "Town", PRESETS["classic"]))
    shutil.copytree(tmp_path / "before", tmp_path / "after")
    take_in(open_archive(tmp_path / "after"), backup)
    before, after = state_of(tmp_path / "before"), state_of(tmp_path / "after")
    assert [len(archive[2]) for archive in after] == [1, 0]
    return tmp_path / "before", before, after


def test_an_import_that_is_killed_at_any_step_is_all_there_or_not_at_all(tmp_path, backup, states):
    source, before, after = states
    found = []
    for step in itertools.count():
        shutil.copytree(source, folder := tmp_path / str(step))
        with child(killed_at, step, lambda: take_in(open_archive(folder), backup)) as (_, sent):
            if list(sent):
                break
        found.append([before, after].index(state_of(folder)))
        take_in(open_archive(folder), backup)
        assert state_of(folder) == after
    assert found == sorted(found) and set(found) == {0, 1}


def test_on_a_disk_that_stays_full_an_import_is_all_there_or_refused(tmp_path, backup, states):
    source, before, after = states
    results = set()
    for step in itertools.count():
        shutil.copytree(source, folder := tmp_path / str(step))
        *struck, result = sent_by(full_from, step, lambda: take_in(open_archive(folder), backup))
        if not struck:
            break
        results.add(result)
        assert state_of(folder) == {"storage_full": before, "done": after}[result]
        take_in(open_archive(folder), backup)
        assert state_of(folder) == after
    assert results == {"storage_full", "done"}


def test_a_reader_that_is_overtaken_by_a_commit_at_any_point_counts_all_of_it_or_none(
    tmp_path, backup, states
):
    source, *expected = states

    def read(send, folder, step):
        def import_now(count):
            if count == step:
                send("overtaken")
                with child(lambda _: take_in(open_archive(folder), backup)) as (process, _):
                    process.join()

        archive = open_archive(folder).archive
        at_each_step(import_now, ("stat", "scandir", "listdir"))
        send([(game.id, game.names, game.totals) for game in archive.summaries()])

    for step in itertools.count():
        shutil.copytree(source, folder := tmp_path / str(step))
        *overtaken, listed = sent_by(read, folder, step)
        assert listed in [state[0][1] for state in expected]
        if not overtaken:
            break
    assert step > 3


@pytest.fixture
def upgraded(tmp_path):
    shutil.copytree(OLD, tmp_path / "upgraded")
    return state_of(tmp_path / "upgraded")


@pytest.mark.parametrize("fault", [killed_at, full_from])
def test_an_upgrade_loses_nothing_whenever_it_is_killed_or_the_disk_fills(tmp_path, upgraded, fault):
    for step in itertools.count():
        shutil.copytree(OLD, folder := tmp_path / str(step))
        with child(fault, step, lambda: open_archive(folder)) as (_, sent):
            if list(sent) == ["done"]:
                break
        if not ((folder / "committed").exists() or (folder / "facts.json").exists()):
            assert files_in(folder) == files_in(OLD)
        assert state_of(folder) == upgraded
        assert games.running_game(open_archive(folder)).details.title == "Every change"
    assert step > 10


def test_an_old_archive_on_a_full_disk_is_read_and_backed_up_and_is_upgraded_by_the_next_write(
    data_dir, upgraded
):
    def use(send):
        leave_room(0)
        access = open_archive(data_dir)
        send((state_of(data_dir), backup_of(access), outcome(started, access), files_in(data_dir)))
        leave_room(10**7)
        started(access)

    shutil.copytree(OLD, data_dir)
    ((state, backup, refused, files),) = sent_by(use)
    assert (state, refused, files) == (upgraded, "storage_full", files_in(OLD))
    assert not (data_dir / "players.json").exists()
    assert state_of(data_dir)[0][1][1:] == upgraded[0][1]
    take_in(open_archive(data_dir.with_name("restored")), backup)
    assert state_of(data_dir.with_name("restored")) == upgraded
