"""What the game screen says besides its rows: what to do before the first deal, and of another version."""

import flet as ft

from tusen_scorer.app.pad import Pad
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.scoresheet.drawing import DrawingContext
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import tappable
from tusen_scorer.ui.widgets.frame import column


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


def other_version_band(drawing: DrawingContext, compare: Handler) -> ft.Control:
    label = drawing.t("This game has another version. Compare them")
    caption = drawing.line(f"⚠ {label} →", 14, theme.INK, theme.MEDIUM, drawing.width - 16)
    centre = ft.Alignment.CENTER
    return tappable(
        caption, label, compare, height=36, alignment=centre, bgcolor=theme.PREVIEW, border_radius=0
    )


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
