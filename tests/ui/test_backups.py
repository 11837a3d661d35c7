"""The reminder to take a backup, and what counts as one."""

import flet as ft
import pytest

from tests.ui.past import FRIDAY, stored
from tusen_scorer.app.backups import games_at_risk, last_backup
from tusen_scorer.ui.shell.host import Host

pytestmark = pytest.mark.usefixtures("running_clock")

REMINDER = "3 games are only on this device."


async def reminded(table, route="/"):
    await stored(table.access, *FRIDAY)
    table.id = None
    return await table.phone(route, host=Host(in_browser_storage=True))


def share_sheet_answers(monkeypatch, status):
    async def share_files(*_, **__):
        return ft.ShareResult(status, "")

    monkeypatch.setattr(ft.Share, "share_files", share_files)


@pytest.mark.parametrize("route", ["/", "/game/two"])
async def test_a_backup_that_was_sent_ends_the_reminder_and_has_a_date(table, monkeypatch, route):
    share_sheet_answers(monkeypatch, ft.ShareResultStatus.SUCCESS)
    phone = await reminded(table, route)
    assert phone.says(REMINDER)
    await phone.tap("Send a backup")
    assert not phone.says(REMINDER) and games_at_risk(table.access) == 0
    assert (await table.phone("/import")).says(f"Last backup: {phone.ui.t.date(last_backup(table.access))}")


async def test_not_now_rests_the_reminder_and_is_no_backup(table):
    phone = await reminded(table)
    await phone.tap("Not now")
    assert not phone.says(REMINDER) and phone.says("No backup yet")
    assert games_at_risk(table.access) == 3


async def test_a_share_sheet_that_was_closed_is_no_backup(table, monkeypatch):
    share_sheet_answers(monkeypatch, ft.ShareResultStatus.DISMISSED)
    phone = await reminded(table)
    await phone.tap("Send a backup")
    assert phone.says(REMINDER, "No backup yet") and phone.ui.dialog is None


@pytest.mark.parametrize(("answer", "at_risk"), [("Yes, it is saved", 0), ("No", 3), ("Close", 3)])
async def test_a_browsers_download_counts_only_when_it_is_said_to_be_saved(table, answer, at_risk):
    phone = await reminded(table, "/import")
    await phone.tap("Download a backup")
    assert len(phone.asked("save_file")) == 1 and not last_backup(table.access)
    await phone.tap(answer)
    assert games_at_risk(table.access) == at_risk
    assert phone.says("No backup yet") == bool(at_risk)


async def test_a_cancelled_save_dialog_is_no_backup(table):
    phone = await reminded(table, "/import")
    phone.page.session.apply_page_patch({"web": False, "platform": "android"})
    await phone.tap("Download a backup")
    assert len(phone.asked("save_file")) == 1 and phone.ui.dialog is None
    assert not last_backup(table.access)


async def test_games_on_a_servers_disk_bring_no_reminder(table):
    await reminded(table)
    assert not (await table.phone("/")).says(REMINDER)
