"""All the archives on a device: its own, and one for each group. Games go from one to another."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tusen_scorer.archive.archive import GROUPS, Archive
from tusen_scorer.formats.backup import GROUP_ID
from tusen_scorer.game.facts import MERGE, NAME, Fact
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging import merge
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.game.typed_text import clean_name, name_key
from tusen_scorer.scoring.refusal import Refusal

from .access import ArchiveAccess, SharedArchive
from .pacing import Pace, Progress


class Archives:
    """A view of the device's archives. Any number of these give the same `SharedArchive` for a group."""

    def __init__(self, shared: SharedArchive) -> None:
        """`shared` is any of the device's archives."""
        self.own = shared.own

    @classmethod
    def of(cls, access: ArchiveAccess) -> "Archives":
        """The archives on the device that `access` leads to. A watcher is refused."""
        access.check_scorer()
        return cls(access.shared)

    def groups(self) -> list[SharedArchive]:
        """Every group's archive, in the order of their names."""
        ids = self.own.archive.files.names_in(self.own.archive.root / GROUPS)
        found = [self.open(group_id) for group_id in ids if self.has(group_id)]
        return sorted(found, key=lambda shared: (name_key(shared.archive.name), shared.archive.group_id))

    def all(self) -> list[SharedArchive]:
        """The device's own archive, and then the groups'."""
        return [self.own, *self.groups()]

    def has(self, group_id: str) -> bool:
        return bool(GROUP_ID.fullmatch(group_id)) and self.own.group(group_id).archive.exists()

    def open(self, group_id: str) -> SharedArchive:
        """A group's archive, or the device's own for an empty id."""
        if not group_id:
            return self.own
        if not self.has(group_id):
            raise Refusal("no_such_group", value=group_id)
        return self.own.group(group_id)

    def find(self, name: str) -> SharedArchive:
        """The group with this name, in any letter case, or with this id."""
        found = [shared for shared in self.groups() if name_key(shared.archive.name) == name_key(name)]
        if len(found) > 1:
            raise Refusal("group_name_shared", value=name, allowed=[one.archive.group_id for one in found])
        if not found and not self.has(name):
            raise Refusal("no_such_group", value=name)
        return found[0] if found else self.open(name)

    def reserve(self, group_id: str) -> SharedArchive:
        """A group's archive, which need not exist yet. It does once a fact is stored in it."""
        if not GROUP_ID.fullmatch(group_id):
            raise Refusal("no_such_group", value=group_id)
        return self.own.group(group_id)

    async def create(self, name: str, group_id: str = "", joining: bool = False) -> SharedArchive:
        """Make a group's archive, or give the one that has this id already.

        The id is 8 to 64 hexadecimal digits. When `joining`, the name is only what the invitation says, and
        any name that arrives from the group stands over it.
        """
        name, shared = clean_name(name), self.reserve(group_id or new_id())
        async with shared.writing() as archive:
            if not archive.name:
                (archive.facts.assume if joining else archive.facts.record)("setting", "name", name)
        self.own.tell()
        return shared


async def rename_group(access: ArchiveAccess, name: str) -> None:
    async with access.writing() as archive:
        archive.facts.record("setting", "name", clean_name(name))


async def take_in(access: ArchiveAccess, games: Sequence[Game], facts: Iterable[Fact] = ()) -> None:
    """Merge games and facts from a group's other devices into its archive, all of them or none.

    The order in which they come does not matter. Unlike an import, this can rename, merge and delete.
    """
    async with access.writing() as archive:
        new_facts = archive.facts.add(facts)
        seatings = set()
        for game in games:
            if merged := merged_with_stored(archive, game):
                archive.take_in(merged, merged.replay())
                seatings.add(merged.players)
        if any(fact.topic in (NAME, MERGE) for fact in new_facts):
            seatings |= archive.seatings()
        settle_players(archive, seatings)


def merged_with_stored(archive: Archive, game: Game) -> Game | None:
    """The union of a game and the archive's copy of it, if it has one. None if the game adds nothing."""
    if archive.games.is_free(game.id):
        return game
    stored = archive.games.read(game.id)
    return None if (merged := merge(stored, game)) == stored else merged


def settle_players(archive: Archive, seatings: Iterable[Sequence[Player]]) -> None:
    """Make sure that everyone in these games is known, and that no two in one game are taken for one."""
    for players in sorted(map(tuple, seatings)):
        archive.roster.adopt(players, namesakes_are_one=True, rank=0)
        archive.roster.keep_apart(players)


async def copy_games(
    access: ArchiveAccess, ids: Sequence[str], to: SharedArchive, progress: Progress | None = None
) -> int:
    """Copy games into another archive, and give how many were new or had news. A deleted one stays deleted.

    A player whose name is known there is taken as that player, by a merge that can be undone.
    """
    copied, pace = 0, Pace(len(ids), progress)
    async with replace(access, shared=to).writing() as target:
        for done, game_id in enumerate(ids):
            await pace.reached(done)
            copied += _copy(access.game(game_id), target)
        target.summaries()
    await pace.finish()
    return copied


async def move_game(access: ArchiveAccess, game_id: str, to: SharedArchive) -> None:
    """Move a game that was scored in the wrong archive, with its half-entered deal. Here it is deleted."""
    if to is access.shared:
        return
    async with access.writing() as source, to.writing() as target:
        game = source.game(game_id)
        _copy(game, target)
        target.games.restore(game_id)
        if (draft := source.drafts.read(game_id)) and target.games.read(game_id).changes == game.changes:
            target.drafts.write(game_id, draft)
        if source.settings.read().current_game == game_id:
            target.settings.remember(game_id)
        source.games.delete(game_id)


def _copy(game: Game, target: Archive) -> bool:
    if merged := merged_with_stored(target, game):
        target.roster.adopt(merged.players, namesakes_are_one=True)
        target.take_in(merged, merged.replay(), target.games.is_deleted(game.id))
        target.roster.keep_apart(merged.players)
    return merged is not None
