"""The check of chosen files: a question about a sheet, the reason for a refusal, or the preview."""

from collections.abc import Callable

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
from .import_preview import Asking, import_preview, near_copy_questions, rules_card, who_questions
from .job import Job, tell_of_import
from .sheet_preview import sheet_examples, sheet_preview

_AT_A_TIME = 5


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
        self._games, self._names, self._near_copies, self._files = (Pages(_AT_A_TIME) for _ in range(4))

    def load(self) -> None:
        self._saved_rules = settings(self.ui.access).saved_rules
        if not self._begun:
            self._begun = True
            in_background(self.ui.run, self._check, self._request)

    def view(self) -> ft.Control:
        ui, result, title = self.ui, self._result, self.t("Import games")
        if result is None or self._storing:
            return frame(ui, title, [card([self._job.view()])])
        asking = Asking(ui, self._request, self._change)
        footer = self._job.view() if self._job.name else None
        if isinstance(result, Refusal):
            body = self._refused(asking, result)
        else:
            body, footer = self._planned(asking, result), footer or self._keys(result)
        asked = [] if isinstance(result, Refusal) else [own.topic for own in result.unclear_sheets.values()]
        # With another key Flutter makes another list, which is not scrolled down as the last one was.
        return ft.Container(frame(ui, title, body, footer=footer), key=f"{type(result).__name__}{asked}")

    def _planned(self, asking: Asking, plan: ImportPlan) -> list[ft.Control]:
        ui = self.ui
        sheets = [(file.name, file.sheet) for file in plan.files if file.sheet]
        sheets.sort(key=lambda named: (not named[1].question, not (named[1].notes or named[1].code_page)))
        previews = [*(self._sheet(*named) for named in self._files.of(sheets)), *self._files.more(ui, sheets)]
        if plan.unclear_sheets:
            return previews
        return [
            *who_questions(asking, plan, self._names),
            *near_copy_questions(asking, plan, self._near_copies),
            *previews,
            *import_preview(ui, plan, self._games, asking),
            *([] if all(file.is_backup for file in plan.files) else [rules_card(asking, self._saved_rules)]),
        ]

    def _refused(self, asking: Asking, refusal: Refusal) -> list[ft.Control]:
        """Only what can help is offered: other rules or another reading need a row or an entry to act on."""
        ui, place, request = self.ui, refusal.place, self._request
        in_a_row = "row" in place
        trouble = [
            heading(self.t("Nothing was imported")),
            warning(ui.error_text(refusal)),
            self._chooser.view("outlined"),
        ]
        by_rules = in_a_row or "entry" in place or request.rules
        return [
            card(trouble),
            *([self._sheet(_file_of(refusal), self._refused_sheet)] if self._refused_sheet else []),
            *([rules_card(asking, self._saved_rules)] if by_rules else []),
            sheet_examples(ui),
        ]

    def _sheet(self, name: str, sheet: SheetReport) -> ft.Control:
        async def change(choices: Choices) -> None:
            await self._change(lambda request: request.with_choices(name, choices))

        return sheet_preview(self.ui, name, sheet, self._request.choices(name), change)

    def _first_request(self, files: Files) -> ImportRequest:
        sheets = dict.fromkeys((name for name, _ in files), remembered_choices(self.ui.access))
        return ImportRequest(files, decisions=Decisions(sheets))

    def _keys(self, plan: ImportPlan) -> ft.Control:
        ui, t = self.ui, self.t
        unanswered = plan.unclear_sheets or plan.open_names or plan.open_near_copies
        ready = not unanswered and (plan.remembers or not plan.adds_nothing)
        keys = [
            button(t("Cancel"), ui.on(ui.back), "outlined", expand=True),
            button(t("Import"), ui.on(self._import, plan) if ready else None, expand=True),
        ]
        wait = muted(t("Answer the questions at the top first."), 13, text_align=ft.TextAlign.CENTER)
        return column([*([wait] if unanswered else []), ft.Row(keys)], 6)

    async def _start_over(self, files: Files) -> None:
        self._result = None
        await self._check(self._first_request(files))

    async def _change(self, change: Callable[[ImportRequest], ImportRequest]) -> None:
        request = change(self._request)
        self.ui.close()
        await self._check(request)

    async def _check(self, request: ImportRequest) -> None:
        """The last result stays in view meanwhile. If the request changes again, only the newest counts."""
        self._request = request
        result: ImportPlan | Refusal
        with self._job.running(self.t("Checking the files…")):
            try:
                result = await request.plan(self.ui.access, self._job.progress)
            except Refusal as refusal:
                result = refusal
        if request is self._request:
            self._result = result
            if isinstance(result, Refusal):
                content = up_to_limit(dict(request.files).get(name := _file_of(result), b""))
                self._refused_sheet = sheet_of(name, content, request.choices(name))

    async def _import(self, plan: ImportPlan) -> None:
        self._storing = True
        try:
            with self._job.running(self.t("Importing…")):
                done = await carry_out(self.ui.access, plan, self._job.progress)
                for file in done.files:
                    await remember_roles(self.ui.access, file.sheet)
        finally:
            self._storing = False
        self._then(done)

    def _show_games(self, done: ImportPlan) -> None:
        if self.ui.screen is self:
            self.ui.go(HOME)
        tell_of_import(self.ui, done, " ".join(plan_lines(self.t, done)))


def _file_of(refusal: Refusal) -> str:
    return str(refusal.place.get("file", ""))
