"""How a spreadsheet is read: its layout, what the user has chosen, and what is left to ask."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from hashlib import sha256
from typing import Any, NamedTuple, Self

from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal


class Shape(StrEnum):
    """Where the players' names are."""

    COLUMNS = auto()
    """Each heads a column. The other shapes are turned into this one before they are read."""
    ROWS = auto()
    """Each begins a row."""
    NAMES = auto()
    """Each stands beside its score, with one or several in a row."""


class Role(StrEnum):
    """What a column holds."""

    PLAYER = auto()
    LEFT_OUT = auto()
    DATE = auto()
    WINNER = auto()
    NOTE = auto()
    TITLE = auto()
    GAME = auto()
    DEAL = auto()
    DECLARER = auto()
    BID = auto()
    RESULT = auto()
    DEALER = auto()
    HEARTS = auto()
    DIAMONDS = auto()
    CLUBS = auto()
    SPADES = auto()
    ACES = auto()
    DARK = auto()
    TALON = auto()
    TOTAL = auto()
    """A player's running total, beside the player's own column."""
    TIME = auto()
    MODE = auto()
    SEATING = auto()
    ID = auto()
    NUMBERS = auto()


class Numbers(StrEnum):
    """What the numbers in the players' columns are."""

    CARDS = auto()
    """Each deal's card points."""
    SCORES = auto()
    """Each deal's scores, as the table said them."""
    CHANGES = auto()
    """What each player was written up or down."""
    TOTALS = auto()
    """Running totals."""
    RESULTS = auto()
    """The final totals of one game a row."""

    @property
    def are_deals(self) -> bool:
        """Whether the rules score each row, which needs its declarer and bid."""
        return self in (Numbers.CARDS, Numbers.SCORES)


class Why(StrEnum):
    """Why the numbers are taken to be what they are."""

    ANSWERED = auto()
    SETTING = auto()
    HEADINGS = auto()
    FIT_THE_PACK = auto()
    PLUS_OR_MINUS_BID = auto()
    EVERY_ROW_WINS = auto()
    EVERY_ROW_A_GAME = auto()
    LAST_ROW_WINS = auto()
    SUM_WINS = auto()
    LIKE_THE_REST = auto()


class DateOrder(StrEnum):
    """How to read a date such as 11/8/18."""

    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


class Parting(StrEnum):
    """What to do at each row where a new game may or may not begin."""

    SPLIT = auto()
    JOIN = auto()


class WhichTotals(StrEnum):
    """What stands where a sheet's own totals and the rules disagree."""

    WRITTEN = auto()
    COMPUTED = auto()


class Zeros(StrEnum):
    """What 0 means in a result."""

    ABSENT = auto()
    TOTAL = auto()


class HiddenRows(StrEnum):
    """What to do with the rows that a workbook hides."""

    SKIP = auto()
    READ = auto()


class Ending(StrEnum):
    """What became of a game that stops just short of the target."""

    WON = auto()
    ABANDONED = auto()
    RUNNING = auto()


class NoteKind(StrEnum):
    """Why something is left out, or what is in doubt about it."""

    UNUSED_ROW = auto()
    """A row that is neither a setting, the title nor a part of a game."""
    FOOTER = auto()
    """A row that begins with a word such as "Total"."""
    SUM_ROW = auto()
    """A row whose numbers are the sums or the means of others."""
    REPEATED_TOTALS = auto()
    YEAR_ROW = auto()
    COPIED_ROW = auto()
    CHOSEN_ROW = auto()
    HIDDEN_ROWS = auto()
    UNUSED_COLUMNS = auto()
    UNUSED_WORKSHEET = auto()
    COPIED_WORKSHEET = auto()
    UNREAD_DATE = auto()
    OTHER_PAYMENTS = auto()
    """A write-off's row shows other payments than the rules give."""


class SheetNote(NamedTuple):
    """Something that was left out or is in doubt. `worksheet` is empty unless the file has several."""

    kind: NoteKind
    row: int = 0
    text: str = ""
    worksheet: str = ""


class Column(NamedTuple):
    """One column. `name` is whose numbers it holds, and `partners` the two names in a pair's heading."""

    heading: str
    role: Role
    name: str = ""
    partners: tuple[str, ...] = ()
    chosen: bool = False
    """Whether the user gave it its role."""
    usual: Role = Role.PLAYER
    """The role that it gets back, if it is left out and is then wanted."""


