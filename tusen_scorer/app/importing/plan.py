"""Importing game files, sheets, links and backups: first a plan, and then all of it or nothing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.backups import restore_groups
from tusen_scorer.app.pacing import Pace, Progress
from tusen_scorer.archive.documents import only_looking
from tusen_scorer.game.facts import standing
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.game.import_plan import (
    NO_DECISIONS,
    Answer,
    Decisions,
    ImportPlan,
    PlannedFile,
    PlannedGroup,
    Source,
)
from tusen_scorer.game.sheet_layout import NO_CHOICES
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.rules import Rules

from .apply import DryRun, Storing
from .place import ImportState, Placing
from .read import ReadFile, read_file
from .same_person import NAME_ANSWER, numbered


async def plan_import(
    archive: ArchiveAccess,
    files: Sequence[tuple[str, FileContent]],
    *,
    players: Mapping[str, str] | None = None,
    similar: str | None = None,
    rules: Callable[[Rules], Rules] = lambda own: own,
    progress: Progress | None = None,
    decisions: Decisions = NO_DECISIONS,
) -> ImportPlan:
    """Check every (name, content), and say what importing them would do. Nothing is stored.

    The first fault is refused, with its file. What only the user can know is left in the plan as a question:
    `players` says for a name which player it is, or "" for a new one, and `similar` is the `Answer` for every
    game that nearly equals a stored one. `rules` do not apply to a backup. `progress` counts bytes.
    """
    if similar not in (None, *Answer):
        raise Refusal("not_one_of", value=similar, allowed=[answer.value for answer in Answer])
    decisions = replace(
        decisions,
        players={**decisions.players, **(players or {})},
        similar=Answer(similar) if similar else decisions.similar,
    )
    with only_looking():
        source = Source(tuple(files), rules, decisions, {})
        return await _Import(archive, DryRun(archive.archive), source, progress).run()


async def carry_out(archive: ArchiveAccess, plan: ImportPlan, progress: Progress | None = None) -> ImportPlan:
    """Store all of a plan or nothing, and give what was done. A plan with an open question is refused.

    The plan is made anew under the lock, since the archive may have changed.
    """
    async with archive.writing() as files:
        _refuse_guesses(plan)
        done = await _Import(archive, Storing(files), plan.source, progress).run()
        _refuse_guesses(done)
        files.summaries()  # Brings the index up to date while the summaries are at hand.
    return done


def _refuse_guesses(plan: ImportPlan) -> None:
    for name, question in plan.unclear_sheets.items():
        raise question.refusal().at(file=name)
    for person in plan.proposals:
        refusal = Refusal("who_is_it", name=person.player.name, other=person.counted_as.name)
        raise refusal.at(file=person.file)
    for doubt in plan.open_doubts:
        raise Refusal("is_it_the_same_game").at(file=doubt.place.file, game=doubt.place.number)


class _Import:
    """One pass over the files. Planning and storing take the same path, so they cannot disagree."""

    def __init__(
        self, access: ArchiveAccess, target: DryRun, source: Source, progress: Progress | None
    ) -> None:
        self._access, self._target, self._source = access, target, source
        self._state = ImportState(target, source.decisions)
        saved = target.archive.settings.read().saved_rules
        self._saved_rules = {name_key(name): rules for name, rules in saved.items()}
        self._new_rules: dict[str, Rules] = {}
        self._groups: list[PlannedGroup] = []
        self._has_new_facts = False
        self._pace = Pace(sum(len(content) for _, content in source.files), progress)

    async def run(self) -> ImportPlan:
        target, state, source = self._target, self._state, self._source
        players, files, done = tuple(target.archive.roster.players()), [], 0
        for position, (name, content) in enumerate(source.files):
            await self._pace.reached(done)
            with refusals_at(file=name):
                files.append(await self._file(position, done))
            done += len(content)
        people = state.people
        facts: dict[str, Mapping[str, object]] = {**state.memory.learnt, NAME_ANSWER: people.answered}
        target.enrol(people.enrolled, people.spellings)
        target.remember(facts, self._new_rules)
        await self._pace.finish()
        return ImportPlan(
            tuple(files),
            tuple(player.name for player in people.new_players),
            tuple(self._new_rules),
            tuple(sorted(state.doubts, key=lambda doubt: doubt.place)),
            tuple(self._groups),
            state.new_deleted,
            bool(self._has_new_facts or any(facts.values()) or people.enrolled or people.spellings),
            tuple(people.involved.values()),
            players,
            source,
        )

    async def _file(self, position: int, done: int) -> PlannedFile:
        """Reading a file is the first half of its progress, unless that was done for the plan."""
        (name, content), source = self._source.files[position], self._source
        begun = 0
        if position not in source.read:
            choices, begun = source.decisions.sheets.get(name, NO_CHOICES), len(content) // 2
            source.read[position] = await read_file(
                name, content, source.rules, choices, lambda read: self._pace.reached(done + read // 2)
            )
        file: ReadFile = source.read[position]
        is_restoring = not self._state.index.games
        if file.backup is not None:
            await self._take_backup(file, file.backup, is_restoring)
        games = []
        self._target.needs_games = position < len(source.files) - 1 or len(list(file.parts())) > 1
        for first, part in file.parts():
            for number, game in enumerate(Placing(self._state, part, first, is_restoring).games(), first):
                games += [game] if game else []
                await self._pace.reached(done + begun + (file.size - begun) * number // len(file.games))
        return PlannedFile(name, file.backup is not None, tuple(games), file.sheet)

    async def _take_backup(self, file: ReadFile, content: FileContent, is_restoring: bool) -> None:
        """Take what a backup has beside its games. Only an archive with no games takes bare deletions."""
        facts = standing(file.records.facts if file.records else ())
        values = {topic: {key: fact.value for key, fact in keys.items()} for topic, keys in facts.items()}
        self._has_new_facts |= self._state.memory.take(values)
        gone = file.deleted - {game.summary.id for game in file.games}
        self._target.take_backup(file.records, gone if is_restoring else ())
        for name, rules in file.saved_rules:
            free = next(
                free for free in numbered(name) if self._saved_rules.get(name_key(free), rules) == rules
            )
            if name_key(free) not in self._saved_rules:
                self._saved_rules[name_key(free)] = self._new_rules[free] = rules
        if file.has_groups:
            groups = await restore_groups(self._access, content, isinstance(self._target, Storing))
            self._groups += map(PlannedGroup._make, groups)
