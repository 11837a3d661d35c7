"""What an import would do, game by game, and what it asks first."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Concatenate, NamedTuple, ParamSpec

import flet as ft

from tusen_scorer.app.importing.request import ImportRequest
from tusen_scorer.game.import_plan import ImportPlan, NearCopy, Outcome, Place, PlannedGame, Stranger
from tusen_scorer.game.players import Player
from tusen_scorer.game.sheet_questions import Numbers, Question
from tusen_scorer.text.imports import (
    flag_lines,
    game_warnings,
    near_copy_text,
    outcome_text,
    plan_lines,
    slip_lines,
    title_and_date,
    totals_text,
    undated_text,
)
from tusen_scorer.text.sheets import Option, numbers_hint, question_options, question_title
from tusen_scorer.text.terms import preset_name
from tusen_scorer.ui.screens.common.game_cards import Pages, scoreline
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, icon_button, tappable
from tusen_scorer.ui.widgets.dialogs import DateDialog, TextDialog, dialog
from tusen_scorer.ui.widgets.figures import CARD_INSET
from tusen_scorer.ui.widgets.frame import card, column, content_width, warning
from tusen_scorer.ui.widgets.text import heading, muted, text

_Facts = ParamSpec("_Facts")

_MOST_FLAGS = 5
_PLAIN = (Outcome.ADDED, Outcome.ALREADY_THERE)


class Asking(NamedTuple):
    """The request as it stands, and the way to change it and check the files again."""

    ui: Session
    request: ImportRequest
    change: Callable[[Callable[[ImportRequest], ImportRequest]], Awaitable[None]]

    def on(
        self,
        answer: Callable[Concatenate[ImportRequest, _Facts], ImportRequest],
        *facts: _Facts.args,
        **named: _Facts.kwargs,
    ) -> Handler:
        """A tap that applies one of `ImportRequest`'s `with_` methods."""
        return self.ui.on(self.change, lambda request: answer(request, *facts, **named))


def answer_tile(
    name: str, result: str, hint: str, handler: Handler | None, chosen: bool = False
) -> ft.Control:
    """One answer: its name, what it gives, and what it means. With no handler it is greyed."""
    ink = theme.INK if handler else theme.MUTED
    lines = [
        text(f"✓ {name}" if chosen else name, 16, ink, theme.BOLD),
        *([text(result, 15 if handler else 13, ink)] if result else []),
        *([muted(hint, 13)] if hint else []),
    ]
    return tappable(
        column(lines, 2),
        ". ".join(filter(None, [name, result, hint])),
        handler,
        selected=chosen,
        padding=12,
        bgcolor=theme.KEY if handler else None,
        border=ft.Border.all(1, theme.GREEN if handler else theme.LINE),
    )


def sheet_question(asking: Asking, question: Question) -> ft.Control:
    """The answers that can be given come first, and the others say why they cannot."""
    t, file = asking.ui.t, str(question.place.get("file", ""))

    def tile(option: Option) -> ft.Control:
        answers = question.answered(asking.request.answers(file), option.choice)
        handler = asking.on(ImportRequest.with_answers, file, answers) if option.possible else None
        hint = numbers_hint(t, option.choice) if isinstance(option.choice, Numbers) and handler else ""
        return answer_tile(option.name, option.result, hint, handler)

    options = sorted(question_options(t, question), key=lambda option: not option.possible)
    where = " · ".join(filter(None, [file, str(question.place.get("worksheet", ""))]))
    return column([column([heading(question_title(t, question), 20), muted(where)], 2), *map(tile, options)])


def who_questions(asking: Asking, plan: ImportPlan, pages: Pages) -> list[ft.Control]:
    """A name that is like a player's needs an answer. Any other is a new player's until it gets one."""
    strangers = sorted(plan.strangers, key=lambda each: each.likeliest is None)
    if not strangers:
        return []
    asked = [_who(asking, each) for each in pages.of(strangers)]
    remembered = muted(asking.ui.t("The answer is remembered for later imports."), 13)
    return [card([*asked, *pages.more(asking.ui, strangers), remembered], 8, theme.PREVIEW)]


def _who(asking: Asking, stranger: Stranger) -> ft.Control:
    ui, t, name = asking.ui, asking.ui.t, stranger.name
    said = asking.request.decisions.players.get(name, None if stranger.likeliest else "")
    question = t("Who is {name}?", name=name)

    def chip(player: Player) -> ft.Control:
        return choice(player.name, player.id == said, asking.on(ImportRequest.with_player, name, player.id))

    def new() -> ft.Control:
        return choice(t("A new player"), said == "", asking.on(ImportRequest.with_player, name, ""))

    def everyone() -> ft.Control:
        return dialog(ui, question, [choices([new(), *map(chip, stranger.candidates)])])

    shown = [each for each in stranger.candidates if each == stranger.likeliest or each.id == said]
    if stranger.likeliest is None:
        answer = shown[0].name if shown else t("A new player")
        picker = choice(f"{answer} ▾", False, ui.on(ui.open, everyone), f"{question} {answer}")
        return ft.Row([text(question, 15, font=theme.MEDIUM, expand=True), picker])
    chips = [*map(chip, shown), new()]
    if len(shown) < len(stranger.candidates):
        chips.append(choice(t("Someone else…"), False, ui.on(ui.open, everyone)))
    return column([heading(question, 16), choices(chips)], 6)


