"""The records of a period, such as the highest bid made, and who set each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from tusen_scorer.game.players import Player

from .evenings import evenings_of
from .summary import Summary


class Feat(StrEnum):
    """What a record is for."""

    WINS_IN_A_ROW = auto()
    WINS_IN_AN_EVENING = auto()
    HIGHEST_BID = auto()
    QUICKEST_WIN = auto()
    WIDEST_WIN = auto()
    BIGGEST_COMEBACK = auto()
    LONGEST_GAME = auto()
    LOWEST_TOTAL = auto()


_LESS_IS_MORE = (Feat.QUICKEST_WIN, Feat.LOWEST_TOTAL)


class Record(NamedTuple):
    feat: Feat
    value: int
    game: Summary
    """The game in which it was set."""
    seats: Sequence[int]
    """Who set it."""

    @property
    def holders(self) -> list[Player]:
        return [self.game.players[seat] for seat in self.seats]


_Attempt = tuple[Feat, int, Summary, Sequence[int]]


def records_of(summaries: Sequence[Summary]) -> list[Record]:
    """The records that stand after these games, given newest first."""
    standing = {record.feat: record for record in _all_records(summaries)}
    return [standing[feat] for feat in Feat if feat in standing]


def records_broken(summaries: Sequence[Summary], game: Summary) -> list[Record]:
    """The records that one of these games took from an earlier one.

    The first of a kind breaks nothing, except that two wins beat the single ones before them.
    """
    held = {Feat.WINS_IN_A_ROW, Feat.WINS_IN_AN_EVENING}
    broken = []
    for record in _all_records(summaries):
        if record.game.id == game.id and record.feat in held:
            broken.append(record)
        held.add(record.feat)
    return sorted(broken, key=lambda record: list(Feat).index(record.feat))


def _all_records(summaries: Sequence[Summary]) -> Iterator[Record]:
    """Each record in turn as it was set. One that is only equalled stays where it was."""
    best: dict[Feat, int] = {}
    for attempt in _attempts(summaries):
        feat, value = attempt[:2]
        if feat not in best or (value < best[feat] if feat in _LESS_IS_MORE else value > best[feat]):
            best[feat] = value
            yield Record(*attempt)


def _attempts(summaries: Sequence[Summary]) -> Iterator[_Attempt]:
    streaks = Counter[str]()
    for game in reversed(summaries):
        bids = [max(figures.made, default=0) for figures in game.figures]
        if highest := max(bids):
            yield Feat.HIGHEST_BID, highest, game, _seats_with(bids, highest)
        if game.winners:
            yield from _in_finished(game)
            for seat, player in enumerate(game.players):
                streaks[player.id] = streaks[player.id] + 1 if seat in game.winners else 0
            yield from _most_wins(Feat.WINS_IN_A_ROW, game, streaks)
    for evening in reversed(evenings_of(summaries)):
        wins = Counter[str]()
        for game in reversed(evening.games) if len(evening.games) > 1 else ():
            for seat in game.winners:
                wins[game.players[seat].id] += 1
            yield from _most_wins(Feat.WINS_IN_AN_EVENING, game, wins)


def _in_finished(game: Summary) -> Iterator[_Attempt]:
    yield Feat.LOWEST_TOTAL, (lowest := min(game.totals)), game, _seats_with(game.totals, lowest)
    others = [total for seat, total in enumerate(game.totals) if seat not in game.winners]
    if others and (margin := game.totals[game.winners[0]] - max(others)) > 0:
        yield Feat.WIDEST_WIN, margin, game, game.winners
    if game.comeback:
        yield Feat.BIGGEST_COMEBACK, game.comeback, game, game.winners
    if game.deals and not game.totals_rows and not game.from_paper:
        yield Feat.QUICKEST_WIN, game.deals, game, game.winners
        yield Feat.LONGEST_GAME, game.deals, game, game.winners


def _most_wins(feat: Feat, game: Summary, wins: Counter[str]) -> Iterator[_Attempt]:
    """The winners of this game who now have the most `wins`. A single win is no record."""
    counts = [wins[player.id] * (seat in game.winners) for seat, player in enumerate(game.players)]
    if (most := max(counts)) > 1:
        yield feat, most, game, _seats_with(counts, most)


def _seats_with(figures: Sequence[int], wanted: int) -> list[int]:
    return [seat for seat, figure in enumerate(figures) if figure == wanted]
