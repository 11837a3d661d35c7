"""A score keeper for the card game Tusen (Thousand).

The names in `__all__` are enough to read a game, score it, explain it and use an archive: see docs/api.md.
Each is imported when it is first used, so importing the package itself costs nothing.
"""

from importlib import import_module
from typing import Any

__version__ = "2.0.0"

_API = {
    "scoring.modes": ["Mode"],
    "scoring.rules": ["Rules", "PRESETS"],
    "scoring.table": ["Table"],
    "scoring.entries": [
        "Deal",
        "SaidDeal",
        "WriteOff",
        "Redeal",
        "Adjustment",
        "Totals",
        "Tallies",
        "Reseating",
    ],
    "scoring.checks": ["check_entries"],
    "scoring.replay": ["replay"],
    "scoring.refusal": ["Refusal"],
    "game.game": ["Game"],
    "formats.reading": ["read_games"],
    "text.translator": ["translator"],
    "text.reasons": ["steps_of"],
    "text.refusals": ["refusal_text"],
    "hosts.data_folder": ["open_archive"],
    "app.importing.plan": ["plan_import", "carry_out"],
    "app.exporting": ["export_game"],
    "app.games": ["summaries"],
    "stats.careers": ["standings"],
}
_HOMES = {name: module for module, names in _API.items() for name in names}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
