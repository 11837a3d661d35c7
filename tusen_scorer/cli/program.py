"""The commands put together, and what becomes of an error."""

import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from tusen_scorer import __version__
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import Translator, later

from . import exporting, groups, history, hosting, importing, score, stats, tidying
from .options import DataDir, Language, Setup, setup
from .terminal import prepare_streams, warn

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command, summary in (
    ("serve", hosting.serve, later("Run the app on this computer, and open it in the browser.")),
    ("desktop", hosting.desktop, later("Run the app in a window of its own.")),
    ("demo", hosting.demo, later("Try the app on example games. Nothing is kept.")),
    ("score", score.score, later("Score a game file or a sheet. Nothing is stored.")),
    ("import", importing.import_files, later("Add game files, sheets and backups to the archive.")),
    ("export", exporting.export, later("Write a backup, or one game. The extension picks the format.")),
    ("link", exporting.link, later("Print a link that holds one whole game.")),
    ("history", history.history, later("List the games, newest first.")),
    ("stats", stats.stats, later("Show the standings and each player's figures.")),
    ("tidy", tidying.tidy, later("List or remove deleted games and players with no games.")),
    ("sync", groups.sync, later("Send and fetch the changes of every group, once.")),
    ("build-web", hosting.build_web, later("Write the offline phone app as a static site.")),
):
    app.command(name, help=summary)(command)

group_commands = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
for name, group_command, summary in (
    ("create", groups.create, later("Make an empty group, and print its invitation.")),
    ("join", groups.join, later("Join a group, and fetch its games.")),
    ("list", groups.list_groups, later("List the groups on this computer.")),
    ("invite", groups.invite, later("Print a group's invitation.")),
    ("leave", groups.leave, later("Leave a group, and keep its games on this computer.")),
):
    group_commands.command(name, help=summary)(group_command)
app.add_typer(group_commands, name="group", help=later("Share games with other phones and computers."))


@app.callback(
    invoke_without_command=True,
    help=later("A score keeper for the card game Tusen (Thousand). With no command, it runs the app."),
)
def tusen(
    context: typer.Context,
    port: hosting.Port = None,
    no_open: hosting.NoOpen = False,
    lan: hosting.Lan = False,
    data_dir: DataDir = None,
    lang: Language = None,
    version: Annotated[bool, typer.Option("--version", help=later("Show the version."))] = False,
) -> None:
    chosen = setup(context, data_dir, lang)
    if version:
        print(f"Tusen Scorer {__version__}")
        raise typer.Exit
    context.call_on_close(lambda: tidying.warn_of_damage(chosen))
    if context.invoked_subcommand is None:
        hosting.serve(context, port, no_open, lan)
    elif port is not None or no_open or lan:
        raise Refusal("option_before_command")


def main(arguments: Sequence[str] | None = None) -> None:
    """Ends in `SystemExit`: 1 for a refusal, 2 for a mistake in the command itself."""
    prepare_streams()
    chosen, program = Setup(), typer.main.get_command(app)
    _translate_help(chosen.t, program)
    try:
        try:
            program.main(arguments, prog_name="tusen", obj=chosen)
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        warn(refusal_text(chosen.t, refusal))
        sys.exit(1)
    except OSError as error:
        # Python would try the unwritten output again on its way out, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            warn(refusal_text(chosen.t, Refusal("system_error", detail=str(error))))
        sys.exit(1)


def _translate_help(t: Translator, command: Any) -> None:
    for part in (command, *command.params):
        part.help = part.help and t(part.help)
    for subcommand in getattr(command, "commands", {}).values():
        _translate_help(t, subcommand)
