"""`tusen stats`: the standings, one player's figures, or the records."""

from collections.abc import Sequence
from datetime import date
from typing import Annotated

import typer

from tusen_scorer.game.players import Player
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.careers import partnerships, standings
from tusen_scorer.stats.evenings import evening_periods, weekend_periods
from tusen_scorer.stats.records import records_of
from tusen_scorer.stats.search import Period, find
from tusen_scorer.stats.standings import RankBy, placings
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.statistics import period_text
from tusen_scorer.text.translator import Translator, later

from .history import warn_of_troubles
from .options import AsJson, DataDir, Group, Language, setup
from .stats_output import (
    career_json,
    record_json,
    say_career,
    say_partnerships,
    say_placings,
    say_ranked,
    say_ratings,
    say_records,
)
from .terminal import say, say_json

_LATEST = "last"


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
    group: Group = None,
    evening: Annotated[
        str | None,
        typer.Option("--evening", metavar="YYYY-MM-DD|last", help=later("Count only that day's evening.")),
    ] = None,
    weekend: Annotated[
        str | None,
        typer.Option("--weekend", metavar="YYYY-MM-DD|last", help=later("Count only that day's weekend.")),
    ] = None,
    records: Annotated[bool, typer.Option("--records", help=later("Show the records."))] = False,
    by: Annotated[
        RankBy | None, typer.Option("--by", help=later("Rank by share of wins, rating, wins or points."))
    ] = None,
) -> None:
    from tusen_scorer.app.games import summaries
    from tusen_scorer.app.players import known_players

    chosen = setup(context, data_dir, lang, group)
    t, access = chosen.t, chosen.access()
    if player is not None and not any(_is_named(known, player) for known in known_players(access)):
        raise Refusal("no_player_named", value=player)
    everything = summaries(access)
    games = find(everything, period=_period(since, until))
    for wanted, periods in ((evening, evening_periods), (weekend, weekend_periods)):
        if wanted is not None:
            period = _occasion(periods(everything), wanted)
            games = find(games, period=period) if period else []
            if period and not as_json:
                say(period_text(t, period, date.today()))
    if records:
        _records(t, games, player, as_json)
    else:
        _standings(t, games, player, as_json, by, is_occasion=bool(evening or weekend))
    warn_of_troubles(t, access)


def _records(t: Translator, games: Sequence[Summary], player: str | None, as_json: bool) -> None:
    records = records_of(games)
    if player is not None:
        records = [record for record in records if any(_is_named(own, player) for own in record.holders)]
    if as_json:
        say_json({record.feat.value: record_json(record) for record in records})
    elif records:
        say_records(t, records)
    else:
        say(t("There are no records to show."))


def _standings(
    t: Translator,
    games: Sequence[Summary],
    player: str | None,
    as_json: bool,
    by: RankBy | None,
    is_occasion: bool,
) -> None:
    careers, pairs = standings(games), partnerships(games)
    placed = placings(careers, by or RankBy.WINS)
    if by:
        careers = [placing.career for placing in placed]
    if player is not None:
        careers = [career for career in careers if _is_named(career.player, player)]
    if as_json:
        say_json({career.player.name: career_json(career, pairs) for career in careers})
    elif not careers:
        say(t("There are no games to count."))
    elif player is not None:
        say_career(t, careers[0], pairs)
    else:
        if by:
            say_ranked(t, placed, by)
        elif is_occasion and placed[0].place:
            say_placings(t, [placing for placing in placed if placing.place])
        else:
            say_ratings(t, careers, sum(game.totals_only for game in games))
        say_partnerships(t, pairs)


def _is_named(player: Player, name: str) -> bool:
    return name_key(player.name) == name_key(name)


def _occasion(periods: Sequence[Period], wanted: str) -> Period | None:
    """The latest of these evenings or weekends, or all that have the wanted day. None if there is none."""
    if wanted == _LATEST:
        return next(iter(periods), None)
    day = _day(wanted)
    found = [
        period
        for period in periods
        if period.first and period.last and day and period.first <= day <= period.last
    ]
    return found[0]._replace(games=frozenset().union(*(period.games for period in found))) if found else None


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
