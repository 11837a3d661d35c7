"""A game at a glance, and long lists of games that are drawn a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import flet as ft

from tusen_scorer.game.players import side_names
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.entries import winners_text
from tusen_scorer.text.imports import totals_text
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.statistics import deals_text
from tusen_scorer.text.terms import mode_name
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button, tappable
from tusen_scorer.ui.widgets.frame import column, content_width, spread
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import BARREL, fitting, labelled, player_dot, text

_GAP = 4
_INSET = 6
_CARD_PADDING, _PANEL_PADDING = 12, 14
_NAME_SIZE, _LEAST_NAME_SIZE = 14, 11
_STAR = "★ "

Item = TypeVar("Item")
Opener = Callable[[Session, Summary], object]


def scoreline(
    names: Sequence[str],
    totals: Sequence[int],
    winners: Sequence[int],
    width: float,
    text_scale: float,
    size: float = 22,
    on_felt: bool = False,
    colors: Sequence[ft.ColorValue] = (),
) -> ft.Control:
    """Each side's name over its total, or a line for each side if the names need it. No name is cut.

    A winner has a star, and stands on brass. With a game's `Names`, `totals` and `winners` are by side.
    Each of `colors` is drawn as a line under a side's total, or as a dot before its name.
    """
    sides = side_names(names)
    space = ((width + _GAP) / len(sides) - _GAP - _INSET) / text_scale
    captions = [_caption(names, side, side in winners) for side in range(len(sides))]
    name_size = min(fitting(line, _NAME_SIZE, space) for lines in captions for line in lines)
    abreast = name_size >= _LEAST_NAME_SIZE
    size = min(fitting(plain(total), size, space) for total in totals) if abreast else min(size, 24)

    def cell(side: int) -> ft.Control:
        won, centre = side in winners, ft.TextAlign.CENTER
        ink = theme.ON_BRASS if won else theme.ON_FELT if on_felt else theme.INK
        total = text(plain(totals[side]), size, ink, theme.BOLD, text_align=centre, no_wrap=True)
        content: ft.Control
        if abreast:
            name = text(
                "\n".join(captions[side]), name_size, ink, theme.MEDIUM, text_align=centre, no_wrap=True
            )
            content, padding = column([name, total], 0), ft.Padding.symmetric(vertical=5)
        else:
            name = text(" ".join(captions[side]), _NAME_SIZE + 1, ink, theme.MEDIUM, expand=True)
            content, padding = ft.Row([name, total]), ft.Padding.symmetric(horizontal=8, vertical=2)
        box = ft.Container(content, bgcolor=theme.BRASS if won else None, border_radius=10, padding=padding)
        if abreast:
            margin = ft.Margin.symmetric(horizontal=8)
            rule = (
                [ft.Container(height=3, bgcolor=colors[side], border_radius=2, margin=margin)]
                if colors
                else []
            )
            return column([box, *rule], 3, expand=True)
        box.expand = True
        return ft.Row([player_dot(colors[side]), box] if colors else [box], spacing=4)

    cells = [cell(side) for side in range(len(sides))]
    return labelled(ft.Row(cells, spacing=_GAP) if abreast else column(cells, 2), totals_text(names, totals))


def _caption(names: Sequence[str], side: int, won: bool) -> list[str]:
    """A line for each of the side's players."""
    first, *partners = names[side :: len(side_names(names))]
    return [_STAR * won + first, *(f"& {name}" for name in partners)]


def state_text(t: Translator, summary: Summary) -> str:
    """Who won, or that the game is set aside, or the number of the deal that comes next."""
    if summary.winners:
        names, _, winners = summary.result
        return winners_text(t, names, winners)
    return t("Set aside") if summary.details.set_aside else t("Deal {number}", number=summary.entries + 1)


def date_text(t: Translator, summary: Summary) -> str:
    return t.date(summary.details.started) if summary.details.started else t("No date")


def game_label(t: Translator, summary: Summary) -> str:
    """What a screen reader says of a game in a list."""
    names, totals, _ = summary.result
    parts = [summary.details.title, date_text(t, summary), totals_text(names, totals), state_text(t, summary)]
    return ". ".join(filter(None, parts))


