"""An entry in words: a headline, and everything else that the table gave."""

from collections.abc import Sequence

from tusen_scorer.scoring.entries import Adjustment, Deal, Entry, Redeal, WriteOff

from .numbers import signed
from .terms import suit_name, talon_text
from .translator import Translator


def entry_headline(t: Translator, entry: Entry, names: Sequence[str]) -> str:
    match entry:
        case Redeal():
            return t("Redeal")
        case Adjustment():
            return t("Adjustment: {name} {points}", name=names[entry.player], points=signed(entry.points))
        case WriteOff():
            return t("{name} writes off {bid}", name=names[entry.declarer], bid=entry.bid)
        case Deal():
            if entry.declarer is None:
                return t("Played deal")
            return t("{name} plays {bid}", name=names[entry.declarer], bid=entry.bid)


def entry_particulars(t: Translator, entry: Entry, names: Sequence[str]) -> list[str]:
    """What the headline leaves out, so that two entries that differ read differently."""
    parts = _deal_particulars(t, entry, names) if isinstance(entry, Deal) else []
    if entry.dealer is not None:
        parts.append(t("{name} deals", name=names[entry.dealer]))
    return [*parts, t.quoted(entry.note)] if entry.note else parts


def entry_text(t: Translator, entry: Entry, names: Sequence[str]) -> str:
    return " · ".join([entry_headline(t, entry, names), *entry_particulars(t, entry, names)])


def _deal_particulars(t: Translator, deal: Deal, names: Sequence[str]) -> list[str]:
    parts = [
        f"{name} {points}" for name, points in zip(names, deal.points, strict=True) if points is not None
    ]
    parts += [f"{suit_name(t, suit)}: {names[seat]}" for suit, seat in deal.marriages]
    if deal.dark:
        parts.append(t("Dark bid"))
    if deal.made is not None:
        parts.append(t("Ruled as made") if deal.made else t("Ruled as failed"))
    if deal.talon:
        parts.append(talon_text(t, deal.talon))
    return parts
