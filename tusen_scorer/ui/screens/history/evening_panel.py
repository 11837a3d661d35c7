"""An evening's standings as a table on the felt, for its screen and its picture."""

import flet as ft

from tusen_scorer.stats.evenings import Evening
from tusen_scorer.stats.places import Placing
from tusen_scorer.text.evenings import day_text, placing_text
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.statistics import finished_text
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import fitting, labelled, text, width_of

_PADDING, _INSET, _GAP = 10, 8, 8
_CAPTION, _FIGURE, _NAME, _LEAST_NAME = 12, 17, 17, 11
_MOST_LINES = 24


def evening_panel(t: Translator, evening: Evening, width: float, text_scale: float) -> ft.Control:
    """The table's text follows the device's size as far as the columns fit. The evening needs a result."""
    standings, centre, right = evening.standings[:_MOST_LINES], ft.TextAlign.CENTER, ft.TextAlign.RIGHT
    captions = t("Wins"), t("Points")
    figures = [(str(each.wins), plain(each.points)) for each in standings]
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
