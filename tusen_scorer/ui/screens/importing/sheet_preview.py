"""How a sheet is read: its question, and its first rows drawn with their roles, which taps change."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from tusen_scorer.app.sheet_examples import example_sheet, template
from tusen_scorer.formats.decoding import CODE_PAGES
from tusen_scorer.game.sheet_layout import (
    NO_CHOICES,
    Choices,
    Column,
    Numbers,
    Option,
    Question,
    Role,
    Shape,
    SheetReport,
    SheetView,
    headings_key,
)
from tusen_scorer.scoring.modes import Mode
from tusen_scorer.text.refusals import inert, place_text
from tusen_scorer.text.sheets import (
    answer_name,
    code_page_name,
    numbers_hint,
    numbers_name,
    option_text,
    question_title,
    reading_lines,
    role_name,
    sheet_warnings,
)
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, icon_button, tappable
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.figures import CARD_INSET, HAIRLINE
from tusen_scorer.ui.widgets.frame import card, column, content_width, warning
from tusen_scorer.ui.widgets.sharing import download
from tusen_scorer.ui.widgets.text import heading, labelled, muted, text, width_of

_CELL_SIZE, _ROLE_SIZE = 14, 12
_CELL_MARGIN = 0.7
"""In units of the text's size."""
_LONGEST_CELL = 16
_FIRST_ROWS, _MORE_LEFT_OUT, _ROWS_A_PAGE = 4, 2, 10
_MOST_GRIDS, _MOST_NOTES = 2, 8
_UNDERLINED = ft.TextStyle(decoration=ft.TextDecoration.UNDERLINE, decoration_color=theme.OUTLINE)
_STRUCK = ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH, decoration_color=theme.MUTED)


def sheet_preview(
    ui: Session, name: str, sheet: SheetReport, chosen: Choices, change: Callable[[Choices], Awaitable[None]]
) -> ft.Control:
    """One file's question and layout. A tap calls `change` with the choices that it leads to."""
    preview = _Preview(ui, name, sheet, chosen, change)
    return column([*([preview.question(sheet.question)] if sheet.question else []), preview.layout()], 12)


