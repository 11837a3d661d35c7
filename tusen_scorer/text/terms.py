"""The game's own words: its cards, modes and presets, and the topics of its rules."""

from collections.abc import Iterable
from enum import StrEnum, auto

from tusen_scorer.scoring.cards import ACES, PACK
from tusen_scorer.scoring.modes import Mode

from .translator import Translator, later

_SIGNS = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}
_SUITS = {
    "hearts": later("Hearts"),
    "diamonds": later("Diamonds"),
    "clubs": later("Clubs"),
    "spades": later("Spades"),
    "aces": later("Four aces"),
}
_RANKS = {
    "A": later("Ace"),
    "10": later("Ten"),
    "K": later("King"),
    "Q": later("Queen"),
    "J": later("Jack"),
    "9": later("Nine"),
}
_MODES = {
    Mode.THREE: later("Three players"),
    Mode.FOUR: later("Four players"),
    Mode.AUCTION: later("Auktion 1000"),
    Mode.DRAW: later("Dra 1000"),
    Mode.PAIRS: later("Two against two"),
}
_PRESETS = {
    "swedish": later("Swedish"),
    "classic": later("Classic"),
    "polish": later("Polish"),
    "russian": later("Russian"),
}


def suit_name(t: Translator, suit: str) -> str:
    return t(_SUITS[suit])


def rank_name(t: Translator, rank: str) -> str:
    return t(_RANKS[rank])


def rank_letter(t: Translator, rank: str) -> str:
    """What the table's own pack has in the card's corner."""
    return dict(zip(_RANKS, t("A 10 K Q J 9").split(), strict=True))[rank]


def suit_sign(t: Translator, suit: str) -> str:
    return rank_letter(t, "A") if suit == ACES else _SIGNS[suit]


def card_sign(t: Translator, card: str) -> str:
    """A card of a file as the table knows it. One that is not named is a question mark.

    >>> card_sign(Translator("en"), "JH"), card_sign(Translator("en"), "?")
    ('J♥', '?')
    """
    if card not in PACK:
        return "?"
    rank, suit = PACK[card]
    return rank_letter(t, rank) + _SIGNS[suit]


def talon_text(t: Translator, cards: Iterable[str]) -> str:
    """The talon's cards. Those that are not named, as they score nothing, are only counted.

    >>> talon_text(Translator("en"), ["AS", "?", "?"])
    'Talon: A♠ + 2 cards that score nothing'
    """
    named, others = [], 0
    for card in cards:
        if card in PACK:
            named.append(card_sign(t, card))
        else:
            others += 1
    rest = t.plural("{n} card that scores nothing", "{n} cards that score nothing", others) if others else ""
    return t("Talon: {cards}", cards=" + ".join(filter(None, [" ".join(named), rest])))


def mode_name(t: Translator, mode: Mode) -> str:
    return t(_MODES[mode])


def preset_name(t: Translator, preset: str) -> str:
    return t(_PRESETS[preset])


class Topic(StrEnum):
    """In reading order."""

    PAIRS = auto()
    CARDS = auto()
    MARRIAGES = auto()
    BIDDING = auto()
    PLAY = auto()
    DECLARER = auto()
    ROUNDING = auto()
    AS_SAID = auto()
    SITTER = auto()
    DARK_BID = auto()
    GOLDEN_ROUND = auto()
    WRITE_OFFS = auto()
    ZEROS = auto()
    BARREL = auto()
    LOCK = auto()
    CAP = auto()
    DUMP_TRUCK = auto()
    ADJUSTMENTS = auto()
    LAST_WORD = auto()
    SEATS = auto()
    WINNING = auto()


_TITLES = {
    Topic.CARDS: later("The cards"),
    Topic.MARRIAGES: later("Marriages"),
    Topic.BIDDING: later("Bidding"),
    Topic.PLAY: later("The play"),
    Topic.DECLARER: later("The declarer's score"),
    Topic.ROUNDING: later("Counting and rounding"),
    Topic.SITTER: later("The dealer sits out"),
    Topic.DARK_BID: later("Dark bids"),
    Topic.GOLDEN_ROUND: later("The golden round"),
    Topic.WRITE_OFFS: later("Write-offs"),
    Topic.ZEROS: later("Zeros"),
    Topic.BARREL: later("The barrel"),
    Topic.LOCK: later("The lock"),
    Topic.DUMP_TRUCK: later("The dump truck"),
    Topic.ADJUSTMENTS: later("Redeals and adjustments"),
    Topic.WINNING: later("Winning"),
    Topic.CAP: later("The cap"),
    Topic.LAST_WORD: later("The table's last word"),
    Topic.PAIRS: later("Playing in pairs"),
    Topic.AS_SAID: later("Scores as the table says them"),
    Topic.SEATS: later("Changing seats"),
}


def topic_title(t: Translator, topic: Topic) -> str:
    return t(_TITLES[topic])
