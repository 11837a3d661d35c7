"""A real server and a real Chromium, driven through Flutter's accessibility tree."""

import asyncio
import json
import re
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from tusen_scorer.game.stamps import new_id, now
from tusen_scorer.hosts.data_folder import open_shared_archive

PHONE = (390, 844)
SMALL_PHONE = (320, 568)
DESKTOP = (1280, 800)
PATIENCE_MS = 40_000

# Every name but loopback's fails to resolve, so a test can reach no other host.
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
expect.set_options(timeout=PATIENCE_MS)


def chromium_options():
    """The system's Chromium if there is one, else the one that `playwright install chromium` fetched."""
    found = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    return {"executable_path": found, "args": CHROMIUM_FLAGS}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def store(data_dir, game):
    """Put a game from `tests.examples` in the archive, and give its id."""

    async def write():
        async with open_shared_archive(data_dir).writing() as archive:
            details = game.details._replace(started=game.details.started or now())
            kept = replace(
                game, id=game.id or new_id(), players=archive.roster.enrol(game.names), details=details
            )
            archive.games.write(kept)
            return kept.id

    # Playwright keeps an event loop running in this thread.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, write()).result()


class Server:
    """`tusen serve` in a process of its own. Once started, `url` is the printed address, with its key."""

    def __init__(self, data_dir, *options, **popen):
        self.port = free_port()
        self.url = self.origin = f"http://127.0.0.1:{self.port}"
        self.data_dir = data_dir
        self.log = data_dir.parent / f"server-{self.port}.log"
        self.options, self._popen = options, popen
        self.process = None

    def start(self):
        command = [sys.executable, "-m", "tusen_scorer", "serve", "--no-open", "--port", str(self.port)]
        command += ["--data-dir", str(self.data_dir), *self.options]
        with self.log.open("a") as log:
            earlier = len(self.output())
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._popen)
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while self.process.poll() is None and time.monotonic() < deadline:
            if running := re.search(r"(http://\S+?)/?\n.*Ctrl", self.output()[earlier:]):
                self.url = running[1]
                return self
            time.sleep(0.05)
        self.kill()
        raise AssertionError(f"The server did not start:\n{self.output()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        return self.log.read_text(encoding="utf-8")

    def megabytes(self, figure="VmRSS"):
        """Resident memory, as Linux reports it. `VmHWM` is its highest so far."""
        status = Path(f"/proc/{self.process.pid}/status").read_text(encoding="utf-8")
        return int(re.search(rf"{figure}:\s+(\d+)", status)[1]) * 1024 / 1e6


class Phone:
    """One page, used as a person would: by what it says."""

    def __init__(self, page):
        self.page = page
        self.taps = 0
        page.set_default_timeout(PATIENCE_MS)

    def open(self, url):
        self.page.goto(url)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        """Flutter draws on a canvas, and describes it only once asked to."""
        self.page.locator("flt-semantics-placeholder").dispatch_event("click")
        self.page.get_by_role("button").first.wait_for()
        return self

    def button(self, label):
        """By its whole label, or by a compiled pattern."""
        return self.page.get_by_role("button", name=label, exact=True).first

    def button_boxes(self):
        """Each button's words, place and size, all read at once so that the screen cannot change between."""
        return self.page.get_by_role("button").evaluate_all(
            "keys => keys.map((key) => ({ words: key.innerText, ...key.getBoundingClientRect().toJSON() }))"
        )

    def tap(self, *labels):
        for label in labels:
            self.button(label).click()
            self.taps += 1

    def type(self, label, words):
        field = self.page.get_by_role("textbox", name=label).first
        field.click()
        expect(field).to_be_focused()
        self.frames()
        self.page.keyboard.press("Control+A")
        self.page.keyboard.insert_text(words)
        self.frames()

    def frames(self, count=4):
        """Wait until the page has drawn a few frames, and so has taken in what was just done to it."""
        self.page.evaluate(
            "async (count) => { while (count--) await new Promise(requestAnimationFrame) }", count
        )

    def still(self):
        """Wait until nothing on the page moves or is being added."""
        layout = None
        while layout != (layout := self.page.locator("flt-semantics-host").inner_html()):
            self.frames(8)

    def said(self, words):
        """Whatever has these words, or this compiled pattern, in its text or its label."""
        host = self.page.locator("flt-semantics-host")
        pattern = words if isinstance(words, re.Pattern) else re.compile(re.escape(words).replace("\\ ", " "))
        return host.get_by_text(pattern).or_(host.get_by_label(pattern))

    def sees(self, *all_words):
        for words in all_words:
            expect(self.said(words).first).to_be_attached()

    def sees_no(self, words):
        expect(self.said(words)).to_have_count(0)

    def scroll(self, pixels):
        size = self.page.viewport_size
        self.page.mouse.move(size["width"] / 2, size["height"] / 3)
        self.page.mouse.wheel(0, pixels)
        self.still()

    def shot(self, path):
        self.page.mouse.move(0, 0)
        self.still()
        self.page.screenshot(path=path)


def starting(words):
    """A pattern for a label that begins with these words, such as a row with a detail after its title."""
    return re.compile(f"^{words}")


def remember_pad(context, pad="cards"):
    """Begin as a device that has chosen its pad, and has had the first-time explanations."""
    stored = json.dumps(json.dumps(json.dumps({"pad": pad, "lessons": "barrel zero write_off"})))
    key = "'flutter.tusen.preferences'"
    context.add_init_script(f"try {{ localStorage[{key}] ??= {stored} }} catch {{}}")


def new_phone(browser, size=PHONE, language="en-GB", pad="cards", **context):
    """With no `pad` it is a device that has never been used."""
    viewport = dict(zip(("width", "height"), size, strict=True))
    context = browser.new_context(viewport=viewport, locale=language, **context)
    if pad:
        remember_pad(context, pad)
    return Phone(context.new_page())


def until(holds):
    """Wait for something outside the page, such as a file."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline, "It never came true"
        time.sleep(0.05)
