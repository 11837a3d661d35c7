"""Line charts and their legends. Lines differ by their dashes, and marks by their shapes."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal, NamedTuple

import flet as ft

from tusen_scorer.text.numbers import plain
from tusen_scorer.ui.shell import theme

from .figures import HAIRLINE
from .text import muted, text, width_of

Shape = Literal["disc", "cross", "square", "ring"]

_MOST_POINTS = 120
_LABEL_SIZE = 11
_SAMPLE_WIDTH = 28


class Pen(NamedTuple):
    color: ft.ColorValue
    dashes: tuple[int, ...] = ()
    width: float = 2.5


PENS = (
    Pen(theme.GREEN, (), 3),
    Pen(theme.RED, (9, 4)),
    Pen(theme.INK, (2, 3)),
    Pen(theme.AMBER, (10, 3, 2, 3)),
)
GUIDE = Pen(theme.OUTLINE, (4, 4), 1)


class Line(NamedTuple):
    """`values` are at 0, 1, 2 and so on, and `marks` are by that place."""

    values: Sequence[int]
    pen: Pen
    marks: Mapping[int, Shape] = {}


def line_chart(
    lines: Sequence[Line], guide: int | None, reach: Sequence[int], height: float, text_scale: float
) -> ft.Control:
    """A dashed level is drawn at `guide`, and the scale takes in the values of `reach`."""
    import flet_charts as charts

    def mark(shape: Shape | None, color: ft.ColorValue) -> charts.ChartPointShape | None:
        match shape:
            case "disc" | "ring":
                fill = theme.BRASS if shape == "disc" else theme.KEY
                return charts.ChartCirclePoint(color=fill, radius=5.5, stroke_color=color, stroke_width=2)
            case "cross":
                return charts.ChartCrossPoint(color=color, size=13, width=3)
            case "square":
                return charts.ChartSquarePoint(color=color, size=9, stroke_color=color)
        return None

    def drawn(pen: Pen, points: list[charts.LineChartDataPoint]) -> charts.LineChartData:
        return charts.LineChartData(
            points,
            color=pen.color,
            stroke_width=pen.width,
            dash_pattern=list(pen.dashes) or None,
            rounded_stroke_join=True,
        )

    def axis(values: range, size: float) -> charts.ChartAxis:
        labels = [
            charts.ChartAxisLabel(value, muted(plain(value), _LABEL_SIZE, no_wrap=True)) for value in values
        ]
        return charts.ChartAxis(labels=labels, label_spacing=values.step, label_size=size * text_scale)

    last = max(max(len(line.values) for line in lines) - 1, 1)
    levels = _scale([*reach, *(end(line.values) for line in lines for end in (min, max))])
    series = [
        drawn(
            line.pen,
            [
                charts.LineChartDataPoint(x, line.values[x], point=mark(line.marks.get(x), line.pen.color))
                for x in _places(line)
            ],
        )
        for line in lines
    ]
    if guide is not None:
        series.insert(0, drawn(GUIDE, [charts.LineChartDataPoint(x, guide) for x in (0, last)]))
    ticks = range(levels.start + -levels.start % levels.step, levels.stop, levels.step)
    return charts.LineChart(
        data_series=series,
        interactive=False,
        min_x=0,
        max_x=last,
        min_y=levels.start,
        max_y=levels.stop,
        left_axis=axis(ticks, max(width_of(plain(tick)) for tick in ticks) * _LABEL_SIZE + 8),
        bottom_axis=axis(range(0, last + 1, _step(last * text_scale)), 20),
        horizontal_grid_lines=charts.ChartGridLines(levels.step, HAIRLINE, 1),
        height=height * max(1, 0.75 * text_scale),
        margin=ft.Margin(0, 6, 8, 0),
    )


def pen_key(pen: Pen, name: str) -> ft.Control:
    pieces: list[ft.Control] = []
    left = _SAMPLE_WIDTH
    for length, ink in zip(cycle(pen.dashes or (left,)), cycle((pen.color, None))):
        if left <= 0:
            break
        pieces.append(ft.Container(width=min(length, left), height=pen.width, bgcolor=ink))
        left -= length
    return _key(ft.Row(pieces, spacing=0, tight=True), name)


def shape_key(shape: Shape, name: str) -> ft.Control:
    if shape == "cross":
        return _key(ft.Icon(ft.Icons.CLOSE, theme.INK, 17), name)
    fill = {"disc": theme.BRASS, "ring": theme.KEY, "square": theme.INK}[shape]
    size, radius = (10, 0) if shape == "square" else (14, 7)
    edge = ft.Border.all(2, theme.INK)
    return _key(ft.Container(width=size, height=size, bgcolor=fill, border=edge, border_radius=radius), name)


def legend(keys: list[ft.Control]) -> ft.Control:
    return ft.Row(keys, wrap=True, spacing=14, run_spacing=4)


def _key(sample: ft.Control, name: str) -> ft.Control:
    return ft.Row([sample, text(name, 13, expand=True, expand_loose=True)], spacing=6, tight=True)


def _places(line: Line) -> list[int]:
    """A long line is thinned, keeping its ends and its marks."""
    count = len(line.values)
    return sorted({*range(0, count, count // _MOST_POINTS + 1), count - 1, *line.marks})


def _scale(values: Sequence[int]) -> range:
    """From a little under the lowest to a little over the highest, in round steps."""
    low, high = min(values), max(values)
    air = (high - low) // 30 + 1
    return range(low - air, high + air, _step(high - low))


def _step(span: float) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that cuts a span into no more than seven."""
    power = 1
    while span > 35 * power:
        power *= 10
    return next(n * power for n in (1, 2, 5) if span <= 7 * n * power)
