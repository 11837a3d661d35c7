"""Why a total changed, in words: each reason and flag, a row's steps, and the first-time explanations.

No sentence has a player as its subject, so no translation needs a gender or a declined name.

The engine's reasons are bookkeeping: on the barrel it takes a failed bid away and then gives it back. Here
that is one step, and an arrival on the barrel also says what comes next.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from tusen_scorer.game.players import in_pairs, side_names
from tusen_scorer.scoring.entries import WriteOff
from tusen_scorer.scoring.needs import next_fall
from tusen_scorer.scoring.reasons import Doubt, Flag, Reason, Rule
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Row
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Table

from .entries import said_of
from .needs import tries_text
from .numbers import plain
from .refusals import cause_text
from .terms import Topic, suit_name
from .translator import Translator, later

_BY_TOPIC = {
    Topic.CARDS: {Rule.CARD_POINTS: later("Card points: {points} taken in tricks.")},
    Topic.MARRIAGES: {
        Rule.MARRIAGE: later("Marriage: {suit}, worth {points}."),
        Rule.MARRIAGE_VOID: later("Marriage: {suit} counts nothing with no card points."),
    },
    Topic.ROUNDING: {Rule.ROUNDING: later("Rounding: {count} is written as {rounded}.")},
    Topic.AS_SAID: {
        Rule.SAID_SCORE: later("Score: {points}, as the table said it."),
        Rule.SAID_COUNT: later("Count: {count}, as the table said it."),
        Rule.SAID_MADE: later("Bid made, as the table said: {bid} is scored."),
        Rule.SAID_FAILED: later("Bid failed, as the table said: {bid} is lost."),
    },
    Topic.DECLARER: {
        Rule.DECLARER_COUNT: later("Count: {cards} in cards and {marriages} in marriages make {count}."),
        Rule.DECLARER_ROUNDING: later("Rounding: the declarer's {count} counts as {rounded}."),
        Rule.BID_MADE: later("Bid made: {count} is enough for {bid}, so the bid is scored."),
        Rule.BID_FAILED: later("Bid failed: {count} is short of {bid}, so the bid is lost."),
        Rule.RULED_MADE: later("The table's ruling: the bid of {bid} is made, though the count is {count}."),
        Rule.RULED_FAILED: later(
            "The table's ruling: the bid of {bid} has failed, though the count is {count}."
        ),
        Rule.OVER_BID: later("A made bid scores the whole count: {score} in all."),
    },
    Topic.DARK_BID: {Rule.DARK_BID: later("Dark bid: the declarer's gain or loss is doubled.")},
    Topic.GOLDEN_ROUND: {Rule.GOLDEN_DEAL: later("Golden deal: the score is doubled.")},
    Topic.SITTER: {
        Rule.SITS_OUT: later("The dealer sits this deal out."),
        Rule.SAID_TALON: later("Talon: it gives the dealer {points}, as the table said it."),
        Rule.TALON_CARDS: later("Talon: its cards give the dealer {points}."),
        Rule.TALON_ACES: later("Talon: each ace gives the dealer {each}."),
        Rule.TALON_MARRIAGE: later("Marriage in the talon: {suit}, worth {points}."),
    },
    Topic.WRITE_OFFS: {
        Rule.WRITE_OFF: later("Write-off: the bid of {bid} is given up, and not lost."),
        Rule.WRITE_OFF_COST: later("Write-off: the bid of {bid} is given up, and lost."),
        Rule.WRITE_OFF_PAY: later("Write-off: the declarer gave up, which pays {points}."),
        Rule.FIRST_BOMB: later("Write-off: a player's first one pays nobody."),
        Rule.WRITE_OFF_TALLY: later("Write-off {nth} of {of} before a fine."),
        Rule.WRITE_OFF_FINE: later("Fine: every third write-off costs {points}."),
    },
    Topic.ZEROS: {
        Rule.ZERO: later("Zero: no points at all. That is {nth} of {of} before a fine."),
        Rule.ZERO_FINE: later("Fine: every third zero costs {points}."),
        Rule.ZEROS_CLEARED: later("Zeros count only in a row, so these points clear the tally."),
    },
    Topic.BARREL: {
        Rule.BARREL_FREEZE: later("Barrel: the total is frozen at {threshold}."),
        Rule.BARREL_SHORT: later("Barrel: this does not reach {target}, so the total stays at {threshold}."),
        Rule.BARREL_LEFT: later("Barrel: lost points take a player off it. That is not a fall."),
        Rule.BARREL_TRY: later("Barrel: try {nth} of {of} is used."),
        Rule.BARREL_LAST_TRY: later("Fall: the last try on the barrel is used, which costs {points}."),
        Rule.BARREL_ARRIVAL: later("Barrel: {reached} reaches it, and the total stops at {threshold}."),
        Rule.KNOCKED_OFF: later("Fall: the barrel holds only one, and being knocked off costs {points}."),
        Rule.THIRD_FALL: later("Third fall: the total goes back to 0."),
    },
    Topic.LOCK: {Rule.LOCK_FREEZE: later("Lock: from {threshold} on, only the declarer scores.")},
    Topic.CAP: {Rule.CAP: later("Cap: only the declarer can score past {threshold}.")},
    Topic.LAST_WORD: {
        Rule.TOTAL_SET: later("The table sets the total to {total}."),
        Rule.TRIES_SET: later("The table sets the tries used on the barrel to {count}."),
        Rule.ZEROS_SET: later("The table sets the zeros to {count}."),
        Rule.WRITE_OFFS_SET: later("The table sets the write-offs to {count}."),
        Rule.FALLS_SET: later("The table sets the falls to {count}."),
        Rule.SET_ON_BARREL: later("Barrel: a total of exactly {threshold} is on it."),
        Rule.SET_OFF_BARREL: later("Barrel: this total is off it. That is not a fall."),
        Rule.WIN_BY_LEAD: later("Win: the table ends the game, and this is the highest total."),
        Rule.WIN_BY_NAME: later("Win: the table ends the game, and names its winner."),
    },
    Topic.DUMP_TRUCK: {Rule.DUMP_TRUCK: later("Dump truck: a total of exactly {reached} goes back to 0.")},
    Topic.ADJUSTMENTS: {Rule.ADJUSTMENT: later("Adjustment: decided by the table.")},
    Topic.WINNING: {Rule.WIN: later("Win: the target of {target} is reached.")},
}
_SENTENCES = {rule: text for texts in _BY_TOPIC.values() for rule, text in texts.items()}
_TOPICS = {rule: topic for topic, texts in _BY_TOPIC.items() for rule in texts}

_DOUBTS = {
    Doubt.IMPOSSIBLE_POINTS: later("{name}: no cards add up to {points}."),
    Doubt.MADE_AGAINST_COUNT: later("Ruled as made, though {count} is short of {bid}."),
    Doubt.MADE_WITHOUT_MARRIAGE: later("Ruled as made, though {bid} cannot be reached without a marriage."),
    Doubt.FAILED_AGAINST_COUNT: later("Ruled as failed, though {count} is enough for {bid}."),
    Doubt.BARREL_WRITE_OFF: later("A player on the barrel may not write off."),
    Doubt.GOLDEN_WRITE_OFF: later("A golden deal may not be written off."),
    Doubt.GOLDEN_LOW_BID: later("A golden deal must be bid at {limit} or more, not {bid}."),
    Doubt.MARRIAGE_WITHOUT_TRICK: later(
        "{name}: a marriage with no card points. It takes a trick to announce one."
    ),
    Doubt.WRITE_OFF_OVER_LIMIT: later("This write-off is over the limit, which is {limit} in a game."),
    Doubt.TRIES_OFF_BARREL: later("{name}: not on the barrel, so the tries are ignored."),
    Doubt.NO_TRY_LEFT: later("{name}: {tries} used of {limit} would leave no try, so that is ignored."),
    Doubt.AFTER_WIN: later("This comes after the win, and is not counted."),
}


def reason_text(t: Translator, reason: Reason) -> str:
    facts = {
        key: plain(fact) if isinstance(fact, int) else suit_name(t, fact)
        for key, fact in reason.facts.items()
    }
    if reason.rule is Rule.BARREL_TRY and not reason.facts["of"]:
        return t("Barrel: try {nth}. There is no limit.", **facts)
    if reason.rule is Rule.DECLARER_COUNT and not reason.facts["marriages"]:
        return t("Count: {cards} in cards, and no marriage.", **facts)
    return t(_SENTENCES[reason.rule], points=abs(reason.points), **facts)


def topic_of(reason: Reason) -> Topic:
    return _TOPICS[reason.rule]


def flag_text(t: Translator, flag: Flag, names: Sequence[str]) -> str:
    facts = dict(flag.facts)
    if flag.doubt is Doubt.NOT_ALLOWED:
        cause = cause_text(t, Refusal(str(facts.pop("code")), **facts))
        return t("{cause} It is scored as written.", cause=cause)
    if isinstance(seat := facts.get("seat"), int):
        facts["name"] = side_names(names)[seat]
    return t(_DOUBTS[flag.doubt], **facts)


class Step(NamedTuple):
    """A sentence, what it adds to the total, its page in the rules, and the earlier rows that led to it."""

    text: str
    points: int
    topic: Topic
    deals: tuple[int, ...] = ()


_ON_THE_BARREL = {
    Rule.BID_FAILED: later("Bid failed: {count} is short of {bid}."),
    Rule.RULED_FAILED: later("The table's ruling: the bid of {bid} has failed, though the count is {count}."),
    Rule.SAID_FAILED: later("Bid failed, as the table said."),
    Rule.BID_MADE: later("Bid made: {count} is enough for {bid}."),
    Rule.RULED_MADE: later("The table's ruling: the bid of {bid} is made, though the count is {count}."),
    Rule.SAID_MADE: later("Bid made, as the table said."),
    Rule.WRITE_OFF_COST: later("Write-off: the bid of {bid} is given up."),
}
"""What became of a bid that neither gives nor takes points."""


def steps_of(t: Translator, table: Table, row: Row, side: int) -> list[Step]:
    """The side's steps in this row. Their points add up to the change of its total."""
    reasons = row.reasons[side]
    frozen = row.reason(side, Rule.BARREL_FREEZE, Rule.BARREL_SHORT)
    outcome = row.reason(side, *_ON_THE_BARREL)
    if frozen and outcome:
        first, last = reasons.index(outcome), reasons.index(frozen)
        once = _frozen_bid(t, table, outcome, frozen)
        steps = [*_as_given(t, reasons[:first]), once, *_as_given(t, reasons[last + 1 :])]
    else:
        steps = _as_given(t, reasons)
    arrives = row.reason(side, Rule.BARREL_ARRIVAL, Rule.SET_ON_BARREL) and not row.after.winners
    if arrives and (fall := next_fall(table, row.after, side)):
        steps.append(Step(tries_text(t, fall), 0, Topic.BARREL))
    return steps


