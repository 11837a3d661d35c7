"""The next game of an evening: who is present, and whose turn it is to play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tusen_scorer.archive.archive import Archive
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import clean_names
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.evenings import Evening, evening_of
from tusen_scorer.stats.summary import Summary

from .access import ArchiveAccess
from .games import checked_names, same_table, start_once, store_new_game
from .lineup import Lineup

MOST_PRESENT = 12


def evening_around(access: ArchiveAccess, game_id: str) -> Evening | None:
    """The game's evening. None for a watcher, who may read only the one game, and for a deleted game."""
    return evening_of(access.archive.summaries(), game_id) if access.watching is None else None


def games_so_far(access: ArchiveAccess, game: Game) -> list[Summary]:
    """The games that this game's table has played this evening, newest first.

    A game was at this table if it has one of the table's players, or of those noted as present, and was not
    played at the same time as one of the table's games that has none of its players.
    """
    evening = evening_around(access, game.id)
    if evening is None:
        return []
    ours = [summary for summary in evening.games if summary.id == game.id]
    company = set(ours[0].players)
    if not company.isdisjoint(noted := _noted_present(access, evening)):
        company.update(noted)
    for summary in evening.games:
        is_linked = summary.id != game.id and not company.isdisjoint(summary.players)
        if is_linked and not any(_were_side_by_side(summary, other) for other in ours):
            ours.append(summary)
            company.update(summary.players)
    return [summary for summary in evening.games if summary in ours]


def everyone_present(access: ArchiveAccess, game: Game) -> tuple[str, ...]:
    """The names of this game's players and of the others at its table this evening, up to a dozen.

    The list given to `start_next_game` replaces the players of the games before it, so that someone who
    has yet to play is kept, and someone who has gone home is not. Nor is someone whose latest game was at
    another table.
    """
    evening, players = evening_around(access, game.id), list(game.players)
    if evening:
        ours, noted_at = games_so_far(access, game), access.archive.settings.read().present_at
        latest = {player: summary for summary in reversed(evening.games) for player in summary.players}
        others: list[Player] = []
        for summary in ours:
            others += summary.players
            if summary.id == noted_at:
                others += _noted_present(access, evening)
                break
        players += [player for player in others if player not in latest or latest[player] in ours]
    return tuple(dict.fromkeys(player.name for player in players))[:MOST_PRESENT]


def _noted_present(access: ArchiveAccess, evening: Evening) -> list[Player]:
    """Those who were present when this device last started a next game, if that was on this evening."""
    stored, roster = access.archive.settings.read(), access.archive.roster.by_id()
    if all(summary.id != stored.present_at for summary in evening.games):
        return []
    return [roster[player_id] for player_id in stored.present if player_id in roster]


def _were_side_by_side(one: Summary, other: Summary) -> bool:
    """Whether two games were played at the same time by different people, and so at two tables."""
    at_once = one.started_at < other.ended_at and other.started_at < one.ended_at
    return at_once and set(one.players).isdisjoint(other.players)


def with_present(present: Sequence[str], name: str) -> tuple[str, ...]:
    """The list with one more name. Refused if the name is there already, or the list is full."""
    names = clean_names([*present, name])
    if len(names) > MOST_PRESENT:
        raise Refusal("too_many_present", limit=MOST_PRESENT)
    return names


def proposed_lineup(game: Game, games: Sequence[Summary], present: Sequence[str]) -> Lineup:
    """The seats for the game after `game`, from those `present`. `games` are its table's, newest first.

    Those who have waited longest come in, for those who have played the most games in a row. Among equals
    the winner stays, and then the higher total. Whoever stays keeps their seat.
    """
    same, position = same_table(game), game.replay().position
    others = [other.names for other in games if other.id != game.id and other.state == "finished"]
    tables = [game.names, *others]
    results = {
        name: (side in position.winners, position.totals[side])
        for name, side in zip(game.names, map(game.table.side_of, game.table.seats), strict=True)
    }

    def claim(name: str) -> tuple[int, int, tuple[bool, int]]:
        waited = len(list(takewhile(lambda names: name not in names, tables)))
        in_a_row = len(list(takewhile(lambda names: name in names, tables)))
        return waited, -in_a_row, results.get(name, (False, 0))

    playing = sorted(present, key=claim, reverse=True)[: len(same.names)]
    coming = (name for name in playing if name not in same.names)
    seats = {name: name if name in playing else next(coming, "") for name in same.names}
    return replace(same, names=tuple(filter(None, seats.values())), dealer=seats[same.dealer])


async def start_next_game(access: ArchiveAccess, game: Game, lineup: Lineup, present: Sequence[str]) -> Game:
    """Start the game after `game`, and remember who is `present`. Two phones that both ask get one game."""
    table = lineup.table()
    names, present = checked_names(lineup.names, table), clean_names(present)

    def store(archive: Archive) -> Game:
        new = store_new_game(archive, names, table, after=game.id)
        ids = tuple(player.id for player in archive.roster.enrol(present))
        # A settings file from a newer app is left alone, and then does not name the new game.
        if (stored := archive.settings.read()).current_game == new.id:
            archive.settings.write(replace(stored, present=ids, present_at=new.id))
        return new

    return await start_once(access, game.id, store)
