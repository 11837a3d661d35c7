"""A season's story, for the group or for one player: the few facts that are worth a picture each."""

from collections.abc import Sequence
from typing import NamedTuple

from tusen_scorer.game.players import Player

from .careers import Career, HeadToHead, standings
from .evenings import evenings_of
from .records import Feat, Record
from .standings import Placing, RankBy, placings
from .summary import Summary

_FEWEST_MEETINGS = 3
"""Two who have met less often are no rivals."""
_PODIUM = 3


class Rivalry(NamedTuple):
    player: Player
    met: HeadToHead


class Story(NamedTuple):
    """Whatever has nothing behind it is 0, None or empty, and gets no picture."""

    evenings: int
    games: int
    deals: int
    hours: int
    """Whole hours, of the games whose deals have times."""
    placings: list[Placing]
    """The first three places or, in a player's story, that player's line."""
    best_bid: Record | None
    comeback: Record | None
    rivalry: Rivalry | None


def story_of(season: Sequence[Summary], by: RankBy, player_id: str | None = None) -> Story:
    """The story of a season's games, given newest first. A game with no entries was never played."""
    games = [game for game in season if game.entries and _seats(game, player_id)]
    played, everyone = {game.id for game in games}, placings(standings(season), by)
    if player_id is None:
        told_of = everyone
        shown = [placing for placing in everyone if placing.place and placing.place <= _PODIUM]
    else:
        told_of = [placing for placing in everyone if placing.player.id == player_id]
        shown = [placing for placing in told_of if placing.career.finished]
    return Story(
        sum(any(game.id in played for game in evening.games) for evening in evenings_of(season)),
        len(games),
        sum(game.deals for game in games),
        sum(game.seconds for game in games) // 3600,
        shown,
        _best_bid(games, player_id),
        _comeback(games, player_id),
        _closest([placing.career for placing in told_of]),
    )


def _seats(game: Summary, player_id: str | None) -> list[int]:
    return [seat for seat, player in enumerate(game.players) if player_id in (None, player.id)]


def _best_bid(games: Sequence[Summary], player_id: str | None) -> Record | None:
    bids = [
        Record(Feat.HIGHEST_BID, max(game.figures[seat].made), game, [seat])
        for game in reversed(games)
        for seat in _seats(game, player_id)
        if game.figures[seat].made
    ]
    return max(bids, key=lambda record: record.value, default=None)


def _comeback(games: Sequence[Summary], player_id: str | None) -> Record | None:
    comebacks = [
        Record(Feat.BIGGEST_COMEBACK, game.comeback, game, game.winners)
        for game in reversed(games)
        if game.comeback and not set(game.winners).isdisjoint(_seats(game, player_id))
    ]
    return max(comebacks, key=lambda record: record.value, default=None)


def _closest(careers: Sequence[Career]) -> Rivalry | None:
    """The smallest lead for the games played. One is added to each lead, so 9–8 is closer than 2–2."""
    rivalries = [
        Rivalry(career.player, met)
        for career in careers
        for met in career.head_to_head.values()
        if met.games >= _FEWEST_MEETINGS
    ]
    return min(
        rivalries, key=lambda two: (abs(two.met.ahead - two.met.behind) + 1) / two.met.games, default=None
    )
