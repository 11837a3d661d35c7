"""Taking a backup, and the card that asks for one."""

import flet as ft

from tusen_scorer.app import backups
from tusen_scorer.app.archives import Archives
from tusen_scorer.app.pacing import Progress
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
    t, backup = ui.t, await backups.make_backup(ui.access, progress)

    async def arrived() -> None:
        await backups.note_backup(ui.access, backup)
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
    last = backups.last_backup(ui.access)
    return ui.t("Last backup: {date}", date=ui.t.date(last)) if last else ui.t("No backup yet")


def backup_reminder(ui: Session) -> list[ft.Control]:
    """A card that offers to send a backup off the phone, if one is due.

    Games on a computer's disk are left to that computer's own backups.
    """
    t, on_phone = ui.t, not ui.page.web and ui.page.platform in _PHONES
    if not (
        ui.may_write
        and (ui.host.in_browser_storage or on_phone)
        and backups.backup_is_due(ui.access, _held_elsewhere(ui))
    ):
        return []
    buttons = [
        button(t("Send a backup"), ui.on(take_backup, ui), "outlined", expand=3),
        button(t("Not now"), ui.on(backups.put_off_backup, ui.access), "plain", expand=2),
    ]
    words = t.plural(
        "{n} game is only on this device.",
        "{n} games are only on this device.",
        backups.games_at_risk(ui.access, _held_elsewhere(ui)),
    )
    return [card([text(words, 15), ft.Row(buttons)], color=theme.PREVIEW)]


def _held_elsewhere(ui: Session) -> list[str]:
    """The ids of the groups that another device has had all of lately."""
    groups = ui.host.groups
    members = (groups and groups.member(shared) for shared in Archives.of(ui.access).groups())
    return [member.shared.archive.group_id for member in members if member and member.is_held_elsewhere]
