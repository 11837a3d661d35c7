"""What each key of the pad shows and does, for a draft.

A tap names a place on the pad, and is given its meaning from the draft as it is by then. So a tap that
comes before the pad is redrawn is still taken, and in order.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from tusen_scorer.game.players import side_names
from tusen_scorer.scoring.cards import ACES, SUITS
from tusen_scorer.scoring.counting import rounding_step
from tusen_scorer.scoring.needs import bids, winning_bid
from tusen_scorer.scoring.reasons import FALLS, Rule
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.replay import Row
from tusen_scorer.text.numbers import plain, signed
from tusen_scorer.text.terms import suit_name
from tusen_scorer.text.translator import Translator

from . import keys
from .keys import PadKey
from .pad import Pad
from .preview import DraftPreview

COLUMNS, ROWS = 5, 4

Slot = tuple[int, int]
"""(row, column) of the grid. The rows named below are outside it."""
PLAYERS, CORNERS, VERDICTS = -1, -2, -3
"""The tiles, the keys beside the status line, and the large keys that end a deal on the quick pad."""
SAVE_SLOT = (2, 4)
STATUS = (CORNERS, 1)
FAILED_SLOT, MADE_SLOT, WIDE_SAVE_SLOT = (VERDICTS, 0), (VERDICTS, 1), (VERDICTS, 2)

Style = Literal["key", "edged", "chosen", "marked", "save", "made", "failed", "chosen_failed", "switch"]

_UNDER_VERDICTS = {FAILED_SLOT: range(3), MADE_SLOT: range(2, COLUMNS), WIDE_SAVE_SLOT: range(COLUMNS)}
_KEYS = ROWS * COLUMNS
_NOTHING_BUT_NO_ZERO = 2
"""The score for a trick that was worth too little to be written down: it rounds to 0, and is no zero."""


class KeyFace(NamedTuple):
    """What one key shows and does. `label` is read aloud, and a face with no `key` is greyed out."""

    label: str
    key: PadKey | None
    caption: str
    style: Style = "key"
    size: float = 24
    above: str = ""
    below: str = ""
    suit: str = ""
    owner: int | None = None
    rows: int = 1
    remark: str = ""
    """Small words at the foot of Made or Failed."""
    barred: PadKey | None = None
    """What a greyed-out key would be. A tap tries it all the same, so that the pad says why not."""

    def unless(self, barred: bool) -> "KeyFace":
        """This face, greyed out if `barred`."""
        return self._replace(key=None, barred=self.key) if barred else self


Faces = dict[Slot, KeyFace]

_DIGITS: Faces = {
    slot: KeyFace(digit, keys.Digit(digit), digit)
    for slot, digit in ({(3, 2): "0"} | {(n // 3, 1 + n % 3): str(n + 1) for n in range(9)}).items()
}


class Words(NamedTuple):
    """What the captions are made from."""

    t: Translator
    names: tuple[str, ...]
    corrects: bool = False
    """In a correction Made and Failed only choose, and Save is a key of its own."""
    made_before: bool | None = None
    """How the bid went when this deal was on the sheet."""


def face_at(faces: Faces, slot: Slot) -> KeyFace | None:
    """The key at this place, which may be the lower half of a tall one."""
    above = faces.get((slot[0] - 1, slot[1]))
    return faces.get(slot) or (above if above and above.rows == 2 else None)


def key_at(pad: Pad, preview: DraftPreview, faces: Faces, slot: Slot) -> PadKey:
    """The key that a tap on this place means now. A place that has lost its key raises a `Refusal`."""
    layout = layout_of(pad)
    if slot == STATUS:
        return keys.Recount() if preview.miss else keys.Outcome()
    if slot[0] == PLAYERS:
        key = tile_key(pad, slot[1])
        reason = "pad_no_points" if layout == "redeal" else "pad_sits_out"
    else:
        face = face_at(faces, slot)
        key = face.key or face.barred if face else None
        reason = "pad_all_scored" if layout == "verdict" else "pad_no_such_key"
    if key is None:
        raise Refusal(reason)
    return key


def area_of(faces: Faces, slot: Slot) -> set[Slot]:
    """The places of the grid that the key at `slot` covers, for telling a double tap from two taps."""
    if slot in _UNDER_VERDICTS:
        return {(row, column) for row in range(ROWS) for column in _UNDER_VERDICTS[slot]}
    face, (row, column) = face_at(faces, slot), slot
    if face is None or face.rows == 1:
        return {slot}
    return {slot, (row + 1 if slot in faces else row - 1, column)}


def _score_faces(t: Translator, pad: Pad, page: str) -> Faces:
    """The keys of one page of scores. On the page of digits, these are the keys around the digits."""
    step = rounding_step(pad.table.rules)
    turn = _KEYS * step
    if page == "low":
        more = KeyFace(t("Scores from {score}", score=turn), keys.ScorePage("high"), f"{turn}+", "edged", 16)
        return {(CORNERS, 3): more} | _grid(_scores(t, range(0, turn, step)))
    back = KeyFace(t("Scores from {score}", score=0), keys.ScorePage("low"), f"0–{turn - step}", "edged", 14)
    if page == "digits":
        done = KeyFace(t("Next"), keys.Next(), t("Next"), "save", 17, rows=2)
        faces = {(2, 4): done.unless(pad.draft.cursor not in dict(pad.draft.typed))}
        return faces if step == 1 else faces | {(CORNERS, 3): back}
    scores = range(turn, pad.table.highest_bid + 1, step)[: _KEYS - 2]
    nothing = KeyFace(
        t("Nothing, but no zero"),
        keys.Score(_NOTHING_BUT_NO_ZERO),
        "0",
        "edged",
        18,
        below=t.within("a score of 0 that is not a zero, on a key", "no Ø"),
    )
    other = KeyFace(
        t("Another number"), keys.ScorePage("digits"), "…", "edged", 18, below=t.within("on a key", "Other")
    )
    return {(CORNERS, 3): back} | _grid((*_scores(t, scores), nothing, other))


def _save_face(t: Translator, preview: DraftPreview) -> KeyFace:
    caption = t.within("on a key", "Save")
    return KeyFace(caption, keys.Save(), caption, "save").unless(preview.row is None)


def _verdict_faces(words: Words, pad: Pad, preview: DraftPreview) -> Faces:
    """Failed and Made, each with the total that it leads to. With no bid to judge there is only Save."""
    t, declarer, save = words.t, pad.declarer, {WIDE_SAVE_SLOT: _save_face(words.t, preview)}
    if pad.draft.kind == "write_off" or declarer is None:
        return save

    def verdict(made: bool, row: Row | None) -> KeyFace:
        sign, word = ("✓", t("Made")) if made else ("✕", t("Failed"))
        style: Style = "made" if made else "failed"
        if words.corrects:
            is_chosen = preview.row is not None and preview.row.made == made
            style = ("chosen" if made else "chosen_failed") if is_chosen else "edged"
        face = KeyFace(word, keys.SaveAs(made), f"{sign} {word}", style)
        if row is None:
            return face.unless(True)
        change, total = signed(row.change(declarer)), plain(row.after.totals[declarer])
        event, earlier = _event(t, row, declarer), t("As before") if made == words.made_before else ""
        return face._replace(
            label=". ".join(filter(None, [word, f"{change} → {total}", event, earlier])),
            above=change,
            below=f"→ {total}",
            remark=" · ".join(filter(None, [earlier, event])),
        )

    answers = {FAILED_SLOT: verdict(False, preview.if_failed), MADE_SLOT: verdict(True, preview.if_made)}
    return answers | save if words.corrects else answers


def barrel_event(t: Translator, row: Row, side: int) -> str:
    """What the row does to a side on the barrel, in a few words. Empty if there is nothing to tell."""
    if row.reason(side, *FALLS):
        return t("falls off the barrel")
    if (used := row.reason(side, Rule.BARREL_TRY)) and used.facts["of"]:
        return t("try {number} of {limit}", number=used.facts["nth"], limit=used.facts["of"])
    return ""


def _event(t: Translator, row: Row, side: int) -> str:
    if row.counted and side in row.after.winners:
        return f"★ {t('Winner')}"
    return t("on the barrel") if row.reason(side, Rule.BARREL_ARRIVAL) else barrel_event(t, row, side)


@lru_cache(maxsize=16)
def _scores(t: Translator, scores: range) -> tuple[KeyFace, ...]:
    return tuple(
        KeyFace(t("Score {score}", score=score), keys.Score(score), str(score or "Ø"), size=21)
        for score in scores
    )


@lru_cache(maxsize=16)
def _bids(t: Translator, offered: range) -> tuple[KeyFace, ...]:
    return tuple(KeyFace(t("Bid {bid}", bid=bid), keys.Bid(bid), str(bid), size=21) for bid in offered)


def _grid(faces: tuple[KeyFace, ...]) -> Faces:
    return {divmod(place, COLUMNS): face for place, face in enumerate(faces)}


def layout_of(pad: Pad) -> str:
    """The name of the keys that the pad shows. Keys keep their places while this stays the same.

    It is `bids` at first, and then `cards`, or on the quick pad a `ScoreKeys` and at last `verdict`.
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
    save = _save_face(t, preview)._replace(size=17, rows=2)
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
        return corners | _verdict_faces(words, pad, preview)
    return corners | _score_faces(t, pad, layout) | (_digit_faces(t, pad) if layout == "digits" else {})


