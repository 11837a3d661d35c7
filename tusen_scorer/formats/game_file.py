"""The game file, from parsed JSON to a checked `Game` and back. docs/formats.md describes it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tusen_scorer.records.change import Change, Details
from tusen_scorer.records.game import Game, opening_of
from tusen_scorer.records.player import Player
from tusen_scorer.records.words import clean_names
from tusen_scorer.scoring.checks import MOST_ENTRIES, breach, check_entries, check_start
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

from .change_json import read_changes, read_details, write_change, write_details
from .entry_json import read_entry, write_entry
from .fields import Fields, Json, a_list, a_text, a_truth, a_whole_number, an_id, without_blanks
from .table_json import TABLE_KEYS, read_table, write_table

FORMAT = 1
_KEYS = ("format", "id", "players", *TABLE_KEYS, *Details._fields, "as_written", "entries", "changes")


def read_game(data: object, rules: Callable[[Rules], Rules] = lambda own: own) -> Game:
    """A checked game. `rules` turns the file's own house rules into those to score by.

    Its players have no ids, and it has none itself unless the file gives one.
    """
    if isinstance(data, dict) and type(version := data.get("format")) is int and version > FORMAT:
        raise Refusal("newer_format", version=version, limit=FORMAT)
    fields = Fields(data, _KEYS)
    if (version := fields.get("format", a_whole_number, FORMAT)) != FORMAT:
        raise Refusal("not_one_of", value=version, allowed=[FORMAT]).at(field="format")
    names = fields.need("players", lambda value: clean_names(map(a_text, a_list(value))))
    own = read_table(fields, names)
    table = replace(own, rules=rules(own.rules))
    check_starts(table, names)
    entries = _read_entries(fields.need("entries", a_list), names)
    check_entries(table, entries, as_written=fields.get("as_written", a_truth, False))
    players = tuple(Player("", name) for name in names)
    game = Game(fields.get("id", an_id, ""), players, table, read_details(fields))
    if changes := read_changes(fields.get("changes", a_list, []), names):
        return _with_log(game, entries, changes)
    return game.with_entries(entries)


def check_starts(table: Table, names: Sequence[str]) -> None:
    for name, start in zip(names, table.start, strict=False):
        try:
            check_start(table, start)
        except Refusal as refusal:
            refusal.place["field"] = f"start.{name}.{refusal.place['field']}"
            raise


def _read_entries(items: list[Any], names: Sequence[str]) -> list[Entry]:
    if len(items) > MOST_ENTRIES:
        raise Refusal("too_many_entries", limit=MOST_ENTRIES)
    entries, ids = [], set()
    for number, item in enumerate(items, start=1):
        with refusals_at(entry=number):
            entry = read_entry(item, names)
            if entry.id and entry.id in ids:
                raise Refusal("id_twice", value=entry.id).at(field="id")
        entries.append(entry)
        ids.add(entry.id)
    return entries


def _with_log(game: Game, entries: list[Entry], changes: list[Change]) -> Game:
    logged = opening_of(game, changes).changed(changes)
    if list(logged.entries) != entries:
        raise Refusal("log_disagrees").at(field="changes")
    return logged


def write_game(game: Game) -> Json:
    names = game.names
    head = {
        "format": FORMAT,
        "id": game.id,
        **write_details(game.details),
        "players": list(names),
        **write_table(game.table, names),
        "as_written": any(breach(game.table, entry) for entry in game.entries) or None,
    }
    return without_blanks(head) | {
        "entries": [write_entry(entry, names) for entry in game.entries],
        "changes": [write_change(change, names) for change in game.changes],
    }
