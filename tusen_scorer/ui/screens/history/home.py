"""The first screen: the running game, the last evening, a few earlier ones, and New game."""

from collections.abc import Sequence

import flet as ft

from tusen_scorer.app import tidying
from tusen_scorer.app.contest import phone_owner
from tusen_scorer.app.games import delete_game, deleted_games, summaries, troubles
from tusen_scorer.app.importing.doubles import doubles_among
from tusen_scorer.app.rounds import last_round
from tusen_scorer.app.settings import settings
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.evenings import Evening, evenings_of
from tusen_scorer.stats.summary import Summary
from tusen_scorer.ui.screens.backups import backup_reminder, last_backup_text
from tusen_scorer.ui.screens.common.archives import archive_chooser, archive_name, archives_of
from tusen_scorer.ui.screens.common.game_cards import (
    date_text,
    game_label,
    listed_game,
    open_game,
    state_text,
)
from tusen_scorer.ui.screens.common.group_status import group_status
from tusen_scorer.ui.screens.install import copied_link_button
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import HOME
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, icon_button, link_row, menu_row
from tusen_scorer.ui.widgets.figures import games_text
from tusen_scorer.ui.widgets.frame import column, frame, row_list, warning
from tusen_scorer.ui.widgets.text import heading, muted, text

from .all_games import evening_box, evening_row
from .doubles import doubles_notice

_MOST_RUNNING, _MOST_OF_LAST_EVENING, _MOST_EARLIER = 4, 3, 3
_MOST_TROUBLES = 3


class HomeScreen(Screen):
    """It stays short however many games there are. The rest are under All games."""

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._games: Sequence[Summary] = ()
        self._evenings: list[Evening] = []

    def load(self) -> None:
        access = self.ui.access
        if (games := summaries(access)) is not self._games:
            self._games = games
            evenings = evenings_of(game for game in games if not _is_untouched(game))
            self._evenings = [evening for evening in evenings if _over(evening)][: 1 + _MOST_EARLIER]
        current = settings(access).current_game
        running = [
            game
            for game in games
            if game.state == "running" and (game.id in (current, games[0].id) or not _is_untouched(game))
        ]
        me = phone_owner(access)
        running.sort(key=lambda game: (game.id != current, me not in game.players))
        self._running, self._round = running[:_MOST_RUNNING], last_round(access)
        self._has_games = bool(games or deleted_games(access))
        self._troubles = troubles(access)
        self._doubles = doubles_among(access, games)
        self._has_groups, self._status = bool(archives_of(self.ui)), group_status(self.ui)
        self._name = archive_name(self.t, access.shared) if self._has_groups else "Tusen"
        self._last_backup = last_backup_text(self.ui)

    async def hear_group(self) -> bool:
        before, self._status = self._status, group_status(self.ui)
        return self._status != before

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        body = [*self._status_line(), *_trouble_warnings(ui, self._troubles), *copied_link_button(ui)]
        if self._has_games:
            body += [
                *self._running_games(),
                *backup_reminder(ui),
                *doubles_notice(ui, self._doubles),
                *self._past(),
                self._further(),
            ]
        else:
            body.append(_welcome(ui))
        to_settings = icon_button(
            ft.Icons.SETTINGS_OUTLINED, t("Settings"), ui.on(ui.go, "/settings"), theme.ON_FELT
        )
        new_game = button(t("New game"), ui.on(ui.go, "/new"), icon=ft.Icons.ADD)
        chooser = archive_chooser(ui) if self._has_groups else None
        return frame(ui, self._name, body, [to_settings], new_game, tab=HOME, on_title=chooser)

    def _status_line(self) -> list[ft.Control]:
        if self._status is None:
            return []
        words, warns = self._status
        return [warning(words) if warns else muted(words, 13, text_align=ft.TextAlign.CENTER)]

    def _running_games(self) -> list[ft.Control]:
        """One that was begun by mistake can be dropped from here."""
        ui, t, parts = self.ui, self.t, list[ft.Control]()
        for game in self._running:
            parts.append(listed_game(ui, game))
            if _is_untouched(game):
                parts.append(button(t("Drop this game"), ui.on(self._drop, game.id), "plain"))
        if number := self._round.number:
            detail = t("Round {number}", number=number)
            parts.append(
                row_list([menu_row(ft.Icons.GROUPS, t("Several tables"), ui.on(ui.go, "/tables"), detail)])
            )
        return [_section(t("Running"), parts)] if parts else []

    async def _drop(self, game_id: str) -> None:
        await delete_game(self.ui.access, game_id)

    def _past(self) -> list[ft.Control]:
        ui, t, earlier = self.ui, self.t, self._evenings
        sections = []
        if earlier and (last := earlier[0]).day:
            earlier = earlier[1:]
            box = evening_box(ui, last, _over(last)[:_MOST_OF_LAST_EVENING])
            sections.append(_section(t("Last played"), [box]))
        if earlier:
            sections.append(_section(t("Earlier"), [row_list([self._row(evening) for evening in earlier])]))
        return sections

    def _row(self, evening: Evening) -> ft.Control:
        ui, t, game = self.ui, self.t, evening.games[0]
        if len(evening.games) > 1:
            return evening_row(ui, t, evening)
        title, when = game.details.title, date_text(t, game)
        detail = " · ".join([*([when] if title else []), state_text(t, game)])
        return link_row(title or when, detail, ui.on(open_game, ui, game), game_label(t, game))

    def _further(self) -> ft.Control:
        ui, t = self.ui, self.t
        rows = [
            menu_row(
                ft.Icons.SEARCH, t("All games"), ui.on(ui.go, "/games"), games_text(t, len(self._games))
            ),
            menu_row(
                ft.Icons.IMPORT_EXPORT, t("Import and backup"), ui.on(ui.go, "/import"), self._last_backup
            ),
        ]
        return row_list(rows)


