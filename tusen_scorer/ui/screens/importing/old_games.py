"""Add an old game: first who played, and then the date and totals of one game after another."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import flet as ft

from tusen_scorer.app.importing.doubles import open_doubles
from tusen_scorer.app.lineup import Lineup
from tusen_scorer.app.old_games import add_old_game, add_row, has_twin, take_back_row, was_there_already
from tusen_scorer.app.players import known_players
from tusen_scorer.app.settings import usual_rules
from tusen_scorer.game.game import Game
from tusen_scorer.game.players import Names
from tusen_scorer.game.stamps import past_day
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.pad.typed_number import TypedNumber, TypedRow
from tusen_scorer.scoring.entries import Totals
from tusen_scorer.scoring.modes import Mode, modes_for
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.scoring.table import Table
from tusen_scorer.text.imports import totals_text
from tusen_scorer.text.terms import mode_name
from tusen_scorer.ui.screens.common.game_cards import scoreline
from tusen_scorer.ui.screens.history.doubles import ask_about
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, icon_button, tappable
from tusen_scorer.ui.widgets.dialogs import DateDialog
from tusen_scorer.ui.widgets.frame import choice_grid, column, content_width, frame, warning
from tusen_scorer.ui.widgets.name_field import NameField
from tusen_scorer.ui.widgets.number_dialog import DONE, ERASE, KEYBOARD, MINUS, WHOLE, number_keys
from tusen_scorer.ui.widgets.text import fitting, heading, muted, short_names, text

_LEAST_HEIGHT_FOR_FOOTER = 520

_MOST_OFFERED = 12
_GAP = 4


def _total_cells(
    ui: Session, sides: Sequence[str], row: TypedRow, choose: Callable[[int], None]
) -> ft.Control:
    """Each side's name over what is typed for it. Tapping one gives `choose` the side."""
    space = (content_width(ui) / len(sides) - _GAP - 8) / ui.viewport.text_scale
    name_size = min(space / 4.5, max(11, min(fitting(name, 14, space) for name in sides)))

    def cell(side: int, short: str) -> ft.Control:
        chosen, typed = side == row.cursor, row.cells[side].text.replace("-", "−")
        centred = partial(text, text_align=ft.TextAlign.CENTER, no_wrap=True)
        lines = [
            centred(short, name_size, theme.INK, theme.MEDIUM),
            centred(typed or " ", fitting("−1000", 22, space), theme.INK, theme.BOLD),
        ]
        return tappable(
            column(lines, 0),
            f"{sides[side]}: {typed}".strip(),
            ui.on(choose, side),
            selected=chosen,
            bgcolor=theme.PREVIEW if chosen else theme.KEY,
            border=ft.Border.all(2, theme.GREEN if chosen else theme.LINE),
            padding=ft.Padding.symmetric(vertical=2),
            expand=True,
        )

    shorts = short_names(tuple(sides), name_size, space)
    return ft.Row([cell(side, short) for side, short in enumerate(shorts)], spacing=_GAP)


