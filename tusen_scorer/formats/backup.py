"""The backup: every archive's facts and games, as one JSON object with a fact or a game on each line."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tusen_scorer.game.facts import DELETED, MERGE, NAME, RULES, SPELLING, Fact, standing
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.game.game import Game
from tusen_scorer.game.people import People
from tusen_scorer.game.players import Alias, Player
from tusen_scorer.game.typed_text import clean_name
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.rules import Rules

from .decoding import unicode_form
from .fact_json import read_facts, saved_rules_in, write_facts
from .fields import Fields, a_list, a_text, a_whole_number, an_id, an_object
from .game_file import FORMAT, read_logged_game, write_logged_game
from .json_text import JsonStream, compact
from .limits import LARGEST_BACKUP, LARGEST_GAME_IN_BACKUP, check_size
from .table_json import read_rules
from .upgrade.games import join_copies, stem_of

GROUP_ID = re.compile(r"[0-9a-f]{8,64}")
MOST_GROUPS = 100
_KEYS = ("backup", "facts", "games", "groups", "players", "saved_rules")
"""The last two are those of formats 1 and 2."""
_GROUP_KEYS = ("facts", "games")
_OLD_DELETION = "deleted game "
_PIECE = 2**18
_OPENING = re.compile(r'\s*\{\s*"(backup|facts|games|groups|saved_rules)"')


class Contents(NamedTuple):
    """What a backup is to hold of one archive."""

    facts: Sequence[Fact] = ()
    games: Iterable[Game] = ()


class Records(NamedTuple):
    """All the facts of one archive in a backup."""

    facts: list[Fact]


class SavedRules(NamedTuple):
    name: str
    rules: Rules


class Deletion(NamedTuple):
    """A game that was deleted on the device that made the backup."""

    game_id: str


Item = Records | Player | Alias | Deletion | SavedRules | Game


def is_backup(content: FileContent) -> bool:
    """Tell a backup by its first key, so that the right size limit is known before anything is parsed."""
    return bool(_OPENING.match(content[:1024].decode(unicode_form(content[:4]), "ignore")))


def write_backup(own: Contents, groups: Mapping[str, Contents] | None = None) -> Iterator[bytes]:
    """The file in parts, of which each game is one. A file that could not be restored is refused."""
    size = 0
    for text in _parts(own, groups or {}):
        check_size(size := size + len(part := text.encode()), LARGEST_BACKUP, "archive_too_large")
        yield part


def _parts(own: Contents, groups: Mapping[str, Contents]) -> Iterator[str]:
    yield f'{{"backup":{FORMAT},'
    yield from _archive_parts(own)
    for number, (group_id, contents) in enumerate(groups.items()):
        yield (",\n" if number else ',"groups":{\n') + compact(group_id) + ":{"
        yield from _archive_parts(contents)
        yield "}"
    yield "}}\n" if groups else "}\n"


def _archive_parts(contents: Contents) -> Iterator[str]:
    facts = ",".join("\n" + compact(fact) for fact in write_facts(contents.facts))
    check_size(len(facts), LARGEST_GAME_IN_BACKUP, "archive_too_large")
    yield f'"facts":[{facts}\n],"games":['
    for number, game in enumerate(contents.games):
        line = compact(write_logged_game(game))
        with refusals_at(game=game.id):
            check_size(len(line.encode()) + 2, LARGEST_GAME_IN_BACKUP, "game_too_large")
        yield (",\n" if number else "\n") + line
    yield "\n]"


class BackupReader:
    """Reads a backup of any format. It checks and gives one item at a time, and keeps none of the games."""

    def __init__(self, content: FileContent) -> None:
        check_size(len(content), LARGEST_BACKUP, "backup_too_large")
        self._content = content
        self.bytes_read = 0
        self.has_groups = False
        """Known once the items have been gone through."""

    def __iter__(self) -> Iterator[Item]:
        """The device's own archive: its facts, the players, deletions and rules in them, and its games."""
        stream, missing, version = JsonStream(self._pieces()), {"backup", "games"}, 1
        for key in _known_keys(stream, _KEYS):
            missing.discard(key)
            if key == "games":
                yield from _games(stream) if version == FORMAT else self._with_copies_joined(_games(stream))
            elif key == "groups":
                for _ in _group_items(stream, skipping=True):
                    self.has_groups = True
            else:
                fields = Fields({key: stream.value()}, _KEYS)
                version = fields.get("backup", _a_known_format, version)
                yield from fields.get("facts", _records, list[Item]())
                yield from fields.get("players", _old_players, list[Item]())
                yield from fields.get("saved_rules", _old_saved_rules, list[Item]())
        stream.end()
        if missing:
            raise Refusal("missing").at(field=min(missing))

    def groups(self) -> Iterator[tuple[str, Records | Game]]:
        """Each group's facts and games, with the group's id."""
        stream = JsonStream(self._pieces())
        for key in _known_keys(stream, _KEYS):
            if key == "groups":
                yield from _group_items(stream)
            else:
                _skip(stream, key)

    def _with_copies_joined(self, games: Iterator[Game]) -> Iterator[Game]:
        """Join the `ID~…` copies that the first release kept of a game. Such games come last."""
        stems, copies = BackupReader(self._content)._stems_with_copies(), defaultdict(list)
        for game in games:
            if stem_of(game.id) in stems:
                copies[stem_of(game.id)].append(game)
            else:
                yield game
        yield from (joined.game for group in copies.values() for joined in join_copies(group))

    def _stems_with_copies(self) -> set[str]:
        if not any("~" in piece for piece in self._pieces()):
            return set()
        stream, ids = JsonStream(self._pieces()), list[str]()
        for key in stream.keys():  # noqa: SIM118
            if key != "games":
                stream.value()
                continue
            for number in stream.items():
                with refusals_at(game=number):
                    ids.append(str(an_object(stream.value()).get("id")))
        return {stem_of(game_id) for game_id in ids if "~" in game_id}

    def _pieces(self) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(unicode_form(self._content[:4]))()
        for start in range(0, len(self._content), _PIECE):
            self.bytes_read = min(start + _PIECE, len(self._content))
            try:
                yield decoder.decode(self._content[start : start + _PIECE])
            except UnicodeError:
                raise Refusal("backup_garbled") from None


