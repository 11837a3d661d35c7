"""Playing at several tables: drawing a round, and starting a game for each of its tables."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.fingerprint import digest
from tusen_scorer.game.change import Details
from tusen_scorer.game.draw import FEWEST_DRAWN, MOST_DRAWN, draw_tables
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import moment, now
from tusen_scorer.game.typed_text import clean_names
from tusen_scorer.scoring.modes import modes_for
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table
from tusen_scorer.stats.summary import Summary

from .access import ArchiveAccess

_MEETING_SECONDS = 20 * 3600
"""After so long a pause the rounds are numbered from 1 again. A night's sleep does not end a tournament."""
_MEMORY_SECONDS = 3 * 24 * 3600
"""Who has met is counted over this long, so that a weekend's rounds all differ."""


class Round(NamedTuple):
    """The round that was drawn last. Its `number` is 0 if there is none, or it is long over."""

    number: int = 0
    games: Sequence[Summary] = ()
    """By table."""
    present: Sequence[Player] = ()

    @property
    def is_unplayed(self) -> bool:
        """Whether no table has begun, so that a new draw takes this round's place."""
        return bool(self.number) and not any(game.entries for game in self.games)

    @property
    def next_number(self) -> int:
        return self.number + (not self.is_unplayed)

    @property
    def sitting_out(self) -> list[Player]:
        seated = {player for game in self.games for player in game.players}
        return [player for player in self.present if player not in seated]


def last_round(access: ArchiveAccess) -> Round:
    archive = access.archive
    if not (drawn := archive.facts.value("setting", "round")):
        return Round()
    games, roster = {game.id: game for game in archive.summaries()}, archive.roster.by_id()
    # The fact may come from another phone, in any shape.
    with suppress(KeyError, TypeError, ValueError):
        tables = [games[game_id] for game_id in drawn["games"] if game_id in games]
        if moment(now()) - max(game.ended_at for game in tables) < _MEETING_SECONDS:
            present = dict.fromkeys(roster[player] for player in drawn["present"] if player in roster)
            return Round(int(drawn["number"]), tables, list(present))
    return Round()


async def draw_round(
    access: ArchiveAccess, present: Sequence[str], rules: Rules, title: Callable[[int, int], str]
) -> None:
    """Draw tables for the names `present`, and store a game for each, with a `title` for its round and table.

    The draw follows from the archive and the names, so two phones that draw at once make the same games.
    """
    names = clean_names(present)
    if not FEWEST_DRAWN <= len(names) <= MOST_DRAWN:
        raise Refusal("draw_count", low=FEWEST_DRAWN, high=MOST_DRAWN, count=len(names))
    async with access.writing() as archive:
        last, started = last_round(access), now()
        for game in last.games if last.is_unplayed else ():
            archive.games.delete(game.id)
        players = {player.id: player for player in archive.roster.enrol(names)}
        before = archive.facts.standing("setting").get("round")
        seed = digest([before and before.id, sorted(players), started[:10], repr(rules)])
        draw, game_ids = draw_tables(sorted(players), _recent_tables(archive), Random(seed)), []
        for number, seated in enumerate(draw.tables, start=1):
            game_ids.append(digest([seed, number, seated]))
            table, details = Table(modes_for(len(seated))[0], rules), title(last.next_number, number)
            seats = tuple(players[player] for player in seated)
            archive.games.write(Game(game_ids[-1], seats, table, Details(details, started=started)))
        drawn = {"number": last.next_number, "games": game_ids, "present": list(players)}
        archive.facts.record("setting", "round", drawn)


def _recent_tables(archive: Archive) -> list[list[str]]:
    since = moment(now()) - _MEMORY_SECONDS
    return [[player.id for player in game.players] for game in archive.summaries() if game.ended_at > since]
