"""A game's summary: the result, the race, each player's figures, the turning point and the sheet."""

from collections.abc import Callable, Set
from functools import partial

import flet as ft

from tusen_scorer.app.contest import news_of_win
from tusen_scorer.app.games import delete_game, describe, restore_game
from tusen_scorer.app.next_game import evening_around
from tusen_scorer.game.game import Game
from tusen_scorer.game.log import corrected
from tusen_scorer.game.merging import has_other_version
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.stats.race import TurningPoint, turning_point
from tusen_scorer.stats.summary import Summary, summarise
from tusen_scorer.text.seasons import news_lines
from tusen_scorer.text.statistics import happenings, turn_text
from tusen_scorer.ui.screens.common.archives import move_row
from tusen_scorer.ui.screens.common.evening_strip import evening_strip
from tusen_scorer.ui.screens.common.game_cards import Pages, date_text, result_panel, scoreline
from tusen_scorer.ui.screens.common.race_chart import race_chart
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import HOME, game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.drawing import abreast, drawing_context
from tusen_scorer.ui.table.sheet import sheet_row, start_row
from tusen_scorer.ui.widgets.buttons import button, icon_button, menu_row
from tusen_scorer.ui.widgets.dialogs import DateDialog, TextDialog, dialog
from tusen_scorer.ui.widgets.figures import CARD_INSET, side_by_side
from tusen_scorer.ui.widgets.frame import card, column, content_width, empty_state, frame
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import column_names, heading, muted, text

_NAME_SIZE = 14

_ROWS_AT_A_TIME = 60
_race_chart = memoised(race_chart)


def game_figures(ui: Session, summary: Summary) -> ft.Control:
    """A card of bids, write-offs, marriages and zeros, which says what it has to leave out."""
    t, mode, seats = ui.t, Mode(summary.mode), summary.figures
    if summary.totals_only:
        return muted(t("This game has only totals, so there are no figures about its bids and deals."))
    bidding = [
        (t("Bids made"), [len(seat.made) for seat in seats]),
        (t("Bids failed"), [len(seat.failed) for seat in seats]),
        (t("Write-offs"), [seat.write_offs for seat in seats]),
    ] * mode.has_bids
    sides, said = seats[: mode.sides], any(seat.counted < seat.played for seat in seats)
    play = [(t("Zeros"), [side.zeros for side in sides])]
    if not said or any(seat.counted for seat in seats):
        play.insert(0, (t("Marriages"), [side.marriages for side in sides]))
    parts = [heading(t("Player by player"))]
    if mode.sides == mode.seats:
        parts.append(side_by_side(ui, summary.names, bidding + play))
    else:
        parts += [
            side_by_side(ui, summary.names, bidding),
            heading(t("Pair by pair")),
            side_by_side(ui, summary.result.names.sides, play),
        ]
    if said:
        parts.append(
            muted(t("Marriages are known only in deals with card points, not in deals as said."), 13)
        )
    return card(parts, 12)


