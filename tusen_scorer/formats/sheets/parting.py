"""Where one game of a sheet ends and the next begins, and which rows only add up the others."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from tusen_scorer.game.sheet_questions import Numbers, Parting
from tusen_scorer.scoring.cards import PACK_POINTS
from tusen_scorer.scoring.refusal import Refusal

from .dates import Dates, day_number
from .rows import Row
from .sheet import Sheet

LARGEST_STEP = 400
"""The most that one deal is taken to move a total."""

Totals = Mapping[int, int]


@dataclass
class Part:
    """The rows of one game. `entries` are those among them that hold an entry."""

    rows: list[Row] = field(default_factory=list)
    entries: list[Row] = field(default_factory=list)
    date: str = ""
    sum_rows: list[Row] = field(default_factory=list)
    unclear: bool = False
    """Whether it could also be the rest of the game before."""


class _Break(Enum):
    NONE = auto()
    UNCLEAR = auto()
    SURE = auto()


def parts_of(
    sheet: Sheet,
    numbers: Numbers,
    dates: Dates,
    unclear: Parting = Parting.SPLIT,
    opens_a_game: Callable[[Row], bool] | None = None,
) -> list[Part]:
    """The games of a sheet under one reading. A game with no date of its own has the last one above it.

    `opens_a_game` says whether a row's totals are those of a first deal, where that can be worked out.
    """
    walk, parts, waiting = _Walk(sheet, numbers, opens_a_game), [Part()], list[Row]()
    date = dates.of(sheet.head.date.text) if sheet.head.date else ""
    whole_sum = (
        None if numbers is Numbers.TOTALS else _sum_row(sheet, [row for row in sheet.rows if row.holds_entry])
    )
    subtotals = _subtotals(sheet) if numbers is Numbers.RESULTS else set()
    for row in sheet.rows:
        own_date = dates.of(row.date.text) if row.date else ""
        date = own_date or date
        walk.see(row, own_date)
        if row is whole_sum or row in subtotals or not walk.is_entry(row):
            (waiting if waiting or own_date or row.text("game") else parts[-1].rows).append(row)
            continue
        found = walk.break_before(row) if parts[-1].entries else _Break.NONE
        begins = found is _Break.SURE or (found is _Break.UNCLEAR and unclear is Parting.SPLIT)
        if begins:
            parts.append(Part(unclear=found is _Break.UNCLEAR))
        walk.take(row, begins)
        part = parts[-1]
        part.rows += [*waiting, row]
        part.entries.append(row)
        part.date = part.date or date
        waiting = []
    parts[-1].rows += waiting
    parts[-1].date = parts[-1].date or date
    for part in parts:
        part.sum_rows = [row for row in part.rows if row is whole_sum or row in subtotals]
        if numbers is not Numbers.TOTALS and not part.sum_rows and _sum_row(sheet, part.entries):
            part.sum_rows = [part.entries.pop()]
    return parts


def _subtotals(sheet: Sheet) -> set[Row]:
    """Among results, the rows that add up two or more won games: those since the last such row, or all."""
    found, target = set[Row](), sheet.rules.target
    latest, whole, games = Counter[int](), Counter[int](), 0
    for row in (each for each in sheet.rows if each.figures):
        figures = Counter(row.figures)
        adds_up = (games > 1 and figures == latest) or (found and figures == whole)
        if adds_up and not row.text("id"):
            found.add(row)
            latest, games = Counter(), 0
        else:
            latest.update(figures)
            whole.update(figures)
            games += max(figures.values()) >= target
    return found


def _sum_row(sheet: Sheet, rows: Sequence[Row]) -> Row | None:
    """The last row, if it has no declarer or number of its own and equals the sums of two or more others."""
    if len(rows) < 3 or len((last := rows[-1]).figures) < 2:
        return None
    if last.deal_number() is not None or any(map(last.text, ("declarer", "result", "id"))):
        return None
    is_a_deal = sheet.could_be_deals and not sheet.columns.is_used("declarer")
    if is_a_deal and sum(last.figures.values()) == PACK_POINTS:
        return None
    sums = Counter[int]()
    for row in rows[:-1]:
        sums.update(row.figures)
    return last if sums == Counter(last.figures) else None


class _Walk:
    """Goes down a sheet, and remembers of the game so far whatever tells if the next row belongs to it."""

    def __init__(self, sheet: Sheet, numbers: Numbers, opens_a_game: Callable[[Row], bool] | None) -> None:
        self._sheet, self._numbers, self._opens_a_game = sheet, numbers, opens_a_game
        self._deal: int | None = None
        self._totals: Totals = {}
        self._sums, self._last_row = Counter[int](), 0
        self._labels: dict[str, str] = {}
        self._day: int | None = None
        self._other_label = self._other_day = False

    def see(self, row: Row, date: str) -> None:
        """Note a row's date and game, which may stand in a row of their own."""
        for kind in ("game", "id"):
            if label := row.text(kind).casefold():
                self._other_label |= self._labels.get(kind, label) != label
                self._labels[kind] = label
        if date:
            day = day_number(date)
            self._other_day |= self._day is not None and abs(day - self._day) > 1
            self._day = day

    def is_entry(self, row: Row) -> bool:
        """Under `totals`, a row that only repeats them is none: formulas do that below the last deal."""
        if self._numbers is Numbers.RESULTS:
            return row.holds_entry or bool(row.text("winner"))
        if self._numbers is not Numbers.TOTALS or row.text("declarer") or row.text("result"):
            return row.holds_entry
        totals = row.running_totals()
        return bool(totals) and (
            self._other_label or self._other_day or {**self._totals, **totals} != self._totals
        )

    def break_before(self, row: Row) -> _Break:
        number, before = row.deal_number(), self._deal
        numbered = number is not None and before is not None
        if (
            self._numbers is Numbers.RESULTS
            or self._other_label
            or (number in (0, 1) and number < (before or 0))
        ):
            return _Break.SURE
        runs_on = numbered and (number or 0) > (before or 0)
        if (
            self._numbers is Numbers.TOTALS
            and max(self._totals.values(), default=0) >= self._sheet.rules.target
        ):
            return self._after_a_win(row.running_totals(), runs_on)
        if runs_on:
            return _Break.NONE
        if self._other_day:
            found = self._on_another_day(row)
            return _Break.UNCLEAR if found is _Break.SURE and row.text("game") else found
        if self._numbers is Numbers.CHANGES and self._stands_apart_from_a_win(row):
            return _Break.UNCLEAR
        totals = row.running_totals() if self._numbers is Numbers.TOTALS else {}
        dropped = totals and _is_step({}, totals) and not _is_step(self._totals, totals)
        return _Break.UNCLEAR if dropped and not self._labels else _Break.NONE

    def take(self, row: Row, begins: bool) -> None:
        """Go on past an entry, which `begins` a game or not."""
        if begins:
            self._deal, self._totals, self._sums = None, {}, Counter()
        if (number := row.deal_number()) is not None:
            if number < (self._deal or 0):
                refusal = Refusal("deals_out_of_order", number=number, before=self._deal)
                raise row.refused(refusal, self._sheet.columns.fixed["deal"])
            self._deal = number
        self._totals = {**self._totals, **self._totals_in(row)}
        self._sums.update(row.figures)
        self._last_row = row.number
        self._other_label = self._other_day = False

    def _stands_apart_from_a_win(self, row: Row) -> bool:
        """Whether the changes so far reach the target, and an empty row, a header or sums come between."""
        is_won = max(self._sums.values(), default=0) >= self._sheet.rules.target
        return is_won and row.number > self._last_row + 1 and Counter(row.figures) != self._sums

    def _after_a_win(self, totals: Totals, runs_on: bool) -> _Break:
        if self._other_day or (_is_step({}, totals) and not _is_step(self._totals, totals)):
            return _Break.SURE
        if _is_step({}, totals):
            return _Break.NONE if runs_on else _Break.UNCLEAR
        return _Break.NONE if runs_on or _is_step(self._totals, totals) else _Break.UNCLEAR

    def _on_another_day(self, row: Row) -> _Break:
        if not (totals := self._totals_in(row)) or not self._totals or not _is_step(self._totals, totals):
            return _Break.SURE
        if not _is_step({}, totals):
            return _Break.NONE
        if self._opens_a_game and self._numbers is not Numbers.TOTALS:
            return _Break.SURE if self._opens_a_game(row) else _Break.NONE
        return _Break.UNCLEAR

    def _totals_in(self, row: Row) -> Totals:
        if self._numbers is Numbers.TOTALS:
            return row.running_totals()
        written = enumerate(row.totals()) if self._sheet.columns.totals else ()
        return {seat: total for seat, total in written if total is not None}


def _is_step(before: Totals, after: Totals) -> bool:
    """Whether one deal could lead from some totals to others."""
    return all(abs(total - before.get(seat, 0)) <= LARGEST_STEP for seat, total in after.items())
