"""The part of a new game that takes over the standing of a game begun on paper."""

from collections.abc import Callable

import flet as ft

from tusen_scorer.app.lineup import Lineup
from tusen_scorer.scoring.checks import check_start
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.translator import later
from tusen_scorer.ui import theme
from tusen_scorer.ui.parts.buttons import at_least_target, tappable
from tusen_scorer.ui.parts.frame import card, warning
from tusen_scorer.ui.parts.number_sheet import NumberSheet
from tusen_scorer.ui.parts.text import heading, muted, text
from tusen_scorer.ui.session import Session

_FIGURES = {
    "total": later("Total"),
    "tries": later("Tries used on the barrel"),
    "zeros": later("Zeros since the last fine"),
    "write_offs": later("Write-offs so far"),
    "falls": later("Falls so far"),
}


def paper_start(ui: Session, lineup: Lineup, change: Callable[[Lineup], None]) -> list[ft.Control]:
    """A card for each player, with the figures that the rules use."""
    t = ui.t

    def ask(name: str, key: str, title: str, figure: int) -> None:
        def save(number: int) -> None:
            changed = lineup.bringing(name, **{key: number})
            check_start(changed.table(), changed.start_of(name))
            change(changed)

        ui.open(NumberSheet(ui, title, figure, save, may_be_negative=key == "total"))

    def row(name: str, key: str, figure: int) -> ft.Control:
        title = f"{name}: {t(_FIGURES[key])}"
        return tappable(
            at_least_target(
                text(t(_FIGURES[key]), 15, expand=True),
                text(plain(figure), 20, font=theme.BOLD, margin=ft.Margin.symmetric(horizontal=8)),
                muted("✎"),
            ),
            f"{title}: {plain(figure)}",
            ui.on(ask, name, key, title, figure),
            bgcolor=theme.PANEL,
            padding=ft.Padding.symmetric(horizontal=12, vertical=6),
        )

    cards = [
        card([heading(name, 16), *(row(name, *each) for each in lineup.figures_of(name).items())], 6)
        for name in lineup.names
    ]
    if lineup.rules.golden_round:
        words = t("The next deals will count as the golden round. If it is over, turn that house rule off.")
        return [warning(words), *cards]
    return cards
