"""Proposing a layout for each header of a file, and noting where another layout would fit too."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import MAXYEAR, datetime, timedelta
from functools import cache, cached_property, partial
from typing import NamedTuple

from tusen_scorer.game.sheet_layout import (
    Answer,
    Choices,
    Ending,
    HiddenRows,
    Layout,
    NoteKind,
    Numbers,
    Parting,
    Role,
    Shape,
    SheetNote,
    WhichTotals,
    Why,
    Zeros,
)
from tusen_scorer.game.stamps import now
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.modes import FEWEST_SEATS, Mode, modes_for
from tusen_scorer.scoring.refusal import Refusal, refusals_at
from tusen_scorer.scoring.rules import Rules

from .columns import ColumnProposal
from .dates import Readings, check_likely, chosen_date, orders_that_fit, readings_in, readings_of
from .grid import MOST_ROWS, UNCOMPUTED, Tab
from .headers import Grid, grids_in, is_year_row
from .numbers import (
    Reading,
    check_card_points,
    check_no_names_left_out,
    check_not_places,
    check_running_totals,
    could_be,
    could_be_deals,
    only_counts,
    only_reading,
    possible_readings,
)
from .parting import Parted, parted
from .read import GameRows, SheetGame, column_missing, games_in, is_entry, read_game
from .rows import Row, Sheet
from .settings import a_title, is_setting
from .shapes import Shapes, series_of
from .vocabulary import heads_sums

_UNNAMED_WORKSHEET = re.compile(r"(sheet|blad|arkusz|лист|аркуш|tusen) ?\d*", re.IGNORECASE)
_NO_SHEET = ("no_header", "player_columns", "worksheet_hidden", "no_names_beside_scores")
"""The refusals for which a worksheet is left out, if another has games."""


class Doubt(NamedTuple):
    """A field of `Choices` that the file leaves open. The proposal goes on as if by the first answer."""

    topic: str
    answers: Sequence[Answer]
    place: Mapping[str, object]
    text: str = ""


@dataclass(eq=False)
class Draft:
    """One grid, with its layout as far as it has been proposed. `index` is its place in the file."""

    index: int
    grid: Grid
    columns: ColumnProposal
    layout: Layout
    rules: Rules
    kept: frozenset[int]
    """The rows that the user wants read."""
    why: Why | None = None

    @property
    def rows(self) -> list[Row]:
        """The rows that are not left out."""
        return [row for row in self.sheet.rows if row.number not in self.layout.left_out]

    @property
    def entries(self) -> list[Row]:
        return [row for row in self.rows if is_entry(row, self.layout.numbers)]

    @property
    def says_how_to_read(self) -> bool:
        """Whether it has the columns of deals, or a setting for its numbers."""
        return could_be_deals(self.sheet, self.layout) or "numbers" in self.sheet.settings

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.grid, self.layout.columns)

    def under(self, numbers: Numbers, answer: Parting | None = None) -> Parted:
        return parted(self.sheet, replace(self.layout, numbers=numbers), self.rules, answer, self.kept)

    def leave_out(self, rows: Mapping[int, NoteKind]) -> None:
        others = {number: reason for number, reason in rows.items() if number not in self.kept}
        self.layout = replace(self.layout, left_out={**others, **self.layout.left_out})


class Proposal:
    """How a file is read, given what the user has chosen. Each of `games` reads one game when it is called.

    If there is a `fault`, the rest is as far as the proposal got. Unless the games are `to_store`, their
    dates and ends raise no doubt, and they are scored by the rules whatever the sheet's own totals say.
    """

    def __init__(
        self, tabs: Sequence[Tab], choices: Choices, rules: Callable[[Rules], Rules], to_store: bool
    ) -> None:
        self._choices, self._rules, self._to_store = choices, rules, to_store
        self.drafts: list[Draft] = []
        self.doubts: list[Doubt] = []
        self.games: list[Callable[[], SheetGame]] = []
        self.fault: Refusal | None = None
        self._notes: list[SheetNote] = []
        try:
            self._find_grids([tab for tab in tabs if tab.lines or tab.fault])
            self._leave_out_worksheets()
            self._choose_dates()
            self._choose_numbers()
            for draft in self.drafts:
                with refusals_at(**draft.grid.place):
                    self._part(draft)
                    self._choose_zeros(draft)
                    self._choose_mode(draft)
            self._leave_out_copied_results()
            self._list_games()
        except Refusal as refusal:
            self.fault = refusal

    @property
    def notes(self) -> Iterator[SheetNote]:
        """Whatever is left out."""
        yield from self._notes
        for draft in self.drafts:
            grid, layout = draft.grid, draft.layout
            note = partial(SheetNote, worksheet=grid.worksheet)
            yield from (note(NoteKind.UNUSED_ROW, row, text) for row, text in grid.settings.unused.items())
            rows = {
                row: why for row, why in sorted(layout.left_out.items()) if why != NoteKind.REPEATED_TOTALS
            }
            labels = [draft.columns.label(index) for index in draft.columns.left_out]
            if grid.shape is Shape.ROWS:
                labels, rows = labels + [line.filled[0] for line in grid.body if line.number in rows], {}
            yield from (note(why, row) for row, why in rows.items())
            yield from [note(NoteKind.UNUSED_COLUMNS, text=", ".join(labels))] if labels else []

    def _doubt(
        self, topic: str, answers: Sequence[Answer], place: Mapping[str, object], text: str = ""
    ) -> None:
        """Note a doubt, unless it is answered or already noted."""
        if getattr(self._choices, topic) is None and all(doubt.topic != topic for doubt in self.doubts):
            self.doubts.append(Doubt(topic, answers, place, text))

    # The grids and their columns

    def _find_grids(self, tabs: Sequence[Tab]) -> None:
        faults, unusable, alone, rows = list[Refusal](), list[Draft](), len(tabs) == 1, 0
        likely = [Shapes(tab).likely(alone) for tab in tabs]
        for tab, shapes in zip(tabs, likely, strict=True):
            place, first = {} if alone else {"worksheet": tab.name}, len(self.drafts)
            try:
                tab = self._without_hidden_rows(tab, place)
                # An answer is for the worksheets that leave doubt, or for all if none does.
                if self._choices.shape and (len(shapes) > 1 or max(map(len, likely)) < 2):
                    shapes = [self._choices.shape]
                if not shapes:
                    raise Refusal("no_header")
                if len(shapes) > 1:
                    self._doubt("shape", shapes, place)
                for grid in grids_in(tab, shapes[0], alone):
                    self.drafts.append(self._draft(grid))
                    if (rows := rows + len(grid.body) + 1) > MOST_ROWS or tab.fault:
                        raise tab.fault or Refusal("too_many_rows", limit=MOST_ROWS)
                    self._leave_out_rows(self.drafts[-1])
            except Refusal as refusal:
                found = self.drafts[first:]
                if (
                    refusal.code not in _NO_SHEET
                    or len(found) > 1
                    or (found and found[0].grid.header.heads_bids)
                ):
                    raise refusal.at(**place) from None
                faults.append((tab.fault or refusal).at(**place))
                self._notes.append(SheetNote(NoteKind.UNUSED_WORKSHEET, worksheet=tab.name))
                self.drafts, unusable = self.drafts[:first], unusable + found
        if not self.drafts:
            self.drafts, self._notes = unusable, []
        self._doubt_players(lambda columns: columns.doubted)
        if self.drafts is unusable:
            raise max(faults or [Refusal("no_header")], key=lambda fault: fault.code != "no_header")
        self._check_players_chosen()

    def _without_hidden_rows(self, tab: Tab, place: Mapping[str, object]) -> Tab:
        hidden = [line for line in tab.lines if line.number in tab.hidden_rows]
        if not (numbers := [line.number for line in hidden if line.has_number and not is_setting(line)]):
            return tab
        self._doubt("hidden", list(HiddenRows), {**place, "row": numbers[0]})
        if self._choices.hidden is HiddenRows.READ:
            return tab
        listed, skipped = ", ".join(map(str, numbers[:20])) + "…" * (len(numbers) > 20), set(numbers)
        self._notes.append(SheetNote(NoteKind.HIDDEN_ROWS, numbers[0], listed, tab.name if place else ""))
        return tab._replace(lines=[line for line in tab.lines if line.number not in skipped])

    def _draft(self, grid: Grid) -> Draft:
        index, columns = self.drafts[-1].index + 1 if self.drafts else 0, ColumnProposal(grid, self._choices)
        chosen = {row: is_out for (own, row), is_out in self._choices.rows.items() if own == index}
        layout = Layout(
            grid.shape,
            columns.columns,
            {row: NoteKind.CHOSEN_ROW for row, is_out in chosen.items() if is_out},
            mode=self._choices.mode or grid.settings.values.get("mode"),
        )
        kept = frozenset(row for row, is_out in chosen.items() if not is_out)
        return Draft(index, grid, columns, layout, self._rules(grid.settings.rules), kept)

    def _leave_out_rows(self, draft: Draft) -> None:
        """Leave out the rows that a label or a year shows to be no part of a game."""
        sheet, found = draft.sheet, dict[int, NoteKind]()
        labels = [line.cell(0) for line in draft.grid.body] if draft.grid.shape is Shape.ROWS else []
        is_series = 2 * sum(bool(series_of(label)) for label in labels) > len(labels)
        for row in draft.rows:
            first = row.line.filled[0]
            if is_year_row(row.line):
                found[row.number] = NoteKind.YEAR_ROW
            elif heads_sums(first) and sheet.player_named(first) is None and not row.text("result"):
                if first not in map(row.line.cell, sheet.notes) and not row.text("id"):
                    found[row.number] = NoteKind.FOOTER
            elif labels and ((is_series and not series_of(row.line.cell(0))) or not row.line.has_number):
                found[row.number] = NoteKind.UNUSED_ROW
        draft.leave_out(found)
        unheaded = [
            i for i in draft.columns.left_out if not sheet.columns[i].heading and not sheet.columns[i].chosen
        ]
        for row in draft.rows if unheaded and self._choices.players is None else ():
            for index in unheaded:
                if index and index not in draft.grid.unused_columns and row.line.cell(index)[-1:].isdecimal():
                    raise row.refused(Refusal("cell_unheaded", value=row.line.cell(index)), index)

    def _doubt_players(self, unsure: Callable[[ColumnProposal], Sequence[int]]) -> None:
        """Offer the players as proposed, with and without the unsure columns, and with each of them."""
        names, doubted, players = dict[str, None](), dict[str, None](), set[str]()
        for draft in self.drafts:
            for index, column in enumerate(draft.layout.columns):
                if index in unsure(draft.columns):
                    doubted[column.name] = None
                if column.role is Role.PLAYER or index in unsure(draft.columns):
                    names[column.name] = None
                    players.update([column.name] if column.role is Role.PLAYER else [])
        for draft in self.drafts:  # Whoever is surely a player under one header is so under all.
            for index, column in enumerate(draft.layout.columns):
                if column.role is Role.PLAYER and index not in (*draft.columns.doubted, *draft.columns.empty):
                    doubted.pop(column.name, None)
        if doubted:
            sure = names.keys() - doubted.keys()
            sets = [players, sure, set(names), *({*sure, name} for name in [*doubted][:3])]
            sets += [] if sure & players else [set(doubted)]
            answers = dict.fromkeys(tuple(name for name in names if name in some) for some in sets)
            place = next(draft.grid.place for draft in self.drafts if unsure(draft.columns))
            self._doubt("players", [a for a in answers if len(a) >= FEWEST_SEATS], place, ", ".join(doubted))

    def _check_players_chosen(self) -> None:
        """Refuse a chosen player who has no column, if that may be a misspelling of one that is left out."""
        columns = [column for draft in self.drafts for column in draft.layout.columns]
        known = {name_key(name) for column in columns for name in (column.name, *column.partners)}
        spare = [
            own.columns.label(i)
            for own in self.drafts
            for i in own.columns.left_out
            if own.columns.has_numbers(i)
        ]
        for name in self._choices.players or ():
            if name_key(name) not in known and spare:
                raise Refusal("no_such_column", value=name, allowed=list(dict.fromkeys(spare)))

    def _leave_out_worksheets(self) -> None:
        """Leave out the headers with no entries, and the worksheets that copy or sum up the others."""
        filled = [
            own for own in self.drafts if any(row.holds_entry or row.written_totals() for row in own.rows)
        ]
        if not filled and "id" not in self.drafts[0].sheet.settings:
            raise Refusal("no_games").at(**self.drafts[0].grid.place)
        self.drafts = filled or self.drafts[:1]
        if len({draft.grid.worksheet for draft in self.drafts}) < 2:
            return
        cells = {draft: [row.line.cells for row in draft.rows] for draft in self.drafts}
        for draft in self.drafts[::-1]:
            is_telling = len(draft.rows) > 1 or draft.rows[0].date
            if is_telling and any(
                other.grid.worksheet != draft.grid.worksheet
                and other.grid.header.cells == draft.grid.header.cells
                and other.sheet.settings.get("started") == draft.sheet.settings.get("started")
                and cells[other][: len(cells[draft])] == cells[draft]
                for other in self.drafts
            ):
                self._drop(draft, NoteKind.COPIED_WORKSHEET)
        plain = [draft for draft in self.drafts if not draft.says_how_to_read]
        if any(2 * len(_won(draft)) > len(draft.rows) for draft in plain):
            counts = [own for own in plain if "started" not in own.sheet.settings and only_counts(own.rows)]
            played = [draft for draft in plain if draft not in counts]
            found = counts + [
                own for own in played if len(own.rows) <= len(self.drafts) and _adds_up(own, played)
            ]
            for draft in found if len(found) < len(self.drafts) else ():
                self._drop(draft, NoteKind.UNUSED_WORKSHEET)

    def _drop(self, draft: Draft, why: NoteKind) -> None:
        self.drafts.remove(draft)
        self._notes.append(SheetNote(why, worksheet=draft.grid.worksheet))

    # What the cells mean

    def _choose_dates(self) -> None:
        """Choose the one order that fits all the file's dates, and refuse those that it cannot read."""
        cells = list[tuple[str, Readings, Draft, Row | None]]()
        for draft in self.drafts:
            if (text := draft.sheet.settings.get("started")) is not None:
                cells.append((text, readings_in(text, draft.grid.year), draft, None))
            cells += ((row.line.cell(row.date[0]), row.date[1], draft, row) for row in draft.rows if row.date)
        orders = (
            [self._choices.dates] if self._choices.dates else orders_that_fit([cell[1] for cell in cells])
        )
        for draft in self.drafts:
            draft.layout = replace(draft.layout, dates=orders[0])
        for text, readings, draft, row in cells:
            place = (
                row.place(row.date[0]) if row and row.date else {"row": draft.grid.settings.rows["started"]}
            )
            fitting, day = [order for order in orders if order in readings], chosen_date(readings, orders[0])
            is_open = len({readings[order] for order in fitting}) > 1
            if not self._to_store:
                if (is_open or not day) and all(note.kind != NoteKind.UNREAD_DATE for note in self._notes):
                    number = row.number if row else draft.grid.settings.rows["started"]
                    self._notes.append(SheetNote(NoteKind.UNREAD_DATE, number, text, draft.grid.worksheet))
                continue
            if is_open:
                self._doubt("dates", fitting, draft.grid.place | place, text)
            with refusals_at(**draft.grid.place, **place):
                if not day:
                    raise Refusal("formula_uncomputed" if text == UNCOMPUTED else "not_a_date", value=text)
                if not (row.text("id") if row else "id" in draft.sheet.settings):
                    check_likely(day, text)

    def _choose_numbers(self) -> None:
        """Choose each sheet's reading. An answer is for those that leave doubt, or for all if none does."""
        answer, found = self._choices.numbers, dict[Draft, Reading]()
        for draft in self.drafts:
            sheet, is_open = draft.sheet, not answer or len(self.drafts) > 1
            with refusals_at(**draft.grid.place):
                if answer in (None, Numbers.RESULTS) and not draft.says_how_to_read:
                    check_not_places([row for row in draft.rows if row.figures])
                if is_open and (reading := only_reading(sheet, draft.layout, draft.rules, draft.under)):
                    found[draft] = reading
        unclear = [draft for draft in self.drafts if draft not in found]
        for draft in [*unclear] if found and not self._choices.shape else ():
            # Beside sheets of games, players in rows under headings that count nothing are statistics.
            if draft.grid.shape is Shape.ROWS and draft.layout.columns[0].role is Role.LEFT_OUT:
                self._drop(draft, NoteKind.UNUSED_WORKSHEET)
                unclear.remove(draft)
        if answer:
            found |= dict.fromkeys(unclear or self.drafts, (answer, Why.ANSWERED))
        elif unclear:
            found |= dict.fromkeys(unclear, self._reading_of(unclear, {how for how, _ in found.values()}))
        for draft, (numbers, why) in found.items():
            draft.layout, draft.why = replace(draft.layout, numbers=numbers), why
        if any(how is not Numbers.RESULTS and not draft.sheet.has_bids for draft, (how, _) in found.items()):
            self._doubt_players(lambda columns: columns.empty)

    def _reading_of(self, unclear: Sequence[Draft], others: set[Numbers]) -> Reading:
        """The reading of sheets that do not show theirs: that of the others if it fits, or else a doubt."""
        first, rest = unclear[0], min(others) if len(others) == 1 else None
        if rest and all(could_be(rest, own.sheet, own.layout, own.rules, own.under) for own in unclear):
            return rest, Why.LIKE_THE_REST
        if ("declarer" in first.sheet.roles) != ("bid" in first.sheet.roles):
            raise column_missing(first.sheet).at(**first.grid.place)
        readings = possible_readings(first.sheet, first.layout)
        self._doubt("numbers", readings, first.grid.place)
        return readings[0], Why.ANSWERED

    def _part(self, draft: Draft) -> None:
        draft.layout, games, unclear = draft.under(draft.layout.numbers, self._choices.games)
        entries = [row for game in games for row in game]
        if draft.layout.numbers is Numbers.TOTALS:
            check_running_totals(draft.sheet, entries)
        if draft.layout.numbers is Numbers.CARDS:
            check_no_names_left_out(draft.sheet, entries)
        if draft.why is Why.FIT_THE_PACK:
            check_card_points(draft.sheet, entries)
        if unclear:
            self._doubt("games", list(Parting), draft.grid.place | unclear[0].place())

    def _choose_zeros(self, draft: Draft) -> None:
        """Doubt the zeros in results where nobody's cell is ever empty, and 0 may stand for that."""
        if draft.layout.numbers is not Numbers.RESULTS or "id" in draft.sheet.roles:
            return
        rows, players = draft.entries, draft.sheet.players
        zeros = [(row, index) for row in rows for index, total in row.figures.items() if not total]
        are_full = all(len(row.figures) == len(players) > FEWEST_SEATS for row in rows)
        if zeros and are_full and (len(zeros) > 1 or len(players) > Mode.THREE.seats):
            place = draft.grid.place | zeros[0][0].place(zeros[0][1])
            self._doubt("zeros", [Zeros.TOTAL, Zeros.ABSENT], place)
        draft.layout = replace(draft.layout, zeros=self._choices.zeros or Zeros.TOTAL)

    def _choose_mode(self, draft: Draft) -> None:
        """Doubt the mode where four players' numbers come in pairs, unless merged cells show the pairs."""
        sheet, layout = draft.sheet, draft.layout
        rows = [row for row in draft.entries if row.figures and not row.text("mode")]
        totals = {
            row: sorted(n for n in row.figures.values() if n or layout.zeros is Zeros.TOTAL) for row in rows
        }
        alike = [row for row, own in totals.items() if len(own) == 4 and own[0] == own[1] != own[2] == own[3]]
        # Saved as CSV, a number that was merged over two partners' columns stands only in the first.
        halved = (
            len(sheet.players) == 4
            and bool(rows)
            and not layout.numbers.are_deals
            and all([*row.figures] == [*sheet.players][::2] for row in rows)
        )
        is_result = layout.numbers is Numbers.RESULTS
        if not layout.mode and (halved or (alike and (is_result or 2 * len(alike) > len(rows)))):
            if alike and all(any(i in sheet.players for i, _ in row.line.merged) for row in alike):
                layout = replace(layout, mode=Mode.PAIRS)
            else:
                singly = modes_for(2 if halved and is_result else 4)[0]
                self._doubt("mode", [singly, Mode.PAIRS], draft.grid.place | (alike or rows)[0].place())
        if is_result and layout.mode and not halved:
            outside = [row for row in rows if not _fits(sheet, layout.mode, row, totals[row])]
            if len(outside) < len(rows):
                layout = replace(layout, outside_mode=frozenset(row.number for row in outside))
        draft.layout = layout

    def _leave_out_copied_results(self) -> None:
        """Leave out a dated result that an earlier worksheet has too."""
        first_seen = dict[object, str]()
        for draft in self.drafts if len({draft.grid.worksheet for draft in self.drafts}) > 1 else ():
            copies = {}
            for row in draft.entries if draft.layout.numbers is Numbers.RESULTS else ():
                key = (
                    row.date and chosen_date(row.date[1], draft.layout.dates),
                    *sorted(_sum(draft, [row]).items()),
                )
                if key[0] and first_seen.setdefault(key, draft.grid.worksheet) != draft.grid.worksheet:
                    copies[row.number] = NoteKind.COPIED_ROW
            draft.leave_out(copies)

    # The games

    def _list_games(self) -> None:
        found = [(draft, games_in(draft.sheet, draft.layout)) for draft in self.drafts]
        several, earlier, read_at = sum(len(games) for _, games in found) > 1, Counter[str](), now()
        named = len({draft.grid.worksheet for draft in self.drafts}) > 1
        for draft, games in found:
            name = (
                draft.grid.worksheet
                if named and not _UNNAMED_WORKSHEET.fullmatch(draft.grid.worksheet)
                else ""
            )
            totals = self._choices.totals or (WhichTotals.WRITTEN if self._to_store else WhichTotals.COMPUTED)
            draft.layout = replace(draft.layout, totals=totals, ending=self._choices.ending or Ending.RUNNING)
            for rows in (rows for rows in games if rows.entries or "id" in draft.sheet.settings):
                started = rows.started or chosen_date(readings_of(name))
                time = _time(started, read_at, earlier[started]) if several else ""
                earlier[started] += 1
                rows = rows._replace(started=started, title=a_title(name), time=time)
                read = partial(read_game, draft.sheet, draft.layout, draft.rules, rows)
                is_quick = draft.layout.numbers is Numbers.RESULTS or not self._to_store
                self.games.append(read if is_quick else self._looked_over(draft, rows))
        if not self.games:
            raise Refusal("no_games")

    def _looked_over(self, draft: Draft, rows: GameRows) -> Callable[[], SheetGame]:
        """Read a game now, to see whether its own totals or its end are in doubt."""
        sheet, layout, rules = draft.sheet, draft.layout, draft.rules
        kept = cache(partial(read_game, sheet, layout, rules, rows))
        computed = partial(read_game, sheet, replace(layout, totals=WhichTotals.COMPUTED), rules, rows)
        try:
            row = kept().disagrees_at
        except Refusal:
            # The sheet's winner may be right only by the rules' totals.
            if self._choices.totals or not (row := computed().disagrees_at):
                raise
        if row and not self._choices.totals:
            own = draft.grid.settings.rules
            if rules != own and _agrees(partial(read_game, sheet, layout, own, rows)):
                kept = cache(computed)  # The user has asked for other rules, and so for other totals.
            else:
                self._doubt("totals", list(WhichTotals), draft.grid.place | row.place())
        if row := kept().stops_at:
            self._doubt(
                "ending", [Ending.RUNNING, Ending.WON, Ending.ABANDONED], draft.grid.place | row.place()
            )
        return kept


