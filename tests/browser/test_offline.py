import json
import re
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.release import Release
from tests.browser.graphics import LOSE_AT_NEXT_FRAME
from tests.browser.harness import until
from tests.browser.new_game import start_game
from tests.browser.offline import HAS_SNAPSHOT, START_MS, Device, StaticHost
from tests.browser.pad import deal_shown, settle, tap_in, totals_shown
from tests.browser.quick_game import BIG, NAMES, SMALL, TO_THE_WIN
from tusen_scorer.hosts.offline import site as builder
from tusen_scorer.hosts.web_page import BUILDS, page_files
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
  const name = (await caches.keys()).find((name) => name.endsWith(settings.version));
  return name && (await (await caches.open(name)).keys()).map((request) => request.url).sort();
}"""
FROM_SNAPSHOT = "import sys; 'tusen_scorer.ui.screens.statistics.standings' in sys.modules"
UNPACKED = "import os; os.path.exists('/app')"
LAST_IMPORTS = "import sys; ' '.join(list(sys.modules)[-12:])"
FRESH_VALUES = """
import datetime, json, os, random, secrets, time, uuid
from tusen_scorer.game.stamps import new_id, now
drawn = [new_id(), random.random(), secrets.token_hex(), os.urandom(8).hex(), str(uuid.uuid4())]
json.dumps([drawn, time.time(), now()[-6:], time.timezone])
"""
DAMAGE_SNAPSHOT = """async () => {
  const cache = await caches.open(`tusen-python ${document.baseURI}`);
  const stored = await cache.match("memory");
  const content = new Uint8Array(await stored.arrayBuffer()).fill(7, 9e6, 9e6 + 8);
  await cache.put("memory", new Response(content, { headers: stored.headers }));
  return stored.headers.get("Digest");
}"""
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  if (worker) await new Promise((done) => (worker.onstatechange = done));
  return Boolean(registration.waiting);
}"""


@pytest.fixture
def folder(site, tmp_path):
    return shutil.copytree(site, tmp_path / "host" / "cards" / "tusen")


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
    assert [asked for asked in phone.asked if not asked.startswith((url, "blob:", "data:"))] == []


@pytest.mark.main_path
def test_after_one_visit_a_whole_game_needs_no_network(device, host, url):
    device.tab().open(url).until(HAS_SNAPSHOT)
    fetched = {path.removeprefix("/cards/tusen/") for path in host.asked}
    assert (fetched >= set(BUILDS["wasm"]), fetched & set(BUILDS["js"])) == (True, set())
    host.stop()
    device.restart()

    phone = device.tab().open(url)
    game_id = start_game(phone, NAMES)
    for entry, total in TO_THE_WIN[:3]:
        tap_in(phone, entry)
        totals_shown(phone, Anna=total)
    assert phone.python(FROM_SNAPSHOT)
    assert not phone.python(UNPACKED), f"The snapshot lacks one of: {phone.python(LAST_IMPORTS)}"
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
    phone.page.goto(f"{url}#/game/{game_id}/summary")
    phone.sees("Anna", "1000")
    [stored] = phone.page.evaluate(STORED_GAMES)
    assert re.search(r'"started": ?"[^"]+\+05:30"', stored)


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
    device.tab().open(url).sees("Install Tusen")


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

    monkeypatch.setattr(builder, "page_files", lambda builds: page_files() | {"news.txt": b"The whole news"})
    builder.build_site(folder, translator("en"))
    (folder / "news.txt").write_text("The who")
    assert not phone.page.evaluate(LOOK_FOR_UPDATE)
    assert phone.reload().page.evaluate("settings.version") == old
    phone.until("navigator.serviceWorker.getRegistration().then((known) => !known.installing)")
    phone.until(HAS_SNAPSHOT)
    (folder / "news.txt").write_text("The whole news")
    assert phone.page.evaluate(LOOK_FOR_UPDATE)
    late_bytecode = "name => caches.delete(name).then(() => caches.open(name)).then(() => {})"
    phone.page.evaluate(late_bytecode, f"tusen {url} {old} bytecode")

    tap_in(phone, SMALL | {"bid": 125})
    totals_shown(phone, Anna=245)
    assert phone.page.evaluate("settings.version") == old

    host.stop()
    shutil.rmtree(folder)
    device.restart()
    phone = device.tab()
    phone.page.goto(url)
    phone.page.wait_for_function("old => settings.version !== old", arg=old, timeout=START_MS)
    totals_shown(phone.ready(), Anna=245)
    assert phone.page.evaluate("fetch('news.txt').then((answer) => answer.text())") == "The whole news"
    assert not any(old in name for name in phone.page.evaluate("caches.keys()"))
    assert not phone.python(FROM_SNAPSHOT)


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
    settle(phone)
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


