"""One row of a sheet, as the entry of a game file."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TypeVar

from tusen_scorer.formats.fields import Json, without_blanks
from tusen_scorer.game.sheet_questions import Numbers
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.entries import Tallies
from tusen_scorer.scoring.refusal import Refusal

from .cells import DASHES, UNCOMPUTED, Line, a_number, an_answer, number_or_none
from .columns import Columns, cell
from .dates import IN_DIGITS, DateCell, readings_of
from .head import a_reading
from .vocabulary import HEADINGS, RESULTS, heads_sums

T = TypeVar("T")

PLAYED = (None, "made", "failed")
"""What the result of a played deal can be."""
_SUIT_LETTERS = str.maketrans("♥♦♣♠", "HDCS", "\ufe0f")
_TICKS = ("x", "х", "✓", "✔")
_OF_A_DEAL = (*MARRIAGE_POINTS, "dark", "talon")
_CONTRACT = ("declarer", "bid", "result")
_NO_DATE = re.compile(r"[^\w?#*]*|\d\d?:\d\d(:\d\d)?\s?([ap]\.?m\.?)?", re.IGNORECASE)
"""A dash, a ditto mark, or the time of day."""
_TALLY = re.compile(rf"[\s,;]*({'|'.join(Tallies._fields)})=([^\s,;]*)", re.IGNORECASE)


class Row:
    """A row below the header. Whatever reads a cell refuses it by row and column."""

    def __init__(self, columns: Columns, line: Line) -> None:
        self._columns = columns
        self._line = line
        self.number = line.number
        for index, text in enumerate(line.cells):
            if text and text != UNCOMPUTED and index not in columns.known:
                raise self.refused(Refusal("cell_unheaded", value=text), index)
        if line.merged and (any(map(self.text, _CONTRACT)) or self._own_cells()):
            self._line = _with_merged(line, kept_once=[columns.fixed.get(kind) for kind in ("note", "deal")])

    def refused(self, refusal: Refusal, *indexes: int) -> Refusal:
        """The refusal, placed in this row and these columns."""
        labels = ", ".join(dict.fromkeys(map(self._columns.label, indexes)))
        return refusal.at(row=self.number, **({"column": labels} if labels else {}))

    def text(self, kind: str) -> str:
        """The cell under one of `HEADINGS`, with a dash as empty."""
        text = self.written(kind)
        return "" if text in DASHES and text not in self._columns.names else text

    def written(self, kind: str) -> str:
        """The cell under one of `HEADINGS`, whatever it holds."""
        return cell(self._line, self._columns.fixed.get(kind))

    @cached_property
    def figures(self) -> Mapping[int, int]:
        """By seat, whatever is a number in the players' own columns."""
        found = ((seat, number_or_none(text)) for seat, text in self._own_cells().items())
        return {seat: number for seat, number in found if number is not None}

    @cached_property
    def holds_entry(self) -> bool:
        """False for a row with at most a number, a date, a dealer, a note and totals to be checked."""
        own = any(text not in DASHES for text in self._own_cells().values())
        return own or any(map(self.text, (*_CONTRACT, *MARRIAGE_POINTS, "talon"))) or bool(self._dark())

    def seats_in(self, *kinds: str) -> set[int]:
        """Whose columns have something in them, and who is named under these headings."""
        named = (self._columns.seat_of(text) for text in map(self.text, kinds) if text)
        own = (seat for seat, text in self._own_cells().items() if text not in DASHES)
        return {*own, *(seat for seat in named if seat is not None)}

    def dashed(self) -> list[int]:
        """The seats that have a dash."""
        return [seat for seat, text in self._own_cells().items() if text in DASHES]

    def is_footer(self) -> bool:
        """A line of sums, which begins with a word such as "Total" or "Average"."""
        first = next(text for text in self._line.cells if text)
        is_sum = heads_sums(first) and self._columns.seat_of(first) is None
        return is_sum and first != self.note() and not self.text("result")

    def deal_number(self) -> int | None:
        match = re.fullmatch(r"(\d{1,9})(?:[.,]0*)?", self.text("deal"))
        return int(match[1]) if match else None

    def note(self) -> str:
        return self.written("note").replace(UNCOMPUTED, "")

    def note_with(self, *kinds: str) -> str:
        """The note, below the cells under these headings, which the reading has no other place for."""
        plain = " ".join(text for kind in kinds if kind in _CONTRACT and (text := self.read(kind, str)))
        others = (kind for kind in kinds if kind not in _CONTRACT and self.text(kind))
        labelled = [
            f"{self._columns.label(self._columns.fixed[kind])}: {self.read(kind, str)}" for kind in others
        ]
        return "\n".join(filter(None, [", ".join(filter(None, [plain, *labelled])), self.note()]))

    @cached_property
    def date(self) -> DateCell | None:
        """The cell that is meant as the row's date. Under `Time`, only one that looks like a date is."""
        found = []
        for index in self._columns.times:
            text, label = cell(self._line, index), self._columns.label(index)
            if text != UNCOMPUTED and _NO_DATE.fullmatch(text):
                continue
            if HEADINGS.meaning(label) == "date" or IN_DIGITS.fullmatch(text) or readings_of(text):
                found.append(DateCell(text, self.number, label))
        whole = (each for each in found if len(found) == 1 or readings_of(each.text))
        return next(whole, found[0] if found else None)

    def totals(self) -> tuple[int | None, ...]:
        indexes = map(self._columns.totals.get, range(len(self._columns.names)))
        return tuple(
            None if cell(self._line, index) == UNCOMPUTED else self._read(index, _a_total)
            for index in indexes
        )

    def numbers(self, thousands: bool = False) -> dict[int, int]:
        """By seat, the numbers in the players' own columns. Anything else there is refused."""
        return self._read_own(_a_total if thousands else a_number)

    def running_totals(self) -> dict[int, int]:
        """By seat: from the columns of totals if everyone has one, and else from the players' own."""
        if len(self._columns.totals) < len(set(self._columns.points)):
            return self.numbers(thousands=True)
        found = ((seat, self._read(index, _a_total)) for seat, index in self._columns.totals.items())
        return {seat: total for seat, total in found if total is not None}

    def result(self) -> str | None:
        return self.read("result", _a_result)

    def own_reading(self) -> Numbers | None:
        """What the row itself says that its numbers are, as the export of a game with deals as said does."""
        return self.read("numbers", _cards_or_scores)

    def name(self, kind: str) -> str | None:
        """The player who is named under a heading."""
        return self.read(kind, self._a_name)

    def read(self, kind: str, read: Callable[[str], T]) -> T | None:
        """What `read` makes of the cell under one of `HEADINGS`, or None if it is empty."""
        return self._read(self._columns.fixed.get(kind), read, names=read == self._a_name)

    def entry(self, numbers: Numbers = Numbers.CARDS) -> Json | None:
        """The row as card points or as scores. None for a row that holds no entry."""
        if not self.holds_entry:
            return None
        given = without_blanks(
            {
                "declarer": self.name("declarer"),
                "bid": self.read("bid", a_number),
                **{suit: self.name(suit) for suit in MARRIAGE_POINTS},
                "dark": self._dark(),
                "talon": self.read("talon", _cards),
            }
        )
        result, said = self.result(), (self.own_reading() or numbers) is Numbers.SCORES
        common = {"dealer": self.name("dealer"), "note": self.note()}
        if result in PLAYED:
            made = None if result is None else result == "made"
            return {"type": "deal", **common, **(self._said if said else self._counted)(given, made)}
        allowed = {"write_off": ("declarer", "bid"), "adjustment": ("declarer",)}.get(result or "", ())
        if unused := next((kind for kind in given if kind not in allowed), None):
            raise self.refused(Refusal("cell_unused"), self._columns.fixed[unused])
        if result == "adjustment":
            return {"type": result, **self._adjustment(given.get("declarer")), **common}
        if result == "seats":
            places = self._by_name(self.numbers())
            return {"type": result, "order": sorted(places, key=places.__getitem__), **common}
        if result in ("totals", "final"):
            totals, winner = self._by_name(self._read_own(_tallies)), self.name("winner")
            return {
                "type": "totals",
                "totals": totals,
                "final": result == "final",
                "winner": winner,
                **common,
            }
        paid = [seat for seat, number in self.numbers().items() if number]
        if paid and not (said and result == "write_off"):
            raise self.refused(Refusal("cell_unused"), self._columns.points[paid[0]])
        return {"type": result, **given, **common}

    def _counted(self, given: Json, made: bool | None) -> Json:
        marriages = {suit: given.pop(suit) for suit in MARRIAGE_POINTS if suit in given}
        return {**given, "points": self._by_name(self.numbers()), "marriages": marriages, "made": made}

    def _said(self, given: Json, made: bool | None) -> Json:
        """Plus or minus the bid in the declarer's cell says how it went, and is not the declarer's score."""
        columns, numbers, bid = self._columns, self.numbers(), given.get("bid", 0)
        own = columns.points[columns.names.index(given["declarer"])] if "declarer" in given else None
        written = self._read(own, a_number)
        if own is not None and written and bid:
            is_bid = abs(written) in (bid, bid * 2 if "dark" in given else bid)
            if written < 0 and (made or not is_bid):
                raise self.refused(Refusal("declarer_cell", value=written, bid=bid), own)
            if is_bid and (written < 0 or not self.own_reading()):
                made = written > 0 if made is None else made
                numbers = {seat: number for seat, number in numbers.items() if columns.points[seat] != own}
        zeros = {seat: 0 for seat in self.dashed() if columns.points[seat] != own}
        kept: Json = {kind: given[kind] for kind in ("declarer", "bid", "dark") if kind in given}
        note = self.note_with(*MARRIAGE_POINTS, "talon")
        return {**kept, "scores": self._by_name(numbers | zeros), "made": made, "note": note}

    def _adjustment(self, named: str | None) -> Json:
        points = self._by_name(self.numbers())
        points = {name: number for name, number in points.items() if number} or points
        if len(points) != 1 or (named and named not in points):
            raise self.refused(Refusal("adjustment_cells"), self._columns.fixed["result"])
        ((player, number),) = points.items()
        return {"player": player, "points": number}

    def _dark(self) -> bool | None:
        return self.read("dark", lambda text: text.lower() in _TICKS or an_answer(text)) or None

    def _own_cells(self) -> dict[int, str]:
        """By seat, what the players' own columns hold. A pair's one column is its first partner's."""
        cells, seats = self._line.cells, self._columns.seat_at
        return {seats[index]: text for index, text in enumerate(cells) if text and index in seats}

    def _read_own(self, read: Callable[[str], T]) -> dict[int, T]:
        found = ((seat, self._read(self._columns.points[seat], read)) for seat in self._own_cells())
        return {seat: value for seat, value in found if value is not None}

    def _by_name(self, by_seat: Mapping[int, T]) -> dict[str, T]:
        return {self._columns.names[seat]: value for seat, value in by_seat.items()}

    def _read(self, index: int | None, read: Callable[[str], T], names: bool = False) -> T | None:
        text = cell(self._line, index)
        if index is None or not text or (text in DASHES and not (names and text in self._columns.names)):
            return None
        try:
            if text == UNCOMPUTED:
                raise Refusal("formula_uncomputed")
            return read(text)
        except Refusal as refusal:
            raise self.refused(refusal, index) from None

    def _a_name(self, text: str) -> str:
        if (seat := self._columns.seat_of(text)) is None:
            raise Refusal("unknown_player", value=text, allowed=self._columns.names)
        return self._columns.names[seat]


