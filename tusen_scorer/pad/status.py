"""What the pad shows above its keys: the status line, and a tile for each player."""

from typing import Literal, NamedTuple

from tusen_scorer.game.players import Names as SeatNames
from tusen_scorer.game.players import in_pairs, side_names
from tusen_scorer.scoring.cards import PACK_POINTS, rank_worth
from tusen_scorer.scoring.entries import Deal
from tusen_scorer.scoring.reasons import FINES
from tusen_scorer.scoring.replay import Row
from tusen_scorer.text.entries import entry_headline, winners_text
from tusen_scorer.text.reasons import flag_text, reason_text
from tusen_scorer.text.refusals import cause_text
from tusen_scorer.text.terms import rank_name, talon_text
from tusen_scorer.text.translator import Translator

from . import keys
from .faces import Words, barrel_event, layout_of, tile_key
from .pad import Pad
from .preview import DraftPreview

Tone = Literal["plain", "good", "bad"]
Names = tuple[str, ...]


class Status(NamedTuple):
    """Two lines that say what to enter next, or what the entry would do."""

    headline: str
    detail: str = ""
    tone: Tone = "plain"
    warns: bool = False
    """Whether the detail is a warning."""
    contract: str = ""
    """Who plays and for how much. It is only read aloud, since the keys show it."""


def status_of(words: Words, pad: Pad, preview: DraftPreview, typed_bid: str = "") -> Status:
    """The status line. `typed_bid` is what a keyboard has given of a bid so far."""
    t, draft, row = words.t, pad.draft, preview.row
    names = SeatNames(words.names, pad.table.mode)
    if layout_of(pad) == "bids":
        return _bidding(t, names, pad, typed_bid)
    if preview.miss:
        return _miscount(t, preview.miss)
    if preview.may_be_said:
        return Status(
            f"✕ {t('Too many card points')}", t("Scores with the marriages in? Tap “As said”."), "bad"
        )
    if preview.refusal:
        return Status(f"✕ {t('Not possible')}", cause_text(t, preview.refusal), "bad")
    if draft.said and draft.kind == "deal":
        status, row = _said(t, names, pad, words.corrects), row or preview.if_made
    else:
        status = _outcome(t, names, pad, row) if row else _waiting(t, names, pad, preview)
    if row and row.flags:
        return status._replace(detail=flag_text(t, row.flags[0], names), warns=True)
    if row and preview.lacks_marriage:
        return status._replace(detail=t("Over 120 needs a marriage. Forgot one?"), warns=True)
    return status


def _bidding(t: Translator, names: Names, pad: Pad, typed_bid: str) -> Status:
    table, player = pad.table, pad.draft.player
    opener = table.left_of(pad.dealer, pad.position.order)
    opens = t("{name} opens at {bid}", name=names[opener], bid=table.lowest_bid(pad.position))
    if player is None:
        return Status(
            t("Golden deal. Who plays?") if table.is_golden(pad.position) else t("Who plays?"), opens
        )
    if typed_bid:
        return Status(t("{name} plays {bid}", name=names[player], bid=f"{typed_bid}…"), opens)
    return Status(t("{name} plays for…", name=names[player]), opens)


def _miscount(t: Translator, miss: int) -> Status:
    if miss > 0:
        headline = t("{points} over {pack}", points=miss, pack=PACK_POINTS)
    else:
        headline = t("{points} short of {pack}", points=-miss, pack=PACK_POINTS)
    if (rank := rank_worth(miss)) is None:
        detail = t("No single card explains it. Tap to recount.")
    elif miss > 0:
        detail = t("One card counted twice? {rank}. Tap to recount.", rank=rank_name(t, rank))
    else:
        detail = t("One card left out? {rank}. Tap to recount.", rank=rank_name(t, rank))
    return Status(f"✕ {headline}", detail, "bad")


def _said(t: Translator, names: Names, pad: Pad, corrects: bool) -> Status:
    draft, side = pad.draft, pad.draft.cursor
    if side is not None:
        source = t("From the talon") if side == pad.sitter else t("Marriages included")
        name = side_names(names)[side]
        asked = t("{names} score?", names=name) if in_pairs(names) else t("{name} scores?", name=name)
        return Status(asked, source, contract=_contract(t, names, pad))
    if draft.player is None:
        return Status(t("Scores as said"), _doubled(t, pad))
    question = t("Did {name} make {bid}?", name=names[draft.player], bid=draft.bid)
    hint = t("Tap a player to change a score") if corrects else t("The answer saves the deal")
    return Status(question, _doubled(t, pad) or hint)


