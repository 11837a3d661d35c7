"""How an imported sheet is read, in words: the reading, the roles, the questions and the notes."""

import csv
import io
import shlex
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from tusen_scorer.game.sheet_layout import (
    Answer,
    DateOrder,
    Ending,
    HiddenRows,
    NoteKind,
    Numbers,
    Option,
    Parting,
    Question,
    Role,
    Shape,
    SheetNote,
    SheetReport,
    WhichTotals,
    Why,
    Zeros,
)
from tusen_scorer.scoring.modes import Mode

from .numbers import plain
from .refusals import inert, place_text, quoted, refusal_text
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
    Why.EVERY_ROW_A_GAME: later("Every row is a game of its own."),
    Why.LAST_ROW_WINS: later("Only a game's last row reaches the target."),
    Why.SUM_WINS: later("A column's sum reaches the target in the last row."),
    Why.LIKE_THE_REST: later("The other worksheets are read so."),
}
_ROLES = {
    Role.PLAYER: later("Player"),
    Role.LEFT_OUT: later("Left out"),
    Role.DATE: later("Date"),
    Role.WINNER: later("Winner"),
    Role.NOTE: later("Note"),
    Role.TITLE: later("Title"),
    Role.GAME: later("Game no."),
    Role.DEAL: later("Deal no."),
    Role.DECLARER: later("Declarer"),
    Role.BID: later("Bid"),
    Role.RESULT: later("Made or failed"),
    Role.DEALER: later("Dealer"),
    Role.HEARTS: later("Hearts"),
    Role.DIAMONDS: later("Diamonds"),
    Role.CLUBS: later("Clubs"),
    Role.SPADES: later("Spades"),
    Role.ACES: later("Four aces"),
    Role.DARK: later("Dark bid"),
    Role.TALON: later("Talon"),
    Role.TOTAL: later("Running total"),
    Role.TIME: later("Time of day"),
    Role.MODE: later("Game mode"),
    Role.SEATING: later("Seat order"),
    Role.ID: later("Game id"),
    Role.NUMBERS: later("Kind of numbers"),
}
_QUESTIONS = {
    "shape": later("Where are the players?"),
    "players": later("Which columns are players? In doubt: {text}."),
    "numbers": later("What are the numbers?"),
    "dates": later("Which day is {text}?"),
    "games": later("Does a new game begin here?"),
    "mode": later("Was this played in pairs?"),
    "zeros": later("What does 0 mean?"),
    "hidden": later("Do the hidden rows count?"),
    "totals": later("The sheet's own figures and the rules disagree. Which stand?"),
    "ending": later("A game stops just short of the target. What became of it?"),
}
_ANSWERS: dict[type[StrEnum], Mapping[Any, str]] = {
    Numbers: _NAMES,
    Shape: {
        Shape.COLUMNS: later("A column each"),
        Shape.ROWS: later("A row each"),
        Shape.NAMES: later("A name beside each score"),
    },
    DateOrder: {
        DateOrder.DAY_FIRST: later("Day first"),
        DateOrder.MONTH_FIRST: later("Month first"),
        DateOrder.YEAR_FIRST: later("Year first"),
    },
    Parting: {Parting.SPLIT: later("A new game"), Parting.JOIN: later("The same game")},
    Mode: dict.fromkeys(Mode, later("Each for themselves")) | {Mode.PAIRS: later("In pairs")},
    Zeros: {Zeros.TOTAL: later("A total of 0"), Zeros.ABSENT: later("Did not play")},
    HiddenRows: {HiddenRows.SKIP: later("Leave them out"), HiddenRows.READ: later("Read them")},
    WhichTotals: {
        WhichTotals.WRITTEN: later("As the sheet has them"),
        WhichTotals.COMPUTED: later("As the rules give them"),
    },
    Ending: {
        Ending.WON: later("The leader won"),
        Ending.ABANDONED: later("It was left unfinished"),
        Ending.RUNNING: later("It is still being played"),
    },
}
_SUMS = later("Row {row} sums up other rows, and is left out.")
_NOTES = {
    NoteKind.UNUSED_ROW: later("Row {row} is neither a setting nor the title, and is left out: {text}"),
    NoteKind.FOOTER: _SUMS,
    NoteKind.SUM_ROW: _SUMS,
    NoteKind.YEAR_ROW: later("Row {row} has only a year, which is taken for the dates below it."),
    NoteKind.COPIED_ROW: later("Row {row} is also in an earlier worksheet, and is left out."),
    NoteKind.CHOSEN_ROW: later("Row {row} is left out."),
    NoteKind.HIDDEN_ROWS: later("These rows are hidden, and are left out: {list}."),
    NoteKind.UNUSED_COLUMNS: later("These columns are left out: {list}."),
    NoteKind.UNUSED_WORKSHEET: later("It is hidden or holds no sheet of games, and is left out."),
    NoteKind.COPIED_WORKSHEET: later("It is a copy of another worksheet, and is left out."),
    NoteKind.UNREAD_DATE: later("Row {row}: {text} is not a date with one day, month and year."),
    NoteKind.OTHER_PAYMENTS: later(
        "Row {row}: the write-off is scored by the house rules, which give other points than the row shows."
    ),
}
_CODE_PAGES = {
    "cp1252": later("Western European"),
    "cp1250": later("Central European"),
    "cp1251": later("Cyrillic"),
}
_LONGEST_LIST = 400