class _Preview(NamedTuple):
    ui: Session
    name: str
    sheet: SheetReport
    chosen: Choices
    change: Callable[[Choices], Awaitable[None]]

    def question(self, question: Question) -> ft.Control:
        """The answers that can be given come first, and the others say why they cannot."""
        t = self.ui.t

        def tile(option: Option) -> ft.Control:
            answer = option.answer
            handler = None if option.refusal else self._answer(question.topic, answer)
            hint = numbers_hint(t, answer) if isinstance(answer, Numbers) and handler else ""
            return _answer_tile(answer_name(t, answer), option_text(t, question, option), hint, handler)

        where = muted(place_text(t, {"file": self.name, **question.place}))
        options = sorted(question.options, key=lambda option: bool(option.refusal))
        return column([column([heading(question_title(t, question), 20), where], 2), *map(tile, options)])

    def layout(self) -> ft.Control:
        """The first rows under each of the first few different headers, and the ways to read it otherwise."""
        ui, t, views = self.ui, self.ui.t, self.sheet.views
        shown = [*{headings_key(view.layout.columns): view for view in views[::-1]}.values()]
        shown = sorted(shown, key=lambda view: view.grid)[:_MOST_GRIDS]
        parts: list[ft.Control] = [
            text(self.name, 15, font=theme.MEDIUM),
            *(text(line, 15) for line in reading_lines(t, self.sheet)),
        ]
        parts += (
            [muted(t("Tap a role to change it, and a heading or a row to leave it out."), 13)]
            if views
            else []
        )
        for view in shown:
            numbers = [*view.rows]
            further = [row for row in numbers[_FIRST_ROWS:] if row in view.layout.left_out]
            parts += [muted(view.worksheet, 13)] if view.worksheet else []
            parts.append(self._grid(view, [*numbers[:_FIRST_ROWS], *further[:_MORE_LEFT_OUT]]))
        if notes := sheet_warnings(t, self.sheet):
            more = [f"(+{len(notes) - _MOST_NOTES})"] if len(notes) > _MOST_NOTES else []
            parts.append(warning("\n".join([*notes[:_MOST_NOTES], *more])))
        ways = self._ways()
        if len(views) > len(shown) or any(len(view.rows) > _FIRST_ROWS for view in views):
            ways.append(choice(t("All rows…"), False, ui.on(ui.open, partial(self._rows_dialog, 0, 0))))
        ways.append(choice(t("Read it another way"), False, ui.on(ui.open, self._other_ways)))
        is_garbled = self.sheet.code_page or self.chosen.encoding
        return card([*parts, choices(ways), *(self._encodings() if is_garbled else [])], 8)

    def _answer(self, topic: str, answer: object) -> Handler:
        return self.ui.on(self.change, self.chosen.answered(topic, answer))

    def _ways(self) -> list[ft.Control]:
        """Turning the sheet, and making it pairs where it has four players."""
        t, layouts = self.ui.t, [view.layout for view in self.sheet.views]
        is_turned = self.chosen.shape is Shape.ROWS or any(
            layout.shape is Shape.ROWS for layout in layouts[:1]
        )
        ways = [
            choice(
                t("Turn the sheet"),
                is_turned,
                self._answer("shape", Shape.COLUMNS if is_turned else Shape.ROWS),
            )
        ]
        in_pairs = any(layout.mode is Mode.PAIRS for layout in layouts)
        players = max(
            (sum(own.role is Role.PLAYER for own in layout.columns) for layout in layouts), default=0
        )
        if players >= Mode.PAIRS.seats or self.chosen.mode:
            singly = None if self.chosen.mode else Mode.FOUR
            ways.append(
                choice(t("In pairs"), in_pairs, self._answer("mode", singly if in_pairs else Mode.PAIRS))
            )
        return ways

    def _encodings(self) -> list[ft.Control]:
        t = self.ui.t
        pages = [(t("Automatic"), None), *((code_page_name(t, page), page) for page in CODE_PAGES)]
        chips = [
            choice(name, page == self.chosen.encoding, self._answer("encoding", page)) for name, page in pages
        ]
        return [heading(t("Encoding"), 16), muted(t("If the names look wrong, try another.")), choices(chips)]

    def _other_ways(self) -> ft.Control:
        ui, t, present = self.ui, self.ui.t, [numbers for numbers, _ in self.sheet.readings]
        shape = next((view.layout.shape for view in self.sheet.views), self.chosen.shape)
        forget = button(t("Forget my answers"), ui.on(self.change, NO_CHOICES), "outlined")
        parts = [
            *([forget] if self.chosen != NO_CHOICES else []),
            heading(t("What are the numbers?"), 16),
            *(
                _answer_tile(
                    numbers_name(t, kind),
                    "",
                    numbers_hint(t, kind),
                    self._answer("numbers", kind),
                    kind in present,
                )
                for kind in Numbers
            ),
            heading(t("Where are the players?"), 16),
            choices(
                [choice(answer_name(t, kind), kind is shape, self._answer("shape", kind)) for kind in Shape]
            ),
            *([] if self.sheet.views else self._encodings()),
        ]
        return dialog(ui, t("Read it another way"), parts, 8)

    def _rows_dialog(self, index: int, start: int) -> ft.Control:
        """A page of the rows under one header. The pages run on through all of the file's headers."""
        ui, t, views = self.ui, self.ui.t, self.sheet.views
        pages = [
            (at, top) for at, view in enumerate(views) for top in range(0, len(view.rows) or 1, _ROWS_A_PAGE)
        ]
        page = pages.index((index, start))

        def key(icon: ft.IconData, label: str, to: int) -> ft.Control:
            is_there = to != page and 0 <= to < len(pages)
            return icon_button(
                icon, label, ui.on(ui.open, partial(self._rows_dialog, *pages[to])) if is_there else None
            )

        keys = [
            key(ft.Icons.CHEVRON_LEFT, t("Earlier rows"), page - 1),
            muted(f"{page + 1} / {len(pages)}", expand=True, text_align=ft.TextAlign.CENTER),
            key(ft.Icons.CHEVRON_RIGHT, t("Later rows"), page + 1),
            key(ft.Icons.LAST_PAGE, t("Last rows"), len(pages) - 1),
        ]
        grid = self._grid(views[index], [*views[index].rows][start : start + _ROWS_A_PAGE])
        return dialog(ui, views[index].worksheet or self.name, [ft.Row(keys, spacing=0), grid], 4)

    def _roles_dialog(self, view: SheetView, index: int) -> ft.Control:
        ui, own = self.ui, view.layout.columns[index]
        chips = [
            choice(role_name(ui.t, role), role is own.role, self._give(view, index, role)) for role in Role
        ]
        return dialog(ui, ui.t("What is in the column {name}?", name=_label(own, index)), [choices(chips)])

    def _give(self, view: SheetView, index: int, role: Role) -> Handler:
        return self.ui.on(self.change, self.chosen.with_role(view.layout.columns, index, role))

    def _grid(self, view: SheetView, numbers: Sequence[int]) -> ft.Control:
        """Some rows under their headings and roles. It scrolls sideways if it is wider than the screen."""
        ui, t, scale = self.ui, self.ui.t, self.ui.viewport.text_scale
        rows = {number: dict(enumerate(map(_short, view.rows[number]))) for number in numbers}
        columns = {
            index: own
            for index, own in enumerate(view.layout.columns)
            if own.heading or any(row.get(index) for row in rows.values())
        }

        def needed(index: int) -> float:
            cells = (_label(columns[index], index), *(row.get(index, "") for row in rows.values()))
            words = role_name(t, columns[index].role).split()
            widest = max(_CELL_SIZE * max(map(width_of, cells)), _ROLE_SIZE * max(map(width_of, words)))
            return max(theme.TARGET, widest * scale + 8)

        widths = {index: needed(index) for index in columns}
        stretch = max(1.0, (content_width(ui) - CARD_INSET) / (sum(widths.values()) or 1))
        widths = {index: width * stretch for index, width in widths.items()}
        box: dict[str, Any] = {
            "height": theme.TARGET * scale,
            "alignment": ft.Alignment.CENTER,
            "border_radius": 0,
        }

        def role_key(index: int, own: Column) -> ft.Control:
            name, is_out = role_name(t, own.role), own.role is Role.LEFT_OUT
            face = text(name, _ROLE_SIZE, theme.MUTED if is_out else theme.GREEN, theme.MEDIUM)
            face.text_align, face.style = ft.TextAlign.CENTER, _UNDERLINED
            handler = ui.on(ui.open, partial(self._roles_dialog, view, index))
            return tappable(face, f"{_label(own, index)}: {name}", handler, width=widths[index], **box)

        def heading_key(index: int, own: Column) -> ft.Control:
            name, is_out = _label(own, index), own.role is Role.LEFT_OUT
            label = (
                t("Read the column {name}", name=name)
                if is_out
                else t("Leave out the column {name}", name=name)
            )
            handler = self._give(view, index, own.usual if is_out else Role.LEFT_OUT)
            return tappable(
                _cell(name, is_out, theme.BOLD),
                label,
                handler,
                width=widths[index],
                bgcolor=theme.PANEL,
                **box,
            )

        def row_key(number: int, cells: dict[int, str]) -> ft.Control:
            is_out, said = number in view.layout.left_out, ", ".join(filter(None, cells.values()))
            label = (
                t("Read the row {cells}", cells=said)
                if is_out
                else t("Leave out the row {cells}", cells=said)
            )
            face = [
                _cell(cells.get(index, ""), is_out or own.role is Role.LEFT_OUT, width=widths[index])
                for index, own in columns.items()
            ]
            # A heavier line shows where a game of several rows begins.
            begins = number in view.layout.starts and view.layout.numbers is not Numbers.RESULTS
            line = ft.Border.only(
                top=ft.BorderSide(2, theme.OUTLINE) if begins else ft.BorderSide(1, HAIRLINE)
            )
            handler = ui.on(self.change, self.chosen.with_row(view.grid, number, not is_out))
            return tappable(ft.Row(face, spacing=0), label, handler, border=line, **box)

        lines = [
            ft.Row([role_key(index, own) for index, own in columns.items()], spacing=0),
            ft.Row([heading_key(index, own) for index, own in columns.items()], spacing=0),
            *(row_key(number, cells) for number, cells in rows.items()),
        ]
        whole = ft.Column(lines, spacing=0, tight=True, width=sum(widths.values()))
        return ft.Row([whole], scroll=ft.ScrollMode.ALWAYS if stretch == 1 else None)


