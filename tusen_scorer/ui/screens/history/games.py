"""The list of games, with the running ones first and the rest grouped by evening."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, Protocol, cast

import flet as ft

from tusen_scorer.app import tidying
from tusen_scorer.app.games import deleted_games, restore_game, summaries, troubles
from tusen_scorer.scoring.refusal import Refusal
from tusen_scorer.stats.evenings import Evening, evenings_of, up_to_date
from tusen_scorer.stats.search import ALL_TIME, Period, find
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.imports import totals_text
from tusen_scorer.text.statistics import day_text
from tusen_scorer.text.translator import Translator, later
from tusen_scorer.ui.screens.common.game_cards import Pages, date_text, listed_game
from tusen_scorer.ui.screens.common.periods import period_choices, period_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.routes import game_route
from tusen_scorer.ui.shell.screen import Screen
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import (
    at_least_target,
    button,
    choice,
    choices,
    icon_button,
    menu_row,
    tappable,
)
from tusen_scorer.ui.widgets.dialogs import dialog, text_field
from tusen_scorer.ui.widgets.figures import counted_heading, games_text
from tusen_scorer.ui.widgets.frame import column, empty_state, frame, warning
from tusen_scorer.ui.widgets.memo import memoised
from tusen_scorer.ui.widgets.text import heading, muted, text

from .backups import backup_is_due, backup_reminder

_PADDING = 5

_OTHER_WAYS = (
    ("/old-game", ft.Icons.EDIT_NOTE, later("Add an old game"), later("Type totals from paper")),
    ("/paste", ft.Icons.CONTENT_PASTE, later("Paste a game"), later("A link, or cells from a spreadsheet")),
    ("/import", ft.Icons.IMPORT_EXPORT, later("Import old games or a backup"), later("From a file")),
)

_MOST_TROUBLES = 3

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


def evening_groups(
    ui: Session, games: Sequence[Summary], evenings: Mapping[str, Evening]
) -> list[ft.Control]:
    """A box for each evening of several games, headed by a button to its standings. A lone game has none.

    `games` must have each evening's together, and `evenings` is by game id.
    """
    controls = []
    for _, group in groupby(games, lambda game: id(evenings[game.id])):
        shown = list(group)
        if len((evening := evenings[shown[0].id]).games) == 1:
            controls.append(listed_game(ui, shown[0]))
        else:
            cards = [
                listed_game(ui, each, inset=2 * _PADDING, number=evening.number_of(each)) for each in shown
            ]
            box = column([_heading(ui, ui.t, evening), *cards], _PADDING)
            controls.append(ft.Container(box, padding=_PADDING, bgcolor=theme.PANEL, border_radius=20))
    return controls


@memoised
def _heading(ui: Session, t: Translator, evening: Evening) -> ft.Control:
    day, facts = day_text(t, evening.day), [games_text(t, len(evening.games))]
    if leaders := [each.player.name for each in evening.standings if each.place == 1]:
        facts.append(t("First: {names}", names=", ".join(leaders)))
    lines = column([text(day, 16, font=theme.BOLD), muted(" · ".join(facts), 13)], 0, expand=True)
    return tappable(
        at_least_target(lines, ft.Icon(ft.Icons.CHEVRON_RIGHT, theme.MUTED)),
        ". ".join([t("The evening"), day, *facts]),
        ui.on(ui.go, game_route(evening.games[0].id, "evening")),
        padding=ft.Padding(12, 6, 6, 6),
    )


class _ImportScreen(Protocol):
    def offer_results(self) -> None: ...


def adding_buttons(ui: Session, has_results: bool) -> ft.Control:
    """New game, and beside it a button that offers the other ways in, and the results as a spreadsheet."""
    t, title = ui.t, ui.t("More")

    def offer_results() -> None:
        ui.go("/import")
        cast(_ImportScreen, ui.screen).offer_results()

    def other_ways() -> ft.Control:
        rows = [
            menu_row(icon, t(name), ui.on(ui.go, to), t(detail)) for to, icon, name, detail in _OTHER_WAYS
        ]
        if has_results:
            name, detail = t("All results as a spreadsheet"), t("One row for each finished game")
            rows.append(menu_row(ft.Icons.GRID_ON, name, ui.on(offer_results), detail))
        return dialog(ui, title, rows, spacing=2)

    more = ft.Container(
        icon_button(ft.Icons.MORE_HORIZ, title, ui.on(ui.open, other_ways)),
        border=ft.Border.all(1, theme.OUTLINE),
        border_radius=theme.RADIUS,
    )
    return ft.Row([button(t("New game"), ui.on(ui.go, "/new"), icon=ft.Icons.ADD, expand=True), more])


def welcome(ui: Session) -> ft.Control:
    t, centre = ui.t, ft.TextAlign.CENTER
    icon = ft.Image(
        "icons/icon-512.png",
        filter_quality=ft.FilterQuality.HIGH,
        width=120,
        height=120,
        exclude_from_semantics=True,
    )
    pitch = t("Tap New game and name the players. You play the cards, and the app does the sums.")
    ways = [
        button(t("Read the rules"), ui.on(ui.go, "/rules"), "plain", ft.Icons.MENU_BOOK_OUTLINED),
        *(button(t(name), ui.on(ui.go, to), "plain", sign) for to, sign, name, _ in _OTHER_WAYS),
    ]
    lines = [
        ft.Container(icon, alignment=ft.Alignment.CENTER, margin=ft.Margin.only(top=ui.viewport.height / 16)),
        text(t("Ready for a game of Tusen?"), 24, font=theme.BOLD, text_align=centre),
        muted(pitch, 16, text_align=centre),
        column(ways, 0),
    ]
    return ft.Container(column(lines, 12), padding=ft.Padding.symmetric(horizontal=12))


def trouble_notices(ui: Session, troubles: Sequence[Refusal]) -> list[ft.Control]:
    """The files that could not be opened, and a button that dismisses those that were set aside."""
    t = ui.t
    lines = [ui.error_text(each) for each in troubles[:_MOST_TROUBLES]]
    if (more := len(troubles) - _MOST_TROUBLES) > 0:
        lines.append(
            t.plural("{n} more file could not be opened.", "{n} more files could not be opened.", more)
        )
    notices = [warning(line) for line in lines]
    if any(each.code == "file_set_aside" for each in troubles):
        notices.append(button(t("Stop showing this"), ui.on(tidying.dismiss_damage, ui.access), "outlined"))
    return notices


def removal_button(ui: Session, deleted: Summary) -> ft.Control:
    """Removes a deleted game for good, after asking."""
    t = ui.t

    async def remove() -> None:
        await tidying.remove_for_good(ui.access, deleted.id)
        ui.close()
        ui.tell(t("The game is removed for good."))

    def question() -> ft.Control:
        body = [
            text(totals_text(deleted.result.names, deleted.result.totals)),
            muted(t("It cannot be restored afterwards."), 15),
            button(t("Yes, remove it"), ui.on(remove), "danger"),
            button(t("Cancel"), ui.on(ui.close), "outlined"),
        ]
        return dialog(ui, t("Remove for good?"), body)

    return button(t("Remove for good"), ui.on(ui.open, question), "danger", ft.Icons.DELETE_OUTLINE)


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
