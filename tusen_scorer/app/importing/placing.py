"""What an import does with each game, whether it came in a link, a file, a sheet or a backup.

A game that is here already is merged with its copy. Nothing stored is ever replaced by less.
"""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from tusen_scorer.archive.archive import Archive
from tusen_scorer.formats.backup import Deletion
from tusen_scorer.formats.reading import Reading
from tusen_scorer.game.change import Act, Change, Occupant
from tusen_scorer.game.essence import essence
from tusen_scorer.game.game import Game, with_log
from tusen_scorer.game.import_plan import Outcome
from tusen_scorer.game.merging import other_versions
from tusen_scorer.game.merging.kinship import merged_if_sound, once_stood_as, stem_of, with_opening_rules
from tusen_scorer.game.players import Alias
from tusen_scorer.game.stamps import now
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.replay import Replay

from .match import Matcher, Stored, is_bare_result
from .newcomers import NewPlayers

Placed = tuple[Outcome, Game]


class Placement(NamedTuple):
    """What becomes of one game from a file."""

    outcome: Outcome
    game: Game
    """The game as the archive will have it."""
    incoming: Game
    """The game as the file has it, with the archive's players."""
    kept_own_rules: bool = False
    """Whether it came with other rules than the stored game has, and no change of rules to say why."""
    adds_nothing: bool = False
    """For a deleted game: whether its deleted copy has all that the file does."""

    @property
    def stored(self) -> Stored:
        return Stored(self.game, self.outcome is Outcome.DELETED)

    @property
    def writes(self) -> bool:
        return not (self.outcome is Outcome.ALREADY_THERE or self.adds_nothing)


class Merger:
    """One pass of an import. `plan` each game, `store` or `assume` it, and `finish` after storing."""

    def __init__(self, archive: Archive, players: NewPlayers | None = None) -> None:
        self._archive = archive
        self._players = players or NewPlayers(archive.roster.by_id(), archive.roster.spellings())
        self._matcher = Matcher(archive, self._players)
        stored_players = {player for players in archive.seatings() for player in players}
        self._players.recall(stored_players)
        self._restoring = not stored_players
        self._deletions = {key for key in archive.facts.values("deleted") if not archive.stamp(key)}
        self._last_dated = ""

    def next_file(self) -> None:
        """Call before each file's games."""
        self._matcher.next_file()

    def take_local(self, item: Alias | Deletion) -> None:
        """Take a backup's own names and deletions. They are kept only by an archive that has no games."""
        if isinstance(item, Alias):
            self._players.take(item, self._restoring)
        elif not self._archive.stamp(item.game_id):
            self._deletions.add(item.game_id)

    def plan(self, reading: Reading, replay: Replay) -> Placement:
        """Decide what becomes of a game, given its replay. Nothing is stored."""
        game = reading.game
        totals = game.table.by_seat(replay.position.totals)
        placements = (self._joined(stored, reading) for stored in self._matcher.copies_of(game, totals))
        placement = (
            next(filter(None, placements), None) or self.match_by_result(reading, totals) or self._new(game)
        )
        self._matcher.claim(placement.stored, totals, len(game.entries))
        self._restoring = False
        return placement

    def store(self, placement: Placement, replay: Replay | None = None) -> None:
        """Write a planned game, inside `Archive.writing`. The file's `replay` spares scoring it again."""
        if not placement.writes:
            return
        game = placement.game
        # The players first, so that a kill leaves no game whose players could be enrolled again.
        self._archive.roster.adopt(game.players)
        if placement.outcome is Outcome.DELETED:
            self._archive.take_in(game, game.replay(replay), deleted=True)
        else:
            self._archive.take_in(game, game.replay(replay))

    def assume(self, placement: Placement) -> None:
        """Go on as if a planned game were stored."""
        if placement.writes:
            self._matcher.suppose(placement.stored)

    def finish(self) -> None:
        """Store the new players, what was learnt of the others, and the deletions."""
        roster = self._archive.roster
        roster.adopt([*self._players.added, *(alias.player for alias in self._players.learnt)])
        roster.learn(self._players.learnt)
        self._archive.games.mark_deleted(self._deletions)

    def place(self, reading: Reading, totals: tuple[int, ...]) -> Placed:
        """`plan` for a file of one game, in short: what happens, and the game as the archive will have it."""
        self.next_file()
        placement = self.plan(reading, reading.game.replay())
        outcome = Outcome.ALREADY_THERE if placement.outcome is Outcome.DELETED else placement.outcome
        return outcome, placement.game

    def note(self, game: Game, game_id: str) -> None:
        """Know the game by its content from now on, should a later file bring it with no id."""
        self._matcher.note(game, game_id)

    def suppose(self, game: Game) -> None:
        """Go on as if the game were stored."""
        self._matcher.suppose(Stored(game))

    def match_by_result(self, reading: Reading, totals: tuple[int, ...]) -> Placement | None:
        """A row of results adds nothing to the game that it tells of, however that was written down."""
        game = reading.game
        if reading.logged or not is_bare_result(game):
            return None
        if (stored := next(self._matcher.with_result_of(game, totals), None)) is None:
            return None
        incoming = replace(game, players=self._players.seated(game.players))
        outcome = Outcome.DELETED if stored.deleted else Outcome.ALREADY_THERE
        return Placement(outcome, stored.game, incoming, adds_nothing=True)

    def _new(self, game: Game) -> Placement:
        game_id, taken = self._matcher.free_id(game)
        incoming = replace(game, players=self._players.seated(game.players))
        outcome = Outcome.BOTH_KEPT if taken else Outcome.ADDED
        if stem_of(game_id) in self._deletions:
            self._deletions.remove(stem_of(game_id))
            outcome = Outcome.DELETED
        return Placement(outcome, self._dated(replace(incoming, id=game_id)), incoming)

    def _joined(self, stored: Stored, reading: Reading) -> Placement | None:
        """None if the two cannot be merged."""
        mine, game = stored.game, reading.game
        merged = _with_log(mine, reading) if reading.logged else _with_entries(mine, game)
        if merged is None:
            return None
        self._recognise(mine, reading)
        seats = zip(game.players, mine.players, strict=True)
        incoming = replace(game, players=tuple(self._players.known(each) or own for each, own in seats))
        if merged.players != mine.players:
            merged = replace(merged, players=self._players.seated(merged.players))
        other_rules = bool(merged.table.rules.differences(game.table.rules))
        kept = other_rules and (reading.rescored or not (reading.logged or is_bare_result(game)))
        if stored.deleted:
            return Placement(Outcome.DELETED, merged, incoming, kept, merged == mine)
        return Placement(_outcome(mine, game, merged, reading.logged), merged, incoming, kept)

    def _recognise(self, mine: Game, reading: Reading) -> None:
        """Two logs of one game have the same person in each seat that never changed hands."""
        changes = (*mine.changes, *reading.game.changes)
        passed_on = {each.after.seat for each in changes if isinstance(each.after, Occupant)}
        for seat, (player, own) in enumerate(zip(reading.game.players, mine.players, strict=True)):
            present = self._players.known(own) or own
            if reading.logged and seat not in passed_on and self._players.known(player) in (None, present):
                self._players.recognise(player, present)

    def _dated(self, game: Game) -> Game:
        """A game that does not say when it was played is dated by its first entry, or else by its import."""
        if game.details.started:
            return game
        started = next((each.time for each in game.entries if each.time), "") or self._next_moment()
        details = game.details._replace(started=started)
        if any(change.act is Act.DETAILS for change in game.changes):
            return game.changed([Change(Act.DETAILS, game.details, details)])
        return replace(game, details=details)

    def _next_moment(self) -> str:
        """Now, and a little later each time, so that undated games keep the order in which they came."""
        if self._last_dated:
            later = datetime.fromisoformat(self._last_dated) + timedelta(microseconds=1)
            self._last_dated = later.isoformat()
        else:
            self._last_dated = now()
        return self._last_dated


