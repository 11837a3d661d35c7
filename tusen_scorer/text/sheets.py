"""How an imported sheet is read, in words: the reading, the questions and the notes."""

from typing import NamedTuple, assert_never

from tusen_scorer.game.sheet_questions import (
    Choice,
    DateOrder,
    DatesQuestion,
    NoteKind,
    Numbers,
    NumbersOption,
    NumbersQuestion,
    Parting,
    PartingQuestion,
    Question,
    SheetNote,
    Why,
)

from .numbers import plain
from .refusals import quoted, refusal_text
from .translator import Translator, later

_NAMES = {
    Numbers.CARDS: later("Card points"),
    Numbers.SCORES: later("Scores as said"),
    Numbers.CHANGES: later("Plus and minus"),
    Numbers.TOTALS: later("Running totals"),
    Numbers.RESULTS: later("Final results"),
}
_HINTS = {
    Numbers.CARDS: later("A row is a deal: declarer, bid, and card points that add up to 120."),
    Numbers.SCORES: later("A row is a deal: declarer, bid, and each score with its marriages."),
    Numbers.CHANGES: later("A row has what each player was written up or down."),
    Numbers.TOTALS: later("A row has each player's total so far."),
    Numbers.RESULTS: later("A row is a whole game, with its final totals."),
}
_WHY = {
    Why.ANSWERED: later("That was chosen."),
    Why.SETTING: later("The sheet says so."),
    Why.HEADINGS: later("The headings say so."),
    Why.FIT_THE_PACK: later("The deals fit the pack's 120 points."),
    Why.PLUS_OR_MINUS_BID: later("The declarer always has plus or minus the bid."),
    Why.EVERY_ROW_WINS: later("Every row reaches the target."),
    Why.LAST_ROW_WINS: later("Only a game's last row reaches the target."),
    Why.SUM_WINS: later("A column's sum reaches the target in the last row."),
    Why.LIKE_THE_REST: later("The other worksheets are read so."),
}
_ORDERS = {
    DateOrder.DAY_FIRST: later("Day first"),
    DateOrder.MONTH_FIRST: later("Month first"),
    DateOrder.YEAR_FIRST: later("Year first"),
}
_NOTES = {
    NoteKind.UNUSED_ROW: later("Row {row} is neither a setting nor the title, and is left out: {text}"),
    NoteKind.SUM_ROW: later("Row {row} is a row of sums, and is left out."),
    NoteKind.UNUSED_WORKSHEET: later("It is hidden or holds no sheet of games, and is left out."),
    NoteKind.MAY_BE_SCORES: later(
        "There is a bid over 120 and no column for marriages, so the numbers may be scores as said "
        "(--numbers scores)."
    ),
    NoteKind.UNREAD_DATE: later("Row {row}: {text} is not a date with one day, month and year."),
    NoteKind.UNLIKELY_DATE: later("Row {row}: {text} is in the future or very long ago. Check the year."),
    NoteKind.UNLIKELY_RESULT: later(
        "Row {row} has a total of twice the target or more. If it adds up other games, remove it."
    ),
    NoteKind.OTHER_PAYMENTS: later(
        "Row {row}: the write-off is scored by the house rules, which give other points than the row shows."
    ),
}


class Option(NamedTuple):
    """One answer to a question, and what it gives. One that gives a refusal is not `possible`."""

    choice: Choice
    name: str
    result: str
    possible: bool = True


def numbers_name(t: Translator, numbers: Numbers) -> str:
    return t(_NAMES[numbers])


def numbers_hint(t: Translator, numbers: Numbers) -> str:
    """One sentence on what a row holds."""
    return t(_HINTS[numbers])


def reading_text(t: Translator, numbers: Numbers, why: Why) -> str:
    """How a sheet's numbers are read, and why."""
    return f"{t('The numbers are read as: {reading}.', reading=numbers_name(t, numbers))} {t(_WHY[why])}"


def note_text(t: Translator, note: SheetNote) -> str:
    text = t(_NOTES[note.kind], row=note.row, text=quoted(t, note.text))
    if not note.worksheet:
        return text
    return f"{t('Worksheet {name}', name=quoted(t, note.worksheet))}: {text}"


def question_title(t: Translator, question: Question) -> str:
    """The question as the app asks it. `refusal_text` says where in the file it arises."""
    if isinstance(question, DatesQuestion):
        return t("Which day is {date}?", date=quoted(t, question.text))
    if isinstance(question, PartingQuestion):
        return t("Does a new game begin at row {row}?", row=question.row)
    return t("What are the numbers?")


def question_options(t: Translator, question: Question) -> list[Option]:
    """Each answer, with what it would give."""
    if isinstance(question, NumbersQuestion):
        return [_numbers_option(t, option) for option in question.options]
    if isinstance(question, DatesQuestion):
        return [Option(order, t(_ORDERS[order]), t.date(date)) for order, date in question.options]
    if isinstance(question, PartingQuestion):
        return [
            Option(Parting.SPLIT, t("A new game"), _games(t, question.split)),
            Option(Parting.JOIN, t("The same game"), _games(t, question.joined)),
        ]
    return []


def question_lines(t: Translator, question: Question) -> list[str]:
    """For the command line: each answer's flag, with what it would give."""
    options = question_options(t, question)
    return [f"  {_flag(each.choice)} {each.choice}: {each.name}. {each.result}" for each in options]


def _flag(choice: Choice) -> str:
    match choice:
        case Numbers():
            return "--numbers"
        case DateOrder():
            return "--dates"
        case Parting():
            return "--games"
        case _:
            assert_never(choice)


def _numbers_option(t: Translator, option: NumbersOption) -> Option:
    name = numbers_name(t, option.numbers)
    if option.refusal:
        return Option(option.numbers, name, refusal_text(t, option.refusal), possible=False)
    totals = " · ".join(
        f"{who} {plain(total)}" for who, total in zip(option.names, option.totals, strict=True)
    )
    if option.games > 1:
        totals = f"{_games(t, option.games)} {t('The first: {totals}', totals=totals)}"
    return Option(option.numbers, name, totals)


def _games(t: Translator, count: int) -> str:
    return t.plural("{n} game in all.", "{n} games in all.", count)
