"""An import while it is being looked at: the files, what the user has said, and what comes of it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.old_games import past_day
from tusen_scorer.app.pacing import Progress
from tusen_scorer.formats.decoding import CODE_PAGES, decode
from tusen_scorer.formats.limits import up_to_limit
from tusen_scorer.formats.reading import read_games
from tusen_scorer.game.file_content import FileContent
from tusen_scorer.game.import_plan import NO_DECISIONS, Decisions, ImportPlan, Place
from tusen_scorer.game.sheet_questions import NO_ANSWERS, Answers, Question
from tusen_scorer.game.typed_text import clean_title
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .plan import plan_import


@dataclass(frozen=True, slots=True)
class ImportRequest:
    """The files by name, and how to read them, where None leaves it to each file. It never changes."""

    files: Sequence[tuple[str, FileContent]]
    rules: Rules | None = None
    encoding: str | None = None
    decisions: Decisions = NO_DECISIONS

    async def plan(self, access: ArchiveAccess, progress: Progress | None = None) -> ImportPlan:
        return await plan_import(
            access,
            self.files,
            encoding=self.encoding,
            rules=self._rules_for,
            progress=progress,
            decisions=self.decisions,
        )

    def answers(self, file: str) -> Answers:
        return self.decisions.sheets.get(file, NO_ANSWERS)

    def with_rules(self, rules: Rules | None) -> Self:
        return replace(self, rules=rules)

    def with_encoding(self, encoding: str | None) -> Self:
        """The names may now be others, so what was said of them is forgotten."""
        return replace(self, encoding=encoding, decisions=replace(self.decisions, players={}))

    def with_answers(self, file: str, answers: Answers) -> Self:
        """The file may now hold other games, so what was said of its games is forgotten."""
        old = self.decisions

        def of_other_files(said: Mapping[Place, str]) -> dict[Place, str]:
            return {place: answer for place, answer in said.items() if place.file != file}

        decisions = replace(
            old,
            sheets={**old.sheets, file: answers},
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

    def is_encoding_at_fault(self, refusal: Refusal) -> bool:
        """Whether the refused file is text whose first game can be read in another code page."""
        name = str(refusal.place.get("file"))
        content = up_to_limit(dict(self.files).get(name, b""))
        if refusal.code == "wrong_encoding":
            return True
        with suppress(Refusal):
            if used := self.encoding or decode(content).guessed:
                others = [None, *(each for each in CODE_PAGES if each != used)]
                return not self._reads(name, content, used) and any(
                    self._reads(name, content, each) for each in others
                )
        return False

    def _reads(self, name: str, content: bytes, encoding: str | None) -> bool:
        try:
            games = read_games(
                name, content, encoding=encoding, rules=self._rules_for, answers=self.answers(name)
            )
            next(iter(games), None)
        except Refusal as refusal:
            return isinstance(refusal, Question)
        return True

    def _rules_for(self, own: Rules) -> Rules:
        return self.rules or own
