"""Each player's and partnership's figures over many games, with the rating."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, starmap
from typing import NamedTuple

from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.modes import Mode

from .figures import Figures
from .summary import Summary

FIRST_RATING = 1000
STAKE = 32
"""The most that one game can move a rating."""
_SCALE = 400


class BidRange(NamedTuple):
    """The bids from `lowest` to `highest`, which is None for the largest size."""

    lowest: int
    highest: int | None

    @property
    def name(self) -> str:
        if self.highest is None:
            return f"{self.lowest}+"
        return str(self.lowest) if self.lowest == self.highest else f"{self.lowest}–{self.highest}"

    def count_in(self, bids: Iterable[int]) -> int:
        return sum(_size_of(bid) is self for bid in bids)


BID_SIZES = tuple(starmap(BidRange, [(100, 100), (105, 120), (125, 150), (155, 195), (200, None)]))


def result_against(summary: Summary, seat: int, other: int) -> float:
    """1 for finishing ahead of the other seat, 0 for behind, a half for level. A winner is ahead of all."""
    mine = seat in summary.winners, summary.totals[seat]
    theirs = other in summary.winners, summary.totals[other]
    return 0.5 if mine == theirs else float(mine > theirs)


def ratings_after(summary: Summary, before: Sequence[float]) -> list[float]:
    """The ratings by seat after a finished game. What one side gains, the others lose.

    A pair plays as the mean of its partners' ratings, and both move by the same amount.
    """
    sides, after = Mode(summary.mode).sides, list(before)
    partners = len(before) // sides
    strength = [sum(before[side::sides]) / partners for side in range(sides)]
    for side, other in combinations(range(sides), 2):
        expected = 1 / (1 + 10 ** ((strength[other] - strength[side]) / _SCALE))
        moved = STAKE / (sides - 1) * (result_against(summary, side, other) - expected)
        for first in range(0, len(before), sides):
            after[first + side] += moved
            after[first + other] -= moved
    return after


class BidSize(NamedTuple):
    """How a player's bids of one size went, and in how many games."""

    lowest: int
    highest: int | None
    bids: int
    made: int
    games: int

    @property
    def range(self) -> BidRange:
        return _size_of(self.lowest)


@dataclass(slots=True)
class HeadToHead:
    """The finished games that a player played against `other`. Those as partners are left out."""

    other: Player
    games: int = 0
    wins: int = 0
    other_wins: int = 0
    ahead: int = 0
    behind: int = 0


@dataclass(slots=True)
class Career:
    """One player over some games. Figures about wins rest on `finished`, and the rest on `dealt_games`."""

    player: Player
    games: int = 0
    finished: int = 0
    wins: int = 0
    streak: int = 0
    """The present run of wins or, below zero, of losses."""
    longest_wins: int = 0
    longest_losses: int = 0
    ratings: list[float] = field(default_factory=lambda: [float(FIRST_RATING)])
    """The rating at first, and after each finished game."""
    head_to_head: dict[str, HeadToHead] = field(default_factory=dict)
    """By the other player's id."""
    bidding_games: int = 0
    """The `dealt_games` in a mode that has bids. The bids, write-offs and barrels rest on them."""
    defending_games: int = 0
    """The games with a played deal as a defender."""
    marriages: int = 0
    defended: int = 0
    defender_points: int = 0
    barrels: int = 0
    barrels_won: int = 0
    falls: int = 0
    zeros: int = 0
    write_offs: int = 0
    fines: int = 0
    made: Counter[int] = field(default_factory=Counter)
    """How often each bid was made."""
    failed: Counter[int] = field(default_factory=Counter)
    games_by_bid_size: Counter[BidRange] = field(default_factory=Counter)
    points: int = 0
    """The sum of the final totals in finished games."""
    totals_only_games: int = 0
    """The games that are only a result or running totals. No figure about deals rests on them."""
    played: int = 0
    """Played deals, counted or as said. The zeros rest on them."""
    counted: int = 0
    """Played deals with card points and marriages. The marriages rest on them."""

    @property
    def dealt_games(self) -> int:
        """The games that are written down deal by deal."""
        return self.games - self.totals_only_games

    @property
    def losses(self) -> int:
        return self.finished - self.wins

    @property
    def rating(self) -> int | None:
        return round(self.ratings[-1]) if self.finished else None

    @property
    def bids(self) -> int:
        return self.made.total() + self.failed.total()

    @property
    def bids_made(self) -> int:
        return self.made.total()

    @property
    def mean_bid(self) -> float | None:
        return sum((self.made + self.failed).elements()) / self.bids if self.bids else None

    @property
    def best_bid(self) -> int | None:
        """The highest bid that was made."""
        return max(self.made, default=None)

    @property
    def points_as_defender(self) -> float | None:
        return self.defender_points / self.defended if self.defended else None

    @property
    def bid_sizes(self) -> list[BidSize]:
        played, made = [*(self.made + self.failed).elements()], [*self.made.elements()]
        return [
            BidSize(*size, size.count_in(played), size.count_in(made), self.games_by_bid_size[size])
            for size in BID_SIZES
        ]


