"""What the signs on the sheet and under the totals mean."""

import flet as ft

from tusen_scorer.scoring.table import Table
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.text import BARREL, NOTE, labelled, muted, text


def legend_dialog(ui: Session, table: Table) -> ft.Control:
    """Only the signs that can appear under this table's rules."""

    def line(sign: str, meaning: str) -> ft.Control:
        parts = [
            text(sign, 15, font=theme.BOLD, width=64 * ui.viewport.text_scale),
            text(meaning, 15, expand=True),
        ]
        return labelled(
            ft.Row([*parts], vertical_alignment=ft.CrossAxisAlignment.START), f"{sign}: {meaning}"
        )

    lines = [line(sign, meaning) for shown, sign, meaning in _signs(ui.t, table) if shown]
    hint = muted(ui.t("Tap a row or a total to have it explained."))
    return dialog(ui, ui.t("What the signs mean"), [*lines, hint], 8)


def _signs(t: Translator, table: Table) -> list[tuple[bool, str, str]]:
    rules, bids, barrel = table.rules, table.mode.has_bids, table.endgame == "barrel"
    zeros, write_offs = rules.zeros != "off", bids and rules.write_off
    limit = rules.write_off_limit
    counted = f"⚑ 1/{limit}" if limit else "⚑ 1/3" if rules.write_off_fine else "⚑ 1"
    return [
        (bids, "✓ 120", t("The bid was made")),
        (bids, "✕ 120", t("The bid failed")),
        (True, "♥ ♦ ♣ ♠", t("Marriages")),
        (rules.golden_round or (bids and rules.dark_bid), "×2", t("The deal counts double")),
        (zeros, "Ø", t("A zero: no points in the deal")),
        (zeros, "Ø 1/3", t("Zeros so far. The third costs {fine}", fine=rules.fine)),
        (write_offs, "⚑", t("A write-off: the declarer gave up the deal unplayed")),
        (write_offs, counted, _write_offs(t, table)),
        (zeros or (write_offs and rules.write_off_fine), "!", t("The next one is fined")),
        (barrel, BARREL, t("On the barrel: only a made bid can win")),
        (barrel and rules.barrel_deals > 0, "●○○", t("Tries on the barrel: one used, two left")),
        (barrel or rules.dump_truck != "off", "↓", t("A fall, from the barrel or back to 0")),
        (True, "★", t("The win, or a bid that would win")),
        (True, "=500", t("A total that the table has set")),
        (True, "✎", t("Corrected")),
        (True, "⚠", t("Something looks wrong, but is scored as written")),
        (True, NOTE, t("Note")),
    ]


def _write_offs(t: Translator, table: Table) -> str:
    if table.rules.write_off_limit:
        return t("Write-offs so far, of those allowed")
    if table.rules.write_off_fine:
        return t("Write-offs so far. The third costs {fine}", fine=table.rules.fine)
    return t("Write-offs so far")
