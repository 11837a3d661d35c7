"""Proposing each column's role, from its heading and from what it holds."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from statistics import fmean

from tusen_scorer.game.sheet_layout import Choices, Column, Role, Shape, headings_key
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.cards import MARRIAGE_POINTS, PACK_POINTS
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode

from .dates import YEAR
from .grid import DASHES, UNCOMPUTED, column_letters, is_number, number_or_none
from .headers import Grid, is_year_row
from .shapes import series_of
from .vocabulary import AMOUNTS, AND_WORDS, RESULTS, SCORE_WORDS, heads_sums, kind_of, word_key

_NAMING = ("declarer", "dealer", "winner", *MARRIAGE_POINTS)
_WORDY = (Role.NOTE, Role.TIME, Role.DATE, Role.WINNER, Role.MODE, Role.NUMBERS)
_PAIR = re.compile(rf"([^&+/]+?)(?: ?[&+/] ?| (?:{AND_WORDS}) )([^&+/]+)")
_MISTYPED_NUMBER = re.compile(r"[-+−]?\d\S{0,5}|\S\d{1,4}|[-+−]?[\d.,]+[eE][-+]?\d+|\0|#.*")
_HUNDREDS = 200
_WORKED_OUT: tuple[Callable[[list[int]], float], ...] = (
    max,
    sum,
    fmean,
    lambda totals: max(totals) - min(totals),
    lambda totals: max(totals) - sorted(totals)[-2],
)
"""What people work out beside a result: the best total, the sum, the mean and the margins."""


def _is_date(text: str) -> bool:
    return series_of(text) == "date" and not re.fullmatch(r"\d+\.\d+", text)


def _heads_amounts(heading: str) -> bool:
    """Whether a heading speaks of money or minutes, as `Stake (kr)` and `Paid €` do."""
    has_currency = any(unicodedata.category(sign) == "Sc" for sign in heading)
    return has_currency or any(map(AMOUNTS.meaning, re.findall(r"\w+", heading)[:1]))


def is_scores_heading(column: Column) -> bool:
    """Whether a column is headed `NAME score`, and not `NAME total`."""
    return bool(SCORE_WORDS.meaning(column.heading.replace(column.name, "", 1).strip("():,- ")))


class ColumnProposal:
    """The `columns` of a grid as proposed. `doubted` has those that may or may not be players.

    `empty` has the players' columns that hold nothing, which may be in doubt too, and `left_out` the
    columns to name as left out.
    """

    def __init__(self, grid: Grid, choices: Choices) -> None:
        self._grid, headings = grid, grid.header.cells
        self._lines = [
            line
            for line in grid.body
            if not is_year_row(line) and (line.filled[0] in headings or not heads_sums(line.filled[0]))
        ]
        width = max(len(line.cells) for line in (grid.header, *grid.body))
        self._filled = [list[str]() for _ in range(width)]
        for line in self._lines:
            for index, text in (*enumerate(line.cells), *line.merged):
                if text and index < width:
                    self._filled[index].append(text)
        self._columns = [self._by_heading(index) for index in range(width)]
        self._named = self._names_in_cells()
        self._take_namesakes()
        self._has_scores = any(
            abs(n) > MOST_SEATS for i in self._with_role(Role.PLAYER) for n in self._numbers(i)
        )
        self.doubted: list[int] = []
        # The app's own exports have ids, and a column for nothing but players.
        is_sure = "id" in grid.settings.values or all(map(self._with_role, (Role.ID, Role.MODE)))
        if choices.players is not None:
            self._take_players(choices.players)
        elif not is_sure and grid.shape is not Shape.NAMES:
            self._judge_by_content()
        self._own_columns()
        for index, role in choices.roles.get(headings_key(tuple(self._columns)), {}).items():
            if index < width:
                name = kind_of(grid.header.cell(index))[1] or grid.header.cell(index) or str(index + 1)
                usual = Role.PLAYER if index in self._with_role(Role.LEFT_OUT) else self._columns[index].role
                self._columns[index] = Column(grid.header.cell(index), role, name, chosen=True, usual=usual)
        self._drop_stray_totals()
        self._find_pairs(always=(choices.mode or grid.settings.values.get("mode")) is Mode.PAIRS)
        self.columns = tuple(self._columns)
        self.doubted = [index for index in self.doubted if not self.columns[index].chosen]
        unsure = [] if is_sure else [i for i in self._with_role(Role.PLAYER) if not self._is_known(i)]
        self.empty = [index for index in unsure if not self._filled[index]]
        self.left_out = [index for index in self._with_role(Role.LEFT_OUT) if self._is_worth_naming(index)]

    def label(self, index: int) -> str:
        """The column's heading, or else its letter."""
        return self.columns[index].heading.strip(UNCOMPUTED) or column_letters(index)

    def has_numbers(self, index: int) -> bool:
        return any(map(is_number, self._filled[index]))

    def _is_worth_naming(self, index: int) -> bool:
        """Whether a column holds anything but the row numbers that many programs write first."""
        is_counter = index == 0 and all(map(str.isdecimal, self._filled[0]))
        return bool(self._columns[index].heading or (self._filled[index] and not is_counter))

    def _with_role(self, role: Role) -> list[int]:
        return [index for index, column in enumerate(self._columns) if column.role is role]

    def _give(self, index: int, role: Role) -> None:
        self._columns[index] = self._columns[index]._replace(role=role)

    def _is_known(self, index: int) -> bool:
        """Whether the user, or another cell of the sheet, says that this column is a player's."""
        return self._columns[index].chosen or name_key(self._columns[index].name) in self._named

    def _by_heading(self, index: int) -> Column:
        heading, cells = self._grid.header.cell(index), self._grid.header.cells
        kind, name = kind_of(heading)
        if index in self._grid.unused_columns and name:
            return Column(heading, Role.TOTAL if kind == "total" else Role.LEFT_OUT, name)
        if index == 0 and (not heading or self._grid.shape is Shape.ROWS):
            series = [series_of(text) for text in self._filled[0]]
            kinds = [kind for kind in ("date", "deal", "game") if 2 * series.count(kind) > len(series)]
            if kinds or (name and self._grid.shape is Shape.ROWS):
                return Column(heading, Role(kinds[0]) if kinds else Role.LEFT_OUT)
        if name or not heading:
            for role, fits in ((Role.DATE, _is_date), (Role.RESULT, RESULTS.meaning)):
                is_free = role not in (kind_of(text)[0] for text in cells)
                if is_free and self._filled[index] and all(map(fits, self._filled[index])):
                    return Column(heading, role, heading)
        if not heading or kind == "sum":
            return Column(heading, Role.LEFT_OUT, heading)
        if word_key(heading) == "gra" and "declarer" not in (kind_of(text)[0] for text in cells):
            return Column(heading, Role.GAME, heading)  # In Polish it is the bid only beside a declarer.
        if kind == "total" and not any(kind_of(text)[1] == name and text != heading for text in cells):
            name = name.strip("():,- ") or name
        return Column(heading, Role.PLAYER if kind == "points" else Role(kind), name or heading)

    def _names_in_cells(self) -> set[str]:
        """Everyone who has a column of totals, or is named as a declarer, a dealer, a winner and so on."""
        naming = [index for index, column in enumerate(self._columns) if column.role in _NAMING]
        bid = next(iter(self._with_role(Role.BID)), None)
        lines = (line for line in self._lines if bid is None or line.cell(bid)[:1].isdecimal())
        texts = {line.cell(index) for line in lines for index in naming}
        texts |= {name for text in texts if (pair := _PAIR.fullmatch(text[:100])) for name in pair.groups()}
        return set(map(name_key, texts | {self._columns[i].name for i in self._with_role(Role.TOTAL)})) - {""}

    def _take_namesakes(self) -> None:
        """Make a heading such as Karo a player's if the sheet names that player, who has no other column."""
        keys = [name_key(column.heading) for column in self._columns]
        placed = {name_key(self._columns[index].name) for index in self._with_role(Role.PLAYER)}
        for index, column in enumerate(self._columns):
            is_free = keys.count(keys[index]) == 1 and index not in self._grid.unused_columns
            if keys[index] in self._named - placed and is_free and column.role not in ("declarer", "bid"):
                self._columns[index] = Column(column.heading, Role.PLAYER, column.heading)

    def _take_players(self, names: Sequence[str]) -> None:
        """Make these the players, and leave out every other column that has no role."""
        wanted = set(map(name_key, names))
        for index, column in enumerate(self._columns):
            pair = _PAIR.fullmatch(column.name)
            is_wanted = name_key(column.name) in wanted or (
                pair and set(map(name_key, pair.groups())) <= wanted
            )
            if is_wanted and column.role is not Role.TOTAL:
                self._columns[index] = column._replace(role=Role.PLAYER, chosen=True)
            elif not is_wanted and (column.role in (Role.PLAYER, Role.TOTAL) or self._may_be_points(index)):
                self._columns[index] = column._replace(role=Role.LEFT_OUT, chosen=True)

    def _judge_by_content(self) -> None:
        """Leave out the columns that cannot be players', and put in doubt those that look unlike them."""
        for index in self._with_role(Role.PLAYER):
            if not self._is_known(index) and self._is_no_player(index):
                self._give(index, Role.LEFT_OUT)
        players = self._with_role(Role.PLAYER)
        if len(self._with_role(Role.TOTAL)) >= FEWEST_SEATS and not any(map(self._is_known, players)):
            self.doubted = [index for index in players if self._filled[index]]
            for index in players:
                self._give(index, Role.LEFT_OUT)
            return
        for index in reversed(players):
            others = [other for other in players if other != index and other not in self.doubted]
            if len(others) >= FEWEST_SEATS and not self._is_known(index) and self._is_unlike(index, others):
                self.doubted.append(index)
        nearby = range(
            max(min(players, default=0) - 1, 0), min(max(players, default=-2) + 2, len(self._columns))
        )
        self.doubted = sorted([*self.doubted, *filter(self._may_be_points, nearby)])

    def _is_no_player(self, index: int) -> bool:
        """Whether a column holds words or years, counts 1, 2, 3, or counts something about a player."""
        texts = [text for text in self._filled[index] if text not in DASHES]
        if not texts or not any(map(is_number, texts)):
            return bool(texts) and not all(map(_MISTYPED_NUMBER.fullmatch, texts))
        if all(map(YEAR.fullmatch, texts)):
            return True
        numbers = self._numbers(index)
        if (
            len(self._with_role(Role.PLAYER)) <= FEWEST_SEATS
            or len(numbers) < len(texts)
            or not self._has_scores
        ):
            return False
        counts = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
        is_repeated = self._grid.header.cells.count(self._columns[index].heading) > 1
        is_about = is_repeated or self._is_about_a_player(index)
        return counts or (is_about and any(0 < number < 5 for number in numbers))

    def _is_unlike(self, index: int, others: Sequence[int]) -> bool:
        """Whether a column stands apart, holds amounts, stays small, or follows from the others."""
        texts = [text for text in self._filled[index] if text not in DASHES]
        if self._stands_apart(index) or 2 * sum(is_number(t) or t == UNCOMPUTED for t in texts) < len(texts):
            return True
        if texts and _heads_amounts(self._columns[index].name):
            return True
        if not texts:
            return len(others) < MOST_SEATS and self._share_the_pack(others)
        own = self._numbers(index)
        if self._with_role(Role.DECLARER) or not own or not self._has_scores:
            return False
        theirs = [self._numbers(other) for other in others]
        own = own[:-1] if len(own) > 2 and own[-1] == sum(own[:-1]) else own
        small = 100 if len(own) > 1 or len(others) > FEWEST_SEATS else 60
        if 2 * len(own) < len(self._lines):
            small = 60  # Whoever plays now and then may well have been far behind each time.
        elif len(own) > 1 and all(max(row) >= 500 for _, row in self._beside(index, others)):
            small = min(100 * len(own), 450)  # Among results, a player is seldom far behind every time.
        in_hundreds = sum(max(numbers, default=0) >= _HUNDREDS for numbers in theirs) >= FEWEST_SEATS
        unrounded = 0 if any(n % 5 for numbers in theirs for n in numbers) else sum(n % 5 > 0 for n in own)
        is_small = min(own) >= 0 and max(own) < small and (in_hundreds or unrounded > 0)
        about = [other for other in (index, *others, *self.doubted) if self._is_about_a_player(other)]
        is_about = index in about and len(about) > 1
        return is_small or is_about or 2 * unrounded > len(own) > 1 or self._is_worked_out(index, others)

    def _is_about_a_player(self, index: int) -> bool:
        """Whether a heading has another column's name and more, as in `Anna wins` or `Annas vinster`."""
        names = {name_key(column.name) for column in self._columns if column.role is Role.PLAYER}
        words = re.findall(r"\w+", name_key(self._columns[index].name))
        is_pair = _PAIR.fullmatch(self._columns[index].name)
        return len(words) > 1 and not is_pair and any(word in names or word[:-1] in names for word in words)

    def _beside(self, index: int, others: Sequence[int]) -> list[tuple[int, list[int]]]:
        """A column's first numbers, each with the other columns' numbers in its row."""
        rows = []
        for line in self._lines[:50]:
            theirs = [number for other in others if (number := number_or_none(line.cell(other))) is not None]
            if (own := number_or_none(line.cell(index))) is not None and len(theirs) >= FEWEST_SEATS:
                rows.append((own, theirs))
        return rows

    def _stands_apart(self, index: int) -> bool:
        """Whether a column with a bare name has columns of other roles between it and every player."""
        roles = [column.role for column in self._columns]
        before, after = (
            [r for r in side if r is not Role.LEFT_OUT] for side in (roles[:index], roles[index + 1 :])
        )
        is_bare = self._columns[index].name == self._columns[index].heading
        return is_bare and not {Role.PLAYER, Role.TOTAL} & {*before[-1:], *after[:1]}

    def _share_the_pack(self, players: Sequence[int]) -> bool:
        sums = [sum(number_or_none(line.cell(index)) or 0 for index in players) for line in self._lines]
        return sums.count(PACK_POINTS) > 1 and set(sums) <= {0, PACK_POINTS}

    def _is_worked_out(self, index: int, others: Sequence[int]) -> bool:
        """Whether each of a column's numbers is one of the others' in its row, or is made from them."""
        rows = self._beside(index, others)
        is_partner = len(others) >= MOST_SEATS - 1 and all(
            own in theirs and len(set(theirs)) == 2 < len(theirs) for own, theirs in rows
        )
        if (
            not rows
            or is_partner
            or (len(rows) == 1 and (index < max(others) or len(others) == FEWEST_SEATS))
        ):
            return False
        if len({own for own, _ in rows}) > 2 and all(own in map(abs, theirs) for own, theirs in rows):
            return True
        return any(all(abs(own - way(theirs)) < 1 for own, theirs in rows) for way in _WORKED_OUT)

    def _numbers(self, index: int) -> list[int]:
        return [number for number in map(number_or_none, self._filled[index]) if number is not None]

    def _may_be_points(self, index: int) -> bool:
        """Whether a column headed like `Note` holds small numbers, and so may be a player called so."""
        texts, role = self._filled[index], self._columns[index].role
        players = self._with_role(Role.PLAYER) or [index]
        is_wordy = role in _WORDY or (
            players[0] < index < players[-1] and role in ("deal", "game", "id", "title")
        )
        names = [self._columns[player].name for player in players]
        return (
            is_wordy and bool(texts) and all(t.isdecimal() and len(t) <= 3 and t not in names for t in texts)
        )

    def _own_columns(self) -> None:
        """Give players who have no plain columns those of their scores, or else those of their totals."""
        totals = self._with_role(Role.TOTAL)
        if len(self._with_role(Role.PLAYER)) < FEWEST_SEATS <= len(totals):
            for index in [index for index in totals if is_scores_heading(self._columns[index])] or totals:
                self._give(index, Role.PLAYER)

    def _drop_stray_totals(self) -> None:
        """Leave out a column such as `Grand total`, which is no player's."""
        names = (self._columns[index].name for index in self._with_role(Role.PLAYER))
        players = {name_key(" ".join(name.split())) for name in names}
        for index in self._with_role(Role.TOTAL):
            column = self._columns[index]
            if not column.chosen and name_key(" ".join(column.name.split())) not in players:
                self._give(index, Role.LEFT_OUT)

    def _find_pairs(self, always: bool) -> None:
        """Note the partners in headings such as `Anna & Cia`.

        Unless `always`, a sheet that names a whole heading as its declarer has one player of that name.
        """
        pairs = {
            i: pair for i in self._with_role(Role.PLAYER) if (pair := _PAIR.fullmatch(self._columns[i].name))
        }
        declarers = {
            name_key(text) for index in self._with_role(Role.DECLARER) for text in self._filled[index]
        }
        if len(pairs) > 1 and (always or declarers.isdisjoint(name_key(pair[0]) for pair in pairs.values())):
            for index, pair in pairs.items():
                self._columns[index] = self._columns[index]._replace(partners=pair.groups())
