"""A draft at its place in the game: who is in the deal, and whose number comes next."""

from dataclasses import dataclass

from tusen_scorer.scoring.needs import may_write_off
from tusen_scorer.scoring.table import Position, Table

from .draft import Draft


@dataclass(frozen=True, slots=True)
class Pad:
    """A draft, with the table and the position that its entry will be scored from."""

    table: Table
    position: Position
    draft: Draft

    def with_draft(self, draft: Draft) -> "Pad":
        """The same pad with another draft on it."""
        return Pad(self.table, self.position, draft)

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
        sitter = self.sitter
        return [side for side in self.sides if side != sitter]

    @property
    def declarer(self) -> int | None:
        """The declarer's side."""
        return None if self.draft.player is None else self.table.side_of(self.draft.player)

    @property
    def defenders(self) -> list[int]:
        declarer = self.declarer
        return [side for side in self.playing if side != declarer]

    @property
    def untyped(self) -> list[int]:
        """The sides with no card points yet, in the order that typing visits them."""
        typed, declarer = dict(self.draft.typed), self.declarer
        return sorted((side for side in self.playing if side not in typed), key=lambda side: side == declarer)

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
