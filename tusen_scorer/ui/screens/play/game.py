"""The game screen: totals on the felt, the sheet under them, and the pad or the result."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

import flet as ft

from tusen_scorer.app.scorekeeper import Clash, Scorekeeper
from tusen_scorer.game.merging import has_other_version
from tusen_scorer.pad.keys import Edit
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.text.entries import entry_headline
from tusen_scorer.ui.screens.common.rule_sets import game_rules_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.table.drawing import (
    Action,
    DrawingContext,
    Measures,
    arranged,
    drawing_context,
    measures_of,
    top_bar,
)
from tusen_scorer.ui.table.keypad import PAD_LINES
from tusen_scorer.ui.table.pad_dialogs import pad_question
from tusen_scorer.ui.table.pad_screen import PadScreen
from tusen_scorer.ui.table.sheet import ROWS_AT_A_TIME, SheetLines, scrolling_sheet
from tusen_scorer.ui.table.totals import totals

from .menu import game_menu
from .notices import News, conflict_dialog, empty_sheet, other_version_band, side_panel, won_elsewhere_dialog
from .result import Result, share_game


class GameScreen(PadScreen):
    """It draws what its `Scorekeeper` holds, and passes every key, Save and Undo on to it."""

    replay: Replay
    _keeper: Scorekeeper

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.game_id = game_id
        self.folded = False
        self._news = News(ui)
        self._result: Result | None = None
        self._other_version = False
        self._rules_name = ""
        self._saving = False
        self._rows_shown = ROWS_AT_A_TIME
        self._sheet_waits = ui.host.pad_first

    @property
    def won(self) -> bool:
        return bool(self.replay.position.winners)

    @property
    def has_pad(self) -> bool:
        return self.ui.may_write and not self.won

    @property
    def keeps_awake(self) -> bool:
        return self.game.is_running(self.replay)

    @property
    def _asks_for_pad(self) -> bool:
        return self.has_pad and not self.ui.device.preferences.pad and self.pad.draft.blank

    def load(self) -> None:
        ui = self.ui
        if hasattr(self, "_keeper"):
            self._keeper.load()
        else:
            self._keeper = Scorekeeper(
                ui.access,
                self.game_id,
                lambda: ui.device.preferences.pad == "said",
                ui.device.preferences.scorer_id if ui.host.sharing else "",
                shows_contract=not ui.host.in_browser_storage,
            )
            self.replay = self._keeper.replay
        was_won, was_entering = self.won, hasattr(self, "pad") and self.pad.draft.begun
        self._catch_up()
        if self._result:
            self._result.load()
        self._sheet_waits &= bool(self.game.entries)
        if not (self.game.entries and self._rules_name):
            self._rules_name = game_rules_name(ui, self.game.table)
        if self.won and not was_won and was_entering and not self._saving:
            ui.open(lambda: won_elsewhere_dialog(ui, self.game))

    def edit(self, key: Edit) -> None:
        self._keeper.put(self.pad.take(key))
        self._catch_up()
        self._news.give_way(to_preview=bool(self.preview.row or self.preview.if_made))

    def clear(self) -> None:
        self.ui.close()
        self._keeper.clear()
        self._catch_up()

    async def save(self, entry: Entry) -> None:
        await self._store(partial(self._keeper.save, entry))

    async def redeal(self) -> None:
        self.ui.close()
        async with self.turn:
            await self._store(self._keeper.redeal)

    def adjust(self) -> None:
        self.ui.close()
        self.folded = False
        self._keeper.adjust()
        self._catch_up()

    async def undo(self) -> None:
        self.folded = False
        async with self.turn:
            entry = await self._keeper.undo()
            self._catch_up()
        if entry and entry.id != self.pad.draft.id:
            told = self.t("Undone: {entry}", entry=entry_headline(self.t, entry, self.game.names))
            self.ui.tell(told, action=self.t("Redo"), handler=self.ui.on(self.redo))

    async def redo(self) -> None:
        self.ui.close()
        async with self.turn:
            await self._keeper.redo()
            self._catch_up()

    def fold(self) -> None:
        self.ui.close()
        self.folded = not self.folded

    def share(self) -> None:
        share_game(self.ui, self.game)

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None:
        ui = self.ui
        if ui.may_write and (event.ctrl or event.meta) and event.key in ("Z", "Y"):
            await ui.run(self.redo if event.key == "Y" or event.shift else self.undo)
        elif self.has_pad and not self._asks_for_pad:
            self.folded = False
            await super().on_keyboard(event)
        elif ui.focus.takes(event.key) and ui.may_write and event.key.removeprefix("Numpad ").isdecimal():
            await ui.run(ui.complain, Refusal("game_over" if self.won else "pad_choice_first"))

    def view(self) -> ft.Control:
        ui = self.ui
        measures = measures_of(ui.viewport, (self.has_pad or self.won) and not self.folded)
        drawing = drawing_context(ui, self.game, measures.sheet_width)
        head = [
            self._top_bar(drawing),
            totals(ui, drawing, self.replay.position, measures.total_size, self._open_total),
        ]
        if self._other_version:
            head.append(other_version_band(drawing, ui.on(self._go, "versions")))
        roomy = measures.beside and measures.zoom == 1
        above = side_panel(ui, drawing, self.replay, self.pad) if roomy else None
        return arranged(measures, head, self._sheet(drawing, measures), self._panel(drawing, measures), above)

    async def _store(self, save: Callable[[], Awaitable[Clash | None]]) -> None:
        self._saving = True
        try:
            clash = await save()
        finally:
            self._saving = False
            self._catch_up()
        if clash is None:
            self.ui.dismiss()
        elif self.won:
            self.ui.open(lambda: won_elsewhere_dialog(self.ui, self.game))
        else:
            self._ask_about(clash)

    def _ask_about(self, clash: Clash) -> None:
        ui, undone = self.ui, clash.other if clash.undone else None

        def discard() -> None:
            ui.close()
            self._keeper.discard()
            self._catch_up()

        async def save() -> None:
            ui.close()
            async with self.turn:
                await self._store(partial(self._keeper.save_anyway, clash.entry))

        ui.open(lambda: conflict_dialog(ui, self.game, clash.meanwhile, ui.on(discard), ui.on(save), undone))

    def _catch_up(self) -> None:
        """Show what the scorekeeper now holds."""
        ui, keeper = self.ui, self._keeper
        if getattr(self, "game", None) is not keeper.game:
            first = not hasattr(self, "game")
            self._news.follow(keeper.game, self.replay, keeper.replay)
            self.game, self.replay = keeper.game, keeper.replay
            self._other_version = ui.may_write and has_other_version(self.game, undecided=True)
            since = self._result.since if self._result else 0 if first else time.monotonic()
            self._result = Result(ui, self.game, self.replay, since) if self.won else None
        self.set_pad(keeper.pad)

    def _top_bar(self, drawing: DrawingContext) -> ft.Control:
        ui, t, position = self.ui, self.t, self.replay.position
        actions: list[Action] = []
        if (self.has_pad or self.won) and drawing.width >= 480:
            icon = ft.Icons.UNFOLD_LESS if self.folded else ft.Icons.UNFOLD_MORE
            actions.append((icon, t("Show the pad") if self.folded else t("Show the whole sheet"), self.fold))
        if drawing.width >= 380 or not ui.may_write:
            actions.append((ft.Icons.TABLE_RESTAURANT_OUTLINED, t("Table view"), self._open_table_view))
        if ui.may_write:
            actions.append((ft.Icons.UNDO, t("Undo"), self.undo if self.game.entries else None))
        actions.append((ft.Icons.MORE_VERT, t("Menu"), self._open_menu))
        if self.won:
            return top_bar(ui, drawing, t("Game over"), None, None, actions, ui.may_write)
        title = t("Deal {number}", number=position.number)
        change = self.open_dealers if ui.may_write else None
        return top_bar(ui, drawing, title, self.pad.dealer, change, actions, ui.may_write)

    def _sheet(self, drawing: DrawingContext, measures: Measures) -> ft.Control:
        rows, preview = self.replay.rows, self.preview.row if self.has_pad else None
        if not (rows or preview or drawing.table.has_start):
            pad = self.pad if self.has_pad and not self._asks_for_pad else None
            return empty_sheet(self.ui, drawing, pad, self._rules_name, self.ui.on(self._go, "rules"))
        if self._sheet_waits:
            # The browser tells its size once the rest of the screen has been drawn.
            return ft.Container(on_size_change=self._show_sheet)
        lines = SheetLines(
            rows,
            self._keeper.corrected,
            self._rows_shown,
            self._explain,
            self._show_earlier,
            self._open_start,
        )
        pad_below = self.has_pad and not self.folded and not measures.beside
        tallest = measures.height - theme.TARGET - pad_below * PAD_LINES * measures.key_height
        return scrolling_sheet(
            self.ui, drawing, lines, preview, max(tallest, 0), self._news.view(drawing, len(rows))
        )

    def _panel(self, drawing: DrawingContext, measures: Measures) -> ft.Control | None:
        drawing = drawing._replace(width=measures.pad_width)
        if self.folded:
            caption = self.t("Show the result") if self.won else self.t("Show the pad")
            return ft.Container(drawing.button(caption, self.ui.on(self.fold), drawing.width - 16), padding=8)
        if self._result:
            return self._result.view(drawing, low=measures.height < 620)
        if self._asks_for_pad:
            return pad_question(drawing, self._pad_chooser)
        return self.keys(drawing, measures.key_height) if self.has_pad else None

    def _pad_chooser(self, pad: str) -> Handler:
        async def choose() -> None:
            await self.ui.prefer(self.ui.device.preferences._replace(pad=pad))

        return self.ui.on(choose)

    def _go(self, place: str) -> None:
        self.ui.go(game_route(self.game_id, place))

    def _open_table_view(self) -> None:
        self._go("table")

    def _open_start(self) -> None:
        self._go("paper")

    def _show_sheet(self) -> None:
        self._sheet_waits = False
        self.ui.redraw()

    def _show_earlier(self) -> None:
        self._rows_shown += 2 * ROWS_AT_A_TIME

    def _open_menu(self) -> None:
        self.ui.open(lambda: game_menu(self))

    def _explain(self, entry_id: str) -> None:
        from tusen_scorer.ui.screens.disputes.explanation import ExplanationScreen

        self.ui.push(ExplanationScreen(self.ui, self.game_id, entry_id))

    def _open_total(self, side: int) -> None:
        from tusen_scorer.ui.screens.disputes.explanation import StandingScreen

        self.ui.push(StandingScreen(self.ui, self.game_id, side))
