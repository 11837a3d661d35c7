"""Sheets with the players down the side, or with a name beside each score, made into the usual shape."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from tusen_scorer.game.sheet_layout import Shape
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .dates import readings_of
from .grid import DASHES, MOST_COLUMNS, UNCOMPUTED, Line, Tab, column_letters, is_number, number_or_none
from .settings import is_setting
from .vocabulary import FIGURES, HEADINGS, NAMES, PLAYER_COLUMNS, heads_sums, kind_of, unnumbered

MOST_ROWS_ABOVE = 200
_KEYS = ("date", "game", "deal")


class Block(NamedTuple):
    """A header in the usual shape, with the rows above and below it, and the columns that are left out."""

    above: Sequence[Line]
    header: Line
    body: list[Line]
    unused_columns: frozenset[int] = frozenset()


def points_heading(name: str, language: str = "en") -> str:
    """A player's heading. A name that could be taken for something else is spelt out as "Bid points"."""
    is_plain = kind_of(name)[0] == "player" and not is_number(name) and name not in DASHES
    return name if is_plain and not readings_of(name) else f"{name} {PLAYER_COLUMNS.word('points', language)}"


def series_of(label: str) -> str | None:
    """What a label such as "Hand 3", "Game 2" or "2019-04-20" counts: `deal`, `game`, `date` or `number`."""
    if is_number(label) or readings_of(label) or re.fullmatch(r"\d\d?[./]\d\d?\.?", label):
        return "number" if is_number(label) else "date"
    meaning = HEADINGS.meaning(unnumbered(label)) if unnumbered(label) != label else None
    return "game" if meaning == "bid" else meaning if meaning in _KEYS else None  # The Polish "Gra" is both.