def tile_key(pad: Pad, place: int) -> PadKey | None:
    """What a tap on a tile does, or None. `place` is a seat while bidding, and after that a side."""
    layout = layout_of(pad)
    if layout == "adjustment" or (layout == "bids" and place != pad.sitter):
        return keys.Player(place)
    if layout in ("bids", "redeal"):
        return None
    if place != pad.sitter or (pad.draft.said and pad.table.scores_talon):
        return keys.Tile(place)
    return keys.AskTalon() if pad.takes_talon else None


def _bid_faces(t: Translator, pad: Pad) -> Faces:
    draft, offered, per_page = pad.draft, bids(pad.table, pad.position), ROWS * COLUMNS
    pages = [offered[first : first + per_page] for first in range(0, len(offered), per_page)]
    page = draft.bid_page % len(pages)
    wins = None if pad.declarer is None else winning_bid(pad.table, pad.position, pad.declarer)
    faces = _grid(_bids(t, pages[page]))
    for bid in {wins, draft.bid}:
        if bid is not None and bid in pages[page]:
            slot = divmod(pages[page].index(bid), COLUMNS)
            style: Style = "chosen" if bid == draft.bid else "marked"
            faces[slot] = faces[slot]._replace(style=style, below="★" * (bid == wins))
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
    """The key that switches pads. It is named after the pad that it leads to."""
    caption = t.within("on a key", "Cards") if pad.draft.said else t.within("on a key", "Scores")
    return {(CORNERS, 5): KeyFace(_switch_label(t, pad), keys.Switch(), "", "switch", below=caption)}


