"""An entry in words: its headline, what the table gave, and who won or fell by it."""

from collections.abc import Sequence
from typing import assert_never

from tusen_scorer.game.players import in_pairs, side_names
from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Entry,
    Played,
    Redeal,
    Reseating,
    SaidDeal,
    Tallies,
    Totals,
    WriteOff,
    as_dealt,
)
from tusen_scorer.scoring.reasons import Rule

from .names import isolated
from .numbers import plain, signed
from .terms import suit_name, talon_text
from .translator import Translator, later

EVENTS = {
    Rule.BARREL_ARRIVAL: later("{name} is on the barrel"),
    Rule.BARREL_LAST_TRY: later("{name} falls off the barrel"),
    Rule.KNOCKED_OFF: later("{name} loses the barrel to another"),
    Rule.THIRD_FALL: later("{name} goes back to 0 after a third fall"),
    Rule.DUMP_TRUCK: later("{name} hits the dump truck and goes back to 0"),
    Rule.ZERO_FINE: later("{name} pays the fine for a third zero"),
    Rule.WRITE_OFF_FINE: later("{name} pays the fine for a third write-off"),
}

_TALLIES = {
    "tries": later("tries used: {count}"),
    "zeros": later("zeros: {count}"),
    "write_offs": later("write-offs: {count}"),
    "falls": later("falls: {count}"),
}


def winners_text(t: Translator, names: Sequence[str], winners: Sequence[int]) -> str:
    """Who won. `winners` are sides if `names` is a game's `Names`, and otherwise places in `names`."""
    sides = side_names(names)
    if len(winners) == 1:
        name = sides[winners[0]]
        return t("{names} win", names=name) if in_pairs(names) else t("{name} wins", name=name)
    if winners:
        return t("{names} share the win", names=", ".join(sides[side] for side in winners))
    return t("No winner yet")


def event_text(t: Translator, rule: Rule, name: str, pair: bool = False) -> str:
    return said_of(t, EVENTS[rule], name, pair)


def said_of(t: Translator, sentence: str, name: str, pair: bool, **facts: object) -> str:
    """A sentence whose subject is a side. A pair is called one, so that the verb can stay singular."""
    if not pair:
        return t(sentence, name=name, **facts)
    words = t(sentence, name=t("the pair {names}", names=name), **facts)
    return words[0].upper() + words[1:]


def row_title(t: Translator, entry: Entry, number: int) -> str:
    """What a row is called: "Deal 5", or "Row 5" if it is no deal, such as an adjustment."""
    return t("Deal {number}", number=number) if as_dealt(entry) else t("Row {number}", number=number)


def entry_headline(t: Translator, entry: Entry, names: Sequence[str]) -> str:
    match entry:
        case Redeal():
            return t("Redeal")
        case Adjustment():
            return t(
                "Adjustment: {name} {points}",
                name=side_names(names)[entry.player],
                points=signed(entry.points),
            )
        case WriteOff():
            return t("{name} writes off {bid}", name=names[entry.declarer], bid=entry.bid)
        case Totals():
            return t("The table ends the game") if entry.final else t("Totals set by the table")
        case Reseating():
            return t("New seats")
        case Deal() | SaidDeal():
            if entry.declarer is None:
                return t("Played deal")
            return t("{name} plays {bid}", name=names[entry.declarer], bid=entry.bid)
        case _:
            assert_never(entry)


def entry_particulars(t: Translator, entry: Entry, names: Sequence[str]) -> list[str]:
    """What the headline leaves out, so that two entries that differ read differently."""
    match entry:
        case Deal() | SaidDeal():
            parts = _deal_particulars(t, entry, side_names(names))
        case Totals():
            parts = _totals_particulars(t, entry, names)
        case Reseating():
            parts = [" → ".join(names[seat] for seat in entry.order)]
        case WriteOff() | Redeal() | Adjustment():
            parts = []
        case _:
            assert_never(entry)
    if entry.dealer is not None:
        parts.append(t("{name} deals", name=names[entry.dealer]))
    return [*parts, t.quoted(isolated(entry.note))] if entry.note else parts


def entry_text(t: Translator, entry: Entry, names: Sequence[str]) -> str:
    return " · ".join([entry_headline(t, entry, names), *entry_particulars(t, entry, names)])


def tally_text(t: Translator, name: str, count: int | str) -> str:
    """One of the fields of `Tallies` but the total, such as "zeros: 2"."""
    return t(_TALLIES[name], count=count)


def tallies_text(t: Translator, tallies: Tallies) -> str:
    """The figures that are given, such as "880, tries used: 2"."""
    given = {name: figure for name, figure in tallies._asdict().items() if figure is not None}
    return ", ".join(
        plain(figure) if name == "total" else tally_text(t, name, figure) for name, figure in given.items()
    )


def tallies_by_side(t: Translator, by_side: Sequence[Tallies | None], sides: Sequence[str]) -> list[str]:
    """A phrase for each side that has any figure given."""
    said = (tallies_text(t, tallies) if tallies else "" for tallies in by_side)
    return [f"{name}: {words}" for name, words in zip(sides, said, strict=True) if words]


def _totals_particulars(t: Translator, row: Totals, names: Sequence[str]) -> list[str]:
    parts = tallies_by_side(t, row.totals, side_names(names))
    return parts if row.winner is None else [*parts, winners_text(t, names, [row.winner])]


def _deal_particulars(t: Translator, deal: Played, sides: Sequence[str]) -> list[str]:
    numbers = deal.points if isinstance(deal, Deal) else deal.scores
    parts = [f"{name} {number}" for name, number in zip(sides, numbers, strict=True) if number is not None]
    dark = [t("Dark bid")] * deal.dark
    if isinstance(deal, SaidDeal):
        outcome = [] if deal.made is None else [t("Made") if deal.made else t("Failed")]
        return [t("Scores as said"), *parts, *dark, *outcome]
    parts += [f"{suit_name(t, suit)}: {sides[side]}" for suit, side in deal.marriages] + dark
    if deal.made is not None:
        parts.append(t("Ruled as made") if deal.made else t("Ruled as failed"))
    if deal.talon:
        parts.append(talon_text(t, deal.talon))
    return parts
