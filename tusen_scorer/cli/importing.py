"""`tusen import`: game files, sheets and backups into the archive."""

from functools import partial
from typing import Annotated

import typer

from tusen_scorer.records.import_plan import ImportPlan, Outcome, PlannedFile
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.imports import (
    encoding_text,
    flag_lines,
    outcome_text,
    plan_lines,
    slip_lines,
    totals_text,
)
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import Translator, later

from .files import read_bytes
from .options import Assignments, DataDir, Encoding, Language, Preset, chosen_rules, setup
from .terminal import progress_bar, say, warn


def import_files(
    context: typer.Context,
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help=later("Game files, CSV, xlsx or backups."))
    ],
    preset: Preset = None,
    assignments: Assignments = None,
    encoding: Encoding = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=later("Say what would be added, and store nothing."))
    ] = False,
    lang: Language = None,
    data_dir: DataDir = None,
) -> None:
    import asyncio

    from tusen_scorer.app.importing import carry_out, plan_import

    chosen, rules = setup(context, data_dir, lang), chosen_rules(preset, assignments)
    t, visit = chosen.t, chosen.visit()
    contents = [(name, read_bytes(name)) for name in files]
    check = partial(plan_import, visit, language=t.language, encoding=encoding, rules=rules)

    async def warn_of_faults_after(name: str) -> None:
        for file in contents[files.index(name) + 1 :] if name in files else ():
            try:
                await check([file])
            except Refusal as refusal:
                warn(refusal_text(t, refusal))

    async def run() -> ImportPlan:
        try:
            async with progress_bar(t("Checking…")) as progress:
                plan = await check(contents, progress=progress)
        except Refusal as refusal:
            warn(refusal_text(t, refusal))
            if len(files) > 1:
                await warn_of_faults_after(str(refusal.place.get("file")))
                warn(t("Nothing was stored."))
            raise typer.Exit(1) from None
        if dry_run or plan.adds_nothing:
            return plan
        async with progress_bar(t("Importing…")) as progress:
            return await carry_out(visit, plan, progress)

    done = asyncio.run(run())
    for file in done.files:
        _tell_of(t, file)
        if file.is_backup and (preset or assignments):
            warn(f"{file.name}: {t('The games in a backup keep their own rules.')}")
    say(*plan_lines(t, done))
    if dry_run:
        say(t("Nothing was stored."))


def _tell_of(t: Translator, file: PlannedFile) -> None:
    """Of a backup's many games, only those that meet another version are named."""
    for game in file.games:
        if not file.is_backup or game.outcome in (Outcome.EXTENDED, Outcome.BOTH_KEPT):
            totals = totals_text(game.names, game.totals)
            say(f"{file.name}: {outcome_text(t, game.outcome)}: {totals} ({game.id})")
        if not file.is_backup:
            notes = [encoding_text(t, file.guessed_encoding, game.names)] if file.guessed_encoding else []
            notes += flag_lines(t, game) + (slip_lines(t, game.slip, game.names) if game.slip else [])
            warn(*(f"{file.name}: {note}" for note in notes))
