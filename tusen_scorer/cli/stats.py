"""`tusen stats`: the standings, or one player's figures."""

from datetime import date
from typing import Annotated

import typer

from tusen_scorer.formats.fields import Json
from tusen_scorer.records.words import name_key
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.careers import Career, standings
from tusen_scorer.stats.search import Period, find
from tusen_scorer.text.translator import Translator, later

from .history import warn_of_troubles
from .options import AsJson, DataDir, Language, setup
from .terminal import say, say_json, say_table

_FIGURES = {
    "rating": later("Rating"),
    "games": later("Games"),
    "finished": later("Finished"),
    "wins": later("Wins"),
    "bids": later("Bids"),
    "bids_made": later("Bids made"),
    "mean_bid": later("Mean bid"),
    "best_bid": later("Best bid"),
    "marriages": later("Marriages"),
    "points_as_defender": later("Points a deal as defender"),
    "barrels": later("Times on the barrel"),
    "barrels_won": later("Wins from the barrel"),
    "falls": later("Falls"),
    "zeros": later("Zeros"),
    "write_offs": later("Write-offs"),
    "fines": later("Fines"),
    "longest_wins": later("Most wins in a row"),
    "longest_losses": later("Most losses in a row"),
}
_IN_STANDINGS = tuple(_FIGURES)[:6]
_ONLY_IN_JSON = ("losses", "streak", "defended", "bidding_games", "defending_games")


def stats(
    context: typer.Context,
    as_json: AsJson = False,
    player: Annotated[
        str | None, typer.Option("--player", metavar="NAME", help=later("All the figures of one player."))
    ] = None,
    since: Annotated[
        str | None, typer.Option("--since", metavar="YYYY-MM-DD", help=later("The first day to count."))
    ] = None,
    until: Annotated[
        str | None, typer.Option("--until", metavar="YYYY-MM-DD", help=later("The last day to count."))
    ] = None,
    lang: Language = None,
    data_dir: DataDir = None,
) -> None:
    from tusen_scorer.app.games import summaries
    from tusen_scorer.app.players import known_players

    chosen = setup(context, data_dir, lang)
    t, visit = chosen.t, chosen.visit()
    careers = standings(find(summaries(visit), period=_period(since, until)))
    if player is not None:
        if not any(name_key(each.name) == name_key(player) for each in known_players(visit)):
            raise Refusal("no_player_named", value=player)
        careers = [each for each in careers if name_key(each.player.name) == name_key(player)]
    if as_json:
        say_json({career.player.name: _figures(career) for career in careers})
    elif not careers:
        say(t("There are no games to count."))
    elif player is None:
        rows = [[each.player.name, *(_shown(each, name) for name in _IN_STANDINGS)] for each in careers]
        say_table([t("Player"), *(t(_FIGURES[name]) for name in _IN_STANDINGS)], rows, right=range(1, 7))
    else:
        _say_career(t, careers[0])
    warn_of_troubles(t, visit)


def _period(since: str | None, until: str | None) -> Period:
    period = Period(_day(since), _day(until))
    if period.first and period.last and period.first > period.last:
        raise Refusal("period_backwards")
    return period


def _day(text: str | None) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text)
    except ValueError:
        raise Refusal("not_a_day", value=text) from None


def _say_career(t: Translator, career: Career) -> None:
    say_table(
        [career.player.name, ""], [[t(label), _shown(career, name)] for name, label in _FIGURES.items()], {1}
    )
    say("")
    sizes = [[each.name, *map(str, (each.bids, each.made, each.games))] for each in career.bid_sizes]
    say_table([t("Bid"), t("Bids"), t("Bids made"), t("Games")], sizes, right={1, 2, 3})
    if career.head_to_head:
        say("")
        met = [
            [
                each.other.name,
                str(each.games),
                f"{each.wins}–{each.other_wins}",
                f"{each.ahead}–{each.behind}",
            ]
            for each in career.head_to_head.values()
        ]
        say_table([t("Head to head"), t("Games"), t("Wins"), t("Finished ahead")], met, right={1, 2, 3})


def _shown(career: Career, name: str) -> str:
    figure = getattr(career, name)
    return "–" if figure is None else f"{figure:.1f}" if isinstance(figure, float) else str(figure)


def _figures(career: Career) -> Json:
    return {
        **{name: getattr(career, name) for name in (*_FIGURES, *_ONLY_IN_JSON)},
        "bid_sizes": [size._asdict() for size in career.bid_sizes],
        "head_to_head": {
            met.other.name: {
                name: getattr(met, name) for name in ("games", "wins", "other_wins", "ahead", "behind")
            }
            for met in career.head_to_head.values()
        },
    }
