"""A draft seen from its place in the game: who is in the deal, and whose number comes next."""

from dataclasses import dataclass, replace

from tusen_scorer.scoring.needs import may_write_off
from tusen_scorer.scoring.table import Position, Table

from .draft import Draft


@dataclass(frozen=True, slots=True)
class PadState:
    """A draft at the position in a game where its entry will go."""

    table: Table
    position: Position
    draft: Draft

    @property
    def dealer(self) -> int:
        return self.position.dealer if self.draft.dealer is None else self.draft.dealer

    @property
    def sitter(self) -> int | None:
        return self.table.sitter(self.dealer)

    @property
    def seats(self) -> list[int]:
        """All the seats, from left to right on the pad."""
        return list(self.position.order or self.table.seats)

    @property
    def sides(self) -> list[int]:
        """All the sides, from left to right on the pad."""
        return list(dict.fromkeys(map(self.table.side_of, self.seats)))

    @property
    def playing(self) -> list[int]:
        """The sides that hold cards."""
        return [side for side in self.sides if side != self.sitter]

    @property
    def declarer(self) -> int | None:
        """The declarer's side."""
        return None if self.draft.player is None else self.table.side_of(self.draft.player)

    @property
    def defenders(self) -> list[int]:
        return [side for side in self.playing if side != self.declarer]

    @property
    def untyped(self) -> list[int]:
        """The sides with no card points yet, in the order that typing visits them."""
        typed = dict(self.draft.typed)
        return sorted(
            (side for side in self.playing if side not in typed), key=lambda side: side == self.declarer
        )

    @property
    def unscored(self) -> list[int]:
        """The sides whose scores the quick pad still has to ask for, in that order."""
        sitter = self.sitter if self.table.scores_talon else None
        declarer = self.declarer if self.table.rules.made_scores == "points" else None
        typed = dict(self.draft.typed)
        return [
            side for side in (*self.defenders, sitter, declarer) if side is not None and side not in typed
        ]

    @property
    def may_write_off(self) -> bool:
        return self.draft.player is not None and may_write_off(self.table, self.position, self.draft.player)

    @property
    def takes_talon(self) -> bool:
        """Whether the pad asks for the talon's cards. The quick pad asks for the sitter's score instead."""
        return self.table.scores_talon and self.draft.kind == "deal" and not self.draft.said

    def moved_on(self, draft: Draft) -> Draft:
        """The draft with its cursor on the next side that needs a number, or on none."""
        state = replace(self, draft=draft)
        # The last side to be left without card points has the rest of the pack.
        waiting = state.unscored if draft.said else state.untyped[:-1]
        return replace(
            draft, cursor=next(iter(waiting), None), overtype=False, hundred=False, score_keys="low"
        )


def with_digits(draft: Draft, side: int, digits: str) -> Draft:
    """The draft with this side's number as the last one typed, or without it if `digits` is empty."""
    others = tuple(each for each in draft.typed if each[0] != side)
    return replace(draft, typed=(*others, (side, digits)) if digits else others, overtype=False)


def without_unfinished_hundred(draft: Draft) -> Draft:
    """The draft without a hundred that was begun and not finished."""
    if draft.hundred and draft.cursor is not None:
        return replace(with_digits(draft, draft.cursor, ""), hundred=False)
    return draft
