"""Going on with more or fewer players: a new game starts from the totals and tallies of the old one."""

from dataclasses import replace

from tusen_scorer.archive.archive import Archive
from tusen_scorer.records.change import Act, Change
from tusen_scorer.records.game import Game
from tusen_scorer.records.stamps import now
from tusen_scorer.scoring.checks import check_start
from tusen_scorer.scoring.entries import Tallies, Totals
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Start, Table

from .access import ArchiveAccess
from .games import checked_names, start_once, store_new_game
from .lineup import Lineup, start_from
from .seats import present_order


def as_it_stands(game: Game) -> Lineup:
    """The game's players as they sit now, with their totals and tallies and the next dealer.

    Once a deal has been played the golden round is turned off, so that it is not played again.
    """
    table, position, names = game.table, game.replay().position, game.names
    starts = dict(zip(names, table.by_seat([start_from(each) for each in position.standings]), strict=True))
    rules = replace(table.rules, golden_round=False) if position.deals_played else table.rules
    seated = tuple(names[seat] for seat in present_order(game))
    return Lineup(rules, seated, names[position.dealer], table.mode, starts)


def split_start(table: Table) -> tuple[Table, list[Totals]]:
    """The table with a start that is allowed, and a row of totals for any total above the barrel.

    A game cannot start above the barrel, but a running total can stand there.
    """
    over = [table.endgame == "barrel" and table.rules.threshold < each.total for each in table.start]
    if not any(over):
        return table, []
    pairs = list(zip(table.start, over, strict=True))
    start = tuple(each._replace(total=0) if is_over else each for each, is_over in pairs)
    row = Totals(
        totals=tuple(Tallies(each.total) if is_over else None for each, is_over in pairs), time=now()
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
        new = store_new_game(archive, names, table, rows)
        archive.settings.remember(new.id, old.table.rules)
        return new

    return await start_once(access, game.id, store)