def _switch_label(t: Translator, pad: Pad) -> str:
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
    faces = _DIGITS | {(0, 4): KeyFace(t("Erase"), keys.Erase(), "⌫", "edged", 22)}
    return {slot: face.unless(pad.draft.kind == "write_off") for slot, face in faces.items()}


def _card_faces(words: Words, pad: Pad) -> Faces:
    t, draft = words.t, pad.draft
    faces = {(row, 0): _marriage_face(words, pad, suit) for row, suit in enumerate(_by_worth(pad))}
    faces[3, 1] = KeyFace(t("100 or more"), keys.Hundred(), "100+", "edged", 16)
    faces[3, 3] = KeyFace(t("Next"), keys.Next(), t("Next"), "edged", 15)
    if pad.table.rules.ace_marriage or ACES in dict(draft.marriages):
        faces[CORNERS, 4] = _marriage_face(words, pad, ACES)
    faces = {slot: face.unless(draft.kind != "deal") for slot, face in faces.items()}
    recount = KeyFace(t("Recount"), keys.Recount(), t.within("on a key", "Recount"), "edged", 13)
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
        (1, 4): KeyFace(cancel, keys.Cancel(), cancel, "edged", 14),
        (3, 3): KeyFace(t("Note"), keys.AskNote(), t.within("on a key", "Note"), "edged", 14),
    }
    if pad.draft.kind == "redeal":
        return faces
    return faces | _digit_faces(t, pad) | {(0, 0): way(t("Deduct"), True), (2, 0): way(t("Add"), False)}
