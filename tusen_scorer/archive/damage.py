"""What lies in `damaged/`. Every command looks there, so this loads nothing else of the archive."""

import re
from pathlib import Path

from tusen_scorer.scoring.refusal import Refusal

DAMAGED = "damaged"
DISMISSED = "dismissed"
SET_ASIDE = "file_set_aside"
FACT_FILES = ("facts.json", "facts-copy.json")
BEFORE_UPGRADE = "before-upgrade-"
"""How the name of an old file begins that is kept because its upgrade could not be proved equal to it."""
_UNIQUE_ENDING = re.compile(r"-[0-9a-f]{6}(?=\.json$)")


def set_aside_files(root: Path) -> list[Refusal]:
    """What to say of each file that was set aside and has not been dismissed."""
    names = [_UNIQUE_ENDING.sub("", path.name) for path in undismissed(root)]
    # An older version's list of players had no copy.
    lost = {"players.json", *(FACT_FILES if set(FACT_FILES) <= set(names) else ())}

    def code(name: str) -> str:
        if name.startswith(BEFORE_UPGRADE):
            return "upgrade_differs"
        return "facts_lost" if name in lost else SET_ASIDE

    return [Refusal(code(name), folder=DAMAGED).at(file=name) for name in names]


def undismissed(root: Path) -> list[Path]:
    return sorted((root / DAMAGED).glob("*.json"))
