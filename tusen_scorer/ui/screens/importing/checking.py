"""The check of chosen files: the preview of what importing them does, or the reason for a refusal."""

from collections.abc import Callable
from functools import partial

import flet as ft

from tusen_scorer.app.importing.plan import carry_out
from tusen_scorer.app.importing.request import ImportRequest
from tusen_scorer.app.settings import settings
from tusen_scorer.app.sheet_roles import remember_roles, remembered_choices
from tusen_scorer.formats.limits import up_to_limit
from tusen_scorer.formats.reading import sheet_of
from tusen_scorer.game.import_plan import Decisions, ImportPlan
from tusen_scorer.game.sheet_layout import Choices, SheetReport
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.imports import plan_lines
from tusen_scorer.ui.screens.common.game_cards import Pages
from tusen_scorer.ui.shell.background import in_background
from tusen_scorer.ui.shell.routes import HOME
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.frame import card, column, frame, warning
from tusen_scorer.ui.widgets.text import heading, muted

from .file_chooser import FileChooser, Files
from .import_preview import Preview
from .job import Job, tell_of_import
from .sheet_preview import sheet_examples, sheet_preview

_SHEETS_AT_A_TIME = 3


class CheckScreen(Screen):
    """Nothing is stored until Import. Then the list of games opens, or `then` is given what was done."""

    def __init__(self, ui: Session, files: Files, then: Callable[[ImportPlan], None] | None = None) -> None:
        super().__init__(ui)
        self._then = then or self._show_games
        self._request = self._first_request(files)
        self._result: ImportPlan | Refusal | None = None
        self._refused_sheet: SheetReport | None = None
        self._begun = self._storing = False
        self._job = Job(ui)
        self._chooser = FileChooser(ui, self._job, self._start_over)
        self._preview = Preview(ui, self._change)
        self._sheets = Pages(_SHEETS_AT_A_TIME)

    def load(self) -> None:
        self._saved_rules = settings(self.ui.access).saved_rules
        if not self._begun:
            self._begun = True
            in_background(self.ui.run, self._check, self._request)

    def view(self) -> ft.Control:
        ui, result, title = self.ui, self._result, self.t("Import games")
        if result is None or self._storing:
            return frame(ui, title, [card([self._job.view()])])
        footer = self._job.view() if self._job.name else None
        if isinstance(result, Refusal):
            body = self._refused(result)
        else:
            body, footer = self._planned(result), footer or self._keys(result)
        asked = [] if isinstance(result, Refusal) else [own.topic for own in result.unclear_sheets.values()]
        # With another key Flutter makes another list, which is not scrolled down as the last one was.
        return ft.Container(frame(ui, title, body, footer=footer), key=f"{type(result).__name__}{asked}")

    def _planned(self, plan: ImportPlan) -> list[ft.Control]:
        """What needs an answer comes first. Until every sheet can be read, nothing else is shown."""
        sheets = [(file.name, file.sheet) for file in plan.files if file.sheet]
        sheets.sort(key=lambda named: (not named[1].question, not (named[1].notes or named[1].code_page)))
        previews = [
            *(self._sheet(*named) for named in self._sheets.of(sheets)),
            *self._sheets.more(self.ui, sheets),
        ]
        if plan.unclear_sheets:
            return previews
        has_deals = any(game.deals for file in plan.files if not file.is_backup for game in file.games)
        return [
            *self._preview.questions(plan),
            self._preview.summary(plan),
            *previews,
            *self._preview.games(plan),
            *([self._rules()] if has_deals or self._request.rules else []),
        ]

    def _refused(self, refusal: Refusal) -> list[ft.Control]:
        """Only what can help is offered: other rules need a row or an entry to act on."""
        ui, place, sheet = self.ui, refusal.place, self._refused_sheet
        trouble = [
            heading(self.t("Nothing was imported")),
            warning(ui.error_text(refusal)),
            self._chooser.view("outlined"),
        ]
        return [
            card(trouble),
            *([self._sheet(str(place["file"]), sheet)] if sheet else []),
            *([self._rules()] if "row" in place or "entry" in place or self._request.rules else []),
            sheet_examples(ui),
        ]

    def _sheet(self, name: str, sheet: SheetReport) -> ft.Control:
        return sheet_preview(self.ui, name, sheet, self._request.choices(name), partial(self._read_as, name))

    def _rules(self) -> ft.Control:
        return self._preview.rules(self._request.rules, self._saved_rules)

    def _keys(self, plan: ImportPlan) -> ft.Control:
        ui, t = self.ui, self.t
        ready = not plan.needs_answers and (plan.remembers or not plan.adds_nothing)
        keys = [
            button(t("Cancel"), ui.on(ui.back), "outlined", expand=True),
            button(t("Import"), ui.on(self._import, plan) if ready else None, expand=True),
        ]
        wait = muted(t("Answer the questions at the top first."), 13, text_align=ft.TextAlign.CENTER)
        return column([*([wait] if plan.needs_answers else []), ft.Row(keys)], 6)

    def _first_request(self, files: Files) -> ImportRequest:
        choices = remembered_choices(self.ui.access)
        return ImportRequest(files, decisions=Decisions({name: choices for name, _ in files}))

    async def _start_over(self, files: Files) -> None:
        self._result = None
        await self._check(self._first_request(files))

    async def _read_as(self, name: str, choices: Choices) -> None:
        await self._change(lambda request: request.with_choices(name, choices))

    async def _change(self, change: Callable[[ImportRequest], ImportRequest]) -> None:
        request = change(self._request)
        self.ui.close()
        await self._check(request)

    async def _check(self, request: ImportRequest) -> None:
        """The last result stays in view meanwhile. If the request changes again, only the newest counts."""
        self._request = request
        result: ImportPlan | Refusal
        sheet = None
        with self._job.running(self.t("Checking the files…")):
            try:
                result = await request.plan(self.ui.access, self._job.progress)
            except Refusal as refusal:
                result, name = refusal, str(refusal.place.get("file"))
                if (content := dict(request.files).get(name)) is not None:
                    sheet = sheet_of(name, up_to_limit(content), request.choices(name))
        if request is self._request:
            self._result, self._refused_sheet = result, sheet

    async def _import(self, plan: ImportPlan) -> None:
        access, self._storing = self.ui.access, True
        try:
            with self._job.running(self.t("Importing…")):
                done = await carry_out(access, plan, self._job.progress)
                for file in done.files:
                    await remember_roles(access, file.sheet)
        finally:
            self._storing = False
        self._then(done)

    def _show_games(self, done: ImportPlan) -> None:
        if self.ui.screen is self:
            self.ui.go(HOME)
        tell_of_import(self.ui, done, " ".join(plan_lines(self.t, done)))
