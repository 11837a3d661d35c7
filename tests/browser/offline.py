"""A static web host for the offline app, and a browser whose profile outlasts a restart."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.harness import CHROMIUM_FLAGS, PHONE, Phone, chromium_options, remember_pad

START_MS = 120_000
PLAIN_PAGE = "assets/fonts/LICENSE-Roboto.txt"
"""A page of the site that runs nothing."""
HAS_SNAPSHOT = "caches.match('memory').then(Boolean)"
KEEPS_GAMES = "if (window.StorageManager) StorageManager.prototype.persist = async () => true"
_PLANT = """async (files) => {
  const opening = indexedDB.open("/tusen-scorer", 21);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("FILE_DATA").createIndex("timestamp", "timestamp");
  await new Promise((done) => (opening.onsuccess = done));
  const writing = opening.result.transaction("FILE_DATA", "readwrite");
  for (const [path, text] of files) {
    const contents = new TextEncoder().encode(text);
    const entry = text === null ? { mode: 0o40777 } : { mode: 0o100666, contents };
    writing.objectStore("FILE_DATA").put({ timestamp: new Date(), ...entry }, `/tusen-scorer/${path}`);
  }
  await new Promise((done) => (writing.oncomplete = done));
  opening.result.close();
}"""


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.asked.append(self.path)
        super().do_GET()


class StaticHost:
    """Serves a folder on loopback, as any web host would. `asked` has the path of every request."""

    def __init__(self, folder):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=folder))
        self.asked = self._server.asked = []
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class OfflinePhone(Phone):
    @property
    def cover(self):
        return self.page.locator("#cover")

    def ready(self):
        expect(self.cover).to_be_hidden(timeout=START_MS)
        return super().ready()

    def until(self, expression):
        """Wait until an expression, which may give a promise, is true in the page."""
        self.page.evaluate(f"""async () => {{
          for (const end = Date.now() + {START_MS}; !(await ({expression})); ) {{
            if (Date.now() > end) throw new Error("It never came true");
            await new Promise((again) => setTimeout(again, 100));
          }}
        }}""")

    def python(self, source):
        """What the last expression of this source gives in the app's own Python."""
        return self.page.workers[0].evaluate("(source) => pyodide.runPython(source)", source)


class Device:
    """One Chromium with a profile on disk. It notes every address that it asks for.

    With `keeps` it promises to keep the games, as a browser does for an installed app.
    """

    def __init__(self, playwright, profile, pad="cards", keeps=True, **context):
        viewport = dict(zip(("width", "height"), PHONE, strict=True))
        options = {"viewport": viewport, "locale": "en-GB", **chromium_options(), **context}
        self._launch = partial(playwright.chromium.launch_persistent_context, profile, **options)
        self._pad, self._keeps = pad, keeps
        self.asked = []
        self.context = None
        self.restart()

    def restart(self, **changes):
        if self.context:
            self.context.close()
        self.context = self._launch(**changes)
        if self._pad:
            remember_pad(self.context, self._pad)
        if self._keeps:
            self.context.add_init_script(KEEPS_GAMES)
        self.context.on("request", lambda request: self.asked.append(request.url))

    def restart_with_no_network(self):
        """Not even loopback can be reached, by a page, a worker or a socket."""
        self.restart(args=[*CHROMIUM_FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND"])

    def tab(self):
        return OfflinePhone(self.context.new_page())

    def plant(self, url, data_dir):
        """Give the app at this address a copy of a data folder, before its first start."""
        files = [
            (path.relative_to(data_dir).as_posix(), path.read_text("utf-8") if path.is_file() else None)
            for path in sorted(data_dir.rglob("*"))
        ]
        with self.context.new_page() as page:
            page.goto(f"{url.rstrip('/')}/{PLAIN_PAGE}")
            page.evaluate(_PLANT, files)
