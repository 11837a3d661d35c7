"""The pad's questions: who deals, the choices behind its status line, and which pad suits the table."""

from collections.abc import Awaitable, Callable

import flet as ft

from tusen_scorer.pad import keys
from tusen_scorer.pad.keys import PadKey
from tusen_scorer.pad.pad import Pad
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import choice, choices, menu_row, tappable
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import heading, muted

from .card_dialogs import Press
from .drawing import DrawingContext


def dealer_choices(ui: Session, names: tuple[str, ...], pad: Pad, press: Press) -> list[ft.Control]:
    """The part of a dialog that asks who deals."""

    def choose(seat: int) -> None:
        ui.close()
        if seat != pad.dealer:
            press(keys.Dealer(seat))

    seats = [choice(names[seat], seat == pad.dealer, ui.on(choose, seat)) for seat in pad.seats]
    hint = muted(ui.t("The deal then goes on to the left from there."))
    return [heading(ui.t("Who deals?"), 16), choices(seats), hint]


def outcome_dialog(
    ui: Session, pad: Pad, do: Callable[[PadKey], Awaitable[None]], clear: Callable[[], None]
) -> ft.Control:
    """A ruling and a recount belong to the card pad. On the quick pad, Made and Failed are the ruling."""
    t, draft = ui.t, pad.draft

    async def choose(key: PadKey) -> None:
        ui.close()
        await do(key)

    body = []
    if draft.kind == "deal" and draft.player is not None and not draft.said:
        rulings = {None: t("As counted"), True: t("Made"), False: t("Failed")}
        chips = [
            choice(words, made is draft.made, ui.on(choose, keys.Made(made)))
            for made, words in rulings.items()
        ]
        body += [muted(t("The table has the last word on the bid.")), choices(chips)]
    if not draft.said:
        body.append(menu_row(ft.Icons.GRID_VIEW, t("Recount"), ui.on(choose, keys.Recount())))
    body += [
        menu_row(ft.Icons.NOTES, t("Note"), ui.on(choose, keys.AskNote()), draft.note),
        menu_row(ft.Icons.CLEAR_ALL, t("Clear the pad"), ui.on(clear)),
    ]
    return dialog(ui, t("This deal"), body, 6)


def pad_question(drawing: DrawingContext, answer: Callable[[str], Handler]) -> ft.Control:
    """It stands in the pad's place. `answer` makes the handler for `said` or `cards`."""
    t, space = drawing.t, drawing.width - 24

    def option(pad: str, title: str, example: str, how: str) -> ft.Control:
        lines = [
            drawing.line(title, 17, theme.GREEN, theme.BOLD, space - 26),
            drawing.words(example, 14, italic=True),
            drawing.words(how, 13, theme.MUTED),
        ]
        return tappable(
            column(lines, 2),
            f"{title}. {example} {how}",
            answer(pad),
            bgcolor=theme.KEY,
            border=ft.Border.all(1, theme.OUTLINE),
            padding=ft.Padding.symmetric(horizontal=12, vertical=8),
        )

    title = drawing.line(t("How does your table give its scores?"), 18, font=theme.BOLD, within=space)
    parts = [
        ft.Semantics(content=title, header=True, container=True),
        option(
            "said",
            t("The table says its scores"),
            t("“I have 140, she has 20, and he made it.”"),
            t("Rounded, with the marriages in. One tap for each."),
        ),
        option(
            "cards",
            t("The app adds up cards and marriages"),
            t("“I have 38 in cards, and the ♥ marriage.”"),
            t("The app rounds, and tells whether the bid is made."),
        ),
        drawing.words(t("One tap on the pad switches for any deal."), 13, theme.MUTED),
    ]
    return ft.Container(column(parts), padding=12)
