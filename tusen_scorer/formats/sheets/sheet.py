"""A sheet: one header with its settings and its rows. A worksheet is usually one sheet."""

from collections.abc import Callable, Sequence

from tusen_scorer.formats.table_json import read_rules
from tusen_scorer.game.sheet_questions import NoteKind, SheetNote
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.rules import Rules

from .cells import Line
from .columns import Columns
from .dates import DateCell
from .head import Head, has_names
from .header import Block
from .rows import Row
from .vocabulary import HEADINGS


class Sheet:
    """`worksheet` is the worksheet's name if the file has several. `rules` are those to score by.

    One further down a worksheet has the rules and the reading of the one `before`, unless it gives its own.
    """

    def __init__(
        self,
        block: Block,
        rules: Callable[[Rules], Rules],
        worksheet: str = "",
        before: "Sheet | None" = None,
    ) -> None:
        self.worksheet = worksheet
        self.header_row = block.header.number
        self.head = Head(block.above)
        if before:
            self.head.data["rules"] = self.head.data["rules"] or before.head.data["rules"]
            self.head.numbers = self.head.numbers or before.head.numbers
        self.rules: Rules = rules(read_rules(self.head.data["rules"]))
        try:
            self.columns = Columns(block.header, block.body)
        except Refusal as refusal:
            raise _half_a_contract(block.header) or refusal from None
        self.mode: str | None = self.head.data.get("mode")
        if self.mode in (None, Mode.PAIRS) and self.columns.split_pairs(always=bool(self.mode)):
            self.mode = Mode.PAIRS.value
        self._lines = block.body
        self.rows: Sequence[Row] = ()
        self.notes: Sequence[SheetNote] = ()

    def read_rows(self) -> None:
        """Fill in `rows` and `notes`. Until then, only the settings and the header have been checked."""
        rows, notes = [], list(self.head.notes)
        for line in self._lines:
            if (row := Row(self.columns, line)).is_footer():
                notes.append(SheetNote(NoteKind.SUM_ROW, row.number))
            else:
                rows.append(row)
        self.rows, self.notes = rows, [note._replace(worksheet=self.worksheet) for note in notes]

    @property
    def has_bids(self) -> bool:
        return "declarer" in self.columns.fixed and "bid" in self.columns.fixed

    @property
    def could_be_deals(self) -> bool:
        """Whether it has the columns that card points and scores need."""
        return self.has_bids or self.mode == Mode.DRAW

    @property
    def has_all_totals(self) -> bool:
        """Whether every player has a column headed `NAME total`."""
        columns = self.columns
        return columns.headed == "total" or len(columns.totals) == len(set(columns.points))

    @property
    def has_half_a_contract(self) -> bool:
        """Whether it has only one of `Declarer` and `Bid`, and nothing to say that it needs neither."""
        half = ("declarer" in self.columns.fixed) != ("bid" in self.columns.fixed)
        return half and not (self.could_be_deals or self.has_all_totals or self.head.numbers)

    def lacks_column(self) -> Refusal:
        """The refusal for reading it as deals, when it lacks `Declarer` or `Bid`."""
        lacking = "bid" if "declarer" in self.columns.fixed else "declarer"
        return Refusal("column_missing", value=HEADINGS.word(lacking)).at(row=self.header_row)

    def date_cells(self) -> list[DateCell]:
        cells = [self.head.date, *(row.date for row in self.rows)]
        return [each._replace(worksheet=self.worksheet) for each in cells if each]

    def placed(self, refusal: Refusal) -> Refusal:
        """The refusal, with the worksheet's name if the file has several."""
        return refusal.at(worksheet=self.worksheet) if self.worksheet else refusal


def _half_a_contract(header: Line) -> Refusal | None:
    """Where only one of `Declarer` and `Bid` is there, the other's heading is most likely misspelt."""
    lacking = {"declarer", "bid"}.difference(map(HEADINGS.meaning, header.cells))
    if len(lacking) != 1:
        return None
    if not has_names(header):
        return Refusal("no_header").at(row=header.number)
    return Refusal("column_missing", value=HEADINGS.word(lacking.pop())).at(row=header.number)
