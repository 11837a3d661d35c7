"""The reader: from a grid and its layout to checked games. It guesses nothing."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from itertools import permutations
from typing import NamedTuple, TypeVar

from tusen_scorer.formats.fingerprint import without_idle_ruling
from tusen_scorer.game.change import Details
from tusen_scorer.game.game import Game
from tusen_scorer.game.paper_check import PaperRow
from tusen_scorer.game.players import Player
from tusen_scorer.game.sheet_layout import Ending, Layout, NoteKind, Numbers, SheetNote, WhichTotals, Zeros
from tusen_scorer.game.typed_text import clean_names, clean_note, clean_title
from tusen_scorer.scoring.cards import MARRIAGE_POINTS
from tusen_scorer.scoring.checks import MOST_ENTRIES, check_entry, check_start
from tusen_scorer.scoring.entries import (
    Adjustment,
    Deal,
    Entry,
    Redeal,
    Reseating,
    SaidDeal,
    Tallies,
    Totals,
    WriteOff,
)
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode, modes_for
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.replay import play
from tusen_scorer.scoring.rules import Rules
from tusen_scorer.scoring.table import Position, Start, Table

from .dates import chosen_date, day_number, readings_in
from .grid import DASHES, a_number
from .rows import CONTRACT, Row, Sheet, a_total, find_name, wrong_players
from .settings import a_mode, a_reading, a_title
from .vocabulary import AND, AND_WORDS, HEADINGS, RESULTS

T = TypeVar("T")

LEAST_TOTAL = 60
"""Someone gets or loses at least this much in every deal that is scored, so it shows in any result."""
_OF_A_DEAL = (*MARRIAGE_POINTS, "dark", "talon")
_STILL_SAY_SOMETHING = (None, NoteKind.SUM_ROW, NoteKind.REPEATED_TOTALS, NoteKind.YEAR_ROW)
"""Rows that are left out for these reasons may still have a date, a winner or a note."""
_SUIT_LETTERS = str.maketrans("♥♦♣♠", "HDCS", "\ufe0f")
_TALLY = re.compile(rf"[\s,;]*({'|'.join(Tallies._fields)})=([^\s,;]*)", re.IGNORECASE)


class GameRows(NamedTuple):
    """One game of a sheet, before it is read. `entries` are those of its rows that hold an entry."""

    rows: list[Row]
    entries: list[Row]
    started: str = ""
    is_first: bool = True
    """Whether it is the sheet's first game, which alone gets the sheet's id, start and first dealer."""
    is_last: bool = True
    title: str = ""
    """Its title, if the sheet gives none."""
    time: str = ""
    """The time for its entries, which keeps games of one day in the file's order."""


class SheetGame(NamedTuple):
    """A game that has been read, with the running totals that its sheet gives."""

    game: Game
    paper: tuple[PaperRow, ...]
    notes: tuple[SheetNote, ...]
    numbers: Numbers
    disagrees_at: Row | None
    """The first row whose own totals or payments are not what the rules give."""
    stops_at: Row | None
    """The last row, if the game stops there just short of the target, as when the win is not written down."""


def is_entry(row: Row, numbers: Numbers) -> bool:
    """Whether a row that is not left out holds an entry, if the numbers are these."""
    if numbers is Numbers.TOTALS and not (row.text("declarer") or row.text("result")):
        return bool(row.running_totals())
    return row.holds_entry or (numbers is Numbers.RESULTS and bool(row.text("winner")))