def _known_keys(stream: JsonStream, keys: Sequence[str]) -> Iterator[str]:
    for key in stream.keys():  # noqa: SIM118
        if key not in keys:
            raise Refusal("unknown_key", value=key, allowed=list(keys))
        yield key


def _skip(stream: JsonStream, key: str) -> None:
    """Pass over a key's value. Games are passed one at a time, since all of them may be too large a value."""
    for _ in stream.items() if key == "games" else [None]:
        stream.value()


def _group_items(stream: JsonStream, skipping: bool = False) -> Iterator[tuple[str, Records | Game]]:
    for number, group_id in enumerate(stream.keys(), start=1):
        if number > MOST_GROUPS:
            raise Refusal("too_many_groups", limit=MOST_GROUPS)
        if not GROUP_ID.fullmatch(group_id):
            raise Refusal("not_a_group_id", value=group_id).at(field="groups")
        for key in _known_keys(stream, _GROUP_KEYS):
            if skipping:
                _skip(stream, key)
                yield group_id, Records([])
            elif key == "games":
                yield from ((group_id, game) for game in _games(stream))
            else:
                with refusals_at(field="facts"):
                    facts = read_facts(stream.value())
                yield group_id, Records(facts)


def _a_known_format(value: object) -> int:
    if (version := a_whole_number(value)) > FORMAT:
        raise Refusal("newer_format", version=version, limit=FORMAT)
    if version < 1:
        raise Refusal("not_one_of", value=version, allowed=list(range(1, FORMAT + 1)))
    return version


def _records(value: object) -> list[Item]:
    facts = read_facts(value)
    topics = defaultdict(dict, standing(facts))
    people = People(topics[NAME], topics[MERGE])
    return [
        Records(facts),
        *dict.fromkeys(people.by_id.values()),
        *(Alias(player, key) for key, player in people.by_id.items() if key != player.id),
        *(Alias(player, spelling=name) for name, player in people.spellings(topics[SPELLING]).items()),
        *(Deletion(key) for key, fact in topics[DELETED].items() if fact.value is not None),
        *(SavedRules(*named) for named in saved_rules_in(topics[RULES]).items()),
    ]


def _old_players(value: object) -> list[Item]:
    """Formats 1 and 2 list the players, and then have a row for each deletion, spelling and earlier id."""
    found: list[Item] = []
    by_id: dict[str, Player] = {}
    by_name: dict[str, Player] = {}
    for fields in (Fields(item, Player._fields) for item in a_list(value)):
        row = Player(fields.get("id", an_id, ""), clean_name(fields.need("name", a_text)))
        if row.id.startswith(_OLD_DELETION):
            found.append(Deletion(row.id.removeprefix(_OLD_DELETION)))
        elif row.id and row.id in by_id:
            found.append(Alias(by_id[row.id], spelling=row.name))
        elif row.id and row.name in by_name:
            found.append(Alias(by_name[row.name], row.id))
        else:
            found.append(row)
            by_id[row.id] = by_name[row.name] = row
    return found


def _old_saved_rules(value: object) -> list[Item]:
    return [SavedRules(clean_name(name), read_rules(rules)) for name, rules in an_object(value).items()]


def _games(stream: JsonStream) -> Iterator[Game]:
    ids = set()
    for number in stream.items():
        with refusals_at(game=number):
            game = read_logged_game(stream.value())
            if game.id in ids:
                raise Refusal("id_twice", value=game.id).at(field="id")
        ids.add(game.id)
        yield game