def _cell(value: str, is_out: bool, font: str = theme.REGULAR, width: float | None = None) -> ft.Control:
    color, style = (theme.MUTED, _STRUCK) if is_out else (theme.INK, None)
    return text(
        value, _CELL_SIZE, color, font, style=style, width=width, text_align=ft.TextAlign.CENTER, no_wrap=True
    )


def _short(cell: str) -> str:
    cell = inert(" ".join(cell[: 2 * _LONGEST_CELL].replace("\0", "=?").split()))
    return cell if len(cell) <= _LONGEST_CELL else cell[: _LONGEST_CELL - 1] + "…"


def _label(own: Column, index: int) -> str:
    return _short(own.heading) or f"({index + 1})"


def _answer_tile(
    name: str, result: str, hint: str, handler: Handler | None, chosen: bool = False
) -> ft.Control:
    """One answer: its name, what it gives, and what it means. With no handler it is greyed."""
    ink = theme.INK if handler else theme.MUTED
    lines = [
        text(f"✓ {name}" if chosen else name, 16, ink, theme.BOLD),
        *([text(result, 15 if handler else 13, ink)] if result else []),
        *([muted(hint, 13)] if hint else []),
    ]
    return tappable(
        column(lines, 2),
        ". ".join(filter(None, [name, result, hint])),
        handler,
        selected=chosen,
        padding=12,
        bgcolor=theme.KEY if handler else None,
        border=ft.Border.all(1, theme.GREEN if handler else theme.LINE),
    )


