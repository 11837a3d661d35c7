"""Cards about one side: what it needs next, and its total and tallies to type in."""

from collections.abc import Awaitable, Callable, Sequence

import flet as ft

from tusen_scorer.app.lineup import used_figures
from tusen_scorer.scoring.needs import dangers_of, needs_of
from tusen_scorer.scoring.table import Position, Start, Table
from tusen_scorer.text.needs import needs_lines, reset_lines
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.translator import Translator, later
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import at_least_target, tappable
from tusen_scorer.ui.widgets.frame import card, column, spread
from tusen_scorer.ui.widgets.number_dialog import NumberDialog
from tusen_scorer.ui.widgets.text import heading, labelled, muted, text

_CAPTIONS = {
    "total": later("Total"),
    "tries": later("Tries used on the barrel"),
    "zeros": later("Zeros so far"),
    "write_offs": later("Write-offs so far"),
    "falls": later("Falls so far"),
}


def needs_card(t: Translator, name: str, table: Table, position: Position, side: int) -> ft.Control:
    """A side's total, what it needs to win, and what it risks."""
    total, dangers = plain(position.totals[side]), dangers_of(table, position, side)
    top = spread(text(name, 18, font=theme.BOLD), text(total, 28, font=theme.BOLD))
    lines = [] if position.winners else needs_lines(t, needs_of(table, position, side), dangers)
    needs = [
        text(line, 15, font=theme.REGULAR if place else theme.MEDIUM) for place, line in enumerate(lines)
    ]
    warnings = [text(line, 15, theme.RED, theme.MEDIUM) for line in reset_lines(t, dangers)]
    color = theme.PREVIEW if position.standings[side].on_barrel and not position.winners else theme.KEY
    return card([labelled(top, f"{name}: {total}", header=True), *needs, *warnings], 4, color)


def figures_card(
    ui: Session,
    name: str,
    table: Table,
    figures: Start,
    save: Callable[[Start], Awaitable[None] | None] | None,
    *,
    keys: Sequence[str] | None = None,
    were: Start | None = None,
) -> ft.Control:
    """A row for each figure in `keys`, or else each that the rules use. A tap on one asks for a new number.

    `save` gets all the side's figures after each change, and may refuse them. With no `save`, the card can
    only be read. Giving tries puts the total on the barrel, and a total off the barrel clears the tries.
    A figure that is not as it is in `were` is shown with both values.
    """
    t, threshold = ui.t, table.rules.threshold

    def changed(key: str, number: int) -> Start:
        if key == "tries":
            return figures._replace(total=threshold, tries=number)
        new = figures._replace(**{key: number})
        return new if table.is_barrel(new.total) else new._replace(tries=0)

    def ask(key: str, title: str) -> None:
        def keep(number: int) -> Awaitable[None] | None:
            return save(changed(key, number)) if save else None

        ui.open(NumberDialog(ui, title, getattr(figures, key), keep, may_be_negative=key == "total"))

    def row(key: str) -> ft.Control:
        in_a_row = key == "zeros" and table.rules.zeros == "in_a_row"
        caption = t("Zeros in a row") if in_a_row else t(_CAPTIONS[key])
        title, figure = f"{name}: {caption}", plain(getattr(figures, key))
        words: list[ft.Control] = [text(caption, 15)]
        is_changed = were is not None and getattr(were, key) != getattr(figures, key)
        said = figure = f"{plain(getattr(were, key))} → {figure}" if is_changed else figure
        if save and key == "tries" and not is_changed and not table.is_barrel(figures.total):
            figure, said = "–", t("Giving tries sets the total to {threshold}.", threshold=threshold)
            words.append(muted(said, 13))
        face = at_least_target(
            column(words, 0, expand=True),
            text(figure, 20, font=theme.BOLD, margin=ft.Margin.symmetric(horizontal=8)),
            *([muted("✎")] if save else []),
        )
        color = theme.PREVIEW if is_changed else theme.PANEL
        padding = ft.Padding.symmetric(horizontal=12, vertical=6)
        if save:
            return tappable(face, f"{title}: {said}", ui.on(ask, key, title), bgcolor=color, padding=padding)
        box = ft.Container(face, bgcolor=color, padding=padding, border_radius=theme.RADIUS)
        return labelled(box, f"{title}: {said}")

    return card([heading(name, 16), *map(row, used_figures(table) if keys is None else keys)], 6)
