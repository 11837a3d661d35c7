"""Whole deals from a real keyboard."""

from tusen_scorer.scoring.cards import ACES, SUITS
from tusen_scorer.scoring.needs import bids
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.text.translator import Translator

from . import keys
from .faces import layout_of
from .keys import PadKey
from .pad import Pad

_BID_DIGITS = 3
_SYNONYMS = {"Add": "+", "Subtract": "-", "Delete": "Backspace", ",": " "}
_DEAL_KEYS: dict[str, PadKey] = {
    "Backspace": keys.Erase(),
    "Arrow Right": keys.Next(),
    "W": keys.WriteOff(),
    "B": keys.Rebid(),
    "O": keys.Outcome(),
    **{suit[0].upper(): keys.Marriage(suit) for suit in SUITS},
}
_VERDICTS = {"M": True, "+": True, "F": False, "-": False}
_ADJUSTMENT_KEYS: dict[str, PadKey] = {"Backspace": keys.Erase(), "+": keys.Fine(False), "-": keys.Fine(True)}


class Keyboard:
    """Turns the names of typed keys into the pad's keys. A bid is gathered here until it is whole."""

    def __init__(self) -> None:
        self.typed_bid = ""
        self._seat_given = False
        self._after_digit = False
        self.missed_key = False
        """Whether a typed key was refused. Someone who types without looking must not save over that."""

    def reset(self) -> None:
        """Forget what was typed. Call this when the pad is changed some other way, as by a finger."""
        self._forget_bid()
        self.missed_key = False

    def _forget_bid(self) -> None:
        self.typed_bid, self._seat_given, self._after_digit = "", False, False

    def keys(self, name: str, pad: Pad, savable: bool) -> list[PadKey] | None:
        """The pad's keys for one typed key, or a `Refusal` that says why it means nothing just now.

        The list is empty for a key that only separates numbers, or is kept in `typed_bid`. None says
        that the bid before the key has ended: press `ended_bid()`, and then give the key again.
        """
        name = name.removeprefix("Numpad ")
        name, layout = _SYNONYMS.get(name, name), layout_of(pad)
        if name == "Escape" and layout in ("adjustment", "redeal"):
            return [keys.Cancel()]
        if len(name) > 1 and name not in ("Enter", "Backspace", "Arrow Right"):
            return []
        if layout == "bids":
            return self._bidding(name, pad)
        after_digit, self._after_digit = self._after_digit, _is_digit(name)
        if layout in ("adjustment", "redeal"):
            return _other_entry(name, pad)
        if _is_digit(name):
            return self._digit(name, pad, after_digit)
        if name in ("Enter", " "):
            return _separator(name, pad, savable, after_digit)
        return [_deal_key(name, pad)]

    def ended_bid(self) -> PadKey:
        typed = self.typed_bid
        self._forget_bid()
        return keys.Bid(int(typed))

    def _digit(self, digit: str, pad: Pad, after_digit: bool) -> list[PadKey]:
        """A deal that came back from the sheet is typed anew from its start."""
        if after_digit or not pad.draft.time or pad.draft.cursor is not None:
            return [keys.Digit(digit)]
        if not pad.table.mode.has_bids:
            return [keys.NewEntry("deal"), keys.Digit(digit)]
        self._forget_bid()
        return [keys.NewEntry("deal"), _player(digit, pad.seats)]

    def _bidding(self, name: str, pad: Pad) -> list[PadKey] | None:
        typed, offered = self.typed_bid, bids(pad.table, pad.position)
        if name == "Backspace":
            if not typed and pad.draft.player is None:
                raise Refusal("pad_nothing_to_erase")
            self.typed_bid = typed[:-1]
            return [] if typed else [keys.Player(None)]
        # With a bid on the pad already, the digits may be a new bid, or a seat and then a bid.
        may_be_seat = pad.draft.bid is not None and not self._seat_given
        if len(typed) == _BID_DIGITS:
            if may_be_seat and _is_digit(name) and _is_seat_and_bid(typed + name, pad):
                self.typed_bid = typed[1:] + name
                return [_player(typed[0], pad.seats), self.ended_bid()]
            if int(typed) not in offered:
                raise _typo(typed, offered)
            return None
        if _is_digit(name):
            return self._bid_digit(name, pad, may_be_seat)
        if name == " " and may_be_seat and len(typed) == 1:
            self.typed_bid, self._seat_given = "", True
            return [_player(typed, pad.seats)]
        return _bidding_key(name, pad, typed)

    def _bid_digit(self, digit: str, pad: Pad, may_be_seat: bool) -> list[PadKey]:
        if pad.draft.player is None:
            self._seat_given = True
            return [_player(digit, pad.seats)]
        typed = self.typed_bid = self.typed_bid + digit
        if len(typed) < _BID_DIGITS or (may_be_seat and _is_seat_and_bid(typed, pad)):
            return []
        if int(typed) not in (offered := bids(pad.table, pad.position)):
            raise _typo(typed, offered)
        bid = self.ended_bid()
        self._after_digit = True
        return [bid]


