"""The app, served from this computer."""

from pathlib import Path

import flet as ft
import uvicorn

from tusen_scorer.app.club import Visit
from tusen_scorer.assets_folder import assets_folder
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.host import Host
from tusen_scorer.ui.start import open_session

from .data_folder import open_club


def serve(data_dir: Path | None, port: int | None, open_browser: bool, lan: bool, t: Translator) -> None:
    club = open_club(data_dir)

    async def main(page: ft.Page) -> None:
        await open_session(page, Visit(club), Host())

    app = ft.run(
        main,
        export_asgi_app=True,
        no_cdn=True,
        web_renderer=ft.WebRenderer.CANVAS_KIT,
        assets_dir=str(assets_folder()),
    )
    uvicorn.run(app, host="127.0.0.1", port=port or 8550, log_level="warning")
