"""Making one game of a stored game and a file's copy of it.

Two logs of one game are merged. Any other copy cannot say which is newer, so it is held against what the
stored game has been: it adds nothing if it is old news, and where the two disagree the user is asked.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from typing import NamedTuple, TypeVar, assert_never

from tusen_scorer.game.change import Act, Change, Details, Starts
from tusen_scorer.game.game import Game
from tusen_scorer.game.import_plan import Answer, Outcome
from tusen_scorer.game.merging import (
    choosing,
    corrected_to,
    holds_all,
    merged_if_sound,
    other_versions,
    past_states,
    taken_off,
    with_sheet,
)
from tusen_scorer.game.stamps import day_of
from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Entry,
    Redeal,
    Reseating,
    SaidDeal,
    Tallies,
    Totals,
    WriteOff,
    unstamped,
)
from tusen_scorer.scoring.replay import replay

from .same_game import Form, Sketch

T = TypeVar("T")
_MOST_PAST_STATES = 50


class Joined(NamedTuple):
    outcome: Outcome
    game: Game
    replaces: bool = False
    """Whether it is the file's game, which says more than the stored one and takes its place."""
    taken_off: int = 0


class Copy(NamedTuple):
    """One of the two games, with its sketch."""

    game: Game
    sketch: Sketch


def seating(mine: Sketch, theirs: Sketch) -> list[int]:
    """For each seat of `mine`, the seat that its player has in `theirs`. Strangers are paired in order."""
    own, others = ([player.id for player in sketch.summary.players] for sketch in (mine, theirs))
    left = (seat for seat, player in enumerate(others) if player not in own)
    return [others.index(player) if player in others else next(left) for player in own]


def share_a_change(one: Game, other: Game) -> bool:
    return not {change.id for change in one.changes}.isdisjoint(change.id for change in other.changes)


