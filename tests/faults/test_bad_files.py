"""One bad file of each kind among good ones: the rest opens, it is told of, and its bytes are kept."""

import json
import random
import shutil
from asyncio import run
from functools import partial
from pathlib import Path

import pytest

from tests.app.scorer import Scorer, files_in, refused, started
from tests.examples import LONG
from tests.faults.children import outcome
from tests.files import backup_of, take_in
from tests.scoring.shorthand import A, adjust
from tusen_scorer.app import backups, games, play, players, settings
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.formats.game_file import FORMAT
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.pad.draft import Draft

OLD = Path(__file__).parent.parent / "archive" / "format-1"
RUNNING, FINISHED = "635099195b325000", "6f61738e801a87c1"
FILES = {
    "game": f"games/{FINISHED}.json",
    "deleted": "games/400a30257f5bb76b.json",
    "draft": f"drafts/{RUNNING}.json",
    "facts": "facts.json",
    "settings": "settings.json",
}
ROUNDS = 40 if LONG else 1


def edited(content, **values):
    tables = json.loads(content)
    tables["tusen"]["1"] |= values
    return json.dumps(tables).encode()


def wrong_inside(dice, content):
    return edited(content, **{dice.choice(list(json.loads(content)["tusen"]["1"])): [[1.5]]})


DAMAGE = {
    "empty": lambda dice, content: b"",
    "cut off": lambda dice, content: content[: dice.randrange(1, len(content))],
    "garbage": lambda dice, content: dice.randbytes(len(content)),
    "zeroed": lambda dice, content: bytes(len(content)),
    "other JSON": lambda dice, content: dice.choice(
        [b"{}", b"[]", b"null", b'{"tusen":{"1":7}}', b"[" * 10**5]
    ),
    "wrong inside": wrong_inside,
}


def upgraded(folder):
    shutil.copytree(OLD, folder)
    archive = open_shared_archive(folder).archive
    with archive.writing():
        archive.files.write(folder / "index.json", b"")
        archive.index.rewrite()


def spoiled(folder, name, damage, upgrading=upgraded):
    upgrading(folder)
    bad = damage((folder / name).read_bytes())
    (folder / name).write_bytes(bad)
    return ArchiveAccess(open_shared_archive(folder)), bad


def look_around_and_play(access):
    """The number of games listed, and the troubles."""
    listed = games.summaries(access) + games.deleted_games(access)
    settings.settings(access)
    scorer = Scorer(access, RUNNING)
    play.kept_draft(access, scorer.game)
    run(play.keep_draft(access, RUNNING, Draft()))
    assert scorer.save(adjust(A, 5)).totals == (5, 600, -275, 90)
    assert set(scorer.game.players) <= set(players.known_players(access))
    return len(listed), [(each.code, each.place["file"]) for each in games.troubles(access)]


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("kind", FILES)
def test_a_damaged_file_is_set_aside_and_the_rest_opens(tmp_path, kind, damage):
    dice, name = random.Random(kind + damage), FILES[kind]
    for folder in (tmp_path / str(number) for number in range(ROUNDS)):
        access, bad = spoiled(folder, name, lambda content: DAMAGE[damage](dice, content))
        listed = 3 if kind in ("game", "deleted") else 4
        assert look_around_and_play(access) == (listed, [("file_set_aside", Path(name).name)])
        assert list(files_in(folder / "damaged").values()) == [bad]
        assert started(access).totals == (0, 0, 0)


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize(
    "name", [FILES["game"], "deleted/400a30257f5bb76b.json", FILES["draft"], "players.json", "settings.json"]
)
def test_a_damaged_old_file_is_set_aside_and_the_rest_is_upgraded(data_dir, name, damage):
    spoil = partial(DAMAGE[damage], random.Random(name + damage))
    access, bad = spoiled(data_dir, name, spoil, partial(shutil.copytree, OLD))
    notice = "facts_lost" if name == "players.json" else "file_set_aside"
    listed = 3 if name.startswith(("games", "deleted")) else 4
    assert look_around_and_play(access) == (listed, [(notice, Path(name).name)])
    assert list(files_in(data_dir / "damaged").values()) == [bad]


@pytest.mark.parametrize("kind", FILES)
def test_a_newer_file_is_left_untouched_and_the_rest_opens(data_dir, kind):
    name = FILES[kind]
    access, newer = spoiled(
        data_dir, name, lambda content: edited(content, format=FORMAT + 1, more="to come")
    )
    listed = 3 if kind in ("game", "deleted") else 4
    assert look_around_and_play(access) == (listed, [("newer_format", Path(name).name)])
    writes = {
        "game": lambda: run(games.describe(access, FINISHED, title="Cabin")),
        "draft": lambda: run(play.keep_draft(access, RUNNING, Draft(player=A))),
        "facts": lambda: started(access),
        "settings": lambda: run(backups.put_off_backup(access)),
    }
    assert {each: outcome(write) for each, write in writes.items()} == {
        each: "newer_format" if each == kind else "done" for each in writes
    }
    assert (data_dir / name).read_bytes() == newer


@pytest.mark.parametrize("damage", [*DAMAGE, "newer"])
def test_a_bad_index_is_passed_by(tmp_path, damage):
    dice, spoil = (
        random.Random(damage),
        DAMAGE.get(damage, lambda dice, content: edited(content, format=FORMAT + 1)),
    )
    for number in range(ROUNDS):
        access, _ = spoiled(tmp_path / str(number), "index.json", lambda content: spoil(dice, content))
        assert look_around_and_play(access) == (4, [])


def test_a_damaged_game_says_so_when_it_is_opened(data_dir):
    access, _ = spoiled(data_dir, f"games/{RUNNING}.json", lambda content: b"")
    assert games.running_game(access) is None
    with refused("file_set_aside"):
        access.game(RUNNING)


def test_a_draft_that_is_damaged_during_play_does_not_block_the_next(data_dir):
    (access, _), draft = spoiled(data_dir, FILES["draft"], lambda content: b""), Draft(player=A)
    run(play.keep_draft(access, RUNNING, draft))
    assert play.kept_draft(access, access.game(RUNNING)) == draft


def test_what_a_kill_left_half_written_is_ignored(data_dir):
    upgraded(data_dir)
    (data_dir / "pending").mkdir(exist_ok=True)
    (data_dir / "pending" / f"games%2F{FINISHED}.json.new").write_bytes(b'{"tusen"' * 5000)
    assert look_around_and_play(ArchiveAccess(open_shared_archive(data_dir))) == (4, [])


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["spellings.json", "deletions.json", "pairs"])
def test_a_damaged_file_of_format_2_is_set_aside_and_a_backup_still_goes_out_and_in(data_dir, name, damage):
    shutil.copytree(OLD.with_name("format-2"), data_dir)
    paths = [path for path in (data_dir / "games").iterdir() if b'"mode":"pairs"' in path.read_bytes()]
    path, count = paths[0] if name == "pairs" else data_dir / name, len(files_in(data_dir / "games"))
    path.write_bytes(bad := DAMAGE[damage](random.Random(name + damage), path.read_bytes()))
    access = ArchiveAccess(open_shared_archive(data_dir))
    assert take_in(access, backup_of(access)).adds_nothing
    assert len(games.summaries(access)) == count - (name == "pairs")
    assert [(each.code, each.place["file"]) for each in games.troubles(access)] == [
        ("file_set_aside", path.name)
    ]
    assert list(files_in(data_dir / "damaged").values()) == [bad]
