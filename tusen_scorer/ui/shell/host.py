"""What the screens need to know about where they run."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import flet as ft

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.pacing import Progress
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.group.groups import Groups

FetchFiles = Callable[
    ["ft.FilePicker", Sequence["ft.FilePickerFile"], Progress], Awaitable[list[FileContent]]
]
"""Has the page upload the files that were chosen with a picker, and gives their contents."""


class Link(NamedTuple):
    url: str
    code: bytes
    """The address as a QR code, in PNG."""


class Sharing(Protocol):
    """The links that let other phones in. A game's id names its watchers' link, and None the scorers'."""

    def link(self, game_id: str | None) -> Link: ...

    def renew(self, game_id: str | None) -> None:
        """Make a new link, and shut out everyone who came by the old one."""

    def follows(self, game_id: str) -> bool:
        """Whether the phones that show this game go on to the table's next one."""

    def let_follow(self, game_id: str, allowed: bool) -> None:
        """Set that, for this game and those that come after it."""


@dataclass
class Installation:
    """How the offline app stands in its browser. The page's `install.js` keeps it up to date."""

    ask: Callable[[str], None]
    """Has the page show the browser's `prompt` to install, ask it to `persist` the games, or `postpone`."""
    device: str = "other"
    """`ios`, `android`, `mac` for Safari on a Mac, `computer` for Chromium on any, or `other`."""
    installed: bool = False
    persisted: bool = False
    can_prompt: bool = False
    postponed: bool = False
    """Whether the person has chosen, in this tab, to go on without installing."""

    @property
    def icon_is_apart(self) -> bool:
        """Whether the installed app has storage of its own, and no link opens in it."""
        return self.device in ("ios", "mac")

    @property
    def keeps_games(self) -> bool:
        """Safari erases a tab's storage after a week with no visit, whatever else it has promised."""
        return self.installed or (self.persisted and not self.icon_is_apart)


@dataclass(frozen=True)
class Host:
    in_browser_storage: bool = False
    """Whether the archive lives in a browser, which may clear it, so that backups deserve a reminder."""
    sharing: Sharing | None = None
    """Set only for a scorer, and only when the app is served to the local network."""
    site: str = ""
    """The offline app's own address, ending in a slash. Empty for every other host."""
    installation: Installation | None = None
    """Set only in the offline app."""
    watched: Callable[[], ArchiveAccess] | None = None
    """Set only for a watcher: gives access to the game that the link shows now."""
    fetch_files: FetchFiles | None = None
    """Set only for a scorer of a served app. Elsewhere a file's content comes with the choice."""
    groups: Groups | None = None
    """The device's groups and guests' links. A watcher has none."""
    pad_first: bool = False
    """Whether Python is so slow here that a game's pad and totals should show before its sheet is built."""
