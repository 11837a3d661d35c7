"""A guest's link: the scorer's screen that makes and stops it, and the guest's that follows the table."""

import flet as ft

from tusen_scorer.game.game import Game
from tusen_scorer.game.log import corrected
from tusen_scorer.group.guests import Guest
from tusen_scorer.group.links import GUEST
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.entries import winners_text
from tusen_scorer.text.translator import later
from tusen_scorer.ui.screens.common.handing_on import HandedLink, site_of
from tusen_scorer.ui.screens.disputes.explanation import ExplanationScreen, StandingScreen
from tusen_scorer.ui.screens.disputes.last_word import PaperScreen
from tusen_scorer.ui.shell.background import in_background
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.bands import contract_band, contract_text, status_line
from tusen_scorer.ui.table.drawing import arranged, drawing_context, measures_of, top_bar
from tusen_scorer.ui.table.sheet import ROWS_AT_A_TIME, SheetLines, scrolling_sheet
from tusen_scorer.ui.table.totals import legend_dialog, totals
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.frame import frame, warning
from tusen_scorer.ui.widgets.text import muted, text

_WIDEST_CODE = 300
_STATES = {
    "connecting": later("Looking for the table…"),
    "live": later("Live"),
    "offline": later("Offline. The game may have gone on."),
    "absent": later("The scorer's phone has not sent this table yet."),
    "ended": later("This table is no longer shown."),
    "update": later("Update the app to get everything"),
}


class GuestLinkScreen(Screen):
    """Nothing is sent until the scorer has read what a guest's link is, and asked for one."""

    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._groups, self._game_id = ui.groups, game_id
        self._link: HandedLink | None = None

    def load(self) -> None:
        ui = self.ui
        self._broadcast = self._groups.broadcast_of(ui.access.shared, ui.access.game(self._game_id).id)
        link = self._broadcast.link(site_of(ui)) if self._broadcast else None
        if link != (self._link and self._link.link):
            self._link = HandedLink(ui, link) if link else None

    async def hear_group(self) -> bool:
        self.load()
        return True

    def view(self) -> ft.Control:
        ui, t, broadcast, title = self.ui, self.t, self._broadcast, self.t("A link for guests")
        what = t("Whoever has the link can watch this table until the evening ends, and can change nothing.")
        if not (broadcast and self._link):
            leaves = t("The table's games leave this phone encrypted, through free relays on the internet.")
            return frame(
                ui, title, [text(what), text(leaves), button(t("Make the link"), ui.on(self._start))]
            )
        body = [
            *([warning(ui.error_text(broadcast.trouble))] if broadcast.trouble else []),
            *self._link.view(t("QR code for guests"), _WIDEST_CODE),
            muted(what),
            button(t("Stop showing the table"), ui.on(self._stop), "danger"),
        ]
        return frame(ui, title, body)

    async def _start(self) -> None:
        await self._groups.broadcast(self.ui.access.shared, self._game_id)
        self.load()

    async def _stop(self) -> None:
        if self._broadcast:
            await self._broadcast.end()
        self.load()


class GuestScreen(Screen):
    """The table of a guest's link, live. It stores nothing. `payload` is what follows `/guest/`."""

    def __init__(self, ui: Session, payload: str) -> None:
        super().__init__(ui)
        self._guest: Guest | None = None
        self._trouble, self._rows_shown = "", ROWS_AT_A_TIME
        try:
            self._guest = ui.groups.watch(GUEST + payload)
        except Refusal as refusal:
            self._trouble = ui.error_text(refusal)

    @property
    def keeps_awake(self) -> bool:
        return self._guest is not None and self._guest.state == "live"

    async def hear_group(self) -> bool:
        return True

    def close(self) -> None:
        if self._guest:
            in_background(self._guest.stop)

    def view(self) -> ft.Control:
        ui, t, guest = self.ui, self.t, self._guest
        self.draws_notice = not (guest and guest.game)
        if guest and guest.game:
            return self._table(guest, guest.game)
        waiting = [ft.ProgressBar()] if guest and guest.state == "connecting" else []
        body = [text(t(_STATES[guest.state])), *waiting] if guest else [warning(self._trouble)]
        return frame(ui, t("A link for guests"), body)

    def _table(self, guest: Guest, game: Game) -> ft.Control:
        ui, t, replay = self.ui, self.t, game.replay()
        position, measures = replay.position, measures_of(ui.viewport, False)
        drawing = drawing_context(ui, game, measures.sheet_width)

        def explain(entry_id: str) -> None:
            ui.push(ExplanationScreen(ui, game.id, entry_id, unstored=game))

        def open_total(side: int) -> None:
            ui.push(StandingScreen(ui, game.id, side, unstored=game))

        def explain_signs() -> None:
            ui.open(lambda: legend_dialog(ui, game.table))

        def open_start() -> None:
            ui.push(PaperScreen(ui, game.id, unstored=game))

        title = t("Game over") if position.winners else t("Deal {number}", number=position.number)
        head = [
            top_bar(ui, drawing, title, None if position.winners else position.dealer, explain_signs, []),
            totals(ui, drawing, position, measures.total_size, open_total),
            status_line(drawing, t(_STATES[guest.state]), warns=guest.state != "live"),
        ]
        lines = SheetLines(
            replay.rows,
            frozenset(corrected(game)),
            self._rows_shown,
            explain,
            self._show_earlier,
            open_start,
            "",
        )
        sheet = scrolling_sheet(ui, drawing, lines, None, measures.height)
        if position.winners:
            news = winners_text(t, game.names, position.winners)
        else:
            news = contract_text(t, guest.contract, game.names) if guest.contract else ""
        return arranged(measures, head, sheet, contract_band(drawing, news), None, None)

    def _show_earlier(self) -> None:
        self._rows_shown += 2 * ROWS_AT_A_TIME
