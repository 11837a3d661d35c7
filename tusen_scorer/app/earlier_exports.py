"""Telling whether a file is an earlier export that can be replaced without losing anything."""

import html
import re
from collections.abc import Mapping
from contextlib import suppress

from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.backup import BackupReader, is_backup
from tusen_scorer.formats.reading import Reading, read_games
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging import holds_all, once_stood_as, past_states
from tusen_scorer.scoring.refusal import Refusal

from .access import ArchiveAccess
from .archives import Archives

_PAGE_MARK = re.compile(rb'<meta name="tusen-game" content="([^"]*)" data-changes="([0-9]{1,9})">')


def is_earlier_export(access: ArchiveAccess, name: str, content: bytes) -> bool:
    """Whether the app wrote this file, and the archive holds every game in it with all that it says of them.

    The groups in a backup count as held by the device's own archive, since its backup takes them along.
    """
    archive = access.archive
    with suppress(Refusal):
        if is_backup(content):
            held = [access.shared] if archive.group_id else Archives.of(access).groups()
            return _holds_backup(archive, {one.archive.group_id: one.archive for one in held}, content)
        if content.startswith(b"<!DOCTYPE html>") and (mark := _PAGE_MARK.search(content)):
            return archive.games.read(html.unescape(mark[1].decode(errors="replace"))).revision >= int(
                mark[2]
            )
        file = read_games(name, content)
        return bool(file.count) and all(_holds_reading(archive, reading) for reading in file)
    return False


def _holds_backup(own: Archive, groups: Mapping[str, Archive], content: bytes) -> bool:
    reader = BackupReader(content)
    return all(_holds(own, item) for item in reader if isinstance(item, Game)) and all(
        group_id in groups and _holds(groups[group_id], item)
        for group_id, item in (reader.groups() if reader.has_groups else ())
        if isinstance(item, Game)
    )


def _holds(archive: Archive, game: Game) -> bool:
    return holds_all(archive.games.read(game.id), game)


def _holds_reading(archive: Archive, reading: Reading) -> bool:
    """An export names each game's id. A sheet that was edited since says what the game has never been."""
    if not (game := reading.game).id:
        return False
    stored = archive.games.read(game.id)
    if reading.logged:
        return holds_all(stored, game)
    totals, said = sorted(game.replay().position.totals), (game.details.title, game.details.note)

    def says_the_same(state: Game) -> bool:
        if not all(text in ("", own) for text, own in zip(said, state.details[:2], strict=True)):
            return False
        if len(game.entries) == 1 and any(sorted(row.after.totals) == totals for row in state.replay().rows):
            return True
        return once_stood_as(state, game)

    return says_the_same(stored) or any(map(says_the_same, past_states(stored)))