def result_panel(ui: Session, summary: Summary, replay: Replay, width: float) -> ft.Container:
    """How a game ended or stands, on the felt: its state, the totals, who is on the barrel, and its date."""
    t, text_scale, centre = ui.t, ui.viewport.text_scale, ft.TextAlign.CENTER
    facts = [
        date_text(t, summary),
        mode_name(t, Mode(summary.mode)),
        t("Totals only") if summary.totals_only else deals_text(t, summary.deals),
    ]
    title, state, inner = summary.details.title, state_text(t, summary), width - 2 * _PANEL_PADDING
    size = max(min(fitting(word, 28, inner / text_scale) for word in state.split()), 16 / text_scale)
    colors = ui.colors(summary.players, on_felt=True)
    lines = [
        *([text(title, 15, theme.ON_FELT, theme.MEDIUM, text_align=centre)] if title else []),
        text(state, size, theme.BRASS, theme.BOLD, text_align=centre),
        scoreline(*summary.result, inner, text_scale, 38, on_felt=True, colors=colors),
        *(
            labelled(text(f"{BARREL} {line}", 15, theme.ON_FELT, text_align=centre), line)
            for line in _barrel_lines(t, summary, replay)
        ),
        text(" · ".join(facts), 13, theme.MUTED_ON_FELT, text_align=centre),
    ]
    return ft.Container(column(lines, 10), padding=_PANEL_PADDING, bgcolor=theme.FELT, border_radius=16)


def _barrel_lines(t: Translator, summary: Summary, replay: Replay) -> list[str]:
    """A line for each side that is on the barrel in an unfinished game, with the tries that it has left."""
    lines, limit = [], replay.table.rules.barrel_deals
    for name, standing in zip(summary.result.names.sides, replay.position.standings, strict=True):
        if standing.on_barrel and not summary.winners:
            tries = t.plural("{n} try left", "{n} tries left", limit - standing.tries) if limit else ""
            lines.append(f"{name}: {', '.join(filter(None, [t('on the barrel'), tries]))}")
    return lines


def game_card(
    t: Translator,
    summary: Summary,
    width: float,
    text_scale: float,
    handler: Handler,
    caution: str = "",
    number: int = 0,
    colors: Sequence[ft.ColorValue] = (),
) -> ft.Control:
    """A game as a button: green while it is running, and with any `caution` under the totals.

    Given its `number` in an evening, it shows that in place of its date.
    """
    running = summary.state == "running"
    ink, quiet = (theme.ON_FELT, theme.MUTED_ON_FELT) if running else (theme.INK, theme.MUTED)
    title, state = summary.details.title, state_text(t, summary)
    caution = caution or (t("This game has another version") if summary.disputed else "")
    when = t("Game {number}", number=number) if number else date_text(t, summary)
    facts = " · ".join([*([when] if title else []), *([] if summary.winners else [state])])
    first = text(title or when, 15, ink, theme.MEDIUM, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)
    top = spread(first, text(facts, 13, quiet))
    inner = width - 2 * _CARD_PADDING
    result = summary.result
    lines = [top, scoreline(*result, inner, text_scale, 40 if running else 20, running, colors)]
    if caution:
        lines.append(text(f"⚠ {caution}", 13, theme.BRASS if running else theme.AMBER))
    return tappable(
        column(lines, 8),
        ". ".join(filter(None, [game_label(t, summary), caution])),
        handler,
        padding=_CARD_PADDING,
        bgcolor=theme.FELT if running else theme.KEY,
        border=None if running else ft.Border.all(1, theme.LINE),
        border_radius=16,
    )


class Pages:
    """How much of a long list is shown: `size` items at first, and that many more for each tap."""

    def __init__(self, size: int) -> None:
        self._size = self._shown = size

    def of(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[: self._shown]

    def more(self, ui: Session, items: Sequence[object]) -> list[ft.Control]:
        """The button for the next page, if there is one."""
        if (left := len(items) - self._shown) <= 0:
            return []
        return [button(ui.t("Show more ({number} left)", number=left), ui.on(self._turn), "outlined")]

    def rewind(self) -> None:
        self._shown = self._size

    def _turn(self) -> None:
        self._shown += self._size


def open_game(ui: Session, summary: Summary) -> None:
    if summary.state == "running":
        ui.play(summary.id)
    else:
        ui.go(game_route(summary.id, "summary"))


def listed_game(
    ui: Session,
    summary: Summary,
    opener: Opener = open_game,
    caution: str = "",
    inset: float = 0,
    number: int = 0,
) -> ft.Control:
    """A game's card, as wide as the frame's body less `inset`. `number` is its place in its evening."""
    width, colors = content_width(ui) - inset, ui.colors(summary.players, on_felt=summary.state == "running")
    return _listed_game(ui, ui.t, summary, width, ui.viewport.text_scale, opener, caution, number, colors)


@memoised
def _listed_game(
    ui: Session,
    t: Translator,
    summary: Summary,
    width: float,
    text_scale: float,
    opener: Opener,
    caution: str,
    number: int,
    colors: Sequence[ft.ColorValue],
) -> ft.Control:
    return game_card(t, summary, width, text_scale, ui.on(opener, ui, summary), caution, number, colors)