def standings(summaries: Sequence[Summary]) -> list[Career]:
    """Everyone who sat in these games, given newest first. The best rated come first, the unrated last."""
    careers: dict[str, Career] = {}
    for summary in reversed(summaries):
        seated = [
            careers.get(player.id) or careers.setdefault(player.id, Career(player))
            for player in summary.players
        ]
        mode, totals_only = Mode(summary.mode), summary.totals_only
        has_bids, sides = mode.has_bids, mode.sides
        for career, figures in zip(seated, summary.figures, strict=True):
            career.games += 1
            if totals_only:
                career.totals_only_games += 1
            else:
                _add_deals(career, figures, has_bids)
        if summary.winners:
            ratings = ratings_after(summary, [career.ratings[-1] for career in seated])
            for seat, career in enumerate(seated):
                career.ratings.append(ratings[seat])
                _add_result(career, summary, seat, sides)
    return sorted(
        careers.values(),
        key=lambda career: (not career.finished, -career.ratings[-1], name_key(career.player.name)),
    )


@cache
def _size_of(bid: int) -> BidRange:
    return next(size for size in BID_SIZES if size.highest is None or bid <= size.highest)


def _add_deals(career: Career, figures: Figures, has_bids: bool) -> None:
    career.bidding_games += has_bids
    career.defending_games += figures.defended > 0
    for bid in figures.made:
        career.made[bid] += 1
    for bid in figures.failed:
        career.failed[bid] += 1
    for size in set(map(_size_of, figures.made + figures.failed)):
        career.games_by_bid_size[size] += 1
    career.played += figures.played
    career.counted += figures.counted
    career.marriages += figures.marriages
    career.defended += figures.defended
    career.defender_points += figures.defender_points
    career.barrels += figures.barrels
    career.barrels_won += figures.barrels_won
    career.falls += figures.falls
    career.zeros += figures.zeros
    career.write_offs += figures.write_offs
    career.fines += figures.fines


def _add_result(career: Career, summary: Summary, seat: int, sides: int) -> None:
    won = seat in summary.winners
    career.finished += 1
    career.wins += won
    career.points += summary.totals[seat]
    career.streak = max(career.streak, 0) + 1 if won else min(career.streak, 0) - 1
    career.longest_wins = max(career.longest_wins, career.streak)
    career.longest_losses = max(career.longest_losses, -career.streak)
    for other, player in enumerate(summary.players):
        if other % sides != seat % sides:
            if (met := career.head_to_head.get(player.id)) is None:
                met = career.head_to_head[player.id] = HeadToHead(player)
            result = result_against(summary, seat, other)
            met.games += 1
            met.wins += won
            met.other_wins += other in summary.winners
            met.ahead += result == 1
            met.behind += result == 0


@dataclass(slots=True)
class Partnership:
    """The finished games that two players played as a pair, in whichever seats."""

    players: tuple[Player, ...]
    """In the order of their names."""
    games: int = 0
    wins: int = 0
    points: int = 0
    """The sum of the pair's final totals."""
    bids: int = 0
    """Deals played with either of them as declarer."""
    bids_made: int = 0

    @property
    def name(self) -> str:
        return " & ".join(player.name for player in self.players)


def partnerships(summaries: Iterable[Summary]) -> list[Partnership]:
    """Every pair that finished one of these games, by wins and then points."""
    pairs: dict[frozenset[str], Partnership] = {}
    for game in summaries:
        if game.mode != Mode.PAIRS or not game.winners:
            continue
        for side in range(sides := Mode.PAIRS.sides):
            players = game.players[side::sides]
            if (pair := pairs.get(ids := frozenset(player.id for player in players))) is None:
                pair = pairs[ids] = Partnership(tuple(sorted(players, key=lambda one: name_key(one.name))))
            pair.games += 1
            pair.wins += side in game.winners
            pair.points += game.totals[side]
            for figures in game.figures[side::sides]:
                pair.bids += len(figures.made) + len(figures.failed)
                pair.bids_made += len(figures.made)
    return sorted(pairs.values(), key=lambda pair: (-pair.wins, -pair.points, name_key(pair.name)))
