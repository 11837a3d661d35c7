"""What an import will do, or has done, and what the user has decided about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from tusen_scorer.scoring.reasons import Flag
from tusen_scorer.scoring.rules import Rules

from .change import Details
from .file_content import FileContent
from .paper_check import Slip
from .players import Player
from .sheet_layout import Choices, Question, SheetNote, SheetReport


class Outcome(StrEnum):
    """What an import does with one game."""

    ADDED = auto()
    ALREADY_THERE = auto()
    EXTENDED = auto()
    """The file has all that is stored of the game, and more."""
    BOTH_KEPT = auto()
    """Its id belongs to a game that it cannot be merged with, so it becomes a game of its own."""
    MERGED = auto()
    """Both sides changed different things, and all of it is kept."""
    OTHER_VERSION = auto()
    """The two sides played on differently. One version counts, and the game keeps the other."""
    DELETED = auto()
    """The game was deleted here. What is new goes into the deleted copy, which stays deleted."""
    RESTORED = auto()
    """The game was deleted here, and the user has asked for it back."""
    CORRECTED = auto()
    """A sheet that nearly equals a stored game is taken as a correction of it."""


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
    """For a name that is not known, the id of the player who it is, or "" for a new player."""
    corrections: Mapping[Place, str] = field(default_factory=dict)
    """For a near copy, the id of the stored game that it corrects, or "" if it is another game."""
    titles: Mapping[Place, str] = field(default_factory=dict)
    days: Mapping[Place, str] = field(default_factory=dict)
    """The titles and ISO 8601 dates to give new games, in place of their files'."""
    restored: frozenset[Place] = frozenset()
    """The deleted games to bring back."""


NO_DECISIONS = Decisions()


class NearCopy(NamedTuple):
    """A stored game that a sheet nearly equals: its totals by side, and how many entries differ."""

    id: str
    totals: tuple[int, ...]
    differences: int


class PlannedGame(NamedTuple):
    """One game of a file. `names` are by seat, and `totals` and `winners` by side."""

    id: str
    """The id that the game has in the archive after the import."""
    outcome: Outcome
    names: tuple[str, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    details: Details
    """`started` is empty if neither the file nor the user gave a date."""
    entries: int
    flags: tuple[tuple[int, Flag], ...]
    """Each with its entry's number."""
    slip: Slip | None
    place: Place = Place()
    deals: int = 0
    writes: bool = True
    """Whether importing it changes anything in the archive."""
    notes: tuple[SheetNote, ...] = ()
    near_copy: NearCopy | None = None
    kept_own_rules: bool = False
    """Whether it came with other rules than the stored game has, which keeps its own."""
    preset: str = ""
    """The preset of the rules that it is scored by."""
    kept_own_result: tuple[tuple[str, ...], tuple[int, ...]] | None = None
    """The stored game's names and totals, if a result has its id and other totals."""
    kept_own_date: bool = False
    """Whether it came with another day than the stored game has, which keeps its own."""

    @property
    def lacks_date(self) -> bool:
        """Whether it is new and has no date, and so gets the day of the import."""
        return self.outcome is Outcome.ADDED and not self.details.started


class PlannedFile(NamedTuple):
    name: str
    is_backup: bool
    games: tuple[PlannedGame, ...]
    sheet: SheetReport | None = None
    """How it was read, if it is a sheet. While that has a question, it has no games."""

    @property
    def names(self) -> list[str]:
        """Everyone in its games."""
        return list(dict.fromkeys(name for game in self.games for name in game.names))


class Stranger(NamedTuple):
    """A name that the archive does not know, with the players who it could be, the likeliest first."""

    name: str
    candidates: tuple[Player, ...]
    likeliest: Player | None
    """None if no player's name is like it."""


class Source(NamedTuple):
    """The files as they were given, and how to read them."""

    files: tuple[tuple[str, FileContent], ...]
    language: str
    encoding: str | None
    rules: Callable[[Rules], Rules]
    decisions: Decisions = NO_DECISIONS


@dataclass(frozen=True, slots=True)
class ImportPlan:
    """What importing some files does. It keeps their bytes, since their games would take far more memory."""

    files: tuple[PlannedFile, ...]
    new_players: tuple[str, ...]
    saved_rules: tuple[str, ...]
    """The names under which rules are added."""
    source: Source = field(repr=False, compare=False)
    strangers: tuple[Stranger, ...] = ()
    remembers: bool = False
    """Whether the archive learns who a name or an id is, which it may even if no game is added."""

    @property
    def games(self) -> list[PlannedGame]:
        return [game for file in self.files for game in file.games]

    def count(self, outcome: Outcome) -> int:
        return sum(game.outcome is outcome for game in self.games)

    @property
    def adds_nothing(self) -> bool:
        """Whether no game, player or saved rules would be stored."""
        return not (any(game.writes for game in self.games) or self.new_players or self.saved_rules)

    @property
    def open_names(self) -> list[Stranger]:
        """The unknown names that are like a player's, and of which the user has said nothing."""
        answered = self.source.decisions.players
        return [each for each in self.strangers if each.likeliest and each.name not in answered]

    @property
    def open_near_copies(self) -> list[PlannedGame]:
        """The games that nearly equal a stored one, and of which the user has said nothing."""
        answered = self.source.decisions.corrections
        return [game for game in self.games if game.near_copy and game.place not in answered]

    @property
    def unclear_sheets(self) -> dict[str, Question]:
        """The question about each sheet that can be read in more than one way, by its file's name."""
        return {file.name: file.sheet.question for file in self.files if file.sheet and file.sheet.question}

    @property
    def has_questions(self) -> bool:
        """Whether there is an unknown name, a near copy or a deleted game to ask the user about."""
        return bool(
            self.unclear_sheets or self.strangers or self.open_near_copies or self.count(Outcome.DELETED)
        )
