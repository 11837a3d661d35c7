"""Proposing what a sheet's numbers are, where only one reading fits them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from tusen_scorer.game.sheet_layout import Layout, Numbers, Role, Shape, Why
from tusen_scorer.scoring.cards import MARRIAGE_POINTS, PACK_POINTS
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import HIGHEST_PLAIN_BID

from .columns import is_scores_heading
from .grid import DASHES, number_or_none
from .parting import LARGEST_STEP, Figures, Parted
from .read import LEAST_TOTAL
from .rows import Row, Sheet
from .vocabulary import NUMBERS, kind_of

Reading = tuple[Numbers, Why]

_FEWEST_CHANGES = 10
"""In a shorter game, a sum that reaches the target could be chance."""


def could_be_deals(sheet: Sheet, layout: Layout) -> bool:
    """Whether a sheet has the columns that card points and scores need."""
    return sheet.has_bids or layout.mode is Mode.DRAW


def possible_readings(sheet: Sheet, layout: Layout) -> list[Numbers]:
    """The readings that are worth offering for a sheet with these columns."""
    if could_be_deals(sheet, layout):
        return [Numbers.CARDS, Numbers.SCORES, Numbers.CHANGES, Numbers.TOTALS]
    could_be_draw = len(sheet.players) == Mode.DRAW.seats and not layout.mode and not _has_pairs(sheet)
    return [*([Numbers.CARDS] if could_be_draw else []), Numbers.CHANGES, Numbers.TOTALS, Numbers.RESULTS]


def only_reading(
    sheet: Sheet, layout: Layout, rules: Rules, under: Callable[[Numbers], Parted]
) -> Reading | None:
    """The one reading that fits, with the reason, or None. `under` parts the sheet under a reading."""
    columns = [sheet.columns[index] for index in sheet.players]
    are_headed = all(kind_of(column.heading)[0] == "total" for column in columns)
    are_scores = are_headed and all(map(is_scores_heading, columns))
    if "numbers" in sheet.settings:
        return sheet.settings["numbers"], Why.SETTING
    if {"id", "mode", "winner"} <= sheet.roles.keys() and not sheet.has_bids:
        return Numbers.RESULTS, Why.HEADINGS
    if could_be_deals(sheet, layout) and (are_scores or not are_headed):
        deals = [row for game in under(Numbers.CARDS).games for row in game if row.is_played()]
        if (found := _of_deals(sheet, layout, deals, are_scores)) or any(
            row.text("declarer") for row in deals
        ):
            return found
    if sheet.has_all_totals:
        tops = [
            max(row.figures.values()) for game in under(Numbers.RESULTS).games for row in game if row.figures
        ]
        are_results = min(tops, default=0) >= rules.target  # The totals are then those of a season.
        return (Numbers.RESULTS, Why.EVERY_ROW_WINS) if are_results else (Numbers.TOTALS, Why.HEADINGS)
    # Headings such as "Anna total" stand over results too.
    if (
        are_headed
        and not are_scores
        and ("bid" in sheet.roles or _are_running(under(Numbers.TOTALS).games, rules))
    ):
        return Numbers.TOTALS, Why.HEADINGS
    return _of_names_alone(sheet, rules, under)


def could_be(
    numbers: Numbers, sheet: Sheet, layout: Layout, rules: Rules, under: Callable[[Numbers], Parted]
) -> bool:
    """Whether a sheet that does not show its reading can have this one, which the file's others have."""
    if numbers.are_deals or could_be_deals(sheet, layout):
        return numbers.are_deals and could_be_deals(sheet, layout)
    if numbers is Numbers.TOTALS:
        return _are_running(under(numbers).games, rules)
    deals = [_is_one_deal({}, row.figures) for game in under(numbers).games for row in game]
    if numbers is Numbers.RESULTS:
        return 2 * sum(deals) < len(deals) and not any(deals[:1])
    return 2 * sum(deals) > len(deals)


