"""Controls that clear things away: notices of damage, and a deleted game."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.app import tidying
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.imports import totals_text
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import warning
from tusen_scorer.ui.widgets.text import muted, text

_MOST_TROUBLES = 3


def trouble_notices(ui: Session, troubles: Sequence[Refusal]) -> list[ft.Control]:
    """The files that could not be opened, and a button that dismisses those that were set aside."""
    t = ui.t
    lines = [ui.error_text(each) for each in troubles[:_MOST_TROUBLES]]
    if (more := len(troubles) - _MOST_TROUBLES) > 0:
        lines.append(
            t.plural("{n} more file could not be opened.", "{n} more files could not be opened.", more)
        )
    notices = [warning(line) for line in lines]
    if any(each.code == "file_set_aside" for each in troubles):
        notices.append(button(t("Stop showing this"), ui.on(tidying.dismiss_damage, ui.access), "outlined"))
    return notices


def removal_button(ui: Session, deleted: Summary) -> ft.Control:
    """Removes a deleted game for good, after asking."""
    t = ui.t

    async def remove() -> None:
        await tidying.remove_for_good(ui.access, deleted.id)
        ui.close()
        ui.tell(t("The game is removed for good."))

    def question() -> ft.Control:
        body = [
            text(totals_text(deleted.result.names, deleted.result.totals)),
            muted(t("It cannot be restored afterwards."), 15),
            button(t("Yes, remove it"), ui.on(remove), "danger"),
            button(t("Cancel"), ui.on(ui.close), "outlined"),
        ]
        return dialog(ui, t("Remove for good?"), body)

    return button(t("Remove for good"), ui.on(ui.open, question), "danger", ft.Icons.DELETE_OUTLINE)
