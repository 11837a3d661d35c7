"""The game file, from parsed JSON to a checked `Game` and back. docs/formats.md describes it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tusen_scorer.game.change import Act, Change, Details
from tusen_scorer.game.game import Game, opening_of, with_log
from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import clean_names
from tusen_scorer.game.versions import FIRST_FORMAT, NEWEST_FORMAT, format_of
from tusen_scorer.scoring.checks import MOST_ENTRIES, breach, check_entries, check_entry, check_start
from tusen_scorer.scoring.entries import Entry, moves_dealer
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

from .change_json import read_changes, read_details, write_change, write_details
from .entry_json import read_entry, write_entry
from .fields import Fields, Json, a_list, a_text, a_truth, a_whole_number, an_id, without_blanks
from .fingerprint import digest
from .table_json import TABLE_KEYS, read_table, write_rules, write_table

FORMAT = FIRST_FORMAT
"""The version of a file that names none."""
_LOGGED_KEYS = ("format", "id", "players", *TABLE_KEYS, *Details._fields, "changes")
_KEYS = (*_LOGGED_KEYS, "as_written", "entries")


def read_game(data: object, rules: Callable[[Rules], Rules] = lambda own: own) -> Game:
    """A checked game. `rules` turns the file's own house rules into those to score by.

    Its players have no ids, and it has none itself unless the file gives one. If the file has a log, other
    rules than its own become the log's last change.
    """
    fields = _known_format(data, _KEYS)
    game = _read_head(fields)
    table = replace(game.table, rules=rules(game.table.rules))
    check_starts(table, game.names)
    entries = _read_entries(fields.need("entries", a_list), game.names)
    check_entries(table, entries, as_written=fields.get("as_written", a_truth, False))
    if not (changes := read_changes(fields.get("changes", a_list, []), game.names)):
        return replace(game, table=table).with_entries(entries)
    logged = _with_log(game, changes)
    if list(logged.entries) != entries:
        raise Refusal("log_disagrees").at(field="changes")
    if table == game.table:
        return logged
    # Its id and time follow from the file, so that reading the file twice gives one and the same game.
    change_id = digest([changes[-1].id, write_rules(table.rules)])
    return logged.changed(
        [Change(Act.RULES, game.table.rules, table.rules, id=change_id, time=changes[-1].time)]
    )


def read_logged_game(data: object) -> Game:
    """A checked game as a backup has it: with its id and its log, from which the entries follow."""
    fields = _known_format(data, _LOGGED_KEYS)
    game = _read_head(fields)
    if not game.id:
        raise Refusal("missing").at(field="id")
    check_starts(game.table, game.names)
    game = _with_log(game, read_changes(fields.need("changes", a_list), game.names))
    if len(game.entries) > MOST_ENTRIES:
        raise Refusal("too_many_entries", limit=MOST_ENTRIES)
    return game


def _known_format(data: object, keys: Sequence[str]) -> Fields:
    if isinstance(data, dict) and type(version := data.get("format")) is int and version > NEWEST_FORMAT:
        raise Refusal("newer_format", version=version, limit=NEWEST_FORMAT)
    fields = Fields(data, keys)
    if (version := fields.get("format", a_whole_number, FORMAT)) < FORMAT:
        raise Refusal("not_one_of", value=version, allowed=list(range(FORMAT, NEWEST_FORMAT + 1))).at(
            field="format"
        )
    return fields


def _read_head(fields: Fields) -> Game:
    names = fields.need("players", lambda value: clean_names(map(a_text, a_list(value))))
    players = tuple(Player("", name) for name in names)
    return Game(fields.get("id", an_id, ""), players, read_table(fields, names), read_details(fields))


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


def _with_log(game: Game, changes: list[Change]) -> Game:
    """An entry that is gone can be brought back, so every one in the log must make sense."""
    table, ids = game.table, set()
    for number, change in enumerate(changes, start=1):
        try:
            if change.id in ids:
                raise Refusal("id_twice", value=change.id).at(field="id")
            if isinstance(entry := change.after, Entry):
                if entry.dealer is None and table.mode.has_sitter and moves_dealer(entry):
                    raise Refusal("missing").at(field="dealer")
                check_entry(table, entry.dealer or 0, entry, as_written=True)
        except Refusal as refusal:
            raise refusal.at(change=number) from None
        ids.add(change.id)
    logged = with_log(opening_of(game, changes), changes)
    if (logged.table, logged.details) != (table, game.details):
        raise Refusal("log_disagrees").at(field="changes")
    return logged


def write_game(game: Game) -> Json:
    as_written = {"as_written": True} if is_as_written(game) else {}
    entries = [write_entry(entry, game.names) for entry in game.entries]
    logged = write_logged_game(game)
    changes = logged.pop("changes")
    return logged | as_written | {"entries": entries, "changes": changes}


def write_logged_game(game: Game) -> Json:
    names = game.names
    head = {
        "format": format_of(game),
        "id": game.id,
        **write_details(game.details),
        "players": list(names),
        **write_table(game.table, names),
    }
    return without_blanks(head) | {"changes": [write_change(change, names) for change in game.changes]}


def is_as_written(game: Game) -> bool:
    """Whether the game has entries that its present house rules would refuse."""
    return any(breach(game.table, entry) for entry in game.entries)


def game_file_text(game: Game) -> str:
    """The game file, laid out for reading: a line for each key, entry and change."""

    def laid_out(key: str, value: object) -> str:
        if key in ("entries", "changes") and isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {line(each)}" for each in value) + "\n  ]"
        return line(value)

    line = json.JSONEncoder(ensure_ascii=False).encode
    members = (f'  "{key}": {laid_out(key, value)}' for key, value in write_game(game).items())
    return "{\n" + ",\n".join(members) + "\n}\n"