def sheet_examples(ui: Session) -> ft.Control:
    t = ui.t
    parts = [
        heading(t("Sheets that can be read")),
        muted(t("Excel or CSV, with one game or many. Download an example to use it as a template.")),
        *(_example(ui, numbers) for numbers in reversed(Numbers)),
    ]
    return card(parts, 10)


def _example(ui: Session, numbers: Numbers) -> ft.Control:
    t, name = ui.t, numbers_name(ui.t, numbers)
    label = t("Download a template: {kind}", kind=name)
    words = column([text(name, 16, font=theme.MEDIUM), muted(numbers_hint(t, numbers), 13)], 0, expand=True)
    get = icon_button(ft.Icons.DOWNLOAD, label, ui.on(_download, ui, numbers), theme.GREEN)
    sheet = example_sheet(numbers, t.language)
    rows = [["" if cell is None else str(cell) for cell in row] for row in (sheet.header, *sheet.rows)]
    return column([ft.Row([words, get], spacing=0), _example_grid(ui, rows)], 4)


def _example_grid(ui: Session, rows: list[list[str]]) -> ft.Control:
    """The cells by column, each column as wide as its longest cell needs."""
    columns = list(zip(*rows, strict=True))
    widths = [max(map(width_of, cells)) + _CELL_MARGIN for cells in columns]
    space = (content_width(ui) - CARD_INSET) / ui.viewport.text_scale
    size, line = min(_CELL_SIZE, space / sum(widths)), ft.Border.all(0.5, HAIRLINE)

    def cells_of(cells: tuple[str, ...], width: float) -> ft.Control:
        head = text(cells[0], size, font=theme.MEDIUM, text_align=ft.TextAlign.CENTER, no_wrap=True)
        rest = text(
            "\n".join(cell or " " for cell in cells[1:]), size, text_align=ft.TextAlign.CENTER, no_wrap=True
        )
        lines = [ft.Container(head, bgcolor=theme.PANEL), rest]
        return ft.Container(column(lines, 2), border=line, expand=round(10 * width))

    grid = ft.Row(list(map(cells_of, columns, widths)), spacing=0)
    return labelled(grid, "; ".join(", ".join(filter(None, row)) for row in rows))


async def _download(ui: Session, numbers: Numbers) -> None:
    await download(ui, *template(numbers, ui.t.language))
