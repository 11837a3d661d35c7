"""What each key of the pad shows and does, for a draft. No Flet here.

A tap names a place on the pad, and is given its meaning from the draft as it is by then. So a tap that
comes before the pad is redrawn is still taken, and in order.
"""

from tusen_scorer.app import pad_keys as keys
from tusen_scorer.app.pad import Pad
from tusen_scorer.app.pad_keys import PadKey
from tusen_scorer.app.preview import DraftPreview
from tusen_scorer.records.names import side_names
from tusen_scorer.scoring.cards import ACES, SUITS
from tusen_scorer.scoring.counting import rounding_step
from tusen_scorer.scoring.needs import bids, winning_bid
from tusen_scorer.text.terms import suit_name
from tusen_scorer.text.translator import Translator

from .quick_faces import score_faces, verdict_faces
from .slots import COLUMNS, CORNERS, ROWS, SAVE_SLOT, Faces, KeyFace, Style, Words

SAVE, RECOUNT, TALON, NOTE = keys.Save(), keys.Recount(), keys.AskTalon(), keys.AskNote()
CANCEL, OUTCOME = keys.Cancel(), keys.Outcome()


def layout_of(pad: Pad) -> str:
    """The name of the keys that the pad shows. Keys keep their places while this stays the same.

    It is `bids` in step 1, and then `cards`, or on the quick pad a `ScoreKeys` and at last `verdict`.
    An `adjustment` and a `redeal` have their own.
    """
    draft = pad.draft
    if draft.kind in ("adjustment", "redeal"):
        return draft.kind
    if draft.bidding:
        return "bids"
    if not draft.said:
        return "cards"
    if draft.cursor is None or draft.kind == "write_off":
        return "verdict"
    return "digits" if rounding_step(pad.table.rules) == 1 else draft.score_keys


def key_faces_of(words: Words, pad: Pad, preview: DraftPreview) -> Faces:
    """Every key of the pad's present layout, by its place."""
    t, layout = words.t, layout_of(pad)
    if layout == "bids":
        return _bid_faces(t, pad) | _switch_face(t, pad)
    save = KeyFace(words.save, SAVE, words.save, "save", 17, rows=2).unless(preview.row is None)
    if layout in ("adjustment", "redeal"):
        return {SAVE_SLOT: save} | _other_entry_faces(t, pad)
    corners = _rebid_face(t, pad) | _switch_face(t, pad)
    if layout == "cards":
        if preview.may_be_said:
            as_said = t.within("on a key", "As said")
            save = KeyFace(t("Take them as said"), keys.Switch(), as_said, "marked", 15, rows=2)
        return corners | {SAVE_SLOT: save} | _digit_faces(t, pad) | _card_faces(words, pad)
    if _has_write_offs(pad) and (layout != "verdict" or pad.draft.kind == "write_off"):
        corners[CORNERS, 4] = _write_off_face(t, pad)
    if layout == "verdict":
        return corners | verdict_faces(words, pad, preview)
    return corners | score_faces(t, pad, layout) | (_digit_faces(t, pad) if layout == "digits" else {})


def seat_key(pad: Pad, seat: int) -> PadKey | None:
    """What a tap on a player's tile does. None for a tile that takes no taps."""
    layout = layout_of(pad)
    if layout == "adjustment" or (layout == "bids" and seat != pad.sitter):
        return keys.Player(seat)
    if layout in ("bids", "redeal"):
        return None
    if seat != pad.sitter or (pad.draft.said and pad.table.scores_talon):
        return keys.Tile(seat)
    return TALON if pad.takes_talon else None


def _bid_faces(t: Translator, pad: Pad) -> Faces:
    draft, offered, per_page = pad.draft, bids(pad.table, pad.position), ROWS * COLUMNS
    pages = [offered[first : first + per_page] for first in range(0, len(offered), per_page)]
    page = draft.bid_page % len(pages)
    wins = None if pad.declarer is None else winning_bid(pad.table, pad.position, pad.declarer)
    faces = {}
    for place, bid in enumerate(pages[page]):
        style: Style = "chosen" if bid == draft.bid else "marked" if bid == wins else "key"
        faces[divmod(place, COLUMNS)] = KeyFace(
            t("Bid {bid}", bid=bid), keys.Bid(bid), str(bid), style, 21, below="★" * (bid == wins)
        )
    following = (page + 1) % len(pages)
    first = pages[following][0]
    faces[CORNERS, 4] = KeyFace(
        t("Bids from {bid}", bid=first), keys.BidPage(following), f"{first}+", "edged", 16
    )
    if pad.table.rules.dark_bid or draft.dark:
        caption = f"{'✓ ' * draft.dark}{t.within('a dark bid, on a key', 'Dark')}"
        faces[CORNERS, 3] = KeyFace(
            t("Dark bid"), keys.Dark(), caption, "chosen" if draft.dark else "edged", 14
        )
    return faces


