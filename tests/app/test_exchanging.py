"""Three real archives, used at random and exchanging backups, links and game files in any order."""

import random
import shutil
from asyncio import run
from dataclasses import replace
from itertools import permutations

import pytest

from tests.examples import LONG, random_game
from tests.files import backup_of, take_in
from tests.game.histories import random_changes
from tusen_scorer.app import games
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.seats import with_known_player
from tusen_scorer.formats.game_file import game_file_text, write_game
from tusen_scorer.formats.link import write_link
from tusen_scorer.game.merging import other_versions
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.scoring.checks import check_entries
from tusen_scorer.scoring.refusal import Refusal

SEEDS = range(200) if LONG else [*range(8), 19]
"""With 19, two phones each make the first entry of one game."""


def opened(folder):
    return ArchiveAccess(open_shared_archive(folder))


def every_game(access):
    """By id, deleted or not."""
    archive = access.archive
    deleted = {each.id: archive.games.read(each.id) for each in archive.deleted()}
    return deleted | {each.id: archive.game(each.id) for each in archive.summaries()}


def shown(access):
    """The sheet, the other versions and what the statistics rest on, of each game in the list."""

    def of(summary):
        game = access.game(summary.id)
        versions = [version.entries for version in other_versions(game)]
        return game.table, game.entries, versions, summary._replace(players=summary.names)

    return {summary.id: of(summary) for summary in games.summaries(access)}


def ever_entered(*phones):
    """Every entry in their logs. A note that one of them has erased is meant to go from all."""
    logged = [
        (game.id, change)
        for phone in phones
        for game in every_game(phone).values()
        for change in game.changes
        if change.entry
    ]
    bare = {change.id for _, change in logged if not change.entry.note}
    return {
        (game_id, replace(change.entry, id="", note="" if change.id in bare else change.entry.note))
        for game_id, change in logged
    }


def send(dice, sender, receiver, game):
    content = dice.choice([write_link, game_file_text, lambda _: backup_of(sender)])(game)
    take_in(receiver, content)


def change_at_random(dice, access, game, later):
    with access.archive.writing():
        archive = access.archive
        try:
            changes = [with_known_player(archive, game, each) for each in random_changes(dice, game, later)]
            changed = game.changed(changes)
            check_entries(changed.table, changed.entries, as_written=True)
        except Refusal:
            return
        archive.games.append(game.id, game.revision, changes)


def used_archives(folder, seed):
    """Two games begun on different phones, and a sheet with no id that two phones each imported."""
    dice, later = random.Random(seed), bool(seed % 2)
    phones = [opened(folder / name) for name in "abc"]
    for number in range(2):
        game = random_game(seed + number, entries=dice.randrange(4), later=later)
        # On one day, two games that happened to end alike would rightly be asked about.
        details = game.details._replace(started=f"2026-03-{13 + number}T19:30:00+01:00")
        take_in(phones[number], write_game(replace(game, id=f"{number:016}", details=details)))
    sheet = write_game(random_game(seed + 1000, entries=5)) | {"changes": []}
    sheet["entries"] = [entry | {"id": None} for entry in sheet["entries"]]
    for phone in phones[1:]:
        take_in(phone, sheet)
    for _ in range(40):
        one, other = dice.sample(phones, 2)
        roll, listed = dice.random(), games.summaries(one)
        if roll < 0.05 or not listed:
            restore_all(one)
        elif roll < 0.08:
            run(games.delete_game(one, dice.choice(listed).id))
        elif roll < 0.35:
            send(dice, one, other, one.game(dice.choice(listed).id))
        else:
            change_at_random(dice, one, one.game(dice.choice(listed).id), later)
    return phones


def restore_all(access):
    for deleted in games.deleted_games(access):
        run(games.restore_game(access, deleted.id))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_exchanges_does_not_matter_nothing_is_lost_and_a_game_counts_once(tmp_path, seed):
    phones = used_archives(tmp_path, seed)
    for phone in phones:
        restore_all(phone)
    entered = ever_entered(*phones)
    backups, results = [backup_of(each) for each in phones], []
    for number, (own, *others) in enumerate(permutations(range(3))):
        shutil.copytree(phones[own].archive.root, tmp_path / str(number))
        phone = opened(tmp_path / str(number))
        take_in(phone, *(backups[each] for each in others))
        assert ever_entered(phone) == entered
        assert take_in(phone, *backups).adds_nothing
        results.append(without_entry_ids(shown(phone)))
    assert len(results[0]) == 3
    assert all(each == results[0] for each in results)


@pytest.mark.parametrize("seed", SEEDS)
def test_after_swapping_backups_two_archives_differ_only_in_their_own_deletions(tmp_path, seed):
    one, other, _ = used_archives(tmp_path, seed)
    deleted = [{each.id for each in games.deleted_games(phone)} for phone in (one, other)]
    take_in(one, backup_of(other))
    take_in(other, backup_of(one))
    views = [without_entry_ids(shown(phone)) for phone in (one, other)]
    assert not (views[0].keys() & deleted[0] or views[1].keys() & deleted[1])
    for view in views:
        for game_id in deleted[0] | deleted[1]:
            view.pop(game_id, None)
    assert list(views[0].items()) == list(views[1].items())
    assert take_in(one, backup_of(other)).adds_nothing
    assert take_in(other, backup_of(one)).adds_nothing


def without_entry_ids(view):
    """Two phones that import one sheet each make up ids for its entries, which nobody sees."""

    def plain(entries):
        return [replace(entry, id="") for entry in entries]

    return {
        key: (table, plain(entries), list(map(plain, versions)), summary)
        for key, (table, entries, versions, summary) in view.items()
    }
