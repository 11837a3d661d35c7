"""Reading one file of an import: checking every game in it, and giving each an id."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tusen_scorer.formats.backup import BackupReader, Deletion, Records, SavedRules, is_backup
from tusen_scorer.formats.fingerprint import digest, fingerprint
from tusen_scorer.formats.limits import up_to_limit
from tusen_scorer.formats.reading import Reading, read_games
from tusen_scorer.game.change import Occupant
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.game.game import Game
from tusen_scorer.game.paper_check import Slip, first_slip
from tusen_scorer.game.players import Alias, Player
from tusen_scorer.game.sheet_layout import Choices, SheetNote, SheetReport
from tusen_scorer.game.stamps import day_of
from tusen_scorer.scoring.reasons import Flag
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.stats.summary import Summary, summarise

Reached = Callable[[int], Awaitable[None]]
"""Told how many of the file's bytes have been dealt with."""


class Incoming(NamedTuple):
    """One game of a file, in brief. Its summary has the file's players, and always an id."""

    summary: Summary
    has_own_id: bool
    version: str
    """An id for the game just as this file has it."""
    spare_id: str
    """The id that it gets if its own belongs to another game."""
    first_change: str
    """The id that its log begins with. Empty if the file has no log."""
    passed_on: frozenset[int]
    flags: tuple[tuple[int, Flag], ...]
    slip: Slip | None
    notes: tuple[SheetNote, ...]


@dataclass
class ReadFile:
    """A checked file. A backup's games are not kept, since they could fill the memory: it is read again."""

    name: str
    size: int
    games: list[Incoming] = field(default_factory=list)
    sheet: SheetReport | None = None
    kept: list[Reading] = field(default_factory=list)
    backup: FileContent | None = None
    has_groups: bool = False
    records: Records | None = None
    players: list[Player] = field(default_factory=list)
    merged: dict[str, Player] = field(default_factory=dict)
    """For each earlier id in a backup, the player that it means there."""
    spellings: dict[str, list[str]] = field(default_factory=dict)
    """For each player's id in a backup, the other names that it has had there."""
    deleted: set[str] = field(default_factory=set)
    saved_rules: list[SavedRules] = field(default_factory=list)

    def readings(self) -> Iterator[Reading]:
        """The games in full, in the order of `games`."""
        if self.backup is None:
            return iter(self.kept)
        return (_logged(item) for item in BackupReader(self.backup) if isinstance(item, Game))

    def parts(self) -> Iterator[tuple[int, "ReadFile"]]:
        """The file, or each link in it as a file of its own, with the number of its first game."""
        if len(self.kept) > 1 and all(reading.logged or not reading.game.entries for reading in self.kept):
            for number, (game, reading) in enumerate(zip(self.games, self.kept, strict=True), start=1):
                yield number, replace(self, games=[game], kept=[reading])
        else:
            yield 1, self

    def present(self, players: Iterable[Player]) -> tuple[Player, ...]:
        """A game's players as the file knows them now."""
        return tuple([self.merged.get(player.id, player) for player in players])


async def read_file(
    name: str, content: FileContent, rules: Callable[[Rules], Rules], choices: Choices, reached: Reached
) -> ReadFile:
    """Check a file of any kind. `rules` and `choices` do not apply to a backup."""
    if is_backup(content):
        return await _read_backup(name, content, reached)
    games = read_games(name, up_to_limit(content), rules=rules, choices=choices)
    file, seen = ReadFile(name, len(content), sheet=games.sheet), Counter[str]()
    for reading in () if games.sheet and games.sheet.question else games:
        file.kept.append(reading)
        file.games.append(_incoming(reading, seen))
        await reached(len(content) * len(file.games) // games.count)
    return file


async def _read_backup(name: str, content: FileContent, reached: Reached) -> ReadFile:
    file, reader = ReadFile(name, len(content), backup=content), BackupReader(content)
    for item in reader:
        match item:
            case Game():
                file.games.append(_incoming(_logged(item), Counter()))
            case Records():
                file.records = item
            case Player():
                file.players.append(item)
                file.merged[item.id] = item
            case Alias() if item.id:
                file.merged[item.id] = item.player
            case Alias():
                file.spellings.setdefault(item.player.id, []).append(item.spelling)
            case Deletion():
                file.deleted.add(item.game_id)
            case SavedRules():
                file.saved_rules.append(item)
        await reached(reader.bytes_read)
    file.merged.pop("", None)
    file.has_groups = reader.has_groups
    return file


def _logged(game: Game) -> Reading:
    return Reading(game, logged=bool(game.changes))


def _incoming(reading: Reading, seen: Counter[str]) -> Incoming:
    """`seen` counts the file's games so far by their content, since two equal rows are two games."""
    game, replay = reading.game, reading.game.replay()
    content = content_id(game)
    seen[content] += 1
    content += f"-{seen[content]}" * (seen[content] > 1)
    version = digest([game.id, content]) if game.id else content
    first_change = game.changes[0].id if reading.logged else ""
    return Incoming(
        summarise(replace(game, id=game.id or content), replay),
        bool(game.id),
        version,
        digest([game.id, first_change or content]),
        first_change,
        seats_passed_on(game),
        tuple((row.number, flag) for row in replay.rows for flag in row.flags),
        first_slip(replay, reading.paper),
        reading.notes,
    )


def seats_passed_on(game: Game) -> frozenset[int]:
    """The seats that have changed hands."""
    return frozenset(change.after.seat for change in game.changes if isinstance(change.after, Occupant))


def content_id(game: Game) -> str:
    """The id of a game whose file gives none. It follows from the content and the day, or else the title.

    So the file finds its game again, on any phone, however the game has been corrected since.
    """
    title, _, started, _ = game.details
    if started:
        return f"{fingerprint(game)}-{day_of(started).isoformat().replace('-', '')}"
    return digest([fingerprint(game), title]) if title else fingerprint(game)