def test_two_starts_from_one_snapshot_share_no_id_key_or_time(device, url):
    phone = device.tab().open(url)
    phone.until(HAS_SNAPSHOT)
    drawn = []
    for _ in range(2):
        assert phone.reload().python(FROM_SNAPSHOT)
        before = time.time()
        values, clock, *zone = json.loads(phone.python(FRESH_VALUES))
        assert before - 1 < clock < time.time() + 1
        assert zone == ["+05:30", -19800]
        drawn += values
    assert len(set(drawn)) == len(drawn)

    device.restart(timezone_id="Asia/Tokyo")
    assert json.loads(device.tab().open(url).python(FRESH_VALUES))[2:] == ["+09:00", -32400]


def test_a_damaged_snapshot_gives_an_ordinary_start_and_is_made_again(device, url):
    phone = device.tab().open(url)
    phone.until(HAS_SNAPSHOT)
    digest = phone.page.evaluate(DAMAGE_SNAPSHOT)
    phone.reload().sees("New game")
    assert not phone.python(FROM_SNAPSHOT)
    phone.until(f"caches.match('memory').then((stored) => stored.headers.get('Digest') !== '{digest}')")
    assert phone.reload().python(FROM_SNAPSHOT)


def test_a_download_that_breaks_off_goes_on_from_where_it_was(device, host, url, folder):
    missing = folder / "assets" / "fonts" / "Fallback.woff2"
    missing.rename(aside := folder / "aside")
    phone = device.tab()
    phone.page.goto(url)
    expect(phone.cover).to_contain_text("could not be stored on this device")
    aside.rename(missing)
    host.asked.clear()
    phone.reload()
    assert "/cards/tusen/assets/fonts/Fallback.woff2" in host.asked
    assert [path for path in host.asked if path.endswith((".wasm", ".bin"))] == []
    host.stop()
    phone.reload().sees("New game")


def test_every_write_waits_for_the_disk(device, url):
    phone = device.tab().open(url)
    note = """() => {
      const { put } = IDBObjectStore.prototype;
      self.durabilities = new Set();
      IDBObjectStore.prototype.put = function (...parts) {
        durabilities.add(this.transaction.durability);
        return put.apply(this, parts);
      };
    }"""
    phone.page.workers[0].evaluate(note)
    start_game(phone, NAMES)
    tap_in(phone, SMALL)
    totals_shown(phone, Anna=120)
    assert phone.page.workers[0].evaluate("[...durabilities]") == ["strict"]


def test_games_of_an_older_format_are_upgraded_behind_the_cover_and_only_once(device, url):
    device.plant(url, Path(__file__).parents[1] / "archive" / "format-2")
    phone = device.tab()
    phone.page.add_init_script("""
      window.said = new Set();
      new MutationObserver(() => said.add(document.getElementById("words")?.textContent))
        .observe(document, { subtree: true, childList: true });
    """)
    upgrading = "said.has(settings.texts.en.upgrading)"
    assert phone.open(f"{url}#/games").page.evaluate(upgrading)
    games = phone.page.evaluate(STORED_GAMES)
    assert len(games) >= 17
    assert not phone.reload().page.evaluate(upgrading)
    assert phone.page.evaluate(STORED_GAMES) == games


def test_lost_graphics_come_back_with_no_network_also_when_they_keep_failing(device, host, url):
    phone = device.tab().open(url)
    phone.until(HAS_SNAPSHOT)
    host.stop()
    phone.page.add_init_script("Date.now = () => 1.8e12")
    for _ in range(3):
        with phone.page.expect_event("load"):
            phone.page.evaluate(LOSE_AT_NEXT_FRAME)
            size = phone.page.viewport_size
            phone.page.set_viewport_size(size | {"height": size["height"] - 1})
        phone.ready().sees("New game")


def test_a_phone_that_has_the_release_before_gets_this_one_with_its_game(
    device, host, url, folder, site, tmp_path
):
    release = Release(tmp_path)
    release.build_site(folder)
    game_id = release.store_running_game(tmp_path / "old", 3)
    device.plant(url, tmp_path / "old")
    phone = device.tab().open(f"{url}#/game/{game_id}")
    deal_shown(phone, 4)
    # With their old times, the host would answer that the files have not changed.
    shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copy)
    phone.until(f"({LOOK_FOR_UPDATE})()")
    host.stop()
    device.restart()

    phone = device.tab()
    phone.page.goto(url)
    phone.page.wait_for_function("settings.builds", timeout=START_MS)
    deal_shown(phone.ready(), 4)
    assert not phone.page.evaluate("caches.match('main.dart.js').then(Boolean)")
