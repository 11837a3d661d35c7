"""Choosing between the versions of a game that two phones played on differently."""

from collections.abc import Sequence

from tusen_scorer.game.game import Game
from tusen_scorer.game.merging import Version, choosing

from .access import ArchiveAccess


async def take_version(access: ArchiveAccess, game: Game, version: Version) -> Game:
    """Make another version count. Refused if the game is no longer as `game`, on which it was shown."""
    return await _choose(access, game, version.keys)


async def keep_version(access: ArchiveAccess, game: Game, instead_of: Version) -> Game:
    """Confirm the sheet that counts, so that it goes on counting though the other become longer."""
    return await _choose(access, game, instead_of.counting_keys)


async def _choose(access: ArchiveAccess, game: Game, keys: Sequence[str]) -> Game:
    async with access.writing() as archive:
        archive.games.append(game.id, game.revision, choosing(game, keys))
        return archive.game(game.id)
