"""All the archives on a device: its own, and one for each group, in `groups/ID/`."""

import re

from tusen_scorer.archive.archive import GROUPS
from tusen_scorer.game.stamps import new_id
from tusen_scorer.game.typed_text import clean_name, name_key
from tusen_scorer.scoring.refusal import Refusal

from .access import ArchiveAccess, SharedArchive

_GROUP_ID = re.compile(r"[0-9a-f]{8,64}")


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
        folders = (self.own.archive.root / GROUPS).glob("*/")
        found = [self.open(folder.name) for folder in folders if self.has(folder.name)]
        return sorted(found, key=lambda shared: (name_key(shared.archive.name), shared.archive.group_id))

    def all(self) -> list[SharedArchive]:
        """The device's own archive, and then the groups'."""
        return [self.own, *self.groups()]

    def has(self, group_id: str) -> bool:
        return bool(_GROUP_ID.fullmatch(group_id)) and self._shared(group_id).archive.exists()

    def open(self, group_id: str) -> SharedArchive:
        """A group's archive, or the device's own for an empty id."""
        if not group_id:
            return self.own
        if not self.has(group_id):
            raise Refusal("no_such_group", value=group_id)
        return self._shared(group_id)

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
        if not _GROUP_ID.fullmatch(group_id):
            raise Refusal("no_such_group", value=group_id)
        return self._shared(group_id)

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

    def _shared(self, group_id: str) -> SharedArchive:
        return self.own.group(group_id)