def check_card_points(sheet: Sheet, deals: Sequence[Row]) -> None:
    """Refuse card points with a bid that takes a marriage, where nothing says if there was one."""
    if sheet.roles.keys().isdisjoint([*MARRIAGE_POINTS, "numbers"]):
        for row in deals:
            if (bid := number_or_none(row.text("bid")) or 0) > HIGHEST_PLAIN_BID and not row.text("result"):
                raise row.refused(Refusal("marriages_unknown", bid=bid), sheet.roles["bid"])


def check_no_names_left_out(sheet: Sheet, deals: Sequence[Row]) -> None:
    """Refuse an unknown column of players' names beside card points, since it may have their marriages."""
    for index, column in enumerate(sheet.columns):
        if column.role is Role.LEFT_OUT and not column.chosen and index not in sheet.grid.unused_columns:
            rows = [row for row in deals if row.line.cell(index) not in ("", *DASHES)]
            if rows and all(sheet.player_named(row.line.cell(index)) is not None for row in rows):
                raise rows[0].refused(Refusal("column_names_players"), index)


def check_not_places(rows: Sequence[Row]) -> None:
    """Refuse a sheet whose every row says who came first, second and third."""
    places = [row.figures.values() for row in rows]
    if places and all(min(row, default=0) == 1 < max(row) <= len(row) for row in places):
        raise rows[0].refused(Refusal("places_not_totals"))


def check_running_totals(sheet: Sheet, rows: Sequence[Row]) -> None:
    """Refuse a running total that is far from those above and below it, while the others run on."""
    for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
        first, own, last = above.running_totals(), row.running_totals(), below.running_totals()
        shared = own.keys() & first.keys() & last.keys()
        far = [i for i in shared if min(abs(own[i] - first[i]), abs(own[i] - last[i])) > LARGEST_STEP]
        runs_on = len(shared) > 1 and all(abs(first[i] - last[i]) <= LARGEST_STEP for i in shared)
        if len(far) == 1 and runs_on and row.text("game") in ("", above.text("game")):
            raise row.refused(Refusal("total_jumps", value=own[far[0]]), sheet.totals.get(far[0], far[0]))


def only_counts(rows: Sequence[Row]) -> bool:
    """Whether undated rows have only small numbers, as a count of wins does."""
    numbers = [number for row in rows for number in row.figures.values()]
    return bool(numbers) and not any(row.date for row in rows) and all(0 <= n < LEAST_TOTAL for n in numbers)


def _has_pairs(sheet: Sheet) -> bool:
    return any(sheet.columns[index].partners for index in sheet.players)


def _of_deals(sheet: Sheet, layout: Layout, deals: Sequence[Row], are_scores: bool) -> Reading | None:
    if marks := {NUMBERS.meaning(row.text("numbers")) for row in deals if row.text("numbers")}:
        return Numbers.SCORES if marks == {Numbers.SCORES} else Numbers.CARDS, Why.SETTING
    if are_scores:
        return Numbers.SCORES, Why.HEADINGS
    is_pairs = layout.mode is Mode.PAIRS or (_has_pairs(sheet) and not layout.mode)
    playing = 2 if is_pairs else min(len(sheet.players), Mode.THREE.seats)
    if not deals or 2 * sum(_fits_the_pack(row, playing) for row in deals) > len(deals):
        return Numbers.CARDS, Why.FIT_THE_PACK
    shown = {_shows_the_bid(sheet, row) for row in deals}
    if True in shown and False not in shown:
        return Numbers.SCORES, Why.PLUS_OR_MINUS_BID
    return None if sheet.roles.keys().isdisjoint(MARRIAGE_POINTS) else (Numbers.CARDS, Why.HEADINGS)


def _fits_the_pack(row: Row, playing: int) -> bool:
    """Whether a row could be the card points of so many sides, whoever sits out."""
    points = row.figures.values()
    if min(points, default=0) < 0 or sum(points) > PACK_POINTS:
        return False
    if len(points) >= playing:
        return sum(points) == PACK_POINTS
    return len(points) + sum(text in DASHES for text in row.own.values()) >= playing - 1


