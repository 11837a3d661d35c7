"""Taking a backup, and the card that asks for one."""

import time

import flet as ft

from tusen_scorer.app.games import summaries
from tusen_scorer.app.pacing import Progress
from tusen_scorer.app.settings import note_backup, settings
from tusen_scorer.game.stamps import moment
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import card
from tusen_scorer.ui.widgets.sharing import Deliver, Delivery, share
from tusen_scorer.ui.widgets.text import text

_PHONES = (ft.PagePlatform.ANDROID, ft.PagePlatform.IOS)


async def take_backup(ui: Session, deliver: Deliver = share, progress: Progress | None = None) -> None:
    """Make a backup and hand it over. It is noted as taken only once it is known to have arrived."""
    from tusen_scorer.app.exporting import export_backup_gently

    t, backup = ui.t, await export_backup_gently(ui.access, progress)

    async def arrived() -> None:
        await note_backup(ui.access)
        ui.close()

    def question() -> ft.Control:
        body = [
            text(t("Look for {file} in the downloads. Keep a copy away from this device.", file=backup.name)),
            button(t("Yes, it is saved"), ui.on(arrived)),
            button(t("No"), ui.on(ui.close), "outlined"),
        ]
        return dialog(ui, t("Is the backup saved?"), body)

    match await deliver(ui, backup.name, backup.content, backup.media_type):
        case Delivery.DONE:
            await arrived()
        case Delivery.UNSURE:
            ui.open(question)


def last_backup_text(ui: Session) -> str:
    last = settings(ui.access).last_backup
    return ui.t("Last backup: {date}", date=ui.t.date(last)) if last else ui.t("No backup yet")


def _is_due(ui: Session) -> bool:
    last, week_ago = settings(ui.access).last_backup, time.time() - 7 * 24 * 3600
    if last and moment(last) > week_ago:
        return False
    new = [game for game in summaries(ui.access)[:3] if not last or game.started_at > moment(last)]
    return len(new) == 3 or any(game.started_at < week_ago for game in new)


def backup_reminder(ui: Session) -> list[ft.Control]:
    """A card that offers to send a backup off the phone, if one is due.

    Games on a computer's disk are left to that computer's own backups.
    """
    t, on_phone = ui.t, not ui.page.web and ui.page.platform in _PHONES
    if not (ui.may_write and (ui.host.in_browser_storage or on_phone) and _is_due(ui)):
        return []
    buttons = [
        button(t("Send a backup"), ui.on(take_backup, ui), "outlined", expand=3),
        button(t("Not now"), ui.on(note_backup, ui.access), "plain", expand=2),
    ]
    return [
        card(
            [text(t("Your latest games are only on this device."), 15), ft.Row(buttons)], color=theme.PREVIEW
        )
    ]
