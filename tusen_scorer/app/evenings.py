"""The evening that a game was played on."""

from tusen_scorer.stats.evenings import Evening, evening_of

from .access import ArchiveAccess


def evening_around(access: ArchiveAccess, game_id: str) -> Evening | None:
    """The game's evening. None for a watcher, who may read only the one game, and for a deleted game."""
    return evening_of(access.archive.summaries(), game_id) if access.watching is None else None