@dataclass(frozen=True, slots=True)
class Layout:
    """All that the reader needs to know about one header and its rows, which go by their numbers."""

    shape: Shape
    columns: tuple[Column, ...]
    left_out: Mapping[int, NoteKind] = field(default_factory=dict)
    numbers: Numbers = Numbers.RESULTS
    starts: frozenset[int] = frozenset()
    """The rows at which a new game begins."""
    mode: Mode | None = None
    """None is the usual mode for each game's number of players."""
    outside_mode: frozenset[int] = frozenset()
    """The results that `mode` does not apply to, such as a game of three among games in pairs."""
    dates: DateOrder | None = None
    dates_below: bool = False
    """Whether a date belongs to the rows above it, and not to those below."""
    zeros: Zeros = Zeros.TOTAL
    totals: WhichTotals = WhichTotals.COMPUTED
    ending: Ending = Ending.RUNNING


def headings_key(columns: tuple[Column, ...]) -> str:
    """What all sheets with these headings share, and their chosen roles are kept under."""
    headings = "\n".join(column.heading.casefold() for column in columns).rstrip()
    return sha256(headings.encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user has said about a file, where None leaves it to the file. The commands' flags match."""

    encoding: str | None = None
    shape: Shape | None = None
    players: tuple[str, ...] | None = None
    numbers: Numbers | None = None
    dates: DateOrder | None = None
    games: Parting | None = None
    mode: Mode | None = None
    zeros: Zeros | None = None
    hidden: HiddenRows | None = None
    totals: WhichTotals | None = None
    ending: Ending | None = None
    roles: Mapping[str, Mapping[int, Role]] = field(default_factory=dict)
    """For a `headings_key`, the roles of columns by their index."""
    rows: Mapping[tuple[int, int], bool] = field(default_factory=dict)
    """Whether a row is left out, by the index of its header in the file and its own number."""

    def answered(self, topic: str, answer: Any) -> Self:
        """The choices with one field set. Another shape or encoding gives other rows and names."""
        start = replace(self, rows={}, players=None) if topic in ("shape", "encoding") else self
        return replace(start, **{topic: answer})

    def with_role(self, columns: tuple[Column, ...], index: int, role: Role) -> Self:
        key = headings_key(columns)
        return replace(self, roles={**self.roles, key: {**self.roles.get(key, {}), index: role}})

    def with_row(self, grid: int, row: int, left_out: bool) -> Self:
        return replace(self, rows={**self.rows, (grid, row): left_out})


NO_CHOICES = Choices()

Answer = StrEnum | tuple[str, ...]
"""A value for one field of `Choices`."""


class Outcome(NamedTuple):
    """One game, as far as a question shows it. `sides` are names, and `winners` are among them."""

    sides: tuple[str, ...]
    totals: tuple[int, ...]
    winners: tuple[str, ...]
    started: str
    set_aside: bool


class Option(NamedTuple):
    """What one answer gives: how many games, and the first that the answers differ on. Or why none."""

    answer: Answer
    games: int = 0
    example: Outcome | None = None
    refusal: Refusal | None = None


class Question(NamedTuple):
    """A choice that the sheet leaves open. `topic` is the field of `Choices` that answers it.

    `place` is as a refusal's, and `text` is the date or the headings that raise the question.
    """

    topic: str
    place: Mapping[str, object]
    text: str = ""
    options: tuple[Option, ...] = ()

    def refusal(self) -> Refusal:
        """The refusal for a caller who wants the games without having answered."""
        return Refusal("sheet_unclear", flag=f"--{self.topic}").at(**self.place)


class SheetView(NamedTuple):
    """One header's layout and rows, for the preview to draw. `grid` is the header's index in the file."""

    grid: int
    worksheet: str
    layout: Layout
    rows: Mapping[int, tuple[str, ...]]


class SheetReport(NamedTuple):
    """How a file was read. While it has a `question`, the file gives no games."""

    views: tuple[SheetView, ...] = ()
    readings: tuple[tuple[Numbers, Why], ...] = ()
    notes: tuple[SheetNote, ...] = ()
    question: Question | None = None
    code_page: str | None = None
    """The Windows code page, if it had to be guessed."""
