"""What an import would do, game by game, and what it asks first."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Concatenate, ParamSpec

import flet as ft

from tusen_scorer.app.importing.request import ImportRequest
from tusen_scorer.game.import_plan import (
    Answer,
    Basis,
    Doubt,
    ImportPlan,
    Outcome,
    Person,
    Place,
    PlannedGame,
)
from tusen_scorer.scoring.rules import PRESETS, Rules
from tusen_scorer.text.imports import (
    counted_text,
    flag_lines,
    game_lines,
    game_warnings,
    outcome_text,
    plan_lines,
    slip_lines,
    title_and_date,
    undated_text,
)
from tusen_scorer.text.terms import preset_name
from tusen_scorer.ui.screens.common.game_cards import Pages, scoreline
from tusen_scorer.ui.screens.history.doubles import game_in_brief
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, icon_button
from tusen_scorer.ui.widgets.dialogs import DateDialog, TextDialog, dialog
from tusen_scorer.ui.widgets.figures import CARD_INSET
from tusen_scorer.ui.widgets.frame import card, column, content_width, warning
from tusen_scorer.ui.widgets.text import heading, muted, text

_Facts = ParamSpec("_Facts")
RequestChange = Callable[[ImportRequest], ImportRequest]

_AT_A_TIME = 5
_PEOPLE_AT_A_TIME = 12
_MOST_FLAGS = 5


class Preview:
    """The parts of the preview. Every tap gives `change` a way to alter the request, to be checked again."""

    def __init__(self, ui: Session, change: Callable[[RequestChange], Awaitable[None]]) -> None:
        self._ui, self._change = ui, change
        self._proposals, self._doubts, self._games = (Pages(_AT_A_TIME) for _ in range(3))
        self._people = Pages(_PEOPLE_AT_A_TIME)

    def questions(self, plan: ImportPlan) -> list[ft.Control]:
        """The people are asked about first, since who played decides which games are the same."""
        ui = self._ui
        if plan.proposals:
            asked = [self._proposal(plan, person) for person in self._proposals.of(plan.proposals)]
            return [*asked, *self._proposals.more(ui, plan.proposals)]
        parts = [*map(self._doubt, self._doubts.of(plan.doubts)), *self._doubts.more(ui, plan.doubts)]
        if len(plan.open_doubts) > _AT_A_TIME:
            parts.append(card([heading(ui.t("For all the rest"), 16), self._answers(None)], 6))
        return parts

    def summary(self, plan: ImportPlan) -> ft.Control:
        """How many games are added, and who they count for."""
        ui, t = self._ui, self._ui.t
        lines = game_lines(t, plan) or plan_lines(t, plan)
        parts: list[ft.Control] = [*map(heading, lines[:1]), *(text(line, 15) for line in lines[1:])]
        if undated := [game.place for game in plan.games if game.lacks_date]:
            parts.append(muted(undated_text(t, len(undated))))
            parts.append(button(t("Choose the date"), self._ask_day(undated, ""), "plain"))
        shown = [person for person in plan.people if _is_worth_showing(person)]
        shown.sort(
            key=lambda person: (person.player.name == person.counted_as.name, person.basis is not Basis.NEW)
        )
        if shown:
            parts.append(choices([self._person(plan, person) for person in self._people.of(shown)]))
        return card([*parts, *self._people.more(ui, shown)], 6)

    def games(self, plan: ImportPlan) -> list[ft.Control]:
        """The games that change something or need a look, the latter first."""
        t, several = self._ui.t, len(plan.files) > 1

        def needs_a_look(game: PlannedGame) -> bool:
            is_plain = game.outcome in (Outcome.ADDED, Outcome.ALREADY_THERE)
            return bool(game.slip or game_warnings(t, game) or not is_plain)

        games = [game for game in plan.games if game.outcome is not Outcome.IN_DOUBT]
        games = sorted(
            (game for game in games if game.writes or needs_a_look(game)), key=needs_a_look, reverse=True
        )
        return [
            *(self._game(game, several) for game in self._games.of(games)),
            *self._games.more(self._ui, games),
        ]

    def rules(self, chosen: Rules | None, saved: Mapping[str, Rules]) -> ft.Control:
        """The house rules that the files are scored by, as one line that opens the choice."""
        ui, t = self._ui, self._ui.t
        named = [
            (t("As in the file"), None),
            *((preset_name(t, name), preset) for name, preset in PRESETS.items()),
            *saved.items(),
        ]

        def offer() -> ft.Control:
            chips = [
                choice(name, rules == chosen, self._on(ImportRequest.with_rules, rules))
                for name, rules in named
            ]
            hint = t(
                "A file that names no rules is scored by the Swedish ones. "
                "A choice here replaces a file's own."
            )
            return dialog(ui, t("House rules"), [muted(hint), choices(chips)])

        name = next(name for name, rules in [*named, ("", chosen)] if rules == chosen)
        return button(f"{t('House rules')}: {name}", ui.on(ui.open, offer), "plain")

    def _on(
        self,
        answer: Callable[Concatenate[ImportRequest, _Facts], ImportRequest],
        *facts: _Facts.args,
        **named: _Facts.kwargs,
    ) -> Handler:
        """A tap that applies one of `ImportRequest`'s `with_` methods."""
        return self._ui.on(self._change, lambda request: answer(request, *facts, **named))

    def _say_who(self, person: Person, name: str) -> Handler:
        return self._on(ImportRequest.with_player, person.key, name)

    def _proposal(self, plan: ImportPlan, person: Person) -> ft.Control:
        t, say = self._ui.t, partial(self._say_who, person)
        chips = [
            choice(person.counted_as.name, False, say(person.counted_as.name)),
            choice(t("A new player"), False, say("")),
        ]
        if set(plan.candidates(person)) - {person.counted_as}:
            chips.append(choice(t("Someone else…"), False, self._ask_who(plan, person)))
        return card(
            [heading(t("Who is {name}?", name=person.player.name), 16), choices(chips)], 6, theme.PREVIEW
        )

    def _person(self, plan: ImportPlan, person: Person) -> ft.Control:
        """Who someone is counted as. It can be changed unless an id says it, or there is nobody else."""
        t, name = self._ui.t, person.player.name
        if name != person.counted_as.name:
            words = counted_text(t, person)
        else:
            words = name if person.counted_as in plan.players else t("{name} is new", name=name)
        if person.basis is Basis.ID or not plan.players:
            return ft.Container(text(words, 15), padding=ft.Padding.only(right=8))
        return choice(f"{words} ▾", False, self._ask_who(plan, person), words)

    def _ask_who(self, plan: ImportPlan, person: Person) -> Handler:
        ui, t = self._ui, self._ui.t
        say = partial(self._say_who, person)
        settled = None if person.basis is Basis.PROPOSAL else person.counted_as

        def offer() -> ft.Control:
            chips = [
                choice(t("A new player"), bool(settled and settled not in plan.players), say("")),
                *(
                    choice(player.name, player == settled, say(player.name))
                    for player in plan.candidates(person)
                ),
            ]
            return dialog(ui, t("Who is {name}?", name=person.player.name), [choices(chips)])

        return ui.on(ui.open, offer)

    def _doubt(self, doubt: Doubt) -> ft.Control:
        ui, t = self._ui, self._ui.t
        parts = [
            heading(t("Is this the same game?"), 16),
            game_in_brief(ui, t("In the file"), doubt.theirs),
            game_in_brief(ui, t("In the archive"), doubt.mine),
            self._answers(doubt),
        ]
        return card(parts, 8, theme.PREVIEW)

    def _answers(self, doubt: Doubt | None) -> ft.Control:
        """The answers about one game, or with None about all that have none yet."""
        t, given = self._ui.t, doubt and doubt.answer

        def say(answer: Answer) -> Handler:
            return self._on(ImportRequest.with_answer, doubt, answer)

        captions = {
            Answer.CORRECT: t("Yes, use the file's"),
            Answer.KEEP: t("Yes, keep mine"),
            Answer.NEW: t("No, another game"),
        }
        scope = "" if doubt else f"{t('For all the rest')}: "
        return choices(
            [choice(words, answer is given, say(answer), scope + words) for answer, words in captions.items()]
        )

    def _game(self, game: PlannedGame, name_file: bool) -> ft.Control:
        ui, t = self._ui, self._ui.t
        is_new = game.outcome is Outcome.ADDED
        facts = [] if is_new else [outcome_text(t, game.outcome)]
        facts += [t.plural("{n} deal", "{n} deals", game.deals)] if game.deals else []
        facts += [preset_name(t, game.preset)] if game.deals and game.preset else []
        facts += [game.place.file] if name_file else []
        lines = [text(title_and_date(t, game.details, t("No date")), 15, font=theme.MEDIUM)]
        lines += [muted(" · ".join(facts), 13)] if facts else []
        parts = [
            ft.Row([column(lines, 0, expand=True), *(self._edits(game) if is_new else [])], spacing=0),
            scoreline(
                game.names, game.totals, game.winners, content_width(ui) - CARD_INSET, ui.viewport.text_scale
            ),
        ]
        slip = slip_lines(t, game.slip, game.names) if game.slip else []
        parts += [
            warning("\n".join(words))
            for words in (game_warnings(t, game), slip, _first(flag_lines(t, game)))
            if words
        ]
        if game.outcome in (Outcome.DELETED, Outcome.RESTORED):
            restore = game.outcome is Outcome.DELETED
            answer = self._on(ImportRequest.with_restored, game.place, restore)
            parts.append(button(t("Restore") if restore else t("Leave it deleted"), answer, "outlined"))
        return card(parts, 6)

    def _edits(self, game: PlannedGame) -> list[ft.Control]:
        ui, t = self._ui, self._ui.t

        async def entitle(title: str) -> None:
            await self._change(lambda request: request.with_title(game.place, title))

        title = ui.on(ui.open, TextDialog(ui, t("Title"), game.details.title, entitle))
        day = self._ask_day([game.place], game.details.started)
        return [
            icon_button(ft.Icons.EDIT_OUTLINED, t("Title"), title, theme.GREEN),
            icon_button(ft.Icons.CALENDAR_MONTH, t("Date of the game"), day, theme.GREEN),
        ]

    def _ask_day(self, places: Sequence[Place], present: str) -> Handler:
        async def date(time: str) -> None:
            await self._change(lambda request: request.with_day(places, time))

        ui = self._ui
        return ui.on(lambda: ui.open(DateDialog(ui, present, date)))


def _is_worth_showing(person: Person) -> bool:
    """A proposal has a question of its own, and there is nothing to say of a known id with its usual name."""
    if person.basis is Basis.ID:
        return person.player.name != person.counted_as.name
    return person.basis is not Basis.PROPOSAL


def _first(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_FLAGS
    return [*lines[:_MOST_FLAGS], *([f"(+{more})"] if more > 0 else [])]
