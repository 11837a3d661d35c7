"""The app, served from this computer."""

import gc
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from socket import socket

import segno
import uvicorn

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.app.games import running_game
from tusen_scorer.group.groups import Groups
from tusen_scorer.hosts.data_folder import open_shared_archive, upgrade_line
from tusen_scorer.hosts.group_network import ComputerNetwork
from tusen_scorer.text.translator import Translator

from .admission import NEXT_GAME, Admission, KeyedAdmission, OpenAdmission
from .connection import LARGEST_MESSAGE
from .network import LOOPBACK, USUAL_PORT, lan_address, listen
from .web_app import WebApp


class _Server(uvicorn.Server):
    """Keeps the groups in step for as long as it runs, whether or not a page is open."""

    def __init__(self, config: uvicorn.Config, groups: Groups) -> None:
        super().__init__(config)
        self._groups = groups

    async def startup(self, sockets: list[socket] | None = None) -> None:
        await super().startup(sockets)
        self._groups.keep_in_step()

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        await super().shutdown(sockets)
        await self._groups.close()


def serve(
    data_dir: Path | None,
    port: int | None,
    open_browser: bool,
    lan: bool,
    t: Translator,
    keyless: bool = False,
) -> None:
    """Run until Ctrl-C, for those who have a key. Only this computer can connect, unless `lan` is set.

    The key keeps out the computer's other users. The demo is `keyless`.
    """
    shared = open_shared_archive(data_dir, upgrade_line(t))
    addresses = [LOOPBACK, lan_address()] if lan else [LOOPBACK]
    sockets = listen(addresses, port)
    taken = sockets[0].getsockname()[1]
    if port is None and taken != USUAL_PORT:
        print(t("Port {usual} is in use, so Tusen took port {port}.", usual=USUAL_PORT, port=taken))
    groups = Groups(shared, ComputerNetwork())
    admission: Admission = OpenAdmission(shared, groups)
    origin, base = f"http://{LOOPBACK}:{taken}", ""
    if not keyless:
        keyed = (
            _open_to_network(shared, f"http://{addresses[-1]}:{taken}", t) if lan else KeyedAdmission(shared)
        )
        keyed.groups = groups
        admission, base = keyed, keyed.base(None)
    app = WebApp(admission)
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="wsproto",
        ws_max_size=LARGEST_MESSAGE,
        # A phone cannot answer a ping while it is downloading a large backup.
        ws_ping_timeout=180,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )
    # The libraries are loaded for good, and a collection that went through them would hold a tap up.
    gc.freeze()
    with suppress(KeyboardInterrupt):
        print(t("Tusen is running at {url}", url=origin + base))
        print(t("Press Ctrl-C to stop."), flush=True)
        if open_browser:
            # Other users can read a browser's command line, so the key is not put there.
            url = origin + (base and app.one_time_path(base))
            # A browser that runs in the terminal would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        _Server(config, groups).run(sockets)


def _open_to_network(shared: SharedArchive, origin: str, t: Translator) -> KeyedAdmission:
    def print_scorers_link() -> None:
        _print_link(t("To keep score on a phone:"), admission.link(None).url)

    admission = KeyedAdmission(shared, origin, print_scorers_link)
    print_scorers_link()
    if game := running_game(ArchiveAccess(shared)):
        _print_link(t("To watch the running game:"), admission.link(game.id).url)
    else:
        _print_link(t("To watch the next game, once it starts:"), admission.link(NEXT_GAME).url)
    print(t("The connection is not encrypted. Use it only on a home network that you trust."))
    return admission


def _print_link(title: str, url: str) -> None:
    print(title, url, sep="\n")
    code = segno.make_qr(url)
    try:
        "▀▄█".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        code.terminal(sys.stdout, border=2)
    else:
        code.terminal(sys.stdout, border=2, compact=True)
    print(flush=True)
