"""A sheet's `Winner` column, held against the totals."""

import re
from dataclasses import replace
from itertools import permutations

from tusen_scorer.game.game import Game
from tusen_scorer.scoring.entries import Entry, Totals
from tusen_scorer.scoring.refusal import Refusal

from .parting import Part
from .rows import Row
from .sheet import Sheet
from .vocabulary import RESULTS

AND = " & "
"""What an export puts between the names of those who won together."""
_BETWEEN_NAMES = re.compile(r"[,;&+/]| (?:and|och|i|и|і|та) ")


def with_winners(game: Game, sheet: Sheet, part: Part) -> Game:
    """The game, won by whoever its rows name. That winner must have the highest total, or the target."""
    rows = [row for row in part.rows if row.text("winner") and RESULTS.meaning(row.text("result")) != "final"]
    if not rows:
        return game
    row, column, replay = rows[-1], sheet.columns.fixed["winner"], game.replay()
    sides, position = _named_sides(game, sheet, row), replay.position
    if other := next((each for each in rows if _named_sides(game, sheet, each) != sides), None):
        raise row.refused(Refusal("winner_twice", other=other.number), column)
    if sides == position.winners:
        return game
    leaders = tuple(side for side, total in enumerate(position.totals) if total == max(position.totals))
    stands = sides[0] in leaders or position.totals[sides[0]] >= game.table.rules.target
    if sides == leaders or (len(sides) == 1 and (stands or sheet.head.data.get("as_written"))):
        ended = game.opened().with_entries(_ended(game, None if sides == leaders else sides[0]))
        if ended.replay().position.winners == sides:
            return ended
    raise row.refused(Refusal("winner_behind", value=row.text("winner")), column)


def _ended(game: Game, winner: int | None) -> list[Entry]:
    """The entries, with the last made a final row of totals, or with one added."""
    entries = list(game.entries)
    if entries and isinstance(last := entries[-1], Totals):
        return [*entries[:-1], replace(last, final=True, winner=winner)]
    time = entries[-1].time if entries else ""
    return [*entries, Totals(totals=(None,) * game.table.mode.sides, final=True, winner=winner, time=time)]


def _named_sides(game: Game, sheet: Sheet, row: Row) -> tuple[int, ...]:
    def sides_in(text: str) -> tuple[int, ...]:
        sides = {game.table.side_of(game.names.index(name)) for name in _names_in(text, game, sheet)}
        return tuple(sorted(sides))

    if (text := row.text("winner")) in game.names:
        return sides_in(text)
    return row.read("winner", sides_in) or ()


def _names_in(text: str, game: Game, sheet: Sheet) -> list[str]:
    """A name can itself hold a comma or an ampersand, so whole names are tried first."""
    columns = sheet.columns
    if columns.seat_of(text) is not None:
        parts = [text]
    else:
        groups = (each for count in range(2, len(game.names) + 1) for each in permutations(game.names, count))
        joined = next((each for each in groups if AND.join(each) == text), None)
        parts = list(joined or filter(None, map(str.strip, _BETWEEN_NAMES.split(text)))) or [text]
    names = []
    for part in parts:
        if (seat := columns.seat_of(part)) is None or columns.names[seat] not in game.names:
            raise Refusal("unknown_player", value=part, allowed=list(game.names))
        names.append(columns.names[seat])
    return names
