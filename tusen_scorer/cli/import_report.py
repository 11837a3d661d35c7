"""What `tusen import` prints: what became of each game, and on standard error whatever needs a look."""

import shlex

from tusen_scorer.game.import_plan import ImportPlan, Outcome, PlannedFile, PlannedGame
from tusen_scorer.text.imports import (
    flag_lines,
    game_warnings,
    near_copy_text,
    outcome_text,
    plan_lines,
    slip_lines,
    title_and_date,
    totals_text,
    undated_text,
)
from tusen_scorer.text.sheets import reading_lines, sheet_warnings
from tusen_scorer.text.translator import Translator

from .terminal import say, warn


def report(t: Translator, plan: ImportPlan, other_rules: bool) -> None:
    """Print a plan, or what was done. `other_rules` is whether the command gave rules of its own."""
    for file in plan.files:
        if file.is_backup:
            _report_backup(t, file, other_rules)
        else:
            _report_file(t, file)
    say(*plan_lines(t, plan))
    for name, _, likeliest in plan.open_names:
        if likeliest:
            words = t(
                "{name} is a new player. If it is {player}, import with {flag}, or merge them in the app.",
                name=name,
                player=likeliest.name,
                flag=f"--player {shlex.quote(f'{name}={likeliest.name}')}",
            )
            warn(words)
    if plan.count(Outcome.DELETED):
        warn(t("To bring a deleted game back, import again with --restore."))


def warn_of_near_copies(t: Translator, plan: ImportPlan) -> None:
    for game in plan.open_near_copies:
        if near := game.near_copy:
            warn(f"{game.place.file}: {_game_text(t, game)}", f"  {near_copy_text(t, game.names, near)}")
    warn(t("Give --similar correct to correct the stored game, or --similar new if it is another game."))
    warn(t("Nothing was stored."))


def _report_backup(t: Translator, file: PlannedFile, other_rules: bool) -> None:
    """Of a backup's many games, only those that change a stored game or meet a deleted one are named."""
    for game in file.games:
        if game.outcome not in (Outcome.ADDED, Outcome.ALREADY_THERE):
            _say_outcome(t, game)
    if other_rules:
        warn(f"{file.name}: {t('The games in a backup keep their own rules.')}")


def _report_file(t: Translator, file: PlannedFile) -> None:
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
    say(f"{game.place.file}: {outcome_text(t, game.outcome)}: {_game_text(t, game, f' ({game.id})')}")


def _game_text(t: Translator, game: PlannedGame, after_totals: str = "") -> str:
    return ", ".join(
        filter(None, [totals_text(game.names, game.totals) + after_totals, title_and_date(t, game)])
    )
