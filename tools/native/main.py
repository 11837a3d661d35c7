"""The entry point of the Android and iOS apps. The archive is in the app's own data folder."""

import asyncio

import flet as ft

from tusen_scorer.app.access import ArchiveAccess, SharedArchive
from tusen_scorer.group.groups import Groups
from tusen_scorer.hosts.data_folder import open_shared_archive
from tusen_scorer.hosts.group_network import ComputerNetwork
from tusen_scorer.ui.shell.host import Host
from tusen_scorer.ui.start import open_session

_shared: SharedArchive | None = None
_groups: Groups | None = None
_opening = asyncio.Lock()


async def opened_archive(page: ft.Page) -> SharedArchive:
    """Open the archive once. If an older version wrote it, a bar shows how far its upgrade has come."""
    global _shared
    loop, bar = asyncio.get_running_loop(), ft.ProgressBar(value=0, width=240)
    waiting = ft.Container(bar, alignment=ft.Alignment.CENTER, expand=True)

    def show(done: int, total: int) -> None:
        if not done:
            page.add(waiting)
        if (share := round(done / total, 2)) != bar.value:
            bar.value = share
            page.update()

    def report(done: int, total: int) -> None:
        loop.call_soon_threadsafe(show, done, total)

    async with _opening:
        _shared = _shared or await asyncio.to_thread(open_shared_archive, None, report)
    if waiting in page.controls:
        page.remove(waiting)
    return _shared


async def main(page: ft.Page) -> None:
    global _groups
    shared = await opened_archive(page)
    _groups = _groups or Groups(shared, ComputerNetwork(), has_neighbours=False)
    _groups.keep_in_step()
    await open_session(page, ArchiveAccess(shared), Host(groups=_groups))


if __name__ == "__main__":
    ft.run(main)
