"""The app in WebKit or Firefox, used by a screen reader's labels. Every step waits for its effect."""

import json
import re
import time
from contextlib import suppress

from tests.browser.offline import PLAIN_PAGE
from tests.engines.browsers import PATIENCE_SECONDS, PageBusy
from tests.ui.unseen import used_device

SETTLE_SECONDS = 0.35
"""A quicker tap on what has just changed counts as half of a double tap."""

_FILE_DIALOG = "^(File Upload|Select File)"
_SHOWN = """[...document.querySelectorAll("flt-semantics, flt-semantics > textarea")].map((part) => {
  const { x, y, width, height } = part.getBoundingClientRect();
  return {
    label: (part.ariaLabel || (part.querySelector("flt-semantics") ? "" : part.textContent)).trim(),
    live: part.tagName === "TEXTAREA" || (part.role === "button" && part.ariaDisabled !== "true"),
    at: [x + width / 2 + (window.mozInnerScreenX ?? 0), y + height / 2 + (window.mozInnerScreenY ?? 0)],
  };
}).filter(({ label }) => label)"""


def until(holds, what, seconds=PATIENCE_SECONDS):
    """Wait until `holds` gives something true, and give that."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(PageBusy):
            if found := holds():
                return found
        time.sleep(0.05)
    raise TimeoutError(f"This never came: {what}")


class Phone:
    """Labels are given as patterns that match a whole label."""

    def __init__(self, engine, screen):
        self.screen, self._engine = screen, engine
        self._start()

    def restart(self):
        self.browser.quit()
        self._start()

    def evaluate(self, expression):
        return until(lambda: [self.browser.evaluate(expression)], expression)[0]

    def open(self, site, route="", pad="cards"):
        """Start the app afresh, on a device that has chosen this pad."""
        self.browser.open(site + PLAIN_PAGE)
        there = f"location.href === {json.dumps(site + PLAIN_PAGE)} && document.readyState === 'complete'"
        until(lambda: self.browser.evaluate(there), "a page of the site")
        for key, value in used_device(pad).items():
            self.evaluate(f"localStorage['flutter.{key}'] = {json.dumps(json.dumps(value))}")
        # This browser promises nothing, and the person has chosen to go on in it.
        self.evaluate("sessionStorage['tusen.install-postponed'] = true")
        self.browser.open(site + route)
        return self.ready()

    def ready(self):
        """Wait for the app. Flutter draws on a canvas, and describes it only once asked to."""

        def described():
            if not self.browser.evaluate("document.getElementById('cover')?.hidden"):
                return False
            self.browser.evaluate("document.querySelector('flt-semantics-placeholder')?.click()")
            return any(part["live"] for part in self.shown())

        until(described, "the app")
        return self

    def shown(self):
        return self.evaluate(_SHOWN)

    def find(self, label, live=False):
        found = (part for part in self.shown() if re.fullmatch(label, part["label"], re.DOTALL))
        return next((part for part in found if part["live"] or not live), None)

    def sees(self, *labels):
        for label in labels:
            until(lambda label=label: self.find(label), label)

    def touch(self, label):
        """Click a button once it has stood still for a moment."""

        def standing():
            before = self.find(label, live=True)
            time.sleep(SETTLE_SECONDS if before else 0)
            return self.find(label, live=True) == before and before

        self.screen.click(*until(standing, label)["at"])

    def tap(self, *labels):
        """Click each button, and wait until the screen says something else."""
        for label in labels:
            self.sees(label)
            before = self._labels()
            self.touch(label)
            until(lambda before=before: self._labels() != before, f"an answer to {label}")

    def add_players(self, names):
        """Type one name after another, with only Enter between them."""
        typed = "document.activeElement.value"
        self.touch("Player's name")
        for name in names:
            until(lambda: self.evaluate(typed) == "", "an empty field with the focus")
            time.sleep(SETTLE_SECONDS)
            self.screen.type(name)
            until(lambda name=name: self.evaluate(typed) == name, name)
            self.screen.press("Return")
            self.sees(f"Remove: {name}")

    def download(self, label):
        """The backup that this button gives. The app then asks whether it arrived."""

        def whole():
            for path in set(self.screen.downloads.glob("*.json")) - before:
                with suppress(ValueError):
                    return json.loads(path.read_bytes()) and path
            return None

        before = set(self.screen.downloads.iterdir())
        self.touch(label)
        path = until(whole, "a download")
        self.tap("Yes, it is saved")
        return path

    def choose_file(self, label, path, meanwhile=lambda: None):
        """Open the system's file dialog with this button, call `meanwhile`, and then pick the file."""

        def picked():
            self.screen.focus(dialog)
            self.screen.press("ctrl+l", "ctrl+a")
            self.screen.type(str(path))
            time.sleep(1)
            self.screen.press("Return")
            with suppress(TimeoutError):
                return until(lambda: not self.screen.window(_FILE_DIALOG), "the dialog to close", 10)

        self.touch(label)
        dialog = until(lambda: self.screen.window(_FILE_DIALOG), "the file dialog")
        meanwhile()
        until(picked, "the choice of a file")
        self._focus()

    def _labels(self):
        return [part["label"] for part in self.shown()]

    def _start(self):
        self.browser = self._engine(self.screen)
        self._focus()

    def _focus(self):
        self.screen.focus(until(lambda: self.screen.window(self._engine.TITLE), "the browser's window"))