def near_copy_questions(asking: Asking, plan: ImportPlan, pages: Pages) -> list[ft.Control]:
    found = [(game, game.near_copy) for game in plan.games if game.near_copy]
    return [*(_near_copy(asking, *each) for each in pages.of(found)), *pages.more(asking.ui, found)]


def _near_copy(asking: Asking, game: PlannedGame, near: NearCopy) -> ft.Control:
    t, said = asking.ui.t, asking.request.decisions.corrections.get(game.place)

    def answer(game_id: str) -> Handler:
        return asking.on(ImportRequest.with_correction, game.place, game_id)

    chips = [
        choice(t("A correction"), said == near.id, answer(near.id)),
        choice(t("Another game"), said == "", answer("")),
    ]
    parts = [
        heading(t("Is this a correction?"), 16),
        muted(title_and_date(t, game), 13),
        text(t("The sheet gives {totals}.", totals=totals_text(game.names, game.totals)), 15),
        text(near_copy_text(t, game.names, near), 15),
        choices(chips),
    ]
    return card(parts, 6, theme.PREVIEW)


def import_preview(
    ui: Session, plan: ImportPlan, pages: Pages, asking: Asking | None = None
) -> list[ft.Control]:
    """Games with something to look into come first. With `asking`, they can be titled, dated and restored."""
    t = ui.t
    games = sorted(
        plan.games, key=lambda game: not (game.slip or game_warnings(t, game) or game.outcome not in _PLAIN)
    )
    summary = [heading(t("What the import adds")), *(text(line) for line in plan_lines(t, plan))]
    if undated := [game.place for game in games if game.lacks_date]:
        summary.append(warning(undated_text(t, len(undated))))
        if asking:
            summary.append(button(t("Choose the date"), _ask_day(asking, undated, ""), "plain"))
    several = len(plan.files) > 1
    return [
        card(summary, 4),
        *(_game(ui, game, several, asking) for game in pages.of(games)),
        *pages.more(ui, games),
    ]


def _game(ui: Session, game: PlannedGame, name_file: bool, asking: Asking | None) -> ft.Control:
    t = ui.t
    facts = [outcome_text(t, game.outcome)]
    facts += [t.plural("{n} deal", "{n} deals", game.deals)] if game.deals else []
    facts += [preset_name(t, game.preset)] if game.deals and game.preset else []
    facts += [game.place.file] if name_file else []
    caption = " · ".join(
        filter(None, [title_and_date(t, game), "" if game.details.started else t("No date")])
    )
    head = column([text(caption, 15, font=theme.MEDIUM), muted(" · ".join(facts), 13)], 0, expand=True)
    edits = _edits(asking, game) if asking and game.outcome is Outcome.ADDED else []
    width = content_width(ui) - CARD_INSET
    parts = [
        ft.Row([head, *edits], spacing=0),
        scoreline(game.names, game.totals, game.winners, width, ui.viewport.text_scale),
    ]
    slip = slip_lines(t, game.slip, game.names) if game.slip else []
    parts += [
        warning("\n".join(each))
        for each in (game_warnings(t, game), slip, _first(flag_lines(t, game)))
        if each
    ]
    if asking and game.outcome in (Outcome.DELETED, Outcome.RESTORED):
        restore = game.outcome is Outcome.DELETED
        answer = asking.on(ImportRequest.with_restored, game.place, restore)
        parts.append(button(t("Restore") if restore else t("Leave it deleted"), answer, "outlined"))
    return card(parts, 6)


def _edits(asking: Asking, game: PlannedGame) -> list[ft.Control]:
    ui, t = asking.ui, asking.ui.t

    async def entitle(title: str) -> None:
        await asking.change(lambda request: request.with_title(game.place, title))

    title = ui.on(ui.open, TextDialog(ui, t("Title"), game.details.title, entitle))
    day = _ask_day(asking, [game.place], game.details.started)
    return [
        icon_button(ft.Icons.EDIT_OUTLINED, t("Title"), title, theme.GREEN),
        icon_button(ft.Icons.CALENDAR_MONTH, t("Date of the game"), day, theme.GREEN),
    ]


def _ask_day(asking: Asking, places: Sequence[Place], present: str) -> Handler:
    async def date(time: str) -> None:
        await asking.change(lambda request: request.with_day(places, time))

    ui = asking.ui
    return ui.on(lambda: ui.open(DateDialog(ui, present, date)))


def _first(lines: Sequence[str]) -> list[str]:
    more = len(lines) - _MOST_FLAGS
    return [*lines[:_MOST_FLAGS], *([f"(+{more})"] if more > 0 else [])]
