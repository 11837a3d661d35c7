"""Changing the table during a game: the order of the seats, a substitute, and more or fewer players."""

from collections.abc import Sequence
from dataclasses import replace

from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.change import Act, Change, Occupant
from tusen_scorer.game.game import Game, present_order
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id, now
from tusen_scorer.game.typed_text import clean_name, name_key
from tusen_scorer.scoring.checks import check_start
from tusen_scorer.scoring.entries import Reseating, Tallies, Totals
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Start, Table

from .access import ArchiveAccess
from .games import checked_names, start_once, store_new_game
from .lineup import Lineup, start_from


def moved_up(order: Sequence[int], seat: int, mode: Mode) -> tuple[int, ...]:
    """The order after this seat changes places with the one before it, or in pairs with its partner.

    >>> moved_up((0, 1, 2), 2, Mode.THREE), moved_up((0, 1, 2, 3), 3, Mode.PAIRS)
    ((0, 2, 1), (0, 3, 2, 1))
    """
    other = order[order.index(seat) - (mode.sides if mode is Mode.PAIRS else 1)]
    return tuple({seat: other, other: seat}.get(place, place) for place in order)


def reseating(game: Game, order: Sequence[int], dealer: int) -> Change:
    """Propose that from now on the seats go clockwise in this `order`, and that `dealer` deals next."""
    named = None if dealer == game.replay().position.dealer else dealer
    entry = Reseating(order=tuple(order), dealer=named, id=new_id(), time=now())
    return Change(Act.CORRECT, None, entry, len(game.entries))


def substituting(game: Game, seat: int, name: str) -> Change:
    """Propose that the player with this name takes a seat, in this game only."""
    name = clean_name(name)
    if name_key(name) == name_key(game.names[seat]):
        raise Refusal("already_seated", name=game.names[seat])
    change = Change(Act.SEAT, Occupant(seat, game.players[seat]), Occupant(seat, Player("", name)))
    check_seats(game, change)
    return change


def check_seats(game: Game, change: Change) -> None:
    """Refuse a change that would seat a player twice, or put a new order before a deal already played."""
    after = change.after
    if isinstance(after, Occupant):
        for seat, name in enumerate(game.names):
            if seat != after.seat and name_key(name) == name_key(after.player.name):
                raise Refusal("already_seated", name=name)
    is_new_order = change.act is Act.CORRECT and change.before is None and isinstance(after, Reseating)
    if is_new_order and change.index != len(game.entries):
        raise Refusal("game_moved_on")


def with_known_player(archive: Archive, game: Game, change: Change) -> Change:
    """The change with its new occupant as the roster knows them now. Call it inside the write.

    A new name is enrolled, and a player who was renamed or merged since is followed. A change of anything
    but a seat's player comes back as it is.
    """
    if not isinstance(change.after, Occupant):
        return change
    seat, wanted = change.after
    player = archive.roster.by_id().get(wanted.id) or archive.roster.enrol([wanted.name])[0]
    change = replace(change, after=Occupant(seat, player))
    check_seats(game, change)
    return change


def as_it_stands(game: Game) -> Lineup:
    """The game's players as they sit now, with their totals and tallies and the next dealer.

    Once a deal has been played the golden round is turned off, so that it is not played again.
    """
    table, position, names = game.table, game.replay().position, game.names
    starts = dict(
        zip(names, table.by_seat([start_from(standing) for standing in position.standings]), strict=True)
    )
    rules = replace(table.rules, golden_round=False) if position.deals_played else table.rules
    seated = tuple(names[seat] for seat in present_order(game))
    return Lineup(rules, seated, names[position.dealer], table.mode, starts)


def split_start(table: Table) -> tuple[Table, list[Totals]]:
    """The table with a start that is allowed, and a row of totals for any total above the barrel.

    A game cannot start above the barrel, but a running total can stand there.
    """
    over = [table.endgame == "barrel" and table.rules.threshold < start.total for start in table.start]
    if not any(over):
        return table, []
    pairs = list(zip(table.start, over, strict=True))
    start = tuple(side._replace(total=0) if is_over else side for side, is_over in pairs)
    row = Totals(
        totals=tuple(Tallies(side.total) if is_over else None for side, is_over in pairs), time=now()
    )
    return replace(table, start=start), [row]


def check_carried(table: Table, start: Start) -> None:
    """Refuse figures that no running game could have."""
    check_start(replace(table, rules=replace(table.rules, endgame="none")), start)
    if table.is_barrel(start.total):
        check_start(table, start)


async def carry_over(access: ArchiveAccess, game: Game, lineup: Lineup) -> Game:
    """Start a game for `lineup` and set `game` aside, in one write.

    Refused if the standing is no longer as in `game`. Two phones that both ask get one game.
    """
    whole = lineup.table()
    for start in whole.start:
        check_carried(whole, start)
    table, rows = split_start(whole)
    names = checked_names(lineup.names, table)

    def store(archive: Archive) -> Game:
        old = archive.game(game.id)
        if old.replay().position.winners:
            raise Refusal("game_over")
        if as_it_stands(old) != as_it_stands(game):
            raise Refusal("game_moved_on")
        if not old.details.set_aside:
            aside = Change(Act.DETAILS, old.details, old.details._replace(set_aside=True))
            archive.games.append(old.id, old.revision, [aside])
        new = store_new_game(archive, names, table, rows, after=game.id)
        archive.settings.remember(new.id, old.table.rules)
        return new

    return await start_once(access, game.id, store)
