"""The first Python that runs in the browser's worker. `python.js` calls it.

A start module has an `async main(page)`. It may also have `preload()`, whose work is kept in the snapshot
of Python's memory, and `async prepare(browser)`, which runs at every start while Flutter is loading.
"""

import gc
import random
import sys
import zlib
from collections.abc import Callable
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any

import flet as ft

_GZIP = 16 + zlib.MAX_WBITS

# Flet's connection finds its way to the page here. A module of Python's own can be part of a snapshot.
_flet_js: Any = sys.modules.setdefault("flet_js", ModuleType("flet_js"))


def preload(module_name: str) -> None:
    """Load all that later starts can share. Nothing here may draw a random number or read the clock."""
    for name in ("encodings.ascii", "flet.app", "flet.messaging.pyodide_connection"):
        import_module(name)
    if preload_module := getattr(import_module(module_name), "preload", None):
        preload_module()
    gc.collect()
    gc.freeze()


def unpack_at_first_import(bundles: Any, unpack: Callable[[Any], None]) -> None:
    """Put off unpacking the source until a module is wanted that the snapshot lacks. Most games need none."""

    def find_spec(name: str, *where: object) -> None:
        if name == "js":  # The browser's own names, which come from no file.
            return
        sys.meta_path.remove(finder)
        unzipped = [zlib.decompress(bundle.to_bytes(), _GZIP) for bundle in bundles]
        unpack(sys.modules["pyodide.ffi"].to_js(unzipped))

    finder: Any = SimpleNamespace(find_spec=find_spec)
    sys.meta_path.insert(0, finder)


async def start(module_name: str, browser: Any) -> Callable[[Any], None]:
    """Start the app, and return the function that takes the page's packets."""
    random.seed()  # A snapshot holds the generator as it was.
    module = import_module(module_name)
    if hasattr(module, "prepare"):
        await module.prepare(browser)

    async def main(page: ft.Page) -> None:
        try:
            await module.main(page)
        finally:
            browser.shown()
            # `python.js` turned the collector off, as nearly all that is made until now is made to last.
            gc.freeze()
            gc.enable()

    ft.run(main)
    _flet_js.documentUrl = browser.site
    await _flet_js.start_connection(browser.send)
    receive: Callable[[Any], None] = _flet_js.send
    return receive
