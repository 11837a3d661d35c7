"""The race to the target, as a chart with its legend."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.game.players import side_names
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.stats.race import Event, race_of
from tusen_scorer.text.translator import Translator, later
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.widgets.chart import GUIDE, PENS, Line, Shape, legend, line_chart, pen_key, shape_key
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import labelled

_EVENTS: dict[Event, tuple[Shape, str]] = {
    "barrel": ("disc", later("Onto the barrel")),
    "fall": ("cross", later("Fall")),
    "fine": ("square", later("Fine")),
    "reset": ("ring", later("Back to zero")),
}
_THRESHOLDS = {
    "barrel": later("Barrel at {threshold}"),
    "lock": later("Lock at {threshold}"),
    "cap": later("Cap at {threshold}"),
}


def race_chart(
    t: Translator,
    replay: Replay,
    names: tuple[str, ...],
    height: float,
    text_scale: float,
    colors: Sequence[ft.ColorValue] = theme.PLAYERS,
) -> ft.Control:
    """A line for each side. `names` are a game's `Names`, or one name for each side.

    `colors` are the players', from `Session.colors`.
    """
    race, table, sides = race_of(replay), replay.table, side_names(names)
    marks: list[dict[int, Shape]] = [{} for _ in sides]
    for number, side, event in race.marks:
        marks[side][number] = _EVENTS[event][0]
    pens = [pen._replace(color=color) for pen, color in zip(PENS, colors, strict=False)]
    lines = [Line(*parts) for parts in zip(race.totals, pens, marks, strict=False)]
    threshold = None if table.endgame == "none" else table.rules.threshold
    chart = line_chart(lines, threshold, (0, table.rules.target), height, text_scale)
    happened = {mark.event for mark in race.marks}
    keys = [shape_key(shape, t(name)) for event, (shape, name) in _EVENTS.items() if event in happened]
    if threshold:
        keys.insert(0, pen_key(GUIDE, t(_THRESHOLDS[table.endgame], threshold=threshold)))
    return column(
        [
            labelled(chart, t("Chart of each player's total, deal by deal"), image=True),
            legend([pen_key(pen, name) for pen, name in zip(pens, sides, strict=False)]),
            legend(keys),
        ],
        6,
    )
