"""The entry pad as a pure reducer: a draft and a key give the next draft."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tusen_scorer.records.draft import Draft, Kind
from tusen_scorer.records.words import clean_note
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.needs import may_write_off
from tusen_scorer.scoring.table import Position, Table

_AMOUNT_DIGITS = 4
_MAY_GO_ON = ("10", "11", "12")


class Key(NamedTuple):
    """One of the actions in `_ACTIONS`, with its seat, digit, bid or suit."""

    action: str
    value: Any = None


@dataclass(frozen=True, slots=True)
class Pad:
    """A draft at the position in a game where its entry will go."""

    table: Table
    position: Position
    draft: Draft

    @property
    def dealer(self) -> int:
        return self.position.dealer if self.draft.dealer is None else self.draft.dealer

    @property
    def playing(self) -> list[int]:
        return self.table.playing(self.dealer)

    @property
    def defenders(self) -> list[int]:
        return [seat for seat in self.playing if seat != self.draft.player]

    @property
    def untyped(self) -> list[int]:
        """The seats with no card points yet, in the order that typing visits them."""
        typed = dict(self.draft.typed)
        return sorted(
            (seat for seat in self.playing if seat not in typed), key=lambda s: s == self.draft.player
        )

    @property
    def may_write_off(self) -> bool:
        return self.draft.player is not None and may_write_off(self.table, self.position, self.draft.player)

    @property
    def takes_talon(self) -> bool:
        return self.table.scores_talon and self.draft.kind == "deal"

    def press(self, key: Key) -> "Pad":
        return replace(self, draft=_ACTIONS[key.action](self, key.value))

    def without_sitter(self) -> "Pad":
        """Among four, a change of dealer can leave the draft naming the one who now sits out."""
        draft, sitter = self.draft, self.table.sitter(self.dealer)
        named = {draft.player, draft.cursor, *dict(draft.typed), *dict(draft.marriages).values()}
        if sitter is None or sitter not in named or draft.kind not in ("deal", "write_off"):
            return self
        marriages = tuple(each for each in draft.marriages if each[1] != sitter)
        draft = replace(_with_digits(_settled(draft), sitter, ""), marriages=marriages)
        if draft.player == sitter:
            draft = replace(draft, player=None, bidding=True, kind="deal", made=None)
        return replace(self, draft=_moved_on(self, draft))


def fresh_draft(table: Table, revision: int, dealer: int | None = None) -> Draft:
    bidding = table.mode.has_bids
    return Draft(revision=revision, dealer=dealer, bidding=bidding, cursor=None if bidding else 0)


def _moved_on(pad: Pad, draft: Draft) -> Draft:
    """The draft with its cursor on the next seat to type, or on none when only the rest is left."""
    untyped = replace(pad, draft=draft).untyped
    return replace(draft, cursor=untyped[0] if len(untyped) > 1 else None, overtype=False, hundred=False)


def _with_digits(draft: Draft, seat: int, digits: str) -> Draft:
    others = tuple(each for each in draft.typed if each[0] != seat)
    return replace(draft, typed=(*others, (seat, digits)) if digits else others, overtype=False)


def _player(pad: Pad, seat: int | None) -> Draft:
    draft = pad.draft
    if draft.kind == "adjustment":
        return replace(draft, player=seat) if seat in pad.table.seats else draft
    if seat not in (*pad.playing, None) or seat == draft.player:
        return draft
    return replace(draft, player=seat, made=None, kind="deal")


def _bid(pad: Pad, bid: int) -> Draft:
    if pad.draft.player is None:
        return pad.draft
    made = pad.draft.made if bid == pad.draft.bid else None
    return _moved_on(pad, replace(_settled(pad.draft), bid=bid, bidding=False, made=made))


def _settled(draft: Draft) -> Draft:
    """The draft without a hundred that was begun and not finished."""
    if draft.hundred and draft.cursor is not None:
        return replace(_with_digits(draft, draft.cursor, ""), hundred=False)
    return draft


def _digit(pad: Pad, digit: str) -> Draft:
    draft = pad.draft
    if draft.kind == "adjustment":
        return replace(draft, amount=(draft.amount + digit).lstrip("0")[:_AMOUNT_DIGITS])
    if draft.cursor is None or draft.kind != "deal":
        return draft
    digits = ("" if draft.overtype else dict(draft.typed).get(draft.cursor, "")) + digit
    waits = draft.hundred or (draft.cursor == draft.player and digits in _MAY_GO_ON)
    typed = _with_digits(draft, draft.cursor, digits)
    return _moved_on(pad, typed) if digits == "0" or len(digits) >= (3 if waits else 2) else typed


def _hundred(pad: Pad, _: None) -> Draft:
    draft = pad.draft
    return draft if draft.cursor is None else replace(_with_digits(draft, draft.cursor, "1"), hundred=True)


def _next(pad: Pad, _: None) -> Draft:
    draft = pad.draft
    if draft.hundred:
        return draft
    if draft.cursor in pad.untyped[:-1]:
        return replace(draft, cursor=pad.untyped[pad.untyped.index(draft.cursor) + 1])
    return _moved_on(pad, draft)


def _erase(pad: Pad, _: None) -> Draft:
    draft, typed = pad.draft, dict(pad.draft.typed)
    if draft.kind == "adjustment":
        return replace(draft, amount=draft.amount[:-1])
    if not typed:
        return draft
    seat = draft.cursor if draft.cursor is not None and draft.cursor in typed else draft.typed[-1][0]
    left = typed[seat][:-1]
    hundred = bool(left) and (len(left) == 2 or draft.hundred)
    return replace(_with_digits(draft, seat, left), cursor=seat, hundred=hundred)


def _tile(pad: Pad, seat: int) -> Draft:
    if seat not in pad.playing:
        return pad.draft
    return replace(_settled(pad.draft), cursor=seat, overtype=True, kind="deal")


def _points(pad: Pad, counts: dict[int, int]) -> Draft:
    """Card points from a recount. Where they leave one seat out, it gets the rest."""
    draft = _settled(pad.draft)
    if len(counts) >= len(pad.playing) - 1:
        draft = replace(draft, typed=())
    for seat, points in counts.items():
        draft = _with_digits(draft, seat, str(points))
    return _moved_on(pad, replace(draft, kind="deal"))


def _marriage(pad: Pad, suit: str) -> Draft:
    """To the declarer, then to each defender in turn, then to nobody."""
    draft, owners = pad.draft, dict(pad.draft.marriages)
    turns: list[int | None] = [None, *([] if draft.player is None else [draft.player]), *pad.defenders]
    owner = turns[(turns.index(owners.pop(suit, None)) + 1) % len(turns)]
    if owner is not None:
        owners[suit] = owner
    return replace(draft, marriages=tuple((each, owners[each]) for each in MARRIAGE_POINTS if each in owners))


def _write_off(pad: Pad, _: None) -> Draft:
    if pad.draft.kind == "write_off":
        return _moved_on(pad, replace(_settled(pad.draft), kind="deal"))
    return replace(pad.draft, kind="write_off") if pad.may_write_off else pad.draft


def _dealer(pad: Pad, seat: int) -> Draft:
    return replace(pad, draft=replace(pad.draft, dealer=seat)).without_sitter().draft


def _kind(pad: Pad, kind: Kind) -> Draft:
    """Start over with another kind of entry."""
    old = pad.draft
    return replace(fresh_draft(pad.table, old.revision, old.dealer), id=old.id, kind=kind)


_ACTIONS: dict[str, Callable[[Pad, Any], Draft]] = {
    "player": _player,
    "bid": _bid,
    "bid_page": lambda pad, page: replace(pad.draft, bid_page=page),
    "rebid": lambda pad, _: replace(pad.draft, bidding=pad.table.mode.has_bids),
    "digit": _digit,
    "hundred": _hundred,
    "next": _next,
    "erase": _erase,
    "tile": _tile,
    "points": _points,
    "marriage": _marriage,
    "write_off": _write_off,
    "dark": lambda pad, _: replace(pad.draft, dark=not pad.draft.dark),
    "made": lambda pad, made: replace(pad.draft, made=made),
    "talon": lambda pad, cards: replace(pad.draft, talon=cards),
    "fine": lambda pad, fine: replace(pad.draft, fine=fine),
    "note": lambda pad, note: replace(pad.draft, note=clean_note(note.strip())),
    "dealer": _dealer,
    "kind": _kind,
}
