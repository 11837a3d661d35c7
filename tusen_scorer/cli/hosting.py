"""The commands that run the app, or build it for a phone."""

from pathlib import Path
from typing import Annotated

import typer

from tusen_scorer.text.translator import later

from .options import DataDir, Language, setup

Port = Annotated[
    int | None, typer.Option("--port", metavar="N", min=0, max=65535, help=later("The port to listen on."))
]
NoOpen = Annotated[bool, typer.Option("--no-open", help=later("Do not open the browser."))]
Lan = Annotated[bool, typer.Option("--lan", help=later("Let phones on this network join by QR code."))]


def serve(
    context: typer.Context,
    port: Port = None,
    no_open: NoOpen = False,
    lan: Lan = False,
    lang: Language = None,
    data_dir: DataDir = None,
) -> None:
    from tusen_scorer.hosts.server import serve as server

    chosen = setup(context, data_dir, lang)
    server.serve(chosen.data_dir, port, not no_open, lan, chosen.t)


def desktop(context: typer.Context, lang: Language = None, data_dir: DataDir = None) -> None:
    from tusen_scorer.hosts.desktop import open_window

    chosen = setup(context, data_dir, lang)
    open_window(chosen.data_dir, chosen.t)


def demo(
    context: typer.Context,
    port: Port = None,
    no_open: NoOpen = False,
    lang: Language = None,
    data_dir: DataDir = None,
) -> None:
    from tusen_scorer.hosts.demo import run_demo

    run_demo(port, not no_open, setup(context, data_dir, lang).t)


def build_web(
    context: typer.Context,
    target: Annotated[Path, typer.Argument(metavar="DIR", help=later("The folder to write the site to."))],
    lang: Language = None,
    data_dir: DataDir = None,
) -> None:
    from tusen_scorer.hosts.offline.site import build_site

    build_site(target, setup(context, data_dir, lang).t)
