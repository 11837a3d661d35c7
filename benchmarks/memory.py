"""The served app's resident memory with many games stored, as Linux reports it."""

import asyncio
import time

from tests.browser.files import choose
from tests.hosts.client import open_socket
from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.app.backups import make_backup
from tusen_scorer.hosts.data_folder import open_shared_archive

from .archives import MANY
from .figures import Figure
from .pages import phones, served_app
from .typist import Typist

_LIMIT_MB = 250
_NO_GROWTH = 1.02
"""The allocator alone moves the figure by a megabyte or two."""
_DEALS, _DEALS_A_GAME, _WARM_UP_GAMES = 1000, 50, 2
_RECONNECTIONS = 100
_RESTORE_MS = 900_000


def memory(archives):
    lengths = [0] * (_WARM_UP_GAMES + _DEALS // _DEALS_A_GAME)
    with archives.with_running(MANY, *lengths) as (path, ids), served_app(path) as server:
        with open_socket(server.url) as socket:
            # With only one address in its history, the app would take the next for the browser's Back.
            typist = Typist(socket, "/nowhere")
            typist.draw()
            typist.wait_for("push_route")
            typist.go("/stats", "Standings")
            typist.go("/", "Running")
            yield _under_limit("memory with the list and statistics opened", server.megabytes())
            _play(typist, ids[:_WARM_UP_GAMES])
            before = server.megabytes()
            _play(typist, ids[_WARM_UP_GAMES:])
            yield _growth(f"{_DEALS:,} deals", server, before)
            typist.go(route := f"/game/{ids[-1]}", "Who plays?")
        before = server.megabytes()
        for _ in range(_RECONNECTIONS):
            _reconnect(server, route, typist.session_id)
        yield _growth(f"{_RECONNECTIONS} reconnections", server, before)
        yield _under_limit("memory at its highest in all that", server.megabytes("VmHWM"))


def restore(archives):
    """A whole backup, chosen in the browser and imported into an empty archive, and then chosen again."""
    backup = asyncio.run(make_backup(ArchiveAccess(open_shared_archive(archives.of(MANY)))))
    with archives.scratch() as path, served_app(path) as server, phones() as open_phone:
        (file := path.with_name(backup.name)).write_bytes(backup.content)
        phone = open_phone(f"{server.url}/import")
        phone.page.set_default_timeout(_RESTORE_MS)
        choose(phone, file)
        phone.tap("Import")
        phone.button("Standings").wait_for()
        yield _under_limit("memory at its highest in a restore", server.megabytes("VmHWM"))
        yield _under_limit("memory after the restore", server.megabytes())
        choose(phone.open(f"{server.url}/import"), file)
        phone.button("Cancel").wait_for()
        yield _under_limit("memory at its highest in checking it again", server.megabytes("VmHWM"))


def _play(typist, ids):
    for game_id in ids:
        typist.go(f"/game/{game_id}", "Who plays?")
        for number in range(1, _DEALS_A_GAME + 1):
            typist.deal(number)
        typist.go("/", "Running")


def _reconnect(server, route, session_id):
    """As a phone that wakes, and uses the pad."""
    time.sleep(0.05)  # Flet hands a session over only once it has seen the last socket close.
    with open_socket(server.url) as socket:
        typist = Typist(socket, route, session_id)
        assert typist.session_id == session_id
        typist.type("1", "plays for")
        typist.type(["Backspace"], "Who plays?")


def _under_limit(what, megabytes):
    return Figure(what, megabytes, _LIMIT_MB, "the limit", 1, "MB")


def _growth(over, server, before):
    return Figure(f"memory after {over}", server.megabytes(), before, "before them", _NO_GROWTH, "MB")
