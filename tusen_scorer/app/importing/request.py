"""An import while it is being looked at: the files, and what the user has said about them so far."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.pacing import Progress
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.game.import_plan import NO_DECISIONS, Answer, Decisions, Doubt, ImportPlan, Place
from tusen_scorer.game.sheet_layout import NO_CHOICES, Choices
from tusen_scorer.game.stamps import past_day
from tusen_scorer.game.typed_text import clean_title
from tusen_scorer.scoring.rules import Rules

from .plan import plan_import


@dataclass(frozen=True, slots=True)
class ImportRequest:
    """The files by name, with the house rules to score them by or None for their own. It never changes."""

    files: Sequence[tuple[str, FileContent]]
    rules: Rules | None = None
    decisions: Decisions = NO_DECISIONS

    async def plan(self, access: ArchiveAccess, progress: Progress | None = None) -> ImportPlan:
        return await plan_import(
            access,
            self.files,
            rules=lambda own: self.rules or own,
            progress=progress,
            decisions=self.decisions,
        )

    def choices(self, file: str) -> Choices:
        return self.decisions.sheets.get(file, NO_CHOICES)

    def with_rules(self, rules: Rules | None) -> Self:
        return replace(self, rules=rules)

    def with_choices(self, file: str, choices: Choices) -> Self:
        """The file may now hold other games and names, so what was said of those is forgotten."""
        old = self.decisions

        def of_other_files(said: Mapping[Place, str]) -> dict[Place, str]:
            return {place: answer for place, answer in said.items() if place.file != file}

        decisions = Decisions(
            sheets={**old.sheets, file: choices},
            games={pair: answer for pair, answer in old.games.items() if pair[0].file != file},
            titles=of_other_files(old.titles),
            days=of_other_files(old.days),
            restored=frozenset(place for place in old.restored if place.file != file),
        )
        return replace(self, decisions=decisions)

    def with_player(self, key: str, name: str) -> Self:
        """Say which player a person is, by name. An empty name means a new player."""
        return replace(self, decisions=replace(self.decisions, players={**self.decisions.players, key: name}))

    def with_answer(self, doubt: Doubt | None, answer: Answer) -> Self:
        """Answer for one game, or with None for all that have no answer of their own."""
        if doubt is None:
            return replace(self, decisions=replace(self.decisions, similar=answer))
        games = {**self.decisions.games, (doubt.place, doubt.mine.id): answer}
        return replace(self, decisions=replace(self.decisions, games=games))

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