def _switch_face(t: Translator, pad: Pad) -> Faces:
    """It is named after the pad that it leads to."""
    caption = t.within("on a key", "Cards") if pad.draft.said else t.within("on a key", "Scores")
    return {(CORNERS, 5): KeyFace(switch_label(t, pad), keys.Switch(), "→", "edged", 16, below=caption)}


def switch_label(t: Translator, pad: Pad) -> str:
    return t("Switch to card points") if pad.draft.said else t("Switch to scores as said")


def _rebid_face(t: Translator, pad: Pad) -> Faces:
    if not pad.table.mode.has_bids:
        return {}
    label = t("Change the bid of {bid}", bid=pad.draft.bid) + f". {t('Dark bid')}" * pad.draft.dark
    above = (
        t.within("a dark bid, on a key", "Dark") if pad.draft.dark else t.within("on a key", "Bid")
    ) + " ▾"
    return {(CORNERS, 0): KeyFace(label, keys.Rebid(), str(pad.draft.bid), "edged", 20, above=above)}


def _digit_faces(t: Translator, pad: Pad) -> Faces:
    places = {(3, 2): "0"} | {(n // 3, 1 + n % 3): str(n + 1) for n in range(9)}
    faces = {slot: KeyFace(digit, keys.Digit(digit), digit) for slot, digit in places.items()}
    faces[0, 4] = KeyFace(t("Erase"), keys.Erase(), "⌫", "edged", 22)
    return {slot: face.unless(pad.draft.kind == "write_off") for slot, face in faces.items()}


def _card_faces(words: Words, pad: Pad) -> Faces:
    t, draft = words.t, pad.draft
    faces = {(row, 0): _marriage_face(words, pad, suit) for row, suit in enumerate(_by_worth(pad))}
    faces[3, 1] = KeyFace(t("100 or more"), keys.Hundred(), "100+", "edged", 16)
    faces[3, 3] = KeyFace(t("Next"), keys.Next(), t("Next"), "edged", 15)
    if pad.table.rules.ace_marriage or ACES in dict(draft.marriages):
        faces[CORNERS, 4] = _marriage_face(words, pad, ACES)
    faces = {slot: face.unless(draft.kind != "deal") for slot, face in faces.items()}
    recount = KeyFace(t("Recount"), RECOUNT, t.within("on a key", "Recount"), "edged", 13)
    return faces | {(1, 4): _write_off_face(t, pad) if _has_write_offs(pad) else recount}


def _by_worth(pad: Pad) -> list[str]:
    return sorted(SUITS, key=pad.table.rules.marriage_values.__getitem__, reverse=True)


def _has_write_offs(pad: Pad) -> bool:
    return pad.draft.kind == "write_off" or (pad.table.mode.has_bids and pad.table.rules.write_off)


def _write_off_face(t: Translator, pad: Pad) -> KeyFace:
    chosen = pad.draft.kind == "write_off"
    face = KeyFace(
        t("Write off"), keys.WriteOff(), "⚑", "chosen" if chosen else "edged", 15, below=t("Write off")
    )
    return face.unless(not (chosen or pad.may_write_off))


def _marriage_face(words: Words, pad: Pad, suit: str) -> KeyFace:
    name, key = suit_name(words.t, suit), keys.Marriage(suit)
    owner = dict(pad.draft.marriages).get(suit) if pad.draft.kind == "deal" else None
    if owner is None:
        return KeyFace(name, key, "", size=22, below=str(pad.table.rules.marriage_values[suit]), suit=suit)
    return KeyFace(f"{name}: {side_names(words.names)[owner]}", key, "", "marked", 22, suit=suit, owner=owner)


def _other_entry_faces(t: Translator, pad: Pad) -> Faces:
    """The keys of an adjustment, and the few of a redeal."""

    def way(label: str, fine: bool) -> KeyFace:
        chosen = pad.draft.fine == fine
        return KeyFace(label, keys.Fine(fine), label, "chosen" if chosen else "key", 15, "✓" * chosen, rows=2)

    cancel = t.within("on a key", "Cancel")
    faces = {
        (1, 4): KeyFace(cancel, CANCEL, cancel, "edged", 14),
        (3, 3): KeyFace(t("Note"), NOTE, t.within("on a key", "Note"), "edged", 14),
    }
    if pad.draft.kind == "redeal":
        return faces
    return faces | _digit_faces(t, pad) | {(0, 0): way(t("Deduct"), True), (2, 0): way(t("Add"), False)}
