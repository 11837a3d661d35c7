"""Placing the games of one file: who its people are, and what becomes of each game."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import repeat
from pathlib import PurePath

from tusen_scorer.formats.fingerprint import digest
from tusen_scorer.formats.reading import Reading
from tusen_scorer.game.change import Act, Change, Details
from tusen_scorer.game.game import Game, with_log
from tusen_scorer.game.import_plan import (
    Answer,
    Basis,
    Decisions,
    Doubt,
    Outcome,
    Person,
    Place,
    PlannedGame,
    person_key,
)
from tusen_scorer.game.merging import merged_if_sound
from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import LONGEST_TITLE
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import Summary, summarise

from .apply import DryRun, Storing
from .join import Copy, Joined, Joining, seating, share_a_change
from .match import GameIndex, Match, Wanted, match_games
from .read import Incoming, ReadFile, seats_passed_on
from .same_game import Form, Memory, Sketch, brief_of, origin_of, sketch_of
from .same_person import People

_EPOCH = datetime.fromtimestamp(0, UTC)


class ImportState:
    """The archive as an import sees it, with all that the import's earlier files have added."""

    def __init__(self, target: DryRun, decisions: Decisions) -> None:
        archive = target.archive
        self.target, self.decisions = target, decisions
        self.people = People(archive, decisions.players)
        self.memory = Memory.of(archive)
        self.index = GameIndex(self.memory)
        self.doubts: list[Doubt] = []
        self.new_deleted = 0
        self.last_begun: dict[float, float] = {}
        """For each start time, when the last game with that start got its first entry."""
        deleted = archive.deleted()
        self.index.deleted.update(summary.id for summary in deleted)
        for summary in (*reversed(archive.summaries()), *deleted):
            self.note(summary)

    def note(self, summary: Summary) -> None:
        """Let the games that come later meet this one."""
        self.index.add(sketch_of(summary, self.memory))
        start = summary.started_at
        self.last_begun[start] = max(
            summary.first_entry_at, self.last_begun.get(start, summary.first_entry_at)
        )