def games_in(sheet: Sheet, layout: Layout) -> list[GameRows]:
    """The rows of each game, with its date. One with no date of its own has the nearest above, or below."""
    games = [GameRows([], [])]
    for row in sheet.rows:
        if row.number in layout.starts:
            games.append(GameRows([], []))
        if (reason := layout.left_out.get(row.number)) in _STILL_SAY_SOMETHING:
            games[-1].rows.append(row)
            games[-1].entries.extend([row] if not reason and is_entry(row, layout.numbers) else [])
    above = chosen_date(readings_in(sheet.settings.get("started", ""), sheet.grid.year), layout.dates)
    nearest, step = above, -1 if layout.dates_below else 1
    for index in range(len(games))[::step]:
        game, started = games[index], None
        for row in game.rows[::step]:
            if layout.left_out.get(row.number) is NoteKind.YEAR_ROW:
                nearest = ""
            elif row.date and (own := chosen_date(row.date[1], layout.dates)):
                nearest = own
                if started == "" or (started and row is game.entries[-1] and not _is_dated(game, row)):
                    started = own
            if game.entries and row is game.entries[0]:
                started = nearest
        started = above if above and len(games) == 1 else nearest if started is None else started
        games[index] = game._replace(started=started, is_first=not index, is_last=index == len(games) - 1)
    return games


def _is_dated(game: GameRows, before: Row) -> bool:
    return any(row.date for row in game.rows if row.number < before.number)


def read_game(sheet: Sheet, layout: Layout, rules: Rules, rows: GameRows) -> SheetGame:
    """One checked game, scored by these rules. A fault is refused by worksheet, row and column."""
    with refusals_at(**sheet.grid.place):
        if len(rows.entries) > MOST_ENTRIES:
            raise Refusal("too_many_entries", limit=MOST_ENTRIES)
        if layout.numbers.are_deals and not sheet.has_bids and len(sheet.players) != Mode.DRAW.seats:
            raise column_missing(sheet)
        return _Reader(sheet, layout, rules, rows).read()


def column_missing(sheet: Sheet) -> Refusal:
    """The refusal for reading a sheet as deals, when it lacks `Declarer` or `Bid`."""
    lacking = "bid" if "declarer" in sheet.roles else "declarer"
    return Refusal("column_missing", value=HEADINGS.word(lacking)).at(row=sheet.grid.header.number)


