"""What an import would do, game by game, and what is wrong with a paper sheet."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.app.import_request import ImportRequest
from tusen_scorer.records.import_plan import ImportPlan, Outcome, Place, PlannedGame
from tusen_scorer.text.imports import (
    flag_lines,
    game_warnings,
    outcome_text,
    plan_lines,
    slip_lines,
    title_and_date,
    undated_text,
)
from tusen_scorer.text.terms import preset_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button, icon_button
from tusen_scorer.ui.widgets.date_picker import DateDialog
from tusen_scorer.ui.widgets.dialogs import TextDialog
from tusen_scorer.ui.widgets.figures import CARD_INSET
from tusen_scorer.ui.widgets.frame import card, column, content_width, warning
from tusen_scorer.ui.widgets.game_list import Pages
from tusen_scorer.ui.widgets.scoreline import scoreline
from tusen_scorer.ui.widgets.text import heading, muted, text

from .import_questions import Asking

_MOST_FLAGS = 5
_PLAIN = (Outcome.ADDED, Outcome.ALREADY_THERE)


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
