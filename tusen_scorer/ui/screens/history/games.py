"""The list of games, with the running ones first and the rest grouped by evening."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import flet as ft

from tusen_scorer.app.games import deleted_games, restore_game, summaries, troubles
from tusen_scorer.stats.evenings import evenings_of
from tusen_scorer.stats.occasions import up_to_date
from tusen_scorer.stats.search import ALL_TIME, Period, find
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.imports import totals_text
from tusen_scorer.text.translator import later
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import button, choice, choices, icon_button
from tusen_scorer.ui.widgets.dialogs import dialog, text_field
from tusen_scorer.ui.widgets.figures import counted_heading, games_text
from tusen_scorer.ui.widgets.frame import column, empty_state, frame
from tusen_scorer.ui.widgets.game_list import Pages, listed_game
from tusen_scorer.ui.widgets.periods import period_choices, period_name
from tusen_scorer.ui.widgets.scoreline import date_text
from tusen_scorer.ui.widgets.text import heading, text

from .adding import adding_buttons, welcome
from .backups import backup_is_due, backup_reminder
from .evening_groups import evening_groups
from .tidying import removal_button, trouble_notices

_PAGE = 15
_DELETED = "deleted"
_STATES = {
    "": later("All games"),
    "running": later("Running"),
    "finished": later("Finished"),
    "set_aside": later("Set aside"),
    _DELETED: later("Deleted"),
}
_PLACES = (
    ("/stats", later("Statistics"), ft.Icons.LEADERBOARD_OUTLINED),
    ("/import", later("Import and backup"), ft.Icons.IMPORT_EXPORT),
    ("/rules", later("Rules"), ft.Icons.MENU_BOOK_OUTLINED),
    ("/settings", later("Settings"), ft.Icons.SETTINGS_OUTLINED),
)


class _Search(NamedTuple):
    words: str = ""
    period: Period = ALL_TIME
    state: str = ""


class GamesScreen(Screen):
    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._search = _Search()
        self._pages = Pages(_PAGE)
        self._games: Sequence[Summary] = ()

    def load(self) -> None:
        access = self.ui.access
        if (games := summaries(access)) is not self._games:
            evenings = evenings_of(games)
            self._games = games
            self._by_evening = [game for each in evenings for game in each.games]
            self._evenings = {game.id: each for each in evenings for game in each.games}
            self._search = self._search._replace(period=up_to_date(self._search.period, games))
        self._deleted = deleted_games(access)
        self._troubles = troubles(access)
        self._backup_due = backup_is_due(self.ui, self._games)
        self._find()

    def view(self) -> ft.Control:
        ui, t = self.ui, self.t
        places = [icon_button(icon, t(name), ui.on(ui.go, to), theme.ON_FELT) for to, name, icon in _PLACES]
        if self._games or self._deleted:
            body = [self._search_bar(), *self._notices(), *self._list()]
        else:
            body = [*self._notices(), welcome(self.ui)]
        footer = adding_buttons(ui, any(game.winners for game in self._games))
        return frame(ui, "Tusen", body, places, footer, back=False)

    def _find(self) -> None:
        words, period, state = self._search
        if state == _DELETED:
            self._running, self._found = 0, find(self._deleted, words, period)
            return
        found = find(self._by_evening, words, period, state)
        running = [each for each in found if each.state == "running"]
        self._running = len(running)
        self._found = running + [each for each in found if each.state != "running"]

    def _narrow(self, **search: Any) -> None:
        self._search = self._search._replace(**search)
        self._pages.rewind()
        self._find()
        self.ui.redraw()

    def _search_bar(self) -> ft.Control:
        ui, t = self.ui, self.t
        words, period, state = self._search
        field = text_field(
            t("Player, title or note"),
            words,
            lambda typed: self._narrow(words=typed),
            prefix_icon=ft.Icons.SEARCH,
            dense=True,
            expand=True,
        )
        bar = ft.Row(
            [field, icon_button(ft.Icons.TUNE, t("Filter"), ui.on(ui.open, self._filters))], spacing=4
        )
        chosen = [period_name(t, period)] * (period != ALL_TIME) + [t(_STATES[state])] * bool(state)
        chips = [choice(name, True, ui.on(ui.open, self._filters)) for name in chosen]
        return column([bar, choices(chips)] if chips else [bar])

    def _filters(self) -> ft.Control:
        ui, t = self.ui, self.t
        states = [
            choice(t(name), state == self._search.state, ui.on(lambda own: self._narrow(state=own), state))
            for state, name in _STATES.items()
        ]
        periods = period_choices(ui, self._games, self._search.period, lambda own: self._narrow(period=own))
        show = button(t.plural("Show {n} game", "Show {n} games", len(self._found)), ui.on(ui.close))
        return dialog(
            ui,
            t("Filter"),
            [heading(t("Period"), 15), periods, heading(t("State"), 15), choices(states), show],
        )

    def _notices(self) -> list[ft.Control]:
        reminder = [backup_reminder(self.ui)] if self._backup_due else []
        return [*trouble_notices(self.ui, self._troubles), *reminder]

    def _list(self) -> list[ft.Control]:
        ui, t = self.ui, self.t
        if not self._found:
            return [self._nothing_found()]
        shown, past = self._pages.of(self._found), len(self._found) - self._running
        body: list[ft.Control] = []
        if self._search.state == _DELETED:
            body += [
                self._section(t("Deleted"), past),
                *(listed_game(ui, each, _offer_to_restore) for each in shown),
            ]
        else:
            if running := shown[: self._running]:
                body += [
                    self._section(t("Running"), self._running),
                    *(listed_game(ui, each) for each in running),
                ]
            if earlier := shown[self._running :]:
                body += [
                    self._section(t("History"), past),
                    *evening_groups(ui, earlier, self._evenings),
                ]
        return [*body, *self._pages.more(ui, self._found)]

    def _section(self, title: str, games: int) -> ft.Control:
        return ft.Container(counted_heading(title, games_text(self.t, games)), padding=ft.Padding(4, 6, 4, 0))

    def _nothing_found(self) -> ft.Control:
        if self._search == _Search():
            return welcome(self.ui)
        everything = self.ui.on(lambda: self._narrow(**_Search()._asdict()))
        return empty_state(
            self.t("No game matches."), button(self.t("Show all games"), everything, "outlined")
        )


def _offer_to_restore(ui: Session, summary: Summary) -> None:
    async def restore() -> None:
        await restore_game(ui.access, summary.id)
        ui.close()
        ui.tell(ui.t("The game is back in the list."))

    def offer() -> ft.Control:
        totals = text(totals_text(summary.result.names, summary.result.totals))
        action = button(ui.t("Restore the game"), ui.on(restore), icon=ft.Icons.RESTORE)
        title = summary.details.title or date_text(ui.t, summary)
        return dialog(ui, title, [totals, action, removal_button(ui, summary)])

    ui.open(offer)
