"""What the pad's row of players shows: names to choose from, or each side's number."""

from typing import Literal, NamedTuple

from tusen_scorer.game.players import side_names
from tusen_scorer.pad import keys
from tusen_scorer.pad.faces import layout_of, seat_key
from tusen_scorer.pad.pad import Pad
from tusen_scorer.pad.preview import DraftPreview
from tusen_scorer.text.terms import talon_text
from tusen_scorer.text.translator import Translator

from .drawing import suits_of


class Tile(NamedTuple):
    label: str
    state: Literal["name", "chosen", "points", "typing", "rest", "out"]
    usable: bool = True
    value: str = ""
    remark: str = ""
    """Small words in place of a value."""
    asks: bool = False
    declares: bool = False
    suits: tuple[str, ...] = ()
    place: int | None = None
    """The seat in step 1, and after that the side. None is the tile's own place in the row."""


def tiles_of(t: Translator, names: tuple[str, ...], pad: Pad, preview: DraftPreview) -> list[Tile]:
    """The tiles from left to right. In pairs there are four in step 1, and then two."""
    places, called = (pad.seats, names) if layout_of(pad) == "bids" else (pad.sides, side_names(names))
    return [_tile(t, called[place], place, pad, preview)._replace(place=place) for place in places]


def _tile(t: Translator, name: str, place: int, pad: Pad, preview: DraftPreview) -> Tile:
    key, draft = seat_key(pad, place), pad.draft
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
    tile = tile._replace(suits=suits_of(draft.marriages, side))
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
    last = [each for each in pad.untyped if each != draft.cursor][-1]
    return tile._replace(state="rest", remark=t("the rest")) if side == last else tile
