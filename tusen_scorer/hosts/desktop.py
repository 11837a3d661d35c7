"""The app in a window of its own."""

import logging
import os
import socket
import sys
from pathlib import Path

import flet as ft
import flet_desktop
from flet.utils import get_bool_env_var, is_linux_server

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.assets_folder import assets_folder
from tusen_scorer.group.groups import Groups
from tusen_scorer.hosts.server.serve import serve
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell.host import Host
from tusen_scorer.ui.start import open_session

from .data_folder import open_shared_archive, upgrade_line
from .flet_patches import own_window_program
from .flet_shortcuts import take_shortcuts
from .group_network import ComputerNetwork

_SIZE, _LEAST_SIZE = (1100, 760), (340, 600)
_DOWNLOAD_PATIENCE_SECONDS = 20


def open_window(data_dir: Path | None, t: Translator) -> None:
    """Run until the window is closed. Where there can be no window, say why and serve the browser."""
    if cause := _run_window(open_shared_archive(data_dir, upgrade_line(t)), t):
        print(cause, t("Tusen opens in the browser instead."), sep="\n", file=sys.stderr)
        serve(data_dir, None, True, False, t)


def _run_window(shared: SharedArchive, t: Translator) -> str | None:
    """Why there was no window, if there was none."""
    # In these cases Flet would start a server of its own, open to the whole network.
    if is_linux_server() or get_bool_env_var("FLET_FORCE_WEB_SERVER"):
        return t("There is no display to open a window on.")
    opened, groups = False, Groups(shared, ComputerNetwork())
    take_shortcuts()

    async def main(page: ft.Page) -> None:
        nonlocal opened
        opened = True
        page.window.width, page.window.height = _SIZE
        page.window.min_width, page.window.min_height = _LEAST_SIZE
        groups.keep_in_step()
        await open_session(page, ArchiveAccess(shared), Host(groups=groups))

    try:
        _fetch_window_program()
        with own_window_program() as signals:
            ft.run(main, assets_dir=str(assets_folder()))
    except Exception as error:
        logging.getLogger(__name__).debug("No window", exc_info=error)
        return t("The window program could not be fetched or started ({detail}).", detail=error)
    return None if opened or signals else t("The window program stopped before it had opened a window.")


def _fetch_window_program() -> None:
    """Flet downloads it on first use, and by itself would wait for ever on a dead network."""
    if not os.environ.get("FLET_VIEW_PATH"):
        usual = socket.getdefaulttimeout()
        socket.setdefaulttimeout(_DOWNLOAD_PATIENCE_SECONDS)
        try:
            flet_desktop.ensure_client_cached()
        finally:
            socket.setdefaulttimeout(usual)
