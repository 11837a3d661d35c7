"""The file that makes an archive a group's: the invitation, with its secret. No backup or export reads it."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from tusen_scorer.archive.archive import Archive
from tusen_scorer.archive.folder import content_of
from tusen_scorer.formats.json_text import compact
from tusen_scorer.scoring.refusal import Refusal

from .links import Invitation

_MOST_RETIRED = 4


def membership_file(archive: Archive) -> Path:
    return archive.root / "membership.json"


@dataclass(frozen=True)
class Membership:
    invitation: Invitation
    joined: float
    """When this device joined, in seconds."""
    generation: int = 0
    """Rises each time that the invitation is renewed."""
    proof: str = ""
    """That whoever renewed it held the one before."""
    site: str = ""
    """The offline app's address, for a computer to begin the invitation with."""
    is_renewed: bool = False
    """Whether another member has renewed the invitation, so that this one no longer works."""
    retired: tuple[Invitation, ...] = ()
    """Earlier invitations, with the relays that are to tell their holders of the renewal."""

    @classmethod
    def read(cls, archive: Archive) -> Self | None:
        """None for an archive that is on this device alone."""
        try:
            if (content := content_of(membership_file(archive))) is None:
                return None
            stored = json.loads(content)
            return cls(
                Invitation.read(stored["invitation"]),
                float(stored["joined"]),
                int(stored["generation"]),
                str(stored["proof"]),
                str(stored["site"]),
                bool(stored["is_renewed"]),
                tuple(map(Invitation.read, stored["retired"])),
            )
        except (OSError, ValueError, LookupError, TypeError, Refusal):
            raise Refusal("membership_damaged", value=archive.name) from None

    def after(self, earlier: "Membership") -> "Membership":
        """This membership in place of one with an earlier invitation."""
        retired = (*earlier.retired, earlier.invitation)[-_MOST_RETIRED:]
        return replace(self, joined=earlier.joined, site=self.site or earlier.site, retired=retired)

    def write(self, archive: Archive) -> None:
        """Call it inside `writing`."""
        links = {"invitation": self.invitation.link(), "retired": [old.link() for old in self.retired]}
        archive.files.write(membership_file(archive), compact(vars(self) | links).encode())

    def is_stored_in(self, archive: Archive) -> bool:
        """False once this or another process has renewed the invitation or left the group."""
        stored = self.read(archive)
        return stored is not None and stored.invitation == self.invitation
