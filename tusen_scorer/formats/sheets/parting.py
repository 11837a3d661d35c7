"""Proposing where one game of a sheet ends and the next begins, and which rows only sum up the others."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from tusen_scorer.game.sheet_layout import Layout, NoteKind, Numbers, Parting
from tusen_scorer.scoring.cards import PACK_POINTS
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .dates import chosen_date, day_number
from .read import GameRows, is_entry, read_game
from .rows import Row, Sheet

LARGEST_STEP = 400
"""The most that one deal is taken to move a total."""

Figures = Mapping[int, int]


class Parted(NamedTuple):
    """A layout with its `starts`, the entries of each game, and the rows where one may or may not begin."""

    layout: Layout
    games: list[list[Row]]
    unclear: list[Row]


class _Break(Enum):
    NONE = auto()
    UNCLEAR = auto()
    SURE = auto()


def parted(
    sheet: Sheet,
    layout: Layout,
    rules: Rules,
    answer: Parting | None = None,
    kept: frozenset[int] = frozenset(),
) -> Parted:
    """Part a sheet into games under the layout's reading. The rows in `kept` are never taken for sums."""
    numbers, left_out = layout.numbers, dict(layout.left_out)
    rows = [row for row in sheet.rows if row.number not in left_out]
    entries = [row for row in rows if is_entry(row, numbers)]
    summing = _summing_results(entries, rules.target) if numbers is Numbers.RESULTS else []
    if numbers is not Numbers.TOTALS and _ends_in_sums(sheet, layout, entries):
        summing.append(entries[-1])
    left_out |= {row.number: NoteKind.SUM_ROW for row in summing if row.number not in kept}
    dates = {row: day for row in rows if row.date and (day := chosen_date(row.date[1], layout.dates))}
    is_below = False
    if dates and entries and numbers is not Numbers.RESULTS and "started" not in sheet.settings:
        is_below = next(iter(dates)).number > entries[0].number and [*dates][-1].number >= entries[-1].number
    if is_below:
        day = ""
        for row in reversed(rows):
            dates[row] = day = dates.get(row, day)
    walk, games, starts, unclear, top = _Walk(sheet, layout, rules), [list[Row]()], set(), [], None
    own = set(entries)
    for row in rows:
        walk.see(row, dates.get(row, ""))
        if row in own and row.number not in kept and row.number not in left_out and walk.repeats_totals(row):
            left_out[row.number] = NoteKind.REPEATED_TOTALS
        if row not in own or row.number in left_out:
            # A row with only a date or a game's number belongs to the entry below it.
            top = top or (row if (row in dates and not is_below) or row.text("game") else None)
            continue
        found = walk.break_before(row) if games[-1] else _Break.NONE
        unclear += [row] if found is _Break.UNCLEAR else []
        if begins := found is _Break.SURE or (found is _Break.UNCLEAR and answer is not Parting.JOIN):
            games.append([])
            starts.add((top or row).number)
        walk.take(row, begins)
        games[-1].append(row)
        top = None
    for game in games if numbers is not Numbers.TOTALS else ():
        if _ends_in_sums(sheet, layout, game) and game[-1].number not in kept:
            left_out[game.pop().number] = NoteKind.SUM_ROW
    layout = replace(layout, left_out=left_out, starts=frozenset(starts), dates_below=is_below)
    return Parted(layout, games, unclear)


@dataclass
class _Results:
    """Some results, as far as a row below them may sum them up."""

    best: dict[int, int] = field(default_factory=dict)
    worst: dict[int, int] = field(default_factory=dict)
    played: Counter[int] = field(default_factory=Counter)
    sums: Counter[int] = field(default_factory=Counter)
    won: int = 0

    def add(self, figures: Figures, is_won: bool) -> None:
        for index, total in figures.items():
            self.best[index] = max(total, self.best.get(index, total))
            self.worst[index] = min(total, self.worst.get(index, total))
        self.played.update(figures.keys())
        self.sums.update(figures)
        self.won += is_won

    def have_sums(self, row: Row) -> bool:
        return self.won > 1 and Counter(row.figures) == self.sums

    def have_means(self, row: Row) -> bool:
        """Whether a row has each player's mean, rounded or not, and the results are not all the same."""
        try:
            written = {
                index: float("".join(text.split()).replace(",", ".")) for index, text in row.own.items()
            }
        except ValueError:
            return False
        written |= row.figures
        means = {index: self.sums[index] / games for index, games in self.played.items()}
        agree = written.keys() == means.keys() and all(abs(written[i] - means[i]) < 1 for i in means)
        return agree and self.best != self.worst

    def have_extremes(self, row: Row) -> bool:
        """Whether a row has each player's best total, or each one's worst."""
        return self.won > 1 and dict(row.figures) in (self.best, self.worst)