class Shapes:
    """The first table of a worksheet, which tells its shape and can be reshaped."""

    def __init__(self, tab: Tab) -> None:
        self._tab, lines = tab, tab.lines
        top = _top_of_table(lines)
        self._above, self._body = lines[: max(top, 0)], lines[top + 1 :]
        self._header = lines[top] if top >= 0 else Line(0, ())
        self._sample = [line for line in self._body[:MOST_ROWS_ABOVE] if not heads_sums(line.filled[0])]
        width = max((len(line.cells) for line in self._sample), default=0)
        self._columns = [[text for line in self._sample if _says(text := line.cell(i))] for i in range(width)]
        self._numeric = [i for i, texts in enumerate(self._columns) if _are_numbers(texts)]
        self._wordy = [i for i in range(width) if self._may_hold_names(i)]

    def likely(self, alone: bool) -> list[Shape]:
        """The shapes that fit, the likeliest first, or none for a table of standings.

        `alone` is whether the file has no other worksheet.
        """
        heading, top = self._header.cell, self._tab.lines[:MOST_ROWS_ABOVE]
        # In Polish, "Gracz" and "Gra" are also the player and the game.
        if any(line.heads_bids and not (line is self._header and self._is_one_score()) for line in top):
            return [Shape.COLUMNS]
        if Line(0, tuple(line.filled[0] for line in top)).heads_bids:
            return [Shape.ROWS]
        if len(self._names_and_scores()) > 1:
            return [Shape.NAMES]
        if not self._wordy or not self._numeric:
            return [Shape.COLUMNS]
        names, corner = self._columns[self._name_column()], heading(self._name_column())
        others = [
            i for i in self._numeric if not _is_score(heading(i)) and kind_of(heading(i))[0] not in _KEYS
        ]
        in_series = sum(bool(series_of(heading(i))) or not heading(i) for i in others)
        if len(names) > 1 and 2 * in_series > len(others):
            return [Shape.ROWS]
        is_list = len(set(names)) < len(names) or any(
            kind_of(text)[0] in _KEYS for text in self._header.cells
        )
        figures = [i for i in self._numeric if FIGURES.meaning(heading(i)) or i not in others]
        are_standings = not is_list and (NAMES.meaning(corner) or len(figures) == len(self._numeric))
        if are_standings and (
            any(map(FIGURES.meaning, self._header.cells)) or not (alone or len(others) > 1)
        ):
            return []
        if self._names_and_scores() and (len(others) < 2 or (NAMES.meaning(corner) and is_list)):
            return [Shape.NAMES]
        if is_list or len(names) < 2 or self._name_column() > self._numeric[0]:
            return [Shape.COLUMNS]
        if NAMES.meaning(corner):
            return [Shape.ROWS]
        rows = all(_has_one_winner([line.cell(i) for i in others]) for line in self._sample)
        columns = all(_has_one_winner(self._columns[i]) for i in others)
        return [Shape.COLUMNS, Shape.ROWS] if rows == columns else [Shape.COLUMNS if rows else Shape.ROWS]

    def turned(self) -> Iterator[Block]:
        """The table with its rows as columns. A new block begins where a player's name comes again."""
        corner = self._name_column() if self._wordy else 0
        groups, names = [list[Line]()], set[str]()
        for line in self._body:
            if (name := name_key(line.cell(corner))) in names and name:
                groups, names = [*groups, []], set()
            groups[-1].append(line)
            names.add(name)
            if len(groups[-1]) >= MOST_COLUMNS:
                raise Refusal("too_many_players", limit=MOST_COLUMNS - 1).at(row=line.number)
        for group in groups:
            lines, above, body = [self._header, *group], [*self._above] if group is groups[0] else [], []
            for index in range(max(len(line.cells) for line in lines)):
                cells, letters = tuple(line.cell(index) for line in lines), column_letters(index)
                column = Line(index + 1, cells, sources=tuple((line.number, letters) for line in lines))
                if HEADINGS.meaning(cells[0]) == "date" and index != corner and len(column.filled) > 1:
                    above.append(Line(group[0].number, ("started", column.filled[1])))
                elif index != corner and any(cells):
                    body.append(column)
            headings = ("" if NAMES.meaning(self._header.cell(corner)) else self._header.cell(corner),)
            header = Line(self._header.number, (*headings, *(line.cell(corner) for line in group)))
            yield Block(
                above, header, [line for line in body if line.number - 1 not in self._tab.hidden_columns]
            )

    def with_a_column_each(self) -> Iterator[Block]:
        """The table with a column for each name. A new block begins where the names fill the columns."""
        if not (pairs := self._names_and_scores()):
            raise Refusal("no_names_beside_scores")
        heading, paired = self._header.cell, {index for pair in pairs for index in pair}
        kept = [index for index, text in enumerate(self._header.cells) if text and index not in paired]
        unused = frozenset(new for new, old in enumerate(kept) if kind_of(heading(old))[1])
        lines = [line for line in self._body if not heads_sums(line.filled[0])]
        above, names, body = self._above, dict[str, str](), list[Line]()

        def block() -> Block:
            headings = (*map(heading, kept), *map(points_heading, names.values()))
            return Block(above, Line(self._header.number, headings), body, unused)

        for group in ([line] for line in lines) if len(pairs) > 1 else self._tables(lines, pairs[0][0], kept):
            if len(kept) + len(names) + len(group) * len(pairs) > MOST_COLUMNS and body:
                yield block()
                above, names, body = [], {}, []
            scores: dict[str, tuple[Line, int]] = {}
            for line, (at, score) in ((line, pair) for line in group for pair in pairs):
                name = line.cell(at)
                if _says(name) != _says(line.cell(score)):
                    raise Refusal("name_and_score").at(row=line.number, column=heading(score if name else at))
                if name_key(name) in scores:
                    raise Refusal("name_twice", name=name).at(row=line.number, column=heading(at))
                if _says(name):
                    names.setdefault(name_key(name), name)
                    scores[name_key(name)] = line, score
            sources = [(next((line for line in group if line.cell(i)), group[0]), i) for i in kept]
            sources += [scores.get(key, (Line(group[0].number, ()), pairs[0][1])) for key in names]
            cells = tuple(line.cell(index) for line, index in sources)
            places = tuple((line.number, heading(index) or column_letters(index)) for line, index in sources)
            body += [Line(group[0].number, cells, sources=places)] if any(cells) else []
        yield block()

    def _tables(self, lines: Sequence[Line], names: int, kept: Sequence[int]) -> Iterator[list[Line]]:
        """The rows that belong together, where each row has one player.

        They share their date, game and deal, and any other cell that stays the same for some rows, such as
        a table's number. A name that comes again parts them too,
        as does an empty row among unnumbered games.
        """
        kinds = {index: kind_of(self._header.cell(index))[0] for index in kept}
        is_numbered = not {"game", "bid", "deal", "id"}.isdisjoint(kinds.values())
        keys = [
            i for i in kept if kinds[i] in (*_KEYS, "bid", "id", "title") or _comes_in_runs(self._sample, i)
        ]
        tables, key, stretch, last = dict[tuple[object, ...], list[Line]](), [""] * len(keys), 0, 0
        for line in lines:
            key = [line.cell(index) or above for index, above in zip(keys, key, strict=True)]
            stretch, last = stretch + (line.number > last + 1 and not is_numbered), line.number
            tables.setdefault((stretch, *key), []).append(line)
        for table in tables.values():
            size = len({name_key(line.cell(names)) for line in table})
            if len(table) % size:
                raise Refusal("games_not_parted").at(row=table[0].number)
            yield from (table[start : start + size] for start in range(0, len(table), size))

    def _may_hold_names(self, index: int) -> bool:
        """Whether a column has only words, and neither its heading nor its cells give it another use."""
        texts, kind = self._columns[index], kind_of(self._header.cell(index))[0]
        if not texts or any(series_of(text) or text in self._header.cells for text in texts):
            return False
        return kind in ("player", "declarer", "winner") or any(map(series_of, self._header.cells))

    def _is_one_score(self) -> bool:
        """Whether the header has a column for a score, and none that could be a player's."""
        others = [text for text in self._header.filled if not _is_score(text) and kind_of(text)[1]]
        return len(others) < 2 and any(map(PLAYER_COLUMNS.meaning, self._header.cells))

    def _name_column(self) -> int:
        return next((i for i in self._wordy if NAMES.meaning(self._header.cell(i))), self._wordy[0])

    def _names_and_scores(self) -> list[tuple[int, int]]:
        """The columns of names, each with its column of scores."""
        heading = self._header.cell
        pairs = [(index, index + 1) for index in self._wordy if index + 1 in self._numeric]
        number = {index: re.sub(r"\D", "", heading(index)) for index in (*self._wordy, *self._numeric)}
        numbered = [(i, j) for i in self._wordy for j in self._numeric if number[i] == number[j] != ""]
        pairs = numbered if len(numbered) > 1 else pairs
        scored = [pair for pair in pairs if any(map(_is_score, heading(pair[1]).split()))]
        if len(scored) > 1 or (len(pairs) > 1 and len({unnumbered(heading(i)) for _, i in pairs}) == 1):
            return scored if len(scored) > 1 else pairs
        scores = [index for index in self._numeric if _is_score(heading(index))]
        unknown = [index for index in self._numeric if kind_of(heading(index))[1]]
        scores = scores or (unknown if len(unknown) == 1 else [])
        return [(self._name_column(), scores[0])] if scores and self._wordy else []


