"""The statistics in words: periods, evenings, records and a game's turning point."""

from datetime import date

from tusen_scorer.game.players import Names, in_pairs
from tusen_scorer.scoring.entries import Played, Totals, moves_dealer
from tusen_scorer.scoring.replay import Replay, Row
from tusen_scorer.stats.careers import Career
from tusen_scorer.stats.race import TurningPoint
from tusen_scorer.stats.records import Feat, Record
from tusen_scorer.stats.search import ALL_TIME, Period
from tusen_scorer.stats.seasons import season_of
from tusen_scorer.stats.standings import Placing, RankBy

from .entries import EVENTS, entry_headline, event_text, said_of
from .numbers import plain, signed
from .translator import Translator, later

_FEATS = {
    Feat.WINS_IN_A_ROW: later("Most wins in a row"),
    Feat.WINS_IN_AN_EVENING: later("Most wins in an evening"),
    Feat.HIGHEST_BID: later("Highest bid made"),
    Feat.QUICKEST_WIN: later("Fewest deals to win"),
    Feat.WIDEST_WIN: later("Widest winning margin"),
    Feat.BIGGEST_COMEBACK: later("Biggest comeback"),
    Feat.LONGEST_GAME: later("Most deals to win"),
    Feat.LOWEST_TOTAL: later("Lowest final total"),
}
_RANKS = {
    RankBy.SHARE: later("Share of wins"),
    RankBy.RATING: later("Rating"),
    RankBy.WINS: later("Wins"),
    RankBy.POINTS: later("Points"),
}

RECENT = {30: later("Last 30 days"), 365: later("Last 12 months")}
"""By the number of days."""

_SENTENCES = {
    (True, True): later(
        "In deal {number}, {name} takes the lead for good, after trailing by as much as {points}."
    ),
    (True, False): later(
        "In row {number}, {name} takes the lead for good, after trailing by as much as {points}."
    ),
    (False, True): later("{name} is never behind, and pulls away the most in deal {number}."),
    (False, False): later("{name} is never behind, and pulls away the most in row {number}."),
}
"""By whether the winner took the lead there, and whether the row's number is also that of its deal."""


def feat_name(t: Translator, feat: Feat) -> str:
    return t(_FEATS[feat])


def holders_text(record: Record) -> str:
    return " & ".join(player.name for player in record.holders)


def totals_only_text(t: Translator, games: int) -> str:
    """Says that games which are only a result or running totals are not in the figures about deals."""
    return t.plural(
        "{n} game has only totals, and is left out of the figures about bids and deals.",
        "{n} games have only totals, and are left out of the figures about bids and deals.",
        games,
    )


def deals_text(t: Translator, deals: int) -> str:
    return t.plural("{n} deal", "{n} deals", deals)


def counted_deals_text(t: Translator, deals: int) -> str:
    return t.plural("{n} deal with card points", "{n} deals with card points", deals)


def deal_bases(t: Translator, career: Career) -> dict[str, str]:
    """The deals that a figure rests on, by the figure's name in `Career`."""
    return {
        "marriages": counted_deals_text(t, career.counted),
        "points_as_defender": deals_text(t, career.defended),
        "zeros": t.plural("{n} played deal", "{n} played deals", career.played),
    }


def finished_text(t: Translator, games: int) -> str:
    return t.plural("{n} finished game", "{n} finished games", games)


def day_text(t: Translator, day: date | None) -> str:
    """A day with its weekday.

    >>> day_text(Translator("en"), date(2026, 3, 14))
    'Sat 14 Mar 2026'
    """
    if day is None:
        return t("No date")
    return f"{t('Mon Tue Wed Thu Fri Sat Sun').split()[day.weekday()]} {t.date(day.isoformat())}"


def wins_text(t: Translator, wins: int) -> str:
    return t.plural("{n} win", "{n} wins", wins)


def wins_of_text(t: Translator, wins: int, games: int) -> str:
    return t.plural("{n} win of {games}", "{n} wins of {games}", wins, games=games)


def points_text(t: Translator, points: int) -> str:
    return t.plural("{points} point", "{points} points", points, points=plain(points))


def placing_text(t: Translator, placing: Placing) -> str:
    career, place = placing.career, f"{placing.place}. " if placing.place else ""
    return f"{place}{career.player.name}: {wins_text(t, career.wins)}, {points_text(t, career.points)}"


def rank_name(t: Translator, by: RankBy) -> str:
    return t(_RANKS[by])


def rank_figure(t: Translator, by: RankBy, career: Career) -> str:
    """The figure that a player with a finished game is ranked by, with no unit but the sign for per cent."""
    figure = by.figure(career)
    return t("{percent}%", percent=round(100 * figure)) if by is RankBy.SHARE else plain(round(figure))


def below_line_text(t: Translator, fewest: int) -> str:
    return t.plural("A place takes {n} finished game", "A place takes {n} finished games", fewest)


def period_text(t: Translator, period: Period, today: date) -> str:
    """A period's own name if it has one, and otherwise its days.

    >>> period_text(Translator("en"), Period(date(2026, 3, 13), date(2026, 3, 15)), date(2026, 6, 1))
    '13–15 Mar 2026'
    """
    first, last = period.first, period.last
    if period == ALL_TIME:
        return t("All time")
    if season := season_of(period):
        return season.name
    for days, name in RECENT.items():
        if period == Period.last_days(days, today):
            return t(name)
    if first == last:
        return day_text(t, first)
    if first and last and first.replace(day=1) == last.replace(day=1):
        return f"{first.day}–{t.date(last.isoformat())}"
    return " – ".join(t.date(day.isoformat()) if day else "…" for day in (first, last))


def turn_text(t: Translator, turn: TurningPoint, replay: Replay, names: Names) -> str:
    """Where the game turned. It names a row of the sheet unless every row up to there is a deal."""
    number = turn.row.number
    only_deals = all(moves_dealer(row.entry) for row in replay.rows[:number])
    sentence, name = _SENTENCES[turn.took_lead, only_deals], names.sides[turn.seat]
    return said_of(t, sentence, name, in_pairs(names), number=number, points=turn.deficit)


def happenings(t: Translator, row: Row, names: Names) -> list[str]:
    """What happened in a row: how the bid went, any barrel, fall or fine, and how the totals changed."""
    events = [
        event_text(t, reason.rule, names.sides[side], in_pairs(names))
        for side, reasons in enumerate(row.reasons)
        for reason in reasons
        if reason.rule in EVENTS
    ]
    changes = [
        f"{name} {signed(row.change(side))}" for side, name in enumerate(names.sides) if row.change(side)
    ]
    return list(filter(None, [_outcome(t, row, names), *events, " · ".join(changes)]))


def _outcome(t: Translator, row: Row, names: Names) -> str:
    entry = row.entry
    if isinstance(entry, Played) and entry.declarer is not None:
        if row.made:
            return t("{name} makes {bid}", name=names[entry.declarer], bid=entry.bid)
        return t("{name} fails {bid}", name=names[entry.declarer], bid=entry.bid)
    return "" if isinstance(entry, Totals) else entry_headline(t, entry, names)
