"""What each column of a sheet is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from tusen_scorer.game.typed_text import clean_name, name_key
from tusen_scorer.scoring.cards import MARRIAGE_POINTS, PACK_POINTS
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode
from tusen_scorer.scoring.refusal import Refusal, refusals_at

from .cells import UNCOMPUTED, Line, column_letters, number_or_none
from .dates import readings_of
from .vocabulary import ASIDES, FIGURES, HEADINGS, PLAYER_COLUMNS, SCORE_WORDS, heads_sums, word_key

PLAYER_KINDS = ("player", "points", "total")
_NAMING = ("declarer", "dealer", "winner", *MARRIAGE_POINTS)
_PAIR = re.compile(r"([^&+/]+?)(?: ?[&+/] ?| (?:and|och|i|и|і|та) )([^&+/]+)")
_YEAR = re.compile(r"19[5-9]\d|20\d\d")
_LONGEST_HEADING = 100

Kinds = dict[int, tuple[str, str]]
"""What `kind_of` gives for each headed column."""


def kind_of(heading: str) -> tuple[str, str]:
    """A heading by itself: one of `HEADINGS`, `sum`, or `player`, `points` or `total` and a name."""
    if meaning := HEADINGS.meaning(heading):
        return meaning, ""
    if suit := _suit_of(heading[:_LONGEST_HEADING]):
        return suit, ""
    if PLAYER_COLUMNS.meaning(heading) == "total":
        return "sum", ""
    gaps = list(re.finditer(r"\s+|_", heading[:_LONGEST_HEADING]))
    splits = [(heading[: gap.start()], heading[gap.end() :]) for gap in gaps]
    for name, word in (*splits[-1:], *splits[-2:-1], *((name, word) for word, name in splits[:1])):
        if name and (meaning := PLAYER_COLUMNS.meaning(word.strip("()"))):
            return meaning, name
    return "player", heading


def _suit_of(heading: str) -> str | None:
    """Of a heading that says it more than once, such as "♥ Hearts (100)"."""
    parts = re.findall(r"[♠-♧]|\w+", heading)
    suit = next(filter(None, map(HEADINGS.meaning, parts)), "")
    if suit not in MARRIAGE_POINTS:
        return None
    agree = all(HEADINGS.meaning(part) == suit or part == str(MARRIAGE_POINTS[suit]) for part in parts)
    return suit if agree else None


class Columns:
    """`fixed`, `points` and `totals` give each column's index; the latter two by seat.

    `points` are the players' own columns, whatever their numbers are. If the players have no others, they
    are those headed `NAME score` or `NAME total`, and `headed` says which.
    """

    def __init__(self, header: Line, body: Sequence[Line]) -> None:
        self._headings, self._body = header.cells, body
        self._filled = defaultdict[int, list[str]](list)
        for line in body:
            for index, text in enumerate(line.cells):
                if text:
                    self._filled[index].append(text)
        self.fixed: dict[str, int] = {}
        self.names: list[str] = []
        self.points: list[int] = []
        self.totals: dict[int, int] = {}
        kinds = _kinds(header)
        if 0 not in kinds and _are_dates(self._filled[0]):
            kinds[0] = "date", ""
        named = _named_players(kinds, body)
        kinds = self._with_namesakes(kinds, named)
        self.headed, kinds = self._with_own_columns(kinds)
        self.times = [index for index, (kind, _) in kinds.items() if kind in ("time", "date")]
        with refusals_at(row=header.number):
            self._assign(kinds)
            self._check_players(named)
        self.seat_at = {index: seat for seat, index in enumerate(self.points)}
        self._seats: dict[str, int | None] = {}
        # An unheaded first column is the row numbers that many programs write.
        counts = all(
            text.isdecimal() or PLAYER_COLUMNS.meaning(text) or heads_sums(text) for text in self._filled[0]
        )
        self.known = {*kinds, *([0] if counts else [])}

    def split_pairs(self, always: bool) -> bool:
        """Make four players of two columns such as `Anna & Cia`, and say whether that was done.

        Unless `always`, a sheet that names such a pair as its declarer, or another mode, keeps it whole.
        """
        pairs = [match for name in self.names if (match := _PAIR.fullmatch(name))]
        declarers = self._filled[self.fixed.get("declarer", -1)]
        if not len(pairs) == len(self.names) == 2:
            return False
        modes = {text.lower() for text in self._filled[self.fixed.get("mode", -1)]}
        if not always and modes and Mode.PAIRS not in modes:
            return False
        if not always and any(self.seat_of(text) is not None for text in declarers):
            return False
        self.names = [pair[partner] for partner in (1, 2) for pair in pairs]
        self.points *= 2
        self._seats = {pair[0]: side for side, pair in enumerate(pairs)}
        return True

    def is_used(self, kind: str) -> bool:
        """Whether there is such a column, with anything in it."""
        return kind in self.fixed and bool(self._filled[self.fixed[kind]])

    def label(self, index: int) -> str:
        """The column's heading, or else its letter."""
        return (self._headings[index] if index < len(self._headings) else "") or column_letters(index)

    def seat_of(self, text: str) -> int | None:
        if text not in self._seats:
            self._seats[text] = self._found_seat(text)
        return self._seats[text]

    def _found_seat(self, text: str) -> int | None:
        for key in (str, name_key, _loosely):
            if seats := [seat for seat, name in enumerate(self.names) if key(name) == key(text)]:
                return seats[0] if len(seats) == 1 else None
        return None

    def _with_namesakes(self, kinds: Kinds, named: set[str]) -> Kinds:
        """A heading such as Karo is a player's if the sheet names that player, who has no other column."""
        keys = [name_key(heading) for heading in self._headings]
        placed = {name_key(name) for kind, name in kinds.values() if kind in ("player", "points")}
        return kinds | {
            index: ("player", self._headings[index])
            for index, (kind, _) in kinds.items()
            if keys[index] in named - placed
            and keys.count(keys[index]) == 1
            and kind not in ("declarer", "bid")
        }

    def _with_own_columns(self, kinds: Kinds) -> tuple[str, Kinds]:
        """Players with no plain columns own those of their scores, or else those of their totals."""
        totals = {
            index: name.strip("():,- ") or name for index, (kind, name) in kinds.items() if kind == "total"
        }
        plain = [name for kind, name in kinds.values() if kind in ("player", "points")]
        if len(totals) < FEWEST_SEATS or len(plain) >= FEWEST_SEATS:
            return "", kinds
        words = {index: self._headings[index].replace(kinds[index][1], "", 1) for index in totals}
        scores = {
            index: name for index, name in totals.items() if SCORE_WORDS.meaning(words[index].strip("() "))
        }
        own = {index: ("points", name) for index, name in (scores or totals).items()}
        return "score" if scores else "total", kinds | own

    def _assign(self, kinds: Kinds) -> None:
        taken = set()
        for index, (kind, name) in sorted(kinds.items(), key=lambda item: item[1][0] == "total"):
            with refusals_at(column=column_letters(index) if name == UNCOMPUTED else self.label(index)):
                if name == UNCOMPUTED:
                    raise Refusal("formula_uncomputed")
                if kind in ("player", "points"):
                    if name_key(name) in taken:
                        raise Refusal("name_twice", name=clean_name(name))
                    taken.add(name_key(name))
                    self.names.append(clean_name(name))
                    self.points.append(index)
                elif kind == "total":
                    seat = self._found_seat(name)
                    if (seat := self._found_seat(name.strip("():,- ")) if seat is None else seat) is None:
                        raise Refusal("unknown_player", value=name, allowed=self.names)
                    self._check_once(self.totals.setdefault(seat, index), index)
                elif kind not in ("time", "date", "sum"):
                    self._check_once(self.fixed.setdefault(kind, index), index)

    def _check_once(self, first: int, index: int) -> None:
        if first != index:
            raise Refusal("column_twice", one=column_letters(first), other=column_letters(index))

    def _check_players(self, named: set[str]) -> None:
        """Any unknown heading would be a player, and a player called Note would be none: rule both out."""
        if len(self.names) < FEWEST_SEATS:
            raise wrong_players(self.names)
        for index in range(max(self.points[0] - 1, 0), min(self.points[-1] + 2, len(self._headings))):
            if index not in self.points and self._could_be_points(index):
                raise Refusal("column_ambiguous").at(column=self.label(index))
        for name, index in zip(self.names, self.points, strict=True):
            spelt_out = name != self._headings[index]
            if self._body and name_key(name) not in named and not spelt_out and self._is_no_player(index):
                raise Refusal("column_unknown").at(column=name)

    def _is_no_player(self, index: int) -> bool:
        """It stands apart from the players, holds words or years, or is headed with a word such as "Deals".

        Or it is empty while the others share the pack.
        """
        sides = (range(index - 1, -1, -1), range(index + 1, len(self._headings)))
        beside = {next((each for each in side if self._headings[each]), None) for side in sides}
        if self.headed or beside.isdisjoint([*self.points, *self.totals.values()]):
            return True
        if ASIDES.meaning(self._headings[index]) or FIGURES.meaning(self._headings[index]):
            return True
        if filled := self._filled[index]:
            has_numbers = any(re.search(r"\d", text) or len(text) == 1 for text in filled)
            return not has_numbers or all(map(_YEAR.fullmatch, filled))
        return self._share_the_pack and len(self.names) <= MOST_SEATS

    @cached_property
    def _share_the_pack(self) -> bool:
        own = set(self.points)
        rows = ((text for index, text in enumerate(line.cells) if index in own) for line in self._body)
        sums = [each for row in rows if (each := sum(number_or_none(text) or 0 for text in row if text))]
        return len(sums) > 1 and set(sums) == {PACK_POINTS}

    def _could_be_points(self, index: int) -> bool:
        """Of a column among the players' or next to them. A `Sum` after them adds up their points."""
        wordy = ("note", "time", "date", "winner", "mode", "numbers")
        inside = self.points[0] < index < self.points[-1]
        if kind_of(self._headings[index])[0] not in (
            (*wordy, "sum", "deal", "game", "id", "title") if inside else wordy
        ):
            return False
        filled = self._filled[index]
        is_name = any(text in self.names for text in filled)
        return bool(filled) and not is_name and all(text.isdecimal() and len(text) <= 3 for text in filled)


