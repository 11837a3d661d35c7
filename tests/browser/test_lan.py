import json
import re
import signal
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.files import choose, downloaded
from tests.browser.harness import Server, starting, store, until
from tests.browser.new_game import reach, start_game
from tests.browser.pad import deal_shown, settle, tap_bid, tap_in, totals_shown
from tests.browser.quick_game import NAMES, SMALL
from tests.examples import evening
from tests.hosts.client import printed_links, running
from tests.scoring.shorthand import set_totals
from tusen_scorer.app.scorekeeper import UNDO_PAUSE_SECONDS
from tusen_scorer.hosts.data_folder import open_shared_archive

NO_KEY = "This link does not work"
AS_ON_PLAIN_HTTP = """
delete window.ImageDecoder;
for (const name of ["share", "canShare", "wakeLock", "clipboard", "locks", "serviceWorker", "storage"])
  delete Navigator.prototype[name];
"""
"""Loopback counts as secure, and so has what a phone on the home network lacks."""


@pytest.fixture
def server(data_dir):
    with running(Server(data_dir, "--lan")) as started:
        yield started


def test_a_watcher_sees_deals_arrive_even_after_a_restart_and_cannot_write(server, phones, data_dir):
    other_game = store(data_dir, evening())
    scoring, watching = printed_links(server)
    scorer, watcher = phones().open(scoring), phones()
    watcher.page.goto(watching)
    expect(watcher.page.get_by_text("No game has started yet")).to_be_visible()
    start_game(scorer, NAMES)
    totals_shown(watcher.ready(), Anna=0)
    tap_in(scorer, SMALL)
    totals_shown(watcher, Anna=120, Björn=20)
    for label in ("Anna", "Bid 120", "Save", "Undo"):
        expect(watcher.button(label)).to_have_count(0)

    server.kill()
    for phone in (scorer, watcher):
        expect(phone.page.get_by_text("No contact with the computer")).to_be_visible()
    server.start()
    expect(scorer.page.locator("#cover")).to_be_hidden()
    tap_in(scorer, SMALL | {"bid": 100})
    totals_shown(watcher, Anna=220)
    scorer.tap("Menu", "View and settings", "Settings")
    scorer.page.wait_for_url("**/settings")

    for route in (f"game/{other_game}", "new"):
        totals_shown(watcher.open(watching + route), Anna=220)
        watcher.sees_no("1000")


def two_scorers(server, phones, game_id):
    address = f"{printed_links(server)[0]}game/{game_id}"
    return phones().open(address), phones().open(address)


def begun(data_dir, count):
    return store(data_dir, evening().opened().with_entries(evening().entries[:count]))


def entries(data_dir, game_id):
    return open_shared_archive(data_dir).archive.game(game_id).entries


def middle(phone, label):
    box = phone.button(label).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def press(phone, label):
    """Tap the button if it is there."""
    if phone.button(label).count():
        phone.button(label).dispatch_event("click")
    phone.still()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot pause a process by a signal")
def test_taps_on_a_paused_server_are_never_replayed(server, phones, data_dir):
    game_id = begun(data_dir, 5)
    one, other = two_scorers(server, phones, game_id)
    undo = middle(one, "Undo")
    server.process.send_signal(signal.SIGSTOP)
    try:
        for _ in range(3):
            one.page.mouse.click(*undo)
            one.page.wait_for_timeout(UNDO_PAUSE_SECONDS * 1000 + 100)
        for phone in (one, other):
            expect(phone.page.get_by_text("No contact with the computer")).to_be_visible()
        other.page.mouse.click(*undo)
        other.page.keyboard.press("Control+Z")
    finally:
        server.process.send_signal(signal.SIGCONT)
    expect(one.page.get_by_text("your last taps did not count")).to_be_visible()
    one.tap("Continue")
    for phone in (one, other):
        expect(phone.page.locator("#cover")).to_be_hidden()
    assert len(entries(data_dir, game_id)) == 5

    for phone in (one, other):
        phone.page.mouse.move(*undo)
    for phone in (one, other):
        phone.page.mouse.down()
    for phone in (one, other):
        phone.page.mouse.up()
    until(lambda: any(phone.button("That was enough").count() for phone in (one, other)))
    for phone in (one, other):
        settle(phone)
        press(phone, "That was enough")
        deal_shown(phone, 5)
    assert len(entries(data_dir, game_id)) == 4


