"""Choosing between the versions of a game that two phones played on differently, and whose each is."""

from tusen_scorer.game.change import Choice
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging import choosing

from .access import ArchiveAccess


async def choose_version(access: ArchiveAccess, game: Game, choice: Choice) -> Game:
    """Make a version count, or confirm the one that does. Refused if `game`, which was shown, has changed.

    The choice settles only what the game holds now. If another phone has played on, the question returns.
    """
    async with access.writing() as archive:
        archive.games.append(game.id, game.revision, [choosing(choice)])
        return archive.game(game.id)


def own_device(access: ArchiveAccess) -> str:
    """The id that this archive puts on its changes. Watchers may ask too."""
    return access.shared.archive.device


def phone_names(access: ArchiveAccess) -> dict[str, str]:
    """What the phones of a group are called, by their device ids. Watchers may ask too."""
    phones = access.shared.archive.facts.values("phone")
    names = {device: value.get("name") for device, value in phones.items() if isinstance(value, dict)}
    return {device: name for device, name in names.items() if name and isinstance(name, str)}