class _Reader:
    """Reads one game. `_columns` has each seat's column, which the partners of a pair may share."""

    def __init__(self, sheet: Sheet, layout: Layout, rules: Rules, rows: GameRows) -> None:
        self._sheet, self._layout, self._rows, self._numbers = sheet, layout, rows, layout.numbers
        self._settings = dict(sheet.settings)
        for name in () if rows.is_first else ("id", "first_dealer", "set_aside"):
            self._settings.pop(name, None)
        self._id = self._first("id").read("id", clean_title) if self._has("id") else self._settings.get("id")
        is_outside = any(row.number in layout.outside_mode for row in rows.entries[:1])
        mode = self._first("mode").read("mode", a_mode) if self._has("mode") else None
        mode = mode or (None if is_outside else layout.mode)
        self._columns = self._lineup(mode)
        pairs = [sheet.columns[index].partners for index in self._columns]
        if len(pairs) == 2 and all(pairs) and mode in (None, Mode.PAIRS):
            names = [pair[partner] for partner in (0, 1) for pair in pairs]
            mode, self._columns = Mode.PAIRS, self._columns * 2
        else:
            self._columns = self._seated(self._columns, mode)
            names = [sheet.players[index] for index in self._columns]
        with refusals_at(row=sheet.grid.header.number):
            self._names = clean_names(names)
        self._table = self._with_settings(Table(self._checked_mode(mode), rules))
        self._notes: list[SheetNote] = []
        self._totals = [0] * self._table.mode.sides
        self._disagrees_at: Row | None = None

    def read(self) -> SheetGame:
        entries, paper, position = list[Entry](), list[PaperRow](), self._table.opening()
        own = set(self._rows.entries)
        for row in self._rows.rows:
            if self._layout.left_out.get(row.number) in (NoteKind.SUM_ROW, NoteKind.YEAR_ROW):
                continue
            before = position
            if row in own:
                entries.append(self._checked(row, position, self._entry(row, position)))
                position = play(self._table, position, entries[-1]).after
            elif (note := row.note()) and entries:
                with refusals_at(row=row.number):
                    entries[-1] = replace(entries[-1], note=clean_note(f"{entries[-1].note}\n{note}".strip()))
            elif note:
                self._note(NoteKind.UNUSED_ROW, row, note)
            if self._numbers not in (Numbers.TOTALS, Numbers.RESULTS):
                written = self._by_side(row, row.written_totals(), partners_agree=False)
                position = self._held_to_the_sheet(row, written, entries, before, position)
                paper.append(PaperRow(row.number, len(entries), tuple(map(written.get, self._table.sides))))
        stops_at = self._end(entries, position)
        details = self._details(set_aside=bool(stops_at) and self._layout.ending is Ending.ABANDONED)
        game = Game(self._id or "", tuple(Player("", name) for name in self._names), self._table, details)
        game = game.with_entries([replace(entry, time=self._rows.time) for entry in entries])
        return SheetGame(game, tuple(paper), tuple(self._notes), self._numbers, self._disagrees_at, stops_at)

    # Who plays, and at what table

    def _has(self, role: str) -> bool:
        return role in self._sheet.roles and any(row.text(role) for row in self._rows.rows)

    def _first(self, role: str) -> Row:
        return next(row for row in self._rows.rows if row.text(role))

    def _lineup(self, mode: Mode | None) -> list[int]:
        """The columns of those who play this game. A sheet may have columns for the whole family."""
        sheet, entries, columns = self._sheet, self._rows.entries, list(self._sheet.players)
        is_result, is_only = self._numbers is Numbers.RESULTS, self._rows.is_first and self._rows.is_last
        # An empty column can also be a player who scored nothing, got the rest of the pack, or sat out.
        most = MOST_SEATS if is_only else Mode.THREE.seats if self._numbers.are_deals else 0
        fits_mode = mode and mode.seats == len(columns) and (mode is Mode.PAIRS or not is_result)
        if fits_mode or (len(columns) <= most and not is_result):
            return columns
        used = set[int | None]()
        for row in entries:
            used.update(index for index, text in row.own.items() if text not in DASHES)
            named = filter(None, map(row.text, ("declarer", "dealer", *MARRIAGE_POINTS)))
            used.update(map(sheet.player_named, named), row.written_totals() if not is_result else ())
            if self._layout.zeros is Zeros.ABSENT:
                used -= {index for index, number in row.figures.items() if not number}
        playing = [index for index in columns if index in used]
        if len(playing) >= FEWEST_SEATS or is_result or len(columns) > MOST_SEATS:
            columns = playing
        if not FEWEST_SEATS <= len(columns) <= MOST_SEATS:
            refusal = wrong_players([sheet.players[index] for index in columns])
            is_own_fault = entries and (is_result or not is_only)
            raise entries[0].refused(refusal) if is_own_fault else refusal.at(row=sheet.grid.header.number)
        return columns

    def _seated(self, columns: list[int], mode: Mode | None) -> list[int]:
        """The columns in seat order: as a result says, or so that partners sit opposite each other."""
        names, rows = self._sheet.players, self._rows.entries
        if self._numbers is Numbers.RESULTS and rows and (text := rows[0].text("seating")):
            orders = {AND.join(map(names.__getitem__, order)): order for order in permutations(columns)}
            if text not in orders:
                refusal = Refusal("not_the_seats", value=text, example=next(iter(orders)))
                raise rows[0].refused(refusal, self._sheet.roles["seating"])
            return list(orders[text])
        if mode is not Mode.PAIRS or len(columns) != mode.seats:
            return columns

        def fit(order: list[int]) -> tuple[int, bool]:
            """In how many rows the partners agree, and whether they are named as the winners."""
            pairs = [order[0::2], order[1::2]]
            alike = (
                len({row.figures[i] for i in pair if i in row.figures}) < 2 for row in rows for pair in pairs
            )
            called = [AND.join(names[index] for index in pair[::way]) for pair in pairs for way in (1, -1)]
            return sum(alike), any(row.text("winner") in called for row in rows)

        first, second, third, fourth = columns
        return max([columns, [first, third, second, fourth], [first, second, fourth, third]], key=fit)

    def _checked_mode(self, mode: Mode | None) -> Mode:
        """The mode that is given, or else the usual one. Two who never bid play `draw`."""
        modes, rows = modes_for(len(self._names)), self._rows.entries
        if mode is None:
            has_bids = any(row.text("declarer") or row.text("bid") for row in rows)
            is_draw = self._numbers.are_deals and not has_bids and any(row.is_played() for row in rows)
            return Mode.DRAW if is_draw and Mode.DRAW in modes else modes[0]
        if mode not in modes:
            refusal = Refusal("mode_seats", mode=mode.value, seats=mode.seats, count=len(self._names))
            if self._has("mode"):
                raise self._first("mode").refused(refusal, self._sheet.roles["mode"])
            raise refusal.at(row=self._sheet.grid.settings.rows.get("mode", self._sheet.grid.header.number))
        return mode

    def _with_settings(self, table: Table) -> Table:
        """The table with the start and the first dealer that the sheet gives."""
        settings, starts = self._sheet.grid.settings, [Start()] * table.mode.sides
        for name, tallies in settings.start.items() if self._rows.is_first else ():
            with refusals_at(row=settings.rows[f"start.{name}.{next(iter(tallies))}"]):
                side = table.side_of(self._seat(name))
                starts[side] = starts[side]._replace(**tallies)
                check_start(table, starts[side])
        table = replace(table, start=tuple(starts) if any(map(any, starts)) else ())
        if "first_dealer" in self._settings:
            with refusals_at(row=settings.rows["first_dealer"]):
                return replace(table, first_dealer=self._seat(self._settings["first_dealer"]))
        self._table, rows = table, self._rows.entries
        return replace(
            table, first_dealer=(self._dealer(rows[0]) if self._numbers.are_deals and rows else 0) or 0
        )

    def _details(self, set_aside: bool) -> Details:
        titles = (
            row.read_cell(i, clean_title) for row in self._rows.rows for i in self._role_columns("title")
        )
        label = a_title(self._first("game").text("game")) if self._has("game") else ""
        title = max(titles, key=lambda text: (text not in ("", *DASHES), bool(text)), default="")
        title = title or (label if re.search(r"[^\W\d]", label) else "")
        return Details(
            title or self._settings.get("title", self._rows.title),
            self._settings.get("note", ""),
            self._rows.started,
            set_aside or self._settings.get("set_aside", False),
        )

    def _role_columns(self, *roles: str) -> list[int]:
        return [self._sheet.roles[role] for role in roles if role in self._sheet.roles]

    def _seat(self, text: str) -> int:
        """The seat of the player whom a cell names. A pair's heading names its first partner."""
        seat = find_name(text, self._names)
        if seat is None and (column := self._sheet.player_named(text)) in self._columns:
            seat = self._columns.index(column)
        if seat is None:
            raise Refusal("unknown_player", value=text, allowed=list(self._names))
        return seat

    def _by_side(self, row: Row, by_column: Mapping[int, T], partners_agree: bool = True) -> dict[int, T]:
        """A row's values by side. Partners may both have the pair's value, or only one of them."""
        found, sides = dict[int, T](), self._table.mode.sides
        for seat, index in enumerate(self._columns):
            if index in by_column and found.setdefault(seat % sides, by_column[index]) != by_column[index]:
                refusal = Refusal("partners_differ", one=self._names[seat - sides], other=self._names[seat])
                if partners_agree:
                    raise row.refused(refusal, index)
        return found

    # The entries

    def _entry(self, row: Row, position: Position) -> Entry:
        if not self._numbers.are_deals:
            return self._row_of_totals(row, position)
        result, sides = row.read("result", _a_result), self._table.sides
        if row.is_played():
            return self._deal(row, None if result is None else result == "made", position)
        allowed = {"write_off": ("declarer", "bid"), "adjustment": ("declarer",)}.get(result or "", ())
        for role in ("declarer", "bid", *_OF_A_DEAL):
            if role not in allowed and (row.is_dark() if role == "dark" else row.text(role)):
                raise row.refused(Refusal("cell_unused"), self._sheet.roles[role])
        declarer, bid = row.read("declarer", self._seat), row.read("bid", a_number)
        if result in ("totals", "final"):
            tallies, winner = self._by_side(row, row.read_players(_tallies)), row.read("winner", self._seat)
            side = None if winner is None else self._table.side_of(winner)
            return Totals(totals=tuple(map(tallies.get, sides)), final=result == "final", winner=side)
        numbers = row.read_players(a_number)
        if result == "seats":
            seats = [seat for seat, index in enumerate(self._columns) if index in numbers]
            return Reseating(order=tuple(sorted(seats, key=lambda seat: numbers[self._columns[seat]])))
        paid = {index: number for index, number in numbers.items() if number}
        if result == "adjustment":
            points = self._by_side(row, paid or numbers)
            if len(points) != 1 or (declarer is not None and self._table.side_of(declarer) not in points):
                raise row.refused(Refusal("adjustment_cells"), self._sheet.roles["result"])
            return Adjustment(player=min(points), points=points[min(points)])
        if paid and not (result == "write_off" and self._is_said(row)):
            raise row.refused(Refusal("cell_unused"), min(paid))
        if result == "redeal":
            return Redeal()
        if declarer is None or bid is None:
            raise row.refused(
                Refusal("missing"), *self._role_columns("declarer" if declarer is None else "bid")
            )
        return WriteOff(declarer=declarer, bid=bid)

    def _is_said(self, row: Row) -> bool:
        """Whether a row has scores as said. In the export of a game with both kinds, each deal says which."""
        return (row.read("numbers", _cards_or_scores) or self._numbers) is Numbers.SCORES

    def _deal(self, row: Row, made: bool | None, position: Position) -> Deal | SaidDeal:
        table, declarer, bid = self._table, row.read("declarer", self._seat), row.read("bid", a_number)
        own, dark = None if declarer is None else table.side_of(declarer), row.is_dark()
        numbers = self._by_side(row, row.read_players(a_number))
        dashed = set(self._by_side(row, {index: 0 for index, text in row.own.items() if text in DASHES}))
        if not self._is_said(row):
            if own is not None and own not in {*numbers, *dashed}:
                dealer = self._dealer(row)
                sitter = table.sitter(position.dealer if dealer is None else dealer)
                numbers = dict.fromkeys((side for side in dashed if side != sitter), 0) | numbers
            owners = {suit: row.read(suit, self._seat) for suit in MARRIAGE_POINTS}
            return Deal(
                declarer=declarer,
                bid=bid,
                points=tuple(map(numbers.get, table.sides)),
                marriages=tuple(
                    (suit, table.side_of(seat)) for suit, seat in owners.items() if seat is not None
                ),
                made=made,
                dark=dark,
                talon=tuple(re.findall(r"[^\s,;+/]+", row.text("talon").upper().translate(_SUIT_LETTERS))),
            )
        # Plus or minus the bid in the declarer's cell says how it went, and is not the declarer's score.
        if own is not None and bid and (written := numbers.get(own)):
            is_bid = abs(written) in (bid, bid * 2 if dark else bid)
            if written < 0 and (made or not is_bid):
                raise row.refused(Refusal("declarer_cell", value=written, bid=bid), self._columns[own])
            if is_bid and (written < 0 or not row.text("numbers")):
                made = written > 0 if made is None else made
                del numbers[own]
        numbers = dict.fromkeys((side for side in dashed if side != own), 0) | numbers
        scores, note = tuple(map(numbers.get, table.sides)), row.note(*MARRIAGE_POINTS, "talon")
        return SaidDeal(declarer=declarer, bid=bid, scores=scores, made=made, dark=dark, note=note)

    def _dealer(self, row: Row) -> int | None:
        """The dealer whom a row names. In a deal as said among four, it is the one defender with no score."""
        dealer = row.read("dealer", self._seat)
        shows_sitter = self._table.mode.has_sitter and "first_dealer" not in self._sheet.settings
        if (
            dealer is None
            and shows_sitter
            and self._numbers.are_deals
            and row.is_played()
            and self._is_said(row)
        ):
            blank = {seat for seat, index in enumerate(self._columns) if index not in row.own}
            blank -= {row.read("declarer", self._seat)}
            return blank.pop() if len(blank) == 1 else None
        return dealer

    def _row_of_totals(self, row: Row, position: Position) -> Totals:
        """A row that names every side, so that a game is the same whether its sheet has changes or totals."""
        is_change = self._numbers is Numbers.CHANGES
        is_running = self._numbers is Numbers.TOTALS
        cells = row.running_totals() if is_running else row.read_players(a_number if is_change else a_total)
        for index, number in cells.items() if not self._id else ():
            if number >= 2 * self._table.rules.target:
                raise row.refused(
                    Refusal("total_too_high", value=number),
                    self._sheet.totals.get(index, index) if is_running else index,
                )
        if (
            self._numbers is Numbers.RESULTS
            and not self._id
            and all(0 <= n < LEAST_TOTAL for n in cells.values())
        ):
            raise row.refused(Refusal("places_not_totals"))
        written = self._by_side(row, cells)
        # A position stands still after the win, and the rows may go on.
        self._totals = [
            total + written.get(side, 0) if is_change else written.get(side, total)
            for side, total in enumerate(self._totals if position.winners else position.totals)
        ]
        note = row.note(*CONTRACT, *_OF_A_DEAL)
        return Totals(
            totals=tuple(map(Tallies, self._totals)), final=self._numbers is Numbers.RESULTS, note=note
        )

    def _checked(self, row: Row, position: Position, entry: Entry) -> Entry:
        """The entry with its dealer and note, or its refusal with the cells that are at fault."""
        entry = replace(entry, dealer=self._dealer(row), note=entry.note or row.note())
        try:
            clean_note(entry.note)
            check_entry(
                self._table, position.dealer_of(entry), entry, self._settings.get("as_written", False)
            )
        except Refusal as refusal:
            refusal.at(entry=position.number)
            if columns := self._at_fault(refusal, row):
                refusal.place.pop("field", None)
            if (
                refusal.code == "sitter_named"
                and "first_dealer" not in self._settings
                and not self._has("dealer")
            ):
                raise row.refused(Refusal("dealer_not_given", allowed=list(self._names)), *columns) from None
            raise row.refused(refusal, *columns) from None
        return without_idle_ruling(self._table, entry)

    def _at_fault(self, refusal: Refusal, row: Row) -> list[int]:
        """The columns that hold the field which a check refused."""
        field = str(refusal.place.get("field", ""))
        if field == "marriages":
            suits = ["aces"] if refusal.code == "no_ace_marriage" else filter(row.text, MARRIAGE_POINTS)
            return self._role_columns(*suits)
        if field not in ("points", "scores", "totals", "order", *Tallies._fields):
            return self._role_columns("result" if field in ("type", "made") else field)
        if refusal.code == "score_missing":
            declarer = self._sheet.player_named(row.text("declarer"))
            return [index for index in self._columns if index not in row.own and index != declarer]
        wrong = refusal.facts.get("score", refusal.facts.get("value"))
        return [index for index, number in row.figures.items() if number == wrong] or self._columns

    def _held_to_the_sheet(
        self, row: Row, written: Mapping[int, int], entries: list[Entry], before: Position, after: Position
    ) -> Position:
        """Hold a row's own totals and payments against the rules'. If they are to stand, add them."""
        is_new, as_written = after is not before, self._layout.totals is WhichTotals.WRITTEN
        paid: dict[int, int] = {}
        if is_new and isinstance(entries[-1], WriteOff) and any(row.figures.values()):
            payments, threshold = self._by_side(row, row.figures), self._table.rules.threshold
            sides = (side for side, total in enumerate(after.totals) if total < threshold)
            paid = {side: before.totals[side] + payments.get(side, 0) for side in sides}
            if not as_written and any(total != after.totals[side] for side, total in paid.items()):
                self._note(NoteKind.OTHER_PAYMENTS, row)
        wrong = {side: total for side, total in {**paid, **written}.items() if total != after.totals[side]}
        if not wrong or before.winners:
            return after
        self._disagrees_at = self._disagrees_at or row
        if not as_written:
            return after
        note = ""
        if after.winners:  # Nothing counts after a win, so the sheet's totals take the place of this deal.
            wrong, after, note = (
                dict(enumerate(after.totals)) | wrong,
                before,
                row.note(*CONTRACT, *_OF_A_DEAL),
            )
            entries.pop()
        totals = tuple(Tallies(wrong[side]) if side in wrong else None for side in self._table.sides)
        entries.append(self._checked(row, after, Totals(totals=totals)))
        entries[-1] = replace(entries[-1], dealer=None, note=note)
        return play(self._table, after, entries[-1]).after

    # The end

    def _end(self, entries: list[Entry], position: Position) -> Row | None:
        """End the game as its `Winner` cells or the layout say. Give its last row if it stops short."""
        rows = [
            row
            for row in self._rows.rows
            if row.text("winner") and RESULTS.meaning(row.text("result")) != "final"
        ]
        totals, rules = position.totals, self._table.rules
        leaders = tuple(side for side, total in enumerate(totals) if total == max(totals))
        if not rows:
            is_past = (
                bool(self._rows.started) and day_number(self._rows.started) < date.today().toordinal() - 1
            )
            is_over = is_past or not self._rows.is_last or not self._numbers.are_deals
            is_said = position.winners or self._id or self._settings.get("set_aside")
            if is_said or not is_over or max(totals) < rules.threshold or not self._rows.entries:
                return None
            if self._layout.ending is Ending.WON:
                entries.append(Totals(totals=(None,) * len(totals), final=True))
            return self._rows.entries[-1]
        row, column = rows[-1], self._sheet.roles["winner"]
        winners = row.read_cell(column, self._sides_named)
        if other := next(
            (other for other in rows if other.read_cell(column, self._sides_named) != winners), None
        ):
            raise row.refused(Refusal("winner_twice", other=other.number), column)
        if winners == position.winners:
            return None
        stands = (
            winners[0] in leaders or totals[winners[0]] >= rules.target or self._settings.get("as_written")
        )
        last = (
            entries.pop()
            if entries and isinstance(entries[-1], Totals)
            else Totals(totals=(None,) * len(totals))
        )
        assert isinstance(last, Totals)
        entries.append(replace(last, final=True, winner=None if winners == leaders else winners[0]))
        position = self._table.opening()
        for entry in entries:
            position = play(self._table, position, entry).after
        if position.winners != winners or not (winners == leaders or stands):
            raise row.refused(Refusal("winner_behind", value=row.text("winner")), column)
        return None

    def _sides_named(self, text: str) -> tuple[int, ...]:
        return tuple(sorted({self._table.side_of(self._seat(name)) for name in self._names_in(text)}))

    def _names_in(self, text: str) -> Iterator[str]:
        """The names in a cell. A name can hold a comma or an ampersand, so whole ones are tried first."""
        if find_name(text, self._names) is not None or self._sheet.player_named(text) is not None:
            return iter([text])
        groups = (group for count in range(2, MOST_SEATS + 1) for group in permutations(self._names, count))
        parts = filter(None, map(str.strip, re.split(f"[,;&+/]| (?:{AND_WORDS}) ", text)))
        return iter(next((group for group in groups if AND.join(group) == text), None) or [*parts] or [text])

    def _note(self, kind: NoteKind, row: Row, text: str = "") -> None:
        self._notes.append(SheetNote(kind, row.number, text, self._sheet.grid.worksheet))


def _tallies(text: str) -> Tallies:
    """A cell in a row of totals: a total, or several figures as in `total=880 tries=2`."""
    if len(text) > 200 or _TALLY.sub("", text):
        return Tallies(a_total(text))
    return Tallies(**{name.lower(): a_number(value) for name, value in _TALLY.findall(text) if value})


def _cards_or_scores(text: str) -> Numbers:
    if not (numbers := a_reading(text)).are_deals:
        raise Refusal("not_one_of", value=text, allowed=[Numbers.CARDS.value, Numbers.SCORES.value])
    return numbers


def _a_result(text: str) -> str:
    if (result := RESULTS.meaning(text)) is None:
        raise Refusal("not_one_of", value=text, allowed=RESULTS.english())
    return result
