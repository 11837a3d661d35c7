"""`tusen tidy`: clearing away deleted games, players with no games, and notices of damage."""

from typing import TYPE_CHECKING, Annotated

import typer

from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import Translator, later

from .history import say_games, warn_of_troubles
from .options import DataDir, Group, Language, Setup, setup
from .terminal import say, say_heading, warn

if TYPE_CHECKING:
    from tusen_scorer.app.access import ArchiveAccess


def tidy(
    context: typer.Context,
    game: Annotated[
        str | None, typer.Option("--game", metavar="ID", help=later("Remove this deleted game for good."))
    ] = None,
    player: Annotated[
        str | None,
        typer.Option("--player", metavar="NAME", help=later("Remove this player, who has no games.")),
    ] = None,
    dismiss: Annotated[
        bool, typer.Option("--dismiss", help=later("Stop telling of the damaged files. They are kept."))
    ] = False,
    lang: Language = None,
    data_dir: DataDir = None,
    group: Group = None,
) -> None:
    import asyncio

    from tusen_scorer.app import tidying

    chosen = setup(context, data_dir, lang, group)
    t, access = chosen.t, chosen.access()
    if game is not None:
        asyncio.run(tidying.remove_for_good(access, game))
        say(t("The game is removed for good."))
    if player is not None:
        if (found := access.archive.roster.named(player)) is None:
            raise Refusal("no_such_player")
        asyncio.run(tidying.remove_player(access, found.id))
        say(t("{name} is no longer offered.", name=found.name))
    if dismiss:
        asyncio.run(tidying.dismiss_damage(access))
    if game is None and player is None and not dismiss:
        _list(t, access)
    warn_of_troubles(t, access)


def warn_of_damage(chosen: Setup) -> None:
    """Name the files that lie in `damaged/`. Every command ends with this."""
    from tusen_scorer.archive.damage import set_aside_files
    from tusen_scorer.hosts.data_path import data_folder

    if files := set_aside_files(data_folder(chosen.data_dir)):
        warn(*(refusal_text(chosen.t, notice) for notice in files))
        warn(chosen.t("To stop this notice, run: tusen tidy --dismiss"))


def _list(t: Translator, access: "ArchiveAccess") -> None:
    from tusen_scorer.app.games import deleted_games
    from tusen_scorer.app.tidying import players_without_games

    if deleted := deleted_games(access):
        say_heading(t("Deleted"))
        say_games(t, deleted)
    if idle := players_without_games(access):
        say_heading(t("Players with no games"))
        say(*(player.name for player in idle))
    if not (deleted or idle):
        say(t("There is no deleted game, and no player without games."))
