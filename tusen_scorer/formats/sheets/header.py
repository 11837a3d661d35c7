"""Finding the headers in a worksheet, and the rows that belong to each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from tusen_scorer.scoring.refusal import Refusal

from .cells import DASHES, Line, number_or_none
from .columns import PLAYER_KINDS, cell, kind_of
from .dates import readings_of
from .head import MOST_ROWS_ABOVE, is_setting, split_at_header
from .vocabulary import HEADINGS, PLAYER_COLUMNS, RESULTS, word_key


class Block(NamedTuple):
    """A header, with the title and settings above it and the rows below it."""

    above: list[Line]
    header: Line
    body: list[Line]


def names_header(lines: Iterable[Line]) -> tuple[Line | None, int]:
    """The header of a sheet with no `Declarer` and `Bid`: the last row of names before the numbers begin.

    With it comes how many numbers the first full row has under those names.
    """
    found: tuple[Line | None, int] = None, 0
    header, names = None, list[int]()
    for line in islice(lines, MOST_ROWS_ABOVE):
        if len(own := _name_columns(line)) > 1:
            header, names = line, own
        elif not is_setting(line) and (numbers := sum(_is_number(cell(line, index)) for index in names)):
            found = header, numbers
            if numbers > 1:
                break
    return found


def blocks_in(lines: Sequence[Line]) -> Iterator[Block]:
    """One block for the first header, and one more wherever other players or a new title come below."""
    try:
        _, header = split_at_header(iter(lines))
    except Refusal:
        if (named := names_header(lines)[0]) is None:
            raise
        header = named
    at = lines.index(header)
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


def has_bids(header: Line) -> bool:
    return {"declarer", "bid"} <= set(map(HEADINGS.meaning, header.cells))


def _headed(above: list[Line], lines: Sequence[Line], at: int) -> tuple[Block, list[tuple[str, ...]], int]:
    """An empty block for the header at `at`, the one or two rows it has, and where its body begins."""
    header = lines[at]
    if at + 1 < len(lines) and _is_lower_half(header, lower := lines[at + 1]):
        return Block(above, _joined(header, lower), []), [header.cells, lower.cells], at + 2
    if above and _is_upper_half(above[-1], header):
        return Block(above[:-1], _joined(above[-1], header), []), [above[-1].cells, header.cells], at + 1
    return Block(above, header, []), [header.cells], at + 1


def _is_lower_half(header: Line, line: Line) -> bool:
    """It has only words, and some of them under no heading, since the heading spans several columns."""
    filled = [index for index, text in enumerate(line.cells) if text and text not in DASHES]
    if len(filled) < 2 or any(_is_number(text) or RESULTS.meaning(text) for text in line.cells):
        return False
    under = [HEADINGS.meaning(cell(header, index)) for index in filled]
    return not {"declarer", "bid"} & set(under) and any(not cell(header, index) for index in filled[1:])


def _is_upper_half(line: Line, header: Line) -> bool:
    """It tells the header's doubled names apart, or heads the columns that the header leaves empty."""
    if line.number + 1 != header.number or is_setting(line) or any(map(_is_number, line.cells)):
        return False
    headings = [text for text in header.cells if text]
    if len(set(headings)) < len(headings):
        return any(map(PLAYER_COLUMNS.meaning, (*line.cells, *headings)))
    return any(HEADINGS.meaning(text) and not cell(header, index) for index, text in enumerate(line.cells))


def _joined(upper: Line, lower: Line) -> Line:
    """`Total` over `Anna`, and `Anna` over `Total`, both become `Anna Total`."""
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
    """A row of headings, with at least one that `header` has too, and with words where its numbers go."""
    if any(map(_is_number, line.cells)) or any(map(RESULTS.meaning, line.cells)):
        return False
    if len(_name_columns(line)) < 2 or has_bids(header) or has_bids(line):
        return has_bids(line) and len(_name_columns(line)) > 1
    shared = set(map(word_key, line.cells)) & set(map(word_key, header.cells)) - {""}
    return bool(shared) and sum(bool(cell(line, index)) for index in _name_columns(header)) > 1


def _popped_captions(block: Block, repeated: bool) -> list[Line]:
    """Take from the end of a block the title and the settings of the next."""
    harmless = ("note", "result", *(("deal", "dealer", "time", "date", "game", "dark") if repeated else ()))

    def is_caption(line: Line) -> bool:
        (index, text), *others = [each for each in enumerate(line.cells) if each[1]]
        if others:
            return is_setting(line)
        is_word = not (_is_number(text) or text in DASHES or PLAYER_COLUMNS.meaning(text))
        return is_word and HEADINGS.meaning(cell(block.header, index)) not in harmless

    captions: list[Line] = []
    while block.body and len(captions) < MOST_ROWS_ABOVE and is_caption(block.body[-1]):
        captions.append(block.body.pop())
    return captions[::-1]


def _name_columns(line: Line) -> list[int]:
    """Where the players would be if this row were a header. None has a number or a date in it."""
    if is_setting(line) or any(map(_is_number, line.cells)):
        return []
    headed = (each for each in enumerate(line.cells) if each[1] and each[1] not in DASHES)
    found = [index for index, text in headed if kind_of(text)[0] in (*PLAYER_KINDS, "sum")]
    return [] if len(found) > 1 and any(map(readings_of, line.cells)) else found


def _is_number(text: str) -> bool:
    return bool(text) and number_or_none(text) is not None
