"""Making a backup of the device's archives, knowing when one is due, and restoring its facts and groups."""

import io
import time
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.backup import BackupReader, Contents, Records, write_backup
from tusen_scorer.game.facts import DELETED, MERGE, NAME, RULES, SPELLING, Fact, standing
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import day_of, moment, now
from tusen_scorer.scoring.refusal import Refusal, refusals_at

from .access import ArchiveAccess
from .archives import Archives, merged_with_stored, settle_players
from .pacing import Pace, Progress

_DAY = 24 * 3600
_REST_AFTER_BACKUP, _REST_WHEN_PUT_OFF, _LONGEST_AT_RISK = 7 * _DAY, 3 * _DAY, 7 * _DAY
_A_FEW_GAMES, _MANY_GAMES = 3, 20
_NOT_IMPORTED = (NAME, MERGE, SPELLING, DELETED, RULES)
"""An import never renames or deletes, so only an empty archive takes the facts of these topics."""


class Backup(NamedTuple):
    name: str
    content: bytes
    media_type: str
    games: int
    """How many games it holds, without the deleted ones."""
    latest_files: dict[str, int]
    """For each archive that it holds, by group id: the time of the latest game file."""


class RestoredGroup(NamedTuple):
    name: str
    games: int
    new_games: int
    """How many of them are new here, or have changes that are."""


async def make_backup(
    access: ArchiveAccess, progress: Progress | None = None, only_this: bool = False
) -> Backup:
    """Back up every archive on the device, or only this one. `progress` counts games.

    It holds all that can be read, and each archive's `troubles` then names the files that could not.
    """
    archives = [access.archive] if only_this else [shared.archive for shared in Archives.of(access).all()]
    latest = {archive.group_id: max(_file_times(archive), default=0) for archive in archives}
    contents = access.archive.files.at_one_moment(lambda: {one.group_id: _contents(one) for one in archives})
    games = sum(len(archive.summaries()) for archive in archives)
    file, pace = io.BytesIO(), Pace(games, progress)
    for done, part in enumerate(write_backup(contents.pop("", Contents()), contents)):
        file.write(part)
        await pace.reached(min(done, games))
    await pace.finish()
    return Backup(f"tusen-backup-{day_of(now())}.json", file.getvalue(), "application/json", games, latest)


def _contents(archive: Archive) -> Contents:
    """The games keep their players' stored ids, so that a merge of players can be undone after a restore."""
    ids, roster = [summary.id for summary in reversed(archive.index.summaries())], archive.roster.by_id()

    def games() -> Iterator[Game]:
        for game in (archive.games.read(game_id) for game_id in ids if archive.stamp(game_id)):
            named = tuple(Player(player.id, roster.get(player.id, player).name) for player in game.players)
            yield replace(game, players=named)

    def has_yielded(fact: Fact) -> bool:
        return fact.topic == DELETED and fact.value is not None and not archive.games.is_deleted(fact.key)

    return Contents([fact for fact in archive.facts.all_standing() if not has_yielded(fact)], games())


async def note_backup(access: ArchiveAccess, backup: Backup) -> None:
    """Record that a backup was taken. Call it only once its file is known to be saved or sent."""
    archives = Archives.of(access)
    async with access.writing():
        for group_id, latest in backup.latest_files.items():
            async with archives.open(group_id).writing() as archive:
                settings = archive.settings.read()
                archive.settings.write(replace(settings, last_backup=now(), backed_up_to=latest))


async def put_off_backup(access: ArchiveAccess) -> None:
    """Let the reminder rest for three days. The games stay at risk, and the last backup keeps its date."""
    async with Archives.of(access).own.writing() as archive:
        archive.settings.write(replace(archive.settings.read(), backup_put_off=now()))


def last_backup(access: ArchiveAccess) -> str:
    """When a backup that holds this archive was last saved, in ISO 8601. Empty if none was."""
    return access.archive.settings.read().last_backup


def games_at_risk(access: ArchiveAccess, held_elsewhere: Collection[str] = ()) -> int:
    """How many games were played, typed, imported or changed since their last backup, in any archive.

    `held_elsewhere` has the ids of the groups that another device holds, whose games are not at risk.
    """
    return len(_times_at_risk(access, held_elsewhere))


