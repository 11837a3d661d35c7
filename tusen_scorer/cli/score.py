"""`tusen score`: the totals of a game file or a sheet."""

from collections.abc import Sequence
from typing import Annotated

import typer

from tusen_scorer.formats.fields import Json
from tusen_scorer.formats.reading import GamesFile, Reading, read_games
from tusen_scorer.game.paper_check import Slip, first_slip
from tusen_scorer.game.players import side_names
from tusen_scorer.game.sheet_layout import NO_CHOICES, Choices, Numbers
from tusen_scorer.scoring.reasons import Reason
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.replay import Replay, Row
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.entries import entry_headline, entry_text, winners_text
from tusen_scorer.text.imports import numbered_flag, slip_lines, totals_text
from tusen_scorer.text.names import isolated_names
from tusen_scorer.text.numbers import plain, signed
from tusen_scorer.text.reasons import Step, flag_text, reason_text, steps_of
from tusen_scorer.text.sheets import note_text, question_lines, reading_text, sheet_warnings
from tusen_scorer.text.translator import Translator, later

from .files import read_bytes
from .options import AsJson, Assignments, DataDir, Language, Preset, chosen_rules, setup
from .sheet_options import with_sheet_options
from .terminal import say, say_heading, say_json, say_table, warn


@with_sheet_options
def score(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help=later("A game file, CSV or xlsx."))],
    as_json: AsJson = False,
    explain: Annotated[bool, typer.Option("--explain", help=later("Explain every number."))] = False,
    preset: Preset = None,
    assignments: Assignments = None,
    lang: Language = None,
    data_dir: DataDir = None,
    number: Annotated[
        int | None,
        typer.Option("--game", metavar="N", help=later("Which of a file's games, counted from 1.")),
    ] = None,
    choices: Choices = NO_CHOICES,
) -> None:
    t, rules = setup(context, data_dir, lang).t, chosen_rules(preset, assignments)
    with refusals_at(file=file):
        found = read_games(file, read_bytes(file), rules=rules, choices=choices, to_store=False)
        if (sheet := found.sheet) and sheet.question:
            warn(*question_lines(t, sheet.question, file))
            raise typer.Exit(1)
        reading = _chosen(found, number)
    # Card points are what a sheet usually has, and need no remark.
    warn(*(reading_text(t, *how) for how in (sheet.readings if sheet else ()) if how[0] is not Numbers.CARDS))
    warn(*sheet_warnings(t, sheet), *(note_text(t, note) for note in reading.notes))
    names, replay = isolated_names(reading.game), reading.game.replay()
    slip = first_slip(replay, reading.paper)
    if as_json:
        say_json(_scored(t, replay, reading.game.names, slip))
    else:
        (_say_explained if explain else _say_sheet)(t, replay, names)
        say("", totals_text(names, replay.position.totals))
        say_heading(winners_text(t, names, replay.position.winners))
    warn(*(numbered_flag(t, row.number, flag, names) for row in replay.rows for flag in row.flags))
    if slip:
        warn(*slip_lines(t, slip, names))


def _chosen(found: GamesFile, number: int | None) -> Reading:
    if number is None and found.count > 1:
        raise Refusal("which_game_to_score", count=found.count)
    if number is not None and not 1 <= number <= found.count:
        raise Refusal("no_game_numbered", number=number, count=found.count)
    return found.game((number or 1) - 1)


def _say_sheet(t: Translator, replay: Replay, names: Sequence[str]) -> None:
    rows = [
        [str(row.number), entry_headline(t, row.entry, names), *map(plain, row.after.totals)]
        for row in replay.rows
    ]
    if replay.table.start:
        rows.insert(0, ["", t("Carried over"), *map(plain, replay.table.opening().totals)])
    say_table(["#", t("Entry"), *side_names(names)], rows, right={0, *range(2, 2 + len(side_names(names)))})


def _say_explained(t: Translator, replay: Replay, names: Sequence[str]) -> None:
    for row in replay.rows:
        if row.number > 1:
            say("")
        say_heading(f"{row.number}. {entry_text(t, row.entry, names)}")
        for side, name in enumerate(side_names(names)):
            say(f"  {name}: {plain(row.before.totals[side])} → {plain(row.after.totals[side])}")
            say(*(_step(t, step) for step in steps_of(t, replay.table, row, side)))
        say(*(f"  ! {flag_text(t, flag, names)}" for flag in row.flags))


def _step(t: Translator, step: Step) -> str:
    line = f"{signed(step.points) if step.points else '':>8}  {step.text}"
    if not step.deals:
        return line
    return f"{line} {t('Earlier entries behind this: {numbers}.', numbers=', '.join(map(str, step.deals)))}"


def _scored(t: Translator, replay: Replay, names: Sequence[str], slip: Slip | None) -> Json:
    scored: Json = {
        "rows": [_row(t, replay.table, row, names) for row in replay.rows],
        "totals": dict(zip(names, replay.table.by_seat(replay.position.totals), strict=True)),
        "winners": [names[seat] for seat in replay.table.seats_of(replay.position.winners)],
    }
    if slip:
        sides = side_names(names)
        wrong = {sides[side]: {"sheet": sheet, "computed": total} for side, sheet, _, total, _ in slip.totals}
        scored["first_difference"] = {"row": slip.row, "entry": slip.entry, "totals": wrong}
    return scored


def _row(t: Translator, table: Table, row: Row, names: Sequence[str]) -> Json:
    def reason(step: Reason) -> Json:
        earlier = {"entries": step.deals} if step.deals else {}
        return {"rule": step.rule.value, "points": step.points, "text": reason_text(t, step), **earlier}

    return {
        "totals": dict(zip(names, table.by_seat(row.after.totals), strict=True)),
        "reasons": {
            name: list(map(reason, steps))
            for name, steps in zip(names, table.by_seat(row.reasons), strict=True)
        },
        "flags": [flag_text(t, flag, names) for flag in row.flags],
        "counted": row.counted,
    }
