"""`tusen link`: one game as a link."""

import os
from typing import Annotated

import typer

from tusen_scorer.formats.link import site_address, write_link
from tusen_scorer.formats.reading import read_file
from tusen_scorer.scoring.refusal import refusals_at
from tusen_scorer.text.translator import later

from .files import read_bytes
from .options import DataDir, Language, setup


def link(
    context: typer.Context,
    game: Annotated[
        str, typer.Argument(metavar="GAME", help=later("A game's id, from tusen history, or a game file."))
    ],
    site: Annotated[
        str | None, typer.Option("--site", metavar="URL", help=later("The address of the offline app."))
    ] = None,
    lang: Language = None,
    data_dir: DataDir = None,
) -> None:
    """Print the link. GAME is a file if there is one of that name, and `-` is standard input."""
    chosen = setup(context, data_dir, lang)
    address = "" if site is None else site_address(site)
    if game == "-" or os.path.isfile(game):  # noqa: PTH113 - Path.is_file raises for a name that is too long.
        with refusals_at(file=game):
            found = read_file(game, read_bytes(game), language=chosen.language).game
    else:
        found = chosen.access().game(game)
    print(write_link(found, address))
