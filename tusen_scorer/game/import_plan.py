"""What an import will do, or has done, and what the user has said about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from tusen_scorer.scoring.reasons import Flag
from tusen_scorer.scoring.rules import Rules

from .change import Details
from .file_content import FileContent
from .paper_check import Slip
from .players import Names, Player
from .sheet_layout import Choices, Question, SheetNote, SheetReport
from .typed_text import name_key


class Outcome(StrEnum):
    """What an import does with one game."""

    ADDED = auto()
    ALREADY_THERE = auto()
    EXTENDED = auto()
    """The file has all that is stored of the game, and more."""
    MERGED = auto()
    """Both sides changed different things."""
    OTHER_VERSION = auto()
    """The two sides played on differently. One version counts, and the game keeps the other."""
    CORRECTED = auto()
    """The stored game is corrected to what the file says."""
    DELETED = auto()
    """The game was deleted here. What is new goes into the deleted copy, which stays deleted."""
    RESTORED = auto()
    """The game was deleted here, and the user has asked for it back."""
    IN_DOUBT = auto()
    """It is nearly a stored game, and the user has yet to say whether it is that one."""


class Answer(StrEnum):
    """What the user says of a game that is nearly a stored one."""

    CORRECT = auto()
    """It is the same game, and the file is right."""
    KEEP = auto()
    """It is the same game, and the stored one is right."""
    NEW = auto()


class Basis(StrEnum):
    """Why a person in a file is counted as a player."""

    ID = auto()
    ANSWER = auto()
    SEAT = auto()
    """They have that player's seat in a game that both archives hold."""
    NAME = auto()
    SPELLING = auto()
    """The user has said before that this spelling is that player."""
    PROPOSAL = auto()
    """The name is an earlier or a similar spelling. Nothing is stored until the user has answered."""
    NEW = auto()


class Place(NamedTuple):
    """A game of an import: its file's name, and its number in that file, from 1."""

    file: str = ""
    number: int = 0


@dataclass(frozen=True, slots=True)
class Decisions:
    """What the user has said about an import. Whatever is not here is left to the files."""

    sheets: Mapping[str, Choices] = field(default_factory=dict)
    """How to read each sheet, by its file's name."""
    players: Mapping[str, str] = field(default_factory=dict)
    """For a person's name or `person_key`, the name of the player who it is, or "" for a new player."""
    games: Mapping[tuple[Place, str], Answer] = field(default_factory=dict)
    """For a game and the id of a stored game that it nearly equals, whether the two are one."""
    similar: Answer | None = None
    """The answer for every such pair that has none in `games`."""
    titles: Mapping[Place, str] = field(default_factory=dict)
    days: Mapping[Place, str] = field(default_factory=dict)
    """The titles and ISO 8601 dates to give games, in place of their files'."""
    restored: frozenset[Place] = frozenset()
    """The deleted games to bring back."""


NO_DECISIONS = Decisions()


def person_key(player: Player) -> str:
    """What tells the people in a file apart: their ids if it has them, and otherwise their names."""
    return player.id or name_key(player.name)


class Person(NamedTuple):
    """Someone in a file, and the player that their games count for."""

    player: Player
    counted_as: Player
    basis: Basis
    opponents: frozenset[str]
    """The keys of those who share a game with them."""
    file: str = ""

    @property
    def key(self) -> str:
        return person_key(self.player)


class Brief(NamedTuple):
    """A game as a question shows it. `totals` and `winners` are by side."""

    id: str
    names: Names
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    details: Details
    deals: int


class Doubt(NamedTuple):
    """A file's game and a stored one that it nearly equals, with the user's answer if there is one."""

    place: Place
    theirs: Brief
    mine: Brief
    answer: Answer | None