def _is_untouched(game: Summary) -> bool:
    """Whether the game was started and nothing was ever written in it."""
    return game.state == "running" and not (game.entries or game.from_paper or game.details.title)


def _over(evening: Evening) -> list[Summary]:
    """The evening's games that are finished or set aside."""
    return [game for game in evening.games if game.state != "running"]


def _section(title: str, parts: Sequence[ft.Control]) -> ft.Control:
    return column([ft.Container(heading(title, 16), padding=ft.Padding.only(left=4)), *parts], 6)


def _welcome(ui: Session) -> ft.Control:
    t, centre = ui.t, ft.TextAlign.CENTER
    side = min(120, ui.viewport.height / 7)
    icon = ft.Image(
        "icons/icon-512.png",
        filter_quality=ft.FilterQuality.HIGH,
        width=side,
        height=side,
        exclude_from_semantics=True,
    )
    ways = [
        button(t("Read the rules"), ui.on(ui.go, "/rules"), "plain", ft.Icons.MENU_BOOK_OUTLINED),
        button(t("Import and backup"), ui.on(ui.go, "/import"), "plain", ft.Icons.IMPORT_EXPORT),
    ]
    above = max(0, (ui.viewport.height - 568) / 3)
    lines = [
        ft.Container(icon, alignment=ft.Alignment.CENTER, margin=ft.Margin.only(top=above)),
        text(t("Ready for a game of Tusen?"), 24, font=theme.BOLD, text_align=centre),
        muted(t("You play the cards, and the app does the sums."), 16, text_align=centre),
        column(ways, 0),
    ]
    return column(lines, 12)


def _trouble_warnings(ui: Session, troubles: Sequence[Refusal]) -> list[ft.Control]:
    """The files that could not be opened, and a button that dismisses those that were set aside."""
    t = ui.t
    lines = [ui.error_text(trouble) for trouble in troubles[:_MOST_TROUBLES]]
    if (more := len(troubles) - _MOST_TROUBLES) > 0:
        lines.append(
            t.plural("{n} more file could not be opened.", "{n} more files could not be opened.", more)
        )
    warnings = [warning(line) for line in lines]
    if any(trouble.code == "file_set_aside" for trouble in troubles):
        warnings.append(button(t("Stop showing this"), ui.on(tidying.dismiss_damage, ui.access), "outlined"))
    return warnings
