"""The players across all games: remembering, renaming and merging."""

from collections import Counter

from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import day_of
from tusen_scorer.game.typed_text import clean_name
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import Summary

from .access import ArchiveAccess


def known_players(access: ArchiveAccess) -> list[Player]:
    """Everyone, those who played last first."""
    recent = [player for summary in access.archive.summaries() for player in summary.players]
    return list(dict.fromkeys(recent + access.archive.roster.players()))


def games_of(access: ArchiveAccess, player_id: str) -> list[Summary]:
    """The games that a rename or a merge of this player shows in."""
    return [summary for summary in access.archive.summaries() if _sits_in(summary, player_id)]


async def rename_player(access: ArchiveAccess, player_id: str, name: str) -> None:
    name = clean_name(name)
    async with access.writing() as archive:
        player = _player(archive, player_id)
        if (other := archive.roster.named(name)) and other != player:
            raise Refusal("name_taken", name=other.name)
        archive.roster.rename(player.id, name)


def check_merge(access: ArchiveAccess, player_id: str, into_id: str) -> None:
    """Refuse to merge two who shared a game, even a deleted one."""
    archive = access.archive
    one, other = _player(archive, player_id), _player(archive, into_id)
    if any(_sits_in(game, one.id) and _sits_in(game, other.id) for game in archive.summaries()):
        raise Refusal("merge_shared_game", one=one.name, other=other.name)
    for summary in archive.deleted():
        if _sits_in(summary, one.id) and _sits_in(summary, other.id):
            raise Refusal("merge_deleted_game", one=one.name, other=other.name, game=_label(summary))


async def merge_players(access: ArchiveAccess, player_id: str, into_id: str) -> None:
    async with access.writing() as archive:
        check_merge(access, player_id, into_id)
        archive.roster.merge(player_id, into_id)


def merged_players(access: ArchiveAccess, player_id: str) -> list[Player]:
    """Those who were merged into this player, under their own ids and names."""
    return access.archive.roster.merged_into(player_id)


def merged_with_games(access: ArchiveAccess, player_id: str) -> list[tuple[Player, int]]:
    """Those of `merged_players` who would get games back, each with how many."""
    listed = {summary.id for summary in games_of(access, player_id)}
    stored = (summary for summary in access.archive.index.summaries() if summary.id in listed)
    games = Counter(player.id for summary in stored for player in summary.players)
    return [(player, games[player.id]) for player in merged_players(access, player_id) if games[player.id]]


async def unmerge_player(access: ArchiveAccess, player_id: str) -> None:
    """Undo the merge of one of `merged_players`, who gets back the games that were stored under that id."""
    async with access.writing() as archive:
        _player(archive, player_id)
        archive.roster.unmerge(player_id)


def spellings_of(access: ArchiveAccess, player_id: str) -> list[str]:
    """The player's earlier and other spellings."""
    return access.archive.roster.spellings_of(player_id)


async def forget_spelling(access: ArchiveAccess, spelling: str) -> None:
    async with access.writing() as archive:
        archive.roster.forget_spelling(spelling)


def _player(archive: Archive, player_id: str) -> Player:
    if (player := archive.roster.by_id().get(player_id)) is None:
        raise Refusal("no_such_player")
    return player


def _sits_in(summary: Summary, player_id: str) -> bool:
    return any(player.id == player_id for player in summary.players)


def _label(summary: Summary) -> str:
    """The title, day and totals by which the game is found among the deleted."""
    details, (names, totals, _) = summary.details, summary.result
    scores = (f"{name} {total}" for name, total in zip(names.sides, totals, strict=True))
    return ", ".join(filter(None, (details.title, details.started and str(day_of(details.started)), *scores)))