def _with_merged(line: Line, kept_once: list[int | None]) -> Line:
    merged = {index: text for index, text in line.merged if index not in kept_once}
    indexes = range(max([len(line.cells), *(index + 1 for index in merged)]))
    return Line(line.number, tuple(cell(line, index) or merged.get(index, "") for index in indexes))


def tallies_text(tallies: Json) -> str:
    """The cell for a side of which a row of totals says more than its total.

    >>> tallies_text({"total": 880, "tries": 2})
    'total=880 tries=2'
    """
    return " ".join(f"{name}={value}" for name, value in tallies.items()) or "total="


def _tallies(text: str) -> int | Json:
    if len(text) > 200 or _TALLY.sub("", text):
        return _a_total(text)
    return {name.lower(): a_number(value) for name, value in _TALLY.findall(text) if value}


def _cards_or_scores(text: str) -> Numbers:
    if (numbers := a_reading(text)) not in (Numbers.CARDS, Numbers.SCORES):
        raise Refusal("not_one_of", value=text, allowed=[Numbers.CARDS.value, Numbers.SCORES.value])
    return numbers


def _a_total(text: str) -> int:
    return a_number(text, thousands=True)


def _a_result(text: str) -> str:
    if (result := RESULTS.meaning(text)) is None:
        raise Refusal("not_one_of", value=text, allowed=RESULTS.english())
    return result


def _cards(text: str) -> list[str]:
    return re.findall(r"[^\s,;+/]+", text.upper().translate(_SUIT_LETTERS))
