"""Worksheets that only sum up the games in the others."""

from collections import Counter
from collections.abc import Sequence

from tusen_scorer.game.typed_text import name_key

from .rows import Row
from .sheet import Sheet

_LEAST_SCORE = 60
"""Someone gets or loses at least this much in every deal that is scored, so it shows in any game."""


def summaries_among(sheets: Sequence[Sheet]) -> list[Sheet]:
    """In a workbook of results, the sheets that count wins or add up other worksheets. Never all."""
    if len({sheet.worksheet for sheet in sheets}) < 2:
        return []
    plain = [sheet for sheet in sheets if not (sheet.could_be_deals or sheet.head.numbers)]
    if not any(2 * len(_results(sheet)) > len(sheet.rows) for sheet in plain):
        return []
    found = [sheet for sheet in plain if _only_counts(sheet)]
    played = [sheet for sheet in plain if sheet not in found]
    found += [sheet for sheet in played if len(sheet.rows) <= len(sheets) and _adds_up(sheet, played)]
    return found if len(found) < len(sheets) else []


def _only_counts(sheet: Sheet) -> bool:
    numbers = [number for row in sheet.rows for number in row.figures.values()]
    dated = sheet.head.date or any(row.date for row in sheet.rows)
    return bool(numbers) and not dated and all(0 <= number < _LEAST_SCORE for number in numbers)


def _adds_up(sheet: Sheet, sheets: Sequence[Sheet]) -> bool:
    """Whether each of its rows is the sum of the results in another sheet, or in all the others."""
    others = [(each, _results(each)) for each in sheets if each.worksheet != sheet.worksheet]
    sums = [_sum(each, rows) for each, rows in others]
    fitting = [each for each, (_, rows) in zip(sums, others, strict=True) if len(rows) > 1]
    if sum(len(rows) for _, rows in others) > 1:
        fitting.append(Counter())
        for each in sums:
            fitting[-1].update(each)
    rows = [row for row in sheet.rows if row.figures]
    return bool(rows) and all(_sum(sheet, [row]) in fitting for row in rows)


def _results(sheet: Sheet) -> list[Row]:
    """The rows with a winning total that one game can give."""
    target = sheet.rules.target
    return [row for row in sheet.rows if target <= max(row.figures.values(), default=0) < 2 * target]


def _sum(sheet: Sheet, rows: Sequence[Row]) -> Counter[str]:
    sums = Counter[str]()
    for row in rows:
        sums.update({name_key(sheet.columns.names[seat]): number for seat, number in row.figures.items()})
    return sums
