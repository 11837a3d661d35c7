"""The parts of a screen that seats players: the seats, the way to play, the dealer, and the rules with Start.

Each takes the lineup as drawn, and gives `change` the lineup after a tap.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import flet as ft

from tusen_scorer.app.lineup import Lineup, roster_places
from tusen_scorer.app.players import known_players
from tusen_scorer.game.typed_text import name_key
from tusen_scorer.scoring.modes import FEWEST_SEATS, MOST_SEATS, Mode, modes_for
from tusen_scorer.text.numbers import plain
from tusen_scorer.text.reference import mode_line
from tusen_scorer.text.terms import mode_name
from tusen_scorer.ui.shell import theme
from tusen_scorer.ui.shell.session import Handler, Session
from tusen_scorer.ui.widgets.buttons import at_least_target, button, choice, icon_button, tappable
from tusen_scorer.ui.widgets.frame import choice_grid, column
from tusen_scorer.ui.widgets.name_field import NameField
from tusen_scorer.ui.widgets.text import heading, muted, text, width_of

OnChange = Callable[[Lineup], None]

_OFFERED_AT_FIRST, _MORE_FOR_A_TAP = 6, 18


def section(title: str) -> ft.Control:
    return ft.Container(heading(title, 16), padding=ft.Padding.only(top=6))


def sections(*parts: Sequence[ft.Control]) -> list[ft.Control]:
    """A column for each list of controls, leaving no gap for an empty one."""
    return [column(part) for part in parts if part]


def player_row(
    number: int | None,
    name: str,
    detail: str,
    buttons: Sequence[ft.Control],
    color: ft.ColorValue = theme.MUTED,
) -> ft.Control:
    """A seat's number on a disc of `color` if there is one, the name over a small `detail`, and buttons."""
    figure = ft.Container(
        text(str(number), 15, theme.PAPER, theme.BOLD, text_align=ft.TextAlign.CENTER),
        bgcolor=color,
        padding=ft.Padding.symmetric(horizontal=9, vertical=4),
        margin=ft.Margin.only(right=12),
        border_radius=20,
    )
    lead = [figure] if number else []
    lines = [text(name, 18, font=theme.MEDIUM), *([muted(detail, 13)] if detail else [])]
    words = ft.Container(column(lines, 0), expand=True, padding=ft.Padding.symmetric(vertical=4))
    return ft.Container(
        ft.Row([ft.Container(height=theme.TARGET, width=0), *lead, words, *buttons], spacing=0),
        padding=ft.Padding.only(left=12),
        bgcolor=theme.PANEL,
        border_radius=theme.RADIUS,
    )


def partner_line(ui: Session, names: Sequence[str], place: int, mode: Mode) -> str:
    """Who partners the player at this place among the `names`, which go clockwise. Empty but in pairs."""
    if mode is not Mode.PAIRS or len(names) != mode.seats:
        return ""
    return ui.t("Partner: {name}", name=names[place - mode.sides])


def seated_names(ui: Session, lineup: Lineup, change: OnChange | None = None) -> list[ft.Control]:
    """A row for each seat, which says who deals first. With `change`, each has a button to remove it."""
    t, colors = ui.t, _colors(ui, lineup.names)

    def row(seat: int, name: str) -> ft.Control:
        deals = seat == lineup.first_dealer and len(lineup.names) >= FEWEST_SEATS
        details = [t("Deals first") if deals else "", partner_line(ui, lineup.names, seat, lineup.mode)]
        out = t("Remove: {name}", name=name)
        buttons = (
            [icon_button(ft.Icons.CLOSE, out, ui.on(change, lineup.without(name)), theme.MUTED)]
            if change
            else []
        )
        return player_row(seat + 1, name, " · ".join(filter(None, details)), buttons, colors[seat])

    return [row(seat, name) for seat, name in enumerate(lineup.names)]


def _colors(ui: Session, names: Sequence[str]) -> tuple[ft.ColorValue, ...]:
    """The colours that these players will have once the game has begun."""
    return theme.player_colors(roster_places(ui.access, names))


def seat_rows(ui: Session, lineup: Lineup, change: OnChange, remove_label: str = "") -> list[ft.Control]:
    """A row for each seat, to move its player up or out. `remove_label` says what moving out means."""
    t, colors = ui.t, _colors(ui, lineup.names)

    def row(seat: int, name: str) -> ft.Control:
        move = ui.on(change, lineup.moved_up(name)) if seat else None
        out = f"{remove_label}: {name}" if remove_label else t("Remove: {name}", name=name)
        buttons = [
            icon_button(ft.Icons.ARROW_UPWARD, t("Move up: {name}", name=name), move, theme.MUTED),
            icon_button(ft.Icons.CLOSE, out, ui.on(change, lineup.without(name)), theme.MUTED),
        ]
        return player_row(
            seat + 1, name, partner_line(ui, lineup.names, seat, lineup.mode), buttons, colors[seat]
        )

    parts = [section(t("Seats, clockwise")), *(row(seat, name) for seat, name in enumerate(lineup.names))]
    if len(lineup.names) < FEWEST_SEATS:
        parts.append(muted(t("Add two to four players, in the order they sit.")))
    return parts


