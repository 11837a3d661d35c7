"""Importing game files, sheets, links and backups: first a plan, then all of it or nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.games import check_not_future
from tusen_scorer.app.pacing import Pace, Progress
from tusen_scorer.archive.archive import Archive
from tusen_scorer.archive.documents import only_looking
from tusen_scorer.formats.backup import BackupReader, Records, SavedRules, is_backup
from tusen_scorer.formats.limits import up_to_limit
from tusen_scorer.formats.reading import Reading, read_games
from tusen_scorer.game.change import Act, Change, Details
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.game.game import Game
from tusen_scorer.game.import_plan import (
    NO_DECISIONS,
    Decisions,
    ImportPlan,
    Outcome,
    Place,
    PlannedFile,
    PlannedGame,
    Source,
    Stranger,
)
from tusen_scorer.game.paper_check import first_slip
from tusen_scorer.game.players import Player
from tusen_scorer.game.sheet_layout import NO_CHOICES, Numbers
from tusen_scorer.game.stamps import day_of
from tusen_scorer.game.typed_text import clean_title
from tusen_scorer.scoring.refusal import refusals_at
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.scoring.rules import Rules

from .near_copies import NearCopies
from .newcomers import NewPlayers, NewRules
from .placing import Merger, Placement


async def plan_import(
    archive: ArchiveAccess,
    files: Sequence[tuple[str, FileContent]],
    *,
    language: str = "en",
    encoding: str | None = None,
    rules: Callable[[Rules], Rules] = lambda own: own,
    progress: Progress | None = None,
    decisions: Decisions = NO_DECISIONS,
) -> ImportPlan:
    """Check every (name, content) and say what importing them would do. Nothing is stored.

    The first fault is refused, with its file. A sheet that can mean two things has a question, whose
    answer goes in `decisions`. `encoding` and `rules` do not apply to a backup. `progress` counts bytes.
    """
    source = Source(tuple(files), language, encoding, rules, decisions)
    with only_looking():
        return await _Import(archive.archive, source, progress, storing=False).run()


async def carry_out(archive: ArchiveAccess, plan: ImportPlan, progress: Progress | None = None) -> ImportPlan:
    """Store all of a plan or nothing, and give what was done. The plan is made anew under the lock."""
    async with archive.writing() as files:
        done = await _Import(files, plan.source, progress, storing=True).run()
        files.summaries()  # Brings the index up to date while the summaries are at hand.
    return done


class _Import:
    """One pass over the files. Planning and storing take the same path, so they cannot disagree."""

    def __init__(self, archive: Archive, source: Source, progress: Progress | None, storing: bool) -> None:
        self._archive = archive
        self._source = source
        self._decisions = source.decisions
        self._storing = storing
        answers = {name: player_id for name, player_id in source.decisions.players.items() if player_id}
        self._players = NewPlayers(archive.roster.by_id(), archive.roster.spellings(), answers)
        self._merger = Merger(archive, self._players)
        self._near_copies = NearCopies(archive, source.decisions.corrections)
        self._rules = NewRules(archive.settings.read().saved_rules)
        self._pace = Pace(sum(len(content) for _, content in source.files), progress)
        self._bytes_done = 0
        self._files_left = len(source.files)

    async def run(self) -> ImportPlan:
        files = []
        for name, content in self._source.files:
            await self._pace.reached(self._bytes_done)
            self._files_left -= 1
            self._merger.next_file()
            with refusals_at(file=name):
                files.append(await (self._backup if is_backup(content) else self._file)(name, content))
            self._bytes_done += len(content)
        plan = ImportPlan(
            self._near_copies.offered(files),
            tuple(player.name for player in self._players.added),
            tuple(self._rules.added),
            self._source,
            self._strangers(),
            self._players.remembers,
        )
        if self._storing:
            self._merger.finish()
            self._store_rules()
        await self._pace.finish()
        return plan

    async def _file(self, name: str, content: FileContent) -> PlannedFile:
        source, choices = self._source, self._decisions.sheets.get(name, NO_CHOICES)
        file = read_games(
            name, up_to_limit(content), encoding=source.encoding, rules=source.rules, choices=choices
        )
        if file.sheet and file.sheet.question and not self._storing:
            return PlannedFile(name, False, (), file.sheet)
        games = []
        for number, reading in enumerate(file, start=1):
            games.append(
                self._game(reading, Place(name, number), bool(self._files_left) or number < file.count)
            )
            await self._pace.reached(self._bytes_done + len(content) * number // file.count)
        return PlannedFile(name, False, tuple(games), file.sheet)

    async def _backup(self, name: str, content: FileContent) -> PlannedFile:
        backup, games = BackupReader(content), list[PlannedGame]()
        listed: list[Player] = []
        seated: set[str] = set()
        for item in backup:
            if isinstance(item, Game):
                reading = Reading(item, logged=bool(item.changes))
                games.append(self._game(reading, Place(name, len(games) + 1), bool(self._files_left)))
                seated.update(item.names)
            elif isinstance(item, SavedRules):
                self._rules.offer(*item)
            elif isinstance(item, Player):
                listed.append(item)
            elif not isinstance(item, Records):
                self._merger.take_local(item)
            await self._pace.reached(self._bytes_done + backup.bytes_read)
        for player in listed:
            if player.name not in seated:
                self._players.seated([player])
        return PlannedFile(name, True, tuple(games))

    def _game(self, reading: Reading, place: Place, may_come_again: bool) -> PlannedGame:
        game, replay = reading.game, reading.game.replay()
        placement = self._near_copies.considered(reading, place, self._merger.plan(reading, replay))
        details = placement.game.details
        if placement.outcome is Outcome.ADDED:
            details, placement = self._described(game.details, place), self._with_details(placement, place)
        restores = placement.outcome is Outcome.DELETED and place in self._decisions.restored
        writes = placement.writes or restores
        if self._storing:
            self._merger.store(placement, replay)
            if restores and not self._archive.games.has(placement.game.id):
                self._archive.games.restore(placement.game.id)
        elif may_come_again:
            self._merger.assume(placement)
        joined = placement.outcome in (
            Outcome.EXTENDED,
            Outcome.MERGED,
            Outcome.CORRECTED,
            Outcome.OTHER_VERSION,
        )
        result = placement.game.replay(replay) if joined else replay
        return PlannedGame(
            placement.game.id,
            Outcome.RESTORED if restores else placement.outcome,
            game.names,
            result.position.totals,
            result.position.winners,
            details,
            len(result.rows),
            tuple((row.number, flag) for row in replay.rows for flag in row.flags),
            first_slip(replay, reading.paper),
            place,
            result.deals,
            writes,
            reading.notes,
            kept_own_rules=placement.kept_own_rules,
            preset=placement.game.table.rules.preset,
            kept_own_result=_kept_result(reading, placement, replay),
            kept_own_date=_keeps_date(reading, placement),
        )

    def _described(self, details: Details, place: Place) -> Details:
        """The details with the title and the date that the user gave."""
        if (title := self._decisions.titles.get(place)) is not None:
            details = details._replace(title=clean_title(title.strip()))
        if day := self._decisions.days.get(place):
            check_not_future(day)
            details = details._replace(started=day)
        return details

    def _with_details(self, placement: Placement, place: Place) -> Placement:
        """They go in the log, so that the game keeps the id by which its file will find it again."""
        game = placement.game
        if (details := self._described(game.details, place)) == game.details:
            return placement
        return placement._replace(game=game.changed([Change(Act.DETAILS, game.details, details)]))

    def _strangers(self) -> tuple[Stranger, ...]:
        players = self._players
        names = sorted({*(player.name for player in players.added), *self._decisions.players})
        found = (Stranger(name, tuple(players.candidates(name)), players.likeliest(name)) for name in names)
        return tuple(each for each in found if each.candidates)

    def _store_rules(self) -> None:
        if self._rules.added:
            old = self._archive.settings.read()
            self._archive.settings.write(replace(old, saved_rules={**old.saved_rules, **self._rules.added}))


def _keeps_date(reading: Reading, placement: Placement) -> bool:
    """A file with no log changes no stored date, so one that gives another day must be told of that."""
    given, stored = reading.game.details.started, placement.game.details.started
    is_known = placement.outcome is not Outcome.ADDED and not reading.logged
    return is_known and bool(given and stored) and day_of(given) != day_of(stored)


def _kept_result(
    reading: Reading, placement: Placement, replay: Replay
) -> tuple[tuple[str, ...], tuple[int, ...]] | None:
    """A known id adds nothing, so a total that was changed in an exported sheet must be pointed out."""
    if not (
        reading.numbers is Numbers.RESULTS and reading.game.id and placement.outcome is Outcome.ALREADY_THERE
    ):
        return None
    totals = placement.game.replay().position.totals
    return None if sorted(totals) == sorted(replay.position.totals) else (placement.game.names, totals)