class PlannedGame(NamedTuple):
    """One game of a file, as the archive will have it. `names` are the file's, and the totals follow them."""

    id: str
    outcome: Outcome
    names: Names
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    details: Details
    entries: int
    deals: int
    preset: str
    place: Place
    writes: bool
    """Whether importing it changes any game."""
    flags: tuple[tuple[int, Flag], ...] = ()
    """Each with its entry's number."""
    slip: Slip | None = None
    notes: tuple[SheetNote, ...] = ()
    kept_own_rules: bool = False
    """Whether it came with other rules than the stored game has, which keeps its own."""
    taken_off: int = 0
    """How many entries of the stored sheet no longer count after the import."""

    @property
    def lacks_date(self) -> bool:
        return self.outcome is Outcome.ADDED and not self.details.started


class PlannedFile(NamedTuple):
    name: str
    is_backup: bool
    games: tuple[PlannedGame, ...]
    sheet: SheetReport | None = None
    """How a spreadsheet was read. If it has a question, there are no games yet."""


class PlannedGroup(NamedTuple):
    """A group in a backup, which is restored as an archive of its own."""

    name: str
    games: int
    new_games: int


class Source(NamedTuple):
    """The files as they were given, and how to read them."""

    files: tuple[tuple[str, FileContent], ...]
    rules: Callable[[Rules], Rules]
    decisions: Decisions
    read: dict[int, Any]
    """The files that have been read, by position, so that carrying out a plan need not check them again."""


@dataclass(frozen=True, slots=True)
class ImportPlan:
    """What importing some files does."""

    files: tuple[PlannedFile, ...]
    new_players: tuple[str, ...]
    saved_rules: tuple[str, ...]
    """The names under which rules are added."""
    doubts: tuple[Doubt, ...]
    groups: tuple[PlannedGroup, ...]
    new_deleted: int
    """How many of a backup's deleted games are new here. They arrive as deleted, and are not in `games`."""
    remembers: bool
    """Whether the archive learns who a person or which game an id is, as it may even if no game is added."""
    people: tuple[Person, ...] = field(compare=False)
    """Everyone whose identity matters. Someone who is only in games that are known by id is left out."""
    players: tuple[Player, ...] = field(repr=False, compare=False)
    """The archive's players before the import."""
    source: Source = field(repr=False, compare=False)

    @property
    def games(self) -> list[PlannedGame]:
        return [game for file in self.files for game in file.games]

    def count(self, outcome: Outcome) -> int:
        return sum(game.outcome is outcome for game in self.games)

    @property
    def adds_nothing(self) -> bool:
        """Whether no game, player or saved rules would be stored, and nothing is left to answer."""
        games = any(game.writes for game in self.games) or any(group.new_games for group in self.groups)
        return not (games or self.new_deleted or self.new_players or self.saved_rules or self.needs_answers)

    @property
    def unclear_sheets(self) -> dict[str, Question]:
        """The question about each sheet that can be read in more than one way, by its file's name."""
        return {file.name: file.sheet.question for file in self.files if file.sheet and file.sheet.question}

    @property
    def proposals(self) -> list[Person]:
        return [person for person in self.people if person.basis is Basis.PROPOSAL]

    @property
    def open_doubts(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.answer is None]

    @property
    def needs_answers(self) -> bool:
        """Whether the plan rests on a guess, and so cannot be carried out."""
        return bool(self.unclear_sheets or self.proposals or self.open_doubts)

    @property
    def has_questions(self) -> bool:
        """Whether the user should see the preview first, even of a single link."""
        counted = bool(self.players) and any(
            self.candidates(person) if person.basis is Basis.NEW else person.basis is Basis.SPELLING
            for person in self.people
        )
        return self.needs_answers or counted or bool(self.count(Outcome.DELETED))

    def candidates(self, person: Person) -> list[Player]:
        """The archive's players that a person could be, by name.

        That rules out whoever shares a game with them, and in a backup whoever someone else in it is.
        """
        in_backup = any(file.is_backup and file.name == person.file for file in self.files)
        taken = {
            other.counted_as
            for other in self.people
            if other.key in person.opponents or (in_backup and other.file == person.file and other != person)
        }
        return sorted(set(self.players) - taken, key=lambda player: name_key(player.name))
