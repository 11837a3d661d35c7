"""A game as JSON: the game file, and the forms that the archive and a group's exchange use.

docs/formats.md describes them. Every form is checked alike, and an older format is upgraded on reading.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from tusen_scorer.game.change import Act, Change, Details, Occupant
from tusen_scorer.game.essence import digest
from tusen_scorer.game.game import Game, with_log
from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import clean_names
from tusen_scorer.scoring.checks import MOST_ENTRIES, breach, check_entries, check_start
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

from .change_json import read_changes, write_change, write_changes
from .entry_json import read_entry, write_entry
from .fields import Fields, Json, a_list, a_text, a_truth, a_whole_number, an_id, without_blanks
from .table_json import (
    STORED_HEAD_KEYS,
    TABLE_KEYS,
    read_details,
    read_rules,
    read_starts,
    read_stored_head,
    read_table,
    seat_numbers,
    write_details,
    write_rules,
    write_starts,
    write_table,
)
from .upgrade.logs import upgraded_game

FORMAT = 3
"""The version that is written, and the highest that is read."""
_LOGGED_KEYS = ("format", "id", "players", "player_ids", *TABLE_KEYS, *Details._fields, "opening", "changes")
_KEYS = (*_LOGGED_KEYS, "as_written", "entries")


def read_game(data: object, rules: Callable[[Rules], Rules] = lambda own: own) -> Game:
    """A checked game. `rules` turns the file's own house rules into those to score by.

    Neither the game nor its players have ids unless the file gives them. If the file has a log, other
    rules than its own become the log's last change.
    """
    fields = _known_format(data, _KEYS)
    game = _read_head(fields)
    table = replace(game.table, rules=rules(game.table.rules))
    check_starts(table, game.names)
    entries = _read_entries(fields.need("entries", a_list), game.names)
    check_entries(table, entries, as_written=fields.get("as_written", a_truth, False))
    if not fields.get("changes", a_list, []):
        return replace(game, table=table).with_entries(entries)
    logged = _with_log(game, fields, entries)
    if table == game.table:
        return logged
    # Its id and time follow from the file, so that reading the file twice gives one and the same game.
    change_id = digest([logged.heads, write_rules(table.rules)])
    return logged.changed(
        [Change(Act.RULES, game.table.rules, table.rules, id=change_id, time=logged.changes[-1].time)]
    )


def read_logged_game(data: object) -> Game:
    """A checked game as a backup has it: with its id and its log, from which the entries follow."""
    fields = _known_format(data, _LOGGED_KEYS)
    game = _read_head(fields)
    if not game.id:
        raise Refusal("missing").at(field="id")
    check_starts(game.table, game.names)
    return _within_limits(_with_log(game, fields))


def _known_format(data: object, keys: Sequence[str]) -> Fields:
    if isinstance(data, dict) and type(version := data.get("format")) is int and version > FORMAT:
        raise Refusal("newer_format", version=version, limit=FORMAT)
    fields = Fields(data, keys)
    if (version := fields.get("format", a_whole_number, 1)) < 1:
        raise Refusal("not_one_of", value=version, allowed=list(range(1, FORMAT + 1))).at(field="format")
    return fields


def _read_head(fields: Fields) -> Game:
    names = fields.need("players", lambda value: clean_names(map(a_text, a_list(value))))
    ids: list[str] = fields.get("player_ids", lambda value: [an_id(item) for item in a_list(value)], [])
    if ids and len(ids) != len(names):
        raise Refusal("ids_miss_players").at(field="player_ids")
    players = tuple(map(Player, ids or [""] * len(names), names))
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


def _with_log(game: Game, fields: Fields, entries: Sequence[Entry] | None = None) -> Game:
    """The game with the file's log, which must lead to its head and to its `entries`, if it has any."""
    changes = read_changes(fields.need("changes", a_list), game.table, game.names)
    if fields.get("format", a_whole_number, 1) < FORMAT and not any(change.parents for change in changes):
        return upgraded_game(game, changes, entries)
    logged = with_log(fields.get("opening", lambda value: _read_originals(value, game), game), changes)
    same_entries = entries is None or list(logged.entries) == entries
    if (logged.table, logged.details) != (game.table, game.details) or not same_entries:
        raise Refusal("log_disagrees").at(field="changes")
    return logged


