"""The rules of one game in words, written from its options and with figures that the engine works out."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.terms import Topic
from tusen_scorer.text.translator import Translator, later

from . import last_word, play, scores, totals
from .trial import Example

_MODES = {
    Mode.THREE: later("One declarer plays against two defenders."),
    Mode.FOUR: later("Three play each deal, and the dealer sits out."),
    Mode.AUCTION: later("With bidding: one declarer plays against one defender."),
    Mode.DRAW: later("No bidding: both draw from a stock, and score what they take."),
    Mode.PAIRS: later("Partners sit opposite each other and share one score."),
}

_WRITERS: dict[Topic, Callable[[Translator, Table], Iterator[str]]] = {
    Topic.PAIRS: play.pairs,
    Topic.CARDS: play.cards,
    Topic.MARRIAGES: play.marriages,
    Topic.BIDDING: play.bidding,
    Topic.PLAY: play.tricks,
    Topic.DECLARER: scores.declarer,
    Topic.ROUNDING: scores.rounding,
    Topic.AS_SAID: last_word.as_said,
    Topic.SITTER: scores.sitter,
    Topic.DARK_BID: scores.dark_bid,
    Topic.GOLDEN_ROUND: scores.golden_round,
    Topic.WRITE_OFFS: scores.write_offs,
    Topic.ZEROS: totals.zeros,
    Topic.BARREL: totals.barrel,
    Topic.LOCK: totals.lock,
    Topic.CAP: totals.cap,
    Topic.DUMP_TRUCK: totals.dump_truck,
    Topic.ADJUSTMENTS: totals.adjustments,
    Topic.LAST_WORD: last_word.row_of_totals,
    Topic.SEATS: last_word.new_seats,
    Topic.WINNING: totals.winning,
}


class Section(NamedTuple):
    paragraphs: list[str]
    examples: list[str]


def mode_line(t: Translator, mode: Mode) -> str:
    """How a mode is played, in one sentence."""
    return t(_MODES[mode])


def topics_of(table: Table) -> list[Topic]:
    """The topics that apply to this game, in reading order."""
    rules, bids = table.rules, table.mode.has_bids
    has = {
        Topic.PAIRS: table.mode is Mode.PAIRS,
        Topic.BIDDING: bids,
        Topic.DECLARER: bids,
        Topic.SITTER: table.mode.has_sitter,
        Topic.DARK_BID: bids and rules.dark_bid,
        Topic.GOLDEN_ROUND: rules.golden_round,
        Topic.WRITE_OFFS: bids and rules.write_off,
        Topic.ZEROS: rules.zeros != "off",
        Topic.BARREL: table.endgame == "barrel",
        Topic.LOCK: table.endgame == "lock",
        Topic.CAP: table.endgame == "cap",
        Topic.DUMP_TRUCK: rules.dump_truck != "off",
    }
    return [topic for topic in Topic if has.get(topic, True)]


def section(t: Translator, table: Table, topic: Topic) -> Section:
    """The text of one topic for this game.

    A topic that the game lacks has a text too, since an entry made before a change of rules links to it.
    """
    if topic in topics_of(table):
        lines = list(_WRITERS[topic](t, table))
    elif topic in (Topic.DARK_BID, Topic.WRITE_OFFS) and table.mode.has_bids:
        lead = t("These rules do not allow this. One that is already on the sheet is scored as follows.")
        lines = [lead, *_WRITERS[topic](t, table)]
    else:
        lines = [t("This is not part of these rules.")]
    return Section(
        [line for line in lines if not isinstance(line, Example)],
        [str(line) for line in lines if isinstance(line, Example)],
    )
