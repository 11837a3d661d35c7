"""Knowing a game again by what was played, whichever file it came in and however that spelt it."""

from collections.abc import Sequence
from dataclasses import replace

from tusen_scorer.game.essence import digest as digest
from tusen_scorer.game.essence import essence as essence
from tusen_scorer.game.essence import has_idle_ruling
from tusen_scorer.game.game import Game
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.entries import Entry, Played
from tusen_scorer.scoring.table import Table


def fingerprint(game: Game, names: Sequence[str] = ()) -> str:
    """A digest of the players (or other `names` for them), the rules, the start and the entries.

    It becomes the id of an imported game, so what goes into it must never change for a game that an
    earlier release could hold.
    """
    table = game.table
    entries = [essence(table, entry) for entry in game.entries]
    players = [name_key(name) for name in names or game.names]
    return digest([players, table.mode, table.rules.stored_values(), table.start, entries])


def without_idle_ruling(table: Table, entry: Entry) -> Entry:
    """The entry without a "made" or "failed" that only repeats its count, and would outlast a correction."""
    return replace(entry, made=None) if isinstance(entry, Played) and has_idle_ruling(table, entry) else entry
