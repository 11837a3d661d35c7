"""Choosing the period that the history or the statistics are narrowed to."""

from collections.abc import Callable, Sequence
from datetime import date, datetime

import flet as ft

from tusen_scorer.app.contest import contest_of
from tusen_scorer.stats.evenings import evening_periods, weekend_periods
from tusen_scorer.stats.search import ALL_TIME, Period
from tusen_scorer.stats.seasons import games_by_season
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.statistics import RECENT, period_text
from tusen_scorer.text.translator import Translator
from tusen_scorer.ui.shell.session import Session
from tusen_scorer.ui.widgets.buttons import choice, choices, menu_row
from tusen_scorer.ui.widgets.dialogs import DateDialog, dialog
from tusen_scorer.ui.widgets.figures import games_text
from tusen_scorer.ui.widgets.text import muted

from .game_cards import Pages

Chooser = Callable[[Period], None]

_AT_A_TIME = 8


def period_name(t: Translator, period: Period) -> str:
    return period_text(t, period, date.today())


def period_choices(ui: Session, games: Sequence[Summary], chosen: Period, choose: Chooser) -> ft.Control:
    """A chip for each usual period, and three that open a dialog: an evening, a weekend and two dates."""
    t, today = ui.t, date.today()
    recent = [ALL_TIME, *(Period.last_days(days, today) for days in RECENT)]
    contest = contest_of(ui.access)
    seasons = {contest.season_on(today), *games_by_season(games, contest.first_month)}
    years = [season.period for season in sorted(seasons, reverse=True)]

    def chip(period: Period) -> ft.Control:
        return choice(period_name(t, period), period == chosen, ui.on(choose, period))

    def offer(title: str, periods_of: Callable[[Sequence[Summary]], list[Period]]) -> None:
        ui.open(_list_dialog(ui, title, periods_of(games), choose))

    evening, weekend = t("An evening"), t("A weekend")
    one_day, by_dates = chosen.first == chosen.last, not chosen.games and chosen not in (*recent, *years)
    others = [
        choice(f"{evening}…", bool(chosen.games) and one_day, ui.on(offer, evening, evening_periods)),
        choice(f"{weekend}…", bool(chosen.games) and not one_day, ui.on(offer, weekend, weekend_periods)),
        choice(f"{t('Two dates')}…", by_dates, ui.on(_ask_for_days, ui, chosen, choose)),
    ]
    return choices([*map(chip, years + recent), *others])


def _list_dialog(
    ui: Session, title: str, periods: Sequence[Period], choose: Chooser
) -> Callable[[], ft.Control]:
    pages = Pages(_AT_A_TIME)

    def pick(period: Period) -> None:
        ui.close()
        choose(period)

    def listed() -> ft.Control:
        t = ui.t
        rows = [
            menu_row(
                ft.Icons.EVENT_OUTLINED,
                period_name(t, period),
                ui.on(pick, period),
                games_text(t, len(period.games)),
            )
            for period in pages.of(periods)
        ]
        return dialog(
            ui, title, [*rows, *pages.more(ui, periods)] or [muted(t("No game matches."))], spacing=2
        )

    return listed


def _ask_for_days(ui: Session, chosen: Period, choose: Chooser) -> None:
    """Ask for the first day and then the last. Given in the wrong order, they mean the same days."""

    async def first_given(first: str) -> None:
        async def last_given(last: str) -> None:
            days = sorted(datetime.fromisoformat(time).date() for time in (first, last))
            choose(Period(days[0], days[1]))

        ui.open(DateDialog(ui, first, last_given, ui.t("Last day")))

    ui.open(DateDialog(ui, chosen.first.isoformat() if chosen.first else "", first_given, ui.t("First day")))
