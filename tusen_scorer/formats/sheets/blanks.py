"""What an empty cell or a dash in a deal says."""

from collections.abc import Sequence

from tusen_scorer.formats.entry_json import read_entry
from tusen_scorer.formats.fields import Json
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Table


def sitter_in(deal: Json, names: Sequence[str]) -> str | None:
    """In a deal as said among four, the one player apart from the declarer who has no score."""
    blank = set(names) - {*deal["scores"], deal.get("declarer")}
    return blank.pop() if len(blank) == 1 else None


def dashes_as_zeros(
    table: Table, names: Sequence[str], entries: Sequence[Json], dashes: Sequence[Sequence[str]]
) -> None:
    """Give 0 card points to each defender who has a dash, where the declarer's cell is empty.

    `dashes` names those who have one in each entry's row. Any other dash is an empty cell.
    """
    dealer, order = table.first_dealer, tuple[int, ...]()
    for data, dashed in zip(entries, dashes, strict=True):
        try:
            entry = read_entry(data, names)
        except Refusal:
            return  # The game's own check refuses it too, and gives its place.
        dealer = dealer if entry.dealer is None else entry.dealer
        points, declarer = data.get("points"), data.get("declarer")
        if isinstance(points, dict) and declarer not in (None, *points, *dashed):
            settled = {table.side_of(names.index(name)) for name in (declarer, *points)}
            sides = {table.side_of(names.index(name)) for name in dashed if name in names}
            points |= {names[side]: 0 for side in sides - settled - {table.sitter(dealer)}}
        if data["type"] != "seats" or len(data["order"]) == len(names):
            dealer, order = table.dealing_after(dealer, order, entry)
