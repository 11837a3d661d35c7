"""Taking a backup, and being reminded to."""

import time
from collections.abc import Sequence

import flet as ft

from tusen_scorer.app.pacing import Progress
from tusen_scorer.app.settings import note_backup, settings
from tusen_scorer.game.stamps import moment
from tusen_scorer.stats.summary import Summary
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.frame import card
from tusen_scorer.ui.widgets.sharing import Deliver, download
from tusen_scorer.ui.widgets.text import text

_GAMES_AT_RISK = 3
_WEEK_SECONDS = 7 * 24 * 3600


async def take_backup(ui: Session, deliver: Deliver = download, progress: Progress | None = None) -> None:
    from tusen_scorer.app.exporting import export_backup_gently

    if await deliver(ui, *await export_backup_gently(ui.access, progress)):
        await note_backup(ui.access)


def backup_is_due(ui: Session, games: Sequence[Summary]) -> bool:
    """In a browser's storage: for a few new games, or one left a week, and at most once a week."""
    if not ui.host.in_browser_storage:
        return False
    last, week_ago = settings(ui.access).last_backup, time.time() - _WEEK_SECONDS
    if last and moment(last) > week_ago:
        return False
    new = [each for each in games[:_GAMES_AT_RISK] if not last or each.started_at > moment(last)]
    return len(new) == _GAMES_AT_RISK or any(each.started_at < week_ago for each in new)


def backup_reminder(ui: Session) -> ft.Control:
    t = ui.t
    words = t("Your games are kept only in this browser, which can clear them. A backup keeps them safe.")
    return card(
        [
            text(words, 15),
            button(t("Download a backup"), ui.on(take_backup, ui), "outlined", ft.Icons.DOWNLOAD),
            button(t("Not now"), ui.on(note_backup, ui.access), "plain"),
        ],
        color=theme.PREVIEW,
    )