def _shows_the_bid(sheet: Sheet, row: Row) -> bool | None:
    """Whether the declarer has plus or minus the bid, and nobody else a minus, which no score has.

    None for a row with a cell that cannot be read, which is then refused for that.
    """
    if not row.text("bid") or not row.text("declarer"):
        return False
    bid, own = number_or_none(row.text("bid")), sheet.player_named(row.text("declarer"))
    if (
        not bid
        or own is None
        or any(i not in row.figures and text not in DASHES for i, text in row.own.items())
    ):
        return None
    stakes, written = (bid, 2 * bid) if row.text("dark") else (bid,), row.figures.get(own, 0)
    return abs(written) in stakes and all(number >= 0 or number == written for number in row.figures.values())


def _of_names_alone(sheet: Sheet, rules: Rules, under: Callable[[Numbers], Parted]) -> Reading | None:
    def wins(row: Row) -> bool:
        return max(row.figures.values(), default=0) >= rules.target

    results = [row for game in under(Numbers.RESULTS).games for row in game]
    if results and all(map(wins, results)):
        return Numbers.RESULTS, Why.EVERY_ROW_WINS
    if _are_games(sheet, results):
        return Numbers.RESULTS, Why.EVERY_ROW_A_GAME
    games = under(Numbers.CHANGES).games
    if any(wins(row) for game in games for row in game):
        totals = under(Numbers.TOTALS).games
        if _are_running(totals, rules) and len(results) >= _FEWEST_CHANGES:
            check_running_totals(sheet, results)
        early = (row for rows in totals for row in rows[:-1] or rows)
        fits = not any(map(wins, early)) and _are_running(totals, rules)
        return (Numbers.TOTALS, Why.LAST_ROW_WINS) if fits else None
    firsts = [(_rows_to_win(game, rules.target), len(game)) for game in games]
    in_the_last = all(first in (None, rows) for first, rows in firsts)
    if in_the_last and any(first and first >= _FEWEST_CHANGES for first, _ in firsts):
        return Numbers.CHANGES, Why.SUM_WINS
    return None


def _are_games(sheet: Sheet, rows: Sequence[Row]) -> bool:
    """Whether most rows are too much for one deal, and each has its own game's number or other players."""
    if 2 * sum(_is_one_deal({}, row.figures) for row in rows) >= len(rows):
        return False
    labels = {row.text("game") for row in rows}
    is_numbered = (
        len(labels) == len(rows) and "" not in labels and (len(rows) > 1 or sheet.grid.shape != Shape.COLUMNS)
    )
    are_whole = all(len(row.figures) >= FEWEST_SEATS for row in rows)
    return is_numbered or (
        are_whole and len({index for row in rows[:3] for index in row.figures}) > MOST_SEATS
    )


def _are_running(games: Sequence[Sequence[Row]], rules: Rules) -> bool:
    """Whether the rows follow one another as running totals do, and as results do not."""

    def steps() -> Iterator[tuple[Figures, Figures]]:
        for game in games:
            totals: dict[int, int] = {}
            for row in game:
                yield totals, (totals := {**totals, **row.figures})

    def stands_still(above: Row, row: Row) -> bool:
        return any(total == above.figures.get(i) != rules.threshold for i, total in row.figures.items())

    later = [stands_still(*rows) for game in games for rows in pairwise(game)]
    if (later and all(later)) or any(len(row.figures) < FEWEST_SEATS for game in games for row in game):
        return True
    deals = [_is_one_deal(*step) for step in steps()]
    return 4 * deals.count(False) < len(deals)


def _is_one_deal(before: Figures, after: Figures) -> bool:
    """Whether one deal could lead from some totals to others: it has only so many points, and one loser."""
    moves = {total - before.get(index, 0) for index, total in after.items()}
    return (
        sum(move for move in moves if move > 0) <= LARGEST_STEP + 20 and sum(move < 0 for move in moves) < 2
    )


def _rows_to_win(game: Sequence[Row], target: int) -> int | None:
    """After how many rows a column's sum first reaches the target."""
    sums = Counter[int]()
    for count, row in enumerate(game, start=1):
        sums.update(row.figures)
        if max(sums.values(), default=0) >= target:
            return count
    return None
