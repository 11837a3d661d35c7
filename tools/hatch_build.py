"""Compiles the catalogues, for every wheel and editable install. Git holds only the .po files."""

import io
import os
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LOCALE_FOLDER = Path(__file__).parents[1] / "tusen_scorer" / "text" / "locale"


def compile_catalogues(folder: Path = LOCALE_FOLDER) -> None:
    """Bring each .mo file up to its .po file, in one step, since a running app may be reading it."""
    for source in folder.glob("*/LC_MESSAGES/*.po"):
        compiled, target = io.BytesIO(), source.with_suffix(".mo")
        catalogue = read_po(io.BytesIO(source.read_bytes()), abort_invalid=True)
        # Babel would write the time of day, and no two builds would be alike.
        catalogue.creation_date = datetime.fromtimestamp(0, UTC)
        write_mo(compiled, catalogue)
        if not target.exists() or target.read_bytes() != compiled.getvalue():
            fresh = source.with_suffix(f".{os.getpid()}.mo")
            fresh.write_bytes(compiled.getvalue())
            fresh.replace(target)


class CatalogueHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        compile_catalogues()