class OldTotalsScreen(Screen):
    """Every row is stored as soon as it is typed, so leaving the screen loses none."""

    _names: Names
    _table: Table
    _row: TypedRow

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._day = ""
        self._row_by_row = False
        self._games: list[Game] = []
        """Those typed since the players were chosen. Only the last can be unfinished."""
        self._twin = ""
        """What to say of the last game, if the archive had one like it."""
        self._storing = asyncio.Lock()

    def open_for(self, names: Names, table: Table) -> None:
        """Show the screen for these players. The date stays from one set of players to the next."""
        if not self._games or (self._names, self._table) != (names, table):
            self._names, self._table, self._games = names, table, []
            self._row = TypedRow.blank(table.mode.sides)
        self.ui.push(self)
        if not self._day:
            self._ask_day()

    @property
    def _unfinished(self) -> Game | None:
        return self._games[-1] if self._games and self._games[-1].is_running() else None

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        day = t.date(self._day) if self._day else t("Choose the date")
        ask_day = None if self._unfinished else ui.on(self._ask_day)
        keys = number_keys(
            ui, self._press, self._next_label(), content_width(ui), whole=self._table.rules.target
        )
        pad = column([_total_cells(ui, self._names.sides, self._row, self._choose), keys], 6)
        body = [button(day, ask_day, "outlined", ft.Icons.CALENDAR_MONTH), *self._last(), *self._ways()]
        undo = icon_button(
            ft.Icons.UNDO, t("Undo"), ui.on(self._undo) if self._games else None, theme.ON_FELT
        )
        if ui.viewport.height < _LEAST_HEIGHT_FOR_FOOTER:
            return frame(ui, t("Add an old game"), [pad, column(body)], [undo])
        return frame(ui, t("Add an old game"), [column(body)], [undo], footer=pad)

    def _last(self) -> list[ft.Control]:
        """What was stored last, or what to type if nothing was."""
        ui, t = self.ui, self.t
        if not self._games:
            if self._row_by_row:
                return [muted(t("Type each row of running totals. An empty cell means no change."))]
            return [muted(t("Type each player's final total. The highest wins."))]
        game = self._games[-1]
        position = game.replay().position
        if position.winners:
            said = t.plural("{n} game is saved.", "{n} games are saved.", len(self._games))
        else:
            said = t.plural("{n} row is saved.", "{n} rows are saved.", len(game.entries))
        totals = scoreline(
            game.names, position.totals, position.winners, content_width(ui), ui.viewport.text_scale, 18
        )
        return [muted(said, 13), totals]

    def _ways(self) -> list[ft.Control]:
        """Final totals or row by row; and during a game typed row by row, its end."""
        ui, t = self.ui, self.t
        if self._unfinished:
            return [button(t("The game ended here"), ui.on(self._end), "outlined")]
        ways = {False: t("Final totals"), True: t("Row by row")}
        chips = [
            choice(name, way == self._row_by_row, ui.on(self._type_by, way)) for way, name in ways.items()
        ]
        return [
            *([warning(self._twin)] if self._games and self._twin else []),
            choice_grid(ui, chips, [*ways.values()]),
        ]

    def _next_label(self) -> str:
        t = self.t
        if not self._row.at_end:
            return t("Next")
        return t("Save the row") if self._row_by_row else t("Save the game")

    async def on_keyboard(self, event: ft.KeyboardEvent) -> None:
        if not self.ui.focus.takes(event.key):
            return
        if event.key == "Z" and (event.ctrl or event.meta) and self._games:
            await self.ui.run(self._undo)
        elif key := KEYBOARD.get(event.key.removeprefix("Numpad ")):
            await self.ui.run(self._press, key)

    async def _press(self, key: str) -> None:
        self.ui.dismiss()
        row = self._row
        if key == DONE and row.at_end:
            await self._save()
        elif key == DONE:
            self._row = row.moved_on()
        elif key == WHOLE:
            self._row = row.with_number(TypedNumber.over(self._table.rules.target)).moved_on()
        elif key == MINUS:
            self._row = row.with_number(row.number.negated())
        elif key == ERASE:
            self._row = row.erased()
        else:
            self._row = row.with_number(row.number.with_digit(key))

    async def _save(self) -> None:
        row = self._row
        missing = [side for side, total in enumerate(row.totals) if total is None]
        if missing and not self._row_by_row:
            self._row = row.at(missing[0])
            raise Refusal("total_needed", name=self._names.sides[missing[0]])
        if len(missing) == len(row.cells):
            raise Refusal("row_empty")
        if not self._day:
            self._ask_day()
            return
        # Cleared first, so that keys which come while the row is being stored begin the next.
        self._row = TypedRow.blank(len(row.cells))
        try:
            await self._store(row.entry(final=not self._row_by_row))
        except Refusal:
            self._row = row
            raise

    async def _end(self) -> None:
        await self._store(self._row.entry(final=True))
        self._row = TypedRow.blank(len(self._row.cells))

    async def _store(self, row: Totals) -> None:
        access = self.ui.access
        async with self._storing:
            if game := self._unfinished:
                self._games[-1] = await add_row(access, game, row)
            else:
                self._games.append(await add_old_game(access, self._day, self._names, self._table, row))
            self._look_for_twin(self._games[-1])

    def _look_for_twin(self, game: Game) -> None:
        access, t, self._twin = self.ui.access, self.t, ""
        if was_there_already(access, game):
            self._twin = t("The archive already had this game, so it counts once.")
        elif has_twin(access, game):
            self._twin = t(
                "A game with this date and these totals was already in the archive. Undo takes this one back."
            )
        elif doubles := open_doubles(access, game.id):
            ask_about(self.ui, doubles[0])

    async def _undo(self) -> None:
        """Take back the last row, and put its figures in the cells to be put right."""
        async with self._storing:
            game = self._games[-1]
            shorter = await take_back_row(self.ui.access, game)
            self._games[-1:] = [shorter] if shorter else []
        if isinstance(row := game.entries[-1], Totals):
            self._row, self._row_by_row = TypedRow.over(row), bool(shorter) or not row.final
        self._day, self._twin = game.details.started, ""
        self.ui.tell(
            self.t("Taken back: {totals}", totals=totals_text(game.names, game.replay().position.totals))
        )

    def _choose(self, side: int) -> None:
        self._row = self._row.at(side)

    def _type_by(self, row_by_row: bool) -> None:
        self._row_by_row = row_by_row

    def _ask_day(self) -> None:
        self.ui.open(DateDialog(self.ui, self._day, self._set_day))

    async def _set_day(self, time: str) -> None:
        self._day = past_day(time)