def _with_log(mine: Game, reading: Reading) -> Game | None:
    """The rules that were asked for on importing are left out: they never rescore a stored game."""
    game = reading.game
    if reading.rescored:
        game = with_log(game.opened(), game.changes[:-1])
    return mine if _are_twins(mine, game) else merged_if_sound(mine, game)


def _with_entries(mine: Game, game: Game) -> Game | None:
    """Merge a game that has no log. It cannot say what is newer, so the stored rules and details stay."""
    opening = mine.opened()
    every_rules = (game.table.rules, mine.table.rules, opening.table.rules)
    alike = (with_opening_rules(game, rules) for rules in every_rules)
    if (game.id and is_bare_result(game)) or any(once_stood_as(mine, each) for each in alike):
        return mine
    own, others = ([essence(mine.table, entry) for entry in each.entries] for each in (mine, game))
    if own == others[: len(own)] and not any(each.entry and each.after is None for each in mine.changes):
        more = game.entries[len(own) :]
        return merged_if_sound(mine, mine.with_entries(replace(entry, id="") for entry in more))
    # Without their times the entries count as made up by an import, and the log takes none of them twice.
    return merged_if_sound(mine, opening.with_entries(replace(each, id="", time="") for each in game.entries))


def _are_twins(one: Game, other: Game) -> bool:
    """Whether two phones imported the same file and have changed nothing, so that only ids differ."""
    if (one.table, one.details, one.revision) != (other.table, other.details, other.revision):
        return False
    return all(
        own.act is theirs.act is Act.ADD
        and own.time == theirs.time
        and isinstance(own.after, Entry)
        and isinstance(theirs.after, Entry)
        and own.after == replace(theirs.after, id=own.after.id)
        for own, theirs in zip(one.changes, other.changes, strict=True)
    )


def _outcome(mine: Game, theirs: Game, merged: Game, logged: bool) -> Outcome:
    if merged == mine:
        return Outcome.ALREADY_THERE
    if _open_versions(merged) - _open_versions(mine):
        return Outcome.OTHER_VERSION
    has_all = _own_ids(mine) <= _own_ids(theirs) if logged else len(merged.entries) == len(theirs.entries)
    return Outcome.EXTENDED if has_all else Outcome.MERGED


def _open_versions(game: Game) -> set[object]:
    return {version.choice for version in other_versions(game) if not version.passed_over}


def _own_ids(game: Game) -> set[str]:
    return {change.id for change in game.changes}
