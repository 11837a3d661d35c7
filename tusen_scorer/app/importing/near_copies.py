"""Finding the stored game that a sheet nearly equals, and correcting that game by the sheet."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime
from difflib import SequenceMatcher
from pathlib import PurePath

from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.fingerprint import essence, once_stood_as
from tusen_scorer.formats.reading import Reading
from tusen_scorer.game.change import Act, Change
from tusen_scorer.game.game import Game
from tusen_scorer.game.import_plan import NearCopy, Outcome, Place, PlannedFile, PlannedGame
from tusen_scorer.game.players import Player
from tusen_scorer.game.stamps import new_id
from tusen_scorer.game.typed_text import LONGEST_TITLE
from tusen_scorer.scoring.entries import Entry, Totals
from tusen_scorer.stats.summary import Summary

from .placing import Placement

_SHARE_IN_COMMON = 0.75
_FEWEST_IN_COMMON = 2


class NearCopies:
    """The near copies of one import. `accepted` has the stored id that the user lets each game correct."""

    def __init__(self, archive: Archive, accepted: Mapping[Place, str]) -> None:
        self._archive = archive
        self._accepted = accepted
        self._found: dict[Place, list[NearCopy]] = {}
        self._stored: dict[tuple[date, tuple[str, ...]], list[Summary]] = defaultdict(list)
        for summary in archive.summaries():
            if summary.details.started:
                self._stored[_key(summary.details.started, summary.players)].append(summary)

    def considered(self, reading: Reading, place: Place, placement: Placement) -> Placement:
        """The placement as it was, unless the game is a near copy that is taken as a correction."""
        unmatched = placement.outcome in (Outcome.ADDED, Outcome.OTHER_VERSION)
        if reading.logged or not unmatched or not reading.game.details.started:
            return placement
        game = placement.incoming
        for stored in self._like(game):
            changes = _corrections(stored, game, _as_reason(place.file))
            if changes and once_stood_as(stored, game):
                return Placement(Outcome.ALREADY_THERE, stored, game)
            near = NearCopy(stored.id, stored.replay().position.totals, len(changes))
            if self._accepted.get(place) == stored.id:
                self._found[place] = [near]
                outcome = Outcome.CORRECTED if changes else Outcome.ALREADY_THERE
                return Placement(outcome, stored.changed(changes), game)
            self._found.setdefault(place, []).append(near)
        return placement

    def offered(self, files: Sequence[PlannedFile]) -> tuple[PlannedFile, ...]:
        """The files with each game's `near_copy`. Each stored game goes to at most one of them."""
        taken = {game.id for file in files for game in file.games}

        def with_offer(game: PlannedGame) -> PlannedGame:
            for near in self._found.get(game.place, ()):
                if near.id == game.id or near.id not in taken:
                    taken.add(near.id)
                    return game._replace(near_copy=near)
            return game

        return tuple(file._replace(games=tuple(map(with_offer, file.games))) for file in files)

    def _like(self, game: Game) -> Iterator[Game]:
        """The stored games with this game's day, players, mode and start, and nearly its entries."""
        is_result = len(game.entries) == 1 and isinstance(game.entries[0], Totals)
        for summary in self._stored.get(_key(game.details.started, game.players), ()):
            if summary.mode != game.table.mode or (is_result and not _is_near_result(summary, game)):
                continue
            stored = self._archive.game(summary.id)
            if stored.table.start == game.table.start and (is_result or _is_near(stored, game)):
                yield stored


def _corrections(stored: Game, game: Game, reason: str) -> list[Change]:
    """The changes that give `stored` the entries of `game`. Entries that agree are left alone."""
    changes: list[Change] = []
    # From the end, so that no change moves the entries of those that follow it in the log.
    for kind, start, end, new_start, new_end in reversed(_matcher(stored, game).get_opcodes()):
        if kind != "equal":
            changes += _replacing(stored.entries[start:end], game.entries[new_start:new_end], start, reason)
    return changes


def _replacing(old: Sequence[Entry], new: Sequence[Entry], start: int, reason: str) -> Iterator[Change]:
    for index, (before, after) in enumerate(zip(old, new, strict=False), start):
        yield Change(Act.CORRECT, before, replace(after, id=before.id, time=before.time), index, reason)
    for before in old[len(new) :]:
        yield Change(Act.CORRECT, before, None, start + len(new), reason)
    for index, after in enumerate(new[len(old) :], start + len(old)):
        yield Change(Act.CORRECT, None, replace(after, id=new_id()), index, reason)


def _is_near_result(stored: Summary, game: Game) -> bool:
    """Both are one row of totals, of which two or more agree and at most one differs."""
    pairs = zip(stored.totals, game.replay().position.totals, strict=False)
    equal = sum(one == other for one, other in pairs)
    return stored.entries == 1 and equal >= max(_FEWEST_IN_COMMON, game.table.mode.sides - 1)


def _is_near(stored: Game, game: Game) -> bool:
    """Most of their entries agree, or the sheet goes on from an unfinished game."""
    common = sum(block.size for block in _matcher(stored, game).get_matching_blocks())
    goes_on = common == len(stored.entries) and not stored.replay().position.winners
    mostly = common >= _SHARE_IN_COMMON * max(len(stored.entries), len(game.entries))
    return common >= _FEWEST_IN_COMMON and (mostly or goes_on)


def _matcher(stored: Game, game: Game) -> "SequenceMatcher[tuple[object, ...]]":
    old, new = ([essence(game.table, entry) for entry in each.entries] for each in (stored, game))
    return SequenceMatcher(None, old, new)


def _key(started: str, players: Sequence[Player]) -> tuple[date, tuple[str, ...]]:
    return datetime.fromisoformat(started).date(), tuple(player.id for player in players)


def _as_reason(file: str) -> str:
    """A file's name as the reason of a correction, which may hold no control character."""
    return "".join(filter(str.isprintable, PurePath(file).name))[:LONGEST_TITLE]