def _top_of_table(lines: Sequence[Line]) -> int:
    """The index of the row of headings above the first rows of numbers, or -1 if there is none."""
    for index, line in enumerate(islice(lines, MOST_ROWS_ABOVE)):
        label = line.filled[0]
        if is_setting(line):
            continue
        is_counted = len(line.filled) > 2 and all(map(series_of, line.filled[1:3]))
        if line.cells[:3] == ("", "1", "2"):
            return index
        if is_counted and (NAMES.meaning(label) or HEADINGS.meaning(label)):
            return index
        if Line(0, tuple(own.filled[0] for own in lines[index : index + 2])).heads_bids:
            return index - 1
        if line.has_number and all(below.has_number for below in lines[index + 1 : index + 2]):
            return index - 1
    return len(lines) - 1


def _says(text: str) -> bool:
    return bool(text) and text not in DASHES


def _are_numbers(texts: Sequence[str]) -> bool:
    return bool(texts) and 2 * sum(is_number(text) or text == UNCOMPUTED for text in texts) >= len(texts)


def _is_score(heading: str) -> bool:
    return bool(PLAYER_COLUMNS.meaning(unnumbered(heading))) or HEADINGS.meaning(heading) == "result"


def _has_one_winner(texts: Sequence[str]) -> bool:
    return sum((number_or_none(text) or 0) >= Rules().target for text in texts) == 1


def _comes_in_runs(lines: Sequence[Line], index: int) -> bool:
    """Whether a column is filled all the way, and each value stands in at least two rows running."""
    runs = [(text, len(list(run))) for text, run in groupby(line.cell(index) for line in lines)]
    return all(text and length > 1 for text, length in runs)
