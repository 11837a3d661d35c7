"""The game screen: totals on the felt, the sheet under them, and the pad or the result."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace
from typing import TYPE_CHECKING

import flet as ft

from tusen_scorer.app.scorekeeper import Clash, Scorekeeper
from tusen_scorer.app.versions import own_device
from tusen_scorer.game.change import Change
from tusen_scorer.game.merging import merge_news
from tusen_scorer.pad.keys import Edit
from tusen_scorer.scoring.entries import Entry, as_dealt
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.text.entries import entry_headline
from tusen_scorer.text.translator import later
from tusen_scorer.ui.screens.common.rule_sets import game_rules_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import GROUP, game_route
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.table.bands import contract_band, notice_band, status_line
from tusen_scorer.ui.table.drawing import (
    Action,
    Colors,
    DrawingContext,
    Measures,
    arranged,
    drawing_context,
    measures_of,
    top_bar,
)
from tusen_scorer.ui.table.keypad import PAD_LINES
from tusen_scorer.ui.table.pad_dialogs import pad_question
from tusen_scorer.ui.table.pad_screen import PadScreen, scorer_id
from tusen_scorer.ui.table.sheet import ROWS_AT_A_TIME, SheetLines, scrolling_sheet
from tusen_scorer.ui.table.totals import totals

from .clashes import clash_dialog, second_undo_dialog, won_elsewhere_dialog
from .hints import empty_sheet, side_panel
from .in_group import InGroup, in_group, take_over_panel
from .menu import game_menu, title_menu
from .news import News

if TYPE_CHECKING:
    from .result import Result

_STATUS_DELAY_SECONDS = 0.6
"""A deal is usually sent by then, so that the status line need not change twice for each."""
_MERGE_NEWS = {
    "undecided": (later("This game has another version. Compare them"), "versions"),
    "chosen": (later("Another phone chose a version. Compare them"), "versions"),
    "taken_off": (later("Another phone took a deal off. See the log"), "log"),
}


class GameScreen(PadScreen):
    """It draws what its `Scorekeeper` holds, and passes every key, Save and Undo on to it."""

    editor: Scorekeeper

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.game_id = game_id
        self.folded = False
        self._news = News(ui)
        self._result: Result | None = None
        self._colors = Colors()
        self._merge_news: str | None = None
        self._rules_name = ""
        self._rows_shown = ROWS_AT_A_TIME
        self._sheet_waits = ui.host.pad_first
        self._group = InGroup()

    @property
    def replay(self) -> Replay:
        return self.editor.replay

    @property
    def won(self) -> bool:
        return bool(self.replay.position.winners)

    @property
    def keeps_score(self) -> bool:
        """False in a watcher's mode, which has no pad, no Undo and no changes in its menu."""
        return self.ui.may_write and not self._group.is_watching

    @property
    def has_pad(self) -> bool:
        return self.keeps_score and not self.won

    @property
    def keeps_awake(self) -> bool:
        return not self.won and not self.game.details.set_aside

    @property
    def _asks_for_pad(self) -> bool:
        return self.has_pad and not self.ui.device.preferences.pad and self.pad.draft.blank

    def load(self) -> None:
        ui = self.ui
        if is_loaded := hasattr(self, "editor"):
            self.editor.load()
            if self._result:
                self._result.load()
        before = self._group
        self._group = in_group(ui, self.game if is_loaded else ui.access.game(self.game_id), before.status)
        if not is_loaded or self._group.is_watching != before.is_watching:
            self._result = None
            self.editor = Scorekeeper(
                replace(ui.access, watching=self.game_id) if self._group.is_watching else ui.access,
                self.game_id,
                self._game_changed,
                lambda: ui.device.preferences.pad == "said",
                scorer_id(ui),
                shows_contract=not ui.host.in_browser_storage,
            )
            self._game_changed(self.replay)
        self._sheet_waits &= bool(self.game.entries)
        if not (self.game.entries and self._rules_name):
            self._rules_name = game_rules_name(ui, self.game.table)

    async def hear_group(self) -> bool:
        await asyncio.sleep(_STATUS_DELAY_SECONDS * self.has_pad)
        before, now = self._group, in_group(self.ui, self.game)
        if now.is_watching != before.is_watching:
            self.load()
        self._group = now
        return now != before

    def _game_changed(self, earlier: Replay) -> None:
        ui, game = self.ui, self.game
        just_won = self.won and not earlier.position.winners
        if game.players != self._colors.players:
            self._colors = Colors.of(ui, game)
        self._news.follow(game, earlier, self.replay)
        self._merge_news = merge_news(game, own_device(ui.access)) if ui.may_write else None
        if not self.won:
            self._result = None
        elif self._result is None:
            # It needs the statistics, which would slow the start of a running game.
            from .result import Result

            self._result = Result(ui, self.editor, celebrates=just_won)
        if just_won and self.editor.is_overtaken and ui.screen is self:
            ui.open(lambda: won_elsewhere_dialog(ui, self.game))

    def changed_here(self, change: Change) -> None:
        self.editor.changed_here(change)
        if change.entry:
            self._news.light(change.entry.id)

    def edit(self, key: Edit) -> None:
        if groups := self.ui.host.groups:
            groups.tapped()
        super().edit(key)
        self._news.give_way(to_preview=bool(self.editor.preview.row or self.editor.preview.if_made))

    async def save(self, entry: Entry) -> None:
        await self._store(self.editor.save(entry))

    async def redeal(self) -> None:
        self.ui.close()
        async with self.turn:
            await self._store(self.editor.redeal())

    def adjust(self) -> None:
        self.ui.close()
        self.folded = False
        self.editor.adjust()

    async def undo(self, confirmed: bool = False) -> None:
        ui, t, keeper = self.ui, self.t, self.editor
        self.folded = False
        ui.close()
        async with self.turn:
            undone = keeper.undone_elsewhere
            if undone and keeper.game.entries and not (confirmed or keeper.undoes_a_tap):
                ui.open(lambda: second_undo_dialog(ui, self.game, undone, ui.on(self.undo, True)))
                return
            entry = await keeper.undo(is_sure=confirmed)
        if entry is None:
            ui.dismiss()
            return
        if as_dealt(entry):
            told = t("Deal {number} is back on the pad.", number=len(self.game.entries) + 1)
        else:
            told = t("Undone: {entry}", entry=entry_headline(t, entry, self.game.names))
        ui.tell(told, action=t("Redo"), handler=ui.on(self.redo))

    async def redo(self) -> None:
        self.ui.close()
        self.ui.dismiss()
        async with self.turn:
            await self.editor.redo()

    def fold(self) -> None:
        self.ui.close()
        self.folded = not self.folded

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None:
        ui = self.ui
        if self.keeps_score and (event.ctrl or event.meta) and event.key in ("Z", "Y"):
            await ui.run(self.redo if event.key == "Y" or event.shift else self.undo)
        elif self.has_pad and not self._asks_for_pad:
            self.folded = False
            await super().on_keyboard(event)
        elif ui.focus.takes(event.key) and self.keeps_score and event.key.removeprefix("Numpad ").isdecimal():
            await ui.run(ui.complain, Refusal("game_over" if self.won else "pad_choice_first"))

    async def _store(self, saving: Awaitable[Clash | None]) -> None:
        ui = self.ui
        if (clash := await saving) is None:
            ui.dismiss()
            self._news.vibrate()
            return

        def discard() -> None:
            ui.close()
            if clash.entry.id == self.pad.draft.id:
                self.editor.discard()

        async def save() -> None:
            ui.close()
            async with self.turn:
                await self._store(self.editor.save(clash.entry, anyway=True))

        ui.open(lambda: clash_dialog(ui, self.game, clash, ui.on(discard), ui.on(save)))

    def view(self) -> ft.Control:
        ui = self.ui
        measures = measures_of(ui.viewport, (self.has_pad or self.won) and not self.folded)
        drawing = drawing_context(
            ui, self.game, measures.sheet_width, self._colors, self.replay.position.order
        )
        head = [
            self._top_bar(drawing),
            totals(ui, drawing, self.replay.position, measures.total_size, self._open_total),
            *filter(None, [self._status_line(drawing)]),
        ]
        notice = ui.screen_notice
        message = (None if notice else self._news.view(drawing)) or notice_band(ui, drawing, notice)
        if self._group.playing and not notice:
            message = contract_band(drawing, self._group.playing)
        roomy = measures.beside and measures.zoom == 1
        above = side_panel(ui, drawing, self.replay, self.pad) if roomy else None
        sheet, panel = self._sheet(drawing, measures), self._panel(drawing, measures)
        whole = arranged(measures, head, sheet, message, panel, above)
        return self._result.celebrated(whole) if self._result else whole

    def _top_bar(self, drawing: DrawingContext) -> ft.Control:
        ui, t = self.ui, self.t
        actions: list[Action] = []
        if (self.has_pad or self.won) and drawing.width >= 480:
            icon = ft.Icons.UNFOLD_LESS if self.folded else ft.Icons.UNFOLD_MORE
            actions.append((icon, t("Show the pad") if self.folded else t("Show the whole sheet"), self.fold))
        if drawing.width >= 380 or not self.keeps_score:
            actions.append((ft.Icons.TABLE_RESTAURANT_OUTLINED, t("Table view"), self._open_table_view))
        if self.keeps_score:
            actions.append(
                (ft.Icons.UNDO, t("Undo"), self.undo if self.game.entries or self.editor.has_taps else None)
            )
        actions.append((ft.Icons.MORE_VERT, t("Menu"), self._open_menu))
        title = t("Game over") if self.won else t("Deal {number}", number=self.replay.position.number)
        dealer = None if self.won else self.pad.dealer
        return top_bar(ui, drawing, title, dealer, self._open_title, actions, ui.may_write)

    def _status_line(self, drawing: DrawingContext) -> ft.Control | None:
        """At most one line under the totals, about the game as a whole."""
        if self._merge_news:
            words, place = _MERGE_NEWS[self._merge_news]
            return status_line(drawing, self.t(words), self.ui.on(self._go, place), warns=True)
        if status := self._group.status:
            to_group = self.ui.on(self.ui.go, GROUP) if status.warns else None
            return status_line(drawing, status.words, to_group, status.warns)
        return None

    def _sheet(self, drawing: DrawingContext, measures: Measures) -> ft.Control:
        rows, preview = self.replay.rows, self.editor.preview.row if self.has_pad else None
        if not (rows or preview or drawing.table.has_start):
            pad = self.pad if self.has_pad and not self._asks_for_pad else None
            return empty_sheet(self.ui, drawing, pad, self._rules_name, self.ui.on(self._go, "rules"))
        if self._sheet_waits:
            # The browser tells its size once the rest of the screen has been drawn.
            return ft.Container(on_size_change=self._show_sheet)
        lines = SheetLines(
            rows,
            self.editor.corrected,
            self._rows_shown,
            self._explain,
            self._show_earlier,
            self._open_start,
            self._news.lit_row,
        )
        pad_below = self.has_pad and not self.folded and not measures.beside
        tallest = measures.height - theme.TARGET - pad_below * PAD_LINES * measures.key_height
        return scrolling_sheet(self.ui, drawing, lines, preview, max(tallest, 0))

    def _panel(self, drawing: DrawingContext, measures: Measures) -> ft.Control | None:
        """What lies under the sheet: the pad or the result. A member who watches can take over."""
        drawing = drawing._replace(width=measures.pad_width)
        if self.folded:
            caption = self.t("Show the result") if self.won else self.t("Show the pad")
            return ft.Container(drawing.button(caption, self.ui.on(self.fold), drawing.width - 16), padding=8)
        if self._result:
            return self._result.view(drawing, low=measures.height < 620)
        if self._group.is_watching:
            return take_over_panel(self.ui, drawing, self.game_id, self._group.scorer)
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

    def _open_title(self) -> None:
        self.ui.open(lambda: title_menu(self))

    def _explain(self, entry_id: str) -> None:
        from tusen_scorer.ui.screens.disputes.explanation import ExplanationScreen

        self.ui.push(ExplanationScreen(self.ui, self.game_id, entry_id))

    def _open_total(self, side: int) -> None:
        from tusen_scorer.ui.screens.disputes.explanation import StandingScreen

        self.ui.push(StandingScreen(self.ui, self.game_id, side))
