"""Turning the place of a fault in a game file into its place in the sheet."""

from collections.abc import Sequence

from tusen_scorer.formats.fields import Json
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.entries import Tallies
from tusen_scorer.scoring.refusal import Refusal

from .parting import Part
from .sheet import Sheet

_KIND_OF_FIELD = {"type": "result", "made": "result"}
_OF_THE_PLAYERS = ("points", "scores", "totals", "order", *Tallies._fields)


def place_in_sheet(
    refusal: Refusal, sheet: Sheet, part: Part, entries: Sequence[Json], names: Sequence[str]
) -> None:
    """Give the refusal of a game's entry and field the row and the columns that they came from."""
    field, columns = str(refusal.place.get("field", "")), sheet.columns
    if not isinstance(number := refusal.place.get("entry"), int):
        _place_setting(refusal, field.lower(), sheet, part)
        return
    row = part.entries[number - 1]
    if field.partition(".")[0] in _OF_THE_PLAYERS:
        at_fault = _names_at_fault(refusal, entries[number - 1], names) or names
        indexes = [columns.points[columns.names.index(name)] for name in at_fault]
    elif field == "marriages":
        suits = ["aces"] if refusal.code == "no_ace_marriage" else MARRIAGE_POINTS
        indexes = [columns.fixed[suit] for suit in suits if row.text(suit)]
    else:
        index = columns.fixed.get(_KIND_OF_FIELD.get(field, field))
        indexes = [] if index is None else [index]
    row.refused(refusal, *indexes)
    if indexes:
        del refusal.place["field"]


def _place_setting(refusal: Refusal, field: str, sheet: Sheet, part: Part) -> None:
    if field == "mode" and (own := [row for row in part.rows if row.text("mode")]):
        del own[0].refused(refusal, sheet.columns.fixed["mode"]).place["field"]
    elif field and (rows := [row for name, row in sheet.head.rows.items() if name.lower().startswith(field)]):
        refusal.at(row=rows[0])


def _names_at_fault(refusal: Refusal, entry: Json, names: Sequence[str]) -> list[str]:
    """Whose cells a refusal is about, where it is not about the whole row."""
    numbers = entry.get("scores", entry.get("points"))
    if not isinstance(numbers, dict):
        return []
    if refusal.code == "score_missing":
        return [name for name in names if name not in numbers and name != entry.get("declarer")]
    wrong = refusal.facts.get("score" if refusal.code == "score_too_high" else "value")
    return [name for name, number in numbers.items() if number == wrong]
