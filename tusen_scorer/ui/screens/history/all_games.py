"""All games, by year and evening: searching them, and restoring deleted ones."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import flet as ft

from tusen_scorer.app import tidying
from tusen_scorer.app.games import deleted_games, restore_game, summaries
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
from tusen_scorer.ui.widgets.buttons import button, choice, choices, icon_button, link_row
from tusen_scorer.ui.widgets.dialogs import dialog, text_field
from tusen_scorer.ui.widgets.figures import counted_heading, games_text
from tusen_scorer.ui.widgets.frame import column, empty_state, frame
from tusen_scorer.ui.widgets.text import heading, muted, text

_PADDING = 5
_GAMES_AT_A_TIME = 15
_DELETED = "deleted"
_STATES = {
    "": later("All games"),
    "running": later("Running"),
    "finished": later("Finished"),
    "set_aside": later("Set aside"),
    _DELETED: later("Deleted"),
}


def evening_row(ui: Session, t: Translator, evening: Evening) -> ft.Control:
    """A button to an evening's standings, with its day, its number of games and who came first."""
    day, facts = day_text(t, evening.day), [games_text(t, len(evening.games))]
    if leaders := [placing.player.name for placing in evening.standings if placing.place == 1]:
        facts.append(t("First: {names}", names=", ".join(leaders)))
    opened = ui.on(ui.go, game_route(evening.games[0].id, "evening"))
    return link_row(day, " · ".join(facts), opened, ". ".join([t("The evening"), day, *facts]))


def evening_box(ui: Session, evening: Evening, shown: Sequence[Summary]) -> ft.Control:
    """Some of an evening's games, under its `evening_row`. An evening of one game is just its card."""
    if len(evening.games) == 1:
        return listed_game(ui, shown[0])
    cards = [listed_game(ui, game, inset=2 * _PADDING, number=evening.number_of(game)) for game in shown]
    box = column([evening_row(ui, ui.t, evening), *cards], _PADDING)
    return ft.Container(box, padding=_PADDING, bgcolor=theme.PANEL, border_radius=20)


class _Search(NamedTuple):
    words: str = ""
    period: Period = ALL_TIME
    state: str = ""


class AllGamesScreen(Screen):
    """The running games come first, then the others by year, and last those with no date."""

    def __init__(self, ui: Session) -> None:
        super().__init__(ui)
        self._search = _Search()
        self._pages = Pages(_GAMES_AT_A_TIME)
        self._games: Sequence[Summary] = ()

    def load(self) -> None:
        access = self.ui.access
        if (games := summaries(access)) is not self._games:
            evenings = evenings_of(games)
            self._games = games
            self._by_evening = [game for evening in evenings for game in evening.games]
            self._evenings = {game.id: evening for evening in evenings for game in evening.games}
            self._search = self._search._replace(period=up_to_date(self._search.period, games))
        self._deleted = deleted_games(access)
        self._find()

    def view(self) -> ft.Control:
        return frame(self.ui, self.t("All games"), [self._search_bar(), *self._list()])

    def _find(self) -> None:
        words, period, state = self._search
        if state == _DELETED:
            self._found = find(self._deleted, words, period)
        else:
            found = find(self._by_evening, words, period, state)
            self._found = sorted(found, key=lambda game: game.state != "running")

    def _narrow(self, **search: Any) -> None:
        self._search = self._search._replace(**search)
        self._pages.rewind()
        self._find()
        self.ui.redraw()

    def _search_bar(self) -> ft.Control:
        ui, t = self.ui, self.t
        words, period, state = self._search
        field = text_field(
            t("Name, year or note"),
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

    def _list(self) -> list[ft.Control]:
        ui, t = self.ui, self.t
        if not self._found:
            return [self._nothing_found()]
        body: list[ft.Control] = []
        counts = Counter(map(self._section_of, self._found))
        titles = {"running": t("Running"), _DELETED: t("Deleted"), "": t("No date")}
        for section, games in groupby(self._pages.of(self._found), self._section_of):
            title = counted_heading(titles.get(section, section), games_text(t, counts[section]))
            body.append(ft.Container(title, padding=ft.Padding(4, 6, 4, 0)))
            if section == _DELETED:
                body += [listed_game(ui, game, _offer_to_restore) for game in games]
            elif section == "running":
                body += [listed_game(ui, game) for game in games]
            else:
                together = [
                    list(group) for _, group in groupby(games, lambda game: id(self._evenings[game.id]))
                ]
                body += [evening_box(ui, self._evenings[shown[0].id], shown) for shown in together]
        return [*body, *self._pages.more(ui, self._found)]

    def _section_of(self, game: Summary) -> str:
        """`deleted`, `running`, the year of the game's evening, or empty for a game with no date."""
        if self._search.state == _DELETED:
            return _DELETED
        if game.state == "running":
            return "running"
        return str(day.year) if (day := self._evenings[game.id].day) else ""

    def _nothing_found(self) -> ft.Control:
        ui, t = self.ui, self.t
        everything = ui.on(lambda: self._narrow(**_Search()._asdict()))
        way_back = [button(t("Show all games"), everything, "outlined")] if self._search != _Search() else []
        return empty_state(t("No game matches."), *way_back)


def _offer_to_restore(ui: Session, deleted: Summary) -> None:
    """Open a dialog that restores a deleted game, or after another question removes it for good."""
    t, totals = ui.t, totals_text(deleted.result.names, deleted.result.totals)

    async def restore() -> None:
        await restore_game(ui.access, deleted.id)
        ui.close()
        ui.tell(t("The game is back in the list."))

    async def remove() -> None:
        await tidying.remove_for_good(ui.access, deleted.id)
        ui.close()
        ui.tell(t("The game is removed for good."))

    def question() -> ft.Control:
        body = [
            text(totals),
            muted(t("It cannot be restored afterwards."), 15),
            button(t("Yes, remove it"), ui.on(remove), "danger"),
            button(t("Cancel"), ui.on(ui.close), "outlined"),
        ]
        return dialog(ui, t("Remove for good?"), body)

    def offer() -> ft.Control:
        body = [text(totals), button(t("Restore the game"), ui.on(restore), icon=ft.Icons.RESTORE)]
        if tidying.may_remove_for_good(ui.access):
            body.append(
                button(t("Remove for good"), ui.on(ui.open, question), "danger", ft.Icons.DELETE_OUTLINE)
            )
        return dialog(ui, deleted.details.title or date_text(t, deleted), body)

    ui.open(offer)
