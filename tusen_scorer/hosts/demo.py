"""The app on a throw-away archive of example games."""

import asyncio
import signal
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.hosts.server.serve import serve
from tusen_scorer.text.translator import Translator

from .data_folder import open_shared_archive
from .example_games import example_seasons, store_games


def run_demo(port: int | None, open_browser: bool, t: Translator) -> None:
    """The real archive is never opened, and the examples are removed when the server stops."""
    for name in ("SIGTERM", "SIGHUP"):  # These would end the process before it has cleaned up.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with TemporaryDirectory(prefix="tusen-demo-") as path:
        folder = Path(path)
        asyncio.run(
            store_games(ArchiveAccess(open_shared_archive(folder)), example_seasons(t, datetime.now()))
        )
        print(t("These are example games. Nothing that you do here is kept."), flush=True)
        serve(folder, port, open_browser, False, t, keyless=True)
