"""What the screens need to know about where they run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Host:
    in_browser_storage: bool = False
    """Whether the archive lives in a browser, which may clear it, so that backups deserve a reminder."""
