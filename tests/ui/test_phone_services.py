"""What only a real phone does, with stand-ins: Android's Back, the share sheet and the keyboard's Enter."""

import flet as ft
import pytest

from tests.scoring import shorthand
from tests.ui.unseen import UnseenPhone
from tusen_scorer.app.games import start_game, summaries
from tusen_scorer.app.settings import settings
from tusen_scorer.ui.shell.routes import game_route


def a_phone(access, route, platform, web):
    phone = UnseenPhone(access, route=route)
    phone.page.session.apply_page_patch({"platform": platform, "web": web})
    return phone.open()


async def share_a_backup(access, platform, web):
    await start_game(access, ("Anna", "Björn", "Celina"), shorthand.table())
    phone = await a_phone(access, "/import", platform, web)
    await phone.tap("Send a backup")
    return phone


async def test_back_in_the_android_app_closes_it_only_from_the_list(table):
    await table.start()
    phone = await a_phone(table.access, "/", "android", web=False)
    view = phone.page.views[0]
    await phone.tap("Menu")
    routes = []
    for _ in range(3):
        await phone.send(view, "confirm_pop")
        routes.append(phone.ui.screen.route.split("/")[1])
    assert not view.can_pop
    assert routes == ["game", "", ""]
    assert [call.args["should_pop"] for call in phone.asked("confirm_pop")] == [False, False, True]


async def test_a_browser_keeps_its_own_back(table):
    assert (await a_phone(table.access, "/", "android", web=True)).page.views[0].can_pop


@pytest.mark.parametrize(
    ("platform", "web", "ending", "media_type"),
    [
        ("android", True, ".json.txt", "text/plain"),
        ("ios", True, ".json", "application/json"),
        ("android", False, ".json", "application/json"),
    ],
)
async def test_a_backup_is_shared_as_a_kind_of_file_that_the_phone_allows(
    access, monkeypatch, platform, web, ending, media_type
):
    async def share_files(_, files, **options):
        shared.extend(files)
        return ft.ShareResult(ft.ShareResultStatus.SUCCESS, "")

    shared = []
    monkeypatch.setattr(ft.Share, "share_files", share_files)
    await share_a_backup(access, platform, web)
    assert [(file.name.endswith(ending), file.mime_type) for file in shared] == [(True, media_type)]
    assert settings(access).last_backup


async def test_an_ipad_is_given_a_rectangle_to_hang_its_share_sheet_on(access):
    phone = await share_a_backup(access, "ios", web=False)
    await phone.ui.run(phone.ui.go, game_route(summaries(access)[0].id, "send"))
    await phone.settle()
    await phone.tap("Share the link")
    calls = phone.asked("share_files", "share_text")
    assert [call.args["share_position_origin"] for call in calls] == [
        {"x": 195, "y": 422, "width": 1, "height": 1}
    ] * 2


async def test_a_backup_that_could_not_be_shared_says_so_and_is_not_noted_as_taken(access):
    phone = await share_a_backup(access, "android", web=True)
    assert [call.args["file_name"].rpartition(".")[2] for call in phone.asked("save_file")] == ["json"]
    assert "Is the backup saved?" in phone.words()
    assert not settings(access).last_backup


@pytest.mark.parametrize(
    ("typed", "added", "left"),
    [
        ("Anna\n", ["Anna"], ""),
        ("Anna\nBjörn\n\nCel", ["Anna", "Björn"], "Cel"),
        ("Anna\nanna\nBjörn\n", ["Anna"], "anna\nBjörn"),
    ],
)
async def test_a_line_break_ends_a_name_and_a_refused_one_stays(table, typed, added, left):
    phone = await table.phone("/new")
    await phone.send(phone.fields()[0], "change", typed)
    seated = [label.removeprefix("Remove: ") for label, _ in phone.buttons() if label.startswith("Remove: ")]
    assert (seated, phone.fields()[0].value) == (added, left)
    assert phone.asked("focus") == []
