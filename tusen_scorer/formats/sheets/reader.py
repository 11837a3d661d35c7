"""From a file's worksheets to its games: the sheets, their dates, their reading, and where the games part."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import MAXYEAR, datetime, timedelta
from functools import partial
from itertools import islice
from typing import NamedTuple

from tusen_scorer.game.game import Game
from tusen_scorer.game.paper_check import PaperRow
from tusen_scorer.game.sheet_questions import (
    NO_ANSWERS,
    Answers,
    NoteKind,
    Numbers,
    NumbersOption,
    NumbersQuestion,
    Parting,
    PartingQuestion,
    SheetNote,
    Why,
)
from tusen_scorer.game.stamps import now
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .building import Context, SheetGame, build, opens_a_game
from .cells import MOST_ROWS, Line, Tab
from .dates import Dates, date_or_none
from .detection import Found, detect, may_be_scores, played_deals, possible_readings
from .head import a_title, header_fault
from .header import blocks_in, has_bids
from .parting import Part, parts_of
from .sheet import Sheet
from .summaries import summaries_among

_UNNAMED_WORKSHEET = re.compile(r"(sheet|blad|arkusz|лист|аркуш|tusen) ?\d*", re.IGNORECASE)


class SheetGames(NamedTuple):
    """What a file's sheets hold. Each of `games` builds and checks one game when it is called."""

    games: list[Callable[[], SheetGame]]
    readings: tuple[Found, ...]
    notes: tuple[SheetNote, ...]


def read_sheets(
    tabs: Sequence[Tab], rules: Callable[[Rules], Rules], answers: Answers = NO_ANSWERS, dated: bool = True
) -> SheetGames:
    """Find the games, or raise a `Question`. Unless `dated`, a bad date is only noted."""
    sheets, notes = _sheets(tabs, rules, answers)
    dates = Dates([cell for sheet in sheets for cell in sheet.date_cells()], answers.dates, dated)
    readings = _readings(sheets, dates, answers)
    for sheet, found in zip(sheets, readings, strict=True):
        notes += sheet.notes
        if found == (Numbers.CARDS, Why.FIT_THE_PACK) and may_be_scores(sheet):
            notes.append(SheetNote(NoteKind.MAY_BE_SCORES, worksheet=sheet.worksheet))
    numbers = [each for each, _ in readings]
    stated = (found for sheet, found in zip(sheets, readings, strict=True) if _has_numbers(sheet, found[0]))
    games = _games(sheets, numbers, dates, _parts(sheets, numbers, dates, answers.games))
    return SheetGames(games, tuple(dict.fromkeys(stated)), (*notes, *dates.notes))


def read_sheet(lines: Iterator[Line], rules: Callable[[Rules], Rules]) -> tuple[Game, tuple[PaperRow, ...]]:
    """The one game in some rows, and the running totals that the sheet itself gives."""
    games = read_sheets([tab_of(lines)], rules).games
    if len(games) > 1:
        raise Refusal("several_games", count=len(games))
    return games[0]()[:2]


def tab_of(lines: Iterator[Line]) -> Tab:
    """The rows of a CSV file. No more are read than it takes to see that there are too many."""
    return Tab("", list(islice(lines, MOST_ROWS + 1)))


def _sheets(
    tabs: Sequence[Tab], rules: Callable[[Rules], Rules], answers: Answers
) -> tuple[list[Sheet], list[SheetNote]]:
    """The sheets that have entries, or else the first, and a note for each worksheet that has no sheet."""
    tabs = [tab for tab in tabs if tab.lines or tab.fault]
    sheets, notes, faults, rows = list[Sheet](), [], [], 0
    for tab in tabs:
        name = tab.name if len(tabs) > 1 else ""
        place = {"worksheet": name} if name else {}
        own, is_sheet = list[Sheet](), False
        try:
            for block in blocks_in(tab.lines):
                is_sheet = is_sheet or has_bids(block.header)
                sheet = Sheet(block, rules, name, own[-1] if own else None)
                if sheet.has_half_a_contract and not answers.numbers:
                    raise sheet.lacks_column()
                own.append(sheet)
                is_sheet = True
                if (rows := rows + len(block.body) + 1) > MOST_ROWS or tab.fault:
                    raise tab.fault or Refusal("too_many_rows", limit=MOST_ROWS)
                sheet.read_rows()
        except Refusal as refusal:
            if is_sheet:
                raise refusal.at(**place) from None
            faults.append((tab.fault or refusal).at(**place))
            notes.append(SheetNote(NoteKind.UNUSED_WORKSHEET, worksheet=tab.name))
        sheets += own
    if not sheets:
        telling = [fault for fault in faults if fault.code != "no_header"]
        raise telling[0] if telling else header_fault(faults)
    filled = [sheet for sheet in sheets if any(row.holds_entry or _totals_only(sheet) for row in sheet.rows)]
    summaries = summaries_among(filled)
    notes += (SheetNote(NoteKind.UNUSED_WORKSHEET, worksheet=sheet.worksheet) for sheet in summaries)
    return [sheet for sheet in filled if sheet not in summaries] or sheets[:1], notes


