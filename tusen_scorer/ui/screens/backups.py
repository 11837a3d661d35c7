"""Taking a backup, and the card that asks for one."""

import flet as ft

from tusen_scorer.app import backups
from tusen_scorer.app.archives import Archives
from tusen_scorer.app.pacing import Progress
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, icon_button
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.sharing import Deliver, Delivery, share
from tusen_scorer.ui.widgets.text import text

_PHONES = (ft.PagePlatform.ANDROID, ft.PagePlatform.IOS)


async def take_backup(
    ui: Session, deliver: Deliver = share, progress: Progress | None = None, only_this: bool = False
) -> None:
    """Make a backup and hand it over. It is noted as taken only once it is known to have arrived."""
    t, backup = ui.t, await backups.make_backup(ui.access, progress, only_this)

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


def backup_reminder(ui: Session, after_a_win: bool = False) -> list[ft.Control]:
    """A card that offers to get the games off the phone, if that is due: by a group, or else by a backup.

    A phone with no group is asked `after_a_win`, even its first. Games on a computer's disk are left to that
    computer's own backups.
    """
    t, on_phone = ui.t, not ui.page.web and ui.page.platform in _PHONES
    if not (ui.may_write and (ui.host.in_browser_storage or on_phone)):
        return []
    held, has_no_group = _held_elsewhere(ui), not Archives.of(ui.access).groups()
    if not backups.backup_is_due(ui.access, held, at_once=after_a_win and has_no_group):
        return []
    offers = [(t("Send a backup"), ui.on(take_backup, ui))]
    if has_no_group:
        offers.insert(0, (t("Start a group"), ui.on(ui.go, "/group/new")))
    elif (member := ui.member) and not member.is_held_elsewhere:
        offers.insert(0, (t("Invite"), ui.on(ui.go, "/group/invite")))
    at_risk = backups.games_at_risk(ui.access, held)
    words = t.plural("{n} game is only on this device.", "{n} games are only on this device.", at_risk)
    later = icon_button(ft.Icons.CLOSE, t("Not now"), ui.on(backups.put_off_backup, ui.access), theme.MUTED)
    lines = [
        ft.Row([text(words, 15, expand=True), later], spacing=0),
        ft.Row([button(label, act, "outlined", expand=True) for label, act in offers], spacing=6),
    ]
    padding = ft.Padding(10, 0, 10, 8)
    return [ft.Container(column(lines, 0), padding=padding, bgcolor=theme.PREVIEW, border_radius=16)]


def _held_elsewhere(ui: Session) -> list[str]:
    """The ids of the groups that another device has had all of lately."""
    members = ui.host.groups.members() if ui.host.groups else []
    return [member.id for member in members if member.is_held_elsewhere]
