"""The backup: players, saved rules and every game with its log, as one JSON object with a game a line."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from tusen_scorer.game.file_content import FileContent
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Alias, Player
from tusen_scorer.game.typed_text import clean_name
from tusen_scorer.game.versions import FIRST_FORMAT, NEWEST_FORMAT, format_of
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.rules import Rules

from .decoding import unicode_form
from .fields import Fields, a_list, a_text, a_whole_number, an_id, an_object
from .game_file import read_logged_game, write_logged_game
from .json_text import JsonStream, compact
from .limits import LARGEST_BACKUP, LARGEST_GAME_IN_BACKUP, check_size
from .table_json import read_rules, write_rules

FORMAT = FIRST_FORMAT
_KEYS = ("backup", "players", "saved_rules", "games")
_DELETED = "deleted game "
_PIECE = 2**18
_OPENING = re.compile(r'\s*\{\s*"(backup|games|saved_rules)"')


class SavedRules(NamedTuple):
    name: str
    rules: Rules


class Deletion(NamedTuple):
    """A game that was deleted on the phone that made the backup."""

    game_id: str


def is_backup(content: FileContent) -> bool:
    """Told by its first key, so that the right size limit is known before anything is parsed."""
    return bool(_OPENING.match(content[:1024].decode(unicode_form(content[:4]), "ignore")))


def write_backup(
    players: Iterable[Player],
    saved_rules: Mapping[str, Rules],
    games: Iterable[Game],
    games_format: int | None = None,
    aliases: Iterable[Alias] = (),
    deleted_ids: Iterable[str] = (),
) -> Iterator[bytes]:
    """The file in parts, one for each game and one at either end. What could not be restored is refused.

    The file opens with its version. A caller that knows the highest among the games gives it as
    `games_format`, and so spares holding them all at once.
    """
    if games_format is None:
        games = list(games)
        games_format = max(map(format_of, games), default=FORMAT)
    head = {
        "backup": max([games_format, *(rules.format for rules in saved_rules.values())]),
        "players": [row._asdict() for row in _player_rows(list(players), aliases, deleted_ids)],
        "saved_rules": {name: write_rules(rules) for name, rules in saved_rules.items()},
    }
    opening, closing = (compact(head)[:-1] + ',"games":[').encode(), b"\n]}\n"
    size = len(opening) + len(closing)
    yield opening
    for index, game in enumerate(games):
        data = write_logged_game(game) | {"player_ids": [player.id for player in game.players]}
        line = ((",\n" if index else "\n") + compact(data)).encode()
        with refusals_at(game=game.id):
            check_size(len(line), LARGEST_GAME_IN_BACKUP, "game_too_large")
        check_size(size := size + len(line), LARGEST_BACKUP, "archive_too_large")
        yield line
    yield closing


def _player_rows(players: list[Player], aliases: Iterable[Alias], deleted_ids: Iterable[str]) -> list[Player]:
    """The players, then a row for each alias and deletion.

    The first release refuses a backup with any new key, but passes over a row that repeats a player's id or
    name. So an earlier id has its player's name, a spelling its player's id, and a deletion anyone's name.
    """
    rows = [Player(each.id or each.player.id, each.spelling or each.player.name) for each in aliases]
    return players + rows + [Player(_DELETED + key, each.name) for each in players[:1] for key in deleted_ids]


class BackupReader:
    """Iterating checks and gives each item in turn, and keeps none of the games."""

    def __init__(self, content: FileContent) -> None:
        check_size(len(content), LARGEST_BACKUP, "backup_too_large")
        self._content = content
        self.bytes_read = 0

    def __iter__(self) -> Iterator[Player | Alias | Deletion | SavedRules | Game]:
        stream, missing = JsonStream(self._pieces()), {"backup", "games"}
        for key in stream.keys():  # noqa: SIM118
            missing.discard(key)
            if key not in _KEYS:
                raise Refusal("unknown_key", value=key, allowed=list(_KEYS))
            if key == "games":
                yield from _games(stream)
                continue
            fields = Fields({key: stream.value()}, _KEYS)
            fields.get("backup", _a_known_format, FORMAT)
            yield from fields.get("players", _players, list[Player | Alias | Deletion]())
            yield from fields.get("saved_rules", _saved_rules, list[SavedRules]())
        stream.end()
        if missing:
            raise Refusal("missing").at(field=min(missing))

    def _pieces(self) -> Iterator[str]:
        form = unicode_form(self._content[:4])
        decoder = codecs.getincrementaldecoder(form)()
        for start in range(0, len(self._content), _PIECE):
            self.bytes_read = min(start + _PIECE, len(self._content))
            try:
                yield decoder.decode(self._content[start : start + _PIECE])
            except UnicodeError:
                raise Refusal("backup_garbled") from None


def _a_known_format(value: object) -> int:
    if (version := a_whole_number(value)) > NEWEST_FORMAT:
        raise Refusal("newer_format", version=version, limit=NEWEST_FORMAT)
    if version < FORMAT:
        raise Refusal("not_one_of", value=version, allowed=list(range(FORMAT, NEWEST_FORMAT + 1)))
    return version


def _players(value: object) -> list[Player | Alias | Deletion]:
    found: list[Player | Alias | Deletion] = []
    by_id: dict[str, Player] = {}
    by_name: dict[str, Player] = {}
    for fields in (Fields(each, Player._fields) for each in a_list(value)):
        row = Player(fields.get("id", an_id, ""), clean_name(fields.need("name", a_text)))
        if row.id.startswith(_DELETED):
            found.append(Deletion(row.id.removeprefix(_DELETED)))
        elif row.id and row.id in by_id:
            found.append(Alias(by_id[row.id], spelling=row.name))
        elif row.id and row.name in by_name:
            found.append(Alias(by_name[row.name], row.id))
        else:
            found.append(row)
            by_id[row.id] = by_name[row.name] = row
    return found


def _saved_rules(value: object) -> list[SavedRules]:
    return [SavedRules(clean_name(name), read_rules(rules)) for name, rules in an_object(value).items()]


def _games(stream: JsonStream) -> Iterator[Game]:
    ids = set()
    for number in stream.items():
        with refusals_at(game=number):
            game = _game(stream.value())
            if game.id in ids:
                raise Refusal("id_twice", value=game.id).at(field="id")
        ids.add(game.id)
        yield game


def _game(value: object) -> Game:
    data = an_object(value)
    with refusals_at(field="player_ids"):
        ids = [an_id(each) for each in a_list(data.pop("player_ids", []))]
        game_has = len(data["players"]) if isinstance(data.get("players"), list) else len(ids)
        if ids and len(ids) != game_has:
            raise Refusal("ids_miss_players")
    game = read_logged_game(data)
    return replace(game, players=tuple(map(Player, ids, game.names))) if ids else game