def wrong_players(names: Sequence[str]) -> Refusal:
    """The refusal of too few or too many players."""
    return Refusal("player_columns", low=FEWEST_SEATS, high=MOST_SEATS, allowed=list(names) or ["–"])


def cell(line: Line, index: int | None) -> str:
    return line.cells[index] if index is not None and index < len(line.cells) else ""


def _kinds(header: Line) -> Kinds:
    """The Polish `Gra` is the bid beside a declarer, and otherwise the game."""
    kinds = {index: kind_of(heading) for index, heading in enumerate(header.cells) if heading}
    if ("declarer", "") in kinds.values():
        return kinds
    return kinds | {index: ("game", "") for index in kinds if word_key(header.cells[index]) == "gra"}


def _are_dates(texts: Sequence[str]) -> bool:
    """Of a column's cells, apart from those that begin a row of sums."""
    others = [text for text in texts if not heads_sums(text)]
    return bool(others) and all(map(readings_of, others))


def _named_players(kinds: Kinds, body: Sequence[Line]) -> set[str]:
    """Everyone who has a column of totals, or is named in a row with a number in it."""
    naming = [index for index, (kind, _) in kinds.items() if kind in _NAMING]
    bid = next((index for index, (kind, _) in kinds.items() if kind == "bid"), None)
    rows = [line for line in body if not cell(line, bid)[:1].isalpha() and (cell(line, bid) or bid is None)]
    texts = {cell(line, index) for line in rows for index in naming}
    return set(map(name_key, texts | {name for kind, name in kinds.values() if kind == "total"}))


def _loosely(name: str) -> str:
    return name_key(" ".join(name.split()))
