"""What the standings need to know beside the games: how the archive competes, and whose phone this is."""

from tusen_scorer.game.players import Player
from tusen_scorer.stats.news import News, news_of
from tusen_scorer.stats.seasons import Contest
from tusen_scorer.stats.standings import RankBy

from .access import ArchiveAccess


def contest_of(access: ArchiveAccess) -> Contest:
    """The archive's choices. One that this app does not know, made on a newer one, is passed over."""
    stated = access.archive.facts.values("setting")
    usual = Contest()
    return Contest(
        next((month for month in range(1, 13) if month == stated.get("first_month")), usual.first_month),
        next((by for by in RankBy if by == stated.get("seasons_by")), usual.seasons_by),
        next((by for by in RankBy if by == stated.get("evenings_by")), usual.evenings_by),
    )


async def change_contest(access: ArchiveAccess, **choices: int | RankBy) -> None:
    """Choose any of a `Contest`'s fields. In a group the choice reaches every phone."""
    async with access.writing() as archive:
        archive.facts.record_all("setting", choices)


def news_of_win(access: ArchiveAccess, game_id: str) -> News | None:
    """What a finished game meant. None for a watcher, who may read only the one game."""
    if access.watching is not None:
        return None
    return news_of(access.archive.summaries(), game_id, contest_of(access))


def phone_name(access: ArchiveAccess) -> str:
    """The name of whoever has this phone, who need not be a player. Empty if it has not been told."""
    phone = access.archive.facts.value("phone", access.archive.device)
    return str(phone.get("name", "")) if isinstance(phone, dict) else ""


def phone_owner(access: ArchiveAccess) -> Player | None:
    """The player whose phone this is. Someone who gave a name before their first game is found by it."""
    archive = access.archive
    if not isinstance(phone := archive.facts.value("phone", archive.device), dict):
        return None
    return archive.roster.by_id().get(str(phone.get("player"))) or archive.roster.named(phone_name(access))


async def choose_phone_owner(access: ArchiveAccess, player: Player | None) -> None:
    """Say whose phone this is, or with None that it is nobody's. Someone who has not played has no id."""
    async with access.writing() as archive:
        phone = {"name": player.name, "player": player.id} if player else None
        archive.facts.record("phone", archive.device, phone)
