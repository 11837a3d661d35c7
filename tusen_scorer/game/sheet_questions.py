"""How an imported sheet is read: what it can mean, the questions it raises, and the notes on it."""

from enum import StrEnum, auto
from typing import NamedTuple, assert_never

from tusen_scorer.scoring.refusal import Refusal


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


class DateOrder(StrEnum):
    """How to read a date such as 11/8/18."""

    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    YEAR_FIRST = "year-first"


class Parting(StrEnum):
    """What to do at each row where a new game may or may not begin."""

    SPLIT = auto()
    JOIN = auto()


class Answers(NamedTuple):
    """What the user has said about a sheet. None leaves it to the sheet."""

    numbers: Numbers | None = None
    dates: DateOrder | None = None
    games: Parting | None = None


NO_ANSWERS = Answers()
Choice = Numbers | DateOrder | Parting


class Why(StrEnum):
    """Why a reading of the numbers was chosen."""

    ANSWERED = auto()
    SETTING = auto()
    HEADINGS = auto()
    FIT_THE_PACK = auto()
    PLUS_OR_MINUS_BID = auto()
    EVERY_ROW_WINS = auto()
    LAST_ROW_WINS = auto()
    SUM_WINS = auto()
    LIKE_THE_REST = auto()


class NoteKind(StrEnum):
    UNUSED_ROW = auto()
    """A row above the header that is neither a setting nor the title."""
    SUM_ROW = auto()
    UNUSED_WORKSHEET = auto()
    MAY_BE_SCORES = auto()
    UNREAD_DATE = auto()
    OTHER_PAYMENTS = auto()
    """A write-off's row shows other payments than the rules give."""
    UNLIKELY_DATE = auto()
    UNLIKELY_RESULT = auto()
    """A result with a total of twice the target or more."""


class SheetNote(NamedTuple):
    """Something that was left out or is in doubt. `worksheet` is empty unless the file has several."""

    kind: NoteKind
    row: int = 0
    text: str = ""
    worksheet: str = ""


class Question(Refusal):
    """A refusal that goes away when the file is read again with one of `choices` as an answer."""

    choices: tuple[Choice, ...] = ()

    def answered(self, answers: Answers, choice: Choice) -> Answers:
        match choice:
            case Numbers():
                return answers._replace(numbers=choice)
            case DateOrder():
                return answers._replace(dates=choice)
            case Parting():
                return answers._replace(games=choice)
            case _:
                assert_never(choice)


class NumbersOption(NamedTuple):
    """What one reading gives: how many games, and the first one's totals by side. Or why it gives none."""

    numbers: Numbers
    games: int = 0
    names: tuple[str, ...] = ()
    totals: tuple[int, ...] = ()
    refusal: Refusal | None = None


class NumbersQuestion(Question):
    def __init__(self, options: tuple[NumbersOption, ...]) -> None:
        self.options = options
        self.choices = tuple(option.numbers for option in options if not option.refusal)
        super().__init__("which_numbers", flags="|".join(self.choices))


class DatesQuestion(Question):
    """`options` has the date, in ISO 8601, that each order makes of `text`."""

    def __init__(self, text: str, options: tuple[tuple[DateOrder, str], ...]) -> None:
        self.text = text
        self.options = options
        self.choices = tuple(order for order, _ in options)
        super().__init__("which_dates", value=text, flags="|".join(self.choices))


class PartingQuestion(Question):
    """`row` is the first unclear one. `split` and `joined` are how many games each answer gives."""

    def __init__(self, row: int, split: int, joined: int) -> None:
        self.row = row
        self.split = split
        self.joined = joined
        self.choices = tuple(Parting)
        super().__init__("which_games")
