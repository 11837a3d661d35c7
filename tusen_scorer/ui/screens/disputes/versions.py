"""A game's two versions side by side, from where they part."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import flet as ft

from tusen_scorer.app.versions import choose_version, own_device, phone_names
from tusen_scorer.game.change import Change, Choice
from tusen_scorer.game.game import Game
from tusen_scorer.game.merging import Version, has_other_version, other_versions
from tusen_scorer.game.stamps import moment
from tusen_scorer.scoring.replay import Replay, Row, replay
from tusen_scorer.text.entries import entry_headline, entry_particulars, row_title
from tusen_scorer.text.imports import totals_text
from tusen_scorer.text.names import isolated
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


class _Side(NamedTuple):
    """One version, scored, with those of its rows that the other does not have."""

    scored: Replay
    own_rows: Sequence[Row]
    author: Change
    choice: Choice
    counts: bool
    name: str = ""
    keep_label: str = ""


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
            self._sides = self._named(_compared(self._game, self._versions[self._number]))

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        if not self._versions:
            return frame(ui, t("Two versions"), [empty_state(t("This game has only one version."))])
        left, right = self._sides
        pairs = list(zip_longest(left.own_rows, right.own_rows))
        body = [
            text(t("Two phones wrote this game differently. One version counts, and the other is kept."), 15),
            *self._others(),
            _side_by_side(self._totals(left), self._totals(right)),
            heading(t("Where they differ"), 16),
            *(
                _side_by_side(self._row(left, one), self._row(right, two))
                for one, two in self._pages.of(pairs)
            ),
            *self._pages.more(ui, pairs),
        ]
        keys = [button(side.keep_label, ui.on(self._keep, self._game, side)) for side in self._sides]
        return frame(ui, t("Two versions"), body, footer=_side_by_side(*keys) if ui.may_write else None)

    def _named(self, sides: Sequence[_Side]) -> list[_Side]:
        """The sides with this phone's on the left, or else the earlier. Neither moves when it counts."""
        t, own, phones = self.t, own_device(self.ui.access), phone_names(self.ui.access)
        devices = {side.author.device for side in sides}

        def named(number: int, side: _Side) -> _Side:
            device = side.author.device
            if device == own and len(devices) > 1:
                return side._replace(name=t("This phone"), keep_label=t("Keep this phone's"))
            if (phone := phones.get(device)) and len({phones.get(other) for other in devices}) > 1:
                phone = isolated(phone)
                return side._replace(
                    name=t("Phone: {name}", name=phone), keep_label=t("Keep: {name}", name=phone)
                )
            if device and devices - {device} == {own}:
                return side._replace(name=t("The other phone"), keep_label=t("Keep the other phone's"))
            return side._replace(
                name=t("Version {number}", number=number),
                keep_label=t("Keep version {number}", number=number),
            )

        ordered = sorted(
            sides, key=lambda side: (side.author.device != own, moment(side.author.time), side.author.id)
        )
        return [named(number, side) for number, side in enumerate(ordered, start=1)]

    def _others(self) -> list[ft.Control]:
        """A choice of which to compare, if the game has more than one other version."""
        chips = [
            choice(self.t("Other {number}", number=at + 1), at == self._number, self.ui.on(self._show, at))
            for at in range(len(self._versions))
        ]
        return [choices(chips)] if len(chips) > 1 else []

    def _totals(self, side: _Side) -> ft.Control:
        ui, sides, position = self.ui, self._game.names.sides, side.scored.position
        space = ((content_width(ui) - _GAP) / 2 - 2 * _PADDING) / ui.viewport.text_scale - _TOTAL_WIDTH
        deals = self.t.plural("{n} deal", "{n} deals", side.scored.deals)
        lines: list[ft.Control] = [
            ft.Row([text(name, 14, expand=True), text(plain(total), 16, font=theme.BOLD)], spacing=4)
            for name, total in zip(short_names(sides, 14, space), position.totals, strict=True)
        ]
        state = self.t("Counts now") if side.counts else ""
        top = [text(side.name, 15, font=theme.BOLD), muted(self.t.date_and_time(side.author.time), 12)]
        box = ft.Container(
            column([*top, *lines, muted(deals, 13), text(state, 13, theme.GREEN, theme.BOLD)], 2),
            padding=_PADDING,
            bgcolor=theme.KEY,
            border=ft.Border.all(2, theme.GREEN if side.counts else theme.LINE),
            border_radius=theme.RADIUS,
        )
        return labelled(
            box, f"{side.name}: {totals_text(self._game.names, position.totals)}. {deals}. {state}".strip()
        )

    def _row(self, side: _Side, row: Row | None) -> ft.Control:
        t, names = self.t, self._game.names
        if row is None:
            return ft.Container()
        title, headline = row_title(t, row.entry, row.number), entry_headline(t, row.entry, names)
        particulars = entry_particulars(t, row.entry, names)
        totals = " / ".join(map(plain, row.after.totals))
        lines = [
            muted(title, 13),
            text(headline, 14, font=theme.MEDIUM),
            *(text(line, 13) for line in particulars),
            text(totals, 14, font=theme.BOLD),
        ]
        box = ft.Container(
            column(lines, 2), padding=_PADDING, bgcolor=theme.PANEL, border_radius=theme.RADIUS
        )
        return labelled(box, " · ".join([f"{side.name}: {title}", headline, *particulars, totals]))

    def _show(self, number: int) -> None:
        self._number = number
        self._pages.rewind()
        self.load()

    async def _keep(self, game: Game, side: _Side) -> None:
        """Choose a side, and go on to the next disagreement that the table has not settled, or else back."""
        game = await choose_version(self.ui.access, game, side.choice)
        if has_other_version(game, undecided=True):
            self._show(0)
        else:
            self.ui.back()
        self.ui.tell(self.t("Counts now: {version}", version=side.name))


def _compared(game: Game, version: Version) -> list[_Side]:
    own = game.replay()
    other, first = replay(game.table, version.entries, own), version.parts_at
    from_end = list(zip(game.entries[first:][::-1], version.entries[first:][::-1], strict=False))
    shared = next((place for place, (one, two) in enumerate(from_end) if one != two), len(from_end))
    return [
        _Side(
            own,
            own.rows[first : len(own.rows) - shared],
            version.counting_author,
            version.counting_choice,
            True,
        ),
        _Side(other, other.rows[first : len(other.rows) - shared], version.author, version.choice, False),
    ]


def _side_by_side(left: ft.Control, right: ft.Control) -> ft.Control:
    halves: list[ft.Control] = [ft.Container(half, expand=True) for half in (left, right)]
    return ft.Row(halves, spacing=_GAP, vertical_alignment=ft.CrossAxisAlignment.START)