def _read_originals(value: object, game: Game) -> Game:
    """The game with the rules, start and details that it opened with, where those are given."""
    fields, table = Fields(value, ("rules", "start", "details")), game.table
    start = fields.get("start", lambda value: read_starts(value, game.names), table.start)
    table = replace(table, rules=fields.get("rules", read_rules, table.rules), start=start)
    details = fields.get("details", lambda value: read_details(Fields(value, Details._fields)), game.details)
    return replace(game, table=table, details=details)


def _write_originals(game: Game) -> Json:
    rules, start, details = game.originals
    written = {
        "rules": rules and write_rules(rules),
        "start": start and write_starts(start.by_side, game.names),
        "details": details and write_details(details),
    }
    return {key: value for key, value in written.items() if value is not None}


def _within_limits(game: Game) -> Game:
    if len(game.entries) > MOST_ENTRIES:
        raise Refusal("too_many_entries", limit=MOST_ENTRIES)
    return game


def write_game(game: Game) -> Json:
    as_written = {"as_written": True} if is_as_written(game) else {}
    entries = [write_entry(entry, game.names) for entry in game.entries]
    logged = write_logged_game(game)
    changes = logged.pop("changes")
    return logged | as_written | {"entries": entries, "changes": changes}


def write_logged_game(game: Game) -> Json:
    names, ids = game.names, [player.id for player in game.players]
    head = {
        "format": FORMAT,
        "id": game.id,
        **write_details(game.details),
        "players": list(names),
        "player_ids": ids if any(ids) else None,
        **write_table(game.table, names),
        "opening": _write_originals(game),
    }
    return without_blanks(head) | {"changes": write_changes(game.changes, names)}


def is_as_written(game: Game) -> bool:
    """Whether the game has entries that its present house rules would refuse."""
    return any(breach(game.table, entry) for entry in game.entries)


def game_file_text(game: Game) -> str:
    """The game file, laid out for reading: a line for each key, entry and change."""

    def laid_out(key: str, value: object) -> str:
        if key in ("entries", "changes") and isinstance(value, list) and value:
            return "[\n" + ",\n".join(f"    {line(item)}" for item in value) + "\n  ]"
        return line(value)

    line = json.JSONEncoder(ensure_ascii=False).encode
    members = (f'  "{key}": {laid_out(key, value)}' for key, value in write_game(game).items())
    return "{\n" + ",\n".join(members) + "\n}\n"


# The archive and a group's exchange call the seats by number, so that a player's new name changes nothing.


def write_opening(game: Game) -> Json:
    """All of a game but its log, as it was before its first change."""
    players = list(game.players)
    for change in reversed(game.tree.ancestry.order if game.tree else game.changes):
        if isinstance(change.before, Occupant):
            players[change.before.seat] = change.before.player
    return _write_stored_head(replace(game.opened(), players=tuple(players)))


def read_opening(data: object) -> Game:
    """A checked game with no changes."""
    game = read_stored_head(Fields(data, STORED_HEAD_KEYS))
    clean_names(game.names)
    check_starts(game.table, game.names)
    return game


def write_lone_change(game: Game, change: Change) -> Json:
    return write_change(change, seat_numbers(game.table.mode))


def read_lone_change(game: Game, data: object) -> Change:
    """One checked change of this game, whose parents it need not have yet."""
    return read_changes([data], game.table, seat_numbers(game.table.mode))[0]


def write_stored_game(game: Game) -> Json:
    """The opening with the present players, and the log."""
    changes = write_changes(game.changes, seat_numbers(game.table.mode))
    return _write_stored_head(game.opened()) | {"changes": changes}


def read_stored_game(data: object) -> Game:
    fields = Fields(data, (*STORED_HEAD_KEYS, "changes"))
    opening = read_stored_head(fields)
    changes = read_changes(fields.need("changes", a_list), opening.table, seat_numbers(opening.table.mode))
    return _within_limits(with_log(opening, changes))


def _write_stored_head(opening: Game) -> Json:
    return {
        "id": opening.id,
        "players": [player._asdict() for player in opening.players],
        **write_table(opening.table, seat_numbers(opening.table.mode)),
        **write_details(opening.details),
    }
