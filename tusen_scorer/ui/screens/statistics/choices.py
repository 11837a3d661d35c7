"""What the standings are of and by: the period, which a device remembers, and the archive's contest."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date

import flet as ft

from tusen_scorer.app.contest import change_contest, contest_of
from tusen_scorer.stats.careers import FIRST_RATING
from tusen_scorer.stats.evenings import up_to_date
from tusen_scorer.stats.search import Period
from tusen_scorer.stats.standings import RankBy
from tusen_scorer.stats.summary import Summary
from tusen_scorer.text.seasons import month_names
from tusen_scorer.text.statistics import RECENT, rank_name
from tusen_scorer.text.translator import later
from tusen_scorer.ui.screens.common.periods import period_choices, period_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import at_least_target, choice, choices, menu_row, tappable
from tusen_scorer.ui.widgets.dialogs import dialog
from tusen_scorer.ui.widgets.frame import column
from tusen_scorer.ui.widgets.text import muted, text

_RANK_HINTS = {
    RankBy.SHARE: later("Wins for each finished game."),
    RankBy.RATING: later("Starts at {rating}. Rises most by finishing ahead of the higher rated."),
    RankBy.WINS: later("Most wins, then most points."),
    RankBy.POINTS: later("The sum of the final totals, as in a tournament."),
}


def remembered_period(ui: Session, games: Sequence[Summary]) -> Period:
    """The period last chosen on this device. At first, or if that one is gone, it is the present season."""
    today, words = date.today(), ui.device.preferences.period
    with suppress(ValueError):
        if words.isdigit():
            return Period.last_days(int(words), today)
        first, last, game_id = words.split(" ", 2)
        days = (date.fromisoformat(day) if day else None for day in (first, last))
        period = Period(next(days), next(days), frozenset([game_id] if game_id else []))
        if not game_id or any(game.id == game_id for game in games):
            return up_to_date(period, games)
    return contest_of(ui.access).season_on(today).period


def _remember(ui: Session, period: Period) -> None:
    """The present season and the last so many days are remembered as such, and move on with the date."""
    today = date.today()
    moving = {Period.last_days(days, today): str(days) for days in RECENT}
    moving[contest_of(ui.access).season_on(today).period] = ""
    fixed = f"{period.first or ''} {period.last or ''} {min(period.games, default='')}"
    ui.device.note(period=moving.get(period, fixed))


def period_button(
    ui: Session, games: Sequence[Summary], chosen: Period, choose: Callable[[Period], None]
) -> ft.Control:
    """A button that names the chosen period, and opens a dialog of the others."""
    t, first_month = ui.t, contest_of(ui.access).first_month

    def pick(period: Period) -> None:
        ui.close()
        _remember(ui, period)
        choose(period)

    async def begin_in(month: int) -> None:
        await change_contest(ui.access, first_month=month)
        pick(contest_of(ui.access).season_on(date.today()).period)

    def months() -> ft.Control:
        chips = [
            choice(name, month == first_month, ui.on(begin_in, month))
            for month, name in enumerate(month_names(t), start=1)
        ]
        return dialog(ui, t("A season's first month"), [choices(chips), *_shared_by_all(ui)])

    def periods() -> ft.Control:
        month = month_names(t)[first_month - 1]
        setting = menu_row(ft.Icons.EDIT_CALENDAR, t("A season's first month"), ui.on(ui.open, months), month)
        return dialog(ui, t("Period"), [period_choices(ui, games, chosen, pick), setting])

    return _chooser(t("Period"), period_name(t, chosen), ui.on(ui.open, periods))


def rank_button(ui: Session, period: Period, by: RankBy) -> ft.Control:
    """A button that names what such a period is ranked by, and opens a dialog to change that."""
    t = ui.t

    async def pick(new: RankBy) -> None:
        await change_contest(ui.access, **{"evenings_by" if period.games else "seasons_by": new})
        ui.close()
        ui.reload()

    def ranks() -> ft.Control:
        rows = [
            menu_row(
                ft.Icons.RADIO_BUTTON_CHECKED if rank is by else ft.Icons.RADIO_BUTTON_UNCHECKED,
                rank_name(t, rank),
                ui.on(pick, rank),
                t(hint, rating=FIRST_RATING),
            )
            for rank, hint in _RANK_HINTS.items()
        ]
        title = t("Rank evenings by") if period.games else t("Rank seasons by")
        return dialog(ui, title, [*rows, *_shared_by_all(ui)], 2)

    return _chooser(t("Ranked by"), rank_name(t, by), ui.on(ui.open, ranks))


def _shared_by_all(ui: Session) -> list[ft.Control]:
    return [muted(ui.t("This changes it for the whole group."))] if ui.access.archive.group_id else []


def _chooser(caption: str, value: str, handler: Handler) -> ft.Control:
    lines = column([muted(caption, 12), text(value, 15, font=theme.MEDIUM)], 0, expand=True)
    return tappable(
        at_least_target(lines, muted("▾")),
        f"{caption}: {value}",
        handler,
        expand=True,
        border=ft.Border.all(1, theme.OUTLINE),
        padding=ft.Padding.symmetric(horizontal=10, vertical=5),
    )
