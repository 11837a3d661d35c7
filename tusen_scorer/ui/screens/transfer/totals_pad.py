"""The cells and the number keys with which a row of totals is typed."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from tusen_scorer.app.old_games import TypedRow
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.frame import column, content_width
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import fitting, short_names, text

Press = Callable[[str], object]
"""Takes a key: a digit, `ERASE`, `MINUS`, `TARGET` or `NEXT`."""

ERASE, MINUS, TARGET, NEXT = "erase", "minus", "target", "next"
KEYBOARD = {
    "Backspace": ERASE,
    **dict.fromkeys(("-", "Subtract"), MINUS),
    **dict.fromkeys(("Enter", " "), NEXT),
    **{digit: digit for digit in "0123456789"},
}
_GAP = 4


def total_cells(
    ui: Session, sides: Sequence[str], row: TypedRow, choose: Callable[[int], None]
) -> ft.Control:
    """Each side's name over what is typed for it. Tapping one gives `choose` the side."""
    space = (content_width(ui) / len(sides) - _GAP - 8) / ui.viewport.text_scale
    name_size = min(space / 4.5, max(11, min(fitting(name, 14, space) for name in sides)))

    def cell(side: int, short: str) -> ft.Control:
        chosen, typed = side == row.cursor, row.cells[side].replace("-", "−")
        centred = partial(text, text_align=ft.TextAlign.CENTER, no_wrap=True)
        lines = [
            centred(short, name_size, theme.INK, theme.MEDIUM),
            centred(typed or " ", fitting("−1000", 22, space), theme.INK, theme.BOLD),
        ]
        return tappable(
            column(lines, 0),
            f"{sides[side]}: {typed}".strip(),
            ui.on(choose, side),
            selected=chosen,
            bgcolor=theme.PREVIEW if chosen else theme.KEY,
            border=ft.Border.all(2, theme.GREEN if chosen else theme.LINE),
            padding=ft.Padding.symmetric(vertical=2),
            expand=True,
        )

    shorts = short_names(tuple(sides), name_size, space)
    return ft.Row([cell(side, short) for side, short in enumerate(shorts)], spacing=_GAP)


@memoised
def number_keys(ui: Session, press: Press, target: int, next_label: str, width: float) -> ft.Control:
    """Four rows of keys. One types the winning total whole, and the last reads `next_label`."""
    t = ui.t

    def key(name: str, face: str = "", label: str = "", span: int = 1) -> ft.Control:
        face, filled = face or name, name == NEXT
        size = fitting(face, 18 if filled else 22, width / 4 * span - 16) / ui.viewport.text_scale

        async def pressed() -> None:
            """Unlike `ui.on`, this drops no Next that comes while the last row is still being stored."""
            await ui.run(press, name)

        return tappable(
            text(face, size, theme.ON_GREEN if filled else theme.INK, theme.MEDIUM, no_wrap=True),
            label or face,
            pressed,
            bgcolor=theme.GREEN if filled else theme.KEY,
            border=ft.Border.all(1, theme.LINE),
            alignment=ft.Alignment.CENTER,
            height=theme.TARGET,
            expand=span,
        )

    rows = [
        [*map(key, "123"), key(ERASE, "⌫", t("Erase"))],
        [*map(key, "456"), key(MINUS, "−", t("Below zero"))],
        [*map(key, "789"), key(TARGET, str(target))],
        [key("0", span=2), key(NEXT, next_label, span=2)],
    ]
    return column([ft.Row(row, spacing=_GAP) for row in rows], _GAP)
