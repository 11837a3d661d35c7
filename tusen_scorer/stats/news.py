"""What a win meant: the records and the firsts that it set, and what it did to the season's standings."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from tusen_scorer.game.players import Player

from .careers import BID_SIZES, Career, standings
from .records import Record, records_broken
from .search import day_of, find
from .seasons import Contest, Season
from .standings import RankBy, places_of, placings
from .summary import Summary

BIG_BID = BID_SIZES[-1].lowest


class First(StrEnum):
    WIN = auto()
    WIN_OF_SEASON = auto()
    BIG_BID = auto()
    """A bid of `BIG_BID` or more that was made."""


class Move(NamedTuple):
    """A player's place in the season before and after the game. `before` is None for one who had none."""

    player: Player
    before: int | None
    after: int


class News(NamedTuple):
    season: Season
    records: list[Record]
    """The records of all time that the game broke."""
    season_records: list[Record]
    """The season's records that it broke, less those of all time."""
    firsts: list[tuple[First, Player]]
    moves: list[Move]
    """The winners' places, and that of anyone else whom the game put in the lead."""


def news_of(summaries: Sequence[Summary], game_id: str, contest: Contest) -> News | None:
    """What a game meant when it was won, among these games given newest first. Later games play no part.

    None for a game that is not finished, or has no date and so no known place among the others.
    """
    game = next((game for game in summaries if game.id == game_id), None)
    if game is None or not game.winners or not (day := day_of(game)):
        return None
    season, so_far = contest.season_on(day), _until(summaries, game)
    in_season = find(so_far, period=season.period)
    records = records_broken(so_far, game)
    broken = {record.feat for record in records}
    earlier_in_season = standings(in_season[1:])
    return News(
        season,
        records,
        [record for record in records_broken(in_season, game) if record.feat not in broken],
        list(_firsts(game, standings(so_far[1:]), earlier_in_season)),
        _moves(game, earlier_in_season, standings(in_season), contest.seasons_by),
    )


def _until(summaries: Sequence[Summary], game: Summary) -> list[Summary]:
    """The game, and then those before it. One at another table counts if it began later but ended sooner."""
    return [
        game,
        *(
            other
            for other in summaries
            if other.id != game.id and (other.ended_at, other.age) < (game.ended_at, game.age)
        ),
    ]


def _firsts(
    game: Summary, ever: Sequence[Career], in_season: Sequence[Career]
) -> Iterator[tuple[First, Player]]:
    winners = {career.player.id for career in ever if career.wins}
    winners_in_season = {career.player.id for career in in_season if career.wins}
    big_bidders = {career.player.id for career in ever if (career.best_bid or 0) >= BIG_BID}
    for seat, player in enumerate(game.players):
        if seat in game.winners and player.id not in winners_in_season:
            yield First.WIN_OF_SEASON if player.id in winners else First.WIN, player
        if max(game.figures[seat].made, default=0) >= BIG_BID and player.id not in big_bidders:
            yield First.BIG_BID, player


def _moves(game: Summary, before: Sequence[Career], after: Sequence[Career], by: RankBy) -> list[Move]:
    was, winners = places_of(placings(before, by)), {game.players[seat].id for seat in game.winners}
    return [
        Move(career.player, was.get(career.player.id), place)
        for place, career in placings(after, by)
        if place and (career.player.id in winners or place == 1 != was.get(career.player.id))
    ]