def _is_digit(name: str) -> bool:
    return len(name) == 1 and name in "0123456789"


def _player(digit: str, tiles: list[int]) -> PadKey:
    """Players are numbered from the left, as their tiles lie."""
    if not 1 <= int(digit) <= len(tiles):
        raise Refusal("pad_no_such_seat", limit=len(tiles))
    return keys.Player(tiles[int(digit) - 1])


def _is_seat_and_bid(typed: str, pad: Pad) -> bool:
    """Whether these digits are a seat's number followed by a bid, or by the beginning of one."""
    offered = map(str, bids(pad.table, pad.position))
    return int(typed[0]) - 1 in pad.table.seats and any(bid.startswith(typed[1:]) for bid in offered)


def _typo(typed: str, offered: range) -> Refusal:
    return Refusal("pad_bid_typo", bid=typed, low=offered[0], high=offered[-1], step=offered.step)


def _bidding_key(name: str, pad: Pad, typed: str) -> list[PadKey]:
    draft = pad.draft
    if name == "P":
        return [keys.Switch()]
    if name == "X" and pad.table.rules.dark_bid:
        return [keys.Dark()]
    if name == " " and not typed:
        return []
    if name == "Enter" and not typed and draft.player is not None and draft.bid is not None:
        return [keys.Bid(draft.bid)]
    raise Refusal("pad_player_first" if draft.player is None else "pad_bid_first")


def _separator(name: str, pad: Pad, savable: bool, after_digit: bool) -> list[PadKey]:
    """Enter and Space end a number. One that has ended by itself needs no more, and then Enter saves."""
    draft = pad.draft
    typing = draft.kind == "deal" and not draft.overtype and draft.cursor in dict(draft.typed)
    if name == "Enter" and savable:
        return [keys.Save()]
    if typing:
        return [keys.Next()]
    return [] if name == " " or after_digit else [keys.Save()]


def _deal_key(name: str, pad: Pad) -> PadKey:
    rules, said = pad.table.rules, pad.draft.said
    offered: dict[str, PadKey | None] = {
        **{letter: keys.SaveAs(made) for letter, made in _VERDICTS.items() if said},
        **({} if said else {"+": keys.Hundred()}),
        **_DEAL_KEYS,
        "P": keys.Switch(),
        "X": keys.Dark() if rules.dark_bid and pad.table.mode.has_bids else None,
        "A": keys.Marriage(ACES) if rules.ace_marriage else None,
        "T": keys.AskTalon() if pad.takes_talon else None,
    }
    if key := offered.get(name):
        return key
    raise Refusal("pad_no_such_key")


def _other_entry(name: str, pad: Pad) -> list[PadKey]:
    if name in ("Enter", " "):
        return [keys.Save()] if name == "Enter" else []
    if pad.draft.kind == "redeal":
        raise Refusal("pad_no_points")
    if _is_digit(name):
        return [_player(name, pad.sides) if pad.draft.player is None else keys.Digit(name)]
    if name not in _ADJUSTMENT_KEYS:
        raise Refusal("pad_no_such_key")
    return [_ADJUSTMENT_KEYS[name]]


def keyboard_help(t: Translator, pad: Pad) -> list[tuple[str, str]]:
    """(keys, what they do), for the pad that is showing."""
    table, rules, said = pad.table, pad.table.rules, pad.draft.said
    bidding = table.mode.has_bids
    lines = [
        (bidding, f"1–{table.mode.seats}", t("The declarer, then type the bid")),
        (not said, "H D C S" + " A" * rules.ace_marriage, t("Marriages")),
        (True, "0–9", t("Scores, with a space after each") if said else t("Card points")),
        (not said, "+", t("100 or more")),
        (said and bidding, "M  F", t("Made or Failed")),
        (bidding, "B", t("Change the bid")),
        (bidding and rules.dark_bid, "X", t("Dark bid")),
        (bidding and rules.write_off, "W", t("Write off")),
        (table.scores_talon and not said, "T", t("Talon")),
        (True, "P", t("The other pad")),
        (True, "O", t("Ruling, recount or note")),
        (True, "Enter", t("Next, then Save")),
        (True, "Ctrl+Z", t("Undo")),
    ]
    return [(shortcut, words) for shown, shortcut, words in lines if shown]
