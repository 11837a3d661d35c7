"""Changing a game after the fact, in three steps.

A function such as `changing` or `removing` proposes a `Change`, `preview` shows what would follow from it,
and `confirm` stores it.
"""

from collections.abc import Sequence
from dataclasses import replace

from tusen_scorer.game.change import Act, Change, Starts
from tusen_scorer.game.game import Game, pinned
from tusen_scorer.game.log import reversal, taken_back
from tusen_scorer.game.stamps import new_id, now
from tusen_scorer.game.typed_text import clean_note
from tusen_scorer.scoring.checks import breach, check_entries, check_start
from tusen_scorer.scoring.compare import Comparison, compare
from tusen_scorer.scoring.entries import Entry, Reseating, Tallies, Totals
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.replay import play
from tusen_scorer.scoring.rules import OPTIONS, Rules
from tusen_scorer.scoring.table import FINE_EVERY, Position, Start, Table

from .access import ArchiveAccess
from .lineup import start_from
from .seats import check_seats, with_known_player


def changing(game: Game, index: int, entry: Entry) -> Change:
    old = game.entries[index]
    new = replace(_with_dealer(game, index, entry), id=old.id, time=old.time)
    return Change(Act.NOTE if replace(new, note=old.note) == old else Act.CORRECT, old, new, index)


def noting(game: Game, index: int, note: str) -> Change:
    return changing(game, index, replace(game.entries[index], note=note.strip()))


def inserting(game: Game, index: int, entry: Entry) -> Change:
    return Change(
        Act.CORRECT, None, replace(_with_dealer(game, index, entry), id=new_id(), time=now()), index
    )


def removing(game: Game, index: int) -> Change:
    return Change(Act.CORRECT, game.entries[index], None, index)


def adopting(game: Game, rules: Rules) -> Change:
    return Change(Act.RULES, game.table.rules, rules)


def appending(game: Game, entry: Totals) -> Change:
    """Add a row of totals as the game's next row. Undo takes it off like any other."""
    return Change(Act.ADD, None, replace(entry, id=new_id(), time=now()), len(game.entries))


def ending(game: Game) -> Change:
    """End the game now, with the highest total winning."""
    return appending(game, Totals(totals=(None,) * game.table.mode.sides, final=True))


def starting(game: Game, starts: Sequence[Start]) -> Change:
    """Correct what each side brought from paper."""
    return Change(Act.START, Starts(game.table.start), Starts(tuple(starts) if any(map(any, starts)) else ()))


def taking_back(game: Game, change: Change) -> Change:
    if (back := way_back(game, change)) is None:
        raise Refusal("cannot_take_back")
    return back


def way_back(game: Game, change: Change) -> Change | None:
    """The change that would take this one back, or None if there is none now."""
    if not (change.act is Act.ADD and isinstance(row := change.after, Totals | Reseating)):
        return reversal(game, change)
    index = game.index_of(row.id)
    if index is None or game.entries[index] != row or change.id in taken_back(game):
        return None
    return Change(Act.TAKE_BACK, row, None, index, reverts=change.id)


def check_standing(seen: Game, game: Game, index: int) -> None:
    """Refuse a change of the entry at `index` if the game has changed up to there since it was `seen`.

    Other rules or another start count as such a change. Later entries do not.
    """
    reach = min(index + 1, len(seen.entries))
    if seen.table != game.table or seen.entries[:reach] != game.entries[:reach]:
        raise Refusal("game_moved_on")


def preview(game: Game, change: Change) -> Comparison:
    """What would follow from the change. Nothing is stored."""
    before = game.replay()
    return compare(before, _checked(game, change).replay(before))


async def confirm(access: ArchiveAccess, game: Game, change: Change, reason: str = "") -> Game:
    """Store a change that was previewed on `game`. It is refused if the stored game has changed since."""
    change = replace(change, reason=clean_note(reason.strip()), time=now())
    async with access.writing() as archive:
        stored = archive.game(game.id)
        if change.before == change.after or any(logged.id == change.id for logged in stored.changes):
            return stored
        change = with_known_player(archive, stored, change)
        _checked(game, change)
        archive.games.append(game.id, game.revision, [change])
        return archive.game(game.id)


def _with_dealer(game: Game, index: int, entry: Entry) -> Entry:
    clean_note(entry.note)
    return pinned(game.table, entry, game.replay().position_before(index).dealer_of(entry))


def _checked(game: Game, change: Change) -> Game:
    """The game with the change, which is refused if the result would make no sense."""
    if change.act is Act.ADD and change.index != len(game.entries):
        raise Refusal("game_moved_on")
    if change.act is Act.ADD and game.replay().position.winners:
        raise Refusal("game_over")
    check_seats(game, change)
    changed = game.changed([change])
    _check_whole(changed)
    # An entry made under other rules may be corrected as it is, but a correction brings no new breach.
    old, new = (
        breach(game.table, side) if isinstance(side, Entry) else None
        for side in (change.before, change.after)
    )
    if change.act is Act.CORRECT and new and not old:
        raise new.at(entry=change.index + 1)
    return changed


def _check_whole(game: Game) -> None:
    """Refuse a senseless start or entry, naming its place as the sheet shows it and not as a file has it."""
    try:
        for name, start in zip(game.names.sides, game.table.start, strict=False):
            with refusals_at(paper=name):
                check_start(game.table, start)
        check_entries(game.table, game.entries, as_written=True)
    except Refusal as refusal:
        refusal.place.pop("field", None)
        raise


def counted_figures(table: Table) -> list[str]:
    """The fields of `Tallies` that a game at this table keeps count of, even where no fine follows."""
    rules, mode = table.rules, table.mode
    counted = {
        "tries": table.endgame == "barrel",
        "zeros": rules.zeros != "off",
        "write_offs": mode.has_bids and rules.write_off,
        "falls": OPTIONS["third_fall_resets"].applies(rules, mode),
    }
    return [key for key in Tallies._fields if counted.get(key, True)]


def figures_after(table: Table, position: Position, row: Totals, side: int) -> Start:
    """The side's total and tallies once the row is scored from this position, even if that is after a win."""
    return start_from(play(table, position._replace(winners=()), row).after.standings[side])


def with_figures(table: Table, position: Position, row: Totals, side: int, figures: Start) -> Totals:
    """The row, changed so that it leaves the side with these figures.

    A figure that is typed back to what it was before the row is taken out of it. One that the row already
    had, and that was not typed anew, stays.
    """
    rules = table.rules
    if 0 < rules.barrel_deals <= figures.tries:
        raise Refusal("start_without_try", tries=figures.tries, limit=rules.barrel_deals)
    shown, were = figures_after(table, position, row, side), start_from(position.standings[side])
    if figures.zeros >= FINE_EVERY:
        raise Refusal("zeros_past_fine", zeros=figures.zeros, limit=FINE_EVERY - 1)
    typed = {key: new for key, new, old in zip(Start._fields, figures, shown, strict=True) if new != old}
    given = (row.totals[side] or Tallies())._replace(
        **{key: None if new == getattr(were, key) else new for key, new in typed.items()}
    )
    if not table.is_barrel(figures.total):
        given = given._replace(tries=None)
    totals = list(row.totals)
    totals[side] = None if given == Tallies() else given
    return replace(row, totals=tuple(totals))
