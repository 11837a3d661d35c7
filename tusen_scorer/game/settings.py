"""What an archive remembers between games. Language and theme are each device's own, and are not here."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tusen_scorer.scoring.rules import Rules


@dataclass(frozen=True, slots=True)
class Settings:
    last_rules: Rules = field(default_factory=Rules)
    saved_rules: Mapping[str, Rules] = field(default_factory=dict)
    current_game: str = ""
    """The game that the app opens on, while it is running."""
    last_backup: str = ""
    """When a backup was last saved, in ISO 8601."""
    rules_chosen: bool = False
    """Whether `last_rules` were picked in Settings, so that the language's preset no longer applies."""
    present: tuple[str, ...] = ()
    """The ids of everyone at the evening, with those who sit out."""
    present_at: str = ""
    """The id of the game that began with those present."""
    backed_up_to: int = 0
    """The time of the latest game file in that backup, in nanoseconds."""
    backup_put_off: str = ""
    """When the reminder of backups was last put off, in ISO 8601."""
