"""How a change is shown, in the log and in a preview: what it did, two sets of totals, and links to rows."""

from collections.abc import Callable, Sequence

import flet as ft

from tusen_scorer.game.change import Change
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import side_names
from tusen_scorer.scoring.entries import Entry
from tusen_scorer.scoring.table import Position
from tusen_scorer.text.changes import change_sides, change_title
from tusen_scorer.text.entries import row_title
from tusen_scorer.text.names import isolated_names
from tusen_scorer.text.numbers import plain, signed
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import choice, choices
from tusen_scorer.ui.widgets.frame import card, column, content_width
from tusen_scorer.ui.widgets.text import fitting, heading, labelled, muted, short_names, text

_MOST_LINKS = 12
_JOINT = " · "


def change_card(t: Translator, game: Game, change: Change, *more: ft.Control, phone: str = "") -> ft.Control:
    """One change of the game's log, with its time and any words on its `phone`. `more` comes last."""
    stamp = _JOINT.join(filter(None, [t.date_and_time(change.time), phone]))
    top = [heading(change_title(t, change, game), 16), muted(stamp, 13)]
    return card([*top, *change_lines(t, change, isolated_names(game)), *more], 6)


def change_lines(t: Translator, change: Change, names: Sequence[str]) -> list[ft.Control]:
    """The old value, the new one, and the reason given. What differs between the two stands out."""
    before, after = change_sides(t, change, names)
    shared = set(before.split(_JOINT)) & set(after.split(_JOINT))

    def side(title: str, words: str) -> ft.Control:
        parts = [
            text(part, 15, *((theme.MUTED, theme.REGULAR) if part in shared else (theme.INK, theme.MEDIUM)))
            for part in words.split(_JOINT)
        ]
        line = ft.Row([*parts], wrap=True, spacing=14, run_spacing=0)
        return labelled(column([muted(title, 12), line], 0), f"{title}: {words}")

    sides = ((t("Before"), before), (t("After"), after), (t("Reason"), change.reason))
    return [side(title, words) for title, words in sides if words]


def totals_beside(
    ui: Session, names: tuple[str, ...], titles: tuple[str, str], before: Position, after: Position
) -> ft.Control:
    """Each side's total in two versions of a game, with the difference and the winners' stars."""
    scale, width = ui.viewport.text_scale, (content_width(ui) - 30) / 10
    sides = tuple(side_names(names))
    # In tenths of the width. The names get the differences' room if no total differs.
    for_names, for_changes = (5.0, 0.0) if before.totals == after.totals else (3.2, 1.8)

    def cell(
        words: str, size: float, share: float, color: ft.ColorValue, font: str, end: bool = True
    ) -> ft.Control:
        size = fitting(words, size * scale, width * share - 4) / scale
        align = ft.TextAlign.END if end else ft.TextAlign.START
        return text(words, size, color, font, width=width * share, no_wrap=True, text_align=align)

    def total(position: Position, side: int) -> str:
        return "★ " * (side in position.winners) + plain(position.totals[side])

    def row(side: int) -> ft.Control:
        change = after.totals[side] - before.totals[side]
        # Each partner has a line.
        players = short_names(names, 12, width * for_names - 4)[side :: len(sides)]
        cells = [
            ft.Column(
                [cell(name, 16, for_names, theme.INK, theme.MEDIUM, end=False) for name in players], spacing=0
            ),
            cell(total(before, side), 18, 2.4, theme.MUTED, theme.REGULAR),
            cell(total(after, side), 20, 2.6, theme.INK, theme.BOLD),
        ]
        if change:
            ink = theme.GREEN if change > 0 else theme.RED
            cells.append(cell(signed(change), 14, for_changes, ink, theme.BOLD))
        old, new = plain(before.totals[side]), plain(after.totals[side])
        said = f"{sides[side]}: {titles[0]} {old}, {titles[1]} {new}"
        return labelled(ft.Row(cells, spacing=0), said)

    head = [
        cell(titles[0], 13, for_names + 2.4, theme.MUTED, theme.REGULAR),
        cell(titles[1], 13, 2.6, theme.INK, theme.MEDIUM),
    ]
    top = ft.Semantics(content=ft.Row(head, spacing=0), exclude_semantics=True)
    return card([top, *map(row, range(len(sides)))])


def deal_links(
    ui: Session, numbers: Sequence[int], opened: Callable[[int], object], entries: Sequence[Entry] = ()
) -> ft.Control:
    """A button for each of these rows, or for the latest if they are many. `opened` gets the number.

    Given the game's `entries`, a row that is no deal is not called one.
    """

    def title(number: int) -> str:
        return (
            row_title(ui.t, entries[number - 1], number) if entries else ui.t("Deal {number}", number=number)
        )

    links = [choice(title(number), False, ui.on(opened, number)) for number in numbers[-_MOST_LINKS:]]
    return choices([muted("…"), *links] if len(numbers) > _MOST_LINKS else links)
