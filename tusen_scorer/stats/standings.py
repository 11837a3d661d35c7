"""The standings: everyone in order, by share of wins, rating, wins or points."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple, assert_never

from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import name_key

from .careers import Career


class RankBy(StrEnum):
    SHARE = auto()
    RATING = auto()
    WINS = auto()
    POINTS = auto()

    def figure(self, career: Career) -> float:
        """The figure that a player with a finished game is ranked by. More is better."""
        return self.order(career)[0]

    def order(self, career: Career) -> tuple[float, ...]:
        """That figure, followed by those that part players who are level on it."""
        match self:
            case RankBy.SHARE:
                return career.wins / career.finished, career.wins, career.points / career.finished
            case RankBy.RATING:
                return (career.ratings[-1],)
            case RankBy.WINS:
                return career.wins, career.points
            case RankBy.POINTS:
                return career.points, career.wins
            case _:
                assert_never(self)

    def fewest_games(self, careers: Iterable[Career]) -> int:
        """How many finished games it takes to get a place.

        One lucky game can give the best share or rating, so those need a third as many games as the
        busiest player has. Wins and points have to be collected, and need only one.
        """
        busiest = max((career.finished for career in careers), default=0)
        return max(1, -(-busiest // 3)) if self in (RankBy.SHARE, RankBy.RATING) else 1


class Placing(NamedTuple):
    """One line of the standings."""

    place: int | None
    """Players who are level share a place. It is None below the line, where there are too few games."""
    career: Career

    @property
    def player(self) -> Player:
        return self.career.player


def placings(careers: Iterable[Career], by: RankBy) -> list[Placing]:
    """Rank the players. Those below the line follow in the same order, and then any with no finished game."""
    by_name = sorted(careers, key=lambda career: name_key(career.player.name))
    ranked = sorted((career for career in by_name if career.finished), key=by.order, reverse=True)
    fewest = by.fewest_games(ranked)
    above = [career for career in ranked if career.finished >= fewest]
    below = [career for career in ranked if career.finished < fewest]
    waiting = [career for career in by_name if not career.finished]
    places: dict[tuple[float, ...], int] = {}
    return [
        *(Placing(places.setdefault(by.order(career), at), career) for at, career in enumerate(above, 1)),
        *(Placing(None, career) for career in below + waiting),
    ]


def places_of(standings: Iterable[Placing]) -> dict[str, int]:
    """The place of each player who has one, by the player's id."""
    return {placing.player.id: placing.place for placing in standings if placing.place}
