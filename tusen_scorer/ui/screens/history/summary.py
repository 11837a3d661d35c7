"""A game's summary: the result, the race, each player's figures, the turning point and the sheet."""

import flet as ft

from tusen_scorer.app.evenings import evening_around
from tusen_scorer.app.games import describe, rematch
from tusen_scorer.records.log import corrected
from tusen_scorer.records.merging import has_other_version
from tusen_scorer.stats.race import TurningPoint, turning_point
from tusen_scorer.stats.summary import summarise
from tusen_scorer.text.turning_point import happenings, turn_text
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, icon_button
from tusen_scorer.ui.widgets.evening_strip import evening_strip
from tusen_scorer.ui.widgets.figures import CARD_INSET
from tusen_scorer.ui.widgets.frame import card, content_width, empty_state, frame
from tusen_scorer.ui.widgets.game_list import Pages
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.race_chart import race_chart
from tusen_scorer.ui.widgets.scoreline import scoreline
from tusen_scorer.ui.widgets.text import heading, muted, text

from .export_dialog import export_dialog
from .game_figures import game_figures
from .game_menu import game_menu
from .result_panel import result_panel
from .whole_sheet import whole_sheet

_ROWS_AT_A_TIME = 60
_race_chart = memoised(race_chart)


class SummaryScreen(Screen):
    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self._game_id = game_id
        self._pages = Pages(_ROWS_AT_A_TIME)

    def load(self) -> None:
        self._game = self.ui.access.game(self._game_id)
        self._replay = self._game.replay()
        self._summary = summarise(self._game, self._replay)
        self._corrected = corrected(self._game)
        self._turn = turning_point(self._replay)
        self._evening = evening_around(self.ui.access, self._game_id)
        self._has_other_version = self.ui.may_write and has_other_version(self._game)

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        actions = [icon_button(ft.Icons.SHARE, t("Share"), ui.on(ui.open, self._exports), theme.ON_FELT)]
        buttons = [button(t("Open the sheet"), ui.on(ui.go, game_route(self._game_id)), expand=True)]
        if ui.may_write:
            menu = ui.on(ui.open, self._menu)
            actions.append(icon_button(ft.Icons.EDIT_OUTLINED, t("Edit the game"), menu, theme.ON_FELT))
            if self._summary.winners:
                buttons.append(button(t("Rematch"), ui.on(self._rematch), "outlined", expand=True))
            elif self._game.details.set_aside:
                buttons.append(button(t("Take up again"), ui.on(self._take_up), "outlined", expand=True))
        body: list[ft.Control] = [result_panel(t, self._summary, content_width(ui), ui.viewport.text_scale)]
        if self._has_other_version:
            versions = ui.on(ui.go, game_route(self._game_id, "versions"))
            body.append(button(t("This game has another version"), versions, "outlined", ft.Icons.CALL_SPLIT))
        if (evening := self._evening) and evening.finished > 1:
            opened = ui.on(ui.go, game_route(self._game_id, "evening"))
            body.append(evening_strip(t, evening, content_width(ui), ui.viewport.text_scale, opened))
        if note := self._game.details.note:
            body.append(card([text(note, 15)], color=theme.PREVIEW))
        if self._game.entries:
            has_race = sum(row.counted for row in self._replay.rows) > 1 or self._summary.deals
            body += [
                *([self._race()] if has_race else []),
                *([self._turning_point(self._turn)] if has_race and self._turn else []),
                game_figures(ui, self._summary),
                *whole_sheet(
                    ui,
                    self._game,
                    self._replay,
                    self._corrected,
                    self._pages,
                    self._explain,
                    self._open_paper,
                ),
            ]
        else:
            body.append(empty_state(t("No deal has been played yet. Open the sheet to enter the first.")))
        return frame(ui, t("Summary"), body, actions, ft.Row(buttons))

    def _race(self) -> ft.Control:
        ui, t = self.ui, self.t
        height = min(content_width(ui) * 0.62, 300)
        chart = _race_chart(t, self._replay, self._game.names, height, ui.viewport.text_scale)
        return card([heading(t("The race to {target}", target=self._game.table.rules.target)), chart])

    def _turning_point(self, turn: TurningPoint) -> ft.Control:
        t, names, row = self.t, self._game.names, turn.row
        width = content_width(self.ui) - CARD_INSET
        lines = [
            heading(t("The turning point")),
            text(turn_text(t, turn, self._replay, names)),
            muted("\n".join(happenings(t, row, names))),
            scoreline(names, row.after.totals, (), width, self.ui.viewport.text_scale, 18),
        ]
        return card(lines, 6)

    def _explain(self, entry_id: str) -> None:
        from tusen_scorer.ui.screens.disputes.explanation import ExplanationScreen

        self.ui.push(ExplanationScreen(self.ui, self._game_id, entry_id))

    def _open_paper(self) -> None:
        self.ui.go(game_route(self._game_id, "paper"))

    def _exports(self) -> ft.Control:
        return export_dialog(self.ui, self._game)

    def _menu(self) -> ft.Control:
        return game_menu(self.ui, self._summary)

    async def _take_up(self) -> None:
        await describe(self.ui.access, self._game_id, set_aside=False)
        self.ui.play(self._game_id)

    async def _rematch(self) -> None:
        self.ui.play((await rematch(self.ui.access, self._game)).id)
