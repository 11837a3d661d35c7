"""What `tusen stats` prints, as tables and as JSON."""

from collections.abc import Sequence

from tusen_scorer.formats.fields import Json
from tusen_scorer.stats.careers import Career, Partnership
from tusen_scorer.stats.records import Record
from tusen_scorer.stats.standings import Placing, RankBy
from tusen_scorer.text.statistics import (
    below_line_text,
    deal_bases,
    feat_name,
    holders_text,
    rank_figure,
    rank_name,
    totals_only_text,
)
from tusen_scorer.text.translator import Translator, later

from .terminal import say, say_table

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
    "points": later("Points"),
}
_IN_STANDINGS = tuple(_FIGURES)[:6]
_ONLY_IN_JSON = (
    "losses",
    "streak",
    "defended",
    "bidding_games",
    "defending_games",
    "played",
    "counted",
    "totals_only_games",
)
_OF_A_PAIR = ("games", "wins", "points", "bids", "bids_made")


def say_ratings(t: Translator, careers: Sequence[Career], totals_only_games: int) -> None:
    rows = [[career.player.name, *(_shown(career, name) for name in _IN_STANDINGS)] for career in careers]
    say_table([t("Player"), *(t(_FIGURES[name]) for name in _IN_STANDINGS)], rows, right=range(1, 7))
    if totals_only_games:
        say(totals_only_text(t, totals_only_games))


def say_placings(t: Translator, placings: Sequence[Placing]) -> None:
    rows = [
        [f"{place}.", career.player.name, *map(str, (career.wins, career.points, career.finished))]
        for place, career in placings
    ]
    say_table(["", t("Player"), t("Wins"), t("Points"), t("Games")], rows, right={0, 2, 3, 4})


def say_ranked(t: Translator, placings: Sequence[Placing], by: RankBy) -> None:
    """The standings, with the figure that they are ranked by first. Those below the line have no place."""
    columns = sorted(RankBy, key=lambda column: column is not by)
    rows = [
        [
            f"{place}." if place else "–",
            career.player.name,
            *(rank_figure(t, column, career) if career.finished else "–" for column in columns),
            str(career.finished),
        ]
        for place, career in placings
    ]
    headings = ["", t("Player"), *(rank_name(t, column) for column in columns), t("Finished")]
    say_table(headings, rows, right={0, *range(2, len(headings))})
    if not placings[-1].place:
        say(below_line_text(t, by.fewest_games(placing.career for placing in placings)))


def say_partnerships(t: Translator, pairs: Sequence[Partnership]) -> None:
    if pairs:
        say("")
        rows = [[pair.name, *(str(getattr(pair, name)) for name in _OF_A_PAIR)] for pair in pairs]
        say_table([t("Partnerships"), *(t(_FIGURES[name]) for name in _OF_A_PAIR)], rows, right=range(1, 6))


def say_records(t: Translator, records: Sequence[Record]) -> None:
    rows = [
        [
            feat_name(t, record.feat),
            str(record.value),
            holders_text(record),
            record.game.details.started and t.date(record.game.details.started),
        ]
        for record in records
    ]
    say_table([t("Records"), "", t("Player"), t("Date")], rows, right={1})


def say_career(t: Translator, career: Career, pairs: Sequence[Partnership]) -> None:
    bases = deal_bases(t, career)
    rows = [[t(label), _shown(career, name), bases.get(name, "")] for name, label in _FIGURES.items()]
    say_table([career.player.name, "", ""], rows, {1})
    if career.totals_only_games:
        say(totals_only_text(t, career.totals_only_games))
    say("")
    sizes = [[size.range.name, *map(str, (size.bids, size.made, size.games))] for size in career.bid_sizes]
    say_table([t("Bid"), t("Bids"), t("Bids made"), t("Games")], sizes, right={1, 2, 3})
    if career.head_to_head:
        say("")
        met = [
            [
                rival.other.name,
                str(rival.games),
                f"{rival.wins}–{rival.other_wins}",
                f"{rival.ahead}–{rival.behind}",
            ]
            for rival in career.head_to_head.values()
        ]
        say_table([t("Head to head"), t("Games"), t("Wins"), t("Finished ahead")], met, right={1, 2, 3})
    say_partnerships(t, [pair for pair in pairs if career.player in pair.players])


def career_json(career: Career, pairs: Sequence[Partnership]) -> Json:
    return {
        **{name: getattr(career, name) for name in (*_FIGURES, *_ONLY_IN_JSON)},
        "bid_sizes": [size._asdict() for size in career.bid_sizes],
        "head_to_head": {
            met.other.name: {
                name: getattr(met, name) for name in ("games", "wins", "other_wins", "ahead", "behind")
            }
            for met in career.head_to_head.values()
        },
        "partners": {
            partner.name: {name: getattr(pair, name) for name in _OF_A_PAIR}
            for pair in pairs
            for partner in pair.players
            if career.player in pair.players and partner != career.player
        },
    }


def record_json(record: Record) -> Json:
    return {
        "value": record.value,
        "players": [player.name for player in record.holders],
        "game": record.game.id,
        "started": record.game.details.started,
    }


def _shown(career: Career, name: str) -> str:
    figure = getattr(career, name)
    return "–" if figure is None else f"{figure:.1f}" if isinstance(figure, float) else str(figure)