def _as_given(t: Translator, reasons: Sequence[Reason]) -> list[Step]:
    return [Step(reason_text(t, reason), reason.points, topic_of(reason), reason.deals) for reason in reasons]


def _frozen_bid(t: Translator, table: Table, outcome: Reason, frozen: Reason) -> Step:
    if frozen.rule is Rule.BARREL_SHORT:
        cost = reason_text(t, frozen)
    elif table.rules.barrel_deals:
        cost = t("On the barrel that costs nothing but a try.")
    else:
        cost = t("On the barrel that costs nothing.")
    return Step(f"{t(_ON_THE_BARREL[outcome.rule], **outcome.facts)} {cost}", 0, Topic.BARREL)


class Lesson(NamedTuple):
    topic: Literal["barrel", "zero", "write_off"]
    text: str


def lesson_in(
    t: Translator, table: Table, names: Sequence[str], row: Row, learnt: Collection[str]
) -> Lesson | None:
    """The first thing in this row whose topic is not among those `learnt`, explained by the table's rules."""
    rules, sides, pair = table.rules, side_names(names), in_pairs(names)

    def having(*wanted: Rule) -> list[str]:
        return [sides[side] for side in table.sides if row.reason(side, *wanted)]

    lessons = [
        *(
            Lesson("barrel", _barrel(t, rules, name, pair))
            for name in having(Rule.BARREL_ARRIVAL, Rule.SET_ON_BARREL)
        ),
        *(Lesson("zero", _zero(t, rules, name, pair)) for name in having(Rule.ZERO, Rule.ZERO_FINE)),
    ]
    if isinstance(row.entry, WriteOff):
        lessons.append(Lesson("write_off", _write_off(t, rules, names[row.entry.declarer])))
    return next((lesson for lesson in lessons if lesson.topic not in learnt), None)