class Joining:
    """A stored game and a file's copy. `logged` says whether the file has the copy's own log."""

    def __init__(self, mine: Copy, theirs: Copy, logged: bool, device: str, reason: str) -> None:
        self._mine, self._theirs = mine, theirs
        self._logged, self._device, self._reason = logged, device, reason
        self.is_related = logged and share_a_change(mine.game, theirs.game)
        seats = list(mine.game.table.seats)
        self.seats = seats if self.is_related else seating(mine.sketch, theirs.sketch)
        self._same_seats = self.seats == seats and mine.game.table.mode == theirs.game.table.mode
        self._sides = [theirs.game.table.side_of(self.seats[side]) for side in mine.game.table.sides]

    def joined(self, answer: Answer | None = None) -> Joined | None:
        """What the two become. None if they disagree, until there is an answer."""
        if self._have_logs_to_merge() and (joined := self._merged(answer)):
            return joined
        mine, theirs = self._mine.game, self._theirs.game
        if answer is Answer.KEEP:
            return Joined(Outcome.ALREADY_THERE, mine)
        if (details := self._details(answer)) is None:
            return None
        if self._outdoes_mine() and (answer or self._theirs_has_had_mine() or self._says_the_same()):
            title, note = details.title or theirs.details.title, theirs.details.note or details.note
            started = theirs.details.started if _day(theirs.details) == _day(details) else details.started
            details = theirs.details._replace(title=title, note=note, started=started)
            return Joined(Outcome.EXTENDED, self._described(theirs, details), replaces=True)
        game, goes_on = mine, False
        if self._says_the_same():
            game = self._with_their_notes()
        else:
            goes_on = self._goes_on()
            is_old_news = self._mine_has_had_theirs() or self._is_cut_short()
            is_newer = goes_on or (self._logged and self._theirs_has_had_mine())
            if answer is Answer.CORRECT or (is_newer and not is_old_news):
                game = self._corrected()
            elif not is_old_news:
                return None
        if (game := self._described(game, details)) is mine:
            return Joined(Outcome.ALREADY_THERE, mine)
        is_corrected = _trail(game) != _trail(mine) or _day(mine.details) not in ("", _day(details))
        return Joined(Outcome.CORRECTED if is_corrected and not goes_on else Outcome.EXTENDED, game)

    def unchanged(self, outcome: Outcome) -> Joined:
        return Joined(outcome, self._mine.game)

    def as_another_version(self) -> Joined | None:
        """The game with the file's deals as a version, to be compared later. None unless both have deals."""
        mine, theirs = self._mine, self._theirs
        have_deals = mine.sketch.form is theirs.sketch.form is Form.DEALS
        if not (have_deals and self._same_seats and self._details(None)) or self._logged:
            return None
        game = with_sheet(mine.game, theirs.game.entries)
        if not _open_versions(game) - _open_versions(mine.game):
            return None
        return Joined(Outcome.OTHER_VERSION, game, taken_off=len(taken_off(mine.game, game)))

    def _with_their_notes(self) -> Game:
        mine, theirs = self._mine.game, self._theirs.game
        if not (self._same_seats and _has_notes(theirs)):
            return mine
        game = with_sheet(mine, theirs.entries, self._device)
        return game if all(change.act is Act.NOTE for change in game.changes[mine.revision :]) else mine

    def _have_logs_to_merge(self) -> bool:
        """Logs that were begun apart are merged too, unless that would only repeat the stored entries."""
        if self.is_related:
            return True
        forms = {copy.sketch.form for copy in (self._mine, self._theirs) if copy.game.entries}
        if not (self._logged and self._same_seats) or len(forms) > 1 or Form.RESULT in forms:
            return False
        if self._outdoes_mine():
            return False
        mine, theirs = self._mine.game, self._theirs.game
        return not _is_only_read(theirs) or _are_timed_apart(mine, theirs) or not self._mine_has_had_theirs()

    def _outdoes_mine(self) -> bool:
        """Whether the file's copy is written down more fully, or has the log of a game that was only read."""
        mine, theirs = self._mine, self._theirs
        if theirs.sketch.form is not mine.sketch.form:
            return theirs.sketch.form > mine.sketch.form
        has_log = self._logged and theirs.sketch.summary.device and theirs.sketch.form is not Form.RESULT
        is_its_sheet = mine.game.id == theirs.game.id and _is_only_read(mine.game)
        return bool(has_log) and is_its_sheet and self._theirs_has_had_mine()

    def _merged(self, answer: Answer | None) -> Joined | None:
        mine, theirs = self._mine.game, self._theirs.game
        if (game := merged_if_sound(mine, theirs)) is None:
            return None
        if game is mine:
            return Joined(Outcome.ALREADY_THERE, mine)
        game = self._without_stand_in(self._without_stand_in(game, mine, theirs), theirs, mine)
        if answer and not self.is_related:
            chosen = theirs if answer is Answer.CORRECT else mine
            outcome = Outcome.CORRECTED if answer is Answer.CORRECT else Outcome.MERGED
            return Joined(outcome, self._settled(game, chosen))
        if _open_versions(game) - _open_versions(mine):
            outcome = Outcome.OTHER_VERSION
        else:
            outcome = Outcome.EXTENDED if holds_all(theirs, mine) else Outcome.MERGED
        return Joined(outcome, game, taken_off=len(taken_off(mine, game)))

    def _without_stand_in(self, game: Game, patched: Game, other: Game) -> Game:
        """Take off a row of totals that a result put in one copy, once the other has the deals behind it."""
        for change in patched.changes:
            row = change.after
            if not (isinstance(row, Totals) and change.before is None and row.note == change.reason != ""):
                continue
            if (index := game.index_of(row.id)) is None or other.index_of(row.id) is not None:
                continue
            sides = [side for side, given in enumerate(row.totals) if given]
            wanted, *had = (
                _by_side(state.replay().position.totals, sides) for state in (patched, *_past_states(other))
            )
            if wanted in had:
                game = game.changed([Change(Act.CORRECT, game.entries[index], None, index)], self._device)
        return game

    def _settled(self, game: Game, chosen: Game) -> Game:
        """The merged game with the versions decided, and the day set, as the chosen copy has them."""
        wanted = list(map(unstamped, chosen.entries))

        def agreement(entries: Sequence[Entry]) -> int:
            equal = sum(one == other for one, other in zip(map(unstamped, entries), wanted, strict=False))
            return 2 * equal - len(entries)

        for _ in range(len(list(other_versions(game, undecided=True)))):
            if version := next(other_versions(game, undecided=True), None):
                is_better = agreement(version.entries) > agreement(game.entries)
                choice = version.choice if is_better else version.counting_choice
                game = game.changed([choosing(choice)], self._device)
        return self._described(
            game, game.details._replace(started=chosen.details.started or game.details.started)
        )

    def _details(self, answer: Answer | None) -> Details | None:
        """The stored details, with a date or a title that only the file has. None if the days disagree."""
        mine, theirs = self._mine.game.details, self._theirs.game.details
        had = [change.before for change in self._mine.game.changes if isinstance(change.before, Details)]
        if not mine.title and theirs.title not in {details.title for details in had}:
            mine = mine._replace(title=theirs.title)
        own, other = self._mine.sketch, self._theirs.sketch
        if not other.day or other.day == own.day or (other.day in own.days and not answer):
            return mine
        if answer or not own.day or own.day in other.days:
            return mine._replace(started=theirs.started)
        return None

    def _described(self, game: Game, details: Details) -> Game:
        if details == game.details:
            return game
        return game.changed([Change(Act.DETAILS, game.details, details)], self._device)

    def _says_the_same(self) -> bool:
        return any(
            self._agree(self._mine.game, theirs, whole=True) for theirs in self._theirs_by_either_rules()
        )

    def _mine_has_had_theirs(self) -> bool:
        theirs = self._theirs_by_either_rules()
        return any(self._agree(past, game) for past in _past_states(self._mine.game) for game in theirs)

    def _theirs_has_had_mine(self) -> bool:
        return any(
            self._agree(self._mine.game, past, part="mine") for past in _past_states(self._theirs.game)
        )

    def _goes_on(self) -> bool:
        """Whether the file's copy has every row of the stored game, which is unfinished, and more."""
        mine, theirs = self._mine, self._theirs
        if mine.sketch.is_finished or (theirs.sketch.form < mine.sketch.form and mine.game.entries):
            return False
        return any(self._agree(mine.game, game, part="mine") for game in self._theirs_by_either_rules())

    def _is_cut_short(self) -> bool:
        """Whether the stored game is a result, and the file has the game from before it ended."""
        return self._mine.sketch.form is Form.RESULT and not self._theirs.sketch.is_finished

    def _theirs_by_either_rules(self) -> list[Game]:
        """A file that names no rules is scored by others than its game was played by."""
        game, rules = self._theirs.game, self._mine.game.table.rules
        if game.table.rules == rules:
            return [game]
        return [game, replace(game, table=replace(game.table, rules=rules))]

    def _agree(self, mine: Game, theirs: Game, whole: bool = False, part: str = "theirs") -> bool:
        """Whether the totals agree after every row, where the `part` may stop early unless `whole`.

        A result has only to agree with the end of the other.
        """
        (own, own_ended), (other, other_ended) = _trail(mine), _trail(theirs, self._sides)
        if Form.RESULT in (self._mine.sketch.form, self._theirs.sketch.form) and own and other:
            return own_ended and other_ended and own[-1] == other[-1]
        if whole:
            return own == other and own_ended >= other_ended
        if part == "mine":
            return other[: len(own)] == own and other_ended >= own_ended
        return own[: len(other)] == other and own_ended >= other_ended

    def _corrected(self) -> Game:
        """The stored game with logged corrections that give it the file's entries, or its totals."""
        mine, theirs = self._mine.game, self._theirs.game
        if self._theirs.sketch.form < self._mine.sketch.form and mine.entries:
            return corrected_to(mine, self._with_their_totals(), self._reason, self._device)
        start = _by_side(theirs.table.start, self._sides)
        if start != mine.table.start and any(map(any, (*start, *mine.table.start))):
            mine = mine.changed([Change(Act.START, Starts(mine.table.start), Starts(start))], self._device)
        entries = [_reseated(entry, self.seats, self._sides) for entry in theirs.entries]
        return corrected_to(mine, entries, self._reason, self._device)

    def _with_their_totals(self) -> list[Entry]:
        """The stored entries with a row of totals that makes the game end as the file says.

        Nothing counts after a win, so the row goes above the winning entry, or failing that in its place.
        """
        mine, position = self._mine.game.replay(), self._theirs.game.replay().position
        winners = tuple(sorted(self._sides.index(side) for side in position.winners))
        totals = _by_side(position.totals, self._sides)
        above = [row.entry for row in mine.rows if not row.after.winners]
        for last in mine.rows[len(above) :][:1]:
            figures = zip(totals, last.before.totals, last.after.totals, strict=True)
            row = tuple(
                None if total == after else Tallies(before + total - after)
                for total, before, after in figures
            )
            end = replay(
                mine.table, entries := [*above, Totals(totals=row, note=self._reason), last.entry]
            ).position
            if (end.totals, end.winners) == (totals, winners):
                return entries
        winner = winners[0] if len(winners) == 1 else None
        return [*above, Totals(totals=tuple(map(Tallies, totals)), final=bool(winners), winner=winner)]


