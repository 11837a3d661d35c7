"""`tusen import`: game files, sheets, links and backups into the archive."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from tusen_scorer.formats.link import find_link
from tusen_scorer.game.import_plan import (
    Answer,
    Basis,
    Decisions,
    ImportPlan,
    Outcome,
    PlannedFile,
    PlannedGame,
)
from tusen_scorer.game.sheet_layout import NO_CHOICES, Choices
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.imports import (
    brief_text,
    counted_lines,
    flag_lines,
    game_warnings,
    outcome_text,
    plan_lines,
    slip_lines,
    title_and_date,
    totals_text,
    undated_text,
)
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.sheets import question_lines, reading_lines, sheet_warnings
from tusen_scorer.text.translator import Translator, later

from .files import read_bytes
from .history import warn_of_troubles
from .options import Assignments, DataDir, Group, Language, Preset, chosen_rules, setup
from .sheet_options import with_sheet_options
from .terminal import progress_bar, say, warn

if TYPE_CHECKING:
    from tusen_scorer.app.access import ArchiveAccess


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
        Answer | None,
        typer.Option(
            help=later("For a game that nearly equals a stored one: correct that, keep it, or add a new.")
        ),
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "--player", metavar="NAME=PLAYER", help=later("Say who an unknown name is. It can be repeated.")
        ),
    ] = None,
    new_players: Annotated[
        list[str] | None,
        typer.Option(
            "--new-player", metavar="NAME", help=later("Say that a name is a new player. It can be repeated.")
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
    contents = [_named_content(t, number, argument) for number, argument in enumerate(files, start=1)]
    names = [name for name, _ in contents]
    who = _who_is_who(access, players or ()) | dict.fromkeys(map(str.strip, new_players or ()), "")
    given = Decisions(dict.fromkeys(names, choices), who, similar=similar)
    check = partial(plan_import, access, rules=rules, decisions=given)

    async def checked(decisions: Decisions) -> ImportPlan:
        """The plan. If a file is refused, the later ones are checked too, so that each fault is named."""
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
        if restore and plan.count(Outcome.DELETED):
            deleted = frozenset(game.place for game in plan.games if game.outcome is Outcome.DELETED)
            plan = await checked(replace(given, restored=deleted))
        if not plan.unclear_sheets:
            _check_who_is_who(plan)
        if plan.needs_answers:
            _ask(t, plan)
            raise typer.Exit(1)
        if dry_run or (plan.adds_nothing and not plan.remembers):
            return plan
        async with progress_bar(t("Importing…")) as progress:
            return await carry_out(access, plan, progress)

    _report(t, asyncio.run(run()), other_rules=bool(preset or assignments))
    with only_looking():
        warn_of_troubles(t, access)
    if dry_run:
        say(t("Nothing was stored."))


def _named_content(t: Translator, number: int, argument: str) -> tuple[str, bytes]:
    """A file's name and content. An argument that is a link, and no file, is its own content."""
    if (link := find_link(argument)) and not os.path.exists(argument):  # noqa: PTH110
        return t("Link {number}", number=number), link.encode()
    return argument, read_bytes(argument)


def _who_is_who(access: "ArchiveAccess", assignments: Sequence[str]) -> dict[str, str]:
    """The player's name for each name that `--player` gives."""
    answers = {}
    for assignment in assignments:
        name, equals, known = (part.strip() for part in assignment.partition("="))
        if not (name and equals and known):
            raise Refusal("not_name_and_player", value=assignment)
        if access.archive.roster.named(known) is None and name_key(known) != name_key(name):
            raise Refusal("nobody_so_named", value=known)
        answers[name] = known
    return answers


def _check_who_is_who(plan: ImportPlan) -> None:
    """Refuse a flag that names nobody in the files, or that goes against a player's id."""
    for name, answer in plan.source.decisions.players.items():
        persons = [person for person in plan.people if name_key(person.player.name) == name_key(name)]
        if not persons:
            raise Refusal("name_in_no_file", value=name)
        by_id = all(person.basis is Basis.ID for person in persons)
        if answer and by_id and name_key(persons[0].counted_as.name) != name_key(answer):
            raise Refusal("name_is_a_player", value=name)


def _ask(t: Translator, plan: ImportPlan) -> None:
    """Print every open question, with the flags that answer it."""
    for file, question in plan.unclear_sheets.items():
        warn(*question_lines(t, question, file))
    for person in plan.proposals:
        name, other = person.player.name, person.counted_as.name
        same, new = f"--player {shlex.quote(f'{name}={other}')}", f"--new-player {shlex.quote(name)}"
        warn(f"{person.file}: {t('Is {name} the same person as {other}?', name=name, other=other)}")
        warn("  " + t("If so, give {same}. If not, give {new}.", same=same, new=new))
    for place, theirs, mine, _ in plan.open_doubts:
        warn(f"{place.file}: {t('Is this the same game?')}")
        warn(
            f"  {t('In the file')}: {brief_text(t, theirs)}",
            f"  {t('In the archive')}: {brief_text(t, mine)}",
        )
    if plan.open_doubts:
        warn(
            t(
                "Give --similar correct to correct the stored game, --similar keep to leave it as it is, "
                "or --similar new if it is another game."
            )
        )
    warn(t("Nothing was stored."))


def _report(t: Translator, plan: ImportPlan, other_rules: bool) -> None:
    """Print a plan, or what was done. `other_rules` is whether the command gave rules of its own."""
    for file in plan.files:
        if file.is_backup:
            _report_backup(t, file, other_rules)
        else:
            _report_file(t, file)
    say(*counted_lines(t, plan), *plan_lines(t, plan))
    if plan.count(Outcome.DELETED):
        warn(t("To bring a deleted game back, import again with --restore."))


def _report_backup(t: Translator, file: PlannedFile, other_rules: bool) -> None:
    """Of a backup's many games, only those that change a stored game or meet a deleted one are named."""
    for game in file.games:
        if game.outcome not in (Outcome.ADDED, Outcome.ALREADY_THERE):
            _say_outcome(t, game)
            warn(*(f"{file.name}: {line}" for line in game_warnings(t, game)))
    if other_rules:
        warn(f"{file.name}: {t('The games in a backup keep their own rules.')}")


def _report_file(t: Translator, file: PlannedFile) -> None:
    if file.sheet:
        say(*(f"{file.name}: {line}" for line in reading_lines(t, file.sheet)))
        warn(*(f"{file.name}: {line}" for line in sheet_warnings(t, file.sheet)))
    for game in file.games:
        _say_outcome(t, game)
        where = file.name
        if len(file.games) > 1:
            where += ", " + t("game {place}", place=game.place.number)
        slip = slip_lines(t, game.slip, game.names) if game.slip else []
        warn(*(f"{where}: {line}" for line in game_warnings(t, game) + flag_lines(t, game) + slip))
    if undated := sum(game.lacks_date for game in file.games):
        warn(f"{file.name}: {undated_text(t, undated)}")


def _say_outcome(t: Translator, game: PlannedGame) -> None:
    facts = f"{totals_text(game.names, game.totals)} ({game.id})", title_and_date(t, game.details)
    say(f"{game.place.file}: {outcome_text(t, game.outcome)}: {', '.join(filter(None, facts))}")