def mode_question(ui: Session, lineup: Lineup, change: OnChange) -> list[ft.Control]:
    """How two or four play. Nothing for three, who have one way."""
    t, modes = ui.t, modes_for(len(lineup.names))
    if len(modes) < 2:
        return []
    names = [t("Each alone") if mode is Mode.FOUR else mode_name(t, mode) for mode in modes]
    chips = [
        choice(name, mode is lineup.mode, ui.on(change, replace(lineup, wished_mode=mode)))
        for name, mode in zip(names, modes, strict=True)
    ]
    title = t("How do you play?") if len(lineup.names) == MOST_SEATS else t("Game for two")
    return [section(title), choice_grid(ui, chips, names), muted(mode_line(t, lineup.mode))]


def name_chips(
    ui: Session,
    names: Sequence[str],
    chosen: int | None,
    choose: Callable[[int], None],
    labels: Sequence[str],
) -> ft.Control:
    """A chip for each name. `chosen` and what `choose` gets are places among the names."""
    chips = [
        choice(name, place == chosen, ui.on(choose, place), labels[place]) for place, name in enumerate(names)
    ]
    return _name_grid(ui, chips, names)


def _name_grid(ui: Session, chips: Sequence[ft.Control], names: Sequence[str]) -> ft.Control:
    """No name is cut. A long one takes two lines, so its longest word decides how many fit across."""
    return choice_grid(ui, chips, [max(name.split(), key=width_of) for name in names], most_across=3)


def dealer_chips(ui: Session, names: Sequence[str], dealer: int, choose: Callable[[int], None]) -> ft.Control:
    return name_chips(ui, names, dealer, choose, [ui.t("{name} deals", name=name) for name in names])


def dealer_question(ui: Session, lineup: Lineup, change: OnChange) -> list[ft.Control]:
    """Who deals first. Nothing until there are enough players."""
    if len(lineup.names) < FEWEST_SEATS:
        return []

    def choose(seat: int) -> None:
        change(replace(lineup, dealer=lineup.names[seat]))

    return [section(ui.t("First dealer")), dealer_chips(ui, lineup.names, lineup.first_dealer, choose)]


def totals_line(ui: Session, lineup: Lineup) -> str:
    """Each side with the total that it starts from."""
    sides = lineup.sides.values()
    totals = [plain(lineup.start_of(name).total) for name in lineup.sides]
    return " · ".join(f"{side}\xa0{total}" for side, total in zip(sides, totals, strict=True))


def start_footer(ui: Session, rules_name: str, pick_rules: Handler, start: Handler) -> ft.Control:
    """Start, with the name of the rules beside it, so that no game begins under rules that nobody saw."""
    t = ui.t
    name = text(rules_name, 14, font=theme.MEDIUM, max_lines=2, overflow=ft.TextOverflow.ELLIPSIS)
    rules = tappable(
        at_least_target(column([muted(t("Rules"), 12), name], 0, expand=True), muted("▾")),
        t("Rules: {preset}", preset=rules_name),
        pick_rules,
        expand=True,
        border=ft.Border.all(1, theme.OUTLINE),
        padding=ft.Padding.symmetric(horizontal=10, vertical=5),
    )
    return ft.Row([rules, button(t("Start game"), start, expand=True)], spacing=8)


class PlayerPicker:
    """`add` gets a typed or tapped name, spelt as the archive has it, and may refuse it."""

    def __init__(self, ui: Session, add: Callable[[str], None]) -> None:
        self._ui, self._add = ui, add
        self.field = NameField(ui, lambda name: add(self.known.get(name_key(name), name.strip())))
        self.known: dict[str, str] = {}
        """Every player's name by its `name_key`, those who played last first."""
        self._offered = _OFFERED_AT_FIRST

    def load(self) -> None:
        self.known = {name_key(player.name): player.name for player in known_players(self._ui.access)}

    def chips(self, taken: Collection[str], remove: Callable[[str], None] | None = None) -> list[ft.Control]:
        """The players to tap. Those `taken` are left out, or with `remove` are ticked and can be unticked."""
        ui, t, typed = self._ui, self._ui.t, name_key(self.field.typed)
        keys = [key for key, name in self.known.items() if typed in key and (remove or name not in taken)]
        keys.sort(key=lambda key: not key.startswith(typed))
        names = tuple(self.known[key] for key in keys[: self._offered])
        if not names:
            return []
        chips = [
            choice(name, name in taken, ui.on(remove if remove and name in taken else self._tap, name))
            for name in names
        ]
        parts = [_name_grid(ui, chips, names)]
        if more := len(keys) - len(names):
            show = ui.on(setattr, self, "_offered", self._offered + _MORE_FOR_A_TAP)
            parts.append(button(t.plural("{n} more player", "{n} more players", more), show, "plain"))
        return parts

    def _tap(self, name: str) -> None:
        self._add(name)
        self.field.clear()