def _agrees(read: Callable[[], SheetGame]) -> bool:
    try:
        return not read().disagrees_at
    except Refusal:
        return False


def _fits(sheet: Sheet, mode: Mode, result: Row, totals: Sequence[int]) -> bool:
    """Whether a result, whose totals are in rising order, can be one in this mode."""
    if mode is not Mode.PAIRS:
        return len(totals) == mode.seats
    are_pairs = all(sheet.columns[index].partners for index in result.figures)
    return are_pairs or (len(totals) == mode.seats and (totals[0] == totals[1] or totals[2] == totals[3]))


def _won(draft: Draft) -> list[Row]:
    """The rows with a winning total that one game can give."""
    target = draft.rules.target
    return [row for row in draft.rows if target <= max(row.figures.values(), default=0) < 2 * target]


def _adds_up(draft: Draft, drafts: Sequence[Draft]) -> bool:
    """Whether each of a sheet's rows is the sum of the results in another worksheet, or in all the others."""
    others = [(other, _won(other)) for other in drafts if other.grid.worksheet != draft.grid.worksheet]
    fitting, whole = [_sum(other, rows) for other, rows in others if len(rows) > 1], Counter[str]()
    for other, rows in others:
        whole.update(_sum(other, rows))
    fitting += [whole] if sum(len(rows) for _, rows in others) > 1 else []
    return all(_sum(draft, [row]) in fitting for row in draft.rows if row.figures)


def _sum(draft: Draft, rows: Sequence[Row]) -> Counter[str]:
    sums = Counter[str]()
    for row in rows:
        sums.update({name_key(draft.sheet.players[index]): number for index, number in row.figures.items()})
    return sums


def _time(started: str, read_at: str, earlier: int) -> str:
    """A game's time. Games that start together are ordered by their entries, so each comes after the last."""
    start = datetime.fromisoformat(started or read_at)
    is_needed = not started or (earlier and start.year < MAXYEAR)
    return (start + timedelta(milliseconds=earlier)).isoformat() if is_needed else ""