def test_each_scorer_has_a_draft_and_one_deal_is_not_stored_twice(server, phones, data_dir):
    game_id = begun(data_dir, 0)
    one, other = two_scorers(server, phones, game_id)
    tap_in(one, SMALL, save=False)
    tap_bid(other, {"declarer": "Björn", "bid": 100})
    one.reload().tap("Save")
    totals_shown(other, Anna=120)

    late = phones().open(one.page.url)
    late.tap("Anna", "Bid 120")
    settle(late)
    late.tap(re.compile("^Hearts"), re.compile("^Card points: Anna"), *"80", *"20", "Save")
    late.sees("Is this deal already saved?")
    late.tap("It is the same deal: discard mine")

    tap_in(late, SMALL | {"bid": 130}, save=False)
    one.tap("Undo")
    deal_shown(late, 1)
    late.tap("Save")
    late.sees("A deal was undone", "120")
    assert entries(data_dir, game_id) == ()


def test_both_enter_the_win_and_all_follow_into_one_next_game(server, phones, data_dir):
    game = evening()
    game_id = store(
        data_dir, game.opened().with_entries([set_totals(*[880 * (n == "Anna") for n in game.names])])
    )
    one, other = two_scorers(server, phones, game_id)
    one.tap("Menu")
    reach(one, starting("Share"), starting("Show on other phones"))
    watcher = phones().open(re.search(r"http://\S+/", one.said("http://").first.aria_snapshot())[0])
    reach(one, "Follow the table")
    one.tap("Back")
    one.sees("Picture of the result")
    one.tap("Back")
    for phone in (one, other):
        tap_in(phone, SMALL, save=False)
    save = middle(other, "Save")
    one.tap("Save")
    other.sees("The game ended on another screen")
    settle(other)
    other.page.mouse.click(*save)
    other.still()
    other.page.keyboard.press("Escape")
    totals_shown(other, Anna=1000)
    archive = open_shared_archive(data_dir).archive
    assert len(archive.summaries()) == 1

    for phone in (one, other):
        until(lambda phone=phone: press(phone, "Play again") or phone.button("Start game").count())
        settle(phone)
    start = middle(one, "Start game")
    for phone in (one, other):
        phone.page.mouse.click(*start)
    for phone in (one, other, watcher):
        totals_shown(phone, Anna=0)
    assert len(archive.summaries()) == 2
    totals_shown(watcher.reload(), Anna=0)


def test_a_visitor_with_no_key_sees_nothing(server, phone, data_dir):
    game_id = store(data_dir, evening())
    for route in ("/", f"/game/{game_id}"):
        assert phone.page.goto(server.origin + route).status == 403
        expect(phone.page.get_by_text(NO_KEY)).to_be_visible()
        assert "Anna" not in phone.page.content()


def test_a_renewed_link_shuts_out_the_old_one(server, phones, data_dir):
    game_id = store(data_dir, evening())
    scoring = printed_links(server)[0]
    scorer = phones().open(f"{scoring}game/{game_id}")
    scorer.tap("Menu")
    reach(scorer, starting("Share"), starting("Show on other phones"))
    expect(scorer.page.get_by_role("img", name="QR code for watching")).to_be_attached()
    watching = re.search(r"http://\S+/", scorer.said("http://").first.aria_snapshot())[0]
    watcher = phones().open(watching)
    totals_shown(watcher, Celina=1000)

    scorer.tap("Renew the link for watching", "Renew")
    expect(watcher.page.get_by_text(NO_KEY)).to_be_visible()
    scorer.sees_no(watching)

    reach(scorer, "Show the code", "Renew the link for keeping score")
    with scorer.page.expect_navigation():
        scorer.tap("Renew")
    assert scorer.page.url == f"{printed_links(server)[-1]}game/{game_id}/live"
    scorer.ready().sees("Watch this game")
    assert watcher.page.goto(scoring).status == 403


def test_files_go_in_and_out_and_odd_letters_ask_no_other_host(server, phone, data_dir, tmp_path):
    store(data_dir, evening())
    phone.page.add_init_script(AS_ON_PLAIN_HTTP)
    scoring, asked = printed_links(server)[0], []
    phone.page.on("request", lambda request: asked.append(request.url))
    (game := tmp_path / "game.json").write_text(
        json.dumps({"players": ["千", "ألف", "🃏"], "entries": [{"type": "redeal"}]})
    )
    phone.open(scoring + "import")
    assert downloaded(phone, "Send a backup", tmp_path).stat().st_size
    phone.tap("Yes, it is saved")
    choose(phone, game)
    phone.tap("Import")
    phone.sees("All games", "Running", "千")
    phone.page.wait_for_function("performance.getEntries().some(({ name }) => name.includes('Fallback'))")
    phone.frames(60)
    so_far = len(asked)
    phone.frames(120)
    assert asked[so_far:] == []
    assert [url for url in asked if not url.startswith((scoring, "blob:", "data:"))] == []