def _barrel(t: Translator, rules: Rules, name: str, pair: bool) -> str:
    sentence = later("{name} is on the barrel, and stays at {threshold} until a made bid reaches {target}.")
    stay = said_of(t, sentence, name, pair, threshold=rules.threshold, target=rules.target)
    if not rules.barrel_deals:
        return f"{stay} {t('Points as a defender no longer count.')}"
    tries = t(
        "Every deal uses a try, whoever plays it. After try {limit} the total falls to {total}.",
        limit=rules.barrel_deals,
        total=rules.threshold - rules.fine,
    )
    return f"{stay} {tries}"


def _zero(t: Translator, rules: Rules, name: str, pair: bool) -> str:
    if rules.zeros == "in_a_row":
        fine = t("Three in a row cost {fine}, and any score clears the count.", fine=rules.fine)
    else:
        fine = t("Every third zero costs {fine}. They are counted under the total.", fine=rules.fine)
    zero = said_of(t, later("{name} has no points in this deal, which is a zero: Ø."), name, pair)
    return f"{zero} {fine}"


def _write_off(t: Translator, rules: Rules, name: str) -> str:
    sentences = [t("{name} writes off: the deal is given up unplayed, and the others are paid.", name=name)]
    if rules.write_off_pay == "bomb":
        sentences = [
            t(
                "{name} writes off: the deal is given up unplayed. The first time, nobody is paid.",
                name=name,
            )
        ]
    if rules.write_off_cost == "bid":
        sentences.append(t("It costs the bid."))
    elif not rules.write_off_fine:
        sentences.append(t("It costs the declarer nothing."))
    if rules.write_off_fine:
        sentences.append(t("Every third write-off costs {fine}, and ⚑ counts them.", fine=rules.fine))
    return " ".join(sentences)
