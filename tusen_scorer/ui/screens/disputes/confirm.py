"""The preview of a change to a game, with the button that stores it."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.app import corrections
from tusen_scorer.app.scorekeeper import stored_draft
from tusen_scorer.game.change import Change, Occupant
from tusen_scorer.game.game import Game
from tusen_scorer.pad.draft import Draft
from tusen_scorer.pad.edits import with_dealer
from tusen_scorer.pad.pad import Pad
from tusen_scorer.pad.preview import breach_of
from tusen_scorer.scoring.compare import Comparison
from tusen_scorer.scoring.entries import Reseating
from tusen_scorer.text.changes import cautions, change_notes, change_title, differences
from tusen_scorer.text.names import isolated_names
from tusen_scorer.text.refusals import cause_text
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.table.pad_screen import PadScreen, scorer_id
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.dialogs import text_field
from tusen_scorer.ui.widgets.frame import card, frame, warning
from tusen_scorer.ui.widgets.text import heading, text

from .change_cards import change_lines, totals_beside

_MOST_LINES = 12


def consequences(t: Translator, names: Sequence[str], comparison: Comparison) -> list[ft.Control]:
    """A card for each kind of difference, and then the warnings."""
    cards = [
        card([heading(title, 16), *(text(line, 15) for line in _first(t, lines))], 4)
        for title, lines in differences(t, names, comparison).items()
    ]
    return cards + [warning(line) for line in _first(t, cautions(t, names, comparison))]


def deal_on_pad(ui: Session, game: Game) -> Draft | None:
    """The deal that this scorer has begun in the game, also if it waits behind an adjustment."""
    draft = stored_draft(ui.access, game, scorer_id(ui))
    drafts = (draft, *draft.waiting) if draft else ()
    return next((deal for deal in drafts if deal.begun and deal.kind in ("deal", "write_off")), None)


def warnings_of(
    t: Translator, game: Game, change: Change, comparison: Comparison, in_hand: Draft | None
) -> list[str]:
    """What the change does that its totals do not show, beginning with any harm to the deal on the pad."""
    harm = _harm_to(t, game, change, comparison, in_hand) if in_hand else ""
    return [*filter(None, [harm]), *change_notes(t, game.table, change)]


def _harm_to(t: Translator, game: Game, change: Change, comparison: Comparison, draft: Draft) -> str:
    before, after = (
        Pad(replay.table, replay.position, draft) for replay in (comparison.before, comparison.after)
    )
    if after.position.winners and not before.position.winners:
        return t("The deal on the pad will not be saved.")
    if (refusal := breach_of(after)) and not breach_of(before):
        return f"{t('The deal on the pad must then be changed.')} {cause_text(t, refusal)}"
    if isinstance(change.entry, Reseating):
        left = with_dealer(before, after.position.dealer)
        if (left.player, left.typed, left.marriages) != (draft.player, draft.typed, draft.marriages):
            name = game.names[after.position.dealer]
            return t("{name} will sit out, so part of the deal on the pad must be entered again.", name=name)
    return ""


async def store_change(ui: Session, game: Game, change: Change, reason: str = "") -> None:
    """Store a change that was previewed on `game`, and return to the game screen."""
    await corrections.confirm(ui.access, game, change, reason)
    ui.play(game.id)
    if isinstance(ui.screen, PadScreen):
        ui.screen.changed_here(change)
    ui.tell(ui.t("Changed, and written in the log."))


def _first(t: Translator, lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], t("And {count} more.", count=more)] if more > 1 else lines


class ConfirmScreen(Screen):
    """Open it with `ui.push`, for a change proposed on `game`. Confirm stores it and returns to the game."""

    def __init__(self, ui: Session, game: Game, change: Change) -> None:
        super().__init__(ui)
        self._game, self._change = game, change
        self._reason = ""

    def load(self) -> None:
        """Preview on the game as it is now, so that deals saved meanwhile are included."""
        game = self.ui.access.game(self._game.id)
        corrections.check_standing(self._game, game, self._change.index)
        self._game, self._comparison = game, corrections.preview(game, self._change)
        self._warnings = warnings_of(self.t, game, self._change, self._comparison, deal_on_pad(self.ui, game))

    def view(self) -> ft.Control:
        ui, t, names, change = self.ui, self.t, isolated_names(self._game), self._change
        before, after = self._comparison.before.position, self._comparison.after.position
        lines = [text(change_title(t, change), font=theme.MEDIUM), *change_lines(t, change, names)]
        if isinstance(change.entry, Reseating) and before.dealer == after.dealer:
            lines.append(text(t("{name} still deals next.", name=names[after.dealer]), 15))
        what = card(lines, 6)
        totals = totals_beside(ui, names, (t("Before"), t("After")), before, after)
        follows = consequences(t, names, self._comparison)
        of_seats = isinstance(change.after or change.before, Occupant | Reseating)
        body = [what, *follows] if of_seats and before.totals == after.totals else [totals, *follows, what]
        return self.asking(t("What would follow"), body, t("Confirm"))

    def asking(self, title: str, body: list[ft.Control], confirm: str) -> ft.Control:
        """The frame around a preview, with its warnings, the field for a reason and the buttons."""
        ui, t, body = self.ui, self.t, [*map(warning, self._warnings), *body]
        reason = text_field(
            t("Reason (optional)"), self._reason, lambda typed: setattr(self, "_reason", typed)
        )
        keys = [
            button(t("Cancel"), ui.on(ui.back), "outlined", expand=True),
            button(confirm, ui.on(self._confirm), expand=True),
        ]
        return frame(ui, title, [*body, reason], footer=ft.Row(keys, spacing=8))

    async def _confirm(self) -> None:
        await store_change(self.ui, self._game, self._change, self._reason)
