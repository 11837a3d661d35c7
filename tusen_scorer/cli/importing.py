"""`tusen import`: game files, sheets, links and backups into the archive."""

import os
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum, auto
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from tusen_scorer.formats.link import find_link
from tusen_scorer.game.import_plan import Decisions, ImportPlan, Outcome
from tusen_scorer.game.sheet_layout import NO_CHOICES, Choices
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.sheets import question_lines
from tusen_scorer.text.translator import Translator, later

from .files import read_bytes
from .history import warn_of_troubles
from .import_report import report, warn_of_near_copies
from .options import (
    Assignments,
    DataDir,
    Group,
    Language,
    Preset,
    chosen_rules,
    setup,
)
from .sheet_options import with_sheet_options
from .terminal import progress_bar, say, warn

if TYPE_CHECKING:
    from tusen_scorer.app.access import ArchiveAccess


class Similar(StrEnum):
    """What a sheet is that nearly equals a stored game."""

    CORRECT = auto()
    NEW = auto()


@with_sheet_options
def import_files(
    context: typer.Context,
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help=later("Game files, CSV, xlsx, backups or links."))
    ],
    preset: Preset = None,
    assignments: Assignments = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=later("Say what would be added, and store nothing."))
    ] = False,
    lang: Language = None,
    data_dir: DataDir = None,
    group: Group = None,
    similar: Annotated[
        Similar | None,
        typer.Option(help=later("Whether a sheet that nearly equals a stored game corrects it, or is new.")),
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "--player", metavar="NAME=PLAYER", help=later("Say who an unknown name is. It can be repeated.")
        ),
    ] = None,
    restore: Annotated[
        bool, typer.Option("--restore", help=later("Bring back the deleted games that the files hold."))
    ] = False,
    choices: Choices = NO_CHOICES,
) -> None:
    import asyncio

    from tusen_scorer.app.importing.plan import carry_out, plan_import
    from tusen_scorer.archive.documents import only_looking

    chosen, rules = setup(context, data_dir, lang, group), chosen_rules(preset, assignments)
    t, access = chosen.t, chosen.access()
    contents = [_named_content(t, number, each) for number, each in enumerate(files, start=1)]
    names = [name for name, _ in contents]
    given = Decisions(dict.fromkeys(names, choices), _who_is_who(access, players))
    check = partial(plan_import, access, language=t.language, rules=rules, decisions=given)

    async def checked(decisions: Decisions) -> ImportPlan:
        try:
            async with progress_bar(t("Checking…")) as progress:
                return await check(contents, progress=progress, decisions=decisions)
        except Refusal as refusal:
            warn(refusal_text(t, refusal))
            name = refusal.place.get("file")
            for file in contents[names.index(name) + 1 :] if name in names else ():
                try:
                    await check([file])
                except Refusal as another:
                    warn(refusal_text(t, another))
            if len(files) > 1:
                warn(t("Nothing was stored."))
            raise typer.Exit(1) from None

    async def run() -> ImportPlan:
        plan = await checked(given)
        for name, question in plan.unclear_sheets.items():
            warn(*question_lines(t, question, name))
        if plan.unclear_sheets:
            warn(t("Nothing was stored."))
            raise typer.Exit(1)
        _check_who_is_who(plan)
        if plan.open_near_copies and similar is None:
            warn_of_near_copies(t, plan)
            raise typer.Exit(1)
        if (decisions := _decided(plan, similar, restore)) != given:
            plan = await checked(decisions)
        if dry_run or (plan.adds_nothing and not plan.remembers):
            return plan
        async with progress_bar(t("Importing…")) as progress:
            return await carry_out(access, plan, progress)

    report(t, asyncio.run(run()), other_rules=bool(preset or assignments))
    with only_looking():
        warn_of_troubles(t, access)
    if dry_run:
        say(t("Nothing was stored."))


def _named_content(t: Translator, number: int, argument: str) -> tuple[str, bytes]:
    """A file's name and content. An argument that is a link, and no file, is its own content."""
    if (link := find_link(argument)) and not os.path.exists(argument):  # noqa: PTH110
        return t("Link {number}", number=number), link.encode()
    return argument, read_bytes(argument)


def _who_is_who(access: "ArchiveAccess", assignments: Sequence[str] | None) -> dict[str, str]:
    """The player's id for each name that `--player` gives."""
    answers = {}
    for assignment in assignments or ():
        name, equals, known = (part.strip() for part in assignment.partition("="))
        if not (name and equals and known):
            raise Refusal("not_name_and_player", value=assignment)
        if (player := access.archive.roster.named(known)) is None:
            raise Refusal("nobody_so_named", value=known)
        if access.archive.roster.named(name) not in (None, player):
            raise Refusal("name_is_a_player", value=name)
        answers[name] = player.id
    return answers


def _check_who_is_who(plan: ImportPlan) -> None:
    """Refuse a `--player` that would do nothing, or that cannot be true."""
    in_files = {name_key(name) for file in plan.files for name in file.names}
    possible = {each.name: [player.id for player in each.candidates] for each in plan.strangers}
    for name, player_id in plan.source.decisions.players.items():
        if name_key(name) not in in_files:
            raise Refusal("name_in_no_file", value=name)
        if player_id not in possible.get(name, ()):
            raise Refusal("cannot_be_that_player", value=name)


def _decided(plan: ImportPlan, similar: Similar | None, restore: bool) -> Decisions:
    """The plan's decisions, with the flags' answer for each near copy and each deleted game."""
    corrections = {
        game.place: game.near_copy.id if similar is Similar.CORRECT else ""
        for game in plan.games
        if game.near_copy
    }
    restored = frozenset(game.place for game in plan.games if restore and game.outcome is Outcome.DELETED)
    return replace(plan.source.decisions, corrections=corrections, restored=restored)
