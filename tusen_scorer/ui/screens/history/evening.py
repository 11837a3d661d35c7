"""One evening: its standings, ready to share as a picture, and its games."""

from functools import partial

import flet as ft

from tusen_scorer.app.games import summaries
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.evenings import Evening, evening_of, period_of
from tusen_scorer.stats.standings import Placing
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.statistics import day_text, finished_text, placing_text
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.screens.common.game_cards import Pages, listed_game
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, icon_button
from tusen_scorer.ui.widgets.figures import counted_heading, games_text
from tusen_scorer.ui.widgets.frame import column, content_width, empty_state, frame
from tusen_scorer.ui.widgets.sharing import picture_dialog
from tusen_scorer.ui.widgets.text import fitting, labelled, text, width_of

_PADDING, _INSET, _GAP = 10, 8, 8
_CAPTION, _FIGURE, _NAME, _LEAST_NAME = 12, 17, 17, 11
_MOST_LINES = 24

_GAMES_AT_A_TIME = 10


def evening_panel(t: Translator, evening: Evening, width: float, text_scale: float) -> ft.Control:
    """The table's text follows the device's size as far as the columns fit. The evening needs a result."""
    standings, centre, right = evening.standings[:_MOST_LINES], ft.TextAlign.CENTER, ft.TextAlign.RIGHT
    captions = t("Wins"), t("Points")
    figures = [(str(each.career.wins), plain(each.career.points)) for each in standings]
    widths = [
        max(width_of(caption) * _CAPTION, *(width_of(each) * _FIGURE for each in values))
        for caption, *values in zip(captions, *figures, strict=True)
    ]
    widths[1] += _GAP
    place_width = len(str(standings[-1].place)) * 0.6 * _FIGURE
    inner, fixed = width - 2 * (_PADDING + _INSET) - 3 * _GAP, place_width + sum(widths)
    zoom = min(text_scale, inner / fixed / 2.2)
    space, unit = inner / zoom - fixed, zoom / text_scale
    words = [word for each in standings for word in each.player.name.replace("-", "- ").split()]
    name_size = max(min(fitting(word, _NAME, space) for word in words), _LEAST_NAME)

    def line(place: str, name: str, values: tuple[str, str], size: float, ink: ft.ColorValue) -> ft.Control:
        cells: list[ft.Control] = [
            text(place, size * unit, ink, width=place_width * zoom, text_align=right, no_wrap=True),
            text(name, name_size * unit, ink, theme.MEDIUM, expand=True),
            *(
                text(value, size * unit, ink, font, width=own * zoom, text_align=right, no_wrap=True)
                for value, own, font in zip(values, widths, (theme.BOLD, theme.REGULAR), strict=True)
            ),
        ]
        return ft.Row(cells, spacing=_GAP)

    def placed(placing: Placing, values: tuple[str, str]) -> ft.Control:
        leads = placing.place == 1
        ink = theme.ON_BRASS if leads else theme.ON_FELT
        return ft.Container(
            labelled(
                line(str(placing.place), placing.player.name, values, _FIGURE, ink), placing_text(t, placing)
            ),
            bgcolor=theme.BRASS if leads else None,
            border_radius=10,
            padding=ft.Padding.symmetric(horizontal=_INSET, vertical=7),
        )

    head = ft.Semantics(content=line("", "", captions, _CAPTION, theme.MUTED_ON_FELT), exclude_semantics=True)
    lines = [
        text(day_text(t, evening.day), 22 * unit, theme.BRASS, theme.BOLD, text_align=centre),
        text(finished_text(t, evening.finished), 14 * unit, theme.MUTED_ON_FELT, text_align=centre),
        ft.Container(head, padding=ft.Padding.symmetric(horizontal=_INSET)),
        *map(placed, standings, figures),
    ]
    if (more := len(evening.standings) - len(standings)) > 0:
        lines.append(text(f"+{more}", 14 * unit, theme.MUTED_ON_FELT, text_align=centre))
    padding = ft.Padding.symmetric(horizontal=_PADDING, vertical=14)
    return ft.Container(column(lines, 2), padding=padding, bgcolor=theme.FELT, border_radius=16)


class EveningScreen(Screen):
    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self._game_id = game_id
        self._pages = Pages(_GAMES_AT_A_TIME)

    def load(self) -> None:
        if (evening := evening_of(summaries(self.ui.access), self._game_id)) is None:
            raise Refusal("no_such_game", value=self._game_id)
        self._evening = evening

    def view(self) -> ft.Control:
        ui, t, evening = self.ui, self.t, self._evening
        games = [
            counted_heading(t("Games"), games_text(t, len(evening.games))),
            *(
                listed_game(ui, each, number=evening.number_of(each))
                for each in self._pages.of(evening.games)
            ),
            *self._pages.more(ui, evening.games),
        ]
        last = next((each for each in evening.games if each.winners), None)
        if last is None:
            waiting = empty_state(t("The standings begin when a game is finished."))
            return frame(ui, t("The evening"), [waiting, *games])
        statistics = icon_button(
            ft.Icons.LEADERBOARD_OUTLINED, t("Statistics"), ui.on(self._open_statistics), theme.ON_FELT
        )
        buttons = [
            button(t("Share"), ui.on(ui.open, self._picture), "outlined", expand=True),
            button(t("Next game"), ui.on(ui.go, game_route(last.id, "next")), expand=True),
        ]
        panel = evening_panel(t, evening, content_width(ui), ui.viewport.text_scale)
        return frame(
            ui, t("The evening"), [panel, *games], [statistics] if evening.day else [], ft.Row(buttons)
        )

    def _picture(self) -> ft.Control:
        ui, evening = self.ui, self._evening
        draw = partial(evening_panel, ui.t, evening, text_scale=ui.viewport.text_scale)
        name = f"tusen-{evening.day}.png" if evening.day else "tusen.png"
        return picture_dialog(ui, ui.t("Picture of the standings"), name, draw)

    def _open_statistics(self) -> None:
        from tusen_scorer.ui.screens.statistics.standings import StatsScreen

        self.ui.push(StatsScreen(self.ui, period_of(self._evening)))