def _summing_results(results: Sequence[Row], target: int) -> list[Row]:
    """The rows with the sums, means or extremes of all results above, or of the latest group of them."""
    found, latest, whole = list[Row](), _Results(), _Results()
    last: Row | None = None
    for row in results:
        # A row that one game could give is taken for means only if it is undated and stands last or apart.
        is_result = sum(total >= target for total in row.figures.values()) == 1
        is_apart = last is not None and not row.date and (row.number > last.number + 1 or row is results[-1])
        is_likely = is_apart and (not is_result or len(row.figures) > 2)
        if not row.text("id") and any(
            some.have_sums(row)
            or ((is_likely or (not row.date and not is_result)) and some.have_means(row))
            or (is_apart and not is_result and some.have_extremes(row))
            for some in (latest, whole)
        ):
            found.append(row)
            continue
        if found and last and found[-1].number > last.number:
            latest = _Results()
        for some in (latest, whole):
            some.add(row.figures, max(row.figures.values(), default=0) >= target)
        last = row
    return found


def _ends_in_sums(sheet: Sheet, layout: Layout, rows: Sequence[Row]) -> bool:
    """Whether the last row has no declarer or number of its own, and has the sums of two or more others."""
    if len(rows) < 3 or len((last := rows[-1]).figures) < 2:
        return False
    if last.deal_number() is not None or any(map(last.text, ("declarer", "result", "id"))):
        return False
    is_draw = (sheet.has_bids or layout.mode is Mode.DRAW) and not any(row.text("declarer") for row in rows)
    sums = Counter[int]()
    for row in rows[:-1]:
        sums.update(row.figures)
    return sums == Counter(last.figures) and not (is_draw and sums.total() == PACK_POINTS)


class _Walk:
    """Goes down a sheet, and tells from the game so far whether the next row belongs to it."""

    def __init__(self, sheet: Sheet, layout: Layout, rules: Rules) -> None:
        self._sheet, self._layout, self._numbers, self._rules = sheet, layout, layout.numbers, rules
        self._deal: int | None = None
        self._totals: dict[int, int] = {}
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

    def repeats_totals(self, row: Row) -> bool:
        """Whether a row only repeats the running totals, as formulas do below the last deal."""
        if self._numbers is not Numbers.TOTALS or row.text("declarer") or row.text("result"):
            return False
        return (
            not (self._other_label or self._other_day) and self._totals | row.running_totals() == self._totals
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
        if self._numbers is Numbers.TOTALS and max(self._totals.values(), default=0) >= self._rules.target:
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
        """Move past an entry. `begins` is whether it is the first of a game."""
        if begins:
            self._deal, self._totals, self._sums = None, {}, Counter()
        if (number := row.deal_number()) is not None:
            if number < (self._deal or 0):
                refusal = Refusal("deals_out_of_order", number=number, before=self._deal)
                raise row.refused(refusal, self._sheet.roles["deal"])
            self._deal = number
        self._totals = {**self._totals, **self._totals_in(row)}
        self._sums.update(row.figures)
        self._last_row = row.number
        self._other_label = self._other_day = False

    def _stands_apart_from_a_win(self, row: Row) -> bool:
        """Whether the changes so far reach the target, and an empty row, a header or sums come between."""
        is_won = max(self._sums.values(), default=0) >= self._rules.target
        return is_won and row.number > self._last_row + 1 and Counter(row.figures) != self._sums

    def _after_a_win(self, totals: Figures, runs_on: bool) -> _Break:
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
        if self._numbers is Numbers.TOTALS:
            return _Break.UNCLEAR
        try:
            alone = read_game(self._sheet, self._layout, self._rules, GameRows([row], [row], is_first=False))
        except Refusal:
            return _Break.NONE
        return _Break.NONE if alone.disagrees_at else _Break.SURE

    def _totals_in(self, row: Row) -> Figures:
        return row.running_totals() if self._numbers is Numbers.TOTALS else row.written_totals()


def _is_step(before: Figures, after: Figures) -> bool:
    """Whether no total moves further than one deal can move it."""
    return all(abs(total - before.get(index, 0)) <= LARGEST_STEP for index, total in after.items())
