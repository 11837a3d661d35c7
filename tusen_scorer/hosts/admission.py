"""Who is let into the server, and as what."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.ui.shell.host import Host


class Guest(NamedTuple):
    base: str
    """The path that all this guest's addresses begin with, from slash to slash."""
    access: ArchiveAccess
    host: Host


class Admission(Protocol):
    def guest_at(self, path: str) -> Guest:
        """Whoever asks for this path. Raises a `Refusal` if they may not come in."""

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Call `listener` whenever a guest may have lost their welcome, until the result is called."""


class OpenAdmission:
    """For a server that only this computer can reach: everyone keeps score."""

    def __init__(self, shared: SharedArchive) -> None:
        self._guest = Guest("/", ArchiveAccess(shared), Host())

    def guest_at(self, path: str) -> Guest:
        return self._guest

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        return lambda: None