def _are_timed_apart(one: Game, other: Game) -> bool:
    """Whether two phones read one sheet, and gave it different places among the games of its day.

    Without both logs, the first to arrive would decide the place, and phones would order the games apart.
    """
    openings = [[change for change in game.changes[:2] if not change.device] for game in (one, other)]
    times = {change.entry.time for opening in openings for change in opening if change.entry}
    return all(map(_are_made_up, openings)) and len(times) > 1


def _is_only_read(game: Game) -> bool:
    """Whether the log was made up from a file's rows, all at one time, and has nothing of its own."""
    return _are_made_up(game.changes) and not _has_notes(game)


def _are_made_up(changes: Sequence[Change]) -> bool:
    are_anonymous = all(change.act is Act.ADD and not change.device for change in changes)
    return are_anonymous and len({change.time for change in changes}) == 1


def _has_notes(game: Game) -> bool:
    return any(entry.note for entry in game.entries)


def _day(details: Details) -> str:
    return details.started and day_of(details.started).isoformat()


def _open_versions(game: Game) -> set[object]:
    return {version.author.id for version in other_versions(game, undecided=True)}


def _trail(game: Game, sides: Sequence[int] = ()) -> tuple[list[tuple[int, ...]], bool]:
    """The totals after each entry that changed them, for these sides in order, and whether the game ended."""
    replay, sides = game.replay(), sides or game.table.sides
    totals = (
        _by_side(row.after.totals, sides) for row in replay.rows if row.after.totals != row.before.totals
    )
    return [row for row, _ in groupby(totals)], bool(replay.position.winners)


