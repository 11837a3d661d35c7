"""Whole numbers typed key by key: an adjustment, a figure in a dialog, or the totals of an old game."""

from typing import NamedTuple

from tusen_scorer.scoring.entries import Tallies, Totals
from tusen_scorer.scoring.refusal import Refusal


class TypedNumber(NamedTuple):
    """The text of one number.

    >>> TypedNumber.over(50).negated().with_digit("6").with_digit("0").value
    -60
    """

    text: str = ""
    is_old: bool = False
    """Whether the text was there before typing began. The first digit or minus then replaces it."""

    @classmethod
    def over(cls, value: int | None) -> "TypedNumber":
        """A number that is shown, to be kept or typed over."""
        return cls("" if value is None else str(value), is_old=True)

    @property
    def value(self) -> int | None:
        """None until there is a digit."""
        return int(self.text) if self.text.strip("-") else None

    def with_digit(self, digit: str, most_digits: int = 4) -> "TypedNumber":
        text = "" if self.is_old else self.text
        if len(text.lstrip("-")) >= most_digits:
            raise Refusal("pad_too_many_digits", limit=most_digits)
        return TypedNumber((text[:-1] if text in ("0", "-0") else text) + digit)

    def negated(self) -> "TypedNumber":
        text = "" if self.is_old else self.text
        return TypedNumber(text[1:] if text.startswith("-") else f"-{text}")

    def erased(self) -> "TypedNumber":
        return TypedNumber(self.text[:-1])


class TypedRow(NamedTuple):
    """A total for each side, and the side that the keys go to."""

    cells: tuple[TypedNumber, ...]
    cursor: int = 0

    @classmethod
    def blank(cls, sides: int) -> "TypedRow":
        return cls((TypedNumber(),) * sides)

    @classmethod
    def over(cls, row: Totals) -> "TypedRow":
        """A stored row, to be kept or typed over."""
        return cls(tuple(TypedNumber.over(tallies.total if tallies else None) for tallies in row.totals))

    @property
    def number(self) -> TypedNumber:
        """The one under the cursor."""
        return self.cells[self.cursor]

    @property
    def totals(self) -> tuple[int | None, ...]:
        return tuple(cell.value for cell in self.cells)

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.cells) - 1

    def entry(self, final: bool) -> Totals:
        totals = tuple(None if total is None else Tallies(total) for total in self.totals)
        return Totals(totals=totals, final=final)

    def with_number(self, number: TypedNumber) -> "TypedRow":
        return self._replace(cells=(*self.cells[: self.cursor], number, *self.cells[self.cursor + 1 :]))

    def at(self, side: int) -> "TypedRow":
        """The row with the cursor on this side, whose number is then typed over."""
        return TypedRow(tuple(cell._replace(is_old=True) for cell in self.cells), side)

    def moved_on(self) -> "TypedRow":
        return self if self.at_end else self.at(self.cursor + 1)

    def erased(self) -> "TypedRow":
        """Erase the last character, or step back from an empty cell."""
        return (
            self.with_number(self.number.erased()) if self.number.text else self.at(max(0, self.cursor - 1))
        )
