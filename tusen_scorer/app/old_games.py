"""Typing in games that were played long ago, from their totals alone."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.stamps import moment, new_id, past_day
from tusen_scorer.game.typed_text import clean_names
from tusen_scorer.scoring.checks import check_entries
from tusen_scorer.scoring.entries import Totals
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Table

from .access import ArchiveAccess
from .importing.doubles import count_once, undo_joins
from .importing.same_game import Memory
from .play import save_entry, undo


async def add_old_game(
    access: ArchiveAccess, day: str, names: Sequence[str], table: Table, first_row: Totals
) -> Game:
    """Store a game with its first row, which may be its final totals. It follows that day's other games.

    If the archive has that game already, from a file or another phone or deal by deal, it is counted once.
    """
    names, day = clean_names(names), past_day(day)
    if len(names) != table.mode.seats:
        raise Refusal("mode_seats", mode=table.mode.value, seats=table.mode.seats, count=len(names))
    check_entries(table, [first_row])
    async with access.writing() as archive:
        game = Game(new_id(), archive.roster.enrol(names), table, Details(started=day))
        game = game.with_entries([replace(first_row, time=_next_time(archive, day))], archive.device)
        archive.games.write(game)
        count_once(archive, game.id)
    return game


async def add_row(access: ArchiveAccess, game: Game, row: Totals) -> Game:
    """Store one more row of an old game."""
    async with access.writing() as archive:
        game = await save_entry(access, game.id, replace(row, time=game.entries[0].time), game.revision)
        count_once(archive, game.id)
    return game


async def take_back_row(access: ArchiveAccess, game: Game) -> Game | None:
    """Undo an old game's last row. With its only row the game goes too, and the result is None."""
    async with access.writing() as archive:
        undo_joins(archive, game.id)
        if len(game.entries) > 1:
            return await undo(access, game.id, game.entries[-1].id)
        if archive.game(game.id).revision != game.revision:
            raise Refusal("game_moved_on")
        archive.games.delete(game.id)
        if not archive.group_id:
            archive.remove_for_good(game.id)
    return None


def was_there_already(access: ArchiveAccess, game: Game) -> bool:
    """Whether the archive had the typed game in another form, and so counts the two as one."""
    return len(Memory.of(access.archive).copies(game.id)) > 1


def has_twin(access: ArchiveAccess, game: Game) -> bool:
    """Whether another game in the list has the same day, players and totals."""
    result = set(zip(game.players, game.table.by_seat(game.replay().position.totals), strict=True))
    return any(
        other.id != game.id
        and other.day == game.details.started
        and set(zip(other.players, other.totals, strict=True)) == result
        for other in access.archive.summaries()
    )


def _next_time(archive: Archive, day: str) -> str:
    """Games that start together are ordered by their first entries, so each is timed after the last."""
    start = moment(day)
    taken = [game.first_entry_at - start for game in archive.summaries() if game.started_at == start]
    seconds = int(max([0, *taken])) + 1
    return (datetime.fromisoformat(day) + timedelta(seconds=seconds)).isoformat()
