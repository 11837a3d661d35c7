"""`tusen export` and `tusen link`: a backup, all results, or one game as a file or a link."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tusen_scorer.formats.link import site_address, write_link
from tusen_scorer.formats.reading import read_games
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
    force: Annotated[
        bool, typer.Option("--force", help=later("Replace the file, whatever it holds."))
    ] = False,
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
            "not_a_delimiter", value=delimiter, allowed=[t.quoted(mark) for mark in (",", ";", "tab")]
        )

    def save(content: bytes) -> None:
        if not force:
            _check_replaceable(access, file, content)
        write_whole(file, content)

    if game is not None:
        save(export_game(access, game, {"htm": "html"}.get(extension, extension), t, between).content)
        say(t("The game is written to {file}.", file=file))
    elif extension in SHEET_FORMATS:
        asyncio.run(_write_results(t, access, file, save, extension, between))
    elif extension == "json":
        asyncio.run(_back_up(t, access, file, save))
    else:
        raise Refusal("backup_format").at(file=str(file))


def _check_replaceable(access: "ArchiveAccess", file: Path, content: bytes) -> None:
    from tusen_scorer.app.earlier_exports import is_earlier_export

    if not os.path.isfile(file):  # noqa: PTH113 - Path.is_file raises for a name that is too long.
        return
    with suppress(Refusal):
        if (old := read_bytes(str(file))) in (b"", content) or is_earlier_export(access, file.name, old):
            return
    raise Refusal("would_replace").at(file=str(file))


async def _write_results(
    t: Translator,
    access: "ArchiveAccess",
    file: Path,
    save: Callable[[bytes], None],
    format: str,
    delimiter: str,
) -> None:
    from tusen_scorer.app.exporting import export_results
    from tusen_scorer.app.games import summaries

    save((await export_results(access, format, t, delimiter=delimiter)).content)
    games = sum(bool(summary.winners) for summary in summaries(access))
    say(t.plural("{n} result is written to {file}.", "{n} results are written to {file}.", games, file=file))
    warn_of_troubles(t, access)


async def _back_up(t: Translator, access: "ArchiveAccess", file: Path, save: Callable[[bytes], None]) -> None:
    from dataclasses import replace

    from tusen_scorer.app.archives import Archives
    from tusen_scorer.app.backups import make_backup, note_backup

    async with progress_bar(t("Backing up…")) as progress:
        backup = await make_backup(access, progress, only_this=bool(access.archive.group_id))
    save(backup.content)
    games = backup.games
    say(t.plural("{n} game is backed up to {file}.", "{n} games are backed up to {file}.", games, file=file))
    for group_id in backup.latest_files:
        warn_of_troubles(t, replace(access, shared=Archives.of(access).open(group_id)))
    # A data folder that cannot be written to is the very time for a backup.
    with suppress(Refusal):
        if games:
            await note_backup(access, backup)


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
            found = read_games(game, read_bytes(game)).only_game().game
    else:
        found = chosen.access().game(game)
    print(write_link(found, address))
