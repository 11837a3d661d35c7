"""Telling what a sheet's numbers are, where the sheet leaves no doubt."""

from collections import Counter
from collections.abc import Sequence

from tusen_scorer.game.sheet_questions import Numbers, Why
from tusen_scorer.scoring.cards import MARRIAGE_POINTS, PACK_POINTS
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.table import HIGHEST_PLAIN_BID

from .cells import number_or_none
from .dates import Dates
from .parting import Part, parts_of
from .rows import PLAYED, Row
from .sheet import Sheet
from .vocabulary import RESULTS

Found = tuple[Numbers, Why]

_FEWEST_CHANGES = 10
"""In a shorter game, a sum that reaches the target could be chance."""


def detect(sheet: Sheet, dates: Dates) -> Found | None:
    """The reading and the reason for it, in the order of docs/spreadsheets.md. None if it is unclear."""
    columns = sheet.columns
    if sheet.head.numbers:
        return sheet.head.numbers, Why.SETTING
    if {"id", "mode", "winner"} <= columns.fixed.keys() and not sheet.has_bids:
        return Numbers.RESULTS, Why.HEADINGS
    if columns.headed == "total":
        return Numbers.TOTALS, Why.HEADINGS
    if sheet.could_be_deals and ((found := _of_deals(sheet, dates)) or columns.is_used("declarer")):
        return found
    if sheet.has_all_totals:
        return Numbers.TOTALS, Why.HEADINGS
    return _of_names_alone(sheet, dates)


def possible_readings(sheet: Sheet) -> list[Numbers]:
    """Those that are worth offering for a sheet with these columns."""
    if sheet.could_be_deals:
        return [Numbers.CARDS, Numbers.SCORES, Numbers.CHANGES, Numbers.TOTALS]
    could_be_draw = len(sheet.columns.names) == Mode.DRAW.seats and not sheet.mode
    return [*([Numbers.CARDS] if could_be_draw else []), Numbers.CHANGES, Numbers.TOTALS, Numbers.RESULTS]


def played_deals(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.holds_entry and RESULTS.meaning(row.text("result")) in PLAYED]


def may_be_scores(sheet: Sheet) -> bool:
    """Whether a sheet that fits the pack has a bid that takes a marriage, and no column for one."""
    if _has_marriages(sheet) or "numbers" in sheet.columns.fixed:
        return False
    return any((number_or_none(row.text("bid")) or 0) > HIGHEST_PLAIN_BID for row in played_deals(sheet.rows))


def _has_marriages(sheet: Sheet) -> bool:
    return not sheet.columns.fixed.keys().isdisjoint(MARRIAGE_POINTS)


def _of_deals(sheet: Sheet, dates: Dates) -> Found | None:
    deals = played_deals([row for part in parts_of(sheet, Numbers.CARDS, dates) for row in part.entries])
    if sheet.columns.is_used("numbers"):
        said = all(row.own_reading() is Numbers.SCORES for row in deals)
        return Numbers.SCORES if said else Numbers.CARDS, Why.SETTING
    if sheet.columns.headed == "score":
        return Numbers.SCORES, Why.HEADINGS
    if not deals or 2 * sum(_fits_the_pack(sheet, row) for row in deals) > len(deals):
        return Numbers.CARDS, Why.FIT_THE_PACK
    shown = {_shows_the_bid(sheet, row) for row in deals}
    if True in shown and False not in shown:
        return Numbers.SCORES, Why.PLUS_OR_MINUS_BID
    return (Numbers.CARDS, Why.HEADINGS) if _has_marriages(sheet) else None


def _fits_the_pack(sheet: Sheet, row: Row) -> bool:
    """Whether the row could be card points. Who sits out is not asked."""
    points, columns = list(row.figures.values()), len(set(sheet.columns.points))
    playing = 2 if sheet.mode == Mode.PAIRS else min(columns, Mode.THREE.seats)
    if any(each < 0 for each in points) or sum(points) > PACK_POINTS:
        return False
    if len(points) >= playing:
        return sum(points) == PACK_POINTS
    return len(points) + len(row.dashed()) >= playing - 1


def _shows_the_bid(sheet: Sheet, row: Row) -> bool | None:
    """Whether the declarer has plus or minus the bid, and nobody else a minus, which no score has.

    None for a row with a cell that cannot be read, which is then refused for that.
    """
    columns, bid = sheet.columns, number_or_none(row.text("bid"))
    seat = columns.seat_of(row.text("declarer"))
    if not row.text("bid") or not row.text("declarer"):
        return False
    if not bid or seat is None or row.seats_in() != row.figures.keys():
        return None
    own = columns.seat_at[columns.points[seat]]
    others = (number for each, number in row.figures.items() if each != own)
    stakes = (bid, 2 * bid) if row.text("dark") else (bid,)
    return abs(row.figures.get(own, 0)) in stakes and all(number >= 0 for number in others)


def _of_names_alone(sheet: Sheet, dates: Dates) -> Found | None:
    def wins(row: Row) -> bool:
        return max(row.figures.values(), default=0) >= sheet.rules.target

    results = [row for part in parts_of(sheet, Numbers.RESULTS, dates) for row in part.entries]
    if results and all(map(wins, results)):
        return Numbers.RESULTS, Why.EVERY_ROW_WINS
    games = parts_of(sheet, Numbers.CHANGES, dates)
    if any(wins(row) for game in games for row in game.entries):
        totals = [game.entries for game in parts_of(sheet, Numbers.TOTALS, dates)]
        early = (row for rows in totals for row in rows[:-1] or rows)
        return None if any(map(wins, early)) else (Numbers.TOTALS, Why.LAST_ROW_WINS)
    firsts = [(_rows_to_win(game, sheet.rules.target), len(game.entries)) for game in games]
    in_the_last = all(first in (None, rows) for first, rows in firsts)
    if in_the_last and any(first and first >= _FEWEST_CHANGES for first, _ in firsts):
        return Numbers.CHANGES, Why.SUM_WINS
    return None


def _rows_to_win(game: Part, target: int) -> int | None:
    """After how many rows a column's sum first reaches the target."""
    sums = Counter[int]()
    for count, row in enumerate(game.entries, start=1):
        sums.update(row.figures)
        if max(sums.values(), default=0) >= target:
            return count
    return None
