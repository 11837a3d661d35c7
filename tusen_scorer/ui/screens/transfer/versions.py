"""A game's two versions side by side, from where they part. One tap makes either of them count."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import flet as ft

from tusen_scorer.app.versions import keep_version, take_version
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging import Version, has_other_version, other_versions
from tusen_scorer.scoring.replay import Replay, Row, replay
from tusen_scorer.text.entries import entry_headline, entry_particulars, row_title
from tusen_scorer.text.imports import totals_text
from tusen_scorer.text.numbers import plain
from tusen_scorer.ui.screens.common.game_cards import Pages
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices
from tusen_scorer.ui.widgets.frame import column, content_width, empty_state, frame
from tusen_scorer.ui.widgets.text import heading, labelled, muted, short_names, text

_GAP = 8
_PADDING = 10
_TOTAL_WIDTH = 48


class _Sheet(NamedTuple):
    """One version, scored, and those of its rows that the other does not have."""

    name: str
    scored: Replay
    own_rows: Sequence[Row]


class VersionsScreen(Screen):
    def __init__(self, ui: Session, game_id: str) -> None:
        super().__init__(ui)
        self.parent = game_route(game_id)
        self._game_id = game_id
        self._number = 0
        self._pages = Pages(10)

    def load(self) -> None:
        self._game = self.ui.access.game(self._game_id)
        self._versions = sorted(other_versions(self._game), key=lambda version: version.passed_over)
        self._number = min(self._number, max(len(self._versions) - 1, 0))
        if self._versions:
            self._sheets = self._compared(self._game, self._versions[self._number])

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        if not self._versions:
            return frame(ui, t("Two versions"), [empty_state(t("This game has only one version."))])
        version, (own, other) = self._versions[self._number], self._sheets
        pairs = list(zip_longest(own.own_rows, other.own_rows))
        body = [
            text(t("Two phones wrote this game differently. One version counts, and the other is kept."), 15),
            *self._others(),
            _side_by_side(self._totals(own, theme.GREEN), self._totals(other, theme.LINE)),
            heading(t("Where they differ"), 16),
            *(
                _side_by_side(self._row(own, one), self._row(other, two))
                for one, two in self._pages.of(pairs)
            ),
            *self._pages.more(ui, pairs),
        ]
        keep = button(t("Keep this"), ui.on(self._keep, self._game, version), "outlined")
        take = button(t("Take the other"), ui.on(self._take, self._game, version))
        return frame(ui, t("Two versions"), body, footer=_side_by_side(keep, take) if ui.may_write else None)

    def _compared(self, game: Game, version: Version) -> tuple[_Sheet, _Sheet]:
        own = game.replay()
        other, first = replay(game.table, version.entries, own), version.parts_at
        from_end = list(zip(game.entries[first:][::-1], version.entries[first:][::-1], strict=False))
        shared = next((place for place, (one, two) in enumerate(from_end) if one != two), len(from_end))
        return (
            _Sheet(self.t("Counts now"), own, own.rows[first : len(own.rows) - shared]),
            _Sheet(self.t("The other"), other, other.rows[first : len(other.rows) - shared]),
        )

    def _others(self) -> list[ft.Control]:
        """A choice of which to compare, if the game has more than one other version."""
        chips = [
            choice(
                self.t("Other {number}", number=each + 1), each == self._number, self.ui.on(self._show, each)
            )
            for each in range(len(self._versions))
        ]
        return [choices(chips)] if len(chips) > 1 else []

    def _totals(self, sheet: _Sheet, edge: ft.ColorValue) -> ft.Control:
        ui, sides, position = self.ui, self._game.names.sides, sheet.scored.position
        space = ((content_width(ui) - _GAP) / 2 - 2 * _PADDING) / ui.viewport.text_scale - _TOTAL_WIDTH
        deals = self.t.plural("{n} deal", "{n} deals", sheet.scored.deals)
        lines: list[ft.Control] = [
            ft.Row([text(name, 14, expand=True), text(plain(total), 16, font=theme.BOLD)], spacing=4)
            for name, total in zip(short_names(sides, 14, space), position.totals, strict=True)
        ]
        box = ft.Container(
            column([text(sheet.name, 15, font=theme.BOLD), *lines, muted(deals, 13)], 2),
            padding=_PADDING,
            bgcolor=theme.KEY,
            border=ft.Border.all(2, edge),
            border_radius=theme.RADIUS,
        )
        return labelled(box, f"{sheet.name}: {totals_text(self._game.names, position.totals)}. {deals}")

    def _row(self, sheet: _Sheet, row: Row | None) -> ft.Control:
        t, names = self.t, self._game.names
        if row is None:
            return ft.Container()
        title, headline = row_title(t, row.entry, row.number), entry_headline(t, row.entry, names)
        particulars = entry_particulars(t, row.entry, names)
        totals = " / ".join(map(plain, row.after.totals))
        lines = [
            muted(title, 13),
            text(headline, 14, font=theme.MEDIUM),
            *(text(each, 13) for each in particulars),
            text(totals, 14, font=theme.BOLD),
        ]
        box = ft.Container(
            column(lines, 2), padding=_PADDING, bgcolor=theme.PANEL, border_radius=theme.RADIUS
        )
        return labelled(box, " · ".join([f"{sheet.name}: {title}", headline, *particulars, totals]))

    def _show(self, number: int) -> None:
        self._number = number
        self._pages.rewind()
        self.load()

    async def _take(self, game: Game, version: Version) -> None:
        self._go_on(
            await take_version(self.ui.access, game, version), self.t("The other version counts now.")
        )

    async def _keep(self, game: Game, version: Version) -> None:
        self._go_on(
            await keep_version(self.ui.access, game, version), self.t("This version goes on counting.")
        )

    def _go_on(self, game: Game, news: str) -> None:
        """To the next disagreement that the table has not settled, or else back."""
        if has_other_version(game, undecided=True):
            self._show(0)
        else:
            self.ui.back()
        self.ui.tell(news)


def _side_by_side(left: ft.Control, right: ft.Control) -> ft.Control:
    halves: list[ft.Control] = [ft.Container(each, expand=True) for each in (left, right)]
    return ft.Row(halves, spacing=_GAP, vertical_alignment=ft.CrossAxisAlignment.START)
