"""`tusen history`: the games in the archive."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

from tusen_scorer.formats.fields import Json
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.entries import winners_text
from tusen_scorer.text.imports import totals_text
from tusen_scorer.text.refusals import refusal_text
from tusen_scorer.text.translator import Translator

from .options import AsJson, DataDir, Group, Language, setup
from .terminal import say, say_json, say_table, warn

if TYPE_CHECKING:
    from tusen_scorer.app.access import ArchiveAccess


def history(
    context: typer.Context,
    as_json: AsJson = False,
    lang: Language = None,
    data_dir: DataDir = None,
    group: Group = None,
) -> None:
    from tusen_scorer.app.games import summaries

    chosen = setup(context, data_dir, lang, group)
    t, access = chosen.t, chosen.access()
    games = summaries(access)
    if as_json:
        say_json([_listed(game) for game in games])
    elif games:
        say_games(t, games)
    else:
        say(t("There are no games yet. Start one with tusen, or add some with tusen import."))
    warn_of_troubles(t, access)


def say_games(t: Translator, games: Sequence[Summary]) -> None:
    headings = [t("Id"), t("Date"), t("Totals"), t("Result"), t("Title")]
    say_table(headings, [_row(t, game) for game in games])


def warn_of_troubles(t: Translator, access: "ArchiveAccess") -> None:
    """Name the stored files that are left out and still in their places. `warn_of_damage` names the rest."""
    from tusen_scorer.app.games import troubles

    warn(*(refusal_text(t, trouble) for trouble in troubles(access) if "folder" not in trouble.facts))


def _row(t: Translator, game: Summary) -> list[str]:
    details, (names, totals, winners) = game.details, game.result
    result = t("Set aside") if game.state == "set_aside" else winners_text(t, names, winners)
    result += f". {t('This game has another version')}" * game.disputed
    day = details.started and t.date(details.started)
    return [game.id, day, totals_text(names, totals), result, details.title]


def _listed(game: Summary) -> Json:
    return {
        "id": game.id,
        "players": game.names,
        "totals": dict(zip(game.names, game.totals, strict=True)),
        "winners": [game.names[seat] for seat in game.winners],
        "state": game.state,
        "started": game.details.started,
        "title": game.details.title,
        "note": game.details.note,
        "mode": game.mode,
        "preset": game.preset,
        "entries": game.entries,
    }
