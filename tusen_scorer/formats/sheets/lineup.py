"""Which of a sheet's players are in one game, and in what order. A sheet may have all the family."""

from itertools import permutations

from tusen_scorer.game.sheet_questions import Numbers
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode
from tusen_scorer.scoring.refusal import Refusal

from .columns import wrong_players
from .parting import Part
from .rows import Row
from .sheet import Sheet
from .winners import AND


def seats_of(sheet: Sheet, part: Part, numbers: Numbers, mode: str | None, only_game: bool) -> list[int]:
    """The game's players in seat order, as indexes of the sheet's names. An unused column did not play."""
    names, is_result = sheet.columns.names, numbers is Numbers.RESULTS
    seats = list(range(len(names)))
    if _all_play(sheet, numbers, mode, only_game):
        return seats
    used = {seat for row in part.entries for seat in row.seats_in("declarer", "dealer", *MARRIAGE_POINTS)}
    if numbers is Numbers.TOTALS:
        used.update(seat for row in part.entries for seat in row.running_totals())
    if len(used) >= FEWEST_SEATS or is_result or len(seats) > MOST_SEATS:
        seats = sorted(used)
    if not FEWEST_SEATS <= len(seats) <= MOST_SEATS:
        row = part.entries[0].number if part.entries and (is_result or not only_game) else sheet.header_row
        raise wrong_players([names[seat] for seat in seats]).at(row=row)
    if is_result and part.entries and (seated := _as_seated(seats, names, part.entries[0])):
        return seated
    if is_result and mode == Mode.PAIRS and len(seats) == Mode.PAIRS.seats:
        return _partners_opposite(seats, names, part.entries[0])
    return seats


def _all_play(sheet: Sheet, numbers: Numbers, mode: str | None, only_game: bool) -> bool:
    """An empty column can also be a player who scored nothing, got the rest of the pack, or sat out."""
    count = len(sheet.columns.names)
    if len(set(sheet.columns.points)) < count:
        return True
    if numbers is Numbers.RESULTS:
        return False
    if only_game and count <= MOST_SEATS:
        return True
    if numbers in (Numbers.CARDS, Numbers.SCORES) and count <= Mode.THREE.seats:
        return True
    return mode is not None and Mode(mode).seats == count


def _as_seated(seats: list[int], names: list[str], row: Row) -> list[int] | None:
    """The seats in the order that a result's own cell gives, if it has one."""

    def read(text: str) -> list[int]:
        orders = {AND.join(names[seat] for seat in order): order for order in permutations(seats)}
        if text not in orders:
            raise Refusal("not_the_seats", value=text, example=next(iter(orders)))
        return list(orders[text])

    return row.read("seating", read)


def _partners_opposite(seats: list[int], names: list[str], row: Row) -> list[int]:
    """In a result, partners are those with the same total, and among equals those who won together."""
    totals, (first, *others) = row.numbers(thousands=True), seats

    def lineup(partner: int) -> list[int]:
        left, right = (seat for seat in others if seat != partner)
        return [first, left, partner, right]

    def likelihood(order: list[int]) -> tuple[bool, ...]:
        pairs = [order[0::2], order[1::2]]
        called = [AND.join(names[seat] for seat in pair[::way]) for pair in pairs for way in (1, -1)]
        return totals.get(first) == totals.get(order[2]), row.text("winner") in called, order == seats

    return max(map(lineup, others), key=likelihood)