def numbers_name(t: Translator, numbers: Numbers) -> str:
    return t(_NAMES[numbers])


def numbers_hint(t: Translator, numbers: Numbers) -> str:
    """One sentence on what a row holds."""
    return t(_HINTS[numbers])


def role_name(t: Translator, role: Role) -> str:
    return t(_ROLES[role])


def code_page_name(t: Translator, code_page: str) -> str:
    return t(_CODE_PAGES[code_page])


def reading_text(t: Translator, numbers: Numbers, why: Why) -> str:
    """How a sheet's numbers are read, and why."""
    return f"{t('The numbers are read as: {reading}.', reading=numbers_name(t, numbers))} {t(_WHY[why])}"


def reading_lines(t: Translator, sheet: SheetReport | None) -> list[str]:
    return [reading_text(t, *reading) for reading in sheet.readings] if sheet else []


def sheet_warnings(t: Translator, sheet: SheetReport | None) -> list[str]:
    """The encoding if it was guessed, and whatever is left out."""
    if not sheet:
        return []
    lines = [note_text(t, note) for note in sheet.notes]
    if page := sheet.code_page:
        columns = (column for view in sheet.views for column in view.layout.columns)
        names = dict.fromkeys(column.name for column in columns if column.role is Role.PLAYER)
        encoding = f"{code_page_name(t, page)} ({page})"
        guess = t("The file is not Unicode, and is read as {encoding}.", encoding=encoding)
        lines.insert(
            0, f"{guess} {t('Check the names: {names}.', names=_cut(', '.join(names)))}" if names else guess
        )
    return lines


def note_text(t: Translator, note: SheetNote) -> str:
    text = t(_NOTES[note.kind], row=note.row, text=quoted(t, note.text), list=_cut(note.text))
    if not note.worksheet:
        return text
    return f"{t('Worksheet {name}', name=quoted(t, note.worksheet))}: {text}"


def question_title(t: Translator, question: Question) -> str:
    return t(_QUESTIONS[question.topic], text=quoted(t, question.text))


def answer_name(t: Translator, answer: Answer) -> str:
    return _cut(", ".join(answer)) if isinstance(answer, tuple) else t(_ANSWERS[type(answer)][answer])


def option_text(t: Translator, question: Question, option: Option) -> str:
    """What an answer gives: its games, or the reason why it gives none."""
    if not (game := option.example):
        return refusal_text(t, option.refusal) if option.refusal else ""
    if question.topic == "dates" and game.started:
        return t.date(game.started)
    text = " · ".join(f"{side} {plain(total)}" for side, total in zip(game.sides, game.totals, strict=True))
    if game.winners:
        text = f"{text}. {t('Winner: {names}', names=', '.join(game.winners))}"
    if option.games == 1 and question.topic != "games":
        return text
    count = t.plural("{n} game in all.", "{n} games in all.", option.games)
    return f"{count} {t('For example: {totals}', totals=text) if option.games > 1 else text}"


def question_lines(t: Translator, question: Question, file: str = "") -> list[str]:
    """A question for the command line: where it arises, and each answer's flag with what it gives."""
    where = place_text(t, {**({"file": file} if file else {}), **question.place})
    lines = [": ".join(filter(None, [where, question_title(t, question)]))]
    for option in question.options:
        answer, name = option.answer, ""
        if isinstance(answer, tuple):
            csv.writer(listed := io.StringIO(), lineterminator="").writerow(answer)
            value = shlex.quote(inert(listed.getvalue()))
        else:
            value, name = answer, f"{answer_name(t, answer)}. "
        lines.append(f"  --{question.topic} {value}: {name}{option_text(t, question, option)}")
    return lines


def _cut(text: str) -> str:
    return inert(text if len(text) <= _LONGEST_LIST else text[:_LONGEST_LIST] + "…")
