"""`tusen export` and `tusen link`: a backup, all results, or one game as a file or a link."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tusen_scorer.formats.link import site_address, write_link
from tusen_scorer.formats.reading import read_file
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.text.translator import Translator, later

from .files import read_bytes, write_whole
from .history import warn_of_troubles
from .options import DataDir, Group, Language, setup
from .terminal import progress_bar, say

if TYPE_CHECKING:
    from tusen_scorer.app.access import ArchiveAccess

_DELIMITERS = {",": ",", ";": ";", "tab": "\t", "\t": "\t"}


def export(
    context: typer.Context,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help=later("Ends in .json, .csv or .xlsx, or for a game .html."))
    ],
    game: Annotated[
        str | None, typer.Option("--game", metavar="ID", help=later("A game's id, from tusen history."))
    ] = None,
    lang: Language = None,
    data_dir: DataDir = None,
    group: Group = None,
    delimiter: Annotated[
        str, typer.Option("--delimiter", metavar=",|;|tab", help=later("What parts the cells of a CSV."))
    ] = ",",
) -> None:
    import asyncio

    from tusen_scorer.app.exporting import SHEET_FORMATS, export_game

    chosen = setup(context, data_dir, lang, group)
    t, access = chosen.t, chosen.access()
    if access.archive.owns(file):
        raise Refusal("archive_file").at(file=str(file))
    extension = file.suffix.lower().removeprefix(".")
    if (between := _DELIMITERS.get(delimiter)) is None:
        raise Refusal(
            "not_a_delimiter", value=delimiter, allowed=[t.quoted(each) for each in (",", ";", "tab")]
        )
    if game is not None:
        write_whole(
            file, export_game(access, game, {"htm": "html"}.get(extension, extension), t, between).content
        )
        say(t("The game is written to {file}.", file=file))
    elif extension in SHEET_FORMATS:
        asyncio.run(_write_results(t, access, file, extension, between))
    elif extension == "json":
        asyncio.run(_back_up(t, access, file))
    else:
        raise Refusal("backup_format").at(file=str(file))


async def _write_results(
    t: Translator, access: "ArchiveAccess", file: Path, format: str, delimiter: str
) -> None:
    from tusen_scorer.app.exporting import export_results
    from tusen_scorer.app.games import summaries

    write_whole(file, (await export_results(access, format, t, delimiter=delimiter)).content)
    games = sum(bool(each.winners) for each in summaries(access))
    say(t.plural("{n} result is written to {file}.", "{n} results are written to {file}.", games, file=file))
    warn_of_troubles(t, access)


async def _back_up(t: Translator, access: "ArchiveAccess", file: Path) -> None:
    from tusen_scorer.app.exporting import export_backup_gently
    from tusen_scorer.app.games import summaries
    from tusen_scorer.app.settings import note_backup

    async with progress_bar(t("Backing up…")) as progress:
        write_whole(file, (await export_backup_gently(access, progress)).content)
    games = len(summaries(access))
    say(t.plural("{n} game is backed up to {file}.", "{n} games are backed up to {file}.", games, file=file))
    warn_of_troubles(t, access)
    # A data folder that cannot be written to is the very time for a backup.
    with suppress(Refusal):
        if games:
            await note_backup(access)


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
    group: Group = None,
) -> None:
    """Print the link. GAME is a file if there is one of that name, and `-` is standard input."""
    chosen = setup(context, data_dir, lang, group)
    address = "" if site is None else site_address(site)
    if game == "-" or os.path.isfile(game):  # noqa: PTH113 - Path.is_file raises for a name that is too long.
        with refusals_at(file=game):
            found = read_file(game, read_bytes(game), language=chosen.language).game
    else:
        found = chosen.access().game(game)
    print(write_link(found, address))
