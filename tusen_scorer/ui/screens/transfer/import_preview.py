"""What an import would do, game by game, and what it asks first."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Concatenate, NamedTuple, ParamSpec

import flet as ft

from tusen_scorer.app.importing.request import ImportRequest
from tusen_scorer.game.import_plan import ImportPlan, NearCopy, Outcome, Place, PlannedGame, Stranger
from tusen_scorer.game.players import Player
from tusen_scorer.scoring.rules import PRESETS, Rules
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
from tusen_scorer.text.terms import preset_name
from tusen_scorer.ui.screens.common.game_cards import Pages, scoreline
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, icon_button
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


def rules_card(asking: Asking, saved: Mapping[str, Rules]) -> ft.Control:
    t = asking.ui.t
    named = [
        (t("As in the file"), None),
        *((preset_name(t, name), preset) for name, preset in PRESETS.items()),
        *saved.items(),
    ]
    chips = [
        choice(name, rules == asking.request.rules, asking.on(ImportRequest.with_rules, rules))
        for name, rules in named
    ]
    hint = t("A file that names no rules is scored by the Swedish ones. A choice here replaces a file's own.")
    return card([heading(t("House rules"), 16), muted(hint), choices(chips)])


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
