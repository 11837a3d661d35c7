"""The entry point of the Android and iOS apps. The archive is in the app's own data folder."""

import flet as ft

from tusen_scorer.app.access import ArchiveAccess
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.ui.shell.host import Host
from tusen_scorer.ui.start import open_session

shared = open_shared_archive()


async def main(page: ft.Page) -> None:
    await open_session(page, ArchiveAccess(shared), Host())


if __name__ == "__main__":
    ft.run(main)
