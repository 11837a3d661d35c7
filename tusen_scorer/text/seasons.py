"""Seasons in words: the months, what a win meant, and what was found about a player."""

from tusen_scorer.stats.findings import Finding, Trait
from tusen_scorer.stats.news import BIG_BID, First, Move, News
from tusen_scorer.stats.records import Record

from .numbers import plain
from .statistics import feat_name, holders_text
from .translator import Translator, later

_FIRSTS = {
    First.WIN: later("{name}: a first win"),
    First.WIN_OF_SEASON: later("{name}: a first win this season"),
    First.BIG_BID: later("{name}: a first made bid of {bid} or more"),
}
_FINDINGS = {
    (Trait.FAILS_BIDS, True): later("Bids of {size} fail more often than other people's"),
    (Trait.FAILS_BIDS, False): later("Bids of {size} fail less often than other people's"),
    (Trait.DECLARES, True): later("Takes the bid more often than the others"),
    (Trait.DECLARES, False): later("Takes the bid less often than the others"),
    (Trait.WRITES_OFF, True): later("Writes off more often than the others"),
    (Trait.WRITES_OFF, False): later("Writes off less often than the others"),
    (Trait.GETS_ZEROS, True): later("Gets a zero more often than the others"),
    (Trait.GETS_ZEROS, False): later("Gets a zero less often than the others"),
    (Trait.WINS_FROM_BARREL, True): later("Wins from the barrel more often than the others"),
    (Trait.WINS_FROM_BARREL, False): later("Wins from the barrel less often than the others"),
}
"""By the trait, and whether the player has more of it."""


def month_names(t: Translator) -> list[str]:
    return t("January February March April May June July August September October November December").split()


def news_lines(t: Translator, news: News) -> list[str]:
    """A line for each piece of news, the greatest first."""
    season = news.season.name
    return [
        *(t("New record! {record}", record=_record_text(t, record)) for record in news.records),
        *(t(_FIRSTS[first], name=player.name, bid=BIG_BID) for first, player in news.firsts),
        *(_move_text(t, move, season) for move in news.moves),
        *(t("Season record: {record}", record=_record_text(t, record)) for record in news.season_records),
    ]


def brief_news(t: Translator, news: News | None, most: int) -> list[str]:
    """At most so many lines, of which the last tells the winner's place if there is room for two."""
    if news is None:
        return []
    place = [_move_text(t, move, news.season.name) for move in news.moves[: most > 1]]
    return [line for line in news_lines(t, news) if line not in place][: most - len(place)] + place


def _record_text(t: Translator, record: Record) -> str:
    return f"{feat_name(t, record.feat)}: {plain(record.value)} ({holders_text(record)})"


def _move_text(t: Translator, move: Move, season: str) -> str:
    facts = {"name": move.player.name, "place": move.after, "season": season}
    if move.after == 1 != move.before:
        return t("{name} takes the lead in {season}", **facts)
    if move.before and move.after < move.before:
        return t("{name} rises to place {place} in {season}", **facts)
    return t("{name} is in place {place} in {season}", **facts)


def finding_text(t: Translator, finding: Finding) -> str:
    habit = finding.habit
    return t(_FINDINGS[habit.trait, finding.is_more], size=habit.bids.name if habit.bids else "")


def finding_basis(t: Translator, finding: Finding) -> str:
    """The counts that the finding rests on."""
    own, others = (
        t("{percent}%", percent=round(100 * rate.share))
        + f" ({t('{part} of {whole}', part=rate.times, whole=rate.chances)})"
        for rate in (finding.own, finding.others)
    )
    return t("{own} against {others}", own=own, others=others)
