"""A game at a glance, and long lists of games that are drawn a page at a time."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import flet as ft

from tusen_scorer.game.players import side_names
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.entries import winners_text
from tusen_scorer.text.imports import totals_text
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button, tappable
from tusen_scorer.ui.widgets.frame import column, content_width, spread
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import fitting, labelled, text

_GAP = 4
_INSET = 6
_CARD_PADDING = 12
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
) -> ft.Control:
    """Each side's name over its total, or a line for each side if the names need it. No name is cut.

    A winner has a star, and stands on brass. With a game's `Names`, `totals` and `winners` are by side.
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
        fill = theme.BRASS if won else None
        return ft.Container(content, bgcolor=fill, border_radius=10, padding=padding, expand=abreast)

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


def game_card(
    t: Translator,
    summary: Summary,
    width: float,
    text_scale: float,
    handler: Handler,
    caution: str = "",
    number: int = 0,
) -> ft.Control:
    """A game as a button: green while it is running, and with any `caution` under the totals.

    Given its `number` in an evening, it shows that in place of its date.
    """
    running = summary.state == "running"
    ink, quiet = (theme.ON_FELT, theme.MUTED_ON_FELT) if running else (theme.INK, theme.MUTED)
    title, date, state = summary.details.title, date_text(t, summary), state_text(t, summary)
    caution = caution or (t("This game has another version") if summary.disputed else "")
    when = t("Game {number}", number=number) if number else date
    facts = " · ".join([*([when] if title else []), *([] if summary.winners else [state])])
    first = text(title or when, 15, ink, theme.MEDIUM, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)
    top = spread(first, text(facts, 13, quiet))
    inner = width - 2 * _CARD_PADDING
    result = summary.result
    lines = [top, scoreline(*result, inner, text_scale, 34 if running else 20, running)]
    if caution:
        lines.append(text(f"⚠ {caution}", 13, theme.BRASS if running else theme.AMBER))
    return tappable(
        column(lines, 8),
        ". ".join(filter(None, [title, date, totals_text(result.names, result.totals), state, caution])),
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
    width = content_width(ui) - inset
    return _listed_game(ui, ui.t, summary, width, ui.viewport.text_scale, opener, caution, number)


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
) -> ft.Control:
    return game_card(t, summary, width, text_scale, ui.on(opener, ui, summary), caution, number)