def _past_states(game: Game) -> Iterator[Game]:
    """The game as it is, as it was before each of its corrections, and in its other versions."""
    yield game
    yield from islice(past_states(game), _MOST_PAST_STATES)
    yield from (replace(game, entries=tuple(version.entries)) for version in other_versions(game))


def _by_side(values: Sequence[T], sides: Sequence[int]) -> tuple[T, ...]:
    return tuple([values[side] for side in sides]) if values else ()


def _reseated(entry: Entry, seats: Sequence[int], sides: Sequence[int]) -> Entry:
    """The entry for a sheet with its columns in another order. `seats` and `sides` have the old numbers."""

    def seat(old: int | None) -> int | None:
        return None if old is None else seats.index(old)

    entry = replace(entry, dealer=seat(entry.dealer), id="")
    match entry:
        case Deal():
            marriages = tuple((suit, sides.index(side)) for suit, side in entry.marriages)
            points = _by_side(entry.points, sides)
            return replace(entry, declarer=seat(entry.declarer), points=points, marriages=marriages)
        case SaidDeal():
            return replace(entry, declarer=seat(entry.declarer), scores=_by_side(entry.scores, sides))
        case WriteOff():
            return replace(entry, declarer=seats.index(entry.declarer))
        case Adjustment():
            return replace(entry, player=sides.index(entry.player))
        case Totals():
            winner = None if entry.winner is None else sides.index(entry.winner)
            return replace(entry, totals=_by_side(entry.totals, sides), winner=winner)
        case Reseating():
            return replace(entry, order=tuple(map(seats.index, entry.order)))
        case Redeal():
            return entry
        case _:
            assert_never(entry)
