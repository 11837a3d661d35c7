"""Browsers with a stopwatch in every page, and the servers that they open."""

import random
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.graphics import NOT_CHROMIUM
from tests.browser.harness import Server, chromium_options, free_port, new_phone, until

COUNTER = Path(__file__).with_name("counter.py")
STOPWATCH = Path(__file__).with_name("stopwatch.js")
# Longer than a double tap, and than the app waits before it stores a draft.
_BETWEEN_TAPS_MS = 300
_FRAME_SECONDS = 1 / 60


@contextmanager
def phones():
    """Gives a function that opens an address on a new phone."""

    def open_phone(url, pad="cards", build="wasm"):
        phone = new_phone(browser, pad=pad, has_touch=True)
        if build == "js":
            phone.page.add_init_script(NOT_CHROMIUM)
        phone.page.add_init_script(path=STOPWATCH)
        return phone.open(url)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        yield open_phone


def timed_tap(phone, label, shows, pause_ms=_BETWEEN_TAPS_MS):
    """Milliseconds from a finger's tap until a line of the screen's words begins with the pattern `shows`."""
    page = phone.page
    box = phone.button(label).bounding_box()
    page.evaluate("pattern => stopwatch.arm(pattern)", f"^{shows}")
    # A result shows only at a frame, so a tap must be as likely at any time between two frames.
    time.sleep(random.uniform(0, _FRAME_SECONDS))
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    taken = page.evaluate("stopwatch.result")
    page.wait_for_timeout(pause_ms)
    page.evaluate("stopwatch.rest()")
    return taken


@contextmanager
def served_app(data_dir, **popen):
    server = Server(data_dir, **popen).start()
    try:
        yield server
    finally:
        server.kill()
    assert "Traceback" not in server.output(), server.output()


@contextmanager
def served_counter(renderer):
    """Gives its address."""
    port = free_port()

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([sys.executable, COUNTER, str(port), renderer]) as process:
        try:
            until(listening)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()
