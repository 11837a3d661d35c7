"""Starting, finding, describing and deleting games."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.fields import a_time
from tusen_scorer.formats.fingerprint import digest
from tusen_scorer.formats.game_file import check_starts
from tusen_scorer.game.change import Act, Change, Details
from tusen_scorer.game.game import Game, present_order
from tusen_scorer.game.players import Names
from tusen_scorer.game.stamps import check_not_future, moment, new_id, now
from tusen_scorer.game.typed_text import clean_names, clean_note, clean_title, name_key
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Table
from tusen_scorer.stats.summary import Summary, last_sitting

from .access import ArchiveAccess
from .lineup import Lineup

_SOON_AFTER = 20 * 60
"""In seconds: less than a game takes."""
_SMALL_HOURS = timedelta(hours=5)


async def start_game(access: ArchiveAccess, names: Sequence[str], table: Table, after: str = "") -> Game:
    """Store a new game, and make it the one that the app opens on.

    `after` is the id of the game that the table goes on from. If it has already gone on to a game that is
    still running, perhaps on another phone, that game is given and no other is made.
    """
    names = checked_names(names, table)
    return await start_once(access, after, lambda archive: store_new_game(archive, names, table, after=after))


def checked_names(names: Sequence[str], table: Table) -> tuple[str, ...]:
    """The names, trimmed. Refused unless they fill the table's seats and its start is allowed."""
    names = clean_names(names)
    if len(names) != table.mode.seats:
        raise Refusal("mode_seats", mode=table.mode.value, seats=table.mode.seats, count=len(names))
    check_starts(table, Names(names, table.mode).sides)
    return names


async def start_once(access: ArchiveAccess, after: str, store: Callable[[Archive], Game]) -> Game:
    """Call `store` in a write and note its game as the next `after` this one, unless there is one already."""
    next_games, game = access.shared.next_games, None
    try:
        async with access.writing() as archive:
            if begun := following_game(access, after):
                return begun
            game = store(archive)
            if after:
                next_games[after] = game.id
    except Refusal:
        if game and next_games.get(after) == game.id:
            del next_games[after]
        raise
    return game


def store_new_game(
    archive: Archive, names: Sequence[str], table: Table, entries: Sequence[Entry] = (), after: str = ""
) -> Game:
    """Write a game for checked names, and remember it and its rules. Call it inside a write.

    `after` is the id of the game that the table goes on from. If the same next game is running, it is given.
    """
    if not any(map(any, table.start)):
        table = replace(table, start=())
    game_id = _next_id(archive, after, names, table) if after and archive.games.has(after) else new_id()
    if archive.games.has(game_id):
        game = archive.game(game_id)
    else:
        game = Game(game_id, archive.roster.enrol(names), table, Details(started=now())).with_entries(entries)
        archive.games.write(game)
    archive.settings.remember(game.id, table.rules)
    return game


def _next_id(archive: Archive, after: str, names: Sequence[str], table: Table) -> str:
    """The id of the game after another, the same on every phone that starts it with that table at that time.

    A phone that has missed a game, and goes on from the one before, does so later and gets another id.
    """
    before, started = archive.game(after), moment(now())
    seats = {name_key(name): seat for seat, name in enumerate(before.names)}
    people = [seats.get(name_key(name), name_key(name)) for name in names]
    is_late = started - last_sitting(before)[1] > _SOON_AFTER
    when = is_late and (datetime.fromisoformat(now()) - _SMALL_HOURS).date().isoformat()
    setup = [after, when, people, table.mode, table.rules.stored_values(), table.first_dealer, table.start]
    ids = (digest([*setup, number])[:16] for number in count())
    deleted = {summary.id for summary in archive.deleted()}
    return next(
        game_id
        for game_id in ids
        if game_id not in deleted and (archive.games.is_free(game_id) or _is_running(archive, game_id))
    )


def _is_running(archive: Archive, game_id: str) -> bool:
    with suppress(Refusal):
        return archive.game(game_id).is_running()
    return False


def following_game(access: ArchiveAccess, game_id: str) -> Game | None:
    """The game that this one's table went on to since the app started, if it is still running."""
    return _if_running(access, access.shared.next_games.get(game_id, ""))


def same_table(game: Game) -> Lineup:
    """A game's players as they sit now, with its rules, and the first deal one seat further on."""
    table, order = game.table, present_order(game)
    dealer = game.names[table.left_of(table.first_dealer, order)]
    return Lineup(table.rules, tuple(game.names[seat] for seat in order), dealer, table.mode)


def last_table_of(access: ArchiveAccess, names: Collection[str]) -> Table | None:
    """The table of the last game that exactly these players had together, in any seats.

    A game known only by its totals is passed over, since nobody chose its rules.
    """
    group = set(names)
    for summary in summaries(access):
        if set(summary.names) == group and not summary.totals_only:
            return access.game(summary.id).table
    return None


def summaries(archive: ArchiveAccess) -> list[Summary]:
    """Every game, newest first."""
    return archive.archive.summaries()


def deleted_games(access: ArchiveAccess) -> list[Summary]:
    return access.archive.deleted()


def troubles(access: ArchiveAccess) -> list[Refusal]:
    """The files that could not be opened. It is complete only after the games have been listed."""
    return access.archive.troubles()


def running_game(access: ArchiveAccess) -> Game | None:
    """The game last played, if it is still running."""
    with suppress(Refusal):
        return _if_running(access, access.archive.settings.read().current_game)
    return None


def _if_running(access: ArchiveAccess, game_id: str) -> Game | None:
    archive = access.archive
    with suppress(Refusal):
        if game_id and (game := archive.game(game_id)).is_running(access.shared.replay(game)):
            return game
    return None


async def describe(access: ArchiveAccess, game_id: str, **details: str | bool) -> Game:
    """Change any of a game's `Details`: name it, date it, note something or set it aside.

    A new date in the future is refused.
    """
    async with access.writing() as archive:
        game = archive.game(game_id)
        new = game.details._replace(**details)  # type: ignore[arg-type]
        started = new.started and a_time(new.started)
        if started and started != game.details.started:
            check_not_future(started)
        new = Details(clean_title(new.title.strip()), clean_note(new.note.strip()), started, new.set_aside)
        if new != game.details:
            archive.games.append(game_id, game.revision, [Change(Act.DETAILS, game.details, new)])
        return archive.game(game_id)


async def delete_game(access: ArchiveAccess, game_id: str) -> None:
    async with access.writing() as archive:
        archive.games.delete(game_id)


async def restore_game(access: ArchiveAccess, game_id: str) -> None:
    from .importing.doubles import restore_as_another  # Slow to load, and a start does not need it.

    async with access.writing() as archive:
        restore_as_another(archive, game_id)