def whole_sheet(
    ui: Session,
    game: Game,
    replay: Replay,
    corrected: Set[str],
    pages: Pages,
    opened: Callable[[str], object],
    start_opened: Callable[[], object] | None = None,
) -> list[ft.Control]:
    """The sheet and the button for more of its rows.

    `opened` is called with a tapped entry's id, and `start_opened` for the totals that came from paper.
    """
    drawing = drawing_context(ui, game, content_width(ui) - 2)
    scale, colors = ui.viewport.text_scale, ui.colors(game.players)
    size, headings = column_names(game.names.sides, _NAME_SIZE * scale, drawing.column - 6)
    names: list[ft.Control] = [
        text(
            headings[side],
            size / scale,
            colors[side],
            theme.MEDIUM,
            width=drawing.column,
            text_align=ft.TextAlign.CENTER,
            no_wrap=True,
        )
        for side in drawing.columns
    ]
    title = column([heading(ui.t("The whole sheet")), muted(ui.t("Tap a deal to see how it was scored."))], 2)
    lines = [
        ft.Container(title, padding=14),
        ft.Container(abreast(names), padding=ft.Padding.only(bottom=8)),
        *([start_row(ui, drawing, start_opened)] if game.table.has_start else []),
        *(sheet_row(ui, drawing, row, row.entry.id in corrected, opened) for row in pages.of(replay.rows)),
    ]
    paper = ft.Container(
        column(lines, 0),
        border=ft.Border.all(1, theme.LINE),
        border_radius=16,
        padding=ft.Padding.only(bottom=6),
    )
    return [paper, *pages.more(ui, replay.rows)]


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
        self._colors = self.ui.colors(self._game.players)
        self._turn = turning_point(self._replay)
        self._evening = evening_around(self.ui.access, self._game_id)
        self._news = news_of_win(self.ui.access, self._game_id)
        self._has_other_version = self.ui.may_write and has_other_version(self._game)

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        share, again = (ui.on(ui.go, game_route(self._game_id, place)) for place in ("share", "next"))
        actions = [icon_button(ft.Icons.SHARE, t("Share"), share, theme.ON_FELT)]
        buttons = [button(t("Open the sheet"), ui.on(ui.go, game_route(self._game_id)), expand=True)]
        if ui.may_write:
            menu = ui.on(ui.open, lambda: _edit_menu(ui, self._summary))
            actions.append(icon_button(ft.Icons.EDIT_OUTLINED, t("Edit the game"), menu, theme.ON_FELT))
            if self._summary.winners:
                buttons.append(button(t("Play again"), again, "outlined", expand=True))
            elif self._game.details.set_aside:
                buttons.append(button(t("Take up again"), ui.on(self._take_up), "outlined", expand=True))
        body: list[ft.Control] = [result_panel(ui, self._summary, self._replay, content_width(ui))]
        if self._has_other_version:
            versions = ui.on(ui.go, game_route(self._game_id, "versions"))
            body.append(button(t("This game has another version"), versions, "outlined", ft.Icons.CALL_SPLIT))
        if lines := news_lines(t, self._news) if self._news else []:
            body.append(card([text(f"★ {line}", 15) for line in lines], 4, theme.PREVIEW))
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
        chart = _race_chart(t, self._replay, self._game.names, height, ui.viewport.text_scale, self._colors)
        return card([heading(t("The race to {target}", target=self._game.table.rules.target)), chart])

    def _turning_point(self, turn: TurningPoint) -> ft.Control:
        t, names, row = self.t, self._game.names, turn.row
        width = content_width(self.ui) - CARD_INSET
        lines = [
            heading(t("The turning point")),
            text(turn_text(t, turn, self._replay, names)),
            muted("\n".join(happenings(t, row, names))),
            scoreline(
                names, row.after.totals, (), width, self.ui.viewport.text_scale, 18, colors=self._colors
            ),
        ]
        return card(lines, 6)

    def _explain(self, entry_id: str) -> None:
        from tusen_scorer.ui.screens.disputes.explanation import ExplanationScreen

        self.ui.push(ExplanationScreen(self.ui, self._game_id, entry_id))

    def _open_paper(self) -> None:
        self.ui.go(game_route(self._game_id, "paper"))

    async def _take_up(self) -> None:
        await describe(self.ui.access, self._game_id, set_aside=False)
        self.ui.play(self._game_id)


def _edit_menu(ui: Session, summary: Summary) -> ft.Control:
    """What can be done to a game as a whole: name, date, note, set aside and delete."""
    t, details = ui.t, summary.details

    async def change(detail: str, value: str | bool) -> None:
        await describe(ui.access, summary.id, **{detail: value})

    async def set_aside(wanted: bool) -> None:
        await change("set_aside", wanted)
        ui.close()

    async def delete() -> None:
        await delete_game(ui.access, summary.id)
        ui.go(HOME)
        ui.tell(
            t("The game is deleted."), action=t("Undo"), handler=partial(restore_game, ui.access, summary.id)
        )

    name = TextDialog(ui, t("Name of the game"), details.title, partial(change, "title"))
    day = DateDialog(ui, details.started, partial(change, "started"))
    note = TextDialog(ui, t("Note on the game"), details.note, partial(change, "note"), lines=5)
    rows = [
        menu_row(ft.Icons.EDIT_OUTLINED, t("Name of the game"), ui.on(ui.open, name), details.title),
        menu_row(ft.Icons.EVENT_OUTLINED, t("Date of the game"), ui.on(ui.open, day), date_text(t, summary)),
        menu_row(ft.Icons.STICKY_NOTE_2_OUTLINED, t("Note on the game"), ui.on(ui.open, note)),
    ]
    if summary.state == "running":
        rows.append(menu_row(ft.Icons.PAUSE, t("Set aside unfinished"), ui.on(set_aside, True)))
    elif summary.state == "set_aside":
        rows.append(menu_row(ft.Icons.PLAY_ARROW_OUTLINED, t("Take up again"), ui.on(set_aside, False)))
    rows += move_row(ui, summary.id)
    rows.append(menu_row(ft.Icons.DELETE_OUTLINE, t("Delete the game"), ui.on(delete), color=theme.RED))
    return dialog(ui, t("Edit the game"), rows, spacing=2)
