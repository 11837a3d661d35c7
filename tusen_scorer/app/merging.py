"""Where a game from a file belongs among those in the archive. Nothing stored is ever replaced by less."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import zip_longest

from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.fingerprint import digest, fingerprint, once_stood_as
from tusen_scorer.formats.reading import Reading
from tusen_scorer.records.change import Act
from tusen_scorer.records.game import Game
from tusen_scorer.records.import_plan import Outcome
from tusen_scorer.records.words import name_key
from tusen_scorer.scoring.refusal import Refusal

Placed = tuple[Outcome, Game]

_VERSION_MARK = "~"
"""A second version's id is the first's, this mark, and a digest of where the two parted."""
_LONGEST_STEM = 170
_DATED_ID = re.compile(r"([0-9a-f]{20})-\d{8}")
"""A fingerprint, and the day that the file gave."""


class Merger:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._unstored: dict[str, Game] = {}
        self._by_fingerprint: dict[str, str] = {}
        self._unread: dict[tuple[object, ...], list[str]] = defaultdict(list)
        for summary in archive.summaries():
            self._unread[summary.entries, summary.totals].append(summary.id)
            if dated := _DATED_ID.fullmatch(summary.id):
                self._by_fingerprint[dated[1]] = summary.id

    def place(self, reading: Reading, totals: tuple[int, ...]) -> Placed:
        """What happens, and the game under its final id. An extended one keeps its stored players."""
        return self._by_id(reading) if reading.game.id else self._by_content(reading.game, totals)

    def note(self, game: Game, game_id: str) -> None:
        """Know the game by its content from now on, should a later file bring it with no id."""
        self._by_fingerprint.setdefault(fingerprint(game), game_id)

    def suppose(self, game: Game) -> None:
        """Go on as if the game were stored."""
        self._unstored[game.id] = game

    def _by_content(self, game: Game, totals: tuple[int, ...]) -> Placed:
        """Its fingerprint becomes its id, so it is known again after any correction or renaming."""
        for game_id in self._unread.pop((len(game.entries), totals), ()):
            if stored := self._read(game_id):
                for names in (stored.names, self._present_names(stored)):
                    self._by_fingerprint.setdefault(fingerprint(stored, names), game_id)
        own = fingerprint(game)
        game_id, outcome = self._id_for(own, game.details.started), Outcome.ADDED
        while not self._read(game_id):
            if not self._archive.games.has(game_id):
                return outcome, replace(game, id=game_id)
            game_id, outcome = _version_id(game_id, own), Outcome.BOTH_KEPT
        return Outcome.ALREADY_THERE, replace(game, id=game_id)

    def _id_for(self, own: str, started: str) -> str:
        """Files that name different days hold different evenings, however alike they went."""
        known = own if self._archive.games.has(own) else self._by_fingerprint.get(own)
        if started and (known is None or known.startswith(f"{own}-")):
            return f"{own}-{datetime.fromisoformat(started):%Y%m%d}"
        return known or own

    def _by_id(self, reading: Reading) -> Placed:
        game = reading.game
        game_id, outcome = game.id, Outcome.ADDED
        while (stored := self._read(game_id)) or self._archive.games.has(game_id):
            if stored and (placed := self._joined(stored, reading)):
                return placed
            game_id, outcome = _version_id(game_id, _parting(stored, reading)), Outcome.BOTH_KEPT
        # What another archive keeps as a second version may be this one's first.
        stem, mark, _ = game.id.partition(_VERSION_MARK)
        if mark and reading.logged and (first := self._read(stem)) and (placed := _by_log(first, reading)):
            return placed
        return outcome, replace(game, id=game_id)

    def _joined(self, stored: Game, reading: Reading) -> Placed | None:
        """None if the two have gone different ways."""
        if reading.logged and (placed := _by_log(stored, reading)):
            return placed
        # Two archives that took in the same sheet have each made up a log, which says no more than the sheet.
        if any(change.act is not Act.ADD for change in reading.game.changes):
            return None
        seats = zip(reading.game.names, stored.names, self._present_names(stored), strict=False)
        same = [name_key(name) in (name_key(then), name_key(now)) for name, then, now in seats]
        if any(same) and once_stood_as(stored, reading.game):
            return Outcome.ALREADY_THERE, stored
        return _by_entries(stored, reading.game) if all(same) else None

    def _present_names(self, stored: Game) -> list[str]:
        roster = self._archive.roster.by_id()
        return [roster.get(player.id, player).name for player in stored.players]

    def _read(self, game_id: str) -> Game | None:
        """None also for a file that is there, but is too new or cannot be read."""
        if game_id in self._unstored:
            return self._unstored[game_id]
        if self._archive.games.has(game_id):
            with suppress(Refusal):
                return self._archive.games.read(game_id)
        return None


def _by_log(stored: Game, reading: Reading) -> Placed | None:
    game, shared = reading.game, min(stored.revision, reading.game.revision)
    if stored.opened().table != game.opened().table or stored.changes[:shared] != game.changes[:shared]:
        return None
    if game.revision == shared:
        return Outcome.ALREADY_THERE, stored
    if not reading.rescored:
        with suppress(Refusal):
            return Outcome.EXTENDED, stored.changed(game.changes[shared:])
    return None


def _by_entries(stored: Game, game: Game) -> Placed | None:
    """A list of entries extends only a game that was never corrected, since it cannot know of that."""
    known = len(stored.entries)
    only_added = all(change.act in (Act.ADD, Act.DETAILS) for change in stored.changes)
    if only_added and once_stood_as(game, stored):
        return Outcome.EXTENDED, stored.with_entries(replace(each, id="") for each in game.entries[known:])
    return None


def _parting(stored: Game | None, reading: Reading) -> str:
    """What sets this version apart, and still will when it has been played on."""
    if not reading.logged:
        return fingerprint(reading.game)
    pairs = zip_longest(reading.game.changes, stored.changes if stored else ())
    return next((own.id for own, other in pairs if own and own != other), "")


def _version_id(game_id: str, parting: str) -> str:
    stem = game_id.partition(_VERSION_MARK)[0][:_LONGEST_STEM]
    return f"{stem}{_VERSION_MARK}{digest([game_id, parting])[:12]}"
