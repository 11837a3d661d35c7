import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.harness import until
from tests.browser.new_game import start_game
from tests.browser.offline import START_MS, Device, StaticHost
from tests.browser.pad import deal_shown, tap_in, totals_shown
from tests.browser.quick_game import BIG, NAMES, SMALL, TO_THE_WIN
from tusen_scorer.hosts.offline import site
from tusen_scorer.hosts.web_page import page_files
from tusen_scorer.text.translator import translator

FREE_SPACE_KEPT_MS = 31_000
"""Chromium goes by the free space that it last saw for up to half a minute."""
STORED_GAMES = """async () => {
  const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const database = await result(indexedDB.open("/tusen-scorer"));
  const games = IDBKeyRange.bound("/tusen-scorer/games/", "/tusen-scorer/games/~");
  const files = await result(database.transaction("FILE_DATA").objectStore("FILE_DATA").getAll(games));
  database.close();
  return files.map((file) => new TextDecoder().decode(file.contents));
}"""
CACHED_FILES = """async () => {
  const name = (await caches.keys()).find((each) => each.endsWith(settings.version));
  return name && (await (await caches.open(name)).keys()).map((request) => request.url).sort();
}"""
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  if (worker) await new Promise((done) => (worker.onstatechange = done));
  return Boolean(registration.waiting);
}"""


@pytest.fixture
def folder(tmp_path):
    built = tmp_path / "host" / "cards" / "tusen"
    site.build_site(built, translator("en"))
    return built


@pytest.fixture
def host(folder):
    running = StaticHost(folder.parents[1])
    yield running
    running.stop()


@pytest.fixture
def url(host):
    return f"{host.url}/cards/tusen/"


@pytest.fixture
def device(playwright, tmp_path, url):
    """The test fails if the app asked for anything outside its own folder."""
    phone = Device(playwright, tmp_path / "profile", timezone_id="Asia/Kolkata")
    yield phone
    phone.context.close()
    assert [each for each in phone.asked if not each.startswith((url, "blob:", "data:"))] == []


def test_after_one_visit_a_whole_game_needs_no_network(device, host, url):
    device.tab().open(url)
    host.stop()
    device.restart()

    phone = device.tab().open(url)
    game_id = start_game(phone, NAMES)
    for entry, total in TO_THE_WIN[:3]:
        tap_in(phone, entry)
        totals_shown(phone, Anna=total)
    phone.page.close()

    phone = device.tab()
    phone.page.goto(url, wait_until="commit")
    expect(phone.cover.locator("dl div")).to_have_text(["Anna880", "Björn60", "Celina60"])
    phone.ready()
    for entry, total in TO_THE_WIN[3:]:
        tap_in(phone, entry)
        totals_shown(phone, Anna=total)
    device.restart()

    phone = device.tab().open(url)
    expect(phone.cover.locator("dl div")).to_have_count(0)
    phone.said("1000").first.click()
    phone.page.wait_for_url(f"**/game/{game_id}/summary")
    [stored] = phone.page.evaluate(STORED_GAMES)
    assert json.loads(stored)["tusen"]["1"]["started"].endswith("+05:30")


def test_a_second_tab_takes_over_and_no_deal_is_lost(device, url):
    first = device.tab().open(url)
    start_game(first, NAMES)
    second = device.tab()
    second.page.goto(url)
    expect(second.cover).to_contain_text("Tusen is open in another tab")
    first.page.bring_to_front()
    tap_in(first, SMALL)
    totals_shown(first, Anna=120)

    second.tap("Use it here")
    expect(first.cover.get_by_text("Tusen is open in another tab")).to_be_visible()
    tap_in(second.ready(), BIG)
    totals_shown(second, Anna=415)

    first.tap("Use it here")
    expect(second.cover.get_by_text("Tusen is open in another tab")).to_be_visible()
    totals_shown(first.ready(), Anna=415, Björn=40, Celina=40)

    tap_in(first, SMALL)
    expect(second.cover.locator("dl div")).to_have_text(["Anna535", "Björn60", "Celina60"])
    first.page.close()
    totals_shown(second.ready(), Anna=535)


def test_an_emptied_cache_is_filled_again_and_a_prompt_for_storage_comes_once(device, host, url):
    phone = device.tab()
    phone.page.add_init_script(
        "navigator.storage.persist = () => new Promise(() => (window.prompted = true))"
    )
    phone.open(url).page.wait_for_function("window.prompted && localStorage['tusen.prompted']")
    whole = phone.page.evaluate(CACHED_FILES)
    phone.page.evaluate(
        "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
    )
    phone.reload()
    assert not phone.page.evaluate("window.prompted")
    until(lambda: phone.page.evaluate(CACHED_FILES) == whole)
    host.stop()
    device.restart()
    device.tab().open(url).sees("New game")


def test_after_a_crash_the_loading_screen_shows_the_last_deal(device, url):
    phone = device.tab().open(url)
    start_game(phone, NAMES)
    tap_in(phone, SMALL)
    totals_shown(phone, Anna=120)
    # A browser that crashes loses what it has not yet written of this storage.
    phone.page.evaluate("localStorage.clear()")
    phone.page.goto("about:blank")
    phone.page.goto(url, wait_until="commit")
    expect(phone.cover.locator("dl div")).to_have_text(["Anna120", "Björn20", "Celina20"])


def test_a_new_version_comes_whole_at_the_next_start_and_keeps_the_games(
    device, host, url, folder, monkeypatch
):
    phone = device.tab().open(url)
    start_game(phone, NAMES)
    tap_in(phone, SMALL)
    totals_shown(phone, Anna=120)
    old = phone.page.evaluate("settings.version")

    monkeypatch.setattr(site, "page_files", lambda: page_files() | {"news.txt": b"The whole news"})
    site.build_site(folder, translator("en"))
    (folder / "news.txt").write_text("The who")
    assert not phone.page.evaluate(LOOK_FOR_UPDATE)
    assert all(old in name for name in phone.page.evaluate("caches.keys()"))
    (folder / "news.txt").write_text("The whole news")
    assert phone.page.evaluate(LOOK_FOR_UPDATE)
    late_bytecode = "name => caches.delete(name).then(() => caches.open(name)).then(() => {})"
    phone.page.evaluate(late_bytecode, f"tusen {url} {old} bytecode")

    tap_in(phone, SMALL)
    totals_shown(phone, Anna=240)
    assert phone.page.evaluate("settings.version") == old

    host.stop()
    shutil.rmtree(folder)
    device.restart()
    phone = device.tab()
    phone.page.goto(url)
    phone.page.wait_for_function("old => settings.version !== old", arg=old, timeout=START_MS)
    totals_shown(phone.ready(), Anna=240)
    assert phone.page.evaluate("fetch('news.txt').then((answer) => answer.text())") == "The whole news"
    assert not any(old in name for name in phone.page.evaluate("caches.keys()"))


def test_full_storage_says_so_and_leaves_the_deal_on_the_pad(device, host, url):
    phone = device.tab().open(url)
    start_game(phone, NAMES)
    tap_in(phone, SMALL, save=False)
    tools = device.context.new_cdp_session(phone.page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url, "quotaSize": 1})
    phone.page.wait_for_timeout(FREE_SPACE_KEPT_MS)
    phone.tap("Save")
    phone.sees("the browser's storage is full")
    deal_shown(phone, 1)
    totals_shown(phone, Anna=0)

    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.url})
    phone.page.wait_for_timeout(500)
    phone.tap("Save")
    totals_shown(phone, Anna=120)
    deal_shown(phone.reload(), 2)


def test_a_browser_that_refuses_storage_is_told_so_in_its_own_language(device, url):
    phone = device.tab()
    phone.page.add_init_script("""
      Object.defineProperty(navigator, "languages", { value: ["de-DE", "sv-SE"] });
      navigator.locks.request = () => Promise.reject(new DOMException("Blocked", "SecurityError"));
    """)
    phone.page.goto(url)
    said = translator("sv")("This browser does not let the app store games. Allow site data for this page.")
    expect(phone.cover).to_contain_text(said)
    expect(phone.page.locator("html")).to_have_attribute("lang", "sv")
