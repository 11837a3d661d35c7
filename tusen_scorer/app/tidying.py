"""Clearing away what is no longer wanted: deleted games, players with no games, and notices of damage."""

from tusen_scorer.game.players import Player
from tusen_scorer.scoring.refusal import Refusal

from .access import ArchiveAccess


def may_remove_for_good(access: ArchiveAccess) -> bool:
    """False in a group, where the other devices hold the game too and anyone may restore it."""
    return not access.archive.is_shared


async def remove_for_good(access: ArchiveAccess, game_id: str) -> None:
    """Remove a deleted game. It cannot be restored afterwards, and an import takes it as new."""
    async with access.writing() as archive:
        if not archive.stamp(game_id):
            raise Refusal("no_such_game", value=game_id)
        if not may_remove_for_good(access):
            raise Refusal("group_game_stays")
        if archive.games.has(game_id):
            raise Refusal("game_not_deleted")
        archive.remove_for_good(game_id)


def players_without_games(access: ArchiveAccess) -> list[Player]:
    """Those who are in no game, not even a deleted one."""
    archive = access.archive
    seated = {player for summary in archive.summaries() + archive.deleted() for player in summary.players}
    return [player for player in archive.roster.players() if player not in seated]


async def remove_player(access: ArchiveAccess, player_id: str) -> None:
    """Forget a player who has no games, so that the name is no longer offered."""
    async with access.writing() as archive:
        if (player := archive.roster.by_id().get(player_id)) is None:
            raise Refusal("no_such_player")
        if player not in players_without_games(access):
            raise Refusal("player_has_games", name=player.name)
        archive.roster.remove(player.id, erasing=not archive.group_id)


async def dismiss_damage(access: ArchiveAccess) -> None:
    """Stop telling of the damaged files that were set aside. They are kept."""
    async with access.writing() as archive:
        archive.dismiss_damage()
