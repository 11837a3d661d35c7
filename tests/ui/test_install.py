"""Handing the app on, and installing before games are kept. `tests/browser` has the page's side."""

from dataclasses import replace

import pytest

from tests.browser.harness import store
from tests.examples import evening
from tests.ui.unseen import UnseenPhone
from tusen_scorer.app.games import summaries
from tusen_scorer.formats.link import write_link
from tusen_scorer.ui.shell.host import Host, Installation

SITE = "https://cards.example/tusen/"
LINK = write_link(replace(evening(), id="0123456789abcdef"), SITE).removeprefix(f"{SITE}#")


async def opened(access, route, **state):
    asked = []
    host = Host(in_browser_storage=True, site=SITE, installation=Installation(asked.append, **state))
    return await UnseenPhone(access, route=route, host=host).open(), asked


async def until(phone, holds):
    for _ in range(500):
        if holds():
            return
        await phone.settle()
    raise AssertionError(phone.words())


@pytest.mark.parametrize(
    ("device", "step"),
    [
        ("ios", "Choose “Add to Home Screen”."),
        ("android", "Choose “Install app” or “Add to Home screen”."),
        ("mac", "In Safari's File menu, choose “Add to Dock”."),
        ("computer", "Click the install button at the end of the address bar."),
        ("other", "Allow it"),
    ],
)
async def test_the_guide_fits_the_device_and_goes_once_the_app_is_installed(access, device, step):
    phone, _ = await opened(access, "/settings", device=device)
    await phone.tap("Get the app")
    assert {"QR code of the app", "Copy the link", step} <= set(phone.words())
    installed, _ = await opened(access, "/install", device=device, installed=True)
    assert "QR code of the app" in installed.words()
    assert "On this device" not in installed.words()


async def test_the_browsers_own_prompt_takes_the_place_of_the_steps(access):
    phone, asked = await opened(access, "/install", device="android", can_prompt=True)
    assert "Open the browser's menu." not in phone.words()
    await phone.tap("Install")
    assert asked == ["prompt"]


async def test_a_served_app_asks_where_the_offline_app_is(access):
    phone = await UnseenPhone(access, route="/install").open()
    assert "Give the address" in phone.words()
    assert "On this device" not in phone.words()


@pytest.mark.parametrize("change", ["installed", "persisted", "postponed"])
async def test_a_link_is_kept_only_once_the_browser_keeps_games_or_the_person_insists(access, change):
    phone, _ = await opened(access, LINK, device="android")
    await phone.tap("Keep")
    assert ("Install Tusen" in phone.words(), summaries(access)) == (True, [])
    assert phone.ui.navigator.route == LINK
    setattr(phone.ui.host.installation, change, True)
    await phone.ui.run(phone.ui.reload)
    await until(phone, lambda: summaries(access))
    assert [game.id for game in summaries(access)] == ["0123456789abcdef"]


async def test_in_safari_no_promise_counts_and_the_guide_says_how_links_and_games_reach_the_icon(
    access, data_dir
):
    store(data_dir, evening().opened())
    phone, _ = await opened(access, LINK, device="ios", persisted=True)
    await phone.tap("Keep")
    assert {"The icon opens this link by itself.", "Copy", "Take a backup"} <= set(phone.words())


@pytest.mark.parametrize(("copied", "route"), [(f" {SITE}#{LINK}\n", LINK), ("Anna\t120", "/paste")])
async def test_an_iphones_icon_opens_a_copied_link_with_one_tap(access, monkeypatch, copied, route):
    async def clipboard(self):
        return copied

    monkeypatch.setattr("flet.Clipboard.get", clipboard)
    android, _ = await opened(access, "/", device="android", installed=True)
    assert "Open a copied link" not in android.words()
    phone, _ = await opened(access, "/", device="ios", installed=True)
    await phone.tap("Open a copied link")
    assert phone.ui.navigator.route == route
