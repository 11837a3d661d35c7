"""Finding the headers in a worksheet, and cutting it into one grid for each."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from tusen_scorer.game.sheet_layout import Shape
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal

from .dates import YEAR, readings_of
from .grid import DASHES, Line, Tab, is_number
from .settings import Settings, is_setting
from .shapes import MOST_ROWS_ABOVE, Block, Shapes
from .vocabulary import HEADINGS, PLAYER_COLUMNS, RESULTS, kind_of, word_key


class Grid(NamedTuple):
    """One header and its rows, with the players as columns whatever `shape` the worksheet had.

    `worksheet` is empty unless the file has several. `year` is for dates that lack one.
    """

    worksheet: str
    shape: Shape
    settings: Settings
    header: Line
    body: Sequence[Line]
    unused_columns: frozenset[int]
    year: str

    @property
    def place(self) -> dict[str, object]:
        """What a refusal needs to say which worksheet it is about."""
        return {"worksheet": self.worksheet} if self.worksheet else {}


def grids_in(tab: Tab, shape: Shape, alone: bool) -> Iterator[Grid]:
    """A grid for each header of a worksheet. `alone` is whether the file has no other worksheet."""
    blocks: Iterator[Block]
    if shape is Shape.COLUMNS:
        blocks = (block._replace(unused_columns=tab.hidden_columns) for block in _blocks_in(tab.lines))
    else:
        blocks = Shapes(tab).turned() if shape is Shape.ROWS else Shapes(tab).with_a_column_each()
    settings = None
    for above, header, body, unused in blocks:
        settings = Settings(above, settings)
        years = YEAR.findall(settings.values.get("title", "")) or YEAR.findall(tab.name)
        year = years[0] if len(set(years)) == 1 else ""
        yield Grid("" if alone else tab.name, shape, settings, header, body, unused, year)


def is_year_row(line: Line) -> bool:
    """Whether a row has nothing but a year, which is then that of the dates below it."""
    return len(filled := line.filled) == 1 and bool(YEAR.fullmatch(filled[0]))


def _blocks_in(lines: Sequence[Line]) -> Iterator[Block]:
    """One block for the first header, and one more wherever other players or a new title come below."""
    if (at := _first_header(lines[:MOST_ROWS_ABOVE])) is None:
        if (at := _first_header(lines[: 25 * MOST_ROWS_ABOVE])) is None:
            raise Refusal("no_header")
        if at >= MOST_ROWS_ABOVE:
            raise Refusal("header_too_low", limit=MOST_ROWS_ABOVE - 1).at(row=lines[at].number)
    above = list(lines[:at])
    while at < len(lines):
        block, own_rows, at = _headed(above, lines, at)
        while at < len(lines):
            repeated = lines[at].cells in own_rows
            if repeated or _is_other_header(lines[at], block.header):
                above = _popped_captions(block, repeated)
                if above or not repeated:
                    break
            else:
                block.body.append(lines[at])
            at += 1
        yield block


def _first_header(lines: Sequence[Line]) -> int | None:
    """The index of the row with `Declarer` and `Bid`, or else of the last row of names above the numbers.

    Below the setting `mode,draw`, the first row of headings is the header.
    """
    is_draw = False
    for index, line in enumerate(lines):
        if line.heads_bids or (is_draw and len(line.filled) > 1 and not is_setting(line)):
            return index
        is_draw = is_draw or (is_setting(line) and line.filled[1].lower() == Mode.DRAW)
    found, header, names = None, None, list[int]()
    for index, line in enumerate(lines):
        if len(own := _name_columns(line)) > 1:
            header, names = index, own
        elif not is_setting(line) and (numbers := sum(is_number(line.cell(name)) for name in names)):
            found = header
            if numbers > 1:
                break
    is_bare = found is None and header == len(lines) - 1 and any(map(HEADINGS.meaning, lines[-1].cells))
    return header if is_bare else found


def _headed(above: list[Line], lines: Sequence[Line], at: int) -> tuple[Block, list[tuple[str, ...]], int]:
    """An empty block for the header at `at`, the one or two rows it has, and where its body begins."""
    header = lines[at]
    if at + 1 < len(lines) and _is_lower_half(header, lower := lines[at + 1]):
        return Block(above, _joined(header, lower), []), [header.cells, lower.cells], at + 2
    if above and _is_upper_half(above[-1], header):
        return Block(above[:-1], _joined(above[-1], header), []), [above[-1].cells, header.cells], at + 1
    return Block(above, header, []), [header.cells], at + 1


def _is_lower_half(header: Line, line: Line) -> bool:
    """Whether a row of words goes on with the header above it, some of whose headings span columns."""
    filled = [index for index, text in enumerate(line.cells) if text and text not in DASHES]
    if len(filled) < 2 or any(is_number(text) or RESULTS.meaning(text) for text in line.cells):
        return False
    under = [HEADINGS.meaning(header.cell(index)) for index in filled]
    return not {"declarer", "bid"} & set(under) and any(not header.cell(index) for index in filled[1:])


def _is_upper_half(line: Line, header: Line) -> bool:
    """Whether a row tells the doubled names below it apart, or heads columns that have no heading."""
    if line.number + 1 != header.number or is_setting(line) or line.has_number:
        return False
    headings = header.filled
    if len(set(headings)) < len(headings):
        return any(map(PLAYER_COLUMNS.meaning, (*line.cells, *headings)))
    return any(HEADINGS.meaning(text) and not header.cell(index) for index, text in enumerate(line.cells))


def _joined(upper: Line, lower: Line) -> Line:
    """Two rows of headings as one. `Total` over `Anna`, and `Anna` over `Total`, give `Anna Total`."""
    headings, group = [], ""
    for over, under in zip_longest(upper.cells, lower.cells, fillvalue=""):
        group = over or group
        if not under or HEADINGS.meaning(under):
            headings.append(under or over)
        elif PLAYER_COLUMNS.meaning(group):
            headings.append(f"{under} {group}")
        else:
            headings.append(f"{group} {under}".strip() if PLAYER_COLUMNS.meaning(under) else under)
    return Line(lower.number, tuple(headings))


def _is_other_header(line: Line, header: Line) -> bool:
    """Whether a row is a new header: it shares a heading with this one, and has words for numbers."""
    if line.has_number or any(map(RESULTS.meaning, line.cells)):
        return False
    if len(_name_columns(line)) < 2 or header.heads_bids or line.heads_bids:
        return line.heads_bids and len(_name_columns(line)) > 1
    shared = set(map(word_key, line.cells)) & set(map(word_key, header.cells)) - {""}
    return bool(shared) and sum(bool(line.cell(index)) for index in _name_columns(header)) > 1


def _popped_captions(block: Block, repeated: bool) -> list[Line]:
    """Take from the end of a block the title and the settings of the next."""
    harmless = ("note", "result", *(("deal", "dealer", "time", "date", "game", "dark") if repeated else ()))

    def is_caption(line: Line) -> bool:
        (index, text), *others = [(index, text) for index, text in enumerate(line.cells) if text]
        if others:
            return is_setting(line)
        is_word = not (is_number(text) or text in DASHES or PLAYER_COLUMNS.meaning(text))
        return is_year_row(line) or (is_word and HEADINGS.meaning(block.header.cell(index)) not in harmless)

    captions: list[Line] = []
    while block.body and len(captions) < MOST_ROWS_ABOVE and is_caption(block.body[-1]):
        captions.append(block.body.pop())
    return captions[::-1]


def _name_columns(line: Line) -> list[int]:
    """The columns that would be players if this row were a header, which has no number or date."""
    if is_setting(line) or line.has_number:
        return []
    headed = ((index, text) for index, text in enumerate(line.cells) if text and text not in DASHES)
    found = [index for index, text in headed if kind_of(text)[0] in ("player", "points", "total", "sum")]
    return [] if len(found) > 1 and any(map(readings_of, line.cells)) else found