class Placing:
    """One file: who its people are, which stored games it holds, and what becomes of each of its games."""

    def __init__(self, state: ImportState, file: ReadFile, first: int, is_restoring: bool) -> None:
        self._state, self._file, self._decisions = state, file, state.decisions
        self._target, self._index, self._memory = state.target, state.index, state.memory
        self._first = first
        self._matched: set[str] = set()
        # In a group a deletion would travel, to phones that may have the game in their lists.
        takes_deleted = is_restoring or not state.target.archive.group_id
        self._taken = {
            number: game
            for number, game in enumerate(file.games, first)
            if takes_deleted or game.summary.id not in file.deleted
        }
        self._persons = self._identify()
        self._sketches = {number: self._sketch(number, game) for number, game in self._taken.items()}

    def games(self) -> Iterator[PlannedGame | None]:
        """Deal with each game in turn. None stands for a backup's deleted game, which is not reported."""
        file = self._file
        listed = {n: game for n, game in self._taken.items() if game.summary.id not in file.deleted}
        matches = self._matches(listed, self._is_other_game)
        self._matched = {match.stored.id for match in matches.values() if match}
        # A deleted game raises no question, and is left out if the archive has it in any form.
        deleted = self._matches(
            {n: game for n, game in self._taken.items() if n not in listed}, lambda *_: True
        )
        unknown = [number for number, match in deleted.items() if not match]
        matches |= dict.fromkeys(unknown)
        self._state.new_deleted += len(unknown)
        for person in self._persons.values():
            has_id = person.player.id and person.basis is Basis.NAME
            if file.backup is not None or has_id or person.basis in (Basis.ID, Basis.SEAT, Basis.ANSWER):
                self._state.people.seat(person)
        twins: dict[object, list[PlannedGame]] = defaultdict(list)
        is_read_again = self._matched or self._target.needs_games or isinstance(self._target, Storing)
        readings = file.readings() if is_read_again else repeat(None)
        for number, (incoming, reading) in enumerate(zip(file.games, readings, strict=False), self._first):
            if number not in matches:
                yield None
                continue
            match, planned = matches[number], None
            if match and match.is_extra:
                planned = self._extra(number, incoming, match.stored)
            elif match and reading:
                planned = self._known(number, incoming, self._described(number, reading), match)
            planned = planned or self._new(number, incoming, reading)
            twins[self._sketches[number].day, self._sketches[number].result].append(planned)
            yield None if incoming.summary.id in file.deleted else planned
        self._memory.learn_rows([game.summary for game in file.games if not game.has_own_id])
        self._note_twins(twins.values())

    def _matches(
        self, games: Mapping[int, Incoming], is_other_game: Callable[[int, Sketch], bool]
    ) -> dict[int, Match | None]:
        numbers = list(games)
        wanted = [Wanted(self._sketches[n], game.spare_id, game.has_own_id) for n, game in games.items()]
        found = match_games(wanted, self._index, lambda at, stored: is_other_game(numbers[at], stored))
        return dict(zip(numbers, found, strict=True))

    def _note_twins(self, groups: Iterable[Sequence[PlannedGame]]) -> None:
        """Remember that equal games of this file are several, unless the archive knows that already."""
        for group in groups:
            ids = [game.id for game in group if game.id in self._index.games and game.winners]
            ids = [key for key in dict.fromkeys(ids) if key not in self._index.deleted]
            if len(ids) > 1:
                games = (self._index.games[key].summary for key in ids)
                origins = [self._memory.own_origins(game.id) | {origin_of(game)} - {""} for game in games]
                if not set.intersection(*origins):
                    self._memory.learn_twins(ids)

    def _extra(self, number: int, incoming: Incoming, stored: Sketch) -> PlannedGame:
        seats, place = seating(stored, self._sketches[number]), Place(self._file.name, number)
        return _planned(incoming, stored.summary, seats, place, Outcome.ALREADY_THERE)._replace(writes=False)

    def _identify(self) -> dict[str, Person]:
        file = self._file
        tables = dict.fromkeys(file.present(game.summary.players) for game in self._taken.values())
        tables |= dict.fromkeys((player,) for player in file.players)
        seated_as = dict(pair for game in self._taken.values() for pair in self._seats_known(game))
        return self._state.people.identify(tables, seated_as, file)

    def _seats_known(self, incoming: Incoming) -> Iterator[tuple[str, Player]]:
        """Two logs of one game have the same person in each seat that never changed hands."""
        stored, players = (
            self._index.games.get(incoming.summary.id),
            self._file.present(incoming.summary.players),
        )
        if not (stored and incoming.first_change) or len(players) != len(stored.summary.players):
            return
        seats = [
            (seat, player, own)
            for seat, (player, own) in enumerate(zip(players, stored.summary.players, strict=True))
            if self._state.people.could_be(player, own, stored.summary.players)
        ]
        game = self._stored(stored.id) if seats else None
        if game and any(change.id == incoming.first_change for change in game.changes):
            passed_on = incoming.passed_on | seats_passed_on(game)
            yield from ((person_key(player), own) for seat, player, own in seats if seat not in passed_on)

    def _sketch(self, number: int, incoming: Incoming) -> Sketch:
        summary = incoming.summary
        players = tuple(self._person(player).counted_as for player in summary.players)
        return sketch_of(
            summary._replace(players=players, details=self._details(number, summary.details)), self._memory
        )

    def _person(self, player: Player) -> Person:
        (player,) = self._file.present([player])
        if person_key(player) not in self._persons:
            self._persons |= self._state.people.identify([[player]], {}, self._file)
        return self._persons[person_key(player)]

    def _seat(self, player: Player) -> Player:
        return self._state.people.seat(self._person(player), player)

    def _details(self, number: int, details: Details) -> Details:
        """The details with the title and the date that the user has given."""
        place = Place(self._file.name, number)
        title, day = self._decisions.titles.get(place, details.title), self._decisions.days.get(place)
        return details._replace(title=title, started=day or details.started)

    def _described(self, number: int, reading: Reading) -> Reading:
        game = reading.game
        if (details := self._details(number, game.details)) == game.details:
            return reading
        change = Change(Act.DETAILS, game.details, details)
        return reading._replace(game=game.changed([change], self._target.archive.device))

    def _stored(self, game_id: str) -> Game | None:
        with suppress(Refusal):
            return self._target.game(game_id)
        return None

    def _ask(self, number: int, stored: Sketch) -> Answer | None:
        """Put the question in the plan, and give the user's answer if there is one."""
        place = Place(self._file.name, number)
        answer = self._decisions.games.get((place, stored.id), self._decisions.similar)
        theirs = brief_of(self._sketches[number].summary)
        self._state.doubts.append(Doubt(place, theirs, brief_of(stored.summary), answer))
        return answer

    def _is_other_game(self, number: int, stored: Sketch) -> bool:
        place, game_id = Place(self._file.name, number), self._sketches[number].id
        if self._memory.are_apart(game_id, stored.id):
            return True
        if self._decisions.games.get((place, stored.id), self._decisions.similar) is not Answer.NEW:
            return False
        self._ask(number, stored)
        self._memory.learn_apart(game_id, stored.id)
        return True

    def _known(self, number: int, incoming: Incoming, reading: Reading, match: Match) -> PlannedGame | None:
        """What becomes of a game that has a match. None if it is another game after all."""
        stored, sketch, place = match.stored, self._sketches[number], Place(self._file.name, number)
        if (mine := self._stored(stored.id)) is None:
            return None
        for player in () if match.by_id else reading.game.players:
            self._seat(player)
        theirs = _without_asked_rules(reading)
        reason = "".join(filter(str.isprintable, PurePath(place.file).name))[:LONGEST_TITLE]
        joining = Joining(
            Copy(mine, stored), Copy(theirs, sketch), reading.logged, self._target.archive.device, reason
        )
        is_deleted = stored.id in self._index.deleted
        stays_deleted = is_deleted and place not in self._decisions.restored
        if (joined := self._joined(number, incoming, match, joining, stays_deleted)) is None:
            return None
        game = self._put(incoming, stored, mine, joined, stays_deleted)
        outcome, summary, seats = joined.outcome, stored.summary, joining.seats
        if game is not mine:
            summary = self._note(game)
        writes = game is not mine
        if match.by_id and not is_deleted and outcome is not Outcome.IN_DOUBT:
            game, had_copies = self._with_extra_copies(game)
            if had_copies:
                outcome, writes = outcome if writes else Outcome.MERGED, True
                summary = self._index.games[game.id].summary
        if is_deleted and outcome is not Outcome.IN_DOUBT:
            outcome = Outcome.DELETED if stays_deleted else Outcome.RESTORED
        if outcome is Outcome.RESTORED:
            self._target.restore(game.id)
            self._index.deleted.discard(game.id)
        if outcome is Outcome.IN_DOUBT:
            summary = sketch.summary
        if summary.players != stored.summary.players and not joining.is_related:
            seats = seating(sketch._replace(summary=summary), sketch)
        has_own_rules = reading.rescored or not (reading.logged or sketch.form is Form.RESULT)
        return _planned(incoming, summary, seats, place, outcome)._replace(
            writes=writes or outcome is Outcome.RESTORED,
            kept_own_rules=has_own_rules and bool(game.table.rules.differences(reading.game.table.rules)),
            taken_off=joined.taken_off,
        )

    def _joined(
        self, number: int, incoming: Incoming, match: Match, joining: Joining, stays_deleted: bool
    ) -> Joined | None:
        """What the two copies become, with the user's answer where one is needed. None for two games."""
        joined = None
        if match.is_sure:
            joined = joining.joined(Answer.KEEP if self._memory.is_rejected(incoming.version) else None)
        if joined is None and match.by_id and incoming.has_own_id and not self._decisions.similar:
            joined = joining.as_another_version()
        if joined or stays_deleted or (match.by_id and not incoming.has_own_id):
            return joined or joining.unchanged(Outcome.ALREADY_THERE)
        if (answer := self._ask(number, match.stored)) is Answer.NEW:
            self._memory.learn_apart(self._free_id(incoming), match.stored.id)
            return None
        if answer is Answer.KEEP:
            self._memory.learn_rejected(incoming.version)
        return (answer and joining.joined(answer)) or joining.unchanged(Outcome.IN_DOUBT)

    def _with_extra_copies(self, game: Game) -> tuple[Game, bool]:
        """Join the game with any other in the list that another phone has found to be the same one.

        Gives the game that then counts, and whether there was any.
        """
        extra = self._index.extra_copies(self._index.games[game.id])
        extra = [copy for copy in extra if copy.id not in self._matched]
        for copy in extra:
            if other := self._stored(copy.id):
                mine = Copy(game, self._index.games[game.id])
                joined = Joining(mine, Copy(other, copy), True, self._target.archive.device, "").joined()
                if joined and joined.replaces:
                    game, other = other, game
                elif joined and joined.game is not game:
                    self._target.put(game := joined.game, deleted=False)
                    self._note(game)
                self._index.deleted.add(other.id)
                self._target.delete([other.id])
        return game, bool(extra)

    def _put(self, incoming: Incoming, stored: Sketch, mine: Game, joined: Joined, deleted: bool) -> Game:
        """Store what two copies became, and remember that the file's id means it."""
        game = joined.game
        if joined.replaces:
            # In a group, other phones keep the result under its id, and the two logs must not meet.
            may_reuse = incoming.summary.id == mine.id and not self._target.archive.group_id
            game_id = mine.id if may_reuse else self._free_id(incoming)
            game = replace(game, id=game_id, players=tuple(map(self._seat, game.players)))
            game = game if may_reuse else self._revived(game)
            self._memory.learn_copy(stored.summary, of=game.id)
            if game.id != mine.id:
                self._index.deleted |= {mine.id, game.id} if deleted else {mine.id}
        elif game.players != mine.players:
            seats = zip(game.players, mine.players, strict=True)
            players = tuple(own if player == own else self._seat(player) for player, own in seats)
            is_sound = len(set(map(self._state.people.present, players))) == len(players)
            game = replace(game, players=players if is_sound else mine.players)
        if game is not mine:
            self._target.put(game, deleted, replacing=mine.id if joined.replaces else "")
        if game.id != incoming.spare_id or joined.replaces:
            self._memory.learn_copy(incoming.summary, of=game.id)
        return game

    def _new(self, number: int, incoming: Incoming, reading: Reading | None) -> PlannedGame:
        place, game_id = Place(self._file.name, number), self._free_id(incoming)
        players = tuple(map(self._seat, incoming.summary.players))
        summary = self._sketches[number].summary._replace(id=game_id)
        was_deleted = incoming.summary.id in self._file.deleted or (
            self._target.archive.games.is_deleted(game_id) and not self._index.is_set_aside(game_id)
        )
        is_restored = was_deleted and place in self._decisions.restored
        deleted = was_deleted and not is_restored
        if reading:
            reading = (
                reading
                if reading.logged
                else reading._replace(game=self._after_its_day(reading.game, summary))
            )
            game = replace(self._described(number, reading).game, id=game_id, players=players)
            self._target.put(self._revived(game), deleted)
            if is_restored:
                self._target.restore(game_id)
            if self._target.needs_games:
                self._note(game)
        (self._index.deleted.add if deleted else self._index.deleted.discard)(game_id)
        self._index.games.setdefault(game_id, self._sketches[number]._replace(summary=summary))
        outcome = Outcome.DELETED if deleted else Outcome.RESTORED if is_restored else Outcome.ADDED
        return _planned(incoming, summary, range(len(players)), place, outcome)

    def _after_its_day(self, game: Game, summary: Summary) -> Game:
        """Games that start together are ordered by their first entries, so a new one is timed later."""
        last_begun, start, begun = self._state.last_begun, summary.started_at, summary.first_entry_at
        if game.entries and begun == summary.last_entry_at and begun <= last_begun.get(start, begun - 1):
            begun = last_begun[start] + 0.001
            base = datetime.fromisoformat(game.details.started) if game.details.started else _EPOCH
            with suppress(OverflowError):
                time = (base + timedelta(milliseconds=round(1000 * (begun - start)))).isoformat()
                game = game.opened().with_entries(replace(entry, time=time) for entry in game.entries)
        last_begun[start] = max(begun, last_begun.get(start, begun))
        return game

    def _revived(self, game: Game) -> Game:
        """Make room for a game whose id belongs to a copy that was set aside. That copy's log is kept."""
        if not (self._index.is_set_aside(game.id) and (old := self._stored(game.id))):
            return game
        self._index.deleted.discard(game.id)
        self._target.remove(game.id)
        return (share_a_change(old, game) and merged_if_sound(game, old)) or game

    def _note(self, game: Game) -> Summary:
        players = tuple(map(self._state.people.present, game.players))
        self._state.note(summary := summarise(replace(game, players=players), game.replay()))
        return summary

    def _free_id(self, incoming: Incoming) -> str:
        game_id, spare_id = incoming.summary.id, incoming.spare_id
        if self._index.is_set_aside(game_id):
            return game_id
        while game_id in self._index.games or not self._target.archive.games.is_free(game_id):
            game_id, spare_id = spare_id, digest(spare_id)
        return game_id


def _without_asked_rules(reading: Reading) -> Game:
    """Rules that were chosen for the import are the last change of a log, and never rescore a stored game."""
    game = reading.game
    return with_log(game.opened(), game.changes[:-1]) if reading.rescored else game


def _planned(
    incoming: Incoming, summary: Summary, seats: Sequence[int], place: Place, outcome: Outcome
) -> PlannedGame:
    """`seats` has, for each seat of the summary, the seat that the file gives its player."""
    names = incoming.summary.result.names
    own_seats = [seats.index(side) for side in range(len(names.sides))]
    return PlannedGame(
        summary.id,
        outcome,
        names,
        tuple(summary.totals[seat] for seat in own_seats),
        tuple(side for side, seat in enumerate(own_seats) if seat in summary.winners),
        summary.details,
        summary.entries,
        summary.deals,
        summary.preset,
        place,
        True,
        incoming.flags,
        incoming.slip,
        incoming.notes,
    )