class OldGameScreen(Screen):
    parent = "/import"

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._lineup = Lineup(usual_rules(ui.access, ui.t.language))
        self._name = NameField(ui, self._add)
        self._totals = OldTotalsScreen(ui)

    def load(self) -> None:
        self._known = {name_key(player.name): player.name for player in known_players(self.ui.access)}

    def view(self) -> ft.Control:
        ui, t, chosen = self.ui, self.t, self._lineup.names
        typed = name_key(self._name.typed)
        offered = [name for key, name in self._known.items() if typed in key][:_MOST_OFFERED]
        offered += [name for name in chosen if name not in offered]
        body = [
            heading(t("Who played?")),
            muted(t("Choose two to four players, in the order of the columns on your paper.")),
            self._name.view(autofocus=not self._known and not chosen),
            choices([choice(name, name in chosen, ui.on(self._toggle, name)) for name in offered]),
            column(self._table()),
        ]
        return frame(ui, t("Add an old game"), body, footer=button(t("Next"), ui.on(self._go_on)))

    def _table(self) -> list[ft.Control]:
        """The columns that the chosen players will have, and their mode if they could play two."""
        lineup, modes = self._lineup, modes_for(len(self._lineup.names))
        if not modes:
            return []
        parts: list[ft.Control] = [text(" · ".join(Names(lineup.names, lineup.mode).sides))]
        if len(modes) > 1:
            on = self.ui.on
            chips = [
                choice(mode_name(self.t, mode), mode is lineup.mode, on(self._play, mode)) for mode in modes
            ]
            parts.append(choices(chips))
        return parts

    def _add(self, name: str) -> None:
        self._lineup = self._lineup.seated(self._known.get(name_key(name), name))

    def _toggle(self, name: str) -> None:
        self._name.clear()
        self._lineup = (self._lineup.without if name in self._lineup.names else self._lineup.seated)(name)

    def _play(self, mode: Mode) -> None:
        self._lineup = replace(self._lineup, wished_mode=mode)

    def _go_on(self) -> None:
        self._name.hand_over()
        table = self._lineup.table()
        self._totals.open_for(Names(self._lineup.names, table.mode), Table(table.mode, table.rules))
