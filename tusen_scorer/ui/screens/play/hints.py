"""What fills the game screen's spare room: hints before the first deal, and the panel of a large window."""

import flet as ft

from tusen_scorer.pad.keyboard import keyboard_help
from tusen_scorer.pad.pad import Pad
from tusen_scorer.scoring.replay import Replay
from tusen_scorer.scoring.table import Position
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.table.drawing import DrawingContext
from tusen_scorer.ui.table.side_cards import needs_card
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.frame import card, column
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import heading, muted, text

_LEAST_HEIGHT = 700
_DESK_WIDTH = 900


def empty_sheet(
    ui: Session, drawing: DrawingContext, pad: Pad | None, rules_name: str, open_rules: Handler
) -> ft.Control:
    """A hint for the step that the `pad` is in, and the name of the rules, which leads to them."""
    t, centre = drawing.t, ft.TextAlign.CENTER
    hint = (
        _hint(t, pad)
        if pad
        else ""
        if ui.may_write
        else t("The first deal will show here as soon as it is saved.")
    )
    label = t("Rules: {preset}", preset=rules_name)
    caption = drawing.words(f"{label} →", 15, theme.GREEN, theme.MEDIUM, text_align=centre)
    rules = tappable(caption, label, open_rules, height=theme.TARGET, alignment=ft.Alignment.CENTER)
    parts = [drawing.words(hint, 15, theme.MUTED, text_align=centre), rules] if hint else [rules]
    padded = ft.Container(column(parts, 0), padding=ft.Padding(20, 12, 20, 0))
    return column([padded], tight=False, scroll=ft.ScrollMode.AUTO)


def _hint(t: Translator, pad: Pad) -> str:
    draft = pad.draft
    if draft.kind != "deal":
        return ""
    if draft.bidding:
        return t("Deal the cards and bid. Then tap who plays, and the bid.")
    if draft.said and draft.cursor is None:
        return t("Tap Made or Failed. That saves the deal.")
    if draft.said:
        return t("Play the deal. Then tap each score as it is said, with the marriages in.")
    if draft.player is None:
        return t("Play the deal. Then type one player's card points.")
    return t("Tap the suit of each marriage, and type the defenders' card points.")


def side_panel(ui: Session, drawing: DrawingContext, replay: Replay, pad: Pad) -> ft.Control | None:
    """The race once it is won. Until then the keys on a computer, and what each player needs on a tablet."""
    if ui.viewport.height < _LEAST_HEIGHT:
        return None
    if replay.position.winners:
        return _race(drawing, replay)
    handheld = ui.page.platform is not None and ui.page.platform.is_mobile()
    if ui.viewport.width >= _DESK_WIDTH and not handheld:
        return _keys(ui.t("Keyboard"), keyboard_help(ui.t, pad))
    return _needs(drawing, replay.position)


@memoised
def _race(drawing: DrawingContext, replay: Replay) -> ft.Control:
    from tusen_scorer.ui.screens.common.race_chart import race_chart

    return card(
        [race_chart(drawing.t, replay, drawing.names, 280, drawing.text_scale, drawing.colors.on_paper)]
    )


@memoised
def _keys(title: str, lines: list[tuple[str, str]]) -> ft.Control:
    rows = [
        ft.Row([text(keys, 14, font=theme.MEDIUM, expand=1), muted(words, expand=3)]) for keys, words in lines
    ]
    return column([heading(title, 16), *rows], 6)


@memoised
def _needs(drawing: DrawingContext, position: Position) -> ft.Control:
    return column(
        [
            needs_card(drawing.t, drawing.sides[side], drawing.table, position, side)
            for side in drawing.columns
        ]
    )
