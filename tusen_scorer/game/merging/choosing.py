"""The other versions of a merged game, and the table's choice between them."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.game import Game
from tusen_scorer.game.stamps import moment
from tusen_scorer.scoring.entries import Entry, Totals
from tusen_scorer.scoring.replay import replay

from .marks import MOST_CHOSEN, choice_id
from .strands import Strands
from .verdict import Verdict
from .weaving import Weaver
from .writes import END, ENTRY, GAP, Write


class Version(NamedTuple):
    """The sheet as it would be if one disagreement between two phones were settled the other way."""

    entries: tuple[Entry, ...]
    parts_at: int
    """The index of the first entry in which it differs from the sheet that counts."""
    passed_over: bool
    """Whether the table has made a choice since this version was last changed."""
    keys: tuple[str, ...]
    """The writes to choose in order to take it."""
    counting_keys: tuple[str, ...]
    """The writes to choose in order to keep the sheet that counts."""


def has_other_version(game: Game, undecided: bool = False) -> bool:
    """Whether the game has another version, or with `undecided` one that the table has not passed over."""
    return any(not (undecided and version.passed_over) for version in other_versions(game))


def other_versions(game: Game) -> Iterator[Version]:
    """Those that differ in one entry from the top of the sheet down, then those that played on otherwise."""
    if not _was_merged(game):
        return
    strands = Strands(game)
    verdict = Verdict(strands)
    counting = _sheet(strands, verdict)
    on_sheet = (kind + node.name for node in verdict.nodes() for kind in (ENTRY, GAP))
    for strand in (GAP, *on_sheet, END):
        if len(rivals := verdict.rivals.get(strand, [])) < 2:
            continue
        alike: dict[tuple[object, ...], list[Write]] = {}
        for rival in rivals:
            alike.setdefault(_sheet(strands, verdict, rival), []).append(rival)
        kept = alike.pop(counting)
        for sheet, (rival, *rest) in alike.items():
            pairs = enumerate(zip(sheet, counting, strict=False))
            parts_at = next((index for index, (one, other) in pairs if one != other), None)
            if parts_at is None and len(sheet) < len(counting) and _is_behind(strands, rival, kept[0]):
                continue
            entries = tuple(entry for _, entry in verdict.rows(rival))
            if _is_result_of(game, entries):
                continue
            yield Version(
                entries,
                min(len(sheet), len(counting)) if parts_at is None else parts_at,
                verdict.votes[kept[0].key] >= 1000 * moment(rival.change.time) > 0,
                tuple(each.key for each in (rival, *rest)),
                tuple(each.key for each in kept),
            )


def _is_result_of(game: Game, entries: Sequence[Entry]) -> bool:
    """Whether the entries are one row of final totals that only repeats how a longer game ended."""
    if len(entries) != 1 or len(game.entries) < 2 or not isinstance(entries[0], Totals):
        return False
    return entries[0].final and replay(game.table, entries).position.totals == game.replay().position.totals


def choosing(game: Game, keys: Sequence[str]) -> list[Change]:
    """The changes that make a version count, given its `keys`, or confirm a sheet by its `counting_keys`."""
    weaver = Weaver(game)
    weaver.append(_choice(game, weaver.strands, keys))
    weaver.settle()
    return weaver.added


def holding(game: Game) -> list[Change]:
    """The choice that keeps a merged game's sheet counting after a change, if one is needed.

    An undo can leave the sheet shorter than another version, which would then count at the next merge.
    """
    if not _was_merged(game):
        return []
    strands = Strands(game)
    verdict = Verdict(strands)
    on_sheet = (
        kind + node.name
        for node in strands.path(strands.current.get(END, "")).nodes()
        for kind in (ENTRY, GAP)
    )
    keys = [
        key
        for strand in (END, GAP, *on_sheet)
        if (key := strands.current.get(strand)) and key != verdict.picks[strand]
    ]
    return [_choice(game, strands, keys)] if keys else []


def _was_merged(game: Game) -> bool:
    return any(change.is_step for change in game.changes)


def _choice(game: Game, strands: Strands, keys: Sequence[str]) -> Change:
    stamp = max(time.time_ns() // 10**6, max(strands.votes.values(), default=0) + 1)
    return Change(Act.DETAILS, game.details, game.details, id=choice_id(stamp, keys[:MOST_CHOSEN]))


def _sheet(strands: Strands, verdict: Verdict, instead: Write | None = None) -> tuple[object, ...]:
    return tuple(strands.said(entry) for _, entry in verdict.rows(instead))


def _is_behind(strands: Strands, rival: Write, counting: Write) -> bool:
    """Whether a shorter sheet has only not got as far, and took off nothing that both phones had."""
    if rival.strand != END:
        return False
    shared, key = set[str](), counting.key
    while key:
        shared.add(key)
        key = strands.writes[key].basis
    key = rival.key
    while key and key not in shared:
        key = strands.writes[key].basis
    return strands.path(key).depth <= rival.path.depth
