"""An import while it is being looked at: the files, what the user has said, and what comes of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.old_games import past_day
from tusen_scorer.app.pacing import Progress
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.game.import_plan import NO_DECISIONS, Decisions, ImportPlan, Place
from tusen_scorer.game.sheet_layout import NO_CHOICES, Choices
from tusen_scorer.game.typed_text import clean_title
from tusen_scorer.scoring.rules import Rules

from .plan import plan_import


@dataclass(frozen=True, slots=True)
class ImportRequest:
    """The files by name, and how to read them, where None leaves it to each file. It never changes."""

    files: Sequence[tuple[str, FileContent]]
    rules: Rules | None = None
    decisions: Decisions = NO_DECISIONS

    async def plan(self, access: ArchiveAccess, progress: Progress | None = None) -> ImportPlan:
        return await plan_import(
            access,
            self.files,
            rules=self._rules_for,
            progress=progress,
            decisions=self.decisions,
        )

    def choices(self, file: str) -> Choices:
        return self.decisions.sheets.get(file, NO_CHOICES)

    def with_rules(self, rules: Rules | None) -> Self:
        return replace(self, rules=rules)

    def with_choices(self, file: str, choices: Choices) -> Self:
        """The file may now hold other games, so what was said of its games is forgotten."""
        old = self.decisions

        def of_other_files(said: Mapping[Place, str]) -> dict[Place, str]:
            return {place: answer for place, answer in said.items() if place.file != file}

        decisions = replace(
            old,
            sheets={**old.sheets, file: choices},
            players={},
            corrections=of_other_files(old.corrections),
            titles=of_other_files(old.titles),
            days=of_other_files(old.days),
            restored=frozenset(place for place in old.restored if place.file != file),
        )
        return replace(self, decisions=decisions)

    def with_player(self, name: str, player_id: str) -> Self:
        """Say who an unknown name is. An empty id means a new player."""
        players = {**self.decisions.players, name: player_id}
        return replace(self, decisions=replace(self.decisions, players=players))

    def with_correction(self, place: Place, game_id: str) -> Self:
        """Say which stored game a near copy corrects. An empty id means none."""
        corrections = {**self.decisions.corrections, place: game_id}
        return replace(self, decisions=replace(self.decisions, corrections=corrections))

    def with_title(self, place: Place, title: str) -> Self:
        titles = {**self.decisions.titles, place: clean_title(title.strip())}
        return replace(self, decisions=replace(self.decisions, titles=titles))

    def with_day(self, places: Iterable[Place], time: str) -> Self:
        days = {**self.decisions.days, **dict.fromkeys(places, past_day(time))}
        return replace(self, decisions=replace(self.decisions, days=days))

    def with_restored(self, place: Place, restored: bool) -> Self:
        places = self.decisions.restored
        places = places | {place} if restored else places - {place}
        return replace(self, decisions=replace(self.decisions, restored=places))

    def _rules_for(self, own: Rules) -> Rules:
        return self.rules or own