def backup_is_due(access: ArchiveAccess, held_elsewhere: Collection[str] = (), at_once: bool = False) -> bool:
    """Whether to remind of a backup: for a few games at risk, or one that has been for a week or `at_once`.

    The reminder rests for a week after a backup, unless many games are at risk.
    """
    settings, today = Archives.of(access).own.archive.settings.read(), time.time()

    def is_within(seconds: int, since: str) -> bool:
        return bool(since) and -_DAY < today - moment(since) < seconds

    if is_within(_REST_WHEN_PUT_OFF, settings.backup_put_off):
        return False
    times = _times_at_risk(access, held_elsewhere)
    if is_within(_REST_AFTER_BACKUP, settings.last_backup):
        return len(times) >= _MANY_GAMES
    return len(times) >= (1 if at_once else _A_FEW_GAMES) or any(
        today - at / 1e9 > _LONGEST_AT_RISK for at in times
    )


def _times_at_risk(access: ArchiveAccess, held_elsewhere: Collection[str]) -> list[int]:
    """When each game that only this device holds was last written."""
    times = []
    for archive in (shared.archive for shared in Archives.of(access).all()):
        if archive.group_id not in held_elsewhere:
            backed_up_to, stamps = archive.settings.read().backed_up_to, archive.stamps()
            listed = (stamps[summary.id][1] for summary in archive.summaries() if summary.id in stamps)
            times += [at for at in listed if at > backed_up_to]
    return times


def _file_times(archive: Archive) -> Iterator[int]:
    return (at for _, at in archive.stamps().values())


def take_records(archive: Archive, records: Records) -> None:
    """Store a backup's facts: all in an archive with no games or players, else those that only add."""
    if archive.stamps() or archive.roster.by_id():
        known = archive.facts.standing
        facts = [fact for fact in records.facts if fact.topic not in _NOT_IMPORTED]
        archive.facts.add([fact for fact in facts if fact.key not in known(fact.topic)])
    else:
        archive.facts.add(records.facts)


async def restore_groups(access: ArchiveAccess, content: FileContent, storing: bool) -> list[RestoredGroup]:
    """Check the groups in a backup, and if `storing` merge each into the archive with that group's id.

    A group that is new here becomes an archive with no secret, and its invitation joins it again.
    """
    archives, reader, pace = Archives.of(access), BackupReader(content), Pace(len(content), None)
    names: dict[str, str] = {}
    games, new_games = Counter[str](), Counter[str]()
    for group_id, item in reader.groups():
        shared = archives.reserve(group_id)
        names.setdefault(group_id, shared.archive.name or group_id)
        if isinstance(item, Records):
            if not shared.archive.name and (name := standing(item.facts).get("setting", {}).get("name")):
                names[group_id] = name.value if isinstance(name.value, str) else group_id
            if storing:
                async with shared.writing() as archive:
                    archive.facts.add(_missing_facts(archive, item.facts))
        else:
            games[group_id] += 1
            with refusals_at(game=games[group_id]):
                merged = merged_with_stored(shared.archive, _with_ids(item))
            new_games[group_id] += merged is not None
            if storing and merged:
                async with shared.writing() as archive:
                    archive.take_in(merged, merged.replay(), archive.games.is_deleted(merged.id))
                    settle_players(archive, [merged.players])
        await pace.reached(reader.bytes_read)
    return [RestoredGroup(name, games[group_id], new_games[group_id]) for group_id, name in names.items()]


def _with_ids(game: Game) -> Game:
    if not all(player.id for player in game.players):
        raise Refusal("missing").at(field="player_ids")
    return game


def _missing_facts(archive: Archive, facts: list[Fact]) -> list[Fact]:
    """The facts that replace none of the archive's, and merge no player and delete no game that it has."""

    def is_settled_here(fact: Fact) -> bool:
        return bool(
            fact.key in archive.facts.standing(fact.topic)
            or (fact.topic == MERGE and fact.key in archive.roster.by_id())
            or (fact.topic == DELETED and archive.stamp(fact.key))
        )

    return [fact for fact in facts if not is_settled_here(fact)]