def _totals_only(sheet: Sheet) -> bool:
    return sheet.has_all_totals and not sheet.could_be_deals


def _has_numbers(sheet: Sheet, numbers: Numbers) -> bool:
    """With no played deal, there is nothing to call card points."""
    return numbers is not Numbers.CARDS or bool(played_deals(sheet.rows))


def _readings(sheets: Sequence[Sheet], dates: Dates, answers: Answers) -> list[Found]:
    """An answer is for the sheets that leave doubt, and for all of them if none does."""
    if answers.numbers and len(sheets) == 1:
        return [(answers.numbers, Why.ANSWERED)]
    found: list[Found | None] = []
    for sheet in sheets:
        try:
            found.append(detect(sheet, dates))
        except Refusal as refusal:
            if not answers.numbers:
                raise sheet.placed(refusal) from None
            found.append(None)
    if answers.numbers:
        return [each if each and not all(found) else (answers.numbers, Why.ANSWERED) for each in found]
    unclear = [sheet for sheet, each in zip(sheets, found, strict=True) if not each]
    others = {(sheet.could_be_deals, each[0]) for sheet, each in zip(sheets, found, strict=True) if each}
    if unclear and (len(others) != 1 or {sheet.could_be_deals for sheet in unclear} != {min(others)[0]}):
        raise _numbers_question(unclear, dates, answers)
    return [each or (min(others)[1], Why.LIKE_THE_REST) for each in found]


def _numbers_question(sheets: Sequence[Sheet], dates: Dates, answers: Answers) -> Refusal:
    """What each reading gives. If none gives a game, the fault of the one that got furthest."""
    options = []
    for numbers in possible_readings(sheets[0]):
        each = [numbers] * len(sheets)
        try:
            games = _games(sheets, each, dates, _parts(sheets, each, dates, answers.games or Parting.SPLIT))
            first = games[0]().game
            for read in games[1:]:
                read()
            options.append(
                NumbersOption(numbers, len(games), first.names.sides, first.replay().position.totals)
            )
        except Refusal as refusal:
            options.append(NumbersOption(numbers, refusal=refusal))
    if all(faults := [option.refusal for option in options]):
        return max(filter(None, faults), key=lambda fault: int(str(fault.place.get("row", 0))))
    return sheets[0].placed(NumbersQuestion(tuple(options)))


def _parts(
    sheets: Sequence[Sheet], readings: Sequence[Numbers], dates: Dates, answer: Parting | None
) -> list[list[Part]]:
    def parted(unclear: Parting) -> list[list[Part]]:
        found = []
        for sheet, numbers in zip(sheets, readings, strict=True):
            try:
                found.append(parts_of(sheet, numbers, dates, unclear, partial(opens_a_game, sheet, numbers)))
            except Refusal as refusal:
                raise sheet.placed(refusal) from None
        return found

    found = parted(answer or Parting.SPLIT)
    for sheet, parts in zip(sheets, found, strict=True):
        if not answer and (unclear := [part for part in parts if part.unclear]):
            row, split = unclear[0].entries[0].number, sum(map(len, found))
            joined = split - sum(part.unclear for each in found for part in each)
            raise sheet.placed(PartingQuestion(row, split, joined).at(row=row))
    return found


def _games(
    sheets: Sequence[Sheet], readings: Sequence[Numbers], dates: Dates, parts: Sequence[Sequence[Part]]
) -> list[Callable[[], SheetGame]]:
    games: list[Callable[[], SheetGame]] = []
    several, earlier, read_at = sum(map(len, parts)) > 1, Counter[str](), now()
    named = len({sheet.worksheet for sheet in sheets}) > 1
    for sheet, numbers, own in zip(sheets, readings, parts, strict=True):
        name = sheet.worksheet if named and not _UNNAMED_WORKSHEET.fullmatch(sheet.worksheet) else ""
        above = dates.of(sheet.head.date.text) if sheet.head.date and len(own) == 1 else ""
        for part in own:
            started = above or part.date or date_or_none(name) or ""
            time = _time(started, read_at, earlier[started]) if several else ""
            earlier[started] += 1
            context = Context(part is own[0], len(own) == 1, a_title(name), started, time)
            games.append(partial(build, sheet, part, numbers, context))
    return games


def _time(started: str, read_at: str, earlier: int) -> str:
    """Games that start together are ordered by their first entries, so each is timed after the last."""
    if not started:
        return (datetime.fromisoformat(read_at) + timedelta(milliseconds=earlier)).isoformat()
    start = datetime.fromisoformat(started)
    return (start + timedelta(milliseconds=earlier)).isoformat() if earlier and start.year < MAXYEAR else ""
