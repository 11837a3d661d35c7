"""A long job of a screen: its progress bar, and the notice after an import."""

from collections.abc import Iterator
from contextlib import contextmanager

import flet as ft

from tusen_scorer.game.import_plan import ImportPlan, Outcome
from tusen_scorer.game.merging import has_other_version
from tusen_scorer.text.imports import taken_off_text
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import text


class Job:
    """Do the work inside `running`, and give it `progress`. `name` is empty while nothing runs."""

    def __init__(self, ui: Session) -> None:
        self._ui = ui
        self._names: list[str] = []
        self._share_done = 0.0

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @contextmanager
    def running(self, name: str) -> Iterator[None]:
        self._names.append(name)
        self._share_done = 0
        try:
            yield
        finally:
            self._names.remove(name)

    async def progress(self, done: int, total: int) -> None:
        self._share_done = done / total if total else 1
        self._ui.redraw()

    def view(self) -> ft.Control:
        bar = ft.ProgressBar(self._share_done, bar_height=8, border_radius=4, bgcolor=theme.LINE)
        return column([text(self.name), bar], 12)


def tell_of_import(ui: Session, done: ImportPlan, words: str) -> None:
    """Show the words. If just one game got another version or lost an entry, the notice leads to that."""
    if taken_off := sum(game.taken_off for game in done.games):
        words = f"{words.removesuffix('.')}. {taken_off_text(ui.t, taken_off)}"
    parted = [game for game in done.games if game.outcome is Outcome.OTHER_VERSION or game.taken_off]
    if len({game.id for game in parted}) == 1:
        has_versions = has_other_version(ui.access.archive.games.read(parted[0].id))
        route = game_route(parted[0].id, "versions" if has_versions else "log")
        ui.tell(words, action=ui.t("Compare"), handler=ui.on(ui.go, route))
    else:
        ui.tell(words)