def _waiting(t: Translator, names: Names, pad: Pad, preview: DraftPreview) -> Status:
    draft = pad.draft
    if draft.kind == "adjustment":
        return Status(t("Adjustment"), t("Choose a player, and type the points"))
    headline = t("Card points")
    if draft.cursor is not None:
        headline = t("Card points: {name}", name=side_names(names)[draft.cursor])
    if draft.player is None:
        return Status(headline, _joined(_doubled(t, pad), t("Type either player's, and tap any marriages")))
    if preview.cards_needed is None:
        needs = t("Needs a marriage") if preview.lacks_marriage else t("Needs another marriage")
    elif preview.cards_needed:
        needs = t("{name} needs {points} in cards", name=names[draft.player], points=preview.cards_needed)
    else:
        needs = t("The marriages are enough")
    hint = "" if draft.marriages else t("Tap a suit for a marriage")
    return Status(headline, _joined(needs, _doubled(t, pad) or hint), contract=_contract(t, names, pad))


def _contract(t: Translator, names: Names, pad: Pad) -> str:
    player = pad.draft.player
    return "" if player is None else t("{name} plays {bid}", name=names[player], bid=pad.draft.bid)


def _doubled(t: Translator, pad: Pad) -> str:
    return t("Golden deal") if pad.table.is_golden(pad.position) else t("Dark bid") * pad.draft.dark


def _outcome(t: Translator, names: Names, pad: Pad, row: Row) -> Status:
    entry, sides = row.entry, side_names(names)
    wins = winners_text(t, names, row.after.winners) if row.after.winners and row.counted else ""
    if not isinstance(entry, Deal):
        fines = (row.reason(side, *FINES) for side in pad.sides)
        fine = next((reason_text(t, reason) for reason in fines if reason), "")
        return Status(entry_headline(t, entry, names), wins or fine or entry.note)
    if pad.declarer is None or row.made is None:
        counts = (f"{sides[side]} {hand.points}" for side, hand in row.hands.items())
        return Status(t("Card points"), wins or _joined(*counts))
    hand = row.hands[pad.declarer]
    count = t("{name}: {points} in cards", name=sides[pad.declarer], points=hand.cards)
    count += f" + {hand.marriages}" * bool(hand.marriages)
    detail = _joined(count, wins or barrel_event(t, row, pad.declarer))
    if row.made:
        return Status(f"✓ {t('Made: {count} of {bid}', count=hand.points, bid=entry.bid)}", detail, "good")
    return Status(f"✕ {t('Failed: {count} of {bid}', count=hand.points, bid=entry.bid)}", detail, "bad")


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


class Tile(NamedTuple):
    """One player's key above the grid: a name to choose, or the side's number."""

    label: str
    state: Literal["name", "chosen", "points", "typing", "rest", "out"]
    usable: bool = True
    value: str = ""
    remark: str = ""
    """Small words in place of a value."""
    asks: bool = False
    declares: bool = False
    suits: tuple[str, ...] = ()
    place: int = 0
    """The seat while bidding, and after that the side."""


def tiles_of(t: Translator, names: tuple[str, ...], pad: Pad, preview: DraftPreview) -> list[Tile]:
    """The tiles from left to right. In pairs there are four while bidding, and then two."""
    places, called = (pad.seats, names) if layout_of(pad) == "bids" else (pad.sides, side_names(names))
    return [_tile(t, called[place], place, pad, preview)._replace(place=place) for place in places]


def _tile(t: Translator, name: str, place: int, pad: Pad, preview: DraftPreview) -> Tile:
    key, draft = tile_key(pad, place), pad.draft
    if layout_of(pad) == "redeal":
        return Tile(name, "out", usable=False)
    if key is None:
        return Tile(f"{name}: {t('sits out')}", "out", usable=False, remark=t("sits out"))
    if isinstance(key, keys.Player):
        return Tile(name, "chosen" if place == draft.player else "name")
    if isinstance(key, keys.Tile):
        return _number_tile(t, name, place, pad, preview)
    if draft.talon:
        return Tile(talon_text(t, draft.talon), "rest", remark=f"✓ {t('Talon')}")
    return Tile(t("Talon"), "rest", remark=f"{t('Talon')}?", asks=True)


def _number_tile(t: Translator, name: str, side: int, pad: Pad, preview: DraftPreview) -> Tile:
    draft = pad.draft
    label = t("Score: {name}", name=name) if draft.said else t("Card points: {name}", name=name)
    tile = Tile(label, "points", declares=side == pad.declarer)
    if draft.kind != "deal":
        return tile._replace(state="rest", value="–")
    typing, digits = side == draft.cursor, dict(draft.typed).get(side, "")
    tile = tile._replace(suits=tuple(suit for suit, owner in draft.marriages if owner == side))
    if digits or typing:
        shown = digits.ljust(3, "_") if typing and draft.hundred else digits
        return tile._replace(
            label=f"{label} {digits}".strip(), state="typing" if typing else "points", value=shown
        )
    if draft.said:
        return (
            tile
            if side in pad.unscored
            else tile._replace(state="rest", remark=t("Bid {bid}", bid=draft.bid))
        )
    if preview.row and side in preview.row.hands:
        rest = f"={preview.row.hands[side].cards}"
        return tile._replace(label=f"{label} {rest}", state="rest", value=rest)
    last = [other for other in pad.untyped if other != draft.cursor][-1]
    return tile._replace(state="rest", remark=t("the rest")) if side == last else tile
