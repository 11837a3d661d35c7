"""A game that came as a link: looking at it, and keeping it."""

import time
from collections.abc import Callable
from functools import partial

import flet as ft

from tusen_scorer.app.importing.plan import carry_out, plan_import
from tusen_scorer.formats.link import PREFIX, find_link, read_link
from tusen_scorer.game.game import Game
from tusen_scorer.game.import_plan import ImportPlan, Outcome
from tusen_scorer.game.log import corrected
from tusen_scorer.game.stamps import moment
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import summarise
from tusen_scorer.text.imports import outcome_text
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.screens.common.game_cards import Pages, result_panel
from tusen_scorer.ui.screens.history.summary import whole_sheet
from tusen_scorer.ui.screens.install import copy_for_icon, install_first
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.background import in_background
from tusen_scorer.ui.shell.routes import HOME, game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.frame import card, column, content_width, frame, warning
from tusen_scorer.ui.widgets.text import muted, text

from .job import tell_of_import

_ROWS_AT_A_TIME = 60


class LinkScreen(Screen):
    """The game in a link, with its sheet and explanations. Nothing is stored until the person keeps it.

    `payload` is what follows `/link/`. A link that cannot be read gives a screen that says why. If the
    archive has all that the link holds, its own game is shown, which may have gone further.
    """

    def __init__(self, ui: Session, payload: str) -> None:
        super().__init__(ui)
        self._link = find_link(PREFIX + payload) or PREFIX
        self._pages = Pages(_ROWS_AT_A_TIME)
        self._plan: ImportPlan | None = None
        self._refusal: Refusal | None = None
        try:
            self._show(read_link(self._link))
        except Refusal as refusal:
            self._refusal = refusal

    def _show(self, game: Game) -> None:
        self._game, self._replay = game, game.replay()
        self._summary, self._corrected = summarise(game, self._replay), corrected(game)

    def load(self) -> None:
        if self.ui.may_write and not self._refusal:
            in_background(self.ui.run, self._make_plan)

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        if self._refusal:
            paste = [button(t("Paste a game"), ui.on(ui.go, "/paste"), "outlined")] if ui.may_write else []
            return frame(ui, t("A game from a link"), [warning(ui.error_text(self._refusal)), *paste])
        game = self._game
        body: list[ft.Control] = [result_panel(ui, self._summary, self._replay, content_width(ui))]
        body += self._age()
        if game.details.note:
            body.append(card([text(game.details.note, 15)], color=theme.PREVIEW))
        body += copy_for_icon(ui, f"{ui.host.site}#{self._link}")
        if game.entries or game.table.has_start:
            body += whole_sheet(
                ui, game, self._replay, self._corrected, self._pages, self._explain, self._explain_start
            )
        return frame(ui, t("A game from a link"), body, footer=self._footer() if ui.may_write else None)

    def _age(self) -> list[ft.Control]:
        """When a running game was last written in, since it may have gone on at its table."""
        t, times = self.t, [self._game.details.started, *(change.time for change in self._game.changes)]
        if self._summary.state != "running" or not any(times):
            return []
        last = max(filter(None, times), key=moment)
        when = _how_long_ago(t, time.time() - moment(last)) or t.date_and_time(last)
        return [text(t("Last written in: {when}. It may have gone on since.", when=when), 15)]

    def _footer(self) -> ft.Control:
        ui, t = self.ui, self.t
        outcome = self._plan.games[0].outcome if self._plan else None
        label = t("Open it") if outcome is Outcome.ALREADY_THERE else t("Keep")
        keys = [button(label, ui.on(self._keep, self._look_at), expand=True)]
        if self._summary.state == "running":
            keys.append(button(t("Carry on here"), ui.on(self._keep, ui.play), "outlined", expand=True))
        words = muted(outcome_text(t, outcome) if outcome else " ", 13, text_align=ft.TextAlign.CENTER)
        return column([words, ft.Row(keys, spacing=8)], 6)

    @property
    def _files(self) -> list[tuple[str, bytes]]:
        return [(self.t("Link"), self._link.encode())]

    async def _make_plan(self) -> ImportPlan:
        self._plan = await plan_import(self.ui.access, self._files)
        if (planned := self._plan.games[0]).outcome is Outcome.ALREADY_THERE:
            self._show(self.ui.access.game(planned.id))
        return self._plan

    async def _keep(self, go_on: Callable[[str], object]) -> None:
        await install_first(self.ui, partial(self._import, go_on))

    async def _import(self, go_on: Callable[[str], object]) -> None:
        """Import the game and give its id to `go_on`. The import screen asks about anything unclear."""
        ui = self.ui

        def kept(done: ImportPlan) -> None:
            game = done.games[0]
            ui.address.link_kept()
            ui.go(HOME)
            if game.outcome is not Outcome.DELETED:
                go_on(game.id)
            if game.outcome is not Outcome.ALREADY_THERE:
                tell_of_import(ui, done, self._news(game.outcome))

        if (plan := await self._make_plan()).has_questions:
            from .checking import CheckScreen

            ui.push(CheckScreen(ui, self._files, then=kept))
        else:
            kept(await carry_out(ui.access, plan))

    def _news(self, outcome: Outcome) -> str:
        return self.t("The game is kept.") if outcome is Outcome.ADDED else outcome_text(self.t, outcome)

    def _look_at(self, game_id: str) -> None:
        self.ui.go(game_route(game_id, "summary"))

    def _explain(self, entry_id: str) -> None:
        from tusen_scorer.ui.screens.disputes.explanation import ExplanationScreen

        self.ui.push(ExplanationScreen(self.ui, self._game.id, entry_id, unstored=self._game))

    def _explain_start(self) -> None:
        from tusen_scorer.ui.screens.disputes.last_word import PaperScreen

        self.ui.push(PaperScreen(self.ui, self._game.id, unstored=self._game))


def _how_long_ago(t: Translator, seconds: float) -> str:
    """In minutes or hours. Empty from a day on, where the date says more."""
    minutes = max(1, round(seconds / 60))
    if minutes < 60:
        return t.plural("{n} minute ago", "{n} minutes ago", minutes)
    return t.plural("{n} hour ago", "{n} hours ago", minutes // 60) if minutes < 24 * 60 else ""
